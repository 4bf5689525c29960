"""Fisher's discriminant function for two groups, step by step as Davis works it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...core.errors import DataError
from ...core.groups import Groups
from ...core.options import require_choice
from ...core.results import Result, number, p_text
from ...core.table import Array, Table, TableLike, Variables, as_matching_table, as_table
from ..compositions import ByPart
from ..means import MeanTest, two_sample
from .decision import CostsLike, PriorsLike, as_decision
from .densities import PooledNormals
from .rules import LinearClassifier
from .validation import Validation


@dataclass(frozen=True, repr=False, eq=False)
class FisherDiscriminant(Result):
    """The line that best separates a first group, A, from a second, B. Made by :func:`fisher`.

    ``rule`` is the same function as a linear classifier, with equal priors and costs.
    """

    rule: LinearClassifier
    _d: Array
    _a: Array

    @property
    def variables(self) -> Variables:
        """The variables that the function uses."""
        return self.rule.variables

    @property
    def means(self) -> pd.DataFrame:
        """The two mean vectors, as rows."""
        return self.rule.means

    @property
    def difference(self) -> pd.Series:
        """d, the first mean vector minus the second."""
        return self.variables.vector(self._d, "difference")

    @property
    def sums_of_squares(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each group's matrix of sums of squares and products about its mean."""
        first, second = self.rule._normals.moments
        return self.variables.matrix(first.sscp), self.variables.matrix(second.sscp)

    @property
    def pooled(self) -> pd.DataFrame:
        """The pooled covariance matrix S, with divisor n1 + n2 - 2."""
        return self.rule.pooled

    @property
    def inverse(self) -> pd.DataFrame:
        """The inverse of the pooled covariance matrix."""
        return self.variables.matrix(self.rule._normals.S[0].inverse)

    @property
    def coefficients(self) -> pd.Series:
        """a = S^(-1) d, which Davis calls lambda. For clr or ilr, there is one for each part."""
        return self._by_part(self._a, "coefficient")

    @property
    def slope(self) -> float:
        """a2 / a1, the slope of the discriminant line in a plot of two variables."""
        if self.variables.p != 2:
            raise DataError(f"A slope needs two variables, not {self.variables.p}.")
        return float(self._a[1] / self._a[0]) if self._a[0] else np.inf

    @property
    def centroids(self) -> pd.Series:
        """Davis's R_A and R_B, the scores of the two means. R_A is the higher."""
        return pd.Series(self.rule._normals.means @ self._a, self.rule.classes, name="centroid")

    @property
    def midpoint(self) -> float:
        """Davis's R_0, half way between the centroids. A score above it points to A."""
        return float((self.rule._normals.means @ self._a).mean())

    @property
    def d2(self) -> float:
        """The squared Mahalanobis distance between the means: D² = a'd = R_A - R_B."""
        return float(self._a @ self._d)

    @property
    def standardized_differences(self) -> pd.Series:
        """d_j / s_j, with the pooled s_j. A rough guide only, since it ignores correlation."""
        s = ByPart(self.variables.names).sd(self.pooled.to_numpy())
        return self._by_part(self._d, "standardized difference") / s

    @property
    def test(self) -> MeanTest:
        """Hotelling's two-sample test of D², with ``t2``, ``f``, ``df`` and ``pvalue``."""
        rows, n1 = self.rule.data, self.rule._normals.counts[0]
        return two_sample(rows.iloc[:n1], rows.iloc[n1:])

    @property
    def scores(self) -> pd.Series:
        """The raw scores of the first sample's rows, and then of the second's."""
        return self.score(self.rule.data)

    def score(self, Xnew: TableLike) -> pd.Series:
        """The raw score R = a'x of each new row."""
        new = as_matching_table(Xnew, self.variables)
        return pd.Series(new.values @ self._a, new.index, name="score", copy=False)

    def predict(self, Xnew: TableLike) -> pd.Series:
        """The first group for a score of at least R_0, and otherwise the second."""
        return self.rule.predict(Xnew)

    def cutoff(self, priors: PriorsLike = None, costs: CostsLike = None) -> float:
        """Where priors and costs, given as for :func:`lda`, move R_0 to.

        That is R_0 + ln[c(1|2) p2 / (c(2|1) p1)], if the groups are normal.
        """
        (p1, p2), c = as_decision(priors, costs, self.rule._groups)
        return self.midpoint + float(np.log(c[1, 0] * p2 / (c[0, 1] * p1)))

    def rescaled(self, how: Literal["unit_variance", "first", "unit_length"]) -> pd.Series:
        """The coefficients divided by sqrt(a'Sa), by the first of them, or by their length.

        With ``"unit_variance"`` the scores have a pooled variance of 1.
        """
        a = self.coefficients.to_numpy()
        length = np.sqrt(a @ a)
        divisors = {"unit_variance": np.sqrt(self.d2), "first": a[0], "unit_length": length}
        require_choice(how, divisors, "how")
        if divisors[how] == 0:
            raise DataError(f"The rescaling {how!r} would divide by a coefficient of zero.")
        return self.coefficients / divisors[how]

    def apparent(self) -> Validation:
        """Classify the rows that made the function. Their error rate is optimistic."""
        return self.rule.apparent()

    def leave_one_out(self) -> Validation:
        """Classify each row by the function made from all the others."""
        return self.rule.leave_one_out()

    @property
    def title(self) -> str:
        first, second = self.rule.classes
        return f"Fisher's discriminant function, {first} against {second}"

    def summary(self) -> pd.DataFrame:
        d = self._by_part(self._d, "difference")
        return pd.concat([self.coefficients, d, self.standardized_differences], axis=1)

    def conclusion(self) -> str:
        R_A, R_B = self.centroids
        return (
            f"R_A = {R_A:.6g}, R_0 = {self.midpoint:.6g}, R_B = {R_B:.6g}. With equal priors and "
            f"costs, a score above R_0 points to {self.rule.classes[0]}. {self._separation}"
        )

    def methods(self) -> str:
        n1, n2 = self.rule._normals.counts
        return (
            f"Fisher's linear discriminant function of {self.variables.p} variables was computed "
            f"from {n1} and {n2} samples, with a pooled covariance matrix, and cut half way "
            f"between the group means. {self._separation}"
        )

    @property
    def _separation(self) -> str:
        test = self.test
        return (
            f"D² = {number(self.d2)}; F = {number(test.f)} on {test.df[0]} and {test.df[1]} df, "
            f"{p_text(test.pvalue)}.{self.variables.note}"
        )

    def _by_part(self, vector: Array, name: str) -> pd.Series:
        parts = ByPart(self.variables.names)
        return pd.Series(parts.to_parts(vector[None])[0], parts.names, name=name, copy=True)


def fisher(X1: TableLike, X2: TableLike, names: tuple[str, str] = ("A", "B")) -> FisherDiscriminant:
    """Fisher's linear discriminant function, a = S^(-1) (xbar1 - xbar2).

    The coefficients are left unscaled, as in Davis, so the first group scores higher and
    R_A - R_B = D². Those of R's ``MASS::lda`` are ``rescaled("unit_variance")``, but for sign.

    Parameters
    ----------
    X1, X2 : DataFrame, array or nested list
        The rows of each group. Columns are matched by name.
    names : pair of str
        What to call the two groups in results and plots.

    Examples
    --------
    The sands are simulated to have the means and sums of squares of Davis's.

    >>> import mvteach as mv
    >>> sands = mv.load("sands").set_index("Group")
    >>> line = mv.fisher(sands.loc["Beach sands"], sands.loc["Offshore sands"])
    >>> line.coefficients.round(3).tolist(), round(line.midpoint, 3), round(line.d2, 3)
    ([-783.442, -75.602], -352.146, 11.172)
    """
    if isinstance(names, str) or len(names) != 2 or names[0] == names[1]:
        raise DataError(f"names must be two different names, not {names!r}.")
    first = as_table(X1, "X1")
    _refuse_labels(X2, first)
    second = as_matching_table(X2, first.variables, "X2")
    indexed = first.row_labels is not None and second.row_labels is not None
    index = first.index.append(second.index) if indexed else None
    table = Table(np.concatenate([first.values, second.values]), second.variables, index)
    counts = np.array([first.n, second.n])
    groups = Groups(np.arange(2).repeat(counts), np.array(names, dtype=object), counts)
    normals = PooledNormals.fit(table, groups)
    d = normals.means[0] - normals.means[1]
    a = normals.S[0].inverse @ d
    rule = LinearClassifier(table, groups, as_decision(None, None, groups), normals)
    return FisherDiscriminant(rule, d, a)


def _refuse_labels(X2: Any, first: Table) -> None:
    """After lda(X, groups), it is natural to try fisher(X, groups)."""
    if isinstance(X2, pd.DataFrame) and X2.shape[1] == 1:
        X2 = X2.iloc[:, 0]
    if isinstance(X2, Mapping) or not isinstance(X2, Collection) or len(X2) != first.n:
        return
    if isinstance(X2, pd.DataFrame) or np.ndim(next(iter(X2))):
        return
    is_text = pd.to_numeric(pd.Series(list(X2)), errors="coerce").isna().all()
    if is_text or first.p not in (1, first.n):
        raise DataError(
            "X2 looks like a group label for each row, but fisher takes the rows of the two "
            "groups separately: mv.fisher(X[groups == 'A'], X[groups == 'B']). To give labels, "
            "use mv.lda(X, groups)."
        )

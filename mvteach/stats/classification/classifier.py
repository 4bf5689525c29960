"""What the linear and the quadratic rule share: prediction and validation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...core.blocks import by_blocks
from ...core.errors import DataError, listing
from ...core.groups import Groups, GroupsLike, as_groups
from ...core.options import as_probability, require_flag
from ...core.progress import progress
from ...core.results import Result, number
from ...core.table import Array, Table, TableLike, Variables, as_matching_table
from .decision import Decision
from .densities import GroupNormals
from .typicality import model_typicality
from .validation import MOST_GROUPS_SHOWN, Validation, as_sites, labelled

Normals = TypeVar("Normals", bound=GroupNormals)


@dataclass(frozen=True, repr=False, eq=False)
class Classifier(Result, Generic[Normals]):
    """A rule that puts each sample in the group with the least expected cost.

    New rows are matched to the training variables by name, and results keep their index.
    """

    _name: ClassVar[str]
    _covariance: ClassVar[str]

    _table: Table
    _groups: Groups
    _decision: Decision
    _normals: Normals

    @property
    def variables(self) -> Variables:
        """The variables that the rule uses."""
        return self._table.variables

    @property
    def classes(self) -> NDArray[Any]:
        """The names of the groups: sorted, or in the order of their categories."""
        return self._groups.classes.copy()

    @property
    def data(self) -> pd.DataFrame:
        """The training rows."""
        return pd.DataFrame(self._table.values, self._table.index, self.variables.names)

    @property
    def groups(self) -> pd.Series:
        """The group of each training row."""
        return labelled(self._groups, self._groups.codes, self._table.index, "group")

    @property
    def means(self) -> pd.DataFrame:
        """The mean vector of each group, as rows."""
        return pd.DataFrame(self._normals.means, self.classes, self.variables.names)

    @property
    def priors(self) -> pd.Series:
        """The prior probability of each group."""
        return pd.Series(self._decision.priors, self.classes, name="prior")

    @property
    def costs(self) -> pd.DataFrame:
        """The cost of each mistake: the true group in rows, the predicted group in columns."""
        costs = pd.DataFrame(self._decision.costs, self.classes, self.classes)
        return costs.rename_axis(index="true", columns="predicted")

    def predict(self, Xnew: TableLike) -> pd.Series:
        """The group with the least expected cost, for each row."""
        new = as_matching_table(Xnew, self.variables)
        chosen = self._decision.choose(by_blocks(self._normals.log_f, new.values))
        return labelled(self._groups, chosen, new.index, "predicted")

    def posterior(self, Xnew: TableLike) -> pd.DataFrame:
        """The probability of each group, given that the row belongs to one of them."""
        return self._by_group(Xnew, lambda x: self._decision.posterior(self._normals.log_f(x)))

    def expected_costs(self, Xnew: TableLike) -> pd.DataFrame:
        """The expected cost of putting each row in each group. ``predict`` takes the least."""
        rule, log_f = self._decision, self._normals.log_f
        return self._by_group(Xnew, lambda x: rule.posterior(log_f(x)) @ rule.costs)

    def squared_distances(self, Xnew: TableLike) -> pd.DataFrame:
        """The squared Mahalanobis distance from each row to the mean of each group."""
        return self._by_group(Xnew, self._normals.squared_distances)

    def typicality(self, Xnew: TableLike, own_spread: bool = False) -> pd.DataFrame:
        """The probability that a new member of each group lies at least as far from its mean.

        Like the posterior probabilities, it uses the covariance matrices of the rule. With one on
        v degrees of freedom, T² = d² n_k / (n_k + 1), and T² (v - p + 1) / (v p) follows F on p and
        v - p + 1 degrees of freedom. With ``own_spread=True`` a linear rule does not pool, but
        compares the row with the spread of each group's own members, as a quadratic rule does.
        """
        require_flag(own_spread, "own_spread")
        if own_spread:
            return self._by_group(Xnew, self._own_spread_typicality())
        return self._by_group(Xnew, self._model_typicality)

    def unlike_every_group(self, Xnew: TableLike, alpha: float = 0.01) -> pd.Series:
        """True for each new row that is too far from every group to be a member.

        That is, ``typicality(Xnew, own_spread=True)`` is under ``alpha`` for all the groups. A
        true member is flagged with probability ``alpha``, even if the groups differ in spread.
        Each group needs at least three samples.
        """
        alpha = as_probability(alpha)
        return (self.typicality(Xnew, True).max(axis=1) < alpha).rename("unlike every group")

    def apparent(self) -> Validation:
        """Classify the rows that made the rule. Their error rate is optimistic."""
        caution = "The rule was fitted to these samples, so expect more errors on new ones."
        log_f = by_blocks(self._normals.log_f, self._table.values)
        return self._validation("apparent", caution, log_f)

    def leave_one_out(self) -> Validation:
        """Classify each row by the rule made from all the others, in closed form.

        The priors stay as they are, even proportional ones, as in MASS with ``CV = TRUE``.
        """
        table, codes = self._table, self._groups.codes
        for k in np.flatnonzero(self._groups.counts == 1):
            self._require_every_group(codes == k, f"row {listing(table.index[codes == k])}")
        log_f = by_blocks(self._normals.log_f_without_each, table.values, codes)
        for j in np.flatnonzero(np.isnan(log_f @ self._decision.priors)):
            row = np.array([j])
            log_f[row] = self._refit_without(row, f"row {listing(table.index[row])}")
        caution = "This is still optimistic if several samples come from one site."
        return self._validation("leave-one-out", caution, log_f)

    def leave_one_site_out(self, sites: GroupsLike | pd.DataFrame) -> Validation:
        """Classify the rows of each site by the rule made from all the other sites.

        ``sites`` holds a label for each training row, or a table of coordinates, in which equal
        rows are one site. A site may hold several groups, as a well holds several facies. The
        priors stay as they are. It is refused if leaving out a site would empty a group, or leave
        a covariance matrix with no inverse.
        """
        values, codes = self._table.values, self._groups.codes
        places, log_f = as_sites(sites, self._table), np.full((len(codes), self._groups.g), np.nan)
        single = np.array([rows[0] for rows in places.rows if len(rows) == 1], dtype=np.intp)
        if len(single) and self._groups.counts.min() > 1:  # these are ordinary leave-one-out
            log_f[single] = by_blocks(
                self._normals.log_f_without_each, values[single], codes[single]
            )
        unsettled = np.isnan(log_f).any(axis=1)
        waiting = [s for s, rows in enumerate(places.rows) if unsettled[rows[0]]]
        for s in progress(waiting, "Leaving out sites"):
            rows = places.rows[s]
            if len(rows) >= self._groups.counts.min():
                self._require_every_group(rows, places.name(s))
            held_out = self._normals.log_f_without_all(values[rows], codes[rows])
            trusted = not np.isnan(held_out[0, 0])
            log_f[rows] = held_out if trusted else self._refit_without(rows, places.name(s))
        return self._validation(f"leave-one-site-out, {len(places.rows)} sites", "", log_f)

    def validate(self, Xnew: TableLike, groups: GroupsLike) -> Validation:
        """Classify further rows whose groups are known, such as a set kept back for testing."""
        new = as_matching_table(Xnew, self.variables)
        found, classes = as_groups(groups, new, least=1), self._groups.classes
        known = pd.Index(classes).get_indexer(pd.Index(found.classes))
        if (known < 0).any():
            raise DataError(
                f"groups holds {listing(found.classes[known < 0])}, but the rule knows only "
                f"{listing(classes)}. Correct those labels or leave their rows out."
            )
        codes = known[found.codes]
        truth = Groups(codes, classes, np.bincount(codes, minlength=len(classes)))
        log_f = by_blocks(self._normals.log_f, new.values)
        return self._validation("test rows", "", log_f, (new.index, truth))

    @property
    def title(self) -> str:
        return f"{self._name} discriminant analysis"

    def summary(self) -> pd.DataFrame:
        table = pd.DataFrame({"rows": self._groups.counts, "prior": self.priors})
        if self._decision.equal_costs or self._groups.g > MOST_GROUPS_SHOWN:
            return table
        return table.join(self.costs.add_prefix("cost if called "))

    def conclusion(self) -> str:
        apparent = self.apparent()
        return (
            f"The rule misclassifies {apparent.errors} of its {self._table.n} training samples "
            f"({apparent.error_rate:.1%}). This apparent error rate is optimistic; "
            f"leave_one_out() gives a better estimate.{self.variables.note}"
        )

    def methods(self) -> str:
        classes, (priors, costs) = self._groups.classes, self._decision
        listed = ", ".join(f"{number(p)} for {k}" for k, p in zip(classes, priors, strict=True))
        if self._decision.equal_costs:
            priced = "equal"
        elif len(classes) > MOST_GROUPS_SHOWN:
            priced = f"from {number(costs[costs > 0].min())} to {number(costs.max())}"
        else:
            priced = ", ".join(
                f"{number(costs[k, i])} for {classes[k]} called {classes[i]}"
                for k, i in np.argwhere(costs)
            )
        if len(classes) > MOST_GROUPS_SHOWN:
            listed = f"from {number(priors.min())} to {number(priors.max())}"
        return (
            f"{self.title} of {self.variables.p} variables was fitted to {self._table.n} samples "
            f"in {len(classes)} groups, with {self._covariance}. Prior probabilities were "
            f"{'equal' if np.ptp(priors) == 0 else listed}; costs of error were {priced}."
            f"{self.variables.note}"
        )

    def _model_typicality(self, x: Array) -> Array:
        d2, p = self._normals.squared_distances(x), self.variables.rank
        return model_typicality(d2, self._groups.counts, p, self._normals.df)

    def _own_spread_typicality(self) -> Callable[[Array], Array]:
        return self._model_typicality

    def _by_group(self, Xnew: TableLike, formula: Callable[[Array], Array]) -> pd.DataFrame:
        new = as_matching_table(Xnew, self.variables)
        return pd.DataFrame(by_blocks(formula, new.values), new.index, self.classes, copy=False)

    def _validation(
        self, scheme: str, caution: str, log_f: Array, rows: tuple[pd.Index, Groups] | None = None
    ) -> Validation:
        index, truth = rows or (self._table.index, self._groups)
        chosen = self._decision.choose(log_f)
        return Validation(
            scheme, caution, self.methods, index, truth, self._decision, log_f, chosen
        )

    def _require_every_group(self, rows: NDArray[Any], name: str) -> None:
        codes, classes, counts = self._groups.codes, self._groups.classes, self._groups.counts
        emptied = np.bincount(codes[rows], minlength=len(counts)) == counts
        if emptied.any():
            raise DataError(
                f"Leaving out {name} empties group {listing(classes[emptied])}, so no rule could "
                "classify it correctly. Leave that group out, merge it with a similar one, or "
                "sample it in more places.",
                rows=self._table.index[rows],
            )

    def _refit_without(self, rows: NDArray[np.intp], name: str) -> Array:
        values, codes = self._table.values, np.delete(self._groups.codes, rows)
        rest = Table(np.delete(values, rows, axis=0), self.variables)
        try:
            normals = self._normals.fit(rest, Groups(codes, self.classes, np.bincount(codes)))
        except DataError as cause:
            message = f"No rule can be made without {name}. {cause}"
            raise DataError(message, cause.columns, self._table.index[rows]) from None
        return normals.log_f(values[rows])

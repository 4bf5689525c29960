"""Test a two-sample T² by shuffling the labels, without assuming a normal distribution."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np
import pandas as pd
from scipy import special

from ...core.blocks import BLOCK_CELLS
from ...core.errors import DataError
from ...core.linalg import cholesky
from ...core.moments import moments
from ...core.options import Seed, as_count, as_generator
from ...core.progress import batch_sizes
from ...core.results import Result, number, p_text
from ...core.table import Array, TableLike, as_matching_table, as_table
from ..significance import verdict
from .designs import compare_samples

MOST_SHUFFLED_ROWS = 500_000_000  # rows times repeats, which takes several seconds


@dataclass(frozen=True, repr=False, eq=False)
class PermutationTest(Result):
    """The observed ``t2``, its permutation ``pvalue``, and the F test's ``normal_pvalue``.

    ``exact`` says whether every split of the rows was tried.
    """

    t2: float
    pvalue: float
    normal_pvalue: float
    exact: bool
    _shuffled: Array
    _note: str

    @property
    def statistic(self) -> float:
        """Hotelling's T², the same number as ``t2``."""
        return self.t2

    @property
    def shuffled(self) -> Array:
        """T² for each relabelling of the rows."""
        return self._shuffled.copy()

    @property
    def title(self) -> str:
        return "Permutation test of two-sample T²"

    def summary(self) -> pd.DataFrame:
        pvalues = [self.pvalue, self.normal_pvalue]
        return pd.DataFrame({"T²": round(self.t2, 15), "pvalue": pvalues}, ["permutation", "F"])

    def conclusion(self) -> str:
        claim = "the two samples come from different distributions"
        finding = verdict(self.pvalue, claim)
        return f"From {self._splits()}, {p_text(self.pvalue)}. {finding}{self._note}"

    def methods(self) -> str:
        return (
            f"The two-sample T² of {number(self.t2)} was compared with its values for "
            f"{self._splits()}: {p_text(self.pvalue)}.{self._note}"
        )

    def _splits(self) -> str:
        count = len(self._shuffled)
        return f"all {count} splits of the rows" if self.exact else f"{count} random relabellings"


def permutation_test(
    X1: TableLike, X2: TableLike, repeats: int = 9999, seed: Seed = 0
) -> PermutationTest:
    """Compare the pooled two-sample T² with its values when the rows are relabelled.

    The null hypothesis is that both samples come from one distribution. The observed split counts
    as one of the relabellings, as in SciPy, so the p-value is never zero.

    Parameters
    ----------
    X1, X2 : DataFrame, array or nested list
        Independent samples of the same variables, matched by name.
    repeats : int
        The number of random relabellings. If there are no more splits than this, all are tried.
    seed : int or Generator
        Fixes the shuffles.

    Examples
    --------
    >>> import mvteach as mv
    >>> mv.permutation_test([1, 2, 3], [7, 8, 9]).pvalue  # 2 of the 20 splits
    0.1
    """
    repeats, rng, first = as_count(repeats, "repeats"), as_generator(seed), as_table(X1, "X1")
    second = as_matching_table(X2, first.variables, "X2")
    observed, note = compare_samples(first, second), first.variables.note
    Z = np.vstack([first.values, second.values])
    (n1, n2), (n, mean, total) = observed.sizes, moments(Z)
    if n * repeats > MOST_SHUFFLED_ROWS and special.comb(n, n1) * n > MOST_SHUFFLED_ROWS:
        raise DataError(
            f"Shuffling {n:,} rows {repeats:,} times would be slow. The limit is "
            f"repeats={MOST_SHUFFLED_ROWS // n} for this many rows."
        )
    factor = cholesky(total, first.variables.basis)
    if factor is None:
        raise DataError("The samples lie too far apart, for their spread, to be shuffled together.")
    Z -= mean

    # Relabelling leaves the total sums of squares alone. V, the fraction of them that lies
    # between the samples, needs only the first sample's sum. T² = (n - 2) V / (1 - V).
    def between_fraction(sums: Array) -> Array:
        return factor.quadratic_form(sums) * n / (n1 * n2)

    splits = special.comb(n, n1)
    exact = bool(splits <= repeats)
    blocks = _memberships(n, n1, round(splits) if exact else repeats, exact, rng)
    V = np.concatenate([between_fraction(members @ Z) for members in blocks])
    as_large = np.count_nonzero(between_fraction(Z[:n1].sum(axis=0)) * (1 - 1e-10) - 1e-20 <= V)
    pvalue = as_large / len(V) if exact else (as_large + 1) / (len(V) + 1)
    shuffled = (n - 2) * V / np.maximum(1 - V, 1e-16)
    return PermutationTest(observed.t2, float(pvalue), observed.pvalue, exact, shuffled, note)


def _memberships(
    n: int, n1: int, count: int, exact: bool, rng: np.random.Generator
) -> Iterator[Array]:
    """Blocks of splits, each a row with 1 for the members of the first sample."""
    every_split = combinations(range(n if exact else 0), n1)
    for size in batch_sizes(count, max(2 * BLOCK_CELLS // n, 8), "Shuffling"):
        if exact:
            chosen = np.array(list(islice(every_split, size)))
        else:
            chosen = np.argpartition(rng.random((size, n)), n1, axis=1)[:, :n1]
        members = np.zeros((size, n))
        np.put_along_axis(members, chosen, 1.0, axis=1)
        yield members

"""Chapter 13: PERMANOVA, which compares groups by shuffling, and its test of equal dispersion."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg.blas import dtrmm

from ...core.errors import DataError
from ...core.groups import Groups, GroupsLike, as_groups
from ...core.options import Seed, as_count, as_generator
from ...core.progress import batch_sizes
from ...core.results import Result, number, p_text
from ...core.table import Array, TableLike
from ..clusters.distances import Dissimilarities
from ..significance import verdict
from .measures import as_dissimilarities

# The pairs of a group with under a seventh of the samples are quicker to look up than to multiply.
SMALL_GROUP = 7
MAX_PERMUTATIONS = 1_000_000
# With fewer samples, the 5% test of dispersion rejects over 6.5% of simulated true hypotheses.
MIN_IN_EACH_GROUP, MIN_IN_ALL = 6, 20


class ShuffledF(NamedTuple):
    """An F statistic and its p-value from shuffling."""

    statistic: float
    pvalue: float


@dataclass(frozen=True, repr=False, eq=False)
class Permanova(Result):
    """The pseudo-F ``statistic``, its ``pvalue`` and ``df``, and the ``dispersion`` test.

    ``r2`` is the proportion of the sum of squares that lies between the groups.
    """

    statistic: float
    pvalue: float
    r2: float
    df: tuple[int, int]
    permutations: int
    _D: Dissimilarities
    _groups: Groups
    _seed: int

    @property
    def dispersions(self) -> pd.Series:
        """Each group's mean distance to its centroid, times the root of n / (n - 1)."""
        sizes, D2 = self._groups.counts, _squares_by_group(self._D, self._groups)
        z = _distances(_to_centroids(D2, sizes, np.arange(len(D2))[None]), sizes)
        return pd.Series(_group_means(z, sizes)[0], self._groups.classes, name="dispersion")

    @cached_property
    def dispersion(self) -> ShuffledF:
        """The test that the ``dispersions`` are equal. It needs 6 samples a group and 20 in all.

        With fewer it is NaN. F is that of vegan's ``betadisper(type = "centroid", bias.adjust =
        TRUE)``. The groups are moved to one centroid before the samples are shuffled, so their
        means may differ. Small groups of strongly skewed values give too small a p-value.
        """
        sizes = self._groups.counts
        if sizes.min() < MIN_IN_EACH_GROUP or sizes.sum() < MIN_IN_ALL:
            return ShuffledF(np.nan, np.nan)
        D2 = _squares_by_group(self._D, self._groups)
        B = -0.5 * D2
        for _ in range(2):  # double centring within each group
            B = ((B - _group_means(B, sizes).repeat(sizes, axis=1)) * _correction(sizes)).T
        moved = np.add.outer(B.diagonal(), B.diagonal()) - 2 * B

        def anova(squares: Array, orders: NDArray[np.intp]) -> Array:
            z = _distances(_to_centroids(squares, sizes, orders), sizes)
            within = ((z - _group_means(z, sizes).repeat(sizes, axis=1)) ** 2).sum(axis=1)
            return _f_ratio(z.var(axis=1) * len(D2), within, self.df)

        F = anova(D2, np.arange(len(D2))[None])[0]
        return _compare(F, _shuffle(partial(anova, moved), len(D2), self.permutations, self._seed))

    @property
    def title(self) -> str:
        return f"PERMANOVA of {self._D.n} samples in {self._groups.g} groups: {self._D.measure}"

    def summary(self) -> pd.DataFrame:
        return pd.DataFrame({"samples": self._groups.counts, "dispersion": self.dispersions})

    def conclusion(self) -> str:
        F, pvalue = self.dispersion
        spread = f"Test of equal dispersion: F = {number(F)}, {p_text(pvalue)}."
        if np.isnan(F):
            spread = (
                f"Dispersion is not tested, because that needs at least {MIN_IN_EACH_GROUP} "
                f"samples in each group and {MIN_IN_ALL} in all."
            )
        elif pvalue < 0.05:
            spread += " The groups differ in spread, which can also make the pseudo-F significant."
        return (
            f"Pseudo-F = {number(self.statistic)} on {self.df[0]} and {self.df[1]} df, "
            f"R² = {self.r2:.3f}, {p_text(self.pvalue)} from {self.permutations} permutations. "
            f"{verdict(self.pvalue, 'the groups differ')} {spread}"
        )

    def methods(self) -> str:
        return f"{self.title}. {self.conclusion()}"


def permanova(
    D: Dissimilarities | TableLike, groups: GroupsLike, permutations: int = 999, seed: Seed = 0
) -> Permanova:
    """Test whether groups differ, from the dissimilarities of up to 5,000 independent samples.

    The pseudo-F and R² are those of vegan's ``adonis2``.

    Parameters
    ----------
    D : Dissimilarities, or a square matrix of them
        From :func:`dissimilarities`.
    groups : Series, array or list
        A label for each sample, matched by index.
    permutations : int
        How many times to shuffle the labels. The p-value is at least 1 / (permutations + 1).
    seed : int or Generator
        Fixes the shuffles.

    Examples
    --------
    >>> import mvteach as mv
    >>> D = mv.dissimilarities([1, 3, 7, 9], "euclidean")
    >>> round(mv.permanova(D, ["a", "a", "b", "b"]).statistic, 6)
    18.0
    """
    D = as_dissimilarities(D)
    permutations = as_count(permutations, "permutations", 1, MAX_PERMUTATIONS)
    found, own_seed = as_groups(groups, D._rows), int(as_generator(seed).integers(2**63))
    D2, df = _squares_by_group(D, found), (found.g - 1, D.n - found.g)
    total = D2.sum() / (2 * D.n)
    if df[1] == 0:
        raise DataError("Every sample has its own label. Give the group that each belongs to.")
    if total == 0:
        raise DataError("Every dissimilarity is zero, so there is nothing to compare.")

    def pseudo_f(orders: NDArray[np.intp]) -> Array:
        return _f_ratio(total, _within(D2, found.counts, orders), df)

    observed = np.arange(D.n)[None]
    F, pvalue = _compare(pseudo_f(observed)[0], _shuffle(pseudo_f, D.n, permutations, own_seed))
    r2 = float(1 - _within(D2, found.counts, observed)[0] / total)
    return Permanova(F, pvalue, r2, df, permutations, D, found, own_seed)


def _squares_by_group(D: Dissimilarities, groups: Groups) -> Array:
    """Squared dissimilarities, with the members of each group side by side."""
    order = np.argsort(groups.codes, kind="stable")
    return np.asarray(D).take(order, 0).take(order, 1) ** 2


def _within(D2: Array, sizes: NDArray[np.intp], orders: NDArray[np.intp]) -> Array:
    """The sum of squares within groups, for each row of ``orders`` cut into groups."""
    within = np.zeros(len(orders))
    for members in np.split(orders, sizes.cumsum()[:-1], axis=1):
        if members.shape[1] < len(D2) / SMALL_GROUP:
            pairs = _look_up_sums(D2, members).sum(axis=1) / 2
        else:  # a product with one triangle of D2 counts each pair once, in half the time
            inside = _membership(members, len(D2))
            pairs = np.einsum("ij,ji->i", inside, dtrmm(1.0, D2.T, inside.T))
        within += pairs / members.shape[1]
    return within


def _look_up_sums(D2: Array, members: NDArray[np.intp]) -> Array:
    """For each row of ``members``, in rising order, each one's sum of D2 with all the others."""
    # Sorted, the members are read from nearby places in memory, which is many times faster.
    members, sums = np.sort(members).T.copy(), np.zeros(members.T.shape)
    for k in range(len(members) - 1):
        with_later = D2.take(members[k] * len(D2) + members[k + 1 :])
        sums[k] += with_later.sum(axis=0)
        sums[k + 1 :] += with_later
    return sums.T


def _membership(members: NDArray[np.intp], n: int) -> Array:
    inside = np.zeros((len(members), n))
    np.put_along_axis(inside, members, 1, axis=1)
    return inside


def _to_centroids(D2: Array, sizes: NDArray[np.intp], orders: NDArray[np.intp]) -> Array:
    """Squared distances to the group centroids, for each row of ``orders`` cut into groups."""
    squares = []
    for members in np.split(orders, sizes.cumsum()[:-1], axis=1):
        if members.shape[1] < len(D2) / SMALL_GROUP:
            sums = _look_up_sums(D2, members)
        else:  # one matrix product adds up the pairs for every order
            sums = np.take_along_axis(_membership(members, len(D2)) @ D2, members, axis=1)
        squares.append((sums - sums.mean(axis=1, keepdims=True) / 2) / members.shape[1])
    return np.hstack(squares)


def _shuffle(
    statistic: Callable[[NDArray[np.intp]], Array], n: int, count: int, seed: int
) -> Array:
    rng = np.random.default_rng(seed)
    batches = batch_sizes(count, min(250, 500_000 // n), "Shuffling")
    orders = (rng.random((size, n)).argsort(axis=1) for size in batches)
    return np.concatenate([statistic(batch) for batch in orders])


def _compare(F: float, shuffled: Array) -> ShuffledF:
    as_large = np.count_nonzero(shuffled >= F - 1e-9 * (1 + abs(F)))  # ties, despite rounding
    return ShuffledF(float(F), float((as_large + 1) / (len(shuffled) + 1)))


def _f_ratio(total: Array | float, within: Array, df: tuple[int, int]) -> Array:
    return (total - within) / df[0] / (np.maximum(within, 1e-14 * total + 1e-300) / df[1])


def _group_means(values: Array, sizes: NDArray[np.intp]) -> Array:
    return np.add.reduceat(values, sizes.cumsum() - sizes, axis=1) / sizes


def _correction(sizes: NDArray[np.intp]) -> Array:
    """Allows for a small group's samples lying nearer their centroid than the true mean."""
    return np.sqrt(sizes / np.maximum(sizes - 1, 1)).repeat(sizes)


def _distances(squares: Array, sizes: NDArray[np.intp]) -> Array:
    return np.sqrt(squares.clip(0)) * _correction(sizes)

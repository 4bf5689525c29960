"""The power of a T² test to detect a real difference, and the sample size that it needs."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ...core.errors import DataError
from ...core.invertible import require_rows
from ...core.options import as_count, as_counts, as_probability, require_flag
from ...core.table import as_table
from ..significance import f_critical

MOST_SAMPLES = 10**9


def power(d2: ArrayLike, n: int | Sequence[int], p: int, alpha: float = 0.05) -> Any:
    """The probability that the T² test rejects, from the noncentral F distribution.

    Parameters
    ----------
    d2 : float or array
        The true squared Mahalanobis distance between the means, delta' Sigma^(-1) delta. A pilot
        study's ``d2`` overstates it on average. An array gives an array of the same shape.
    n : int or pair of int
        The size of one sample (or the number of pairs), or the sizes of two pooled samples.
    p : int
        The number of variables.
    alpha : float
        The level of the test.

    Examples
    --------
    >>> import mvteach as mv
    >>> round(mv.power(1.0, (20, 20), p=1), 3)  # as R's power.t.test(20, 1)
    0.869
    """
    sizes, p = as_counts(n, "n"), as_count(p, "p")
    if len(sizes) > 2:
        raise DataError(f"n holds {len(sizes)} sizes. Give one, or a pair for two samples.")
    require_rows(sum(sizes), p + len(sizes), p, "n")
    distances = as_table(np.ravel(d2), "d2").values
    if distances.min() < 0:
        raise DataError("d2 is a squared distance, so it cannot be negative.")
    probability = _power(distances.reshape(np.shape(d2)), sizes, p, as_probability(alpha))
    return probability if probability.ndim else float(probability)


def sample_size(
    d2: float, p: int, power: float = 0.8, alpha: float = 0.05, two_sample: bool = False
) -> int:
    """The fewest rows with which the T² test reaches a given power.

    Parameters
    ----------
    d2 : float
        The squared Mahalanobis distance that is worth detecting.
    p : int
        The number of variables.
    power, alpha : float
        The power wanted, and the level of the test.
    two_sample : bool
        If true, the answer is the size of each of two equal samples.

    Examples
    --------
    >>> import mvteach as mv
    >>> mv.sample_size(1.0, p=1, two_sample=True)  # R's power.t.test gives 16.7
    17
    """
    p, power, alpha = as_count(p, "p"), as_probability(power, "power"), as_probability(alpha)
    require_flag(two_sample, "two_sample")
    if not (isinstance(d2, int | float | np.number) and 0 < d2 < np.inf):
        raise DataError(f"d2 is {d2!r}. It must be one squared distance, above zero.")
    k = 2 if two_sample else 1
    sizes = range(-(-p // k) + 1, MOST_SAMPLES)

    def power_of(n: int) -> Any:
        return _power(d2, (n,) * k, p, alpha)

    enough = 1  # most answers are small, so a size that is enough is first found by doubling
    while enough < len(sizes) and power_of(sizes[enough]) < power:
        enough *= 2
    first = bisect_left(sizes, power, enough // 2, min(enough, len(sizes)), key=power_of)
    if first == len(sizes):
        raise DataError(f"Finding d2 = {d2:g} would take more than {MOST_SAMPLES:,} samples.")
    return sizes[first]


def _power(d2: Any, sizes: tuple[int, ...], p: int, alpha: float) -> Any:
    weight = 1 / sum(1 / n for n in sizes)  # n, or n1 n2 / (n1 + n2)
    df = sum(sizes) - len(sizes) - p + 1
    # Beyond this noncentrality the power is 1 to double precision, and SciPy's series fails.
    noncentrality = np.clip(weight * np.asarray(d2), 1e-300, 1e8)
    return np.asarray(scipy.stats.ncf.sf(f_critical(p, df, alpha), p, df, noncentrality))

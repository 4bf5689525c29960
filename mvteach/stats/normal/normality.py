"""Mardia's tests of multivariate normality."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from ...core.blocks import row_blocks
from ...core.invertible import invert_table, require_rows
from ...core.progress import progress
from ...core.results import Result, p_text
from ...core.table import Array, TableLike, as_table
from ..significance import ChiSquareTest, NormalTest, Tail, holds_level, simulated_tail, verdict

MOST_SIMULATED_VARIABLES = 30


@dataclass(frozen=True, repr=False, eq=False)
class Mardia(Result):
    """Mardia's skewness ``b1`` and kurtosis ``b2`` for ``n`` rows in ``p`` dimensions."""

    n: int
    p: int
    b1: float
    b2: float
    _note: str = ""

    @property
    def skewness(self) -> ChiSquareTest:
        """n b1 / 6, with ``statistic``, ``df`` and ``pvalue``."""
        return self._skewness_test(self.n / 6)

    @property
    def corrected_skewness(self) -> ChiSquareTest:
        """``skewness`` scaled so that its mean is exact for a normal sample of this size."""
        return self._skewness_test(_chi2_df(self.p) / _mean_b1(self.n, self.p))

    @property
    def kurtosis(self) -> NormalTest:
        """b2 in standard errors from p (p + 2), with ``statistic`` and a two-sided ``pvalue``."""
        expected = self.p * (self.p + 2)
        return self._kurtosis_test(expected, (8 * expected / self.n) ** 0.5)

    @property
    def corrected_kurtosis(self) -> NormalTest:
        """``kurtosis`` with the exact mean and variance of b2 for a normal sample of this size."""
        return self._kurtosis_test(*_mean_and_sd_b2(self.n, self.p))

    @property
    def statistic(self) -> float:
        """The smaller of the two p-values, on which the joint test is based."""
        return float(min(self.skewness.pvalue, self.kurtosis.pvalue))

    @property
    def pvalue(self) -> float:
        """The p-value of the two tests together, which allows for having made both."""
        tests = _null(self.n, self.p).tests
        return float(-np.expm1(tests * np.log1p(-min(self.statistic, 1 - 1e-16))))

    def _skewness_test(self, scale: float) -> ChiSquareTest:
        df, tail = _chi2_df(self.p), _null(self.n, self.p).skewness
        level = tail.pvalue(scipy.stats.chi2.isf(0.05, df) / scale)
        better = Tail(lambda x: tail.pvalue(x / scale), tail.source)
        return ChiSquareTest(scale * self.b1, df, None if holds_level(level) else better)

    def _kurtosis_test(self, mean: float, sd: float) -> NormalTest:
        tail = _null(self.n, self.p).kurtosis
        level = (tail.pvalue(mean - 1.96 * sd) + tail.pvalue(mean + 1.96 * sd)) / 2
        centred = abs(mean - _mean_and_sd_b2(self.n, self.p)[0]) < 0.25 * sd
        better = Tail(lambda z: tail.pvalue(mean + z * sd), tail.source)
        return NormalTest((self.b2 - mean) / sd, None if centred and holds_level(level) else better)

    @property
    def title(self) -> str:
        return "Mardia's tests of multivariate normality"

    def summary(self) -> pd.DataFrame:
        skewness, kurtosis = self.skewness, self.kurtosis
        columns = {
            "b": [round(self.b1, 15), self.b2],
            "if normal": [_mean_b1(self.n, self.p), _mean_and_sd_b2(self.n, self.p)[0]],
            "statistic": [round(skewness.statistic, 15), kurtosis.statistic],
            "pvalue": [skewness.pvalue, kurtosis.pvalue],
        }
        return pd.DataFrame(columns, ["skewness", "kurtosis"])

    def conclusion(self) -> str:
        return (
            f"The column 'if normal' is the average b of normal samples of {self.n} rows, and the "
            f"p-values allow for that size. For the two tests together, "
            f"{p_text(self.pvalue)}. {verdict(self.pvalue, 'the data are not normal')}{self._note}"
        )

    def methods(self) -> str:
        return (
            f"Multivariate normality of {self.n} samples in {self.p} dimensions was examined by "
            f"Mardia's skewness, {self.skewness!r}, and kurtosis, {self.kurtosis!r}.{self._note}"
        )


def mardia(X: TableLike) -> Mardia:
    """Test whether the rows of X are multivariate normal, by Mardia's skewness and kurtosis.

    With g_jk = (x_j - xbar)' S_n^(-1) (x_k - xbar), skewness b1 is the mean of all g_jk³ and
    kurtosis b2 is the mean of g_jj². S_n has divisor n; R's ``psych::mardia`` uses n - 1.
    The textbook chi-square and normal approximations need hundreds of rows. With fewer, each
    ``pvalue`` allows for the sample size, and the textbook figure is its ``textbook_pvalue``.

    Examples
    --------
    >>> import mvteach as mv
    >>> test = mv.mardia(mv.load("jura")[["Cd", "Cu", "Pb"]])
    >>> test.skewness.df, bool(test.skewness.pvalue < 0.001)
    (10, True)
    """
    table = as_table(X)
    n, p = table.n, table.variables.rank
    require_rows(n, max(p + 2, 4), table.p)
    sample, factor = invert_table(table)
    S_n = factor.times((n - 1) / n)
    # g_jk = z_j'z_k, so the mean of its cube is the sum of the squared third moments of z. That
    # needs no n by n matrix.
    third, b2 = np.zeros((p, p, p)), 0.0
    for rows in progress(row_blocks(n, p), "Mardia's skewness"):
        Z = S_n.whiten(table.values[rows] - sample.mean)
        b2 += ((Z**2).sum(axis=1) ** 2).sum() / n
        for a in range(p):
            third[a] += (Z * Z[:, [a]]).T @ Z / n
    return Mardia(n, p, float((third**2).sum()), float(b2), table.variables.note)


def _chi2_df(p: int) -> int:
    return p * (p + 1) * (p + 2) // 6


def _mean_b1(n: int, p: int) -> float:
    return p * (p + 2) * ((n + 1) * (p + 1) - 6) / ((n + 1) * (n + 3))


def _mean_and_sd_b2(n: int, p: int) -> tuple[float, float]:
    shrinkage = (n - 3) * (n - p - 1) * (n - p + 1) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    return p * (p + 2) * (n - 1) / (n + 1), (8 * p * (p + 2) * shrinkage) ** 0.5


class _Null(NamedTuple):
    """The p-values of b1 and b2, and the number of independent tests that the two amount to."""

    skewness: Tail
    kurtosis: Tail
    tests: float


@lru_cache(maxsize=64)
def _null(n: int, p: int) -> _Null:
    """Both distributions for normal samples of this size, with the help of a seeded simulation."""
    # A large table is simulated at a smaller size. What separates b1 from chi-square depends
    # mainly on n / p, and fades in proportion to 1 / n.
    p0 = min(p, MOST_SIMULATED_VARIABLES)
    equivalent = max(n * p0 // p, p0 + 2)
    n0 = min(equivalent, 7 * p0 + 30)
    (b1, b2), fading = _simulate(n0, p0), n0 / equivalent
    relative = b1 / _mean_b1(n0, p0)
    mean0, sd0 = _mean_and_sd_b2(n0, p0)
    z = abs(b2 - mean0) / sd0
    # Chi-square has a relative variance of 2 / df, and a skewness of sqrt(8 / df).
    variance = 2 / _chi2_df(p) * (1 + fading * (relative.var() * _chi2_df(p0) / 2 - 1))
    skew = np.interp(fading, [0, 1], [(8 / _chi2_df(p)) ** 0.5, scipy.stats.skew(relative)])
    fitted = scipy.stats.pearson3(skew, 1, variance**0.5)
    of_b1 = Tail(fitted.sf, "a distribution fitted to simulated samples")
    of_z = Tail(lambda z: 2 * scipy.stats.norm.sf(z), "the exact mean and variance")
    if n < 12:  # no smooth curve fits the smallest samples
        of_b1, of_z = simulated_tail(relative), simulated_tail(z)
    smaller = np.minimum(simulated_tail(relative).pvalue(relative), of_z.pvalue(z))
    tests = np.interp(fading, [0, 1], [2, np.log(0.95) / np.log1p(-np.quantile(smaller, 0.05))])
    mean, sd = _mean_and_sd_b2(n, p)
    return _Null(
        Tail(lambda b1: of_b1.pvalue(b1 / _mean_b1(n, p)), of_b1.source),
        Tail(lambda b2: of_z.pvalue(abs(b2 - mean) / sd), of_z.source),
        float(max(tests, 1)),
    )


@lru_cache(maxsize=64)
def _simulate(n: int, p: int) -> tuple[Array, Array]:
    """b1 and b2 of normal samples: as many as take a fraction of a second."""
    rng, draws = np.random.default_rng(0), int(np.clip(3e7 / (n * (n + 10 * p)), 1200, 20_000))
    b1, b2 = np.empty(draws), np.empty(draws)
    for batch in row_blocks(draws, n * n):
        X = rng.standard_normal((len(b1[batch]), n, p))
        X -= X.mean(axis=1, keepdims=True)
        G = X @ np.linalg.inv(X.mT @ X / n) @ X.mT
        b1[batch] = np.einsum("ijk,ijk,ijk->i", G, G, G) / n**2
        b2[batch] = np.einsum("ijj,ijj->i", G, G) / n
    return b1, b2

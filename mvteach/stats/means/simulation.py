"""Simulate T² from rows, through the formulas that the tests use."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from ...core.errors import DataError
from ...core.invertible import require_rows
from ...core.moments import Moments
from ...core.options import Seed, as_count, as_counts, as_generator, as_probability, require_flag
from ...core.parameters import as_covariance
from ...core.progress import batch_sizes
from ...core.results import Result
from ...core.table import Array, Variables, as_vector
from ..significance import FTest
from .hotelling import mean_difference, sample_mean, t2_test

# Groups are drawn in turn within a batch, so a change here would change every seeded result.
DRAWS_AT_A_TIME = 131_072

Sampler: TypeAlias = Callable[[np.random.Generator, tuple[int, int, int]], Array]


class Simulation(Result):
    """Many simulated tests. Arrays hold one value for each; ``np.asarray`` gives the statistic."""

    @abstractmethod
    def _pvalues(self) -> dict[str, Array]: ...

    def rejection_rates(self, alpha: float = 0.05) -> pd.Series:
        """The proportion of simulated samples in which each version of the test rejects."""
        alpha = as_probability(alpha)
        rates = {name: (p < alpha).mean() for name, p in self._pvalues().items()}
        return pd.Series(rates, name=f"rejected at {100 * alpha:g}%")

    def summary(self) -> pd.DataFrame:
        return self.rejection_rates().to_frame()

    def conclusion(self) -> str:
        error = (0.05 * 0.95 / len(np.asarray(self))) ** 0.5
        return f"A rate near 0.05 has a standard error of {error:.2g}."

    def methods(self) -> str:
        return f"Rejection rates were estimated from {self.title}."


@dataclass(frozen=True, repr=False, eq=False)
class SimulatedT2(Simulation):
    """Read-only arrays ``t2`` and ``f``, and the degrees of freedom ``df`` of F."""

    t2: Array
    f: Array
    df: tuple[int, Any]

    @property
    def pvalue(self) -> Array:
        """The p-values of the F test."""
        return FTest(self.t2, self.f, self.df).pvalue

    @property
    def chi2_pvalue(self) -> Array:
        """The large-sample p-values, from chi-square."""
        return scipy.stats.chi2.sf(self.t2, self.df[0])

    @property
    def title(self) -> str:
        return f"{len(self.t2)} simulated T² tests"

    def _pvalues(self) -> dict[str, Array]:
        return {"F": self.pvalue, "chi-square": self.chi2_pvalue}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.t2, dtype)


def simulate_t2(
    n: int | Sequence[int],
    p: int,
    repeats: int = 10_000,
    *,
    shift: ArrayLike | None = None,
    cov: ArrayLike | None = None,
    sampler: Sampler | None = None,
    equal_cov: bool = True,
    seed: Seed = 0,
) -> SimulatedT2:
    """Draw many samples and compute T² for each. By default the null hypothesis is true.

    Parameters
    ----------
    n : int or pair of int
        The size of one sample, tested against a mean of zero, or the sizes of two.
    p, repeats : int
        The number of variables, and of simulated tests.
    shift : vector, optional
        The true mean of the first (or only) sample.
    cov : matrix or pair of matrices, optional
        The true covariance matrix, or one for each sample. The default is the identity.
    sampler : callable, optional
        ``sampler(rng, shape)`` replaces the standard normal noise. ``shape`` is (tests, rows, p).
        Give it mean zero, as in ``lambda rng, shape: rng.exponential(size=shape) - 1``.
    equal_cov : bool
        Which two-sample test to run, as in :func:`two_sample`.
    seed : int or Generator
        Fixes the draws.

    Examples
    --------
    >>> import mvteach as mv
    >>> mv.simulate_t2(7, 4).rejection_rates().round(2)["F"].item()
    0.05
    """
    sizes, p = as_counts(n, "n"), as_count(p, "p")
    require_flag(equal_cov, "equal_cov")
    if len(sizes) > 2:
        raise DataError(f"n holds {len(sizes)} sizes. For more than two, use mv.simulate_wilks.")
    require_rows(sum(sizes), p + len(sizes), p, "n")
    if not equal_cov:
        require_rows(min(sizes), p + 1, p, "Each sample")
    means = np.zeros((len(sizes), p))
    if shift is not None:
        means[0] = as_vector(shift, Variables(p), "shift")
    tests = []
    for first, *second in simulated_moments(sizes, means, cov, sampler, repeats, seed):
        estimate = mean_difference(first, second[0], equal_cov) if second else sample_mean(first)
        tests.append(t2_test(estimate, whiteners(estimate.S)))
    t2, f = np.concatenate([(test.statistic, test.f) for test in tests], axis=1)
    t2.flags.writeable = f.flags.writeable = False
    df2 = np.concatenate([test.df[1] for test in tests]) if estimate.parts else tests[0].df[1]
    return SimulatedT2(t2, f, (p, df2))


def simulated_moments(
    sizes: Sequence[int], means: Array, cov: Any, sampler: Sampler | None, repeats: int, seed: Seed
) -> Iterator[list[Moments]]:
    """Batches of simulated samples, as the moments of each group along a leading axis."""
    g, p = means.shape
    repeats, roots = as_count(repeats, "repeats"), _roots(cov, g, p)
    rng, step = as_generator(seed), max(DRAWS_AT_A_TIME // (sum(sizes) * p), 1)
    for size in batch_sizes(repeats, step, "Simulating"):
        batch = []
        for n, mu, L in zip(sizes, means, roots, strict=True):
            shape = (size, n, p)
            Z = rng.standard_normal(shape) if sampler is None else np.asarray(sampler(rng, shape))
            if sampler is not None and (Z.shape != shape or not np.isfinite(Z).all()):
                raise DataError(f"sampler must return finite numbers in the shape given, {shape}.")
            zbar = np.ones(n) @ Z / n
            centred = Z - zbar[:, None]
            sscp = centred.swapaxes(1, 2) @ centred
            if L is not None:  # the moments of x = L z follow from those of z
                zbar, sscp = zbar @ L.T, L @ sscp @ L.T
            batch.append(Moments(n, mu + zbar, sscp))
        yield batch


def whiteners(S: Array) -> Array:
    """The inverse of the Cholesky factor of each matrix of a batch."""
    try:
        return np.asarray(np.linalg.inv(np.linalg.cholesky(S)), float)
    except np.linalg.LinAlgError:
        raise DataError(
            "A simulated covariance matrix is singular. Use more rows or fewer tied values."
        ) from None


def _roots(cov: Any, g: int, p: int) -> Sequence[Array | None]:
    if cov is None:
        return [None] * g
    several = isinstance(cov, list | tuple | np.ndarray) and len(cov) and np.ndim(cov[0]) == 2
    roots = [as_covariance(matrix)[1].root for matrix in (cov if several else [cov] * g)]
    if len(roots) != g or any(len(root) != p for root in roots):
        raise DataError(f"cov must be one {p} by {p} matrix, or one for each of the {g} samples.")
    return roots

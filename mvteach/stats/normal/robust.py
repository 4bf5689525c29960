"""A mean vector and a covariance matrix that outliers cannot distort (MCD)."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from ...core.errors import DataError, listing
from ...core.invertible import factorise, invert_table, require_rows
from ...core.linalg import Cholesky, cholesky, eigenpairs
from ...core.moments import distances_from, moments
from ...core.table import Array, Table
from ..compositions import ByPart
from ..significance import f_critical

Rows = NDArray[np.intp]

STARTS, FINALISTS = 500, 20
# With more variables than this, nearly every random start includes an outlier, so none is tried.
FEW_VARIABLES = 30
SEARCHED_ROWS = 1000
MOST_VARIABLES = 200
SETTLED = 1e-4  # a fall in ln|S| too small to be worth another step
# The usual fit leaves out 2.5% of a normal sample. With fewer rows for each variable than this,
# that would shrink the covariance matrix erratically, so proportionally fewer are left out.
LEFT_OUT, AMPLE_ROWS_PER_VARIABLE = 0.025, 300


class RobustFit(NamedTuple):
    """The reweighted estimates, and the rows whose covariance has the least determinant found."""

    centre: Array
    cov: Array
    factor: Cholesky
    core_rows: Rows


def minimum_covariance_determinant(table: Table) -> RobustFit:
    """Fit the tightest half of the rows, then take back every row that agrees with that fit.

    The search is seeded, and does not depend on the units or on the order of rows or columns.
    """
    n, p = table.n, table.variables.rank
    if p > MOST_VARIABLES:
        raise DataError(
            f"A table of {table.p:,} variables is too large for a robust fit. The limit is "
            f"{MOST_VARIABLES} variables. Choose fewer, or use their first principal components."
        )
    require_rows(n, max(2 * p + 1, 4), table.p, "A robust fit")
    core_rows = _tightest_half(table)
    alpha = LEFT_OUT * min(1, n / (AMPLE_ROWS_PER_VARIABLE * p))
    kept = np.isin(np.arange(n), core_rows)
    centre, cov, factor = _fit_central_rows(table, kept, len(core_rows) / n)
    for _ in range(3):
        # The squared distance that a new row exceeds with probability alpha, given m fitted rows.
        m = int(kept.sum())
        cutoff = (m + 1) / m * (m - 1) * p / (m - p) * f_critical(p, m - p, alpha)
        kept |= distances_from(table.values, centre, factor) < cutoff
        centre, cov, factor = _fit_central_rows(table, kept, 1 - alpha)
    return RobustFit(centre, cov, factor, core_rows)


def _fit_central_rows(
    table: Table, rows: NDArray[np.bool_] | Rows, fraction: float
) -> tuple[Array, Array, Cholesky]:
    """Moments of the central ``fraction`` of a normal sample, widened to stand for all of it."""
    central, p, chi2 = table.take(rows), table.variables.rank, scipy.stats.chi2
    sample = moments(central.values)
    cov = sample.cov * fraction / chi2.cdf(chi2.ppf(fraction, p), p + 2)
    where = " in the tightest half of the rows, on which a robust fit rests"
    return sample.mean, cov, factorise(cov, central, where)


def _tightest_half(table: Table) -> Rows:
    """About half the rows, chosen so that their covariance matrix has the least determinant."""
    sample, factor = invert_table(table)
    X, variables = table.values, table.variables
    Z = _in_robust_units(X)
    tied = variables.names[(Z == 0).mean(axis=0) > 0.5]
    if len(tied):
        raise DataError(
            f"More than half the rows share one value in columns {listing(tied)}, perhaps a "
            "detection limit, so the robust covariance matrix is singular. Leave them out.",
            tied,
        )
    if variables.basis is not None:
        Z = _in_robust_units(X @ variables.basis)
    n, p = Z.shape
    # Rows are put in order of distance, which is the same however the table is arranged.
    order = distances_from(X, sample.mean, factor).argsort(kind="stable")
    searched = order[np.linspace(0, n - 1, min(n, SEARCHED_ROWS)).round().astype(int)]
    some = Z[searched]
    starts = [_best_of_random_starts(some)] if p <= FEW_VARIABLES else []
    starts += _central_halves(ByPart(variables.names, ("alr", "ilr")).to_parts(X[searched]), p)
    # A tie that floating-point error alone would break goes to the earlier start.
    found = min((_concentrate(some, rows) for rows in starts), key=lambda fit: round(fit[0], 9))
    rows = searched[found[1]]
    return np.sort(rows if len(searched) == n else _concentrate(Z, rows)[1])


def _in_robust_units(X: Array) -> Array:
    """Each column, measured from its median in units of its median absolute deviation."""
    Z = X - np.median(X, axis=0)
    return Z / np.maximum(np.median(np.abs(Z), axis=0), 1e-100)


def _half(n: int, p: int) -> int:
    return (n + p + 2) // 2


def _central_halves(X: Array, p: int) -> list[Rows]:
    """The rows nearest the median, along the variables and along their principal components."""
    Z, h = _in_robust_units(X), _half(len(X), p)
    Y = _in_robust_units(Z @ eigenpairs(moments(Z).cov)[1][:, :p])
    return [size.argsort(kind="stable")[:h] for size in ((Z**2).sum(axis=1), abs(Y).max(axis=1))]


def _concentrate(Z: Array, rows: Rows) -> tuple[float, Rows]:
    """Keep moving to the half of the rows nearest the present fit. Gives ln|S| and those rows."""
    h, logdet = _half(*Z.shape), np.inf
    for _ in range(30):
        sample = moments(Z, rows)
        factor = cholesky(sample.cov)
        if factor is None:  # no determinant is less, and the caller refuses these rows by name
            return -np.inf, rows
        previous, logdet = logdet, factor.logdet if len(rows) == h else np.inf
        if logdet > previous - SETTLED:
            break
        rows = np.argpartition(distances_from(Z, sample.mean, factor), h - 1)[:h]
    return logdet, rows


def _best_of_random_starts(Z: Array) -> Rows:
    """The steps of ``_concentrate``, taken from many random sets of p + 1 rows at once.

    Scikit-learn makes only 30 starts, and often misses the least determinant that R finds.
    """
    (n, p), h = Z.shape, _half(*Z.shape)
    products = (Z[:, :, None] * Z[:, None, :]).reshape(n, -1)
    d2, size = np.random.default_rng(0).random((STARTS, n)), p + 1
    best = np.full(FINALISTS, np.inf)
    for step in range(100):
        rows = np.argpartition(d2, size - 1, axis=1)[:, :size]
        weights = np.zeros(d2.shape)
        np.put_along_axis(weights, rows, 1 / size, axis=1)
        mean, raw = weights @ Z, (weights @ products).reshape(-1, p, p)
        # The ridge lets a singular subset be ranked, and then refused by name.
        S = raw - mean[:, :, None] * mean[:, None, :] + 1e-12 * (1 + raw) * np.eye(p)
        if step >= 3:
            logdets = np.linalg.slogdet(S).logabsdet
            leaders = logdets.argsort(kind="stable")[:FINALISTS]
            rows, mean, S = rows[leaders], mean[leaders], S[leaders]
            if np.allclose(logdets[leaders], best, rtol=0, atol=1e-9):
                break
            best = logdets[leaders]
        inverse, size = np.linalg.inv(S), h
        # Squared distances, less a constant for each start.
        linear = (inverse @ mean[..., None])[..., 0]
        d2 = inverse.reshape(len(S), -1) @ products.T - 2 * linear @ Z.T
    return rows[0]

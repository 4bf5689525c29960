"""The Mahalanobis distance of each sample from the centre, and the cut-off for an outlier."""

from typing import Any

import pandas as pd
import scipy

from ...core.invertible import invert_table, require_rows
from ...core.moments import distances_from
from ...core.options import as_count, as_probability, require_flag
from ...core.table import Array, Table, TableLike, as_table
from .robust import minimum_covariance_determinant


def squared_distances(X: TableLike, robust: bool = False) -> Any:
    """Each row's squared Mahalanobis distance, (x - xbar)' S^(-1) (x - xbar).

    S has divisor n - 1, as in R's ``mahalanobis(X, colMeans(X), cov(X))``; scikit-learn uses n.
    A DataFrame gives a Series with its index, and anything else gives an array.

    Parameters
    ----------
    X : DataFrame, array or nested list
        A row for each sample. Centred log-ratios give the same distances as ``ilr``.
    robust : bool
        Replace xbar and S by the reweighted minimum covariance determinant (MCD) estimates, so
        that several outliers cannot mask one another. The search is seeded, and takes up to 200
        variables. It starts from the tightest half of the rows and takes back every row that
        agrees with it, allowing for the sample size. So both kinds of distance have the same
        cut-off, ``distance_cutoff(p, n=n)``. Scikit-learn's ``MinCovDet`` makes no such
        allowance, and flags far more rows of a small sample. With many variables, a cluster that
        holds a quarter of the rows or more can still be missed.

    Examples
    --------
    >>> import mvteach as mv
    >>> d2 = mv.squared_distances(mv.load("lunar_basalts"))
    >>> print(round(d2.sum(), 6))  # always (n - 1) p
    24.0
    """
    require_flag(robust, "robust")
    table = as_table(X)
    if robust:
        centre, _, factor, _ = minimum_covariance_determinant(table)
    else:
        (_, centre, _), factor = invert_table(table)
    return per_row(distances_from(table.values, centre, factor), table, "d2")


def per_row(values: Array, table: Table, name: str | None) -> Any:
    """One value per row, with the table's index if it has one."""
    if table.row_labels is None:
        return values
    return pd.Series(values, table.index, name=name, copy=False)


def distance_cutoff(p: int, alpha: float = 0.025, n: int | None = None) -> float:
    """The squared distance that one normal row exceeds with probability ``alpha``.

    Parameters
    ----------
    p : int
        The number of variables. For centred log-ratios it is the number of parts minus one.
    alpha : float
        The probability for one row. To screen all n rows at a joint level, divide it by n.
    n : int, optional
        The number of rows that gave the mean and covariance matrix, this row among them. Give it
        for the output of :func:`squared_distances`, robust or not. The cut-off then follows from
        n d² / (n - 1)² ~ Beta(p / 2, (n - p - 1) / 2). Leave it out if the population's mean and
        covariance matrix are known: the cut-off then follows from chi-square.

    Examples
    --------
    Among seven rows no distance can exceed 36 / 7, so none could pass the chi-square cut-off.

    >>> import mvteach as mv
    >>> round(mv.distance_cutoff(4), 2), round(mv.distance_cutoff(4, n=7), 2)
    (11.14, 5.08)
    """
    p, alpha = as_count(p, "p"), as_probability(alpha)
    if n is None:
        return float(scipy.stats.chi2.isf(alpha, p))
    require_rows(as_count(n, "n"), p + 2, p)
    return float((n - 1) ** 2 / n * scipy.stats.beta.isf(alpha, p / 2, (n - p - 1) / 2))

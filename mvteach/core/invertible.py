"""Factorise a covariance matrix, or say why it has no inverse and which column to leave out."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import DataError, listing
from .groups import Groups
from .linalg import Cholesky, cholesky
from .moments import Moments, correlation, group_moments, moments
from .relations import could_be_closed, find_relation
from .table import Array, Table, Variables

# A column's variance inflation is 1 / (1 - R²) for its regression on the other columns.
MAX_VARIANCE_INFLATION = 1e11  # beyond this, an inverse has fewer than five correct digits
HIGH_VARIANCE_INFLATION = 100.0  # a total or a duplicate always gives more than this
# A standard deviation below this fraction of the mean is floating-point error.
NO_SPREAD = 1e-14


def require_rows(n: int, needed: int, p: int, where: str = "The data") -> None:
    """Refuse fewer rows than a method needs for p variables."""
    if n < needed:
        raise DataError(
            f"{where}: too few rows ({n}) for {p} variable{'s' * (p != 1)}; at least {needed} are "
            "needed. Use fewer variables or more samples."
        )


def constant_columns(cov: Array, mean: Array) -> NDArray[np.bool_]:
    """Mark the columns that vary by no more than floating-point error."""
    return cov.diagonal() <= (NO_SPREAD * mean) ** 2


def require_spread(cov: Array, mean: Array, variables: Variables, where: str = "") -> None:
    """Refuse constant columns."""
    constant = constant_columns(cov, mean)
    if constant.any():
        names = variables.names[constant]
        raise DataError(
            f"Constant columns{where}: {listing(names)}. This method divides by the variance of "
            "each variable, which is zero for these. Leave them out.",
            names,
        )


def require_open(table: Table, where: str = "") -> None:
    """Refuse closed columns in a table whose own covariance matrix need not have an inverse."""
    relation = find_relation(table) if could_be_closed(table.values) else None
    if relation and relation.kind == "closed":
        raise relation.refusal(where)


def require_separate(x: Table, y: Table, both: Array, cov: Array) -> None:
    """Refuse two sets that share a column, hold a total and its parts, or make up one whole.

    ``both`` holds the two sets side by side, and ``cov`` is its covariance matrix.
    """
    later = ([x.p + k for k in parts] for parts in y.variables.zero_sums)
    variables = Variables(x.p + y.p, None, (*x.variables.zero_sums, *later))
    (factor, inflation), where = _factor_and_inflation(cov, variables), " across the two sets"
    if inflation < HIGH_VARIANCE_INFLATION and not could_be_closed(both):
        return
    names = [f"{name} in X" for name in x.variables.names]
    names += [f"{name} in Y" for name in y.variables.names]
    table = Table(both, replace(variables, labels=pd.Index(names)), x.row_labels)
    if relation := find_relation(table, across=x.p):
        raise relation.refusal(where)
    if factor is None:
        raise _singular(cov, table, where)


def regular_factor(cov: Array, variables: Variables) -> Cholesky | None:
    """The factor of a covariance matrix, or None if it is singular in floating point."""
    return _factor_and_inflation(cov, variables)[0]


def factorise(cov: Array, table: Table, where: str = "") -> Cholesky:
    """Factorise the covariance matrix that the rows of ``table`` gave, or refuse it.

    ``where`` completes the message, as in " within group 'Hawaii'".
    """
    require_spread(cov, table.values[0], table.variables, where)
    factor, inflation = _factor_and_inflation(cov, table.variables)
    if factor is None:
        _require_distinct_rows(table, where)
    suspect = inflation > HIGH_VARIANCE_INFLATION or could_be_closed(table.values)
    if suspect and (relation := find_relation(table)):
        raise relation.refusal(where)
    if factor is None:
        raise _singular(cov, table, where)
    return factor


def invert_table(table: Table) -> tuple[Moments, Cholesky]:
    """The moments of one sample, with its covariance matrix factorised."""
    require_rows(table.n, table.variables.rank + 1, table.p)
    sample = moments(table.values)
    return sample, factorise(sample.cov, table)


def invert_pooled(
    table: Table, groups: Groups, where: str
) -> tuple[list[Moments], Array, Array, Cholesky]:
    """The moments of each group, their means as rows, W, and W / (n - g) factorised."""
    n, g = table.n, groups.g
    require_rows(n, table.variables.rank + g, table.p, f"The {g} groups together")
    samples = group_moments(table.values, groups)
    means, W = np.array([s.mean for s in samples]), np.add.reduce([s.sscp for s in samples])
    return samples, means, W, factorise(W / (n - g), table, where)


def invert_each(table: Table, groups: Groups) -> tuple[list[Moments], list[Cholesky]]:
    """The moments of each group, and each group's own covariance matrix factorised."""
    labels, least = groups.classes.tolist(), groups.counts.argmin()
    smallest = f"Group {listing([labels[least]])}"
    require_rows(groups.counts[least], table.variables.rank + 1, table.p, smallest)
    require_open(table)
    samples, factors = group_moments(table.values, groups), []
    for k, sample in enumerate(samples):
        factor, inflation = _factor_and_inflation(sample.cov, table.variables)
        if factor is None or inflation > HIGH_VARIANCE_INFLATION:
            own = table.take(groups.codes == k)
            factor = factorise(sample.cov, own, f" within group {listing([labels[k]])}")
        factors.append(factor)
    return samples, factors


def _factor_and_inflation(cov: Array, variables: Variables) -> tuple[Cholesky | None, float]:
    """The factor, if it is regular, and the largest variance inflation of any column."""
    factor = cholesky(cov, variables.basis)
    inflation = float((factor.inverse.diagonal() * cov.diagonal()).max()) if factor else np.inf
    return (factor, inflation) if inflation < MAX_VARIANCE_INFLATION else (None, np.inf)


def _require_distinct_rows(table: Table, where: str) -> None:
    """Repeated rows can make every column look dependent, so they are the cause to name."""
    distinct = len(pd.DataFrame(table.values).drop_duplicates())
    if distinct <= table.variables.rank:
        raise DataError(
            f"Only {distinct} of the {table.n} rows{where} differ, too few rows for {table.p} "
            "variables, so the covariance matrix is singular. Remove the repeats, and use fewer "
            "variables or more samples."
        )


def _singular(cov: Array, table: Table, where: str) -> DataError:
    """Name the columns in the linear combination that has no variance."""
    kept = np.delete(np.arange(table.p), [parts[-1] for parts in table.variables.zero_sums])
    weights = abs(np.linalg.eigh(correlation(cov[np.ix_(kept, kept)])).eigenvectors[:, 0])
    names = table.variables.names[kept[weights > 1e-3 * weights.max()]].tolist()
    return DataError(
        f"Columns {listing(names, 40)} are linearly dependent{where}: {names[-1]!r} can be "
        "calculated exactly from the rest of them, so the covariance matrix is singular. Leave "
        f"{names[-1]!r} out.",
        names,
    )

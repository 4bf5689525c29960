"""Turn what the caller passed into checked numbers that remember their labels."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .cells import parse_cells, refuse_coded_categories, refuse_non_finite
from .errors import DataError, listing
from .square import refuse_square_summary
from .zero_sums import ROUNDED_TOLERANCE, rows_off_zero, zero_sum_sets

Array: TypeAlias = NDArray[np.float64]
TableLike: TypeAlias = pd.DataFrame | pd.Series | ArrayLike
VectorLike: TypeAlias = pd.Series | Mapping[Any, float] | ArrayLike

LARGEST_SUM_OF_SQUARES = 1e300


@dataclass(frozen=True)
class Variables:
    """The columns of a table. ``labels`` is None when the caller gave no names.

    ``zero_sums`` lists the positions of each set of centred log-ratios. Such a set adds up to
    zero in every row, so the data vary in one dimension fewer than there are columns.
    """

    p: int
    labels: pd.Index | None = None
    zero_sums: tuple[list[int], ...] = ()

    @property
    def rank(self) -> int:
        """The number of dimensions, which takes the place of p in degrees of freedom."""
        return self.p - len(self.zero_sums)

    @cached_property
    def basis(self) -> Array | None:
        """Orthonormal columns that span those dimensions; None if no set adds up to zero."""
        if not self.zero_sums:
            return None
        V = np.eye(self.p)
        for parts in self.zero_sums:
            for k in range(1, len(parts)):  # part k against the k parts before it, as in ilr
                V[parts[: k + 1], parts[k]] = np.append(np.ones(k), -k) / np.sqrt(k * (k + 1))
        return np.delete(V, [parts[0] for parts in self.zero_sums], axis=1)

    @property
    def note(self) -> str:
        """A sentence to append to the report of a method that worked in fewer dimensions."""
        if not self.zero_sums:
            return ""
        return (
            f" Centred log-ratios add up to zero, so the {self.p} variables were analysed in "
            f"{self.rank} dimension{'s' * (self.rank > 1)}."
        )

    @property
    def names(self) -> pd.Index:
        """The caller's names, or x1, x2, ..."""
        # A view, because the caller may rename it.
        return numbered("x", self.p) if self.labels is None else self.labels.view()

    def vector(self, values: Array, name: str | None = None) -> pd.Series:
        """Label one value per variable."""
        return pd.Series(values, self.names, name=name, copy=True)

    def matrix(self, values: Array) -> pd.DataFrame:
        """Label a p by p matrix."""
        return pd.DataFrame(values, self.names, self.names, copy=True)

    def order_of(self, other: "Variables", what: str) -> NDArray[np.intp] | None:
        """Where each of these variables stands in ``other``; None if they already line up."""
        if self.labels is None or other.labels is None:
            if other.p != self.p:
                raise DataError(
                    f"{what} has {other.p} variables where {self.p} are needed "
                    f"({listing(self.names)}). Give one value for each."
                )
            return None
        ours, theirs = self.labels.tolist(), other.labels.tolist()
        if ours == theirs:
            return None
        place = {name: k for k, name in enumerate(theirs)}
        missing = [name for name in ours if name not in place]
        extra = other.labels.difference(self.labels, sort=False).tolist()
        if missing or extra:
            faults = [f"lacks {listing(missing)}"] if missing else []
            faults += [f"has {listing(extra)} in addition"] if extra else []
            raise DataError(
                f"The variables do not match: {what} {' and '.join(faults)}. "
                "Select or rename columns so that the names agree.",
                missing + extra,
            )
        return np.array([place[name] for name in ours])


@dataclass(frozen=True)
class Table:
    """Finite numbers, a row per item. ``values`` may be the caller's memory: never write to it."""

    values: Array
    variables: Variables
    row_labels: pd.Index | None = None

    @classmethod
    def of_rows(cls, n: int, labels: pd.Index | None) -> "Table":
        """Rows with no variables, for matching group labels to them."""
        return cls(np.empty((n, 0)), Variables(0), labels)

    @property
    def n(self) -> int:
        return self.values.shape[0]

    @property
    def p(self) -> int:
        return self.values.shape[1]

    @property
    def index(self) -> pd.Index:
        """The caller's index, or 0, 1, ..."""
        return pd.RangeIndex(self.n) if self.row_labels is None else self.row_labels.view()

    def copy(self) -> "Table":
        """The same table in memory of its own, for a result to keep."""
        return Table(self.values.copy("K"), self.variables, self.row_labels)

    def take(self, rows: NDArray[Any] | slice) -> "Table":
        """Some of the rows, chosen by position, with their labels."""
        return Table(self.values[rows], self.variables, self.index[rows])

    def order_of(self, n: int, index: pd.Index | None, what: str) -> NDArray[np.intp] | None:
        """Where each of these rows stands in ``index``; None if they already line up."""
        if n != self.n:
            raise DataError(
                f"{what} has {n} rows but the data have {self.n}. Take both from the same rows."
            )
        if index is None or self.row_labels is None or index.equals(self.row_labels):
            return None
        if not (index.is_unique and self.row_labels.is_unique):
            raise DataError(
                f"The index of {what} differs from that of the data and has repeated labels, so "
                "rows cannot be matched. Give both the same unique index."
            )
        order = index.get_indexer(self.row_labels)
        if (order < 0).any():
            raise DataError(
                f"The index of {what} lacks rows {listing(self.row_labels[order < 0])}. Give both "
                "the same index or, to match by position, pass .to_numpy().",
                rows=self.row_labels[order < 0],
            )
        return order


def as_table(X: TableLike | Mapping[Any, Any], what: str = "X") -> Table:
    """Check samples in a DataFrame, array or nested list. One dimension means one variable."""
    table = as_numbers(X, what)
    values, labels = table.values, table.variables.labels
    sets = zero_sum_sets(values, labels)
    return Table(values, Variables(table.p, labels, sets), table.row_labels) if sets else table


def as_numbers(X: TableLike | Mapping[Any, Any], what: str, samples: bool = True) -> Table:
    """Check a table of finite numbers. With ``samples=False`` it may be a covariance matrix."""
    labels = rows = None
    cells: NDArray[Any]
    if isinstance(X, pd.DataFrame):
        # Views, so that naming the caller's index later does not rename a result's.
        labels, rows, cells = X.columns.view(), X.index.view(), X.to_numpy()
        if not X.columns.is_unique:
            twice = labels[labels.duplicated()].unique()
            message = f"{what} has duplicate columns named {listing(twice)}. Drop or rename one."
            raise DataError(message, twice)
        # Several columns of one plain type come back as a read-only view, and hold no categories.
        if cells.flags.writeable or len(labels) == 1:
            refuse_coded_categories(X, what)
    elif isinstance(X, pd.Series):
        labels = None if X.name is None else pd.Index([X.name], tupleize_cols=False)
        rows, cells = X.index.view(), X.to_numpy()
    elif isinstance(X, Mapping):
        return as_numbers(_as_frame(X, what), what, samples)
    elif isinstance(X, np.ndarray) and X.dtype.names:
        return as_numbers(pd.DataFrame(X), what, samples)
    else:
        cells = _as_array(X, what)
    if cells.ndim == 1:
        cells = cells[:, None]
    if cells.ndim != 2 or cells.size == 0:
        raise DataError(
            f"{what} has shape {cells.shape}. It needs a row per item and a column per variable, "
            "and at least one of each."
        )
    variables = Variables(cells.shape[1], labels)
    if cells.dtype.kind in "fiub":
        values = cells.astype(np.float64, copy=False)
    else:
        values = parse_cells(pd.DataFrame(cells, rows, variables.names), what)
    if samples and len(values) == variables.p:
        refuse_square_summary(values, rows is not None and rows.equals(labels), what)
    flat = values.ravel("K")
    # One fast pass: a gap, an infinity or a value that would overflow all spoil this sum.
    if not np.vdot(flat, flat) < LARGEST_SUM_OF_SQUARES:
        refuse_non_finite(pd.DataFrame(values, rows, variables.names), what)
    return Table(values, variables, rows)


def as_matching_table(
    X: TableLike | VectorLike,
    variables: Variables,
    what: str = "the new data",
    coefficients: bool = False,
) -> Table:
    """Check further rows of the same variables, matched by name. One dimension means one item.

    The rows must add up to zero where the variables do, unless they are ``coefficients``.
    """
    is_table = isinstance(X, (pd.DataFrame, np.ndarray)) and X.ndim == 2
    table = as_numbers(X if is_table else _as_items(X, variables, what), what, not coefficients)
    order = variables.order_of(table.variables, what)
    values = table.values if order is None else table.values[:, order]
    if variables.labels is None:
        variables = Variables(variables.p, table.variables.labels, variables.zero_sums)
    for parts in () if coefficients else variables.zero_sums:
        if (off := rows_off_zero(values[:, parts], ROUNDED_TOLERANCE)).any():
            names, rows = variables.names[parts], table.index[off]
            raise DataError(
                f"Columns {listing(names)} are centred log-ratios, which add up to zero, but in "
                f"{what} they do not (rows {listing(rows)}). Apply mv.clr to the same parts.",
                names,
                rows,
            )
    return Table(values, variables, table.row_labels)


def as_vector(x: VectorLike, variables: Variables, what: str) -> Array:
    """Check one value per variable, matched by name if it has names."""
    table = as_matching_table(x, variables, what)
    if table.n != 1:
        raise DataError(f"{what} has {table.n} rows. Give one value for each variable.")
    return table.values[0].copy()


def with_rows_of(table: Table, other: Table, what: str) -> Table:
    """Put the rows of ``other`` in the order of ``table``, matched by index."""
    order = table.order_of(other.n, other.row_labels, what)
    return other if order is None else Table(other.values[order], other.variables, table.row_labels)


def column_position(variables: Variables, key: Hashable) -> int:
    """Find a variable by its name or, failing that, by its position from 0."""
    names = variables.names.tolist()
    if key in names:
        return names.index(key)
    if isinstance(key, int | np.integer) and -variables.p <= key < variables.p:
        return int(key) % variables.p
    raise DataError(f"There is no variable {key!r}. Choose from {listing(names)}.")


def column_positions(variables: Variables, keys: Any) -> list[int]:
    """The same, for one key or for a list of them."""
    several = pd.api.types.is_list_like(keys)
    return [column_position(variables, key) for key in (keys if several else [keys])]


def numbered(prefix: str, count: int) -> pd.Index:
    """PC1, PC2, ..."""
    return _numbered(prefix, count).view()


@lru_cache  # making an Index of text takes longer than a small analysis does
def _numbered(prefix: str, count: int) -> pd.Index:
    return pd.Index([f"{prefix}{k + 1}" for k in range(count)])


def _as_items(X: Any, variables: Variables, what: str) -> Any:
    """Turn one item into a row. For one variable, a flat list is several items."""
    if isinstance(X, Mapping):
        if any(np.ndim(value) for value in X.values()):
            return X
        X = pd.Series(X)
    if isinstance(X, pd.Series):
        if variables.p > 1 or X.index.equals(variables.names):
            return pd.DataFrame(X.to_numpy()[None], None if X.name is None else [X.name], X.index)
        return X
    return np.array(_as_array(X, what), copy=None, ndmin=2 if variables.p > 1 else 1)


def _as_frame(columns: Mapping[Any, Any], what: str) -> pd.DataFrame:
    try:
        return pd.DataFrame(dict(columns))
    except ValueError:
        raise DataError(f"The columns of {what} must be lists of the same length.") from None


def _as_array(X: Any, what: str) -> NDArray[Any]:
    if isinstance(X, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(X), np.nan, X.data)
    try:
        cells = np.asarray(X)
        # One word in a nested list would otherwise turn every number into text.
        return np.asarray(X, dtype=object) if cells.dtype.kind == "U" else cells
    except ValueError:
        raise DataError(
            f"The rows of {what} differ in length. Give each the same values."
        ) from None

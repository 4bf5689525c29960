"""What the audit, the remedies and the export all ask of a table: its IDs and its measurements."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.cells import Kind, are_readings, kind_of
from ..core.errors import DataError, listing
from ..core.record import without_record
from ..core.table import Array, TableLike
from .vocabulary import CODE_NAME, ID_NAME, NOT_A_PART, PLACE_OR_CODE, SIGNED_NAME

Columns = Iterable[Hashable] | None
Mask = NDArray[np.bool_]
CODES = [-9, -99, -99.9, -99.99, -999, -999.25, -999.9, -999.99, -9999, -99999, 999, 9999, 99999]


class Readings(NamedTuple):
    """A column of measurements: its numbers (NaN elsewhere), its cells, and the kind of each."""

    numbers: Array
    cells: NDArray[Any]
    kinds: NDArray[Any]

    def replaced(self, where: Mask, values: Array | float) -> NDArray[Any]:
        """The column with new values in the marked cells. It holds floats unless text remains."""
        numbers = np.where(where, values, self.numbers)
        text = (self.kinds > Kind.GAP) & ~where
        return np.where(text, self.cells, numbers) if text.any() else numbers


def as_frame(table: TableLike) -> pd.DataFrame:
    """The table as a DataFrame with distinct column names."""
    try:
        frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(table)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        raise DataError("A table is needed, such as the DataFrame from mv.read_table.") from None
    if frame.empty:
        raise DataError(f"The table has shape {frame.shape}: it holds no samples.")
    if not frame.columns.is_unique:
        repeated = listing(frame.columns[frame.columns.duplicated()].unique())
        raise DataError(f"The table has duplicate columns named {repeated}. Drop or rename one.")
    return frame


def chosen_columns(table: pd.DataFrame, columns: Iterable[Hashable]) -> list[Any]:
    """Check the caller's names. A single name may stand for a list."""
    names = [columns] if isinstance(columns, str) else list(columns)
    if unknown := [name for name in names if name not in table.columns]:
        raise DataError(f"There is no column {listing(unknown)}. Choose from {listing(table, 40)}.")
    return names


def readings_of(column: pd.Series) -> Readings | None:
    """Split a column of measurements into numbers and text. A column of labels gives None."""
    if column.dtype.kind in "fiu":
        numbers = column.to_numpy(float, na_value=np.nan)
        return Readings(numbers, numbers, np.where(np.isnan(numbers), Kind.EMPTY, Kind.NUMBER))
    if not pd.api.types.is_string_dtype(column.dtype) or ID_NAME.fullmatch(str(column.name)):
        return None
    cells = column.to_numpy(object)
    codes, distinct = pd.factorize(cells)
    distinct = np.append(distinct, "")  # for the code -1 of an empty cell
    values = np.asarray(pd.to_numeric(distinct, errors="coerce"), float)
    kinds = np.full(len(distinct), Kind.NUMBER)
    for k in np.flatnonzero(np.isnan(values)):
        kind = kind_of(str(distinct[k]).strip())
        kinds[k] = Kind.FLAGGED if kind == Kind.NUMBER else kind  # as in "0.5 %" among ppm
    counts = np.bincount(kinds[codes], minlength=len(Kind))
    # A column of the type "str" was meant as labels, unless it has cells such as "<0.5".
    if column.dtype != object and not counts[Kind.GAP : Kind.FLAGGED].any():
        return None
    if not are_readings(counts[Kind.NUMBER :].sum(), counts[Kind.NUMBER], counts[Kind.WORD]):
        return None
    return Readings(values[codes], cells, kinds[codes])


def all_readings(table: pd.DataFrame, columns: Columns = None) -> dict[Any, Readings]:
    """The readings of the chosen columns, or of every column that has any."""
    names = list(table) if columns is None else chosen_columns(table, columns)
    bare = without_record(table)
    found = {name: readings_of(bare[name]) for name in names}
    if columns is not None and (labels := [name for name in names if found[name] is None]):
        raise DataError(f"Columns {listing(labels)} hold labels, not measurements. Leave them out.")
    return {name: readings for name, readings in found.items() if readings is not None}


def is_measurement(name: Hashable) -> bool:
    """Whether a column of numbers describes the sample, rather than naming or placing it."""
    return not (ID_NAME.fullmatch(str(name)) or PLACE_OR_CODE.fullmatch(str(name)))


def is_amount(name: Hashable) -> bool:
    """Whether a column is named like the amount of one part, and not like a total or a ratio."""
    signed = SIGNED_NAME.fullmatch(str(name)) and not str(name).upper().startswith("LOI")
    return is_measurement(name) and not signed and not NOT_A_PART.fullmatch(str(name))


def missing_codes(numbers: Array) -> Mask:
    """Mark values such as -999 that lie far outside the rest of their column."""
    coded = (numbers[:, None] == CODES).any(axis=1)
    rest = numbers[~coded & np.isfinite(numbers)]
    if not coded.any() or not len(rest):
        return coded & (numbers < -99)
    low, high = np.quantile(rest, [0.02, 0.98])
    below = numbers < (0 if low > 0 else low - 2 * (high - low) - 5)
    return coded & (below | (numbers > 5 * np.abs(rest).max()))


def unmeasured_zeros(parts: pd.DataFrame) -> list[Any]:
    """The columns whose zeros probably mean "not measured", and not "too little to measure".

    Such zeros fill the same rows of three columns or more, or share a row with other zeros in
    columns whose measured values lie far from zero.
    """
    parts = parts.loc[:, (parts == 0).any() & ((parts > 0).sum() >= 5)]
    zero, measured = parts.to_numpy() == 0, parts.where(parts > 0)
    patterns = pd.Series([column.tobytes() for column in zero.T], dtype=object)
    shared = patterns.map(patterns.value_counts()).to_numpy() >= 3
    far = zero & (measured.mean() > 3 * measured.std()).to_numpy()
    return parts.columns[shared | far[far.sum(axis=1) >= 2].any(axis=0)].tolist()


def id_column(table: pd.DataFrame) -> Hashable | None:
    """The column named like an ID or, failing that, a first column of distinct labels or sites."""
    for name in table:
        if ID_NAME.fullmatch(str(name)):
            return name
    first = table.iloc[:, 0]
    labelled = CODE_NAME.fullmatch(str(first.name)) or readings_of(first.head(200)) is None
    return first.name if labelled and first.nunique() > 0.9 * len(first) else None


def sample_names(table: pd.DataFrame, rows: Iterable[int]) -> list[str]:
    """Name the rows at these positions by ID, adding the index where an ID is shared."""
    if not (rows := list(rows)):
        return []
    name = id_column(table)
    index = [str(label) for label in table.index[rows]]
    if name is None:
        plain = table.index.name is None and table.index.dtype.kind == "i"
        return [f"row {label}" for label in index] if plain else index
    ids = table[name]
    unclear = (ids.duplicated(keep=False) | ids.isna()).to_numpy()[rows]
    return [
        f"{label} (row {row})" if shared else str(label)
        for label, row, shared in zip(ids.iloc[rows].tolist(), index, unclear, strict=True)
    ]


def plain_spelling(label: Any) -> Any:
    """A label without its case, its spaces or a final point. A number is left as it is."""
    if not isinstance(label, str):
        return label
    return "".join(normalize("NFKC", label).casefold().split()).rstrip(".")


def spellings(labels: pd.Series) -> dict[str, str]:
    """Map each odd spelling to the commonest that differs from it only by case or spaces."""
    usual: dict[str, str] = {}
    counts = labels.astype(object).value_counts(sort=False)
    found = {}
    for label in counts.index[np.argsort(-counts.to_numpy(), kind="stable")].tolist():
        if isinstance(label, str) and usual.setdefault(plain_spelling(label), label) != label:
            found[label] = usual[plain_spelling(label)]
    return found


def counted(n: int, noun: str) -> str:
    """'1 cell' or '3 cells'."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def in_words(items: Iterable[object], most: int = 12, noun: str = "other") -> str:
    """'Cu, Ni and Zn', with the end of a long list counted instead of named."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [counted(len(words) - most, noun)]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))

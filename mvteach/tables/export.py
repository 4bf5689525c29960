"""Join results to their samples, and write tables that other programs can open safely."""

import csv
import io
import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..core.cells import Kind, kind_of
from ..core.errors import DataError, listing
from ..core.record import carry_record, facts_of, start_record, units_of, without_record
from ..core.results import Result
from ..core.table import TableLike
from .measurements import (
    all_readings,
    as_frame,
    chosen_columns,
    id_column,
    in_words,
    is_measurement,
)
from .read.columns import Column
from .read.grid import Cell
from .vocabulary import FORMULA_START, could_be_mistaken, names_no_sample, unmarked

EXCEL_SHAPE = (1_048_576, 16_384)


def join_results(
    table: pd.DataFrame,
    /,
    *results: pd.DataFrame | pd.Series,
    keep: Iterable[Hashable] | None = None,
    **named: pd.DataFrame | pd.Series,
) -> pd.DataFrame:
    """Put scores, clusters or predictions beside the samples they belong to, matched by index.

    Parameters
    ----------
    table : DataFrame
        The table that was analysed, or the larger one that its rows came from. A sample that
        a result lacks gets empty cells.
    *results, **named : DataFrame or Series
        Values by sample. A keyword names a Series, or goes before each name in a DataFrame.
    keep : list, optional
        The columns of ``table`` to keep. By default: IDs, labels and coordinates.

    Examples
    --------
    >>> import mvteach as mv
    >>> lunar = mv.load("lunar_basalts")
    >>> mv.join_results(lunar, keep=["Fe"], d2=mv.squared_distances(lunar)).columns.tolist()
    ['Fe', 'd2']
    """
    frame = as_frame(table)
    if keep is None:
        measured = set(filter(is_measurement, all_readings(frame)))
        keep = [name for name in frame if name not in measured]
    parts = [frame[chosen_columns(frame, keep)]]
    parts += [_aligned(frame, *pair) for pair in [*((None, r) for r in results), *named.items()]]
    joined = pd.concat(parts, axis=1)
    if not joined.columns.is_unique:
        raise DataError(
            f"Two columns would be named {listing(joined.columns[joined.columns.duplicated()])}. "
            "Name a result with a keyword, as in predicted=..."
        )
    units = units_of(parts[0])
    carry_record(frame, joined).attrs["units"] = {n: units[n] for n in units if is_measurement(n)}
    return start_record(joined)


def _aligned(frame: pd.DataFrame, name: str | None, result: object) -> pd.DataFrame:
    if isinstance(result, pd.Series):
        result = result.to_frame(name or result.name or "result")
    elif not isinstance(result, pd.DataFrame):
        raise DataError(
            f"A result of type {type(result).__name__} has no index to match samples by. Analyse a "
            "DataFrame, and pass a field of the result such as .scores or .labels."
        )
    elif name is not None:
        result = result.add_prefix(f"{name}_")
    if result.index.equals(frame.index):
        return result
    if not (frame.index.is_unique and result.index.is_unique):
        raise DataError("The index has repeated labels, so rows cannot be matched. Make it unique.")
    if len(strangers := result.index.difference(frame.index, sort=False)):
        raise DataError(
            f"A result has rows {listing(strangers)}, which the table lacks. Pass the table that "
            "was analysed, with the same index."
        )
    return result.reindex(frame.index)


def write_table(
    table: TableLike | Result,
    path: str | os.PathLike[str],
    *,
    units: bool = True,
    overwrite: bool = False,
) -> None:
    """Write a table as CSV or as an Excel workbook, which :func:`read_table` reads back.

    Text that starts with ``=``, ``+``, ``-`` or ``@`` stays text. In a CSV file it is given a
    leading apostrophe, which ``read_table`` removes. A spreadsheet that opens a CSV file turns
    007 into 7, so choose .xlsx for such IDs. The row labels are written too, unless they only
    count from 0, or are row numbers beside a column of IDs.

    Parameters
    ----------
    table : DataFrame, Series or result
        What to write. Of a result, the table that it displays is written.
    path : str or Path
        A name that ends in .csv or .xlsx.
    units : bool
        Whether to write the units under the header. A column that has been transformed has none.
    overwrite : bool
        Whether an existing file may be replaced.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import mvteach as mv
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder) / "scores.xlsx"
    ...     mv.write_table({"sample": ["007", "=A1"], "score": [1.5, -0.2]}, file)
    ...     mv.read_table(file)["sample"].tolist()
    ['007', '=A1']
    """
    target = Path(path).expanduser()
    frame = as_frame(table.summary() if isinstance(table, Result) else table)
    if target.suffix.lower() not in (".csv", ".xlsx"):
        raise DataError(f"The name {target.name!r} must end in .csv or .xlsx.")
    is_csv = target.suffix.lower() == ".csv"
    known, stale = facts_of(frame, "units") if units else ({}, [])
    if stale:
        print(f"No unit is written for {in_words(stale)}, whose values have changed since reading.")
    rows = _rows(_labelled(without_record(frame)), known, is_csv)
    # Made whole before the file is opened, so that a refusal cannot damage an existing file.
    data = _csv(rows) if is_csv else _workbook(rows)
    try:
        with target.open("wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise DataError(f"{target} exists. Choose another name, or pass overwrite=True.") from None
    except FileNotFoundError:
        raise DataError(f"There is no folder {str(target.parent)!r}. Make it first.") from None
    except OSError as error:
        raise DataError(
            f"{target} cannot be written ({error.strerror}). If it is open in a spreadsheet, close "
            "it; otherwise choose another place."
        ) from None


def _labelled(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with its row labels as columns, and one line of column names."""
    index = frame.index
    if isinstance(frame.columns, pd.MultiIndex):
        frame = frame.set_axis([" ".join(map(str, name)) for name in frame.columns], axis=1)
    if index.name is None and index.dtype.kind in "iu":
        counting = isinstance(index, pd.RangeIndex) and (index.start, index.step) == (0, 1)
        if counting or id_column(frame) is not None:
            return frame
    listed = index.name in frame and index.equals(pd.Index(frame[index.name]))
    return as_frame(frame.reset_index(drop=listed, allow_duplicates=True))


def _rows(frame: pd.DataFrame, units: dict[Any, str], is_csv: bool) -> list[list[Cell]]:
    numeric = [name for name in all_readings(frame) if frame[name].dtype != "str"]
    is_numeric = frame.columns.isin(numeric).tolist()
    columns = [_cells(c, n, is_csv) for (_, c), n in zip(frame.items(), is_numeric, strict=True)]
    names = map(str, frame.columns)
    head: list[list[Cell]] = [[_text(n, is_csv, kind_of(n) == Kind.NUMBER) for n in names]]
    if not units.keys().isdisjoint(numeric):
        head.append([f"({units[name]})" if name in units else "" for name in frame])
    rows = [list(row) for row in zip(*columns, strict=True)]
    # A row with no readings at all would look like a blank line or a note.
    for j in np.flatnonzero(frame[numeric].isna().all(axis=1)):
        rows[j] = ["NA" if gap else cell for cell, gap in zip(rows[j], is_numeric, strict=True)]
    return head + rows


def _cells(column: pd.Series, numeric: bool, is_csv: bool) -> list[Cell]:
    cells: list[Any] = np.where(column.isna(), "", column.to_numpy(object)).tolist()
    if column.dtype.kind in "fiu":
        return cells
    if pd.api.types.infer_dtype(column) == "boolean":  # with gaps too
        return [str(cell) for cell in cells]
    if numeric:
        worded = (str(cell) if isinstance(cell, bool | np.bool_) else cell for cell in cells)
        return [_text(cell, is_csv, False) if isinstance(cell, str) else cell for cell in worded]
    codes, texts = pd.factorize(np.array([str(cell) for cell in cells], object))
    as_read = Column.of(codes, texts.tolist())
    as_read.heading = str(column.name)
    retyped = as_read.is_measured or as_read.as_text().dtype == bool
    marked = [_text(text, is_csv, retyped or names_no_sample(text)) for text in texts]
    return [marked[code] for code in codes.tolist()]


def _text(text: str, is_csv: bool, misleads: bool) -> str:
    """Put an apostrophe before text that a spreadsheet or ``read_table`` would take amiss."""
    formula = is_csv and text.lstrip(" ").startswith(FORMULA_START)
    marked = formula or unmarked(text) != text or (misleads and could_be_mistaken(text))
    return "'" + text.lstrip(" ") if marked else text


def _csv(rows: list[list[Cell]]) -> bytes:
    # Some spreadsheets split at semicolons or tabs, which could expose a formula inside a label.
    risky = any(isinstance(c, str) and (";" in c or "\t" in c) for row in rows for c in row)
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if risky else csv.QUOTE_MINIMAL).writerows(rows)
    # The opening mark tells Excel that the file is UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    texts = [cell for row in rows for cell in row if isinstance(cell, str)]
    if unfit := [t[:40] for t in texts if len(t) > 32_767 or ILLEGAL_CHARACTERS_RE.search(t)]:
        raise DataError(f"A workbook cannot hold the text {listing(unfit, 3)}. Write a .csv file.")
    if len(rows) > EXCEL_SHAPE[0] or len(rows[0]) > EXCEL_SHAPE[1]:
        raise DataError("The table is too large for a workbook. Write a .csv file.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")

    def stored(value: Cell) -> object:
        # The type is set by hand: openpyxl makes formulas of "=A1", and rounds floats to 16 digits.
        cell = WriteOnlyCell(sheet, str(value))
        cell.data_type = "s" if isinstance(value, str) or not np.isfinite(value) else "n"
        if isinstance(value, str) and value.startswith(FORMULA_START):
            cell.quotePrefix = True
        return None if value == "" else cell

    for row in rows:
        sheet.append([stored(value) for value in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()

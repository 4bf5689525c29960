"""Read a table from a file as instruments, laboratories and people save it."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from ...core.cells import unit_in, without_sign
from ...core.errors import DataError
from ...core.record import start_record
from ..vocabulary import UNIT, scale_of, unmarked
from . import refusals
from .body import Body
from .columns import Column, decimal_marks, value_of
from .grid import MOST_BYTES, Cell, Grid, position, require_size
from .header import find_header
from .roles import Role, find_roles
from .text_files import read_text
from .workbooks import SIGNATURES, read_workbook


def read_table(
    path: str | os.PathLike[str],
    sheet: str | int | None = None,
    *,
    header: int | None = None,
    last_row: int | None = None,
    skip_rows: Collection[int] = (),
    columns: str | None = None,
    names: Sequence[str] | None = None,
    text: Collection[str] = (),
    numbers: Collection[str] = (),
    summary_rows: Literal["drop", "keep"] | None = None,
    pad_rows: bool = False,
    decimal: Literal[".", ","] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, tab- or space-separated file, or a workbook, with a row per sample.

    Start with the path alone. Where the file could be read in two ways, a ``DataError`` names
    the argument that settles it. Rows are numbered from 1, as an editor or spreadsheet shows them.
    The limits are 300 MB and 50 million cells.

    Parameters
    ----------
    path : str or Path
        The file. Its contents, not its extension, decide how it is read.
    sheet : str or int, optional
        The sheet of a workbook, by name or by position from 0.
    header, last_row : int, optional
        The row of column names, and the last row to read.
    skip_rows : list of int, optional
        Rows to move to ``attrs["notes"]``.
    columns : str, optional
        The columns to read, as spreadsheet letters such as ``"A:F"``.
    names : list of str, optional
        A name for each column, in place of the header or for a file that has none.
    text, numbers : list of str, optional
        Columns to keep as text, and columns to read as numbers although they look like IDs.
    summary_rows : "drop" or "keep", optional
        What to do with rows that look like means, totals, limits or notes, and not like samples.
    pad_rows : bool
        Whether short rows of a text file lack only their last cells.
    decimal, separator, encoding : str, optional
        The decimal mark, the character between cells, and the encoding of a text file.

    Returns
    -------
    DataFrame
        IDs such as ``007`` are text, and a cell such as ``<0.5`` stays as that text. ``attrs``
        holds ``units``, ``title``, ``notes``, ``detection_limits`` and ``source``.

    Examples
    --------
    >>> import mvteach as mv
    >>> from mvteach import datasets
    >>> table = mv.read_table(datasets.path("untidy_basalts"))
    >>> table.shape, table.attrs["units"]["Ni"]
    ((120, 21), 'ppm')
    """
    if decimal not in (None, ".", ",") or summary_rows not in (None, "drop", "keep"):
        raise DataError("decimal must be '.' or ',', and summary_rows 'drop' or 'keep'.")
    text, numbers = ({given} if isinstance(given, str) else set(given) for given in (text, numbers))

    # The grid of cells.
    cropped = last_row is not None or columns is not None or len(skip_rows) > 0
    first_row = None if cropped or names is not None else header or 1
    if _is_workbook(file := Path(path).expanduser()):
        grid = read_workbook(file, sheet)
    elif sheet is None:
        grid = read_text(file, encoding, separator, first_row)
    else:
        raise DataError(f"{file.name} is a text file, which has no sheets. Leave out sheet=.")
    skipped = _crop(grid, last_row, skip_rows, columns) if cropped else []

    # The role of each row.
    top = find_header(grid, header, names is not None)
    body = Body.under(top, grid, text, decimal)
    refusals.refuse_unstored(body)
    body.name_columns(names, text, numbers)
    roles = find_roles(body, summary_rows)
    samples = roles == Role.SAMPLE

    # The type of each column, judged by the samples alone.
    kept = body.take(samples)
    if grid.separator is not None:
        refusals.refuse_ragged(body, samples, kept, 0 if names else len(top.cells), pad_rows)
    refusals.refuse_side_by_side(kept)
    refusals.refuse_dates(body, samples)
    marks = decimal_marks([c for c in kept if c.is_measured], decimal, grid.separator)

    # The DataFrame and its record.
    cells = {c.name: c.as_numbers(marks[c]) if c.is_measured else c.as_text() for c in kept}
    table = pd.DataFrame(cells, copy=False)
    if separator is None:
        refusals.refuse_unsplit(table)
    notes = np.flatnonzero((roles == Role.NOTE) | (roles == Role.COMMENT)).tolist()
    limits = top.limits or next(map(body.row, np.flatnonzero(roles == Role.LIMITS).tolist()), [])
    units = {c.name: unit for c in kept if (unit := _unit(c, body))}
    table.attrs = {
        "units": units,
        "title": "\n".join(top.title),
        "notes": [*top.notes, *map(body.prose, notes), *skipped],
        "detection_limits": _limits(limits, marks, units),
        "source": {"file": file.name} | grid.source,
    }
    return start_record(table)


def _is_workbook(path: Path) -> bool:
    if not path.is_file():
        raise DataError(
            f"There is no file {str(path)!r}. A relative path starts from the folder {Path.cwd()}."
        )
    require_size(path.stat().st_size, MOST_BYTES, "bytes")
    with path.open("rb") as file:
        return file.read(4) in SIGNATURES


def _crop(
    grid: Grid, last_row: int | None, skip_rows: Collection[int], columns: str | None
) -> list[str]:
    """Blank what the caller left out, and give back the text of the skipped rows."""
    ends = re.fullmatch(r"([A-Z]{1,3}):([A-Z]{1,3})", str(columns or "A:ZZZ").upper())
    if not ends:
        raise DataError(f"columns must be a range of letters such as 'A:F', not {columns!r}.")
    left, right, skip, skipped = position(ends[1]), position(ends[2]), set(skip_rows), []
    for k, (number, row) in enumerate(zip(grid.numbers, grid.rows, strict=True)):
        if number in skip:
            skipped.append(grid.prose(row))
        if number in skip or (last_row is not None and number > last_row):
            grid.rows[k] = []
        elif columns is not None:
            grid.rows[k] = [*[""] * min(left, len(row)), *row[left : right + 1]]
    inside = ((r, c) for r, c in grid.unstored if r <= (last_row or r) and left <= c <= right)
    grid.unstored = {(r, c) for r, c in inside if r not in skip}
    return skipped


def _unit(column: Column, body: Body) -> str:
    """The unit that all the cells state or show or, failing that, the one in the header."""
    above = body.header.units.get(column.place, "")
    if not column.is_measured:
        return above if UNIT.fullmatch(above) else ""
    in_cells = min(column.units) if column.has_text and len(column.units) == 1 else ""
    return in_cells or body.grid.units.get(column.place) or unmarked(above)


def _limits(row: list[Cell], marks: dict[Column, str], units: dict[str, str]) -> dict[str, float]:
    """The limits in a row, except any that its cell or the row's label gives in another unit."""
    label, limits = next((str(cell) for cell in row if cell != ""), ""), {}
    for column, mark in marks.items():
        cell = row[column.place] if column.place < len(row) else ""
        limit = value_of(without_sign(cell), mark) if isinstance(cell, str) else cell
        if limit is None:
            continue
        unit, wanted = unit_in(str(cell)) or label, units.get(column.name, column.name)
        if len({scale_of(unit), scale_of(wanted)} - {None}) < 2:
            limits[column.name] = limit
    return limits

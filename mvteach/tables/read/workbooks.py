"""Take the cells of one sheet from a workbook."""

import datetime
import re
import zipfile
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import python_calamine as calamine

from ...core.cells import Kind, kind_of
from ...core.errors import DataError, listing
from .formats import apply_formats
from .grid import MOST_BYTES, MOST_CELLS, Cell, Grid, position, require_size, tidied

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What is read only from .xlsx. An .xls file is a series of binary records, and .ods is XML.
UNREAD_FORMAT = re.compile(
    # A FORMAT record that adds "<" or ">", or that has a "%" which is not quoted.
    rb'\x1e\x04.\x00...\x00[\x00\x01][ -~\x00]{0,40}?(["\\]\x00?[<>]|[^"\\\x00]\x00?%)'
    # An XF record with the built-in format 0% or 0.00%, for cells and not for a named style.
    rb"|\xe0\x00\x14\x00..[\x09\x0a]\x00[^\xf4-\xf7]"
    rb'|<number:text>&[lg]t;|value-type="percentage"|<table:table-cell table:formula="[^"]*"/>',
    re.DOTALL,
)


def read_workbook(path: Path, sheet: str | int | None) -> Grid:
    """The named sheet or, with no name, the only one that holds data."""
    try:
        with path.open("rb") as file:
            parts = _unpacked(path) if file.read(2) == b"PK" else {"": path.read_bytes()}
            file.seek(0)
            book = calamine.CalamineWorkbook.from_filelike(file)
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [s.name for s in sheets]
        visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        name = _only_with_data(book, visible or names) if sheet is None else _named(sheet, names)
        grid = _grid(book, name)
        grid.source = {"sheet": name, "other_sheets": [other for other in names if other != name]}
        about = parts.get("docProps/core.xml", b"")
        is_unedited = b">openpyxl<" in about and b"lastModifiedBy" not in about
        grid.is_saved_like_ours = is_unedited and names == ["Results"]
        if "xl/workbook.xml" in parts:
            apply_formats(grid, parts, name)
        elif any(map(UNREAD_FORMAT.search, parts.values())):
            raise DataError(
                "The workbook has cell formats that show '<', '>' or percentages, or formulas "
                "with no stored value. Open it in a spreadsheet and save it as .xlsx, where these "
                "can be read."
            )
    except (calamine.CalamineError, zipfile.BadZipFile, ParseError) as error:
        raise DataError(
            f"The workbook cannot be opened ({error}). It may be damaged or have a password. "
            "Save it again as .xlsx or CSV."
        ) from None
    return grid


def _unpacked(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        require_size(sum(f.file_size for f in archive.filelist), MOST_BYTES, "bytes when unpacked")
        parts = {n: archive.read(n) for n in archive.namelist() if n.endswith((".xml", ".rels"))}
    # One stray cell far from the table would make the reader allocate all that lies between.
    for xml in (parts[name] for name in parts if name.startswith("xl/worksheets/")):
        stated = _extent(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml)
        if not 0 < stated <= MOST_CELLS:
            require_size(_extent(rb'<c r="([A-Z]+)(\d+)"[^>]*[^/]>', xml), MOST_CELLS, "cells")
    return parts


def _extent(cell: bytes, xml: bytes) -> int:
    found = re.findall(cell, xml) or [(b"A", b"0")]
    return max(position(c.decode()) + 1 for c in {c for c, _ in found}) * int(found[-1][1])


def _named(sheet: str | int, names: list[str]) -> str:
    if str(sheet) in names:
        return str(sheet)
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    raise DataError(f"There is no sheet {sheet!r}. Choose sheet= from {listing(names, 50)}.")


def _only_with_data(book: calamine.CalamineWorkbook, names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    kinds = {}
    for name in names:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=300)
        kinds[name] = [kind_of(_cell(cell)) for row in rows for cell in row]
    found = [n for n in names if kinds[n].count(Kind.NUMBER) > 2] or [n for n in names if kinds[n]]
    if len(found) > 1:
        raise DataError(
            f"Several sheets hold data: {listing(found, 50)}. Choose one, as in sheet={found[0]!r}."
        )
    return _named(found[0] if found else 0, names)


def _grid(book: calamine.CalamineWorkbook, name: str) -> Grid:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or []
    except calamine.MergedCellsNotSupported:  # an OpenDocument file
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    stored: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[cell if type(cell) is float else _cell(cell) for cell in row] for row in stored]
    grid = Grid(rows, list(range(1, len(rows) + 1)), {})
    times = (datetime.date, datetime.time, datetime.timedelta)
    for r, row in enumerate(stored, 1):
        grid.dates.update((r, c) for c, cell in enumerate(row) if isinstance(cell, times))
    # A label merged down several rows belongs to each of them.
    for (top, left), (bottom, right) in merged:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return grid


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return str(tidied([value.value if isinstance(value, calamine.CellError) else str(value)])[0])

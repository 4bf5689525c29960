"""Read the columns of a large text file with pandas' parser, to the same result as row by row."""

import io
import re
import warnings
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..vocabulary import ID_NAME
from .columns import Column, are_spot_numbers
from .grid import MOST_CELLS, Grid, require_size

WHOLE = r"(?:0|-?[1-9][0-9]{0,14})"
PLAIN = {mark: re.compile(rf"(?m)^{WHOLE}(?:[{mark}][0-9]+)?$") for mark in ".,"}
# Numbers whose mark cannot be a thousands mark.
PROOF = {m: re.compile(rf"(?m)^-?(?:0[{m}]\d+|\d+[{m}](?:\d\d?|\d{{4,}}))$") for m in ".,"}
# Before version 3.1, pandas' usual parser could miss the last of 17 digits.
EXACT: Any = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}
FEW_VALUES = 1000  # pandas would size its hash table for the rows, though most values repeat


def parse_columns(
    grid: Grid, start: int, names: list[str], text: set[str], decimal: str | None
) -> list[Column] | None:
    """The columns from row ``start`` on, or None if there is any doubt about them."""
    head: list[Any] = list(zip_longest(*grid.rows[start:], fillvalue=""))
    if not head:
        return None
    names = names + [""] * (len(head) - len(names))
    tops = {
        c: "\n".join([*filter(None, cells)][:12])
        for c, cells in enumerate(head)
        if not (names[c] in text or ID_NAME.fullmatch(names[c]))
    }
    if are_spot_numbers(list(head[0])):
        tops.pop(0, None)
    some = list(tops.values())[:100]
    proofs = {mark: sum(bool(PROOF[mark].search(top)) for top in some) for mark in ".,"}
    mark = "," if proofs[","] > proofs["."] and grid.separator != "," else "."
    settled = proofs[mark] > 1 or (grid.separator == "," and not proofs[","])
    # pandas converts the columns that begin with decimals. Whole numbers come as bytes, in case
    # a later one has leading zeros, and all else as text.
    examples, dtypes = {}, dict.fromkeys(range(len(names)), "object")
    for c, top in tops.items():
        plain = PLAIN[mark].findall(top)
        if 2 * len(plain) > top.count("\n") and decimal in (None, mark):
            proof = PROOF[mark].search(top) or (settled and re.search(rf".*\d[{mark}]\d+", top))
            if proof:
                examples[c] = proof[0]
                del dtypes[c]
            elif max(map(len, plain)) < 7 and mark not in top:
                dtypes[c] = "S8"
    cells = _parse(grid, start, len(names), mark, dtypes)
    short = [c for c in dtypes if dtypes[c] == "S8"]
    if cells and (cut := [c for c in short if cells[c].view(np.uint8)[7::8].any()]):
        cells = _parse(grid, start, len(names), mark, dtypes | dict.fromkeys(cut, "object"))
    columns = [
        _column(values, examples.get(c, ""), mark)
        if c in tops
        else Column.of(np.arange(len(values)), values.tolist())  # IDs seldom repeat
        for c, values in enumerate(cells)
    ]
    mixed = (c for c in examples if cells and columns[c].has_text)
    if not all(columns[c].holds_readings() for c in mixed):
        return None  # labels after all, and 1.10 has lost its spelling
    return columns or None


def _parse(grid: Grid, start: int, width: int, mark: str, dtypes: Any) -> list[NDArray[Any]]:
    """Empty if pandas cannot split the rows, or if its rows are not the lines of the file."""
    lines = grid.text.count("\n") + (not grid.text.endswith("\n")) - (grid.numbers[start] - 1)
    require_size(lines * width, MOST_CELLS, "cells")
    gaps: Any = {c: ["", "NA"] for c in range(width) if c not in dtypes}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # "<0.5" among numbers
            warnings.simplefilter("error", pd.errors.ParserWarning)
            # Given a path and no nrows, pandas parses on several threads.
            cells: Any = pd.read_csv(
                grid.file or io.BytesIO(grid.text.encode()),
                compression=None,
                sep=str(grid.separator),
                skiprows=start,
                names=range(width),
                index_col=False,
                dtype=dtypes,
                decimal=mark,
                keep_default_na=False,
                na_values=gaps,
                skip_blank_lines=False,
                **EXACT,
                # Skipping spaces slows the parser by a third.
                skipinitialspace=grid.separator == " " or ('"' in grid.text and ' "' in grid.text),
            )
    except (ValueError, OverflowError, pd.errors.ParserWarning):
        return []
    return [np.asarray(column.array) for _, column in cells.items()] if len(cells) == lines else []


def _column(cells: NDArray[Any], example: str, mark: str) -> Column:
    if cells.dtype.kind == "S":
        codes, packed = pd.factorize(cells.view(np.uint64), size_hint=FEW_VALUES)
        spelled = packed.view("S8")
        digits = np.strings.isdigit(spelled) & ((spelled >= b"1") | (spelled == b"0"))
        if not (digits | (spelled == b"")).all():
            return Column.of(codes, [cell.decode() for cell in spelled.tolist()])
        cells = np.where(digits, spelled, b"nan").astype(float)[codes]
    if cells.dtype.kind in "fiu":
        numbers = cells.astype(float, copy=False)
        numbers.flags.writeable = True  # the parser's own array, which nothing else holds
        codes = np.ndarray(len(cells), np.intp, bytes(8), strides=[0])  # all 0, in no memory
        return Column(numbers, codes, [""], example)
    codes, distinct = pd.factorize(cells, size_hint=FEW_VALUES)
    values, is_plain = distinct.tolist(), PLAIN[mark].fullmatch
    if example:
        values = [
            float(v.replace(",", ".")) if type(v) is str and is_plain(v) else v for v in values
        ]
    return Column.of(codes, values, example)

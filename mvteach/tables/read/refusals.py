"""Refuse a table that could be read, but is not what its author meant."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from ...core.errors import DataError, listing
from ..measurements import Mask
from ..vocabulary import ID_NAME
from .body import Body
from .columns import Column
from .grid import letters


def refuse_ragged(
    body: Body, samples: Mask, columns: list[Column], written: int, pad_rows: bool
) -> None:
    """Refuse rows of a text file whose cells may have slid into the wrong columns.

    ``written`` counts the cells of the header, with any empty ones at its end.
    """
    named = [column for column in columns if column.heading]
    width = named[-1].place + 1 if named else 1
    beyond = body.count(column.filled for column in body.columns[width:]) > 0
    suspects = np.flatnonzero(samples & beyond).tolist()
    if long := [j for j in suspects if len(body.row(j)) > max(width, written)]:
        raise body.refusal(
            long,
            f"has more cells than the {width} column names",
            f"A decimal comma or a label may hold the separator {body.grid.separator!r}. Put such "
            "cells in quotation marks, or pass separator=, names=[...] or skip_rows=[...].",
        )
    if pad_rows:
        return
    # A row may lack its last labels, except between spaces, which do not show what is missing.
    needed = [c for c in named if c.is_measured or body.grid.separator == " "]
    last = next((c.place for c in reversed(needed) if c.is_used), 0)
    suspects = np.flatnonzero(samples & ~body.columns[last].filled).tolist()
    short = [j for j in suspects if len(body.row(j)) <= last]
    # If no row reaches the last name, then every name may stand over the wrong column.
    if all(len(body.row(int(j))) < width for j in np.flatnonzero(samples)):
        short = np.flatnonzero(samples).tolist()
    if short:
        raise body.refusal(
            short,
            f"has fewer cells than the {width} column names",
            "If it is the last cells that are missing, pass pad_rows=True. Otherwise correct the "
            "file, or pass separator=, names=[...] or skip_rows=[...].",
        )


def refuse_side_by_side(columns: list[Column]) -> None:
    """After an empty column, new labels or other rows mean another table. More numbers do not."""
    for k, (before, after) in enumerate(pairwise(columns[:-1]), 1):
        if after.place > before.place + 1 and before.is_measured and columns[-1].is_measured:
            left_end, right_end = (
                np.flatnonzero(np.any([column.filled for column in side], axis=0))[-1:].tolist()
                for side in (columns[:k], columns[k:])
            )
            if not after.is_measured or left_end != right_end:
                raise DataError(
                    f"Two tables seem to stand side by side, the second from column "
                    f"{after.name!r}. Choose columns='A:{letters(before.place)}' or "
                    f"columns='{letters(after.place)}:{letters(columns[-1].place)}'. If they are "
                    "one table, delete the empty column between them."
                )


def refuse_unstored(body: Body) -> None:
    """A formula that was never calculated would pass for an empty cell, or for a zero."""
    if cells := [
        f"{letters(c)}{r}" for r, c in sorted(body.grid.unstored) if r > body.header.start
    ]:
        raise DataError(
            f"Cells {listing(cells)} hold formulas with no stored value. Open the workbook in a "
            "spreadsheet and save it, or leave them out with columns=, last_row= or skip_rows=."
        )


def refuse_dates(body: Body, samples: Mask) -> None:
    """A column of dates is fine. A date among numbers or IDs was probably typed as 3.4 or 1-2."""
    checked = {column.place for column in body.columns if column.stated_type != "text"}
    for c in sorted({c for _, c in body.grid.dates} & checked):
        filled, name = body.numbers[samples & body.columns[c].filled].tolist(), body.columns[c].name
        dated = [r for r in filled if (r, c) in body.grid.dates]
        expected = dated == filled or re.search("(?i)dat[eu]|time", name)
        if dated and (ID_NAME.fullmatch(name) or not expected):
            raise DataError(
                f"Column {name!r} has dates in rows {listing(dated)}. A spreadsheet turns entries "
                "such as 3.4 or 1-2 into dates, and what was typed is lost. Type them again or, "
                f"if they are meant, pass text=[{name!r}]."
            )


def refuse_unsplit(table: pd.DataFrame) -> None:
    """A table of text whose cells are runs of numbers was not split into its columns."""
    if table.shape[1] <= 2 and not len(table.select_dtypes("number").columns):
        cells = table.iloc[:50, -1].astype(str)
        if cells.str.contains(r"\d[;,\t| ] *-?\d").all():
            raise DataError(
                f"Each row seems to sit in one cell, as in {cells.iloc[0][:60]!r}. For a text "
                "file, pass separator=. In a workbook, split the text into columns."
            )

"""All that stands under the header, gathered into named columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...core.errors import DataError, listing
from ..measurements import Mask
from ..vocabulary import unmarked
from .columns import Column
from .grid import MOST_CELLS, Cell, Grid, cell_text, require_size
from .header import Header
from .long_files import parse_columns
from .text_files import split_line, split_rows

NO_SAMPLES = "The file has a header but no rows of samples under it."


@dataclass
class Body:
    """The columns under a header. Their row j is row ``numbers[j]`` of the file."""

    grid: Grid
    header: Header
    columns: list[Column]
    numbers: NDArray[np.intp]

    @classmethod
    def under(cls, header: Header, grid: Grid, text: set[str], mark: str | None) -> "Body":
        """Gather the rows into columns. Those named in ``text`` keep their spelling."""
        if grid.text:
            if columns := parse_columns(grid, header.start, header.cells, text, mark):
                numbers = grid.numbers[header.start] + np.arange(len(columns[0].codes))
                return cls(grid, header, columns, numbers)
            split_rows(grid)
        rows: list[Any] = [[""] * len(header.cells), *grid.rows[header.start :]]
        require_size(max(map(len, rows)) * len(rows), MOST_CELLS, "cells")
        coded = (pd.factorize(np.array(c[1:], object)) for c in zip_longest(*rows, fillvalue=""))
        columns = [Column.of(codes, values.tolist()) for codes, values in coded]
        return cls(grid, header, columns, np.array(grid.numbers[header.start :], np.intp))

    def name_columns(self, names: Sequence[str] | None, text: set[str], numbers: set[str]) -> None:
        """Give each column its name, and the type that the caller stated for it, if any."""
        written = {c: unmarked(name) for c, name in enumerate(self.header.cells) if name}
        used = {c for c, column in enumerate(self.columns) if column.is_used}
        if not used:
            raise DataError(NO_SAMPLES)
        places = sorted(used if names and len(names) == len(used) else {*written, *used})
        if names is not None and len(names) != len(places):
            raise DataError(
                f"names has {len(names)} entries, but the file has {len(places)} columns."
            )
        headings = written if names is None else dict(zip(places, names, strict=True))
        stated = dict.fromkeys(text, "text") | dict.fromkeys(numbers, "numbers")
        for c, column in enumerate(self.columns):
            column.place, column.heading, column.is_first = c, headings.get(c, ""), c == places[0]
            column.stated_type = stated.get(column.name, "")
        counts = Counter(self.columns[c].name for c in places)
        if repeated := [name for name in counts if counts[name] > 1]:
            raise DataError(
                f"Several columns are named {listing(repeated)}. Give every column its own name "
                "with names=[...] or, if two tables stand side by side, choose one, as in "
                "columns='A:F'."
            )
        if unknown := sorted(set(stated).difference(counts)):
            raise DataError(
                f"There is no column {listing(unknown)}. Choose from {listing(counts)}."
            )

    def take(self, chosen: Mask) -> list[Column]:
        """The chosen rows of each column that has a name, or any cell in those rows."""
        first, last = np.flatnonzero(chosen)[[0, -1]]
        rows = slice(first, last + 1) if chosen[first:last].all() else chosen  # a slice is no copy
        taken = (column.take(rows) for column in self.columns)
        return [column for column in taken if column.heading or column.is_used]

    @cached_property
    def _lines(self) -> list[str]:
        return self.grid.text.split("\n")

    def row(self, j: int) -> list[Cell]:
        """The cells of a row as they were written."""
        if self.header.start + j < len(self.grid.rows):
            return self.grid.rows[self.header.start + j]
        if (back := len(self.numbers) - j) < 20:  # near the foot, there is no need to split it all
            lines = self.grid.text[-100_000:].removesuffix("\n").split("\n")
            if len(lines) > back:
                return split_line(lines[-back], str(self.grid.separator))
        return split_line(self._lines[self.numbers[j] - 1], str(self.grid.separator))

    def prose(self, j: int) -> str:
        """A row as one line."""
        return self.grid.prose(self.row(j))

    def label(self, j: int) -> str:
        """The first cell of a row that holds anything."""
        return next((cell_text(cell) for cell in self.row(j) if cell != ""), "")

    def count(self, marks: Iterable[Mask]) -> NDArray[np.int32]:
        """For each row, how many of the columns mark it."""
        counts = np.zeros(len(self.numbers), np.int32)
        for marked in marks:
            counts += marked
        return counts

    def refusal(self, rows: list[int], fault: str, remedy: str) -> DataError:
        """An error that numbers the rows, and quotes the first."""
        numbers = self.numbers[rows].tolist()
        subject = f"Row {numbers[0]}" if len(rows) == 1 else f"Each of rows {listing(numbers)}"
        return DataError(f"{subject} {fault}: {self.prose(rows[0])[:80]!r}. {remedy}")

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
    """The columns from grid row ``start`` down. Their row j is row ``numbers[j]`` of the file."""

    grid: Grid
    start: int
    columns: list[Column]
    numbers: NDArray[np.intp]

    @classmethod
    def under(cls, header: Header, grid: Grid, text: set[str], mark: str | None) -> "Body":
        """Gather the rows into columns. Those named in ``text`` keep their spelling."""
        start = header.start
        if grid.text:
            if columns := parse_columns(grid, start, header.cells, text, mark):
                numbers = grid.numbers[start] + np.arange(len(columns[0].codes))
                return cls(grid, start, columns, numbers)
            split_rows(grid)
        rows: list[Any] = [[""] * len(header.cells), *grid.rows[start:]]
        require_size(max(map(len, rows)) * len(rows), MOST_CELLS, "cells")
        coded = (pd.factorize(np.array(c[1:], object)) for c in zip_longest(*rows, fillvalue=""))
        columns = [Column.of(codes, values.tolist()) for codes, values in coded]
        return cls(grid, start, columns, np.array(grid.numbers[start:], np.intp))

    def name_columns(self, written: list[str], given: Sequence[str] | None) -> None:
        """Give the columns the names that the caller gave or, failing those, that the file has."""
        for place, (column, name) in enumerate(zip_longest(self.columns, written, fillvalue="")):
            column.place, column.heading = place, unmarked(name)
        used, present = [column for column in self.columns if column.filled.any()], self.present
        if not used:
            raise DataError(NO_SAMPLES)
        if given is not None:
            named = used if len(given) == len(used) else present
            if len(given) != len(named):
                raise DataError(
                    f"names has {len(given)} entries, but the file has {len(named)} columns."
                )
            headings = dict(zip(named, given, strict=True))
            for column in present:
                column.heading = headings.get(column, "")
        counts = Counter(column.name for column in self.present)
        if repeated := [name for name in counts if counts[name] > 1]:
            raise DataError(
                f"Several columns are named {listing(repeated)}. Give every column its own name "
                "with names=[...] or, if two tables stand side by side, choose one, as in "
                "columns='A:F'."
            )
        self.present[0].is_first = True

    def state_types(self, text: set[str], numbers: set[str]) -> None:
        """Note which columns the caller wants as text, and which as numbers."""
        columns = {column.name: column for column in self.present}
        if unknown := sorted((text | numbers).difference(columns)):
            raise DataError(
                f"There is no column {listing(unknown)}. Choose from {listing(columns)}."
            )
        for name in text | numbers:
            columns[name].stated_type = "numbers" if name in numbers else "text"

    @property
    def present(self) -> list[Column]:
        """The columns that have a name or any cell."""
        return [column for column in self.columns if column.heading or column.filled.any()]

    def take(self, chosen: Mask) -> list[Column]:
        """The chosen rows of each column that has a name, or any cell in those rows."""
        first, last = np.flatnonzero(chosen)[[0, -1]]
        rows = slice(first, last + 1) if chosen[first:last].all() else chosen  # a slice is no copy
        taken = (column.take(rows) for column in self.present)
        return [column for column in taken if column.heading or column.filled.any()]

    @cached_property
    def _lines(self) -> list[str]:
        return self.grid.text.split("\n")

    def row(self, j: int) -> list[Cell]:
        """The cells of a row as they were written."""
        if self.start + j < len(self.grid.rows):
            return self.grid.rows[self.start + j]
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

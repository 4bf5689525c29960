"""The cells of a file as they stand, before anything is known about the table among them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

from ...core.errors import DataError

Cell: TypeAlias = str | float
MOST_BYTES = 300_000_000
MOST_CELLS = 50_000_000
UNSEEN = {0xA0: " ", 0xFEFF: "", 0x200B: ""}


@dataclass
class Grid:
    """Rows of cells, with the numbers that an editor or a spreadsheet shows beside them."""

    rows: list[list[Cell]]
    numbers: list[int]
    source: dict[str, Any]
    separator: str | None = None
    # Of a large text file only the first rows are split, and a faster parser reads the rest.
    text: str = ""
    file: Path | None = None  # the file, if it holds just that text in UTF-8
    is_saved_like_ours: bool = False  # in the form that every release of write_table has used
    # What a workbook's formats say. Cells are given as (row number, column position).
    dates: set[tuple[int, int]] = field(default_factory=set)
    unstored: set[tuple[int, int]] = field(default_factory=set)
    units: dict[int, str] = field(default_factory=dict)

    def prose(self, row: Iterable[Cell]) -> str:
        """A row as one line, for a title, a note or a message."""
        joint = {",": ", ", ";": "; "}.get(self.separator or "", " ")
        return joint.join(cell_text(cell) for cell in row if cell != "")


def is_enough(rows: int, cells: int) -> bool:
    """Whether so many filled rows and cells, from the top, must reach well into the table."""
    return rows >= 200 or (rows > 30 and cells > 1500) or (rows > 15 and cells > 30_000)


def tidied(cells: list[str]) -> list[Any]:
    """Remove the differences that cannot be seen: kinds of space, and how accents are stored."""
    if not "".join(cells).isascii():
        cells = [c if c.isascii() else normalize("NFC", c.translate(UNSEEN)) for c in cells]
    return list(map(str.strip, cells))


def cell_text(cell: Cell) -> str:
    """A cell as text: the number 7.0 is '7'."""
    return cell if isinstance(cell, str) else repr(float(cell)).removesuffix(".0")


def letters(position: int) -> str:
    """A spreadsheet's name for a column: 0 is 'A', and 26 is 'AA'."""
    return (letters(position // 26 - 1) if position > 25 else "") + chr(65 + position % 26)


def position(name: str) -> int:
    """The inverse of :func:`letters`."""
    return sum((ord(letter) - 64) * 26**k for k, letter in enumerate(reversed(name))) - 1


def require_size(size: int, most: int, unit: str) -> None:
    """Refuse a file that is past a limit."""
    if size > most:
        raise DataError(
            f"The file spans at least {size:,} {unit}, and the limit is {most:,}. Remove what "
            "lies outside the table, or split the file."
        )

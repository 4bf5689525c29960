"""Split a text file into cells."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import charset_normalizer
import clevercsv
import numpy as np

from ...core.errors import DataError
from .grid import MOST_BYTES, Cell, Grid, is_enough, tidied

SEPARATORS = [",", ";", "\t", "|", " "]
SMALL_FILE = 10_000  # characters
END_GUARD = "\0end"
# Nearly any bytes are valid Windows-1252, but no Western word consists of accented letters alone.
OTHER_SCRIPT = re.compile(rb"[\xa1-\xff]{4}|(?<![A-Za-z])[\xa1-\xff]{3}(?![A-Za-z])")


def read_text(path: Path, encoding: str | None, separator: str | None, top: int | None) -> Grid:
    """Split a file into cells. Given ``top``, a large one is split to a little below that row."""
    data = path.read_bytes()
    text, encoding = decode(data, encoding)
    has_our_ends = data.startswith(BOM_UTF8) and data.endswith(b"\r\n")
    del data  # a large file need not be held twice
    as_saved = encoding == "utf_8"
    if "\0" in text:  # some instruments pad their files with a few null characters
        if text.count("\0") > len(text) / 50:
            raise DataError(
                "The file is not plain text, or is UTF-16 without its opening mark. For the "
                "latter, pass encoding='utf-16-le'."
            )
        text, as_saved = text.replace("\0", ""), False
    if "\r" in text:
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        text = line_ends.decode(text, final=True)
        as_saved &= line_ends.newlines == "\r\n"
    if top == 1 and re.match(r"(?:#.*\n|\s)*+~[Vv]", text):
        raise DataError(
            "This is a LAS file of well logs. The package lasio reads those, as in "
            "lasio.read(path).df()."
        )
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*(?=\n)', text):
        separator, text, as_saved = separator or hint[1], text[hint.end() :], False
    separator = separator or _detect_separator(list(islice(_lines(text), 200)))
    if len(separator) != 1:
        raise DataError(f"separator must be one character, such as ';' or ' ', not {separator!r}.")
    if separator == " ":
        lines = text.replace("\t", " ").split("\n")
        text, as_saved = "\n".join(line.strip().removeprefix("# ") for line in lines), False
    source = {"encoding": encoding, "separator": separator}
    grid = Grid([], [], source, separator, text, path if as_saved else None)
    grid.is_saved_like_ours = has_our_ends and separator == ","
    split_rows(grid, top if len(text) > SMALL_FILE else None)
    return grid


def split_rows(grid: Grid, top: int | None = None) -> None:
    """Fill ``grid.rows`` with all rows, or with enough to show a table that starts at ``top``."""
    separator, done, rows, cells = str(grid.separator), 0, 0, 0
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    # The guard ends up inside a cell only if a quotation mark is never closed.
    lines = chain(_lines(grid.text), [END_GUARD])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    grid.rows, grid.numbers, grid.text = [], [], grid.text if top else ""
    for row in reader:
        if reader.line_num > done + 1:
            swallowed = max(cell.count(separator) * ("\n" in cell) for cell in row)
            if END_GUARD in row[-1] or swallowed >= max(len(row) - 1, 2):
                raise DataError(
                    f"Row {done + 1} has a cell that does not end. Most likely a quotation mark "
                    "opens there and takes in the rows below. Remove it, or close it."
                )
        if row == [END_GUARD] or is_enough(rows, cells):
            break
        grid.rows.append(tidied(row))
        grid.numbers.append(done + 1)
        done = reader.line_num
        if top and done >= top and (filled := len(row) - grid.rows[-1].count("")):
            rows, cells = rows + 1, cells + filled


def split_line(line: str, separator: str) -> list[Cell]:
    """The cells of one line."""
    return tidied(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text of a file, and the name of its encoding."""
    refusal = DataError(
        f"The file cannot be read as text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Name "
        "its encoding, as in encoding='cp1251' for Cyrillic, or save it as CSV UTF-8."
    )
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except (ValueError, LookupError):
            raise refusal from None
    # A table has too few words to guess a language from. Given one character to judge by, the
    # library takes the first encoding in which the whole file is valid.
    match = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or (match.encoding == "cp1252" and _is_garbled(data)):
        raise refusal
    return str(match), match.encoding


def _is_garbled(data: bytes) -> bool:
    accented = np.flatnonzero(np.frombuffer(data, np.uint8) > 0xA0)  # quicker than the search
    return bool((accented[2:] - accented[:-2] == 2).any() and OTHER_SCRIPT.search(data))


def _detect_separator(lines: list[str]) -> str:
    """Judged on lines that hold digits, since titles and notes follow no dialect."""
    # The detector would take the minutes in 54°12'30" for a quotation.
    head = [line.strip(" \n")[:1000].replace("'", "") for line in lines if line.strip()]
    sample = [line for line in head if re.search(r"\d", line)] or head
    if not sample:
        return ","
    sample = sorted(sample, key=lambda line: -sum(map(line.count, "0123456789")) / len(line))
    sample = sample[: min(12, max(4, 600 // len(sample[0])))]
    dialect = clevercsv.Detector().detect("\n".join(sample) + "\n", delimiters=SEPARATORS)
    if dialect is None:
        raise DataError("It is not clear what separates the cells. Say so, as in separator=';'.")
    return dialect.delimiter or "\t"

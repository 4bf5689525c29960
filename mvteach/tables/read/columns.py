"""The type of each column: measurements or labels, and whether a point or a comma is decimal."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...core.cells import Kind, are_readings, both_values, kind_of, unit_in, without_sign
from ...core.errors import DataError
from ...core.table import Array
from ..measurements import Mask
from ..vocabulary import BEARING_NAME, ID_NAME, unmarked
from .grid import cell_text, tidied

# 007, 1E5, and more digits than a float holds.
ID_LIKE = re.compile(r"0\d+|\d+E\d+|\d{16,}")


@dataclass(eq=False)
class Column:
    """Row j holds ``numbers[j]`` or, where that is NaN, ``texts[codes[j]]``. Code -1 is empty."""

    numbers: Array
    codes: NDArray[np.intp]
    texts: list[str]
    example: str = ""  # how one of the numbers was spelled, as evidence of the decimal mark
    heading: str = ""
    place: int = 0
    is_first: bool = False
    stated_type: str = ""  # "text" or "numbers", if the caller has said which

    @classmethod
    def of(cls, codes: NDArray[np.intp], values: list[Any], example: str = "") -> "Column":
        """From the result of ``pd.factorize``, whose values are text or numbers."""
        if set(map(type, values)) == {str}:
            return cls(np.broadcast_to(np.nan, len(codes)), codes, [*tidied(values), ""], example)
        numbers = np.array([*(v if type(v) in (float, int) else np.nan for v in values), np.nan])
        is_text = np.array([*(type(v) not in (float, int) for v in values), False])
        texts = tidied([str(v) for v in compress(values, is_text)])
        places = np.where(is_text, is_text.cumsum() - 1, -1)
        return cls(numbers[codes], places[codes], [*texts, ""], example)

    @property
    def name(self) -> str:
        return self.heading or f"column {self.place + 1}"

    @property
    def has_text(self) -> bool:
        return len(self.texts) > 1

    def take(self, rows: slice | Mask) -> "Column":
        """The chosen rows. Texts that only other rows used are blanked."""
        codes, texts = self.codes[rows], self.texts
        if len(codes) == len(self.codes):
            return self
        if self.has_text:
            texts, used = list(texts), np.bincount(codes + 1, minlength=len(texts))[1:]
            for k in np.flatnonzero(used == 0).tolist():
                texts[k] = ""
        return replace(self, numbers=self.numbers[rows], codes=codes, texts=texts)

    def cell(self, row: int) -> str:
        number = self.numbers[row]
        return self.texts[self.codes[row]] if np.isnan(number) else cell_text(number)

    @cached_property
    def filled(self) -> Mask:
        if not self.has_text:
            return ~np.isnan(self.numbers)
        if all(self.texts[:-1]):
            return ~np.isnan(self.numbers) | (self.codes >= 0)
        return ~np.isnan(self.numbers) | np.fromiter(map(bool, self.texts), bool)[self.codes]

    @cached_property
    def is_used(self) -> bool:
        return bool(self.filled.any())

    def holds(self, *kinds: Kind) -> Mask:
        """Mark the rows whose text is of these kinds."""
        return np.array([kind_of(text) in kinds for text in self.texts])[self.codes]

    @cached_property
    def is_measured(self) -> bool:
        """Whether the column is of measurements, though some may be mistyped, and not of labels."""
        return self.holds_readings()

    def holds_readings(self, rows: Mask | bool = True) -> bool:
        """The same question, asked of the marked rows alone."""
        if self.stated_type:
            return self.stated_type == "numbers"
        if (is_id := ID_NAME.fullmatch(self.name)) or not self.has_text:
            return not is_id
        filled = np.flatnonzero(self.filled & rows)
        sample = filled[:: len(filled) // 200 + 1]
        kinds = [kind_of(self.texts[code] or 0.0) for code in self.codes[sample].tolist()]
        words = sum(kind >= Kind.FLAGGED for kind in kinds)
        if not are_readings(len(kinds), kinds.count(Kind.NUMBER), words):
            return False
        texts = [self.texts[code] for code in pd.unique(self.codes[filled]).tolist()]
        if self.is_first and len(texts) == len(filled) and are_spot_numbers(texts):
            return False
        decimals = (self.numbers[sample] % 1 > 0).any() or {".", ","} & set(self.example)
        if decimals or BEARING_NAME.fullmatch(self.name) or not any(map(ID_LIKE.fullmatch, texts)):
            return True
        return any(("." in t or "," in t) and kind_of(t) == Kind.NUMBER for t in texts)

    def as_text(self) -> Any:
        """Labels, exactly as written. A column of nothing but TRUE and FALSE is Boolean."""
        texts = np.array(self.texts, object)
        if "'" in "".join(self.texts):
            texts[:] = [unmarked(text) for text in self.texts]
        cells, numbered = texts[self.codes], ~np.isnan(self.numbers)
        is_boolean = all(text.lower() in ("", "true", "false") for text in self.texts)
        if is_boolean and self.filled.all() and not numbered.any():
            return np.array([text.lower() == "true" for text in self.texts])[self.codes]
        cells[~self.filled] = np.nan
        cells[numbered] = [cell_text(number) for number in self.numbers[numbered]]
        return pd.array(cells, dtype="str", copy=False)

    def values(self, mark: str) -> Array:
        """The numbers, with NaN for all other cells."""
        if not self.has_text:
            return self.numbers
        # "0.5 %" among plain numbers or ppm is not the number 0.5.
        texts = ["" if len(self.units) > 1 and unit_in(text) else text for text in self.texts]
        values = np.array([value_of(text, mark) for text in texts], float)
        return np.where(np.isnan(self.numbers), values[self.codes], self.numbers)

    def as_numbers(self, mark: str) -> Any:
        """Numbers, as integers if all are whole. Cells such as '<0.5' stay among them as text."""
        numbers = self.values(mark)
        if self.has_text:
            worded = np.isnan(numbers) & ~self.holds(Kind.EMPTY, Kind.GAP)
            if worded.any():
                cells, codes = numbers.astype(object), self.codes[worded].tolist()
                words = {k: self._plain_bound(unmarked(self.texts[k]), mark) for k in set(codes)}
                cells[worded] = [words[code] for code in codes]
                return pd.Series(cells, dtype=object)
        whole = numbers[0].is_integer() and (numbers == np.rint(numbers)).all()
        return numbers.astype(np.int64) if whole and np.abs(numbers).max() < 2**53 else numbers

    @cached_property
    def units(self) -> set[str]:
        """The units written in the cells, with "" if some numbers have none."""
        found = {unit_in(text) for text in self.texts if text and kind_of(text) == Kind.NUMBER}
        return found if not found or np.isnan(self.numbers).all() else found | {""}

    @cached_property
    def evidence(self) -> dict[str, str]:
        """An example each of cells that must have a decimal "." or ",", or could have "either"."""
        found: dict[str, str] = {}
        for text in filter(None, [*self.texts, self.example]):
            point, comma = both_values(without_sign(text))
            if point != comma:
                found.setdefault("," if point is None else "." if comma is None else "either", text)
        return found

    def suggests_thousands(self) -> bool:
        """Whether the whole numbers beside a cell such as 1,250 are nearer to 1250 than to 1.25."""
        pairs = (both_values(text) for text in self.texts)
        plain = np.array([a if a == b else None for a, b in pairs], float)[self.codes]
        plain = np.abs(np.fmax(plain, self.numbers))
        return bool((plain > 0).any() and np.median(plain[plain > 0]) > 30)

    def _plain_bound(self, text: str, mark: str) -> str:
        """'< 0,5' as '<0.5', so that a limit means the same whatever file it came from."""
        number = without_sign(text)
        if number == text or (limit := value_of(number, mark)) is None:
            return text
        # ">1%" among numbers in ppm is not ">1".
        unit = "" if self.units == {unit_in(number)} else unit_in(number)
        is_plain = re.fullmatch(rf"\d+([{mark}]\d+)?", number)
        sign = text.removesuffix(number).strip()
        return f"{sign}{number.replace(',', '.') if is_plain else cell_text(limit)} {unit}".strip()


def are_spot_numbers(texts: list[str]) -> bool:
    """Whether 1.10 stands beside 1.1 or 1.9, as when the spots on each grain are numbered."""
    tenths = {text[:-2] + last for text in texts if text.endswith(".10") for last in "19"}
    return not tenths.isdisjoint(texts)


def value_of(text: str, mark: str) -> float | None:
    """The number in a text. ``mark`` decides only where the text could be read both ways."""
    first, second = both_values(text)[:: 1 if mark == "." else -1]
    return second if first is None else first


def decimal_marks(columns: list[Column], decimal: str | None, by: str | None) -> dict[Column, str]:
    """The decimal mark of each column, from its own cells or else from the other columns."""
    proofs = {
        mark: [(c.name, c.evidence[mark]) for c in columns if mark in c.evidence] for mark in ".,"
    }
    if decimal is None and all(proofs.values()):
        raise DataError(
            "The file mixes decimal points (column {!r} has {!r}) with decimal commas (column {!r} "
            "has {!r}). Correct the odd cells or, to accept both, pass decimal='.' or decimal=',', "
            "which decides cells such as 1,005.".format(*proofs["."][0], *proofs[","][0])
        )
    usual = decimal or ("," if proofs[","] else ".")
    # One column is weak evidence, as it may hold labels such as 1.1. A comma separator adds one.
    weight = len(proofs[usual]) + (by == "," and usual == ".")
    marks = {}
    for column in columns:
        own = [mark for mark in ".," if mark in column.evidence]
        marks[column], text = own[0] if len(own) == 1 else usual, column.evidence.get("either")
        if text is None or own or decimal:
            continue
        if usual in text:
            settled = weight > 1 or (weight and (by == "," or not column.suggests_thousands()))
        else:
            grouped = any("." in cell and "," in cell for _, cell in proofs[usual])
            settled = grouped or (weight > 1 and column.suggests_thousands())
        if not settled:
            point, comma = both_values(without_sign(text))
            raise DataError(
                f"Column {column.name!r} has {text!r}, and the file does not settle whether its "
                f"mark is for decimals or thousands. Pass decimal='.' to read it as {point:g}, or "
                f"decimal=',' to read it as {comma:g}."
            )
    return marks

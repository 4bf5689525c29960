"""Classify the text in a cell, and explain which cells are not usable numbers."""

import re
from enum import IntEnum
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import DataError, listing


class Kind(IntEnum):
    """What a cell holds. The kinds from GAP to PLACEHOLDER stand in place of a number."""

    EMPTY = 0
    NUMBER = 1
    GAP = 2  # NA, #N/A
    BELOW = 3  # <0.5, bdl
    ABOVE = 4  # >10000
    PLACEHOLDER = 5  # a dash, #DIV/0!
    FLAGGED = 6  # 5 J, (1.5), 120 ± 1
    WORD = 7


PATTERNS = {
    kind: re.compile(pattern, re.IGNORECASE)
    for kind, pattern in {
        # Sodium and neodymium are not "NA" and "n.d.", and "<63 µm" names a size fraction.
        Kind.WORD: r"(?-i:Na|Nd)|[<>≤≥]=?\s*[\d.,]+\s*[µμm]m.*",
        Kind.GAP: r"#?n/a|n\.?a\.?|nan|null|<na>",
        Kind.BELOW: r"[<≤]=?\s*([-\d.,].*|[a-z. ]{0,7}|.*(detect|limit).*)"
        r"|b\.?d\.?l?\.?|n\.?d\.?|lod|loq|tr\.?|trace|below .*|not detected",
        Kind.ABOVE: r"[>≥]=?\s*([-\d.,].*|[udlorq. ]*|max\w*|.*(range|limit).*)",
        Kind.PLACEHOLDER: r"[-–—−.?*]+|#[A-Z/0]+[!?]|n\.?[sr]\.?|i[./]?s\.?|ins|nss|lnr",
        Kind.FLAGGED: r"[~(]?-?\d[\d.,]*(\)|-|D[-+]\d+| ?([a-z]{1,2}[-+]?|[*†?]+|(±|\+/-|\().*))?",
    }.items()
}
PLAIN_CHARACTERS = str.maketrans(
    "−–‐\xa0\u202f\u2009’．，０１２３４５６７８９", "---   '.,0123456789"
)
# A space must come before a short unit, since "12m" may be an ID.
WITH_UNIT = re.compile(
    r".*\d(?: ?((?:wt\.? ?)?%|‰|°C?|pp[mbt]|[µμm]?g/(?:k?g|[lL]))| ([nµμmck]?[mg]|[kMG]a))"
)
NUMERAL = {
    mark: re.compile(
        rf"[-+]?(?:(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
        rf"|[1-9][0-9]{{0,2}}([{thousands} '])[0-9]{{3}}(?:\1[0-9]{{3}})*(?:[{mark}][0-9]*)?"
        r"|(?i:inf|infinity))"
    )
    for mark, thousands in (".,", ",.")
}


@lru_cache(maxsize=16_384)
def kind_of(cell: str | float) -> Kind:
    """Classify one cell, whose text has no spaces round it."""
    if not isinstance(cell, str) or both_values(cell) != (None, None):
        return Kind.NUMBER
    matches = (kind for kind, pattern in PATTERNS.items() if pattern.fullmatch(cell))
    return next(matches, Kind.WORD) if cell else Kind.EMPTY


def are_readings(cells: int, numbers: int, words: int) -> bool:
    """Whether a column with so many filled cells, numbers and words is of measurements."""
    return not words or (numbers > 0 and 2 * words <= cells)


@lru_cache(maxsize=16_384)
def both_values(text: str) -> tuple[float | None, float | None]:
    """The value of a text if a point marks the decimals, and if a comma does; None if invalid."""
    if not text.isascii():
        text = text.translate(PLAIN_CHARACTERS)
    text = text.removesuffix(unit_in(text)).rstrip()
    point, comma = NUMERAL["."].fullmatch(text), NUMERAL[","].fullmatch(text)
    return (
        point and float(text.replace(point[1], "") if point[1] else text),
        comma and float((text.replace(comma[1], "") if comma[1] else text).replace(",", ".")),
    )


def unit_in(text: str) -> str:
    """The unit in a cell such as '10.4 m', or nothing."""
    found = not text[-1:].isdigit() and WITH_UNIT.fullmatch(text)
    return found[1] or found[2] if found else ""


def without_sign(text: str) -> str:
    """'0.5' from '< 0.5'."""
    return text.lstrip("<>≤≥= ")


def parse_cells(cells: pd.DataFrame, what: str) -> NDArray[np.float64]:
    """Convert cells of mixed type to floats, refusing text and dates. Gaps become NaN."""
    faults: list[str] = []
    names, rows = [], dict[object, None]()
    texts: set[str] = set()
    for name, column in cells.items():
        present = column.dropna()
        if pd.api.types.infer_dtype(present) in ("floating", "integer", "boolean", "empty"):
            continue
        unusable = present[~present.map(_is_number).to_numpy(bool)]
        # A text column of digits alone holds identifiers; beside "<0.5", digits are readings.
        worded = unusable[pd.to_numeric(unusable.astype(str), errors="coerce").isna().to_numpy()]
        shown = worded if len(worded) else unusable
        if len(shown):
            words = shown.astype(str).unique()
            texts.update(words[:1000])
            names.append(name)
            rows |= dict.fromkeys(shown.index.tolist())
            faults.append(
                f"column {name!r} holds {listing(words, 4)} in rows {listing(shown.index, 6)}"
            )
    if faults:
        raise DataError(
            f"{what} has text where numbers are needed: {_joined(faults)}. {_remedy(texts)}",
            names,
            rows,
        )
    return cells.where(cells.notna(), np.nan).to_numpy(np.float64)


def refuse_non_finite(values: pd.DataFrame, what: str) -> None:
    """Raise a DataError that names the empty, infinite or enormous cells."""
    for bad, kind, remedy in (
        (values.isna(), "empty cells", "Fill them in, or drop those rows with mv.drop_incomplete."),
        (values.abs() == np.inf, "infinite values", "For the log of zero, see mv.replace_zeros."),
        (values.abs() > 1e140, "values too large to square", "Rescale or remove them."),
    ):
        if bad.any(axis=None):
            where = locate(bad.to_numpy(), values.index, values.columns)
            raise DataError(
                f"{what} has {kind}: {where}. {remedy}",
                values.columns[bad.any()],
                values.index[bad.any(axis=1)],
            )


def refuse_coded_categories(frame: pd.DataFrame, what: str) -> None:
    """Refuse numbers that only name categories. Ordered categories count as scores."""
    coded = [
        name
        for name, kind in zip(frame.columns.tolist(), frame.dtypes.tolist(), strict=True)
        if isinstance(kind, pd.CategoricalDtype)
        and not kind.ordered
        and kind.categories.dtype.kind in "iuf"
    ]
    if coded:
        raise DataError(
            f"{what} has categorical columns: {listing(coded)}. Their numbers are labels, not "
            "measurements. Leave them out or, if they are measured, use .astype(float).",
            coded,
        )


def locate(bad: NDArray[np.bool_], rows: pd.Index, columns: pd.Index) -> str:
    """Name the marked cells, column by column."""
    marked = zip(columns, bad.T, strict=True)
    return _joined([f"column {c!r}, rows {listing(rows[at], 6)}" for c, at in marked if at.any()])


def _is_number(cell: object) -> bool:
    return hasattr(cell, "__float__") and not isinstance(
        cell, str | bytes | np.complexfloating | np.datetime64 | np.timedelta64
    )


def _joined(faults: list[str]) -> str:
    rest = f"; and {len(faults) - 8} more columns" if len(faults) > 8 else ""
    return "; ".join(faults[:8]) + rest


def _remedy(texts: set[str]) -> str:
    kinds = {kind_of(text.strip()) for text in texts}
    if Kind.BELOW in kinds:
        return (
            "For readings below detection, use mv.replace_below_detection or "
            "mv.impute_below_detection."
        )
    if Kind.ABOVE in kinds:
        return "For readings above the range of the instrument, use mv.replace_above_detection."
    return "Select the measured columns only, and correct any mistyped cell."

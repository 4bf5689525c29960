"""Find the rows of statistics and of limits, by their labels or, in any language, their values."""

import re
from collections import Counter
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...core.cells import Kind
from ...core.table import Array
from ..measurements import Mask
from ..vocabulary import (
    CONTROL_LABEL,
    ID_NAME,
    LIMITS_LABEL,
    STATISTIC_LABEL,
    SUMMARY_LABEL,
    names_limits,
    shape,
)
from .body import Body
from .columns import Column
from .grid import cell_text

# Searches all the labels of a column at once, each after a line end. Plain IDs are passed over.
SUMMARY_OR_LIMITS = re.compile(
    rf"\n(?!\d\d|[^\s=]*+(?<=\d)$)(?:{SUMMARY_LABEL.pattern}|(?:{LIMITS_LABEL.pattern})$)",
    re.IGNORECASE | re.MULTILINE,
)
LONGEST_FOOT = 12  # more rows of statistics than a table has under it
ROWS_SEARCHED = 100  # at each end; all are searched once any statistic is found there
COLUMNS_COMPARED = 8

Rows = NDArray[np.intp]
# The rows whose label leaves room for doubt, and whether it is odd: unlike those of the samples.
Suspects = dict[int, bool]


def find_summaries(
    body: Body, samples: Mask, measured: list[Column], labels: list[Column]
) -> tuple[set[int], list[int]]:
    """The rows that do not seem to be samples, and those of them that hold detection limits."""
    named_as_ids = [column for column in labels if ID_NAME.fullmatch(column.name)]
    no_ids = Column.of(np.zeros(len(samples), np.intp), [""])
    ids = max(named_as_ids or labels, key=lambda column: len(column.texts), default=no_ids)
    found, hinted = _by_label(body, samples, ids, labels + measured[:1])
    if measured and measured[0].is_first:  # a word among sample numbers or depths is a label
        hinted.update(np.flatnonzero(measured[0].holds(Kind.WORD)).tolist())
    rows = np.setdiff1d(np.flatnonzero(samples), list(found), assume_unique=True)
    # Among the samples, "LOR" could be one of them.
    limits = [j for j in found if names_limits(body.label(j)) and j > rows.max(initial=-1)]

    if len(rows) > 2 and (suspects := _suspects(ids, rows, hinted, ROWS_SEARCHED)):
        if _could_be_from_write_table(body, measured):
            # Its rows were all samples, so an odd label is no evidence, and values must prove it.
            suspects = dict.fromkeys(suspects, False)
        compared = measured[:: len(measured) // COLUMNS_COMPARED + 1]
        values = [c.values("," if "," in c.evidence else ".") for c in compared]
        ends = dict([*suspects.items()][:LONGEST_FOOT] + [*suspects.items()][-LONGEST_FOOT:])
        if first := _statistics(values, ids, rows, ends, found):
            # A label that names a statistic once does so wherever it breaks the pattern.
            every, words = _suspects(ids, rows, hinted, len(rows)), {*map(ids.cell, first)} - {""}
            found |= {j for j in every if ids.cell(j) in words}
            found |= _statistics(values, ids, rows, every, found)
        found |= {j for j in suspects if suspects[j] and STATISTIC_LABEL.fullmatch(ids.cell(j))}
        for j in _limits_at_ends(values, rows, suspects):
            found.add(j)
            # Cells such as "<0.5" confirm a row that has no label and holds 0.5.
            cells = zip(map(cell_text, body.row(j)), body.columns, strict=False)
            if labels and not ids.cell(j) and any(f"<{x}" in c.texts for x, c in cells):
                limits.append(j)
        # A first row of far larger values may give atomic masses, wavelengths or sieve sizes.
        if suspects.get(top := int(rows[0])) and "9" not in shape(ids.cell(top)):
            pairs = [(x[top], np.nan_to_num(abs(x[rows[1:]])).max()) for x in values]
            if not ids.cell(top) or all(value > most for value, most in pairs):
                found.update(top for value, most in pairs if value > 10 * most > 0)

    # A label such as "n" or "range" counts only next to a summary.
    for j, step in product(list(found), (-1, 1)):
        while 0 <= (j := j + step) < len(samples) and STATISTIC_LABEL.fullmatch(body.label(j)):
            found.update([j] if samples[j] else [])
    return found, limits


def _could_be_from_write_table(body: Body, measured: list[Column]) -> bool:
    """Python writes 2.0 and 2.5 in a column where a spreadsheet has 2 and 2.5, or 2.00 and 2.50."""
    if not body.grid.is_saved_like_ours or body.header.title:
        return False
    rows = body.grid.rows[body.header.start :][:ROWS_SEARCHED]
    for column in measured:
        cells = "\n".join(str(row[column.place]) for row in rows if len(row) > column.place)
        if re.search(r"(?m)^-?\d+\.\d+0$", cells) or (
            "." in cells and re.search(r"(?m)^-?\d+$", cells)
        ):
            return False
    return True


def _by_label(
    body: Body, samples: Mask, ids: Column, columns: list[Column]
) -> tuple[set[int], set[int]]:
    """The rows that are named by a word such as "Mean", and those that only contain one."""
    found, hinted, n = set[int](), set[int](), samples.sum()
    for column in columns:
        texts = column.texts
        if words := {m[0][1:] for m in SUMMARY_OR_LIMITS.finditer("\n" + "\n".join(texts))}:
            marked = np.flatnonzero(np.isin(texts, list(words))[column.codes] & samples).tolist()
            # In a column of categories, "Total" is a kind of analysis and "SD" may be a state.
            is_ids = column is ids and len(texts) > (n - len(marked)) / 2 + 2
            found.update(j for j in marked if is_ids or body.label(j) in words)
            hinted.update(marked if 2 * len(marked) < n else [])
    return found, hinted


def _suspects(ids: Column, rows: Rows, hinted: set[int], reach: int) -> Suspects:
    """The suspects among so many rows at each end."""
    labels = {j: ids.cell(j) for j in np.union1d(rows[:reach], rows[-reach:]).tolist()}
    counts = Counter(labels.values())
    shapes = {label: shape(label) for label in counts}
    usual = Counter(shapes[label] for label in labels.values()).most_common(1)[0][0]
    are_numbered, are_distinct = "9" in usual, len(counts) > len(labels) / 2
    suspects = {}
    for j, label in labels.items():
        if label.startswith("'") or CONTROL_LABEL.fullmatch(label):
            continue
        if j in hinted or (shapes[label] != usual if are_numbered else are_distinct and not label):
            suspects[j] = True
        elif not are_numbered:
            # Among names, a statistic stands at an end, or has a name that recurs in each group.
            at_end = j == rows[0] or j >= rows[-LONGEST_FOOT:][0]
            if (at_end if counts[label] == 1 else are_distinct) or (j == rows[-1] and not label):
                suspects[j] = False
    return suspects


def _statistics(
    values: list[Array], ids: Column, rows: Rows, suspects: Suspects, known: set[int]
) -> set[int]:
    """The rows that hold a statistic of their group, or of all the samples above them."""
    found = set[int]()
    for j, odd in suspects.items():
        above = rows[rows < j]
        last = above.max(initial=-1)
        group_start = max((k for k in found | known if k < last), default=-1)
        blocks = [above[above > start] for start in {-1, group_start}]
        pairs = ([(x[j], x[block]) for x in values] for block in blocks)
        # Statistics come together, but a label with a number may begin the next group.
        follows = odd and max(found, default=-1) > last and "9" not in shape(ids.cell(j))
        if j in known or follows or any(_is_statistic(pair, odd) for pair in pairs):
            found.add(j)
            rows = rows[rows != j]
    return found


def _limits_at_ends(values: list[Array], rows: Rows, suspects: Suspects) -> list[int]:
    """Those of the first two and the last two rows that seem to hold lower or upper limits."""
    ends = [j for j in rows[[0, 1, -2, -1]].tolist() if j in suspects]
    found = []
    for j in ends:
        others = rows[~np.isin(rows, [end for end in ends if end == j or suspects[end]])]
        if _is_limit([(x[j], x[others]) for x in values], suspects[j]):
            found.append(j)
    return found


def _is_statistic(columns: list[tuple[float, Array]], odd_label: bool) -> bool:
    """Whether most values are one same statistic of their columns, more exactly than by chance."""
    agree, chance = np.zeros(6), np.ones(6)
    filled = [(v, x[np.isfinite(x)]) for v, x in columns if 0 < abs(v) < np.inf]
    for value, x in filled:
        if len(x) > 2 - odd_label and (sd := x.std(ddof=1)) > 0:
            middle = np.median(x) if len(x) < 5000 else np.nan
            statistics = np.array([x.sum(), x.mean(), sd, middle, x.min(), x.max()])
            last_place = 10.0 ** -len(cell_text(value).partition(".")[2])
            agrees = abs(value - statistics) < 0.6 * last_place
            # An ordinary sample seldom agrees if the value is precise, or far from the mean.
            z = min(abs(value - x.mean()) / sd, 3)
            by_chance = max(last_place / sd * np.exp(-(z**2) / 2), np.mean(x == value))
            agree, chance = agree + agrees, chance * np.where(agrees, min(by_chance, 1), 1)
    convincing = (agree > max(1, len(filled) / 2)) & (chance < (0.02 if odd_label else 1e-4))
    is_repeat = np.all([x == v for v, x in columns], axis=0).any()
    return bool(convincing.any() and not is_repeat)


def _is_limit(columns: list[tuple[float, Array]], odd_label: bool) -> bool:
    """Whether the values are round numbers that lie beyond those of all the samples."""
    pairs = [(v, x[x > 0]) for v, x in columns if v > 0 and (x > 0).any()]
    if len(pairs) < 3 - odd_label or len(columns[0][1]) < (2 if odd_label else 5):
        return False
    beyond = np.mean([(v <= x.min(), v > x.max()) for v, x in pairs], axis=0).max()
    is_round = [[float(f"{a:.1g}") == a for a in (v, x[0], x[-1])] for v, x in pairs]
    own, *others = np.mean(is_round, axis=0)
    return bool(beyond >= 0.75 and own - (0 if odd_label else np.mean(others)) > 0.5)

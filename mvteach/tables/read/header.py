"""Find the header among the first rows, with the title above it and the units beside it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice

from ...core.cells import Kind, kind_of
from ...core.errors import DataError, listing
from ..vocabulary import ID_NAME, METHOD_LABEL, UNIT, UNITS_LABEL, names_limits
from .grid import Cell, Grid, cell_text, is_enough

COLUMNS_JUDGED = 200
DIGITS = re.compile(r"\d+")
NUMBER, STAND_IN, WORD = Kind.NUMBER, Kind.GAP, Kind.WORD


@dataclass
class Header:
    """What stands above the data. ``start`` is the position in the grid of the row after it."""

    cells: list[str]
    start: int
    units: dict[int, str] = field(default_factory=dict)
    limits: list[Cell] = field(default_factory=list)
    title: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    others: list[list[Cell]] = field(default_factory=list)  # methods, or a row of headings above


class _Head:
    """The first rows that hold anything, and which columns are mostly numbers in them."""

    def __init__(self, grid: Grid, first: int) -> None:
        self.grid = grid
        self.rows: dict[int, list[Cell]] = {}
        cells = 0
        for k in range(first, len(grid.rows)):
            if is_enough(len(self.rows), cells):
                break
            if filled := len(grid.rows[k]) - grid.rows[k].count(""):
                self.rows[k], cells = grid.rows[k], cells + filled
        if not self.rows:
            raise DataError("The file holds no table: it is empty. Export it again.")
        self.kinds = {}
        for k, row in self.rows.items():
            places = islice((c for c, cell in enumerate(row) if cell != ""), COLUMNS_JUDGED)
            self.kinds[k] = {c: _broad_kind(row[c]) for c in places}
        # Rows vote by the numbers in them, so that many lines of prose cannot outvote a table.
        votes: Counter[tuple[int, int]] = Counter()
        for kinds in self.kinds.values():
            numbers = list(kinds.values()).count(NUMBER)
            votes[len(kinds), max(kinds) + 1] += len(kinds) * (1 + 20 * numbers)
        self.filled, self.extent = votes.most_common(1)[0][0]
        self.wide = [k for k in self.rows if self._is_wide(k)]
        tally = Counter(pair for k in self.wide for pair in self.kinds[k].items())
        self.numeric = [
            c
            for c in sorted({c for c, _ in tally})
            if tally[c, NUMBER] + tally[c, STAND_IN] >= max(tally[c, WORD] - 3, 1)
            and (tally[c, NUMBER] or tally[c, STAND_IN] > tally[c, WORD])
        ]
        self.first_id = next((self.label(k) for k in self.wide if self._has_numbers(k)), "")

    def _is_wide(self, k: int) -> bool:
        kinds = self.kinds[k]
        if self.grid.separator == " " and NUMBER not in kinds.values():
            return len(kinds) == self.filled
        # Two cells are a key and its value, unless the table itself is that narrow.
        is_full = len(kinds) >= min(self.filled // 2 + 1, self.filled - 1)
        return is_full and max(kinds) + 1 >= min(self.extent, 3)

    def in_numeric(self, k: int) -> list[Kind]:
        return [self.kinds[k][c] for c in self.numeric if c in self.kinds[k]]

    def label(self, k: int) -> str:
        return cell_text(self.rows[k][min(self.kinds[k])])

    def is_data(self, k: int) -> bool:
        return self._has_numbers(k) or self.has_id(k)

    def _has_numbers(self, k: int) -> bool:
        kinds = self.in_numeric(k)
        return kinds.count(NUMBER) >= max(kinds.count(WORD), 1) and not self.is_limits(k)

    def has_id(self, k: int) -> bool:
        """Whether a row is labelled like 'KS-9', and the first row with numbers like 'KS-10'."""
        could_be_header = k <= self.wide[0] and WORD in self.in_numeric(k)
        stem = DIGITS.split(self.label(k))
        is_numbered = len(stem) > 1 and kind_of(self.label(k)) == WORD
        return is_numbered and stem == DIGITS.split(self.first_id) and not could_be_header

    def is_unmeasured(self, k: int) -> bool:
        """A row such as 'Oulu, bdl, <2'. It is a sample, unless '<2' is the name of a column."""
        stand_ins = set(self.in_numeric(k)) == {STAND_IN}
        return stand_ins and not ID_NAME.fullmatch(self.label(k)) and not self.is_limits(k)

    def is_limits(self, k: int) -> bool:
        return names_limits(self.label(k))

    def is_units(self, k: int) -> bool:
        # A name can stand in the row of units, merged down from above or under an empty cell.
        above = dict(enumerate(self.rows.get(k - 1, [])))
        cells = {c: str(self.rows[k][c]) for c, what in self.kinds[k].items() if what == WORD}
        words = [
            word for c, word in cells.items() if c in self.numeric or above.get(c) not in (word, "")
        ]
        units = sum(bool(UNIT.fullmatch(word)) for word in words)
        # Words such as "m" are units if they stand over numbers, or in a row that names no sample.
        unlabelled = self.numeric and 0 not in self.kinds[k] and 0 in self.kinds.get(k + 1, ())
        in_place = self.in_numeric(k).count(WORD) or unlabelled or self.grid.separator == " "
        return bool(in_place and not self.is_data(k) and 2 * units > len(words))

    def is_remark(self, k: int) -> bool:
        """A row such as 'Method, XRF, XRF', or one of words over the numbers with no sample."""
        first = min(min(self.kinds[other]) for other in self.wide)
        unlabelled = first not in self.kinds[k] and set(self.in_numeric(k)) == {WORD}
        return unlabelled or bool(METHOD_LABEL.fullmatch(self.label(k)))


def _broad_kind(cell: Cell) -> Kind:
    """All that stands in place of a number counts alike. '5 J' does so, but '5J' may be a name."""
    kind = WORD if kind_of(cell) == Kind.FLAGGED and str(cell).isalnum() else kind_of(cell)
    return kind if kind in (NUMBER, WORD) else STAND_IN


def find_header(grid: Grid, number: int | None, named: bool) -> Header:
    """Locate the header, or take it from row ``number``. If ``named``, there need be none."""
    if number is not None and number not in grid.numbers:
        raise DataError(f"header={number!r} is not a row of the file. Rows are counted from 1.")
    at = None if number is None else grid.numbers.index(number)
    head = _Head(grid, at or 0)
    if at is None:
        at = _choose(head, named)
    if at is None:
        start = next(k for k in head.wide if head.is_data(k) or head.is_unmeasured(k))
        while start - 1 in head.rows and head.has_id(start - 1):
            start -= 1
        header, above = Header([], start), start
    else:
        names = [" ".join(cell_text(cell).split()) for cell in grid.rows[at]]
        header, above = Header(names, at + 1), at
        _read_rows_beside(head, at, header)
        header.cells = _distinct_names(header)
    header.title = [text for row in grid.rows[:above] if (text := grid.prose(row))]
    return header


def _choose(head: _Head, named: bool) -> int | None:
    first = next((k for k in head.wide if head.is_data(k)), None)
    if first is None:
        return head.wide[0]
    above = [k for k in head.wide if k < first and not head.is_limits(k)]
    above = [k for k in above if set(head.in_numeric(k)) - {STAND_IN} or k == head.wide[0]]
    numbers = head.grid.numbers
    if named and all(map(head.is_unmeasured, above)):
        return None
    # Names can be numbers, as in "Sample, 2000, 1000, 500" over the weights on each sieve.
    labels = [head.label(k) for k in head.wide]
    if ID_NAME.fullmatch(head.label(first)) and labels.count(head.label(first)) == 1:
        return _only([*above[-1:], first], numbers)
    if not above:
        before = max((k for k in head.rows if k < first), default=None)
        if before == first - 1 and head.grid.separator and len(head.rows[before]) < head.extent:
            raise DataError(
                f"Row {numbers[first]} has more cells than the row of names above it. If its "
                "commas are decimal commas, pass separator=';'. Otherwise name each column with "
                "names=[...], or put quotation marks round cells that hold the separator."
            )
        raise DataError(
            f"No header was found above the numbers, which begin in row {numbers[first]}. If that "
            f"row holds the column names, pass header={numbers[first]}; if a later row does, "
            "give its number. If the file has no names, "
            "give them as names=[...]. If the cells are split wrongly, pass separator=."
        )
    nearest = above[-1]
    last_id = max((k for k in above if ID_NAME.fullmatch(head.label(k))), default=0)
    # Each test narrows the choice, unless it would leave nothing. A header is no row of units or
    # methods, names every column of numbers, repeats no name, has no blank row under it, and does
    # not stand above a row that names the IDs unless it has a first name of its own.
    for test in (
        lambda k: not head.is_units(k) and not UNITS_LABEL.fullmatch(head.label(k)),
        lambda k: not METHOD_LABEL.fullmatch(head.label(k)),
        lambda k: all(c in head.kinds[k] for c in head.numeric if c < head.extent),
        lambda k: len({head.rows[k][c] for c in head.kinds[k]}) == len(head.kinds[k]),
        lambda k: all(row in head.rows for row in range(k, nearest)),
        lambda k: 0 in head.kinds[k] or k >= last_id,
    ):
        above = [k for k in above if test(k)] or above
    return _only(above, numbers)


def _only(above: list[int], numbers: list[int]) -> int:
    if len(above) > 1:
        raise DataError(
            f"Rows {listing(numbers[k] for k in above)} could each be the header. Choose one, as "
            f"in header={numbers[above[-1]]}, and leave out any below it with skip_rows=[...]."
        )
    return above[0]


def _read_rows_beside(head: _Head, at: int, header: Header) -> None:
    """Take the units, detection limits and methods that a laboratory lists beside the names."""
    if at - 1 in head.rows and head.is_units(at - 1):
        header.units = _units(head, at - 1, header.cells)
    elif at - 1 in head.rows:
        header.others.append(head.rows[at - 1])
    for k in (k for k in head.rows if k > at):
        labelled = UNITS_LABEL.fullmatch(head.label(k)) and not head.is_data(k)
        if labelled or head.is_units(k):
            header.units = _units(head, k, header.cells)
            # The name of a column of labels often stands a row lower than the others.
            for c, name in enumerate(header.cells):
                if not name and c not in head.numeric:
                    header.cells[c] = header.units.pop(c, "")
        elif not head.grid.prose(head.rows[k]).strip("-–—=:,; "):
            pass  # a ruled line, or dashes for "no unit"
        elif head.is_limits(k) and not header.limits:
            header.limits = head.rows[k]
        elif late := _late_names(head, k, header.cells):
            header.cells = [late.get(c, name) for c, name in enumerate(header.cells)]
        elif head.is_remark(k):
            header.notes.append(head.grid.prose(head.rows[k]))
            header.others.append(head.rows[k])
        else:
            return
        header.start = k + 1


def _late_names(head: _Head, k: int, names: list[str]) -> dict[int, str]:
    """Names such as 'Sample, Type' on a row of their own, under gaps in the header."""
    late = {c: cell_text(head.rows[k][c]) for c in head.kinds[k]}
    fit = all(names[c : c + 1] == [""] and what == WORD for c, what in head.kinds[k].items())
    return late if fit and any(map(ID_NAME.fullmatch, late.values())) else {}


def _units(head: _Head, k: int, names: list[str]) -> dict[int, str]:
    row = [cell_text(cell) for cell in head.rows[k]]
    places = list(range(len(row)))
    if head.grid.separator == " " and len(row) != len(names):
        places = [c for c in head.numeric if c >= len(names) - len(row)]
        if len(row) != len(places) or any(c in head.numeric for c in range(1, places[0])):
            number = head.grid.numbers[k]
            raise DataError(
                f"Row {number} has {len(row)} units for {len(names)} columns, and spaces do not "
                f"show which is whose. Pass skip_rows=[{number}]."
            )
    return {
        c: unit[1:-1] if unit[0] + unit[-1] in ("()", "[]") else unit
        for c, unit in zip(places, row, strict=True)
        if unit.strip("-–") and unit not in names[c : c + 1] and not UNITS_LABEL.fullmatch(unit)
    }


def _distinct_names(header: Header) -> list[str]:
    """Tell repeated names apart by their units, their methods or a row of headings above."""
    names, counts = list(header.cells), Counter(header.cells)
    choices = [header.units]
    for row in header.others:  # a heading also covers the empty cells to its right
        cells = [cell_text(cell) for cell in row] + [""] * len(names)
        spread: Iterator[str] = accumulate(cells, lambda left, cell: cell or left)
        choices.append(dict(enumerate(spread)))
    for tags in choices:
        pairs = Counter((name, tags.get(c)) for c, name in enumerate(header.cells))
        unclear = {name for (name, _), count in pairs.items() if count > 1}
        for c, name in enumerate(header.cells):
            if name and counts[name] > 1 and name not in unclear and names[c] == name:
                names[c] = f"{name} ({tags[c]})" if tags.get(c) else name
    return names

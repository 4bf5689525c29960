"""The role of each row under the header: a sample, a note, or something that must be refused."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ...core.cells import Kind, kind_of
from ...core.errors import DataError
from ..vocabulary import shape
from .body import NO_SAMPLES, Body
from .columns import Column
from .summaries import find_summaries


class Role(IntEnum):
    """What a row is. A doubtful row is a sample or a note, as the caller decides."""

    BLANK = 0
    COMMENT = 1  # starts with "#", and may stand among the samples
    NOTE = 2  # must stand below the samples
    LIMITS = 3
    DOUBTFUL = 4
    SAMPLE = 5


Roles = NDArray[np.int8]


def find_roles(body: Body, summary_rows: str | None) -> Roles:
    """Give each row its role, so that none is left doubtful."""
    used = [column for column in body.columns if column.is_used]
    # A line of prose fills one cell, and must not decide what its column holds.
    full = body.count(column.filled for column in used) >= min(2, len(used))
    measured: list[Column] = []
    labels: list[Column] = []
    for column in used:
        (measured if column.holds_readings(full) else labels).append(column)

    roles = _roles_by_cells(body, measured, labels)
    _refuse_misplaced_notes(body, roles)
    if summary_rows != "keep":
        summaries, limits = find_summaries(body, roles >= Role.DOUBTFUL, measured, labels)
        roles[list(summaries)] = Role.DOUBTFUL
        if len(limits) == 1 and body.header.limits in ([], body.row(limits[0])):
            roles[limits] = Role.LIMITS
    doubtful = np.flatnonzero(roles == Role.DOUBTFUL).tolist()
    if doubtful and summary_rows is None:
        raise body.refusal(
            doubtful,
            "looks like a summary, a row of limits or a note, and not like a sample",
            "Pass summary_rows='drop' to move such rows to attrs['notes'], or "
            "summary_rows='keep' if they are samples. To leave out only some, add "
            "skip_rows=[...]. Detection limits are read from a row labelled LOD.",
        )
    roles[doubtful] = Role.SAMPLE if summary_rows == "keep" else Role.NOTE
    if not (roles == Role.SAMPLE).any():
        raise DataError(NO_SAMPLES)
    return roles


def _roles_by_cells(body: Body, measured: list[Column], labels: list[Column]) -> Roles:
    """A row full of readings is a sample. The few other rows are judged one by one."""
    worded = [column for column in measured if column.has_text]
    words = body.count(column.holds(Kind.WORD) for column in worded)
    gaps = body.count(column.holds(Kind.GAP) for column in worded)
    readings = body.count(column.filled for column in measured) - words - gaps
    filled = readings + words + body.count(column.filled for column in labels)
    full = (2 * readings > len(measured)) & (words < readings) if measured else filled > 1
    if len(measured) + len(labels) == 1 or not full.any():
        full = filled > 0
    known = np.flatnonzero(full) if full.any() else np.array([0])
    last, some = known[-1], known[:: len(known) // 200 + 1]
    id_shapes = {shape(column.cell(j)) for column in labels[:1] for j in some} - {""}

    def role_of(j: int, follows_blank: bool, is_apart: bool) -> Role:
        row = body.row(j)
        cells = [row[c.place] for c in measured if c.place < len(row) and row[c.place] != ""]
        n_words, n_readings = words[j], len(cells) - words[j]
        label = shape(labels[0].cell(j)) if labels else ""
        has_id = label in id_shapes and "9" in label
        if body.label(j).startswith("#") and not (n_readings or has_id):
            return Role.COMMENT
        are_names = n_words == len(set(cells)) == len(cells) > len(measured) / 2
        if are_names and j < last and (follows_blank or (len(cells) > 1 and not has_id)):
            raise _second_table(body, j)
        if label and len(cells) > len(set(cells)) == 1:
            n_readings = len(cells)  # one word all along the row, such as "lost"
        if not n_readings:
            return Role.SAMPLE if has_id or (label in id_shapes and not is_apart) else Role.NOTE
        if label in id_shapes or j < last:
            return Role.SAMPLE
        if n_words > n_readings:
            return Role.NOTE if is_apart else Role.DOUBTFUL
        return Role.DOUBTFUL if is_apart and label and readings[j] else Role.SAMPLE

    roles = np.full(len(full), Role.SAMPLE, np.int8)
    sparse = (readings > 0) & (words == 0) & (np.arange(len(full)) < last)
    is_apart = False  # whether a blank row has been passed since the last full row
    for j in np.flatnonzero(~full & ~sparse).tolist():
        if body.label(j):
            roles[j] = role_of(j, j > 0 and roles[j - 1] == Role.BLANK, is_apart)
        else:
            roles[j] = Role.BLANK
            is_apart |= j > last
    return roles


def _refuse_misplaced_notes(body: Body, roles: Roles) -> None:
    """Text among the samples may name a group, and notes full of numbers are another table."""
    notes = np.flatnonzero(roles == Role.NOTE).tolist()
    last = np.flatnonzero(roles >= Role.DOUBTFUL).max(initial=0)
    if inside := [j for j in notes if j < last]:
        numbers = body.numbers[inside].tolist()
        raise body.refusal(
            inside,
            "holds text but no sample, inside the table",
            f"If it names a group, give the groups a column of their own. To leave it out, pass "
            f"skip_rows={numbers[:50]}. If another table starts there, pass "
            f"last_row={numbers[0] - 1}.",
        )
    numbered = [j for j in notes if [*map(kind_of, body.row(j))].count(Kind.NUMBER) > 1]
    if len(numbered) > 1 and body.grid.separator != " ":
        raise _second_table(body, notes[max(notes.index(numbered[0]) - 1, 0)])


def _second_table(body: Body, j: int) -> DataError:
    number = body.numbers[j]
    return body.refusal(
        [j],
        "seems to start a second table, or to repeat the header",
        f"Read the first table with last_row={number - 1} and the second with header={number}. "
        f"If the table just continues, pass skip_rows=[{number}].",
    )

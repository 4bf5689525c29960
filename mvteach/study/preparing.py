"""From the file to numbers that a method can use: read, correct, mend and transform."""

import inspect
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import DataError, listing
from ..core.record import add_step, without_record
from ..stats.compositions import balances, clr
from ..tables.measurements import in_words, plain_spelling
from ..tables.read import read_table
from ..tables.remedies.detection import (
    impute_below_detection,
    replace_above_detection,
    replace_below_detection,
)
from ..tables.remedies.gaps import drop_incomplete, gap_costs, mark_missing
from ..tables.remedies.labels import merge_labels
from ..tables.remedies.zeros import replace_count_zeros, replace_zeros
from .settings import Settings, SettingsError, advising


def read(s: Settings) -> pd.DataFrame:
    """The table as the file has it, with its rows numbered from 0."""
    if isinstance(s.FILE, pd.DataFrame):
        return s.FILE.reset_index(drop=True)
    options = list(inspect.signature(read_table).parameters)[1:]
    if strangers := [option for option in s.READING if option not in options]:
        raise SettingsError(f"READING has {listing(strangers)}. Choose from {listing(options)}.")
    with advising('Check FILE. An option such as sheet="A" is written READING = {"sheet": "A"}.'):
        return read_table(s.FILE, **s.READING)


def names_of(raw: pd.DataFrame, s: Settings) -> pd.Series:
    """What to call each sample: its ID or, if it has none, its row number."""
    rows = "row " + raw.index.to_series().astype(str)
    return raw[s.ID].astype(str).fillna(rows) if s.ID else rows


def corrected(raw: pd.DataFrame, s: Settings) -> pd.DataFrame:
    """Apply CORRECTIONS and LEAVE_OUT, and record them."""
    table, names, rows = raw.copy(), names_of(raw, s), range(len(raw))
    for correction in s.CORRECTIONS:
        if not isinstance(correction, tuple | list) or len(correction) != 4:
            raise SettingsError("Write CORRECTIONS as [(row, column, wrong value, right value)].")
        row, column, wrong, right = correction
        start = "If this is a new file, start with CORRECTIONS = []."
        if row not in rows or column not in list(raw):
            raise SettingsError(f"The file has no row {row!r} in a column {column!r}. {start}")
        found = raw[column].astype(object)[row]
        if not (found == wrong or (wrong is None and pd.isna(found))):
            raise SettingsError(f"Row {row} of {column} holds {found!r}, not {wrong!r}. {start}")
        table[column] = table[column].astype(object).mask(raw.index == row, right)
        add_step(table, f"For {names[row]}, {column!r} was corrected from {wrong} to {right}.")
    for row in s.LEAVE_OUT:
        if row not in rows:
            raise SettingsError(f"LEAVE_OUT takes row numbers from 0 to {rows[-1]}, not {row!r}.")
    if s.LEAVE_OUT:
        add_step(table, f"These samples were excluded: {in_words(names[s.LEAVE_OUT], 20)}.")
    return table.infer_objects().drop(index=s.LEAVE_OUT)


def filled(table: pd.DataFrame, s: Settings) -> pd.DataFrame:
    """Turn codes into gaps, give a value to each reading beyond a limit, and merge spellings."""
    with advising("Check MISSING and LEAVE_OUT."):
        if s.MISSING:
            table = mark_missing(table, s.MISSING, columns=s.variables + s.SITES)
    amounts = s.PARTS + s.LOGGED
    forms: dict[str, Any] = {"blank": s.EMPTY_IS_BELOW, "negative": s.NEGATIVE_IS_BELOW}
    try:
        if s.BELOW_DETECTION == "impute" and amounts:
            zero = [name for name in amounts if name in s.LIMITS]
            own = {form: [n for n in names if n in amounts] for form, names in forms.items()}
            table = impute_below_detection(table, s.LIMITS, columns=amounts, zero=zero, **own)
        table = replace_below_detection(table, limits=s.LIMITS, columns=s.variables, **forms)
    except DataError as error:
        raise SettingsError(_in_terms_of_settings(str(error))) from error
    with advising("Give such a cell a value in CORRECTIONS, or add its text to MISSING."):
        table = replace_above_detection(table, columns=s.variables)
    return merge_labels(table, [s.GROUPS, *s.SITES] if s.GROUPS else s.SITES)


def _in_terms_of_settings(message: str) -> str:
    for call, setting in {
        "Pass limits=": "Set LIMITS = ",
        "columns=[...]": "PARTS or LOGGED",
        "use mv.replace_below_detection": 'set BELOW_DETECTION = "substitute"',
        "Use mv.mark_missing first": "Add the code to MISSING",
    }.items():
        message = message.replace(call, setting)
    named = any(name in message for name in ("LIMITS", "BELOW_DETECTION", "MISSING"))
    return message if named else f"{message} Check LIMITS."


def is_unknown(table: pd.DataFrame, s: Settings) -> pd.Series:
    """True for each sample that is to be classified, because its group is not given."""
    if not s.GROUPS:
        return pd.Series(False, table.index)
    # The spelling that the reader listed may since have been merged with a commoner one.
    unknown = set(map(plain_spelling, ["", *s.UNKNOWN_LABELS]))
    return table[s.GROUPS].isna() | table[s.GROUPS].astype(object).map(plain_spelling).isin(unknown)


def complete(table: pd.DataFrame, s: Settings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The samples that have every value, and what the gaps in each column cost."""
    gaps = without_record(table)[s.variables + s.SITES].isna()
    gaps.loc[is_unknown(table, s), s.SITES] = False  # an unknown sample needs no site
    costs = gap_costs(gaps)
    if (~gaps.any(axis=1)).sum() < 3:
        if costs.empty:
            raise SettingsError("Fewer than three samples are left. Check FILE and LEAVE_OUT.")
        worst = costs.index[0]
        raise SettingsError(
            f"Fewer than three samples have every value. The emptiest column is {worst!r}, so "
            f"take it out of {'SITES' if worst in s.SITES else s.list_of(worst)}."
        )
    table = drop_incomplete(table, s.variables)
    if (siteless := gaps.loc[table.index].any(axis=1)).any():
        table = table[~siteless]
        add_step(table, f"Samples with no recorded site were left out ({siteless.sum():,}).")
    costs.columns = ["empty cells", "samples regained without this column"]
    return table, costs


def numeric(table: pd.DataFrame, s: Settings) -> pd.DataFrame:
    """Stop at any cell that cannot be used, and replace the zeros that have a limit."""
    numbers = without_record(table)[s.variables].apply(pd.to_numeric, errors="coerce")
    for name, x in numbers.items():
        setting = s.list_of(name)
        if len(words := table.loc[~np.isfinite(x), name].head(3)):
            raise SettingsError(
                f"{name} holds text: {listing(words)} in rows {words.index.tolist()}. If it means "
                "'not measured', add it to MISSING. Otherwise give the value in CORRECTIONS."
            )
        if setting != "UNCHANGED" and (x < 0).any():
            raise SettingsError(
                f"{name} has negative values, first in rows {x.index[x < 0][:5].tolist()}. Add a "
                f"code to MISSING. If -2 means <2, add {name!r} to NEGATIVE_IS_BELOW. If the "
                "values are true, move it to UNCHANGED."
            )
        if setting in ("PARTS", "LOGGED") and name not in s.LIMITS and (x == 0).any():
            raise SettingsError(
                f"{name} has zeros, first in rows {x.index[x == 0][:5].tolist()}. Put laboratory "
                "blanks in LEAVE_OUT. For 'below detection', give the limit in LIMITS. For 'not "
                "measured', add 0 to MISSING. For a mistake, use CORRECTIONS. Counts go in COUNTS."
            )
        if setting == "COUNTS" and (x % 1 != 0).any():
            raise SettingsError(f"COUNTS takes whole numbers, but {name} has others. Use PARTS.")
        if x.nunique() == 1:
            raise SettingsError(f"{name} is the same in every sample. Take it out of {setting}.")
    table[s.variables] = numbers.astype(float)
    for columns in (s.PARTS, s.LOGGED):
        if (table[columns] == 0).any(axis=None):
            with advising("Check LIMITS, or put those rows in LEAVE_OUT."):
                table = replace_zeros(table, limits=s.LIMITS, columns=columns)
    return table


def changes_between(raw: pd.DataFrame, table: pd.DataFrame, names: pd.Series) -> pd.DataFrame:
    """Every cell that differs from the file, and every row that was left out."""
    before, after = without_record(raw).loc[table.index], without_record(table)
    rows, columns = np.nonzero((before != after) & (before.notna() | after.notna()))
    was, now = (frame.to_numpy(object)[rows, columns] for frame in (before, after))
    cells = zip(table.index[rows], table.columns[columns], was, now, strict=True)
    gone = [(row, "all", "in the file", "left out") for row in raw.index.difference(table.index)]
    changes = pd.DataFrame([*cells, *gone], columns=["row", "column", "was", "now"])
    changes.insert(1, "sample", names.loc[changes["row"]].to_numpy())
    return changes


def transformed(table: pd.DataFrame, s: Settings) -> tuple[pd.DataFrame, list[str]]:
    """The variables that the methods use, named by element, and a sentence for each transform."""
    bare, sentences = without_record(table), []
    if s.COUNTS:
        with advising("Check COUNTS, or put those rows in LEAVE_OUT."):
            bare = replace_count_zeros(bare, columns=s.COUNTS)
        sentences.append(bare.attrs["changes"][-1]["text"])
        bare = without_record(bare)
    if s.BALANCES:
        with advising('In BALANCES, write {"name": (["A", "B"], ["C"])} with PARTS or COUNTS.'):
            blocks = [balances(bare[s.PARTS + s.COUNTS], s.BALANCES)]
        defined = (
            f"{name}: {' against '.join(in_words(np.atleast_1d(side), 30) for side in sides)}"
            for name, sides in s.BALANCES.items()
        )
        sentences.append(f"These log-ratio balances were computed ({'; '.join(defined)}).")
    else:
        blocks = [clr(bare[parts]) for parts in (s.PARTS, s.COUNTS) if parts]
        sentences += [block.attrs["changes"][-1]["text"] for block in blocks]
    if s.LOGGED:
        blocks.append(bare[s.LOGGED].apply(np.log).rename(columns="ln({})".format))
        sentences.append(f"Natural logarithms were taken of {in_words(s.LOGGED, 60)}.")
    if s.UNCHANGED:
        blocks.append(bare[s.UNCHANGED])
        sentences.append(f"No transform was applied to {in_words(s.UNCHANGED, 60)}.")
    return pd.concat(map(without_record, blocks), axis=1), sentences

"""Run every step that the settings ask for, and keep the results."""

import io
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import pandas as pd

from ..core.errors import listing
from ..core.record import without_record
from ..core.table import as_table
from ..stats.clusters import hierarchical
from ..stats.components import pca
from ..tables.audit import audit
from ..tables.audit.findings import Findings
from ..tables.export import join_results
from ..tables.measurements import counted, in_words, plain_spelling
from ..tables.methods import methods_paragraph
from . import preparing
from .grouping import FEWER_VARIABLES, Grouping
from .settings import Settings, SettingsError, advising

# The audit names library functions as its remedies. A reader of chapter 11 has settings instead.
CHECK_THE_SOURCE = "Check the laboratory's report, and use CORRECTIONS if the file is wrong."
REMEDIES = {
    "below detection": "Step 3 gives each a value, as BELOW_DETECTION and LIMITS direct.",
    "above detection": "Step 3 puts in 1.2 times the limit. Analysing it again is better.",
    "negative values": "Use MISSING for a code, or NEGATIVE_IS_BELOW if -2 means <2.",
    "missing-value code": "The code belongs in MISSING.",
    "text among numbers": "Use MISSING or CORRECTIONS.",
    "empty cells": "Step 3 leaves these samples out, unless the column is in EMPTY_IS_BELOW.",
    "missing labels": "Step 7 predicts their groups.",
    "zeros": "Give a detection limit in LIMITS, or add 0 to MISSING.",
    "zeros in the same rows": "If they mean 'not measured', add 0 to MISSING.",
    "zero counts": "Counts belong in COUNTS. Chapter 13 has methods that accept zeros.",
    "label spellings": "Step 3 merges them. Use CORRECTIONS if they are different groups.",
    "quality-control rows": "Put their row numbers in LEAVE_OUT.",
    "possible unit slip": CHECK_THE_SOURCE,
    "possible typing error": CHECK_THE_SOURCE,
    "repeated IDs": "Use CORRECTIONS for a wrong ID. For repeat analyses, put the ID in SITES.",
    "closure": "These columns belong in PARTS.",
    "near closure": "These columns belong in PARTS.",
    "strong skew": "These columns belong in PARTS or LOGGED.",
    "outliers": "Check them. Then run once with their rows in LEAVE_OUT, and compare.",
}
UNLIKE, INCOMPLETE = "none (unlike every group)", "none (missing values)"
UNASSIGNED = {UNLIKE: "were unlike every group", INCOMPLETE: "had missing values"}


class Analysis:
    """Everything is calculated at once, so that a run stops beside the settings or not at all."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = Settings.among(settings)
        # The remedies print and warn as they go, and the report shows that at the right step.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            self._prepare(self.settings)
            self._analyse(self.settings)
        self.cautions = [
            str(warning.message).replace(
                "that of mv.impute_below_detection", 'BELOW_DETECTION = "impute"'
            )
            for warning in caught
            if warning.category is UserWarning
        ]
        self.cautions += self._cautions(self.settings)

    def _prepare(self, s: Settings) -> None:
        self.raw = preparing.read(s)
        s.check_columns(list(self.raw))
        self.findings = self._audit(s)
        self.filled = preparing.filled(preparing.corrected(self.raw, s), s)
        table, self.gaps = preparing.complete(self.filled, s)
        self.table = preparing.numeric(table, s)
        self.names = preparing.names_of(self.filled, s)
        names = preparing.names_of(self.raw, s)
        self.changes = preparing.changes_between(self.raw, self.table, names)
        Z, self.transforms = preparing.transformed(self.table, s)
        unknown = preparing.is_unknown(self.table, s)
        self.Z, self.Z_unknown = Z[~unknown], Z[unknown]

    def _audit(self, s: Settings) -> Findings:
        with advising(FEWER_VARIABLES):
            findings = audit(self.raw, s.GROUPS, columns=s.variables)
        for finding in findings:
            totals = [name for name in finding.columns if name in s.PARTS + s.COUNTS]
            if finding.kind == "total column" and totals:
                raise SettingsError(
                    f"A total is not a part. Take {listing(totals)} out of {s.list_of(totals[0])}."
                )
            if finding.kind == "closure" and set(finding.columns) <= set(s.UNCHANGED):
                raise SettingsError(
                    f"{listing(finding.columns)} add up to a constant, so they need log-ratios. "
                    "Move them from UNCHANGED to PARTS."
                )
        ids = (self.raw[s.ID].astype(str).fillna("") if s.ID else pd.Series()).to_dict()
        return Findings(
            replace(
                finding,
                rows=[f"{ids[j]} (row {j})" if ids.get(j) else f"row {j}" for j in finding.index],
                remedy=REMEDIES.get(finding.kind, finding.remedy),
            )
            for finding in findings
            # A reader lists a column in UNCHANGED because it may be negative.
            if finding.kind != "negative values" or not set(finding.columns) <= set(s.UNCHANGED)
        )

    def _analyse(self, s: Settings) -> None:
        known = without_record(self.table).loc[self.Z.index]
        if s.GROUPS and len(known) < 3:
            raise SettingsError("Too few samples have a group. Check GROUPS and UNKNOWN_LABELS.")
        if s.ID and not s.SITES and len(again := known[s.ID].dropna().loc[pd.Series.duplicated]):
            raise SettingsError(
                f"IDs repeat, first {again.iloc[0]!r} in row {again.index[0]}. Mend them in "
                f"CORRECTIONS or, for repeat analyses, set SITES = [{s.ID!r}]."
            )
        for name in s.VIEW:
            if self.table[name].dtype.kind not in "fiu":
                raise SettingsError(f"VIEW needs columns of numbers, but {name!r} holds text.")
        standardize = bool(s.UNCHANGED)
        with advising(FEWER_VARIABLES):
            self.p = as_table(self.Z).variables.rank
            self.components = pca(self.Z, standardize)
        self.tree = self.clusters = None
        if s.CLUSTERS:
            with advising("Change CLUSTERS."):
                self.tree = hierarchical(self.Z, "ward", standardize)
                self.clusters = self.tree.cut(s.CLUSTERS)
        self.grouping = self.test = self.rule = self.validation = self.unknowns = None
        if s.GROUPS:
            self.grouping = grouping = Grouping(known, self.Z, self.p, s)
            self.test, self.rule = grouping.test, grouping.rule
            self.validation = grouping.validation
            if len(self.Z_unknown):
                self.unknowns = grouping.predictions(self.Z_unknown)

    def _cautions(self, s: Settings) -> list[str]:
        cautions = []
        if len(self.gaps) and (regained := self.gaps.iloc[:, 1]).max() > max(5, len(self.raw) / 20):
            name = regained.idxmax()
            setting = "SITES" if name in s.SITES else s.list_of(name)
            cautions.append(
                f"Gaps in {name} alone cost {regained.max():,} samples. To keep them, take {name} "
                f"out of {setting}, and compare the two runs. If an empty cell means 'below "
                "detection', add the column to EMPTY_IS_BELOW instead."
            )
        if s.COUNTS and (zeros := (self.table[s.COUNTS] == 0).to_numpy().mean()) > 0.15:
            cautions.append(
                f"{zeros:.0%} of the counts are zero, so the log-ratios depend on the half count "
                "that replaced them. Compare with correspondence analysis, in chapter 13."
            )
        grouping = self.grouping
        ignored = [name for name in s.SITES if grouping and name not in grouping.site_columns]
        if grouping and ignored and grouping.sites_are_shared:
            cautions.append(
                f"{listing(ignored)} in SITES was ignored, because a well or outcrop with several "
                "groups is still one site. Only if the same site name means a different place in "
                "each group, set SITE_NAMES_RESTART = True."
            )
        cautions += self._unassigned()
        labels = set(map(plain_spelling, self.raw[s.GROUPS].unique())) if s.GROUPS else None
        if labels and (absent := [x for x in s.UNKNOWN_LABELS if plain_spelling(x) not in labels]):
            cautions.append(f"No sample has the label {listing(absent)} of UNKNOWN_LABELS.")
        return cautions

    def _unassigned(self) -> list[str]:
        """A sentence for each reason why some unknown samples have no group."""
        assigned = self.assignments
        return [
            f"These unknown samples {reason}, so they were not assigned: "
            f"{in_words(self.names[rows])}."
            for outcome, reason in UNASSIGNED.items()
            if len(rows := assigned.index[assigned == outcome])
        ]

    def _reported(self) -> pd.DataFrame | None:
        """``unknowns``, with no group and no probability for a sample that fits no group."""
        if self.unknowns is None:
            return None
        found = self.unknowns.astype({"predicted": object})
        found.loc[found["unlike every group"], ["predicted", "posterior"]] = UNLIKE, float("nan")
        return found

    @property
    def assignments(self) -> pd.Series:
        """The group of every unknown sample in the file, or the reason why it has none."""
        rows = self.filled.index[preparing.is_unknown(self.filled, self.settings)]
        assigned = pd.Series(INCOMPLETE, rows, dtype=object, name="assigned to")
        if (found := self._reported()) is not None:
            assigned.loc[found.index] = found["predicted"]
        return assigned

    @property
    def scores(self) -> pd.DataFrame:
        """The component scores of every sample. Unknown samples took no part in the fit."""
        Z = pd.concat([self.Z, self.Z_unknown]).sort_index()
        return self.components.transform(Z).iloc[:, : self.components.rank]

    @property
    def results(self) -> pd.DataFrame:
        """A row for each sample, with its labels, first scores, cluster and predicted group."""
        parts: list[Any] = [self.scores.iloc[:, :3]]
        if self.clusters is not None:
            parts.append(self.clusters.astype("Int64"))
        if self.validation is not None:
            predicted, posterior = self.validation.predicted, self.validation.posterior.max(axis=1)
            held_out = pd.DataFrame({"predicted": predicted.astype(object), "posterior": posterior})
            parts.append(pd.concat([held_out, self._reported()]))
        return self.beside_labels(pd.concat(parts, axis=1))

    def beside_labels(self, values: pd.DataFrame) -> pd.DataFrame:
        """Results by sample, after the ID, group, site and VIEW columns of the file."""
        keep = list(dict.fromkeys(self.settings.labels + self.settings.VIEW))
        values = values.rename(columns={name: f"{name} (result)" for name in keep})
        return join_results(self.filled, values, keep=keep).rename_axis("row")

    @property
    def medians(self) -> pd.DataFrame:
        """The median of each variable in each group, in the units of the file."""
        known = without_record(self.table).loc[self.Z.index, self.settings.variables]
        if self.grouping is None:
            return known.median().to_frame("median").rename_axis("variable")
        return known.groupby(self.grouping.group).median().T.rename_axis("variable")

    @property
    def paragraph(self) -> str:
        """A draft of the methods section."""
        steps: list[Any] = list(self.transforms)
        if n := len(self.Z_unknown):
            steps.append(f"The models were fitted without the {counted(n, 'unknown sample')}.")
        steps += [self.components, self.tree]
        if self.clusters is not None:
            steps.append(f"The tree was cut into {self.settings.CLUSTERS} clusters.")
        if self.grouping is not None:
            steps += [self.test, self.grouping.design, self.validation]
        if self.unknowns is not None:
            steps.append(
                "Each sample of unknown group was assigned to the group of highest posterior "
                "probability. It was flagged if its Mahalanobis distance from every group was "
                f"significant at the 1% level ({self.unknowns['unlike every group'].sum()} of "
                f"{n} were flagged)."
            )
        steps += self._unassigned()
        text = methods_paragraph(self.table, *[step for step in steps if step is not None])
        # Each method adds the same note about centred log-ratios, and once is enough.
        note = as_table(self.Z).variables.note
        before, first, after = text.partition(note) if note else (text, "", "")
        return before + first + after.replace(note, "")

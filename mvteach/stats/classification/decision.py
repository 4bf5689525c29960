"""Priors, costs, and the choice of the group with the least expected cost."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ...core.errors import DataError, listing
from ...core.groups import Groups
from ...core.table import Array

ByGroup: TypeAlias = Mapping[Any, float] | pd.Series | ArrayLike
PriorsLike: TypeAlias = Literal["equal", "proportional"] | ByGroup | None
CostsLike: TypeAlias = pd.DataFrame | ByGroup | None


class Decision(NamedTuple):
    """The priors p_k, and ``costs[k, i]`` = c(i|k), the cost of putting a sample of k in i."""

    priors: Array
    costs: Array

    @property
    def equal_costs(self) -> bool:
        """Whether every mistake costs the same."""
        return bool(((self.costs == 0) | (self.costs == self.costs[0, 1])).all())

    def posterior(self, log_f: Array) -> Array:
        """Bayes's rule, from each row's ln f_k(x). A term common to the groups cancels."""
        log_pf = log_f + np.log(self.priors)
        pf = np.exp(log_pf - log_pf.max(axis=1, keepdims=True))
        return pf / pf.sum(axis=1, keepdims=True)

    def choose(self, log_f: Array) -> NDArray[np.intp]:
        """The group with the least expected cost; in a tie, the first."""
        if self.equal_costs:
            return (log_f + np.log(self.priors)).argmax(axis=1)
        return (self.posterior(log_f) @ self.costs).argmin(axis=1)


def as_decision(priors: PriorsLike, costs: CostsLike, groups: Groups) -> Decision:
    """Check priors and costs, and put them in the order of the groups."""
    return Decision(_as_priors(priors, groups), _as_costs(costs, groups))


def _as_priors(priors: PriorsLike, groups: Groups) -> Array:
    if priors is None or isinstance(priors, str):
        if priors in (None, "equal"):
            return np.full(groups.g, 1 / groups.g)
        if priors == "proportional":
            return groups.counts / groups.counts.sum()
        raise DataError(
            f"priors cannot be {priors!r}. Give 'equal', 'proportional' or a dictionary of "
            "probabilities by group."
        )
    p = _in_group_order(priors, groups, "priors")
    if p.shape != (groups.g,):
        raise DataError(f"priors needs one probability for each of {listing(groups.classes)}.")
    if not (p > 0).all() or abs(p.sum() - 1) > 1e-5:
        raise DataError(f"priors must be above 0 and sum to 1, but are {listing(p.tolist())}.")
    return p / p.sum()


def _as_costs(costs: CostsLike, groups: Groups) -> Array:
    mistakes = 1 - np.eye(groups.g)
    if costs is None:
        return mistakes
    c = _in_group_order(costs, groups, "costs")
    if c.shape == (groups.g,):
        c = c[:, None] * mistakes
    if c.shape != mistakes.shape:
        raise DataError(
            f"costs needs one number for each of {listing(groups.classes)}, or a table with a row "
            "for each true group and a column for each predicted group."
        )
    if (np.sign(c) != mistakes).any():
        raise DataError("costs must be above 0 for every mistake, and 0 on the diagonal.")
    return c


def _in_group_order(given: Any, groups: Groups, what: str) -> Array:
    if isinstance(given, Mapping):
        given = pd.Series(dict(given))
    if isinstance(given, pd.Series | pd.DataFrame):
        classes = groups.classes.tolist()
        for axis, names in enumerate(given.axes):
            if len(names) != groups.g or set(names) != set(classes):
                raise DataError(
                    f"{what} names {listing(names)}, but the groups are {listing(classes)}. "
                    "Name each group once."
                )
            order = [names.tolist().index(label) for label in classes]
            given = given.iloc[order] if axis == 0 else given.T.iloc[order].T
    try:
        values = np.array(given, dtype=float)
    except (TypeError, ValueError):
        raise DataError(f"{what} must hold numbers, one for each group.") from None
    if not np.isfinite(values).all():
        raise DataError(f"{what} has empty or infinite entries. Give a number for each group.")
    return values

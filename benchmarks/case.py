"""One method to time, and the simulated data that it is timed on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

SIZES = ((81, 2), (1_000, 10), (100_000, 30))


@dataclass(frozen=True)
class Data:
    """Arrays or pandas objects, all made before the clock starts."""

    X: Any
    Y: Any  # the same rows and column names as X, and correlated with it
    groups: Any  # three text labels
    positive: Any  # exp(X), for log-ratios


@dataclass(frozen=True)
class Case:
    """Both sides do the same job and deliver the same kind of thing.

    A ``wrapped`` case calls its peer inside, so it is judged by what it adds.
    """

    name: str
    ours: Callable[[Data], object]
    peers: Mapping[str, Callable[[Data], object]]
    sizes: tuple[tuple[int, int], ...] = SIZES
    wrapped: bool = False


@cache
def _names(count: int) -> pd.Index:
    return pd.Index([f"v{k}" for k in range(count)])


def by_variable(values: Any) -> pd.Series | pd.DataFrame:
    """Label a peer's bare vector or matrix, as ours is, in the cheapest way: no copy."""
    if values.ndim == 1:
        return pd.Series(values, _names(len(values)), copy=False)
    return pd.DataFrame(values, _names(len(values)), _names(values.shape[1]), copy=False)


def by_row(values: Any, X: Any, always: bool = False) -> Any:
    """Give a peer's bare rows the index of X, where ours has it: for a DataFrame, or always."""
    index = getattr(X, "index", None)
    if index is None and not always:
        return values
    if values.ndim == 1:
        return pd.Series(values, index, copy=False)
    return pd.DataFrame(values, index, _names(values.shape[1]), copy=False)


def simulate(n: int, p: int, frames: bool, seed: int = 0) -> Data:
    """Simulated rows with three common factors, unequal scales and three shifted groups."""
    rng = np.random.default_rng(seed)
    codes = rng.permutation(np.arange(n) % 3)
    common = rng.standard_normal((n, 3)) @ rng.uniform(-1, 1, (3, p))
    scale, offset = rng.uniform(0.2, 1, p), rng.uniform(1, 9, p)
    X = (common + rng.standard_normal((n, p)) + 0.3 * codes[:, None]) * scale + offset
    Y = (common + rng.standard_normal((n, p))) * scale + offset
    groups = np.array(["basalt", "andesite", "dacite"])[codes]
    if not frames:
        return Data(X, Y, groups, np.exp(X))
    first, second = (pd.DataFrame(values).add_prefix("v") for values in (X, Y))
    return Data(first, second, pd.Series(groups), np.exp(first))

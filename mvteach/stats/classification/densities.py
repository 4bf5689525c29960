"""A normal density for each group, and the same densities with rows left out.

Leaving rows out subtracts their part of the sums of squares, so nothing is fitted again.
Subtraction loses accuracy when almost nothing remains: the answer is then NaN, and the caller
fits again in full.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...core.groups import Groups
from ...core.invertible import invert_each, invert_pooled
from ...core.linalg import Cholesky, cholesky
from ...core.moments import Moments
from ...core.table import Array, Table

Codes = NDArray[np.intp]

# The least fraction of the sum of squares, in any direction, that subtraction may leave.
LEAST_REMAINING = 1e-3


@dataclass(frozen=True, eq=False)
class GroupNormals(ABC):
    """Group k has mean ``means[k]`` and a covariance ``S[k]`` on ``df[k]`` degrees of freedom."""

    moments: list[Moments]
    counts: Codes
    means: Array
    S: list[Cholesky]
    df: Codes

    @classmethod
    @abstractmethod
    def fit(cls, table: Table, groups: Groups) -> Self:
        """Estimate the densities, or say why a covariance matrix has no inverse."""

    @abstractmethod
    def log_f(self, x: Array) -> Array:
        """ln f_k(x) for each row and group, but for a term that the groups share."""

    @abstractmethod
    def log_f_without_each(self, x: Array, own: Codes) -> Array:
        """``log_f`` of training rows from the groups ``own``, each left out in its turn."""

    @abstractmethod
    def log_f_without_all(self, x: Array, own: Codes) -> Array:
        """``log_f`` of training rows from the groups ``own``, left out together."""

    def squared_distances(self, x: Array) -> Array:
        """(x - xbar_k)' S_k^(-1) (x - xbar_k) for each row and group."""
        pairs = zip(self.S, self.means, strict=True)
        return np.array([S.quadratic_form(x - xbar) for S, xbar in pairs]).T


class PooledNormals(GroupNormals):
    """The groups share one covariance matrix, W / (n - g)."""

    @classmethod
    def fit(cls, table: Table, groups: Groups) -> Self:
        samples, means, _, S = invert_pooled(table, groups, " within groups")
        return cls(
            samples, groups.counts, means, [S] * groups.g, np.full(groups.g, table.n - groups.g)
        )

    @cached_property
    def grand_mean(self) -> Array:
        return self.counts @ self.means / self.counts.sum()

    def log_f(self, x: Array) -> Array:
        # Measured from the grand mean, so that a large offset cannot hide the differences.
        return linear_scores(x - self.grand_mean, self.means - self.grand_mean, self.S[0])

    def log_f_without_each(self, x: Array, own: Codes) -> Array:
        S, df, rows = self.S[0], self.df[0], np.arange(len(x))
        z, m = S.whiten(x - self.means[own]), S.whiten(self.means - self.grand_mean)
        # In these coordinates x - xbar_k = z + (m_own - m_k).
        zz, zm = np.einsum("ji,ji->j", z, z)[:, None], z @ m.T
        z_gap = zm[rows, own, None] - zm
        d2 = zz + 2 * z_gap + ((m[:, None] - m) ** 2).sum(axis=2)[own]
        # W loses c z z', and Sherman and Morrison's formula gives the new inverse.
        c = (self.counts / (self.counts - 1))[own, None]
        d2 += c / df * (zz + z_gap) ** 2 / _trusted(1 - c * zz / df)
        d2[rows, own] *= c[:, 0] ** 2  # the row's own mean moves away from it
        return -0.5 * (df - 1) / df * d2

    def log_f_without_all(self, x: Array, own: Codes) -> Array:
        S, df = self.S[0], self.df[0]
        members = own == np.arange(len(self.counts))[:, None]
        z = S.whiten(x - self.means[own])
        shift, remaining = _downdate(z, members, self.counts, df)
        if remaining is None:
            return np.full(members.T.shape, np.nan)
        m = S.whiten(self.means - self.means[own[0]])
        return (df - len(x)) / df * linear_scores(z + m[own], m - shift, remaining)


class SeparateNormals(GroupNormals):
    """Each group has its own covariance matrix, with divisor n_k - 1."""

    @classmethod
    def fit(cls, table: Table, groups: Groups) -> Self:
        parts, factors = invert_each(table, groups)
        means = np.array([part.mean for part in parts])
        return cls(parts, groups.counts, means, factors, groups.counts - 1)

    @cached_property
    def logdets(self) -> Array:
        return np.array([S.logdet for S in self.S])

    def log_f(self, x: Array) -> Array:
        return -0.5 * self.logdets - 0.5 * self.squared_distances(x)

    def log_f_without_each(self, x: Array, own: Codes) -> Array:
        p, rows, logdets = self.S[0].rank, np.arange(len(x)), self.logdets
        distances = self.squared_distances(x)
        # Only the row's own group changes.
        d2, df = distances[rows, own], self.df[own]
        c = (df + 1) / df
        remaining, shrink = _trusted(1 - c * d2 / df), _trusted((df - 1) / df)
        logdet = logdets[own] + np.log(remaining) - p * np.log(shrink)
        log_f = -0.5 * logdets - 0.5 * distances
        log_f[rows, own] = -0.5 * logdet - 0.5 * shrink * c**2 * d2 / remaining
        return log_f

    def log_f_without_all(self, x: Array, own: Codes) -> Array:
        log_f, present = np.empty((len(x), len(self.means))), np.unique(own)
        if len(present) < len(self.means):
            log_f = self.log_f(x)
        for k in present:
            S, df, members = self.S[k], self.df[k], own == k
            z = S.whiten(x - self.means[k])
            shift, remaining = _downdate(z, members[None], self.counts[k : k + 1], df)
            if remaining is None:
                return np.full_like(log_f, np.nan)
            shrink = (df - members.sum()) / df
            logdet = S.logdet + remaining.logdet - S.rank * np.log(shrink)
            log_f[:, k] = -0.5 * logdet - 0.5 * shrink * remaining.quadratic_form(z + shift)
        return log_f


def linear_scores(x: Array, mu: Array, S: Cholesky) -> Array:
    """mu_k' S^(-1) x - mu_k' S^(-1) mu_k / 2 for each row x and each row mu_k."""
    a = mu @ S.inverse
    return x @ a.T - 0.5 * np.vecdot(a, mu)


def _trusted(fraction: Array) -> Array:
    return np.where(fraction < LEAST_REMAINING, np.nan, fraction)


def _downdate(
    z: Array, members: NDArray[np.bool_], counts: Codes, df: int
) -> tuple[Array, Cholesky | None]:
    """Take the whitened residuals z out of their groups, a row of ``members`` for each group.

    Gives how far each mean moves away from them, and the fraction of the sums of squares left.
    """
    totals = members @ z
    shift = totals / (counts - members.sum(axis=1))[:, None]
    removed = z[members.any(axis=0)]
    remaining = cholesky(np.eye(z.shape[1]) - (removed.T @ removed + totals.T @ shift) / df)
    if remaining is None or remaining.inverse.trace() > z.shape[1] + 1 / LEAST_REMAINING:
        return shift, None
    return shift, remaining

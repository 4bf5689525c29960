"""Means and sums of squares: the one pass over the rows that most methods need."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .blocks import by_blocks, each_block
from .groups import Groups
from .linalg import Cholesky
from .table import Array


class Moments(NamedTuple):
    """The size, mean vector and matrix of sums of squares and products about the mean."""

    n: int
    mean: Array
    sscp: Array

    @property
    def cov(self) -> Array:
        """The covariance matrix S, with divisor n - 1."""
        return self.sscp / (self.n - 1)


def moments(values: Array, chosen: NDArray[np.intp] | None = None) -> Moments:
    """The moments of all the rows, or of those at the ``chosen`` positions.

    Rows are measured from the first row, so a large offset costs no digits and a constant column
    has a variance of exactly zero.
    """
    n, p = len(values if chosen is None else chosen), values.shape[1]
    origin = values[0 if chosen is None else chosen[0]]

    def sums(rows: slice) -> tuple[Array, Array]:
        block = (values[rows] if chosen is None else _gather(values, chosen[rows])) - origin
        return np.ones(len(block)) @ block, block.T @ block

    (total, products), *others = each_block(sums, n, p)
    for more_total, more_products in others:
        total += more_total
        products += more_products
    return Moments(n, origin + total / n, products - total[:, None] * total / n)


def group_moments(values: Array, groups: Groups) -> list[Moments]:
    """The moments of each group, in the order of ``groups.classes``."""
    order = groups.codes.astype(np.min_scalar_type(groups.g)).argsort(kind="stable")
    ends = groups.counts.cumsum().tolist()
    return [moments(values, order[start:end]) for start, end in pairwise([0, *ends])]


def projected(values: Array, centre: Array, A: Array) -> Array:
    """The scores (x - centre)' A of each row x."""
    return by_blocks(lambda x: (x - centre) @ A, values)


def distances_from(values: Array, centre: Array, factor: Cholesky) -> Array:
    """The squared distance of each row from a centre, under a factorised covariance matrix."""
    return by_blocks(lambda x: factor.quadratic_form(x - centre), values)


def correlation(cov: Array) -> Array:
    """R = D^(-1/2) S D^(-1/2), where D is the diagonal of S."""
    sd = np.sqrt(cov.diagonal())
    return cov / sd / sd[:, None]


def _gather(values: Array, rows: NDArray[np.intp]) -> Array:
    # A DataFrame keeps each column together in memory, so it is gathered column by column.
    return values.T.take(rows, axis=1).T if values.flags.f_contiguous else values.take(rows, axis=0)

"""Work through a large table a block of rows at a time. This is the library's one tuned pass.

A block stays in the processor's cache, where a centred copy of the whole table would not.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from .table import Array

Answer = TypeVar("Answer")

BLOCK_CELLS = 131_072  # one megabyte
# With fewer columns, BLAS loses more time in sharing a product among its threads than it saves.
# On two cores, one thread found the moments of 30 columns in little over half the time.
COLUMNS_WORTH_THREADS = 100


def row_blocks(n: int, p: int, least: int = 64) -> list[slice]:
    """Cut n rows of p cells into blocks of at least ``least`` rows."""
    step = max(BLOCK_CELLS // p, least)
    return [slice(start, start + step) for start in range(0, n, step)]


def each_block(work: Callable[[slice], Answer], n: int, p: int) -> list[Answer]:
    """``work(rows)`` for each block of n rows by p columns."""
    if n * p <= BLOCK_CELLS:
        return [work(slice(n))]
    with _libraries().limit(limits=1 if p < COLUMNS_WORTH_THREADS else None, user_api="blas"):
        # With 4p rows in a block, a p by p answer for each takes less memory than the table.
        return [work(rows) for rows in row_blocks(n, p, least=4 * p)]


def by_blocks(formula: Callable[..., Array], x: Array, *further: NDArray[Any]) -> Array:
    """``formula(x, *further)``, for a formula that gives a value or a row for each row."""
    if x.size <= BLOCK_CELLS:
        return formula(x, *further)
    first = formula(x[:2], *(other[:2] for other in further))
    whole = np.empty_like(first, shape=(len(x), *first.shape[1:]))

    def fill(rows: slice) -> None:
        whole[rows] = formula(x[rows], *(other[rows] for other in further))

    each_block(fill, *x.shape)
    return whole


@cache  # finding the loaded libraries takes a millisecond
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()

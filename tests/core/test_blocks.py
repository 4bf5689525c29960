import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from mvteach.core.blocks import BLOCK_CELLS, by_blocks, each_block


def blas_threads():
    return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}


@pytest.mark.parametrize(("n", "p"), [(5, 3), (BLOCK_CELLS + 1, 1), (50_001, 7), (2_000, 300)])
def test_blocks_cover_each_row_once_and_in_order(n, p):
    rows = np.arange(n)
    assert np.array_equal(np.concatenate(each_block(lambda block: rows[block], n, p)), rows)


def test_a_formula_gives_the_same_rows_by_blocks():
    X, weights = np.random.default_rng(0).normal(size=(70_001, 4)), np.arange(70_001.0)
    assert np.array_equal(by_blocks(lambda x, w: x[:, 0] * w, X, weights), X[:, 0] * weights)
    assert np.array_equal(by_blocks(lambda x: x[:, ::-1], X), X[:, ::-1])


def test_the_threads_of_numpy_are_given_back_even_after_an_error():
    def fail(rows):
        assert blas_threads() == {1}
        raise KeyboardInterrupt

    with threadpool_limits(2, "blas"):
        if blas_threads() != {2}:
            pytest.skip("the threads of this BLAS cannot be set")
        with pytest.raises(KeyboardInterrupt):
            each_block(fail, 100_000, 4)
        assert blas_threads() == {2}

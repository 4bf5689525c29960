import numpy as np
import pytest

from mvteach.core.groups import as_groups
from mvteach.core.moments import group_moments, moments
from mvteach.core.table import as_table
from tests.course_data import agree, correlated

LAYOUTS = [np.ascontiguousarray, np.asfortranarray, lambda X: np.repeat(X, 2, axis=1)[:, ::2]]


@pytest.mark.parametrize("n", [50, 70_001])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("offset", [0, 50, 1e4, 5e6])
def test_moments_are_accurate_at_any_offset(n, layout, offset):
    X, codes = layout(correlated(0, n, 4) + offset), np.arange(n) % 3
    parts = group_moments(X, as_groups(codes, as_table(X)))
    for sample, rows in [(moments(X), X), *((parts[k], X[codes == k]) for k in range(3))]:
        assert sample.n == len(rows)
        agree(sample.mean, rows.mean(axis=0), 1e-10)
        agree(sample.cov, np.cov(rows.T), 1e-9)


def test_a_thin_combination_keeps_its_digits():
    x, noise = correlated(0, 70_000, 2).T
    X = np.c_[x, x + 1e-3 * noise] + 100
    agree(np.linalg.inv(moments(X).cov), np.linalg.inv(np.cov(X.T)), 1e-7)


@pytest.mark.parametrize("n", [3, 30_000, 200_000])
def test_a_constant_column_has_exactly_no_spread(n):
    sample = moments(np.c_[np.full(n, 0.1), np.arange(n)])
    assert sample.mean[0] == 0.1 and not sample.sscp[0].any()

"""The permutation test of T² beside SciPy's: ``python -m benchmarks.permutation``.

SciPy is given a statistic that works on a whole batch of shuffles, which is its fastest form.
"""

from functools import partial
from typing import Any

import numpy as np
from scipy import stats

import mvteach as mv

from .case import simulate
from .timing import best_times

SIZES, REPEATS = ((20, 2), (81, 4), (500, 10)), 9999


def _t2(first: Any, second: Any, axis: int = -1) -> Any:
    """Two-sample T² of arrays whose last two axes are the variables and the samples."""
    n1, n2 = first.shape[axis], second.shape[axis]
    d = first.mean(axis, keepdims=True) - second.mean(axis, keepdims=True)
    a, b = (x - x.mean(axis, keepdims=True) for x in (first, second))
    S = (a @ a.mT + b @ b.mT) / (n1 + n2 - 2)
    return n1 * n2 / (n1 + n2) * (d.mT @ np.linalg.solve(S, d))[..., 0, 0]


def _scipy(X: Any, Y: Any) -> Any:
    options: Any = {"n_resamples": REPEATS, "batch": 250, "alternative": "greater", "rng": 0}
    return stats.permutation_test((X.T, Y.T), _t2, vectorized=True, axis=-1, **options)


def main() -> None:
    print(f"{'each sample':>12}{'ours, ms':>10}{'SciPy, ms':>11}{'ratio':>7}")
    for n, p in SIZES:
        data = simulate(n, p, frames=False)
        calls = [partial(test, data.X, data.Y) for test in (mv.permutation_test, _scipy)]
        np.testing.assert_allclose(calls[0]().statistic, calls[1]().statistic)
        ours, theirs = best_times(calls)
        print(f"{f'{n} x {p}':>12}{ours * 1e3:10.1f}{theirs * 1e3:11.1f}{theirs / ours:7.1f}")


if __name__ == "__main__":
    main()

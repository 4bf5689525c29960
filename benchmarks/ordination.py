"""PERMANOVA and ordination beside other packages: ``python -m benchmarks.ordination``.

The counts are simulated. Each package starts from its own form of the same input, and its answer
is checked against ours. Principal coordinates give every eigenvalue and the first two axes, and
a further row shows solvers that find only two eigenvalues. Correspondence analysis gives every
eigenvalue, and the scores of the rows and columns on every axis.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import prince
import skbio
from sklearn.decomposition import KernelPCA
from sklearn.manifold import ClassicalMDS

import mvteach as mv

from .timing import best_times

SIZES, SPECIES, GROUP_COUNTS = (60, 200, 600, 2000), 30, (3, 8, 20)
Calls = dict[str, Callable[[], Any]]


def simulated_counts(n: int) -> pd.DataFrame:
    """Species that each prefer one part of a gradient."""
    rng = np.random.default_rng(0)
    gap = rng.uniform(0, 1, (n, 1)) - np.linspace(0, 1, SPECIES)
    return pd.DataFrame(rng.poisson(0.5 + 30 * np.exp(-20 * gap**2)).astype(float))


def rivals(n: int) -> dict[str, Calls]:
    """For each method, our call and then the others. Each returns a figure to compare."""
    X = simulated_counts(n)
    D = mv.dissimilarities(X, "bray-curtis")
    d = np.array(D)
    theirs, ordination = skbio.DistanceMatrix(d), skbio.stats.ordination

    def our_pcoa() -> Any:
        result = mv.pcoa(D)
        return result.eigenvalues.iloc[0], result.scores

    def our_ca() -> Any:
        result = mv.correspondence(X)
        return result.eigenvalues.iloc[0], result.row_scores, result.column_scores

    def prince_ca() -> Any:
        fit = prince.CA(SPECIES - 1, engine="scipy").fit(X)
        return fit.eigenvalues_[0], fit.row_coordinates(X), fit.column_coordinates(X)

    def permanovas(groups: Any) -> Calls:
        return {
            "ours": lambda: mv.permanova(D, groups).statistic,
            "scikit-bio": lambda: skbio.stats.distance.permanova(theirs, groups)["test statistic"],
        }

    return {
        **{f"PERMANOVA, {g} groups": permanovas(np.arange(n) % g) for g in GROUP_COUNTS},
        "principal coordinates": {
            "ours": lambda: our_pcoa()[0],
            "scikit-bio": lambda: ordination.pcoa(theirs).eigvals.iloc[0],
            "scikit-learn ClassicalMDS": lambda: (
                ClassicalMDS(metric="precomputed").fit(d).eigenvalues_[0]
            ),
        },
        "  peers: 2 eigenvalues": {
            "ours": lambda: our_pcoa()[0],
            "scikit-bio": lambda: ordination.pcoa(theirs, dimensions=2).eigvals.iloc[0],
            "scikit-learn KernelPCA": lambda: (
                KernelPCA(2, kernel="precomputed").fit(-0.5 * d**2).eigenvalues_[0]
            ),
        },
        "correspondence analysis": {
            "ours": lambda: our_ca()[0],
            "scikit-bio": lambda: ordination.ca(X).eigvals.iloc[0],
            "prince": lambda: prince_ca()[0],
        },
    }


def main() -> None:
    warnings.simplefilter("ignore")  # scikit-bio warns of negative eigenvalues
    print(f"{'method':25}{'samples':>8}{'ours, ms':>10}{'peer, ms':>10}{'ratio':>7}  fastest peer")
    for n in SIZES:
        for method, calls in rivals(n).items():
            figures = [call() for call in calls.values()]
            np.testing.assert_allclose(figures, figures[0], rtol=1e-8)
            ours, *others = best_times(list(calls.values()))
            best, peer = min(zip(others, list(calls)[1:], strict=True))
            print(f"{method:25}{n:8}{ours * 1e3:10.2f}{best * 1e3:10.2f}{best / ours:7.1f}  {peer}")


if __name__ == "__main__":
    main()

"""Chapter 2 beside its peers, none of which has Mardia's tests.

For a DataFrame, each side gives a Series with its index.
"""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.covariance import EmpiricalCovariance, MinCovDet

import mvteach as mv

from ..case import SIZES, Case, Data, by_row


def scipy_distances(data: Data) -> object:
    X = np.asarray(data.X)
    mean, cov = multivariate_normal.fit(X)
    return by_row(cdist(X, [mean], "mahalanobis", VI=np.linalg.inv(cov))[:, 0] ** 2, data.X)


def scipy_density(data: Data) -> object:
    return by_row(multivariate_normal(*multivariate_normal.fit(data.X)).logpdf(data.Y), data.Y)


CASES = [
    Case(
        "squared_distances",
        lambda d: mv.squared_distances(d.X),
        {
            "scikit-learn": lambda d: by_row(EmpiricalCovariance().fit(d.X).mahalanobis(d.X), d.X),
            "SciPy": scipy_distances,
        },
    ),
    Case(
        "Normal fit and logpdf",
        lambda d: mv.Normal.fit(d.X, "ml").logpdf(d.Y),
        {"SciPy": scipy_density},
    ),
    Case(
        "robust distances",
        lambda d: mv.squared_distances(d.X, robust=True),
        {"scikit-learn": lambda d: MinCovDet(random_state=0).fit(d.X).dist_},
        SIZES[:2],  # at 100,000 rows the peer is too slow to repeat
    ),
]

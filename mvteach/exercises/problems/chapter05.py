"""Practice problems for chapter 5."""

import numpy as np

from .. import Numbers, Problem
from .two_by_two import TwoByTwo


def problem_1(rng: np.random.Generator) -> Problem:
    e = np.array([(0.6, 0.8), (0.8, -0.6), (0.28, 0.96), (0.96, -0.28)][rng.integers(4)])
    mean = 10 * rng.integers(3, 9, 2)
    d = rng.choice([-9, -7, -5, -2, 2, 5, 7, 9], 2, replace=False)
    x, score = mean + d, float(e @ d)
    return Problem(
        "A score",
        f"In a soil survey, copper has a mean of {mean[0]} ppm and zinc a mean of {mean[1]} ppm. "
        f"PC1 of the covariance matrix has the weights ${e[0]}$ for copper and ${e[1]}$ for zinc. "
        f"Find the score of a sample with {x[0]} ppm of copper and {x[1]} ppm of zinc. "
        "(The numbers are made up.)",
        Numbers(
            score,
            {
                "Subtract the means before you multiply by the weights.": float(e @ x),
                "A deviation is the value minus the mean. You reversed the order.": -score,
            },
        ),
        f"Subtract the means, to get the deviations ${d[0]}$ and ${d[1]}$."
        "\n\n"
        "Multiply each by its weight and add: "
        rf"${e[0]}\times({d[0]})+({e[1]})\times({d[1]})={score:.2f}$.",
    )


def problem_2(rng: np.random.Generator) -> Problem:
    S = TwoByTwo(rng, variances=(4, 13))
    trace = S.values.trace()
    largest = float(np.linalg.eigvalsh(S.values)[-1])
    return Problem(
        "The variance explained by PC1",
        rf"Two made-up variables have the covariance matrix $\mathbf S={S.latex()}$. What "
        "proportion of the total variance, between 0 and 1, does PC1 explain? The eigenvalues of "
        r"a 2 × 2 matrix with trace $t$ and determinant $d$ are $(t\pm\sqrt{t^2-4d})/2$.",
        Numbers(
            largest / trace,
            {
                "That is the eigenvalue. Divide it by the total variance.": largest,
                "That is the proportion for PC2. Use the larger eigenvalue.": 1 - largest / trace,
            },
        ),
        f"The trace is the total variance, ${S.first}+{S.second}={trace}$. The determinant is "
        rf"${S.determinant_latex()}$."
        "\n\n"
        rf"The larger eigenvalue is $({trace}+\sqrt{{{trace**2 - 4 * S.determinant}}})/2"
        f"={largest:.3f}$, so PC1 explains ${largest:.3f}/{trace}={largest / trace:.3f}$.",
    )


def problem_3(rng: np.random.Generator) -> Problem:
    weight, eigenvalue = int(rng.integers(20, 50)) / 100, int(rng.integers(20, 39)) / 10
    r = weight * eigenvalue**0.5
    return Problem(
        "From a weight to a correlation",
        f"In a PCA of eight standardized elements, PC1 has an eigenvalue of {eigenvalue}, and "
        f"nickel has a weight of {weight} in its eigenvector. What is the correlation between "
        "nickel and the PC1 scores? (The numbers are made up.)",
        Numbers(
            r,
            {
                "Take the square root of the eigenvalue before you multiply.": weight * eigenvalue,
                "That is the squared correlation. Take its square root.": r**2,
            },
        ),
        "A standardized variable has variance 1, so the correlation is the weight times the "
        rf"square root of the eigenvalue: ${weight}\times\sqrt{{{eigenvalue}}}={r:.3f}$.",
    )

"""Practice problems for chapter 2."""

import numpy as np

from .. import Numbers, Problem, matrix
from .two_by_two import TwoByTwo


def problem_1(rng: np.random.Generator) -> Problem:
    Sigma = TwoByTwo(rng)
    mu = rng.integers(10, 31, 2)
    deviation = rng.choice([-4, -3, -2, 2, 3, 4], 2)
    d2 = Sigma.form(deviation)
    return Problem(
        "A squared Mahalanobis distance",
        rf"Two elements have the mean vector $\boldsymbol\mu={matrix(mu)}$ and the covariance "
        rf"matrix $\boldsymbol\Sigma={Sigma.latex()}$. Calculate $d^2$ for a sample with the "
        f"values {mu[0] + deviation[0]} and {mu[1] + deviation[1]}. (The numbers are made up.)",
        Numbers(
            d2,
            {
                "That is d. Give its square.": np.sqrt(d2),
                "You added the squared z-scores, which ignores the covariance.": (
                    Sigma.form_without_covariance(deviation)
                ),
                "Change the signs of the off-diagonal entries when you invert the matrix.": (
                    Sigma.form_with_unchanged_signs(deviation)
                ),
            },
        ),
        rf"The deviations are ${deviation[0]}$ and ${deviation[1]}$. The determinant is "
        rf"${Sigma.determinant_latex()}$, so "
        rf"$\boldsymbol\Sigma^{{-1}}={Sigma.inverse_latex()}$."
        "\n\n"
        rf"The inverse times the deviations is ${Sigma.inverse_times_latex(deviation)}$. "
        "Multiply each entry by its deviation and add, to get "
        rf"$d^2={Sigma.form_latex(deviation)}={d2:.3f}$.",
    )


def problem_2(rng: np.random.Generator) -> Problem:
    Sigma = TwoByTwo(rng)
    means = rng.integers(10, 31, 2)
    variance = Sigma.values.sum()
    margin = 1.96 * np.sqrt(variance)
    return Problem(
        "The range of a normal sum",
        f"Two elements are multivariate normal, with means of {means[0]} and {means[1]} ppm and "
        rf"the covariance matrix ${Sigma.latex()}$. Their sum lies within a certain distance of "
        "its mean in 95% of samples. Calculate that distance, in ppm. (The numbers are made up.)",
        Numbers(
            margin,
            {
                "That is the standard deviation. Multiply it by 1.96.": np.sqrt(variance),
                "Take the square root of the variance first.": 1.96 * variance,
                "You left out the covariance.": 1.96 * np.sqrt(Sigma.values.trace()),
            },
        ),
        rf"The sum has variance ${Sigma.first}+{Sigma.second}+2\times{Sigma.covariance}"
        f"={variance}$."
        "\n\n"
        "It is a linear combination, so it is normal. Therefore 95% of the sums lie within "
        rf"$1.96\times\sqrt{{{variance}}}={margin:.2f}$ ppm of their mean, {means.sum()} ppm.",
    )


def problem_3(rng: np.random.Generator) -> Problem:
    n = int(rng.integers(6, 16))
    p = int(rng.integers(2, 5))
    limit = (n - 1) ** 2 / n
    return Problem(
        "The largest possible distance",
        f"You analyse {n} rocks for {p} elements, and calculate their squared Mahalanobis "
        "distances from their own mean vector and covariance matrix. What is the largest $d^2$ "
        "that any of the rocks could have?",
        Numbers(
            limit,
            {
                "That is the largest d. Give its square.": np.sqrt(limit),
                "Square n - 1 before you divide by n.": (n - 1) / n,
            },
        ),
        rf"By Result 2.8, the limit is $(n-1)^2/n={n - 1}^2/{n}={limit:.2f}$. It does not "
        "depend on the number of elements.",
    )

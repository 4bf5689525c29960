"""Practice problems for chapter 7."""

import numpy as np

from .. import Numbers, Problem, matrix
from .two_by_two import TwoByTwo


def problem_1(rng: np.random.Generator) -> Problem:
    S = TwoByTwo(rng)
    mean_b = rng.integers(8, 16, 2)
    d = rng.integers(2, 6, 2) * np.array([1, -1])
    a = S.adjugate @ d / S.determinant
    return Problem(
        "The coefficients of a discriminant function",
        rf"Two ash beds are analysed for two elements. Bed A has the mean ${matrix(mean_b + d)}$, "
        rf"and bed B has the mean ${matrix(mean_b)}$. The pooled covariance matrix is "
        rf"${S.latex()}$. Give the two coefficients of Fisher's discriminant function for A "
        "against B, without rescaling them. (The numbers are made up.)",
        Numbers(
            a,
            {
                "Subtract the mean of B from the mean of A, and not the other way round.": -a,
                "You divided each difference by its variance, which ignores the covariance.": d
                / S.values.diagonal(),
                "Divide by the determinant when you invert the matrix.": a * S.determinant,
            },
        ),
        rf"The mean of A minus the mean of B is $\mathbf d={matrix(d)}$."
        "\n\n"
        rf"The determinant is ${S.determinant_latex()}$, so the "
        rf"inverse is ${S.inverse_latex()}$."
        "\n\n"
        rf"Multiplying the inverse by $\mathbf d$ gives ${S.inverse_times_latex(d)}$. "
        f"So the coefficients are {a[0]:.3f} and ${a[1]:.3f}$.",
    )


def problem_2(rng: np.random.Generator) -> Problem:
    to_a, to_b = (int(distance) for distance in rng.choice(np.arange(1, 7), 2, replace=False))
    prior = float(rng.choice([0.2, 0.3, 0.4, 0.6, 0.7]))
    f_a, f_b = np.exp(-to_a / 2), np.exp(-to_b / 2)
    for_a, for_b = prior * f_a, (1 - prior) * f_b
    posterior = for_a / (for_a + for_b)
    return Problem(
        "A posterior probability",
        f"In a linear discriminant analysis, a sample has a squared Mahalanobis distance of {to_a} "
        f"from group A and {to_b} from group B. The prior probabilities are {prior} for A and "
        f"{1 - prior:.1f} for B. What is the posterior probability of A? "
        "(The numbers are made up.)",
        Numbers(
            posterior,
            {
                "That is the probability of group B.": 1 - posterior,
                "Multiply each density by its prior probability.": f_a / (f_a + f_b),
            },
        ),
        rf"Apart from a constant, the densities are $e^{{-{to_a}/2}}={f_a:.4f}$ for A and "
        rf"$e^{{-{to_b}/2}}={f_b:.4f}$ for B."
        "\n\n"
        f"Multiplying each by its prior gives {for_a:.4f} and {for_b:.4f}."
        "\n\n"
        f"The posterior probability of A is the first divided by their sum, or {posterior:.3f}.",
    )


def problem_3(rng: np.random.Generator) -> Problem:
    found, missed = int(rng.integers(6, 16)), int(rng.integers(3, 6))
    false, barren = int(rng.integers(6, 13)), int(rng.integers(60, 91))
    rate = missed / (found + missed)
    return Problem(
        "The error rate of one group",
        f"A rule is tested on samples of known group. Of the ore samples, it calls {found} ore "
        f"and {missed} barren. Of the barren samples, it calls {false} ore and {barren} barren. "
        "What is its error rate for the ore samples, as a proportion between 0 and 1? "
        "(The numbers are made up.)",
        Numbers(
            rate,
            {
                "That is the overall error rate. Use only the ore samples.": (missed + false)
                / (found + missed + false + barren),
                "That is the proportion of the ore samples that are right.": 1 - rate,
            },
        ),
        f"There are ${found}+{missed}={found + missed}$ ore samples, and {missed} of them are "
        f"misclassified. So their error rate is ${missed}/{found + missed}={rate:.3f}$.",
    )

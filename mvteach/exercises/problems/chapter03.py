"""Practice problems for chapter 3."""

import numpy as np

from .. import Numbers, Problem, matrix
from .two_by_two import TwoByTwo


def problem_1(rng: np.random.Generator) -> Problem:
    n = int(rng.integers(5, 13))
    S = TwoByTwo(rng)
    d = rng.choice([-3, -2, -1, 1, 2, 3], 2)
    D2 = S.form(d)
    return Problem(
        "One-sample T²",
        rf"A laboratory analyses a reference powder {n} times for two elements. The means "
        rf"differ from the certified values by $\mathbf d={matrix(d)}$, and the covariance "
        rf"matrix is $\mathbf S={S.latex()}$. Calculate $T^2$. (The numbers are made up.)",
        Numbers(
            n * D2,
            {
                "That is D². Multiply it by the number of samples.": D2,
                "You added the two values of t², which ignores the covariance.": (
                    n * S.form_without_covariance(d)
                ),
                "Change the signs of the off-diagonal entries when you invert S.": (
                    n * S.form_with_unchanged_signs(d)
                ),
            },
        ),
        rf"The determinant is ${S.determinant_latex()}$, so "
        rf"$\mathbf S^{{-1}}={S.inverse_latex()}$."
        "\n\n"
        rf"The weights are $\mathbf S^{{-1}}\mathbf d={S.inverse_times_latex(d)}$. "
        "Multiply each difference by its weight and add, to get "
        rf"$D^2={S.form_latex(d)}={D2:.4f}$."
        "\n\n"
        rf"So $T^2={n}\times{D2:.4f}={n * D2:.2f}$.",
    )


def problem_2(rng: np.random.Generator) -> Problem:
    n1, n2 = (int(size) for size in rng.integers(8, 21, 2))
    p = int(rng.integers(2, 6))
    D2 = int(rng.integers(10, 60)) / 10
    T2 = n1 * n2 / (n1 + n2) * D2
    pooled_df, df2 = n1 + n2 - 2, n1 + n2 - p - 1
    F = df2 / (pooled_df * p) * T2
    return Problem(
        "From the distance between two groups to F",
        f"You measure {p} elements in {n1} samples from one lava flow and {n2} from another. "
        f"The squared Mahalanobis distance between the two means is $D^2={D2}$. Calculate the "
        "$F$ statistic of the two-sample test. (The numbers are made up.)",
        Numbers(
            F,
            {
                "That is T². Convert it to F.": T2,
                "You converted D² to F. Calculate T² first.": F / T2 * D2,
            },
        ),
        rf"First, $T^2=\frac{{{n1}\times{n2}}}{{{n1}+{n2}}}\times{D2}={T2:.2f}$."
        "\n\n"
        rf"The pooled covariance matrix has ${n1}+{n2}-2={pooled_df}$ degrees of freedom. The "
        rf"$F$ statistic has ${p}$ and ${n1}+{n2}-{p}-1={df2}$ degrees of freedom."
        "\n\n"
        rf"So $F=\frac{{{df2}}}{{{pooled_df}\times{p}}}\times{T2:.2f}={F:.2f}$.",
    )


def problem_3(rng: np.random.Generator) -> Problem:
    tests = int(rng.integers(3, 31))
    level = float(rng.choice([0.01, 0.05]))
    all_right = (1 - level) ** tests
    return Problem(
        "The familywise error rate",
        f"You compare two beds with a separate $t$ test for each of {tests} uncorrelated "
        f"elements, each at the {level:.0%} level. None of the elements really differs. What is "
        "the probability, between 0 and 1, that at least one test is significant?",
        Numbers(
            1 - all_right,
            {
                "That is the probability that no test is significant.": all_right,
                "Adding the levels gives only an upper limit. Multiply the probabilities "
                "that each test is not significant.": tests * level,
            },
        ),
        f"Each test is not significant with probability {1 - level}. The tests are independent, "
        f"so the probability that none is significant is ${1 - level}^{{{tests}}}={all_right:.3f}$."
        "\n\n"
        f"The probability of at least one Type I error is $1-{all_right:.3f}={1 - all_right:.3f}$.",
    )

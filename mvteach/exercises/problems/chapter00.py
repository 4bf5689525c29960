"""Practice problems for chapter 0."""

import numpy as np

from .. import Numbers, Problem, matrix
from .two_by_two import TwoByTwo


def problem_1(rng: np.random.Generator) -> Problem:
    sides = [(3, 4, 5), (4, 3, 5), (-3, 4, 5), (4, -3, 5), (6, 8, 10), (8, 6, 10)]
    across, up, length = sides[rng.integers(len(sides))]
    x, y = rng.integers(1, 10, 2), np.array([across, up])
    a = y / length
    position = float(x @ y / length)
    return Problem(
        "A projection",
        rf"Project the point $\mathbf x={matrix(x)}$ onto the line along "
        rf"$\mathbf y={matrix(y)}$. At what position along the line does the projection lie? "
        r"Measure from the origin, and count the direction of $\mathbf y$ as positive.",
        Numbers(
            position,
            {
                "That is the inner product with y. Divide it by the length of y.": x @ y,
                "You divided by the squared length of y. Divide by its length.": position / length,
            },
        ),
        rf"The length of $\mathbf y$ is $\sqrt{{{across**2}+{up**2}}}={length}$. Dividing by "
        rf"this gives the unit vector $\mathbf a={matrix(a, decimals=1)}$."
        "\n\n"
        rf"The position is the inner product, $\mathbf a'\mathbf x=({a[0]:.1f})\times{x[0]}"
        rf"+({a[1]:.1f})\times{x[1]}={position:.1f}$.",
    )


def problem_2(rng: np.random.Generator) -> Problem:
    # The trace and determinant of this matrix give the eigenvalues smaller + 5 * step and smaller.
    smaller, step = int(rng.integers(1, 9)), int(rng.integers(1, 4))
    first, second = rng.permutation([smaller + 4 * step, smaller + step])
    other = 2 * step * rng.choice([-1, 1])
    B = np.array([[first, other], [other, second]])
    larger = smaller + 5 * step
    return Problem(
        "Eigenvalues from the trace and the determinant",
        rf"Find the two eigenvalues of $\mathbf B={matrix(B)}$, and give the larger one first. "
        "Both are whole numbers.",
        Numbers(
            np.array([larger, smaller]),
            {
                "Give the larger eigenvalue first.": [smaller, larger],
                "Those are the diagonal entries. Their sum is the trace, but their product is "
                "not the determinant.": [max(first, second), min(first, second)],
            },
        ),
        rf"The trace is ${first}+{second}={first + second}$, and the determinant is "
        rf"${first}\times{second}-({other})^2={first * second - other**2}$."
        "\n\n"
        f"The two numbers with this sum and this product are {larger} and {smaller}.",
    )


def problem_3(rng: np.random.Generator) -> Problem:
    B = TwoByTwo(rng, variances=(3, 9), covariances=(1, 3))
    d = rng.choice([-3, -2, -1, 1, 2, 3], 2)
    form = B.form(d)
    return Problem(
        "A quadratic form with an inverse",
        rf"An ellipse has the matrix $\mathbf B={B.latex()}$, and a point lies at "
        rf"$\mathbf d={matrix(d)}$. Calculate $\mathbf d'\mathbf B^{{-1}}\mathbf d$.",
        Numbers(
            form,
            {
                "You used B itself. Invert it first.": d @ B.values @ d,
                "Divide by the determinant when you invert B.": d @ B.adjugate @ d,
                "Change the signs of the two entries off the diagonal when you invert B.": (
                    B.form_with_unchanged_signs(d)
                ),
            },
        ),
        rf"The determinant is ${B.determinant_latex()}$, so "
        rf"$\mathbf B^{{-1}}={B.inverse_latex()}$."
        "\n\n"
        rf"Then $\mathbf B^{{-1}}\mathbf d={B.inverse_times_latex(d)}$. Its "
        rf"inner product with $\mathbf d$ is ${B.form_latex(d)}={form:.3f}$."
        "\n\n"
        "A value below 1 means that the point is inside the ellipse, and a value above 1 means "
        "that it is outside.",
    )

"""A 2 by 2 covariance matrix of small whole numbers, and the steps of inverting it by hand."""

import numpy as np

from .. import matrix


class TwoByTwo:
    """Draws two variances and then a positive covariance, from ranges as for ``rng.integers``."""

    def __init__(
        self,
        rng: np.random.Generator,
        variances: tuple[int, int] = (4, 10),
        covariances: tuple[int, int] = (1, 4),
    ) -> None:
        first, second = rng.integers(*variances, size=2)
        covariance = rng.integers(*covariances)
        self.first, self.second, self.covariance = first, second, covariance
        self.values = np.array([[first, covariance], [covariance, second]])
        self.determinant = first * second - covariance**2
        self.adjugate = np.array([[second, -covariance], [-covariance, first]])

    def form(self, d: np.ndarray) -> float:
        """The quadratic form of the inverse, d′S⁻¹d."""
        return float(d @ self.adjugate @ d / self.determinant)

    def form_without_covariance(self, d: np.ndarray) -> float:
        """The wrong answer of a reader who uses only the variances."""
        return float((d**2 / self.values.diagonal()).sum())

    def form_with_unchanged_signs(self, d: np.ndarray) -> float:
        """The wrong answer of a reader whose inverse keeps the signs off the diagonal."""
        return float(d @ abs(self.adjugate) @ d / self.determinant)

    def latex(self) -> str:
        return matrix(self.values)

    def determinant_latex(self) -> str:
        return rf"{self.first}\times{self.second}-{self.covariance}^2={self.determinant}"

    def inverse_latex(self) -> str:
        return rf"\frac1{{{self.determinant}}}{matrix(self.adjugate)}"

    def inverse_times_latex(self, d: np.ndarray) -> str:
        return rf"\frac1{{{self.determinant}}}{matrix(self.adjugate @ d)}"

    def form_latex(self, d: np.ndarray) -> str:
        return f"{d @ self.adjugate @ d}/{self.determinant}"

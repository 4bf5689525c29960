"""Chapter 12: least squares, with one response or several."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy

from ..core.errors import DataError, listing
from ..core.invertible import factorise, regular_factor, require_open, require_rows, require_spread
from ..core.linalg import Cholesky
from ..core.moments import moments
from ..core.results import Result
from ..core.table import (
    Array,
    Table,
    TableLike,
    Variables,
    VectorLike,
    as_matching_table,
    as_table,
    column_positions,
    with_rows_of,
)
from .manova.hypothesis import TermTest, table_of_terms

ROUNDING_ERROR = 1e-10  # a residual or 1 - leverage this small, relative to its scale, is zero


class HeldOut(NamedTuple):
    """The error for each row when it is left out of the fit, and their root mean square."""

    residuals: Any
    rmse: Any


@dataclass(frozen=True, repr=False, eq=False)
class Regression(Result):
    """A least-squares fit. Made by :func:`regression`."""

    _x: Table
    _y: Table
    _factor: Cholesky  # of the sums of squares and products of the predictors
    _slopes: Array
    _residuals: Array
    _error: Cholesky | None  # of E, if it has an inverse
    _is_vector: bool

    @property
    def error_df(self) -> int:
        """The number of rows minus the number of coefficients."""
        return self._x.n - self._factor.rank - 1

    @property
    def coefficients(self) -> Any:
        """The intercept, and then a slope for each predictor."""
        intercept = self._y.values.mean(axis=0) - self._x.values.mean(axis=0) @ self._slopes
        names = ["intercept", *self._x.variables.names]
        return self._by_response(np.vstack([intercept, self._slopes]), names)

    @property
    def fitted(self) -> Any:
        """The prediction for each row of the fit."""
        return self._by_response(self._y.values - self._residuals, self._x.index)

    @property
    def residuals(self) -> Any:
        """Observed minus fitted."""
        return self._by_response(self._residuals, self._x.index)

    @property
    def r2(self) -> Any:
        """The proportion of each response's variance that the fit explains."""
        return self._each(1 - self._residuals.var(axis=0) / self._y.values.var(axis=0))

    @property
    def residual_sd(self) -> Any:
        """The residual standard error s, whose divisor is ``error_df``."""
        return self._each(np.sqrt((self._residuals**2).sum(axis=0) / self.error_df))

    @property
    def statistic(self) -> float:
        """Wilks's lambda for all the predictors together. For one response it is 1 - R²."""
        return self.test().statistic

    @property
    def pvalue(self) -> float:
        """The p-value for the null hypothesis that every slope is zero."""
        return self.test().pvalue

    def leverages(self, X: TableLike | VectorLike | None = None) -> pd.Series:
        """How far the predictors of each row lie from their mean; by default, the fitted rows."""
        d, index = self._centred(X)
        return pd.Series(1 / self._x.n + self._factor.quadratic_form(d), index, name="leverage")

    def predict(self, X: TableLike | VectorLike) -> Any:
        """The predicted responses for new rows of the predictors."""
        d, index = self._centred(X)
        return self._by_response(self._y.values.mean(axis=0) + d @ self._slopes, index)

    def leave_one_out(self) -> HeldOut:
        """Cross-validate without fitting again: each error is residual / (1 - leverage)."""
        rest = 1 - self.leverages().to_numpy()
        if len(rows := self._x.index[rest < ROUNDING_ERROR]):
            raise DataError(
                f"Rows {listing(rows)} have a leverage of 1, so the other rows cannot predict "
                "them. Leave out any predictor that varies in only one row.",
                rows=rows,
            )
        errors = self._residuals / rest[:, None]
        rmse = np.sqrt((errors**2).mean(axis=0))
        return HeldOut(self._by_response(errors, self._x.index), self._each(rmse))

    def test(self, predictors: Hashable | Sequence[Hashable] = None) -> TermTest:
        """Test that the slopes of these predictors (by default, all) are zero, given the others."""
        if self._error is None:
            raise DataError(
                "The residuals have a singular covariance matrix, so there is no test. A response "
                "follows exactly from the other columns, or there are too few rows."
            )
        variables, name = self._x.variables, "the predictors"
        rows = list(range(variables.p))
        if predictors is not None:
            rows = sorted(set(column_positions(variables, predictors)))
            name = listing(variables.names[rows])
        # The slopes of centred log-ratios add up to zero, so the last of a whole set is not free.
        for parts in variables.zero_sums:
            if set(parts) <= set(rows):
                rows.remove(parts[-1])
        if not rows:
            raise DataError("Name at least one predictor to test.")
        B = self._slopes[rows]
        H = B.T @ np.linalg.solve(self._factor.inverse[np.ix_(rows, rows)], B)
        return TermTest.between(H, self._error, (len(rows), self.error_df), name, self._y.variables)

    @property
    def title(self) -> str:
        return f"Regression of {listing(self._y.variables.names)} ({self._x.n} rows)"

    def summary(self) -> pd.DataFrame:
        """A test for each predictor, and its variance inflation factor (VIF)."""
        if self._error is None:
            return pd.DataFrame(self.coefficients)
        names, inverse = self._x.variables.names, self._factor.inverse.diagonal()
        table = table_of_terms({name: self.test([name]) for name in names})
        if self._y.p == 1:
            slope, se = self._slopes[:, 0], np.ravel(self.residual_sd) * np.sqrt(inverse)
            margin = scipy.stats.t.isf(0.025, self.error_df) * se
            columns = {"slope": slope, "se": se, "lower": slope - margin, "upper": slope + margin}
            table = pd.DataFrame(columns | {"pvalue": table["pvalue"].to_numpy()}, names)
        if not self._x.variables.zero_sums:
            table["VIF"] = inverse * self._x.n * self._x.values.var(axis=0)
        return table

    def conclusion(self) -> str:
        if self._error is None:
            return "The fit is exact, or the residuals are linearly dependent, so there is no test."
        if self._y.p > 1:
            fit = f"For all of them together, Wilks's lambda = {self.test().wilks!r}."
        else:
            b0, r2, s = (np.ravel(v)[0] for v in (self.coefficients, self.r2, self.residual_sd))
            fit = (
                f"The intervals are 95% intervals. The intercept is {b0:.4g}, R² = {r2:.3f}, and "
                f"the residual standard error is {s:.3g} on {self.error_df} df."
            )
        note = self._x.variables.note + self._y.variables.note
        return f"Each predictor is tested with the others held fixed. {fit}{note}"

    def methods(self) -> str:
        return (
            f"We regressed {listing(self._y.variables.names)} on "
            f"{listing(self._x.variables.names)} by least squares ({self._x.n} samples), assuming "
            f"independent, normal errors of constant variance. {self.conclusion()}"
        )

    def _centred(self, X: Any) -> tuple[Array, pd.Index]:
        rows = self._x if X is None else as_matching_table(X, self._x.variables)
        return rows.values - self._x.values.mean(axis=0), rows.index

    def _by_response(self, values: Array, index: Any) -> Any:
        table = pd.DataFrame(values, index, self._y.variables.names, copy=True)
        return table.iloc[:, 0] if self._is_vector else table

    def _each(self, values: Array) -> Any:
        return float(values[0]) if self._is_vector else self._y.variables.vector(values)


def regression(X: TableLike, Y: TableLike) -> Regression:
    """Fit one or several responses to the predictors by least squares, with an intercept.

    The figures are those of R's ``lm``, and the tests those of ``car::Anova``.

    Parameters
    ----------
    X : DataFrame, Series or array
        The predictors, a row for each sample. They may be centred log-ratios. Enter groups as
        columns of 0 and 1, from ``pd.get_dummies(groups, drop_first=True, dtype=float)``.
    Y : Series, DataFrame or array
        One response, for which results are Series and numbers, or a column for each response.

    Examples
    --------
    >>> import numpy as np, mvteach as mv
    >>> tops = mv.load("foram_tops")
    >>> fit = mv.regression(np.sqrt(tops.iloc[:, 4:] / 100), tops["summer_C"])
    >>> round(fit.leave_one_out().rmse, 1)
    2.1
    """
    x = as_table(X).copy()
    y = with_rows_of(x, as_table(Y, "Y"), "Y")
    labels = y.variables.labels
    if labels is None:
        labels = pd.Index(["y"] if y.p == 1 else [f"y{k + 1}" for k in range(y.p)])
    y = Table(y.values.copy(), Variables(y.p, labels, y.variables.zero_sums), x.row_labels)
    require_rows(x.n, x.variables.rank + 2, x.p)
    sample, responses = moments(x.values), moments(y.values)
    factor = _factorise_predictors(x, sample.cov).times(x.n - 1)
    require_spread(responses.cov, responses.mean, y.variables, " among the responses")
    require_open(y, " among the responses")
    Xc, Yc = x.values - sample.mean, y.values - responses.mean
    slopes = factor.inverse @ (Xc.T @ Yc)
    residuals = Yc - Xc @ slopes
    E = residuals.T @ residuals
    is_exact = (E.diagonal() < ROUNDING_ERROR**2 * responses.sscp.diagonal()).any()
    is_testable = not is_exact and x.n > factor.rank + y.variables.rank
    error = regular_factor(E, y.variables) if is_testable else None
    return Regression(x, y, factor, slopes, residuals, error, np.ndim(Y) == 1)


def _factorise_predictors(x: Table, cov: Array) -> Cholesky:
    """Columns of 0 and 1 may add up to 1 in most rows, but they are not a closed composition."""
    where, names = " among the predictors", x.variables.names
    measured = ((x.values != 0) & (x.values != 1)).any(axis=0)
    if measured.all():
        return factorise(cov, x, where)
    require_spread(cov, x.values[0], x.variables, where)
    if measured.any():
        rest = as_table(pd.DataFrame(x.values[:, measured], x.index, names[measured]))
        factorise(cov[np.ix_(measured, measured)], rest, where)
    if factor := regular_factor(cov, x.variables):
        return factor
    raise DataError(
        f"The columns of 0 and 1, {listing(names[~measured])}, are linearly dependent on each "
        "other or on the rest. For each factor, leave out the column of one group.",
        names[~measured],
    )

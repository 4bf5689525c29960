"""Chapter 12. Each side fits several responses, and gives the coefficients and the residuals."""

import numpy as np
from sklearn.linear_model import LinearRegression
from statsmodels.api import OLS

import mvteach as mv

from ..case import Case, Data, by_row, by_variable


def ours(data: Data) -> object:
    fit = mv.regression(data.X, data.Y)
    return fit.coefficients, fit.residuals


def scikit_learn(data: Data) -> object:
    X, Y = np.asarray(data.X), np.asarray(data.Y)
    fit = LinearRegression().fit(X, Y)
    coefficients = np.vstack([fit.intercept_, fit.coef_.T])
    return by_variable(coefficients), by_row(Y - fit.predict(X), data.X, always=True)


def statsmodels(data: Data) -> object:
    design = np.column_stack([np.ones(len(data.X)), data.X])
    fit = OLS(np.asarray(data.Y), design).fit()
    return by_variable(fit.params), by_row(fit.resid, data.X, always=True)


CASES = [Case("regression", ours, {"scikit-learn": scikit_learn, "statsmodels": statsmodels})]

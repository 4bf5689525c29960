import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mvteach as mv


def test_contours_enclose_their_shares():
    model = mv.Normal({"a": 1, "$b^": 2, "c": 0}, [[4, 1, 0], [1, 2, 0], [0, 0, 1]])
    ax = mv.plots.normal_contours(model, variables=("$b^", "a"), shares=[0.9])
    ax.figure.canvas.draw()
    plane = model.marginal(["$b^", "a"])
    for line in ax.lines:  # the contour, and the ends of its two axes
        assert plane.squared_distances(line.get_xydata()) == pytest.approx(-2 * np.log(0.1))
    assert len(ax.lines) == 3 and len(ax.child_axes) == 2 and ax.get_aspect() == 1


def test_unequal_scales_are_declared():
    ax = mv.plots.normal_contours(mv.Normal([0, 0], np.diag([1, 1e6])))
    assert "different scales" in ax.get_xlabel()


def test_chi_square_plot_orders_the_distances_and_names_the_far_ones():
    ax = mv.plots.chi_square_plot(pd.Series([2, 40, 1, 3], ["a", "$far^", "c", "d"]), 3)
    ax.figure.canvas.draw()
    drawn = np.vstack([line.get_xydata() for line in ax.lines[2:]])
    assert drawn[:, 0] == pytest.approx(stats.chi2.ppf([1 / 8, 3 / 8, 5 / 8, 7 / 8], 3))
    assert drawn[:, 1].tolist() == [1, 2, 3, 40]
    assert [text.get_text() for text in ax.texts] == [r"\$far^"]


def test_refusals():
    with pytest.raises(mv.DataError, match="two variables"):
        mv.plots.normal_contours(mv.Normal(0, 1))
    with pytest.raises(mv.DataError, match="squared_distances"):
        mv.plots.chi_square_plot(mv.load("lunar_basalts"), 4)


def test_a_chi_square_plot_with_no_outlier_can_be_drawn():
    ax = mv.plots.chi_square_plot([1, 2, 3], 2)
    ax.figure.canvas.draw()
    assert not ax.texts

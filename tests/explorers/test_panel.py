"""A panel's quick way of adding marks, against matplotlib's ordinary Axes."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from mvteach.explorers.engine.panel import Panel
from mvteach.plots.style import STYLE

X, Y = np.array([1.0, 4, 6, 12]), np.array([2.0, 8, 3, 5])
CALLS = {
    "a line": lambda ax, y: ax.plot(X, y, color="red", lw=3, ls="--"),
    "a format": lambda ax, y: ax.plot(X, y, "s:", color="red", mfc="none"),
    "two of one style": lambda ax, y: [ax.plot(X + k, y, color="red") for k in (0, 1)],
    "a mask": lambda ax, y: ax.plot(X, np.ma.masked_where(X == 6, y), "o-", color="red"),
    "a Series": lambda ax, y: ax.plot([1, 4, 6, 12], pd.Series(y, index=[*"abcd"]), color="red"),
    "heights only": lambda ax, y: ax.plot(y, "o", color="red"),
    "columns": lambda ax, y: ax.plot(X, np.c_[y, y + 1], color="red"),
    "two pairs": lambda ax, y: ax.plot(X, y, y, X, color="red"),
    "named data": lambda ax, y: ax.plot("Cu", "Ni", data={"Cu": X, "Ni": y}, color="red"),
    "a list in the style": lambda ax, y: ax.plot(X, y, color="red", ls=(0, [4, 2])),
    "colours of the cycle": lambda ax, y: [ax.plot(X, y), ax.plot(y, X), ax.fill(X, y)],
    "another transform": lambda ax, y: ax.plot(
        X, y / 10, color="red", transform=ax.get_xaxis_transform()
    ),
    "no clipping": lambda ax, y: ax.plot(X, y, color="red", clip_on=False),
    "steps": lambda ax, y: ax.step(X, y, color="red"),
    "bars": lambda ax, y: ax.bar(X, y),
}


def empty(kind):
    ax = Figure((2, 2), 60, layout="none").add_subplot(axes_class=kind)
    ax.set(xlim=(0, 10), ylim=(0, 10), xticks=[], yticks=[], prop_cycle=STYLE["axes.prop_cycle"])
    if kind is Panel:
        ax.fix_background()
    return ax


def pixels(ax):
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba())


@pytest.mark.parametrize("name", CALLS)
def test_every_frame_looks_as_on_new_ordinary_axes(name):
    panel = empty(Panel)
    blank = pixels(panel)
    for y in (Y, Y[::-1]):
        ordinary = empty(Axes)
        for ax in (panel, ordinary):
            CALLS[name](ax, y)
        assert (pixels(panel) != blank).any()
        np.testing.assert_array_equal(pixels(panel), pixels(ordinary))
        panel.remove_marks()
        np.testing.assert_array_equal(pixels(panel), blank)


def test_a_change_to_one_line_does_not_reach_the_next_of_its_style():
    panel, ordinary = empty(Panel), empty(Axes)
    (line,) = panel.plot(X, Y, "o-", color="red")
    line.set(color="blue", alpha=0.5, fillstyle="left", linestyle=":", linewidth=5)
    panel.remove_marks()
    for ax in (panel, ordinary):
        ax.plot(X, Y, "o-", color="red")
    np.testing.assert_array_equal(pixels(panel), pixels(ordinary))


def test_coordinates_of_unequal_length_are_refused():
    with pytest.raises(ValueError, match="same first dimension"):
        empty(Panel).plot(X, [1], color="red")

"""An explorer's panels: the background is drawn once, and each move redraws only what moves."""

import io
import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, cast
from uuid import uuid4

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from ...plots.style import STYLE
from .controls import Handle
from .definition import Definition
from .panel import Panel
from .svg import DPI, MarkRenderer

# A hyphen that is the sign of a number or of its exponent, and not part of a name such as "B-2".
_MINUS = re.compile(r"(?:(?<![\w)])|(?<=\de))-(?=\.?\d)")


class Frame(NamedTuple):
    """For each panel, the SVG of each moving mark; and the sentence that goes with them."""

    marks: list[list[str]]
    sentence: str


class Scene:
    """Draws an explorer at any setting."""

    def __init__(self, explorer: Definition) -> None:
        self.explorer = explorer
        self.width, self.height = (round(inches * DPI) for inches in explorer.panel_size)
        with mpl.rc_context({**STYLE, "svg.fonttype": "path", "svg.hashsalt": "mvteach"}):
            self.figures = [Figure(explorer.panel_size, DPI) for _ in range(explorer.panels)]
            self.axes = [cast(Panel, f.add_subplot(axes_class=Panel)) for f in self.figures]
            explorer.background(*self.axes)
            self.backgrounds = [_freeze(figure) for figure in self.figures]
        for ax in self.axes:
            ax.fix_background()
        # Ids are global to a page, which may show the same explorer twice.
        self._renderer = MarkRenderer(self.width, self.height, id_prefix=f"m{uuid4().hex[:6]}")

    def frame(self, setting: Sequence[int]) -> Frame:
        """The moving marks and the sentence at a setting."""
        with self.drawn(setting) as sentence:
            marks = [[self._renderer.svg(mark) for mark in ax.marks()] for ax in self.axes]
        return Frame(marks, sentence)

    def places(self, handle: Handle) -> np.ndarray:
        """Where a handle's rings stand, at each setting of its controls: setting, ring, x and y.

        The units are those of the marks. A ring stays inside its axes, where it can be reached.
        """
        ax, controls = self.axes[handle.panel], self.explorer.controls
        every = itertools.product(*(controls[name].values for name in handle.depends_on))
        data = np.array([np.reshape(handle.at(*values), (-1, 2)) for values in every], dtype=float)
        xy = ax.transData.transform(data.reshape(-1, 2)).clip(ax.bbox.min, ax.bbox.max)
        return np.rint(xy * (1, -1) + (0, self.height)).astype(int).reshape(data.shape)

    @contextmanager
    def drawn(self, setting: Sequence[int]) -> Iterator[str]:
        """Put the moving marks on the axes for the length of a ``with``, and give the sentence."""
        try:
            yield _MINUS.sub("−", self.explorer.draw(*self.axes, **self.explorer.values(setting)))
        finally:
            for ax in self.axes:
                ax.remove_marks()


def _freeze(figure: Figure) -> bytes:
    """Draw the background as SVG, and keep its layout so that later marks line up with it."""
    file = io.BytesIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
    )
    figure.set_layout_engine("none")
    return file.getvalue()

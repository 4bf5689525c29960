"""The Axes of an explorer, which take new marks quickly once the background is drawn.

Most of the time of ``ax.plot`` goes on checking the style and on widening the data limits. The
limits of a panel never change, and every frame repeats the same few styles with new coordinates.
"""

from copy import copy
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ...plots.style import STYLE

# Far more line styles than any panel of the course uses.
MAX_STYLES = 256


class Panel(Axes):
    """Ordinary Axes until ``fix_background``. Whatever is added after that is a moving mark."""

    _background: frozenset[Artist] = frozenset()

    def fix_background(self) -> None:
        """Keep the limits and all that has been drawn so far."""
        self.set_autoscale_on(False)
        self.set_prop_cycle(STYLE["axes.prop_cycle"])
        self._background = frozenset(self.get_children())
        self._empty_line = lru_cache(MAX_STYLES)(self._make_empty_line)
        # matplotlib would work this out again to clip each new mark, in a tenth of a frame.
        self.patch.get_transform = cache(self.patch.get_transform)  # type: ignore[method-assign]

    def marks(self) -> list[Artist]:
        """The moving marks, in the order in which they are painted."""
        added = (child for child in self.get_children() if child not in self._background)
        return sorted(added, key=Artist.get_zorder)

    def remove_marks(self) -> None:
        """Leave the panel as ``fix_background`` left it."""
        for mark in self.marks():
            mark.remove()
        self.containers.clear()
        self.set_prop_cycle(STYLE["axes.prop_cycle"])

    def plot(self, *args: Any, **style: Any) -> list[Line2D]:
        """As ``Axes.plot``. One line of a given colour is copied from an empty one of its style."""
        if not (self._background and _is_one_line(*args) and _is_reusable(style)):
            return super().plot(*args, **style)
        x, y, *format_string = args
        line = copy(self._empty_line(*format_string, **style))
        line.set_data(x, y)
        return [self.add_line(line)]

    def add_line(self, line: Line2D) -> Line2D:
        return self._add_mark(line) if self._background else super().add_line(line)

    def add_patch(self, p: Patch) -> Patch:
        return self._add_mark(p) if self._background else super().add_patch(p)

    def _add_mark(self, mark: Any) -> Any:
        self.add_artist(mark)  # which, unlike add_line and add_patch, leaves the data limits alone
        mark.set_clip_box(self.bbox)  # shared, so that its corners are not worked out for each mark
        return mark

    def _make_empty_line(self, *format_string: str, **style: Any) -> Line2D:
        (line,) = super().plot([], [], *format_string, **style)
        line.remove()
        return line


def _is_one_line(x: Any = None, y: Any = None, format_string: Any = "", *more: Any) -> bool:
    """Whether the arguments of ``plot`` are two equally long lists of numbers, and a format."""
    if more or not isinstance(format_string, str):
        return False
    x, y = np.asarray(x), np.asarray(y)
    return x.ndim == 1 and x.shape == y.shape and {x.dtype.kind, y.dtype.kind} <= {"f", "i"}


def _is_reusable(style: dict[str, Any]) -> bool:
    """Whether a style can be looked up, and does not take the next colour of the cycle."""
    try:
        hash(tuple(style.values()))
    except TypeError:
        return False
    return style.get("color") is not None

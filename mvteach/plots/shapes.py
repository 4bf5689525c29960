"""The marks that most figures are made of. They are light enough to redraw in an explorer."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from ..core.table import Array
from .style import COLOURS, INK

_TURN = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def marker_style(style: dict[str, Any]) -> dict[str, Any]:
    """Complete the keywords of ``ax.plot`` for separate marks. Solid marks get no edge."""
    style = {"marker": "o", "color": COLOURS[0], "linestyle": ""} | normalize_kwargs(style, Line2D)
    edged = "markeredgecolor" in style or "markerfacecolor" in style or "fillstyle" in style
    if style["marker"] in Line2D.filled_markers and not edged:
        style.setdefault("markeredgewidth", 0)
    return style


def points(ax: Axes, xy: ArrayLike, **style: Any) -> Line2D:
    """Mark one point, or the rows of an n by 2 array. Keywords are those of ``ax.plot``."""
    x, y = np.reshape(xy, (-1, 2)).T
    return ax.plot(x, y, **marker_style(style))[0]


def ellipse_outline(centre: ArrayLike, cov: ArrayLike, radius: float = 1.0) -> Array:
    """Points around (x - centre)' cov^(-1) (x - centre) = radius², as rows."""
    (s11, s12), (_, s22) = np.asarray(cov, dtype=float)
    # A Cholesky factor written out, so that a flat ellipse is drawn and not refused.
    lean = s12 / np.sqrt(s11) if s11 > 0 else 0.0
    root = np.array([[np.sqrt(s11), lean], [0.0, np.sqrt(max(s22 - lean**2, 0.0))]])
    return np.asarray(centre, dtype=float) + radius * _CIRCLE @ root


def ellipse(
    ax: Axes,
    centre: ArrayLike,
    cov: ArrayLike,
    radius: float = 1.0,
    fill: float = 0.0,
    **style: Any,
) -> Line2D:
    """Draw the ellipse of a 2 by 2 covariance matrix, ``radius`` standard deviations out.

    ``fill`` is the opacity of its inside. Other keywords are those of ``ax.plot``.
    """
    outline = ellipse_outline(centre, cov, radius)
    style = {"color": INK} | normalize_kwargs(style, Line2D)
    line = ax.plot(*outline.T, **style)[0]
    if fill:
        ax.add_artist(Polygon(outline, facecolor=line.get_color(), alpha=fill, linewidth=0))
    return line


class _Arrow(Line2D):
    """A line with a head. Matplotlib's FancyArrowPatch takes several times as long to draw."""

    def draw(self, renderer: RendererBase) -> None:
        tail, tip = self.get_transform().transform(self.get_xydata())
        length = np.hypot(*(tip - tail))
        if not (self.get_visible() and length > 0):
            return
        along = (tip - tail) / length
        across = np.array([-along[1], along[0]])
        point = np.asarray(renderer.points_to_pixels(1.0)).item()
        shaft = point * self.get_linewidth() / 2
        head = min(4 * point + 5 * shaft, length)
        neck = tip - head * along
        side = np.array([tail, neck, neck])
        widths = np.outer([shaft, shaft, max(0.38 * head, shaft)], across)
        outline = np.vstack([side + widths, tip, (side - widths)[::-1]])
        gc = renderer.new_gc()
        gc.set_linewidth(0)
        gc.set_clip_rectangle(self.get_clip_box())
        renderer.draw_path(gc, Path(outline), IdentityTransform(), to_rgba(self.get_color()))
        gc.restore()


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, color: str = INK, width: float = 1.8) -> None:
    """Draw an arrow between two points, with a head of fixed size on the page."""
    x, y = np.array([start, end], dtype=float).T
    ax.add_line(_Arrow(x, y, color=color, linewidth=width, zorder=3))
    if ax.get_autoscale_on():
        ax.autoscale_view()

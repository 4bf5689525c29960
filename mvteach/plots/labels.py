"""The words on a figure: names that do not collide, thinned ticks, legends and notes."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation, Text
from numpy.typing import NDArray

from ..core.table import Array
from .style import INK, variable_label

# More names than these cannot be read on a figure as wide as the page.
MAX_LABELS = 25
MAX_TICK_NAMES = 40
NOTE_COLOUR = "#555555"
HALO = [withStroke(linewidth=2.5, foreground="white")]

# The places to try for a name: a gap from its point, in points, along a ray that turns from the
# best direction. At all but the first gap, a line ties the name to its point.
_GAPS, _TURNS = np.meshgrid(np.arange(4.0, 90, 6), np.radians(np.r_[-180:180:20]))
# This many samples are enough to show where a plot is crowded.
_MAX_SAMPLES_AVOIDED = 1000


class _LabelPlacer(Artist):
    """Moves each name to its clearest place just before drawing, when the axes' size is final."""

    zorder = 4.9

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[tuple[Annotation, Array, Array | None]] = []
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        ax, point = self.axes, np.asarray(renderer.points_to_pixels(1.0)).item()
        assert isinstance(ax, Axes)
        moving, samples = [label for label, *_ in self.labels], _samples_on(ax)
        fixed = [item for item in (*ax.texts, *ax.child_axes) if item not in moving]
        taken = np.reshape([item.get_window_extent(renderer) for item in fixed], (-1, 2, 2))
        anchors = ax.transData.transform([label.xy for label in moving])
        taken = np.vstack([taken, _boxes(anchors, 2 * point)])
        for (label, direction, avoid), anchor in zip(self.labels, anchors, strict=True):
            size = np.array(Text.get_window_extent(label, renderer).size)
            half = size / 2 + [1.5 * point, 0.5 * point]
            angles = np.arctan2(direction[1], direction[0]) + _TURNS
            ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
            steps = ways * _GAPS[..., None] * point
            offsets = steps + ways / (np.abs(ways) / half).max(axis=-1, keepdims=True)
            places, ties = _boxes(anchor + offsets, half), _boxes(anchor + steps, 2 * point)
            marks = _boxes(ax.transData.transform(samples if avoid is None else avoid), point)
            # The weights were chosen by eye, on the maps and biplots of the course.
            cost = _GAPS + _GAPS**2 / 150 + 4 * np.abs(_TURNS)
            cost += 35 * np.sqrt(_overlaps(places, marks))
            cost[:, 1:] += 80 * (_overlaps(ties[:, 1:], taken).cumsum(axis=1) > 0)
            cost += 300 * ((places < ax.bbox.min) | (places > ax.bbox.max)).any(axis=(2, 3))
            cost += 1000 * _overlaps(places, taken)
            ray, gap = np.unravel_index(cost.argmin(), cost.shape)
            taken = np.vstack([taken, [places[ray, gap]], ties[ray, 1 : gap + 1]])
            label.xyann = tuple(offsets[ray, gap] / point)
            assert label.arrow_patch is not None
            label.arrow_patch.set_visible(bool(gap > 0))


def _samples_on(ax: Axes) -> Array:
    """The points that ``ax.plot`` and ``ax.scatter`` have marked, whoever called them."""
    plotted = [line.get_xydata() for line in ax.lines if line.get_linestyle() == "None"]
    scattered = [dots.get_offsets() for dots in ax.collections if isinstance(dots, PathCollection)]
    xy = np.vstack([np.empty((0, 2)), *plotted, *scattered])
    return xy[:: 1 + len(xy) // _MAX_SAMPLES_AVOIDED]


def _boxes(centres: Array, half: Array | float) -> Array:
    """The lower left and upper right corners of a box around each centre."""
    return np.stack([centres - half, centres + half], axis=-2)


def _overlaps(boxes: Array, others: Array) -> Array:
    """How many of the other boxes each box touches."""
    low, high = boxes[..., 0, :, None], boxes[..., 1, :, None]
    return ((low < others[:, 1].T) & (high > others[:, 0].T)).all(axis=-2).sum(axis=-1)


def label_points(
    ax: Axes,
    xy: Array,
    texts: Iterable[str],
    directions: Array | None = None,
    avoid: Array | None = None,
) -> None:
    """Write a text beside each point, clear of other texts and, if possible, of the samples.

    ``avoid`` gives points to keep clear of in place of the samples. Earlier points get the better
    places. A text that has to move away is tied to its point.
    """
    if len(xy) == 0:
        return
    placer = next((item for item in ax.artists if isinstance(item, _LabelPlacer)), None)
    if placer is None:
        ax.add_artist(placer := _LabelPlacer())
    directions = _sideways(xy) if directions is None else directions
    for k, text in enumerate(texts):
        label = ax.annotate(
            text,
            tuple(xy[k]),
            (0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            color=INK,
            zorder=5,
            path_effects=HALO,
            bbox={"pad": 0, "facecolor": "none", "edgecolor": "none"},
            arrowprops={"arrowstyle": "-", "color": INK, "lw": 0.5, "shrinkA": 0, "shrinkB": 1},
        )
        label.set_in_layout(False)
        placer.labels.append((label, directions[k], avoid))


def _sideways(xy: Array) -> Array:
    """For each point, left or right: the direction that leads away from its nearest neighbour."""
    # Names are wider than they are tall, so a neighbour to one side counts as nearer.
    apart = np.linalg.norm((xy[:, None] - xy) * [0.25, 1], axis=2)
    np.fill_diagonal(apart, np.inf)
    return np.where(xy[:, :1] < xy[apart.argmin(axis=1), :1], [-1.0, 0.0], [1.0, 0.0])


def label_tips(ax: Axes, tips: Array, names: Iterable[object]) -> None:
    """Name the variable beyond the tip of each arrow from the origin, longest arrow first."""
    order = np.argsort(-np.hypot(*tips.T), kind="stable")
    texts = np.array([variable_label(name) for name in names], dtype=object)
    shafts = (tips[:, None] * np.linspace(0.3, 1, 12)[:, None]).reshape(-1, 2)
    label_points(ax, tips[order], texts[order], directions=tips[order], avoid=shafts)


def name_ticks(axis: Axis, names: Sequence[str], what: str, at: Array | None = None) -> None:
    """Put a name at 0, 1, 2, ... or ``at``. Of too many, name evenly spaced ones and say so."""
    across = axis is axis.axes.xaxis
    room = axis.axes.bbox.size[0 if across else 1] * 72 / axis.axes.figure.dpi / 10.5
    step = max(1, -(-len(names) // int(np.clip(room, 20, 50))))
    shown = names[::step]
    crowded = across and len(shown) * max(map(len, shown), default=0) > 40
    places = np.arange(len(names)) if at is None else at
    axis.set_ticks(places[::step], shown, rotation=90 if crowded else 0)
    if step > 1:
        add_note(axis.axes, f"One in {step} of the {len(names):,} {what} is named.")


def strongest(strengths: NDArray[Any], most: int) -> NDArray[np.intp]:
    """The positions of the largest ``most`` values, in their first order."""
    return np.sort(np.argsort(-strengths, kind="stable")[:most])


def thin_rows(ax: Axes, n: int, most: int, what: str = "samples are drawn") -> NDArray[np.intp]:
    """The positions of the rows to draw: all, or else a random sample, with a note."""
    if n <= most:
        return np.arange(n)
    add_note(ax, f"A random {most:,} of the {n:,} {what}.")
    return np.sort(np.random.default_rng(0).choice(n, most, replace=False))


def add_note(ax: Axes, sentence: str) -> None:
    """Say under the axes what the plot leaves out."""
    note = next((text for text in ax.texts if text.get_gid() == "note"), None)
    if note is None:
        below: dict[str, Any] = {"xycoords": ("axes fraction", ax.xaxis.label), "va": "top"}
        note = ax.annotate("", (0, 0), (0, -4), textcoords="offset points", **below)
        note.set(gid="note", color=NOTE_COLOUR, fontstyle="italic")
    if (lines := textwrap.fill(sentence, 50)) not in note.get_text():
        note.set_text(f"{note.get_text()}\n{lines}".strip())


def legend_beside(ax: Axes, left: float = 1.02, title: str | None = None) -> None:
    """Put the legend to the right, where it covers nothing, with markers that are easy to see."""
    legend = ax.legend(loc="upper left", bbox_to_anchor=(left, 1), borderaxespad=0, title=title)
    for mark in legend.get_lines():
        mark.set(alpha=1, markersize=max(mark.get_markersize(), 6))

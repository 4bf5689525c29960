"""Mark samples by group, with an ellipse or hull around each group, and mark unknown samples."""

from typing import Any, Literal, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

from ..core.groups import Groups
from ..core.options import require_choice
from ..core.table import Array, Table
from .labels import MAX_LABELS, add_note, label_points, legend_beside, strongest
from .shapes import ellipse_outline, points
from .style import GREY, INK, MAX_GROUPS, PAGE_WIDTH, group_style, plain

Outline: TypeAlias = Literal["ellipse", "hull"] | None

# The squared distance that holds 95% of a bivariate normal distribution is -2 ln 0.05.
ELLIPSE_RADIUS = np.sqrt(-2 * np.log(0.05))


def styled_groups(
    groups: Groups | None, n: int, most: int = MAX_GROUPS
) -> list[tuple[NDArray[np.bool_], dict[str, Any]]]:
    """Which rows to draw in which style. Past ``most`` groups, the smallest share a grey style."""
    if groups is None:
        return [(np.full(n, True), {})]
    largest = strongest(groups.counts, most)
    styled = [
        (groups.codes == code, {**group_style(k), "label": plain(groups.classes[code])})
        for k, code in enumerate(largest)
    ]
    if groups.g > most:
        grey = {"color": GREY, "marker": ".", "zorder": 1.9}
        label = f"the other {groups.g - most:,}"
        styled.append((~np.isin(groups.codes, largest), {**grey, "label": label}))
    return styled


def _crowd_style(n: int, grouped: bool) -> dict[str, Any]:
    """Keywords that make many marks smaller and fainter, so that a dense cloud shows its shape."""
    if n > 5000:
        return {"markersize": 1.5, "alpha": 0.5, "rasterized": True}  # pixels keep a PDF small
    if n > 200:  # the colours and shapes of groups must still be told apart
        return {"markersize": 4} if grouped else {"markersize": 3.3, "alpha": 0.65}
    return {}


def size_for(groups: Groups | None, height: float = 3.8) -> tuple[float, float]:
    """The size of a figure, in inches, that leaves room for the legend of these groups."""
    if groups is None:
        return 6.0, height
    return PAGE_WIDTH, max(height, 0.9 + 0.22 * min(groups.g, MAX_GROUPS + 1))


def mark_groups(
    ax: Axes, xy: Array, groups: Groups | None, outline: Outline = None, **style: Any
) -> None:
    """Mark the rows of ``xy``, with a legend for their groups. Rows of NaN are left out."""
    require_choice(outline, (None, "ellipse", "hull"), "outline")
    style = _crowd_style(len(xy), groups is not None) | normalize_kwargs(style, Line2D)
    for k, (rows, own) in enumerate(styled_groups(groups, len(xy))):
        members = xy[rows & ~np.isnan(xy[:, 0])]
        if len(members) == 0:
            continue
        colour = points(ax, members, **{**own, **style}).get_color()
        if outline and k < MAX_GROUPS and len(members) < 3:
            add_note(ax, f"A group of fewer than three samples has no {outline}.")
        elif outline and k < MAX_GROUPS:
            dashes = ("-", "--", ":")[k // 7]
            ax.plot(*_outline(members, outline).T, dashes, color=colour, linewidth=1.1)
    if outline == "ellipse":
        add_note(ax, "Ellipses hold 95% of each fitted normal.")
    if groups is not None:
        legend_beside(ax)


def mark_unknowns(ax: Axes, xy: Array, unknowns: Table) -> None:
    """Mark samples that took no part in the fit with stars, and name them if they are few."""
    size = 11 if len(xy) <= MAX_LABELS else 7
    star = {"marker": "*", "markersize": size, "mfc": "white", "mec": INK, "zorder": 4}
    points(ax, xy, label="unknown", **star)
    legend_beside(ax)
    if len(xy) > MAX_LABELS:
        add_note(ax, f"The {len(xy):,} unknown samples are too many to name.")
    elif unknowns.row_labels is not None:
        named = (unknowns.row_labels != "") & ~np.isnan(xy[:, 0])
        label_points(ax, xy[named], map(plain, unknowns.row_labels[named]))


def _outline(xy: Array, outline: Outline) -> Array:
    if outline == "ellipse":
        return ellipse_outline(xy.mean(axis=0), np.cov(xy.T), ELLIPSE_RADIUS)
    # "QJ" moves the points imperceptibly, so that points on one line also have a hull.
    scaled = (xy - xy.mean(axis=0)) / np.where(np.ptp(xy, axis=0), np.ptp(xy, axis=0), 1)
    corners = ConvexHull(scaled, qhull_options="QJ").vertices
    return xy[np.append(corners, corners[0])]

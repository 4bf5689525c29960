"""Chapter 9: the dendrogram, the clustered heat map and the silhouette plot."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import StepPatch
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray
from scipy.cluster.hierarchy import leaves_list

from ..core.errors import DataError
from ..core.groups import Groups, GroupsLike, as_groups
from ..core.table import Array, Table, TableLike, Variables, as_table, with_rows_of
from ..stats.clusters import Hierarchy, Silhouette
from .grids import shaded_grid
from .groups import styled_groups
from .labels import MAX_TICK_NAMES, name_ticks
from .style import (
    GREY,
    INK,
    MAX_GROUPS,
    PAGE_WIDTH,
    axes_or_new,
    group_style,
    plain,
    variable_label,
)

MAX_NAMED_LEAVES = 50
MAX_NUMBERED_CLUSTERS = 20
MAX_BARS = 500  # in one cluster of a silhouette plot; more would be thinner than a pixel


def dendrogram(
    result: Hierarchy,
    k: int | None = None,
    groups: GroupsLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the tree, with the name of each row under it if there are at most 50.

    Parameters
    ----------
    result : result of ``hierarchical``
    k : int, optional
        Marks the cut into k clusters, and colours and numbers them as ``result.cut(k)`` does.
    groups : Series or array, optional
        Known labels, such as rock types. Each gets a strip under the tree that marks its rows.
    """
    n, tree = result.n, _layout(result)
    clusters = None if k is None else result.cut(k).to_numpy()
    rows = Table.of_rows(n, result.row_labels)
    known = None if groups is None else as_groups(groups, rows, least=1)
    top, colours = np.max(result.heights) or 1.0, [INK] * (n - 1)
    ax = axes_or_new(ax, (PAGE_WIDTH, 4 if known is None else 4 + 0.2 * min(known.g, MAX_GROUPS)))
    if k is not None and clusters is not None:
        below, level = clusters[tree.a_leaf[: 2 * n - k]], cut_height(result, k)
        colours[: n - k] = [group_style(c - 1)["color"] for c in below[n:]]
        ax.axhline(level, color=GREY, linestyle="--", linewidth=1)
        _number_clusters(ax, below, tree.x[: 2 * n - k], level)
    ax.add_collection(LineCollection(list(tree.links), colors=colours, lw=1.3 if n < 200 else 0.8))
    ax.set(xlim=(-0.5 - n / 100, n - 0.5 + n / 100), ylim=(0, 1.08 * top))
    ax.set(xlabel=f"{n:,} samples", ylabel="Height (dissimilarity)", xticks=[])
    if n <= MAX_NAMED_LEAVES:
        names = [plain(name) for name in result.index[tree.leaves]]
        turned = n * max(map(len, names)) > 50
        ax.set_xticks(range(n), names, rotation=90 * turned, fontsize=10 if n <= 40 else 8)
    ax.tick_params(axis="x", length=0)
    if known is not None:
        _group_strips(ax, known, tree.leaves, top)
    return ax


def cut_height(result: Hierarchy, k: int) -> float:
    """The height at which to draw the cut into k clusters: midway between two merges."""
    heights = np.r_[0, result.heights, 1.08 * np.max(result.heights)]
    return (heights[-k - 1] + heights[-k]) / 2


class _Layout(NamedTuple):
    leaves: NDArray[Any]  # the rows, from left to right
    x: Array  # the position of each row, then of each merge
    a_leaf: list[int]  # one row under each of those
    links: Array  # the four corners of the line for each merge


def _layout(result: Hierarchy) -> _Layout:
    # SciPy's own drawing recurses, which fails on the long chains of single linkage.
    n, leaves, children = result.n, leaves_list(result.merges), result.merges[:, :2].astype(np.intp)
    x, y = np.zeros(2 * n - 1), np.concatenate([np.zeros(n), result.heights])
    x[leaves] = np.arange(n)
    a_leaf = list(range(n))
    for i, (left, right) in enumerate(children.tolist()):
        x[n + i] = (x[left] + x[right]) / 2
        a_leaf.append(a_leaf[left])
    links = np.stack([x[children[:, [0, 0, 1, 1]]], y[children[:, [0, 0, 1, 1]]]], axis=2)
    links[:, 1:3, 1] = y[n:, None]
    return _Layout(leaves, x, a_leaf, links)


def _number_clusters(ax: Axes, clusters: NDArray[Any], x: Array, level: float) -> None:
    """Write each cluster's number where the stem from its last merge meets the cut."""
    stems = dict(zip(clusters.tolist(), x, strict=True))
    if len(stems) > MAX_NUMBERED_CLUSTERS:
        return
    for number, stem in stems.items():
        box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": group_style(number - 1)["color"]}
        ax.text(stem, level, str(number), ha="center", va="center", bbox=box)


def _group_strips(ax: Axes, groups: Groups, leaves: NDArray[np.intp], top: float) -> None:
    strips = styled_groups(groups, len(leaves))
    step = top * min(0.065, 1.2 / len(strips))
    ticks = [tick for tick in ax.get_yticks() if 0 <= tick <= 1.08 * top]
    left = ax.get_yaxis_transform() + ScaledTranslation(-0.05, 0, ax.figure.dpi_scale_trans)
    width = 4 if len(leaves) <= MAX_NAMED_LEAVES else 0.8
    for k, (rows, style) in enumerate(strips):
        level, x = -step * (k + 1), np.flatnonzero(rows[leaves])
        ax.vlines(x, level - 0.4 * step, level + 0.4 * step, INK, lw=width)
        ax.text(0, level, style["label"], transform=left, ha="right", va="center")
    ax.set(yticks=ticks, ylim=(-step * (len(strips) + 0.7), 1.08 * top))
    ax.yaxis.set_label_coords(-0.08, 1 - 0.54 * top / np.ptp(ax.get_ylim()))
    ax.spines["left"].set_bounds(0, 1.08 * top)


def heat_map(
    X: TableLike,
    result: Hierarchy,
    k: int | None = None,
    *,
    variables: Hierarchy | None = None,
    standardize: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Shade every value of a table under the dendrogram, to show how the clusters differ.

    Parameters
    ----------
    X : DataFrame or array
        The rows that were clustered. The columns may be those used or any others.
    result : Hierarchy
        From :func:`mvteach.hierarchical`. It puts the samples in order, from left to right.
    k : int, optional
        Marks the cut into k clusters.
    variables : Hierarchy, optional
        A clustering of the columns of X. It puts them in order, and is drawn at the right.
    standardize : bool
        Whether to shade standard scores, so that variables in different units share the scale.
    ax : Axes, optional
        The dendrogram takes the top of its space.
    """
    table = with_rows_of(Table.of_rows(result.n, result.row_labels), as_table(X), "X")
    leaves, order, values = _layout(result).leaves, np.arange(table.p), table.values
    if variables is not None:
        side = _layout(variables)
        named = Variables(variables.n, variables.row_labels).order_of(table.variables, "X")
        order = side.leaves if named is None else named[side.leaves]
    scale: dict[str, Any] = {}
    if standardize:
        sd = values.std(axis=0, ddof=1)
        values = (values - values.mean(axis=0)) / np.where(np.ptp(values, axis=0) > 0, sd, np.inf)
        scale = {"cmap": "RdBu_r", "vmin": -3, "vmax": 3}
    ax = axes_or_new(ax, (PAGE_WIDTH, 3 + 0.2 * min(table.p, 25)))
    if (space := ax.get_subplotspec()) is None:
        raise DataError("ax must be a subplot, such as one from plt.subplots, to share its space.")
    rows = space.subgridspec(2, 1, height_ratios=[1, 3])
    ax.set_subplotspec(rows[1])
    tree = dendrogram(result, k, ax=ax.figure.add_subplot(rows[0]))
    tree.set(xlim=(-0.5, table.n - 0.5), xticks=[], xlabel="", ylabel="Height")
    names = [variable_label(name) for name in table.variables.names[order]]
    samples = [plain(name) for name in table.index[leaves]] if table.n <= MAX_TICK_NAMES else []
    image = shaded_grid(ax, values[np.ix_(leaves, order)].T, names, samples, **scale)
    ax.set_xlabel(f"{table.n:,} samples")
    if k is not None and k <= MAX_NUMBERED_CLUSTERS:
        for edge in np.flatnonzero(np.diff(result.cut(k).to_numpy()[leaves])):
            ax.axvline(edge + 0.5, color=INK, linewidth=1)
    if variables is not None:
        beside = ax.inset_axes((1.01, 0, 0.12, 1), ylim=ax.get_ylim())
        beside.add_collection(LineCollection(list(side.links[..., ::-1]), colors=INK, lw=0.8))
        beside.set_axis_off()
    bar = ax.inset_axes((1.03 if variables is None else 1.16, 0, 0.03, 1))
    label, extend = ("Standard score", "both") if standardize else ("Value", "neither")
    ax.figure.colorbar(image, cax=bar, label=label, extend=extend)
    return ax


def silhouette_plot(result: Silhouette, ax: Axes | None = None) -> Axes:
    """Draw the silhouette width of every row, cluster by cluster, widest first.

    It takes the result of :func:`mvteach.silhouette`.
    """
    ax = axes_or_new(ax, (6.0, 4.4))
    widths, labels = result.widths.to_numpy(), result.labels.to_numpy()
    clusters: pd.Index = result.summary().index
    start, gap, middles = 0.0, len(widths) * min(0.03, 0.2 / len(clusters)), []
    for k, cluster in enumerate(clusters):
        bars = np.sort(widths[labels == cluster])[::-1]
        shown = bars[np.linspace(0, len(bars) - 1, min(len(bars), MAX_BARS)).astype(int)]
        edges = np.linspace(start, start + len(bars), len(shown) + 1)
        colour = group_style(k)["color"]
        ax.add_artist(StepPatch(shown, edges, orientation="horizontal", color=colour, lw=0))
        middles.append(start + len(bars) / 2)
        start += len(bars) + gap
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.axvline(result.mean, color=INK, linestyle="--", linewidth=1, label=f"mean {result.mean:.2f}")
    name_ticks(ax.yaxis, [plain(name) for name in clusters], "clusters", np.array(middles))
    ax.tick_params(axis="y", length=0)
    ax.set(xlim=(min(widths.min() - 0.05, -0.1), 1), ylim=(start, -gap))
    ax.set(xlabel="Silhouette width", ylabel="Cluster")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    return ax

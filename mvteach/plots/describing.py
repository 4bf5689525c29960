"""Chapter 1: every pair of variables at once."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator
from numpy.typing import NDArray

from ..core.errors import DataError
from ..core.groups import GroupsLike, as_groups
from ..core.invertible import require_spread
from ..core.moments import correlation
from ..core.table import Array, TableLike, as_table
from ..stats.describing import Description
from .grids import CORRELATION_SCALE, shaded_grid
from .groups import styled_groups
from .labels import add_note, thin_rows
from .shapes import marker_style
from .style import MAX_GROUPS, PAGE_WIDTH, axes_or_new, axis_labels, variable_label

MAX_PANELS_ACROSS = 12
MAX_POINTS = 100_000  # in all the panels together
MAX_CLOUDS = 600  # one for each group in each panel: 21 groups of 7 columns, or 7 groups of 12
MAX_CORRELATED_VARIABLES = 500  # about one for each pixel


def scatter_matrix(
    X: TableLike, groups: GroupsLike | None = None, figure: Figure | None = None
) -> NDArray[np.object_]:
    """Plot each pair of up to 12 columns below a diagonal of histograms; give the grid of axes.

    Up to 21 groups each have their own symbol, and the smallest of any more are all grey. With
    more than 7 columns the limit is lower, down to 7 groups for 12 columns.
    """
    table = as_table(X)
    p, names = table.p, axis_labels(X, table)
    if p > MAX_PANELS_ACROSS:
        raise DataError(
            f"A scatterplot matrix shows at most {MAX_PANELS_ACROSS} columns, not {p}. Select "
            "fewer, or use correlation_map."
        )
    members = None if groups is None else as_groups(groups, table, least=1)
    if figure is None:
        # Past five columns the page is too narrow, and a notebook shrinks the figure.
        width, height = max(min(1.3 * p + 1.6, PAGE_WIDTH), p), 0.85 * p + 1.2
        # Fixed margins, since an automatic layout of so many panels takes seconds.
        figure = plt.figure(figsize=(width, height), layout="none")
        figure.subplots_adjust(0.8 / width, 0.8 / height, 0.98, 0.98, wspace=0.15, hspace=0.12)
    # Axes are slow to make, so all the places above the diagonal share one, for the legend.
    places, grid = figure.add_gridspec(p, p), np.empty((p, p), object)
    if p > 1:
        grid[:] = figure.add_subplot(places[0, -1])
        grid[0, -1].set_axis_off()
    panels = [(i, j) for i in range(p) for j in range(i + 1)]
    for place in panels:
        grid[place] = figure.add_subplot(places[place])
    drawn = np.isin(np.arange(table.n), thin_rows(grid[-1, 0], table.n, 2 * MAX_POINTS // p**2))
    styled = styled_groups(members, table.n, min(MAX_GROUPS, MAX_CLOUDS // len(panels)))
    small = {"markersize": 2.5 if table.n > 200 else 4, "alpha": 0.6}
    samples = [(table.values[rows & drawn], marker_style(small | style)) for rows, style in styled]
    colours = [style["color"] for _, style in samples]
    edges = [np.histogram_bin_edges(column, 20) for column in table.values.T]
    limits = [(e[0] - (e[1] - e[0]), e[-1] + (e[1] - e[0])) for e in edges]
    for i, j in panels:
        ax = grid[i, j]
        if i == j:
            _histograms(ax, [table.values[rows, i] for rows, _ in styled], edges[i], colours)
        else:
            # ax.plot would take twice as long, mostly to find limits that are known already.
            for values, style in samples:
                ax.add_artist(Line2D(values[:, j], values[:, i], **style)).set_in_layout(False)
            ax.set_ylim(limits[i])
        ax.set_xlim(limits[j])
        ax.set(xlabel=names[j] * (i == p - 1), ylabel=names[i] * (j == 0))
        ax.spines["left"].set_visible(i != j)
        # Only the outer panels have ticks, which are the slowest part of a panel to draw.
        for axis, outer in (ax.xaxis, i == p - 1), (ax.yaxis, j == 0 < i):
            axis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]) if outer else NullLocator())
            axis.set_visible(outer or bool(axis.get_label_text()))
    if groups is not None and p > 1:
        key, columns = grid[1, 0].get_legend_handles_labels(), 1 + len(styled) // 11
        grid[0, -1].legend(*key, loc=1, markerscale=2, ncols=columns).set_in_layout(False)
    return grid


def _histograms(ax: Axes, samples: list[Array], edges: Array, colours: list[str]) -> None:
    """Overlay a histogram of each sample, all in one collection, which is quick to draw."""
    counts = np.array([np.histogram(sample, edges)[0] for sample in samples])
    steps = [np.c_[edges.repeat(2), np.r_[0, heights.repeat(2), 0]] for heights in counts]
    ax.add_collection(PolyCollection(steps, facecolors=colours, alpha=0.6), autolim=False)
    ax.set_ylim(0, 1.05 * counts.max())


def correlation_map(description: Description, ax: Axes | None = None) -> Axes:
    """Shade the correlation matrix of ``mv.describe(X)``, with the numbers if there is room."""
    S, variables = description._moments.cov, description.variables
    require_spread(S, description._moments.mean, variables)
    p, step = variables.p, -(-variables.p // MAX_CORRELATED_VARIABLES)
    shown = correlation(S[::step, ::step])
    names = [variable_label(name) for name in variables.names[::step]]
    width = min(max(5.8, 2 + 0.45 * p), PAGE_WIDTH)
    ax = axes_or_new(ax, (width, 0.8 * width))
    if step > 1:
        add_note(ax, f"One in {step} of the {p:,} variables is drawn.")
    shaded_grid(ax, shown, names, names, shown, key="Correlation", aspect=1, **CORRELATION_SCALE)
    return ax

"""Explorers for chapter 9, Cluster analysis."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ..core.errors import DataError
from ..core.options import as_count
from ..core.table import Array, TableLike, as_table, with_rows_of
from ..datasets import load
from ..plots.clusters import cut_height, dendrogram
from ..plots.shapes import points
from ..plots.style import COLOURS, GREY, INK, group_style
from ..stats.clusters import Hierarchy, hierarchical, kmeans_steps
from .common import label_axes, segments, square_view, standardized, two_columns
from .engine import Choice, Explorer, Handle, Slider


def linkage_and_cut(X: TableLike | None = None, coordinates: TableLike | None = None) -> Explorer:
    """Cut four trees of the standardized X, and map the clusters at ``coordinates`` (east, north).

    The default is the logarithms of seven metals in the Jura soils.
    """
    if X is None and coordinates is None:
        jura = load("jura")
        X = jura.loc[:, "Cd":"Zn"].apply(np.log10)
        coordinates = jura[["x_km", "y_km"]].set_axis(["east (km)", "north (km)"], axis=1)
    if X is None or coordinates is None:
        raise DataError("Give both X and coordinates, two columns that place each row on a map.")
    table = as_table(X)
    sites = with_rows_of(table, two_columns(coordinates), "coordinates")
    most = min(len(COLOURS), table.n - 1)
    linkages: list[Any] = ["ward", "complete", "average", "single"]
    trees = {name: hierarchical(table.values, name, standardize=True) for name in linkages}
    drawings = {name: _brackets(tree) for name, tree in trees.items()}
    cuts = {name: _nested_cuts(tree, most) for name, tree in trees.items()}

    def background(tree_panel: Axes, site_map: Axes) -> None:
        tree_panel.set(xlim=(-0.03 * table.n, 1.03 * table.n), ylim=(0, 108), xticks=[])
        tree_panel.set(xlabel=f"{table.n} samples", ylabel="height (% of the last merge)")
        low, high = sites.values.min(axis=0), sites.values.max(axis=0)
        square_view(site_map, (low + high) / 2, 0.54 * (high - low).max())
        label_axes(site_map, sites)
        site_map.ticklabel_format(scilimits=(-3, 4))  # grid references would run together

    def cut_percent(linkage: str, k: int) -> float:
        """The height of the cut, as a percentage of that of the last merge."""
        return 100 * cut_height(trees[linkage], k) / trees[linkage].heights[-1]

    def draw(tree_panel: Axes, site_map: Axes, linkage: str, k: int) -> str:
        codes, percent = cuts[linkage][k - 1], cut_percent(linkage, k)
        brackets, members = drawings[linkage]
        below = table.n - k
        tree_panel.plot(*brackets[below:].reshape(-1, 2).T, color=GREY, linewidth=1)
        tree_panel.plot(tree_panel.get_xlim(), [percent] * 2, "--", color=INK, lw=1)
        sizes = np.bincount(codes)
        for code in np.argsort(-sizes):  # the smallest go on top, and are drawn large
            style, own = group_style(code), brackets[:below][codes[members[:below]] == code]
            tree_panel.plot(*own.reshape(-1, 2).T, color=style["color"], linewidth=0.8)
            size = 9 if sizes[code] < 0.02 * table.n else 4
            points(site_map, sites.values[codes == code], markersize=size, **style)
        listed = ", ".join(map(str, sorted(sizes, reverse=True)))
        return f"The cut is at {percent:.0f}% of the top height. The cluster sizes are {listed}."

    return Explorer(
        "Linkage, the cut and the map",
        "A dendrogram with a horizontal cut, beside a map of the samples marked by cluster.",
        {
            "linkage": Choice("Linkage", {name.capitalize(): name for name in linkages}),
            "k": Slider("Clusters, K", range(1, most + 1), 2),
        },
        background,
        draw,
        panels=2,
        handles=[Handle("k", lambda linkage, k: (table.n / 2, cut_percent(linkage, k)))],
    )


def _brackets(tree: Hierarchy) -> tuple[Array, NDArray[np.intp]]:
    """Each merge as a bracket and a gap, scaled to a top of 100; and one row that lies under it."""
    from scipy.cluster.hierarchy import leaves_list

    lines: Any = dendrogram(tree, ax=Figure().add_subplot()).collections[0]
    corners = np.array(lines.get_segments()) * (1, 100 / tree.heights[-1])
    members = leaves_list(tree.merges)[corners[:, 0, 0].astype(np.intp)]
    return np.pad(corners, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan), members


def _nested_cuts(tree: Hierarchy, most: int) -> list[NDArray[np.intp]]:
    """Codes for 1, 2, ... clusters. At each split the larger side keeps its code, and colour."""
    cuts = [np.zeros(tree.n, np.intp)]
    for k in range(2, most + 1):
        finer, codes = tree.cut(k).to_numpy(), cuts[-1].copy()
        for code in range(k - 1):
            sides, sizes = np.unique(finer[codes == code], return_counts=True)
            if len(sides) == 2:
                codes[finer == sides[sizes.argmin()]] = k - 1
        cuts.append(codes)
    return cuts


def kmeans_by_steps(X: TableLike | None = None, k: int = 3, seed: int = 0) -> Explorer:
    """Step through k-means on two standardized columns, from four random starts.

    X defaults to the mean log chloride and sulphate at the Llobregat river sites.
    """
    if X is None:
        river = load("llobregat")
        X = river[["Cl", "SO4"]].apply(np.log10).groupby(river["site"]).mean()
        X = X.set_axis(["log₁₀ Cl", "log₁₀ SO₄"], axis=1)
    table = two_columns(X)
    k = as_count(k, "k", 2, min(table.n - 1, len(COLOURS)))
    Z, rng = standardized(table.values), np.random.default_rng(seed)
    runs = {name: _half_steps(Z, rng.choice(Z, k, replace=False)) for name in "ABCD"}
    sums = {
        name: [((Z - centres[codes]) ** 2).sum() for centres, codes in run]
        for name, run in runs.items()
    }
    longest = max(map(len, runs.values()))

    def background(plane: Axes, graph: Axes) -> None:
        low, high = Z.min(axis=0), Z.max(axis=0)
        square_view(plane, (low + high) / 2, 0.57 * (high - low).max())
        label_axes(plane, table, " (standardized)")
        for curve in sums.values():
            graph.plot(range(1, len(curve) + 1), curve, color=GREY, linewidth=0.8)
        graph.set(xlim=(0.5, longest + 0.5), ylim=(0, 1.08 * max(map(max, sums.values()))))
        graph.set(xlabel="step", ylabel="sum of squares", title="Grey: all four starts")
        graph.locator_params("x", integer=True)

    def draw(plane: Axes, graph: Axes, start: str, step: int) -> str:
        step = min(step, len(runs[start]))
        (centres, codes), curve = runs[start][step - 1], sums[start][:step]
        plane.plot(*segments(Z, centres[codes]), color=GREY, linewidth=0.6)
        for code, centre in enumerate(centres):
            style = group_style(code)
            points(plane, Z[codes == code], markersize=5, **style)
            points(plane, centre, color=style["color"], marker="*", markersize=16, mec=INK)
        graph.plot(range(1, step + 1), curve, color=INK, marker="o", linewidth=2)
        if step == len(runs[start]):
            action = "No sample changes cluster, so the search has stopped"
        elif step % 2:
            action = "Assign: each sample joins its nearest centre"
        else:
            action = "Move: each centre goes to the mean of its samples"
        return f"{action}. The sum of squares is {curve[-1]:.2f}."

    return Explorer(
        "k-means, step by step",
        "Samples joined by lines to their cluster centres, beside a falling curve of the "
        "within-cluster sum of squares at each step.",
        {"start": Choice("Start", list(runs)), "step": Slider("Step", range(1, longest + 1), 1)},
        background,
        draw,
        panels=2,
    )


def _half_steps(Z: Array, start: Array) -> list[tuple[Array, NDArray[np.intp]]]:
    """The centres and codes after each assignment, and after each move between them."""
    steps = kmeans_steps(Z, start)
    return [
        (steps[(half + 1) // 2].centroids, steps[half // 2].labels - 1)
        for half in range(2 * len(steps) - 1)
    ]

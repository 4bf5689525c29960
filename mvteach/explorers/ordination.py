"""Explorers for chapter 13, Dissimilarities and ordination."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from ..core.table import Array
from ..datasets import load
from ..plots.clusters import cut_height, dendrogram
from ..plots.shapes import points
from ..plots.style import COLOURS, GREY, INK, group_style
from ..stats.clusters import hierarchical
from ..stats.ordination import correspondence, dissimilarities, pcoa
from .common import level_line, segments
from .engine import Choice, Explorer, Handle, Slider


def two_counts() -> Explorer:
    """Move one sample's counts of two minerals, and see how far it is from a fixed sample."""
    fixed, steps = np.array([30.0, 10.0]), np.linspace(0.25, 70, 80)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1)

    def from_fixed(counts: Array, metric: str) -> Array:
        total = counts.sum(axis=-1, keepdims=True)
        if metric == "Euclidean":
            return np.linalg.norm(counts - fixed, axis=-1)
        if metric == "Bray-Curtis":
            return np.abs(counts - fixed).sum(axis=-1) / (total[..., 0] + fixed.sum())
        return np.linalg.norm(np.sqrt(counts / total) - np.sqrt(fixed / fixed.sum()), axis=-1)

    def background(ax: Axes) -> None:
        ax.plot([0, 70], [0, 70 / 3], "--", color=GREY, label="same proportions as P")
        points(ax, fixed[None], label="P", markersize=8, **group_style(0))
        ax.plot([], [], linestyle="", label="Q", **group_style(1))
        ax.plot([], [], color=COLOURS[1], label="as far from P as Q is")
        ax.set(xlim=(0, 70), ylim=(0, 70), aspect="equal")
        ax.set(xlabel="pyroxene (grains)", ylabel="garnet (grains)")
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def draw(ax: Axes, metric: str, x: float, y: float) -> str:
        d = float(from_fixed(np.array([x, y], float), metric))
        line = level_line(steps, steps, from_fixed(grid, metric), d)
        if metric == "Hellinger" and d < 1e-9:
            line = np.array([[0, 70], [0, 70 / 3]])
        ax.plot(*line, color=COLOURS[1])
        points(ax, np.array([[x, y]]), markersize=8, **group_style(1))
        return (
            f"P is 75% pyroxene, and Q is {x / (x + y):.0%} pyroxene. "
            f"Their {metric} dissimilarity is {d:.2f}."
        )

    return Explorer(
        "Three ways to compare two counts",
        "Two made-up samples, P and Q, on a plot of garnet against pyroxene counts. A line joins "
        "all the counts that are as dissimilar from P as Q is.",
        {
            "metric": Choice("Measure", ["Euclidean", "Bray-Curtis", "Hellinger"]),
            "x": Slider("Pyroxene in Q", range(5, 66, 5), 20),
            "y": Slider("Garnet in Q", range(5, 66, 5), 30),
        },
        background,
        draw,
        size=(5.8, 3.4),
        handles=[Handle("x y", lambda x, y: (x, y))],
    )


def triangle() -> Explorer:
    """Map three samples from their dissimilarities, until no triangle has those sides."""

    @cache
    def solve(side: float) -> tuple[Array, Array]:
        """The two eigenvalues that can differ from zero, and the map, with PQ laid level."""
        fit = pcoa(np.array([[0, 3, side], [3, 0, 4], [side, 4, 0]]))
        z = fit.scores.to_numpy() @ np.array([1, 1j])[: fit.scores.shape[1]]
        z = (z - z[1]) * abs(z[0] - z[1]) / (z[1] - z[0])
        lam = fit.eigenvalues.to_numpy()
        return np.array([lam[0], lam[1] + lam[2]]), np.column_stack([z.real, abs(z.imag)])

    def background(plane: Axes, bars: Axes) -> None:
        plane.set(xlim=(-5, 5.8), ylim=(-2, 6), aspect="equal", xticks=[], yticks=[])
        plane.set(title="the map")
        bars.axhline(0, color=INK, linewidth=0.8)
        bars.set(xlim=(0.4, 2.6), ylim=(-10, 45), ylabel="eigenvalue")
        bars.set_xticks([1, 2], ["first", "second"])

    def draw(plane: Axes, bars: Axes, side: float) -> str:
        lam, xy = solve(side)
        plane.plot(*xy[[0, 1, 2, 0]].T, "o-", color=COLOURS[0])
        for name, (x, y) in zip("PQR", xy, strict=True):
            plane.text(x, y + (0.7 if name == "R" else -1), name, ha="center")
        for k, value in enumerate(lam, 1):
            bars.fill(k + np.array([-0.3, 0.3, 0.3, -0.3]), [0, 0, value, value], color=GREY)
        pq, qr, rp = np.linalg.norm(np.diff(xy[[0, 1, 2, 0]], axis=0), axis=1)
        return (
            f"The dissimilarities PQ, QR and PR are 3, 4 and {side:g}. "
            f"On the map they are {pq:.2f}, {qr:.2f} and {rp:.2f}. "
            f"The eigenvalues are {lam[0]:.2f} and {lam[1]:.2f}."
        )

    return Explorer(
        "A map of three samples",
        "A triangle with corners P, Q and R, beside two bars that show its eigenvalues.",
        {"side": Slider("From P to R", np.arange(1.5, 9.1, 0.25), 5)},
        background,
        draw,
        panels=2,
        handles=[Handle("side", lambda side: solve(side)[1][2])],
    )


def arch() -> Explorer:
    """Correspondence analysis of simulated species that depend on temperature alone."""
    sites, smooth, optima = np.linspace(0, 30, 16), np.linspace(0, 30, 121), np.linspace(0, 30, 7)

    def abundances(temperatures: Array, width: float) -> Array:
        return np.exp(-0.5 * ((temperatures[:, None] - optima) / width) ** 2)

    def background(curves: Axes, plane: Axes) -> None:
        curves.set(xlim=(0, 30), ylim=(0, 1.05), title="seven simulated species")
        curves.set(xlabel="temperature (°C)", ylabel="abundance (peak = 1)")
        plane.set(xlim=(-1.8, 1.8), ylim=(-1.5, 1.5), aspect="equal", xlabel="CA1", ylabel="CA2")
        plane.set(title="16 samples")

    def draw(curves: Axes, plane: Axes, width: float, site: float) -> str:
        fit, k = correspondence(abundances(sites, width)), np.abs(sites - site).argmin()
        xy = fit.scores.to_numpy()[:, :2]
        xy = -xy * np.sign(xy[0])  # the coldest sample always stands at the lower left
        for species in abundances(smooth, width).T:
            curves.plot(smooth, species, color=GREY, linewidth=1)
        curves.plot([site, site], [0, 1.05], color=COLOURS[1])
        plane.plot(*xy.T, "o-", color=COLOURS[0], markersize=4, linewidth=0.8)
        points(plane, xy[[k]], markersize=9, **group_style(1))
        return (
            f"The sample at {site:g} °C is marked. The first axis holds {fit.shares.iloc[0]:.0%} "
            f"of the inertia, and the second holds {fit.shares.iloc[1]:.0%}."
        )

    return Explorer(
        "The arch effect",
        "Bell-shaped curves of seven simulated species against temperature, beside the "
        "correspondence analysis of 16 samples, which lie along an arch.",
        {
            "width": Slider("Width of each curve", range(3, 19), 18, "{} °C"),
            "site": Slider("Marked sample", sites, 4, "{:g} °C"),
        },
        background,
        draw,
        panels=2,
        handles=[Handle("site", lambda site: (site, 0.5))],
    )


def core_zones() -> Explorer:
    """Cut the constrained tree of the Caribbean core, and see the zones beside one species."""
    from matplotlib.figure import Figure

    core = load("foram_core").set_index("depth_cm")
    tree = hierarchical(dissimilarities(core, "hellinger"), "ward", adjacent=True)
    depth, top = core.index.to_numpy(), tree.heights[-1]
    drawn = dendrogram(tree, ax=Figure().add_subplot()).collections[0]
    links = np.array(drawn.get_segments())  # type: ignore[attr-defined]

    def background(branches: Axes, curve: Axes) -> None:
        levels = np.interp(links[..., 0], np.arange(tree.n), depth)
        branches.plot(links[..., 1].T, levels.T, color=INK, linewidth=0.7)
        branches.set(xlim=(0, 1.08 * top), xlabel="sum of squares within zones")
        curve.plot(core["G_mentu"], depth, color=COLOURS[0])
        curve.set(xlim=(-1, 20), xlabel="G_mentu (%)")
        for ax in (branches, curve):
            ax.set(ylim=(depth[-1] + 20, -20), ylabel="depth (cm)")

    def draw(branches: Axes, curve: Axes, k: int) -> str:
        starts = np.flatnonzero(np.diff(tree.cut(k))) + 1
        between, ones = (depth[starts] + depth[starts - 1]) / 2, np.ones(k - 1)
        branches.plot([cut_height(tree, k)] * 2, [-20, depth[-1] + 20], "--", color=COLOURS[1])
        lines = segments(np.column_stack([-ones, between]), np.column_stack([20 * ones, between]))
        curve.plot(*lines, "--", color=COLOURS[1])
        explained = 1 - tree.heights[-k] / top
        return f"These {k} zones account for {explained:.0%} of the total sum of squares."

    return Explorer(
        "Zones in a core",
        "A dendrogram on its side with a cut through it, beside the abundance of one species "
        "against depth. Dashed lines mark the boundaries of the zones.",
        {"k": Slider("Zones", range(2, 13), 2)},
        background,
        draw,
        panels=2,
        size=(3.6, 4.2),
        handles=[Handle("k", lambda k: (cut_height(tree, k), depth.mean()))],
    )

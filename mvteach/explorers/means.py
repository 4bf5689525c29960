"""Explorers for chapter 3, Inference about mean vectors."""

from functools import cache

import numpy as np
import scipy
from matplotlib.axes import Axes

from ..core.errors import DataError
from ..core.moments import moments
from ..core.table import Array, TableLike, VectorLike
from ..plots.shapes import arrow, ellipse, points
from ..plots.style import COLOURS, GREY, INK
from ..stats.means import one_sample, power, sample_size
from .common import (
    angle_graph,
    angle_slider,
    direction,
    draw_projections,
    label_axes,
    line_handle,
    lunar_pair,
    square_view,
    two_columns,
)
from .engine import Explorer, Handle, Slider

BLUE, ORANGE, GREEN = COLOURS[:3]


def error_rate() -> Explorer:
    """Type I errors of separate t tests, in simulated studies where nothing differs."""
    n, most, studies, shown = 30, 20, 4000, 40
    sizes = np.arange(1, most + 1)
    noise = np.random.default_rng(0).standard_normal((studies, n, most + 1))
    means = noise.mean(axis=1)
    noise -= means[:, None]
    squares, products = (noise**2).sum(axis=1), (noise * noise[..., :1]).sum(axis=1)

    @cache
    def type_one_errors(rho: float) -> tuple[Array, Array]:
        """Which tests reject in the studies that are shown, and the familywise rate for each p."""
        # Each variable is a * (the first column of noise, which all share) + b * (its own).
        a, b = np.sqrt(rho), np.sqrt(1 - rho)
        ss = rho * squares[:, :1] + (1 - rho) * squares[:, 1:] + 2 * a * b * products[:, 1:]
        t = (a * means[:, :1] + b * means[:, 1:]) / np.sqrt(ss / (n - 1) / n)
        rejected = np.abs(t) > scipy.stats.t.isf(0.025, n - 1)
        return rejected[:shown], np.logical_or.accumulate(rejected, axis=1).mean(axis=0)

    def background(sheet: Axes, graph: Axes) -> None:
        sheet.set(xlim=(0, most + 1), ylim=(shown + 1, 0), xticks=[1, 5, 10, 15, 20])
        sheet.set(xlabel="variable", ylabel="simulated study", title="Each dot is a Type I error")
        graph.axhline(0.05, color=BLUE, linestyle="--", label="intended rate, 5%")
        graph.plot([], [], color=ORANGE, label="separate t tests")
        graph.set(xlim=(0, most + 1), ylim=(0, 0.8), xticks=[1, 5, 10, 15, 20])
        graph.set(xlabel="number of variables, p", ylabel="familywise error rate")
        graph.legend(loc="upper left")

    def draw(sheet: Axes, graph: Axes, p: int, rho: float) -> str:
        rejected, rates = type_one_errors(rho)
        study, variable = np.nonzero(rejected[:, :p])
        sheet.fill([0.5, p + 0.5, p + 0.5, 0.5], [0, 0, shown + 1, shown + 1], GREY, alpha=0.15)
        points(sheet, np.column_stack([variable, study]) + 1, color=ORANGE)
        graph.plot(sizes, rates, color=ORANGE)
        points(graph, (p, rates[p - 1]), color=ORANGE, markersize=8)
        return (
            f"With p = {p}, separate t tests make at least one Type I error in "
            f"{rates[p - 1]:.0%} of {studies} simulated studies, each of {n} samples."
        )

    return Explorer(
        "Type I errors from testing one variable at a time",
        "A grid marks the Type I errors in simulated studies. Beside it, a graph shows that the "
        "proportion of studies with at least one error rises with the number of variables.",
        {
            "p": Slider("Variables", range(1, most + 1), 4),
            "rho": Slider("Correlation", [0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.99], 0),
        },
        background,
        draw,
        panels=2,
        handles=[Handle("p", lambda p: (p + 0.5, shown / 2))],
    )


def turning_test(X: TableLike | None = None, mu0: VectorLike | None = None) -> Explorer:
    """The t² of the projections onto a line that turns. The default is lunar Al and Fe."""
    if X is None:
        X, mu0 = lunar_pair(), (7.4, 10.1) if mu0 is None else mu0
    if mu0 is None:
        raise DataError("Give mu0, the mean to test your two columns against.")
    table, test = two_columns(X), one_sample(X, mu0)
    xbar, null, S = test.estimate.to_numpy(), test.null.to_numpy(), test.cov.to_numpy()
    centre = (xbar + null) / 2
    reach = 1.15 * np.linalg.norm(np.vstack([table.values, null]) - centre, axis=1).max()
    along_difference = np.degrees(np.arctan2(*(xbar - null)[::-1])) % 180

    def t2(a: Array) -> Array:
        return table.n * (a @ (xbar - null)) ** 2 / (a @ S * a).sum(axis=-1)

    def background(plane: Axes, graph: Axes) -> None:
        square_view(plane, centre, reach)
        label_axes(plane, table)
        points(plane, table.values)
        points(plane, null, color=GREEN, marker="X", markersize=10)
        plane.annotate("μ₀", tuple(null), (7, -3), textcoords="offset points")
        arrow(plane, null, xbar, color=GREEN)
        angle_graph(graph, t2, "$t^2$ of the projections")
        graph.axvline(along_difference, color=GREEN, linestyle=":", label="along the arrow")
        graph.legend(loc="lower right", bbox_to_anchor=(1, 0.98))

    def draw(plane: Axes, graph: Axes, angle: int) -> str:
        a = direction(angle)
        draw_projections(plane, table.values, centre, a, reach, color=ORANGE, marker="D")
        points(plane, centre + (null - centre) @ a * a, mfc="none", mec=INK, marker="X", ms=10)
        points(graph, (angle, float(t2(a))), color=ORANGE, marker="D", markersize=8)
        return (
            f"Along this line, the mean is {abs(a @ (xbar - null)):.3g} from μ₀, and its "
            f"standard error is {np.sqrt(a @ S @ a / table.n):.3g}, so t² = {t2(a):.1f}. "
            f"The largest t² of any direction is T² = {test.t2:.1f}."
        )

    return Explorer(
        "The t² of every direction",
        "The samples and μ₀ are projected onto a line that turns, beside a curve of t² against "
        "the angle of the line.",
        {"angle": angle_slider(start=round(along_difference))},
        background,
        draw,
        panels=2,
        handles=[line_handle(centre, reach)],
    )


def region_and_boxes(X: TableLike | None = None) -> Explorer:
    """Move a null value past the 95% ellipse and intervals. The default is lunar Al and Fe."""
    table = two_columns(lunar_pair() if X is None else X)
    xbar = moments(table.values).mean
    test = one_sample(table.values, xbar)
    se, c = test.intervals()["se"].to_numpy(), np.sqrt(test.critical_t2())
    boxes = {
        name: float(test.intervals(method)["multiplier"].iloc[0])
        for name, method in {
            "ordinary t": "separate",
            "Bonferroni": "bonferroni",
            "T²": "t2",
        }.items()
    }
    reach = np.ceil(c + 0.5)

    def background(ax: Axes) -> None:
        ellipse(ax, xbar, test.estimate_cov, c, fill=0.15, color=BLUE, label="confidence ellipse")
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
        for (name, k), style in zip(boxes.items(), (":", "--", "-"), strict=True):
            ax.plot(*(xbar + k * se * corners).T, style, color=INK, lw=1, label=f"{name} intervals")
        points(ax, xbar, color=BLUE, label="sample mean")
        points(ax, [], color=ORANGE, marker="X", markersize=10, label="μ₀")
        low, high = xbar - 1.08 * reach * se, xbar + 1.08 * reach * se
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), title="95% confidence")
        ax.set_box_aspect(1)
        label_axes(ax, table)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def draw(ax: Axes, x: float, y: float) -> str:
        mu0 = xbar + se * (x, y)
        moved = one_sample(table.values, mu0)
        points(ax, mu0, color=ORANGE, marker="X", markersize=10)
        outside = [name for name, k in boxes.items() if max(abs(x), abs(y)) > k]
        return (
            f"T² = {moved.t2:.1f} and the critical value is {c**2:.1f}, so μ₀ is "
            f"{'rejected' if moved.t2 > c**2 else 'not rejected'}. "
            f"Intervals that exclude it: {', '.join(outside) or 'none'}."
        )

    steps = np.linspace(-reach, reach, 21)
    return Explorer(
        "The confidence ellipse and three kinds of interval",
        "A narrow tilted confidence ellipse with three nested rectangles of intervals, and a "
        "null value that can be moved.",
        {
            "x": Slider("μ₀ across", steps, 0.5, "{:.1f} SE"),
            "y": Slider("μ₀ up", steps, -1, "{:.1f} SE"),
        },
        background,
        draw,
        size=(5.6, 3.6),
        handles=[Handle("x y", lambda x, y: xbar + se * (x, y))],
    )


def power_curve() -> Explorer:
    """The power of the two-sample T² test against the size of each sample."""
    sizes = np.unique(np.geomspace(3, 300, 30).round().astype(int))
    distances = np.arange(3, 21) / 10

    @cache
    def curves(p: int) -> Array:
        nothing = np.full(len(distances), np.nan)
        rows = [power(distances**2, (n, n), p) if 2 * n > p + 1 else nothing for n in sizes]
        return np.array(rows).T

    def background(ax: Axes) -> None:
        ax.axhline(0.8, color=GREY, linewidth=0.8)
        ax.plot([], [], color=BLUE, linestyle="--", label="one variable")
        ax.plot([], [], color=ORANGE, label="p variables")
        ax.set(xscale="log", xlim=(2.8, 320), ylim=(0, 1.03), ylabel="power at the 5% level")
        ax.set_xticks([3, 10, 30, 100, 300], ["3", "10", "30", "100", "300"])
        ax.set_xlabel("samples in each group")
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    def draw(ax: Axes, distance: float, p: int) -> str:
        row, needed = (
            np.abs(distances - distance).argmin(),
            sample_size(distance**2, p, 0.8, 0.05, True),
        )
        ax.plot(sizes, curves(1)[row], color=BLUE, linestyle="--")
        ax.plot(sizes, curves(p)[row], color=ORANGE)
        ax.plot([needed, needed], [0, 0.8], color=ORANGE, linestyle=":")
        return (
            f"With an effect size of {distance:.1f} and p = {p}, you need {needed} samples in "
            "each group for a power of 80%."
        )

    counts = [1, 2, 3, 4, 6, 8, 10, 15, 20]
    for p in counts:
        curves(p)
    return Explorer(
        "Power and sample size",
        "Curves of power rising with sample size, for one variable and for several.",
        {
            "distance": Slider("Effect size Δ", distances[1:], 1, "{:.1f}"),
            "p": Slider("Variables", counts, 4),
        },
        background,
        draw,
    )

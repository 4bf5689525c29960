"""Chapter 2: contours of the normal density, and the chi-square plot."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy import stats

from ..core.errors import DataError
from ..core.options import as_count, as_probability
from ..core.table import TableLike, as_matching_table, as_table
from ..stats.normal import Normal, distance_cutoff
from .groups import mark_groups
from .labels import MAX_LABELS, label_points, legend_beside
from .plane import label_plane, two_of
from .shapes import ellipse, points
from .style import COLOURS, GREY, INK, axes_or_new, plain

LINE_STYLES = ("-", "--", ":", "-.")


def normal_contours(
    model: Normal,
    ax: Axes | None = None,
    *,
    data: TableLike | None = None,
    variables: Sequence[Hashable] = (0, 1),
    shares: Sequence[float] = (0.5, 0.9, 0.99),
    marginals: bool = True,
) -> Axes:
    """Draw contours of a normal density, with both their axes and both marginal densities.

    Parameters
    ----------
    model : Normal
        With more than two variables, the marginal distribution of ``variables`` is drawn.
    data : table, optional
        Rows to plot beneath the contours.
    variables : pair of names or positions
    shares : sequence of float
        The probability inside each contour.
    marginals : bool
        Whether to draw the marginal densities, above and to the right.

    Examples
    --------
    >>> import mvteach as mv
    >>> mv.plots.normal_contours(mv.Normal([0, 0], [[2, 1], [1, 1]])).get_xlabel()
    'x1'
    """
    pair = two_of(model.variables, variables, "variables")
    plane = model.marginal(model.variables.names[pair].tolist())
    shares = sorted(as_probability(share, "Each share") for share in shares)
    as_count(len(shares), "The number of shares")
    rows = None if data is None else as_matching_table(data, model.variables, "data").values
    ax = axes_or_new(ax, (6.4, 4.6))
    if rows is not None:
        mark_groups(ax, rows[:, pair], None, color=GREY)
    mu = plane.mean.to_numpy()
    for k, share in enumerate(shares):
        contour = plane.ellipsoid(1 - share)
        style = {"linestyle": LINE_STYLES[k % 4], "label": f"{100 * share:g}% inside"}
        ellipse(ax, mu, plane.cov, contour.radius, 0.08, color=COLOURS[0], **style)
    for k, half_axis in enumerate((contour.directions * contour.half_lengths).to_numpy().T):
        ends = np.array([mu - half_axis, mu + half_axis])
        ax.plot(*ends.T, color=COLOURS[1], linewidth=1.2, label=None if k else "principal axes")
    label_plane(ax, *plane.variables.names)
    if marginals:
        _draw_marginals(ax, plane)
    legend_beside(ax, 1.2 if marginals else 1.02)
    return ax


def _draw_marginals(ax: Axes, plane: Normal) -> None:
    top = ax.inset_axes((0, 1.02, 1, 0.16), sharex=ax)
    right = ax.inset_axes((1.02, 0, 0.16, 1), sharey=ax)
    x, y = np.linspace(*ax.get_xlim(), 200), np.linspace(*ax.get_ylim(), 200)
    across, up = (plane.marginal([name]) for name in plane.variables.names)
    top.fill_between(x, across.pdf(x), color=COLOURS[0], alpha=0.35)
    right.fill_betweenx(y, up.pdf(y), color=COLOURS[0], alpha=0.35)
    ax.set(xlim=(x[0], x[-1]), ylim=(y[0], y[-1]))
    top.set_axis_off()
    right.set_axis_off()


def chi_square_plot(
    d2: ArrayLike, p: int, ax: Axes | None = None, *, alpha: float = 0.025, named: int = 3
) -> Axes:
    """Plot ordered squared distances against chi-square quantiles. Normal data follow the line.

    Parameters
    ----------
    d2 : Series or array
        From :func:`mvteach.squared_distances`.
    p : int
        The number of variables behind the distances.
    alpha : float
        Rows beyond the cut-off at this level, which allows for the number of rows, are marked.
    named : int
        How many of the farthest of those rows to label by their index, up to 25.

    Examples
    --------
    >>> import mvteach as mv
    >>> metals = mv.load("jura")[["Cd", "Cu", "Pb"]]
    >>> mv.plots.chi_square_plot(mv.squared_distances(metals), 3).get_xlabel()
    'Chi-square quantile (3 df)'
    """
    table = as_table(d2, "d2")
    cutoff = distance_cutoff(p, alpha, table.n if table.n > as_count(p, "p") + 1 else None)
    if table.p != 1 or table.values.min() < 0:
        raise DataError("d2 must hold one squared distance per row: see mv.squared_distances.")
    n, order = table.n, np.argsort(table.values[:, 0], kind="stable")
    quantiles = stats.chi2.ppf((np.arange(n) + 0.5) / n, p)
    xy = np.column_stack([quantiles, table.values[order, 0]])
    beyond = xy[:, 1] > cutoff
    farthest = np.flatnonzero(beyond)[::-1][: min(as_count(named, "named", 0), MAX_LABELS)]
    ax = axes_or_new(ax)
    ends = [0, quantiles[-1]]
    ax.plot(ends, ends, color=INK, linewidth=1, label="expected if normal")
    ax.axhline(cutoff, color=GREY, linestyle="--", label=f"{100 * (1 - alpha):g}% cut-off")
    points(ax, xy[~beyond])
    if beyond.any():
        points(ax, xy[beyond], color=COLOURS[1], marker="^", label=f"{beyond.sum()} of {n} beyond")
    names = map(plain, table.index[order[farthest]])
    label_points(ax, xy[farthest], names, np.tile([-1, 1], (len(farthest), 1)))
    ax.margins(y=0.08)
    ax.set(xlabel=f"Chi-square quantile ({p} df)", ylabel="Squared Mahalanobis distance")
    ax.legend(loc="upper left", frameon=True, edgecolor="none", framealpha=0.9)
    return ax

"""Chapter 7: decision regions, discriminant scores, Fisher's line and the confusion matrix."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..core.errors import DataError
from ..core.groups import Groups
from ..core.table import Array, Table, TableLike, as_table
from ..stats.classification import Classifier, FisherDiscriminant, LinearClassifier, Validation
from .arrows import Arrows, draw_arrows
from .grids import shaded_grid
from .groups import Outline, mark_groups, mark_unknowns, size_for
from .labels import add_note, name_ticks, strongest
from .shapes import ellipse, points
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

MAX_GRID_COSTS = 4_000_000  # one for each group at each grid point: 100 groups on 200 by 200


def decision_regions(
    rule: Classifier[Any], ax: Axes | None = None, *, limits: ArrayLike | None = None
) -> Axes:
    """Shade where a rule of two variables predicts each group, under its training rows.

    Parameters
    ----------
    rule : result of ``lda`` or ``qda``
        Its priors and costs place the boundaries.
    ax : Axes, optional
        Each axis has its own scale, so angles are not true.
    limits : ((x low, x high), (y low, y high)), optional
        The window to fill. By default, a little more than the range of the rows.
    """
    if rule.variables.p != 2:
        raise DataError(
            f"Decision regions need a rule of two variables, not {rule.variables.p}. Fit two, or "
            "see discriminant_plot."
        )
    groups, xy = _groups_of(rule), rule.data.to_numpy()
    ax = axes_or_new(ax, size_for(groups))
    if limits is None:
        margin = 0.08 * np.ptp(xy, axis=0)
        limits = np.column_stack([xy.min(axis=0) - margin, xy.max(axis=0) + margin])
    xlim, ylim = np.asarray(limits, dtype=float)
    side = min(200, int(np.sqrt(MAX_GRID_COSTS / groups.g)))
    x, y = np.meshgrid(*(np.linspace(low, high, side) for low, high in (xlim, ylim)))
    costs = rule.expected_costs(np.column_stack([x.ravel(), y.ravel()])).to_numpy()
    least, second = np.partition(costs, 1, axis=1)[:, :2].T
    for k, code in enumerate(strongest(groups.counts, MAX_GROUPS)):
        # A smooth margin over the best rival gives smooth edges, as labels on a grid would not.
        own = costs[:, code]
        lead = (np.where(own == least, second, least) - own).reshape(x.shape)
        if lead.max() > 0:
            ax.contourf(x, y, lead, [0, np.inf], colors=[group_style(k)["color"]], alpha=0.16)
        if lead.min() < 0 < lead.max():
            ax.contour(x, y, lead, [0], colors=INK, linewidths=0.8)
    if groups.g > MAX_GROUPS:
        add_note(ax, f"Only the regions of the {MAX_GROUPS} largest groups are shaded.")
    mark_groups(ax, xy, groups)
    names = rule.variables.names
    ax.set(xlim=xlim, ylim=ylim, xlabel=variable_label(names[0]), ylabel=variable_label(names[1]))
    return ax


def discriminant_plot(
    rule: LinearClassifier,
    ax: Axes | None = None,
    *,
    arrows: Arrows = True,
    outline: Outline = None,
    unknowns: TableLike | None = None,
) -> Axes:
    """Plot the first two discriminant scores, with an arrow for each variable.

    An arrow shows the variable's structure correlations, on a scale where the dotted circle is
    a correlation of 1. With a single discriminant, each group's scores are drawn along a line.

    Parameters
    ----------
    rule : result of ``lda``
    arrows, outline, unknowns : optional
        As for :func:`biplot`. Outlines need two discriminants.
    """
    if not isinstance(rule, LinearClassifier):
        raise DataError("Only a linear rule has discriminant scores. Pass the result of mv.lda.")
    scores, groups = rule.scores.to_numpy()[:, :2], _groups_of(rule)
    new = None if unknowns is None else as_table(rule.transform(unknowns))
    if scores.shape[1] == 1:
        ax = axes_or_new(ax, (6.0, min(2.2 + 0.2 * groups.g, 8)))
        _strips(ax, groups, scores[:, 0], new)
        ax.set_xlabel("LD1")
        return ax
    ax = axes_or_new(ax, size_for(groups, 5.2))
    mark_groups(ax, scores, groups, outline, alpha=0.55)
    if new is not None:
        mark_unknowns(ax, new.values[:, :2], new)
    shares = rule.shares[:2]
    x, y = (f"{ld} ({share:.0%} of between-group variance)" for ld, share in shares.items())
    ax.set(xlabel=x, ylabel=y, aspect="equal")
    radius = np.quantile(np.hypot(*scores.T), 0.99)
    if arrows is not False:
        ellipse(ax, (0, 0), np.eye(2), radius, color=GREY, linestyle=":", linewidth=1)
        draw_arrows(ax, radius * rule.structure.iloc[:, :2], arrows)
    return ax


def fisher_line(line: FisherDiscriminant, ax: Axes | None = None) -> Axes:
    """Draw each group's raw scores from :func:`mvteach.fisher`, and ring the misclassified rows.

    Lines mark R_A, R_0 and R_B.
    """
    ax = axes_or_new(ax, (6.5, 2.8))
    xy = _strips(ax, _groups_of(line.rule), line.scores.to_numpy())
    wrong = line.apparent().misclassified.to_numpy()
    points(ax, xy[wrong], markersize=10, mfc="none", mec=INK, mew=1)
    R_A, R_B = line.centroids
    for R, colour in ((R_A, group_style(0)["color"]), (R_B, group_style(1)["color"])):
        ax.axvline(R, color=colour, linestyle="--", linewidth=1)
    ax.axvline(line.midpoint, color=INK, linewidth=1.2)
    ax.secondary_xaxis("top").set_ticks([R_A, line.midpoint, R_B], ["$R_A$", "$R_0$", "$R_B$"])
    ax.set_xlabel(f"Raw discriminant score, $R$ (ringed: {wrong.sum()} misclassified)")
    return ax


def confusion_plot(validation: Validation, ax: Axes | None = None) -> Axes:
    """Draw a confusion matrix, shading each count by its proportion of the true group.

    It takes the result of ``apparent``, ``leave_one_out``, ``leave_one_site_out`` or ``validate``.
    """
    confusion = validation.confusion
    counts, names = confusion.to_numpy(), [plain(name) for name in confusion.index]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = min(2.4 + 0.4 * len(names), PAGE_WIDTH - 0.4)
    ax = axes_or_new(ax, (side + 0.4, side))
    shaded_grid(ax, shares, names, names, counts, str, cmap="Blues", vmin=0, vmax=1, aspect=1)
    title = f"{validation.error_rate:.1%} misclassified"
    ax.set(xlabel="Predicted group", ylabel="True group", title=title)
    return ax


def _groups_of(rule: Classifier[Any]) -> Groups:
    """The groups of the training rows, in the order of the rule's classes."""
    codes = pd.Index(rule.classes).get_indexer(pd.Index(rule.groups))
    return Groups(codes, np.asarray(rule.classes), np.bincount(codes))


def _strips(ax: Axes, groups: Groups, scores: Array, unknowns: Table | None = None) -> Array:
    """A band of points for each group, spread evenly in height so that ties stay visible."""

    def in_bands(x: Array, bands: Any) -> Array:
        return np.column_stack([x, bands + 0.4 * (np.arange(len(x)) * 0.618 % 1 - 0.5)])

    xy, names = in_bands(scores, groups.codes), [plain(name) for name in groups.classes]
    mark_groups(ax, xy, groups)
    if unknowns is not None:
        mark_unknowns(ax, in_bands(unknowns.values[:, 0], groups.g), unknowns)
        names.append("unknown")
    ax.legend().remove()  # the axis names the groups
    name_ticks(ax.yaxis, names, "groups")
    ax.set_ylim(len(names) - 0.5, -0.5)
    return xy

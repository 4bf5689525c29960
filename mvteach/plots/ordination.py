"""Chapter 13: the map that an ordination gives, and the Shepard plot that checks it."""

from collections.abc import Hashable

import numpy as np
from matplotlib.axes import Axes
from scipy.spatial.distance import squareform

from ..core.errors import DataError
from ..core.groups import GroupsLike
from ..core.options import as_count
from ..core.table import TableLike, Variables, as_table, with_rows_of
from ..stats.clusters.distances import Dissimilarities, Distance
from ..stats.ordination import Correspondence, PrincipalCoordinates
from ..stats.ordination.coordinates import rising_fit
from ..stats.ordination.measures import as_dissimilarities
from .groups import Outline
from .labels import MAX_LABELS, add_note, label_points, strongest, thin_rows
from .plane import label_plane, two_of
from .scatter import scatter_groups
from .shapes import points
from .style import COLOURS, INK, PAGE_WIDTH, axes_or_new, plain

MAX_PAIRS = 20_000


def ordination_plot(
    result: PrincipalCoordinates | Correspondence,
    groups: GroupsLike | None = None,
    axes: tuple[Hashable, Hashable] = (0, 1),
    *,
    ax: Axes | None = None,
    outline: Outline = None,
    columns: int = 8,
) -> Axes:
    """Plot the samples on two axes of an ordination, with their names if they are few.

    Parameters
    ----------
    result : result of ``pcoa`` or ``correspondence``
    groups, outline : optional
        A label for each sample, and what to draw around each group: see :func:`scatter_groups`.
    axes : pair of names or positions
        Such as ``("CA1", "CA3")``.
    columns : int
        For correspondence analysis, how many of the most abundant columns to mark with crosses.
    """
    scores = result.scores
    pair = two_of(Variables(scores.shape[1], scores.columns), axes, "axes")
    ax = axes_or_new(ax, (6.4 if groups is None else PAGE_WIDTH, 4.6))
    scatter_groups(scores.iloc[:, pair], groups, ax, outline=outline)
    xy = scores.to_numpy()[:, pair]
    if len(xy) <= MAX_LABELS:
        label_points(ax, xy, map(plain, scores.index))
    if isinstance(result, Correspondence) and as_count(columns, "columns", 0):
        shown = result.column_scores.iloc[strongest(result._masses, columns), pair]
        points(ax, shown.to_numpy(), marker="+", markersize=9, color=INK)
        label_points(ax, shown.to_numpy(), map(plain, shown.index))
        add_note(ax, f"Crosses mark the {len(shown)} most abundant columns.")
    ax.margins(0.12)
    label_plane(ax, *(f"{name} ({part:.1%})" for name, part in result.shares.iloc[pair].items()))
    return ax


def shepard_plot(
    D: Dissimilarities | TableLike, scores: TableLike, *, ax: Axes | None = None
) -> Axes:
    """Plot each pair's distance on a map against its dissimilarity, with Kruskal's stress.

    Parameters
    ----------
    D : Dissimilarities, or a square matrix of them
        From :func:`mvteach.dissimilarities`.
    scores : DataFrame or array
        The samples' positions on the axes of the map, from any ordination, matched by index.
    """
    D = as_dissimilarities(D)
    mapped = Distance(False).between(with_rows_of(D._rows, as_table(scores), "scores").values)
    if not mapped.any():
        raise DataError("scores puts every sample at one point. Pass an ordination's scores.")
    given, ax = squareform(np.asarray(D), checks=False), axes_or_new(ax)
    chosen = thin_rows(ax, len(given), MAX_PAIRS, "pairs are used")
    given, mapped = given[chosen], mapped[chosen]
    order, fitted, stress = rising_fit(given, mapped)
    faint = {"markersize": 3, "alpha": 0.6} if len(given) < 2000 else {"markersize": 1}
    points(ax, np.column_stack([given, mapped]), label="a pair of samples", **faint)
    ax.step(given[order], fitted, where="post", c=COLOURS[1], label=f"fit, stress {stress:.3f}")
    ax.set(xlabel=D.measure[0].upper() + D.measure[1:], ylabel="Distance on the map")
    ax.legend(loc="upper left")
    return ax

"""The scatter plot of two columns, by group."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.errors import DataError
from ..core.groups import GroupsLike, as_groups
from ..core.table import TableLike, as_matching_table, as_table
from .groups import Outline, mark_groups, mark_unknowns, size_for
from .maps.base import draw_map, east_and_north
from .style import axes_or_new, axis_labels


def scatter_groups(
    X: TableLike,
    groups: GroupsLike | None = None,
    ax: Axes | None = None,
    *,
    outline: Outline = None,
    unknowns: TableLike | None = None,
    region: str | None = None,
    **style: Any,
) -> Axes:
    """Plot two columns against each other, with a colour and a marker for each group.

    Parameters
    ----------
    X : DataFrame or array
        Two columns.
    groups : Series, array or list, optional
        A label for each row. Up to 21 groups each have their own symbol; past that, the smallest
        groups are all grey.
    outline : {"ellipse", "hull"}, optional
        Draws around each group the ellipse that holds 95% of a normal distribution fitted to it,
        or its convex hull, the smallest polygon without dents that holds all its samples.
    unknowns : DataFrame or array, optional
        Further rows of the same two columns, drawn as stars and named by their index.
    region : str, optional
        If the columns are coordinates, the map to draw under them: see :func:`location_map`.
    **style
        Keywords of ``ax.plot``.
    """
    table = as_table(X)
    if table.p != 2:
        raise DataError(f"A scatter plot needs two columns, not {table.p}. Select two.")
    members = None if groups is None else as_groups(groups, table, least=1)
    new = None if unknowns is None else as_matching_table(unknowns, table.variables, "unknowns")
    xy = table.values if new is None else np.vstack([table.values, new.values])
    if region is None:
        ax, (x, y) = axes_or_new(ax, size_for(members)), axis_labels(X, table)
        ax.set(xlabel=x, ylabel=y)
    else:
        ax, xy = draw_map(ax, region, xy[:, east_and_north(table)], beside=members is not None)
    mark_groups(ax, xy[: table.n], members, outline, **style)
    if new is not None:
        mark_unknowns(ax, xy[table.n :], new)
    return ax

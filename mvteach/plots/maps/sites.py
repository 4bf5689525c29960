"""Show where samples were taken, and put a score back where its sample was taken."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection
from matplotlib.ticker import MaxNLocator

from ...core.errors import DataError, listing
from ...core.groups import GroupsLike
from ...core.table import Array, Table, TableLike, as_table, with_rows_of
from ..labels import thin_rows
from ..scatter import scatter_groups
from ..style import GREY, axes_or_new, variable_label
from .base import draw_map, east_and_north
from .regions import degree_aspect

# Dots that each have their own colour are slow to draw, and more than these only cover each other.
MAX_COLOURED_SITES = 10_000


def location_map(
    region: str,
    sites: TableLike | None = None,
    groups: GroupsLike | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw a region with its coast, borders, named places and scale, and the sampling sites.

    The outlines are from Natural Earth, and the positions of towns from GeoNames.

    Parameters
    ----------
    region : str
        ``"world"`` takes any longitudes and latitudes, and closes in on them. The regions of the
        course's data are ``"basalt_provinces"``, ``"northwest_us"``, ``"hawaii"``, ``"kola"``,
        ``"northern_europe"``, ``"jura"``, ``"jura_survey"``, ``"aar"``, ``"llobregat"``,
        ``"skye"``, ``"baltic_and_caucasus"``, ``"namib"``, ``"atlantic"``, ``"caribbean"``,
        ``"venezuela"``, ``"texas"`` and ``"arctic_canada"``.
    sites : DataFrame or array, optional
        Longitude and latitude in degrees. For ``"kola"`` and ``"northern_europe"``, easting and
        northing in metres, in UTM zone 35. A note counts any samples that lie outside the map.
    groups : Series, array or list, optional
        A label for each site, shown by colour and marker.
    ax : Axes, optional
        Anything that you add to it takes the same coordinates as ``sites``.

    Examples
    --------
    >>> import mvteach as mv
    >>> moss = mv.load("kola_moss")
    >>> mv.plots.location_map("kola", moss[["easting_m", "northing_m"]]).get_xlabel()
    'Easting (km, UTM zone 35)'
    """
    if sites is not None:
        return scatter_groups(sites, groups, ax, region=region)
    if groups is not None:
        raise DataError("groups gives a label to each site, so sites is needed too.")
    return draw_map(ax, region, None, beside=False)[0]


def score_map(
    scores: TableLike,
    coordinates: TableLike,
    ax: Axes | None = None,
    *,
    region: str | None = None,
    **style: Any,
) -> Axes:
    """Colour each sampling site by one score.

    Scores of both signs get a scale centred on zero, red above and blue below. The scale leaves
    out the most extreme 2%, which take its end colours, so that one outlier cannot wash out the
    rest. To map clusters, use :func:`scatter_groups` on the coordinates.

    Parameters
    ----------
    scores : Series or array
        One value per sample, such as ``result.scores["F1"]``.
    coordinates : DataFrame or array
        Two columns, east then north. A DataFrame is matched to the scores by index and may hold
        further rows. Columns named like latitude and longitude, or northing and easting, are
        recognised in either order. Degrees are drawn true to scale at the middle latitude.
    region : str, optional
        The map to draw under the sites: see :func:`location_map`.
    **style
        Keywords of ``ax.scatter``, such as ``s``, ``cmap``, ``vmin`` and ``vmax``.
    """
    table = as_table(scores, "scores")
    if table.p != 1:
        raise DataError(f"A map shows one score. Select one of {listing(table.variables.names)}.")
    sites = _sites_of(table, coordinates)
    if region is None:
        ax, xy = _plain_axes(ax, sites)
    else:
        ax, xy = draw_map(ax, region, sites.values[:, east_and_north(sites)], beside=True)
    rows = np.flatnonzero(~np.isnan(xy[:, 0]))
    rows = rows[thin_rows(ax, len(rows), MAX_COLOURED_SITES)]
    xy, value = xy[rows], table.values[rows, 0]

    if value.min() < 0 < value.max():
        emphasis, limit = np.abs(value), np.quantile(np.abs(value), 0.98, method="higher")
        limit = limit or emphasis.max()
        scale = {"cmap": "RdBu_r", "vmin": -limit, "vmax": limit}
    else:
        emphasis = value
        low, high = np.quantile(value, [0.01, 0.99], method="nearest")
        scale = {"vmin": low, "vmax": high} if low < high else {}
    if "norm" in style:
        scale = {}
    order = np.argsort(emphasis, kind="stable")  # the strongest scores go on top
    dot = {"s": 24, "edgecolor": GREY, "linewidth": 0.3} if len(xy) < 2000 else {"s": 5}
    marks: dict[str, Any] = {**dot, **scale, **normalize_kwargs(style, PathCollection)}
    dots = ax.scatter(xy[order, 0], xy[order, 1], c=value[order], **marks)
    low, high = dots.get_clim()
    extend = ("neither", "min", "max", "both")[(value.min() < low) + 2 * (value.max() > high)]
    label = "Score" if table.variables.labels is None else variable_label(table.variables.names[0])
    ax.figure.colorbar(dots, cax=ax.inset_axes((1.03, 0, 0.04, 1)), label=label, extend=extend)
    return ax


def _plain_axes(ax: Axes | None, sites: Table) -> tuple[Axes, Array]:
    columns = east_and_north(sites)
    xy, named = sites.values[:, columns], sites.variables.labels is not None
    names = sites.variables.names[columns] if named else ("East", "North")
    east, north = map(variable_label, names)
    degrees = north.lower().startswith("lat") and np.abs(xy[:, 1]).max() <= 90
    ax = axes_or_new(ax, (6.2, 4.8))
    aspect = degree_aspect(xy[:, 1].min(), xy[:, 1].max()) if degrees else 1.0
    ax.set(xlabel=east, ylabel=north, aspect=aspect)
    ax.ticklabel_format(style="plain", useOffset=False)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    return ax, xy


def _sites_of(scores: Table, coordinates: TableLike) -> Table:
    rows = scores.row_labels
    # Scores numbered 0, 1, ... may have lost their labels, so they never pick out a subset.
    if rows is not None and isinstance(coordinates, pd.DataFrame):
        labelled = not rows.equals(pd.RangeIndex(len(rows)))
        if labelled and rows.isin(coordinates.index).all():
            coordinates = coordinates[coordinates.index.isin(rows)]
    return with_rows_of(scores, as_table(coordinates, "coordinates"), "coordinates")

"""The public function, and which form a notebook receives: live, for the site, or still."""

import io
import os
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from ..core.errors import DataError, listing
from ..core.groups import GroupsLike, as_groups
from ..core.table import Table, as_table
from ..explorers.engine.explorer import STATIC_SWITCH
from ..explorers.engine.still import DRAWN_DPI, Bundle, Still
from ..plots.maps.base import are_coordinates
from ..plots.scatter import scatter_groups
from ..plots.style import PAGE_WIDTH, STYLE
from .plan import PLAN_TYPE, Panel, plan_of

# The browser draws every point of every panel, and with more than these a selection lags.
MAX_POINTS = 40_000
MAX_PANELS = 6


def linked_views(
    table: pd.DataFrame,
    panels: Sequence[tuple[Hashable, Hashable]],
    groups: Hashable | GroupsLike | None = None,
    names: Hashable | GroupsLike | None = None,
    *,
    region: str | None = None,
) -> "LinkedViews":
    """Plot pairs of columns side by side, so that samples selected in one light up in all.

    Leave the result as the last line of a cell to show it. Pointing at a sample names it, and
    dragging across samples selects them. There may be up to 6 panels and 40,000 points in all,
    such as 20,000 rows in two panels. Nothing is sent over the internet.

    Parameters
    ----------
    table : DataFrame
        A row for each sample, such as ``basalts.join(result.scores)``.
    panels : list of pairs of column names
        The horizontal and vertical variable of each panel, such as
        ``[("PC1", "PC2"), ("longitude", "latitude")]``.
    groups : column name, Series or list, optional
        A label for each row, shown by colour and marker.
    names : column name, Series or list, optional
        What to call each sample. By default, its row label.
    region : str, optional
        The map to draw in a panel whose columns are named like longitude and latitude, or easting
        and northing. :func:`mvteach.plots.location_map` lists the regions.

    Examples
    --------
    >>> import mvteach as mv
    >>> views = mv.linked_views(mv.load("jura"), [("Co", "Ni"), ("longitude", "latitude")], "rock")
    >>> views.selected.tolist()
    []
    """
    if not isinstance(table, pd.DataFrame):
        raise DataError("table must be a DataFrame, so that the panels can name its columns.")
    pairs = [_columns(table, pair) for pair in (panels if np.iterable(panels) else [panels])]
    if not 0 < len(pairs) <= MAX_PANELS or len(pairs) * len(table) > MAX_POINTS:
        raise DataError(
            f"Linked views show 1 to {MAX_PANELS} panels and at most {MAX_POINTS:,} points, not "
            f"{len(pairs)} panels of {len(table):,} rows. Use fewer panels, or table.sample(5000)."
        )
    maps = [are_coordinates(*pair) for pair in pairs]
    if region is not None and not any(maps):
        raise DataError(
            "region needs a panel whose columns are named like longitude and latitude, or easting "
            "and northing. Rename the coordinates."
        )
    shown = [
        Panel(pair, as_table(pair, "table"), region if is_map else None)
        for pair, is_map in zip(pairs, maps, strict=True)
    ]
    return LinkedViews(shown, _per_row(table, groups, "groups"), _per_row(table, names, "names"))


class LinkedViews:
    """Panels that share a selection. Leave one as the last line of a cell to show it."""

    def __init__(self, panels: list[Panel], groups: Any, names: Any) -> None:
        rows: Table = panels[0].table
        self._index = rows.index
        members = None if groups is None else as_groups(groups, rows, least=1)
        labels: Any = self._index
        if names is not None:
            named = as_groups(names, rows, "names", least=1)
            labels = named.classes[named.codes]
        self._picture, drawn = _draw(panels, groups)
        self._plan = plan_of(panels, members, [str(label) for label in labels], drawn)

    @property
    def selected(self) -> pd.Index:
        """The row labels of the samples now selected in JupyterLab, for ``table.loc[...]``."""
        return self._index[self._widget.rows]

    @cached_property
    def _widget(self) -> Any:
        from .live import LinkedWidget  # loads the widget packages, which the site does not need

        return LinkedWidget(plan=self._plan)

    def __repr__(self) -> str:
        return "Linked views: " + "; ".join(panel["alt"] for panel in self._plan["panels"])

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        still, metadata = Still(self._picture, repr(self))._repr_mimebundle_()
        if os.environ.get(STATIC_SWITCH):
            return {PLAN_TYPE: self._plan, **still}, metadata
        return {**self._widget._repr_mimebundle_()[0], **still}, metadata


def _draw(panels: list[Panel], groups: Any) -> tuple[Image.Image, list[Axes]]:
    """The still picture, and the axes of its panels."""
    across, file = min(2, len(panels)), io.BytesIO()
    down = -(-len(panels) // across)
    with mpl.rc_context(STYLE):
        figure = Figure((PAGE_WIDTH, 3.4 * down), layout="constrained")
        key: dict[Any, Any] = {}
        for k, panel in enumerate(panels):
            ax = figure.add_subplot(down, across, k + 1)
            scatter_groups(panel.columns, groups, ax, region=panel.region, markersize=3.5)
            if legend := ax.get_legend():
                key |= {mark.get_label(): mark for mark in legend.get_lines()}
                legend.remove()
        if key:
            figure.legend(key.values(), key, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3)
        figure.savefig(file, format="png", dpi=DRAWN_DPI, bbox_inches="tight")
    return Image.open(file), figure.axes


def _columns(table: pd.DataFrame, pair: Any) -> pd.DataFrame:
    if not isinstance(pair, list | tuple) or len(pair) != 2 or pair[0] == pair[1]:
        raise DataError(
            f"A panel is a pair of different columns, not {pair!r}. Write panels=[('PC1', 'PC2')]."
        )
    for name in pair:
        _column(table, name, "panels")
    return table[list(pair)]


def _column(table: pd.DataFrame, name: Any, what: str) -> pd.Series:
    if name not in table.columns:
        raise DataError(f"{what} names {name!r}, but the columns are {listing(table.columns)}.")
    return table[name]


def _per_row(table: pd.DataFrame, given: Any, what: str) -> Any:
    return _column(table, given, what) if np.isscalar(given) else given

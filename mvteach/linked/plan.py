"""What the browser needs to draw linked views: the points, and each panel's layout for Plotly."""

from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.text import Annotation

from ..core.groups import Groups
from ..core.table import Array, Table
from ..plots.groups import styled_groups
from ..plots.maps.base import COAST, FILLS, LINES, SEA, east_and_north
from ..plots.maps.regions import Region, find_region
from ..plots.style import COLOURS, INK, axis_labels

# The kind of notebook output that carries a plan to the site's build.
PLAN_TYPE = "application/vnd.mvteach.linked-views+json"
# A map in the browser has about this many pixels for each point of the map in the still picture.
PIXELS_PER_POINT = 1.45
# Plotly's name for each of matplotlib's markers.
SYMBOLS = {
    "o": "circle", "^": "triangle-up", "s": "square", "D": "diamond", "v": "triangle-down",
    "P": "cross", "X": "x", "x": "x-thin-open", "+": "cross-thin-open", "1": "y-down-open",
    "2": "y-up-open", "3": "y-left-open", "4": "y-right-open", "|": "line-ns-open", ".": "circle",
}  # fmt: skip


class Panel(NamedTuple):
    columns: pd.DataFrame
    table: Table
    region: str | None


def script() -> str:
    """Plotly and views.js, which defines ``showLinkedViews``."""
    here = Path(__file__).parent
    library = (here / "vendor" / "plotly-basic.min.js").read_text("utf-8")
    own = (here / "views.js").read_text("utf-8")
    return f"const module = {{ exports: {{}} }};\n{library};\nconst Plotly = module.exports;\n{own}"


def plan_of(
    panels: list[Panel], groups: Groups | None, names: list[str], drawn: list[Axes]
) -> dict[str, Any]:
    """A plan that can be written as JSON. ``drawn`` holds the panels of the still picture."""
    marks = []
    for rows, style in styled_groups(groups, len(names)):
        marker = style.get("marker", "o")
        symbol = SYMBOLS[marker] + "-open" * ("markerfacecolor" in style)
        marks.append(
            {
                "name": _as_typed(style.get("label", "")),
                "rows": np.flatnonzero(rows).tolist(),
                "marker": {"color": style.get("color", COLOURS[0]), "symbol": symbol},
                "outline": _svg_path(marker),
            }
        )
    return {
        "names": names,
        "labels": None if groups is None else list(map(str, groups.classes[groups.codes])),
        "groups": marks,
        "panels": [_panel(panel, ax) for panel, ax in zip(panels, drawn, strict=True)],
    }


def _panel(panel: Panel, drawn: Axes) -> dict[str, Any]:
    order = east_and_north(panel.table) if panel.region else [0, 1]
    labels = axis_labels(panel.columns, panel.table)
    xy, (x, y) = panel.table.values[:, order], (_as_typed(labels[k]) for k in order)
    # Plotly reads tags in its text, but turns these entities back into characters.
    xaxis, yaxis = ({"title": {"text": escape(label, quote=False)}} for label in (x, y))
    layout: dict[str, Any] = {"xaxis": xaxis, "yaxis": yaxis}
    outlines = []
    if panel.region:
        region = find_region(panel.region)
        xy, window = region.locate(xy)
        outlines = _outlines(region, window)
        layout |= {"plot_bgcolor": SEA, "annotations": _places(region, drawn)}
        layout["xaxis"] |= {"range": window[:2], "constrain": "domain"}
        layout["yaxis"] |= {"range": window[2:], "constrain": "domain"}
        layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": region.aspect(window)}
    return {
        **_xy(xy),
        "layout": layout,
        "outlines": outlines,
        "note": " ".join(text.get_text() for text in drawn.texts if text.get_gid() == "note"),
        "alt": f"{y} against {x}",
    }


def _outlines(region: Region, window: list[float]) -> list[dict[str, Any]]:
    traces = []
    low, high = np.reshape(window, (2, 2)).T
    for layer, colour in (FILLS | LINES).items():
        points = region.layer(layer)
        lines = np.split(points, np.flatnonzero(np.isnan(points[:, 0])) + 1)[:-1]
        seen = [p for p in lines if (p[:-1].min(0) < high).all() and (p[:-1].max(0) > low).all()]
        if seen:
            fill = {"fill": "toself", "fillcolor": colour} if layer in FILLS else {}
            line = {"color": COAST if fill else colour, "width": 0.7}
            traces.append({**_xy(np.vstack(seen).round(4)), **fill, "line": line})
    return traces


def _places(region: Region, drawn: Axes) -> list[dict[str, Any]]:
    """The names of places, put clear of the samples as they are in the still picture."""
    look = {"arrowhead": 7, "arrowwidth": 1, "arrowcolor": INK, "bgcolor": "#ffffffb0"}
    places = []
    for label in drawn.texts:
        if isinstance(label, Annotation) and (name := label.get_text()) in region.places:
            (x, y), (right, up) = region.places[name], PIXELS_PER_POINT * np.array(label.xyann)
            places.append(
                {"text": name, "x": x, "y": y, "ax": round(right), "ay": -round(up)} | look
            )
    return places


def _svg_path(marker: str) -> str:
    """The outline of a marker, for the key."""
    shape: Any = MarkerStyle(marker)
    lines = shape.get_path().to_polygons(shape.get_transform().scale(9, -9), closed_only=False)
    return "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in line) for line in lines)


def _xy(points: Array) -> dict[str, list[float | None]]:
    x, y = np.where(np.isnan(points), None, points).T.tolist()  # type: ignore[call-overload]
    return {"x": x, "y": y}


def _as_typed(label: str) -> str:
    """Undo the escape that only matplotlib needs."""
    return label.replace(r"\$", "$").strip()

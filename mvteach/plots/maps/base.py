"""The map under the sites: land, borders, named places, a scale bar and an inset of the world."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from ...core.errors import DataError
from ...core.table import Array, Table
from ..labels import HALO, NOTE_COLOUR, add_note, label_points
from ..shapes import points
from ..style import COLOURS, INK, PAGE_WIDTH, axes_or_new
from .regions import Region, find_region

SEA, COAST = "#e1eef6", "#8aa5b5"
FILLS = {"land": "#f7f5ee", "ice": "#ffffff", "lakes": SEA}
LINES = {"borders": "#8f8f8f", "rivers": "#6fa8cc"}
KM_PER_DEGREE = 111.2
_EAST, _NORTH = ("lon", "east"), ("lat", "north")


def are_coordinates(*names: object) -> bool:
    """Whether the names include one like longitude or easting and one like latitude or northing."""
    words = [str(name).lower() for name in names]
    return all(any(word.startswith(start) for word in words) for start in (_EAST, _NORTH))


def east_and_north(sites: Table) -> list[int]:
    """The positions of the two coordinates: east first, unless their names say otherwise."""
    if sites.p != 2:
        raise DataError(f"The coordinates need two columns, east and north, not {sites.p}.")
    first, second = (str(name).lower() for name in sites.variables.names)
    swapped = first.startswith(_NORTH) or second.startswith(_EAST)
    return [1, 0] if swapped else [0, 1]


def draw_map(ax: Axes | None, name: str, sites: Array | None, beside: bool) -> tuple[Axes, Array]:
    """Draw a region, and give the sites, with NaN if off it. ``beside`` leaves room for a key."""
    region = find_region(name)
    xy, window = np.empty((0, 2)), region.window
    if sites is not None:
        xy, window = region.locate(sites)
    west, east, south, north = window
    shape = region.aspect(window) * (north - south) / (east - west)
    margin = 2.4 if beside else 0.8
    width = min(PAGE_WIDTH - margin, 4.3 / shape)
    ax = axes_or_new(ax, (width + margin, width * shape + 0.9))
    _draw_outlines(ax, region, 0.6 if region.grid or east - west < 100 else 0.25)
    ax.set(xlim=(west, east), ylim=(south, north), aspect=region.aspect(window))
    _number_axes(ax, region)
    _scale_bar(ax, region, window)
    if region.grid or east - west < 100:
        _inset(ax, region, window, shape)
    for area, (x, y) in region.areas.items():
        text = ax.annotate(area, (x, y), ha="center", va="center", path_effects=HALO, zorder=4)
        text.set(color=NOTE_COLOUR, fontstyle="italic", in_layout=False)
    if region.places:
        places = np.array(list(region.places.values()), dtype=float)
        points(ax, places, marker="s", markersize=5, mfc="white", mec=INK, zorder=4)
        label_points(ax, places, region.places)
    if region.note:
        add_note(ax, region.note)
    if outside := np.isnan(xy[:, 0]).sum():
        add_note(ax, f"Samples outside this map: {outside:,} of {len(xy):,}.")
    return ax, xy


def _draw_outlines(ax: Axes, region: Region, width: float) -> None:
    ax.set_facecolor(SEA)
    ax.spines[:].set(visible=True, linewidth=0.6)
    for layer, colour in FILLS.items():
        # Matplotlib starts a new polygon after each NaN.
        outline = Path(region.layer(layer))
        patch = PathPatch(outline, facecolor=colour, edgecolor=COAST, linewidth=width, zorder=0.5)
        ax.add_artist(patch).set_in_layout(False)
    for layer, colour in LINES.items():
        lines = PathPatch(Path(region.layer(layer)), fill=False, color=colour, zorder=0.6)
        lines.set(linewidth=1.4 * width, linestyle="--" if layer == "borders" else "-")
        ax.add_artist(lines).set_in_layout(False)


def _number_axes(ax: Axes, region: Region) -> None:
    for axis, name, sides in ((ax.xaxis, "Easting", "WE"), (ax.yaxis, "Northing", "SN")):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        if region.grid:
            axis.set_major_formatter(lambda value, _: f"{value / 1000:g}".replace("-", "−"))
            axis.set_label_text(f"{name} (km, UTM zone {region.grid})")
        else:
            axis.set_major_formatter(partial(_degrees, sides))


def _degrees(sides: str, value: float, _tick: object = None) -> str:
    value = round(value, 6)
    return f"{abs(value):g}°{sides[int(value > 0)] if value else ''}"


def _scale_bar(ax: Axes, region: Region, window: list[float]) -> None:
    west, east, south, north = window
    km_across = (east - west) * (0.001 if region.grid else KM_PER_DEGREE / region.aspect(window))
    decade = 10 ** np.floor(np.log10(km_across / 4))
    km = decade * max(step for step in (1, 2, 5) if step * decade <= km_across / 4)
    text = f"{km:,g} km"
    if not region.grid and north - south > 12:
        text += f" at {_degrees('SN', round((south + north) / 2))}"
    length, right = km / km_across, "right" in region.scale
    x, y = 0.97 - length if right else 0.03, 0.04
    ax.plot([x, x + length], [y, y], "|-", color=INK, transform=ax.transAxes, zorder=4, gid="scale")
    label = ax.annotate(text, (x + right * length, y), (0, 5), "axes fraction", "offset points")
    label.set(ha="right" if right else "left", path_effects=HALO)


def _inset(ax: Axes, region: Region, window: list[float], shape: float) -> None:
    width = 0.22 * max(1, shape)
    height = width * 140 / 360 / shape
    x, y = 1 - width if "right" in region.inset else 0, 1 - height if "upper" in region.inset else 0
    inset = ax.inset_axes((x, y, width, height), xlim=(-180, 180), ylim=(-58, 82), zorder=4.5)
    inset.set(xticks=[], yticks=[], facecolor="white", in_layout=False)
    inset.add_artist(PathPatch(Path(find_region("world").layer("sketch")), fc="#bdbdbd", lw=0))
    centre = region.centre or np.reshape(window, (2, 2)).mean(axis=1)
    points(inset, centre, color=COLOURS[1], markersize=5, clip_on=False)
    inset.spines[:].set(visible=True, linewidth=0.6)

"""A matplotlib renderer that writes one mark at a time as compact SVG.

Matplotlib's own SVG is a whole document, with a style sheet that would leak into the page and
some hundred bytes for each point. These fragments can be stored once and reused by many frames.
"""

import io
from base64 import b64encode
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.image import imsave
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

# Coordinates are whole numbers of this unit: a fifth of a point, finer than any screen shows.
DPI = 360
# Marks this far outside the panel are cut, so that huge coordinates never reach the browser.
MARGIN = 200
_CODES = Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4, Path.CLOSEPOLY
_COMMANDS = dict(zip(map(int, _CODES), "MLQCz", strict=True))


class MarkRenderer(RendererBase):
    """Supports lines, markers, patches, collections, text and images; not hatching."""

    def __init__(self, width: int, height: int, id_prefix: str) -> None:
        super().__init__()
        self.width, self.height, self._id_prefix = width, height, id_prefix
        self._flip = np.array([[1.0, 0, 0], [0, -1, height], [0, 0, 1]])
        self._parts: list[str] = []
        # Most labels are the same in every frame, and measuring one means laying out its letters.
        self._text_size = lru_cache(self.get_text_width_height_descent)

    def svg(self, mark: Artist) -> str:
        """The SVG elements that draw a mark, clipped as matplotlib would clip it."""
        self._parts = []
        mark.draw(self)
        body = "".join(self._parts)
        box = mark.get_clip_box() if mark.get_clip_on() else None
        if box is None or not body:
            return body
        x, y, width, height = (round(value) for value in box.bounds)
        y = self.height - y - height
        return (
            f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
            f'viewBox="{x} {y} {width} {height}">{body}</svg>'
        )

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        around = (-MARGIN, -MARGIN, self.width + MARGIN, self.height + MARGIN)
        cleaned = path.cleaned(
            Affine2D(self._flip @ transform.get_matrix()),
            remove_nans=True,
            clip=around if rgbFace is None else None,
            curves=True,
        )
        if outline := _path_data(cleaned):
            self._parts.append(f'<path d="{outline}" {self._paint(gc, rgbFace)}/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        xy = trans.transform(path.vertices) * (1, -1) + (0, self.height)
        xy = xy[((xy > -MARGIN) & (xy < (self.width + MARGIN, self.height + MARGIN))).all(axis=1)]
        if not len(xy):
            return
        shape = _marker_data(marker_path, *marker_trans.get_matrix().ravel().tolist())
        symbol = f'<path transform="scale(.1)" d="{shape}" {self._paint(gc, rgbFace, 10)}/>'
        name = f"{self._id_prefix}{crc32(symbol.encode()):x}"
        places = _numbers(np.rint(xy).astype(int).ravel().tolist())
        # The spare first vertex lets one point, too, be a path that carries markers.
        self._parts.append(
            f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{symbol}</marker>'
            f'<polyline points="0 0 {places}" fill="none" '
            f'marker-mid="url(#{name})" marker-end="url(#{name})"/>'
        )

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        # The reader may lack matplotlib's font, so the text is held to the width laid out for it.
        width = self._text_size(s, prop.copy(), False)[0]
        self._parts.append(
            f'<text transform="translate({x:.0f} {self.height - y:.0f})rotate({-angle:g})" '
            f'font-size="{self.points_to_pixels(prop.get_size_in_points()):g}" '
            f'font-weight="{prop.get_weight()}" font-style="{prop.get_style()}" '
            f'textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs" xml:space="preserve" '
            f'fill="{_colour(gc.get_rgb())}">{escape(s)}</text>'
        )

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        height, width = im.shape[:2]
        file = io.BytesIO()
        imsave(file, im[::-1], format="png", metadata={"Software": None})  # type: ignore[dict-item]
        scale = 1 / self.get_image_magnification()
        self._parts.append(
            f'<image x="{x:.0f}" y="{self.height - y - height * scale:.0f}" '
            f'width="{width * scale:.0f}" height="{height * scale:.0f}" '
            f'href="data:image/png;base64,{b64encode(file.getvalue()).decode()}"/>'
        )

    def get_image_magnification(self) -> float:
        return 90 / DPI

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * DPI / 72

    def flipy(self) -> bool:
        return False

    def _paint(self, gc: GraphicsContextBase, face: Any, scale: int = 1) -> str:
        if face is not None and gc.get_forced_alpha():
            face = (*face[:3], gc.get_alpha())
        paint = f'fill="{"none" if face is None else _colour(face)}"'
        unit = scale * DPI / 72
        if gc.get_linewidth() and gc.get_rgb()[3]:
            cap = gc.get_capstyle().replace("projecting", "square")
            paint += (
                f' stroke="{_colour(gc.get_rgb())}" stroke-width="{gc.get_linewidth() * unit:.3g}"'
                f' stroke-linecap="{cap}" stroke-linejoin="{gc.get_joinstyle()}"'
            )
            offset, dashes = gc.get_dashes()
            if dashes is not None:
                lengths = " ".join(f"{length:.4g}" for length in np.multiply(dashes, unit))
                paint += f' stroke-dasharray="{lengths}"'
                if offset:
                    paint += f' stroke-dashoffset="{offset * unit:.4g}"'
        return paint


def _colour(rgba: Any) -> str:
    return "#" + bytes(round(255 * channel) for channel in rgba).hex()


def _numbers(values: list[int]) -> str:
    return ("%d " * len(values) % tuple(values))[:-1]  # twice as quick as joining them


@lru_cache
def _marker_data(marker: Path, *matrix: float) -> str:
    """The ``d`` attribute for a marker at one size, which every frame needs again."""
    # Drawn ten times too large and scaled back, so that rounding does not dent small circles.
    enlarged = Affine2D(np.reshape(matrix, (3, 3))).scale(10, -10)
    return _path_data(marker.cleaned(enlarged, curves=True))


def _path_data(cleaned: Path) -> str:
    """The ``d`` attribute for a path from ``Path.cleaned``, whose last code is STOP."""
    xy = np.rint(cleaned.vertices).astype(int).ravel()
    # Lists, since a broken line has hundreds of short pieces, and slicing an array is slow.
    places, steps = xy.tolist(), (xy[2:] - xy[:-2]).tolist()
    data: list[str] = []
    end = 0
    for code, run in groupby(np.asarray(cleaned.codes)[:-1].tolist()):
        start, end = end, end + 2 * len(list(run))
        command = _COMMANDS[code]
        if command == "z":
            data.append("z")
        elif command == "M":
            data.append("M" + _numbers(places[end - 2 : end]))
        elif command == "L" and data and data[-1] != "z":
            # Steps are shorter to write than positions, and compress far better.
            data.append("l" + _numbers(steps[start - 2 : end - 2]))
        else:
            data.append(command + _numbers(places[start:end]))
    return "".join(data)

"""Save a figure in the form and at the size that a journal asks for."""

import copy
import io
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from ..core.errors import DataError
from ..core.options import as_count

SUFFIXES = (".svg", ".pdf", ".eps", ".tif", ".tiff", ".png")
MM_PER_INCH = 25.4
# Lettering of 10 points on the screen is 8 points in print.
PRINT_SCALE = 0.8
# A figure narrower than this has no room for a legend at its side.
MIN_MM_FOR_SIDE_LEGEND = 130


def save_figure(
    figure: Figure | Axes | Sequence[Axes] | NDArray[np.object_],
    path: str | Path,
    *,
    overwrite: bool = False,
    width_mm: float | None = None,
    dpi: int = 300,
) -> Path:
    """Save a figure, or the figure of some axes, as SVG, PDF, EPS, TIFF or PNG.

    Parameters
    ----------
    figure : Figure, Axes, or the panels that a plot returns
        It is not changed.
    path : str or Path
        Its suffix chooses the format. PDF and EPS embed TrueType fonts, so that text stays
        editable. EPS has no transparency, so there any see-through marks are stored as pixels.
    overwrite : bool
        Whether to replace a file that exists.
    width_mm : float, optional
        The printed width, from 50 to 300 mm. In many journals one column is about 90 mm and two
        are about 180 mm. The figure is laid out again at that width, with 8-point lettering.
        Below 130 mm, the legend moves under the plot.
    dpi : int
        Dots per inch, for TIFF, PNG and any pixels in the other formats.
    """
    path, whole = Path(path).expanduser(), np.array(figure, object).flat[0].get_figure(root=True)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise DataError(f"{path.name} must end in one of {', '.join(SUFFIXES)}.")
    if path.exists() and not overwrite:
        raise DataError(f"{path} exists. Choose another name, or pass overwrite=True.")
    if width_mm is not None and not (isinstance(width_mm, Real) and 50 <= width_mm <= 300):
        raise DataError(f"width_mm is {width_mm!r}. Give 50 to 300 millimetres, such as 90.")
    options: dict[str, Any] = {"dpi": as_count(dpi, "dpi", 50, 1200), "bbox_inches": "tight"}
    if width_mm is not None or suffix == ".eps":
        whole = _copy_of(whole)
    if width_mm is not None:
        options["bbox_inches"] = _fit_width(whole, width_mm)
    if suffix == ".eps":
        _flatten_transparency(whole)
    if suffix.startswith(".tif"):
        options["pil_kwargs"] = {"compression": "tiff_lzw"}
    file = io.BytesIO()  # so that a figure that fails to draw leaves an old file whole
    with mpl.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
        whole.savefig(file, format=suffix[1:], **options)
    path.write_bytes(file.getvalue())
    return path


def _copy_of(figure: Figure) -> Figure:
    twin = copy.deepcopy(figure)
    plt.close(twin)  # or a notebook would show it
    FigureCanvasAgg(twin)
    return twin


def _fit_width(figure: Figure, width_mm: float) -> Bbox:
    """Lay the figure out at a width, and give the part of it to save, in inches."""
    width, (old_width, old_height) = width_mm / MM_PER_INCH, figure.get_size_inches()
    legends = [legend for ax in figure.axes if (legend := ax.get_legend())]
    moved = legends[0] if len(legends) == 1 and width_mm < MIN_MM_FOR_SIDE_LEGEND else None
    height = old_height * max(width / old_width, PRINT_SCALE)
    for text in set(figure.findobj(Text)):
        text.set_fontsize(PRINT_SCALE * float(text.get_fontsize()))
    figure.set_size_inches(width, height)
    figure.set_layout_engine("constrained")
    if moved:
        columns = max(1, int(width * figure.dpi / (1.05 * moved.get_window_extent().width)))
        moved.remove()
    for _ in range(2):  # axes with equal scales need a second pass to settle
        figure.draw_without_rendering()
    figure.set_layout_engine("none")
    if moved:
        _legend_below(figure, moved, columns)
    drawn = figure.get_tightbbox().padded(0.03)
    return Bbox([[0, drawn.y0], [width, drawn.y1]])


def _legend_below(figure: Figure, legend: Legend, columns: int) -> None:
    figure.legend(
        [handle for handle in legend.legend_handles if handle],
        [text.get_text() for text in legend.texts],
        title=legend.get_title().get_text(),
        loc="upper center",
        bbox_to_anchor=(0.5, figure.get_tightbbox().y0 / figure.get_figheight()),
        ncols=columns,
        columnspacing=0.5,
        frameon=False,
        fontsize=legend.texts[0].get_fontsize(),
        title_fontsize=legend.texts[0].get_fontsize(),
    )


def _flatten_transparency(figure: Figure) -> None:
    for legend in figure.findobj(Legend):
        legend.get_frame().set_alpha(1)
    for ax in figure.axes:
        if any(mark.get_alpha() not in (None, 1) for mark in ax.get_children()):
            ax.set_axisbelow(False)
            ax.set_rasterization_zorder(2.4)  # above points and fills, below axes and text

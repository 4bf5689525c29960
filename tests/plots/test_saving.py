import matplotlib.pyplot as plt
import pytest
from PIL import Image
from pypdf import PdfReader

import mvteach as mv
from tests.course_data import grouped


@pytest.fixture
def ax():
    X, rock = grouped("jura")
    return mv.plots.biplot(mv.pca(X, True), rock, outline="ellipse")


def test_a_pdf_has_the_width_asked_for_with_8_point_lettering_and_its_legend(ax, tmp_path):
    path = mv.plots.save_figure(ax, tmp_path / "figure.pdf", width_mm=90)
    page, sizes = PdfReader(path).pages[0], set()
    text = page.extract_text(
        visitor_text=lambda t, cm, tm, font, size: t.strip() and sizes.add(size)
    )
    assert page.mediabox.width == pytest.approx(90 / 25.4 * 72, abs=0.01)
    assert sizes == {8} and "Portlandian" in text


def test_saving_leaves_the_figure_as_it_was(ax, tmp_path):
    size, figures = ax.figure.get_size_inches().tolist(), plt.get_fignums()
    mv.plots.save_figure(ax, tmp_path / "figure.svg", width_mm=90)
    assert (ax.figure.get_size_inches().tolist(), plt.get_fignums()) == (size, figures)
    assert ax.xaxis.label.get_fontsize() == 10 and ax.get_legend()


@pytest.mark.parametrize(("suffix", "kind"), [("png", "PNG"), ("TIF", "TIFF"), ("tiff", "TIFF")])
def test_pixels_follow_from_the_width_and_the_dpi(ax, tmp_path, suffix, kind):
    with Image.open(
        mv.plots.save_figure(ax, tmp_path / f"a.{suffix}", width_mm=127, dpi=100)
    ) as image:
        assert (image.format, image.width) == (kind, 500)


def test_an_eps_loses_no_transparency(ax, tmp_path, caplog):
    path = mv.plots.save_figure(ax, tmp_path / "figure.eps", dpi=100)
    assert path.read_bytes().startswith(b"%!PS-Adobe-3.0 EPSF")
    assert "transparency" not in caplog.text


def test_a_figure_with_a_colour_bar_or_second_axis_can_be_narrowed(tmp_path):
    fit = mv.pca(grouped("jura")[0], True)
    for k, ax in enumerate([mv.plots.scree(fit), mv.plots.loadings_plot(fit)]):
        with Image.open(mv.plots.save_figure(ax, tmp_path / f"{k}.png", width_mm=101.6)) as image:
            assert image.width == pytest.approx(1200, abs=1)


@pytest.mark.parametrize(
    ("name", "width", "message"), [("a.jpg", None, "must end in"), ("a.pdf", 3.5, "millimetres")]
)
def test_refusals(ax, tmp_path, name, width, message):
    with pytest.raises(mv.DataError, match=message):
        mv.plots.save_figure(ax, tmp_path / name, width_mm=width)


def test_the_panels_that_a_plot_returns_can_be_saved(tmp_path):
    X = mv.load("lunar_basalts").iloc[:, :2]
    for panels in mv.plots.scatter_matrix(X), mv.plots.downcore_plot(X, range(len(X))):
        path = mv.plots.save_figure(panels, tmp_path / "panels.pdf", overwrite=True)
        assert path.read_bytes().startswith(b"%PDF")

import matplotlib.pyplot as plt
import numpy as np
import pytest

import mvteach as mv
from mvteach.plots import arrow, ellipse, ellipse_outline, points, scatter_groups


def test_an_outline_lies_at_one_mahalanobis_distance_and_goes_right_round():
    S = np.array([[4, -1.5], [-1.5, 1]])
    d = ellipse_outline([3, 7], S, radius=2) - [3, 7]
    np.testing.assert_allclose(np.vecdot(d @ np.linalg.inv(S), d), 4)
    np.testing.assert_allclose(np.ptp(d, axis=0), [8, 4], rtol=1e-3)


@pytest.mark.parametrize(("S", "flat"), [([[1, 2], [2, 4]], [2, -1]), ([[0, 0], [0, 4]], [1, 0])])
def test_a_singular_matrix_gives_a_line(S, flat):
    outline = ellipse_outline([0, 0], S)
    np.testing.assert_allclose(outline @ flat, 0, atol=1e-12)
    assert outline[:, 1].max() == pytest.approx(2)


def test_an_ellipse_is_filled_only_if_asked():
    ax = plt.subplot()
    ellipse(ax, [0, 0], np.eye(2))
    assert not ax.patches
    ellipse(ax, [0, 0], np.eye(2), fill=0.3, color="red")
    assert ax.patches[0].get_facecolor() == (1, 0, 0, 0.3)


def test_points_are_not_joined():
    line = points(plt.subplot(), [1, 2])
    assert line.get_xydata().tolist() == [[1, 2]] and line.get_linestyle() == "None"


def inked(start, end):
    figure = plt.figure(figsize=(1, 1), dpi=100)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 100), ylim=(0, 100))
    ax.set_axis_off()
    arrow(ax, start, end)
    figure.canvas.draw()
    return np.asarray(figure.canvas.buffer_rgba())[:, :, 0] < 200


def test_an_arrow_runs_between_its_points_with_its_head_at_the_end():
    thickness = inked((10, 50), (90, 50)).sum(axis=0)
    assert np.flatnonzero(thickness)[[0, -1]] == pytest.approx([10, 89], abs=1)
    assert thickness.argmax() > 70 and thickness.max() > 2 * thickness[30]
    assert not inked((50, 50), (50, 50)).any()


def test_groups_are_matched_by_index_and_told_apart_without_colour():
    jura = mv.load("jura")
    ax = scatter_groups(jura[["Co", "Ni"]], jura["rock"][::-1])
    for line, (rock, rows) in zip(ax.lines, jura.groupby("rock"), strict=True):
        assert line.get_label() == rock
        np.testing.assert_array_equal(line.get_xydata(), rows[["Co", "Ni"]])
    assert len({line.get_marker() for line in ax.lines}) == 5
    with pytest.raises(mv.DataError, match="two columns, not 3"):
        scatter_groups(jura[["Co", "Ni", "Zn"]])


@pytest.mark.parametrize("style", [{"mfc": "none"}, {"mec": "k"}, {"markeredgecolor": "k"}])
def test_a_marker_that_is_open_or_has_an_edge_colour_has_an_edge(style):
    assert scatter_groups([[1, 2]], **style).lines[0].get_markeredgewidth() > 0


def test_the_short_keyword_for_colour_is_understood():
    ax = plt.subplot()
    assert points(ax, [1, 2], c="red").get_color() == "red"
    assert ellipse(ax, [0, 0], np.eye(2), c="red").get_color() == "red"

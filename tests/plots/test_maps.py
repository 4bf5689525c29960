import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from matplotlib.text import Text
from numpy.testing import assert_allclose

import mvteach as mv
from mvteach.plots.maps.regions import all_regions, find_region
from tests.plots.looking import collisions, note_on

SITES = pd.DataFrame({"latitude": [59.0, 60, 61], "longitude": [5.0, 7, 6]}, ["a", "b", "c"])


def drawn(ax):
    dots = ax.collections[0]
    return dict(zip(dots.get_array().tolist(), dots.get_offsets().tolist(), strict=True))


def test_scores_find_their_sites_and_north_is_up():
    ax = mv.plots.score_map(pd.Series({"c": -1.0, "a": 2.0}, name="F1"), SITES)
    assert drawn(ax) == {-1: [6, 61], 2: [5, 59]}
    assert ax.collections[0].get_clim() == (-2, 2)
    assert ax.get_aspect() == pytest.approx(2)


def test_arrays_go_by_position_and_keywords_set_the_scale():
    ax = mv.plots.score_map([3, 1], [[10, 20], [30, 40]], vmin=0, vmax=9)
    assert drawn(ax) == {3: [10, 20], 1: [30, 40]}
    assert ax.collections[0].get_clim() == (0, 9)


@pytest.mark.parametrize(
    ("scores", "sites", "message"),
    [
        (pd.Series({"a": 1, "b": 2, "z": 3}), SITES, "lacks rows 'z'"),
        (pd.Series([1, 2]), SITES.reset_index(drop=True), "3 rows"),
        (SITES, SITES, "one score"),
        (SITES.latitude, SITES.assign(depth=1), "two columns"),
    ],
)
def test_refusals(scores, sites, message):
    with pytest.raises(mv.DataError, match=message):
        mv.plots.score_map(scores, sites)


DEGREES, METRES = ["longitude", "latitude"], ["easting_m", "northing_m"]


def on_land(region, xy):
    points = find_region(region).layer("land")
    rings = np.split(points, np.flatnonzero(np.isnan(points[:, 0])) + 1)[:-1]
    return sum(Path(ring[:-1]).contains_points(xy) for ring in rings) % 2 == 1


@pytest.mark.parametrize("region", all_regions())
def test_every_region_is_documented_and_its_names_do_not_collide(region):
    assert f'"{region}"' in mv.plots.location_map.__doc__
    ax = mv.plots.location_map(region)
    assert set(find_region(region).places) <= {text.get_text() for text in ax.texts}
    assert collisions(ax) == []


@pytest.mark.parametrize(
    ("data", "region", "columns"),
    [
        ("kola_chorizon", "kola", METRES),
        ("baltic_soils", "northern_europe", METRES),
        ("jura", "jura_survey", DEGREES),
    ],
)
def test_soil_samples_lie_on_land(data, region, columns):
    sites = mv.load(data)[columns]
    ax = mv.plots.location_map(region, sites[columns[::-1]])
    assert_allclose(ax.lines[-1].get_xydata(), sites)
    assert on_land(region, sites).mean() > 0.97


def test_the_sea_is_not_land():
    barents_sea, white_sea = [800_000, 7_830_000], [825_000, 7_382_000]
    assert not on_land("kola", [barents_sea, white_sea]).any()


@pytest.mark.parametrize(
    ("region", "km_per_unit"),
    [("kola", 0.001), ("skye", 2 * np.pi * 6371 / 360 * np.cos(np.radians(57.4)))],
)
def test_the_scale_bar_is_as_long_as_it_says(region, km_per_unit):
    ax = mv.plots.location_map(region)
    bar = next(line for line in ax.lines if line.get_gid() == "scale")
    km = np.ptp(bar.get_xdata()) * np.ptp(ax.get_xlim()) * km_per_unit
    assert f"{km:.0f} km" in [text.get_text() for text in ax.texts]


def test_sites_off_the_map_are_counted_and_groups_keep_their_colours():
    basalts = mv.load("basalts")
    ax = mv.plots.location_map("hawaii", basalts[DEGREES], basalts["province"])
    assert "784 of 987" in note_on(ax)
    assert [text.get_text() for text in ax.get_legend().texts] == ["Hawaii"]
    assert ax.lines[-1].get_color() == mv.plots.COLOURS[3]


def test_the_world_closes_in_on_sites_and_takes_longitudes_up_to_360():
    ax = mv.plots.score_map([1, 2], [[350, 52], [-8, 54]], region="world")
    assert drawn(ax) == {1: [-10, 52], 2: [-8, 54]}
    assert ax.get_xlim() == (-18, 0)


def test_a_wrong_region_or_unit_is_refused():
    with pytest.raises(mv.DataError, match="Choose from 'world', .*'venezuela'"):
        mv.plots.location_map("Mars")
    with pytest.raises(mv.DataError, match="No site .* metres in UTM zone 35"):
        mv.plots.location_map("kola", mv.load("kola_moss")[METRES] / 1000)
    with pytest.raises(mv.DataError, match="sites is needed"):
        mv.plots.location_map("kola", groups=["a"])


def test_a_score_map_takes_any_spelling_of_a_keyword():
    dots = mv.plots.score_map([3, 1], [[10, 20], [30, 40]], ec="red", linewidths=2).collections[0]
    assert dots.get_edgecolor().tolist() == [[1, 0, 0, 1]] and list(dots.get_linewidth()) == [2]


def test_unknowns_are_placed_on_a_map_as_the_sites_are():
    finds = pd.DataFrame({"longitude": [300, 0], "latitude": [10, 95]}, ["far", "misprint"])
    ax = mv.plots.scatter_groups(SITES, unknowns=finds, region="world")
    assert ax.lines[-1].get_xydata()[0].tolist() == [-60, 10] and ax.get_xlim()[0] < -60
    assert "1 of 5" in note_on(ax)
    assert collisions(ax) == []


@pytest.mark.parametrize("n", [50, 1000, 6000])
def test_sites_are_marked_as_in_any_scatter_plot_of_as_many(n):
    sites = np.random.default_rng(0).uniform(40, 60, (n, 2))
    mapped = mv.plots.location_map("world", sites).lines[-1]
    plotted = mv.plots.scatter_groups(sites).lines[-1]
    assert mapped.get_markersize() == plotted.get_markersize()
    assert mapped.get_alpha() == plotted.get_alpha()


def test_town_names_on_a_small_map_move_off_sites_that_are_added_later():
    sites = mv.load("kola_moss")[METRES].to_numpy()
    _, ax = plt.subplots(figsize=(3.3, 3.3), layout="constrained")  # two fit across the page
    mv.plots.location_map("kola", ax=ax)

    def sites_covered():
        assert collisions(ax) == []
        towns = [text for text in ax.texts if text.get_text() in find_region("kola").places]
        pixels = ax.transData.transform(sites)
        return sum(Text.get_window_extent(town).count_contains(pixels) for town in towns)

    before = sites_covered()
    ax.scatter(*sites.T)
    assert sites_covered() < before / 5

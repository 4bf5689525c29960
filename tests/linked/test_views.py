import json

import numpy as np
import pandas as pd
import pytest

import mvteach as mv
from mvteach.linked.plan import PLAN_TYPE

JURA = mv.load("jura")


def test_a_notebook_gets_a_widget_and_a_still_picture():
    views = mv.linked_views(JURA, [("Co", "Ni"), ("longitude", "latitude")], JURA["rock"])
    data, _ = views._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"].startswith("Linked views: Ni (mg/kg) against Co (mg/kg); latitude")
    assert views.selected.empty


def test_groups_and_names_are_matched_by_index_and_sites_off_the_map_are_counted(monkeypatch):
    monkeypatch.setenv("MVTEACH_STATIC", "1")
    table = mv.load("basalts")
    groups, names = table["province"][::-1], table["sample"][::-1]
    views = mv.linked_views(table, [("latitude", "longitude")], groups, names, region="hawaii")
    plan = json.loads(json.dumps(views._repr_mimebundle_()[0][PLAN_TYPE], allow_nan=False))
    assert (plan["names"], plan["labels"]) == (table["sample"].tolist(), table["province"].tolist())
    assert plan["panels"][0]["x"] == [
        x if province == "Hawaii" else None
        for x, province in zip(table["longitude"], table["province"], strict=True)
    ]
    assert "784 of 987" in plan["panels"][0]["note"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"panels": ("Co", "Ni")}, "pair of different columns"),
        ({"panels": [("Co", "Au")]}, "panels names 'Au'"),
        ({"panels": [("Co", "rock")]}, "rock"),
        ({"panels": [("Co", "Ni")] * 7}, "1 to 6 panels"),
        ({"groups": "colour"}, "groups names 'colour'"),
        ({"region": "jura"}, "named like longitude"),
        ({"table": JURA.to_numpy()}, "must be a DataFrame"),
        ({"table": pd.DataFrame(np.ones((40_001, 2)), columns=["Co", "Ni"])}, "40,000 points"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(mv.DataError, match=message):
        mv.linked_views(**{"table": JURA, "panels": [("Co", "Ni")], **arguments})


def test_the_names_of_coastal_towns_move_north_to_the_sea_and_off_the_sites(monkeypatch):
    monkeypatch.setenv("MVTEACH_STATIC", "1")
    panels = [("Cu", "Ni"), ("easting_m", "northing_m")]
    views = mv.linked_views(mv.load("kola_moss"), panels, region="kola")
    names = views._repr_mimebundle_()[0][PLAN_TYPE]["panels"][1]["layout"]["annotations"]
    pixels_down = {name["text"]: name["ay"] for name in names}
    assert max(pixels_down[town] for town in ("Kirkenes", "Nikel", "Zapolyarny")) < -15

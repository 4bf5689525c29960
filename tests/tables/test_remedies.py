import numpy as np
import pandas as pd
import pytest

import mvteach as mv


def table_with(*cells):
    """Twenty samples under an index with repeats, whose Ni begins with these cells."""
    columns = {"sample": [f"S{k}" for k in range(20)], "Ni": [*cells, *[5.0] * (20 - len(cells))]}
    return pd.DataFrame(columns | {"state": ["ND", "SD"] * 10}, index=[1, 2] * 10)


def test_below_detection(capsys):
    table = table_with("<2.0", "bdl")
    with pytest.raises(mv.DataError, match="'bdl' for 'S1'.*limits="):
        mv.replace_below_detection(table)
    mended = mv.replace_below_detection(table, limits={"Ni": 1})
    pd.testing.assert_frame_equal(mended, table_with(1.3, 0.65))
    assert "2 of 20 in Ni" in capsys.readouterr().out
    assert table["Ni"].iloc[0] == "<2.0" and table.attrs == {}


def test_limits_come_from_the_file(read):
    table = read("id,Ni\nLOD,4\nA0,n.d.\n" + "".join(f"A{k},9\n" for k in range(1, 9)))
    assert mv.replace_below_detection(table, 0.5)["Ni"][0] == 2


def test_text_columns_from_pandas_are_mended_too():
    table = table_with("<2").astype({"Ni": "str"})
    pd.testing.assert_frame_equal(mv.replace_below_detection(table), table_with(1.3))


def test_negative_limits_only_when_asked():
    assert mv.replace_below_detection(table_with(-2.0))["Ni"].iloc[0] == -2
    assert mv.replace_below_detection(table_with(-2.0), negative=["Ni"])["Ni"].iloc[0] == 1.3
    with pytest.raises(mv.DataError, match="mark_missing"):
        mv.replace_below_detection(table_with(-999.0), negative=["Ni"])


def test_much_censoring_warns_with_the_reason():
    with pytest.warns(UserWarning, match="20% of 'Ni'.*variance") as caught:
        mv.replace_below_detection(table_with(*["<2"] * 4))
    assert caught[0].filename == __file__


def test_each_remedy_leaves_other_cells_alone():
    table = mv.replace_above_detection(table_with(">10", "<2", "-", -999), 1.5)
    assert table["Ni"].tolist()[:4] == [15, "<2", "-", -999]
    table = mv.mark_missing(table, ["-", -999])
    pd.testing.assert_frame_equal(table, table_with(15.0, "<2", np.nan, np.nan))


def test_zeros_keep_total_and_ratios():
    lake = mv.load("arctic_lake")
    lake.loc[0, ["sand", "silt", "clay"]] = [80, 20, 0]
    mended = mv.replace_zeros(lake, 0.5, {"clay": 2})
    assert mended.iloc[0].tolist() == pytest.approx([79.2, 19.8, 1, 10.4])
    pd.testing.assert_frame_equal(mended[1:], lake[1:])


def test_zeros_in_open_data_change_nothing_else():
    table = table_with(0.0, 2.0).assign(Cu=range(1, 21), d13C=[0.0, 2.0] * 10)
    pd.testing.assert_frame_equal(
        mv.replace_zeros(table),
        table.assign(Ni=table_with(1.3, 2.0)["Ni"].array),
        check_dtype=False,
    )


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_merge_labels_spares_ids(dtype):
    table = pd.DataFrame(
        {"sample": ["a1", "A1", "b", "c"], "rock": ["tuff ", "Tuff", "Tuff", None]}
    )
    merged = mv.merge_labels(table.astype({"rock": dtype}))
    assert merged["rock"].tolist()[:3] == ["Tuff"] * 3 and merged["rock"].isna().iloc[3]
    assert merged["sample"].tolist() == ["a1", "A1", "b", "c"]


def test_drop_incomplete_lists_the_samples():
    table = table_with(5.0, np.nan).assign(remark=None)
    with pytest.raises(mv.DataError, match="'remark'.*columns="):
        mv.drop_incomplete(table)
    kept = mv.drop_incomplete(table, ["Ni"])
    assert len(kept) == 19 and kept.attrs["changes"][0]["samples"] == ["S1"]
    assert table.attrs == {}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda t: mv.replace_below_detection(t, 65), "fraction"),
        (lambda t: mv.replace_below_detection(t, limits={"ni": 1}), "no column 'ni'"),
        (lambda t: mv.replace_below_detection(t, limits={"Ni": -1}), "positive"),
        (lambda t: mv.replace_above_detection(t, 0.5), "factor"),
        (lambda t: mv.replace_zeros(t, columns=["state"]), "labels"),
        (lambda t: mv.replace_zeros(t), "replace_below_detection"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(mv.DataError, match=cause):
        call(table_with("<2"))


@pytest.mark.filterwarnings("ignore:.*substitute")
def test_a_column_that_is_read_as_measurements_is_mended_as_one(read):
    cells = ["<1", "<1", "<1", "lost", "lost", "2.5"]
    table = read("id,Cu,Zn\n" + "".join(f"A{k},{x},5{k}\n" for k, x in enumerate(cells)))
    assert mv.replace_below_detection(table)["Cu"].tolist() == [0.65] * 3 + ["lost", "lost", 2.5]

"""Rows of statistics are known by their values when their labels are unfamiliar."""

import numpy as np
import pandas as pd
import pytest

import mvteach as mv

SITES = ["Oulu", "Kemi", "Inari", "Kolari", "Salla", "Pello", "Ranua", "Posio", "Simo", "Tornio"]


def simulated(seed, ids):
    values = np.random.default_rng(seed).lognormal(3, 0.4, (len(ids), 3)).round(1)
    return pd.DataFrame(values, pd.Index(ids, name="id"), ["Cu", "Ni", "Zn"])


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}])
@pytest.mark.parametrize(
    ("ids", "foot"),
    [
        (SITES, {"Keskiarvo": "mean"}),
        (SITES, {"Keskiarvo": "mean", "Hajonta": "std"}),
        (range(10), {"Yhteensä": "sum"}),
        ([f"K-{k}" for k in range(10)], {"Pienin": "min", "Suurin": "max", "Keskiarvo": "mean"}),
    ],
)
def test_statistics_under_any_label_are_not_samples(read, ids, foot, style):
    samples = simulated(1, ids)
    statistics = samples.agg(list(foot.values())).round(2).set_axis(list(foot))
    content = pd.concat([samples, statistics]).to_csv(index_label="id", **style)
    with pytest.raises(mv.DataError, match=r"[Rr]ows? 12.*summary_rows='drop'"):
        read(content)
    table = read(content, summary_rows="drop")
    np.testing.assert_array_equal(table[["Cu", "Ni", "Zn"]], samples)
    assert len(table.attrs["notes"]) == len(foot)
    assert len(read(content, summary_rows="keep")) == len(samples) + len(foot)


def test_a_word_among_sample_numbers_is_a_label(read):
    samples = simulated(1, range(10))
    statistics = samples.agg(["mean", "std"]).round(2).set_axis(["Keskiarvo", "Hajonta"])
    content = pd.concat([samples, statistics]).to_csv(index_label="Näyte")
    with pytest.raises(mv.DataError, match="rows 12, 13"):
        read(content)
    assert read(content, summary_rows="drop")["Näyte"].tolist() == list(range(10))


def test_samples_of_another_series_are_not_dropped_with_the_mean_above_them(read):
    first, second = simulated(1, [f"A{k}" for k in range(10)]), simulated(2, ["B-1", "B-2", "B-3"])
    mean = first.agg(["mean"]).round(2).set_axis(["Keskiarvo"])
    table = read(pd.concat([first, mean, second]).to_csv(index_label="id"), summary_rows="drop")
    assert table["id"].tolist() == [*first.index, *second.index]


def test_samples_named_by_words_stay_samples(read):
    for seed in range(100):
        assert read(simulated(seed, SITES).to_csv())["id"].tolist() == SITES

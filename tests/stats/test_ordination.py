"""Chapter 13's statistics, against R and against their definitions."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import mvteach as mv

R = json.loads((Path(__file__).parents[1] / "reference/ordination.json").read_text())
METRICS = ["bray-curtis", "hellinger", "chi-square", "aitchison", "euclidean"]
SETS = pytest.mark.parametrize("name", ["minerals", "forams"])


def counts(name):
    if name == "minerals":
        return mv.load("namib_minerals").set_index("sample"), np.repeat([1, 2], [6, 10])
    tops = mv.load("foram_tops")
    return tops.iloc[:, 4:], np.digitize(tops["summer_C"], [15, 24])


def agree(ours, expected):
    np.testing.assert_allclose(ours, expected, rtol=1e-8, atol=1e-12 * np.abs(expected).max())


def signs(ours, expected):
    return np.sign((np.asarray(ours) * expected).sum(axis=0))


@SETS
@pytest.mark.parametrize("metric", METRICS)
def test_dissimilarities_coordinates_and_tests_agree_with_vegan(name, metric, monkeypatch):
    (X, groups), r = counts(name), R[name]["metrics"][metric]
    D = mv.dissimilarities(X + 0.5 * (metric == "aitchison"), metric)
    agree(squareform(np.asarray(D))[:150], r["pairs"])
    fit = mv.pcoa(D, axes=3)
    agree(fit.eigenvalues, r["eigenvalues"])
    agree(fit.scores * signs(fit.scores, r["scores"]), r["scores"])
    assert fit.scores.index.equals(X.index)
    test = mv.permanova(D, groups, 1999)
    agree([test.statistic, test.r2], [r["f"], r["r2"]])
    assert test.pvalue == pytest.approx(r["pvalue"], abs=4 * np.sqrt(r["pvalue"] / 1600))
    if (name, metric) == ("forams", "euclidean"):
        # betadisper drops one tiny axis of these percentages, so use the definition instead.
        z = np.sqrt(((X - X.groupby(groups).transform("mean")) ** 2).sum(axis=1)).groupby(groups)
        agree(test.dispersions, z.mean() * np.sqrt(z.size() / (z.size() - 1)))
        return
    agree(test.dispersions, r["dispersions"])
    for limit in ("MIN_IN_EACH_GROUP", "MIN_IN_ALL"):  # 16 sands are too few for a p-value
        monkeypatch.setattr(f"mvteach.stats.ordination.permutation.{limit}", 0)
    agree(test.dispersion.statistic, r["dispersion_f"])


@SETS
def test_correspondence_agrees_with_vegan(name):
    X, r = counts(name)[0], R[name]
    fit = mv.correspondence(X[2:])
    flip = signs(fit.row_scores.iloc[:, :3], r["rows"])
    agree(fit.eigenvalues, r["ca"])
    agree(fit.row_scores.iloc[:, :3] * flip, r["rows"])
    agree(fit.column_scores.iloc[:, :3] * flip, r["columns"])
    agree(fit.transform(X[:2]).iloc[:, :3] * flip, r["new"])


@SETS
def test_trees_agree_with_r(name):
    X, r = counts(name)[0], R[name]
    D = mv.dissimilarities(X, "hellinger")
    agree(mv.hierarchical(mv.dissimilarities(X, "bray-curtis"), "average").heights, r["average"])
    agree(mv.hierarchical(D, "ward").heights, r["ward"])
    from_table = mv.hierarchical(np.sqrt(mv.close(X)), "ward", False, adjacent=True)
    for tree in (mv.hierarchical(D, "ward", adjacent=True), from_table):
        agree(tree.heights, r["coniss"]["heights"])
        assert tree.cut(4).tolist() == np.repeat([1, 2, 3, 4], r["coniss"]["sizes"]).tolist()
        assert "CONISS" in repr(tree)


@pytest.mark.parametrize(
    ("key", "source", "value", "label"),
    [("zircons", "namib_zircons", "age_Ma", "sample"), ("nickel", "jura", "Ni", "rock")],
)
def test_distributions_agree_with_ks_test(key, source, value, label):
    table = mv.load(source)
    D = mv.dissimilarities(table[value], "kolmogorov-smirnov", samples=table[label])
    agree(np.asarray(D), R[key])
    assert D.matrix.index.tolist() == table[label].unique().tolist()


def test_repeated_eigenvalues_still_give_the_true_map():
    turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    scores = mv.pcoa(squareform(pdist(circle)), axes=99).scores
    assert scores.shape == (40, 2)
    agree(pdist(scores), pdist(circle))


def test_two_samples_lie_either_side_of_zero():
    agree(mv.pcoa([[0, 4], [4, 0]]).scores["PCo1"], [2, -2])


def test_small_and_large_groups_give_the_sums_of_squares_of_anova():
    from scipy.stats import f_oneway

    x, groups = np.random.default_rng(0).normal(size=80), np.r_[np.zeros(50), np.arange(30) // 3]
    test = mv.permanova(mv.dissimilarities(x, "euclidean"), groups)
    expected = f_oneway(*(x[groups == k] for k in range(10)))
    agree(test.statistic, expected.statistic)
    assert test.pvalue == pytest.approx(expected.pvalue, abs=0.06)
    assert np.isnan(test.dispersion.pvalue) and "at least 6 samples" in repr(test)


def test_the_dispersion_of_many_small_groups_is_the_anova_of_distances_to_centroids():
    from scipy.stats import f_oneway

    rng, sizes = np.random.default_rng(0), np.r_[40, np.arange(6, 18)]
    X, groups = rng.normal(size=(sizes.sum(), 3)), rng.permutation(np.arange(13).repeat(sizes))
    test = mv.permanova(mv.dissimilarities(X, "euclidean"), groups)
    samples = [X[groups == k] for k in range(13)]
    z = [np.linalg.norm(x - x.mean(axis=0), axis=1) / np.sqrt(1 - 1 / len(x)) for x in samples]
    agree(test.dispersions, [distances.mean() for distances in z])
    agree(test.dispersion.statistic, f_oneway(*z).statistic)


@pytest.mark.parametrize(("sizes", "tested"), [((6, 14), True), ((5, 15), False), ((9, 10), False)])
def test_dispersion_needs_enough_samples(sizes, tested):
    D = mv.dissimilarities(np.random.default_rng(0).normal(size=(sum(sizes), 3)), "euclidean")
    assert np.isfinite(mv.permanova(D, np.repeat([1, 2], sizes)).dispersion.pvalue) == tested


def test_dispersion_does_not_depend_on_the_group_means():
    X, groups = np.random.default_rng(0).normal(size=(40, 3)), np.repeat([0, 1], [10, 30])
    together, apart = (
        mv.permanova(mv.dissimilarities(X + shift * groups[:, None], "euclidean"), groups)
        for shift in (0, 5)
    )
    agree(apart.dispersion, together.dispersion)


def test_unequal_spread_is_detected_and_stated():
    X = np.random.default_rng(0).normal(size=(40, 3)) * np.repeat([3, 1], 20)[:, None]
    test = mv.permanova(mv.dissimilarities(X, "euclidean"), np.repeat([1, 2], 20))
    assert test.dispersion.pvalue < 0.01 and "differ in spread" in repr(test)


def test_a_ready_made_matrix_is_matched_by_name():
    D = mv.dissimilarities(counts("minerals")[0], "hellinger").matrix
    pd.testing.assert_frame_equal(mv.dissimilarities(D.iloc[:, ::-1], "precomputed").matrix, D)


@pytest.mark.parametrize("metric", ["bray-curtis", "hellinger", "chi-square", None])
@pytest.mark.parametrize(("value", "cause"), [(-1, "negative.*'N3'"), (0, "'N3' are empty")])
def test_impossible_counts_are_named(metric, value, cause):
    X = counts("minerals")[0]
    X.loc["N3"] = value
    with pytest.raises(mv.DataError, match=cause):
        mv.dissimilarities(X, metric) if metric else mv.correspondence(X)


BRAY = mv.dissimilarities([[1, 2], [2, 1], [5, 1], [0, 3]], "bray-curtis")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mv.pcoa([[0, 1], [2, 0]]), "not symmetric"),
        (lambda: mv.pcoa([[1, 0.5], [0.5, 1]]), "diagonal"),
        (lambda: mv.pcoa([[0, -1], [-1, 0]]), "negative"),
        (lambda: mv.pcoa([[0, 1, 2], [1, 0, 2]]), "square"),
        (lambda: mv.pcoa(np.zeros((3, 3))), "Every dissimilarity is zero"),
        (lambda: mv.permanova(np.zeros((3, 3)), [1, 1, 2]), "Every dissimilarity is zero"),
        (lambda: mv.permanova(BRAY, [1, 2, 3, 4]), "its own label"),
        (lambda: mv.permanova(BRAY, [1, 1, 2, 2], 10**9), "permutations"),
        (lambda: mv.correspondence([[1, 2], [2, 4], [3, 6]]), "same proportions"),
        (lambda: mv.correspondence([[1, 0, 3], [2, 0, 1]]), "'x2' are zero in every sample"),
        (lambda: mv.dissimilarities([[1, 0], [2, 1], [3, 3]], "aitchison"), "zero"),
        (lambda: mv.dissimilarities([1, 2, 3], "kolmogorov-smirnov"), "samples="),
        (lambda: mv.hierarchical(BRAY, "ward"), "Hellinger"),
        (lambda: mv.hierarchical(BRAY, "average", adjacent=True), "linkage='ward'"),
        (lambda: mv.hierarchical(BRAY, "average", True), "leave out standardize"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(mv.DataError, match=cause):
        call()


def test_too_large_a_matrix_is_refused_before_it_is_copied():
    tracemalloc.start()
    try:
        with pytest.raises(mv.DataError, match="limit is 5,000"):
            mv.pcoa(np.broadcast_to(0, (6000, 6000)))
        assert tracemalloc.get_traced_memory()[1] < 1e6
    finally:
        tracemalloc.stop()

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.cluster import hierarchy

import mvteach as mv


@pytest.fixture
def grains():
    table = mv.load("sand_grains").rename(lambda row: f"G{row}")
    return table[["elongation", "circularity", "solidity"]], table.environment


def test_the_tree_is_the_one_that_scipy_would_draw(grains):
    tree = mv.hierarchical(grains[0], "average", True)
    ax, theirs = mv.plots.dendrogram(tree), hierarchy.dendrogram(tree.merges, no_plot=True)
    links = np.stack([(np.array(theirs["icoord"]) - 5) / 10, theirs["dcoord"]], axis=2)
    assert_allclose(ax.collections[0].get_segments(), links[np.argsort(links[:, 1, 1])])
    assert [t.get_text() for t in ax.get_xticklabels()] == list(tree.index[theirs["leaves"]])


@pytest.mark.parametrize("k", [1, 4])
def test_numbers_and_strips_stand_over_their_rows(grains, k):
    X, known = grains
    tree = mv.hierarchical(X, "ward", True)
    ax = mv.plots.dendrogram(tree, k, known[::-1])
    leaves = [label.get_text() for label in ax.get_xticklabels()]
    numbers = [text for text in ax.texts if text.get_text().isdigit()]
    assert len(numbers) == k
    for text in numbers:
        assert tree.cut(k)[leaves[round(text.get_position()[0])]] == int(text.get_text())
    sea = [leaves[int(mark[0, 0])] for mark in ax.collections[-1].get_segments()]
    assert set(sea) == set(known.index[known == "sea"])


def test_a_chain_deeper_than_the_recursion_limit():
    tree = mv.hierarchical(np.arange(1500) ** 2, "single", False)
    assert len(mv.plots.dendrogram(tree, 2).collections[0].get_segments()) == 1499


def test_silhouettes_are_sorted_within_each_group(grains):
    X, known = grains
    result = mv.silhouette(X, known, True)
    ax = mv.plots.silhouette_plot(result)
    assert len(ax.patches) == 2
    for patch, label in zip(ax.patches, ax.get_yticklabels(), strict=True):
        widths = result.widths[known == label.get_text()]
        assert_allclose(patch.get_data().values, widths.sort_values(ascending=False))


def test_each_cell_of_a_heat_map_holds_the_standard_score_of_its_sample_and_variable(grains):
    X = grains[0][:30]
    Z = (X - X.mean()) / X.std()
    tree, variables = mv.hierarchical(X, "ward", True), mv.hierarchical(Z.T, "average", False)
    ax = mv.plots.heat_map(X.iloc[::-1, ::-1], tree, 2, variables=variables)
    samples, names = (
        [t.get_text() for t in axis.get_ticklabels()] for axis in (ax.xaxis, ax.yaxis)
    )
    assert samples == list(X.index[hierarchy.leaves_list(tree.merges)])
    assert names == list(X.columns[hierarchy.leaves_list(variables.merges)])
    assert_allclose(ax.images[0].get_array(), Z.loc[samples, names].T)


def test_a_heat_map_says_that_it_needs_a_subplot():
    X = mv.load("lunar_basalts")
    ax = plt.figure().add_axes((0, 0, 1, 1))
    with pytest.raises(mv.DataError, match="must be a subplot"):
        mv.plots.heat_map(X, mv.hierarchical(X, "ward", True), ax=ax)

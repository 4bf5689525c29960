import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.covariance import MinCovDet

import mvteach as mv
from mvteach.core.table import as_table
from mvteach.stats.normal.robust import minimum_covariance_determinant
from tests.course_data import SETS, agree, correlated, grouped


@pytest.mark.parametrize("name", SETS)
def test_agrees_with_r(name, reference):
    expected, (X, _) = reference("normal")[name], grouped(name)
    (n, p), test, d2 = X.shape, mv.mardia(X), mv.squared_distances(X)
    assert d2.index.equals(X.index)
    agree(d2.iloc[:6], expected["d2"])
    agree([mv.distance_cutoff(p), mv.distance_cutoff(p, n=n)], expected["cutoffs"])
    agree([test.b1, test.b2], expected["b"])
    agree([test.skewness.statistic, test.skewness.textbook_pvalue], expected["skewness"])
    agree(test.corrected_skewness.statistic, expected["corrected_skewness"])
    agree([test.kurtosis.statistic, test.kurtosis.textbook_pvalue], expected["kurtosis"])


@pytest.mark.parametrize("name", SETS)
def test_mcd_finds_a_determinant_as_small_as_r_does(name, reference):
    expected, (X, _) = reference("normal")[name]["mcd"], grouped(name)
    rows = minimum_covariance_determinant(as_table(X)).core_rows
    assert len(rows) == expected["h"]
    excess = np.linalg.slogdet(X.iloc[rows].cov()).logabsdet - expected["logdet"]
    assert excess / X.shape[1] < 1e-3  # both searches are random; this compares |S|^(1/p)


@pytest.mark.parametrize("n", [40, 2000])
def test_the_robust_fit_is_that_of_the_clean_rows_when_almost_half_are_outliers(n):
    X, clean = correlated(0, n, 3), n // 2 + 2
    X[clean:] += 50 * correlated(1, n - clean, 3) + 500
    model = mv.Normal.fit(X, "robust")
    agree(model.mean, X[:clean].mean(axis=0))
    # The consistency factor for the central 97.5% of a normal sample in three dimensions is 1.08.
    widening = model.cov.to_numpy() / np.cov(X[:clean].T)
    assert np.ptp(widening) < 1e-9 and 1 < widening[0, 0] < 1.09


def test_clean_small_samples_pass_the_cutoff_at_its_stated_rate():
    d2 = np.array([mv.squared_distances(correlated(seed, 50, 10), True) for seed in range(40)])
    assert (d2 > mv.distance_cutoff(10, n=50)).mean() == pytest.approx(0.025, abs=0.008)
    assert (d2 > mv.distance_cutoff(10)).mean() < 0.03


def test_robust_distances_survive_a_code_for_missing():
    X = correlated(0, 50, 3)
    X[0, 0], X[1, 2] = -999, 1e30
    d2 = mv.squared_distances(X, robust=True)
    assert d2[2:].max() < 100 < d2[:2].min()


def test_robust_distances_unmask_a_cluster_whatever_the_units_or_order():
    X = correlated(1, 60, 3)
    X[:12] = X[:12] / 10 + 8
    robust, cutoff = mv.squared_distances(X, robust=True), mv.distance_cutoff(3)
    assert mv.squared_distances(X)[:12].max() < cutoff < robust[:12].min()
    moved = X[::-1] * [1e7, 0.008, 1] + [0, 0, 5e6]
    agree(mv.squared_distances(moved, robust=True)[::-1], robust, 1e-6)


def test_robust_fit_refuses_a_singular_core():
    X = correlated(1, 60, 3)
    censored, related = X.copy(), X.copy()
    censored[:40, 1], related[:40, 1] = 0.25, 2 * X[:40, 0]
    with pytest.raises(mv.DataError, match="'x2', perhaps a detection limit"):
        mv.squared_distances(censored, robust=True)
    with pytest.raises(mv.DataError, match="tightest half"):
        mv.squared_distances(related, robust=True)


def test_beta_cutoff_holds_its_level_for_seven_rows():
    d2 = np.array([mv.squared_distances(correlated(seed, 7, 2)) for seed in range(1500)])
    assert d2.max() <= 36 / 7 < mv.distance_cutoff(2, 0.05)
    assert (d2 > mv.distance_cutoff(2, 0.05, n=7)).mean() == pytest.approx(0.05, abs=0.007)


def test_mardia_keeps_the_textbook_p_values_in_a_large_sample():
    test = mv.mardia(correlated(0, 5000, 3))
    for part in (test.skewness, test.kurtosis):
        assert part.pvalue == part.textbook_pvalue


@pytest.mark.parametrize(("n", "p"), [(12, 2), (30, 10), (60, 19)])
def test_corrected_kurtosis_has_mean_zero_and_variance_one(n, p):
    tests = [mv.mardia(correlated(seed, n, p)) for seed in range(300)]
    z = np.array([test.corrected_kurtosis.statistic for test in tests])
    assert (z.mean(), z.std()) == pytest.approx((0, 1), abs=0.15)


def test_mardia_needs_no_n_by_n_matrix():
    X = correlated(0, 100_000, 5)
    tracemalloc.start()
    test = mv.mardia(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * X.nbytes
    assert test.b2 == pytest.approx(35, abs=0.2)


def test_our_search_beats_scikit_learns_on_a_small_table():
    basalts = mv.load("basalts").query("province == 'Columbia River'")
    X = np.log(basalts.loc[:, "SiO2":"P2O5"].to_numpy())
    ours, theirs = minimum_covariance_determinant(as_table(X)), MinCovDet(random_state=0).fit(X)
    cores = X[ours.core_rows], X[theirs.raw_support_]
    assert len(cores[0]) == len(cores[1])
    assert np.linalg.det(np.cov(cores[0].T)) < 0.8 * np.linalg.det(np.cov(cores[1].T))


@pytest.mark.parametrize(("n", "p", "common"), [(400, 28, 0), (300, 40, 0), (600, 60, 4)])
def test_a_cluster_of_outliers_is_found_among_many_variables(n, p, common):
    rng, strays = np.random.default_rng(1), n // 4
    X = rng.normal(size=(n, p)) + common * rng.normal(size=(n, 3)) @ rng.normal(size=(3, p))
    X[:strays] += 3 * rng.normal(size=p)
    cutoff = mv.distance_cutoff(p, n=n)
    assert (mv.squared_distances(X)[:strays] > cutoff).mean() < 0.1  # they mask one another
    flagged = mv.squared_distances(X, robust=True) > cutoff
    assert flagged[:strays].all() and flagged[strays:].mean() < 0.06


def test_a_robust_fit_of_many_parts_is_the_same_for_each_log_ratio_and_order():
    parts = pd.DataFrame(np.exp(np.random.default_rng(0).standard_t(4, (150, 36)) / 4))
    parts = parts.add_prefix("x")
    expected = mv.squared_distances(mv.clr(parts), robust=True)
    for ratios in (mv.ilr(parts), mv.alr(parts), mv.clr(parts.iloc[::-1, ::-1])):
        agree(mv.squared_distances(ratios, robust=True).sort_index(), expected, 1e-7)


def test_a_very_wide_robust_fit_is_refused():
    with pytest.raises(mv.DataError, match="limit is 200 variables"):
        mv.squared_distances(correlated(0, 500, 201), robust=True)

import numpy as np
import pytest

import mvteach as mv
from tests.course_data import grouped


def test_each_panel_of_a_scatter_matrix_shows_its_pair_of_columns():
    X, rock = grouped("jura")
    grid = mv.plots.scatter_matrix(X, rock.sample(frac=1, random_state=0))
    assert grid.shape == (4, 4) and not grid[0, 1].axison
    lines = grid[3, 1].lines
    assert [line.get_label() for line in lines] == sorted(set(rock))
    for line in lines:
        np.testing.assert_array_equal(
            line.get_xydata(), X[rock == line.get_label()].iloc[:, [1, 3]]
        )
    assert [ax.get_xlabel() for ax in grid[-1]] == list(X)
    assert [ax.get_ylabel() for ax in grid[:, 0]] == list(X)


def test_no_axes_are_made_for_the_empty_half_of_a_scatter_matrix():
    grid = mv.plots.scatter_matrix(grouped("jura")[0])
    assert len(grid[0, 0].figure.axes) == 10 + 1  # the one more is for a legend


def test_a_thinned_correlation_map_checks_every_column():
    X = np.random.default_rng(0).normal(size=(10, 600))
    ax = mv.plots.correlation_map(mv.describe(X))
    np.testing.assert_allclose(ax.images[0].get_array(), np.corrcoef(X[:, ::2].T))
    X[:, 1] = 5
    with pytest.raises(mv.DataError, match="Constant columns"):
        mv.plots.correlation_map(mv.describe(X))


def test_the_histogram_of_one_column_counts_its_rows():
    ((ax,),) = mv.plots.scatter_matrix([0, 0, 0, 1], ["a"] * 4)
    assert ax.collections[0].get_paths()[0].vertices[:, 1].max() == 3


def test_too_many_panels_are_refused():
    with pytest.raises(mv.DataError, match="at most 12 columns, not 19"):
        mv.plots.scatter_matrix(mv.load("kola_moss").loc[:, "Al":"Zn"])


def test_a_correlation_map_shows_r_on_a_fixed_scale():
    X = mv.load("lunar_basalts")
    ax = mv.plots.correlation_map(mv.describe(X))
    np.testing.assert_allclose(ax.images[0].get_array(), X.corr())
    assert ax.images[0].get_clim() == (-1, 1)
    written = [float(text.get_text().replace("−", "-")) for text in ax.texts]
    np.testing.assert_allclose(written, X.corr().to_numpy().ravel(), atol=0.005)


def test_a_large_correlation_map_has_names_but_no_numbers():
    X = mv.load("kola_moss").loc[:, "Al":"Zn"]
    ax = mv.plots.correlation_map(mv.describe(X))
    assert not ax.texts and [tick.get_text() for tick in ax.get_yticklabels()] == list(X)


@pytest.mark.parametrize(("p", "named"), [(7, 21), (12, 7)])
def test_a_large_scatter_matrix_draws_every_row_but_names_fewer_groups(p, named):
    X = np.random.default_rng(0).normal(size=(300, p))
    lines = mv.plots.scatter_matrix(X, np.arange(300) % 30)[1, 0].lines
    assert lines[named].get_label() == f"the other {30 - named}"
    assert sum(len(line.get_xdata()) for line in lines) == 300

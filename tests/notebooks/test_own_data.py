"""Chapter 11 runs on other files with only its settings changed.

Expected figures are from R (prcomp, manova, MASS::lda with equal priors), from Davis, or from
NumPy and scikit-learn on the simulated tables that the tests write.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image
from scipy import stats
from sklearn.cluster import AgglomerativeClustering
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import adjusted_rand_score

import mvteach as mv
from mvteach import datasets
from mvteach.study import SettingsError, figures
from tests.notebooks.test_claims import fenced
from tools.course import ROOT, tags

CELLS = nbformat.read(ROOT / "notebooks/11-your-own-data.ipynb", as_version=4).cells
# The settings of the first release. Those added since must be optional.
BLANK = {
    "READING": {},
    "PARTS": [],
    "LOGGED": [],
    "UNCHANGED": [],
    "ID": None,
    "GROUPS": None,
    "SITES": [],
    "MISSING": [-999],
    "LIMITS": {},
    "CORRECTIONS": [],
    "LEAVE_OUT": [],
    "FOLDER": None,
}
IONS = ["Na", "K", "Mg", "Ca", "Cl", "SO4", "HCO3"]


@pytest.fixture(autouse=True)
def work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)


def run_cells(file=None, whole=False, **settings):
    """With a file the settings cells are replaced; without, they are only amended."""
    if file is not None:
        settings = BLANK | {"FILE": str(file)} | settings
    typed = "\n".join(f"{name} = {value!r}" for name, value in settings.items())
    namespace = {}
    for cell in (cell for cell in CELLS if cell.cell_type == "code"):
        source = cell.source
        if "settings" in tags(cell):
            source = typed if file is not None else f"{source}\n{typed}"
        if whole or "settings" in tags(cell) or "import" in source or "study" in source:
            exec(source, namespace)
        if source == "study.save()" and not whole:
            break
    plt.close("all")
    return namespace


def run(file=None, **settings):
    """Run the cells that depend on the settings, and give their results."""
    return run_cells(file, **settings)["study"]


def printed(capsys):
    return " ".join(capsys.readouterr().out.split())


def centred_logs(parts):
    logs = np.log(np.asarray(parts, float))
    return logs - logs.mean(axis=1, keepdims=True)


def eigenvalues_of(X):
    return np.linalg.eigvalsh(np.cov(np.asarray(X).T))[::-1]


def saved(table):
    table.to_csv("mine.csv", index=False)
    return "mine.csv"


def test_our_workbook_is_restored_to_its_source_and_every_change_is_listed(tmp_path):
    done = run_cells(whole=True)["study"]
    table = done.table.set_index("sample")
    source = mv.load("basalts").set_index("sample").loc[table.index]
    source["Ni"] = source["Ni"].mask(source["Ni"] < 10, 6.5)
    np.testing.assert_allclose(table[done.settings.variables], source[done.settings.variables])
    assert table["province"].tolist() == source["province"].tolist()
    assert sorted(done.changes["row"]) == [8, 17, 29, 41, 59, 61, 75, 95, 103, 110]
    assert "from 1800 to 0.18" in done.paragraph
    assert list(tmp_path.iterdir()) == []


def test_many_variables_without_groups():
    elements = list(mv.load("kola_moss").loc[:, "Al":"Zn"])
    done = run(datasets.path("kola_moss"), LOGGED=elements, ID="site")
    np.testing.assert_allclose(done.components.eigenvalues[:2], [5.150813175, 0.818796276])
    assert list(done.results) == ["site", "PC1", "PC2", "PC3"]
    assert "MANOVA" not in done.paragraph


def test_a_closed_composition_of_three_parts():
    done = run(datasets.path("skye"), PARTS=["alkalis", "iron_oxide", "MgO"])
    assert done.components.shares["PC1"] == pytest.approx(0.986, abs=5e-4)
    assert done.changes.empty


def test_two_parts_make_one_ratio():
    done = run(datasets.path("arctic_lake"), PARTS=["sand", "silt"])
    assert done.components.eigenvalues["PC1"] == pytest.approx(0.820602005)


def test_repeated_sites_count_once_and_the_exercises_ignore_the_settings():
    file = datasets.path("llobregat")
    namespace = run_cells(file, whole=True, LOGGED=IONS, GROUPS="river", SITES=["site"])
    done = namespace["study"]
    assert done.test.wilks.statistic == pytest.approx(0.0774608742)
    assert (done.results["predicted"] != done.results["river"]).sum() == 214
    for before, cell in zip(CELLS, CELLS[1:], strict=False):
        if "answer" in tags(before):
            scope = dict(namespace)
            exec(fenced("python", cell.source), scope)
            assert mv.check(before.source.split('"')[1], scope["answer"])


def test_the_real_sands_give_davis_s_figures(real_sands_file):
    measures = ["Median_grain_size_mm", "Sorting_coeff"]
    done = run(real_sands_file, UNCHANGED=measures, GROUPS="Group")
    assert done.test.wilks.f == pytest.approx(108.81, abs=0.005)
    assert done.rule.apparent().confusion.to_numpy().tolist() == [[31, 3], [3, 44]]


def test_fewer_samples_than_variables_give_components_only(capsys):
    table = mv.load("kola_moss").loc[:7, "Al":"Zn"].assign(half=list("aaaabbbb"))
    done = run(saved(table), LOGGED=list(table)[:-1], GROUPS="half")
    assert "8 sites are too few" in printed(capsys)
    assert done.test is None and done.validation is None and done.components.rank == 7


def test_zeros_words_gaps_and_rejected_rows_are_all_listed():
    table = mv.load("kola_moss").loc[:39, ["Cu", "Ni", "Zn"]].astype(object)
    table.loc[[1, 2, 3, 4, 5], "Ni"] = [0, "bdl", None, None, "4.2?"]
    corrections = [(4, "Ni", None, 3.0), (5, "Ni", "4.2?", 4.2)]
    done = run(
        saved(table), LOGGED=list(table), LIMITS={"Ni": 2}, CORRECTIONS=corrections, LEAVE_OUT=[9]
    )
    listed = done.changes.set_index("row")["now"].to_dict()
    assert listed == {1: 1.3, 2: 1.3, 3: "left out", 4: 3.0, 5: 4.2, 9: "left out"}
    assert "row 9" in done.paragraph


def test_a_semicolon_file_with_decimal_commas_and_two_small_groups(capsys):
    logs = np.random.default_rng(0).normal(3, 0.3, (16, 4))
    values = np.exp(logs).round(1)
    lines = ["Simulated wells", "Probe;Brunnen;Aquifer;Ca;Mg;SO4;As", ";;;mg/L;mg/L;mg/L;µg/L"]
    for k, row in enumerate(values):
        cells = [str(value).replace(".", ",") for value in row]
        cells[3] = {2: "<8,0", 9: "n.d."}.get(k, cells[3])
        aquifer = "kalk" if k == 1 else "Kalk" if k < 8 else "Sandstein"
        lines.append(";".join([f"{k:03}", f"B{k % 8 // 2}", aquifer, *cells]))
    Path("wells.csv").write_text("\n".join(lines), encoding="cp1252")
    ions = ["Ca", "Mg", "SO4", "As"]
    settings = {"LOGGED": ions, "ID": "Probe", "GROUPS": "Aquifer", "LIMITS": {"As": 8}}
    done = run("wells.csv", SITES=["Brunnen"], SITE_NAMES_RESTART=True, **settings)
    values[[2, 9], 3] = 0.65 * 8
    np.testing.assert_allclose(done.table[ions], values)
    assert done.results["Probe"][7] == "007"
    assert done.grouping.sizes["sites"].tolist() == [4, 4] and done.test is not None
    assert "8 sites (defined by Brunnen and Aquifer)" in printed(capsys)


def test_a_workbook_with_a_blank_and_a_substitute_that_makes_a_component():
    values = np.exp(np.random.default_rng(0).normal(np.log([70, 15, 2]), 0.1, (20, 3))).round(2)
    rows = [[101 + k, *row] for k, row in enumerate(values.tolist())]
    rows[4][3] = "<0.01"
    book = openpyxl.Workbook()
    parts = ["SiO2 (%)", "Al2O3 (%)", "CaO (%)"]
    for row in [["Simulated granites"], [], ["Sample No.", *parts], *rows, ["BLANK", 0, 0, 0]]:
        book.active.append(row)
    book.save("granites.xlsx")
    with pytest.raises(mv.DataError, match=r"rows \[20\]. Put laboratory blanks in LEAVE_OUT"):
        run("granites.xlsx", PARTS=parts, ID="Sample No.")

    done = run("granites.xlsx", PARTS=parts, ID="Sample No.", LEAVE_OUT=[20])
    # A lone outlier holds nearly (n - 1) / n of the sum of squares.
    first = done.show_stability().loc["PC1"]
    assert first["from one sample (%)"] in (94, 95) and first["its row"] == 4
    assert "These samples were excluded: BLANK. " in done.paragraph
    assert "group" not in done.paragraph


def test_a_second_run_overwrites_nothing_and_scores_stay_with_their_samples(tmp_path):
    mine = tmp_path / "out/run-1/results.xlsx"
    mine.parent.mkdir(parents=True)
    mine.write_text("my own work")
    done = run(FOLDER="out")
    assert mine.read_text() == "my own work"
    written = {file.name for file in (tmp_path / "out/run-2").iterdir()}
    assert written >= {"changes.csv", "components.svg", "methods.txt", "results.xlsx"}
    back = mv.read_table("out/run-2/results.xlsx").set_index("sample")["PC1"]
    assert back.index[back.isna()].tolist() == ["D573997", "M179450"]
    np.testing.assert_allclose(back[done.table["sample"]], done.components.scores["PC1"])


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"FILE": "absent.xlsx"}, "no file 'absent.xlsx'"),
        ({"LOGGED": ["Nickel"]}, "no column 'Nickel'"),
        ({"LOGGED": ["Ni", "MgO"]}, "'MgO' is named twice"),
        ({"SITES": "latitude"}, "SITES must be a list"),
        ({"GROUPS": ["province"]}, "one column name"),
        ({"PARTS": ["MgO"]}, "One part has no ratios"),
        ({"PARTS": [], "LOGGED": ["Ni"]}, "at least two columns"),
        ({"LEAVE_OUT": ["D574064"]}, "row numbers from 0 to 119"),
        ({"CORRECTIONS": [(29, "MnO", 0.18)]}, "Write CORRECTIONS as"),
        ({"CORRECTIONS": [(290, "MnO", 1800, 0.18)]}, "no row 290"),
        ({"CORRECTIONS": [(30, "MnO", 1800, 0.18)]}, "Row 30 of MnO holds"),
        ({"CORRECTIONS": [(29, "MnO", 1800, "0,18")]}, "MnO holds text"),
        ({"CORRECTIONS": [(29, "MnO", 1800, 0)]}, r"MnO has zeros, first in rows \[29\]"),
        ({"CORRECTIONS": [(29, "MnO", "1800", 0.18)]}, "holds 1800.0, not '1800'"),
        ({"PARTS": ["SiO2", "MgO", "Total"]}, "A total is not a part"),
        ({"MISSING": []}, r"Ba has negative values, first in rows \[17\]"),
        ({"CORRECTIONS": [], "SITES": []}, "IDs repeat"),
        ({"LEAVE_OUT": list(range(39))}, "only one site.*'Cascades'"),
        ({"LEAVE_OUT": list(range(40, 120))}, "has the same province"),
        ({"LEAVE_OUT": list(range(120))}, "no samples"),
        ({"LOGGED": ["NI", "Zr"], "PARTS": ["SiO3", "MgO"]}, "Did you mean 'SiO2'"),
        ({"READING": {"sheets": "A"}}, "READING has 'sheets'"),
        ({"READING": {"sheet": "absent"}}, "absent"),
        ({"LIMITS": {"Ni": -1}}, "positive number"),
        ({"COUNTS": ["SiO2", "MgO"], "PARTS": []}, "whole numbers"),
        ({"BELOW_DETECTION": "drop"}, "must be one of"),
        ({"PRIORS": {"Hawaii": 1}}, "a probability for each group"),
        ({"BALANCES": {"x": (["MgO"], ["Ni"])}}, "Ni"),
        ({"UNKNOWN_LABELS": ["Hawaii", "Cascades", "Columbia River"]}, "Too few samples"),
        ({"SITE_NAMES_RESTART": "no"}, "must be one of"),
        ({"SITES": ["province"]}, "SITES"),
        ({"CLUSTERS": 500}, "Change CLUSTERS"),
        ({"VIEW": ["province", "Ni"]}, "holds text"),
        ({"FIGURE_FORMAT": "doc"}, "must be one of"),
        ({"FIGURE_WIDTH_MM": 9}, "50 to 300"),
    ],
)
def test_bad_settings_get_a_clear_message(settings, message):
    with pytest.raises(SettingsError, match=message) as stop:
        run(**settings)
    assert any(setting in str(stop.value) for setting in settings)
    assert len(stop.value._render_traceback_()) <= 7 and "mv." not in str(stop.value)


def test_a_composition_left_unchanged_is_refused():
    with pytest.raises(mv.DataError, match="log-ratios"):
        run(datasets.path("arctic_lake"), UNCHANGED=["sand", "silt", "clay"])


def test_unknown_samples_get_a_group_a_probability_and_a_flag():
    rng = np.random.default_rng(1)
    centres = np.array([[4, 3, 5], [4.3, 3, 5], [4, 3.4, 5.2]])
    codes = np.r_[np.repeat([0, 1, 2], 15), 0, 1, 2, 0]
    logs = centres[codes] + rng.normal(0, 0.12, (49, 3))
    logs[-1] += [2, -2, 0]  # from a quarry that was not sampled
    table = pd.DataFrame(np.exp(logs), columns=["Rb", "Sr", "Zr"])
    table["quarry"] = [*np.array(list("ABC"))[codes[:45]], None, None, "blade", "blade"]
    table["outcrop"] = [*(f"o{k // 3}" for k in range(45)), *[None] * 4]
    table["find"] = [f"F{k}" for k in range(49)]
    priors = {"A": 0.6, "B": 0.3, "C": 0.1}
    run(
        saved(table), LOGGED=["Rb", "Sr", "Zr"], ID="find", GROUPS="quarry", SITES=["outcrop"],
        UNKNOWN_LABELS=["blade"], PRIORS=priors, FOLDER="out",
    )  # fmt: skip

    groups = logs[:45].reshape(3, 15, 3)
    pooled = np.mean([np.cov(group.T) for group in groups], axis=0)
    normals = [stats.multivariate_normal(group.mean(axis=0), pooled) for group in groups]
    weighted = np.column_stack([f.pdf(logs[45:]) for f in normals]) * list(priors.values())
    found = pd.read_excel("out/run-1/results.xlsx", engine="openpyxl").set_index("find")["F45":]
    groups, posterior = weighted.argmax(axis=1), weighted.max(axis=1) / weighted.sum(axis=1)
    expected = [*("ABC"[k] for k in groups[:3]), "none (unlike every group)"]
    assert found["predicted"].tolist() == expected
    np.testing.assert_allclose(found["posterior"], [*posterior[:3], np.nan])
    assert found["unlike every group"].astype(bool).tolist() == [False, False, False, True]
    assert "1 of 4 were flagged" in Path("out/run-1/methods.txt").read_text("utf-8")


def simulated_wells():
    rng = np.random.default_rng(2)
    well, facies = np.repeat(np.arange(10), 45), np.tile(np.arange(9), 50)
    logs = 2 * rng.normal(size=(9, 4))[facies] + rng.normal(size=(10, 4))[well]
    table = pd.DataFrame(logs + rng.normal(size=(450, 4)), columns=["GR", "ILD", "PHI", "PE"])
    return table.assign(well=[f"W{k}" for k in well], facies=facies + 1)


def test_facies_are_validated_by_well_and_no_test_is_claimed(capsys):
    table, logs = simulated_wells(), ["GR", "ILD", "PHI", "PE"]
    table.loc[table["well"] == "W9", "facies"] = np.nan  # a well with no core
    done = run(saved(table), UNCHANGED=logs, GROUPS="facies", SITES=["well"], FOLDER="out")

    expected = pd.Series(0, table.index)
    for _, rows in table.groupby("well"):
        others = table.drop(rows.index).dropna()
        rule = LinearDiscriminantAnalysis().fit(others[logs], others["facies"])  # equal sizes
        expected[rows.index] = rule.predict(rows[logs]).astype(int)
    assert done.results["predicted"].tolist() == expected.tolist()
    confusion = pd.read_csv("out/run-1/confusion.csv").iloc[:, 1:]
    np.testing.assert_array_equal(confusion, pd.crosstab(table["facies"], expected))
    assert done.test is None and "9 sites" in done.paragraph
    text = printed(capsys)
    assert "several groups share a site" in text and "p =" not in text and "to SITES" not in text


@pytest.mark.parametrize("extra", ["facies", "facies name"])
def test_adding_the_facies_to_the_sites_does_not_divide_a_well(extra, capsys):
    table, logs = simulated_wells(), ["GR", "ILD", "PHI", "PE"]
    table["facies name"] = "rock " + table["facies"].astype(str)
    done = run(saved(table), UNCHANGED=logs, GROUPS="facies", SITES=["well", extra], FOLDER="out")
    rates = []
    for _, rows in table.groupby("well"):
        others = table.drop(rows.index)
        rule = LinearDiscriminantAnalysis().fit(others[logs], others["facies"])
        assert done.results["predicted"][rows.index].tolist() == list(rule.predict(rows[logs]))
        rates.append(1 - rule.score(rows[logs], rows["facies"]))
    assert done.test is None and not Path("out/run-1/test.csv").exists()
    text = printed(capsys)
    assert "p =" not in text and "10 sites" in done.paragraph
    assert f"'{extra}' in SITES was ignored" in text
    assert f"from {min(rates):.0%} to {max(rates):.0%}" in text


def wells_in_two_fields():
    """Ten wells, each in one group, with several columns that could be put in SITES."""
    table = simulated_wells()
    k = table.groupby("well").ngroup()
    table = table.assign(
        field=np.where(k < 5, "north", "south"), number=k, bed="bed " + table["facies"].astype(str),
        depth=100 + 0.25 * table.index, x=k % 3, y=k // 3, Breite=50.1 + k % 3, Länge=8.1 + k // 3,
    )  # fmt: skip
    return saved(table)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("sites", ["well depth", "bed well", "number depth", "x y depth"])
def test_a_depth_or_a_bed_cannot_divide_a_well_into_sites(sites, restart):
    settings = {"UNCHANGED": ["GR", "PE"], "GROUPS": "field", "SITE_NAMES_RESTART": restart}
    with pytest.raises(mv.DataError, match="leave out any depth, bed or date"):
        run(wells_in_two_fields(), SITES=sites.split(), **settings)


@pytest.mark.parametrize("sites", ["x y", "Breite Länge", "well x y"])
def test_two_coordinates_make_one_site_even_on_a_grid(sites):
    done = run(wells_in_two_fields(), UNCHANGED=["GR", "PE"], GROUPS="field", SITES=sites.split())
    assert done.test.n == 10


def test_an_area_and_a_number_together_name_a_site():
    table = mv.load("llobregat")
    table["area"] = table["river"] + " " + table["channel"]
    table["number"] = table.groupby("area")["site"].transform(lambda x: x.factorize()[0])
    done = run(saved(table), LOGGED=IONS, GROUPS="river", SITES=["area", "number"])
    assert done.test.wilks.statistic == pytest.approx(0.0774608742)


def test_site_names_that_restart_give_the_same_test_as_unique_names():
    table = mv.load("llobregat")
    table["number"] = table.groupby("river")["site"].transform(lambda x: x.factorize()[0])
    settings = {"LOGGED": IONS, "GROUPS": "river", "SITES": ["number"]}
    assert run(saved(table), **settings).test is None
    done = run("mine.csv", SITE_NAMES_RESTART=True, **settings)
    assert done.test.wilks.statistic == pytest.approx(0.0774608742)
    assert (done.results["predicted"] != done.results["river"]).sum() == 214


@pytest.mark.parametrize("named", [True, False])
def test_every_unknown_is_in_the_assignments_with_a_group_or_a_reason(named, capsys):
    centres = np.array([[3, 3, 3], [4, 3, 2], [3, 4, 4]])
    known = centres.repeat(12, axis=0) + np.random.default_rng(6).normal(0, 0.1, (36, 3))
    logs = np.vstack([known, centres[1], [6, 6, 0], [3, 3, np.nan]])
    table = pd.DataFrame(np.exp(logs), columns=["Rb", "Sr", "Th"])
    table["source"] = [*np.repeat(list("ABC"), 12), None, None, None]
    table["find"] = [f"F{k}" for k in range(39)]
    done = run(
        saved(table), LOGGED=["Rb", "Sr", "Th"], ID="find", GROUPS="source", FOLDER="out",
        NAME_UNKNOWNS=named,
    )  # fmt: skip
    written = mv.read_table("out/run-1/assignments.xlsx")
    assert written["find"].tolist() == ["F36", "F37", "F38"]
    outcomes = ["B", "none (unlike every group)", "none (missing values)"]
    assert written["assigned to"].tolist() == outcomes
    assert written["posterior"].isna().tolist() == [False, True, True]
    assert "not assigned: F37" in done.cautions[0] and "not assigned: F38" in done.paragraph
    for draw in (figures.components, figures.discriminants):
        labels = {text.get_text() for text in draw(done).texts if "ln(" not in text.get_text()}
        assert labels & {"F36", "F37"} == ({"F36", "F37"} if named else {"F37"})
    plt.close("all")
    scores = LinearDiscriminantAnalysis().fit_transform(known, table["source"][:36])
    shown = done.show_separating_variables().loc[["ln(Rb)", "ln(Sr)", "ln(Th)"]]
    np.testing.assert_allclose(shown.abs(), abs(np.corrcoef(known.T, scores.T)[:3, 3:]), atol=0.005)


def test_a_negative_value_is_a_finding_only_outside_unchanged():
    table = pd.DataFrame(np.random.default_rng(7).uniform(1, 2, (60, 2)), columns=["a", "b"])
    table.loc[3, "a"] = -0.1
    for settings, expected in [({"UNCHANGED": ["a", "b"]}, False), ({"LOGGED": ["a", "b"]}, True)]:
        done = run(saved(table), LEAVE_OUT=[3], **settings)
        assert ("negative values" in [finding.kind for finding in done.findings]) == expected


def test_every_way_of_writing_below_detection_keeps_the_poorest_samples():
    rng = np.random.default_rng(3)
    elements = ["Cu", "Pb", "Zn", "As", "Ni", "Co"]
    trend = rng.normal(size=(150, 1)) * [0.9, 0.8, -0.9, -0.5, 0.4, -0.7]
    true = pd.DataFrame(np.exp(3 + trend + rng.normal(0, 0.15, (150, 6))), columns=elements)
    limits = pd.DataFrame({"Cu": 12.0, "Pb": 13.0, "Zn": rng.uniform(9, 14, 150).round(1)})
    hidden, censored = true[list(limits)] < limits, list(limits)
    table = true.astype(object).assign(**{"Zn Error": limits["Zn"]})
    for name, written in {"Cu": None, "Pb": -13, "Zn": "<LOD"}.items():
        table.loc[hidden[name], name] = written
    settings = {"PARTS": elements, "LIMITS": {"Cu": 12, "Zn": "Zn Error"}}
    settings |= {"EMPTY_IS_BELOW": ["Cu"], "NEGATIVE_IS_BELOW": ["Pb"]}

    substituted = run(saved(table), **settings)
    by_hand = true.copy()
    by_hand[censored] = true[censored].mask(hidden, 0.65 * limits)
    np.testing.assert_allclose(substituted.table[elements], by_hand)
    assert 'BELOW_DETECTION = "impute"' in substituted.cautions[0]

    done = run("mine.csv", BELOW_DETECTION="impute", **settings)
    imputed = done.table[censored]
    assert len(imputed) == 150 and (imputed < limits).equals(hidden) and done.cautions == []
    np.testing.assert_allclose(imputed.mask(hidden), true[censored].mask(hidden))
    errors = [np.log(x / true[censored]).to_numpy()[hidden] for x in (imputed, by_hand[censored])]
    assert np.mean(errors[0] ** 2) < 0.25 * np.mean(errors[1] ** 2)
    first = eigenvalues_of(centred_logs(true))[0]
    assert done.components.eigenvalues["PC1"] == pytest.approx(first, rel=0.05)


def test_counts_with_zeros_keep_every_mineral(capsys):
    rng = np.random.default_rng(4)
    counts = np.array([rng.multinomial(200, p) for p in rng.dirichlet([0.3] * 15, 30)])
    minerals = [f"mineral {letter}" for letter in "ABCDEFGHIJKLMNO"]
    done = run(saved(pd.DataFrame(counts, columns=minerals)), COUNTS=minerals, FOLDER="out")
    expected = centred_logs(np.where(counts == 0, 0.5, counts))
    np.testing.assert_allclose(done.Z, expected, atol=1e-12)
    np.testing.assert_allclose(done.components.eigenvalues[:14], eigenvalues_of(expected)[:14])
    np.testing.assert_array_equal(done.table[minerals], counts)
    loadings = pd.read_csv("out/run-1/loadings.csv")
    assert loadings["variable"].tolist() == [f"clr({name})" for name in minerals]
    assert "chapter 13" in printed(capsys) and "half a count" in done.paragraph


def test_the_cost_of_each_column_is_shown_and_long_lists_are_summarised(capsys):
    table = simulated_wells()
    table.loc[:134, "PE"] = np.nan
    table.loc[130:139, "GR"] = np.nan
    settings = {"GROUPS": "facies", "SITES": ["well"]}
    done = run(saved(table), UNCHANGED=["GR", "ILD", "PHI", "PE"], **settings)
    assert done.gaps.T.to_dict("list") == {"PE": [135, 130], "GR": [10, 5]}
    assert len(done.table) == 450 - 140 and len(done.changes) == 140
    text = capsys.readouterr().out
    assert "take PE out of UNCHANGED" in " ".join(text.split()) and text.count("\n") < 70
    assert len(done.show_changes()) == 20
    assert len(run("mine.csv", UNCHANGED=["GR", "ILD", "PHI"], **settings).table) == 440


def test_balances_clusters_and_figures_at_the_width_of_a_column():
    ratios = {"alkalis to lime": (["Na2O", "K2O"], ["CaO"]), "iron": (["FeOt"], ["MgO"])}
    done = run(BALANCES=ratios, CLUSTERS=3, FOLDER="out", FIGURE_FORMAT="tiff", FIGURE_WIDTH_MM=90)
    assert (
        list(done.Z)[:3] == [*ratios, "ln(Cr)"]
        and "lime: Na2O and K2O against CaO" in done.paragraph
    )
    np.testing.assert_allclose(done.Z["iron"], np.log(done.table.FeOt / done.table.MgO) / 2**0.5)
    clusters = mv.read_table("out/run-1/results.xlsx")["cluster"].dropna()
    assert adjusted_rand_score(clusters, AgglomerativeClustering(3).fit_predict(done.Z)) == 1
    for name in ("components", "discriminants", "clusters"):
        with Image.open(f"out/run-1/{name}.tiff") as figure:
            assert figure.width == pytest.approx(90 / 25.4 * 300, abs=1)


def test_parts_and_counts_are_two_compositions():
    rng = np.random.default_rng(5)
    table = pd.DataFrame(rng.dirichlet([9, 9, 9], 40) * 100, columns=["sand", "silt", "clay"])
    table[["quartz", "feldspar", "lithics"]] = rng.poisson([40, 9, 2], (40, 3))
    table["bed"] = ["upper", "lower"] * 20
    parts, counts = list(table)[:3], list(table)[3:6]
    done = run(saved(table), PARTS=parts, COUNTS=counts, GROUPS="bed")
    assert done.test.wilks.df[0] == 2 + 2


def test_a_column_may_have_the_name_of_a_result():
    table = simulated_wells().rename(columns={"facies": "cluster"})
    run(saved(table), UNCHANGED=["GR", "PE"], GROUPS="cluster", CLUSTERS=2, FOLDER="out")
    written = mv.read_table("out/run-1/results.xlsx")
    assert written["cluster"].tolist() == table["cluster"].tolist()
    assert set(written["cluster (result)"]) == {1, 2}


def test_an_unknown_label_is_matched_in_any_of_its_spellings():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(24, 2)), columns=["a", "b"])
    table["rock"] = ["tuff", "lava"] * 10 + ["Blade", "Blade", "Blade", "blade"]
    done = run(saved(table), UNCHANGED=["a", "b"], GROUPS="rock", UNKNOWN_LABELS=["blade"])
    assert done.assignments.index.tolist() == [20, 21, 22, 23]
    assert not any("UNKNOWN_LABELS" in caution for caution in done.cautions)

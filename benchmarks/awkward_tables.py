"""Time every public function, display and plot on wide and awkward tables, and list the slowest.

A plot is timed up to the PNG that a notebook shows. The tables are simulated.
"""

import contextlib
import inspect
import io
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mvteach as mv
from mvteach import plots

SHAPES = {  # rows, variables, groups
    "100 x 5,000": (100, 5000, 4),
    "200 variables": (1000, 200, 4),
    "100 groups": (2000, 10, 100),
    "21 groups": (2000, 12, 21),  # the most that a scatterplot matrix or a legend holds
    "100,000 rows": (100_000, 10, 4),
}
GIVE_UP_SECONDS = 5
# These take no table, or draw a single mark.
NOT_TIMED = {
    "catalogue", "check", "load", "practice", "distance_cutoff", "power", "sample_size",
    "simulate_t2", "simulate_wilks", "arrow", "ellipse", "ellipse_outline", "group_style", "plain",
    "plain_log_ticks", "points", "ternary_axes", "use_style", "variable_label",
}  # fmt: skip


def calls(n: int, p: int, g: int, r: dict[str, Any], folder: Path) -> dict[str, Callable[[], Any]]:
    """Each call, in an order in which it can take earlier results from ``r``."""
    rng = np.random.default_rng(0)
    codes = np.arange(n) % g
    values = rng.normal(size=(n, p)) + rng.normal(size=(n, 2)) @ rng.normal(size=(2, p))
    values += rng.normal(size=(g, p))[codes]
    X = pd.DataFrame(values, columns=[f"x{j}" for j in range(p)])
    groups = pd.Series([f"unit {code}" for code in codes], name="unit")
    parts = pd.DataFrame(np.exp(X / 4))
    table = parts.assign(unit=groups)
    A, B = X[: n // 2], X[n // 2 :].reset_index(drop=True)
    sites = pd.DataFrame(rng.uniform(40, 60, (n, 2)), columns=["longitude", "latitude"])
    censored = table.astype({"x0": object})
    censored.loc[parts["x0"] < 0.5, "x0"] = "<0.5"
    file = folder / f"{uuid4()}.csv"
    return {
        "write_table": lambda: mv.write_table(table, file),
        "read_table": lambda: mv.read_table(file),
        "audit": lambda: mv.audit(table),
        "drop_incomplete": lambda: mv.drop_incomplete(table),
        "mark_missing": lambda: mv.mark_missing(table),
        "merge_labels": lambda: mv.merge_labels(table),
        "replace_zeros": lambda: mv.replace_zeros(table),
        "replace_count_zeros": lambda: mv.replace_count_zeros(parts.round()),
        "replace_above_detection": lambda: mv.replace_above_detection(table),
        "replace_below_detection": lambda: mv.replace_below_detection(censored),
        "impute_below_detection": lambda: mv.impute_below_detection(censored),
        "describe": lambda: mv.describe(X),
        "squared_distances": lambda: mv.squared_distances(X),
        "squared_distances robust": lambda: mv.squared_distances(X, robust=True),
        "Normal": lambda: mv.Normal.fit(X),
        "mardia": lambda: mv.mardia(X),
        "one_sample": lambda: mv.one_sample(X, np.zeros(p)),
        "two_sample": lambda: mv.two_sample(A, B),
        "paired": lambda: mv.paired(A, B),
        "repeated_measures": lambda: mv.repeated_measures(X),
        "permutation_test": lambda: mv.permutation_test(A, B),
        "box_m": lambda: mv.box_m(X, groups),
        "manova": lambda: mv.manova(X, groups),
        "manova two-way": lambda: mv.manova(X, pd.DataFrame({"a": codes, "b": X.index // g % 2})),
        "regression": lambda: mv.regression(X.iloc[:, 2:], X.iloc[:, :2]),
        "regression leave_one_out": lambda: r["regression"].leave_one_out().rmse,
        "downcore_plot": lambda: plots.downcore_plot(X, X.index, zones=X.index * g // n),
        "unmix": lambda: mv.unmix(X, X.iloc[:3]),
        "pca": lambda: mv.pca(X, standardize=True),
        "factor_analysis": lambda: mv.factor_analysis(X, 2),
        "lda": lambda: mv.lda(X, groups),
        "lda of two": lambda: mv.lda(X.iloc[:, :2], groups),
        "lda leave_one_out": lambda: r["lda"].leave_one_out(),
        "qda": lambda: mv.qda(X, groups),
        "fisher": lambda: mv.fisher(A, B),
        "canonical_correlation": lambda: mv.canonical_correlation(X.iloc[:, ::2], X.iloc[:, 1::2]),
        "hierarchical": lambda: mv.hierarchical(X, "ward", True),
        "kmeans": lambda: mv.kmeans(X, g, True),
        "silhouette": lambda: mv.silhouette(X, groups, True),
        "adjusted_rand": lambda: mv.adjusted_rand(groups, codes // 2),
        "dissimilarities": lambda: mv.dissimilarities(parts, "hellinger"),
        "pcoa": lambda: mv.pcoa(r["dissimilarities"]),
        "permanova": lambda: mv.permanova(r["dissimilarities"], groups),
        "correspondence": lambda: mv.correspondence(parts),
        "hierarchical adjacent": lambda: mv.hierarchical(X, "ward", True, adjacent=True),
        "close": lambda: mv.close(parts),
        "alr": lambda: mv.alr(parts),
        "clr": lambda: mv.clr(parts),
        "ilr": lambda: mv.ilr(parts),
        "alr_inverse": lambda: mv.alr_inverse(r["alr"]),
        "clr_inverse": lambda: mv.clr_inverse(r["clr"]),
        "ilr_inverse": lambda: mv.ilr_inverse(r["ilr"]),
        "balances": lambda: mv.balances(parts, [(["x0", "x1"], ["x2"])]),
        "variation_matrix": lambda: mv.variation_matrix(parts),
        "join_results": lambda: mv.join_results(table, r["pca"].scores),
        "methods_paragraph": lambda: mv.methods_paragraph(table, r["pca"]),
        "linked_views": lambda: mv.linked_views(X, [("x0", "x1"), ("x2", "x3")], groups),
        "scatter_groups": lambda: plots.scatter_groups(X.iloc[:, :2], groups, outline="hull"),
        "scatter_matrix": lambda: plots.scatter_matrix(X.iloc[:, :12], groups),
        "correlation_map": lambda: plots.correlation_map(r["describe"]),
        "normal_contours": lambda: plots.normal_contours(r["Normal"], data=X),
        "chi_square_plot": lambda: plots.chi_square_plot(r["squared_distances"], p),
        "confidence_region": lambda: plots.confidence_region(r["one_sample"]),
        "interval_plot": lambda: plots.interval_plot(r["one_sample"]),
        "interval_plot of MANOVA": lambda: plots.interval_plot(r["manova"]),
        "hypothesis_error_plot": lambda: plots.hypothesis_error_plot(r["manova"]),
        "residual_plot": lambda: plots.residual_plot(r["manova"], 0, groups),
        "scree": lambda: plots.scree(r["pca"]),
        "biplot": lambda: plots.biplot(r["pca"], groups, outline="ellipse"),
        "loadings_plot": lambda: plots.loadings_plot(r["pca"]),
        "loadings_plot of arrows": lambda: plots.loadings_plot(r["pca"], ("PC1", "PC2")),
        "decision_regions": lambda: plots.decision_regions(r["lda of two"]),
        "discriminant_plot": lambda: plots.discriminant_plot(r["lda"]),
        "fisher_line": lambda: plots.fisher_line(r["fisher"]),
        "confusion_plot": lambda: plots.confusion_plot(r["lda leave_one_out"]),
        "canonical_plot": lambda: plots.canonical_plot(r["canonical_correlation"], groups=groups),
        "structure_plot": lambda: plots.structure_plot(r["canonical_correlation"], weights=True),
        "dendrogram": lambda: plots.dendrogram(r["hierarchical"], g, groups),
        "heat_map": lambda: plots.heat_map(X, r["hierarchical"], g),
        "silhouette_plot": lambda: plots.silhouette_plot(r["silhouette"]),
        "ordination_plot": lambda: plots.ordination_plot(r["correspondence"], groups),
        "shepard_plot": lambda: plots.shepard_plot(r["dissimilarities"], r["pcoa"].scores),
        "ternary": lambda: plots.ternary(parts.iloc[:, :3], groups),
        "ternary_xy": lambda: plots.ternary_xy(parts.iloc[:, :3]),
        "location_map": lambda: plots.location_map("world", sites, groups),
        "score_map": lambda: plots.score_map(X["x0"], sites, region="world"),
        "save_figure": lambda: plots.save_figure(
            r["biplot"], file.with_suffix(".pdf"), width_mm=90
        ),
    }


def show(result: Any) -> None:
    """Do what a notebook does with the last value of a cell."""
    for form in ("__repr__", "_repr_html_", "_repr_mimebundle_"):
        getattr(result, form, str)()


def draw_open_figures() -> None:
    for number in plt.get_fignums():
        plt.figure(number).savefig(io.BytesIO(), dpi=200, bbox_inches="tight")
    plt.close("all")


@contextlib.contextmanager
def time_limit() -> Iterator[None]:
    """Stop a very slow call, except on Windows, which has no such timer."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, give_up)
        signal.setitimer(signal.ITIMER_PROF, GIVE_UP_SECONDS)
    try:
        yield
    finally:
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, 0)


def measure(shape: str, folder: Path) -> Iterator[tuple[str, str, float, str]]:
    """The table, call, seconds of processor time and outcome of each call and display."""
    results: dict[str, Any] = {}
    for name, call in calls(*SHAPES[shape], results, folder).items():
        start, outcome = time.process_time(), ""
        try:
            with time_limit(), contextlib.redirect_stdout(io.StringIO()):
                results[name] = call()
                draw_open_figures()
        except mv.DataError:
            outcome = "refused"
        except TimeoutError:
            outcome = "stopped"
        except KeyError as missing:
            if missing.args[0] not in calls(4, 2, 2, {}, folder):
                raise
            continue  # the result that it needs was refused
        yield shape, name, time.process_time() - start, outcome
        if type(results.get(name)).__module__.startswith("mvteach"):
            start = time.process_time()
            show(results[name])
            yield shape, f"{name}: display", time.process_time() - start, ""


def main() -> None:
    plt.switch_backend("Agg")
    plots.use_style()
    public = {
        name
        for package in (mv, plots)
        for name in vars(package)["__all__"]
        if inspect.isfunction(getattr(package, name))  # which also loads every module
    }
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for shape in SHAPES for row in measure(shape, Path(folder))]
    times = pd.DataFrame(rows, columns=["table", "call", "seconds", "outcome"])
    times = times.sort_values("seconds", ascending=False).round(2)
    drawn = times["call"].str.split().str[0].isin(vars(plots)["__all__"])
    displayed = times["call"].str.endswith("display")
    for title, kind in (
        ("functions", ~drawn & ~displayed),
        ("displays", displayed),
        ("plots", drawn),
    ):
        print(f"\nThe slowest of {kind.sum()} {title}; median {times.seconds[kind].median():.2f} s")
        print(times[kind].head(14).to_string(index=False))
    if untimed := public - NOT_TIMED - set(times["call"]):
        print("\nNot timed:", ", ".join(sorted(untimed)))


if __name__ == "__main__":
    main()

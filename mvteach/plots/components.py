"""Chapter 5: the scree plot and the biplot."""

from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..core.errors import DataError
from ..core.groups import GroupsLike
from ..core.options import require_choice
from ..core.table import TableLike, Variables
from ..stats.components import ParallelAnalysis, PrincipalComponents
from .arrows import Arrows, draw_arrows
from .groups import Outline
from .labels import add_note
from .plane import two_of
from .scatter import scatter_groups
from .style import COLOURS, GREY, PAGE_WIDTH, axes_or_new, group_style

MAX_COMPONENTS = 50


def scree(
    result: PrincipalComponents, parallel: ParallelAnalysis | None = None, ax: Axes | None = None
) -> Axes:
    """Plot each eigenvalue against its rank, with the variance explained on the right.

    Parameters
    ----------
    result : result of ``pca``
    parallel : ParallelAnalysis, optional
        From ``result.parallel_analysis()``; adds the eigenvalues that noise would give.
    """
    lam = result.eigenvalues.to_numpy()
    if parallel is not None and not np.array_equal(parallel.eigenvalues, lam):
        raise DataError("parallel comes from other data. Pass result.parallel_analysis().")
    ax = axes_or_new(ax)
    if len(lam) > MAX_COMPONENTS:
        add_note(ax, f"The first {MAX_COMPONENTS} of {len(lam):,} components are drawn.")
    lam, total = lam[:MAX_COMPONENTS], lam.sum()
    ranks = np.arange(1, len(lam) + 1)
    ax.plot(ranks, lam, label="data", clip_on=False, zorder=3, **group_style(0))
    if parallel is not None:
        label = f"parallel analysis, {100 * (1 - parallel.alpha):g}% quantile"
        noise = np.asarray(parallel.thresholds)[: len(lam)]
        ax.plot(ranks, noise, linestyle="--", label=label, **group_style(1))
    if result.standardize:
        ax.axhline(1, color=GREY, linestyle=":", linewidth=1.2, label="eigenvalue of 1")
    if parallel is not None or result.standardize:
        ax.legend(loc="upper right")
    ax.xaxis.set_major_locator(MaxNLocator(20, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.set(xlabel="Component", ylabel="Eigenvalue", xlim=(0.5, len(lam) + 0.5), ylim=(0, None))
    to_share = (lambda value: 100 * value / total, lambda share: share * total / 100)
    ax.secondary_yaxis("right", functions=to_share).set_ylabel("Variance explained (%)")
    return ax


def biplot(
    result: PrincipalComponents,
    groups: GroupsLike | None = None,
    components: tuple[Hashable, Hashable] = ("PC1", "PC2"),
    kind: Literal["form", "covariance"] = "form",
    ax: Axes | None = None,
    *,
    outline: Outline = None,
    unknowns: TableLike | None = None,
    arrows: Arrows = True,
) -> Axes:
    """Plot the rows as points and the variables as arrows, on two components.

    The arrows are all stretched by one factor to fit the points, so only their directions and
    relative lengths have meaning. A centred log-ratio keeps its full name, such as clr(MgO),
    because its arrow does not show the amount of that part.

    Parameters
    ----------
    result : result of ``pca``
    groups, outline : optional
        A label for each row, and what to draw around each group: see :func:`scatter_groups`.
    components : pair of names
        Such as ``("PC1", "PC3")``.
    kind : {"form", "covariance"}
        "form" draws the scores and the eigenvectors, so distances between points approximate
        those between rows. "covariance" draws scores of unit variance and the loadings, as R's
        ``biplot`` does, so the cosines between arrows approximate correlations.
    unknowns : DataFrame or array, optional
        Further rows of the same variables, transformed as the data were. They are drawn as stars.
    arrows : bool, int or list of names
        How many of the longest arrows to draw, or whose. ``True`` draws up to 25.
    """
    require_choice(kind, ("form", "covariance"), "kind")
    lam = result.eigenvalues
    if result.rank < 2:
        raise DataError("A biplot needs two components, but the rows vary along only one.")
    pair = two_of(Variables(result.rank, lam.index[: result.rank]), components, "components")
    sd = np.sqrt(lam.to_numpy()[pair]) if kind == "covariance" else np.ones(2)
    scores = result.scores.iloc[:, pair].div(sd)
    new = None if unknowns is None else pd.DataFrame(result.transform(unknowns)).iloc[:, pair] / sd
    # The arrows and their names must be legible on top of the points.
    pale: dict[str, Any] = {"alpha": 0.5} if result.n > 150 else {}
    if groups is None:
        pale["color"] = COLOURS[5]
    ax = axes_or_new(ax, (6.4 if groups is None else PAGE_WIDTH, 5.4))
    scatter_groups(scores, groups, ax, outline=outline, unknowns=new, **pale)
    reach = np.quantile(np.hypot(*scores.to_numpy().T), 0.98)
    tips = draw_arrows(ax, result.eigenvectors.iloc[:, pair] * sd, arrows, longest=1.3 * reach)
    # Leave room for the names, and do not let equal scales make the plot a sliver.
    shown = np.vstack([ax.dataLim.get_points(), tips + 0.3 * reach, tips - 0.3 * reach])
    low, high = shown.min(axis=0), shown.max(axis=0)
    half = 0.53 * np.maximum(high - low, 0.55 * (high - low).max())
    xlim, ylim = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])
    unit = ", standardized" if kind == "covariance" else ""
    shares = result.shares.iloc[pair]
    x, y = (f"{name}{unit} ({share:.1%} of the variance)" for name, share in shares.items())
    ax.set(xlim=xlim, ylim=ylim, xlabel=x, ylabel=y, aspect="equal")
    return ax

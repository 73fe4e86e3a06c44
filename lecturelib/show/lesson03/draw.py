"""The figures of lesson 03."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ... import clustering_variance
from .. import COLORS, GRAY, INK, MARKERS, Picture, canvas, panels
from ..plots import as_text
from ..style import LIGHT


def squares(values: ArrayLike) -> Picture:
    """Draw values on a line, each with the square of its distance from their mean."""
    x = np.asarray(values, dtype=float)
    mean = x.mean()
    reach = np.abs(x - mean).max() or 1
    figure, axes = canvas("Far values count for much more than near ones", "value", "", height=3)
    for value in sorted(x, key=lambda value: -abs(value - mean)):
        side = abs(value - mean)
        axes.add_patch(Rectangle((min(value, mean), 0), side, side, fc=LIGHT[0], ec=INK))
        axes.text((value + mean) / 2, side - 0.04 * reach, f"{side**2:.3g}", ha="center", va="top")
    axes.plot(x, 0 * x, "o", ms=11, clip_on=False, zorder=4)
    axes.axvline(mean, color=INK, ls="--", lw=1.5)
    axes.annotate("mean", (mean, 1.05 * reach), (-5, 0), textcoords="offset points", ha="right")
    axes.set(xlim=(mean - 1.5 * reach, mean + 1.5 * reach), ylim=(0, 1.2 * reach), yticks=[])
    axes.set_aspect("equal")
    axes.spines["left"].set_visible(False)
    areas = ", ".join(f"{area:.3g}" for area in (x - mean) ** 2)
    return Picture(figure, f"A square stands between each value and the mean. Areas: {areas}.")


def _stack(axes: Axes, clusters: Any, values: Any) -> str:
    """Draw values on a line, with equal ones stacked. Return a description."""
    heights = np.array([np.sum(values[:i] == value) for i, value in enumerate(values)])
    labels = sorted(set(clusters.tolist()), key=lambda label: (label == 0, label))  # 0 comes last
    for j, label in enumerate(labels):
        color = COLORS[3 + j % 5] if label else GRAY  # the first three colors are the species'
        marker = MARKERS[j % len(MARKERS)] if label else "X"
        name = f"cluster {label}" if label else "0: outliers"
        inside = clusters == label
        axes.plot(values[inside], heights[inside], marker, ms=14, color=color, label=name)
    axes.set(ylim=(-0.6, heights.max() + 0.6), yticks=[], xlabel="value")
    axes.locator_params(axis="x", integer=True, nbins=13)
    axes.margins(x=0.08)
    axes.spines["left"].set_visible(False)
    held = {label: ", ".join(f"{x:g}" for x in values[clusters == label]) for label in labels}
    return " ".join(f"Cluster {label} holds {points}." for label, points in held.items())


def on_a_line(clusters: ArrayLike, values: ArrayLike) -> Picture:
    """Draw a small clustering of numbers."""
    figure, [axes] = panels("A tight cluster keeps its values close together", [""], height=2.5)
    alt = _stack(axes, np.asarray(clusters), np.asarray(values))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), markerscale=0.8)
    return Picture(figure, f"Values on a number line. {alt}")


def rivals(values: ArrayLike, **clusterings: ArrayLike) -> Picture:
    """Draw clusterings of the same numbers side by side."""
    title = "The same numbers, cut in two places"
    captions = [f"clustering {name}" for name in clusterings]
    figure, row = panels(title, captions, height=1.9, gridspec_kw={"wspace": 0.2})
    alts = []
    for axes, (name, clusters) in zip(row, clusterings.items(), strict=True):
        contents = _stack(axes, np.asarray(clusters), np.asarray(values))
        alts.append(f"{name}: {contents}")
    return Picture(figure, " ".join(alts))


def bias(
    sizes: Sequence[int], sample: Sequence[float], population: Sequence[float], truth: float
) -> Picture:
    """Draw the mean of both forms of variance over random groups, as shares of the truth."""
    title = "The population form makes small groups look tight"
    figure, axes = canvas(title, "birds in the group, |C|", "share of the variance", height=3.2)
    high = np.asarray(sample) / truth
    low = np.asarray(population) / truth
    axes.axhline(1, color=GRAY, lw=1)
    axes.plot(sizes, high, "o-", label="sample form: divide by |C| − 1")
    axes.plot(sizes, low, "s--", label="population form: divide by |C|")
    axes.set(ylim=(0, 1.15), xticks=sizes)
    axes.legend(loc="lower right")
    rise = f"the population form rises from {low[0]:.1f} of it to {low[-1]:.1f}"
    return Picture(figure, f"As groups grow, the sample form stays near the truth, and {rise}.")


def strips(values: Any, **groupings: Any) -> Picture:
    """Draw body mass in each group of each grouping, with the groups' means."""
    spreads = [clustering_variance(g, values, outlier=None) ** 0.5 for g in groupings.values()]
    captions = [f"{name}: {s:.0f} g" for name, s in zip(groupings, spreads, strict=True)]
    best = list(groupings)[np.argmin(spreads)]
    figure, row = panels(f"Grouping by {best} leaves the least spread", captions, sharey=True)
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(values))
    for axes, groups in zip(row, groupings.values(), strict=True):
        names, codes = np.unique(groups, return_inverse=True)
        axes.scatter(codes + jitter, values, s=9, color=GRAY, alpha=0.7, lw=0)
        x = np.arange(len(names))
        axes.hlines([values[codes == j].mean() for j in x], x - 0.42, x + 0.42, INK, lw=2.5)
        axes.set_xticks(x, [as_text(name) for name in names], rotation=20)
    row[0].set_ylabel("body mass (g)")
    alt = f"Body mass in each group, with its mean. The spread left by {'; by '.join(captions)}."
    return Picture(figure, alt)


def split(parts: Mapping[str, tuple[float, float]]) -> Picture:
    """Draw the variance within and between the clusters of several clusterings."""
    title = "Every clustering splits the same total"
    figure, axes = canvas(title, "variance of mass (thousands of g²)", "clustered by", height=3.2)
    within, between = np.array(list(parts.values())).T / 1000
    for width, left, color, label in [
        (within, 0, LIGHT[0], "within"),
        (between, within, "white", "between"),
    ]:
        bars = axes.barh(list(parts), width, left=left, ec=INK, color=color, label=label)
        axes.bar_label(bars, [f"{s:.0%}" for s in width / (within + between)], label_type="center")
    axes.invert_yaxis()
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    shares = ", ".join(f"{w / (w + b):.0%} for {name}" for name, (w, b) in parts.items())
    return Picture(figure, f"Bars of equal length. The part within clusters is {shares}.")

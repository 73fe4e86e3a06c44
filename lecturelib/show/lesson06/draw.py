"""The figures of lesson 06."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib.result import Clustering

from ...inputs import Floats
from .. import COLORS, GRAY, INK, MARKERS, Picture, canvas, mark_centers, panels, scatter_groups
from ..plots import listed
from ..style import BILL, FLIPPER, STYLES

Weights = Mapping[str, Callable[[Any], Any]]


def one_bird(points: Floats, result: Clustering, bird: int) -> Picture:
    """Draw three clusters with one point ringed, beside that point's memberships."""
    title = "One penguin, shared among three clusters"
    figure, (left, right) = panels(title, ["", ""], height=3.4, width_ratios=[3, 2])
    scatter_groups(left, points, result.labels, size=14)
    crosses = mark_centers(left, result.centers)
    crosses.set_sizes([110])
    box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none"}
    for j, center in enumerate(result.centers, 1):
        x, y = np.column_stack([points[bird], center])
        left.plot(x, y, color=INK, linewidth=1)
        left.annotate(str(j), center, xytext=(12, -5), textcoords="offset points", bbox=box)
    left.plot(*points[bird], "o", color="white", markeredgecolor=INK, markersize=12, mew=2.5)
    left.set(xlabel=BILL, ylabel=FLIPPER)

    shares = result.memberships[bird]
    bars = right.bar(["1", "2", "3"], shares, color=COLORS[:3])
    right.bar_label(bars, fmt="%.3f")
    right.set(xlabel="cluster", ylabel="membership", ylim=(0, 1.15 * shares.max()))
    alt = f"A ringed penguin between three centers. Its memberships are {listed(shares, '.3f')}."
    return Picture(figure, alt)


def ties(costs: Mapping[str, Sequence[Floats]]) -> Picture:
    """Draw the costs of two options before and after a rescaling, a panel for each weight."""
    title = "The same rescaling keeps one tie and breaks the other"
    figure, row = panels(title, [f"f(µ) = {name}" for name in costs], height=3.3)
    for axes, table in zip(row, costs.values(), strict=True):
        first, second = np.transpose(table)
        _before_and_after(axes, {"option 1": first, "option 2": second}, "%.3f")
        axes.set_ylabel("cost f(µ) v")
    row[0].legend(loc="upper left", borderaxespad=0, labelspacing=0.2)
    words = [f"{listed(table, '.3f')} under {name}" for name, table in costs.items()]
    return Picture(figure, f"Bars for two costs before and two after: {'; '.join(words)}.")


def _before_and_after(
    axes: Axes, pairs: Mapping[str, Floats], form: str, colors: Sequence[str] = COLORS
) -> None:
    """Draw two things side by side as bars, before a change and after it."""
    width = 0.38
    places = np.array([0, 1])
    hatches = ["", "//"]
    for j, (name, heights) in enumerate(pairs.items()):
        look: dict[str, Any] = {"color": colors[j], "hatch": hatches[j], "edgecolor": "white"}
        bars = axes.bar(places + j * width, heights, width, label=name, **look)
        axes.bar_label(bars, fmt=form)
    axes.set_ylim(0, 1.18 * np.max(list(pairs.values())))
    axes.set_xticks(places + width / 2, ["before", "after"])


def growth(weights: Weights, c: float) -> Picture:
    """Draw f(cµ)/f(µ) against µ for each weight."""
    title = f"A power grows by one factor at every µ (c = {c:.3g})"
    figure, axes = canvas(title, "membership µ", "f(cµ) / f(µ)", height=3.2)
    mu = np.linspace(0.001, min(1, 1 / c), 200)
    words = []
    for (name, f), style in zip(weights.items(), STYLES, strict=False):
        ratio = f(c * mu) / f(mu)
        axes.plot(mu, ratio, style, label=name)
        words.append(f"for {name} it goes from {ratio[0]:.2f} to {ratio[-1]:.2f}")
    figure.legend(loc="outside right center")
    return Picture(figure, f"The growth factor of the weight against µ: {'; '.join(words)}.")


def log_log(weights: Weights) -> Picture:
    """Draw each weight on logarithmic axes."""
    title = "On logarithmic axes, a power is a straight line"
    figure, axes = canvas(title, "membership µ", "weight f(µ)", height=3.4)
    mu = np.geomspace(0.05, 1, 100)
    for (name, f), style in zip(weights.items(), STYLES, strict=False):
        axes.loglog(mu, f(mu), style, label=name)
    axes.set_xticks([0.05, 0.1, 0.2, 0.5, 1])
    axes.xaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    figure.legend(loc="outside right center")
    alt = f"The weights {', '.join(weights)} on logarithmic axes. Only the powers are straight."
    return Picture(figure, alt)


def drift(c: Floats, changes: Mapping[str, Floats]) -> Picture:
    """Draw, for each point and weight, how a deletion changes the ratio of two costs."""
    title = "Only the power keeps every bird's ratio of costs"
    figure, axes = canvas(title, "the bird's rescaling factor c", "after / before", height=3.4)
    for j, (name, change) in enumerate(changes.items(), 3):  # Colors 0 to 2 mean the species.
        dots = axes.scatter(c, change, s=16, color=COLORS[j], marker=MARKERS[j], label=name)
        dots.set_zorder(9 - j)  # The first weight is drawn on top.
    axes.set_xscale("log")
    axes.set_xticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    figure.legend(loc="outside right center", markerscale=2)
    words = [f"{name} from {x.min():.2f} to {x.max():.2f}" for name, x in changes.items()]
    return Picture(figure, f"The change in each bird's cost ratio against c: {'; '.join(words)}.")


def swaps(labels: Any, costs: Mapping[str, tuple[Floats, Floats]]) -> Picture:
    """Draw how renormalizing reorders the points' costs, and the totals of two sets of centers.

    For each set of centers, `costs` has a table from before and one from after, a row a point.
    The points are drawn for the first set, with their costs in the first cluster.
    """
    title = "Even a power can swap two birds, or two sets of centers"
    figure, (left, right) = panels(title, ["", ""], height=3.5, width_ratios=[3, 2])

    first_set, _ = costs.values()
    before, after = (table[:, 0] for table in first_set)
    swapped = f"{_share_swapped(before, after):.0%} of pairs of birds swap"
    scatter_groups(left, np.column_stack([before, after]), labels + 1, name="cluster {}", size=16)
    left.set(title=swapped, xscale="log", yscale="log")
    left.set(xlabel="cost in cluster 1, before", ylabel="the same cost, after")
    for axis in (left.xaxis, left.yaxis):
        axis.set_ticks([0.0001, 0.01, 1], ["0.0001", "0.01", "1"])
    left.minorticks_off()
    left.legend(loc="lower right", borderaxespad=0, handletextpad=0, labelspacing=0, markerscale=2)

    totals = {name: np.sum(tables, axis=(1, 2)) for name, tables in costs.items()}
    _before_and_after(right, totals, "%.0f", colors=[COLORS[3], GRAY])
    right.set(title="two sets of centers", ylabel="cost in clusters 1 and 2")
    right.legend(loc="upper left", borderaxespad=0, labelspacing=0.2)

    words = [
        f"from {old:.0f} to {new:.0f} for the {name} set" for name, (old, new) in totals.items()
    ]
    alt = f"On renormalizing, {swapped} their order. The total cost goes {', and '.join(words)}."
    return Picture(figure, alt)


def _share_swapped(before: Floats, after: Floats) -> float:
    """The share of pairs of entries whose order is not the same before and after."""
    i, j = np.triu_indices(len(before), 1)
    return float(np.mean((before[i] < before[j]) != (after[i] < after[j])))


def best_membership(exponents: Floats, best: Sequence[float]) -> Picture:
    """Draw the cheapest membership in the nearer of two clusters against the exponent."""
    title = "All these powers are invariant, but only p > 1 is fuzzy"
    figure, axes = canvas(title, "exponent p", "best µ, nearer cluster", height=3.3)
    axes.axvspan(0, 1, color=GRAY, alpha=0.15, linewidth=0)
    axes.plot(exponents, best)
    axes.text(0.5, 0.75, "crisp", ha="center")
    axes.set(xlim=(0, exponents.max()), ylim=(0.45, 1.05))
    end = f"{best[-1]:.2f} at p = {exponents[-1]:g}"
    return Picture(figure, f"The best membership is 1 for every p up to 1, and falls to {end}.")

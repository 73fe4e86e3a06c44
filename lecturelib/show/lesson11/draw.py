"""The figures of lesson 11."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...inputs import Floats
from .. import COLORS, GRAY, INK, MARKERS, Picture, by_species, canvas, panels
from ..plots import listed, mean_and_margin
from ..style import FLIPPER, STYLES

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def costs(share: Floats, by_temperature: Mapping[float, Floats]) -> Picture:
    """Draw one point's cost against its first membership, and mark each minimum."""
    title = "Entropy moves the least cost away from the end"
    figure, axes = canvas(title, "membership µ₁ in the nearer cluster", "cost", height=3.4)
    best = []
    for (temperature, cost), style in zip(by_temperature.items(), STYLES, strict=False):
        axes.plot(share, cost, style, color=INK, label=f"T = {temperature:g}")
        best.append(share[cost.argmin()])
        axes.plot(best[-1], cost.min(), "o", color=COLORS[4], markersize=10)
    figure.legend(loc="outside right center")
    alt = f"At T = {listed(list(by_temperature), 'g')}, the cost is least at {listed(best, '.2f')}."
    return Picture(figure, alt)


def splitting(temperatures: Floats, centers: Floats, critical: float) -> Picture:
    """Draw the flipper length of three centers, from a (temperatures, 3, 4) array."""
    title = "The centers move apart as the temperature falls"
    figure, axes = canvas(title, "temperature T, falling to the right", FLIPPER, height=3.6)
    for look, j in enumerate(by_species(centers[-1][:, [0, 2]])):
        style: dict[str, Any] = {"color": COLORS[look], "marker": MARKERS[look], "ms": 7 - look}
        axes.plot(temperatures, centers[:, j, 2], label=f"mostly {SPECIES[look]}", **style)
    axes.axvline(critical, color=GRAY, linestyle="--", label=f"T = {critical:.2f}")
    axes.set(xlim=(temperatures.max(), 0))
    figure.legend(loc="outside right center")
    alt = (
        f"Three centers lie together at the mean down to T = {critical:.2f}. Then one leaves "
        f"the other two, and later those split. They end at {listed(np.sort(centers[-1, :, 2]))}."
    )
    return Picture(figure, alt)


def far_point(x: Floats, memberships: Mapping[str, Floats]) -> Picture:
    """Draw each rule's membership in the cluster at 1, where the other is at −1."""
    title = "Far from both centers, the two methods disagree"
    figure, axes = canvas(title, "position x", "membership in the\ncluster at 1", height=3.4)
    for (name, membership), style in zip(memberships.items(), STYLES, strict=False):
        axes.plot(x, membership, style, color=INK, label=name)
    axes.set(xticks=[x.min(), -1, 1, x.max()], yticks=[0, 0.5, 1])
    axes.grid(alpha=0.4)
    axes.legend(loc="lower right")
    ends = "; ".join(f"{name} gives {mu[-1]:.2f}" for name, mu in memberships.items())
    return Picture(figure, f"Both curves rise between the centers. At x = {x[-1]:g}, {ends}.")


def contest(excess: Mapping[str, Mapping[str, Floats]]) -> Picture:
    """Draw the mean of each method's trials, with two standard errors, for each data set."""
    title = "Cooling beats one start, but not k-means++ restarts"
    figure, row = panels(title, list(excess), height=3.4, sharey=True)
    figure.supxlabel("J above the least found (%)", fontsize="medium")
    said = []
    for axes, (data, methods) in zip(row, excess.items(), strict=True):
        means, margins = mean_and_margin(list(methods.values()), ddof=1)
        axes.errorbar(means, list(methods), xerr=margins, fmt="o", color=INK, capsize=5)
        axes.axvline(0, color=GRAY, linewidth=1)
        rows = zip(methods, means, margins, strict=True)
        results = [f"{method} {mean:.1f} ± {margin:.1f}" for method, mean, margin in rows]
        said.append(f"{data}: {', '.join(results)}")
    row[0].set(ylim=(len(methods) - 0.5, -0.5))
    return Picture(figure, f"Mean percent above the least J. {'. '.join(said)}.")

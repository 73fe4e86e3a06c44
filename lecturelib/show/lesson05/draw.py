"""The figures of lesson 05."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

import lecturelib as ll

from ...inputs import Floats, Integers
from .. import Picture, canvas, mark_centers, panels, scatter_groups, scatter_memberships
from ..plots import listed
from ..style import BILL, FLIPPER, GRAY, INK, STYLES
from .triangle import cost_triangle


def near_twins(points: Floats, labels: Integers, pair: list[int]) -> Picture:
    """Draw crisp clusters, and ring two points."""
    figure, axes = canvas("A border runs between two nearly equal birds", BILL, FLIPPER, height=3.5)
    for group in scatter_groups(axes, points, labels):
        group.set_alpha(0.45)
    for group in scatter_groups(axes, points[pair], labels[pair], order=range(3)):
        group.set(sizes=[130], edgecolor=INK, linewidth=1.2)
    x, y = points[pair].mean(axis=0)
    axes.scatter(x, y, s=2000, facecolors="none", edgecolors=INK, linewidths=2)
    alt = "Three clusters of penguins. A ring holds two neighbors in different clusters."
    return Picture(figure, alt)


def segment(v: Sequence[float], exponents: Sequence[float]) -> Picture:
    """Draw one point's cost against its membership in the first of two clusters."""
    title = "With an exponent above 1, the point is shared"
    if max(exponents) <= 1:
        title = "A straight line is lowest at one end"
    figure, axes = canvas(title, "membership µ in the first cluster", "cost", height=3.2)
    mu = np.linspace(0, 1, 1001)
    lows = []
    for p, style in zip(exponents, STYLES, strict=False):
        cost = mu**p * v[0] + (1 - mu) ** p * v[1]
        [curve] = axes.plot(mu, cost, style, label="weight µ" if p == 1 else f"exponent {p:g}")
        axes.plot(mu[cost.argmin()], cost.min(), "*", markersize=20, color=curve.get_color())
        lows.append(f"with exponent {p:g} it is least at {mu[cost.argmin()]:.2f}")
    axes.set_ylim(bottom=0)
    axes.legend(loc="upper right")
    return Picture(figure, f"Cost against membership from 0 to 1: {'; '.join(lows)}.")


def triangle(v: Sequence[float]) -> Picture:
    """Draw the linear cost over the memberships in three clusters."""
    figure, [axes] = panels("A linear cost is least at a vertex", [""], height=3.5)
    least = cost_triangle(axes, v)(1)
    axes.set_title(f"darker is lower; {least}")
    return Picture(figure, f"A triangle of memberships in straight bands of cost, {least}.")


def multiplier(v: Sequence[float]) -> Picture:
    """Draw two memberships' cost at p = 2: its level curves, and the slopes of its two terms."""
    subtitles = ["curves of equal cost", "slopes of the two terms"]
    figure, (left, right) = panels("The cost is least where the slopes are equal", subtitles)
    mu = np.linspace(0, 1, 101)
    best = ll.memberships(v, p=2)
    cost = v[0] * mu**2 + v[1] * mu[:, None] ** 2
    least_cost = best**2 @ v
    slope = 2 * v[0] * best[0]
    left.contour(mu, mu, cost, least_cost * np.array([0.25, 1, 2.5]), colors=GRAY).clabel()
    left.plot(mu, 1 - mu, color=INK, label="sum is 1")
    right.plot(mu, 2 * v[0] * mu, label=f"{2 * v[0]:g}µ₁")
    right.plot(mu, 2 * v[1] * (1 - mu), "--", label=f"{2 * v[1]:g}µ₂")
    right.axhline(slope, color=GRAY, linestyle=":", label=f"both {slope:g}")
    for axes, height, name in [(left, best[1], "membership µ₂"), (right, slope, "slope")]:
        axes.plot(best[0], height, "*", markersize=20, color=INK)
        axes.set(xlabel="membership µ₁", ylabel=name)
        axes.legend(loc="upper right")
    alt = f"A level curve touches the line at ({listed(best)}), where both slopes are {slope:g}."
    return Picture(figure, alt)


def fuzzy_penguins(points: Floats, mu: Floats, centers: Floats) -> Picture:
    """Draw each penguin with the look of its strongest cluster, paler where that is weak."""
    figure, axes = canvas("Membership fades toward the borders", BILL, FLIPPER, height=3.6)
    scatter_memberships(axes, points, mu)
    mark_centers(axes, centers)
    alt = "Three fuzzy clusters of penguins, solid near the centers and pale between them."
    return Picture(figure, alt)


def doubt(largest: Floats, misplaced: Any) -> Picture:
    """Draw the share of misplaced points in bands of their largest membership."""
    title = "Most mistakes have a largest membership below 0.7"
    figure, axes = canvas(title, "largest membership", "birds misplaced (%)", height=3.2)
    names = ["below 0.5", "0.5 to 0.7", "0.7 to 0.9", "0.9 and above"]
    band = np.digitize(largest, [0.5, 0.7, 0.9])
    sizes = np.bincount(band, minlength=len(names))
    wrong = np.bincount(band[misplaced], minlength=len(names))
    counts = [f"{a} of {b}" for a, b in zip(wrong, sizes, strict=True)]
    axes.bar_label(axes.bar(names, 100 * wrong / np.maximum(sizes, 1), width=0.6), counts)
    axes.margins(y=0.15)
    bars = "; ".join(f"{name}, {count}" for name, count in zip(names, counts, strict=True))
    return Picture(figure, f"Misplaced birds by their largest membership: {bars}.")


def along_a_line(x: Floats, mu: Floats, centers: Sequence[float]) -> Picture:
    """Draw the memberships of points on a line."""
    title = "Far from both centers, the memberships return toward 1/2"
    figure, axes = canvas(title, "position of the point", "membership", height=3.2)
    axes.axhline(0.5, color=GRAY, linewidth=0.8)
    for column, center, style in zip(mu.T, centers, STYLES, strict=False):
        axes.plot(x, column, style, label=f"center at {center:g}")
    axes.legend(loc="upper right")
    alt = f"Two curves peak at the centers, cross at 1/2, and end at {listed(mu[-1], '.2f')}."
    return Picture(figure, alt)


def weights(functions: Mapping[str, Callable[[float], Any]]) -> Picture:
    """Draw weight functions, each scaled to end at 1."""
    figure, axes = canvas("Many weights are convex", "membership µ", "f(µ) / f(1)", height=3.2)
    mu = np.linspace(0, 1, 101)
    axes.plot(mu, mu, color=GRAY, linewidth=1, label="µ")
    for (name, f), style in zip(functions.items(), STYLES, strict=False):
        axes.plot(mu, [float(f(t) / f(1)) for t in mu], style, label=name)
    axes.legend(loc="upper left")
    alt = f"The weights {', '.join(functions)} all rise from 0 to 1 and lie below the diagonal."
    return Picture(figure, alt)

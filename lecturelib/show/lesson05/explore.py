"""The explorers of lesson 05."""

from collections.abc import Sequence

import numpy as np

import lecturelib as ll

from ...inputs import Floats
from .. import GRAY, Explorer, mark_centers, panels, slider
from ..plots import redraw_memberships
from ..style import BILL
from .triangle import cost_triangle

EXPONENTS = [1, 1.05, 1.1, 1.2, 1.3, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10]


def triangle(v: Sequence[float]) -> Explorer:
    """Show one point's cost over the membership triangle, beside the weight µ^p."""
    title = "As p leaves 1, the least cost leaves the vertex"
    figure, (left, right) = panels(title, ["", ""], height=3.6, width_ratios=[2, 3])
    mu = np.linspace(0, 1, 101)
    left.plot(mu, mu, color=GRAY, linewidth=1)
    [curve] = left.plot(mu, mu)
    left.set(xlabel="membership µ", ylabel="weight", xticks=[0, 1], yticks=[0, 1])
    shade = cost_triangle(right, v)

    def update(p: float) -> str:
        curve.set_ydata(mu**p)
        left.set_title(f"µ to the power {p:g}")
        least = shade(p)
        right.set_title(least)
        return f"The weight at p = {p:g}, and a triangle of memberships shaded by cost, {least}."

    return Explorer(figure, update, p=slider("exponent p", EXPONENTS, 1.5))


def exponent(points: Floats) -> Explorer:
    """Show three fuzzy clusters of the standardized penguins under a choice of p."""
    title = "The larger p is, the more evenly each bird is shared"
    figure, (left, right) = panels(title, ["", ""], height=3.6, width_ratios=[3, 2])
    start = np.array([[-1, -1], [1, -0.5], [0.5, 1]])  # In the order of the species' colors.
    results = {p: ll.fuzzy_c_means(points, 3, p=p, init=start) for p in EXPONENTS}
    crosses = mark_centers(left, start)
    left.set(xlabel=BILL, ylabel="flipper (standardized)", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    edges = np.linspace(1 / 3, 1, 11)
    bars = right.stairs(np.zeros(10), edges, fill=True, color=GRAY)
    right.set(xlabel="largest membership", ylabel="birds", ylim=(0, len(points)), yticks=[0, 300])
    right.set_xticks([1 / 3, 2 / 3, 1], ["1/3", "2/3", "1"])

    def update(p: float) -> str:
        redraw_memberships(left, points, results[p].memberships)
        crosses.set_offsets(results[p].centers)
        largest = results[p].memberships.max(axis=1)
        bars.set_data(np.histogram(largest, edges)[0])
        right.set_title(f"mean {largest.mean():.2f}")
        return f"The penguins at p = {p:g}. The mean largest membership is {largest.mean():.2f}."

    return Explorer(figure, update, p=slider("exponent p", EXPONENTS, 1.5))

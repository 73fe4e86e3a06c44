"""The explorer of lesson 06."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import COLORS, GRAY, INK, MARKERS, Explorer, options, panels, slider
from .draw import Weights

WEIGHTS: Weights = {
    "µ² + µ³": lambda mu: mu**2 + mu**3,
    "µ²": lambda mu: mu**2,
    "exp(µ) − 1": np.expm1,
    "5µ³": lambda mu: 5 * mu**3,
    "1 − cos µ": lambda mu: 1 - np.cos(mu),
    "√µ": np.sqrt,
    "µ² + 2µ": lambda mu: mu**2 + 2 * mu,
}
TIED = np.array([1 / 2, 1 / 4])  # the two options' memberships at c = 1


def rescaling() -> Explorer:
    """Show two tied options, with memberships 1/2 and 1/4, as both are rescaled by c."""
    title = "Two options tie at c = 1. Do they stay tied?"
    figure, (left, right) = panels(title, ["", ""], height=3.6)

    mu = np.linspace(0, 1, 101)
    [curve] = left.plot(mu, mu, color=GRAY)
    [rings] = left.plot(TIED, TIED, "o", color=GRAY, markerfacecolor="white", markersize=8)
    rings.set_label("at c = 1")
    dots = []
    for j in range(2):
        [dot] = left.plot([], [], MARKERS[j], color=COLORS[j], markersize=11)
        dot.set_label(f"option {j + 1}")
        dots.append(dot)
    left.set(xlabel="membership", ylabel="weight / f(1)", ylim=(-0.05, 1.05))
    left.set(xticks=[0, 1], yticks=[0, 1])
    left.legend(loc="upper left", borderaxespad=0, handletextpad=0, labelspacing=0.2)

    factors = np.linspace(0.1, 2, 96)
    right.axhline(1, color=GRAY, linewidth=1, linestyle=":")
    [path] = right.plot(factors, factors, color=COLORS[2])
    [here] = right.plot([], [], "D", color=INK, markersize=9)
    right.set(xlabel="rescaling factor c", ylabel="cost 1 / cost 2", ylim=(0.82, 1.18))
    right.set(xticks=[0, 1, 2], yticks=[0.9, 1, 1.1])

    def update(weight: str, c: float) -> str:
        f = WEIGHTS[weight]
        curve.set_ydata(f(mu) / f(1))
        rings.set_ydata(f(TIED) / f(1))
        for dot, moved in zip(dots, c * TIED, strict=True):
            dot.set_data([moved], [f(moved) / f(1)])

        first, second = _growth(f, factors)
        path.set_ydata(first / second)
        first, second = _growth(f, c)
        ratio = first / second
        here.set_data([c], [ratio])

        left.set_title(f"weights × {first:.4g} and × {second:.4g}")
        right.set_title(f"{ratio:.3f}: {_verdict(ratio)}")
        return (
            f"Memberships 1/2 and 1/4, rescaled by {c:g}, on the curve of {weight}. "
            f"The ratio of the two costs is {ratio:.3f}: {_verdict(ratio)}."
        )

    factor = slider("factor c", [tenths / 10 for tenths in range(1, 21)], 1.6)
    return Explorer(figure, update, weight=options("weight f", list(WEIGHTS)), c=factor)


def _growth(f: Callable[[Any], Any], c: Any) -> list[Any]:
    """The factor by which each option's weight grows, for one c or an array of them."""
    return [f(c * mu) / f(mu) for mu in TIED]


def _verdict(ratio: float) -> str:
    if np.isclose(ratio, 1):
        return "a tie"
    return "option 2 costs less" if ratio > 1 else "option 1 costs less"

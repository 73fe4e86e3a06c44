"""The figures of lesson 07."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lecturelib.result import Clustering

from ...inputs import Floats
from .. import GRAY, INK, MARKERS, Picture, canvas, mark_centers, panels, scatter_memberships
from ..plots import listed
from ..style import BILL, FLIPPER, STYLES


def corners(f: Callable[[Floats], Floats], knots: Floats) -> Picture:
    """Draw a weight made of straight pieces, beside the parabola that it follows."""
    title = "A continuous weight with no derivative at its corners"
    figure, axes = canvas(title, "membership µ", "weight f(µ)", height=3.2)
    mu = np.linspace(0, 1, 257)
    axes.plot(mu, mu**2, ":", color=GRAY, label="µ²")
    axes.plot(knots, f(knots), "o-", label="straight pieces")
    axes.set_xticks([0, 1 / 8, 1 / 4, 1 / 2, 1], ["0", "1/8", "1/4", "1/2", "1"])
    axes.legend(loc="upper left")
    return Picture(figure, "Straight lines join points of the parabola at 1, 1/2, 1/4 and so on.")


def ripples(mu: Floats, ratios: Mapping[str, Floats]) -> Picture:
    """Draw f(cµ)/f(µ) against µ for several c."""
    title = "The ratio is constant for c = 1/2, and not for c = 2/3"
    figure, axes = canvas(title, "membership µ", "f(cµ) / f(µ)", height=3.2)
    for (name, ratio), style in zip(ratios.items(), STYLES, strict=False):
        axes.plot(mu, ratio, style, label=name)
    figure.legend(loc="outside right center")
    words = [f"for {name}, from {x.min():.2f} to {x.max():.2f}" for name, x in ratios.items()]
    return Picture(figure, f"The range of the growth factor over µ: {'; '.join(words)}.")


def fractions(denominators: Sequence[int]) -> Picture:
    """Draw the points of g that are known, for fractions up to each denominator."""
    title = "The known values of g fill in one line"
    subtitles = [f"n up to {most}" if most > 1 else "whole numbers" for most in denominators]
    figure, row = panels(title, subtitles, height=3.1, sharey=True)
    t = np.linspace(0, 2, 1200)
    for axes, most in zip(row, denominators, strict=True):
        known = np.unique([m / n for n in range(1, most + 1) for m in range(2 * n + 1)])
        axes.plot(t, t + _waves(t, known), "C1", linewidth=1.5)
        axes.plot(known, known, "C0o", markersize=9 / most**0.45)
        axes.set(xlabel="t", xticks=[0, 1, 2])
    row[0].set_yticks([0, 1, 2], ["0", "g(1)", "2g(1)"])
    row[0].set_ylabel("g(t)")
    return Picture(figure, "Dots on a line grow denser, and a wavy curve through them flattens.")


def _waves(t: Floats, zeros: Floats) -> Floats:
    """One sine wave between each two neighboring zeros. A shorter wave is also a lower one."""
    waves_so_far = np.interp(t, zeros, np.arange(len(zeros)))
    lengths = np.diff(zeros)
    which = np.minimum(waves_so_far.astype(int), len(lengths) - 1)
    return 0.35 * lengths[which] * np.sin(2 * np.pi * waves_so_far)


def clusterings(points: Floats, results: Mapping[str, Clustering]) -> Picture:
    """Draw the same points clustered under each weight."""
    title = "The clusters are alike, but not equally fuzzy"
    figure, row = panels(title, list(results), height=3.1, sharex=True, sharey=True)
    for axes, result in zip(row, results.values(), strict=True):
        scatter_memberships(axes, points, result.memberships, size=13)
        crosses = mark_centers(axes, result.centers)
        crosses.set_sizes([70])
        axes.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    figure.supxlabel(BILL, fontsize=13)
    figure.supylabel(FLIPPER, fontsize=12)
    largest = [result.memberships.max(axis=1) for result in results.values()]
    means = listed(np.mean(largest, axis=1), ".2f")
    alt = f"Penguin clusters under {', '.join(results)}. The largest membership averages {means}."
    return Picture(figure, alt)


def disagreement(pairs: Mapping[str, tuple[Floats, Floats]]) -> Picture:
    """Draw, for each weight, renormalized minus solved memberships against the solved ones."""
    title = "Only for the power is renormalizing the same as solving again"
    figure, row = panels(title, list(pairs), height=3.3, sharex=True, sharey=True)
    words = []
    for axes, (name, (rescaled, solved)) in zip(row, pairs.items(), strict=True):
        axes.axhline(0, color=GRAY, linewidth=1, zorder=0)
        errors = rescaled - solved
        axes.scatter(solved, errors, s=14, color=INK)
        axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
        words.append(f"{np.abs(errors).max():.2f} under {name}")
    figure.supxlabel("membership in the first cluster, solved again", fontsize=13)
    row[0].set_ylabel("renormalized − solved")
    return Picture(figure, f"Each bird's error from renormalizing is at most {', '.join(words)}.")


def collapse(exponents: Floats, spreads: Floats, bound: float, gaps: Any = None) -> Picture:
    """Draw how far the centers lie from the mean, and from one another, against the exponent."""
    title = "On the wine data, the centers merge as p grows"
    figure, axes = canvas(title, "exponent p", "standardized distance", height=3.5)
    axes.plot(exponents, spreads, "o-", label="farthest center to the mean")
    alt = f"At p = {listed(exponents)} the farthest center is {listed(spreads)} from the mean."
    if gaps is not None:
        axes.plot(exponents, gaps, "s--", label="between the two closest centers")
        alt += f" The two closest centers are {listed(gaps)} apart."
    axes.axvline(bound, color=INK, linestyle=":", linewidth=1.5, label=f"bound {bound:.2f}")
    axes.legend(loc="lower left")
    return Picture(figure, alt)


def dimensions(counts: Sequence[int], spreads: Mapping[str, Sequence[float]]) -> Picture:
    """Draw how far the centers lie from the mean, against the number of features."""
    title = "The polynomial delays the collapse, and so does a smaller p"
    figure, axes = canvas(title, "number of features d", "farthest center from mean", height=3.3)
    for j, (name, spread) in enumerate(spreads.items()):
        axes.plot(counts, spread, STYLES[j], marker=MARKERS[j], label=name)
    figure.legend(loc="outside right center")
    words = [f"{listed(spread)} under {name}" for name, spread in spreads.items()]
    alt = f"In {listed(counts, 'd')} dimensions the farthest center is at {'; '.join(words)}."
    return Picture(figure, alt)

"""The figures of lesson 10. All but the race serve the student's own table too."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...distances import standardize
from ...inputs import Floats
from .. import COLORS, GRAY, MARKERS, Picture, canvas, mark_centers, panels
from ..plots import as_text, listed

ROWS = 13  # as many named rows as a figure has room for


def _shortened(name: str) -> str:
    return name if len(name) <= 28 else name[:27] + "…"


def _named_rows(title: str, xlabel: str, names: Sequence[Any]) -> Any:
    """Return a figure and axes with one labeled row for each name."""
    figure, axes = canvas(title, xlabel, "", height=max(2.6, 1.1 + 0.22 * len(names)))
    labels = [as_text(_shortened(str(name))) for name in names]
    axes.set(yticks=range(len(names)), yticklabels=labels, ylim=(len(names) - 0.5, -0.5))
    return figure, axes


def columns(numbers: pd.DataFrame) -> Picture:
    """Draw each column as a strip of points from its least value to its greatest."""
    shown = numbers.iloc[:, :ROWS]
    title = "Each column has its own range"
    if numbers.shape[1] > ROWS:
        title += f" (first {ROWS} of {numbers.shape[1]})"
    figure, axes = _named_rows(title, "from the least value to the greatest", list(shown))

    low = shown.min()
    high = shown.max()
    varies = standardize(shown).any(axis=0)  # by more than rounding error
    across = (shown - low) / (high - low).where(varies, np.inf)
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, shown.shape)
    axes.scatter(across, np.arange(shown.shape[1]) + jitter, s=6, color=GRAY)
    ranges = [f"{low[name]:,.6g} to {high[name]:,.6g}" for name in shown]
    axes.secondary_yaxis("right").set_yticks(range(len(ranges)), ranges)
    axes.set_xticks([])
    told = "; ".join(f"{name}, {span}" for name, span in zip(shown, ranges, strict=True))
    return Picture(figure, f"A strip of points for each column. The ranges are: {told}.")


def choice_of_k(survey: pd.DataFrame) -> Picture:
    """Draw the objective and the Xie–Beni index against k."""
    J = survey["J"]
    index = survey["XB"].dropna()
    verdict = f"is lowest at k = {index.idxmin()}" if len(index) else "finds no distinct centers"
    subtitles = ["k-means: look for an elbow", "fuzzy c-means: look for the least"]
    figure, (left, right) = panels(f"The Xie–Beni index {verdict}", subtitles, height=3.2)
    left.plot(J, "o-")
    right.plot(index, "s-", color=COLORS[1])
    for axes, label in [(left, "objective J"), (right, "Xie–Beni index")]:
        axes.set(xlabel="number of clusters k", xticks=survey.index, ylabel=label, ylim=(0, None))
    alt = f"For k from 1 up, J is {listed(J, '.0f')}. Beside it, the Xie–Beni index {verdict}."
    return Picture(figure, alt)


def choice_of_p(coefficients: Mapping[float, float], k: int) -> Picture:
    """Draw the partition coefficient against p, above its floor of 1 / k."""
    title = "As p grows, the memberships say less"
    figure, axes = canvas(title, "exponent p", "partition coefficient", height=3.2)
    axes.plot(list(coefficients), list(coefficients.values()), "o-")
    axes.axhline(1 / k, color=GRAY, linestyle="--", linewidth=1.2, label=f"every membership 1/{k}")
    axes.set_ylim(0, 1.05)
    axes.legend(loc="lower left")
    exponents = listed(list(coefficients), "g")
    values = listed(list(coefficients.values()), ".2f")
    return Picture(figure, f"For p = {exponents}, the partition coefficient is {values}.")


def race(k_means: Sequence[float], climb: Floats, samples: int) -> Picture:
    """Draw J against the passes over the data, for k-means and for a climb from one start."""
    title = "The climb needs hundreds of times as many passes"
    figure, axes = canvas(title, "passes over the data", "objective J", height=3.3)
    climb = np.append(climb, climb[-1])  # the last round makes no move, but it counts
    passes = 1 + samples * np.arange(len(climb))
    axes.plot(np.arange(1, len(k_means) + 1), k_means, "o-", label="k-means")
    axes.plot(passes, climb, "--", label="hill climbing")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.legend(loc="upper right")
    ends = f"{k_means[-1]:.0f} in {len(k_means)} passes, and the climb to {climb[-1]:.0f}"
    return Picture(figure, f"From J = {climb[0]:.0f}, k-means falls to {ends} in {passes[-1]:,}.")


def _principal_plane(points: Floats) -> tuple[Floats, float]:
    """Return the first two principal axes as columns, and their share of the variance."""
    _, spreads, directions = np.linalg.svd(points, full_matrices=False)
    plane = np.zeros((points.shape[1], 2))  # with one feature, the second axis stays 0
    for j, direction in enumerate(directions[:2]):
        # A direction's sign is arbitrary. Fixing it gives the same picture on every machine.
        largest = np.abs(direction).round(9).argmax()
        plane[:, j] = direction * np.sign(direction[largest])
    return plane, np.sum(spreads[:2] ** 2) / np.sum(spreads**2)


def _looks(labels: np.ndarray, k: int, classes: Any) -> np.ndarray:
    """Number each cluster's color and marker: those of its largest class, unless two share one."""
    if classes is not None:
        largest = pd.crosstab(labels, np.asarray(classes)).to_numpy().argmax(axis=1)
        if len(set(largest)) == k:
            return largest % len(COLORS)
    return np.arange(3, 3 + k) % len(COLORS)  # the first three are the penguins' species


def flattened(points: Floats, mu: Floats, centers: Floats, classes: Any = None) -> Picture:
    """Draw fuzzy clusters along the two directions in which the centered points spread most."""
    plane, share = _principal_plane(points)
    title = f"The clusters, in a view that keeps {share:.0%} of the variance"
    figure, axes = canvas(title, "first principal component", "second component", height=3.5)
    labels = mu.argmax(axis=1)
    looks = _looks(labels, len(centers), classes)
    size = 48 if len(points) < 999 else 8
    for j in np.unique(labels):
        x, y = (points[labels == j] @ plane).T
        style: Any = dict(color=COLORS[looks[j]], marker=MARKERS[looks[j]], s=size)
        axes.scatter(x, y, alpha=mu[labels == j, j] ** 2, lw=0, **style)
        axes.scatter([], [], label=f"cluster {j}", **style)  # in full color, for the legend
    mark_centers(axes, centers @ plane)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), ncols=1 + len(centers) // 9)
    sizes = listed(np.bincount(labels), "d")
    return Picture(figure, f"Clusters of {sizes} points in a plane, pale where membership is weak.")


def variance_left(shares: Mapping[str, float]) -> Picture:
    """Draw the share of each column's variance that is left within the clusters, least first."""
    names = sorted(shares, key=shares.__getitem__)[:ROWS]
    title = "The clusters explain some columns better than others"
    figure, axes = _named_rows(title, "variance left within clusters (%)", names)
    bars = axes.barh(range(len(names)), [100 * shares[name] for name in names], 0.7, color=GRAY)
    axes.bar_label(bars, fmt="{:.0f}", padding=3, fontsize=12)
    axes.set_xlim(0, 108)
    first, last = (f"{shares[name]:.0%} for {name}" for name in (names[0], names[-1]))
    return Picture(figure, f"Bars of the variance left within clusters, from {first} to {last}.")

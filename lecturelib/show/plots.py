"""Ways to draw clustered points that several lessons share. Each draws on the axes it is given."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from .style import COLORS, INK, LIGHT, MARKERS


def as_text(label: object) -> str:
    """Return a label that Matplotlib prints as it is, and does not read as mathematics."""
    return str(label).replace("$", r"\$")


def by_species(centers: ArrayLike) -> list[int]:
    """Order three centers, given as (bill, flipper), as Adelie, Chinstrap and Gentoo.

    >>> by_species([[47, 217], [49, 196], [39, 190]])
    [2, 1, 0]
    """
    bill, flipper = np.asarray(centers).T
    *others, gentoo = flipper.argsort().tolist()
    return [*sorted(others, key=lambda j: bill[j]), gentoo]


def scatter_groups(
    axes: Axes,
    points: ArrayLike,
    labels: ArrayLike,
    *,
    order: Sequence[Any] | None = None,
    name: str = "{}",
    size: float = 28,
) -> list[PathCollection]:
    """Draw two-dimensional points with a color and a marker for each label.

    `order` fixes which label gets which look, and `name` formats it for `axes.legend()`.
    """
    points = np.asarray(points)
    labels = np.asarray(labels)
    if order is None:
        order = np.unique(labels).tolist()
    return [
        axes.scatter(
            points[labels == label, 0],
            points[labels == label, 1],
            s=size,
            color=COLORS[j % len(COLORS)],
            # The shift gives a new pair of color and marker once the colors run out.
            marker=MARKERS[(j + j // len(COLORS)) % len(MARKERS)],
            edgecolors="white",
            linewidths=0.4,
            label=name.format(as_text(label)),
        )
        for j, label in enumerate(order)
    ]


def scatter_memberships(
    axes: Axes, points: ArrayLike, memberships: ArrayLike, *, size: float = 34
) -> list[PathCollection]:
    """Draw each point with the look of its strongest cluster, fading to hollow at a tie of all."""
    memberships = np.asarray(memberships)
    k = memberships.shape[1]
    labels = memberships.argmax(axis=1)
    # The largest membership runs from 1/k to 1, and the strength from 0 to 1.
    largest = memberships.max(axis=1, keepdims=True)
    strength = np.clip((k * largest - 1) / max(k - 1, 1), 0, 1)
    groups = scatter_groups(axes, points, labels, order=range(k), name="cluster {}", size=size)
    for j, group in enumerate(groups):
        color = to_rgba_array(COLORS[j % len(COLORS)])
        faded = 1 - strength[labels == j] * (1 - color)
        group.set(facecolor=faded, edgecolor=color, linewidth=0.7)
    return groups


def redraw_memberships(axes: Axes, points: ArrayLike, memberships: ArrayLike) -> None:
    """Draw memberships in place of the last ones, for an explorer."""
    for group in list(axes.collections):
        if str(group.get_label()).startswith("cluster "):
            group.remove()
    scatter_memberships(axes, points, memberships, size=26)


def mark_centers(axes: Axes, centers: ArrayLike, *, label: str = "centers") -> PathCollection:
    """Draw two-dimensional centers as large crosses, above the points."""
    x, y = np.asarray(centers).T
    return axes.scatter(
        x, y, s=200, marker="X", color=INK, edgecolors="white", zorder=5, label=label
    )


def listed(numbers: ArrayLike, form: str = ".1f") -> str:
    """Return numbers as rounded text, for alt text."""
    return ", ".join(format(number, form) for number in np.ravel(numbers))


def mean_and_margin(results: Any, ddof: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean along the last axis, and two standard errors of it."""
    count = np.shape(results)[-1]
    standard_error = np.std(results, axis=-1, ddof=ddof) / count**0.5
    return np.mean(results, axis=-1), 2 * standard_error


def blocks(axes: Axes, widths: ArrayLike, heights: ArrayLike, names: Sequence[str]) -> None:
    """Draw a weighted mean as blocks side by side.

    The widths sum to 1, so the mean is both the total area and the height of the dashed line.
    """
    widths = np.asarray(widths)
    heights = np.asarray(heights)
    middles = widths.cumsum() - widths / 2
    colors = [LIGHT[i % len(LIGHT)] for i in range(len(widths))]
    axes.bar(middles, heights, widths, color=colors, edgecolor=INK, linewidth=1)
    axes.axhline(widths @ heights, color=INK, ls="--", lw=1.8)
    for name, x, width in zip(names, middles, widths, strict=True):
        if width > 0:
            axes.annotate(as_text(name), (x, 0), (0, 6), textcoords="offset points", ha="center")

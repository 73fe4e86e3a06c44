"""The figures of lesson 00. A point is (flipper length, bill length), and the bill goes across."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Ellipse, Polygon
from numpy.typing import ArrayLike, NDArray

from .. import COLORS, GRAY, INK, Picture, by_species, canvas, panels
from ..plots import scatter_groups, scatter_memberships

AXES = ("bill length (mm)", "flipper length (mm)")


def penguin() -> Picture:
    """A penguin from the side, with its bill and its flipper marked."""
    figure, [axes] = panels("The bill is the beak, and the flipper is the wing", [""], height=3.6)
    bill = [(0.75, 8.05), (2.3, 7.6), (0.75, 7.45)]
    flipper = [(-0.5, 6), (-1.3, 5.9), (-2.3, 4.3), (-2.9, 2.1), (-1.5, 3.4), (-0.5, 4.9)]
    back_to_front = [
        Ellipse((0.7, 0.2), 2.2, 0.45, color=GRAY),  # foot
        Polygon([(-1.3, 1.8), (-2.5, 0.2), (-0.4, 0.6)], color=INK),  # tail
        Ellipse((0, 3.8), 3.9, 7, color=INK),  # body
        Ellipse((0.6, 3.55), 2.6, 5.9, facecolor="white", edgecolor=INK),  # belly
        Polygon(bill, color=COLORS[4]),
        Circle((0, 7.7), 1.1, color=INK),  # head
        Circle((0.45, 8), 0.15, color="white"),  # eye
        Polygon(flipper, facecolor=COLORS[5], edgecolor="white"),
    ]
    for shape in back_to_front:
        axes.add_patch(shape)
    _measure(axes, (1.05, 8.55), (2.45, 8.15))
    axes.text(2.8, 8.3, "bill length,\nabout 45 mm", va="center", size=15)
    _measure(axes, (-1.9, 6.4), (-3.6, 2.3))
    axes.text(-3.3, 5, "flipper length,\nabout 200 mm", ha="right", va="center", size=15)
    axes.set(xlim=(-9, 9), ylim=(-0.2, 9.3), aspect="equal")
    axes.set_axis_off()
    alt = (
        "A penguin from the side. Arrows mark the length of its bill, or beak, and of its flipper."
    )
    return Picture(figure, alt)


def _measure(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    arrow = {"arrowstyle": "<->", "color": INK, "linewidth": 1.8, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", start, end, arrowprops=arrow)


def unlabeled(points: NDArray) -> Picture:
    """The points with nothing to tell them apart."""
    figure, axes = canvas(f"{len(points)} penguins, and nobody has named the groups", *AXES)
    axes.scatter(points[:, 1], points[:, 0], s=28, color=GRAY, edgecolors="white", linewidths=0.4)
    return Picture(
        figure, "Gray points form groups at the lower left, upper right and lower right."
    )


def species(points: NDArray, classes: ArrayLike) -> Picture:
    """The points marked by species."""
    figure, axes = canvas("Three species, which overlap at their edges", *AXES)
    scatter_groups(axes, points[:, ::-1], classes)
    axes.legend(loc="upper left")
    alt = "Gentoos have long flippers. Of the rest, Adelies have short bills and Chinstraps long."
    return Picture(figure, alt)


def rivals(points: NDArray, clusterings: Mapping[str, ArrayLike]) -> Picture:
    """Several clusterings side by side."""
    figure, row = panels("The same penguins, marked by cluster", [*clusterings], sharey=True)
    for axes, clusters in zip(row, clusterings.values(), strict=True):
        _, numbers = np.unique(clusters, return_inverse=True)
        looks = 3 + numbers  # the first three looks belong to the species
        scatter_groups(axes, points[:, ::-1], looks, order=range(looks.max() + 1), size=32)
        axes.set_xlabel(AXES[0])
    row[0].set_ylabel(AXES[1])
    return Picture(figure, f"The scatter plot once for each clustering: {', '.join(clusterings)}.")


def shared(points: NDArray, memberships: NDArray) -> Picture:
    """A fuzzy clustering, in which an undecided point is pale."""
    figure, axes = canvas("Pale penguins belong partly to more than one cluster", *AXES)
    centers = [np.average(points[:, ::-1], axis=0, weights=column) for column in memberships.T]
    scatter_memberships(axes, points[:, ::-1], memberships[:, by_species(centers)])
    return Picture(figure, "Points are colored in the middle of a group, and pale between groups.")

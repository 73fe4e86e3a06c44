"""The answer checks of the primer."""

from functools import partial
from typing import Any

import numpy as np

from ..exercises import Function, Verdict, compare, compare_function, exercise

POINTS = np.array([[38, 180], [40, 190], [46, 210], [48, 220]])


@exercise
def spread(answer: Any) -> Verdict:
    """Exercise P.1."""
    squares = (POINTS[:, 0] - POINTS[:, 0].mean()) ** 2
    mistakes = {
        "Square the differences before you add them, or they cancel.": 0,
        "Those are the squares. Add them up with .sum().": squares,
    }
    return compare(answer, squares.sum(), mistakes)


@exercise
def group_mean(function: Function) -> Verdict:
    """Exercise P.2."""
    values = np.array([1, 2, 4, 9, 13, 5])
    labels = np.array([0, 1, 0, 1, 0, 2])

    def right(values: Any, labels: Any, label: int) -> float:
        return values[labels == label].mean()

    cases = [(values, labels, label) for label in (0, 1, 2)]
    mistakes: dict[str, Function] = {
        "That is the mean of all the values. Apply the mask first.": lambda x, *_: x.mean()
    }
    return compare_function(function, right, cases, mistakes)


@exercise
def nearest_shop(answer: Any) -> Verdict:
    """Exercise P.3."""
    distances = np.array([[4, 1], [2, 7], [9, 3]])
    mistakes = {
        "That is the nearest house to each shop. Use the other axis.": distances.argmin(axis=0),
        "Those are the distances. For positions, use argmin.": distances.min(axis=1),
    }
    return compare(answer, distances.argmin(axis=1), mistakes)


@exercise
def rescaled(function: Function) -> Verdict:
    """Exercise P.4."""

    def right(table: Any, axis: int | None = 0) -> Any:
        return (table - table.min(axis=axis)) / np.ptp(table, axis=axis)

    unsorted = np.array([[5, -1], [0, 7], [20, 3]])
    mistakes = {"Give min and max an axis.": partial(right, axis=None)}
    return compare_function(function, right, [(POINTS,), (unsorted,)], mistakes)


@exercise
def from_own_center(answer: Any) -> Verdict:
    """Exercise P.5."""
    own_centers = np.array([[39, 185], [39, 185], [47, 215], [47, 215]])
    right = POINTS - own_centers
    return compare(answer, right, {"That is each center minus its bird.": -right})


@exercise
def weighted_bird(answer: Any) -> Verdict:
    """Exercise P.6."""
    total = np.array([3, 1, 1, 0]) @ POINTS
    mistakes = {
        "That is the weighted sum. Divide it by the total weight.": total,
        "Divide by the total weight, and not by the number of birds.": total / 4,
    }
    return compare(answer, total / 5, mistakes)

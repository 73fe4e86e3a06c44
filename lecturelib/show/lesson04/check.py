"""The answer checks of lesson 04."""

from typing import Any

import numpy as np

import lecturelib as ll

from ...inputs import Floats, Integers
from ..equivalence import as_numbers, flat_numbers
from ..exercises import Function, Verdict, compare, compare_function, exercise


def _distances(points: Floats, centers: Floats, norm: int = 2) -> Floats:
    return np.linalg.norm(points[:, None] - centers, ord=norm, axis=2)


@exercise
def by_hand(answer: Any) -> Verdict:
    """Exercise 4.1: where the centers stop."""
    if isinstance(answer, list | tuple) and any(np.size(entry) > 2 for entry in answer):
        return Verdict("Not yet", "Give the two centers, one number each, and not their clusters.")
    mistakes = {
        "That is after one round. Assign again: do any points change cluster?": [1, 39 / 4],
        "Those are the clusters' sums. Divide each by its size.": [9, 31],
    }
    then = "Two points changed sides in the second round, and none in the third."
    return compare(np.sort(flat_numbers(answer)), [9 / 3, 31 / 2], mistakes, then=then)


@exercise
def k_means(function: Any) -> Verdict:
    """Exercise 4.2: the centers at which k-means stops."""
    line = np.array([[0.0], [1], [4], [8]])
    level_line = np.array([[30.0, 2], [29, 2], [26, 2], [22, 2], [0, 2]])
    cloud = np.random.default_rng(0).normal(size=(60, 2))
    long_line = np.arange(200.0)[:, None] ** 1.1  # takes dozens of rounds
    cases = [
        (line, line[:2]),
        (level_line, level_line[[0, 1, 4]]),  # one center stays, and no move is positive
        (cloud, cloud[:3]),
        (long_line, long_line[:4]),
    ]

    def run(points: Floats, centers: Floats, rounds: int = 1000) -> ll.Clustering:
        return ll.k_means(points, len(centers), init=centers, max_iter=rounds, tol=0)

    def right(points: Floats, centers: Floats) -> Floats:
        return run(points, centers).centers

    def one_round(points: Floats, centers: Floats) -> Floats:
        return run(points, centers, rounds=1).centers

    def with_labels(points: Floats, centers: Floats) -> tuple[Floats, Integers]:
        found = run(points, centers)
        return found.centers, found.labels

    mistakes: dict[str, Function] = {
        "Those are the starting centers. Replace them with the means.": lambda _, start: start,
        "That is after one round. Repeat until no center moves.": one_round,
        "Return the centers alone.": with_labels,
    }
    return compare_function(function, right, cases, mistakes)


@exercise
def no_square(answer: Any) -> Verdict:
    """Exercise 4.5: the center with the least sum of plain distances."""
    mistakes = {
        "That is the mean, which is best for squared distances. Try moving left.": 10,
        "Halfway between the ends, four of the five points lie to the left. Move left.": 18.5,
        "That is the least sum. Give the center that gives it.": 44,
    }
    then = "It is the median, and it would stay there if 37 became 37,000."
    return compare(answer, np.median([0, 1, 4, 8, 37]), mistakes, then=then)


@exercise
def trap(answer: Any) -> Verdict:
    """Exercise 4.3: any start from which k-means ends above the least objective."""
    corners = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    start = as_numbers(answer)
    if start.shape != (2, 2):
        return Verdict("Not yet", "Give two centers, each with an x and a y: [[x, y], [x, y]].")
    labels = _distances(corners, start).argmin(axis=1)
    if len(set(labels)) < 2:
        return Verdict("Not yet", "One of your centers gets no point. Each needs at least one.")
    found = ll.k_means(corners, 2, init=start).objective
    best = ll.k_means(corners, 2, seed=0).objective
    if np.isclose(found, best):
        return Verdict("Not yet", f"From there k-means finds the best clustering, J = {best:g}.")
    return Verdict("Right", f"k-means stops at J = {found:g}, and the best is {best:g}.")


@exercise
def second_center(answer: Any) -> Verdict:
    """Exercise 4.4: the chance that k-means++ draws the farthest point."""
    distances = np.array([1, 4, 8])
    mistakes = {
        "That weights by distance. Use squared distance.": distances[-1] / distances.sum(),
        "That is a uniform draw. Far points are more likely.": 1 / len(distances),
        "That is a uniform draw from all four points. Far points are more likely.": 1 / 4,
        "The farthest point is the most likely, but it is not certain.": 1,
    }
    then = "A uniform draw from the other three points would give it 0.333."
    return compare(answer, distances[-1] ** 2 / np.sum(distances**2), mistakes, then=then)


@exercise
def repaint(function: Any) -> Verdict:
    """Exercise 4.6: replace each pixel by the nearest color of a palette."""
    rng = np.random.default_rng(0)
    # The first case is short enough to work by hand when a verdict quotes it.
    cases = [
        (np.array([[0.0, 0, 0], [90, 0, 0], [0, 90, 90]]), np.array([[60.0, 0, 0], [30, 30, 30]])),
        (rng.integers(0, 256, (40, 3)).astype(float), rng.integers(0, 256, (6, 3)).astype(float)),
    ]

    def labels(pixels: Floats, palette: Floats) -> Integers:
        return _distances(pixels, palette).argmin(axis=1)

    def right(pixels: Floats, palette: Floats) -> Floats:
        return palette[labels(pixels, palette)]

    def farthest(pixels: Floats, palette: Floats) -> Floats:
        return palette[_distances(pixels, palette).argmax(axis=1)]

    def unsquared(pixels: Floats, palette: Floats) -> Floats:
        return palette[_distances(pixels, palette, norm=1).argmin(axis=1)]

    mistakes: dict[str, Function] = {
        "Those are the labels. Look each one up in the palette.": labels,
        "That is the farthest color. Take the nearest.": farthest,
        "That adds up absolute differences. Add up their squares.": unsquared,
    }
    then = "Try it on the photograph with a palette of your own."
    return compare_function(function, right, cases, mistakes, then=then)

"""The answer checks of lesson 05."""

from functools import partial
from typing import Any

import numpy as np

import lecturelib as ll

from ...inputs import Floats
from ..exercises import Function, Verdict, compare, compare_function, exercise


@exercise
def square_root(answer: Any) -> Verdict:
    """Exercise 5.6: the best membership under the weight √µ."""
    mistakes = {
        "The slope is zero there, but that is the largest cost.": 1 / 17,
        "That end costs 4. Try the other one.": 0,
        "That is the answer for µ². This weight curves the other way.": 0.8,
    }
    return compare(answer, 1, mistakes, then="This weight is not linear, and still never shares.")


@exercise
def three_centers(answer: Any) -> Verdict:
    """Exercise 5.1: memberships from plain distances."""
    distances = np.array([1, 2, 4])
    v = distances**2
    mistakes = {
        "Those are distances. Square them first.": ll.memberships(distances),
        "The nearest center should get the most. Use 1 / v.": v / v.sum(),
        "The nearest center should get the most. Use 1 / distance².": distances / distances.sum(),
        "The proportions are right. Now divide by their sum.": 1 / v,
    }
    then = "Twice as far means a quarter of the membership, at p = 2."
    return compare(answer, list(ll.memberships(v)), mistakes, then=then)


@exercise
def weighted_center(answer: Any) -> Verdict:
    """Exercise 5.2: a center from memberships."""
    x = np.array([0, 4, 10])
    mu = np.array([1, 0.5, 0.25])
    mistakes = {
        "That weights by µ. The weights are µ².": np.average(x, weights=mu),
        "Divide by the sum of the weights, not by the number of points.": np.mean(mu**2 * x),
        "That is the weighted sum. Divide it by the sum of the weights.": mu**2 @ x,
        "That is the plain mean. Weight each point by µ².": x.mean(),
        "Square the memberships in the denominator too.": mu**2 @ x / mu.sum(),
    }
    then = "The far point has a quarter of a membership, and only a sixteenth of a weight."
    return compare(answer, np.average(x, weights=mu**2), mistakes, then=then)


def _centers_after(points: Floats, start: Floats, p: float, rounds: int = 1000) -> Floats:
    return ll.fuzzy_c_means(points, len(start), p=p, init=start, max_iter=rounds, tol=0).centers


def _until_one_is_still(points: Floats, centers: Floats, p: float, *, newest: bool) -> Floats:
    """Stop when the smallest change is tiny, and return the newest centers or the ones before."""
    for _ in range(1000):
        moved = _centers_after(points, centers, p, rounds=1)
        if np.abs(moved - centers).min() < 1e-9:
            break
        centers = moved
    return moved if newest else centers


@exercise
def fuzzy_c_means(function: Any) -> Verdict:
    """Exercise 5.3: the centers at which fuzzy c-means stops."""
    points = np.array([[0.0, 0], [1, 2], [4, 1], [8, 3], [9, 7], [7, 8]])
    # Here the second coordinate never moves, and the two centers' moves add up to 0.
    level_line = np.array([[0.0, 2], [1, 2], [4, 2], [6, 2], [9, 2], [10, 2]])
    cases = [
        (points[:4, :1], points[2:4, :1] + 0.5, 2),
        (level_line, np.array([[4.5, 2], [5.5, 2]]), 2),
        (points, points[::2] + 0.5, 1.5),
    ]

    def with_p_2(points: Floats, start: Floats, _: float) -> Floats:
        return _centers_after(points, start, 2)

    too_soon = "Your loop stops too soon. Test the largest change: np.abs(moved - centers).max()."
    mistakes: dict[str, Function] = {
        "Those have had one round. Repeat until they stop.": partial(_centers_after, rounds=1),
        "That always uses p = 2. Use the p that is given.": with_p_2,
        f"{too_soon} In one test it moves no center.": partial(_until_one_is_still, newest=False),
        f"{too_soon} In one test it does one round.": partial(_until_one_is_still, newest=True),
    }
    return compare_function(function, _centers_after, cases, mistakes, tolerance=1e-4)


@exercise
def objective(function: Any) -> Verdict:
    """Exercise 5.4: the fuzzy objective."""
    rng = np.random.default_rng(0)
    cases = []
    for n, k, features, p in [(3, 2, 1, 2), (6, 3, 2, 1.5)]:
        points = rng.integers(0, 9, (n, features))
        centers = rng.integers(0, 9, (k, features))
        cases.append((points, centers, rng.dirichlet([1] * k, n), p))

    def from_points(formula: Function) -> Function:
        """Give a formula in µ, v and p the arguments of the student's function."""

        def of_case(points: Floats, centers: Floats, mu: Floats, p: float) -> Any:
            v = np.linalg.norm(points[:, None] - centers, axis=2) ** 2
            return formula(mu, v, p)

        return of_case

    wrong = {
        "Raise the memberships to the power p.": lambda mu, v, p: np.sum(mu * v),
        "That always uses p = 2. Use the p that is given.": lambda mu, v, p: np.sum(mu**2 * v),
        "Use squared distances.": lambda mu, v, p: np.sum(mu**p * v**0.5),
        "Those are the points' costs. Add them up.": lambda mu, v, p: np.sum(mu**p * v, axis=1),
        "That adds each column. Use np.sum on it all.": lambda mu, v, p: sum(mu**p * v),
        "Raise only the memberships to the power p.": lambda mu, v, p: np.sum((mu * v) ** p),
        "That is the mean of the terms. J is their sum.": lambda mu, v, p: np.mean(mu**p * v),
    }
    mistakes = {message: from_points(formula) for message, formula in wrong.items()}
    right = from_points(lambda mu, v, p: np.sum(mu**p * v))
    return compare_function(function, right, cases, mistakes)


@exercise
def ninety_percent(answer: Any) -> Verdict:
    """Exercise 5.5: the exponent that splits squared distances 1 and 4 as 0.9 to 0.1."""
    p = 1 + np.log(4) / np.log(9)
    mistakes = {
        "That is p − 1. The formula's exponent is 1 / (p − 1).": p - 1,
        "That is 1 / (p − 1). Now solve for p.": 1 / (p - 1),
        "That is upside down. From 4^(1/(p − 1)) = 9, p − 1 is ln 4 / ln 9.": 1 + 1 / (p - 1),
        "The 1 and 4 are squared already. Do not square them again.": 2 * p - 1,
        "That is for the distances 1 and 2. The formula takes their squares.": (1 + p) / 2,
    }
    return compare(answer, p, mistakes, tolerance=0.006)

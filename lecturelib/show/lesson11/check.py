"""The answer checks of lesson 11."""

from functools import partial
from typing import Any

import numpy as np

from ...inputs import Floats
from ..exercises import Function, Verdict, compare, compare_function, exercise


@exercise
def three_clusters(answer: Any) -> Verdict:
    """Exercise 11.1: a soft membership by hand."""
    v = np.array([1, 2, 4])

    def first(weights: Floats) -> float:
        return weights[0] / weights.sum()

    mistakes = {
        "Divide that by the sum of all three exponentials.": np.exp(-1 / 2),
        "The minus sign is missing, so the farthest cluster got the most.": first(np.exp(v / 2)),
        "Divide each squared distance by T = 2 first.": first(np.exp(-v)),
        "The distances are squared already.": first(np.exp(-(v**2) / 2)),
        "That is the rule of fuzzy c-means with p = 2.": first(1 / v),
    }
    return compare(answer, first(np.exp(-v / 2)), mistakes)


@exercise
def soft_objective(function: Function) -> Verdict:
    """Exercise 11.2: the objective of soft k-means."""

    def objective(v: Floats, mu: Floats, temperature: float, base: float = np.e) -> float:
        entropy = np.sum(mu * np.log(1 / mu)) / np.log(base)
        return np.sum(mu * v) - temperature * entropy

    v = np.array([[1.0, 4], [9, 2], [3, 3]])
    mu = np.array([[0.8, 0.2], [0.1, 0.9], [0.5, 0.5]])
    mistakes: dict[str, Function] = {
        "Entropy lowers the objective: subtract T times it.": lambda v, mu, t: objective(v, mu, -t),
        "That entropy is in bits. For nats, use np.log.": partial(objective, base=2),
        "The weight is µ itself here, and not µ².": lambda v, mu, t: objective(mu * v, mu, t),
    }
    return compare_function(function, objective, [(v, mu, 2), (v, mu, 0.5)], mistakes)


@exercise
def critical(answer: Any) -> Verdict:
    """Exercise 11.3: the critical temperature of four numbers."""
    x = np.array([0, 1, 2, 9])
    mistakes = {
        "That is the variance. The critical temperature is twice that.": x.var(),
        "That uses the sample variance. The derivation divides by n.": 2 * x.var(ddof=1),
        "Subtract the mean before you square.": 2 * np.mean(x**2),
    }
    return compare(answer, 2 * x.var(), mistakes)


@exercise
def distinct(function: Function) -> Verdict:
    """Exercise 11.4: how many centers are separate."""

    def right(centers: Floats, gap: float) -> int:
        return sum(_is_far(center, centers[:j], gap) for j, center in enumerate(centers))

    def against_counted_rows(centers: Floats, gap: float) -> int:
        counted = [0]
        for j in range(1, len(centers)):
            if _is_far(centers[j], centers[counted], gap):
                counted.append(j)
        return len(counted)

    def against_previous_row(centers: Floats, gap: float) -> int:
        return sum(_is_far(center, centers[:j][-1:], gap) for j, center in enumerate(centers))

    def unequal_rows(centers: Floats, _: float) -> int:
        return len(np.unique(centers, axis=0))

    def by_squares(centers: Floats, gap: float) -> int:
        return right(centers, gap**0.5)

    scattered = np.array([[0, 0], [1, 1], [0.03, 0], [1, 1.3], [0, 0]])
    chain = np.array([[0.0, 0], [3, 0], [6, 0], [20, 0]])
    between = np.array([[0.0, 0], [6, 0], [3, 0]])
    five_apart = np.array([[0.0, 0, 0], [3, 4, 0]])
    cases = [(scattered, gap) for gap in (0.01, 0.1, 0.5, 2)]
    cases += [(chain, 4), (between, 4), (five_apart, 5), (five_apart, 6)]
    mistakes: dict[str, Function] = {
        "Centers that differ by less than `gap` count as one.": unequal_rows,
        "Compare the distance with `gap`, and not its square.": by_squares,
        "Compare with every earlier row, also those that you did not count.": against_counted_rows,
        "Compare with every earlier row, and not only the one just before.": against_previous_row,
    }
    return compare_function(function, right, cases, mistakes)


def _is_far(center: Floats, others: Floats, gap: float) -> bool:
    return bool((np.linalg.norm(others - center, axis=1) >= gap).all())


@exercise
def no_direction(answer: Any) -> Verdict:
    """Exercise 11.5: the bound on p for data that are alike in all directions."""
    mistakes = {"That is λ_max. Now put it into the bound on p.": 1 / 10}
    then = "So on such data the mean attracts nearby centers at the usual p = 2."
    return compare(answer, 1 / (1 - 2 / 10), mistakes, then=then)

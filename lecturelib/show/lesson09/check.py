"""The checks of lesson 09's exercises."""

import math
from typing import Any

import numpy as np

from ...landscapes import crowding
from ..advice import NO_RETURN
from ..equivalence import as_numbers
from ..exercises import Function, Verdict, compare, compare_function, exercise, is_blank


@exercise
def climbs_needed(answer: Any) -> Verdict:
    """Exercise 9.1: the climbs that give a margin of 0.01 at a rate of 0.2."""
    n = 0.2 * 0.8 * (2 / 0.01) ** 2
    mistakes = {
        "That makes one standard error 0.01. The margin is two of them.": n / 4,
        "The 2 stands outside the root, so it is squared too.": n / 2,
        "That is the square root of the number of climbs.": math.sqrt(n),
        "That is for 1.96 standard errors. Our margin rounds them to 2.": n * (1.96 / 2) ** 2,
        "That makes the whole bar 0.01 long. The margin is half of the bar.": 4 * n,
        "One percentage point is 0.01.": n / 100**2,
    }
    return compare(answer, n, mistakes, tolerance=1.5)


@exercise
def restarts(function: Function) -> Verdict:
    """Exercise 9.2: the fewest climbs that succeed with a wanted chance."""

    def exact(rate: float, chance: float) -> float:
        return math.log(1 - chance) / math.log(1 - rate)

    return compare_function(
        function,
        lambda *case: math.ceil(exact(*case)),
        [(0.18, 0.99), (0.5, 0.9), (0.01, 0.95), (0.9, 0.5), (0.25, 0.8), (0.5, 0.75)],
        {
            "Climbs come in whole numbers: round up.": exact,
            "Rounding down gives one climb too few.": lambda *case: int(exact(*case)),
            "If the quotient is a whole number, that many are enough. Use np.ceil.": (
                lambda *case: int(exact(*case)) + 1
            ),
            "Rounding to the nearest number can give too few. Round up.": (
                lambda *case: round(exact(*case))
            ),
            "Chances of success do not add. Multiply the chances of failure.": (
                lambda rate, chance: math.ceil(chance / rate)
            ),
        },
        then="At Eick's rate of 0.18 it takes 24 climbs, some 19,000 evaluations, to be 99% sure.",
    )


def _favors_a_direction(offsets: np.ndarray, rng: np.random.Generator, patches: int = 60) -> bool:
    """Cut the sphere into patches, and compare the count in each with that of normal offsets."""
    middles = rng.standard_normal((offsets.shape[1], patches))
    middles /= np.linalg.norm(middles, axis=0)

    def counts(rows: np.ndarray) -> np.ndarray:
        return np.bincount((rows @ middles).argmax(axis=1), minlength=patches)

    got = counts(offsets)
    fair = counts(rng.standard_normal(offsets.shape))
    standard_error = np.sqrt(got + fair + 1)
    return bool((abs(got - fair) > 5 * standard_error).any())


@exercise
def sphere(function: Function) -> Verdict:
    """Exercise 9.3: offsets of length `radius`, with every direction equally likely."""
    for radius, d in [(0.3, 3), (2.0, 2)]:
        shape = (50_000, d)
        rng = np.random.default_rng(0)
        returned = function(radius, shape, 0, rng)
        if returned is None:
            return Verdict("Not yet", NO_RETURN)
        if is_blank(returned):
            return Verdict("Not answered", "Write the function so that it returns its offsets.")
        offsets = as_numbers(returned)
        if offsets.shape != shape:
            return Verdict("Not yet", f"Given the shape {shape}, it returns {offsets.shape}.")
        if not np.allclose(np.linalg.norm(offsets, axis=1), radius):
            return Verdict("Not yet", "Each row must have length radius. Take norms with axis=1.")
        if _favors_a_direction(offsets, rng):
            message = "Some directions come up more often than others, as when a box favors its"
            return Verdict("Not yet", f"{message} corners. Rescale independent normal numbers.")
    return Verdict("Right", "Pass it to race as neighborhood=sphere, and compare it with the ball.")


@exercise
def corner(answer: Any) -> Verdict:
    """Exercise 9.4: the chance that a round of 50 jumps from (0, 1, 0) to (0, 1, 1) at radius 2."""
    one = (2 / 4) * (2 / 4) * (1 / 4)
    chance = 1 - (1 - one) ** 50
    mistakes = {
        "That is for one neighbor. The round has 50.": one,
        "That is the chance that all 50 miss.": 1 - chance,
        "That is a percentage. Give a probability, from 0 to 1.": 100 * chance,
        "z must go from 0 to 1, which only a quarter of the offsets do.": 1 - (7 / 8) ** 50,
        "That is the expected number of hits. A chance cannot exceed 1.": 50 * one,
        "x and y are on their walls already, and each stays half the time.": 1 - (63 / 64) ** 50,
    }
    return compare(answer, chance, mistakes)


@exercise
def tuned(race: Function, settings: Any) -> Verdict:
    """Exercise 9.5: settings that do well on the penguins although the radius is too wide."""
    if not isinstance(settings, dict) or not settings.keys() <= {"samples", "neighborhood"}:
        return Verdict("Not yet", "Give a dict of samples and neighborhood. The radius stays 0.2.")
    rate = (race(crowding, 200, radius=0.2, seed=2024, **settings) <= 200).mean()
    said = f"On a fresh seed, {rate:.0%} of the runs succeed."
    if rate >= 0.4:
        return Verdict("Right", said)
    if settings.get("samples", 50) > 25:
        return Verdict("Not yet", f"{said} So many samples leave too few rounds in the budget.")
    return Verdict("Not yet", f"{said} A climb needs long steps first, and short ones to finish.")

"""The checks of lesson 08's exercises."""

from typing import Any

import numpy as np

import lecturelib as ll

from ...landscapes import slides
from ..equivalence import WrongForm, flat_numbers
from ..exercises import Function, Verdict, compare, compare_function, exercise


@exercise
def by_hand(x: Any, evaluations: Any) -> Verdict:
    """Exercise 8.1: a climb with given offsets, in which the second round is a tie."""
    tie = "A tie is no improvement: the climber moves only to a strictly better neighbor."
    places = {tie: 6, f"That needs a move in round 2. {tie}": 5, "That is the height. Give x.": 24}
    verdict = compare(x, 2 + 2, places)
    if verdict.status != "Right":
        return verdict
    count = 1 + 2 * 3
    mistakes = {
        "x is right. The start is evaluated too.": count - 1,
        "x is right. The last round finds nothing, but its evaluations count.": count - 3,
        "x is right. The climber remembers its own height: it is evaluated once.": count + 1,
        "x is right. Round 3 never happens.": count + 3,
        "x is right. Count the start, and leave out round 3, which never happens.": count + 2,
    }
    return compare(evaluations, count, mistakes, then="The climb stops one unit before the top.")


@exercise
def climber(function: Function) -> Verdict:
    """Exercise 8.2: the rule as a loop, tried with fixed offsets on a slope up to a plateau."""
    offsets = np.array([[1, 0], [0, 2], [-1, 0], [0, -1]])

    def attempt(start: np.ndarray) -> Any:
        visited = []

        def neighbors_of(point: np.ndarray) -> np.ndarray:
            visited.append(tuple(point))
            if len(visited) > 1000:
                raise WrongForm("It never stops. Update the point and its height; stop on a tie.")
            return point + offsets

        end = function(lambda point: min(point[0] + point[1] - 5, -1), start, neighbors_of)
        if len(set(visited)) < len(visited):
            raise WrongForm(
                "It draws neighbors twice at one point, and random ones would differ each time. "
                "Call neighbors_of once in each round, and keep the result."
            )
        return end

    mistakes = {
        "It stays at the start. Move if the highest neighbor is higher.": lambda x: x,
        "That is one round. Repeat until no neighbor is better.": lambda x: x + offsets[1],
        "Move to the best neighbor, not the first better one.": lambda x: x + 4 * offsets[0],
        "That is the height. Return the point.": lambda x: -1,
        "The last round makes no move.": lambda x: x + 2 * offsets[1] + offsets[0],
    }
    starts = [(np.array([x, -x]),) for x in (0.0, 3.0)]
    return compare_function(attempt, lambda x: x + 2 * offsets[1], starts, mistakes)


@exercise
def keeps_going(function: Function) -> Verdict:
    """Exercise 8.3: the chance of a run of moves on a plain slope."""
    return compare_function(
        function,
        lambda samples, moves: (1 - 0.5**samples) ** moves,
        [(3, 20), (1, 4), (5, 20), (10, 100)],
        {
            "That is for one round. Every one of the rounds must succeed.": (
                lambda samples, moves: 1 - 0.5**samples
            ),
            "That needs every neighbor to be better. One in each round is enough.": (
                lambda samples, moves: 0.5 ** (samples * moves)
            ),
            "That is the chance of stopping on the way. Take it from 1.": (
                lambda samples, moves: 1 - (1 - 0.5**samples) ** moves
            ),
        },
        then="For 20 moves it is 0.069 with 3 samples, 0.530 with 5 and 0.981 with 10.",
    )


@exercise
def two_centers(function: Function) -> Verdict:
    """Exercise 8.4: the k-means objective of the flipper lengths, as a function to climb."""
    flippers = ll.datasets.penguins().points[:, 2, None]

    def squares(centers: np.ndarray) -> np.ndarray:
        return (flippers - centers) ** 2

    return compare_function(
        function,
        lambda c: squares(c).min(axis=1).sum(),
        [(np.array(centers, dtype=float),) for centers in ([190, 215], [230, 180.5], [200, 200])],
        {
            "Each bird counts only for its nearer center.": lambda c: squares(c).sum(),
            "That is the farther center. Use min.": lambda c: squares(c).max(axis=1).sum(),
            "Take the least of each row, with axis=1.": lambda c: squares(c).min(axis=0).sum(),
            "Square the distances.": lambda c: np.sqrt(squares(c).min(axis=1)).sum(),
            "That is the mean. J is the sum.": lambda c: squares(c).min(axis=1).mean(),
            "Return J itself, and climb with maximize=False.": (
                lambda c: -squares(c).min(axis=1).sum()
            ),
        },
        then="Now climb down it with maximize=False, and compare with ll.k_means(flippers, 2).",
    )


@exercise
def face(bound: Any, maximum: Any) -> Verdict:
    """Exercise 8.5: the product of bounds on the face x = 1, and the true maximum there."""
    product = 0.8 * 0.8 * 0.7
    highest = slides((1, 0, 0))
    mistakes = {
        "That bound is for the whole cube. With x = 1 the first factor is smaller.": slides.maximum,
        "Bound each factor on its own. The third can reach 0.7 on this face.": highest,
    }
    verdict = compare(bound, product, mistakes)
    if verdict.status != "Right":
        return Verdict(verdict.status, f"Start with the bound. {verdict.message}")
    mistakes = {"But no point reaches it, since the factors peak at different points.": product}
    verdict = compare(maximum, highest, mistakes, then="So is the maximum.")
    return Verdict(verdict.status, f"The bound is right. {verdict.message}")


def _is_in_the_cube(point: np.ndarray) -> bool:
    return point.shape == (3,) and point.min() >= 0 and point.max() <= 1


@exercise
def lower_wins(low_start: Any, high_start: Any) -> Verdict:
    """Exercise 8.6: a low start that reaches the maximum, and a higher one that does not."""
    pair = [flat_numbers(start) for start in (low_start, high_start)]
    if not all(_is_in_the_cube(start) for start in pair):
        return Verdict("Not yet", "Each start is three numbers from 0 to 1.")
    starts = np.array(pair)
    low, high = slides(starts.T)
    if low >= high:
        return Verdict("Not yet", f"low_start must be lower. Heights: {low:.3f} and {high:.3f}.")
    climbs = ll.hill_climb_many(slides, starts.repeat(100, axis=0), bounds=slides.bounds, seed=0)
    wins = (climbs.value > 0.99 * slides.maximum).reshape(2, 100).sum(axis=1)
    found = f"Of 100 climbs, {wins[0]} reach 0.672 from low_start and {wins[1]} from high_start."
    if wins[0] < 90:
        return Verdict("Not yet", f"{found} Put low_start well inside the basin of the maximum.")
    if wins[1] > 10:
        return Verdict("Not yet", f"{found} Put high_start on another hill.")
    return Verdict("Right", found)

"""The answer checks of lesson 07."""

import re
from typing import Any

import numpy as np

import lecturelib as ll

from ..advice import NO_RETURN
from ..exercises import UNANSWERED, Function, Verdict, compare, compare_function, exercise, is_blank


@exercise
def cauchy(answer: Any) -> Verdict:
    """Exercise 7.1."""
    mistakes = {
        "That takes g(1) to be 2. It is g(3) that is 2.": 2 * 5 / 4,
        "That takes g(1) to be 3/2. Three copies of g(1) make 2.": 3 / 2 * 5 / 4,
    }
    then = "One value fixes g at every fraction, with no use of continuity."
    return compare(answer, 2 / 3 * 5 / 4, mistakes, then=then)


@exercise
def needs_continuity(answer: Any) -> Verdict:
    """Exercise 7.2."""
    mistakes = {
        "Algebra alone gives g at the fraction 22/7.": {"b", "c", "d"},
        "There is another: the root of 2 is not a fraction.": {"d"},
        "There is another: π is not a fraction.": {"c"},
        "Those are the fractions, which need no continuity. Name the others.": {"a", "b"},
    }
    then = "Algebra reaches every fraction. The rest need an assumption, such as continuity."
    typed = "".join(map(str, answer)) if np.iterable(answer) else ""
    letters = re.sub(r"[\s,()]", "", typed)
    return compare(list(letters), {"c", "d"}, mistakes, then=then)


@exercise
def cutoff(answer: Any) -> Verdict:
    """Exercise 7.3."""
    mistakes = {
        "That is f(1). The marginal costs come from the slope f′.": np.e - 1,
        "That is near over far. The far squared distance is the larger one.": 1 / np.e,
        "That is the distance. We want the squared distance v.": np.e**0.5,
    }
    then = "It is e. A center 1.65 times as far away as the nearest gets nothing."
    return compare(answer, np.e, mistakes, then=then, tolerance=0.005)


@exercise
def far_share(function: Function) -> Verdict:
    """Exercise 7.4."""

    def equal(near: float, far: float) -> float:
        return (2 * near - far) / (near + far)

    def right(near: float, far: float) -> float:
        return max(equal(near, far), 0)

    cases = [(1, 1.5), (3, 3), (4, 5), (1, 4)]
    mistakes = {"A membership cannot be negative. Return 0 when the formula is.": equal}
    return compare_function(function, right, cases, mistakes)


@exercise
def own_rival(f: Function) -> Verdict:
    """Exercise 7.5."""
    if callable(f) and f(0.5) is None:
        return Verdict("Not yet", NO_RETURN)
    if callable(f) and is_blank(f(0.5)):
        return UNANSWERED
    try:
        result = ll.proof.rescaling_test(f)
        _, at_9 = ll.memberships([1, 9], f=f)
        _, at_12 = ll.memberships([1, 12], f=f)
    except (TypeError, ValueError) as error:
        return Verdict("Not yet", str(error))
    if result.verdict == "invariant":
        return Verdict("Not yet", f"That is a power, with p = {result.exponent}. Add another term.")
    if at_9 == 0:
        return Verdict("Not yet", "It gives 0 already at v = 9. Make f flatter at µ = 0.")
    if at_12 > 0:
        return Verdict("Not yet", f"It still gives {at_12:.3g} at v = 12. Make f steeper at 0.")
    return Verdict("Right", f"It gives {at_9:.3g} at v = 9, and 0 at v = 12.")


@exercise
def penguin_bound(answer: Any) -> Verdict:
    """Exercise 7.6."""

    def largest_share(points: Any) -> float:
        centered = points - points.mean(axis=0)
        directions = centered / np.linalg.norm(centered, axis=1, keepdims=True)
        return np.linalg.eigvalsh(directions.T @ directions / len(points))[-1]

    raw = ll.datasets.penguins().points
    right = largest_share(ll.standardize(raw))
    two = largest_share(ll.standardize(raw[:, [0, 2]]))
    mistakes = {
        "Standardize first. In grams, the mass is far larger than the rest.": largest_share(raw),
        "That is for bill and flipper length alone. Use all four features.": two,
        "That is the bound's formula. Give the largest share itself.": 1 / (1 - 2 * right),
    }
    then = "It is above 1/2, so the mean attracts the centers at no p."
    return compare(answer, right, mistakes, then=then, tolerance=0.005)

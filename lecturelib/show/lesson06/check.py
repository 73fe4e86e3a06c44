"""The answer checks of lesson 06."""

from typing import Any

import numpy as np
import sympy as sp

from lecturelib.proof import Proof, Step
from lecturelib.proof.derivations import OPENING
from lecturelib.proof.language import p, r
from lecturelib.proof.ranges import c, f, mu

from ..exercises import Function, Verdict, compare, compare_function, exercise


@exercise
def new_cluster(answer: Any) -> Verdict:
    """Exercise 6.1."""
    old = np.array([0.6, 0.4])
    taken = 0.25
    mistakes = {
        "That takes the same amount from each. Multiply both by one c.": old - taken / 2,
        "With the new 0.25, those do not sum to 1. The old two must share 0.75.": old / (1 + taken),
        "Dividing by 0.75 makes them larger. They must shrink, to make room.": old / (1 - taken),
        "Those are the parts given up. What is left of each?": old * taken,
        "The first two are right. Leave out the new cluster's 0.25.": [*old * (1 - taken), taken],
    }
    then = "Here c = 0.75, and the two memberships keep their ratio of 3 to 2."
    return compare(answer, list(old * (1 - taken)), mistakes, then=then)


@exercise
def cost_ratio(function: Function) -> Verdict:
    """Exercise 6.2."""

    def right(f: Function, mu1: float, mu2: float, c: float) -> float:
        return f(c * mu1) * f(mu2) / (f(c * mu2) * f(mu1))

    def weights_alone(f: Function, mu1: float, mu2: float, c: float) -> float:
        return f(c * mu1) / f(c * mu2)

    def own_weight_as_v(f: Function, mu1: float, mu2: float, c: float) -> float:
        return weights_alone(f, mu1, mu2, c) * f(mu1) / f(mu2)

    cases = [(np.expm1, 0.5, 0.25, 2), (np.square, 0.2, 0.7, 0.5), (np.sinh, 0.9, 0.3, 0.4)]
    mistakes: dict[str, Any] = {
        "That compares the weights alone, with no v.": weights_alone,
        "That is upside down. Put option 1's cost on top.": lambda *case: 1 / right(*case),
        "Your options do not tie at first. The larger weight needs the smaller v.": own_weight_as_v,
        "Yours is always 1. Rescale the memberships inside f, as f(c * mu1).": lambda *case: 1,
    }
    then = "A weight meets the requirement if and only if this ratio is always 1."
    return compare_function(function, right, cases, mistakes, then=then)


@exercise
def elasticity(answer: Any) -> Verdict:
    """Exercise 6.3."""
    weight = mu**2 + mu**3
    mistakes = {
        "That is f′. Multiply it by µ and divide by f.": weight.diff(mu),
        "That is f′/f. The factor µ is missing.": weight.diff(mu) / weight,
        "That is µf′. Divide it by f.": mu * weight.diff(mu),
    }
    then = "It rises from 2 near µ = 0 to 2.5 at µ = 1, so no single p fits."
    return compare(answer, mu * weight.diff(mu) / weight, mistakes, then=then)


@exercise
def growth_factor(answer: Any) -> Verdict:
    """Exercise 6.4."""
    weight = 5 * mu**3
    mistakes = {
        "That holds for every power. What is p here?": c**p,
        "That is p, which is r′(1). We want r(c) itself.": 3,
        "The 5 is in both f(cµ) and f(µ), so it cancels.": weight.subs(mu, c),
        "That is the derivative r′(c). We want r(c) itself.": (c**3).diff(c),
    }
    then = "Its slope at c = 1 is 3, which is p, as the proof said."
    return compare(answer, weight.subs(mu, c * mu) / weight, mistakes, then=then)


@exercise
def first_wrong_line(answer: Any) -> Verdict:
    """Exercise 6.5."""
    mistakes = {
        "Line 1 is correct: it is the functional equation.": 1,
        "Line 3 is false for most powers, but it follows from line 2. Look earlier.": 3,
        "Line 4 follows from line 3. Look earlier.": 4,
    }
    then = "The derivative of f(cµ) with respect to c is µf′(cµ). The factor µ was lost."
    return compare(answer, 2, mistakes, then=then)


@exercise
def missing_step(rule: Any) -> Verdict:
    """Exercise 6.6."""
    claim = sp.Eq(c * f(c).diff(c), r(c) * f(mu).diff(mu).subs(mu, 1))
    step = Proof([*OPENING, Step("Yours", claim, rule)])[-1]
    if step.verified:
        return Verdict("Right", "It is verified.")
    return Verdict("Not yet", step.objection)


@exercise
def delete_cluster(function: Function) -> Verdict:
    """Exercise 6.7."""

    def right(memberships: Any, j: int) -> Any:
        return np.delete(memberships, j, axis=1) / (1 - memberships[:, [j]])

    table = np.array([[0.5, 0.25, 0.25], [0.1, 0.3, 0.6]])
    cases = [(table, 2), (table[:1], 0), (table, 1)]
    mistakes = {"Now rescale each row to sum to 1.": lambda rows, j: np.delete(rows, j, axis=1)}
    return compare_function(function, right, cases, mistakes)

"""From distances to memberships: crisp, under the weight µ^p, under any f, or soft.

A rule takes the squared distances v, with a row for each point and a column for each center. It
gives each point the memberships µ that make its part of J = Σᵢ Σⱼ f(µᵢⱼ) vᵢⱼ smallest.

    Power    fuzzy c-means, lesson 05
    Crisp    k-means, lesson 04
    Convex   any other weight function, lesson 07
    Soft     soft k-means, lesson 11
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .convex import WeightTable, equal_marginal_costs
from .information import entropy_terms
from .inputs import Floats, as_exponent, as_numbers

TIE = 1e-9  # Numbers this close, in proportion, count as equal, so that rounding decides no tie.
LARGE_P = 50  # Above this, µ^p can be too small for a float.
WeightFunction = Callable[[Any], Any]


@dataclass
class Rule(ABC):
    """What the loop asks of a method: the memberships, their weights f(µ), and the objective."""

    # The weight C µ^p gives the same clustering as µ^p, with a J that is C times as large.
    constant: float = field(default=1, kw_only=True)

    @abstractmethod
    def best_memberships(self, v: Floats) -> Floats:
        """Return the µ that make J smallest. Each row sums to 1."""

    def f(self, memberships: Floats) -> Floats:
        """Return the weights f(µ), without C. Unless a rule says otherwise, f(µ) = µ."""
        return memberships

    def parts_of_objective(self, costs: Floats, memberships: Floats) -> Floats:
        """Return each cluster's part of J / C, given its `costs`, Σᵢ f(µᵢⱼ) vᵢⱼ."""
        return costs

    def collapse_bound(self, centered_points: Floats) -> str:
        """Say, for a result's display, when centers near the points' mean stay there."""
        return ""


@dataclass
class Power(Rule):
    """Fuzzy c-means: f(µ) = µ^p with p > 1, and µⱼ is proportional to vⱼ^(−1 / (p − 1))."""

    p: float

    def best_memberships(self, v: Floats) -> Floats:
        shares = scaled_power(v, -1 / (self.p - 1))  # the lesson's v ** (-1 / (p - 1))
        return shares / shares.sum(axis=-1, keepdims=True)

    def f(self, memberships: Floats) -> Floats:
        return power(memberships, self.p)

    def collapse_bound(self, centered_points: Floats) -> str:
        """The bound of Yu, Cheng and Huang, from the points' directions as seen from the mean."""
        lengths = np.linalg.norm(centered_points, axis=1, keepdims=True)
        directions = centered_points / np.maximum(lengths, 1e-300)
        largest = largest_mean_square(directions)
        if largest >= 0.5 - TIE:
            return ""
        return f"above p = {1 / (1 - 2 * largest):.3g}"


class Crisp(Rule):
    """k-means: f(µ) = µ, and µ is 1 for the nearest center. In a tie, the first center wins."""

    def best_memberships(self, v: Floats) -> Floats:
        is_nearest = v <= v.min(axis=-1, keepdims=True) * (1 + TIE)
        return keep_first_in_each_row(is_nearest).astype(float)


@dataclass
class Convex(Rule):
    """Any increasing convex f. There is no formula for µ, so convex.py searches for it."""

    table: WeightTable

    def best_memberships(self, v: Floats) -> Floats:
        return equal_marginal_costs(nearness(v), self.table)

    def f(self, memberships: Floats) -> Floats:
        return self.table.f(memberships)


@dataclass
class Soft(Rule):
    """Soft k-means: J = Σ µ v − T Σ H, with H in nats, and µⱼ is proportional to exp(−vⱼ / T)."""

    temperature: float

    def best_memberships(self, v: Floats) -> Floats:
        # Taking off the least v changes no ratio, and keeps one share at 1 however small T is.
        v = v - v.min(axis=-1, keepdims=True)
        shares = np.exp(-v / self.temperature)
        return shares / shares.sum(axis=-1, keepdims=True)

    def parts_of_objective(self, costs: Floats, memberships: Floats) -> Floats:
        return costs - self.temperature * entropy_terms(memberships, math.e).sum(axis=-2)

    def collapse_bound(self, centered_points: Floats) -> str:
        """The critical temperature is twice the largest variance in any direction."""
        return f"above T = {2 * largest_mean_square(centered_points):.3g}"


class LargePower(Power):
    """µ^p for a p such as 2000, where every µ is near 1 / k and every µ^p would round to 0.

    Multiplying all the weights by k^p moves no center, so the weights here are (k µ)^p.
    """

    def f(self, memberships: Floats) -> Floats:
        k = memberships.shape[-1]
        # Only a point that lies on a center reaches the cap. It outweighs all others either way.
        return np.minimum(power(k * memberships, self.p), 1e80)

    def parts_of_objective(self, costs: Floats, memberships: Floats) -> Floats:
        k = memberships.shape[-1]
        return costs * k**-self.p


CRISP = Crisp()


@np.errstate(all="ignore")  # No warnings: log 0 is −∞, and 1e-400 is 0.
def memberships(squared_distances: Any, *, p: float = 2, f: WeightFunction | None = None) -> Floats:
    """Return the best memberships for squared distances v to k centers, of shape (k,) or (n, k).

    Under the weight µ^p, µⱼ = vⱼ^(−1 / (p − 1)) / Σₗ vₗ^(−1 / (p − 1)). At p = 1 the nearest center
    gets everything. In place of p, f may be any increasing convex function with f(0) = 0.

    >>> memberships([1, 4]).tolist()
    [0.8, 0.2]
    >>> memberships([1, 1.5, 9], f=lambda mu: mu**2 / 3 + 2 * mu / 3).round(6).tolist()
    [0.8, 0.2, 0.0]
    """
    given = as_numbers(squared_distances, "squared_distances", negative=False)
    v = np.asfortranarray(np.atleast_2d(given))  # Stored by column, short rows are summed faster.
    return rule_for(p, f).best_memberships(v).reshape(given.shape)


def rule_for(p: float, f: WeightFunction | None) -> Rule:
    """Return the rule for the weight function f, or for µ^p if there is no f."""
    if f is None:
        return rule_for_power(as_exponent(p), constant=1)
    if p != 2:
        raise ValueError("Give either p or f, not both: p is short for f=lambda mu: mu**p.")

    from . import symbolic  # It loads SymPy, which takes a while.

    formula = symbolic.expression_of(f)
    constant, exponent = formula.as_coeff_exponent(symbolic.mu)
    has_the_form = constant.is_number and exponent.is_number  # f(µ) = C µ^p
    if has_the_form and constant.is_positive and exponent >= 1:
        return rule_for_power(as_exponent(float(exponent)), float(constant))
    return Convex(symbolic.tabulate(formula))


def rule_for_power(p: float, constant: float) -> Rule:
    if p == 1:
        return Crisp(constant=constant)
    if p > LARGE_P:
        return LargePower(p, constant=constant)
    return Power(p, constant=constant)


def scaled_power(v: Floats, exponent: float) -> Floats:
    """Return v**exponent, for an exponent below 0, with each row divided by its largest entry.

    Scaling a row changes no membership, and no entry above 1 means no overflow.
    Since v^(−a) = (1 / v)^a, it is a power of the nearness.
    """
    return power(nearness(v), -exponent)


def nearness(v: Floats) -> Floats:
    """Return (the least v of the row) / v: 1 for the nearest center, and less for the others."""
    ratios = v.min(axis=-1, keepdims=True) / v
    return np.fmin(ratios, 1.0, out=ratios)  # For a point on a center, fmin turns 0 / 0 into 1.


def power(x: Floats, exponent: float) -> Floats:
    """Return x**exponent, by the route that NumPy computes fastest."""
    if exponent == 1:
        return x
    if exponent == 2:
        return x * x
    result = np.log(x)  # x^a = exp(a ln x)
    result *= exponent
    return np.exp(result, out=result)


def keep_first_in_each_row(marks: np.ndarray) -> np.ndarray:
    """Given at least one True in each row, turn all but the first of them to False."""
    rows = marks.size // marks.shape[-1]
    if np.count_nonzero(marks) > rows:
        seen_before = np.logical_or.accumulate(marks[..., :-1], axis=-1)
        marks[..., 1:] &= ~seen_before
    return marks


def first_minimum(values: Any) -> Any:
    """Return the position of the minimum along the last axis. A near tie goes to the first."""
    least = values.min(axis=-1, keepdims=True)
    return (values <= least + TIE * np.abs(least)).argmax(axis=-1)


def largest_mean_square(rows: Floats) -> float:
    """Return the largest mean square of the rows along any one direction.

    It is the top eigenvalue of ZᵀZ / n, for the n rows of Z.
    """
    return float(np.linalg.norm(rows, 2) ** 2 / len(rows))

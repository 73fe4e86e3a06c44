"""From distances to memberships: crisp, under the weight µ^p, under any f, or soft.

A rule takes the (n, k) squared distances v, and gives each point the memberships that make its
part of the objective J smallest.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from .information import entropy_terms
from .inputs import Floats, as_exponent, as_numbers

TIE = 1e-9  # numbers this close, in proportion, count as equal, so that rounding decides no tie
WeightFunction = Callable[[Any], Any]


@np.errstate(all="ignore")  # log 0 = −∞ and 1e-400 = 0 are what is meant
def memberships(squared_distances: Any, *, p: float = 2, f: WeightFunction | None = None) -> Floats:
    """Return the best memberships for squared distances v to k centers, of shape (k,) or (n, k).

    Under the weight µ^p, µⱼ = vⱼ^(−1 / (p − 1)) / Σₗ vₗ^(−1 / (p − 1)). At p = 1 the nearest center
    gets everything. In place of p, f may be any increasing convex function with f(0) = 0.

    >>> memberships([1, 4]).tolist()
    [0.8, 0.2]
    >>> memberships([1, 1.5, 9], f=lambda mu: mu**2 / 3 + 2 * mu / 3).round(6).tolist()
    [0.8, 0.2, 0.0]
    """
    v = as_numbers(squared_distances, "squared_distances", negative=False)
    rule = rule_for(p, f)  # for µ^p it is Power, below
    return rule.memberships(np.asfortranarray(np.atleast_2d(v))).reshape(v.shape)


@dataclass
class Rule:
    """The crisp rule, f(µ) = C µ. The other rules say how they differ from it."""

    constant: float = field(default=1, kw_only=True)

    def memberships(self, v: Floats) -> Floats:
        """Return the best µ: here 1 for the nearest center, or for the first in a tie."""
        nearest = v <= v.min(axis=1, keepdims=True) * (1 + TIE)
        if np.count_nonzero(nearest) > len(v):
            nearest[:, 1:] &= ~np.logical_or.accumulate(nearest[:, :-1], axis=1)
        return nearest.astype(float)

    def weights(self, v: Floats) -> Floats:
        """Return f(µ) at the best µ. A constant factor may be left for `objective`."""
        return self.memberships(v)

    def objective(self, cost: float, weights: Floats) -> float:
        """Return J = Σᵢ Σⱼ f(µᵢⱼ) vᵢⱼ, given the cost Σ weights · v."""
        return self.constant * cost

    def collapse(self, centered: Floats) -> str:
        """Say when the rule holds all the centers at the mean, 0, of these points, if known."""
        return ""


@dataclass
class Power(Rule):
    """f(µ) = C µ^p with p > 1: µⱼ is proportional to vⱼ^(−1 / (p − 1))."""

    p: float

    def memberships(self, v: Floats) -> Floats:
        shares = safely_scaled(v, self.p) ** (-1 / (self.p - 1))
        return shares / shares.sum(axis=1, keepdims=True)

    def weights(self, v: Floats) -> Floats:
        """Return (k * memberships)**p quickly. The k keeps a large p from rounding it to 0."""
        v = safely_scaled(v, self.p).T  # a row for each center
        shares = power(v, -1 / (self.p - 1))
        mean_share = averaging(len(v)).dot(shares)  # k * memberships is shares / mean_share
        if self.p > 10:  # only a point on a center reaches this floor, and it dominates either way
            mean_share = np.maximum(mean_share, 10 ** (-80 / self.p))
        weights = np.divide(shares, v, out=shares)  # shares**p, as shares**(p − 1) is 1 / v
        weights *= power(mean_share, -self.p)
        return weights.T

    def objective(self, cost: float, weights: Floats) -> float:
        return self.constant * cost * weights.shape[1] ** -self.p  # takes the k**p out again

    def collapse(self, centered: Floats) -> str:
        """The bound of Yu, Cheng and Huang, from the points' directions as seen from the mean."""
        z = centered / np.maximum(np.linalg.norm(centered, axis=1, keepdims=True), 1e-300)
        top = np.linalg.norm(z, 2) ** 2 / len(z)  # the largest eigenvalue of ZᵀZ / n
        return f"above p = {1 / (1 - 2 * top):.3g}" if top < 0.5 - TIE else ""


@dataclass
class Convex(Rule):
    """Any increasing convex f: every cluster with µⱼ > 0 has the same marginal cost f′(µⱼ) vⱼ = λ.

    So µⱼ is where f′ equals λ / vⱼ, or 0 if f′ is above that everywhere. The memberships grow
    with λ, and the method of false position finds the λ at which they sum to 1.
    """

    f: Callable[[Floats], Floats]
    grid: Floats  # values of µ from 0 to 1
    log_slopes: Floats  # log f′ at each of them

    def memberships(self, v: Floats) -> Floats:
        log_v = np.log(relative(v))

        def at(level: Any) -> tuple[Floats, Floats]:
            """Return µ where log(λ / least v) = level, and the log of its sum."""
            mu = np.interp((level - log_v).T, self.log_slopes, self.grid).T
            return mu, np.log(mu.sum(axis=1, keepdims=True) + 1e-20)

        # The nearest center's µ is between 1 / k and 1. The answer stays between levels a and b.
        a, b = np.interp([1 / v.shape[1], 1], self.grid, self.log_slopes) + [-0.01, 0]
        gap_a, (mu, gap_b) = at(a)[1], at(b)
        while ((abs(gap_b) > 1e-12) & (abs(b - a) > 1e-12)).any():
            level = b + (a - b) * gap_b / (gap_b - gap_a)
            mu, gap = at(level)
            crossed = gap * gap_b < 0  # if not, halving gap_a pulls the next level toward a
            a, gap_a = np.where(crossed, b, a), np.where(crossed, gap_b, gap_a / 2)
            b, gap_b = level, gap
        # Where f is straight, the sum jumps past 1, and a mixture of the two sides is best.
        jump = at(a)[0] - mu
        mu += np.nan_to_num(jump * -np.expm1(gap_b) / jump.sum(axis=1, keepdims=True))
        mu[mu < 1e-11] = 0
        return mu / mu.sum(axis=1, keepdims=True)

    def weights(self, v: Floats) -> Floats:
        return self.f(self.memberships(v))


@dataclass
class Soft(Rule):
    """J = Σ µ v − T Σ H, with each point's H in nats: µⱼ is proportional to exp(−vⱼ / T)."""

    temperature: float

    def memberships(self, v: Floats) -> Floats:
        # Taking off the least v changes no ratio, and keeps one share at 1 however small T is.
        shares = np.exp(-(v - v.min(axis=1, keepdims=True)) / self.temperature)
        return shares / shares.sum(axis=1, keepdims=True)

    def objective(self, cost: float, weights: Floats) -> float:
        return cost - self.temperature * float(entropy_terms(weights, math.e).sum())

    def collapse(self, centered: Floats) -> str:
        """The critical temperature is twice the largest variance in any direction."""
        return f"above T = {2 * np.linalg.norm(centered, 2) ** 2 / len(centered):.3g}"


def relative(v: Floats) -> Floats:
    """Return each point's v over its least v, which is 1 even at distance 0."""
    return np.fmax(v / v.min(axis=1, keepdims=True), 1.0)  # fmax reads 0 / 0 as missing


def safely_scaled(v: Floats, p: float) -> Floats:
    """Return v, or relative(v) if its powers might overflow. Both give the same memberships."""
    t = v.T  # in the order of memory, where argmin is quicker than min
    safe = 1.1 <= p <= 10 and t.item(t.argmin()) > 1e-25 and t.item(t.argmax()) < 1e25
    return v if safe else relative(v)


def power(x: Floats, exponent: float) -> Floats:
    """Return x^exponent, through logarithms, which NumPy finds faster than powers."""
    if exponent in (-0.5, -1, -2):
        return np.reciprocal(x if exponent == -1 else x**-exponent)
    logs = np.log(x)
    logs *= exponent
    return np.exp(logs, out=logs)


@cache
def averaging(k: int) -> Floats:
    """Return k weights of 1 / k. A product with them is quicker than NumPy's mean."""
    return np.full(k, 1 / k)


def first_minimum(values: Any) -> Any:
    """Return the position of the minimum along the last axis. A near tie goes to the first."""
    least = values.min(axis=-1, keepdims=True)
    return (values <= least + TIE * np.abs(least)).argmax(axis=-1)


def rule_for(p: float, f: WeightFunction | None) -> Rule:
    """Return the rule for the weight function f, or for µ^p if there is no f."""
    C = 1.0
    if f is not None:
        if p != 2:
            raise ValueError("Give either p or f, not both: p is short for f=lambda mu: mu**p.")
        from . import symbolic  # loads SymPy

        formula = symbolic.expression_of(f)
        factor, exponent = formula.as_coeff_exponent(symbolic.mu)
        if not (factor.is_number and exponent.is_number and factor.is_positive and exponent >= 1):
            return Convex(*symbolic.tabulate(formula))
        C, p = float(factor), float(exponent)
    return Rule(constant=C) if as_exponent(p) == 1 else Power(float(p), constant=C)

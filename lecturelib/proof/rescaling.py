"""Does a weight function meet the requirement? A proof, a counterexample, or "not shown"."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise, product
from typing import Any, Literal

import sympy as sp
from sympy.calculus.util import continuous_domain

from lecturelib.proof.intervals import Interval, bounds
from lecturelib.symbolic import expression_of, mu

_POINTS = [sp.Rational(x) for x in ["1/2", "1", "1/3", "3/4", "1/4", "9/10", "1/10", "1/100"]]

# One factor is not enough: lesson 07's weight with corners meets the requirement for c = 1/2.
_FACTORS = [sp.Rational(1, 2), sp.Rational(5, 7)]

_BY_CASES = [sp.Abs, sp.Min, sp.Max, sp.sign, sp.Heaviside]
_HIGHEST_DEGREE = 100  # Above this, exact arithmetic takes too long.


@dataclass(frozen=True)
class RescalingResult:
    """A verdict on f, with the exponent p or the counterexample (µ₁, µ₂, c) that proves it."""

    verdict: Literal["invariant", "not invariant", "not shown"]
    exponent: sp.Expr | None = None
    counterexample: tuple[sp.Expr, sp.Expr, sp.Expr] | None = None

    def __repr__(self) -> str:
        if self.verdict == "invariant":
            return f"invariant: p = {self.exponent}"
        if self.verdict == "not invariant":
            return f"not invariant: (mu1, mu2, c) = {self.counterexample}"
        return self.verdict


def rescaling_test(f: Callable[[Any], Any] | sp.Expr) -> RescalingResult:
    """Test whether f(cµ₁)/f(µ₁) = f(cµ₂)/f(µ₂) whenever µ₁, µ₂, cµ₁ and cµ₂ lie in (0, 1].

    "invariant" means that SymPy reduced f to Cµ^p, and "not invariant" comes with exact numbers
    at which the sides provably differ. An f that is found not to be positive is refused.

    >>> rescaling_test(lambda mu: mu**2 + mu**3 / 10**12)
    not invariant: (mu1, mu2, c) = (1/2, 1, 1/2)
    """
    formula = expression_of(f).rewrite(_BY_CASES, sp.Piecewise)
    points = _POINTS + _points_near_roots(formula)
    weight = cache(partial(bounds, formula))
    for x in points:
        if _is_not_positive(formula, x, weight(x)):
            raise ValueError(f"f must be a positive number all through (0, 1], but f({x}) is not.")

    one = sp.S.One
    for x, c in product(points, _FACTORS):
        difference = weight(c * x) * weight(one) - weight(c) * weight(x)
        if 0 not in difference:
            return RescalingResult("not invariant", counterexample=(x, one, c))

    with suppress(NotImplementedError):  # SymPy raises this when it gives up.
        exponent = _exponent(formula)
        if exponent is not None:
            return RescalingResult("invariant", exponent)
    return RescalingResult("not shown")


def _is_not_positive(formula: sp.Expr, point: sp.Rational, interval: Interval) -> bool:
    """Whether the formula surely fails to be a positive number at the point."""
    if interval.b <= 0:
        return True
    if interval.a > 0 or not _is_small(formula):
        return False
    exact = formula.subs(mu, point)
    return exact is sp.nan or exact.is_positive is False


def _points_near_roots(formula: sp.Expr) -> list[sp.Rational]:
    """The fractions in (0, 1) where a polynomial part of the formula is 0, and one below each."""
    borders = {comparison.lhs - comparison.rhs for comparison in formula.atoms(sp.Rel)}
    roots = set()
    for part in filter(_is_small, formula.atoms(sp.Add) | borders):
        polynomial = part.as_poly(mu)
        if polynomial:
            roots.update(polynomial.ground_roots())
    inside = sorted(x for x in roots if x.is_Rational and 0 < x < 1)
    between = [(low + high) / 2 for low, high in pairwise([0, *inside])]
    return inside + between


def _is_small(x: sp.Basic) -> bool:
    return _degree(x) <= _HIGHEST_DEGREE


def _degree(x: sp.Basic) -> int:
    """Roughly the degree of x as a polynomial, as a measure of the work that it takes."""
    if x.is_Rational:
        return _height(x).bit_length() // 100  # A long number is as slow as a high power.
    degree = max([1, *map(_degree, x.args)])
    if not isinstance(x, sp.Pow | sp.exp):
        return degree
    varies = x.exp.has(mu) if x.is_Pow else not x.exp.is_polynomial(mu)
    if varies:
        return _HIGHEST_DEGREE + 1
    return degree * max([1, *map(_height, x.exp.atoms(sp.Rational))])


def _height(x: sp.Rational) -> int:
    """The larger of a fraction's numerator and denominator."""
    return max(abs(x.p), x.q)


def _exponent(formula: sp.Expr) -> sp.Expr | None:
    """The number p for which SymPy can show that f(µ) = Cµ^p on all of (0, 1], if it can."""
    scale, p = formula.as_coeff_exponent(mu)
    is_disguised = scale.has(mu) or p.has(mu)
    if is_disguised and _is_small(formula):
        unit = sp.Interval.Lopen(0, 1)
        if continuous_domain(formula, mu, unit) != unit:
            return None  # Simplifying would give a value to a 0/0.
        scale = formula.subs(mu, 1)
        p = sp.simplify((formula.diff(mu) / formula).subs(mu, 1))
    return p if _is_the_power(formula, scale, p) else None


def _is_the_power(formula: sp.Expr, scale: sp.Expr, p: sp.Expr) -> bool:
    """Whether the formula simplifies to scale · µ^p, with a positive scale and a real p."""
    if not (p.is_number and p.is_real):
        return False
    if not (scale.is_number and bounds(scale, sp.S.One).a > 0):
        return False
    rest = formula - scale * mu**p
    return _is_small(rest) and sp.simplify(sp.factor(rest, deep=True)) == 0

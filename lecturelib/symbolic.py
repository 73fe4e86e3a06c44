"""From a weight function written in Python to its exact formula, and from there to numbers."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
import sympy as sp

from .convex import WeightTable
from .inputs import Floats

mu = sp.Symbol("mu", positive=True)

ADVICE = (
    "Write f as a function of one argument, as in lambda mu: mu**2 + mu**3. A power is ** and not "
    "^. After `import sympy as sp`, use sp.exp, sp.log and sp.sqrt in place of those in math or "
    "NumPy, and sp.Min, sp.Max or sp.Piecewise in place of min, max and if."
)


def expression_of(f: Callable[[Any], Any] | sp.Expr) -> sp.Expr:
    """Return f(µ) for the positive symbol `mu`, with each float read as the number that was meant.

    >>> expression_of(lambda mu: mu**1.5 / 3 + (2 / 3) * mu)
    mu**(3/2)/3 + 2*mu/3
    """
    if isinstance(f, sp.Expr) and len(f.free_symbols) == 1 and not callable(f):
        f = sp.Lambda(tuple(f.free_symbols), f)
    try:
        formula = sp.sympify(f(mu), strict=True)
    except (TypeError, AttributeError, sp.SympifyError) as error:
        raise TypeError(f"SymPy cannot follow f. {ADVICE}") from error
    if not _is_finite_formula(formula):
        raise ValueError(f"f must give one finite number from mu alone, but it gives {formula}.")
    _refuse_skipped_branches(f, formula)
    return formula.xreplace({x: _meant(float(x)) for x in formula.atoms(sp.Float)})


def _is_finite_formula(formula: Any) -> bool:
    if not isinstance(formula, sp.Expr) or formula.free_symbols - {mu}:
        return False
    return not formula.has(sp.nan, sp.zoo, sp.oo, -sp.oo, sp.core.function.AppliedUndef)


def _refuse_skipped_branches(f: Callable[[Any], Any], formula: sp.Expr) -> None:
    """Catch a branch such as `if mu == 0.5`, which a symbol skips because it equals no number.

    We compare f with the formula at 0.5, at 1, and at each number that is written in f.
    """
    written_in_f = f.__code__.co_consts if hasattr(f, "__code__") else ()
    for x in (0.5, 1.0, *written_in_f):
        with suppress(ArithmeticError, AttributeError, TypeError):
            if 0 < x <= 1 and not math.isclose(f(x), formula.subs(mu, x), abs_tol=1e-9):
                raise ValueError(f"SymPy cannot follow f at mu = {x}. {ADVICE}")


def _meant(x: float) -> sp.Expr:
    """The number behind a float: e, π, a simple fraction such as 1/3, or else its decimal."""
    fraction = sp.Rational(Fraction(x).limit_denominator(10_000))
    for candidate in (fraction, sp.E, sp.pi):
        if abs(float(candidate) - x) <= math.ulp(x):
            return candidate
    return sp.Rational(repr(x))


@lru_cache(maxsize=32)
@np.errstate(all="ignore")  # No warnings: a value that is not real or finite raises an error below.
def tabulate(formula: sp.Expr) -> WeightTable:
    """Return f as a function of arrays, with a table of its slopes."""
    f = _numeric(formula)
    _refuse_unfit(formula, f)
    grid = np.linspace(0, 1, 2**15 + 1) ** 4  # It is densest near 0, where powers bend the most.

    # Near 0, a formula like e^µ − 1 − µ is all rounding error. But f is convex, so no slope is
    # above a later one, and f(µ) is at most µ f(1). We cut both down to those limits.
    slopes = _numeric(formula.diff(mu))(grid)
    slopes = np.fmin.accumulate(slopes[::-1])[::-1]
    f_of_1 = f(np.ones(1))

    def f_within_limits(x: Floats) -> Floats:
        return np.fmin(np.fmax(f(x), 0), x * f_of_1)

    return WeightTable(f_within_limits, grid, np.log(np.fmax(slopes, 1e-300)))


def _numeric(formula: sp.Expr) -> Callable[[Floats], Floats]:
    """Return formula as a function of an array of µ."""
    if formula.has(sp.Derivative):
        raise ValueError(f"f must have a slope, but SymPy gets no further than {formula}.")
    try:
        function = sp.lambdify(mu, formula, [np])
        function(np.array([0.3, 0.7]))
    except (NameError, NotImplementedError, TypeError, ValueError):  # NumPy lacks, say, erf.
        function = np.vectorize(sp.lambdify(mu, formula, "mpmath"), otypes=[float])

    def of_array(x: Floats) -> Floats:
        inside = np.clip(x, 1e-100, 1 - 1e-16)  # At exactly 0 or 1, a formula may read 0 / 0.
        return np.broadcast_to(np.real(function(inside)), x.shape)

    return of_array


def _refuse_unfit(formula: sp.Expr, f: Callable[[Floats], Floats]) -> None:
    """Raise an error unless f(0) = 0 and f is finite, increasing and convex on a fine grid."""
    grid = np.linspace(0, 1, 4097)
    values = np.append(0, f(grid[1:]))
    rises = np.diff(values)
    noise = 1e-12 * abs(values).max()
    is_real_at_1 = formula.subs(mu, 1).evalf().is_real
    rises_from_0 = formula.subs(mu, sp.Rational(1, 10**6)).evalf(30).is_positive

    # Each requirement, and whether it fails at each place along the grid.
    failures = {
        "have f(0) = 0, so that no membership means no weight": [_at_zero(formula) != 0],
        "be finite and real": [*~np.isfinite(values[:-1]), not is_real_at_1],
        "be increasing, so that more membership weighs more": [not rises_from_0, *(rises < -noise)],
        "be convex, so that equal marginal costs mark the best µ": np.diff(rises) < -noise,
        "not be too steep for floats": (grid > 0.01) & (values < 1e-200 * values[-1]),
    }
    for requirement, fails in failures.items():
        if np.any(fails):
            where = grid[np.argmax(fails)]
            raise ValueError(
                f"f must {requirement}, but f(mu) = {formula} fails near mu = {where:.3g}."
            )


def _at_zero(formula: sp.Expr) -> sp.Expr:
    """Return f(0), or its limit if the formula divides by 0 there."""
    value = formula.subs(mu, 0)
    if value.has(sp.nan, sp.zoo):
        value = sp.limit(formula, mu, 0, "+")
    return value.evalf(chop=True)

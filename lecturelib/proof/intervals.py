"""Sure bounds on a formula's value at a fraction, from mpmath's interval arithmetic."""

from contextlib import suppress
from functools import partial
from typing import Any

import sympy as sp
from mpmath.ctx_iv import MPIntervalContext
from sympy.printing.pycode import MpmathPrinter

from lecturelib.symbolic import mu

Interval = Any  # mpmath's interval, whose ends are `.a` and `.b`

_intervals = MPIntervalContext()
_intervals.dps = 320  # decimal digits

_HYPERBOLIC = [sp.sinh, sp.cosh, sp.tanh, sp.sech, sp.csch, sp.coth]

# What evaluating raises when a function has no interval form, or no value at the point.
_NO_BOUNDS = (ArithmeticError, NameError, NotImplementedError, TypeError, ValueError)


def _exp(x: Interval) -> Interval:
    """The exponential. Of a huge number we say only that it is not negative, to save time."""
    if abs(_intervals.convert(x)).b < 1e30:
        return _intervals.exp(x)
    return _intervals.mpf([0, "inf"])


def _atan(x: Interval) -> Interval:
    return _intervals.atan2(x, 1)


def _asin(x: Interval) -> Interval:
    return _intervals.atan2(x, _intervals.sqrt(1 - x**2))


_NAMES = {
    "mpf": _intervals.mpf,
    "pi": _intervals.pi,
    "e": _intervals.e,
    "exp": _exp,
    "log": _intervals.log,
    "sqrt": _intervals.sqrt,
    "sin": _intervals.sin,
    "cos": _intervals.cos,
    "tan": _intervals.tan,
    "asin": _asin,
    "atan": _atan,
}


def bounds(formula: sp.Expr, point: sp.Rational) -> Interval:
    """An interval that holds the formula's value at µ = point: the whole line, if none is known."""
    with suppress(*_NO_BOUNDS):
        decided = formula.replace(lambda x: x.is_Relational, partial(_holds, point))
        # lambdify would bring in rounded versions of the functions that have no interval form.
        printer = MpmathPrinter({"fully_qualified_modules": False})
        code = printer.doprint(decided.rewrite(_HYPERBOLIC, sp.exp))
        names = _NAMES | {"mu": _intervals.mpf(point.p) / point.q}
        value = _intervals.convert(eval(code, names))
        is_real = isinstance(value, _intervals.mpf)
        if is_real:
            return value
    return _intervals.mpf(["-inf", "inf"])


def _holds(point: sp.Rational, comparison: sp.Rel) -> Any:
    """Whether a comparison holds at the point, or `ValueError` if the bounds cannot tell."""
    difference = comparison.lhs - comparison.rhs
    interval = bounds(difference.subs(mu, point), point)
    sign = _sign(interval.a)
    if sign != _sign(interval.b):
        raise ValueError("The two sides are too close to compare.")
    return comparison.func(sign, 0)


def _sign(end: Interval) -> int:
    return (end > 0) - (end < 0)

"""What a step may say: formulas that have a value wherever their variables may be.

Reading a formula checks that, and writes out each defined letter in terms of f. What comes out
holds only fractions, variables, f, f′, exp, ln and arithmetic, so substituting in it is safe.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy as sp

from lecturelib.proof.ranges import FIRST, POSITIVE, RANGES, UNIT, c, exp, f, log, signs, t, within

r, g = sp.Function("r", positive=True), sp.Function("g", real=True)
p, c1 = sp.symbols("p c1", real=True)
C = sp.Symbol("C", positive=True)
f_prime = sp.Function("f′", real=True)

FUNCTIONS = {f: (c, f(c)), r: (c, f(c) / f(1)), g: (t, sp.log(f(1)) - sp.log(f(sp.exp(-t))))}


class Rejected(ValueError):
    """A condition of the checker is not met. The message says which."""


def require(condition: object, otherwise: str) -> None:
    """Reject the step unless the condition holds."""
    if not condition:
        raise Rejected(otherwise)


def slope_at(x: sp.Basic) -> tuple[Any, sp.Expr] | None:
    """The function F and the point a, if x is one of SymPy's two ways to write F′(a)."""
    inner = x.expr if isinstance(x, sp.Subs) else x
    if not isinstance(inner, sp.Derivative) or inner.expr.func not in FUNCTIONS:
        return None
    if inner.variable_count != ((inner.expr.args[0], 1),) or len(inner.expr.args) > 1:
        return None
    if inner is x:
        return inner.expr.func, inner.expr.args[0]
    return (inner.expr.func, x.point[0]) if tuple(x.variables) == inner.expr.args else None


@dataclass(frozen=True)
class Language:
    """The formulas about a positive f on (0, 1] that is differentiable, or only continuous."""

    differentiable: bool

    @cached_property
    def constants(self) -> dict[sp.Symbol, sp.Expr]:
        """What the letters that are not variables stand for."""
        exponent = r(c).diff(c).subs(c, 1) if self.differentiable else g(1)
        return {p: exponent, c1: sp.log(f(1)), C: f(1)}

    def read(self, x: Any) -> sp.Expr:
        """The formula x in terms of f, or `Rejected` if it might have no value."""
        x = sp.sympify(x, strict=True) if isinstance(x, int | float) else x
        require(isinstance(x, sp.Expr), f"{x!r} is not a SymPy formula.")
        require(not x.is_Float, "A decimal is rounded. Write a fraction, as in sp.Rational(1, 2).")
        if x.is_Rational or x in RANGES:
            return x
        if x in self.constants:
            return self.read(self.constants[x])
        if found := slope_at(x):
            variable, formula = FUNCTIONS[found[0]]
            slope = f_prime(c) if found[0] == f else self.derivative(self.read(formula), variable)
            return self.read(slope).xreplace({variable: self.inside(found[1], RANGES[variable])})
        if isinstance(x, sp.Derivative) and x.derivative_count == 1:
            return self.derivative(self.read(x.expr), x.variables[0])
        if x.is_Add or x.is_Mul:
            return x.func(*map(self.read, x.args))
        if x.is_Pow or x == sp.E:
            return self.power(x.base, self.read(x.exp)) if x.is_Pow else exp(1)
        require(not x.is_Symbol, f"This {x} is no letter of the proof, whatever its name.")
        require(x.is_Function and len(x.args) == 1, f"The checker cannot read {x}.")
        return self._call(x.func, x.args[0])

    def inside(self, x: Any, where: str) -> sp.Expr:
        """Read x, which must lie in the range."""
        value = self.read(x)
        require(within(value, where), f"{x} must lie in {where}, and that has not been shown.")
        return value

    def derivative(self, formula: sp.Expr, x: sp.Symbol) -> sp.Expr:
        """Differentiate a formula that has been read. At an end of a range this is one-sided."""
        require(x in RANGES and RANGES[x] not in FIRST, f"{x} does not vary over an interval.")
        twice = any(slope.has(x) for slope in formula.atoms(f_prime))
        require(not twice, "f is not assumed to have a second derivative.")
        smooth = self.differentiable or not any(value.has(x) for value in formula.atoms(f))
        require(smooth, "In this proof f is not assumed to have a derivative.")
        return self.read(formula.diff(x))

    def power(self, base: Any, exponent: sp.Expr) -> sp.Expr:
        """Read the base and raise it to the exponent. To divide is to raise to −1."""
        if not exponent.is_Integer:
            return exp(exponent * log(self.inside(base, POSITIVE)))
        value = self.read(base)
        safe = exponent > 0 or 0 not in signs(value)
        require(safe, f"We cannot divide by {base}, which might be 0.")
        return value**exponent

    def _call(self, function: Any, argument: sp.Expr) -> sp.Expr:
        if function in (sp.exp, exp):
            return exp(self.read(argument))
        if function in (sp.log, log):
            return log(self.inside(argument, POSITIVE))
        if function == f_prime and self.differentiable:
            return f_prime(self.inside(argument, UNIT))
        require(function in FUNCTIONS, f"This {function} is no function of the proof.")
        variable, formula = FUNCTIONS[function]
        value = self.inside(argument, RANGES[variable])
        return f(value) if function == f else self.read(formula).xreplace({variable: value})


def is_zero(x: sp.Expr) -> bool:
    """Whether multiplying out shows that a formula, once read, is always 0."""
    return sp.expand(sp.expand(x).as_numer_denom()[0]) == 0

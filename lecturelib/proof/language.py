"""What a step may say: formulas that have a value wherever their variables may be.

Reading a formula checks that, and writes out each defined letter in terms of f. What comes out
holds only fractions, variables, f, f′, exp, ln and arithmetic, so substituting in it is safe.
Apart from f′, all of these are continuous wherever they have a value. The rule `take_limit`
depends on that, so nothing that jumps may be added to them.
"""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import sympy as sp

from lecturelib.proof.ranges import FIRST, RANGES, Range, c, exp, f, log, signs, t, within

r = sp.Function("r", positive=True)
g = sp.Function("g", real=True)
p, c1 = sp.symbols("p c1", real=True)
C = sp.Symbol("C", positive=True)
f_prime = sp.Function("f′", real=True)


class Definition(NamedTuple):
    """A function's formula in terms of f. Its argument has the range of the variable."""

    variable: sp.Symbol
    formula: sp.Expr


FUNCTIONS = {
    f: Definition(c, f(c)),
    r: Definition(c, f(c) / f(1)),
    g: Definition(t, sp.log(f(1)) - sp.log(f(sp.exp(-t)))),
}

OWN_LETTERS = (
    "Import the variables from lecturelib.proof.ranges, and C, c1 and p from "
    "lecturelib.proof.language."
)
OWN_FUNCTIONS = (
    "Use sp.exp and sp.log, f from lecturelib.proof.ranges, and r and g from "
    "lecturelib.proof.language."
)


class Rejected(ValueError):
    """A condition of the checker is not met. The message says which."""


def require(condition: object, otherwise: str) -> None:
    """Reject the step unless the condition holds."""
    if not condition:
        raise Rejected(otherwise)


def range_of(x: Any) -> Range:
    """The range of a variable, or `Rejected` if x is anything else."""
    if isinstance(x, str):
        raise Rejected(f"{x!r} is text. Write a variable with no quotes, as in mu.")
    if isinstance(x, sp.Symbol) and x in RANGES:
        return RANGES[x]
    names = [str(variable) for variable in RANGES]
    if str(x) in names:
        raise Rejected(f"This {x} is not the proof's own. Import it from lecturelib.proof.ranges.")
    raise Rejected(f"{x} is not a variable of the proof. Those are {', '.join(names)}.")


class Slope(NamedTuple):
    """The derivative of f, r or g at a point."""

    function: Any
    point: sp.Expr


def as_slope(x: sp.Basic) -> Slope | None:
    """Recognize SymPy's two ways to write F′(b): a `Derivative` at b, or a `Subs` of b into one."""
    derivative = x.expr if isinstance(x, sp.Subs) else x
    if not isinstance(derivative, sp.Derivative):
        return None
    call = derivative.expr
    if call.func not in FUNCTIONS or len(call.args) != 1:
        return None
    [argument] = call.args
    if derivative.variable_count != ((argument, 1),):
        return None
    if derivative is x:
        return Slope(call.func, argument)
    if tuple(x.variables) == (argument,):
        return Slope(call.func, x.point[0])
    return None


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
        if isinstance(x, Real):
            x = sp.sympify(x)
        if not isinstance(x, sp.Expr):
            raise Rejected(f"{x!r} is not a SymPy formula.")
        if x.is_Atom:
            return self._atom(x)
        if x.is_Add or x.is_Mul:
            return x.func(*map(self.read, x.args))
        if x.is_Pow:
            return self.power(x.base, self.read(x.exp))
        if isinstance(x, sp.Derivative | sp.Subs):
            return self._slope(x)
        return self._call(x)

    def inside(self, x: Any, where: Range) -> sp.Expr:
        """Read x, which must lie in the range."""
        value = self.read(x)
        if not within(value, where):
            raise Rejected(f"{x} must lie in {where}, and that has not been shown.")
        return value

    def derivative(self, formula: sp.Expr, x: sp.Symbol) -> sp.Expr:
        """Differentiate a formula that has been read. At an end of a range this is one-sided."""
        require(range_of(x) not in FIRST, f"{x} does not vary over an interval.")
        if any(slope.has(x) for slope in formula.atoms(f_prime)):
            raise Rejected("f is not assumed to have a second derivative.")
        if any(value.has(x) for value in formula.atoms(f)):
            require(self.differentiable, "In this proof f is not assumed to have a derivative.")
        return self.read(formula.diff(x))

    def power(self, base: Any, exponent: sp.Expr) -> sp.Expr:
        """Read the base and raise it to the exponent. To divide is to raise to −1."""
        if not exponent.is_Integer:
            return exp(exponent * log(self.inside(base, Range.POSITIVE)))
        value = self.read(base)
        if exponent <= 0 and 0 in signs(value):
            raise Rejected(f"We cannot divide by {base}, which might be 0.")
        return value**exponent

    def _atom(self, x: sp.Expr) -> sp.Expr:
        """Read a number or a letter."""
        if x.is_Rational or x in RANGES:
            return x
        if x in self.constants:
            return self.read(self.constants[x])
        if x == sp.E:
            return exp(1)
        if x.is_Float:
            raise Rejected("A decimal is rounded. Write a fraction, as in sp.Rational(1, 2).")
        if x.is_Symbol:
            raise Rejected(f"This {x} is no letter of the proof, whatever its name. {OWN_LETTERS}")
        raise Rejected(f"The checker cannot read {x}.")

    def _slope(self, x: sp.Derivative | sp.Subs) -> sp.Expr:
        """Read a first derivative."""
        slope = as_slope(x)
        if slope is None:
            is_first = isinstance(x, sp.Derivative) and x.derivative_count == 1
            require(is_first, f"The checker cannot read {x}.")
            return self.derivative(self.read(x.expr), x.variables[0])
        if slope.function == f:
            return self._call(f_prime(slope.point))
        variable, formula = FUNCTIONS[slope.function]
        point = self.inside(slope.point, RANGES[variable])
        return self.derivative(self.read(formula), variable).xreplace({variable: point})

    def _call(self, x: sp.Expr) -> sp.Expr:
        """Read a function's value at one argument."""
        if not x.is_Function or len(x.args) != 1:
            raise Rejected(f"The checker cannot read {x}.")
        function = x.func
        [argument] = x.args
        if function in (sp.exp, exp):
            return exp(self.read(argument))
        if function in (sp.log, log):
            return log(self.inside(argument, Range.POSITIVE))
        if function == f_prime:
            require(self.differentiable, "In this proof f is not assumed to have a derivative f′.")
        if function in (f, f_prime):
            return function(self.inside(argument, Range.UNIT))
        require(
            function in FUNCTIONS, f"This {function} is no function of the proof. {OWN_FUNCTIONS}"
        )
        variable, formula = FUNCTIONS[function]
        point = self.inside(argument, RANGES[variable])
        return self.read(formula).xreplace({variable: point})


def is_zero(x: sp.Expr) -> bool:
    """Whether multiplying out shows that a formula, once read, is always 0."""
    numerator, _ = sp.expand(x).as_numer_denom()
    return sp.expand(numerator) == 0

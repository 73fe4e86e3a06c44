"""The rules of the checker. Each makes a new fact from earlier ones, or says why it cannot.

A rule is cited without its first argument, as in `divide("Differential equation", mu)`. A line
is the name of an earlier step, "Requirement", or another rule, whose result is then used.
"""

from collections.abc import Mapping
from typing import Any

import sympy as sp

from lecturelib.proof.facts import IDENTITY, Fact, Known, Line, alike, requirement, rule
from lecturelib.proof.language import FUNCTIONS, Rejected, f_prime, range_of, require
from lecturelib.proof.ranges import FIRST, Range, c, f, m, n, signs, t, within


@rule
def substitute(known: Known, line: Line, values: Mapping[sp.Symbol, Any]) -> Fact:
    """Give variables values within their ranges, in the equation and in its premises alike."""
    fact = known.fact(line)
    require(isinstance(values, Mapping), "Give the values as a dictionary, as in {c: 1}.")
    if c in values and not within(known.read(values[c]), Range.UNIT):
        raise Rejected(
            f"{values[c]} must lie in (0, 1], and that has not been shown. "
            "For a factor above 1, use the rule rescale(first, second, by)."
        )
    new = {x: known.inside(value, range_of(x)) for x, value in values.items()}
    premises = tuple(premise.xreplace(new) for premise in fact.premises)
    return Fact(fact.left.xreplace(new), fact.right.xreplace(new), premises)


@rule
def rescale(known: Known, first: Any, second: Any, by: Any) -> Fact:
    """The requirement for two memberships, and for any factor that keeps both in (0, 1]."""
    first = known.inside(first, Range.UNIT)
    second = known.inside(second, Range.UNIT)
    factor = known.inside(by, Range.POSITIVE)
    return known.statement(requirement(f, first, second, factor))


@rule
def add(known: Known, line: Line, other: Line) -> Fact:
    """Add two equations. The sum has the premises of both."""
    a, b = known.fact(line), known.fact(other)
    return Fact(a.left + b.left, a.right + b.right, a.premises + b.premises)


@rule
def multiply(known: Known, line: Line, by: Any) -> Fact:
    """Multiply both sides by a formula."""
    fact = known.fact(line)
    factor = known.read(by)
    return Fact(fact.left * factor, fact.right * factor, fact.premises)


@rule
def divide(known: Known, line: Line, by: Any) -> Fact:
    """Divide both sides by a formula that is never 0."""
    fact = known.fact(line)
    reciprocal = known.power(by, sp.S.NegativeOne)
    return Fact(fact.left * reciprocal, fact.right * reciprocal, fact.premises)


@rule
def apply(known: Known, line: Line, function: Any) -> Fact:
    """Apply sp.exp, sp.log, f, r or g to both sides, which must lie where it has a value."""
    fact = known.fact(line)
    allowed = isinstance(function, sp.FunctionClass) and function in (sp.exp, sp.log, *FUNCTIONS)
    require(allowed, "The function must be sp.exp or sp.log, or else f, r or g.")
    left = known.read(function(fact.left, evaluate=False))
    right = known.read(function(fact.right, evaluate=False))
    return Fact(left, right, fact.premises)


@rule
def rewrite(known: Known, line: Line, using: Line) -> Fact:
    """Replace equals by equals: where the line has the left side of `using`, put its right side."""
    fact = known.fact(line)
    equal = known.fact(using)
    new = _solved_for_a_value(equal) | {equal.left: equal.right}
    left = fact.left.xreplace(new)
    right = fact.right.xreplace(new)
    if (left, right) == (fact.left, fact.right):
        raise Rejected(f"There is no {equal.left} to replace in {fact.left} = {fact.right}.")
    # Under a premise, a membership may be said to equal 2. Reading again refuses f(2).
    return Fact(known.read(left), known.read(right), fact.premises + equal.premises)


@rule
def differentiate(known: Known, line: Line, x: sp.Symbol) -> Fact:
    """Differentiate both sides in a variable that is in no premise."""
    fact = known.fact(line)
    _require_free(x, fact)
    left = known.derivative(fact.left, x)
    right = known.derivative(fact.right, x)
    return Fact(left, right, fact.premises)


@rule
def integrate(known: Known, line: Line, x: sp.Symbol, antiderivative: Any, start: Any) -> Fact:
    """If the line says that a formula's derivative in x is 0, it keeps its value at x = start."""
    fact = known.fact(line)
    _require_free(x, fact)
    formula = known.read(antiderivative)
    slope = known.derivative(formula, x)
    require(alike(slope, fact.difference), f"The line does not say that {slope} = 0.")
    point = known.inside(start, range_of(x))
    return Fact(formula, formula.xreplace({x: point}), fact.premises)


@rule
def suppose(known: Known, equation: sp.Eq) -> Fact:
    """Take an equation as a premise. All that follows from it keeps that premise."""
    fact = known.statement(equation)
    return Fact(fact.left, fact.right, (*fact.premises, fact.difference))


@rule
def conclude(known: Known, line: Line, shown: Line | None = None) -> Fact:
    """Drop the premises of a line, if each is the line `shown`, or else true by algebra."""
    fact = known.fact(line)
    ground = IDENTITY if shown is None else known.fact(shown)
    for premise in fact.premises:
        require(alike(premise, ground.difference), f"The premise {premise} = 0 has not been shown.")
    return Fact(fact.left, fact.right, ground.premises)


@rule
def induct(known: Known, base: Line, step: Line, x: sp.Symbol) -> Fact:
    """If an equation holds for the first whole number x and passes to x + 1, it holds for all."""
    first = known.fact(base)
    onward = known.fact(step)
    require(range_of(x) in FIRST, f"{x} does not run through the whole numbers.")
    require(not first.premises, "The base case must have no premise.")
    require(len(onward.premises) == 1, "The induction step must have one premise, the hypothesis.")
    [hypothesis] = onward.premises
    lowest = sp.Integer(FIRST[range_of(x)])
    for value, fact in [(lowest, first), (x + 1, onward)]:
        wanted = hypothesis.xreplace({x: value})
        require(alike(wanted, fact.difference), f"The case {x} = {value} has not been shown.")
    return Fact(hypothesis, sp.S.Zero)


@rule
def take_limit(known: Known, line: Line, equation: sp.Eq) -> Fact:
    """If the line is the equation at every fraction t = m/n, the equation holds at every t.

    Each t is a limit of fractions, and a formula that can be read is continuous unless it has f′.
    """
    at_fractions = known.fact(line)
    everywhere = known.equation(equation)
    sides = sp.Tuple(everywhere.left, everywhere.right)
    require(not at_fractions.premises, "A limit is taken only of a line with no premise.")
    if any(slope.has(t) for slope in sides.atoms(f_prime)):
        raise Rejected("f′ is not assumed to be continuous.")
    # Otherwise nt = m would pass, since it is true at t = m/n.
    require(not sides.has(m, n), "The equation must not hold m or n, which name the fraction.")
    wanted = everywhere.difference.xreplace({t: m / n})
    require(alike(wanted, at_fractions.difference), "The line is not this equation at t = m/n.")
    return everywhere


def _require_free(x: sp.Symbol, fact: Fact) -> None:
    """Reject the step unless x is a variable that no premise of the fact restricts."""
    range_of(x)
    if any(premise.has(x) for premise in fact.premises):
        raise Rejected(f"{x} cannot vary freely here: the line has a premise that involves it.")


def _solved_for_a_value(equation: Fact) -> dict[sp.Expr, sp.Expr]:
    """Solve an equation for the longest value of a function on its left side, if that is easy.

    Reading writes r(c) as f(c)/f(1), and SymPy then mixes those factors with their neighbors.
    So to replace r(c) by x, we replace f(c) by f(1)x.
    """
    values = sorted(equation.left.atoms(sp.Function), key=sp.default_sort_key)
    for value in sorted(values, key=_length, reverse=True):
        rest, term = equation.left.as_independent(value, as_Add=True)
        factor, _ = term.as_independent(value, as_Add=False)
        is_linear = equation.left == rest + factor * value
        if is_linear and 0 not in signs(factor):
            return {value: (equation.right - rest) / factor}
    return {}


def _length(x: sp.Expr) -> tuple[int, int]:
    return len(x.free_symbols), sp.count_ops(x)

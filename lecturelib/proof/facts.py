"""What a line of a proof says, and how a step cites earlier lines and rules."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import sympy as sp
from sympy.logic.boolalg import BooleanAtom

from lecturelib.proof.language import Language, Rejected, is_zero, require
from lecturelib.proof.ranges import c, f, mu1, mu2, v1, v2

Arguments = ParamSpec("Arguments")


def requirement(weight: Any, first: sp.Expr, second: sp.Expr, factor: sp.Expr) -> sp.Implies:
    """The claim that a tie between two memberships stays a tie when both are rescaled."""
    before = sp.Eq(weight(first) * v1, weight(second) * v2, evaluate=False)
    after = sp.Eq(weight(factor * first) * v1, weight(factor * second) * v2, evaluate=False)
    return sp.Implies(before, after, evaluate=False)


REQUIREMENT = requirement(f, mu1, mu2, c)


@dataclass(frozen=True)
class Fact:
    """For all values of the variables in their ranges: if each premise is 0, then left = right."""

    left: sp.Expr
    right: sp.Expr
    premises: tuple[sp.Expr, ...] = ()

    @property
    def difference(self) -> sp.Expr:
        """The formula that the equation says is 0."""
        return self.left - self.right


IDENTITY = Fact(sp.S.Zero, sp.S.Zero)


def alike(x: sp.Expr, y: sp.Expr) -> bool:
    """Whether x = 0 and y = 0 are one equation, with terms moved across or the sides swapped."""
    return is_zero(x - y) or is_zero(x + y)


@dataclass(frozen=True)
class Citation:
    """A rule's name and arguments. It holds no code, and does nothing until it is checked."""

    rule: str
    arguments: tuple[Any, ...]
    named: Mapping[str, Any]

    def __repr__(self) -> str:
        written = [repr(value) for value in self.arguments]
        written += [f"{name}={value!r}" for name, value in self.named.items()]
        return f"{self.rule}({', '.join(written)})"


Line = str | Citation
_RULES: dict[str, Callable[..., Fact]] = {}


@dataclass(frozen=True)
class Known(Language):
    """What one step may use: the facts so far, by name. It notes which of them are cited."""

    facts: Mapping[str, Fact]
    cited: set[str] = field(default_factory=set)

    def fact(self, line: Line) -> Fact:
        """Look up a line, or carry out a rule."""
        if isinstance(line, Citation) and line.rule in _RULES:
            return self._carry_out(line)
        if isinstance(line, sp.Eq):
            raise Rejected(
                "An equation is not a line until a step shows it. Give that step's name in quotes, "
                "or take the equation as a premise with suppose(equation)."
            )
        if not isinstance(line, str):
            raise Rejected(
                "A step cites a rule or a line, and no other Python object. Give a line's name in "
                'quotes, or a rule with its arguments, as in divide("Functional equation", f(mu)).'
            )
        if line not in self.facts:
            names = ", ".join(map(repr, self.facts))
            raise Rejected(f"No accepted line before this one is called {line!r}. We have {names}.")
        self.cited.add(line)
        return self.facts[line]

    def statement(self, claim: Any) -> Fact:
        """Read an equation, or an implication between two equations."""
        if not isinstance(claim, sp.Implies):
            return self.equation(claim)
        premise, conclusion = map(self.equation, claim.args)
        return Fact(conclusion.left, conclusion.right, (premise.difference,))

    def equation(self, claim: Any) -> Fact:
        """Read an equation."""
        if isinstance(claim, bool | BooleanAtom):
            raise Rejected(
                f"This claim became {claim} before the checker saw it. "
                "Write it as sp.Eq(left, right, evaluate=False)."
            )
        require(isinstance(claim, sp.Eq), f"A claim is made with sp.Eq, but this is {claim}.")
        return Fact(self.read(claim.lhs), self.read(claim.rhs))

    def _carry_out(self, citation: Citation) -> Fact:
        check = _RULES[citation.rule]
        signature = _as_cited(check)
        try:
            signature.bind(*citation.arguments, **citation.named)
        except TypeError:
            form = f"{citation.rule}({', '.join(signature.parameters)})"
            raise Rejected(f"This rule is written {form}, but the step has {citation}.") from None
        return check(self, *citation.arguments, **citation.named)


def rule(check: Callable[Concatenate[Known, Arguments], Fact]) -> Callable[Arguments, Citation]:
    """Make a function a rule. A call then gives a `Citation`, and a proof runs the function."""

    @wraps(check)
    def cite(*arguments: Arguments.args, **named: Arguments.kwargs) -> Citation:
        return Citation(check.__name__, arguments, named)

    _RULES[check.__name__] = check
    vars(cite)["__signature__"] = _as_cited(check)  # This is what help() shows.
    return cite


def _as_cited(check: Callable[..., Fact]) -> inspect.Signature:
    """A rule's parameters without the first, `known`, which the proof supplies."""
    _, *cited = inspect.signature(check).parameters.values()
    return inspect.Signature(cited)

"""Steps, and the proof that checks them in order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import sympy as sp

from lecturelib.proof.facts import IDENTITY, REQUIREMENT, Fact, Known, Line, alike
from lecturelib.proof.language import FUNCTIONS, Language, Rejected, g, r, require
from lecturelib.proof.notation import as_latex, as_text, escaped
from lecturelib.proof.ranges import RANGES

Status = Literal["unchecked", "verified", "argued", "rejected"]

TRUSTED = (
    "The checker's own code, and SymPy's algebra and derivatives.",
    "A function whose derivative is 0 on an interval is constant there (the rule `integrate`).",
    "The principle of induction (the rule `induct`).",
    "Formulas made of a continuous f, exp, ln and arithmetic are continuous, and two of them that "
    "agree at every fraction agree everywhere (the rule `take_limit`).",
    "The words beside a step, and any step marked *argued*. Only equations are checked.",
)


@dataclass(frozen=True)
class Step:
    """A claim and the rule that gives it. With no rule, it must be true by algebra alone.

    A step `in_words` is not checked, so it is only "argued", and so is all that rests on it.
    """

    name: str
    claim: sp.Eq | sp.Implies
    rule: Line | None = None
    how: str = ""
    in_words: bool = False
    status: Status = field(default="unchecked", init=False)
    objection: str = field(default="", init=False)

    @property
    def verified(self) -> bool:
        """Whether the claim follows from the proof's assumptions by the rules alone."""
        return self.status == "verified"

    @property
    def reason(self) -> str:
        """Why the claim holds, and what the checker has against it, if anything."""
        return f"{self.how} {self.objection}".strip()

    @property
    def ranges(self) -> dict[sp.Symbol, str]:
        """The variables of the claim. It is made for all of their values in these ranges."""
        letters: set[sp.Symbol] = getattr(self.claim, "free_symbols", set())
        return {x: str(where) for x, where in RANGES.items() if x in letters}

    def __repr__(self) -> str:
        text = f"{self.name} ({self.status}): {as_text(self.claim)}. {self.objection}"
        return text.strip(". ")

    def _repr_markdown_(self) -> str:
        sentences = [f"**{self.name}** (*{self.status}*).", self.how, escaped(self.objection)]
        if self.rule is not None:
            sentences.append(f"By `{self.rule}`.")
        if self.ranges:
            ranges = [f"${as_latex(x)}$ in {where}" for x, where in self.ranges.items()]
            sentences.append(f"For all {', '.join(ranges)}:")
        words = " ".join(filter(None, sentences))
        return f"{words}\n\n$${as_latex(self.claim)}$$"


class Proof(Sequence[Step]):
    """Steps about a positive f that meets the requirement, each checked as the proof is made."""

    def __init__(self, steps: Iterable[Step], *, differentiable: bool = True) -> None:
        self._language = Language(differentiable)
        self._steps: list[Step] = []
        self._facts = {"Requirement": Known(differentiable, {}).statement(REQUIREMENT)}
        for step in steps:
            self._append(step)

    def then(self, *steps: Step) -> "Proof":
        """This proof with more steps at its end."""
        return Proof([*self, *steps], differentiable=self._language.differentiable)

    def _append(self, step: Step) -> None:
        """Check a step, and keep its fact for later steps unless it is rejected."""
        if not isinstance(step, Step) or not isinstance(step.name, str):
            raise TypeError('Give each step as Step("Its name", claim, rule).')
        known = Known(self._language.differentiable, self._facts)
        try:
            self._facts[step.name] = _check(step, known)
        except Rejected as error:
            self._steps.append(_judged(step, "rejected", str(error)))
            return
        doubts = ", ".join(self._argued(known.cited))
        if doubts:
            self._steps.append(_judged(step, "argued", f"It rests on an argued step: {doubts}."))
        else:
            self._steps.append(_judged(step, "argued" if step.in_words else "verified"))

    def _argued(self, names: set[str]) -> list[str]:
        """Which of the named steps are only argued."""
        return [step.name for step in self if step.name in names and step.status == "argued"]

    def __getitem__(self, index: Any) -> Any:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return "\n".join(f"{number}. {step!r}" for number, step in enumerate(self, 1))

    def _repr_markdown_(self) -> str:
        kind = "differentiable" if self._language.differentiable else "continuous"
        paragraphs = [
            f"**Assumptions.** $f$ is positive and {kind} on (0, 1]. It meets the **Requirement** "
            "for all positive $v_1$, $v_2$ and $c$, with every membership in (0, 1]:",
            f"$${as_latex(REQUIREMENT)}$$",
            f"**Definitions.** {', '.join(self._definitions()) or 'None'}.",
        ]
        for number, step in enumerate(self, 1):
            paragraphs.append(f"**{number}.** {step._repr_markdown_()}")
        paragraphs.append("**Taken on trust.**")
        paragraphs.append("\n".join(f"- {item}" for item in TRUSTED))
        return "\n\n".join(paragraphs)

    def _definitions(self) -> list[str]:
        """In LaTeX, what each defined letter that the claims use stands for."""
        claims = sp.Tuple(*(step.claim for step in self if isinstance(step.claim, sp.Basic)))
        definitions = []
        for function in (r, g):
            variable, formula = FUNCTIONS[function]
            if claims.has(function):
                definitions.append(f"${as_latex(function(variable))} = {as_latex(formula)}$")
        for letter, formula in self._language.constants.items():
            if claims.has(letter):
                definitions.append(f"${as_latex(letter)} = {as_latex(formula)}$")
        return definitions


def _check(step: Step, known: Known) -> Fact:
    """The fact that a step adds to the proof, or `Rejected`."""
    require(step.name not in known.facts, f"An earlier line is already called {step.name!r}.")
    result = IDENTITY if step.rule is None else known.fact(step.rule)
    claim = known.statement(step.claim)
    if step.in_words:
        return claim
    for premise in result.premises:
        if not any(alike(premise, stated) for stated in claim.premises):
            raise Rejected(f"This holds only if {premise} = 0, which has not been shown.")
    if alike(claim.difference, result.difference):
        return claim
    if step.rule is None:
        raise Rejected("Algebra alone does not give the claim.")
    raise Rejected(f"The result, {result.left} = {result.right}, does not give the claim.")


def _judged(step: Step, status: Status, objection: str = "") -> Step:
    """A copy of the step with a status. The fields are frozen, so only a proof sets them."""
    copy = replace(step)
    object.__setattr__(copy, "status", status)
    object.__setattr__(copy, "objection", objection)
    return copy

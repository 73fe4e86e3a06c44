"""A calculation as remarks and equations, and how it displays.

A notebook gets Markdown, because Colab does not typeset TeX that stands inside HTML.
"""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ...table import as_text
from .notation import Math, join

# {} gives a sign its usual spacing, and \! offsets the blank between two formulas.
EQUALS = Math(r"{} \!=", "=")
ABOUT = Math(r"{} \!\approx", "≈")
PLUS = Math(r"{} \!+", "+")

Sum = Sequence[Math]


@dataclass(frozen=True)
class Remark:
    """A sentence of ours, with the user's labels in the places marked {}."""

    sentence: str
    labels: Sequence[str] = ()

    def text(self) -> str:
        """Return the remark as plain text."""
        return self.sentence.format(*self.labels)

    def markdown(self) -> str:
        """Return the remark with its labels as code, where nothing is read as markup or TeX."""
        return self.sentence.format(*map(_as_code, self.labels))


@dataclass(frozen=True)
class Equation:
    """A name and the sums that it equals, in turn. If stacked, each sum starts a line."""

    name: Math
    sums: Sequence[Sum]
    stacked: bool = False
    unit: str = ""

    def lines(self) -> list[list[Math]]:
        """Return the terms of each line, each with the sign that stands before it."""
        lines: list[list[Math]] = []
        before: Sum = []
        for terms in self.sums:
            if _texts(terms) == _texts(before):
                continue
            if not lines or (self.stacked and len(terms) > 1):
                lines.append([])
            lines[-1] += _with_signs(before or [self.name], terms)
            before = terms
        return lines

    def text(self) -> str:
        """Return the equation as plain text, with its equals signs lined up."""
        lines = [" ".join(_texts(line)) for line in self.lines()]
        start = f"  {self.name.text} "
        margin = "\n" + " " * len(start)
        return f"{start}{margin.join(lines)} {self.unit}".rstrip()

    def markdown(self) -> str:
        """Return a paragraph for each line. Each term is a formula, so a long line can wrap."""
        paragraphs = []
        start = self.name.tex
        for line in self.lines():
            formulas = [rf"\quad {start}", *(term.tex for term in line)]
            paragraphs.append(" ".join(f"${formula}$" for formula in formulas))
            start = rf"\hphantom{{{self.name.tex}}}"  # a blank as wide as the name
        equation = "\n\n".join(paragraphs)
        return f"{equation} {self.unit}".rstrip()


@dataclass(frozen=True, repr=False)
class Calculation:
    """Remarks and equations that lead to `value`. Labels appear in the remarks only."""

    parts: Sequence[Remark | Equation]
    value: float

    def __repr__(self) -> str:
        return "\n".join(part.text() for part in self.parts)

    def _repr_markdown_(self) -> str:
        return "\n\n".join(part.markdown() for part in self.parts)


def names(labels: Sequence[Hashable]) -> list[str]:
    """Return labels as text that is visible, fits on one line and is of a readable length."""
    return [_readable(text) for text in as_text(labels)]


def _readable(text: str) -> str:
    if not text.strip() or not text.isprintable():
        text = repr(text)
    if len(text) > 60:
        return f"{text[:40]}…{text[-19:]}"
    return text


def _as_code(label: str) -> str:
    """Put a label between more backticks than it holds in a row. Markdown drops the two spaces."""
    longest = max(map(len, re.findall("`+", label)), default=0)
    fence = "`" * (longest + 1)
    return f"{fence} {label} {fence}"


def _texts(terms: Sum) -> list[str]:
    return [term.text for term in terms]


def _with_signs(before: Sum, terms: Sum) -> list[Math]:
    """Put + before each term but the first. That gets =, or ≈ if either side was rounded."""
    exact = all(term.exact for term in [*before, *terms])
    first = join(" ", [EQUALS if exact else ABOUT, terms[0]])
    return [first, *(join(" ", [PLUS, term]) for term in terms[1:])]

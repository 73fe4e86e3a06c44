"""A problem to work by hand, and how its numbers are written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

Answer = float | list[float]


@dataclass(frozen=True)
class Problem:
    """A question and the steps to its answer, in Markdown.

    `mistakes` maps a message to the wrong answer that earns it.
    """

    question: str
    steps: list[str]
    answer: Answer
    mistakes: Mapping[str, Answer] = field(default_factory=dict)


def rounded(number: float) -> str:
    """Write a number with at most four decimals.

    >>> rounded(2 / 3), rounded(5.0)
    ('0.6667', '5')
    """
    return np.format_float_positional(float(number), precision=4, trim="-")


def listed(numbers: Iterable[float], separator: str = ", ") -> str:
    """Write numbers in a row."""
    return separator.join(rounded(number) for number in numbers)


def over(above: object, below: object) -> str:
    """Write a quotient in TeX."""
    return rf"\dfrac{{{above}}}{{{below}}}"


def equation(*sides: str, result: float) -> str:
    """Write a chain of equal things that ends in a number, with ≈ if that is rounded.

    >>> print(equation("x", "1/4", result=0.25), equation("1/3", result=1 / 3))
    $x = 1/4 = 0.25$ $1/3 \\approx 0.3333$
    """
    is_exact = abs(float(rounded(result)) - result) < 1e-12
    sign = "=" if is_exact else r"\approx"
    return f"${' = '.join(sides)} {sign} {rounded(result)}$"


def distinct(rng: np.random.Generator, numbers: Iterable[int], count: int) -> list[int]:
    """Draw some of the numbers, each at most once, and return them in rising order."""
    return sorted(rng.choice(list(numbers), count, replace=False).tolist())

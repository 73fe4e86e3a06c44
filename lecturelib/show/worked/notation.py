"""Numbers and formulas, each written twice: in TeX and in plain text."""

import math
from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

DIGITS = 5  # significant digits of a rounded number on the way to a result
SHORT = 8  # the most digits in a fraction, above and below the bar together


class Math(NamedTuple):
    """A formula. It is exact if no number in it was rounded."""

    tex: str
    text: str
    exact: bool = True


DOTS = Math(r"\cdots", "…")


def fill(tex: str, text: str, *parts: Math) -> Math:
    """Put parts in the places marked %s."""
    return Math(
        tex % tuple(part.tex for part in parts),
        text % tuple(part.text for part in parts),
        all(part.exact for part in parts),
    )


def join(separator: str, parts: Sequence[Math]) -> Math:
    """Write parts in a row."""
    places = separator.join(["%s"] * len(parts))
    return fill(places, places, *parts)


def over(above: Math, below: Math) -> Math:
    """Write a quotient as it stands, unreduced."""
    return fill(r"\dfrac{%s}{%s}", f"{_place(above)}/{_place(below)}", above, below)


def _place(part: Math) -> str:
    """Mark a place beside a slash, in parentheses if part is more than one number."""
    return "(%s)" if " " in part.text or "/" in part.text else "%s"


def times(left: Math, right: Math) -> Math:
    """Write a product."""
    return fill(r"%s \times %s", "%s × %s", left, right)


def meant(x: float) -> Fraction:
    """Return the short fraction that x stands for or, if there is none, x as Python prints it.

    >>> print(meant(1 / 3), meant(1 - 0.9), meant(0.123456789))
    1/3 1/10 123456789/1000000000
    """
    printed = Fraction(repr(float(x)))
    near = printed.limit_denominator(10 ** (SHORT - 1))
    return near if is_short(near) and math.isclose(near, x, rel_tol=1e-12) else printed


def is_short(x: Fraction) -> bool:
    """Tell whether x is easier to read as a fraction than as a decimal."""
    above = abs(x.numerator)
    below = x.denominator
    return max(above, below) < 10**SHORT and len(f"{above}{below}") <= SHORT


def number(x: Fraction | int, digits: int = DIGITS) -> Math:
    """Write x as a fraction if that is short, and as a decimal if not."""
    x = Fraction(x)
    if x.denominator == 1 or not is_short(x):
        return decimal(x, digits)
    size = over(decimal(abs(x.numerator)), decimal(x.denominator))
    return fill("-%s", "-%s", size) if x < 0 else size


def decimal(x: Fraction | int, digits: int = DIGITS) -> Math:
    """Write x to so many significant digits. Below 10¹², its whole part is never rounded."""
    if abs(int(x)) < 10**12:
        digits = max(digits, len(str(abs(int(x)))))
    context = Context(prec=digits)
    rounded = context.divide(Decimal(int(x.numerator)), int(x.denominator)).normalize(context)
    exact = Fraction(rounded) == x
    if -5 <= rounded.adjusted() < max(digits, 12):
        return Math(f"{rounded:f}", f"{rounded:f}", exact)
    front, power = f"{rounded:e}".split("e")
    return Math(rf"{front} \times 10^{{{int(power)}}}", f"{front}e{int(power)}", exact)

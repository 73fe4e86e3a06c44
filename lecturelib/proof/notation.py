"""Claims as they are written on a blackboard, in plain text and in LaTeX."""

import re
from collections.abc import Callable
from typing import Any

import sympy as sp

from lecturelib.proof.language import as_slope


def as_text(x: Any) -> str:
    """A claim or a formula on one line of plain text."""
    return _written(x, str, " implies ")


def as_latex(x: Any) -> str:
    """A claim or a formula in LaTeX."""
    return _written(x, lambda side: sp.latex(side, ln_notation=True), r" \implies ")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is. It would read the stars of 2*c*mu as italics."""
    return re.sub(r"[*_$<`]", lambda found: f"&#{ord(found[0])};", text)


def _written(x: Any, write: Callable[[Any], str], implies: str) -> str:
    if isinstance(x, sp.Implies):
        return implies.join(_written(part, write, implies) for part in x.args)
    if isinstance(x, sp.Eq):
        return " = ".join(_written(side, write, implies) for side in x.args)
    return write(_with_primes(x) if isinstance(x, sp.Expr) else x)


def _with_primes(x: sp.Expr) -> sp.Expr:
    """Write each derivative of f, r or g as f'(b)."""
    primes = {}
    for part in x.atoms(sp.Subs, sp.Derivative):
        slope = as_slope(part)
        if slope is not None:
            primes[part] = sp.Function(f"{slope.function}'")(slope.point)
    return x.xreplace(primes)

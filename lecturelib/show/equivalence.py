"""Whether a student's answer is the expected one, in any everyday form that means the same."""

import json
import re
from fractions import Fraction
from types import FunctionType
from typing import Any

import numpy as np

from ..inputs import Floats
from .advice import DECIMAL_POINT, NOT_CALLED

_YES_NO = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = re.compile(
    r"(?:line|step|about)?(?P<number>[-+]?[\d./]+(?:e[-+]?\d+)?)"
    r"(?P<unit>%|bits?|mm²?|g|climbs|questions|rounds)?"
)
_SPELLINGS = str.maketrans({"µ": "mu", "μ": "mu", "²": "^2", "³": "^3", "−": "-", "·": "*"})


class WrongForm(ValueError):
    """An answer that cannot be judged as it stands. The message says which form is wanted."""


def same(answer: Any, expected: Any, tolerance: float = 1e-3) -> bool:
    """Compare words, truth values, sets, formulas, numbers, or sequences of these.

    >>> same("5/6", 0.8333), same(" Yes", True), same("11%", 0.11), same("b", 2)
    (True, True, True, False)
    """
    try:
        return agree(answer, expected, tolerance)
    except (TypeError, ValueError, ArithmeticError):
        return False


def agree(answer: Any, expected: Any, tolerance: float) -> bool:
    """As `same`, but raise WrongForm for an answer of another kind."""
    if isinstance(expected, str):
        return str(answer).strip().casefold() == expected.casefold()
    if isinstance(expected, bool | np.bool_):
        word = str(answer).strip().casefold()
        return bool(_YES_NO.get(word, answer) == expected)
    if isinstance(expected, set):
        return _same_set(answer, expected, tolerance)
    if getattr(expected, "free_symbols", None):
        return _same_formula(answer, expected)
    if isinstance(expected, list | tuple):
        return _same_list(answer, expected, tolerance)
    return _same_numbers(answer, expected, tolerance)


def _same_set(answer: Any, expected: set[Any], tolerance: float) -> bool:
    given = _entries(answer)
    matches = np.array([[same(a, e, tolerance) for e in expected] for a in given], ndmin=2)
    return bool(matches.size and matches.any(axis=0).all() and matches.any(axis=1).all())


def _same_list(answer: Any, expected: Any, tolerance: float) -> bool:
    given = _entries(answer)
    if len(given) != len(expected):
        wanted = f"Give a list of {len(expected)} entries, in square brackets and with commas."
        hint = DECIMAL_POINT if len(given) > len(expected) else ""
        raise WrongForm(f"{wanted} Yours has {len(given)}. {hint}".strip())
    return all(agree(a, e, tolerance) for a, e in zip(given, expected, strict=True))


def _same_numbers(answer: Any, expected: Any, tolerance: float) -> bool:
    expected = np.asarray(expected, dtype=float).squeeze()
    numbers = as_numbers(answer).squeeze() if expected.ndim else np.array(one_number(answer))
    if numbers.shape != expected.shape:
        return False
    return np.allclose(numbers, expected, rtol=1e-9, atol=tolerance)


def _entries(answer: Any) -> list[Any]:
    """The entries of a collection, or a single value in a list of its own."""
    answer = _listed(answer)
    return list(answer) if np.iterable(answer) and not isinstance(answer, str) else [answer]


def _listed(answer: Any) -> Any:
    """Read a list that was typed as text. Any other answer is returned as it is.

    >>> _listed("3, 15.5"), _listed("[(0, 1), (4, 1/2)]"), _listed("3")
    (['3', '15.5'], [['0', '1'], ['4', '1/2']], '3')
    """
    if not isinstance(answer, str):
        return answer
    bracketed = re.sub(r"[({]([^(){}]*,[^(){}]*)[)}]", r"[\1]", answer)
    quoted = re.sub(r"[^\s\[\],][^\[\],]*", lambda entry: json.dumps(entry[0].strip()), bracketed)
    try:
        entries = json.loads(f"[{quoted}]")
    except ValueError:
        return answer
    return entries[0] if len(entries) == 1 else entries


def as_numbers(answer: Any) -> Floats:
    """Return numbers as an array of their shape.

    >>> as_numbers(["1/2", "16.5 mm", "11%", "line 2"]).tolist()
    [0.5, 16.5, 0.11, 2.0]
    """
    entries = np.asarray(_listed(answer), dtype=object)
    return np.reshape([_number(entry) for entry in entries.flat], entries.shape)


def flat_numbers(answer: Any) -> Floats:
    """Return a number, or a collection of numbers in any order, as a flat array."""
    return as_numbers([*answer] if isinstance(answer, set) else answer).ravel()


def one_number(answer: Any) -> float:
    """Return an answer that should be a single number."""
    numbers = flat_numbers(answer)
    if numbers.size == 1:
        return numbers.item()
    if isinstance(answer, tuple | str):
        raise WrongForm(f"Give one number. {DECIMAL_POINT}")
    raise WrongForm(f"Give one number. Your answer has {numbers.size}.")


def _number(entry: Any) -> float:
    try:
        if not isinstance(entry, str):
            return float(getattr(entry, "value", entry))  # `worked` keeps its result in .value
        compact = "".join(entry.casefold().replace("−", "-").split())
        found = _NUMBER.fullmatch(compact)
        if found:
            number = Fraction(found["number"])
            return float(number / 100 if found["unit"] == "%" else number)
    except (TypeError, ValueError, ArithmeticError):
        pass
    if callable(entry):
        raise WrongForm(NOT_CALLED)
    if isinstance(entry, list):
        raise WrongForm(
            "Your answer has a list where a number should be. To join lists, write [1] + [2, 3]. "
            "In a table, every row needs the same length."
        )
    raise WrongForm(f"{entry!r:.40} is not a number. Write one as 0.25 or as 1/4, with no quotes.")


def _same_formula(answer: Any, expected: Any) -> bool:
    import sympy

    ours = {symbol.name: symbol for symbol in expected.free_symbols}
    answer = _formula(answer, ours)
    if isinstance(expected, sympy.Eq):
        if not isinstance(answer, sympy.Eq):
            raise WrongForm("Give an equation, as sp.Eq(left, right).")
        factor = sympy.simplify((answer.lhs - answer.rhs) / (expected.lhs - expected.rhs))
        return bool(factor.is_nonzero)
    answer = answer.rhs if isinstance(answer, sympy.Eq) else answer
    return bool((answer - expected).equals(0))


def _formula(answer: Any, ours: dict[str, Any]) -> Any:
    """Read text, a lambda or a SymPy object as an expression or an equation in our symbols."""
    import sympy

    if isinstance(answer, FunctionType) and answer.__code__.co_argcount == len(ours):
        answer = answer(*(ours[name] for name in sorted(ours)))
    wanted = WrongForm(f"Give a SymPy expression in {', '.join(sorted(ours))}.")
    try:
        answer = _parsed(answer, ours) if isinstance(answer, str) else answer
        answer = sympy.sympify(answer, strict=True)
    except Exception as error:
        raise wanted from error
    if not isinstance(answer, sympy.Expr | sympy.Eq):
        raise wanted
    # A student's own Symbol("c") means our c, whatever assumptions either carries.
    names = {s: ours.get(s.name.translate(_SPELLINGS), s) for s in answer.free_symbols}
    fractions = {x: sympy.nsimplify(x) for x in answer.atoms(sympy.Float)}
    return answer.xreplace(names | fractions)


def _parsed(text: str, ours: dict[str, Any]) -> Any:
    """Read a formula or an equation. It may have 3 mu for 3*mu, and ^ for **."""
    import sympy
    from sympy.parsing import sympy_parser as parser

    rules = (*parser.standard_transformations, parser.convert_xor, parser.implicit_multiplication)
    typed = text.translate(_SPELLINGS).split("=")
    sides = [parser.parse_expr(side, dict(ours), rules) for side in typed]
    return sympy.Eq(*sides, evaluate=False) if len(sides) > 1 else sides[0]

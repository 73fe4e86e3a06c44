"""Read the id that a notebook sets, without running any of the student's code."""

import ast
import re
import unicodedata

from lecturetools.grading.running import names

ID_LINE = re.compile(r"(?m)^[ \t]*STUDENT_ID[ \t]*(?::[ \t]*\w+[ \t]*)?=(.{1,300})$")
# Python refuses 007 and curly quotes, but what they mean is plain.
NOT_PYTHON = re.compile(r"(?:(\d+)|[“‘](.*?)[”’])[ \t;]*(?:#.*)?")
TIDYING = ("strip", "lower", "upper")


def visible(text: str) -> str:
    """The text without surrounding space or invisible characters."""
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf").strip()


def id_in(source: str) -> str:
    """The last id that a code cell sets, exactly as it draws the numbers, or "".

    >>> id_in('STUDENT_ID = "s001"  # Mine.'), id_in("STUDENT_ID = str(1234567)")
    ('s001', '1234567')
    """
    last = ""
    for right_side in ID_LINE.findall(source):
        value = _read(right_side.strip())
        if visible(value):
            last = value
    return last


def _read(right_side: str) -> str:
    plain = NOT_PYTHON.fullmatch(right_side)
    if plain:
        return plain[1] or plain[2]
    match names.statements(right_side):
        case [ast.Expr(expression), *_]:
            try:
                return str(_value(expression))
            except (ValueError, TypeError):
                return ""
    return ""


def _value(expression: ast.expr) -> str | int:
    """Work out text that is built from literals alone. Raise ValueError for anything else."""
    match expression:
        case ast.Constant(str() | int() as literal):
            return literal
        case ast.Call(ast.Name("str"), [inner], []) | ast.FormattedValue(inner, -1, None):
            return str(_value(inner))
        case ast.Call(ast.Attribute(inner, method), [], []) if method in TIDYING:
            return getattr(str(_value(inner)), method)()
        case ast.BinOp(left, ast.Add(), right):
            return _joined([left, right])
        case ast.JoinedStr(parts):
            return _joined(parts)
    raise ValueError("Only running the cell would tell its value.")


def _joined(parts: list[ast.expr]) -> str:
    values = [_value(part) for part in parts]
    return "".join(values)  # type: ignore[arg-type]  # A number raises TypeError, as it should.

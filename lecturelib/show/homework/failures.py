"""Why a visible check failed, in a few words for the last cell and in full under the check."""

import ast
import re
import traceback
from dataclasses import dataclass
from typing import Any

from ..messages import about_error, about_value, brief

BLANK = "not answered"
ANSWER = re.compile(r"\bq\d+_\w+")


@dataclass(frozen=True)
class Failure:
    summary: str
    message: str
    code: str = ""


def failure_of(check: str, source: str, error: BaseException, names: dict[str, Any]) -> Failure:
    """Describe the error that the cell `source` raised when it ran among `names`."""
    fails = f"check {check} fails"
    stub = open_function(error)
    if stub and f"{stub}(" in source:
        return Failure(BLANK, f"Write {stub} in place of its line raise NotImplementedError().")
    if stub:
        message = f"Your answer calls {stub}, which is not written yet. Finish that one first."
        return Failure(waits_for(stub), message)
    for name in ANSWER.findall(source):
        if _is_blank(names.get(name)):
            return Failure(BLANK, f"Replace the ... in {name}, and run its cell and then this one.")
    if isinstance(error, AssertionError) and str(error):
        return _failed_assert(fails, source, error, names)
    return Failure(fails, *about_error(error))


def open_function(error: BaseException) -> str:
    """The name of the function that still has `raise NotImplementedError()`, if one raised this."""
    if not isinstance(error, NotImplementedError):
        return ""
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    name = frame.f_code.co_name
    is_the_students = frame.f_globals.get("__name__") == "__main__"
    return name if is_the_students and name != "<module>" else ""


def waits_for(function: str) -> str:
    return f"calls {function}, which is not written yet"


def _is_blank(answer: Any) -> bool:
    return any(map(_is_blank, answer)) if isinstance(answer, list | tuple) else answer is ...


def _failed_assert(summary: str, source: str, error: Exception, names: dict[str, Any]) -> Failure:
    """The assert's own message, with the values that it compared."""
    match _failed_test(source, error):
        case (
            ast.Call(func=ast.Name("is_near"), args=[left, right, *_])
            | ast.Compare(left=left, ops=[ast.Eq() | ast.Is()], comparators=[right])
        ):
            yours = eval(ast.unparse(left), names)
            expected = eval(ast.unparse(right), names)
            remark = about_value(yours, expected)
            values = f"Yours:     {brief(yours)}\nExpected:  {brief(expected)}"
        case ast.expr() as test:
            answers = _answers_in(test, names)
            remark = " ".join(_about_form(answer) for answer in answers.values())
            values = "\n".join(f"Your {name}:  {brief(answers[name])}" for name in answers)
        case _:
            remark = values = ""
    return Failure(summary, f"{error} {remark}".strip(), values)


def _failed_test(source: str, error: Exception) -> ast.expr | None:
    """The condition of the assert that failed, if it stands in the cell and not in a function."""
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    if frame.f_code.co_name != "<module>":
        return None
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or line):
            return node.test
    return None


def _answers_in(test: ast.expr, names: dict[str, Any]) -> dict[str, Any]:
    """The student's values that a condition names, such as q3_result."""
    words = ANSWER.findall(ast.unparse(test))
    found = {word: names[word] for word in words if word in names}
    return {word: value for word, value in found.items() if not callable(value)}


def _about_form(answer: Any) -> str:
    if isinstance(answer, str):
        return "Yours is text. Write it without quotes."
    if isinstance(answer, tuple):
        return f"Yours has {len(answer)} entries. Write a decimal with a point: 1.5, not 1,5."
    shape = getattr(answer, "shape", ())
    return about_value(answer) or (f"Yours has the shape {shape}." if len(shape) > 1 else "")

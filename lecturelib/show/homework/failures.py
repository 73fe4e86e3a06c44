"""Why a visible check failed, in a few words for the last cell and in full under the check."""

import ast
import re
import traceback
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..advice import DECIMAL_POINT
from ..errors import similar_name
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
        return Failure(BLANK, f"Write your code in {stub}, and delete raise NotImplementedError().")
    if stub:
        message = f"Your answer calls {stub}, which is not written yet. Finish that one first."
        return Failure(waits_for(stub), message)
    for name in ANSWER.findall(source):
        if _is_blank(names.get(name)):
            return Failure(BLANK, f"Replace the ... in {name}, and run its cell and then this one.")
    if isinstance(error, AssertionError) and (str(error) or _failed_test(source, error)):
        return _failed_assert(fails, source, error, names)
    return _raised(fails, error, names)


def _raised(summary: str, error: BaseException, names: dict[str, Any]) -> Failure:
    """An error in the student's code, or a name that the check needs and cannot find."""
    message, line = about_error(error)
    if isinstance(error, NameError) and not line:
        message = _about_missing(error.name or "", names)
    return Failure(summary, message, line)


def _about_missing(name: str, names: dict[str, Any]) -> str:
    """Why an answer may not exist. Answers have similar names, so only a near twin is suggested."""
    digits = re.findall(r"\d", name)
    same_digits = [other for other in names if re.findall(r"\d", other) == digits]
    twin = similar_name(name, same_digits, cutoff=0.88)
    if twin:
        return f"{name} is not defined, but {twin} is. If that is your answer, correct its name."
    return f"{name} is not defined yet. Keep that name, and run its cell until it shows no error."


def open_function(error: BaseException) -> str:
    """The name of the function that still has `raise NotImplementedError()`, if one raised this."""
    if not isinstance(error, NotImplementedError):
        return ""
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    name = frame.f_code.co_name
    is_the_students = frame.f_globals.get("__name__") == "__main__"
    return name if is_the_students and name.isidentifier() else ""  # A cell is <module>.


def waits_for(function: str) -> str:
    return f"calls {function}, which is not written yet"


def _is_blank(answer: Any) -> bool:
    return any(map(_is_blank, answer)) if isinstance(answer, list | tuple) else answer is ...


def _failed_assert(summary: str, source: str, error: Exception, names: dict[str, Any]) -> Failure:
    """The assert's own message, with the values that it looked at."""
    test = _failed_test(source, error)
    match test:
        case ast.Call(func=ast.Name("is_near"), args=[yours, expected, *_]):
            remark, values = _compared(yours, expected, names)
        case ast.Compare(left=yours, ops=[ast.Eq() | ast.Is()], comparators=[expected]):
            remark, values = _compared(yours, expected, names)
        case ast.Call(func=ast.Name("is_numeric"), args=[ast.Name(answer), *_]):
            remark = _about_form(names[answer])
            values = _answers_in(test, names)
        case _:
            remark = ""
            values = _answers_in(test, names) if test else ""
    message = str(error) or "One of its assert lines does not hold."
    return Failure(summary, f"{message} {remark}".strip(), values)


def _compared(left: ast.expr, right: ast.expr, names: dict[str, Any]) -> tuple[str, str]:
    """A remark on the student's side of a comparison, and both sides one above the other."""
    yours = eval(ast.unparse(left), names)
    expected = eval(ast.unparse(right), names)
    remark = about_value(yours, expected)
    if isinstance(left, ast.Subscript) and "should be" in remark:
        remark += " Return every result that the question names, in its order."
    return remark, f"Yours:     {brief(yours)}\nExpected:  {brief(expected)}"


def _failed_test(source: str, error: Exception) -> ast.expr | None:
    """The condition of the assert that failed, if it stands in the cell and not in a function."""
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    if frame.f_code.co_name != "<module>":
        return None
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or line):
            return node.test
    return None


def _answers_in(test: ast.expr, names: dict[str, Any]) -> str:
    """A line for each of the student's values that a condition names, such as q3_result."""
    words = dict.fromkeys(ANSWER.findall(ast.unparse(test)))
    values = [word for word in words if word in names and not callable(names[word])]
    return "\n".join(f"Your {word}:  {brief(names[word])}" for word in values)


def _about_form(answer: Any) -> str:
    """Why an answer may not be the numbers that were asked for."""
    if isinstance(answer, str):
        return "Yours is text. Write only the numbers, without quotes."
    if isinstance(answer, tuple):
        return f"Yours has {len(answer)} entries. {DECIMAL_POINT}"
    if isinstance(answer, list):
        hint = DECIMAL_POINT if 0 in [entry for entry in answer if isinstance(entry, int)] else ""
        return f"Yours has {len(answer)} entries. {hint or about_value(answer)}"
    if isinstance(answer, np.ndarray):
        return f"Yours has the shape {answer.shape}. {about_value(answer)}"
    return about_value(answer)

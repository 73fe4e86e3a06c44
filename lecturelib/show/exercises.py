"""How an exercise answers back: right, not yet, or which known mistake it is."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from types import ModuleType
from typing import Any, Literal, ParamSpec, TypeGuard

import numpy as np

from . import kernel
from .advice import NO_RETURN
from .equivalence import WrongForm, agree, as_numbers, same
from .messages import GREEN, ORANGE, about_error, about_value, as_html, as_text, brief
from .palette import GRAY
from .time_limit import TooLong, time_limit

Answers = ParamSpec("Answers")
Function = Callable[..., Any]

_COLOR = {"Right": GREEN, "Not yet": ORANGE, "Not answered": GRAY}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check says of an answer. `code` is shown below the message, as it was typed."""

    status: Literal["Right", "Not yet", "Not answered"]
    message: str = ""
    code: str = ""

    def __repr__(self) -> str:
        return as_text(f"{self.status}.", self.message, self.code)

    def _repr_html_(self) -> str:
        return as_html(f"{self.status}.", self.message, self.code, _COLOR[self.status])


UNANSWERED = Verdict("Not answered", "Replace the ... with your answer and run the cell again.")
_latest: dict[Function, str] = {}  # The status that each check last gave.


def is_blank(answer: Any) -> bool:
    """Whether an answer is, or still holds, the `...` that the exercise came with, or None."""
    if isinstance(answer, list | tuple):
        return any(map(is_blank, answer))
    return answer is ... or answer is None


def exercise(check: Callable[Answers, Verdict]) -> Callable[Answers, Verdict]:
    """Make a check safe to run on anything: a blank, failing or endless answer gets a verdict."""

    @wraps(check)
    def safe_check(*answers: Answers.args, **named: Answers.kwargs) -> Verdict:
        given = [*answers, *named.values()]
        if any(answer is None for answer in given):
            verdict = Verdict("Not yet", f"Your answer is None. {NO_RETURN}")
        elif is_blank(given):
            verdict = UNANSWERED
        else:
            verdict = _guarded(lambda: check(*answers, **named))
        _latest[safe_check] = verdict.status
        return verdict

    _latest[safe_check] = UNANSWERED.status
    kernel.advise()
    kernel.listen("post_run_cell", _after_cell)
    return safe_check


def _guarded(judge: Callable[[], Verdict]) -> Verdict:
    try:
        with time_limit():
            return judge()
    except WrongForm as error:
        return Verdict("Not yet", str(error))
    except (Exception, TooLong) as error:
        return Verdict("Not yet", *about_error(error))


def _after_cell(result: Any) -> None:
    """An answer whose cell fails before its check has run is no longer right."""
    if not kernel.error_of(result):
        return
    names = kernel.notebook_shell().user_ns
    for module, name in re.findall(r"(?m)^(?:(\w+)\.)?(\w+)\(", result.info.raw_cell):
        called = getattr(names.get(module), name, None) if module else names.get(name)
        if _is_check(called):
            _latest[called] = "Not yet"


def _is_check(value: Any) -> TypeGuard[Function]:
    return any(value is check for check in _latest)


def progress(checks: ModuleType | None = None) -> None:
    """Print what each exercise's check last said: those in `checks`, and the notebook's own."""
    in_notebook = sys._getframe(1).f_globals.values()
    in_module = vars(checks).values() if checks else []
    listed = filter(_is_check, [*in_module, *in_notebook])
    states = {_number(check): _latest[check] for check in listed}
    for number in sorted(states, key=lambda number: (len(number), number)):
        print(f"Exercise {number:<5} {states[number]}")
    right = list(states.values()).count("Right")
    print(f"{right} of {len(states)} right since the kernel started.")


def _number(check: Function) -> str:
    """The number in a check's docstring, such as 3.2, or else its name."""
    found = re.search(r"\w+\.\d+", check.__doc__ or "")
    return found[0] if found else check.__name__


def compare(
    answer: Any,
    right: Any,
    mistakes: Mapping[str, Any] | None = None,
    *,
    then: str = "",
    tolerance: float = 1e-3,
) -> Verdict:
    """Judge a value. `mistakes` maps a message to the wrong value that earns it.

    `then` is said after "Right": what the answer shows.

    >>> compare(0.693, 1, {"That is in nats.": 0.6931})
    Not yet. That is in nats.
    """
    if is_blank(answer):
        return UNANSWERED
    if same(answer, right, tolerance):
        return Verdict("Right", then)
    for message, wrong in (mistakes or {}).items():
        if same(answer, wrong, tolerance):
            return Verdict("Not yet", message)
    if agree(answer, right, 10 * tolerance):
        return Verdict("Not yet", "That is close. If you rounded, keep more digits.")
    if _is_in_percent(answer, right):
        return Verdict("Not yet", "That is about 100 times too large. Write 25% as 0.25.")
    return Verdict("Not yet", "Check your steps, or open the hint below.")


def _is_in_percent(answer: Any, right: Any) -> bool:
    """Whether the answer is a right share as a percentage, perhaps rounded to a whole one."""
    try:
        shares = as_numbers(answer) / 100
    except WrongForm:
        return False
    return bool(shares.size and 0.02 < shares.max() <= 1) and same(shares, right, 0.005)


def compare_function(
    function: Function,
    right: Function,
    cases: Iterable[tuple[Any, ...]],
    mistakes: Mapping[str, Function] | None = None,
    *,
    then: str = "",
    tolerance: float = 1e-6,
) -> Verdict:
    """Judge a function on tuples of arguments. `mistakes` maps a message to a wrong function.

    >>> compare_function(lambda x: 2 * x, lambda x: x**2, [(2,), (3,)])
    Not yet. For 3 your function returns 6, and the right result is 9.
    """
    trials = [(case, function(*deepcopy(case))) for case in cases]
    if all(result is None for _, result in trials):
        return Verdict("Not yet", f"Your function returns nothing. {NO_RETURN}")
    if all(is_blank(result) for _, result in trials):
        return Verdict("Not answered", "Write the function so that it returns its result.")

    def disagreements(model: Function) -> list[tuple[Any, Any]]:
        return [(case, got) for case, got in trials if not same(got, model(*case), tolerance)]

    failures = disagreements(right)
    if not failures:
        return Verdict("Right", then)
    for message, wrong in (mistakes or {}).items():
        if not disagreements(wrong):
            return Verdict("Not yet", message)
    return Verdict("Not yet", _about_case(*failures[0], right))


def _about_case(case: tuple[Any, ...], got: Any, right: Function) -> str:
    """One case on which a function is wrong, and what is odd about its result."""
    given = ", ".join(map(brief, case))
    expected = right(*case)
    remark = about_value(got, expected)
    if any(np.array_equal(got, value) for value in case if isinstance(value, np.ndarray)):
        remark += " Yours is an argument, unchanged. Is the new value stored, and then returned?"
    return (
        f"For {given} your function returns {brief(got)}, "
        f"and the right result is {brief(expected)}. {remark.strip()}"
    ).strip()

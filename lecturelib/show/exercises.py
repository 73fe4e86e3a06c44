"""How an exercise answers back: right, not yet, or which known mistake it is."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from html import escape
from types import ModuleType
from typing import Any, Literal, ParamSpec

from .equivalence import WrongForm, agree, same
from .style import COLORS, GRAY

Answers = ParamSpec("Answers")
Function = Callable[..., Any]

_COLOR = {"Right": COLORS[2], "Not yet": COLORS[4], "Not answered": GRAY}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check says of an answer."""

    status: Literal["Right", "Not yet", "Not answered"]
    message: str = ""

    def __repr__(self) -> str:
        return f"{self.status}. {self.message}".strip()

    def _repr_html_(self) -> str:
        return (
            f'<div style="border-left: 5px solid {_COLOR[self.status]}; padding: 0.4em 0.8em">'
            f"<strong>{self.status}.</strong> {escape(self.message)}</div>"
        )


UNANSWERED = Verdict("Not answered", "Replace the ... with your answer and run the cell again.")
_latest: dict[Callable[..., Verdict], Verdict] = {}  # What each check last said.


def is_blank(answer: Any) -> bool:
    """Whether an answer is, or still holds, the `...` that the exercise came with."""
    if isinstance(answer, list | tuple):
        return any(map(is_blank, answer))
    return answer is ... or answer is None


def exercise(check: Callable[Answers, Verdict]) -> Callable[Answers, Verdict]:
    """Make a check safe to run on anything: a blank or a failing answer gets a verdict too."""

    @wraps(check)
    def safe_check(*answers: Answers.args, **named: Answers.kwargs) -> Verdict:
        try:
            blank = is_blank([*answers, *named.values()])
            verdict = UNANSWERED if blank else check(*answers, **named)
        except WrongForm as error:
            verdict = Verdict("Not yet", str(error))
        except Exception as error:
            raised = f"{type(error).__name__}: {error}"
            verdict = Verdict("Not yet", f"Trying your answer raised {raised}")
        _latest[safe_check] = verdict
        return verdict

    _latest[safe_check] = UNANSWERED
    return safe_check


def progress(checks: ModuleType) -> None:
    """Print what each of a lesson's checks last said. Their docstrings give their numbers."""
    states = {
        [*re.findall(r"\w+\.\d+", check.__doc__ or ""), check.__name__][0]: verdict.status
        for check, verdict in _latest.items()
        if check.__module__ == checks.__name__
    }
    for number in sorted(states, key=lambda number: (len(number), number)):
        print(f"Exercise {number:<5} {states[number]}")
    print(
        f"{list(states.values()).count('Right')} of {len(states)} right since the kernel started."
    )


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
    return Verdict("Not yet", "Check your steps, or open the hint below.")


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
    if all(is_blank(result) for _, result in trials):
        return Verdict("Not answered", "Write the function so that it returns its result.")

    def disagreements(model: Function) -> list[tuple[Any, Any]]:
        return [(case, got) for case, got in trials if not same(got, model(*case), tolerance)]

    if not (failures := disagreements(right)):
        return Verdict("Right", then)
    for message, wrong in (mistakes or {}).items():
        if not disagreements(wrong):
            return Verdict("Not yet", message)
    case, got = failures[0]
    given, expected = ", ".join(map(_brief, case)), _brief(right(*case))
    message = (
        f"For {given} your function returns {_brief(got)}, and the right result is {expected}."
    )
    return Verdict("Not yet", message)


def _brief(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_brief, value[:10]))}{', …' if len(value) > 10 else ''}]"
    if isinstance(value, float):
        return f"{value:.7g}"
    return getattr(value, "__name__", None) or repr(value)

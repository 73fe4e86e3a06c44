"""Advise a student whose own cell goes wrong, in a lesson or a homework, before any check runs."""

import sys
from collections.abc import Callable
from typing import Any

from .errors import explain
from .messages import say
from .slips import silent_slips
from .time_limit import Alarm

PATIENCE = 30  # Seconds. A student's own cell may rightly take long, so it is never stopped.
STILL_RUNNING = (
    "This cell is taking a long time. If you did not expect that, a loop may never end. "
    "Press the square stop button to see which line is running."
)

_alarms: list[Alarm] = []


def notebook_shell() -> Any:
    """The IPython shell of the notebook that is running, or None outside a notebook."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


def listen(event: str, callback: Callable[[Any], None]) -> None:
    """Have a notebook call `callback` at each such event. Asking twice changes nothing."""
    shell = notebook_shell()
    if shell and callback not in shell.events.callbacks[event]:
        shell.events.register(event, callback)


def error_of(result: Any) -> BaseException | None:
    """The error of a cell that has run, whether Python could not read it or it raised."""
    return result.error_before_exec or result.error_in_exec


def advise() -> None:
    """From here on, say what to do under a cell that fails in a common way or runs very long."""
    listen("pre_run_cell", _before_cell)
    listen("post_run_cell", _after_cell)


def _before_cell(info: Any) -> None:
    _alarms.append(Alarm(PATIENCE, lambda: print(STILL_RUNNING, flush=True)))


def _after_cell(result: Any) -> None:
    while _alarms:
        _alarms.pop().cancel()
    error = error_of(result)
    if error:
        explanation = explain(error)
        if explanation.advice and explanation.shown:
            say("What to do:", explanation.advice, explanation.shown)
        return
    already_said = str(getattr(result.result, "message", ""))  # By a check that the cell ends in.
    for advice, line in silent_slips(result.info.raw_cell).items():
        if advice not in already_said:
            say("What to do:", advice, f"Your line:  {line}")

"""Advise a student whose own cell goes wrong, in a lesson or a homework, before any check runs."""

import ast
import sys
from collections.abc import Callable
from typing import Any

from .advice import ASSIGN, POWER
from .errors import explain
from .messages import say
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
        _say(explanation.advice, explanation.line)
        return
    already_said = str(getattr(result.result, "message", ""))  # By a check that the cell ends in.
    for advice, line in _silent_slips(result.info.raw_cell).items():
        if advice not in already_said:
            _say(advice, line)


def _say(advice: str, line: str) -> None:
    if advice and line:
        say("What to do:", advice, f"Your line:  {line}")


def _silent_slips(cell: str) -> dict[str, str]:
    """Advice, with its line, on slips that give a wrong value and no error: 2^3, or x == 5."""
    try:
        tree = ast.parse(cell) if "^" in cell or "==" in cell else ast.Module([], [])
    except SyntaxError:  # The cell has one of IPython's own commands, such as %time.
        return {}
    lines = cell.split("\n")
    slips = {}
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(op=ast.BitXor()):
                slips[POWER] = lines[node.lineno - 1].strip()
            case ast.Expr(ast.Compare(ast.Name(), [ast.Eq()])) if node is not tree.body[-1]:
                slips[ASSIGN] = lines[node.lineno - 1].strip()
    return slips

"""The last cell's verdict. "Ready" is said only of a saved file that has just run from the top."""

import re
from collections.abc import Sequence

from ..messages import GREEN, say
from .failures import BLANK
from .saved import Saved, read_saved, tidy
from .watching import CHECK, PASSED, run

PASSES = "passes the visible checks"
WRITTEN = "written"
UNSEEN = "cannot be seen from here: read it again yourself"
OTHER_ID = """answered for version {}, which this id does not draw.
  Did the id change? Correct it, or redo the question with its new numbers."""

RERUN = "Save the notebook, then restart the kernel and run all cells."
NO_MARK = "Visible checks are not your mark. Hidden checks judge whether the answers are right."
NO_FILE = """This cell cannot open your notebook's file, so it cannot see the written answers.
On Colab that is normal: hand in when you have read them again.
If you have renamed the notebook, save it, then restart the kernel and run all cells."""


def report(checks: str = "", written: Sequence[int] = ()) -> None:
    """Say Ready or Not ready. `release` fills in the checks ("1a 1b 2a") and written questions."""
    if not _is_id_typed():
        return say("Not ready.", f"Type your id between the quotes in STUDENT_ID. {RERUN}")
    saved = read_saved(run.names.shell.user_ns)
    states = _code_states(checks.split() or list(run.checks))
    states |= {question: _written_state(question, saved) for question in written}
    doubt = _doubt_about_run(saved)

    identity = f"Your id is {run.student!r}."
    lines = "\n".join(f"Question {question}: {states[question]}" for question in sorted(states))
    if doubt or not set(states.values()) <= {PASSES, WRITTEN, UNSEEN}:
        say("Not ready.", f"{identity} {doubt}".strip(), f"{lines}\n\n{NO_MARK}")
    elif not saved:
        say("Only the code was checked.", identity, f"{lines}\n\n{NO_FILE}\n\n{NO_MARK}")
    else:
        about = f"This is about {saved.name} as it was last saved. If you change it, check again."
        say("Ready.", f"{identity} {about}", f"{lines}\n\n{NO_MARK}", GREEN)


def _is_id_typed() -> bool:
    """Whether the id stands in the notebook's text. The grader reads it there, and runs no code."""
    lines = re.findall(r"(?m)^\s*STUDENT_ID *=(.*)", "\n".join(_history()))
    return bool(run.student and lines) and run.student.casefold() in lines[-1].casefold()


def _history() -> list[str]:
    """The cells that this kernel has run, the running one included."""
    return [tidy(cell) for cell in run.names.shell.history_manager.input_hist_raw[1:]]


def _question_of(check: str) -> int:
    return int(re.sub("[a-z]", "", check))


def _code_states(checks: list[str]) -> dict[int, str]:
    by_question: dict[int, list[str]] = {}
    for check in checks:
        by_question.setdefault(_question_of(check), []).append(check)
    return {question: _code_state(question, own) for question, own in by_question.items()}


def _code_state(question: int, checks: list[str]) -> str:
    noted = run.names.shell.user_ns.get(f"q{question}_version", ...)
    is_drawn = question in run.drawn
    if is_drawn and noted is not ... and str(noted).strip() != run.version(question):
        return OTHER_ID.format(noted)
    faults = _faults(checks)
    if faults:
        return run.stopped.get(question) or faults
    if is_drawn and noted is ...:
        return f"check that you used the numbers shown, and set q{question}_version"
    return PASSES


def _faults(checks: list[str]) -> str:
    """What went wrong in one question's checks, each fault once."""
    outcomes = {check: run.checks.get(check, f"check {check} has not run") for check in checks}
    if set(outcomes.values()) == {BLANK}:
        return BLANK
    faults = [
        f"check {check} has no answer" if outcome == BLANK else outcome
        for check, outcome in outcomes.items()
        if outcome != PASSED
    ]
    return ", ".join(dict.fromkeys(faults))


def _written_state(question: int, saved: Saved | None) -> str:
    if not saved:
        return UNSEEN
    return WRITTEN if saved.has_written(question) else "still blank in the saved file"


def _doubt_about_run(saved: Saved | None) -> str:
    """Why this run may not show what the grader will find, if there is a reason.

    A second run of the last cell is one: the kernel cannot see what was typed since the first.
    """
    ran = _history()
    is_one_run = saved.code[: len(ran)] == ran if saved else _is_in_order(ran)
    if not is_one_run:
        return f"This was not one run of the saved notebook from the top. {RERUN}"
    below = "\n".join(saved.code[len(ran) :]) if saved else ""
    unchecked = re.search(r"(?m)^(STUDENT_ID|q\d+_\w+) *=", below)
    if unchecked:
        return f"A cell below this one sets {unchecked[1]}. Move that line to its own cell above."
    return ""


def _is_in_order(ran: list[str]) -> bool:
    """With no file to compare: whether the checks ran in order, and this cell only now."""
    before = "\n".join(ran[:-1])
    order = [(_question_of(check), check) for check in CHECK.findall(before)]
    return order == sorted(order) and "homework.report(" not in before

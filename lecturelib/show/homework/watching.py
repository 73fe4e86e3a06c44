"""Follow a homework's cells as they run in the student's notebook, and note how each check went."""

import io
import re
from contextlib import nullcontext, redirect_stdout, suppress
from dataclasses import dataclass, field
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from .. import kernel
from ..messages import GREEN, say
from ..time_limit import TooLong, time_limit
from .failures import BLANK, failure_of, open_function, waits_for
from .names import OurNames

CHECK = re.compile(r"(?m)^# Check (\d+[a-z]*):")
DRAW = re.compile(r'draw_from_id\(\s*"q(\d+)"')
SETUP = "# Run this cell as it is."
HIDDEN = "### BEGIN HIDDEN TESTS"
PASSED = ""


@dataclass
class Run:
    """What has happened since the kernel started."""

    names: OurNames
    checks: dict[str, str] = field(default_factory=dict)  # PASSED, or a failure's summary.
    stopped: dict[int, str] = field(default_factory=dict)  # Why a question's answer cell stopped.
    drawn: set[int] = field(default_factory=set)  # The questions with numbers from the id.

    @property
    def student(self) -> str:
        return str(self.names.shell.user_ns.get("STUDENT_ID", "")).strip()

    def version(self, question: int) -> str:
        """A number that changes with the id and the term, as the question's own numbers do."""
        self.names.refresh()
        [version] = self.names.visible["draw_from_id"](f"q{question} version", range(1000, 10000))
        return str(version)


run = Run(OurNames(kernel.notebook_shell()))


def watch() -> None:
    """From here on, let Run All go past errors, explain them, and say how each check went."""
    shell = kernel.notebook_shell()
    if shell and _reroute not in shell.input_transformers_post:
        shell.input_transformers_post.append(_reroute)
        kernel.advise()
        kernel.listen("post_run_cell", _after_cell)


def _is_ours(cell: str) -> bool:
    return cell.startswith(SETUP) or bool(CHECK.search(cell) or DRAW.search(cell))


def _reroute(lines: list[str]) -> list[str]:
    """Have IPython hand each setup or check cell to `run_ours`, and run the student's as usual."""
    cell = "".join(lines)
    if not _is_ours(cell):
        return lines
    return [f"__import__('sys').modules[{__name__!r}].run_ours({cell!r})\n"]


def run_ours(cell: str) -> Any:
    """Run a setup or check cell, and return what it displays."""
    check = CHECK.search(cell)
    if check:
        return _run_check(check[1], cell)
    try:
        shown = run.names.run(cell, is_setup=True)
    except Exception:
        return run.names.shell.showtraceback(exception_only=True)
    for question in map(int, DRAW.findall(cell)):
        run.drawn.add(question)
        print(f"Version of these numbers: {run.version(question)}")
    return shown


def _run_check(check: str, cell: str) -> None:
    # nbgrader runs the hidden part in a kernel too. It has its own time limit, and would copy
    # any expected value that we showed into the student's feedback.
    has_hidden_part = HIDDEN in cell
    run.checks.pop(check, None)
    try:
        with nullcontext() if has_hidden_part else time_limit():
            run.names.run(cell, is_setup=False)
    except (Exception, TooLong) as error:
        run.names.shell.showtraceback(exception_only=True)  # nbgrader looks for this output.
        failure = failure_of(check, cell, error, run.names.visible)
        run.checks[check] = failure.summary
        if not has_hidden_part:
            outcome = "has no answer yet" if failure.summary == BLANK else "fails"
            say(f"Check {check} {outcome}.", failure.message, failure.code)
    else:
        run.checks[check] = PASSED
        say(f"Check {check} passed.", "The grader adds hidden checks.", color=GREEN)


def _after_cell(result: Any) -> None:
    cell = result.info.raw_cell
    error = kernel.error_of(result)
    if not run.names.from_setup and "homework.watch()" in cell:
        # The first setup cell was already running among the student's names. Run it among ours.
        with redirect_stdout(io.StringIO()), suppress(Exception):
            run.names.run(TransformerManager().transform_cell(cell), is_setup=True)
    if not _is_ours(cell):
        for question in re.findall(r"(?m)^q(\d+)_[\w, ]+=", cell):
            run.stopped[int(question)] = _why_stopped(error)
    run.names.refresh()
    if not isinstance(error, KeyboardInterrupt):
        # The error has been shown. Run All stops only if the kernel reports it as well.
        result.error_before_exec = None
        result.error_in_exec = None


def _why_stopped(error: BaseException | None) -> str:
    if error and open_function(error):
        return waits_for(open_function(error))
    if error and not isinstance(error, NotImplementedError):
        return f"your answer cell stops with {type(error).__name__}"
    return ""

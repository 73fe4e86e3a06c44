"""Find the losses that may come from this machine, and not from the student.

A cell that ran cleanly in the saved notebook and fails here may need another version of Python or
of a package, a file, or more time. Such a failure is a doubt, unless the notebook explains it.
"""

import math
import re

from lecturetools.grading.running import reasons
from lecturetools.grading.running.answers import Answer
from lecturetools.grading.running.attempts import Failures
from lecturetools.grading.running.homework import Cell, Kind
from lecturetools.grading.running.messages import Failure, Stop
from lecturetools.grading.running.placing import Placed, Typed
from lecturetools.grading.running.results import Doubt

RENUMBERED = "A number in the question's text has changed since this copy was handed out."
VERSIONS = (
    "It may need other versions: see 'Grading on the students' versions' in docs/homework.md."
)
ADVICE = {
    Stop.TIME: "A higher --timeout runs it again.",
    Stop.MEMORY: "A higher --memory runs it again.",
}


def find_doubts(answer: Answer, lost: list[Cell], failures: Failures, work: Placed) -> list[Doubt]:
    """At most one doubt about a question, given its lost tests and how the notebook ran."""
    if answer.question in work.homework.renumbered:
        return [Doubt(answer.question, RENUMBERED)]
    for cell in _possible_causes(answer, lost, failures, work):
        if _is_surprising(cell, failures[cell], work):
            return [Doubt(answer.question, _reason(cell, failures[cell], work))]
    return []


def _possible_causes(
    answer: Answer, lost: list[Cell], failures: Failures, work: Placed
) -> list[Typed]:
    """The student's cells whose failure here could have cost these tests."""
    causes = [cell for cell in _leading_to(lost, answer, work) if cell in failures]
    # Each name that was missing leads back to the cells that failed before they could set it.
    trail: list[Cell | Typed] = [*causes, *lost]
    while trail:
        missing = reasons.undefined_name(failures.get(trail.pop(), Failure()))
        for cell in work.own_code:
            if cell in failures and cell not in causes and cell.sets([missing]):
                causes.append(cell)
                trail.append(cell)
    return causes


def _leading_to(lost: list[Cell], answer: Answer, work: Placed) -> list[Typed]:
    """The answer's cells and the lost checks. A figure drawn below the checks is not among them."""
    checks = [cell for cell in work.cells if cell.place in lost]
    end = work.cells.index(checks[-1]) if checks else len(work.cells)
    above = set(work.cells[:end])
    return [cell for cell in answer.cells if cell in above or cell.sets(answer.asked)] + checks


def _is_surprising(cell: Typed, failure: Failure, work: Placed) -> bool:
    reached_a_stub = failure.error == "NotImplementedError"
    return cell.clean_run is not None and not reached_a_stub and not _is_stale(cell, failure, work)


def _is_stale(cell: Typed, failure: Failure, work: Placed) -> bool:
    """Whether the cell's clean run was on older code, so that Run All would fail for anyone."""
    if failure.error == "NameError":
        # The name came from a cell that is gone or stands further down. Only a star import
        # can bind a name on one machine and not on another.
        return not any(re.search(r"import +\*", each.source) for each in work.own_code)
    is_failed_check = failure.error == "AssertionError" and cell.has_kind(Kind.TEST)
    return is_failed_check and _ran_before_the_code_above(cell, work)


def _ran_before_the_code_above(check: Typed, work: Placed) -> bool:
    above = set(work.cells[: work.cells.index(check)])
    counts = [cell.clean_run or math.inf for cell in work.own_code if cell in above]
    return max(counts, default=0) > (check.clean_run or 0)


def _reason(cell: Typed, failure: Failure, work: Placed) -> str:
    subject = f"Check {cell.place.label}" if cell.place and cell.has_kind(Kind.TEST) else "A cell"
    happened = reasons.what_happened(failure, work)
    reason = f"{subject} ran cleanly in the saved notebook, but here it {happened}"
    if reasons.cell_with_line(failure.line, work.own_code):
        reason += f", at `{failure.line}`"
    if failure.stop:
        return f"{reason}. {ADVICE.get(failure.stop, '')}".strip()
    may_be_versions = failure.error not in ("FileNotFoundError", "ModuleNotFoundError", "EOFError")
    return f"{reason}. {VERSIONS}" if may_be_versions else f"{reason}."

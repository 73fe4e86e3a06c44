"""Say why a check was lost, in words that cannot give a test away.

A student's code sees the hidden tests' arguments and could put them in any message or variable.
So text from the process only ever picks among our sentences, the homework's assert messages and
what the student typed.
"""

import ast
import builtins
import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import takewhile

from lecturetools.grading.running import names
from lecturetools.grading.running.answers import Answer
from lecturetools.grading.running.attempts import Failures
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.messages import ROUNDED, Failure, Stop
from lecturetools.grading.running.placing import Placed, Typed
from lecturetools.grading.running.results import Loss

NO_ANSWER = "No answer was found."
TOO_FEW_DECIMALS = (
    "That is nearly right, but rounded too far. Keep as many decimals as the homework asks."
)
STOPS = {
    Stop.TIME: "ran past the time limit",
    Stop.MEMORY: "used more memory than is allowed",
    Stop.DISK: "wrote more files than is allowed",
    Stop.PROCESSES: "started more processes than is allowed",
    Stop.DIED: "made Python stop or crash",
}
ERRORS = {
    "EOFError": "called input(), and nobody is there to type",
    "AssertionError": "failed an assert",
    "SystemExit": "called exit()",
    "NotImplementedError": "reached the line raise NotImplementedError()",
}


def explain(test: Cell, answer: Answer, failures: Failures, work: Placed) -> Loss:
    if not answer.cells:
        return Loss(NO_ANSWER)
    failure = failures[test]
    if failure.message == ROUNDED:
        return Loss(TOO_FEW_DECIMALS, line=_typed_values(test, answer, work))
    message = failure.message if failure.message in _assert_messages(work.homework) else ""
    misspelling = _misspelling(test, answer, work.homework)
    if misspelling:
        return Loss(message, misspelling)

    # A cell that went wrong is the likeliest cause of whatever the check then met.
    culprit = _culprit(test, answer, failures, work)
    if culprit:
        subject = describe(culprit, answer.question).capitalize()
        return Loss(message, *_account(subject, failures[culprit], answer, work, culprit))
    if message:
        return Loss(message, line=_typed_values(test, answer, work))
    return Loss("", *_account("While being checked, your code", failure, answer, work))


def _culprit(test: Cell, answer: Answer, failures: Failures, work: Placed) -> Typed | None:
    """The answer's first failed cell or, if a name was missing, the one that failed to set it."""
    failed = [cell for cell in answer.cells if cell in failures and not cell.has_kind(Kind.TEST)]
    missing = undefined_name(failures[failed[0] if failed else test])
    causes = [cell for cell in work.own_code if cell in failures and cell.sets([missing])]
    return next(iter(causes + failed), None)


def _account(
    subject: str, failure: Failure, answer: Answer, work: Placed, culprit: Typed | None = None
) -> tuple[str, str]:
    """A sentence on what happened, and the student's line where it did."""
    sentence = f"{subject} {what_happened(failure, work)}"
    home = cell_with_line(failure.line, [*answer.cells, *work.own_code])
    if home and home is not culprit and home not in answer.cells:
        sentence += f", in {describe(home, answer.question)}"
    if failure.stop is Stop.TIME:
        sentence += ". Look for a loop that never ends"
    return f"{sentence}.", failure.line if home else ""


def what_happened(failure: Failure, work: Placed) -> str:
    """The end of a sentence that begins with a cell."""
    if failure.stop:
        return STOPS[failure.stop]
    code = "\n".join(cell.source for cell in work.own_code)
    if undefined_name(failure) in names.used(code):
        return f"stopped because the name {undefined_name(failure)} is not defined"
    if failure.error == "FileNotFoundError":
        return f"did not find {_file_named(failure, code)}"
    if failure.error in ERRORS:
        return ERRORS[failure.error]
    if isinstance(getattr(builtins, failure.error, None), type):
        article = "an" if failure.error[0] in "AEIOU" else "a"
        return f"stopped with {article} {failure.error}"
    return "did not run to its end"


def _file_named(failure: Failure, code: str) -> str:
    quoted = re.findall(r"""["']([^"'\n]+\.\w+)["']""", code)
    named = [text for text in quoted if text in failure.message]
    return f"the file {max(named, key=len)}" if named else "a file"


def undefined_name(failure: Failure) -> str:
    found = re.match(r"name '(\w+)' is not defined", failure.message)
    return found[1] if found else ""


def cell_with_line(line: str, cells: list[Typed]) -> Typed | None:
    for cell in cells:
        if line and line in map(str.strip, cell.source.split("\n")):
            return cell
    return None


def describe(cell: Typed, question: str) -> str:
    """A cell, in the feedback on this question."""
    where = f"question {cell.question[1:]}"
    if cell.has_kind(Kind.ANSWER):
        return "your answer cell" if cell.question == question else f"your answer to {where}"
    how = "edited" if cell.place else "added"
    return f"a cell that you {how} under {where}" if cell.question else f"a cell that you {how}"


def _misspelling(test: Cell, answer: Answer, homework: Homework) -> str:
    """A sentence on a name that the check needs, if the student set one much like it instead."""
    given = names.bound("\n".join(cell.source for cell in answer.cells))
    ours = names.used("\n".join(cell.handed_out for cell in homework.cells))
    candidates = {name.lower(): name for name in sorted(given - ours)}
    # An earlier copy may not have asked for all that today's test reads.
    for wanted in sorted((answer.needed_by(test) & ours) - given):
        close = get_close_matches(wanted.lower(), candidates, n=1, cutoff=0.75)
        if close:
            return f"The check looks for {wanted}, and your code has {candidates[close[0]]}."
    return ""


def _typed_values(test: Cell, answer: Answer, work: Placed) -> str:
    """The student's own assignments that a check read, where they typed the value out."""
    copies = [number for number, cell in enumerate(work.cells) if cell.place is test]
    below = set(work.cells[copies[-1] + 1 :]) if copies else set()
    wanted = answer.needed_by(test) & answer.values
    last = {}
    for cell in takewhile(lambda cell: cell not in below, answer.cells):
        for statement in names.statements(cell.source):
            for name in sorted(wanted & names.stored_by(statement)):
                last[name] = _if_typed_out(statement, cell.source)
    return "\n".join(text for text in dict.fromkeys(last.values()) if text)


def _if_typed_out(statement: ast.stmt, source: str) -> str:
    """The text of `x = [0.5, 1 / 3]`. That of `x = []` or `x = f(y)` would not tell the value."""
    if not isinstance(statement, ast.Assign):
        return ""
    kinds = {type(node) for node in ast.walk(statement.value)}
    if ast.Name in kinds or ast.Constant not in kinds:
        return ""
    return (ast.get_source_segment(source, statement) or "")[:300]


@lru_cache
def _assert_messages(homework: Homework) -> set[object]:
    """The messages that the homework's asserts spell out in full."""
    messages: set[object] = set()
    for cell in homework.select(Kind.SETUP, Kind.TEST):
        for node in names.nodes(cell.source):
            if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant):
                messages.add(node.msg.value)
    return messages

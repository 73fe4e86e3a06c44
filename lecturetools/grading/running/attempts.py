"""The ways in which a question is run. Its best attempt counts.

The rule for students: if you define a question's function more than once, the best version
counts; a variable counts with the value that it has when its check runs.

The first attempt is the notebook as written. The others differ from it in three ways only, and
none lets another assignment to a variable be the one that its check sees:

- one version of the question's function has the last word;
- the model's function stands in for an earlier answer, so that one mistake costs once;
- the question runs alone, out of reach of a name that another question overwrote.

Alone, the same lines may compute another value, as they do from a constant that is defined twice.
So a value that the notebook as written finished computing stays wrong there: see `wrong_values`.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from lecturetools.grading.running import names
from lecturetools.grading.running.answers import Answer
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.ids import id_in
from lecturetools.grading.running.messages import Failure, Request, Role
from lecturetools.grading.running.placing import Placed, Typed

Failures = dict[Cell | Typed, Failure]  # The cells, ours and the student's, that went wrong.


@dataclass(frozen=True, eq=False)
class Step:
    request: Request
    cell: Cell | Typed | None = None

    @property
    def checked_question(self) -> str:
        """The question that a test judges, or an unchanged copy of a test's visible part."""
        if isinstance(self.cell, Cell) and self.cell.kind is Kind.TEST:
            return self.cell.question
        if isinstance(self.cell, Typed) and self.cell.place and self.cell.has_kind(Kind.TEST):
            return "" if self.cell.added else self.cell.place.question
        return ""

    def as_definitions(self) -> "Step":
        """What is left to run of a student's cell that lost the process."""
        return Step(replace(self.request, role=Role.DEFINITIONS))


@dataclass(frozen=True)
class Attempt:
    alone: bool = False
    version: str = ""  # The student's code that defines the function.
    lenders: tuple[Answer, ...] = ()  # The earlier questions whose model functions are used.

    @property
    def lent(self) -> tuple[str, ...]:
        return tuple(name for lender in self.lenders for name in sorted(lender.functions))


def other_attempts(answer: Answer, lenders: tuple[Answer, ...]) -> Iterator[Attempt]:
    """Every attempt but the first. Those with the student's own functions come before any loan."""
    loans = [(), lenders] if lenders else [()]
    for loan, version, alone in product(loans, ["", *answer.versions], [True, False]):
        if alone or version or loan:
            yield Attempt(alone, version, loan)


def wrong_values(
    answer: Answer, work: Placed, written: Sequence[Step], first: Failures
) -> Failures:
    """The checks of variables that were given a finished value, and found it wrong."""
    wrong: Failures = {}
    given: set[str] = set()
    for step in written:
        cell = step.cell
        if isinstance(cell, Typed) and cell in answer.cells:
            if cell in first:
                break  # It may have stopped halfway to a value, for want of a helper from below.
            given |= names.bound(cell.source)
        elif cell in first and _judged_a_value(step, answer, given, work):
            wrong[cell] = first[cell]
    return {test: failure for test, failure in wrong.items() if failure.error == "AssertionError"}


def _judged_a_value(step: Step, answer: Answer, given: set[str], work: Placed) -> bool:
    if not isinstance(step.cell, Cell) or step.cell not in answer.tests:
        return False
    needed = answer.needed_by(step.cell)
    # An id that is corrected further down draws other numbers, which the value may fit.
    has_last_id = step.request.student_id == work.ids[-1]
    return needed <= answer.values and bool(needed & given) and has_last_id


def as_written(work: Placed) -> list[Step]:
    """The student's code in its order, with each cell of ours where their copy of it stands.

    A test runs once, at its last copy, so that a copied check is no second guess.
    """
    homework = work.homework
    last_copies = {cell.place: cell for cell in work.cells}
    deleted = [cell for cell in homework.select(Kind.SETUP, Kind.TEST) if cell not in last_copies]
    student_id = work.ids[0]
    steps = []
    for cell in work.cells:
        if cell.is_code:
            student_id = id_in(cell.source) or student_id
        while deleted and _stands_before(deleted[0], cell, homework):
            steps.append(our_step(deleted.pop(0), homework, student_id))
        steps += _steps_at(cell, last_copies[cell.place] is cell, homework, student_id)
    return steps + [our_step(cell, homework, student_id) for cell in deleted]


def _stands_before(ours: Cell, theirs: Typed, homework: Homework) -> bool:
    if theirs.place is None:
        return False
    return homework.cells.index(ours) < homework.cells.index(theirs.place)


def _steps_at(cell: Typed, is_last_copy: bool, homework: Homework, student_id: str) -> list[Step]:
    steps = []
    if cell.place and cell.has_kind(Kind.SETUP):
        steps.append(our_step(cell.place, homework, student_id))
    if cell.is_code and (cell.edited or not cell.has_kind(Kind.SETUP, Kind.PROMPT)):
        steps.append(_their_step(cell, student_id))
    if cell.place and cell.has_kind(Kind.TEST) and is_last_copy:
        steps.append(our_step(cell.place, homework, student_id))
    return steps


def our_step(cell: Cell, homework: Homework, student_id: str) -> Step:
    if cell.kind is Kind.SETUP:
        return Step(Request(Role.SETUP, [cell.source, cell.earlier_setup], (), student_id), cell)
    asked = sorted(homework.asked_values(cell.question))
    return Step(Request(Role.TEST, [cell.source], asked, student_id), cell)


def _their_step(cell: Typed, student_id: str) -> Step:
    return Step(Request(Role.STUDENT, [cell.source], (), student_id), cell)


def steps_of(
    attempt: Attempt, answer: Answer, work: Placed, written: Sequence[Step], first: Failures
) -> list[Step]:
    """The steps of an attempt, given those of the notebook as written and how they went."""
    steps = _alone(answer, work, written) if attempt.alone else _in_place(answer, written)
    # A cell that lost the process would lose it again, unless a lent function cures it.
    cured = answer.cells if attempt.lenders else ()
    stopped = {cell for cell in work.cells if cell in first and first[cell].stop}
    steps = _without(stopped.difference(cured), steps)
    if attempt.version:
        steps = _with_version(attempt.version, answer, steps)
    return _loans(attempt.lenders, work) + steps


def _in_place(answer: Answer, written: Sequence[Step]) -> list[Step]:
    """The notebook down to the question's last test, without the other questions' checks."""
    end = max(number for number, step in enumerate(written) if step.cell in answer.tests)
    return [step for step in written[: end + 1] if step.checked_question in ("", answer.question)]


def _alone(answer: Answer, work: Placed, written: Sequence[Step]) -> list[Step]:
    """The whole notebook's definitions, then the setup and this question's cells."""
    student_id = work.ids[-1]
    everything = [cell.source for cell in work.own_code]
    steps = [Step(Request(Role.DEFINITIONS, everything, (), student_id))]
    steps += _setups({"", answer.question}, work)
    steps += [_their_step(cell, student_id) for cell in answer.cells if not cell.is_code]
    return steps + _own_steps(answer, work, written)


def _own_steps(answer: Answer, work: Placed, written: Sequence[Step]) -> list[Step]:
    """The question's cells and tests in their order. A test with no answer above it goes last."""
    steps: list[Step] = []
    postponed: list[Step] = []
    given: set[str] = set()
    for cell in (step.cell for step in written):
        if isinstance(cell, Typed) and cell in answer.cells:
            steps.append(_their_step(cell, work.ids[-1]))
            given |= names.bound(cell.source)
        elif isinstance(cell, Cell) and cell in answer.tests:
            queue = steps if answer.needed_by(cell) & given else postponed
            queue.append(our_step(cell, work.homework, work.ids[-1]))
    return steps + postponed


def _setups(questions: Collection[str], work: Placed) -> list[Step]:
    cells = [cell for cell in work.homework.select(Kind.SETUP) if cell.question in questions]
    return [our_step(cell, work.homework, work.ids[-1]) for cell in cells]


def _without(stopped: Collection[Typed], steps: list[Step]) -> list[Step]:
    return [step.as_definitions() if step.cell in stopped else step for step in steps]


def _with_version(version: str, answer: Answer, steps: list[Step]) -> list[Step]:
    """Define the function this way just before each test. The student's own checks can go."""
    changed = []
    for step in steps:
        if step.request.role is Role.TEST:
            request = Request(
                Role.VERSION, [version], sorted(answer.values), step.request.student_id
            )
            changed += [Step(request), step]
        elif not step.checked_question:
            changed.append(step)
    return changed


def _loans(lenders: Sequence[Answer], work: Placed) -> list[Step]:
    steps = []
    for lender in lenders:
        steps += _setups({"", lender.question}, work)
        solution = [
            cell.source for cell in work.homework.select(Kind.ANSWER, question=lender.question)
        ]
        steps.append(Step(Request(Role.MODEL, solution, sorted(lender.functions), work.ids[-1])))
    return steps

"""Run one notebook, and take the best attempt at each question."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from lecturetools.grading.running import attempts, names
from lecturetools.grading.running.answers import Answer, find_answers
from lecturetools.grading.running.attempts import Attempt, Failures, Step
from lecturetools.grading.running.doubts import find_doubts
from lecturetools.grading.running.homework import Cell, Kind
from lecturetools.grading.running.messages import Role, Stop
from lecturetools.grading.running.placing import Placed
from lecturetools.grading.running.process import Process
from lecturetools.grading.running.reasons import explain
from lecturetools.grading.running.results import Doubt, Loss, Refusal, Run, Status

NOTEBOOK_FACTOR = 60  # A whole notebook may take this many times a cell's limit.
SETUP_FAILED = Refusal(Status.SETUP_FAILED, "The setup cells fail with this id.")
TOO_SLOW = Refusal(Status.TOO_SLOW, "Too many of its cells ran into the time limit.")


class Runner:
    """Runs lists of steps in one student's process, until the notebook's time is up."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.deadline = time.monotonic() + NOTEBOOK_FACTOR * process.options.timeout
        self.hit_a_limit = False

    def run(self, steps: Sequence[Step]) -> Failures:
        """Run the steps from a clean start. When one loses the process, start again without it."""
        failures: Failures = {}
        while True:
            stopped = self._run_until_stopped(steps, failures)
            if stopped is None:
                return failures
            skipped = _later_checks(stopped, steps)
            for step in skipped:
                if isinstance(step.cell, Cell) and stopped.cell:
                    failures[step.cell] = failures[stopped.cell]
            steps = _after_a_stop(stopped, [step for step in steps if step not in skipped])

    def _run_until_stopped(self, steps: Sequence[Step], failures: Failures) -> Step | None:
        self.process.reset()
        for step in steps:
            if time.monotonic() > self.deadline:
                raise TimeoutError
            failure = self.process.run(step.request)
            if failure and step.cell:
                failures[step.cell] = failure
            if failure and failure.stop:
                self.hit_a_limit |= failure.stop in (Stop.TIME, Stop.MEMORY)
                return step
        return None


def _later_checks(stopped: Step, steps: Sequence[Step]) -> list[Step]:
    """A check that loses the process fails its question's later checks too, without a try."""
    question = stopped.checked_question
    later = steps[steps.index(stopped) + 1 :]
    return [step for step in later if question and step.checked_question == question]


def _after_a_stop(stopped: Step, steps: Sequence[Step]) -> list[Step]:
    """The steps for a new process. Those above the stop run again only for their names."""
    position = steps.index(stopped)
    again = [step for step in steps[:position] if step.request.role is not Role.TEST]
    if stopped.request.role is Role.STUDENT:
        again.append(stopped.as_definitions())
    return [*again, *steps[position + 1 :]]


@dataclass(frozen=True)
class Result:
    """How one attempt at a question went."""

    answer: Answer
    attempt: Attempt
    failures: Failures

    @property
    def lost(self) -> list[Cell]:
        return [test for test in self.answer.tests if test in self.failures]

    @property
    def rank(self) -> tuple[float, int, bool, int]:
        """Lower is better. At equal points, prefer what the student's own code can explain."""
        undefined = sum(self.failures[test].error == "NameError" for test in self.lost)
        points = sum(test.points for test in self.lost)
        return points, len(self.lost), bool(self.attempt.lenders), undefined


def mark(work: Placed, process: Process) -> Run:
    try:
        return _mark(work, Runner(process))
    except TimeoutError:
        return Run(refusal=TOO_SLOW, hit_a_limit=True)


def _mark(work: Placed, runner: Runner) -> Run:
    written = attempts.as_written(work)
    first = runner.run(written)
    if _setup_fails(work, first, runner):
        return Run(refusal=SETUP_FAILED, hit_a_limit=runner.hit_a_limit)

    losses: dict[str, Loss] = {}
    loans = {}
    doubts: list[Doubt] = []
    lenders: tuple[Answer, ...] = ()
    for answer in find_answers(work):
        best = _best(Result(answer, Attempt(), first), lenders, work, written, runner)
        losses |= {test.name: explain(test, answer, best.failures, work) for test in best.lost}
        if best.attempt.lent:
            loans[answer.question] = best.attempt.lent
        if best.lost:
            doubts += find_doubts(answer, best.lost, first, work)
        if (best.lost or answer.versions) and _is_called_elsewhere(answer, work):
            lenders += (answer,)
    return Run(losses, loans, tuple(doubts), hit_a_limit=runner.hit_a_limit and bool(losses))


def _setup_fails(work: Placed, first: Failures, runner: Runner) -> bool:
    """Whether our setup cells fail for this id even with none of the student's code."""
    setups = work.homework.select(Kind.SETUP)
    if not any(cell in first for cell in setups):
        return False
    runner.process.close()
    return bool(runner.run([attempts.our_step(c, work.homework, work.ids[-1]) for c in setups]))


def _best(
    first: Result, lenders: tuple[Answer, ...], work: Placed, written: list[Step], runner: Runner
) -> Result:
    answer = first.answer
    endless = any(first.failures[test].stop is Stop.TIME for test in first.lost)
    wrong_values = attempts.wrong_values(answer, work, written, first.failures)
    best = first
    for attempt in attempts.other_attempts(answer, lenders):
        if not best.lost or not answer.cells:
            break
        if endless and not (attempt.version or attempt.lenders):
            continue  # The same functions would only use up the time again.
        steps = attempts.steps_of(attempt, answer, work, written, first.failures)
        failures = runner.run(steps)
        if attempt.alone:
            failures |= wrong_values
        result = Result(answer, attempt, failures)
        if result.rank < best.rank:
            best = result
    return best


def _is_called_elsewhere(answer: Answer, work: Placed) -> bool:
    others = [cell for cell in work.own_code if cell.question != answer.question]
    return any(answer.functions & names.used(cell.added) for cell in others)

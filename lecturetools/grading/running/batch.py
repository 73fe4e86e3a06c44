"""Run the solutions, and then a class, several notebooks at a time."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

from lecturelib.launch.errors import CourseError
from lecturetools.grading.running import attempts, sandbox
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.marking import Runner, mark
from lecturetools.grading.running.messages import Failure
from lecturetools.grading.running.placing import Placed, Typed
from lecturetools.grading.running.process import Options, Process
from lecturetools.grading.running.reasons import STOPS
from lecturetools.grading.running.results import OTHER_VERSION, Run

__all__ = ["Options", "run_all", "solution_faults"]


def run_all(
    works: Sequence[Placed], now: Homework, options: Options
) -> Generator[tuple[Placed, Run], None, None]:
    """Yield each notebook with its run, as soon as that is known. Closing it ends every process."""
    versions = {work.homework for work in works if not work.refusal}
    if versions:
        _check_that_grading_works(now, options)
    unfit = [each for each in versions - {now} if solution_faults(each, options)]
    halt = threading.Event()

    def run(work: Placed) -> Run:
        if work.refusal or work.homework in unfit:
            return Run(refusal=work.refusal or OTHER_VERSION)
        with closing(Process(options, work.homework.data, halt)) as process:
            return mark(work, process)

    pool = ThreadPoolExecutor(options.jobs)
    try:
        futures = {pool.submit(run, work): work for work in works}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        halt.set()
        pool.shutdown(cancel_futures=True)


def _check_that_grading_works(now: Homework, options: Options) -> None:
    """A missing package or a broken test must stop the run, not fail the whole class."""
    if options.confined:
        sandbox.check(options.private)
    faults = solution_faults(now, options)
    if faults:
        raise CourseError(
            f"The solutions of {now.name} do not earn full marks here, so nobody was graded. "
            f"Mend the notebook in instructor/, or raise --timeout or --memory.\n{faults}"
        )


def solution_faults(homework: Homework, options: Options) -> str:
    """A line for each cell that fails when the solutions run, or "" if they earn full marks."""
    cells = []
    for cell in homework.select(Kind.PLAIN, Kind.SETUP, Kind.ANSWER, Kind.TEST):
        source = cell.source if cell.kind is Kind.ANSWER else cell.handed_out
        cells.append(Typed(source, is_code=True, place=cell))
    steps = attempts.as_written(Placed(homework, tuple(cells), ids=("s001",)))
    with closing(Process(options, homework.data, trusted=True)) as process:
        failures = Runner(process).run(steps)
    if not any(isinstance(cell, Cell) for cell in failures):
        return ""

    lines = {}
    for failed, failure in failures.items():
        ours = failed if isinstance(failed, Cell) else failed.place
        name = ours.name if ours and ours.name else "a cell with no id"
        lines[name] = f"  {name}: {_in_full(failure)}"
    return "\n".join(lines.values())


def _in_full(failure: Failure) -> str:
    """The instructor's own code failed, so its message can be shown."""
    if failure.stop:
        return f"It {STOPS[failure.stop]}."
    if failure.error == "AssertionError" and failure.message:
        return failure.message
    return f"{failure.error}: {failure.message}"

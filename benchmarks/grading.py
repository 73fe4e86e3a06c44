"""Time `lecturelib grade` beside `nbgrader autograde` on a class made from instructor/hw1.

For other sizes: python -m benchmarks.grading 6 12
"""

import copy
import csv
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from benchmarks.timing import duration, print_heading, print_row
from lecturetools.homework.copies import student_copy
from lecturetools.homework.source import course_root, read_source, sources

MB = 10**6


def make_class(root: Path, source: Path, size: int) -> None:
    """Write submissions where nbgrader expects them. Four answers in five are the model's."""
    solved = nbformat.from_dict(read_source(source))
    handout = nbformat.from_dict(student_copy(solved))
    chance = random.Random(0)
    for number in range(size):
        student = f"s{number:03}"
        notebook = copy.deepcopy(handout)
        for cell, model in zip(notebook.cells, solved.cells, strict=True):
            cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student}"')
            if cell.id.endswith("_answer") and chance.random() < 0.8:
                cell.source = model.source
            elif cell.id.endswith("_written"):
                cell.source = f"The answer of {student}. " * 20
        folder = root / "submitted" / student / "hw1"
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / source.name)


def measure(root: Path, *words: str) -> tuple[float, float]:
    """Run a Python command. Return its seconds, and the peak MB of all its processes together."""
    start = time.perf_counter()
    peak = 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        process = psutil.Popen([sys.executable, *words], cwd=root, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(log.read())
    return time.perf_counter() - start, peak / MB


def scores(sheet: Path) -> dict[str, float]:
    with sheet.open(encoding="utf-8-sig") as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


def ours(root: Path, course: Path) -> tuple[float, float]:
    program = "from lecturelib.launch.cli import main; main()"
    words = ["grade", "hw1", "submitted", "--out", "out", "--course", str(course)]
    return measure(root, "-c", program, *words)


def theirs(root: Path, source: Path) -> tuple[float, float]:
    """Only `autograde` is timed, not the steps that nbgrader needs before and after it."""
    (root / "source" / "hw1").mkdir(parents=True)
    (root / "source" / "hw1" / source.name).write_bytes(source.read_bytes())
    measure(root, "-m", "nbgrader", "generate_assignment", "hw1")
    cost = measure(root, "-m", "nbgrader", "autograde", "hw1")
    measure(root, "-m", "nbgrader", "export")
    return cost


def main(small: int = 30, large: int = 300) -> None:
    course = course_root()
    source = next(path for path in sources(course) if path.name.startswith("hw1_"))

    def report(name: str, size: int, seconds: float, peak: float) -> float:
        print_row(name, size, duration(seconds), duration(seconds / size), f"{peak:.0f} MB")
        return seconds

    print_heading("Command", "Students", "Time", "For each student", "Peak memory")
    with tempfile.TemporaryDirectory() as folder:
        first = Path(folder, "small")
        second = Path(folder, "large")
        make_class(first, source, small)
        make_class(second, source, large)
        peer = report("`nbgrader autograde`", small, *theirs(first, source))
        own = report("`lecturelib grade`", small, *ours(first, course))
        report("`lecturelib grade`", large, *ours(second, course))
        report("`lecturelib grade`, again", large, *ours(second, course))
        if scores(first / "grades.csv") != scores(first / "out" / "grades.csv"):
            raise RuntimeError("The two graders gave different scores.")
    print(f"\nOn {small} students the scores are equal, and we are {peer / own:.1f} times as fast.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Grade a folder or a zip of submissions, and write the marks and the feedback."""

import argparse
import math
import os
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturelib.launch.shell import command_line
from lecturetools import release

INSTALL = 'Grading needs more packages. In the checkout, run: pip install -e ".[instructor]"'
MAX_JOBS = 8


@dataclass(frozen=True)
class Request:
    """The command line. An option that is None takes the value that the folder remembers."""

    homework: str
    course: Path
    out: Path
    submissions: Path | None
    roster: Path | None
    column: str | None
    student: str | None
    settle: tuple[str, ...]
    use: tuple[str, ...]
    timeout: float | None
    memory: int | None
    jobs: int
    confined: bool
    again: str  # The command that grades the folder again with nothing new.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    cores = min(os.cpu_count() or 1, MAX_JOBS)
    add("homework", help="which homework, such as hw1")
    add("submissions", type=Path, nargs="?", help="a folder, a zip or one notebook to add")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("--roster", type=Path, metavar="SHEET", help="Moodle's worksheet or Canvas's gradebook")
    add("--column", metavar="TITLE", help="this homework's column in Canvas's gradebook")
    add("--student", metavar="WHO", help="whose file this is, if it came by another way")
    add("--settle", action="append", default=[], metavar="CODE", help="a choice from waiting.csv")
    add("--use", action="append", default=[], metavar="FILE", help="the notebook that counts")
    add("--timeout", type=float, metavar="SECONDS", help="time for one cell (default: 60)")
    add("--memory", type=int, metavar="MB", help="memory for one notebook (default: 2000)")
    add("--jobs", type=int, default=cores, metavar="N", help="notebooks to run at once")
    add("--unconfined", action="store_true", help="run student code with your own rights")
    release.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    try:
        from filelock import FileLock, Timeout

        from lecturetools.grading import session
    except ImportError as error:
        raise CourseError(INSTALL) from error

    request = _request(args)
    try:
        with FileLock(request.out / ".lock", timeout=0), closing(session.grade(request)) as lines:
            for line in lines:
                print(_printable(line), flush=True)
    except Timeout as error:
        raise CourseError(f"Another run is grading into {request.out}. Wait for it.") from error


def _request(args: argparse.Namespace) -> Request:
    limits = [each for each in (args.timeout, args.memory, args.jobs) if each is not None]
    if not all(0 < each < math.inf for each in limits):
        raise CourseError("--timeout, --memory and --jobs must be greater than 0.")
    if args.submissions and args.out.resolve() == args.submissions.resolve():
        raise CourseError("--out must be a folder of its own, so that no submission is changed.")
    return Request(
        homework=args.homework,
        course=release.course_root(args.course),
        out=args.out,
        submissions=args.submissions,
        roster=args.roster,
        column=args.column,
        student=args.student,
        settle=tuple(args.settle),
        use=tuple(args.use),
        timeout=args.timeout,
        memory=args.memory,
        jobs=args.jobs,
        confined=not args.unconfined,
        again=_again(args),
    )


def _again(args: argparse.Namespace) -> str:
    words = ["lecturelib", "grade", args.homework, "--out", args.out]
    if args.course:
        words += ["--course", args.course]
    if args.unconfined:
        words.append("--unconfined")
    return command_line(*words)


def _printable(line: str) -> str:
    """A student's file name must not steer the terminal, or break it."""
    text = "".join(letter if letter.isprintable() else "?" for letter in line)
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)

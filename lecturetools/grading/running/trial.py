"""Before a homework is handed out, make sure that it can be graded."""

import ast
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.grading.running import names, sandbox
from lecturetools.grading.running.batch import Options, solution_faults
from lecturetools.grading.running.homework import Homework, Kind, as_today

DATA = 'Put a data file in notebooks/data/, and read it by a path such as "../data/prices.csv".'


def try_out(sources: Sequence[Path]) -> None:
    """Run each source's solutions as the grader would. Being trusted, they need no bubblewrap."""
    homeworks = [as_today(path) for path in sources]
    for path, homework in zip(sources, homeworks, strict=True):
        for text in _out_of_reach(homework):
            raise CourseError(f"{path} reads {text}, which the grader cannot reach. {DATA}")

    # The limits are generous, since `grade` has options to raise its own.
    options = Options(timeout=600, memory=8000, confined=not sandbox.fault())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda homework: solution_faults(homework, options), homeworks))
    for path, faults in zip(sources, outcomes, strict=True):
        if faults:
            advice = f"\n{DATA}" if "FileNotFoundError" in faults else ""
            raise CourseError(
                f"The solutions in {path} do not earn full marks, so nothing was released.\n"
                f"{faults}{advice}"
            )


def _out_of_reach(homework: Homework) -> list[str]:
    """The web addresses and full paths in its code. An unconfined trial would not notice them."""
    texts = []
    for cell in homework.select(Kind.PLAIN, Kind.SETUP, Kind.ANSWER, Kind.TEST):
        constants = [node for node in names.nodes(cell.source) if isinstance(node, ast.Constant)]
        texts += [node.value for node in constants if isinstance(node.value, str)]
    return [text for text in texts if _is_address(text) or _is_full_path(text)]


def _is_address(text: str) -> bool:
    return bool(re.fullmatch(r"(https?|ftp)://\S+", text))


def _is_full_path(text: str) -> bool:
    path = os.path.expanduser(text)
    return os.path.isabs(path) and os.path.isfile(path)

"""Run a class, several notebooks at a time."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lecturetools.grading.running.homework import Homework
from lecturetools.grading.running.placing import Placed
from lecturetools.grading.running.results import Run


@dataclass(frozen=True)
class Options:
    timeout: float = 60  # Seconds for one cell.
    memory: int = 2000  # Megabytes for one notebook.
    jobs: int = 1
    confined: bool = True
    private: tuple[Path, ...] = ()  # The run stops if confinement would not hide these.


def run_all(
    works: Sequence[Placed], now: Homework, options: Options
) -> Generator[tuple[Placed, Run], None, None]:
    """Yield each notebook with its run, as soon as that is known."""
    raise NotImplementedError

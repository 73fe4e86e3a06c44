"""What the grader asks of a student's process, and what comes back. Each is one line of JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    """How to run a piece of code. Each is a method of `inside.Kernel`."""

    RESET = "reset"
    STUDENT = "student"
    DEFINITIONS = "definitions"
    VERSION = "version"
    SETUP = "setup"
    MODEL = "model"
    TEST = "test"


@dataclass(frozen=True)
class Request:
    role: Role
    sources: Sequence[str] = ()  # One or more cells.
    names: Sequence[str] = ()  # What the question asks for, where the role needs to know.
    student_id: str = ""


class Stop(StrEnum):
    """Why a process was lost."""

    TIME = "time"
    MEMORY = "memory"
    DISK = "disk"
    PROCESSES = "processes"
    DIED = "died"


@dataclass(frozen=True)
class Failure:
    """Why a cell did not run to its end. The student's code can put anything in its texts."""

    error: str = ""  # The name of the nearest built-in exception.
    message: str = ""
    line: str = ""  # The student's innermost line in the traceback.
    stop: Stop | None = None


# The message of a failed test whose answer was right but for having too few decimals.
ROUNDED = "rounded"

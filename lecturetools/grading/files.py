"""A file that was handed in, as the marks folder keeps it and as today's homework sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from lecturetools.grading.roster import MOODLE_FILE, Enrolled, Roster, identity
from lecturetools.grading.running.homework import Homework
from lecturetools.grading.running.notebook import Notebook
from lecturetools.grading.running.placing import Placed, place
from lecturetools.grading.running.results import Refusal, Status
from lecturetools.grading.storage import digest


class Fault(StrEnum):
    """Why a file could not be read as a notebook."""

    NOT_A_NOTEBOOK = "not a notebook"
    CORRUPT = "corrupt"
    TOO_LARGE = "too large"
    REFUSED_ARCHIVE = "refused archive"


@dataclass(frozen=True)
class Unreadable:
    status: Fault
    reason: str
    checksum: str = ""  # Of its bytes, which are not kept. Format 2 has none.


@dataclass(frozen=True)
class File:
    names: tuple[str, ...]  # Each name under which it has come, the latest last.
    content: Notebook | Unreadable
    given_to: str = ""  # The site's number for its owner, if --student gave that.
    receipts: tuple[str, ...] = ()  # What the site calls each submission that held it.
    returns: int = 0  # How often the student went back to it after another notebook.
    # These are set once, when it first arrives.
    key: str = ""  # Its name in handed_in/.
    term: str = ""  # The course's term on that day.
    marked_as: str = (
        ""  # The id in the keys of its written answers, which a new id must not change.
    )
    replaces: tuple[str, ...] = ()  # The keys of earlier files.
    # Format 2 dropped a file that it replaced, so what follows such a file may be older than it.
    has_history: bool = True

    @property
    def name(self) -> str:
        return self.names[-1]


@dataclass(frozen=True, eq=False)
class Work:
    """A file, with what today's homework and roster make of it."""

    file: File
    fingerprint: str  # Of its content. Running a notebook again does not change it.
    placed: Placed | None
    owner: Enrolled | None

    @cached_property
    def student_id(self) -> str:
        return self.placed.student_id if self.placed else ""

    @cached_property
    def sender(self) -> str:
        """The site's number for whoever sent it. Moodle's names tell that even without a roster."""
        if self.owner:
            return self.owner.number
        in_name = MOODLE_FILE.search(" ".join(self.file.names))
        return self.file.given_to or (in_name[1] if in_name else "")

    @cached_property
    def author(self) -> str:
        """The best that we know of who made it, or ""."""
        return f"site:{self.sender}" if self.sender else identity(self.student_id)

    @property
    def refusal(self) -> Refusal | Unreadable | None:
        """Why it cannot be run."""
        if isinstance(self.file.content, Unreadable):
            return self.file.content
        return self.placed.refusal if self.placed else None

    @property
    def runnable(self) -> Placed | None:
        return None if self.refusal else self.placed

    @property
    def is_attachment(self) -> bool:
        """Whether it is surely no attempt at this homework's notebook, as a PDF is not."""
        statuses = (Fault.NOT_A_NOTEBOOK, Status.WRONG_HOMEWORK)
        return self.refusal is not None and self.refusal.status in statuses


def examine(file: File, versions: Sequence[Homework], roster: Roster | None) -> Work:
    owner = _owner(file, roster) if roster else None
    if isinstance(file.content, Unreadable):
        return Work(file, file.content.checksum, None, owner)
    cells = [(cell.source, cell.is_code, cell.pictures) for cell in file.content.cells]
    return Work(file, digest(cells), place(file.content, versions), owner)


def _owner(file: File, roster: Roster) -> Enrolled | None:
    if file.given_to:
        return roster.numbered(file.given_to)
    return next(filter(None, map(roster.sender, file.names)), None)

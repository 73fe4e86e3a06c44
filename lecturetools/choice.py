"""Which lessons and homework an edition has. Each `publish` changes the choice of the last."""

from dataclasses import dataclass
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.choosing import named, split
from lecturelib.launch.copying import Record
from lecturelib.launch.errors import CourseError
from lecturetools.shipping import ALWAYS


@dataclass(frozen=True)
class Choice:
    """Notebooks are known by their short names, such as 04, review and hw2."""

    homework: frozenset[str]
    lessons: frozenset[str] | None  # None until --lessons is given: all, those written later too.
    removed: frozenset[str]  # The lessons that --remove took out of that "all".

    @property
    def is_everything(self) -> bool:
        return self.lessons is None and not self.removed

    def lessons_out(self, available: set[str]) -> set[str]:
        if self.lessons is None:
            return available - self.removed
        return set(self.lessons)


def remembered(record: Record) -> Choice:
    """The choice that a record holds. Without one, its files show which homework is out."""
    handouts = [path for path in map(Path, record.files) if path.match(layout.HOMEWORK)]
    lessons = record.notes.get("lessons")
    return Choice(
        homework=frozenset(record.notes.get("homework", map(layout.short_name, handouts))),
        lessons=None if lessons is None else frozenset(lessons),
        removed=frozenset(record.notes.get("removed", ())),
    )


def remember(record: Record, choice: Choice) -> None:
    record.notes["homework"] = sorted(choice.homework)
    record.notes["lessons"] = None if choice.lessons is None else sorted(choice.lessons)
    record.notes["removed"] = sorted(choice.removed)


@dataclass(frozen=True)
class Request:
    """The words after --lessons, --homework and --remove."""

    lessons: list[str]
    homework: list[str]
    remove: list[str]


def revised(record: Record, request: Request, lessons: set[str], homework: set[str]) -> Choice:
    """The record's choice after the request, given the lessons and homework that exist."""
    earlier = remembered(record)
    lessons_out = earlier.lessons_out(lessons)
    if request.lessons and not record.files:
        lessons_out = set()  # A new edition begins with the lessons that are named.
    lessons_out |= named(request.lessons, lessons | set(ALWAYS)) - set(ALWAYS)
    homework_out = earlier.homework | named(request.homework, homework)

    removed = to_remove(request.remove, lessons | lessons_out, homework | homework_out)
    lessons_out -= removed
    homework_out -= removed
    lost = " ".join(sorted((lessons_out - lessons) | (homework_out - homework)))
    if lost:
        raise CourseError(f"{lost} is out, but has no source. Restore it, or give --remove {lost}.")
    if not lessons_out - set(layout.COMPANIONS):
        raise CourseError("That leaves the edition with no lesson. Choose one with --lessons.")

    if request.lessons or earlier.lessons is not None:
        return Choice(homework_out, frozenset(lessons_out), removed=frozenset())
    return Choice(homework_out, lessons=None, removed=earlier.removed | (removed & lessons))


def to_remove(words: list[str], lessons: set[str], homework: set[str] | frozenset[str]) -> set[str]:
    """What --remove names. There, "all" is all the homework: an edition needs its lessons."""
    names: set[str] = set()
    for word in split(words):
        names |= named([word], homework if word == "all" else lessons | homework)
    return names

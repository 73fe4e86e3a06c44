"""Lay out the results as rows, one for each file and each absent student, with their notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from lecturetools.grading.files import Fault, Work
from lecturetools.grading.points import Card
from lecturetools.grading.roster import Enrolled, Roster, identity
from lecturetools.grading.running.results import Status
from lecturetools.grading.score import Final, Result
from lecturetools.grading.storage import digest


class Outcome(StrEnum):
    """The statuses that are no refusal."""

    GRADED = "graded"
    ABSENT = "absent"
    NOT_USED = "not used"


@dataclass(frozen=True, eq=False)
class FileRow:
    result: Result
    work: Work | None
    status: Outcome | Fault | Status
    reason: str  # Why it was not graded. The student sees this.
    is_main: bool  # Whether it is the row that carries the student's score.
    page: str
    notes: tuple[str, ...]  # For the instructor alone. None of them puts the score in doubt.

    @property
    def file(self) -> str:
        return self.work.file.name if self.work else ""

    @property
    def card(self) -> Card | None:
        return self.result.cards.get(self.work) if self.work else None

    @property
    def total(self) -> float | None:
        if self.card:
            return self.card.total
        return self.result.total if self.is_main else None

    @property
    def is_final(self) -> bool:
        return self.is_main and isinstance(self.result.score, Final)


def lay_out(results: Sequence[Result], homework: str, roster: Roster | None) -> list[FileRow]:
    pages = _page_names(results, homework)
    id_notes = _id_notes(results, roster) if roster else {}
    rows = []
    for result in results:
        main = _main(result)
        works: Sequence[Work | None] = _listed(result)
        for work in works or [None]:
            status, reason = _status(work, result)
            notes = _file_notes(work, result) + id_notes.get(work, [])
            if roster:
                notes += _site_notes(work, result.student.enrolled, roster)
            page = pages.get(work, "")
            rows.append(FileRow(result, work, status, reason, work is main, page, tuple(notes)))
    return sorted(rows, key=_order)


def _order(row: FileRow) -> tuple[bool, str, str]:
    return row.work is None, row.file, row.work.student_id if row.work else ""


def _listed(result: Result) -> list[Work]:
    """A replaced file has a row only if it was chosen."""
    return list(dict.fromkeys(result.student.works + result.case.candidates))


def _main(result: Result) -> Work | None:
    if len(result.case.candidates) > 1:
        return None
    student = result.student
    return next(iter(result.case.candidates or student.attempts or student.works), None)


def _status(work: Work | None, result: Result) -> tuple[Outcome | Fault | Status, str]:
    if work is None:
        return Outcome.ABSENT, "No file was found."
    run = result.runs.get(work)
    refusal = run.refusal if run else work.refusal
    if refusal:
        return refusal.status, refusal.reason
    return (Outcome.GRADED, "") if run else (Outcome.NOT_USED, "Another notebook counts.")


def _page_names(results: Sequence[Result], homework: str) -> dict[Work | None, str]:
    """Only the file that counts gets the plain name, and only if no other student has it too."""
    plain = {}
    for result in results:
        student = result.student
        name = f"{student.name}_{student.enrolled.number}" if student.enrolled else student.name
        plain[result] = re.sub(r"[^\w-]+", "_", name)[-50:]
    takers = Counter(name.casefold() for name in plain.values())

    pages: dict[Work | None, str] = {}
    for result, name in plain.items():
        for work in _listed(result):
            is_plain = work is _main(result) and takers[name.casefold()] == 1
            suffix = "" if is_plain else f".{digest(work.file.key)[:6]}"
            pages[work] = f"feedback/{homework}_{name}{suffix}.html"
    return pages


def _file_notes(work: Work | None, result: Result) -> list[str]:
    if work is None:
        return []
    notes = []
    if work.owner and work.placed and len(set(map(identity, work.placed.ids))) > 1:
        notes.append("The notebook sets several ids; the last was used.")
    if work in result.cards:
        for name in result.cards[work].cut_short:
            notes.append(f"The change to {name} was cut off at 0 or at its maximum.")
    if work.file.replaces:
        notes.append("It replaces an earlier file.")
    if work is _main(result):
        notes += _other_choices(work, result)
    return notes


def _other_choices(work: Work, result: Result) -> list[str]:
    choices = result.student.choices
    return [f"{choices[other]}." for other in choices if other is not work and other.runnable]


def _site_notes(work: Work | None, enrolled: Enrolled | None, roster: Roster) -> list[str]:
    if enrolled is None:
        return []
    says = "late" if work and "_LATE_" in work.file.name else enrolled.row.get("Status", "")
    file_is_missing = work is None and "Submitted" in says
    if file_is_missing or re.search(r"\blate\b|Draft", says):
        return [f"{roster.site} says: {says}."]
    return []


def _id_notes(results: Sequence[Result], roster: Roster) -> Mapping[Work | None, list[str]]:
    """The site tells whose a file is, so an odd id changes no score. It may show a copy, though."""
    owners = {work: work.owner for each in results for work in each.student.works if work.owner}
    typed_by = defaultdict(list)
    for work, owner in owners.items():
        typed_by[identity(work.student_id)].append(owner)
    listed = {each: [student] for student in roster.students for each in student.ids}
    class_uses_these_ids = 2 * len(typed_by.keys() & listed.keys()) > len(typed_by)

    notes: dict[Work | None, list[str]] = {}
    for work, owner in owners.items():
        typed = identity(work.student_id)
        if typed and typed not in owner.ids:
            holders = listed.get(typed, typed_by[typed])
            notes[work] = _odd_id(work, holders, class_uses_these_ids)
    return notes


def _odd_id(work: Work, holders: Sequence[Enrolled], class_uses_these_ids: bool) -> list[str]:
    others = [each.name for each in holders if each != work.owner]
    if others:
        return [f"The typed id {work.student_id} is also that of {others[0]}."]
    if class_uses_these_ids:
        return [f"The typed id {work.student_id} is nobody's in the sheet."]
    return []

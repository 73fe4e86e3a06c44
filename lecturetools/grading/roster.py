"""The class as a course site lists it: Moodle's grading worksheet or Canvas's gradebook export."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.grading.sheets import MissingColumns, Row, is_garbled, read_number, read_sheet

MOODLE_UPLOAD = ["Identifier", "Grade", "Last modified (grade)"]
MOODLE_COLUMNS = [*MOODLE_UPLOAD, "Maximum Grade", "Status"]
CANVAS_COLUMNS = ["ID", "Section"]
UNLOCKED = "Grade can be changed"
SUBMITTED = "Last modified (submission)"
IDS = ["ID number", "Email address", "Username", "SIS User ID", "SIS Login ID"]
OPTIONAL = [*IDS, UNLOCKED, SUBMITTED, "Full name", "Group", "Student", "LastName", "FirstName"]

MOODLE_FILE = re.compile(r"_(\d+)_assignsubmission_(?:file[/_]*)?")
CANVAS_FILE = re.compile(r"(?=_(\d+)_\d+_)")  # Digits in a name may give several matches.


class Site(StrEnum):
    MOODLE = "Moodle"
    CANVAS = "Canvas"


@dataclass(frozen=True)
class Enrolled:
    """One student's row."""

    number: str  # The site's own, which is also in the names of the downloaded files.
    name: str
    mark: str  # What the site shows for this homework.
    row: Mapping[str, str] = field(compare=False)

    @cached_property
    def ids(self) -> set[str]:
        """The ids and addresses that the sheet gives, and each address without its domain."""
        ids = {identity(self.row.get(column, "")) for column in IDS}
        return (ids | {each.partition("@")[0] for each in ids}) - {""}

    @property
    def is_excused(self) -> bool:
        return self.mark.upper() == "EX"

    @property
    def is_locked(self) -> bool:
        return self.row.get(UNLOCKED, "").lower() == "no"

    def is_called(self, who: str) -> bool:
        return identity(who) in {self.number, identity(self.name), *self.ids}

    def has_name_on(self, file: str) -> bool:
        """Whether the site named this file after the student. It reorders and drops letters."""
        before_number = file.partition(f"_{self.number}_")[0]
        name = before_number.rpartition("/")[2].removesuffix("_LATE")
        return _letters(name) == _letters(self.name)


@dataclass(frozen=True)
class Roster:
    site: Site
    students: tuple[Enrolled, ...]
    column: str  # The one that holds this homework's mark.
    maximum: str  # As the site writes it.

    def numbered(self, number: str) -> Enrolled | None:
        return next((each for each in self.students if each.number == number), None)

    def sender(self, file: str) -> Enrolled | None:
        """The student after whom the site named this file."""
        numbers = site_numbers(file)
        found = [each for each in self.students if each.number in numbers]
        named = [each for each in found if each.has_name_on(file)]
        return next(iter(named or found), None)


@cache
def identity(text: str) -> str:
    """An id or a name, whatever its case and spacing and however its accents were typed."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFC", visible.strip().casefold())


def site_numbers(file: str) -> list[str]:
    """The numbers in a file's name that may be a site's number for a student."""
    return MOODLE_FILE.findall(file)[:1] or CANVAS_FILE.findall(file)


def _letters(name: str) -> list[str]:
    return sorted(re.findall("[a-z0-9]", identity(name)))


def read_roster(path: Path, homework: str, column: str) -> Roster:
    moodle_rows = _rows(path, MOODLE_COLUMNS)
    canvas_rows = _rows(path, CANVAS_COLUMNS)
    if moodle_rows:
        roster = _moodle(path, moodle_rows)
    elif canvas_rows:
        roster = _canvas(path, canvas_rows, _canvas_column(path, canvas_rows[0], homework, column))
    else:
        raise CourseError(
            f"{path} is neither Canvas's gradebook export nor Moodle's grading worksheet for a "
            "class, in English, graded in points and saved as 'CSV UTF-8'."
        )
    if is_garbled(roster.column, *(student.name for student in roster.students)):
        raise CourseError(
            f"{path} has accents that are not UTF-8, so names would be garbled. "
            "Give it with --roster as it was downloaded, or save it as 'CSV UTF-8'."
        )
    return roster


def _rows(path: Path, columns: list[str]) -> list[Row]:
    try:
        return list(read_sheet(path, columns, OPTIONAL).values())
    except MissingColumns:
        return []


def _moodle(path: Path, rows: list[Row]) -> Roster:
    maximum = rows[0]["Maximum Grade"]
    if "Group" in rows[0]:
        raise CourseError(f"{path} is for an assignment done in teams, which is not supported.")
    if not read_number(maximum):
        raise CourseError(f"The Maximum Grade in {path} is not a number. Download it again.")
    students = []
    for row in rows:
        participant = re.fullmatch(r"\D+(\d+)", row["Identifier"])
        if participant:
            name = row.get("Full name") or row["Identifier"]
            students.append(Enrolled(participant[1], name, row["Grade"], row))
    return Roster(Site.MOODLE, tuple(students), "Grade", maximum)


def _canvas(path: Path, rows: list[Row], column: str) -> Roster:
    students = []
    maximum = None
    for row in rows:
        name = row.get("Student") or f"{row.get('LastName', '')}, {row.get('FirstName', '')}"
        if name.replace(",", "").split() == ["Points", "Possible"]:
            maximum = row[column]
        elif row["ID"].isdigit() and name not in ("Student, Test", "Test Student"):
            students.append(Enrolled(row["ID"], name, row[column], row))
    if maximum is None:
        raise CourseError(f"{path} has no row 'Points Possible' to scale by. Export it again.")
    return Roster(Site.CANVAS, tuple(students), column, maximum)


def _canvas_column(path: Path, row: Row, homework: str, words: str) -> str:
    """The one assignment whose title has these words, or else names the homework."""
    titles = [title for title in row if re.search(r" \(\d+\)$", title)]
    wanted = re.escape(words) or rf"(hw|homework)[ _#-]*0*{homework[2:]}"
    found = [title for title in titles if re.search(rf"(?i)(?<!\w){wanted}(?![^\W_])", title)]
    if len(found) != 1:
        raise CourseError(
            f"{len(found)} columns of {path} name {words or homework}. "
            f"Choose one with --column, from: {'; '.join(found or titles)}."
        )
    return found[0]

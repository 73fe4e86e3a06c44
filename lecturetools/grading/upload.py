"""upload/marks.csv and upload/feedback.zip, as Moodle or Canvas accepts them."""

import csv
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lecturelib.launch.course import Course
from lecturetools.grading.memory import Offered
from lecturetools.grading.pages import feedback_notebook, feedback_page
from lecturetools.grading.roster import MOODLE_UPLOAD, Enrolled, Roster, Site
from lecturetools.grading.rows import FileRow
from lecturetools.grading.running.homework import Homework
from lecturetools.grading.score import Final
from lecturetools.grading.sheets import as_text, number, read_number
from lecturetools.grading.storage import digest, save

STEPS = {
    Site.MOODLE: """On the assignment's page in Moodle, in this order:
  1. Upload grading worksheet: {} (after the first time, tick "Allow updating records")
  2. Upload multiple feedback files in a zip: {}""",
    Site.CANVAS: """In Canvas, in this order. If you have uploaded before, first grade again with \
a fresh --roster, or everyone gets a second comment.
  1. Grades > Import: {}
  2. On the assignment's page, Re-Upload Submissions: {}""",
}


@dataclass(frozen=True)
class Mark:
    student: Enrolled
    points: float  # On the site's scale.
    row: FileRow

    @property
    def is_on_site(self) -> bool:
        return read_number(self.student.mark) == self.points


@dataclass(frozen=True)
class Upload:
    marks: tuple[Mark, ...]
    sheet: str
    feedback: Mapping[str, bytes]
    offered: Mapping[str, Offered]
    notes: tuple[str, ...]


def prepare(
    rows: Sequence[FileRow],
    roster: Roster,
    now: Homework,
    course: Course,
    offered: Mapping[str, Offered],
) -> Upload:
    """The final scores and their feedback."""
    marks = []
    for row in rows:
        student = row.result.student.enrolled
        score = row.result.score
        if student and row.is_main and isinstance(score, Final):
            marks.append(Mark(student, scaled(score.points, roster, now), row))

    notes = [
        f"{mark.student.name}: the upload replaces the site's mark, {mark.student.mark}."
        for mark in marks
        if read_number(mark.student.mark) not in (None, mark.points)
    ]
    upload = Upload(tuple(marks), _sheet(marks, roster), {}, offered, tuple(notes))
    add_feedback = _with_moodle_feedback if roster.site is Site.MOODLE else _with_canvas_feedback
    return add_feedback(upload, now, course)


def scaled(points: float, roster: Roster, now: Homework) -> float:
    return round(points * _maximum(roster, now) / now.points(), 2)


def _maximum(roster: Roster, now: Homework) -> float:
    return read_number(roster.maximum) or now.points()


def _sheet(marks: Sequence[Mark], roster: Roster) -> str:
    """It has no blank cell and no other column, either of which would erase something."""
    is_canvas = roster.site is Site.CANVAS
    header = ["Student", "ID", "Section", roster.column] if is_canvas else MOODLE_UPLOAD
    has_decimal_commas = is_canvas and "," in roster.maximum
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=";" if has_decimal_commas else ",")
    writer.writerow(header)
    for mark in marks:
        cells = dict(mark.student.row)
        cells["Student"] = as_text(mark.student.name)
        cells["Section"] = as_text(cells.get("Section", ""))
        cells[roster.column] = number(mark.points).replace(".", "," if has_decimal_commas else ".")
        writer.writerow(cells[title] for title in header)
    return sheet.getvalue()


def _with_moodle_feedback(upload: Upload, now: Homework, course: Course) -> Upload:
    feedback = {}
    for mark in upload.marks:
        name = re.sub(r"[\W_]+", " ", mark.student.name)
        path = f"{name}_{mark.student.number}_assignsubmission_file/{now.name}_feedback.html"
        feedback[path] = feedback_page(mark.row, now, course).encode(errors="replace")
    return replace(upload, feedback=feedback)


def _with_canvas_feedback(upload: Upload, now: Homework, course: Course) -> Upload:
    """Canvas adds a comment for each file, every time, so leave out those known to have gone up."""
    feedback = {}
    offered = dict(upload.offered)
    notes = list(upload.notes)
    for mark in upload.marks:
        notebook = feedback_notebook(mark.row, now, course)
        page = digest(notebook)
        first = _first_offer(mark, page, offered.get(mark.student.number))
        offered[mark.student.number] = first
        if first.is_traceable and mark.is_on_site and first.page == page:
            continue
        # Canvas returns it under the name of the student's own file, so it must be of that kind.
        name = _canvas_name(mark)
        if name.lower().endswith(".zip"):
            inside = feedback_page(mark.row, now, course).encode(errors="replace")
            feedback[name] = _zipped({"feedback.html": inside})
        elif name:
            feedback[name] = notebook.encode()
        elif mark.row.page:
            notes.append(f"Canvas has no file to answer, so send {mark.row.page} yourself.")
    return replace(upload, feedback=feedback, offered=offered, notes=tuple(notes))


def _first_offer(mark: Mark, page: str, earlier: Offered | None) -> Offered:
    if earlier is None or earlier.mark != mark.points:
        return Offered(mark.points, page, is_traceable=not mark.is_on_site)
    return replace(earlier, page=earlier.page or page)


def _canvas_name(mark: Mark) -> str:
    names = mark.row.work.file.names if mark.row.work else ()
    for name in reversed(names):
        found = re.search(rf"_{mark.student.number}_\d+_[^/]+", name)
        if found:
            return f"student{found[0]}"
    return ""


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The entries have no date, so the same files make the same zip."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def save_upload(out: Path, upload: Upload, roster: Roster, now: Homework) -> list[str]:
    """Write the two files, and return what to do with them."""
    marks = out / "upload" / "marks.csv"
    feedback = out / "upload" / "feedback.zip"
    save(marks, upload.sheet)
    save(feedback, _zipped(upload.feedback))

    count = f"{len(upload.marks)} of {len(roster.students)} students have a final score"
    most = _maximum(roster, now)
    if most != now.points():
        count += f", scaled from {number(now.points())} to {number(most)} points"
    steps = STEPS[roster.site].format(marks, feedback).split("\n") if upload.marks else []
    return [*upload.notes, f"{count}.", *steps]

"""grades.csv, waiting.csv and changes.csv, and the lines that the command prints about them."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from lecturetools.grading.changes import Change
from lecturetools.grading.rows import FileRow
from lecturetools.grading.running.homework import Homework
from lecturetools.grading.score import Result
from lecturetools.grading.sheets import Value, read_sheet, save_sheet

GRADES = "grades.csv"
CHANGES = ["time", "student", "from", "to", "why"]


def save_grades(out: Path, rows: Sequence[FileRow], now: Homework, has_roster: bool) -> None:
    header = ["student_id", "file", "status", "score", "max_score", "unmarked", *now.questions]
    header += ["feedback", "notes"]
    if has_roster:
        header += ["name", "site_id"]
    header.append("final")
    cells = [_grade(row, now) for row in rows]
    save_sheet(out / GRADES, [header, *([each.get(title) for title in header] for each in cells)])


def _grade(row: FileRow, now: Homework) -> dict[str, Value]:
    waits = [f"Waits: {wait.why}" for wait in row.result.waits if not wait.for_markers]
    cells: dict[str, Value] = {
        "student_id": row.work.student_id if row.work else "",
        "file": row.file,
        "status": row.status,
        "score": row.total,
        "max_score": now.points(),
        "feedback": row.page,
        "notes": " ".join([row.reason, *waits, *row.notes]).strip(),
        "final": "yes" if row.is_final else "no",
    }
    if row.card:
        cells |= {"unmarked": row.card.unmarked, **row.card.questions}
    enrolled = row.result.student.enrolled
    if enrolled:
        cells |= {"name": enrolled.name, "site_id": enrolled.number}
    return cells


def save_waiting(out: Path, results: Sequence[Result]) -> None:
    """One row for each reason. Those that need more than marking come first."""
    waits = [(result, wait) for result in results for wait in result.waits]
    waits.sort(key=lambda pair: pair[1].for_markers)
    table: list[list[Value]] = [["student", "site_id", "score_so_far", "why", "how_to_settle"]]
    for result, wait in waits:
        enrolled = result.student.enrolled
        site_id = enrolled.number if enrolled else ""
        table.append([result.student.name, site_id, result.total, wait.why, " ".join(wait.steps)])
    save_sheet(out / "waiting.csv", table)


def save_changes(out: Path, changes: Sequence[Change]) -> None:
    """Add this run's changes to those of the earlier runs."""
    if not changes:
        return
    path = out / "changes.csv"
    earlier = read_sheet(path, CHANGES).values() if path.exists() else ()
    table = [[row[title] for title in CHANGES] for row in earlier]
    now = time.strftime("%Y-%m-%d %H:%M")
    table += [[now, each.student, each.before, each.after, each.why] for each in changes]
    save_sheet(path, [CHANGES, *table])


def note_lines(rows: Sequence[FileRow]) -> Iterator[str]:
    for row in rows:
        if row.notes or row.work is None:
            yield " ".join([f"{row.result.student.name}: {row.status}.", *row.notes])


def change_lines(changes: Sequence[Change]) -> Iterator[str]:
    listed = [change for change in changes if not change.is_first_score]
    first_scores = len(changes) - len(listed)
    yield f"Scores that changed: {len(listed)}. Final for the first time: {first_scores}."
    for change in listed:
        yield f"  {change}"


def waiting_lines(results: Sequence[Result], again: str) -> Iterator[str]:
    listed = [(each, wait) for each in results for wait in each.waits if not wait.for_markers]
    if listed:
        yield f"Waiting for you: {len({result for result, _ in listed})}. See also waiting.csv."
    for result, wait in listed:
        yield f"  {result.student.name}: {wait.why}"
        for step in wait.steps:
            yield f"    {step}"
    if listed:
        yield f"To settle, add your choices to: {again}"


def closing_lines(rows: Sequence[FileRow], out: Path, again: str) -> Iterator[str]:
    statuses = Counter(row.status for row in rows)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.items())
    yield f"{tally}. See grades.csv, summary.html and feedback/ in {out}."
    unmarked = sum(row.card.unmarked for row in rows if row.card)
    if unmarked:
        yield f"Written answers to mark: {unmarked}. Open {out / 'written.html'}."
        yield f"Put the files that it saves in {out}, and run: {again}"

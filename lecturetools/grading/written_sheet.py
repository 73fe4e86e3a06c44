"""Keep written.csv up to date: a row for every answer, and all that was ever entered in it."""

from collections.abc import Sequence
from pathlib import Path

from lecturetools.grading.markers import COLUMNS, SHEET, Entry, own_cells, read_rows
from lecturetools.grading.points import Marked
from lecturetools.grading.sheets import Row, number, save_sheet

RETIRED = "not counted: no submission has this answer now"


def update(out: Path, answers: Sequence[Marked]) -> None:
    path = out / SHEET
    entered = read_rows(path) if path.exists() else {}
    rows = {each.answer.key: entered.get(each.answer.key, {}) | _row(each) for each in answers}
    for key, row in entered.items():
        if key not in rows and _has_work(row):
            rows[key] = row | {"note": RETIRED}

    # The file may be open in a spreadsheet, so it is written only when its rows must change.
    if not path.exists() or _outline(rows) != _outline(entered):
        _save(path, list(rows.values()))


def _save(path: Path, rows: Sequence[Row]) -> None:
    own_columns = dict.fromkeys(title for row in rows for title in own_cells(row))
    columns = [*COLUMNS, *own_columns]
    table = [[row.get(column, "") for column in columns] for row in rows]
    save_sheet(path, [columns, *table])


def _has_work(row: Row) -> bool:
    return any([row["mark"], row.get("comment"), *own_cells(row).values()])


def _outline(rows: dict[str, Row]) -> dict[str, list[str]]:
    return {key: [row.get("note", ""), row.get("max_points", "")] for key, row in rows.items()}


def _row(marked: Marked) -> Row:
    answer = marked.answer
    return {
        "student_id": answer.work.student_id,
        "question": answer.cell.question,
        "max_points": number(answer.cell.points),
        "answer": " ".join(answer.text.split())[:80],
        "file": " ".join(answer.work.file.name.splitlines()),
        "key": answer.key,
        "note": _note(marked),
    }


def _note(marked: Marked) -> str:
    elsewhere = [entry for entry in marked.marking.standing if entry.source != SHEET]
    if elsewhere:
        return "; ".join(f"{number(each.mark) or 'no mark'} in {each.source}" for each in elsewhere)
    if marked.is_zero_unless_marked:
        return "blank: counts 0 unless you enter a mark"
    return "blank, but see written.html" if marked.answer.is_blank else ""


def uncounted(entries: Sequence[Entry], answers: Sequence[Marked]) -> list[str]:
    """A line for each answer that was marked and has since been changed or withdrawn."""
    keys = {each.answer.key for each in answers}
    retired = {entry.key: entry for entry in entries if entry.key not in keys}
    return [f"{e.source}: the mark for {e.label} is kept but {RETIRED}." for e in retired.values()]

"""Keep each version of written.csv that a run has read, and notice when an older one returns.

It is the one file of marks that people save over. A spreadsheet that was left open, or an
assistant's older copy, would otherwise erase the marks and comments that were entered since.
"""

from pathlib import Path

from lecturetools.grading.markers import SHEET, own_cells, read_rows
from lecturetools.grading.storage import save, visible_files
from lecturetools.grading.waiting import Wait, option

FOLDER = "backups"

Cells = dict[tuple[str, str], str]  # What people filled in, by the row's key and the column.


def back_up(out: Path) -> None:
    """Copy the sheet, if what was entered in it has changed."""
    copies = _copies(out)
    before = _entered(copies[-1]) if copies else {}
    if _entered(out / SHEET) != before:
        last = int(copies[-1].stem.removeprefix("written-")) if copies else 0
        save(out / FOLDER / f"written-{last + 1:04}.csv", (out / SHEET).read_bytes())


def doubts(out: Path) -> list[Wait]:
    """A wait for the whole sheet, if a cell has gone back to nothing or to what it once held."""
    copies = _copies(out)
    if not copies:
        return []
    *older, before = map(_entered, copies)
    now = _entered(out / SHEET)
    changed = [cell for cell in before if now.get(cell) != before[cell]]
    once_held = {item for version in older for item in version.items()}
    undone = sorted(cell for cell in changed if cell not in now or (cell, now[cell]) in once_held)
    if not undone:
        return []
    why = f"{out / SHEET} may be an older copy. Cells that are empty or older again: {len(undone)}."
    how = f"To get them back, take them from {copies[-1]}."
    return [Wait(why, how, (option("keep it as it is", copies[-1].name, undone),))]


def _copies(out: Path) -> list[Path]:
    return visible_files(out / FOLDER, "written-[0-9][0-9][0-9][0-9].csv")


def _entered(path: Path) -> Cells:
    rows = read_rows(path) if path.exists() else {}
    cells = {}
    for key, row in rows.items():
        for column in ["mark", "comment", *own_cells(row)]:
            if row.get(column):
                cells[key, column] = row[column]
    return cells

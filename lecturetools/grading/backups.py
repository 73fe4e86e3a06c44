"""Keep each version of written.csv that a run has read.

It is the one file of marks that people save over. A spreadsheet that was left open, or an
assistant's older copy, would otherwise erase the marks and comments that were entered since.
"""

from pathlib import Path

from lecturetools.grading.markers import SHEET, own_cells, read_rows
from lecturetools.grading.storage import save, visible_files

FOLDER = "backups"


def back_up(out: Path) -> list[str]:
    """Copy the sheet if what was entered has changed, and say where to find what it has lost."""
    copies = visible_files(out / FOLDER, "written-[0-9][0-9][0-9][0-9].csv")
    before = _entered(copies[-1]) if copies else set()
    now = _entered(out / SHEET)
    if now != before:
        last = int(copies[-1].stem.removeprefix("written-")) if copies else 0
        save(out / FOLDER / f"written-{last + 1:04}.csv", (out / SHEET).read_bytes())
    overwritten = {key for key, _, _ in before - now}
    if not overwritten:
        return []
    count = f"Rows of {SHEET} in which something was changed or erased: {len(overwritten)}."
    return [f"{count} The sheet as it was is in {copies[-1]}."]


def _entered(path: Path) -> set[tuple[str, str, str]]:
    """The key, the column and the text of each cell that a person filled in."""
    cells = set()
    for key, row in read_rows(path).items():
        for column in ["mark", "comment", *own_cells(row)]:
            if row.get(column):
                cells.add((key, column, row[column]))
    return cells

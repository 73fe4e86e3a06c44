"""The marks and comments in written.csv and in the files that the marking page saves.

A row is found by its key, which stands for one student's one answer to one question. So a mark
stays with that answer however a spreadsheet sorts the rows or rewrites the ids, and it does not
pass to an answer that has changed.

The page records which entries its user saw, and a new entry overrides only those.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.grading.sheets import Row, is_garbled, number, read_number, read_sheet
from lecturetools.grading.storage import digest, visible_files
from lecturetools.grading.waiting import Settled, Wait, chosen, option

SHEET = "written.csv"
# The key comes after the mark, so that a stray comma spoils the key and is noticed.
COLUMNS = "student_id question max_points mark comment answer file key note".split()  # noqa: SIM905
PAGE_COLUMNS = ["time", "replaces"]
KEY = re.compile(r"k[0-9a-f]{16}")


@dataclass(frozen=True)
class Entry:
    """What one marker gave one answer at one time."""

    key: str
    mark: float | None
    comment: str
    time: str  # Empty if it was typed in a spreadsheet.
    saw: frozenset[str]  # The ids or times of the entries that it was typed over.
    source: str  # The name of its file.
    label: str  # The student and the question, for messages.

    @property
    def id(self) -> str:
        """The same in every file that repeats this entry."""
        return "e" + digest(self.mark, self.comment, self.time)[:10]

    def overrides(self, other: "Entry") -> bool:
        if other.id in self.saw or other.time in self.saw:
            return True
        # Files of format 2 name only the mark that was seen.
        return f"was:{number(other.mark)}" in self.saw and other.time < self.time

    def __str__(self) -> str:
        comment = f' with "{self.comment}"' if self.comment else ""
        return f"{number(self.mark) or 'no mark'}{comment} in {self.source}"


@dataclass(frozen=True)
class Marking:
    """What all the entries for one answer come to."""

    mark: float | None
    comment: str
    entries: tuple[Entry, ...]
    standing: tuple[Entry, ...]  # Those that nobody has overridden.
    dispute: Wait | None = None


def combine(entries: Sequence[Entry], question: str, settled: Settled) -> Marking:
    """A mark beats a blank and comments are joined. Entries that disagree give no mark."""
    distinct = tuple({entry.id: entry for entry in entries}.values())
    standing = tuple(old for old in distinct if not any(new.overrides(old) for new in distinct))
    if any(_disagree(*pair, distinct) for pair in combinations(standing, 2)):
        dispute = _dispute(standing, question)
        choice = chosen(dispute.options, settled)
        if choice is None:
            return Marking(None, "", distinct, standing, dispute)
        standing = (standing[choice],)
    return Marking(*_joined(standing), distinct, standing)


def _joined(entries: Sequence[Entry]) -> tuple[float | None, str]:
    marks = [entry.mark for entry in entries if entry.mark is not None]
    comments = dict.fromkeys(entry.comment for entry in entries if entry.comment)
    return next(iter(marks), None), " ".join(comments)


def _disagree(first: Entry, second: Entry, entries: Sequence[Entry]) -> bool:
    # Two edits of one entry cannot be joined: one may have deleted what the other kept.
    if any(first.overrides(each) and second.overrides(each) for each in entries):
        return (first.mark, first.comment) != (second.mark, second.comment)
    return len({first.mark, second.mark} - {None}) > 1


def _dispute(standing: Sequence[Entry], question: str) -> Wait:
    ids = sorted(entry.id for entry in standing)
    options = tuple(option(f"keep {entry}", entry.key, entry.id, ids) for entry in standing)
    return Wait(f"The markers of {question} disagree.", options=options)


def check_range(entries: Sequence[Entry], most: float) -> None:
    for entry in entries:
        if entry.mark is not None and not 0 <= entry.mark <= most:
            raise CourseError(
                f"In {entry.source}, the mark for {entry.label} is '{number(entry.mark)}'. "
                f"Enter a number from 0 to {number(most)}, or leave it empty, and grade again."
            )


def read_entries(out: Path) -> list[Entry]:
    entries = []
    for path in visible_files(out, "written*.csv"):
        for row in read_rows(path).values():
            if row["mark"] or row.get("comment") or row.get("replaces"):
                entries.append(_entry(row, path))
    return entries


def _entry(row: Row, path: Path) -> Entry:
    mark = read_number(row["mark"])
    if row["mark"] and mark is None:
        raise CourseError(
            f"In {path}, the mark for {_label(row)} is '{row['mark']}'. "
            "Enter a number, or leave it empty, and grade again."
        )
    return Entry(
        key=row["key"].lower(),
        mark=mark,
        comment=row.get("comment", ""),
        time=row.get("time", ""),
        saw=frozenset(row.get("replaces", "").split()),
        source=path.name,
        label=_label(row),
    )


def _label(row: Row) -> str:
    return f"{row.get('student_id', '?')}, {row.get('question', '?')}"


def read_rows(path: Path) -> dict[str, Row]:
    """A sheet's rows by key. Anything entered that could not be kept stops the run."""
    rows: dict[str, Row] = {}
    for line, row in read_sheet(path, ["mark", "key"], COLUMNS + PAGE_COLUMNS).items():
        where = f"Row {line} of {path}"
        _check_row(row, where)
        if row["key"]:
            first = rows.setdefault(row["key"].lower(), row)
            if (first["mark"], first.get("comment")) != (row["mark"], row.get("comment")):
                raise CourseError(f"{where} repeats the key of {_label(row)}. Keep only one row.")
    return rows


def _check_row(row: Row, where: str) -> None:
    if any(_holds_other_rows(cell) for cell in row.values()):
        raise CourseError(f'{where} opens a quote (") that it does not close.')
    if is_garbled(row.get("comment", ""), *own_cells(row).values()):
        raise CourseError(f"{where} has accents that are not UTF-8. Save it as 'CSV UTF-8'.")
    needs_a_key = row["key"] or row["mark"] or row.get("comment") or KEY.search(str(row))
    if needs_a_key and not KEY.fullmatch(row["key"].lower()):
        raise CourseError(
            f"{where} has no valid key, so it belongs to no answer. Put the key back, "
            "take out a stray quote or separator (write 2.5, not 2,5), or delete the row."
        )


def _holds_other_rows(cell: str) -> bool:
    return "\n" in cell and bool(KEY.search(cell))


def own_cells(row: Row) -> Row:
    """The cells in columns that the instructor added."""
    return {title: cell for title, cell in row.items() if title not in COLUMNS}

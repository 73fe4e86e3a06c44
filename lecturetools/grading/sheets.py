"""CSV files as a spreadsheet reads and saves them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.grading.storage import save

# Where the list separator is not a comma, a spreadsheet starts a new cell at these characters too.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?=[\s\"]*[=+\-@＝＋－＠])"
# A spreadsheet reads these ids as other numbers: 007 as 7, 12E3 as 12000, and it keeps 15 digits.
_CHANGED_NUMBER = r"0\d+|\d{16,}|\d+[eE]\d+"

Row = dict[str, str]
Value = str | float | None


class MissingColumns(CourseError):
    """No line of a sheet has the columns that were asked for."""


def save_sheet(path: Path, rows: Iterable[Sequence[Value]]) -> None:
    """Write a CSV file, with the byte-order mark by which Excel knows it for UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    for row in rows:
        writer.writerow(as_text(each) if isinstance(each, str) else number(each) for each in row)
    save(path, "\ufeff" + sheet.getvalue())


def read_sheet(path: Path, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[int, Row]:
    """The rows by number, below the first line that has the needed columns.

    A byte that is not UTF-8 does no harm in a cell that is never used. Ask `is_garbled` of the
    cells that are.
    """
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    spellings = {_plain(name): name for name in [*needed, *optional]}
    for separator in ",;\t":
        lines = _split(text, separator, path)
        for top, line in enumerate(lines, start=1):
            header = [spellings.get(_plain(name), name.strip()) for name in line]
            if all(header.count(name) == 1 for name in needed):
                below = enumerate(lines[top:], start=top + 1)
                return {count: _row(header, cells) for count, cells in below if _has_text(cells)}
    raise MissingColumns(f"{path} needs the columns {', '.join(needed)}, saved as 'CSV UTF-8'.")


def _split(text: str, separator: str, path: Path) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise CourseError(f"{path} has a quote that is never closed, or is no CSV.") from error


def _plain(title: str) -> str:
    return "_".join(title.lower().split())


def _has_text(cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _row(header: list[str], cells: list[str]) -> Row:
    """The cells by title. One with no title of its own is called by its place, as "column 5"."""
    row: Row = {}
    for place, (title, cell) in enumerate(zip_longest(header, cells, fillvalue=""), start=1):
        value = _from_text(cell.strip())
        if title and title not in row:
            row[title] = value
        elif title or value:
            row[f"column {place}"] = value
    return row


def is_garbled(*cells: str) -> bool:
    """Whether any of these cells was saved in another encoding than UTF-8."""
    return any("\ufffd" in cell for cell in cells)


def read_number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None."""
    is_number = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]\d\d)?", text)
    return float(text.replace(",", ".")) if is_number else None


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def rounded(value: float | None) -> str:
    """Points as people read them.

    >>> rounded(45.33356), rounded(7.0)
    ('45.33', '7')
    """
    return "" if value is None else number(round(value, 2))


def as_text(value: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would compute or change."""
    if re.fullmatch(_CHANGED_NUMBER, value):
        return f"'{value}"
    return re.sub(_CELL_START + _FORMULA, r"\1'", value)


def _from_text(value: str) -> str:
    """Undo `as_text`."""
    if re.fullmatch(f"'({_CHANGED_NUMBER})", value):
        return value[1:]
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", value)

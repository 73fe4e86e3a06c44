"""Files that no interruption spoils, and sheets as a spreadsheet reads and saves them."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

from lecturelib.launch.copying import write
from lecturelib.launch.errors import CourseError

# Where the list separator is not a comma, a spreadsheet starts a new cell at these characters too.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?=[\s\"]*[=+\-@＝＋－＠])"
# A spreadsheet reads these ids as other numbers: 007 as 7, 12E3 as 12000, and it keeps 15 digits.
_CHANGED_NUMBER = r"0\d+|\d{16,}|\d+[eE]\d+"

Row = dict[str, str]


def digest(*parts: object) -> str:
    """A short name for some JSON-like values."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def save(path: Path, text: str | bytes) -> None:
    """Replace a file in one step, and leave it alone if it already says this."""
    data = text if isinstance(text, bytes) else text.encode("utf-8", errors="replace")
    if path.exists() and path.read_bytes() == data:
        return
    try:
        write(path, data)
    except PermissionError as error:
        raise CourseError(f"Cannot write {path}. If it is open, close it and try again.") from error


def save_sheet(path: Path, rows: Iterable[Sequence[str | float | None]]) -> None:
    """Write a CSV file, with the byte-order mark by which Excel knows it for UTF-8."""
    sheet = io.StringIO()
    for row in rows:
        csv.writer(sheet).writerow(
            as_text(value) if isinstance(value, str) else number(value) for value in row
        )
    save(path, "\ufeff" + sheet.getvalue())


def read_sheet(path: Path, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[int, Row]:
    """The rows by number, below the first line that has the needed columns."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    spelled = {name.lower().replace(" ", "_"): name for name in [*needed, *optional]}
    for separator in ",;\t":
        try:
            lines = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise CourseError(f"{path} has a quote that is never closed, or is no CSV.") from error
        for top, line in enumerate(lines, start=1):
            header = [spelled.get(n.lower().replace(" ", "_"), n) for n in map(str.strip, line)]
            if all(header.count(name) == 1 for name in needed):
                below = enumerate(lines[top:], start=top + 1)
                return {count: _row(header, cells) for count, cells in below if any(cells)}
    raise CourseError(f"{path} needs the columns {', '.join(needed)}, saved as 'CSV UTF-8'.")


def _row(header: list[str], cells: list[str]) -> Row:
    row: Row = {}
    for index, (name, value) in enumerate(zip_longest(header, cells, fillvalue=""), start=1):
        if name or value.strip():
            name = name if name and name not in row else f"column {index}"
            row[name] = re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", value.strip())  # See `as_text`.
    return row


def read_number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None."""
    is_number = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]\d\d)?", text)
    return float(text.replace(",", ".")) if is_number else None


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def as_text(value: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would compute or change."""
    if re.fullmatch(_CHANGED_NUMBER, value):
        return f"'{value}"
    return re.sub(_CELL_START + _FORMULA, r"\1'", value)

"""From a CSV file to its cells as text, with the row numbers that a spreadsheet shows."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from io import StringIO
from pathlib import Path

import pandas as pd

LAYOUT = (
    "If there are title lines above the column names, set skiprows to their number. If the file "
    'was split in the wrong places, set sep to its separator: for one column, sep=";".'
)
SEPARATORS = "\t;,|"
QUOTED_CELL = re.compile(r'(?<![^\t;,|])("[^"]*")+')
SPREADSHEET_STARTS = (b"PK\3\4", b"\xd0\xcf")  # the first bytes of .xlsx and .ods, and of .xls


def read_sheet(
    file: str | Path, skiprows: int = 0, sep: str | None = None, encoding: str = "utf-8-sig"
) -> pd.DataFrame:
    """Return the cells as text, since a guess at "1,234" could be wrong by a factor of 1,000.

    The index is each row's number in a spreadsheet, and blank rows are kept. An empty cell is "",
    and a cell that is absent because its row ended early is NaN.
    """
    if Path(file).read_bytes().startswith(SPREADSHEET_STARTS):
        raise ValueError("This is a spreadsheet file. Open it, and save it as CSV UTF-8.")
    lines = Path(file).read_text(encoding=encoding, errors="replace").split("\n")
    filled = [i for i, line in enumerate(lines) if i >= skiprows and not _is_blank(line)]
    if not filled:
        raise ValueError("The file is empty. Save it again, or lower skiprows.")
    header_row = filled[0] + 1
    text = "\n".join(lines[filled[0] : filled[-1] + 1])

    header, *rows = _split(text, sep or _separator(text), header_row)
    names = [tidy(name) for name in header]
    numbers = range(header_row + 1, header_row + 1 + len(rows))
    padded = [row + [None] * (len(names) - len(row)) for row in rows]
    return pd.DataFrame(padded, index=numbers, columns=names)


def _is_blank(line: str) -> bool:
    return not line.strip(SEPARATORS + " ")


def _separator(text: str) -> str:
    """Return the first of the usual separators that stands between the column names."""
    header = QUOTED_CELL.sub("", text[:99_999]).partition("\n")[0]
    found = [mark for mark in SEPARATORS if mark in header]
    return found[0] if found else ";"  # one column, whose cells may hold decimal commas


def _split(text: str, sep: str, first_row: int) -> list[list]:
    """Cut the text into rows of cells, of which none is longer than the first."""
    rows: list[list] = []
    try:
        for row in csv.reader(StringIO(text), delimiter=sep, strict=True):
            if rows and len(row) > len(rows[0]):
                raise ValueError(too_long(f"Row {first_row + len(rows)}", row))
            rows.append(row)
    except csv.Error:
        message = f"Row {first_row + len(rows)} has a stray double quote. Remove it. {LAYOUT}"
        raise ValueError(message) from None
    return rows


def too_long(name: str, row: list[str]) -> str:
    """Say that a row has more cells than there are columns."""
    return (
        f"{name}, which begins {row[:4]}, has more fields than the header has names. {LAYOUT} "
        "Put double quotes around a cell that holds a separator, or add one to the header."
    )


def tidy(text: object) -> str:
    """Make texts that look the same be the same: one kind of space, one way to write an accent."""
    return unicodedata.normalize("NFC", " ".join(str(text).split()))


def refuse_garbled(texts: Iterable[str]) -> None:
    """Stop at a text with the character that stands for bytes that could not be decoded."""
    for text in texts:
        if "\ufffd" in text:
            raise ValueError(
                f"The file is not in UTF-8: it reads as {text[:40]!r}. Save it as CSV UTF-8, "
                'or set encoding, often to "cp1252" or "utf-16".'
            )

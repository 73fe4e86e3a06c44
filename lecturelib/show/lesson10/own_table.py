"""From a CSV file to the numbers that its author meant, or to a message that says why not."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from .odd_rows import far_rows, summary_rows

MAX_ROWS = 50_000
MISSING = {"", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "?"}
MISSING_NUMBER = MISSING | {"None", "none", "na", "n/a", "-", "–", "—", "."}  # fine as classes
QUOTED_CELL = re.compile(r'(?<![^\t;,|])("[^"]*")+')
LAYOUT = (
    "If there are title lines above the column names, set skiprows to their number. If the file "
    'was split in the wrong places, set sep to its separator: for one column, sep=";".'
)


def read(file: Any, skiprows: int = 0, sep: str | None = None, encoding: str = "utf-8-sig") -> Any:
    """Return the cells as text: a guess at "1,234" could be wrong by a factor of 1,000."""
    if Path(file).read_bytes().startswith((b"PK\3\4", b"\xd0\xcf")):  # .xlsx, .ods or .xls
        raise ValueError("This is a spreadsheet file. Open it, and save it as CSV UTF-8.")
    lines = Path(file).read_text(encoding=encoding, errors="replace").split("\n")
    if not (text := "\n".join(lines[skiprows:]).lstrip("\n")):
        raise ValueError("The file is empty. Save it again, or lower skiprows.")
    header = QUOTED_CELL.sub("", text[:99_999]).partition("\n")[0]
    as_text: dict[str, Any] = dict(header=None, dtype=str, keep_default_na=False, engine="python")
    sep = sep or next((mark for mark in "\t;,|" if mark in header), ";")
    grid = pd.read_csv(StringIO(text), sep=sep, on_bad_lines=refuse_row, **as_text)
    refuse_lost_rows(text, grid)
    return grid[1:].set_axis(list(map(_tidy, grid.iloc[0])), axis="columns")


def refuse_row(fields: list[str]) -> NoReturn:
    """Stop at a row with more fields than the header has names."""
    raise ValueError(
        f"The row that begins {fields[:4]} has more fields than the header has names. {LAYOUT} "
        "Put double quotes around a cell that holds a separator, or add one to the header."
    )


def refuse_lost_rows(text: str, grid: pd.DataFrame) -> None:
    """Stop if a line is not in the grid: pandas silently drops rows after a stray double quote."""
    rows = "\n".join(map("".join, grid.fillna("").to_numpy()))
    written, kept = (re.sub(r"[^\w\n]", "", x).split() for x in (text, rows))
    if len(kept) < len(written):
        lost = next(a for a, b in zip(written, [*kept, ""], strict=False) if a != b)
        raise ValueError(f"The row with {lost[:30]!r} has a stray double quote. {LAYOUT}")


@dataclass(repr=False, eq=False)
class Selection:
    """The complete rows of the chosen columns. It displays what was dropped and kept."""

    numbers: pd.DataFrame
    classes: pd.Series | None
    gaps: pd.DataFrame  # True for each gap, in all the rows that were read

    def __repr__(self) -> str:
        kept, rows = len(self.numbers), len(self.gaps)
        lines = [f"Kept {kept:,} of {rows:,} rows; dropped {rows - kept:,} with gaps."]
        lines += [f"  gaps in {name}: {n:,}" for name, n in self.gaps.sum().items() if n]
        if self.classes is not None:  # a misspelled class shows up here as a class of its own
            sizes = [f"{x} ({n:,})" for x, n in self.classes.value_counts().sort_index().items()]
            lines.append(f"Classes: {', '.join(sizes[:20])}{', ...' * (len(sizes) > 20)}")
        return "\n".join(lines)


def select(
    table: pd.DataFrame,
    columns: Sequence[str],
    class_column: str | None = None,
    decimal: str | None = None,
    keep_far_rows: bool = False,
) -> Selection:
    """Return the named columns as numbers, without the rows that have gaps. `decimal` is "." or
    ",", and the other mark may then group thousands; with None, numbers must be plain."""
    columns = [columns] if isinstance(columns, str) else list(columns)
    names = columns if class_column is None else [*columns, class_column]
    if not columns or len(set(names)) < len(names):
        raise ValueError("Name one or more columns, each once, and keep class_column out of them.")
    if len(table) > MAX_ROWS:
        raise ValueError(f"Too many rows. Draw a sample: table = table.sample({MAX_ROWS}).")
    table = table[table.fillna("").ne("").any(axis=1)].rename(columns=_tidy)
    if wrong := [name for name in names if list(table).count(_tidy(name)) != 1]:
        _refuse_garbled(list(table))
        raise ValueError(f"Need one column named {wrong[0]!r}, among {list(table)[:30]}. {LAYOUT}")
    text = pd.DataFrame({name: table[_tidy(name)].fillna("").map(_tidy) for name in names})
    _refuse_garbled(text.to_numpy().flat)
    gaps = text.isin({name: MISSING_NUMBER if name in columns else MISSING for name in names})
    complete = ~gaps.any(axis=1)
    cells = _numbers(text[columns].mask(gaps[columns], "0"), decimal).mask(gaps[columns])
    numbers = cells[complete]
    # An empty field is read as "", so NaN marks a row that ended early: its cells may have shifted.
    if (short := complete & table.isna().any(axis=1)).any():
        raise ValueError(f"Row {short.idxmax()} has fewer fields than the header. Add separators.")
    own = Selection(numbers, None if class_column is None else text[class_column][complete], gaps)
    if len(numbers.drop_duplicates()) < 3:
        raise ValueError(f"{own}\nFewer than 3 different rows are complete, too few to cluster.")
    if not keep_far_rows and (odd := summary_rows(numbers, cells) or far_rows(numbers)):
        raise ValueError(
            f"Row {odd[0]}, {table.loc[odd[0]].tolist()[:6]}, looks like a total or an average, or "
            f"lies far from the rest. To leave it out, write table = table.drop({odd}) and add any "
            "other totals and averages to that list. If it is real, pass keep_far_rows=True."
        )
    return own


def _tidy(text: object) -> str:
    """Make texts that look the same be the same: one kind of space, one way to write an accent."""
    return unicodedata.normalize("NFC", " ".join(str(text).split()))


def _refuse_garbled(texts: Any) -> None:
    if garbled := next((text[:40] for text in texts if "\ufffd" in text), None):
        advice = 'Save it as CSV UTF-8, or set encoding, often to "cp1252" or "utf-16".'
        raise ValueError(f"The file is not in UTF-8: it reads as {garbled!r}. {advice}")


def _is_number(text: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    """Tell which cells are numbers with this decimal mark. Thousands must come in threes."""
    if (group := {None: "", ".": ",", ",": "."}.get(decimal)) is None:
        raise ValueError(f'decimal must be None, "." or ",", but it is {decimal!r}.')
    whole, mark = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+)", f"[{decimal or '.'}]"
    number = f"[+−-]?(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:[eE][+-]?0?[0-9]{{1,2}})?"
    return text.map(re.compile(number).fullmatch).notna()


def _numbers(text: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    """Convert every cell, or say which one is no number or could be either of two."""
    bad, why = ~_is_number(text, decimal), f"which is not a number with decimal={decimal!r}"
    if decimal is None and not bad.any(axis=None) and _is_number(text, ",").all(axis=None):
        bad, why = text.map(lambda cell: "." in cell), "and that dot may or may not group thousands"
    for row, column in np.argwhere(bad.to_numpy()):
        raise ValueError(
            f"In row {text.index[row]} of the table, column {text.columns[column]!r} has "
            f'{text.iat[row, column][:40]!r}, {why}. For 1,5 or 1.234,5 set decimal=",". For 1.5 '
            'or 1,234.5 set decimal=".". If the column is text, take it out of columns. Otherwise '
            "correct that cell, leaving out any unit, or empty it."
        )
    mark = decimal or "."
    ungrouped = re.compile(f"[^0-9eE+−{mark}-]")
    return text.map(lambda s: float(ungrouped.sub("", s).replace(mark, ".").replace("−", "-")))

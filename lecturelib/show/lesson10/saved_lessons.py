"""The ways in which students' saved copies of lesson 10 read a file."""

import re
from pathlib import Path
from typing import NoReturn

import pandas as pd

from .sheet import LAYOUT, read_sheet, too_long


def read(
    file: str | Path, skiprows: int = 0, sep: str | None = None, encoding: str = "utf-8-sig"
) -> pd.DataFrame:
    """Number the rows from 1, without blank lines, as a saved `table.drop([13])` expects."""
    table = read_sheet(file, skiprows, sep, encoding).dropna(how="all")
    return table.set_axis(range(1, len(table) + 1))


def refuse_row(fields: list[str]) -> NoReturn:
    """Stop `pandas.read_csv` at a row with more fields than the header has names."""
    raise ValueError(too_long("A row", fields))


def refuse_lost_rows(text: str, grid: pd.DataFrame) -> None:
    """Stop if a line is not in the grid: pandas silently drops rows after a stray double quote."""
    written = _letters_of_lines(text)
    kept = _letters_of_lines("\n".join("".join(row) for row in grid.fillna("").to_numpy()))
    if len(kept) < len(written):
        lost = next(line for line, row in zip(written, [*kept, ""], strict=False) if line != row)
        raise ValueError(f"The row with {lost[:30]!r} has a stray double quote. {LAYOUT}")


def _letters_of_lines(text: str) -> list[str]:
    return re.sub(r"[^\w\n]", "", text).split()

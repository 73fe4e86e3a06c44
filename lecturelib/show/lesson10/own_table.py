"""From a student's table to the numbers to cluster, or to a message that says why not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from .cells import MOST_LISTED, as_numbers
from .odd_rows import far_rows, summary_rows
from .saved_lessons import read, refuse_lost_rows, refuse_row
from .sheet import LAYOUT, read_sheet, refuse_garbled, tidy

__all__ = ["Selection", "read", "read_sheet", "refuse_lost_rows", "refuse_row", "select"]

MAX_ROWS = 50_000
MISSING = {"", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "?"}
MISSING_NUMBER = MISSING | {"None", "none", "na", "n/a", "-", "–", "—", "."}  # fine as classes


@dataclass(repr=False, eq=False)
class Selection:
    """The complete rows of the chosen columns. It displays what was dropped and kept."""

    numbers: pd.DataFrame
    classes: pd.Series | None
    gaps: pd.DataFrame  # True for each gap, in all the rows that were not left out
    left_out: list[int]
    units: dict[str, str]

    def __repr__(self) -> str:
        lines = [_count_kept(self.gaps)]
        if self.left_out:
            lines.append(f"Left out, as you asked: rows {self.left_out}")
        lines += [f"Unit of {name}: {unit}" for name, unit in self.units.items() if unit]
        if self.classes is not None:  # a misspelled class shows up here as a class of its own
            counts = self.classes.value_counts().sort_index()
            sizes = [f"{name} ({count:,})" for name, count in counts.items()]
            more = ", ..." if len(sizes) > MOST_LISTED else ""
            lines.append(f"Classes: {', '.join(sizes[:MOST_LISTED])}{more}")
        return "\n".join(lines)


def select(
    table: pd.DataFrame,
    columns: Sequence[str],
    class_column: str | None = None,
    decimal: str | None = None,
    keep_far_rows: bool = False,
    *,
    leave_out: Iterable[int] = (),
    keep: Iterable[int] = (),
) -> Selection:
    """Return the named columns as numbers, without the rows that have gaps.

    `decimal` is "." or ",", and the other mark may then group thousands. With None, numbers must
    be plain. A row that may be no case must be named in `leave_out` or in `keep`.
    `keep_far_rows` keeps every row whose only fault is to lie far from the rest.
    """
    columns = [columns] if isinstance(columns, str) else list(columns)
    if len(table) > MAX_ROWS:
        advice = f"table = table.sample({MAX_ROWS}, random_state=0)"
        raise ValueError(f"There are too many rows. Draw a sample: {advice}")
    table = table.sort_index()
    sheet = table.fillna("").map(tidy)
    choices = _Choices(sheet, _row_numbers(leave_out, sheet), _row_numbers(keep, sheet))

    rows = sheet[sheet.ne("").any(axis=1)].drop(choices.leave_out, errors="ignore")
    text = _chosen(rows, columns, class_column)
    gaps = text.isin({name: MISSING_NUMBER if name in columns else MISSING for name in text})
    text = text[~gaps.any(axis=1)]
    _refuse_too_few(text[columns], gaps)
    choices.settle(summary_rows(sheet), text.index)
    _refuse_short_rows(table.loc[text.index])

    numbers, units = as_numbers(text[columns], decimal)
    _refuse_too_few(numbers, gaps)  # again, since "1" and "1.0" have become the same
    if not keep_far_rows:
        choices.settle(far_rows(numbers), text.index)
    classes = None if class_column is None else text[class_column]
    return Selection(numbers, classes, gaps, choices.leave_out, units)


@dataclass(frozen=True)
class _Choices:
    """The rows of a sheet that the student has said to leave out, and to keep."""

    sheet: pd.DataFrame
    leave_out: list[int]
    keep: list[int]

    def settle(self, doubts: dict[int, str], in_use: pd.Index) -> None:
        """Stop if a doubtful row is in use, and the student has not said to keep it."""
        rows = sorted(in_use.intersection(list(doubts)).difference(self.keep).tolist())
        if not rows:
            return
        lines = ["These rows may be totals, averages or errors, and not cases:"]
        for row in rows[:MOST_LISTED]:
            cells = ", ".join(cell[:20] for cell in self.sheet.loc[row].iloc[:6])
            lines.append(f"  Row {row} ({cells}) {doubts[row]}.")
        lines.append(
            f"To leave them out, set leave_out={sorted(self.leave_out + rows)} in select. "
            f"If they are real cases, set keep={sorted(self.keep + rows)} instead. "
            "You can also put some in each list."
        )
        if len(rows) > MOST_LISTED:
            lines.append("If every row of the table is a real case, write keep=table.index.")
        raise ValueError("\n".join(lines))


def _row_numbers(rows: Iterable[int] | int, sheet: pd.DataFrame) -> list[int]:
    """Return the rows in order, each once, if the sheet has them all."""
    rows = list(rows) if isinstance(rows, Iterable) else [rows]
    for row in rows:
        if row not in sheet.index:
            raise ValueError(
                f"The table has no row {row!r}. In leave_out and keep, give a list of the numbers "
                "that stand to the left of the rows, such as [14, 15]."
            )
    return sorted(set(rows))


def _chosen(rows: pd.DataFrame, columns: list[str], class_column: str | None) -> pd.DataFrame:
    """Return the chosen columns, under the names that the student typed."""
    names = columns if class_column is None else [*columns, class_column]
    if not columns or len(set(names)) < len(names):
        raise ValueError("Name one or more columns, each once, and keep class_column out of them.")
    header = [tidy(name) for name in rows.columns]
    for name in names:
        if header.count(tidy(name)) != 1:
            refuse_garbled(header)
            raise ValueError(f"Need one column named {name!r}, among {header[:30]}. {LAYOUT}")
    text = pd.DataFrame({name: rows.iloc[:, header.index(tidy(name))] for name in names})
    refuse_garbled(text.to_numpy().flat)
    return text


def _refuse_short_rows(rows: pd.DataFrame) -> None:
    """Stop at a row that ended early, because its cells may have shifted to the left."""
    short = rows.isna().any(axis=1)
    if short.any():
        raise ValueError(f"Row {short.idxmax()} has fewer fields than the header. Add separators.")


def _refuse_too_few(rows: pd.DataFrame, gaps: pd.DataFrame) -> None:
    if len(rows.drop_duplicates()) < 3:
        reason = "Fewer than 3 different rows are complete, too few to cluster."
        raise ValueError(f"{_count_kept(gaps)}\n{reason}")


def _count_kept(gaps: pd.DataFrame) -> str:
    dropped = gaps.any(axis=1).sum()
    lines = [f"Kept {len(gaps) - dropped:,} of {len(gaps):,} rows; dropped {dropped:,} with gaps."]
    lines += [f"  gaps in {name}: {count:,}" for name, count in gaps.sum().items() if count]
    return "\n".join(lines)

"""The rows of a table that may not be cases. Each function maps a row's number to the reason."""

import re

import numpy as np
import pandas as pd

from ...distances import standardize

# Words that mark a summary wherever they stand in a label, as in "Class average".
SUMMARY_WORD = re.compile(
    r"\b((sub)?totals?|sums?|overall|count|possible|averages?|avg|means?|median|highest|lowest"
    r"|maximum|minimum|std|(standard|std?)\.? ?devp?|deviation|variance|quartile|percentile"
    r"|summe|gesamt|mittelwert|durchschnitt|somme|moyenne|promedio|média|totale)\b"
)
# Words that do so only as a whole label: "Max Weber" is a person. And a "High" that recurs in a
# column of few values is a category.
SUMMARY_LABEL = re.compile(
    r"(class )?(max|min|high|low|top|best|worst)( score| marks?| points| grade)?"
    r"|s\.?d|mode|range|all|out of|weights?"
)
STARTS_WITH_A_WORD = re.compile(r"\W*[^\W\d]")
LONGEST_FOOT = 10  # rows


def summary_rows(table: pd.DataFrame) -> dict[int, str]:
    """Return the rows that a reader would take for totals or averages, by their label or place."""
    blank = table.eq("").all(axis=1)
    filled = table[~blank]
    reasons = dict.fromkeys(_unlabeled_foot(filled), "has no label, unlike the rows above it")
    reasons |= dict.fromkeys(_set_apart(blank), "stands apart, below a blank row")
    reasons |= dict.fromkeys(_labeled_as_summaries(filled), "has the label of a summary")
    return reasons


def _labeled_as_summaries(filled: pd.DataFrame) -> list[int]:
    """Return the rows with such a label in any column that names them, as in "B, Average"."""
    rows = []
    for (_, column), is_label in zip(filled.items(), _label_cells(filled).T, strict=True):
        labels = column[is_label].map(lambda cell: cell.casefold().replace("_", " ").strip(" .:*"))
        holds_categories = column.nunique() < len(column) / 2
        is_category = labels.duplicated(keep=False) & holds_categories
        has_the_word = labels.map(SUMMARY_WORD.search).notna()
        is_the_word = labels.map(SUMMARY_LABEL.fullmatch).notna() & ~is_category
        rows += labels.index[has_the_word | is_the_word].tolist()
    return rows


def _label_cells(filled: pd.DataFrame) -> np.ndarray:
    """Mark the cells that name each row: from its first word up to the next number."""
    is_word = filled.map(STARTS_WITH_A_WORD.match).notna().to_numpy()
    is_number = filled.ne("").to_numpy() & ~is_word
    has_begun = is_word.cumsum(axis=1) > 0
    has_ended = (is_number & has_begun).cumsum(axis=1) > 0
    return is_word & ~has_ended


def _set_apart(blank: pd.Series) -> list[int]:
    """Return the rows of each short block that stands below a blank row."""
    block = blank.cumsum()[~blank]
    size = block.map(block.value_counts())
    is_short = (size <= LONGEST_FOOT) & (size < size.max())
    return block.index[is_short & (block > block.min())].tolist()


def _unlabeled_foot(filled: pd.DataFrame) -> list[int]:
    """Return the last few rows, if they alone have an empty first cell."""
    unlabeled = filled.index[filled.iloc[:, 0] == ""].tolist()
    foot = filled.index[1:][-LONGEST_FOOT:].tolist()
    return unlabeled if unlabeled == foot[-len(unlabeled) :] else []


def far_rows(numbers: pd.DataFrame) -> dict[int, str]:
    """Return the few rows that lie well outside the rest, as a typing error or a −999 does."""
    z = standardize(numbers)
    distances = np.linalg.norm(z - np.median(z, axis=0), axis=1)
    farthest_first = distances.argsort()[::-1]
    most = min((len(z) + 3) // 6, len(z) - 3, 20)
    # The largest set is tried first, since one far row widens the range and hides another.
    for count in range(most, 0, -1):
        far, rest = np.split(farthest_first, [count])
        if _are_well_outside(z[far], z[rest]):
            return dict.fromkeys(numbers.index[far], "lies far from all the other rows")
    return {}


def _are_well_outside(far: np.ndarray, rest: np.ndarray) -> bool:
    """Tell whether each far row is outside the range of the rest by more than that range."""
    low = rest.min(axis=0)
    high = rest.max(axis=0)
    widths_outside = (far - far.clip(low, high)) / np.where(high > low, high - low, np.inf)
    limit = 1.5 + 4 / len(rest)  # the range of a few rows is narrow by chance, so allow more
    return bool(np.sqrt((widths_outside**2).mean(axis=1)).min() > limit)

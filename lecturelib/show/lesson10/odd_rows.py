"""The rows of a table that may not be cases. Each function maps a row's number to the reason."""

import re

import numpy as np
import pandas as pd

from ...distances import standardize

# Words that mark a summary wherever they stand in a label, as in "Class average".
SUMMARY_WORD = re.compile(
    r"\b((sub)?totals?|sums?|overall|count|possible|averages?|avg|means?|median|highest|lowest"
    r"|maximum|minimum|std|std?\.? ?devp?|deviation|variance|quartile|percentile"
    r"|summe|gesamt|mittelwert|durchschnitt|somme|moyenne|promedio|média|totale)\b"
)
# Words that do so only as the whole label of one row: "Max Weber" is a person, and a "High" that
# recurs is a category.
SUMMARY_LABEL = re.compile(
    r"(max|min|high|low|top|best|worst)( score| mark| points)?|s\.?d|mode|range|all"
)
LONGEST_FOOT = 10  # rows


def summary_rows(table: pd.DataFrame) -> dict[int, str]:
    """Return the rows that a reader would take for totals or averages, by their label or place."""
    blank = table.eq("").all(axis=1)
    filled = table[~blank]
    reasons = dict.fromkeys(_unlabeled_foot(filled), "has no label, unlike the rows above it")
    reasons |= dict.fromkeys(_set_apart(blank), "stands apart, below a blank row")
    reasons |= dict.fromkeys(_labeled_as_summaries(filled), "has the label of a summary")
    return reasons


def _label(cells: np.ndarray) -> str:
    """Return a row's first cell that begins with a word, in small letters, or "" if none does."""
    label = next((cell for cell in cells if re.match(r"\W*[^\W\d]", cell)), "")
    return label.casefold().replace("_", " ").strip(" .:*")


def _labeled_as_summaries(filled: pd.DataFrame) -> list[int]:
    labels = pd.Series([_label(cells) for cells in filled.to_numpy()], filled.index)
    has_the_word = labels.map(SUMMARY_WORD.search).notna()
    is_the_word = labels.map(SUMMARY_LABEL.fullmatch).notna() & ~labels.duplicated(keep=False)
    return labels.index[has_the_word | is_the_word].tolist()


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

"""The rows of a table that are probably no cases at all, but totals, averages or errors."""

import numpy as np
import pandas as pd

from ...distances import standardize


def far_rows(numbers: pd.DataFrame) -> list:
    """Return the few rows that lie well outside the range of the rest."""
    z = standardize(numbers)
    farthest = np.linalg.norm(z - np.median(z, axis=0), axis=1).argsort()[::-1]
    for few in range(min((len(z) + 3) // 6, len(z) - 3, 20), 0, -1):  # far rows hide one another
        far, rest = z[farthest[:few]], z[farthest[few:]]
        low, high = rest.min(axis=0), rest.max(axis=0)
        widths = (far - far.clip(low, high)) / np.where(high > low, high - low, np.inf)
        if np.sqrt((widths**2).mean(axis=1)).min() > 1.5 + 4 / len(rest):  # few rows span little
            return sorted(numbers.index[farthest[:few]].tolist())
    return []


def summary_rows(numbers: pd.DataFrame, cells: pd.DataFrame) -> list:
    """Return the rows of numbers that total or average the cells, which include rows with gaps."""
    n, sums = cells.count(), cells.sum()
    spread = cells.std().where(standardize(numbers).any(axis=0))  # constant columns drop out
    # The sums hold a total twice over, and may hold an average as well.
    total, total_beside_average = sums / 2, sums / (2 + 1 / (n - 2))
    anywhere, ends = numbers.index, [*numbers.index[:2], *numbers.index[-2:]]
    for target, places in (total, anywhere), (total_beside_average, ends), (sums / n, ends):
        v = (((numbers - target) / spread) ** 2).mean(axis=1).nsmallest(2)
        # Ten times nearer than any other row allows for rounding, and is seldom chance.
        if len(numbers) > 4 and v.index[0] in places and v.iloc[0] < v.iloc[1] / 10**2:
            found = v.index[:1].tolist()
            return sorted(found + summary_rows(numbers.drop(found), cells.drop(found)))
    return []

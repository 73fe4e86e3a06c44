"""Squared distances between points and centers, and units that make them comparable."""

from typing import Any

import numpy as np

from .inputs import Floats, as_numbers, as_points

ROUNDING = 1e-14  # Numbers this close, in proportion, may differ by rounding alone.
FLOAT32_ROUNDING = 5e-7  # The same for a float32, which keeps only about seven digits.


def standardize(points: Any) -> Floats:
    """Return points, in the same shape, with mean 0 and standard deviation 1 in every column.

    z = (x − mean) / sd, where sd divides by n, as in scikit-learn. A column that is constant, or
    constant but for rounding, becomes 0.

    >>> standardize([[1, 500, 0.3], [3, 700, 0.1 + 0.2]]).tolist()
    [[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]]
    """
    given = as_numbers(points, "points")
    table = np.asfortranarray(as_points(given))  # Stored by column, columns are summed faster.
    varies = ~is_constant(table, _rounding_of_columns(points))
    x = _to_unit_range(table[:, varies])

    z = np.zeros(table.shape)
    z[:, varies] = (x - x.mean(axis=0)) / x.std(axis=0)
    return z.reshape(given.shape)


def _to_unit_range(x: Floats) -> Floats:
    """Shift and scale each column to lie within ±1. z is the same, and no square can underflow."""
    return (x - x[0]) / np.ptp(x, axis=0)


def is_constant(x: Floats, rounding: Floats) -> np.ndarray:
    """Tell for each column whether its values differ by rounding error at most."""
    width = np.ptp(x, axis=0)
    return (width <= rounding * np.abs(x[0])) | _is_left_by_rounding(width)


def _is_left_by_rounding(width: Floats) -> np.ndarray:
    """Know a remainder such as 0.1 + 0.2 - 0.3: it is tiny, and has at most 12 binary digits."""
    digits, _exponent = np.frexp(width)
    return (width < 1e-11) & (digits * 2**12 % 1 == 0)


def _rounding_of_columns(points: Any) -> Floats:
    is_frame = hasattr(points, "columns")
    types = points.dtypes if is_frame else [getattr(points, "dtype", float)]
    is_float32 = [str(kind).lower() == "float32" for kind in types]
    return np.where(is_float32, FLOAT32_ROUNDING, ROUNDING)


def middle(points: Floats) -> Floats:
    """Return the median of a sample of the points. Unlike the mean, it ignores one wild point."""
    sample = np.sort(points[:: 1 + len(points) // 64], axis=0)
    return sample[len(sample) // 2]


def squared_lengths(vectors: Floats) -> Floats:
    """Return ‖x‖² for each row x."""
    return np.vecdot(vectors, vectors)


class Cloud:
    """Points, kept ready for measuring their distances to one set of centers after another."""

    def __init__(self, points: Floats) -> None:
        n, d = points.shape
        self._columns = np.empty((d + 2, n))  # (x, 1, ‖x‖²) for each point x
        self._columns[:d] = points.T
        self._columns[d] = 1
        self._columns[d + 1] = np.einsum("ij,ij->i", points, points)
        self.points = self._columns[:d].T
        # The product subtracts large numbers. A result below this has under ten correct digits.
        self._too_near = 1e-5 * self._columns[d + 1]
        self._largest_too_near = self._too_near.max()

    def squared_distances(self, centers: Floats) -> Floats:
        """Return every vᵢⱼ = ‖xᵢ − cⱼ‖², as (n, k). A stack of centers gives a stack of these.

        It equals the lessons' ((points[:, None] - centers) ** 2).sum(axis=2), but is much faster:
        ‖x − c‖² = −2 c·x + ‖c‖² + ‖x‖² is the product of (−2c, ‖c‖², 1) with (x, 1, ‖x‖²).
        """
        n, d = self.points.shape
        c = centers.reshape(-1, d)
        rows = np.empty((len(c), d + 2))
        rows[:, :d] = -2.0 * c
        rows[:, d] = squared_lengths(c)
        rows[:, d + 1] = 1.0
        v = rows.dot(self._columns)
        if v.min() <= self._largest_too_near:
            self._measure_near_pairs_again(v, c)
        # v has a row for each center. Its transpose stays stored so, which makes row sums fast.
        return v.reshape(*centers.shape[:-1], n).mT

    def _measure_near_pairs_again(self, v: Floats, centers: Floats) -> None:
        """Use the lessons' formula wherever the product has lost too many digits."""
        j, i = np.divmod(np.flatnonzero(v <= self._too_near), len(self.points))
        v[j, i] = ((self.points[i] - centers[j]) ** 2).sum(axis=1)

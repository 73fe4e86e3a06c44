"""Squared distances between points and centers, and units that make them comparable."""

from typing import Any

import numpy as np

from .inputs import Floats, as_numbers, as_points

ROUNDING = 1e-14  # numbers this close, in proportion, may differ by rounding alone


def standardize(points: Any) -> Floats:
    """Return points, in the same shape, with mean 0 and standard deviation 1 in every column.

    z = (x − mean) / sd, where sd divides by n, as in scikit-learn. A column that is constant, or
    constant but for rounding, becomes 0.

    >>> standardize([[1, 500, 0.3], [3, 700, 0.1 + 0.2]]).tolist()
    [[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]]
    """
    given = as_numbers(points, "points")
    x = np.asfortranarray(as_points(given))  # column after column, which NumPy sums faster
    width = np.ptp(x, axis=0)
    # A difference such as 0.1 + 0.2 - 0.3 leaves something tiny that has few binary digits.
    left_over = (width < 1e-11) & (np.frexp(width)[0] * 2**12 % 1 == 0)
    # A float32 keeps only about seven digits, so its rounding is that much coarser.
    types = points.dtypes if hasattr(points, "columns") else [getattr(points, "dtype", float)]
    rounding = [5e-7 if str(kind).lower() == "float32" else ROUNDING for kind in types]
    constant = left_over | (width <= rounding * np.abs(x[0]))
    x = (x - x[0]) / np.where(constant, np.inf, width)  # from −1 to 1, where no digit is lost
    z = (x - x.mean(axis=0)) / np.where(constant, 1, x.std(axis=0)) + 0.0  # −0.0 becomes 0.0
    return np.ascontiguousarray(z).reshape(given.shape)


def middle(points: Floats) -> Floats:
    """Return a point amid the data, to use as the origin. One wild point cannot drag it away."""
    sample = np.sort(points[:: 1 + len(points) // 64], axis=0)
    return sample[len(sample) // 2]


class Cloud:
    """Points, kept ready for measuring their distances to one set of centers after another."""

    def __init__(self, points: Floats) -> None:
        self._columns = np.empty((points.shape[1] + 2, len(points)))  # (x, 1, ‖x‖²) for each point
        self.points, self.ones = self._columns[:-2].T, self._columns[-2]
        self.points[:], self.ones[:] = points, 1.0
        self._columns[-1] = np.einsum("ij,ij->i", self.points, self.points)
        self._too_near = 1e-5 * self._columns[-1]  # below this, the product has under ten digits
        self._all_clear = float(self._too_near.max())

    def squared_distances(self, centers: Floats) -> Floats:
        """Return every vᵢⱼ = ‖xᵢ − cⱼ‖², as (n, k).

        It equals the lessons' ((points[:, None] - centers) ** 2).sum(axis=2), but is much faster:
        ‖x − c‖² = ‖x‖² − 2 c·x + ‖c‖² is the product of (−2c, ‖c‖², 1) with (x, 1, ‖x‖²).
        """
        rows = np.empty((len(centers), len(self._columns)))
        rows[:, :-2], rows[:, -2], rows[:, -1] = -2.0 * centers, np.vecdot(centers, centers), 1.0
        v = rows.dot(self._columns)
        if v.item(v.argmin()) <= self._all_clear:
            j, i = np.divmod(np.flatnonzero(v <= self._too_near), v.shape[1])
            v[j, i] = ((self.points[i] - centers[j]) ** 2).sum(axis=1)
        return v.T  # stored center after center, which makes sums over the centers fast

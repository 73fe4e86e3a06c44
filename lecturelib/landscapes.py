"""Functions to climb, each with its bounds and its known maximum.

Each takes one point, or a (d, m) array that holds m points as columns, and all are to be maximized.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .datasets import penguins
from .distances import standardize

_BIRDS = standardize(penguins().points[:, [0, 2]]).T.copy()


def _landscape(bounds: list[tuple[float, float]], peak: tuple[float, ...]) -> Callable[[Any], Any]:
    """Give a function its `bounds`, the `peak` where it is highest, and its `maximum` there."""

    def describe(f: Any) -> Any:
        f.bounds = tuple(bounds)
        f.peak = peak
        f.maximum = float(f(peak))
        return f

    return describe


@_landscape([(0, 1)] * 3, peak=(0, 1, 1))
def slides(point: Any) -> Any:
    """The function of Eick's slides: |x − y − 0.2| · |xz − 0.8| · |0.3 − z²y| on the unit cube.

    >>> round(slides([0, 1, 1]), 3)
    0.672
    """
    x, y, z = point
    return abs(x - y - 0.2) * abs(x * z - 0.8) * abs(0.3 - z * z * y)


@_landscape([(-512, 512)] * 2, peak=(512, 404.2318051))
def eggholder(point: Any) -> Any:
    """The Eggholder function, upside down: hundreds of peaks, the highest of them on an edge.

    With u = y + 47, it is u · sin √|u + x/2| + x · sin √|x − u|. The literature minimizes the
    negative of this.

    >>> round(eggholder.maximum, 4)
    959.6407
    """
    x, y = point
    u = y + 47
    return u * np.sin(np.sqrt(abs(u + x / 2))) + x * np.sin(np.sqrt(abs(x - u)))


@_landscape([(-3, 3)] * 2, peak=(-0.9832018, -0.8449084))
def crowding(point: Any) -> Any:
    """How crowded with penguins a spot is, by standardized bill length and flipper length.

    It is Σᵢ exp(−4 ‖point − xᵢ‖²): a bird on the spot counts 1, and one 0.5 away counts 0.37.
    It has three large hills, one for each species, whose peaks are far from the bounds.
    """
    x, y = np.asarray(point)[..., None]
    return np.exp(-4 * ((x - _BIRDS[0]) ** 2 + (y - _BIRDS[1]) ** 2)).sum(axis=-1)

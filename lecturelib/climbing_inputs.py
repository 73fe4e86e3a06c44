"""The checks around a climb: on its arguments, and on what f and the neighborhood return."""

from __future__ import annotations

import math
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import inputs
from .distances import middle
from .inputs import Floats, Seed, shown
from .neighborhoods import Neighborhood, Radius, box

MOST_NUMBERS = 10_000_000  # in the neighbors of one point
ONE_POINT = "f gets one argument: a point, as an array."
VECTORIZED = (
    "f gets a (d, m) array with a point in each column, and must return one value for each: use "
    "NumPy's functions, and sum with axis=0. If f takes only one point, pass vectorized=False."
)


@dataclass(frozen=True)
class Search:
    """Where and how a climb looks for neighbors, and for how long."""

    low: Floats
    high: Floats
    samples: int
    radius: Radius
    neighborhood: Neighborhood
    max_steps: int
    rng: np.random.Generator

    def offsets(self, climbs: int, step: int) -> Floats:
        """Draw random offsets from the neighborhood, in the shape (climbs, samples, d)."""
        d = len(self.low)
        shape = (climbs * self.samples, d)
        drawn = self.neighborhood(copy(self.radius), shape, step, self.rng)
        offsets = inputs.as_numbers(drawn, "The neighborhood's result")
        if offsets.shape != shape:
            raise ValueError(f"The neighborhood must return shape {shape}, not {offsets.shape}.")
        # NumPy is much faster on these when they are stored one coordinate after another.
        return np.asfortranarray(offsets).reshape(climbs, self.samples, d)


def as_search(
    starts: Floats,
    bounds: Any,
    samples: int,
    radius: Any,
    neighborhood: Neighborhood | None,
    max_steps: int,
    seed: Seed,
) -> Search:
    """Check the arguments of a climb from these starts."""
    d = starts.shape[1]
    low, high = _as_bounds(bounds, d)
    _refuse_starts_outside(starts, low, high)
    samples = inputs.as_whole_number(samples, "samples")
    if samples * d > MOST_NUMBERS:
        raise ValueError(
            f"samples × coordinates can be at most {MOST_NUMBERS:,}, not {samples} × {d}."
        )
    return Search(
        low=low,
        high=high,
        samples=samples,
        radius=_as_radius(radius, d),
        neighborhood=neighborhood or box,
        max_steps=inputs.as_whole_number(max_steps, "max_steps", minimum=0),
        rng=inputs.as_generator(seed),
    )


def _as_bounds(bounds: Any, d: int) -> tuple[Floats, Floats]:
    pairs = np.atleast_2d(inputs.as_numbers(bounds, "bounds", infinite=True))
    if pairs.shape != (d, 2):
        raise ValueError(
            f"A start has shape {(d,)} and bounds has shape {pairs.shape}. Give one start in each "
            "row, and one (low, high) pair for each coordinate, such as [(0, 1), (0, 1), (0, 1)]."
        )
    return pairs[:, 0], pairs[:, 1]


def _refuse_starts_outside(starts: Floats, low: Floats, high: Floats) -> None:
    is_outside = (starts < low) | (starts > high)
    if is_outside.any():
        i, j = np.argwhere(is_outside)[0]
        raise ValueError(
            f"The start {shown(starts[i])} is outside the bounds: its coordinate {j} is "
            f"{starts[i, j]}, not from {low[j]} up to {high[j]}."
        )


def _as_radius(radius: Any, d: int) -> Radius:
    is_one_number = np.ndim(radius) == 0
    radii = inputs.as_numbers([radius] if is_one_number else radius, "radius", ndim=1)
    if len(radii) not in (1, d) or radii.min() <= 0 or radii.max() >= 1e300:
        raise ValueError(f"radius must be above 0, as one number or {d} of them, not {radius}.")
    return float(radii[0]) if is_one_number else radii


class Heights:
    """The user's f as the climber sees it: it takes many points at once, and higher is better.

    To minimize f, the climber maximizes −f. f gets copies of the points, so it can harm nothing.
    """

    def __init__(self, f: Callable[[Any], Any], maximize: bool, vectorized: bool) -> None:
        if not callable(f) or not {maximize, vectorized} <= {True, False}:
            raise TypeError("f must be a function, and maximize and vectorized True or False.")
        self.sign = 1 if maximize else -1
        self._f = f
        self._vectorized = vectorized
        self._size_at_start = 0.0

    def __call__(self, points: Floats) -> Floats:
        """Return the height of each point. A point's coordinates run along the last axis."""
        self._last_points = points.reshape(-1, points.shape[-1])
        self._last_values = self._values(self._last_points)
        return self.sign * self._last_values.reshape(points.shape[:-1])

    def starts(self, points: Floats) -> Floats:
        """Return the heights of starts, and note how large f is there."""
        heights = self(points)
        self._size_at_start = abs(heights[0])
        return heights

    def check_points_are_independent(self) -> None:
        """Raise an error if, in the last call, f at a point depended on the other points.

        That is what np.sum(x**2) does without axis=0. It costs an evaluation to find out, so the
        climbers ask only in the first round, and when a round has moved nobody.
        """
        if not self._vectorized:
            return
        batch = self._last_points
        one_point = batch[-1:]
        if self._equal_but_for_rounding(self._values(one_point)[0], self._last_values[-1]):
            return

        # A random f also differs from call to call, so see whether the gap is larger than that.
        alone = np.nan_to_num([self._values(one_point)[0] for _ in range(5)])
        together = np.nan_to_num([self._values(batch)[-1] for _ in range(5)])
        noise = np.ptp(alone) + np.ptp(together)
        if abs(alone[0] - together[0]) > 10 * noise:
            raise ValueError(f"f at {shown(batch[-1])} depends on the other points. {VECTORIZED}")

    def _equal_but_for_rounding(self, a: float, b: float) -> bool:
        size_of_f = float(middle(abs(self._last_values))) + self._size_at_start
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=min(1e-6 * size_of_f, 1))

    def _values(self, points: Floats) -> Floats:
        """Return f at each row of points. An infinity is allowed, to forbid a point."""
        results = self._all_at_once(points) if self._vectorized else self._one_by_one(points)
        try:
            values = np.asarray(results).astype(float, casting="same_kind").reshape(len(points))
        except (TypeError, ValueError):  # Fractions, or something that is not one number
            values = np.array([inputs.to_float(result) for result in results])
        is_missing = np.isnan(values)
        if is_missing.any():
            i = is_missing.argmax()
            raise ValueError(
                f"f returned {shown(results[i])} at the point {shown(points[i])}, but it must give "
                "one real number at every point within the bounds."
            )
        return values

    def _one_by_one(self, points: Floats) -> Any:
        try:
            return [self._f(point) for point in points.copy()]
        except Exception as error:
            error.add_note(ONE_POINT)
            raise

    def _all_at_once(self, points: Floats) -> Any:
        try:
            results = np.asarray(self._f(points.T.copy()))
        except Exception as error:
            error.add_note(VECTORIZED)
            raise
        # With one coordinate, x**2 gives a single row of values, and that is fine too.
        if results.shape not in [(len(points),), (1, points.size)]:
            raise ValueError(f"f returned {shown(results)} at {shown(points[0])}, ... {VECTORIZED}")
        return results.ravel()

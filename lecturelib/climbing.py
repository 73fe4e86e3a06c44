"""Randomized hill climbing: sample some neighbors, move to the best if it is better, else stop."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import inputs
from .distances import middle
from .inputs import Floats, Integers, Seed, shown
from .neighborhoods import Neighborhood, box

Function = Callable[[Any], Any]

GROUP = 30_000  # climbs take turns in groups with about this many numbers, which fit the cache
VECTORIZE = (
    "f gets a (d, m) array with a point in each column, and must return one value for each: use "
    "NumPy's functions, and sum with axis=0. If f takes only one point, pass vectorized=False."
)


@dataclass(eq=False)
class Climb:
    """One climb: where it ended, how it got there, what it cost and why it stopped."""

    best: Floats
    value: float
    path: Floats  # (moves + 1, d): the start, then the point after each move
    values: Floats  # f along the path
    evaluations: int  # the points given to f, the start included
    stop_reason: str  # "no better neighbor" or "max_steps"

    def __repr__(self) -> str:
        best = ", ".join(f"{x:.4g}" for x in self.best[:6]) + ", ..." * (len(self.best) > 6)
        return (
            f"Climb(best=[{best}], value={self.value:.6g}, moves={len(self.path) - 1}, "
            f"evaluations={self.evaluations}, stop_reason={self.stop_reason!r})"
        )


@dataclass(eq=False)
class Climbs:
    """Many climbs, with one row for each start. The names mean what they do in `Climb`."""

    best: Floats
    value: Floats
    evaluations: Integers
    stop_reason: np.ndarray
    _trail: list[tuple[Floats, float]]  # the first climb's points and values

    def __repr__(self) -> str:
        cut = np.count_nonzero(self.stop_reason == "max_steps")
        values = f"values from {self.value.min():.4g} to {self.value.max():.4g}"
        cost = f"mean evaluations={self.evaluations.mean():.0f}"
        note = f", {cut} cut short by max_steps" if cut else ""
        return f"Climbs(n={len(self.value)}, {values}, {cost}{note})"


def hill_climb(
    f: Function,
    start: Any,
    *,
    bounds: Any,
    samples: int = 50,
    radius: Any = 0.05,
    maximize: bool = True,
    neighborhood: Neighborhood | None = None,
    vectorized: bool = False,
    max_steps: int = 10_000,
    seed: Seed = None,
) -> Climb:
    """Climb f from `start` until none of the sampled neighbors is strictly better.

    A round draws `samples` neighbors clamp(x + offset) of the current point x, and moves to the
    best of them if it beats f(x). So evaluations = 1 + samples · rounds.

    `bounds` has one (low, high) pair for each coordinate. `radius` is in the coordinates' own
    units: one number, or one for each. `neighborhood` draws the offsets, by default uniformly in
    ±radius (see `lecturelib.neighborhoods`). `f` takes one point; if `vectorized`, it takes a
    (d, m) array with a point in each column and returns m values.

    >>> from lecturelib.landscapes import slides
    >>> climb = hill_climb(slides, [0.1, 0.9, 0.9], bounds=[(0, 1)] * 3, seed=0)
    >>> climb.best, round(climb.value, 3), climb.stop_reason
    (array([0., 1., 1.]), 0.672, 'no better neighbor')
    """
    start = inputs.as_numbers([start] if np.isscalar(start) else start, "start", ndim=1)
    options: dict[str, Any] = dict(samples=samples, radius=radius, maximize=maximize, seed=seed)
    options.update(neighborhood=neighborhood, vectorized=vectorized, max_steps=max_steps)
    end = hill_climb_many(f, [start], bounds=bounds, **options)  # the rule is one_round, below
    path, values = map(np.array, zip(*end._trail, strict=True))
    best, value, evaluations = end.best[0], float(end.value[0]), int(end.evaluations[0])
    return Climb(best, value, path, values, evaluations, end.stop_reason[0])


@np.errstate(all="ignore")  # a NaN from f is reported with its point, not as a warning
def hill_climb_many(
    f: Function,
    starts: Any,
    *,
    bounds: Any,
    samples: int = 50,
    radius: Any = 0.05,
    maximize: bool = True,
    neighborhood: Neighborhood | None = None,
    vectorized: bool = True,
    max_steps: int = 10_000,
    seed: Seed = None,
) -> Climbs:
    """Make an independent climb from each row of `starts`, all at once, by `hill_climb`'s rule.

    The options are the same, but here `f` is vectorized unless you say otherwise: it takes a
    (d, m) array with a point in each column, and returns m values. Paths are not kept.

    >>> hill_climb_many(lambda x: x[0] ** 2, [-0.5, 0.5], bounds=[(-1, 2)], seed=0).value
    array([1., 4.])
    """
    points, low, high, radius = _as_box(starts, bounds, radius)
    (n, d), samples = points.shape, inputs.as_whole_number(samples, "samples")
    if samples * d > 10_000_000:
        raise ValueError(f"samples × coordinates can be at most 10,000,000, not {samples} × {d}.")
    if not callable(f) or {maximize, vectorized} - {True, False}:
        raise TypeError("f must be a function, and maximize and vectorized True or False.")
    rng, sign = inputs.as_generator(seed), (1 if maximize else -1)

    def random_neighbors(group: Integers, step: int) -> Floats:
        """Return np.clip(point + offsets, low, high) for each climb of the group in turn."""
        shape = len(group) * samples, d
        offsets = (neighborhood or box)(1.0 * radius, shape, step, rng)  # a copy of the radius
        if (offsets := inputs.as_numbers(offsets, "The neighborhood's result")).shape != shape:
            raise ValueError(f"The neighborhood must return shape {shape}, not {offsets.shape}.")
        columns = points[group].T.repeat(samples, axis=1)  # NumPy is faster along long rows
        columns += offsets.T
        return columns.clip(low[:, None], high[:, None], out=columns).T

    def one_round(group: Integers, step: int) -> Integers:
        """Move each climb of the group to its best neighbor if that is better. Return who moved."""
        neighbors = random_neighbors(group, step)
        heights = _heights(f, neighbors, vectorized)
        best = (sign * heights).reshape(-1, samples).argmax(axis=1)  # of each climb's own neighbors
        best += np.arange(0, len(heights), samples)  # as a row of neighbors
        better = sign * heights[best] > sign * height[group]
        moved, best = group[better], best[better]
        if vectorized and (step == 0 or len(moved) == 0):  # mixing may be what stopped them all
            _refuse_mixing(f, neighbors, heights, start_height=trail[0][1])
        points[moved], height[moved] = neighbors[best], heights[best]
        return moved

    size = max(1, GROUP // (samples * d))
    height = np.concatenate([_heights(f, x, vectorized) for x in _groups(points, size * samples)])
    climbing, rounds, trail = np.arange(n), np.zeros(n, dtype=int), [(points[0].copy(), height[0])]
    for step in range(inputs.as_whole_number(max_steps, "max_steps", minimum=0)):
        rounds[climbing] += 1
        climbing = np.concatenate([one_round(group, step) for group in _groups(climbing, size)])
        if len(climbing) == 0:
            break
        if climbing[0] == 0:
            trail.append((points[0].copy(), height[0]))
    reasons = np.array(["no better neighbor"], dtype=object).repeat(n)
    reasons[climbing] = "max_steps"
    return Climbs(points, height, 1 + samples * rounds, reasons, trail)


def _groups(rows: Any, size: int) -> list[Any]:
    return [rows[i : i + size] for i in range(0, len(rows), size)]


def _heights(f: Function, points: Floats, vectorized: bool) -> Floats:
    """Return f at each row of points, of which f gets a copy. An infinity may forbid a point."""
    try:
        given = np.array(f(points.T.copy())) if vectorized else [f(x) for x in points.copy()]
    except Exception as error:
        error.add_note(VECTORIZE if vectorized else "f gets one argument: a point, as an array.")
        raise
    if isinstance(given, np.ndarray) and given.shape not in [(len(points),), (1, points.size)]:
        raise ValueError(f"f returned {shown(given)} at {shown(points[0])}, ... {VECTORIZE}")
    given = given.ravel() if isinstance(given, np.ndarray) else given
    try:
        heights = np.array(given).astype(float, casting="same_kind").reshape(len(points))
    except (TypeError, ValueError):  # Fractions, or something that is not one number
        heights = np.array([inputs.to_float(height) for height in given])
    for i in np.isnan(heights).nonzero()[0]:
        raise ValueError(
            f"f returned {shown(given[i])} at the point {shown(points[i])}, but it must give "
            "one real number at every point within the bounds."
        )
    return heights


def _refuse_mixing(f: Function, points: Floats, heights: Floats, start_height: float) -> None:
    """Catch np.sum(x**2) with no axis, which makes f at a point depend on the other points."""
    rounding = min(1e-6 * (float(middle(abs(heights))) + abs(start_height)), 1)
    if math.isclose(_heights(f, points[-1:], True)[0], heights[-1], rel_tol=1e-6, abs_tol=rounding):
        return
    # A random f differs from call to call as well, so see whether the gap stands out from that.
    tries = [[_heights(f, batch, True)[-1] for _ in range(5)] for batch in (points[-1:], points)]
    alone, together = np.nan_to_num(tries)
    if abs(alone[0] - together[0]) > 10 * (np.ptp(alone) + np.ptp(together)):
        raise ValueError(f"f at {shown(points[-1])} depends on the other points. {VECTORIZE}")


def _as_box(starts: Any, bounds: Any, radius: Any) -> tuple[Floats, Floats, Floats, Any]:
    """Return a copy of the starts, the low and high bounds, and the radius."""
    points = inputs.as_points(starts, "starts").copy()
    pairs, d = np.atleast_2d(inputs.as_numbers(bounds, "bounds", infinite=True)), points.shape[1]
    if pairs.shape != (d, 2):
        raise ValueError(
            f"A start has shape {(d,)} and bounds has shape {pairs.shape}. Give one start in each "
            "row, and one (low, high) pair for each coordinate, such as [(0, 1), (0, 1), (0, 1)]."
        )
    low, high = pairs.T
    for i, j in np.argwhere((points < low) | (points > high)):
        raise ValueError(
            f"The start {shown(points[i])} is outside the bounds: its coordinate {j} is "
            f"{points[i, j]}, not from {low[j]} up to {high[j]}."
        )
    radii = inputs.as_numbers(radius if np.ndim(radius) else [radius], "radius", ndim=1)
    if len(radii) not in (1, d) or not 0 < radii.min() <= radii.max() < 1e300:
        raise ValueError(f"radius must be above 0, as one number or {d} of them, not {radius}.")
    return points, low, high, radii if np.ndim(radius) else float(radius)

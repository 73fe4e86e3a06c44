"""Randomized hill climbing: sample some neighbors, move to the best if it is better, else stop.

Read `one_round` first: it is the rule of lesson 08. The checks on your arguments and on what f
returns are in climbing_inputs.py, and the ways to draw offsets are in neighborhoods.py.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import inputs
from .climbing_inputs import Heights, Search, as_search
from .cores import in_groups
from .inputs import Floats, Integers, Seed
from .neighborhoods import Neighborhood

GROUP = 30_000  # Climbs take turns in groups. NumPy is fastest on about this many numbers at once.
STOPPED = "no better neighbor"
CUT_SHORT = "max_steps"


def one_round(
    f: Heights, points: Floats, own_heights: Floats, search: Search, step: int
) -> tuple[Floats, Floats]:
    """Move to the best of some random neighbors, if it is strictly higher. Otherwise stay.

    Several climbs can take a round together. Each has a row of `points`, with d coordinates, and
    an entry of `own_heights`. `search` has the bounds, the radius and the number of samples, and
    `step` counts the rounds before this one.
    """
    neighbors = random_neighbors(points, search, step)  # (climbs, samples, d)
    heights = f(neighbors)  # (climbs, samples)

    each_climb = np.arange(len(points))
    best = heights.argmax(axis=1)
    best_neighbors = neighbors[each_climb, best]
    best_heights = heights[each_climb, best]

    moves = best_heights > own_heights  # one True or False for each climb
    new_points = np.where(moves[:, None], best_neighbors, points)
    new_heights = np.where(moves, best_heights, own_heights)
    return new_points, new_heights


def random_neighbors(points: Floats, search: Search, step: int) -> Floats:
    """Add random offsets to each point, and clamp the results to the bounds."""
    offsets = search.offsets(len(points), step)
    points = np.asfortranarray(points)  # The same numbers, stored in an order that adds faster.
    return np.clip(points[:, None] + offsets, search.low, search.high)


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
        best = ", ".join(f"{x:.4g}" for x in self.best[:6])
        if len(self.best) > 6:
            best += ", ..."
        return (
            f"Climb(best=[{best}], value={self.value:.6g}, moves={len(self.path) - 1}, "
            f"evaluations={self.evaluations}, stop_reason={self.stop_reason!r})"
        )


@np.errstate(all="ignore")  # A NaN from f is reported with its point, and not as a warning.
def hill_climb(
    f: Callable[[Any], Any],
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
    point = inputs.as_points([start], "start")  # one row, for one climb
    search = as_search(point, bounds, samples, radius, neighborhood, max_steps, seed)
    height_at = Heights(f, maximize, vectorized)

    height = height_at.starts(point)
    path = [point[0]]
    heights = [height[0]]
    evaluations = 1
    stop_reason = CUT_SHORT
    for step in range(search.max_steps):
        point, height = one_round(height_at, point, height, search, step)
        evaluations += search.samples
        has_stopped = height[0] == heights[-1]
        if step == 0 or has_stopped:
            height_at.check_points_are_independent()
        if has_stopped:
            stop_reason = STOPPED
            break
        path.append(point[0])
        heights.append(height[0])

    values = height_at.sign * np.array(heights)  # The sign is −1 when we minimize.
    return Climb(point[0], float(values[-1]), np.array(path), values, evaluations, stop_reason)


@dataclass(eq=False)
class Climbs:
    """Many climbs, with one row for each start. The names mean what they do in `Climb`."""

    best: Floats
    value: Floats
    evaluations: Integers
    stop_reason: np.ndarray

    def __repr__(self) -> str:
        cut = np.count_nonzero(self.stop_reason == CUT_SHORT)
        values = f"values from {self.value.min():.4g} to {self.value.max():.4g}"
        cost = f"mean evaluations={self.evaluations.mean():.0f}"
        note = f", {cut} cut short by max_steps" if cut else ""
        return f"Climbs(n={len(self.value)}, {values}, {cost}{note})"


@np.errstate(all="ignore")  # A NaN from f is reported with its point, and not as a warning.
def hill_climb_many(
    f: Callable[[Any], Any],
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
    points = inputs.as_points(starts, "starts").copy()
    search = as_search(points, bounds, samples, radius, neighborhood, max_steps, seed)
    height_at = Heights(f, maximize, vectorized)
    n, d = points.shape
    group_size = max(1, GROUP // (search.samples * d))

    # f gets as many starts at a time as it later gets neighbors.
    groups_of_starts = in_groups(points, group_size * search.samples)
    height = np.concatenate([height_at.starts(group) for group in groups_of_starts])
    evaluations = np.ones(n, dtype=int)
    climbing = np.arange(n)  # the rows of the climbs that have not stopped
    for step in range(search.max_steps):
        evaluations[climbing] += search.samples
        moved = []
        for group in in_groups(climbing, group_size):
            before = height[group]
            points[group], height[group] = one_round(height_at, points[group], before, search, step)
            moved.append(group[height[group] > before])
            if step == 0 or len(moved[-1]) == 0:
                height_at.check_points_are_independent()
        climbing = np.concatenate(moved)
        if len(climbing) == 0:
            break

    stop_reasons = np.array([STOPPED] * n, dtype=object)
    stop_reasons[climbing] = CUT_SHORT
    return Climbs(points, height_at.sign * height, evaluations, stop_reasons)

"""Where the loop begins: several starts by k-means++, and the choice of the best (lesson 04)."""

from __future__ import annotations

import math

import numpy as np

from .assignment import CRISP, Power, Rule, first_minimum
from .clustering import alternate, one_iteration
from .cores import MOST_DISTANCES, in_groups
from .distances import Cloud
from .inputs import Floats, Integers

ROUGH = 1e-2  # Starts are compared once no center moves by more than this share of its radius.


def plus_plus(cloud: Cloud, draws: Floats) -> Floats:
    """Return a stack of starts, each with k of the points that tend to lie far apart.

    k-means++ draws each new center with a chance proportional to v, the squared distance to the
    nearest center so far. We draw a few candidates, and keep the one that lowers J = Σ v the most.
    `draws` has random numbers from 0 to 1, in the shape (starts, k, candidates).
    """
    points = cloud.points
    count, k, _ = draws.shape
    each_start = np.arange(count)

    random_rows = (draws[:, 0, 0] * len(points)).astype(int)
    first = points[random_rows]
    centers = [first]
    v = cloud.squared_distances(first).T  # (starts, n)
    for j in range(1, k):
        candidates = points[pick_in_proportion(v, draws[:, j])]
        to_candidates = cloud.squared_distances(candidates).mT  # (starts, candidates, n)
        v_with_each = np.minimum(v[:, None], to_candidates)
        best = first_minimum(v_with_each.sum(axis=-1))
        centers.append(candidates[each_start, best])
        v = v_with_each[each_start, best]
    return np.stack(centers, axis=1)


def pick_in_proportion(v: Floats, draws: Floats) -> Integers:
    """Turn each row of draws into positions in that row of v, each with the chance vᵢ / Σ v."""
    # Lay the vᵢ end to end, point at a random place, and see which of them lies there.
    running_totals = v.cumsum(axis=1)
    targets = draws * running_totals[:, -1:]
    is_past_target = running_totals[:, None, :] > targets[:, :, None]
    return is_past_target.argmax(axis=-1)


def random_starts(blocks: list[Cloud], k: int, count: int, rng: np.random.Generator) -> Floats:
    """Return a stack of starts, of shape (count, k, d)."""
    cloud = Cloud(np.vstack([block.points for block in blocks]))
    candidates = 2 + int(math.log(k))
    starts = []
    for draws in small_stacks(rng.random((count, k, candidates)), blocks):
        on_points = plus_plus(cloud, draws)
        # At a large p, a center that starts on a point stays there. One k-means step takes it off.
        starts.append(one_iteration(blocks, on_points, CRISP).centers)
    return np.concatenate(starts)


def best_start(
    blocks: list[Cloud], starts: Floats, rule: Rule, max_iter: int, tol: float
) -> Floats:
    """Return the start from which the loop reaches the lowest objective."""
    if len(starts) == 1:
        return starts[0]
    if isinstance(rule, Power) and rule.p > 2:
        # A large p makes a local minimum of nearly every point, so add a start that is known to
        # be good: the best centers that k-means finds.
        crisp_start = best_start(blocks, starts, CRISP, max_iter, tol)
        crisp_end = alternate(blocks, crisp_start, CRISP, max_iter, tol).path[-1]
        starts = np.concatenate([starts, [crisp_end]])

    objectives = []
    for stack in small_stacks(starts, blocks):
        run = alternate(blocks, stack, rule, max_iter, max(tol, ROUGH))
        objectives.append(run.objectives[-1])
    return starts[first_minimum(np.concatenate(objectives))]


def small_stacks(starts: Floats, blocks: list[Cloud]) -> list[Floats]:
    """Cut a stack of starts into stacks whose distances to one block fit the processor's cache."""
    distances_for_one = starts.shape[1] * len(blocks[0].points)
    return in_groups(starts, max(1, MOST_DISTANCES // distances_for_one))

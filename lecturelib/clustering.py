"""k-means, fuzzy c-means and soft k-means: one loop, `alternate`, under three rules."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from . import inputs
from .assignment import Convex, Power, Rule, Soft, WeightFunction, first_minimum, rule_for
from .cores import in_blocks, sum_over_blocks
from .distances import ROUNDING, Cloud, middle
from .inputs import Floats, Seed
from .result import Clustering, Run

EMPTY = 1e-200  # a cluster with less weight than this has no mean that floats can find
CRISP = Rule()
ROUGH = 1e-3  # the tol at which starts are compared


def k_means(
    points: Any,
    k: int,
    *,
    init: Any = None,
    restarts: int | None = None,
    max_iter: int = 1000,
    tol: float = 1e-4,
    seed: Seed = None,
) -> Clustering:
    """Return k centers, and each point's cluster, that make the squared distances small.

    J = Σᵢ minⱼ ‖xᵢ − cⱼ‖²

    init       (k, d) centers for a single run, whose clusters keep that order. Without it, the best
               of several runs wins, and clusters are numbered by their centers' first coordinate.
    restarts   how many runs: by default 20 (6 with a general f), falling to 3 on large data
    max_iter   the most iterations in a run
    tol        stop when no center would move by more than tol times its cluster's radius
    seed       an int or a NumPy Generator, to get the same result again

    >>> k_means([0, 1, 10, 11], 2, seed=0).centers.tolist()
    [[0.5], [10.5]]
    """
    return _cluster("k-means", CRISP, points, k, init, restarts, max_iter, tol, seed)


def fuzzy_c_means(
    points: Any,
    k: int,
    *,
    p: float = 2,
    f: WeightFunction | None = None,
    init: Any = None,
    restarts: int | None = None,
    max_iter: int = 1000,
    tol: float = 1e-7,
    seed: Seed = None,
) -> Clustering:
    """Return k centers, and each point's membership in every cluster, under the weight µ^p or f.

    J = Σᵢ Σⱼ f(µᵢⱼ) ‖xᵢ − cⱼ‖², where each point's memberships sum to 1.

    p = 1 is k-means. In place of p, f may be any increasing convex function with f(0) = 0, such as
    lambda mu: mu**2 + mu**3. The other options are those of k_means.

    >>> fuzzy_c_means([0, 1, 10, 11], 2, seed=0).centers.round(6).tolist()
    [[0.499811], [10.500189]]
    """
    rule = rule_for(p, f)
    method = f"fuzzy c-means (p = {float(p):g})" if f is None else "fuzzy c-means (your f)"
    return _cluster(method, rule, points, k, init, restarts, max_iter, tol, seed)  # see alternate


def soft_k_means(
    points: Any,
    k: int,
    *,
    temperature: float,
    init: Any = None,
    restarts: int | None = None,
    max_iter: int = 1000,
    tol: float = 1e-7,
    seed: Seed = None,
) -> Clustering:
    """Return k centers, and memberships proportional to exp(−‖xᵢ − cⱼ‖² / T).

    J = Σᵢ Σⱼ µᵢⱼ ‖xᵢ − cⱼ‖² − T Σᵢ H(µᵢ), with the entropy H in nats.

    The temperature T is in the units of a squared distance, and T = 0 is k-means. The other
    options are those of k_means.

    >>> soft_k_means([0, 1, 10, 11], 2, temperature=25, seed=0).centers.round(6).tolist()
    [[0.720406], [10.279594]]
    """
    temperature = inputs.as_number(temperature, "temperature")
    if temperature < 0:
        raise ValueError(f"temperature must be 0 or more, but it is {temperature:g}.")
    method = f"soft k-means (T = {temperature:g})"
    rule = Soft(temperature) if temperature else CRISP
    return _cluster(method, rule, points, k, init, restarts, max_iter, tol, seed)


def alternate(
    blocks: list[Cloud], centers: Floats, rule: Rule, max_iter: int, tol: float, earlier: Any = ()
) -> Run:
    """Assign and average in turn until the centers settle, going on from any earlier steps.

    The lesson's best_centers, weights @ points / weights.sum(axis=1), is summed a block at a time.
    """

    def sums(block: Cloud) -> tuple[Floats, Floats, Floats, float]:
        squared_distances = block.squared_distances(centers)
        weights = rule.weights(squared_distances).T  # in proportion to memberships.T**p
        costs = np.vecdot(weights, squared_distances.T)
        objective = rule.objective(sum(costs.tolist()), weights.T)
        total_weights = weights.dot(block.ones)  # quicker than weights.sum(axis=1)
        return weights.dot(block.points), total_weights, costs, objective

    steps = list(earlier)
    while True:
        weighted_sums, total_weights, costs, objective = sum_over_blocks(sums, blocks)
        moved = weighted_sums / total_weights[:, None]
        squared_radii = costs / total_weights
        steps.append((centers, objective))
        if min(total_weights.tolist()) < EMPTY:
            moved, squared_radii = refill(blocks, moved, total_weights < EMPTY), 0 * costs
        if len(steps) > max_iter or len(steps) > 1 and settled(centers, moved, squared_radii, tol):
            # With tol=0, more iterations cannot help centers that only tremble in the last digit.
            converged = settled(centers, moved, squared_radii, tol or ROUNDING)
            return Run(centers, objective, steps, squared_radii, converged)
        centers = moved


def settled(centers: Floats, moved: Floats, squared_radii: Floats, tol: float) -> bool:
    """Tell whether no center has moved by more than tol times its cluster's radius."""
    for j, squared_radius in enumerate(squared_radii.tolist()):
        old, new = centers[j].tolist(), moved[j].tolist()
        # A cluster of equal points has radius 0, yet rounding may keep its center trembling.
        limit = tol * squared_radius**0.5 + ROUNDING * math.hypot(*new) if tol else 0
        if math.dist(old, new) > limit:
            return False
    return True


def refill(blocks: list[Cloud], centers: Floats, empty: Any) -> Floats:
    """Move the center of each empty cluster to the point farthest from the other centers."""
    cloud = Cloud(np.vstack([block.points for block in blocks]))
    for j in np.flatnonzero(empty):
        nearest = cloud.squared_distances(centers[~empty]).min(axis=1)
        centers[j], empty[j] = cloud.points[first_minimum(-nearest)], False
    return centers


def plus_plus(cloud: Cloud, k: int, rng: np.random.Generator) -> Floats:
    """Return k points that tend to lie far apart, by greedy k-means++: draw a few candidates with
    chances proportional to v from the centers so far, and keep the one that lowers J most."""
    points, draws = cloud.points, rng.random((k, 2 + int(math.log(k))))
    centers = [points[int(draws[0, 0] * len(points))]]
    nearest = cloud.squared_distances(np.array(centers))
    for draw in draws[1:]:
        totals = nearest.cumsum()
        candidates = points[totals[:-1].searchsorted(draw * totals[-1], "right")]
        outcomes = np.minimum(cloud.squared_distances(candidates), nearest)
        best = first_minimum(outcomes.sum(axis=0))
        centers.append(candidates[best])
        nearest = outcomes[:, best, None]
    return np.array(centers)


def best_run(
    blocks: list[Cloud], starts: list[Floats], rule: Rule, max_iter: int, tol: float
) -> Run:
    """Run every start until it has nearly settled, and then the best one to the end."""
    if len(starts) > 1 and isinstance(rule, Power) and rule.p > 2:
        # A large p makes a local minimum of nearly every point, so a start must be good.
        starts = [*starts, best_run(blocks, starts, CRISP, max_iter, tol).centers]
    runs = [alternate(blocks, start, rule, max_iter, max(tol, ROUGH)) for start in starts]
    best = runs[first_minimum(np.array([run.objective for run in runs]))]
    return alternate(blocks, best.centers, rule, max_iter, tol, best.steps[:-1])


@np.errstate(all="ignore")  # log 0 = −∞ and 1e-400 = 0 are what is meant; 0 / 0 is refilled
def _cluster(
    method: str,
    rule: Rule,
    data: Any,
    k: int,
    init: Any,
    restarts: int | None,
    max_iter: int,
    tol: float,
    seed: Seed,
) -> Clustering:
    """Check the input, choose the starts and run them."""
    points, k = inputs.as_points(data), inputs.as_whole_number(k, "k")
    max_iter, tol = inputs.as_whole_number(max_iter, "max_iter"), inputs.as_number(tol, "tol")
    if not 0 <= tol <= 1:
        raise ValueError(f"tol must be from 0 to 1, but it is {tol:g}.")
    if restarts is None:
        restarts = min(6 if isinstance(rule, Convex) else 20, max(3, 300_000 // (len(points) * k)))
    restarts = inputs.as_whole_number(restarts, "restarts")
    origin = middle(points)
    points = points - origin  # around 0, distances keep their digits
    sample = points[:: 1 + len(points) // (4 * k)]  # usually enough, and quicker than sorting all
    if len(set(map(tuple, sample.tolist()))) < k and (found := len(np.unique(points, axis=0))) < k:
        raise ValueError(f"k is {k}, but there are only {found} distinct points. Lower k.")
    blocks = in_blocks(points, k)

    if init is None:
        cloud, rng = Cloud(points), inputs.as_generator(seed)
        chosen = (plus_plus(cloud, k, rng) for _ in range(restarts))
        # One averaging step takes them off the points: at a large p, a center on a point stays.
        weights = (CRISP.weights(cloud.squared_distances(centers)).T for centers in chosen)
        starts = [w @ cloud.points / w.sum(axis=1, keepdims=True) for w in weights]
        run = best_run(blocks, starts, rule, max_iter, tol).in_order()
    else:
        centers = inputs.as_points_like(init, "init", inputs.column_names(data))
        if centers.shape != (k, points.shape[1]):
            raise ValueError(f"init must have shape {(k, len(origin))}, but is {np.shape(init)}.")
        run = alternate(blocks, centers - origin, rule, max_iter, tol)
    return Clustering(method, rule, run, blocks, origin, inputs.column_names(data))

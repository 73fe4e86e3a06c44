"""k-means, fuzzy c-means and soft k-means, as you call them.

Each checks its input, picks a rule for the memberships (assignment.py) and a start (starts.py), and
runs the one loop (clustering.py).
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import inputs
from .assignment import CRISP, Convex, Rule, Soft, WeightFunction, rule_for
from .clustering import alternate
from .cores import in_blocks
from .distances import middle
from .inputs import Floats, Seed
from .result import Clustering, in_order
from .starts import best_start, random_starts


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

    The two updates are in `assign_and_average`, in clustering.py.

    >>> fuzzy_c_means([0, 1, 10, 11], 2, seed=0).centers.round(6).tolist()
    [[0.499811], [10.500189]]
    """
    rule = rule_for(p, f)
    weight = f"p = {float(p):g}" if f is None else "your f"
    method = f"fuzzy c-means ({weight})"
    return _cluster(method, rule, points, k, init, restarts, max_iter, tol, seed)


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


@np.errstate(all="ignore")  # No warnings: log 0 is −∞, 1e-400 is 0, and a 0 / 0 center is replaced.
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
    """Check the input, choose a start, and run the loop from it."""
    points = inputs.as_points(data)
    columns = inputs.column_names(data)
    k = inputs.as_whole_number(k, "k")
    max_iter = inputs.as_whole_number(max_iter, "max_iter")
    tol = _as_tolerance(tol)
    if restarts is None:
        restarts = _default_restarts(len(points), k, rule)
    restarts = inputs.as_whole_number(restarts, "restarts")

    origin = middle(points)
    points = points - origin  # Distances lose fewer digits when the points lie around 0.
    _refuse_too_few_points(points, k)
    blocks = in_blocks(points, k)

    if init is None:
        starts = random_starts(blocks, k, restarts, inputs.as_generator(seed))
        start = best_start(blocks, starts, rule, max_iter, tol)
        run = in_order(alternate(blocks, start, rule, max_iter, tol))
    else:
        start = _as_centers(init, (k, len(origin)), columns) - origin
        run = alternate(blocks, start, rule, max_iter, tol)
    return Clustering(method, rule, run, blocks, origin, columns)


def _default_restarts(n: int, k: int, rule: Rule) -> int:
    """Many starts where they are cheap, and no fewer than 3."""
    most = 6 if isinstance(rule, Convex) else 20
    affordable = 300_000 // (n * k)
    return min(most, max(3, affordable))


def _as_tolerance(tol: float) -> float:
    tol = inputs.as_number(tol, "tol")
    if not 0 <= tol <= 1:
        raise ValueError(f"tol must be from 0 to 1, but it is {tol:g}.")
    return tol


def _as_centers(init: Any, shape: tuple[int, int], columns: list) -> Floats:
    centers = inputs.as_points_like(init, "init", columns)
    if centers.shape != shape:
        raise ValueError(f"init must have shape {shape}, but is {np.shape(init)}.")
    return centers


def _refuse_too_few_points(points: Floats, k: int) -> None:
    # Counting all the distinct points is slow, and a small sample usually has enough of them.
    sample = points[:: 1 + len(points) // (4 * k)] + 0.0  # Adding 0.0 turns −0.0 into 0.0.
    if len({point.tobytes() for point in sample}) >= k:
        return
    distinct = len(np.unique(points, axis=0))
    if distinct < k:
        raise ValueError(f"k is {k}, but there are only {distinct} distinct points. Lower k.")

"""The loop behind k-means, fuzzy c-means and soft k-means: assign, average, repeat.

Read `assign_and_average` first: it is lesson 05's two updates. The three methods differ only in
their rule for the memberships, which is in assignment.py. The functions that you call, such as
`fuzzy_c_means`, are in methods.py. An iteration is what the lessons call a round.

There are n points with d coordinates, and k centers. `centers` is (k, d), or a stack of such
arrays when several starts run side by side. So axes are counted from the end, as in axis=-1, and
.mT stands for .T: it swaps the last two axes.
"""

from dataclasses import dataclass, replace

import numpy as np

from .assignment import Rule, first_minimum
from .cores import map_on_cores
from .distances import ROUNDING, Cloud, squared_lengths
from .inputs import Floats

EMPTY = 1e-200  # A cluster with less weight than this counts as empty: its mean is nearly 0 / 0.


@dataclass
class Update:
    """What one iteration finds, with one entry for each cluster."""

    centers: Floats  # the new centers
    total_weights: Floats  # Σᵢ f(µᵢⱼ)
    costs: Floats  # Σᵢ f(µᵢⱼ) vᵢⱼ, where vᵢⱼ is the squared distance to the old center
    parts_of_objective: Floats  # They add up to J at the old centers.

    @property
    def squared_radii(self) -> Floats:
        """Each cluster's weighted mean squared distance to its old center."""
        return self.costs / self.total_weights


def assign_and_average(cloud: Cloud, centers: Floats, rule: Rule) -> Update:
    """Give the points their best memberships, and move each center to their weighted mean.

    cⱼ = Σᵢ f(µᵢⱼ) xᵢ / Σᵢ f(µᵢⱼ), where f(µ) = µ^p for fuzzy c-means.
    """
    points = cloud.points  # (n, d). A Cloud is points, kept ready for measuring distances.
    squared_distances = cloud.squared_distances(centers)  # (n, k)
    memberships = rule.best_memberships(squared_distances)  # (n, k)
    weights = rule.f(memberships).mT  # (k, n): the lesson's memberships.T**p
    total_weights = weights.sum(axis=-1, keepdims=True)  # (k, 1)
    moved = weights @ points / total_weights

    costs = np.vecdot(weights, squared_distances.mT)  # Σᵢ f(µᵢⱼ) vᵢⱼ for each cluster j
    parts_of_objective = rule.parts_of_objective(costs, memberships)
    return Update(moved, total_weights.squeeze(-1), costs, parts_of_objective)


@dataclass
class Run:
    """One run of the loop."""

    path: Floats  # the centers at the start, and after each iteration
    objectives: Floats  # J for each of those
    squared_radii: Floats  # of the clusters at the end
    converged: bool


def alternate(blocks: list[Cloud], centers: Floats, rule: Rule, max_iter: int, tol: float) -> Run:
    """Assign and average until the centers settle, at least once and at most max_iter times."""
    path = []
    parts_of_objectives = []
    for iteration in range(max_iter + 1):
        update = one_iteration(blocks, centers, rule)
        path.append(centers)
        parts_of_objectives.append(update.parts_of_objective)
        if iteration > 0 and has_settled(centers, update, tol):
            break
        centers = update.centers

    objectives = rule.constant * np.sum(parts_of_objectives, axis=-1)
    # With tol=0 the loop goes on while anything moves, but moves of rounding size are converged.
    converged = has_settled(path[-1], update, tol or ROUNDING)
    return Run(np.array(path), objectives, update.squared_radii, converged)


def has_settled(centers: Floats, update: Update, tol: float) -> bool:
    """Tell whether the update moves no center by more than tol times its cluster's radius."""
    squared_moves = squared_lengths(update.centers - centers)
    squared_limits = tol**2 * update.squared_radii
    if tol > 0:
        # A cluster of equal points has radius 0, and rounding error may still move its center.
        squared_limits += ROUNDING**2 * squared_lengths(centers)
    return all((squared_moves <= squared_limits).flat)


def one_iteration(blocks: list[Cloud], centers: Floats, rule: Rule) -> Update:
    """Assign and average all the points. Large data come in several blocks, small data in one."""
    updates = map_on_cores(lambda block: assign_and_average(block, centers, rule), blocks)
    update = combine(updates)
    if min(update.total_weights.flat) < EMPTY:
        return refill_empty_clusters(blocks, update)
    return update


def combine(updates: list[Update]) -> Update:
    """Join the blocks' updates. The mean of all the points is the weighted mean of their means."""
    if len(updates) == 1:
        return updates[0]
    means = np.array([update.centers for update in updates])
    weights = np.array([update.total_weights for update in updates])
    means[weights == 0] = 0  # A cluster with no weight in a block has the mean 0 / 0 there.
    total_weights = weights.sum(axis=0)
    centers = (weights[..., None] * means).sum(axis=0) / total_weights[..., None]
    costs = np.sum([update.costs for update in updates], axis=0)
    parts_of_objective = np.sum([update.parts_of_objective for update in updates], axis=0)
    return Update(centers, total_weights, costs, parts_of_objective)


def refill_empty_clusters(blocks: list[Cloud], update: Update) -> Update:
    """Move the center of each empty cluster to the point farthest from the other centers."""
    cloud = Cloud(np.vstack([block.points for block in blocks]))
    k, d = update.centers.shape[-2:]
    stack = update.centers.reshape(-1, k, d).copy()
    is_empty = (update.total_weights < EMPTY).reshape(-1, k)
    for start, j in np.argwhere(is_empty):
        others = stack[start, ~is_empty[start]]
        to_nearest = cloud.squared_distances(others).min(axis=1)
        farthest = first_minimum(-to_nearest)
        stack[start, j] = cloud.points[farthest]
        is_empty[start, j] = False
    centers = stack.reshape(update.centers.shape)
    total_weights = np.maximum(update.total_weights, EMPTY)  # A radius must not be 0 / 0.
    return replace(update, centers=centers, total_weights=total_weights)

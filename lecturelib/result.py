"""What k-means, fuzzy c-means and soft k-means return."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .assignment import Rule, first_minimum
from .clustering import Run
from .cores import in_blocks, map_on_cores
from .distances import ROUNDING, Cloud, squared_lengths
from .inputs import Floats, Integers, as_points_like

MERGED = 0.01  # Centers closer than this share of their clusters' radius are in effect one.
SHOWN_CLUSTERS = 10
SHOWN_COORDINATES = 6


class Step(NamedTuple):
    """Centers, and the objective that they reach with their best memberships."""

    centers: Floats
    objective: float


class Clustering:
    """The result of k-means, fuzzy c-means or soft k-means.

    centers       (k, d)
    memberships   (n, k); each row sums to 1
    labels        (n,): the nearest center, from 0 to k − 1; merged centers share the lowest label
    objective     J at these centers and memberships
    start         the Step (centers, objective) that the run began from
    history       one Step after each iteration; the last is the result
    n_iter        the length of history
    converged     False if max_iter cut the run short
    merged        the pairs (i, j), with i < j, of clusters whose centers coincide
    """

    def __init__(
        self, method: str, rule: Rule, run: Run, blocks: list[Cloud], origin: Floats, columns: list
    ) -> None:
        """The run's centers and the blocks' points are measured from `origin`."""
        self._method = method
        self._rule = rule
        self._run = run
        self._blocks = blocks
        self._origin = origin
        self._columns = columns
        self._centers = run.path[-1]

        self.start = self._step(0)
        self.centers, self.objective = self._step(-1)
        self.n_iter = len(run.path) - 1
        self.converged = run.converged

    @cached_property
    def history(self) -> list[Step]:
        return [self._step(iteration) for iteration in range(1, self.n_iter + 1)]

    @cached_property
    def memberships(self) -> Floats:
        return self._from_distances(self._rule.best_memberships, self._blocks)

    @cached_property
    def labels(self) -> Integers:
        return self._labels_of(self._blocks)

    @cached_property
    def merged(self) -> list[tuple[int, int]]:
        squared_radii = self._run.squared_radii
        limits = MERGED**2 * np.minimum.outer(squared_radii, squared_radii)
        limits += ROUNDING**2 * squared_lengths(self._centers)
        close = Cloud(self._centers).squared_distances(self._centers) <= limits
        return [(i, j) for i, j in np.argwhere(close).tolist() if i < j]

    def predict(self, points: Any) -> Integers:
        """Return the label of the nearest center for each row of points."""
        return self._labels_of(self._as_blocks(points))

    def predict_memberships(self, points: Any) -> Floats:
        """Return the (n, k) memberships of the rows of points, with the centers held still."""
        return self._from_distances(self._rule.best_memberships, self._as_blocks(points))

    def _step(self, iteration: int) -> Step:
        centers = self._run.path[iteration] + self._origin
        return Step(centers, float(self._run.objectives[iteration]))

    def _labels_of(self, blocks: list[Cloud]) -> Integers:
        label_of = np.arange(len(self.centers))
        for i, j in self.merged:
            label_of[j] = min(label_of[i], label_of[j])
        nearest_centers = self._from_distances(first_minimum, blocks)
        return label_of[nearest_centers]

    @np.errstate(all="ignore")  # No warnings: log 0 is −∞, and 1e-400 is 0.
    def _from_distances(self, function: Callable[[Floats], Any], blocks: list[Cloud]) -> Any:
        """Return function(the points' squared distances to the centers)."""
        parts = map_on_cores(lambda block: function(block.squared_distances(self._centers)), blocks)
        return np.concatenate(parts)

    def _as_blocks(self, data: Any) -> list[Cloud]:
        k, d = self.centers.shape
        points = as_points_like(data, "points", self._columns)
        if points.shape[1] != d:
            raise ValueError(f"points must be (n, {d}), not {np.shape(data)}. For one: [point].")
        return in_blocks(points - self._origin, k)

    def __repr__(self) -> str:
        points = np.vstack([block.points for block in self._blocks])
        heading = f"{self._method}: {len(points):,} points, objective {self.objective:.6g}"
        lines = [heading, *self._cluster_lines(points), self._ending(), *self._merging(points)]
        return "\n".join(lines)

    def _cluster_lines(self, points: Floats) -> list[str]:
        k = len(self.centers)
        sizes = np.bincount(self.labels, minlength=k)
        decimals = _decimals(points, self._centers[sizes > 0], self._origin)
        lines = [
            f"  cluster {j}: size {sizes[j]:,}, center ({_rounded(center, decimals)})"
            for j, center in enumerate(self.centers[:SHOWN_CLUSTERS])
        ]
        if k > SHOWN_CLUSTERS:
            lines.append(f"  ... and {k - SHOWN_CLUSTERS} more")
        return lines

    def _ending(self) -> str:
        iterations = "1 iteration" if self.n_iter == 1 else f"{self.n_iter} iterations"
        if self.converged:
            return f"Converged after {iterations}."
        return f"Did not converge in {iterations}. Raise max_iter to go on."

    def _merging(self, points: Floats) -> list[str]:
        if not self.merged:
            return []
        k = len(self.centers)
        absorbed = {j for _, j in self.merged}
        lines = [f"Centers merged: only {k - len(absorbed)} of the {k} can be told apart."]
        collapse = self._rule.collapse_bound(points - points.mean(axis=0))
        if collapse:
            lines.append(f"These data collapse {collapse}: centers near the mean stay there.")
        return lines


def in_order(run: Run) -> Run:
    """Number a run's clusters by their centers' first coordinate, then the second, and so on."""
    centers = run.path[-1]
    extent = np.ptp(centers, axis=0).max() or 1
    # Rounded, so that coordinates which differ only by the run's last small moves count as equal.
    rounded = ((centers - centers.min(axis=0)) / extent).round(5)
    order = np.lexsort(rounded.T[::-1])
    return Run(run.path[:, order], run.objectives, run.squared_radii[order], run.converged)


def _decimals(points: Floats, centers: Floats, origin: Floats) -> list[int]:
    """Choose each coordinate's decimals: to show a typical point, and to tell centers apart."""
    v = Cloud(centers).squared_distances(centers)
    closest_centers = np.sqrt(v[v > 0].min(initial=np.inf))
    decimals = []
    for column, typical in zip(points.T[:SHOWN_COORDINATES], origin, strict=False):
        gaps = np.abs(column[column != 0])
        spread = 2 * np.median(gaps) if len(gaps) else 1e-12
        scale = min(abs(typical) + spread, 100 * spread, 10 * closest_centers)
        decimals.append(max(3 - int(np.floor(np.log10(scale))), 0))  # four digits of the scale
    return decimals


def _rounded(center: Floats, decimals: list[int]) -> str:
    numbers = map(round, center.tolist(), decimals)
    shown = [f"{number + 0.0:.15g}" for number in numbers]  # Adding 0.0 turns −0.0 into 0.0.
    if len(center) > len(shown):
        shown.append("...")
    return ", ".join(shown)

"""What k-means, fuzzy c-means and soft k-means return."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .assignment import Rule, first_minimum
from .cores import in_blocks
from .distances import ROUNDING, Cloud
from .inputs import Floats, Integers, as_points_like

MERGED = 0.01  # centers closer than this share of their clusters' radius are in effect one


class Step(NamedTuple):
    """Centers, and the objective that they reach with their best memberships."""

    centers: Floats
    objective: float


class Run(NamedTuple):
    """One run of the loop. Its centers are measured from the middle of the data."""

    centers: Floats
    objective: float
    steps: list[tuple[Floats, float]]  # those two at the start, and after each iteration
    squared_radii: Floats  # each cluster's weighted mean squared distance at the end
    converged: bool

    def in_order(self) -> "Run":
        """Number the clusters by their centers' first coordinate, then the second, and so on."""
        last = self.centers
        # Coordinates that differ only by what the run had left to do count as equal.
        rounded = ((last - last.min(axis=0)) / (np.ptp(last, axis=0).max() or 1)).round(5)
        order = np.lexsort(rounded.T[::-1])
        steps = [(centers[order], objective) for centers, objective in self.steps]
        return Run(*steps[-1], steps, self.squared_radii[order], self.converged)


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
        self._method, self._rule, self._run, self._columns = method, rule, run, columns
        self._blocks, self._origin = blocks, origin
        self.centers, self.objective = run.centers + origin, run.objective
        self.start = Step(run.steps[0][0] + origin, run.steps[0][1])
        self.n_iter, self.converged = len(run.steps) - 1, run.converged

    @cached_property
    def history(self) -> list[Step]:
        return [Step(c + self._origin, objective) for c, objective in self._run.steps[1:]]

    @cached_property
    def memberships(self) -> Floats:
        return self._assign(self._rule.memberships, self._blocks)

    @cached_property
    def labels(self) -> Integers:
        return self._labels_of(self._blocks)

    @cached_property
    def merged(self) -> list[tuple[int, int]]:
        centers, radii = self._run.centers, self._run.squared_radii
        limits = MERGED**2 * np.minimum.outer(radii, radii) + ROUNDING**2 * (centers**2).sum(axis=1)
        close = Cloud(centers).squared_distances(centers) <= limits
        return [(i, j) for i, j in np.argwhere(close).tolist() if i < j]

    def predict(self, points: Any) -> Integers:
        """Return the label of the nearest center for each row of points."""
        return self._labels_of(self._as_blocks(points))

    def predict_memberships(self, points: Any) -> Floats:
        """Return the (n, k) memberships of the rows of points, with the centers held still."""
        return self._assign(self._rule.memberships, self._as_blocks(points))

    def _labels_of(self, blocks: list[Cloud]) -> Integers:
        label_of = np.arange(len(self.centers))
        for i, j in self.merged:
            label_of[j] = min(label_of[i], label_of[j])
        return label_of[self._assign(first_minimum, blocks)]

    @np.errstate(all="ignore")  # log 0 = −∞ and 1e-400 = 0 are what is meant
    def _assign(self, rule: Callable[[Floats], Any], blocks: list[Cloud]) -> Any:
        return np.concatenate([rule(each.squared_distances(self._run.centers)) for each in blocks])

    def _as_blocks(self, data: Any) -> list[Cloud]:
        points, d = as_points_like(data, "points", self._columns), len(self._origin)
        if points.shape[1] != d:
            raise ValueError(f"points must be (n, {d}), not {np.shape(data)}. For one: [point].")
        return in_blocks(points - self._origin, len(self.centers))

    def _decimals(self, points: Floats) -> list[int]:
        """Return enough to show four digits of a typical point, and to tell the centers apart."""
        gaps, centers = abs(points.T[:6]), self._run.centers[np.unique(self.labels)]
        spreads = np.array([2 * np.median(gap[gap > 0]) if gap.any() else 1e-12 for gap in gaps])
        v = Cloud(centers).squared_distances(centers)
        closest = v[v > 0].min(initial=np.inf) ** 0.5
        scales = np.minimum(abs(self._origin[:6]) + spreads, 100 * spreads).clip(max=10 * closest)
        return [max(3 - int(exponent), 0) for exponent in np.floor(np.log10(scales))]

    def __repr__(self) -> str:
        (k, d), distinct = self.centers.shape, len(self.centers) - len({j for _, j in self.merged})
        points = np.vstack([block.points for block in self._blocks])
        digits, sizes = self._decimals(points), np.bincount(self.labels, minlength=k)
        lines = [f"{self._method}: {len(self.labels):,} points, objective {self.objective:.6g}"]
        for j, center in enumerate(self.centers[:10].tolist()):
            shown = ", ".join(f"{x + 0.0:.15g}" for x in map(round, center, digits))
            lines.append(f"  cluster {j}: size {sizes[j]:,}, center ({shown}{', ...' * (d > 6)})")
        lines += [f"  ... and {k - 10} more"] * (k > 10)
        iterations = f"{self.n_iter} iteration{'s' * (self.n_iter != 1)}"
        cut_short = f"Did not converge in {iterations}. Raise max_iter to go on."
        lines.append(f"Converged after {iterations}." if self.converged else cut_short)
        if self.merged:
            lines.append(f"Centers merged: only {distinct} of the {k} can be told apart.")
            if collapse := self._rule.collapse(points - points.mean(axis=0)):
                lines.append(f"These data collapse {collapse}: centers near the mean stay there.")
        return "\n".join(lines)

"""The variance of a clustering, worked line by line."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

import lecturelib as ll

from ...inputs import Floats, Labels, as_labels, as_points
from . import sums
from .calculation import Calculation, Equation, Remark, names
from .notation import DIGITS, Math, decimal, fill, join, meant, number, over

MEAN = Math(r"\text{mean}", "mean")
VARIANCE = Math(r"\operatorname{Var}", "Var")


def clustering_variance(
    clusters: Labels, values: Any, *, outlier: Hashable, ddof: int = 1
) -> Calculation:
    """Work out each cluster's variance, then Var(X) = Σⱼ (|Cⱼ| / n) Var(Cⱼ).

    >>> clustering_variance([1, 1, 2], [4, 7, 9], outlier=None)
    3 points in 2 clusters.
    Cluster 1 has 2 points:
      mean = (4 + 7)/2 = 5.5
      Var = ((4 - 5.5)² + (7 - 5.5)²)/(2 - 1) = 9/2
    Cluster 2 has 1 point, so its variance is 0.
    Weight each cluster by its size:
      Var(X) = 2/3 × 9/2 + 1/3 × 0
             = 3 + 0 = 3
    """
    clusters = _reusable(clusters)
    values = _reusable(values)
    value = ll.clustering_variance(clusters, values, outlier=outlier, ddof=ddof)
    codes, labels = as_labels(clusters, "clusters")
    points = as_points(values)
    table = ll.cluster_table(clusters, np.zeros_like(codes), outlier=outlier)
    first = table.clusters[: sums.shown(len(table.clusters))]

    parts: list[Remark | Equation] = [sums.points_that_count(table, outlier)]
    scores = []
    for label, name in zip(first, names(first), strict=True):
        members = points[codes == labels.index(label)]
        size = len(members)
        variance = meant(ll.clustering_variance([1] * size, members, outlier=None, ddof=ddof))
        scores.append(sums.Score(variance, number(variance)))
        if size == 1:
            parts.append(Remark("Cluster {} has 1 point, so its variance is 0.", [name]))
        else:
            parts.append(Remark(f"Cluster {{}} has {size:,} points:", [name]))
            parts += _equations(members, variance, ddof)

    mean = sums.weighted_mean(table, scores, value)
    total = Equation(fill("%s(X)", "%s(X)", VARIANCE), mean, stacked=True)
    return Calculation([*parts, sums.WEIGHT_BY_SIZE, total], value)


def _reusable(things: Any) -> Any:
    """Return a list in place of an iterator, which can be read only once."""
    return list(things) if isinstance(things, Iterator) else things


def _equations(members: Floats, variance: Fraction, ddof: int) -> list[Equation]:
    """Write the mean and the variance of one cluster."""
    n, features = members.shape
    mean = members.mean(axis=0)
    only_rounding_error = abs(mean) <= 1e-14 * abs(members).max(axis=0)
    mean[only_rounding_error] = 0

    write = _Writer(_digits_needed(members))
    points_on_a_line = {1: 6, 2: 4}.get(features, 3)
    terms = sums.abridged(members, write.operand, points_on_a_line)
    squares = sums.abridged(members, partial(write.square, mean=mean), points_on_a_line)
    divisor = join(" - ", [number(n), number(1)]) if ddof else number(n)
    return [
        Equation(MEAN, [[over(join(" + ", terms), number(n))], [write.point(mean)]]),
        Equation(VARIANCE, [[over(join(" + ", squares), divisor)], [number(variance)]]),
    ]


def _digits_needed(members: Floats) -> int:
    """Count digits enough to tell the values apart. 1000001 and 1000002 share their first six."""
    spread = float(np.ptp(members, axis=0).max())
    if spread == 0:
        return DIGITS
    shared = round(math.log10(np.abs(members).max()) - math.log10(spread))
    return min(DIGITS + max(shared, 0), 17)


@dataclass(frozen=True)
class _Writer:
    """Writes the points of one cluster, to so many significant digits."""

    digits: int

    def measurement(self, entry: float) -> Math:
        """Write a decimal, unless it would be rounded and a simple fraction is exact."""
        value = meant(entry)
        written = decimal(value, self.digits)
        is_simple = abs(value.numerator) < 100 and value.denominator < 100
        return number(value) if is_simple and not written.exact else written

    def point(self, row: Floats) -> Math:
        entries = join(", ", sums.abridged(row, self.measurement, most=4))
        return _in_parentheses(entries) if len(row) > 1 else entries

    def operand(self, row: Floats) -> Math:
        """Write a point so that it can follow a plus or a minus sign."""
        written = self.point(row)
        return _in_parentheses(written) if written.text.startswith("-") else written

    def square(self, row: Floats, mean: Floats) -> Math:
        """Write a point's squared distance from the mean."""
        if len(row) == 1:
            return fill(
                r"\left(%s - %s\right)^2", "(%s - %s)²", self.point(row), self.operand(mean)
            )
        center = MEAN._replace(exact=self.point(mean).exact)
        return fill(r"\left\|%s - %s\right\|^2", "‖%s - %s‖²", self.point(row), center)


def _in_parentheses(formula: Math) -> Math:
    return fill(r"\left(%s\right)", "(%s)", formula)

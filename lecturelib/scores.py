"""How good is a clustering? Entropy and purity for known classes, variance for a number, and three
indices of a fuzzy clustering that need neither.

`outlier` is the label of the points that belong to no cluster: 0 in R, -1 in scikit-learn, None if
every label is a cluster. Outliers count in neither the sum nor the weights.
"""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from . import inputs
from .counting import SparseCounts, as_clusters, count_classes
from .distances import Cloud, middle
from .information import entropy_terms
from .inputs import Floats, Integers, Labels
from .table import ClusterTable


def clustering_entropy(
    clusters: Labels, classes: Labels, *, outlier: Hashable, base: float = 2
) -> float:
    """Return the mean entropy of the classes within a cluster, weighted by size. Lower is better.

    H(X) = Σⱼ (|Cⱼ| / n) H(Cⱼ), where H(Cⱼ) is the entropy of the classes in Cⱼ and n = Σ |Cⱼ|.

    >>> round(clustering_entropy([1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 0], "xo*xxoooooo", outlier=0), 7)
    0.8754888
    """
    counts = count_classes(clusters, classes, outlier)
    entropies = cluster_entropies(counts, base)
    return weighted_by_size(entropies, counts.sizes)


def cluster_entropies(counts: SparseCounts, base: float) -> Floats:
    """Return H(Cⱼ) = Σ p log(1 / p) for each cluster, over the proportions p of its classes."""
    # p is one flat array, with an entry for each class that occurs in each cluster.
    size_of_its_cluster = counts.sizes[counts.row]
    p = counts.count / size_of_its_cluster
    return counts.sum_in_each_cluster(entropy_terms(p, base))


def weighted_by_size(scores: Floats, sizes: Integers) -> float:
    """Return Σⱼ (|Cⱼ| / n) scoreⱼ: a cluster counts once for each of its points."""
    return float(np.average(scores, weights=sizes))


def purity(clusters: Labels, classes: Labels, *, outlier: Hashable) -> float:
    """Return the share of points that belong to their cluster's largest class. Higher is better.

    purity(X) = (1 / n) Σⱼ (count of the largest class in Cⱼ)

    >>> purity([1, 1, 1, 2, 2], "xxooo", outlier=None)
    0.8
    """
    return cluster_table(clusters, classes, outlier=outlier).purity


def cluster_table(
    clusters: Labels, classes: Labels, *, outlier: Hashable, base: float = 2
) -> ClusterTable:
    """Return the count of each class in each cluster, with each cluster's entropy and purity.

    >>> cluster_table([1, 1, 2, 2, 0], "xoxxo", outlier=0)
    cluster  o  x  size  entropy  purity
    1        1  1     2   1.0000  0.5000
    2        0  2     2   0.0000  1.0000
    all      1  3     4   0.5000  0.7500
    Outliers left out: 1 of 5 points (20.0%).
    """
    counts = count_classes(clusters, classes, outlier)
    sizes = counts.sizes
    entropies = cluster_entropies(counts, base)
    largest = counts.largest_in_each_cluster()
    return ClusterTable(
        counts,
        sizes=sizes,
        entropies=entropies,
        purities=largest / sizes,
        entropy=weighted_by_size(entropies, sizes),
        purity=float(largest.sum() / sizes.sum()),
    )


def clustering_variance(
    clusters: Labels, values: Any, *, outlier: Hashable, ddof: int = 1
) -> float:
    """Return the mean variance of values within a cluster, weighted by size. Lower is better.

    Var(X) = Σⱼ (|Cⱼ| / n) Var(Cⱼ), where Var(C) = Σ ‖x − mean‖² / (|C| − ddof).

    ddof=1 gives the sample variance, which is 0 for a cluster of one; ddof=0 the population form.

    >>> round(clustering_variance([1, 1, 1, 2, 3, 3, 3, 3], [3, 3, 3, 4, 4, 5, 6, 7], outlier=0), 4)
    0.8333
    """
    if inputs.as_whole_number(ddof, "ddof", minimum=0) > 1:
        raise ValueError(f"ddof must be 1 (sample variance) or 0 (population), but it is {ddof}.")
    points = inputs.as_points(values, "values")
    labels, _, outlier_code = as_clusters(clusters, outlier, values, len(points))
    if outlier_code is not None:
        is_kept = labels != outlier_code
        points = points[is_kept]
        labels = labels[is_kept]

    sizes = np.bincount(labels)
    sums_of_squares = sum(_sums_of_squares(column, labels, sizes) for column in points.T)
    variances = sums_of_squares / np.maximum(sizes - int(ddof), 1)
    return weighted_by_size(variances, sizes)


def _sums_of_squares(x: Floats, labels: Integers, sizes: Integers) -> Any:
    """Return Σ (x − mean)² for each cluster."""
    deviations = x - _means(x, labels, sizes)[labels]
    # Far from 0 the means have rounding error. It shows as a mean deviation that is not 0.
    deviations -= _means(deviations, labels, sizes)[labels]
    return np.bincount(labels, weights=deviations**2)  # the sum for each label


def _means(x: Floats, labels: Integers, sizes: Integers) -> Floats:
    return np.bincount(labels, weights=x) / np.maximum(sizes, 1)


def partition_coefficient(memberships: Any) -> float:
    """Return how crisp memberships are: 1 if crisp, 1 / k if all are equal. Higher is crisper.

    PC = (1 / n) Σᵢ Σⱼ µᵢⱼ²

    >>> partition_coefficient([[1, 0], [0.5, 0.5]])
    0.75
    """
    mu = _as_memberships(memberships)
    return float((mu**2).sum() / len(mu))


def partition_entropy(memberships: Any, *, base: float = 2) -> float:
    """Return the mean entropy of a point's memberships: 0 if crisp, log k if all are equal.

    PE = (1 / n) Σᵢ Σⱼ µᵢⱼ log(1 / µᵢⱼ)

    >>> partition_entropy([[1, 0], [0.5, 0.5]])
    0.5
    """
    mu = _as_memberships(memberships)
    return float(entropy_terms(mu, base).sum() / len(mu))


def xie_beni(points: Any, centers: Any, memberships: Any, *, p: float = 2) -> float:
    """Return the spread within clusters over the gap between them. Lower is better.

    XB = (J / n) / minⱼ≠ₗ ‖cⱼ − cₗ‖², with J = Σᵢ Σⱼ µᵢⱼ^p vᵢⱼ. Equal centers make it infinite.

    >>> xie_beni([0, 2, 10, 12], [1, 11], [[1, 0], [1, 0], [0, 1], [0, 1]])
    0.01
    """
    inputs.refuse_other_order(points, memberships)
    x = inputs.as_points(points)
    mu = _as_memberships(memberships)
    c = inputs.as_points_like(centers, "centers", inputs.column_names(points))
    if c.shape[1] != x.shape[1] or mu.shape != (len(x), len(c)) or len(c) < 2:
        raise ValueError(
            "points, centers and memberships must have shapes (n, d), (k, d) and (n, k), "
            f"with k ≥ 2, but they have {x.shape}, {c.shape} and {mu.shape}."
        )
    p = inputs.as_exponent(p)
    origin = middle(x)  # Distances lose fewer digits when the points lie around 0.
    x = x - origin
    c = c - origin

    objective = (mu**p * Cloud(x).squared_distances(c)).sum()
    pairs = np.triu_indices(len(c), 1)  # every (j, l) with j < l
    gap = Cloud(c).squared_distances(c)[pairs].min()
    return float(objective / len(x) / gap) if gap > 0 else math.inf


def _as_memberships(memberships: Any) -> Floats:
    """Return (n, k) memberships, each row of which sums to 1. A flat list is one point's."""
    mu = np.atleast_2d(inputs.as_numbers(memberships, "memberships", negative=False))
    sums = mu.sum(axis=1)
    is_wrong = np.abs(sums - 1) > inputs.SUM_TOLERANCE
    if is_wrong.any():
        row = is_wrong.argmax()
        raise ValueError(
            f"Each row of memberships must sum to 1, but row {row} sums to "
            f"{sums[row]:.8g}. Rows are points: if yours are clusters, pass the "
            "transpose, .T. If the numbers were rounded, divide each row by its sum."
        )
    return mu

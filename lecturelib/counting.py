"""Count how many points of each class are in each cluster, and leave out the outliers.

A label can be anything, such as "Adelie". For counting, each label is replaced by a code: its
position in a list of names.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import inputs
from .inputs import Floats, Integers, Labels


@dataclass(frozen=True, eq=False)
class SparseCounts:
    """A table of clusters (rows) against classes (columns), without its zeros.

    For n points the whole table can have n² entries, but at most n are above 0. So we list only
    those, row after row. The table [[2, 0], [1, 3]] becomes:

        row     [0, 1, 1]
        column  [0, 0, 1]
        count   [2, 1, 3]
    """

    row: Integers
    column: Integers
    count: Integers
    clusters: list  # the label of each row, sorted
    classes: list  # the label of each column, sorted
    outliers: int  # how many points were left out

    @property
    def sizes(self) -> Integers:
        """The number of points in each cluster."""
        return self.sum_in_each_cluster(self.count).astype(np.intp)

    def sum_in_each_cluster(self, values: Floats | Integers) -> Any:
        """Given a value for each listed entry, add up those of each cluster."""
        return np.bincount(self.row, weights=values)  # Result j sums the values whose row is j.

    def largest_in_each_cluster(self) -> Integers:
        """Return the count of each cluster's largest class."""
        # reduceat takes the maximum from the start of each row up to the start of the next.
        row_starts = self.row.searchsorted(np.arange(len(self.clusters)))
        return np.maximum.reduceat(self.count, row_starts)


def count_classes(clusters: Labels, classes: Labels, outlier: Hashable) -> SparseCounts:
    """Return how many points of each class are in each cluster."""
    class_codes, class_names = inputs.as_labels(classes, "classes")
    n = len(class_codes)
    cluster_codes, cluster_names, outlier_code = as_clusters(clusters, outlier, classes, n)

    # Number the places in the table row after row, and count the points in each place.
    width = len(class_names)
    place_of_each_point = cluster_codes * width + class_codes
    place, count = _tally(place_of_each_point, len(cluster_names) * width)
    row = place // width
    column = place % width
    if outlier_code is not None:
        is_kept = row != outlier_code
        row = row[is_kept]
        column = column[is_kept]
        count = count[is_kept]

    row, row_labels = _drop_unused(row, cluster_names)
    column, column_labels = _drop_unused(column, class_names)
    return SparseCounts(row, column, count, row_labels, column_labels, n - int(count.sum()))


def _tally(numbers: Integers, limit: int) -> tuple[Integers, Integers]:
    """Return the distinct numbers, which are all below limit, and how often each occurs."""
    # bincount is faster than unique, but needs memory for every number below limit.
    if limit > 4 * len(numbers):
        return np.unique(numbers, return_counts=True)
    counts = np.bincount(numbers)
    distinct = np.flatnonzero(counts)
    return distinct, counts[distinct]


def _drop_unused(codes: Integers, names: Sequence) -> tuple[Integers, list]:
    """Drop the names that no code refers to, and number the others anew."""
    used = np.flatnonzero(np.bincount(codes))
    return used.searchsorted(codes), [names[code] for code in used.tolist()]


def as_clusters(
    clusters: Labels, outlier: Hashable, other: Any, n: int
) -> tuple[Integers, Sequence, int | None]:
    """Check the clusters of n points, whose classes or values are `other`.

    Return each point's code, the label for each code, and the outliers' code if there are any.
    """
    inputs.refuse_other_order(clusters, other)
    codes, names = inputs.as_labels(clusters, "clusters")
    if len(codes) != n:
        raise ValueError(f"Give one cluster a point: the lengths are {len(codes)} and {n}.")
    if not isinstance(outlier, Hashable):
        raise TypeError(f"outlier must be one label, such as 0, -1 or None, not {outlier!r}.")
    if outlier is None:
        return codes, names, None
    if outlier not in names:
        _refuse_look_alike(outlier, names)
        return codes, names, None

    outlier_code = names.index(outlier)
    if (codes == outlier_code).all():
        raise ValueError(
            f"Every point has the outlier label {outlier!r}, so no cluster is left to score. "
            "If that label is a real cluster, pass outlier=None."
        )
    return codes, names, outlier_code


def _refuse_look_alike(outlier: Hashable, names: Sequence) -> None:
    """Catch outlier=-1 where the labels were read from a file as the text "-1"."""

    def look(label: Hashable) -> str:
        return str(label).strip().removesuffix(".0")

    for name in names:
        if look(name) == look(outlier):
            raise ValueError(f"outlier is {outlier!r}, but the label in clusters is {name!r}.")

"""The answer checks of lesson 02."""

import math
from typing import Any

import numpy as np

from ... import cluster_table, clustering_entropy, datasets, entropy_of_counts, purity
from ...inputs import Floats
from ..common import COUNTED, IN_WEIGHTS, NATS, UNWEIGHTED
from ..equivalence import flat_numbers, one_number
from ..exercises import Function, Verdict, compare, compare_function, exercise


def _judge_entropy(answer: Any, clusters: Any, classes: Any, outlier: int, then: str) -> Verdict:
    table = cluster_table(clusters, classes, outlier=outlier)
    mistakes = {
        COUNTED: clustering_entropy(clusters, classes, outlier=None),
        IN_WEIGHTS: table.entropy * (1 - table.outlier_share),
        UNWEIGHTED: table.entropies.mean(),
        "That is the sum over the clusters. Weight each by its size.": table.entropies.sum(),
        NATS: table.entropy * math.log(2),
        "That drops cluster 0, which is a real cluster here, and keeps the outliers.": (
            clustering_entropy(clusters, classes, outlier=0)
        ),
    }
    return compare(answer, table.entropy, mistakes, then=then)


@exercise
def by_hand(answer: Any) -> Verdict:
    """Exercise 2.1."""
    then = "The large mixed cluster supplies most of it."
    clusters = [1] * 8 + [2] * 2 + [0] * 3
    classes = "xxxxoo**" + "xo" + "oo*"
    return _judge_entropy(answer, clusters, classes, 0, then)


@exercise
def from_scikit_learn(answer: Any) -> Verdict:
    """Exercise 2.2."""
    clusters = [0, 0, 0, 0, 1, 1, 1, -1, -1]
    then = "With outlier=0 you would have had a different number, and no error to warn you."
    return _judge_entropy(answer, clusters, "xxxo***xo", -1, then)


@exercise
def count_table(function: Function) -> Verdict:
    """Exercise 2.3."""
    cases = [([1, 1, 2], "oxx"), ([5, 0, 5, 5, 0, 5], "xoxaoo"), ([1, 2, 3, 3], "oxxx")]

    def right(clusters: Any, classes: Any) -> Any:
        return cluster_table(clusters, classes, outlier=None).counts

    mistakes = {"Make each row a cluster, and each column a class.": lambda *case: right(*case).T}
    arrays = [(np.array(clusters), np.array(list(classes))) for clusters, classes in cases]
    return compare_function(function, right, arrays, mistakes)


@exercise
def without_flippers(depth_cut: Any, length_cut: Any) -> Verdict:
    """Exercise 2.4."""
    penguins = datasets.penguins()
    length, depth = penguins.points.T[:2]
    shallow = depth < one_number(depth_cut)
    long = length > one_number(length_cut)
    if shallow.all() or not shallow.any():
        return Verdict("Not yet", f"Bill depths run from {depth.min()} to {depth.max()} mm.")
    clusters = np.where(shallow, 3, np.where(long, 2, 1))
    h = clustering_entropy(clusters, penguins.classes, outlier=None)
    if h >= 0.42:
        return Verdict("Not yet", f"Those cuts give {h:.3f} bits. Move one of them at a time.")
    return Verdict("Right", f"{h:.3f} bits, from the bill alone.")


@exercise
def my_purity(function: Function) -> Verdict:
    """Exercise 2.5."""
    cases = [
        ([1, 1, 1, 2, 2], list("xxooo")),
        ([1, 1, 1, 1, 2, 2, 0, 0, 0], list("xxxoxo*xo")),
        ([1, 1, 1, 1, 1, 3, 3, 3], list("oxxx*o**")),
        ([5, 0, 2, 5, 2, 5, 5], ["cat", "dog", "dog", "dog", "dog", "cat", "hen"]),
    ]

    def right(clusters: Any, classes: Any) -> float:
        return purity(clusters, classes, outlier=0)

    mistakes: dict[str, Function] = {
        COUNTED: lambda *case: purity(*case, outlier=None),
        IN_WEIGHTS: lambda *case: right(*case) * np.mean(case[0] != 0),
        UNWEIGHTED: lambda *case: cluster_table(*case, outlier=0).purities.mean(),
    }
    arrays = [tuple(map(np.array, case)) for case in cases]
    then = "Counting points gives each cluster the weight of its size."
    return compare_function(function, right, arrays, mistakes, then=then)


@exercise
def disagree(first: Any, second: Any) -> Verdict:
    """Exercise 2.6."""
    a = flat_numbers(first)
    b = flat_numbers(second)
    if not (_is_cluster_of_ten(a) and _is_cluster_of_ten(b)):
        return Verdict("Not yet", "Give three whole counts for each cluster, adding up to 10.")
    purities = [a.max() / 10, b.max() / 10]
    entropies = [entropy_of_counts(a), entropy_of_counts(b)]
    found = (
        f"The purities are {purities[0]} and {purities[1]}, "
        f"the entropies {entropies[0]:.3f} and {entropies[1]:.3f}."
    )
    purer_has_more_entropy = (purities[0] - purities[1]) * (entropies[0] - entropies[1]) > 1e-9
    if purer_has_more_entropy:
        return Verdict("Right", f"{found} Each score prefers a different cluster.")
    return Verdict("Not yet", f"{found} The purer cluster must have the higher entropy.")


def _is_cluster_of_ten(counts: Floats) -> bool:
    are_whole = not (counts % 1).any()
    return counts.shape == (3,) and are_whole and counts.min() >= 0 and counts.sum() == 10

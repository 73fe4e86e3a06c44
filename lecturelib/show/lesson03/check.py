"""The answer checks of lesson 03."""

from functools import partial
from typing import Any

import numpy as np

from ... import clustering_variance, datasets
from ..common import COUNTED, IN_WEIGHTS, UNWEIGHTED
from ..equivalence import flat_numbers, same
from ..exercises import Function, Verdict, compare, compare_function, exercise

POPULATION = "That is the population form. Divide each sum of squares by the cluster's size − 1."


def _judge_variance(
    answer: Any, groups: list[list[int]], outliers: list[int], then: str
) -> Verdict:
    values = [x for group in [outliers, *groups] for x in group]
    clusters = [j for j, group in enumerate([outliers, *groups]) for _ in group]
    right = clustering_variance(clusters, values, outlier=0)
    mistakes = {
        POPULATION: clustering_variance(clusters, values, outlier=0, ddof=0),
        COUNTED: clustering_variance(clusters, values, outlier=None),
        IN_WEIGHTS: right * (1 - len(outliers) / len(values)),
        UNWEIGHTED: np.mean([np.var(g, ddof=1) if len(g) > 1 else 0 for g in groups]),
    }
    return compare(answer, right, mistakes, then=then)


@exercise
def find_the_slip(step: Any, value: Any) -> Verdict:
    """Exercise 3.1."""
    right_steps = {
        1: "Step 1 is right: the clusters hold 3, 1 and 4 of the 8 clustered points.",
        2: "Step 2 is right: the squares of cluster 3 add up to 5, and 5/3 is 1.667.",
        4: "Step 4 is right: 2/3 does round to 0.667.",
    }
    for number, message in right_steps.items():
        if same(step, number):
            return Verdict("Not yet", message)
    if not same(step, 3):
        return Verdict("Not yet", "Give the number of a step: 1, 2, 3 or 4.")
    if same(value, 2 / 3):
        return Verdict("Not yet", "You have the step, but that is the printed value. Redo it.")
    then = "Every term was right, and the mistake was in the last multiplication."
    return _judge_variance(value, [[3, 3, 3], [4], [4, 5, 6, 7]], [], then)


@exercise
def by_hand(answer: Any) -> Verdict:
    """Exercise 3.2."""
    then = "The single 20 adds nothing to the sum, but it takes a share of the weight."
    if same(answer, 2 / 5 * 2 + 3 / 5 * 9):
        return Verdict("Not yet", "A cluster of one is not an outlier. It counts in the weights.")
    return _judge_variance(answer, [[1, 3], [6, 9, 12], [20]], [0, 30], then)


@exercise
def worse_split(left: Any, right: Any) -> Verdict:
    """Exercise 3.3."""
    a = flat_numbers(left)
    b = flat_numbers(right)
    if len(a) == 0 or len(b) == 0:
        return Verdict("Not yet", "Each list needs at least one number.")
    values = [*a, *b]
    before = clustering_variance([1] * len(values), values, outlier=None)
    after = clustering_variance([1] * len(a) + [2] * len(b), values, outlier=None)
    found = f"The score is {before:.4g} as one cluster and {after:.4g} as two."
    if after > before * (1 + 1e-9):
        return Verdict("Right", f"{found} Smaller clusters get a larger correction.")
    if after == 0:
        return Verdict("Not yet", f"{found} Give at least one of the lists some spread.")
    return Verdict("Not yet", f"{found} Make the two means more alike.")


@exercise
def between_part(function: Function) -> Verdict:
    """Exercise 3.4."""
    cases = [([1, 3], [0.0, 4]), ([3, 1, 4], [3, 4, 5.5]), ([5], [2.0])]

    def right(sizes: Any, centers: Any) -> float:
        return np.repeat(centers, sizes).var()

    def from_plain_mean(sizes: Any, centers: Any) -> float:
        return np.average((centers - centers.mean()) ** 2, weights=sizes)

    mistakes: dict[str, Function] = {
        UNWEIGHTED: lambda sizes, centers: centers.var(),
        "That is the sum. Divide it by n.": lambda sizes, means: right(sizes, means) * sizes.sum(),
        "Weight the overall mean by size too.": from_plain_mean,
    }
    arrays = [(np.array(sizes), np.array(centers)) for sizes, centers in cases]
    return compare_function(function, right, arrays, mistakes)


@exercise
def kilograms(answer: Any) -> Verdict:
    """Exercise 3.5."""
    points = datasets.penguins().points
    columns = ["bill length", "bill depth", "flipper length", "body mass"]
    largest = columns[(points / [1, 1, 1, 1000]).var(axis=0).argmax()]
    word = str(answer).casefold()
    names_another = "bill" in word or "mass" in word
    if largest.split()[0] in word and not names_another:
        return Verdict("Right", "A change of unit changed which feature counts most.")
    if "mass" in word:
        return Verdict(
            "Not yet", "That holds in grams. Variance changes with the square of the unit."
        )
    return Verdict("Not yet", f"Compare the variances of these four: {', '.join(columns)}.")


@exercise
def my_objective(function: Function) -> Verdict:
    """Exercise 3.6."""
    cases = [
        (np.array([1, 1, 2, 2, 2]), np.array([[0.0, 0], [2, 4], [5, 1], [6, 1], [10, 4]])),
        (np.array([0, 4, 0, 0]), np.array([[1.0, 2, 3], [9, 9, 9], [2, 0, 7], [6, 1, 5]])),
        # The second point is nearer to another cluster's center than to its own.
        (np.array([1, 1, 2, 3, 3]), np.array([[0.0, 0], [8, 2], [9, 2], [4, 9], [6, 5]])),
    ]

    def right(clusters: Any, points: Any, ddof: int = 0) -> float:
        return len(points) * clustering_variance(clusters, points, outlier=None, ddof=ddof)

    def unsquared(clusters: Any, points: Any) -> float:
        centers = [points[clusters == j].mean(axis=0) for j in clusters]
        return np.linalg.norm(points - centers, axis=1).sum()

    def without_cluster_0(clusters: Any, points: Any) -> float:
        return right(clusters[clusters != 0], points[clusters != 0])

    def with_one_mean(clusters: Any, points: Any) -> float:
        return right(np.repeat(clusters, points.shape[1]), points.ravel())

    mistakes: dict[str, Function] = {
        "That adds up the distances. Square each one first.": unsquared,
        "Label 0 is an ordinary cluster here.": without_cluster_0,
        "That is the mean. J is the sum.": lambda labels, x: right(labels, x) / len(x),
        "That uses the sample form, and J has no |C| − 1 in it.": partial(right, ddof=1),
        "That takes one mean of all the columns. Use mean(axis=0).": with_one_mean,
    }
    then = "This is the number that k-means minimizes."
    return compare_function(function, right, cases, mistakes, then=then)

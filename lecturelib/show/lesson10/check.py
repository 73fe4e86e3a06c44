"""The answer checks of lesson 10."""

from typing import Any

import numpy as np

import lecturelib as ll

from ...inputs import Floats
from ..advice import NO_RETURN
from ..equivalence import as_numbers
from ..exercises import Verdict, compare, compare_function, exercise, is_blank


def _entropy(points: Floats, *, outlier: int | None = None, base: float = 2) -> float:
    """Return the entropy of the cultivars in three k-means clusters of some wine columns."""
    labels = ll.k_means(points, 3, seed=0).labels
    return ll.clustering_entropy(labels, ll.datasets.wine().classes, outlier=outlier, base=base)


@exercise
def shuffle_columns(function: Any) -> Verdict:
    """Exercise 10.1: data with the same columns, and no link between them."""
    points = np.arange(200.0)[:, None] + [0, 1000, 2000]
    given = points.copy()
    returned = function(given, np.random.default_rng(0))
    if returned is None:
        return Verdict("Not yet", NO_RETURN)
    if is_blank(returned):
        return Verdict("Not answered", "Write the function so that it returns its result.")
    result = as_numbers(returned)
    if result.shape != points.shape or not np.array_equal(np.sort(result, axis=0), points):
        return Verdict("Not yet", "Return the same shape, with each value still in its own column.")
    if abs(np.corrcoef(result.T) - np.eye(3)).max() > 0.5:
        return Verdict("Not yet", "Columns still go together. Give each one an order of its own.")
    if not np.array_equal(given, points):
        return Verdict("Not yet", "That changes the points that it is given. Work on a copy.")
    still_beside_its_neighbor = abs(np.diff(result, axis=0)) == 1
    if still_beside_its_neighbor.mean(axis=0).max() > 0.5:
        return Verdict("Not yet", "A column is still in order. Shuffle every one of them.")
    return Verdict("Right", "Each column keeps its values, and the links between columns are gone.")


@exercise
def plain_distances(function: Any) -> Verdict:
    """Exercise 10.2: an objective that averaging cannot minimize."""
    rng = np.random.default_rng(0)
    cases = []
    for n, k, d in [(4, 3, 2), (20, 4, 5)]:
        cases.append((rng.integers(0, 9, (n, d)), rng.integers(0, 9, (k, d))))

    def distances(points: Floats, centers: Floats) -> Floats:
        return np.linalg.norm(points[:, None] - centers, axis=2)

    def nearest(points: Floats, centers: Floats) -> Floats:
        return distances(points, centers).min(axis=1)

    mistakes = {
        "That is J. Take the square root of each term.": lambda x, c: np.sum(nearest(x, c) ** 2),
        "Take the square roots before you add.": lambda x, c: np.linalg.norm(nearest(x, c)),
        "Count only the nearest center.": lambda x, c: distances(x, c).sum(),
        "That is each center's nearest point.": lambda x, c: nearest(c, x).sum(),
        "That is the farthest center. Use min.": lambda x, c: distances(x, c).max(axis=1).sum(),
        "That is the mean. Take the sum.": lambda x, c: nearest(x, c).mean(),
        "That adds the coordinates' differences. Use the Euclidean distance.": (
            lambda x, c: abs(x[:, None] - c).sum(axis=2).min(axis=1).sum()
        ),
    }
    then = "The climber can minimize this one too, with no new mathematics."
    return compare_function(function, lambda x, c: nearest(x, c).sum(), cases, mistakes, then=then)


@exercise
def raw_units(answer: Any) -> Verdict:
    """Exercise 10.3: the entropy of k-means on the wine in its own units."""
    raw = ll.datasets.wine().points
    mistakes = {
        "That is for the standardized points. Use wine.points.": _entropy(ll.standardize(raw)),
        "Label 0 is a real cluster. Pass outlier=None.": _entropy(raw, outlier=0),
        "That is in nats. Use bits.": _entropy(raw, base=np.e),
    }
    then = "Standardizing changes the entropy far more than the choice of method does."
    return compare(answer, _entropy(raw), mistakes, then=then)


@exercise
def one_test(answer: Any) -> Verdict:
    """Exercise 10.4: the column that is best when clustered alone."""
    wine = ll.datasets.wine()
    entropies = [_entropy(column) for column in wine.points.T]
    ranked = [wine.feature_names[j] for j in np.argsort(entropies)]
    if str(answer).strip().casefold() not in map(str.casefold, ranked):
        return Verdict("Not yet", "Give one of wine.feature_names, in quotes.")
    mistakes = {
        "That one has the highest entropy. Lower is better.": ranked[-1],
        "That one has the widest range, but not the lowest entropy.": "proline",
    }
    then = "Even the best single column is far behind all 13 together."
    return compare(answer, ranked[0], mistakes, then=then)


@exercise
def missing_code(answer: Any) -> Verdict:
    """Exercise 10.5: what is left of a column once a code for "missing" is read as a number."""
    alcohol = ll.datasets.wine().points[:, 0]
    alcohol[0] = -999
    z = ll.standardize(alcohol)
    mistakes = {
        "Standardize after the change, and leave the first wine out of the result.": z.std(),
        "That is in the column's own units. Standardize first.": alcohol[1:].std(),
    }
    then = "After one bad cell, this column hardly tells the other wines apart."
    return compare(answer, z[1:].std(), mistakes, then=then)

"""The answer checks of lesson 10."""

from typing import Any

import numpy as np

import lecturelib as ll

from ...distances import Cloud
from ...inputs import Floats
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
    if is_blank(result := function(given := points.copy(), np.random.default_rng(0))):
        return Verdict("Not answered", "Write the function so that it returns its result.")
    if not np.array_equal(np.sort(result := as_numbers(result), axis=0), points):
        return Verdict("Not yet", "Return the same shape, with each value still in its own column.")
    if abs(np.corrcoef(result.T) - np.eye(3)).max() > 0.5:
        return Verdict("Not yet", "Columns still go together. Give each one an order of its own.")
    if not np.array_equal(given, points):
        return Verdict("Not yet", "That changes the points that it is given. Work on a copy.")
    return Verdict("Right", "Each column keeps its values, and the links between columns are gone.")


@exercise
def plain_distances(function: Any) -> Verdict:
    """Exercise 10.2: an objective that averaging cannot minimize."""
    rng = np.random.default_rng(0)
    cases = [(rng.integers(0, 9, (n, d)), rng.integers(0, 9, (2, d))) for n, d in [(3, 2), (20, 5)]]

    def nearest(points: Floats, centers: Floats) -> Floats:
        return Cloud(points).squared_distances(centers).min(axis=1)

    mistakes = {
        "That is J. Take the square root of each term.": lambda x, c: nearest(x, c).sum(),
        "Take the square roots before you add.": lambda x, c: np.sqrt(nearest(x, c).sum()),
        "Count only the nearest center.": lambda x, c: np.sqrt(Cloud(x).squared_distances(c)).sum(),
        "That is each center's nearest point.": lambda x, c: np.sqrt(nearest(c, x)).sum(),
        "That adds the coordinates' differences. Use the Euclidean distance.": (
            lambda x, c: abs(x[:, None] - c).sum(axis=2).min(axis=1).sum()
        ),
    }
    then = "The climber can minimize this one too, with no new mathematics."
    return compare_function(
        function, lambda x, c: np.sqrt(nearest(x, c)).sum(), cases, mistakes, then=then
    )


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
    ranked = [wine.feature_names[j] for j in np.argsort([_entropy(x) for x in wine.points.T])]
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
    then = "One bad cell has removed nearly all of the column's effect on the distances."
    return compare(answer, z[1:].std(), mistakes, then=then)

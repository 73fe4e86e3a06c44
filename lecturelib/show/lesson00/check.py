"""The checks of lesson 00's exercises."""

from typing import Any

import numpy as np

from ... import datasets, purity
from ..common import UNWEIGHTED
from ..equivalence import same
from ..exercises import Function, Verdict, compare, compare_function, exercise


@exercise
def chinstrap_share(answer: Any) -> Verdict:
    """Exercise 0.1."""
    share = np.mean(datasets.penguins().classes == "Chinstrap")
    if same(answer, 100 * share, tolerance=0.15):
        return Verdict("Not yet", "That is a percentage. Divide it by 100.")
    mistakes = {"That is the count. Divide it by the number of penguins.": 342 * share}
    return compare(answer, share, mistakes, then="About one penguin in five is a Chinstrap.")


@exercise
def purity_by_hand(answer: Any) -> Verdict:
    """Exercise 0.2."""
    mistakes = {
        "That is the plain mean of 5/6 and 1/2. Count birds, not clusters.": (5 / 6 + 1 / 2) / 2,
        "That is the share of birds that are in a minority.": 3 / 10,
        "That is the count. Divide it by the number of birds.": 7,
        "That is a percentage. Purity lies between 0 and 1.": 70,
        "In a tie, only one of the two classes counts.": 9 / 10,
    }
    return compare(answer, 7 / 10, mistakes, then="Every bird counts equally.")


@exercise
def largest_share(function: Function) -> Verdict:
    """Exercise 0.3."""
    clusters = [[5, 1], [2, 2], [1, 7, 2], [0, 0, 4], [3, 1, 2, 9]]
    cases = [(np.array(counts),) for counts in clusters]
    mistakes: dict[str, Function] = {
        "That is the largest count. Divide it by the size of the cluster.": max,
        "Divide by the number of birds, not of classes.": lambda row: max(row) / len(row),
    }
    return compare_function(function, lambda row: max(row) / sum(row), cases, mistakes)


@exercise
def table_purity(function: Function) -> Verdict:
    """Exercise 0.4."""
    tables = [[[5, 1, 0], [0, 2, 2]], [[3, 1], [4, 0], [2, 6]], [[1, 7, 2]]]

    def right(table: list[list[int]]) -> float:
        return np.max(table, axis=1).sum() / np.sum(table)

    def unweighted(table: list[list[int]]) -> float:
        return np.mean(np.max(table, axis=1) / np.sum(table, axis=1))

    cases = [(table,) for table in tables]
    return compare_function(function, right, cases, {UNWEIGHTED: unweighted})


@exercise
def perfect_purity(clusters: Any) -> Verdict:
    """Exercise 0.5."""
    species = datasets.penguins().classes
    labels = list(clusters) if np.iterable(clusters) else []
    if len(labels) != len(species):
        return Verdict("Not yet", f"Give a list of {len(species)} labels, one for each bird.")
    score = purity(labels, species, outlier=None)
    if score < 1:
        return Verdict("Not yet", f"The purity is {score:.3f}. Some cluster still mixes species.")
    if len(set(labels)) <= 3:
        return Verdict("Not yet", "Those are the species. Do it without looking at them.")
    return Verdict("Right", "A perfect score can go to a clustering that tells us nothing.")

"""The numbers in lesson 02's prose that no cell prints."""

import numpy as np


def numbers(lesson):
    ll = lesson.ll
    species = lesson.species
    moved = lesson.eick_labels.copy()
    moved[[1, 5, 6]] = 3
    by_bill = np.where(lesson.depth < 16.5, 3, lesson.bill > 45)
    short_cut = lesson.flipper[lesson.flipper > 195].min() - 0.5
    assert ll.clustering_entropy(lesson.flipper > short_cut, species, outlier=None) > (
        lesson.by_island.entropy
    )
    return [
        ll.entropy_of_labels("xxxxoo**"),
        ll.clustering_entropy([1] * 8 + [2] * 2, "xxxxoo**xo", outlier=None),
        ll.clustering_entropy(moved, lesson.eick_classes, outlier=0),
        ll.entropy_of_labels("xxxo"),
        ll.clustering_entropy(lesson.found, lesson.truth, outlier=-1),
        ll.clustering_entropy(by_bill, species, outlier=None),
        1 - lesson.baseline / lesson.before,
        short_cut,
    ]

"""The numbers in lesson 10's prose that no cell prints."""

from inspect import signature

import numpy as np


def numbers(lesson):
    ll, wine = lesson.ll, lesson.wine

    def entropy(points):
        return ll.clustering_entropy(
            ll.k_means(points, 3, seed=0).labels, wine.classes, outlier=None
        )

    def is_below_the_clouds(data):
        rng = np.random.default_rng(1)  # not the lesson's seed
        shares = [lesson.share_left(kind(data, rng), 3) for kind in lesson.both * 20]
        return lesson.share_left(data, 3) < min(shares)

    assert all(map(is_below_the_clouds, [lesson.points, lesson.own_points, lesson.band]))
    assert not is_below_the_clouds(lesson.square)

    return [
        ll.entropy_of_labels(wine.classes),
        signature(ll.hill_climb).parameters["radius"].default,
        np.sort(lesson.sureness[lesson.misplaced])[:5].max().round(1),
        entropy(wine.points),
        entropy(lesson.measurements["flavanoids"]),
        ll.standardize([-999, *wine.points[1:, 0]])[1:].std(),
        lesson.own.numbers["body mass (g)"].agg(["min", "max"]) / 1000,
    ]

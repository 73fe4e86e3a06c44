"""The numbers in lesson 05's prose that no cell prints."""

import numpy as np

import lecturelib as ll


def numbers(lesson):
    points = lesson.points
    start = lesson.start
    halves = ll.fuzzy_c_means(points, 2, seed=0).labels
    counts = sorted(ll.cluster_table(halves, lesson.penguins.classes, outlier=None).counts.tolist())
    assert counts == [[2, 45, 123], [149, 23, 0]]

    small = 1 / 100
    x = np.array([0, 4, 10])
    weights = np.array([1, 1 / 2, 1 / 4]) ** 2
    stuck = lesson.squared_distances(lesson.six, lesson.stuck_centers)
    return [
        np.diff(lesson.penguins.points[lesson.twins, 0]),
        [small, 1 - small, (1 - small) ** 2, 4 * small**2],
        [ll.memberships([1, 2, 4], p=p) for p in (2, 10)],
        [weights @ x, weights.sum(), np.average(x, weights=weights), weights[:2].sum()],
        lesson.fuzzy_c_means(points, start, 2)[0],
        np.sum(lesson.memberships**2 * lesson.squared_distances(lesson.six, lesson.centers)),
        np.sum(lesson.stuck_memberships**2 * stuck),
        ll.fuzzy_c_means(points, 3, p=10, init=start).memberships.max(axis=1).mean(),
        [1 + np.log(4) / np.log(9), np.e],
    ]

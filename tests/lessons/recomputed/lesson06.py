import numpy as np

import lecturelib as ll


def numbers(lesson):
    before, after = (table[:, 0] for table in lesson.two_sets["fitted"])
    swapped = (before[:, None] < before) & (after[:, None] > after)
    n = len(before)
    assert round(100 * swapped.sum() / (n * (n - 1) / 2)) == 36
    others = lesson.fuzzy.labels != 2
    assert swapped[others][:, others].sum() < 0.05 * swapped.sum()

    fitted, moved = (np.sum(tables, axis=(1, 2)) for tables in lesson.two_sets.values())
    assert list(fitted < moved) == [True, False]

    v = np.array([1, 4])
    best = ll.memberships(v, p=2)
    return [best, best**2 * v, 2 * best * v]

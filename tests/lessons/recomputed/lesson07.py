import numpy as np
from scipy.spatial.distance import pdist

import lecturelib as ll

MISPLACED = [19, 28, 17, 15]


def numbers(lesson):
    exponents = np.array(lesson.exponents)
    first_merged = exponents[lesson.gaps < 0.01].min()
    assert first_merged < lesson.bound < exponents[lesson.spreads < 0.01].min()

    assert [lesson.scores(run)["misplaced birds"] for run in lesson.runs.values()] == MISPLACED

    assert 2 / (1 - 2 * lesson.strongest_share(lesson.tight)) < 4
    apart = ll.fuzzy_c_means(lesson.tight, 6, p=4, init=lesson.apart)
    assert ll.purity(apart.labels, lesson.groups, outlier=None) == 1
    assert round(pdist(apart.centers).min(), 2) == round(np.sqrt(2), 2)

    v = np.array([1, 1.5])
    best = ll.memberships(v, f=lesson.polynomial)
    return [first_merged, best + 1, 2 / 3 * (best + 1) * v]

from inspect import signature

import numpy as np

import lecturelib as ll


def numbers(lesson):
    f = lesson.f
    y, z = np.meshgrid(*[np.linspace(0, 1, 101)] * 2)
    assert f([1, y, z]).max() == f([1, 0, 0])
    return [
        signature(ll.hill_climb).parameters["radius"].default,
        9 + 1.5,
        2 + 0.5,
        np.exp(-1),
        abs(0 - 1 - 0.2),
        2 * 0.3,
        f([0.5, 0.5, 1]),
    ]

import numpy as np


def error_bar(waits):
    rate = np.isfinite(waits).mean()
    margin = 2 * np.sqrt(rate * (1 - rate) / len(waits))
    return rate - margin, rate + margin


def is_clearly_below(waits, other_waits):
    return error_bar(waits)[1] < error_bar(other_waits)[0]


def numbers(lesson):
    # The text claims these differences, so there must be enough runs to show them.
    birds = lesson.birds["5 samples"]
    guessing = lesson.random_search(lesson.crowding, 200, runs=len(birds[1]))
    assert is_clearly_below(birds[1], guessing)
    assert is_clearly_below(birds[0.02], birds[0.05])
    assert is_clearly_below(lesson.egg["15 samples"][1], lesson.egg["150 samples"][1])

    eick, second_peak = lesson.eick, lesson.eick([0, 1, 0])
    x, y, z = points = np.meshgrid(*[np.linspace(0, 1, 51)] * 3)
    on_the_hill = (x - y < 0.2) & (x * z < 0.8) & (z * z * y > 0.3)
    assert on_the_hill[eick(points) > second_peak].all()
    assert lesson.mirrored(eick)(np.array([0, 1.2, 1])) == eick([0, 2 - 1.2, 1])
    return [
        [eick.maximum, second_peak, 0.43 * eick.maximum],
        [0.2 * 0.8, 2 * np.sqrt(0.2 * 0.8 / 100)],
        [1 - (63 / 64) ** 50, 1 - (15 / 16) ** 50],
        1 + 0.2,
    ]

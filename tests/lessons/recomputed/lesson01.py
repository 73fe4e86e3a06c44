"""The numbers in lesson 01's prose that no cell prints."""

from itertools import pairwise

import numpy as np


def numbers(lesson):
    of_labels = lesson.ll.entropy_of_labels
    entropy = lesson.entropy
    heads = np.arange(1, 500) / 1000
    half_a_bit = min(heads, key=lambda h: abs(entropy([h, 1 - h]) - 0.5))
    pairs = of_labels(list(pairwise(lesson.letters)))
    shuffled = np.random.default_rng(0).permutation(lesson.letters).tolist()
    asked = lesson.huffman(lesson.Counter(lesson.small_bag))
    return [
        np.log2([3, 6, 10, 36]),
        np.log(2),
        [half_a_bit, 1 - half_a_bit, entropy([0.12, 0.88])],
        entropy([0.91] + [0.01] * 9),
        [of_labels(lesson.small_bag), np.mean([asked[tile] for tile in lesson.small_bag])],
        [pairs, pairs / 2, of_labels(list(pairwise(shuffled))) / 2],
    ]

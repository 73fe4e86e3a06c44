"""The answer checks of lesson 01."""

import math
from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np

from ... import datasets, entropy, entropy_of_counts, entropy_of_labels
from ..common import NATS
from ..equivalence import flat_numbers, one_number
from ..exercises import Function, Verdict, compare, compare_function, exercise


@exercise
def double_six(answer: Any) -> Verdict:
    """Exercise 1.1."""
    mistakes = {
        NATS: math.log(36),
        "That uses base 10. For bits, use base 2.": math.log10(36),
        "That is the probability p. Its surprise is log₂(1/p).": 1 / 36,
        "That is the surprise of one six. There are two dice.": math.log2(6),
        "The chance of two sixes is 1/36, and not 1/12.": math.log2(12),
        "That is log₂ p. Surprise is log₂(1/p), which is never negative.": -math.log2(36),
    }
    then = "That is twice the 2.585 bits of one six: independent surprises add."
    return compare(answer, math.log2(36), mistakes, then=then)


@exercise
def six_tiles(answer: Any) -> Verdict:
    """Exercise 1.2."""
    p = np.array([3, 2, 1]) / 6
    mistakes = {
        NATS: entropy(p, base=math.e),
        "That is the plain mean of the surprises. Weight each by its share.": -np.log2(p).mean(),
        "That is the sum of the surprises. Weight each by its share.": -np.log2(p).sum(),
        "That would be right for three equally common letters.": math.log2(3),
        "The sign is wrong: each term is p log₂(1/p).": -entropy(p),
        "That is what the best plan of questions needs. The entropy is a little lower.": 1.5,
    }
    return compare(answer, entropy(p), mistakes, then="The best plan needs a little more, 1.5.")


@exercise
def half_a_bit(answer: Any) -> Verdict:
    """Exercise 1.3."""
    p = one_number(answer)
    if not 0 <= p <= 1:
        return Verdict("Not yet", "Give one probability, between 0 and 1.")
    coin = [p, 1 - p]
    if abs(entropy(coin) - 0.5) < 0.0035:
        return Verdict("Right", "A coin needs shares of 89% and 11% to lose half its entropy.")
    if abs(entropy(coin, base=math.e) - 0.5) < 0.0035:
        return Verdict("Not yet", "That coin has half a nat. For bits, use base 2.")
    return Verdict("Not yet", f"That coin has {entropy(coin):.3f} bits.")


@exercise
def ten_classes(answer: Any) -> Verdict:
    """Exercise 1.4."""
    p = flat_numbers(answer)
    if p.shape != (10,) or p.min() <= 0:
        return Verdict("Not yet", "Give a list of ten proportions, each above 0.")
    if not math.isclose(p.sum(), 1, abs_tol=1e-6):
        return Verdict("Not yet", f"Proportions must sum to 1, and these sum to {p.sum():.7g}.")
    found = f"These have {entropy(p):.3f} bits."
    if entropy(p) >= 1:
        return Verdict("Not yet", f"{found} Make one class more common.")
    return Verdict("Right", f"{found} More classes raise only the upper bound.")


@exercise
def label_entropy(function: Function) -> Verdict:
    """Exercise 1.5."""
    lists = [list("AAAABBCD"), ["cat", "dog", "cat"], [7, 7, 7], [0, 5, 5, 9, 9, 9]]
    cases = [(labels,) for labels in lists]

    def undivided(labels: list) -> float:
        return sum(-n * math.log2(n) for n in Counter(labels).values())

    mistakes: dict[str, Function] = {
        NATS: lambda labels: entropy_of_labels(labels, base=math.e),
        "The sign is wrong: each term is p log₂(1/p).": lambda labels: -entropy_of_labels(labels),
        "That treats all labels as equally common.": lambda labels: math.log2(len(set(labels))),
        "Divide the counts by their total first.": undivided,
    }
    then = "You have written ll.entropy_of_labels."
    return compare_function(function, entropy_of_labels, cases, mistakes, then=then)


def _questions(counts: list[int], order: Function = sorted) -> int:
    """Return the sum of the counts that Huffman's joins make, if `order` picks what to join."""
    a, b, *rest = order(counts)
    if not rest:
        return a + b
    return a + b + _questions([a + b, *rest], order)


@exercise
def mean_questions(function: Function) -> Verdict:
    """Exercise 1.6."""
    bags = [[5, 4, 3, 2, 1], [4, 2, 1, 1], [2, 2, 2, 2], [1, 9], [3, 8, 1, 3, 4]]
    cases = [(counts,) for counts in bags]
    mistakes: dict[str, Function] = {
        "That is the total. Divide it by the number of tiles.": _questions,
        "That is the entropy, which a plan does not always reach.": entropy_of_counts,
        "Sort again after each join.": lambda n: _questions(sorted(n), list) / sum(n),
    }
    return compare_function(function, lambda n: _questions(n) / sum(n), cases, mistakes)


@exercise
def pairs(answer: Any) -> Verdict:
    """Exercise 1.7."""
    letters = [c for c in datasets.declaration().text.lower() if c.isalpha()]
    neighbors = list(pairwise(letters))
    h = entropy_of_labels(neighbors)
    single = entropy_of_labels(letters)
    mistakes = {
        "That is for a whole pair. Halve it to get bits a letter.": h,
        "That is the entropy of single letters.": single,
        "That is what the second letter adds to the first. Take the mean of the two.": h - single,
        NATS: h * math.log(2) / 2,
        "Let the pairs overlap: 'when' has wh, he and en.": entropy_of_labels(neighbors[::2]) / 2,
    }
    then = "That is below 4.125, because one letter tells you something about the next."
    return compare(answer, h / 2, mistakes, then=then)

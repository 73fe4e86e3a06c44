"""Entropy, worked line by line."""

import math
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

import lecturelib as ll

from ...inputs import Floats, Integers, Labels, as_labels, as_numbers
from . import sums
from .calculation import Calculation, Equation, Remark, Sum, names
from .notation import Math, fill, is_short, join, meant, number, over

LONGEST_NAME = 41  # characters of H(…), beyond which it is written as H


class Term(NamedTuple):
    """One term p log(1 / p) of an entropy."""

    proportion: Math
    product: Math
    value: Fraction


def entropy(proportions: Any, *, base: float = 2) -> Calculation:
    """Work out H(p) = Σ pᵢ log(1 / pᵢ).

    >>> entropy([1/2, 1/4, 1/4, 0])
      H(1/2, 1/4, 1/4, 0) = 1/2 × log2(2) + 1/4 × log2(4) + 1/4 × log2(4) + 0
                          = 1/2 + 1/2 + 1/2 + 0 = 3/2 = 1.5 bits
    """
    p = as_numbers(proportions, "proportions")
    value = ll.entropy(p, base=base)
    return Calculation([_in_full(p, float(base), value)], value)


def entropy_of_counts(counts: Any, *, base: float = 2) -> Calculation:
    """Work out H(n₁ / n, ..., nₘ / n), where n = Σ nᵢ.

    >>> entropy_of_counts([3, 1])
    Divide each count by the total.
      n = 3 + 1 = 4
      H(3/4, 1/4) = 3/4 × log2(4/3) + 1/4 × log2(4)
                  ≈ 0.31128 + 1/2 ≈ 0.8112781 bits
    """
    labels = []
    if isinstance(counts, Mapping):
        labels = list(counts)
        counts = counts.values()
    counts = as_numbers(counts, "counts")
    value = ll.entropy_of_counts(counts, base=base)
    total = counts.sum()
    if total > 1e300:
        raise ValueError("counts this large cannot be written out. Use ll.entropy_of_counts.")

    remark = Remark("Divide each count by the total.")
    if labels:
        tally = _tally(counts, labels)
        remark = Remark(f"Counts: {tally.sentence}. {remark.sentence}", tally.labels)
    adding = Equation(Math("n", "n"), [sums.abridged(counts, _count), [_count(total)]])
    small_whole_numbers = total < 10**7 and not (counts % 1).any()
    size = int(total) if small_whole_numbers else None
    return Calculation([remark, adding, _in_full(counts / total, float(base), value, size)], value)


def entropy_of_labels(labels: Labels, *, base: float = 2) -> Calculation:
    """Count each label, then work out the entropy of the counts."""
    codes, kinds = as_labels(labels, "labels")
    counts = {kinds[code]: n for code, n in enumerate(np.bincount(codes).tolist()) if n}
    return entropy_of_counts(counts, base=base)


def clustering_entropy(
    clusters: Labels, classes: Labels, *, outlier: Hashable, base: float = 2
) -> Calculation:
    """Work out each cluster's entropy, then H(X) = Σⱼ (|Cⱼ| / n) H(Cⱼ).

    >>> clustering_entropy([1, 1, 2, 0], "xoxo", outlier=0)
    3 points in 2 clusters. Left out: 1 outlier, labeled 0.
    Cluster 1 has 1 of o, 1 of x:
      H(1/2, 1/2) = 1/2 × log2(2) + 1/2 × log2(2) = 1
    Cluster 2 has 0 of o, 1 of x:
      H(0, 1) = 0 + 1 × log2(1) = 0
    Weight each cluster by its size:
      H(X) = 2/3 × 1 + 1/3 × 0
           = 2/3 + 0 = 2/3 ≈ 0.6666667 bits
    """
    table = ll.cluster_table(clusters, classes, outlier=outlier, base=base)
    first = table.clusters[: sums.shown(len(table.clusters))]
    rows = table.corner(len(first), len(table.classes))

    parts: list[Remark | Equation] = [sums.points_that_count(table, outlier)]
    scores = []
    for name, row in zip(names(first), rows, strict=True):
        counts, labels = _worth_listing(row, table.classes)
        tally = _tally(counts, labels)
        parts.append(Remark(f"Cluster {{}} has {tally.sentence}:", [name, *tally.labels]))

        size = int(counts.sum())
        terms = _first_terms(counts / size, float(base), size)
        left, products = _both_sides(terms, len(counts))
        score = _score(counts, float(base))
        parts.append(Equation(left, [products, [score.written], [number(score.value)]]))
        scores.append(score)

    mean = sums.weighted_mean(table, scores, table.entropy)
    total = Equation(Math("H(X)", "H(X)"), mean, stacked=True, unit=_unit(base, table.entropy))
    return Calculation([*parts, sums.WEIGHT_BY_SIZE, total], table.entropy)


def _worth_listing(counts: Integers, classes: Sequence[Hashable]) -> tuple[Integers, Sequence]:
    """Return a cluster's counts and their classes. Of many classes, leave out those it lacks."""
    if len(counts) <= sums.MOST:
        return counts, classes
    present = counts.nonzero()[0]
    return counts[present], [classes[i] for i in present.tolist()]


def _score(counts: Integers, base: float) -> sums.Score:
    """Return a cluster's entropy. That of m equal classes is written as log m, if it is long."""
    value = meant(ll.entropy_of_counts(counts, base=base))
    m = int(np.count_nonzero(counts))
    classes_are_equal = counts.max() * m == counts.sum()
    if classes_are_equal and not is_short(value):
        return sums.Score(value, _log(number(m), base))
    return sums.Score(value, number(value))


def _in_full(p: Floats, base: float, value: float, size: int | None = None) -> Equation:
    """Write H(p) as a sum of products, then as a sum of numbers, then as its value."""
    terms = _first_terms(p, base, size)
    left, products = _both_sides(terms, len(p))
    numbers = sums.add_up([term.value for term in terms], len(p) - len(terms), "terms", value)
    return Equation(left, [products, *numbers], stacked=True, unit=_unit(base, value))


def _both_sides(terms: Sequence[Term], count: int) -> tuple[Math, Sum]:
    """Write H(…) and the products that it equals, from the first few of count terms."""
    proportions = sums.with_dots([term.proportion for term in terms], count)
    name = fill(r"H\!\left(%s\right)", "H(%s)", join(", ", proportions))
    if len(name.text) > LONGEST_NAME:
        name = Math("H", "H")
    return name, sums.with_dots([term.product for term in terms], count)


def _first_terms(p: Floats, base: float, size: int | None) -> list[Term]:
    """Return the terms to write out. `size` is the total of the counts that p came from."""
    first = p[: sums.shown(len(p))].tolist()
    if size is None:
        return [_term(meant(x), base) for x in first]
    shares = [Fraction(round(x * size), size) for x in first]
    # 2/4 reads better as 1/2, but 123/342 is hard to recognize as 41/114.
    if max(share.denominator for share in shares) <= 12:
        return [_term(share, base) for share in shares]
    return [_term(share, base, denominator=size) for share in shares]


def _term(share: Fraction, base: float, denominator: int | None = None) -> Term:
    """Write share × log(1 / share), with share in lowest terms unless a denominator is given."""
    if share == 0:
        return Term(number(0), number(0), Fraction())
    if denominator:
        count = number(share * denominator)
        proportion = over(count, number(denominator))
        inverse = over(number(denominator), count)
    else:
        proportion = number(share)
        inverse = number(1 / share) if is_short(share) else over(number(1), proportion)
    product = fill(r"%s \, %s", "%s × %s", proportion, _log(inverse, base))
    surprise = meant(-math.log2(share) / math.log2(base))
    return Term(proportion, product, share * surprise)


def _log(x: Math, base: float) -> Math:
    if base == math.e:
        return fill(r"\ln %s", "ln(%s)", x)
    written = number(meant(base), digits=17)
    text = "log%s(%s)" if written.text.isdigit() else "log[%s](%s)"
    return fill(r"\log_{%s} %s", text, written, x)


def _unit(base: float, value: float) -> str:
    unit = {2: "bit", math.e: "nat"}.get(base)
    if unit is None:
        return ""
    return unit if value == 1 else f"{unit}s"


def _count(count: float) -> Math:
    return number(meant(count))


def _tally(counts: Any, labels: Sequence[Hashable]) -> Remark:
    """Write the first few counts with their labels, as in "2 of x, 1 of o"."""
    first = sums.shown(len(counts))
    words = ", ".join(f"{_count(count).text} of {{}}" for count in counts[:first])
    if first < len(counts):
        words += f" and {len(counts) - first:,} more kinds"
    return Remark(words, names(labels[:first]))

"""Long sums written in short, and the weighted mean that both scores of a clustering end in."""

import math
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...table import ClusterTable
from .calculation import Remark, Sum, names
from .notation import DOTS, Math, decimal, fill, is_short, meant, number, over, times

MOST = 6  # terms in a sum, and clusters in a calculation, before it is abridged
RESULT_DIGITS = 7

WEIGHT_BY_SIZE = Remark("Weight each cluster by its size:")


class Score(NamedTuple):
    """One cluster's score, and how to write it in the weighted mean."""

    value: Fraction
    written: Math


def shown(count: int, most: int = MOST) -> int:
    """Return how many of count things to write out. It is never all but one."""
    return count if count <= most else most - 2


def with_dots(terms: Sum, count: int) -> list[Math]:
    """Return the terms, followed by dots if they are only the first few of count."""
    return [*terms, DOTS] if len(terms) < count else [*terms]


def abridged(things: Any, write: Callable[[Any], Math], most: int = MOST) -> list[Math]:
    """Write the first few things, and dots if there are more."""
    first = things[: shown(len(things), most)]
    return with_dots([write(thing) for thing in first], len(things))


def add_up(terms: Sequence[Fraction], more: int, things: str, value: float) -> list[Sum]:
    """Write the terms, what `more` unwritten ones add to reach value, and the total."""
    line = [number(term) for term in terms]
    total = sum(terms, Fraction())
    if more:
        rest = Fraction() if math.isclose(total, value) else meant(value - total)
        line.append(_with_caption(number(rest), f"{more:,} more {things}"))
        total += rest

    sums: list[Sum] = [line] if len(line) > 1 else []
    if is_short(total) and math.isclose(total, value, rel_tol=1e-8):
        return [*sums, [number(total)], [decimal(total, RESULT_DIGITS)]]
    return [*sums, [decimal(Fraction(value), RESULT_DIGITS)]]


def weighted_mean(table: ClusterTable, scores: Sequence[Score], value: float) -> list[Sum]:
    """Weight the scores of the first clusters by size, and add them up to value."""
    n = int(table.sizes.sum())
    k = len(table.clusters)
    products = []
    terms = []
    for size, score in zip(table.sizes.tolist(), scores, strict=False):
        weight = over(number(size), number(n))
        products.append(times(weight, score.written))
        terms.append(Fraction(size, n) * score.value)
    return [with_dots(products, k), *add_up(terms, k - len(scores), "clusters", value)]


def points_that_count(table: ClusterTable, outlier: Hashable) -> Remark:
    """Say how many points are in clusters, and how many are left out."""
    points = plural(int(table.sizes.sum()), "point")
    clusters = plural(len(table.clusters), "cluster")
    if not table.outliers:
        return Remark(f"{points} in {clusters}.")
    outliers = plural(table.outliers, "outlier")
    return Remark(f"{points} in {clusters}. Left out: {outliers}, labeled {{}}.", names([outlier]))


def plural(count: int, thing: str) -> str:
    """Return "1 point" or "2 points"."""
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def _with_caption(formula: Math, words: str) -> Math:
    return fill(rf"\underbrace{{%s}}_{{\text{{{words}}}}}", f"%s [{words}]", formula)

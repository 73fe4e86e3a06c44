"""Problems on entropy and on the scores of a clustering: lessons 01, 02, 03 and 10."""

import numpy as np

import lecturelib as ll

from .. import worked
from ..common import COUNTED, IN_WEIGHTS, UNWEIGHTED
from .problem import Problem, distinct, equation, listed, over

NATS = "That is in nats. For bits, divide by ln 2."


def entropy(rng: np.random.Generator) -> Problem:
    """Find the entropy of three counts."""
    counts = rng.integers(1, 10, 3).tolist()
    working = worked.entropy_of_counts(counts)
    return Problem(
        f"A bag holds {counts[0]} red, {counts[1]} green and {counts[2]} blue tiles. "
        "What is the entropy of a tile's color, in bits?",
        [working._repr_markdown_()],
        working.value,
        {
            NATS: ll.entropy_of_counts(counts, base=np.e),
            "That uses logarithms to base 10. Use base 2.": ll.entropy_of_counts(counts, base=10),
            "The sign is wrong. Each surprise is log₂(1/p), and not log₂ p.": -working.value,
        },
    )


def clustering_entropy(rng: np.random.Generator) -> Problem:
    """Find the entropy of two clusters of unequal size, beside some outliers."""
    sizes = [int(rng.integers(2, 4)), *rng.permutation(distinct(rng, range(3, 9), 2)).tolist()]
    groups = []
    for size in sizes:
        cats = int(rng.integers(1, size))
        groups.append(["cat"] * cats + ["dog"] * (size - cats))
    clusters = np.repeat([0, 1, 2], sizes).tolist()
    classes = [animal for group in groups for animal in group]

    rows = [f"| {j} | {g.count('cat')} | {g.count('dog')} |" for j, g in enumerate(groups)]
    table = "\n".join(["| Cluster | Cats | Dogs |", "|:-:|:-:|:-:|", *rows])
    working = worked.clustering_entropy(clusters, classes, outlier=0)
    return Problem(
        f"Cluster 0 holds the outliers. What is this clustering's entropy, in bits?\n\n{table}",
        [working._repr_markdown_()],
        working.value,
        {
            NATS: ll.clustering_entropy(clusters, classes, outlier=0, base=np.e),
            COUNTED: ll.clustering_entropy(clusters, classes, outlier=None),
            IN_WEIGHTS: working.value * sum(sizes[1:]) / sum(sizes),
            UNWEIGHTED: float(np.mean([ll.entropy_of_labels(group) for group in groups[1:]])),
        },
    )


def purity(rng: np.random.Generator) -> Problem:
    """Find the purity of two clusters with three classes."""
    counts = rng.integers(0, 10, (2, 3)) + np.eye(2, 3, dtype=int)  # so that no cluster is empty
    largest = counts.max(axis=1)
    sizes = counts.sum(axis=1)
    answer = largest.sum() / sizes.sum()

    rows = [f"| {j} | {listed(row, ' | ')} |" for j, row in enumerate(counts, start=1)]
    table = "\n".join(["| Cluster | Cats | Dogs | Birds |", "|:-:|:-:|:-:|:-:|", *rows])
    quotient = over(listed(largest, " + "), listed(sizes, " + "))
    return Problem(
        f"What is the purity of this clustering, from 0 to 1?\n\n{table}",
        [
            "Add the largest count of each cluster, and divide by the number of points.",
            equation(r"\text{purity}", quotient, result=answer),
        ],
        answer,
        {
            UNWEIGHTED: np.mean(largest / sizes),
            "Take the largest count of each row, and not of each column.": (
                counts.max(axis=0).sum() / sizes.sum()
            ),
        },
    )


def clustering_variance(rng: np.random.Generator) -> Problem:
    """Find the variance of two clusters on a line, in the sample or the population form."""
    first = distinct(rng, range(10), 2)
    second = distinct(rng, range(8, 20), 3)
    second[-1] += -sum(second) % 3  # a whole mean keeps the arithmetic short
    ddof = int(rng.integers(2))
    clusters = [1, 1, 2, 2, 2]
    working = worked.clustering_variance(clusters, first + second, outlier=None, ddof=ddof)
    form, other_form = ("sample", "population") if ddof else ("population", "sample")
    return Problem(
        f"Cluster 1 holds the values {listed(first)}, and cluster 2 holds {listed(second)}. "
        f"What is the variance of this clustering, in the **{form}** form?",
        [working._repr_markdown_()],
        working.value,
        {
            f"That is the {other_form} form. Check what you divide by.": (
                ll.clustering_variance(clusters, first + second, outlier=None, ddof=1 - ddof)
            ),
            UNWEIGHTED: float(np.var(first, ddof=ddof) + np.var(second, ddof=ddof)) / 2,
        },
    )


def share_left(rng: np.random.Generator) -> Problem:
    """Find the share of J that two centers leave on four points."""
    a, b, c, d = distinct(rng, range(0, 21, 2), 4)
    mean = (a + b + c + d) / 4
    left = (a + b) // 2
    right = (c + d) // 2
    with_one = sum((x - mean) ** 2 for x in (a, b, c, d))
    with_two = (b - a) ** 2 // 2 + (d - c) ** 2 // 2
    share = with_two / with_one

    from_mean = " + ".join(f"({x} - {mean:g})^2" for x in (a, b, c, d))
    from_centers = f"({a} - {left})^2 + ({b} - {left})^2 + ({c} - {right})^2 + ({d} - {right})^2"
    return Problem(
        f"The points {listed([a, b, c, d])} are split into the two lowest and the two highest. "
        "What share of $J$ do these two clusters leave, compared with one cluster of all four? "
        "Give a number from 0 to 1.",
        [
            f"One cluster has its center at the mean, {mean:g}.",
            equation("J", from_mean, result=with_one),
            f"The two clusters have their centers at {left} and {right}.",
            equation("J", from_centers, result=with_two),
            equation(r"\text{share left}", over(with_two, f"{with_one:g}"), result=share),
        ],
        share,
        {
            "That is the share that they remove. Take it from 1.": 1 - share,
            "That is J with two centers. Divide it by J with one.": with_two,
        },
    )

"""Problems on the steps of k-means, fuzzy c-means and soft k-means: lessons 04, 05 and 11."""

import numpy as np

import lecturelib as ll

from .problem import Problem, distinct, equation, listed, over, rounded


def k_means_round(rng: np.random.Generator) -> Problem:
    """Assign and average once, on a line, and find J."""
    points = np.array(distinct(rng, range(20), 5))
    centers = points[[0, int(rng.integers(1, 4))]]
    centers[1] += 1 - centers.sum() % 2  # with an odd sum, no point is halfway between them
    v = (points[:, None] - centers) ** 2
    labels = v.argmin(axis=1)
    means = np.array([points[labels == j].mean() for j in (0, 1)])
    objective = np.sum((points - means[labels]) ** 2)

    steps = []
    for j, mean in enumerate(means):
        own = points[labels == j]
        steps.append(f"Nearest to the center {centers[j]}: {listed(own)}. Take the mean.")
        steps.append(equation(f"c_{j + 1}", over(listed(own, " + "), len(own)), result=mean))
    squares = [f"({x} - c_{j + 1})^2" for x, j in zip(points, labels, strict=True)]
    steps.append("Add each point's squared distance from the new center of its cluster.")
    steps.append(equation("J", " + ".join(squares), result=objective))
    return Problem(
        f"k-means has the points {listed(points)} and the centers {listed(centers, ' and ')}. "
        "Assign and average once. Give the two new centers, and $J$ for those centers and "
        "clusters, as a list `[smaller center, larger center, J]`.",
        steps,
        [*means, objective],
        {
            "The centers are right. That J uses the old centers.": [*means, v.min(axis=1).sum()],
            "The centers are right. J is a sum, and not a mean.": [*means, objective / len(points)],
            "The centers are right. Square the distances.": (
                [*means, abs(points - means[labels]).sum()]
            ),
        },
    )


def memberships(rng: np.random.Generator) -> Problem:
    """Find a point's membership in the first of two clusters, at p = 1.5 or 2."""
    v = rng.permutation(distinct(rng, range(1, 10), 2))
    p = float(rng.choice([1.5, 2]))
    exponent = round(1 / (p - 1))
    answer = ll.memberships(v, p=p)[0]

    first, second = (f"1/{each**exponent}" for each in v)
    return Problem(
        f"A point has the **squared** distances {v[0]} and {v[1]} from two centers. What is its "
        f"membership in the first cluster, under fuzzy c-means with $p = {p:g}$?",
        [
            f"Here $1/(p - 1) = {exponent}$, so the memberships are proportional to "
            f"${v[0]}^{{-{exponent}}} = {first}$ and ${v[1]}^{{-{exponent}}} = {second}$.",
            equation(r"\mu_1", over(first, f"{first} + {second}"), result=answer),
        ],
        answer,
        {
            "That is the other cluster's. The nearer center gets the larger share.": 1 - answer,
            "The distances are squared already.": ll.memberships(v**2, p=p)[0],
            "Use the squared distances, and not their roots.": ll.memberships(v**0.5, p=p)[0],
        },
    )


def fuzzy_center(rng: np.random.Generator) -> Problem:
    """Find the center of a fuzzy cluster of three points on a line."""
    points = np.array(distinct(rng, range(1, 13), 3))
    mu = np.array(distinct(rng, range(1, 10), 3))[::-1] / 10
    weights = mu**2
    center = weights @ points / weights.sum()

    products = [rf"{rounded(w)} \times {x}" for w, x in zip(weights, points, strict=True)]
    return Problem(
        f"The points {listed(points)} have the memberships {listed(mu)} in one cluster. "
        "Where does fuzzy c-means with $p = 2$ put that cluster's center?",
        [
            rf"The weights $\mu^2$ are {listed(weights)}. The center is the weighted mean.",
            equation("c", over(" + ".join(products), listed(weights, " + ")), result=center),
        ],
        center,
        {
            "That weights by the memberships. Square them first.": mu @ points / mu.sum(),
            "Divide by the sum of the squared memberships.": weights @ points / mu.sum(),
            "Divide by the sum of the weights, and not by 3.": weights @ points / 3,
        },
    )


def soft_memberships(rng: np.random.Generator) -> Problem:
    """Find a point's membership in the first of two clusters, at a temperature."""
    v = rng.permutation(distinct(rng, range(1, 9), 2))
    temperature = int(rng.integers(2, 6))
    shares = np.exp(-v / temperature)
    answer = shares[0] / shares.sum()

    first, second = (f"e^{{-{each}/{temperature}}}" for each in v)
    return Problem(
        f"A point has the **squared** distances {v[0]} and {v[1]} from two centers. What is its "
        f"membership in the first cluster, under soft k-means with $T = {temperature}$?",
        [
            "The memberships are proportional to $e^{-v/T}$.",
            equation(first, result=shares[0]) + " and " + equation(second, result=shares[1]),
            equation(r"\mu_1", over(first, f"{first} + {second}"), result=answer),
        ],
        answer,
        {
            "That is the other cluster's. Check the minus sign in the exponent.": 1 - answer,
            "Divide by the sum, so that the memberships add up to 1.": shares[0],
            "Divide each squared distance by T.": np.exp(-v[0]) / np.exp(-v).sum(),
        },
    )


def critical_temperature(rng: np.random.Generator) -> Problem:
    """Find the temperature below which centers near the mean of four points move apart."""
    points = np.array(distinct(rng, range(13), 4))
    points[-1] += -points.sum() % 4  # a whole mean keeps the arithmetic short
    mean = points.sum() // 4
    variance = points.var()

    squares = " + ".join(f"({x} - {mean})^2" for x in points)
    return Problem(
        f"Soft k-means has two centers close to the mean of the points {listed(points)}. "
        "Below which temperature do they move apart?",
        [
            f"The mean is {mean}. The critical temperature is twice the population variance.",
            equation(r"\sigma^2", over(squares, 4), result=variance),
            equation("T", rf"2 \times {rounded(variance)}", result=2 * variance),
        ],
        2 * variance,
        {
            "That is the variance. The critical temperature is twice that.": variance,
            "That uses the sample variance. Divide by n.": 2 * points.var(ddof=1),
            "That uses the standard deviation. Use the variance.": 2 * points.std(),
        },
    )

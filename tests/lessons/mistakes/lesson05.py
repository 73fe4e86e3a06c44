"""Wrong and right answers to the exercises of lesson 05."""


def loop(stop, result="centers", rounds=1000):
    """Exercise 5.3 with another rule for stopping."""
    return f"""
def attempt(points, centers, p):
    for _ in range({rounds}):
        memberships = best_memberships(squared_distances(points, centers), p)
        moved = best_centers(points, memberships, p)
        if {stop}:
            break
        centers = moved
    return {result}
check.fuzzy_c_means(attempt)"""


MISTAKES = {
    "square_root": [
        ("check.square_root(1 / 17)", "largest cost"),
        ("check.square_root(0.8)", "other way"),
        ("check.square_root(0)", "costs 4"),
    ],
    "three_centers": [
        ("check.three_centers([4 / 7, 2 / 7, 1 / 7])", "Square them"),
        ("check.three_centers([1, 1 / 4, 1 / 16])", "divide by their sum"),
        ("check.three_centers([1 / 7, 2 / 7, 4 / 7])", "nearest center"),
    ],
    "weighted_center": [
        ("check.weighted_center(4.5 / 1.75)", "weights by µ"),
        ("check.weighted_center(1.625 / 3)", "sum of the weights"),
        ("check.weighted_center(1.625)", "weighted sum"),
        ("check.weighted_center(14 / 3)", "plain mean"),
    ],
    "fuzzy_c_means": [
        (loop("(moved - centers).max() < 1e-9"), "returns [[4.5], [8.5]]"),
        (loop("np.abs(moved - centers).min() < 1e-9"), "largest change"),
        (loop("np.abs(moved - centers).min() < 1e-9", "moved"), "largest change"),
        (loop("(np.abs(moved - centers) < 1e-9).any()"), "largest change"),
        (loop("abs((moved - centers).sum()) < 1e-9"), "largest change"),
        (loop("np.abs(moved - centers).max() < 0.01"), "the right result"),
        (loop("False", rounds=10), "the right result"),
        (
            "check.fuzzy_c_means(lambda x, c, p: "
            "best_centers(x, best_memberships(squared_distances(x, c), p), p))",
            "one round",
        ),
        (
            "check.fuzzy_c_means(lambda x, c, p: ll.fuzzy_c_means(x, len(c), init=c).centers)",
            "p = 2",
        ),
    ],
    "objective": [
        ("check.objective(lambda x, c, m, p: (m * squared_distances(x, c)).sum())", "power p"),
        ("check.objective(lambda x, c, m, p: (m**2 * squared_distances(x, c)).sum())", "p = 2"),
        ("check.objective(lambda x, c, m, p: (m**p * squared_distances(x, c)).sum(1))", "Add them"),
        ("check.objective(lambda x, c, m, p: sum(m**p * squared_distances(x, c)))", "np.sum"),
        ("check.objective(lambda x, c, m, p: ((m * squared_distances(x, c))**p).sum())", "only"),
        ("check.objective(lambda x, c, m, p: (m**p * squared_distances(x, c)).mean())", "mean"),
    ],
    "ninety_percent": [
        ("check.ninety_percent(0.63)", "p − 1"),
        ("check.ninety_percent(1.32)", "squares"),
        ("check.ninety_percent(1.58)", "solve for p"),
        ("check.ninety_percent(2.58)", "upside down"),
        ("check.ninety_percent(2.26)", "squared already"),
    ],
}

EQUIVALENTS = {
    "fuzzy_c_means": [
        loop("np.allclose(moved, centers)", "moved"),
        loop("np.linalg.norm(moved - centers) < 1e-9"),
        loop("False"),
    ],
    "three_centers": [
        "check.three_centers(('16/21', '4/21', '1/21'))",
        "check.three_centers(np.array([0.762, 0.19, 0.048]))",
    ],
    "weighted_center": ["check.weighted_center(sp.Rational(26, 21))"],
    "ninety_percent": ["check.ninety_percent(1.63)", "check.ninety_percent(1 + sp.log(2, 3))"],
}

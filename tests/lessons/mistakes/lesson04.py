"""Wrong and right answers to the exercises of lesson 04."""


def loop(stop, rounds=1000):
    """Exercise 4.2 with another rule for stopping."""
    return f"""
def attempt(points, centers):
    for _ in range({rounds}):
        moved = average(points, assign(points, centers), len(centers))
        if {stop}:
            break
        centers = moved
    return moved
check.k_means(attempt)"""


MISTAKES = {
    "by_hand": [
        ("check.by_hand([1, 9.75])", "after one round"),
        ("check.by_hand([9, 31])", "sums"),
        ("check.by_hand([[1, 3, 5], [14, 17]])", "not their clusters"),
    ],
    "k_means": [
        (loop("(moved == centers).any()"), "the right result"),
        (loop("(moved == centers).all(axis=1).any()"), "the right result"),
        (loop("(moved - centers).max() <= 0"), "the right result"),
        (loop("False", rounds=10), "the right result"),
        ("check.k_means(lambda x, c: c)", "starting centers"),
        ("check.k_means(lambda x, c: average(x, assign(x, c), len(c)))", "one round"),
        (
            "check.k_means(lambda x, c: ((r := ll.k_means(x, len(c), init=c)).centers, r.labels))",
            "centers alone",
        ),
    ],
    "no_square": [
        ("check.no_square(10)", "the mean"),
        ("check.no_square(44)", "least sum"),
        ("check.no_square(18.5)", "Move left"),
    ],
    "trap": [
        ("check.trap([[0, 0], [4, 1]])", "finds the best"),
        ("check.trap([[2, 0], [90, 90]])", "gets no point"),
        ("check.trap([[0, '1/2'], [4, '1/2']])", "finds the best"),
        ("check.trap([2, 0])", "two centers"),
    ],
    "second_center": [
        ("check.second_center(8 / 13)", "squared distance"),
        ("check.second_center(1)", "not certain"),
        ("check.second_center(1 / 4)", "all four"),
    ],
    "repaint": [
        ("check.repaint(assign)", "labels"),
        ("check.repaint(lambda x, c: c[squared_distances(x, c).argmax(axis=1)])", "farthest"),
        ("check.repaint(lambda x, c: c[abs(x[:, None] - c).sum(2).argmin(1)])", "squares"),
    ],
}

EQUIVALENTS = {
    "k_means": [
        loop("np.allclose(moved, centers)"),
        loop("False", rounds=100),
        "check.k_means(lambda x, c: ll.k_means(x, len(c), init=c).centers.tolist())",
    ],
    "by_hand": [
        "check.by_hand((15.5, 3))",
        "check.by_hand(['31/2', 3])",
        "check.by_hand(np.array([[3], [15.5]]))",
    ],
    "trap": ["check.trap([(0, 0), (0, 1)])", "check.trap([['1/2', 0], ['1/2', 1]])"],
    "second_center": ["check.second_center('64/81')", "check.second_center(0.79)"],
    "repaint": [
        "check.repaint(lambda x, c: [min(c, key=lambda a: np.linalg.norm(a - b)) for b in x])"
    ],
}

"""Wrong and right answers to the exercises of lesson 11."""


def count(others="centers[:j]", far="(np.linalg.norm(differences, axis=1) >= gap).all()"):
    """Exercise 11.4, comparing each row with `others` by the test `far`."""
    return f"""
def attempt(centers, gap):
    counted = []
    for j, center in enumerate(centers):
        differences = {others} - center
        if {far}:
            counted.append(j)
    return len(counted)
check.distinct(attempt)"""


MISTAKES = {
    "three_clusters": [
        ("check.three_clusters(0.607)", "sum of all three"),
        ("check.three_clusters(0.140)", "minus sign"),
        ("check.three_clusters(0.705)", "T = 2"),
        ("check.three_clusters(0.817)", "squared already"),
        ("check.three_clusters(4 / 7)", "fuzzy c-means"),
    ],
    "soft_objective": [
        ("check.soft_objective(lambda v, m, T: np.sum(m * v - T * m * np.log(m)))", "subtract"),
        ("check.soft_objective(lambda v, m, T: np.sum(m * v + T * m * np.log2(m)))", "bits"),
        ("check.soft_objective(lambda v, m, T: np.sum(m**2 * v + T * m * np.log(m)))", "µ²"),
    ],
    "critical": [
        ("check.critical(12.5)", "twice"),
        ("check.critical(100 / 3)", "sample variance"),
        ("check.critical(43)", "Subtract the mean"),
    ],
    "distinct": [
        ("check.distinct(lambda c, gap: len(np.unique(c, axis=0)))", "count as one"),
        (count("centers[counted]"), "did not count"),
        (count("centers[:j][-1:]"), "just before"),
        (count("centers[:j][:1]"), "the right result"),
        (count("centers[j + 1 :]"), "the right result"),
        (count(far="((differences**2).sum(axis=1) >= gap).all()"), "square"),
        (count(far="(np.linalg.norm(differences, axis=1) > gap).all()"), "the right result"),
        (count(far="(abs(differences).sum(axis=1) >= gap).all()"), "the right result"),
        (count(far="(abs(differences) >= gap).any(axis=1).all()"), "the right result"),
    ],
    "no_direction": [("check.no_direction(0.1)", "That is λ")],
}

EQUIVALENTS = {
    "distinct": [count(far="((differences**2).sum(axis=1) >= gap**2).all()")],
    "three_clusters": ['check.three_clusters("54.7%")'],
    "no_direction": ['check.no_direction("5/4")'],
}

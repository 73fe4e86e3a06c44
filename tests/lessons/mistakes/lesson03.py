"""Wrong and right answers to the exercises of lesson 03."""

MISTAKES = {
    "find_the_slip": [
        ("check.find_the_slip(2, 0.625)", "Step 2 is right"),
        ("check.find_the_slip(3, 0.667)", "printed value"),
        ("check.find_the_slip(3, 0.625)", "population form"),
        ("check.find_the_slip(5 / 6, 3)", "number of a step"),
    ],
    "by_hand": [
        ("check.by_hand(20 / 6)", "population form"),
        ("check.by_hand(31 / 8)", "still in the weights"),
        ("check.by_hand(931 / 8)", "outliers were counted"),
        ("check.by_hand(11 / 3)", "plain mean"),
        ("check.by_hand(31 / 5)", "cluster of one"),
    ],
    "worse_split": [
        ("check.worse_split([0, 1], [8, 9])", "more alike"),
        ("check.worse_split([2, 2], [2, 2])", "some spread"),
    ],
    "between_part": [
        ("check.between_part(lambda n, c: np.var(c))", "plain mean"),
        ("check.between_part(lambda n, c: sum(n * (c - n @ c / sum(n)) ** 2))", "Divide it by n"),
        ("check.between_part(lambda n, c: sum(n * (c - c.mean()) ** 2) / sum(n))", "overall mean"),
    ],
    "kilograms": [
        ("check.kilograms('body mass')", "square of the unit"),
        ("check.kilograms('bill length')", "Compare"),
    ],
    "my_objective": [
        (
            "def to_nearest(labels, x):\n"
            "    centers = [x[labels == j].mean(axis=0) for j in np.unique(labels)]\n"
            "    return ((x[:, None] - centers) ** 2).sum(axis=2).min(axis=1).sum()\n"
            "check.my_objective(to_nearest)",
            "the right result",
        ),
        (
            "check.my_objective(lambda c, x: ll.clustering_variance(c, x, outlier=None, ddof=0))",
            "J is the sum",
        ),
        (
            "check.my_objective(lambda c, x: sum(x[c == j].var() * x[c == j].size for j in {*c}))",
            "axis=0",
        ),
        (
            "check.my_objective(lambda c, x: sum(np.linalg.norm(p - x[c == j].mean(axis=0)) "
            "for j, p in zip(c, x)))",
            "Square each",
        ),
        (
            "check.my_objective(lambda c, x: sum(x[c == j].var(axis=0).sum() * sum(c == j) "
            "for j in {*c} - {0}))",
            "Label 0",
        ),
    ],
}

EQUIVALENTS = {
    "find_the_slip": [
        "check.find_the_slip('3', '5/6')",
        "check.find_the_slip(3, 0.5 * 1.667)",
        "check.find_the_slip('Step 3', 0.833)",
    ],
    "worse_split": [
        "check.worse_split((1, 5, 9), np.array([2, 8.5]))",
        "check.worse_split({1, 5}, {2, 4})",
    ],
    "kilograms": ["check.kilograms('Flipper')", "check.kilograms('flipper length')"],
}

"""Wrong and right answers to the exercises of the primer."""

MISTAKES = {
    "spread": [
        ("check.spread((bills - bills.mean()).sum() ** 2)", "cancel"),
        ("check.spread((bills - bills.mean()) ** 2)", "Add them up"),
    ],
    "group_mean": [
        ("check.group_mean(lambda x, y, label: x.mean())", "mask"),
        ("check.group_mean(lambda x, y, label: np.median(x[y == label]))", "the right result"),
        ("check.group_mean(lambda x, y, label: x[y == label].sum() / 2)", "the right result"),
    ],
    "nearest_shop": [
        ("check.nearest_shop([1, 0])", "other axis"),
        ("check.nearest_shop([1, 2, 3])", "argmin"),
    ],
    "rescaled": [
        ("check.rescaled(lambda x: (x - x.min()) / (x.max() - x.min()))", "axis"),
        ("check.rescaled(lambda x: (x - x[0]) / (x[-1] - x[0]))", "the right result"),
    ],
    "from_own_center": [("check.from_own_center(centers[labels] - points)", "center minus")],
    "weighted_bird": [
        ("check.weighted_bird([200, 940])", "weighted sum"),
        ("check.weighted_bird([50, 235])", "number of birds"),
    ],
}

EQUIVALENTS = {
    "nearest_shop": ["check.nearest_shop((1, 0, 1))"],
    "weighted_bird": ['check.weighted_bird(["40 mm", "188 mm"])'],
}

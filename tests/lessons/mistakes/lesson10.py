DISTANCES = "np.linalg.norm(x[:, None] - c, axis=2)"
ALL_BUT_THE_FIRST = "np.c_[x[:, 0], rng.permuted(x[:, 1:], axis=0)]"

MISTAKES = {
    "shuffle_columns": [
        ("check.shuffle_columns(lambda x, rng: rng.permutation(x))", "still go together"),
        ("check.shuffle_columns(lambda x, rng: rng.permuted(x, axis=1))", "its own column"),
        ("check.shuffle_columns(lambda x, rng: rng.permuted(x.T, axis=1))", "same shape"),
        ("check.shuffle_columns(lambda x, rng: rng.permuted(x, axis=0, out=x))", "a copy"),
        (f"check.shuffle_columns(lambda x, rng: {ALL_BUT_THE_FIRST})", "still in order"),
        ("check.shuffle_columns(lambda x, rng: rng.shuffle(x))", "ends without return"),
    ],
    "plain_distances": [
        (f"check.plain_distances(lambda x, c: ({DISTANCES} ** 2).min(axis=1).sum())", "That is J"),
        (f"check.plain_distances(lambda x, c: {DISTANCES}.sum())", "only the nearest"),
        (f"check.plain_distances(lambda x, c: {DISTANCES}.min(axis=0).sum())", "nearest point"),
        (f"check.plain_distances(lambda x, c: {DISTANCES}.max(axis=1).sum())", "farthest"),
        (f"check.plain_distances(lambda x, c: {DISTANCES}.min(axis=1).mean())", "the mean"),
        (f"check.plain_distances(lambda x, c: {DISTANCES}[:, :2].min(1).sum())", "right result"),
        ("check.plain_distances(lambda x, c: abs(x[:, None] - c).sum(2).min(1).sum())", "Euclid"),
    ],
    "raw_units": [("check.raw_units(0.19)", "standardized"), ("check.raw_units(0.620)", "nats")],
    "one_test": [
        ("check.one_test('magnesium')", "highest"),
        ("check.one_test('proline')", "widest"),
        ("check.one_test(6)", "in quotes"),
        ("check.one_test('flavonoids')", "Give one of"),
    ],
    "missing_code": [
        ("check.missing_code(1)", "leave the first wine out"),
        ("check.missing_code(wine.points[1:, 0].std())", "own units"),
    ],
}

EQUIVALENTS = {
    "shuffle_columns": ["check.shuffle_columns(lambda x, rng: rng.permuted(x, axis=0))"],
    "one_test": ["check.one_test(' Flavanoids')"],
    "missing_code": ["check.missing_code(0.011)"],
}

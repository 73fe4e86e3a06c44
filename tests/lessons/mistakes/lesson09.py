NORMAL = "rng.normal(size=shape)"


def rescaled(draw):
    """A check of the neighborhood that rescales each row of `draw` to the length `radius`."""
    return f"""
def attempt(radius, shape, step, rng):
    rows = {draw}
    return radius * rows / np.sqrt((rows**2).sum(axis=1))[:, None]
check.sphere(attempt)"""


MISTAKES = {
    "climbs_needed": [
        ("check.climbs_needed(1600)", "two of them"),
        ("check.climbs_needed(3200)", "squared too"),
        ("check.climbs_needed(6147)", "1.96"),
        ("check.climbs_needed(25600)", "half of the bar"),
        ("check.climbs_needed(0.64)", "is 0.01"),
    ],
    "restarts": [
        ("check.restarts(lambda r, c: np.log(1 - c) / np.log(1 - r))", "round up"),
        ("check.restarts(lambda r, c: np.log(1 - c) // np.log(1 - r))", "Rounding down"),
        ("check.restarts(lambda r, c: np.log(1 - c) // np.log(1 - r) + 1)", "whole number"),
        ("check.restarts(lambda r, c: round(np.log(1 - c) / np.log(1 - r)))", "nearest"),
        (
            "check.restarts(lambda r, c: min(t for t in range(999) if (1 - r) ** t < 1 - c))",
            "enough",
        ),
        ("check.restarts(lambda r, c: np.ceil(c / r))", "do not add"),
    ],
    "sphere": [
        ("check.sphere(ll.neighborhoods.ball)", "length radius"),
        ("check.sphere(one_axis)", "length radius"),
        (rescaled("rng.uniform(-1, 1, shape)"), "favors its corners"),
        (rescaled("abs(rng.normal(size=shape))"), "more often than others"),
        (rescaled(f"abs({NORMAL}) * rng.choice([-1, 1], (shape[0], 1))"), "more often"),  # octants
        (rescaled(f"{NORMAL} * np.linspace(1, 1.3, shape[1])"), "often"),
        (rescaled(f"{NORMAL} + 0.5 * rng.normal(size=(shape[0], 1))"), "more often"),
        (rescaled(f"np.sign({NORMAL})"), "more often"),
        (rescaled("one_axis(1, shape, step, rng)"), "more often"),
        (rescaled(f"{NORMAL}[:20].repeat(shape[0] // 20, axis=0)"), "more often"),
    ],
    "corner": [
        ("check.corner(1 / 16)", "one neighbor"),
        ("check.corner(0.545)", "on their walls already"),
        ("check.corner(50 / 16)", "expected number"),
        ("check.corner(100 * (1 - (15 / 16) ** 50))", "percentage"),
        ("check.corner(0.999)", "only a quarter"),
    ],
    "tuned": [
        ("check.tuned(race, dict(samples=7))", "short ones to finish"),
        ("check.tuned(race, dict(samples=5, neighborhood=ll.neighborhoods.ball))", "short ones"),
        ("check.tuned(race, dict(neighborhood=ll.neighborhoods.shrinking))", "too few rounds"),
        ("check.tuned(race, dict(samples=7, radius=0.05))", "radius stays"),
    ],
}

EQUIVALENTS = {
    "climbs_needed": ["check.climbs_needed(6400)", "check.climbs_needed('6400')"],
    "restarts": [
        "check.restarts(lambda r, c: np.ceil(np.log1p(-c) / np.log1p(-r)))",
        "check.restarts(lambda r, c: min(k for k in range(999) if 1 - (1 - r) ** k >= c))",
    ],
    "sphere": [
        rescaled("ll.neighborhoods.ball(1, shape, step, rng)"),
        rescaled("np.random.default_rng(5).normal(size=shape)"),
    ],
    "corner": ["check.corner(0.96)"],
    "tuned": ["check.tuned(race, dict(samples=12, neighborhood=ll.neighborhoods.shrinking))"],
}

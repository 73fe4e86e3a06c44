MISTAKES = {
    "cauchy": [
        ("check.cauchy(2.5)", "g(1) to be 2"),
        ("check.cauchy(15 / 8)", "Three copies"),
    ],
    "needs_continuity": [
        ("check.needs_continuity(['b', 'c', 'd'])", "22/7"),
        ("check.needs_continuity(['a', 'b'])", "Name the others"),
        ("check.needs_continuity('d')", "root of 2"),
    ],
    "cutoff": [
        ("check.cutoff(1.72)", "slope"),
        ("check.cutoff(0.37)", "near over far"),
    ],
    "far_share": [
        ("check.far_share(lambda near, far: (2 * near - far) / (near + far))", "negative"),
    ],
    "own_rival": [
        ("check.own_rival(lambda mu: mu**3)", "a power"),
        ("check.own_rival(polynomial)", "flatter"),
        ("check.own_rival(lambda mu: mu**2 + mu**3)", "steeper"),
        ("check.own_rival(lambda mu: np.exp(2.4 * mu) - 1)", "sp.exp"),
        ("check.own_rival(lambda mu: sp.log(1 + mu))", "convex"),
        ("check.own_rival(lambda mu: None)", "return"),
    ],
    "penguin_bound": [
        ("check.penguin_bound(strongest_share(penguins.points))", "Standardize"),
        ("check.penguin_bound(strongest_share(points))", "all four"),
    ],
}

EQUIVALENTS = {
    "cauchy": ["check.cauchy('5/6')", "check.cauchy(0.833)"],
    "needs_continuity": [
        "check.needs_continuity('D, c')",
        "check.needs_continuity({'d', 'c'})",
        "check.needs_continuity(['(c)', '(d)'])",
    ],
    "cutoff": ["check.cutoff(2.72)", "check.cutoff(sp.E)"],
    "own_rival": [
        "check.own_rival(lambda mu: sp.exp(2.4 * mu) - 1)",
        "check.own_rival(lambda mu: mu**2 + 0.2 * mu)",
    ],
}

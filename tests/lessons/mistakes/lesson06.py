LINE = "'Functional equation'"

MISTAKES = {
    "new_cluster": [
        ("check.new_cluster([0.475, 0.275])", "same amount"),
        ("check.new_cluster([0.48, 0.32])", "do not sum to 1"),
        ("check.new_cluster([0.8, 0.533])", "must shrink"),
        ("check.new_cluster([0.15, 0.1])", "given up"),
        ("check.new_cluster([0.45, 0.3, 0.25])", "Leave out"),
    ],
    "cost_ratio": [
        ("check.cost_ratio(lambda f, a, b, c: f(c * a) / f(c * b))", "weights alone"),
        ("check.cost_ratio(lambda f, a, b, c: f(c*b) * f(a) / f(c*a) / f(b))", "upside down"),
        ("check.cost_ratio(lambda f, a, b, c: c * f(a) * f(b) / (c * f(b) * f(a)))", "always 1"),
        ("check.cost_ratio(lambda f, a, b, c: f(c*a) * f(a) / f(c*b) / f(b))", "do not tie"),
    ],
    "elasticity": [
        ("check.elasticity((2 * mu + 3 * mu**2) / (mu**2 + mu**3))", "factor µ"),
        ("check.elasticity(2 * mu**2 + 3 * mu**3)", "Divide it by f"),
        ("check.elasticity(2 * mu + 3 * mu**2)", "Multiply it by µ"),
    ],
    "growth_factor": [
        ("check.growth_factor(5 * c**3)", "cancels"),
        ("check.growth_factor(3 * c**2)", "derivative"),
        ("check.growth_factor(c ** sp.Symbol('p'))", "What is p"),
        ("check.growth_factor(3)", "That is p"),
    ],
    "first_wrong_line": [
        ("check.first_wrong_line(1)", "correct"),
        ("check.first_wrong_line(3)", "earlier"),
    ],
    "missing_step": [
        (f"check.missing_step(differentiate(substitute({LINE}, {{mu: 1}}), mu))", "0 = 0"),
        (f"check.missing_step(differentiate({LINE}, c))", "does not give the claim"),
        (f"check.missing_step(substitute(differentiate({LINE}, mu), {{mu: 0}}))", "(0, 1]"),
        (f"check.missing_step(substitute({LINE}, {{f(mu): 1}}))", "not a variable"),
        ("check.missing_step(differentiate('Requirement', mu1))", "cannot vary freely"),
        ("check.missing_step('Exponentiate')", "No accepted line"),
        (f"check.missing_step(substitute({LINE}, mu, 1))", "substitute(line, values)"),
        (f"check.missing_step(differentiate({LINE}, 'mu'))", "no quotes"),
    ],
    "delete_cluster": [
        ("check.delete_cluster(lambda rows, j: np.delete(rows, j, axis=1))", "rescale each row"),
    ],
}

EQUIVALENTS = {
    "new_cluster": ["check.new_cluster(('9/20', '3/10'))"],
    "elasticity": [
        "check.elasticity(3 - 1 / (1 + mu))",
        "check.elasticity('(2 + 3*mu) / (1 + mu)')",
        "check.elasticity(lambda mu: (2 + 3 * mu) / (1 + mu))",
    ],
    "growth_factor": [
        "check.growth_factor(5 * (c * mu)**3 / (5 * mu**3))",
        "check.growth_factor(sp.Eq(sp.Function('r')(c), c**3))",
    ],
    "first_wrong_line": ["check.first_wrong_line('2')", "check.first_wrong_line('line 2')"],
    "missing_step": [
        "check.missing_step(substitute(differentiate("
        f"substitute({LINE}, {{c: mu, mu: c}}), mu), {{mu: 1}}))"
    ],
}

"""Problems on weight functions: lessons 06 and 07."""

import numpy as np

from .problem import Problem, equation, over, rounded


def elasticity(rng: np.random.Generator) -> Problem:
    """Find the elasticity of a weight function that is no power."""
    a = int(rng.integers(2, 10))
    power = int(rng.integers(2, 4))
    mu = float(rng.choice([0.2, 0.4, 0.5, 0.6, 0.8]))
    value = a * mu + mu**power
    slope = a + power * mu ** (power - 1)
    answer = mu * slope / value

    quotient = over(rf"{mu} \times {rounded(slope)}", rounded(value))
    return Problem(
        rf"What is the elasticity of $f(\mu) = {a}\mu + \mu^{power}$ at $\mu = {mu}$?",
        [
            equation(f"f({mu})", rf"{a} \times {mu} + {mu}^{power}", result=value),
            equation(f"f'({mu})", rf"{a} + {power} \times {mu}^{power - 1}", result=slope),
            equation(over(r"\mu f'(\mu)", r"f(\mu)"), quotient, result=answer),
        ],
        answer,
        {
            "That is f′/f. Multiply it by µ.": slope / value,
            "That is µf′. Divide it by f.": mu * slope,
            "That is upside down: f goes below the bar.": 1 / answer,
        },
    )


def cauchy(rng: np.random.Generator) -> Problem:
    """Find one value of an additive function from another."""
    known = int(rng.integers(2, 8))
    value = known + int(rng.integers(1, 9))
    n = int(rng.choice([3, 5, 7]))
    m = n + int(rng.integers(1, n))
    answer = m / n * value / known
    return Problem(
        rf"For all $s, t \ge 0$, a function has $g(s + t) = g(s) + g(t)$. "
        f"If $g({known}) = {value}$, what is $g({m}/{n})$?",
        [
            f"Adding 1 again and again gives $g({known}) = {known} g(1)$.",
            equation("g(1)", over(value, known), result=value / known),
            f"In the same way, ${n} g({m}/{n}) = g({m}) = {m} g(1)$.",
            equation(f"g({m}/{n})", rf"{over(m, n)} \times {over(value, known)}", result=answer),
        ],
        answer,
        {
            f"The value {value} is g({known}). Find g(1) first.": m / n * value,
            f"g(1) is {value}/{known}, and not {known}/{value}.": m / n * known / value,
        },
    )


def collapse_bound(rng: np.random.Generator) -> Problem:
    """Find the exponent above which the mean attracts the centers that come near it."""
    share = int(rng.integers(10, 46)) / 100
    bound = 1 / (1 - 2 * share)
    return Problem(
        rf"The strongest direction of some data has the share $\lambda_{{\max}} = {share}$. "
        "Above which exponent $p$ does the mean attract centers that are all near it?",
        [
            "The share is below one half, so there is such an exponent.",
            equation("p", over(1, rf"1 - 2 \times {share}"), result=bound),
        ],
        bound,
        {"The share is doubled before it is taken from 1.": 1 / (1 - share)},
    )

"""What the checker says of random formulas and random proofs holds in numbers."""

import random
from contextlib import suppress

import mpmath
import pytest
import sympy as sp
from sympy import Rational, exp, log

from lecturelib.proof import derive, ranges
from lecturelib.proof.facts import REQUIREMENT, Known
from lecturelib.proof.language import C, Language, Rejected, f_prime, g, p, r
from lecturelib.proof.ranges import RANGES, Range, c, f, m, mu, mu1, n, signs, t, v1, within
from lecturelib.proof.rules import (
    add,
    apply,
    conclude,
    differentiate,
    divide,
    multiply,
    rescale,
    rewrite,
    substitute,
    suppose,
)

pytestmark = pytest.mark.slow

# The closed ends of each range, and values near its open ends.
VALUES = {
    Range.UNIT: [1, 1, Rational(1, 2), Rational(1, 70)],
    Range.POSITIVE: [1, 2, Rational(1, 30), 9],
    Range.NONNEGATIVE: [0, 0, 1, Rational(5, 2)],
    Range.REAL: [0, -2, Rational(1, 2), 3],
    Range.FROM_0: [0, 1, 2],
    Range.FROM_1: [1, 3],
}
LEAVES = (*RANGES, mu, c, p, C, 0, 1, 2, -1, Rational(1, 2))
ROUNDING = 1e-40
HOLDS = {
    Range.UNIT: lambda x: x > 0 and x - 1 <= ROUNDING,
    Range.POSITIVE: lambda x: x > 0,
    Range.NONNEGATIVE: lambda x: x >= -ROUNDING,
    Range.REAL: mpmath.isfinite,
    Range.FROM_0: lambda x: x >= 0 and x == int(x),
    Range.FROM_1: lambda x: x >= 1 and x == int(x),
}


def random_formula(rng, depth, leaves=LEAVES):
    if depth == 0:
        return sp.sympify(rng.choice(leaves))
    x = random_formula(rng, depth - 1, leaves)
    y = random_formula(rng, rng.randrange(depth), leaves)
    function = rng.choice([f, r, g, exp, log])
    return rng.choice([x + y, x - y, x * y, x / y, x / (x + y), x**y, function(x)])


def in_numbers(rng, formulas):
    """The formulas at one random point, for one random power f, which meets the requirement."""
    point = {x: sp.sympify(rng.choice(VALUES[where])) for x, where in RANGES.items()}
    exponent = rng.choice([2, 0, -1, mpmath.mpf(0.5)])

    def weight(x):
        assert HOLDS[Range.UNIT](x)
        return 1.5 * x**exponent

    operations = {
        sp.Add: lambda *terms: mpmath.fsum(terms),
        sp.Mul: lambda *factors: mpmath.fprod(factors),
        sp.Pow: mpmath.power,
        ranges.exp: mpmath.exp,
        ranges.log: mpmath.log,
        f: weight,
        f_prime: lambda x: exponent * weight(x) / x,
    }

    def value(x):
        x = point.get(x, x)
        if x.is_Rational:
            return mpmath.mpf(x.p) / x.q
        return operations[x.func](*map(value, x.args))

    return [value(x) for x in formulas]


@pytest.fixture(autouse=True)
def sixty_digits():
    with mpmath.workdps(60):
        yield


@pytest.mark.parametrize("leaves", [LEAVES, (mu, c, t, m, n, 1, 1, 2)])
def test_a_formula_that_is_read_has_a_value_with_its_signs_and_ranges(leaves, seed=0):
    rng = random.Random(seed)
    formulas = []
    for _ in range(300):
        with suppress(Rejected):
            formulas.append(Language(True).read(random_formula(rng, 2, leaves)))
    for formula in formulas:
        claimed = [where for where in Range if within(formula, where)]
        for _ in range(5):
            [value] = in_numbers(rng, [formula])
            assert all(HOLDS[where](value) for where in claimed), formula
            is_rounding = abs(value) < ROUNDING and 0 in signs(formula)
            assert is_rounding or int(mpmath.sign(value)) in signs(formula), formula
    assert len(formulas) > 60


def random_line(rng, depth):
    x = rng.choice([mu, c, mu1, v1, t])
    formula = random_formula(rng, rng.randrange(2))
    if depth == 0:
        left = rng.choice([x, x, f(mu), r(c), p, t * f(c), 2])
        supposed = suppose(sp.Eq(left, formula, evaluate=False))
        rescaled = rescale(mu / 2, c / 2, formula)
        return rng.choice(
            ["Requirement", "Functional equation", "Exponentiate", supposed, rescaled]
        )
    line = random_line(rng, depth - 1)
    other = random_line(rng, rng.randrange(depth))
    return rng.choice(
        [
            *[substitute(line, {x: formula}), divide(line, formula), multiply(line, formula)],
            *[differentiate(line, x), apply(line, rng.choice([log, f, g])), conclude(line)],
            *[add(line, other), rewrite(line, other), rewrite(other, line)],
        ]
    )


def test_what_random_rules_give_is_true_of_a_power(seed=0):
    rng = random.Random(seed)
    claims = {step.name: step.claim for step in derive()} | {"Requirement": REQUIREMENT}
    facts = {name: Known(True, {}).statement(claim) for name, claim in claims.items()}
    results = []
    for _ in range(600):
        with suppress(Rejected):
            results.append(Known(True, facts).fact(random_line(rng, 2)))
    tested = 0
    for fact in results * 10:
        left, right, *premises = in_numbers(rng, [fact.left, fact.right, *fact.premises])
        if not any(premises):
            assert mpmath.almosteq(left, right, ROUNDING), fact
            tested += 1
    assert tested > 300

"""True steps that a student will try are verified, and a wrong call gets a plain message."""

import inspect
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from sympy import Implies, Rational, exp, log

from lecturelib.proof import Proof, Step, derive, derive_continuous
from lecturelib.proof.facts import requirement
from lecturelib.proof.language import C, g, p, r
from lecturelib.proof.ranges import c, f, m, mu, mu1, mu2, n, s, t, v1, v2
from lecturelib.proof.rules import (
    add,
    apply,
    conclude,
    differentiate,
    divide,
    induct,
    integrate,
    multiply,
    rescale,
    rewrite,
    substitute,
    suppose,
    take_limit,
)

SMOOTH = derive()
CONTINUOUS = derive_continuous()
FUNCTIONAL = "Functional equation"
HALF = Rational(1, 2)
ZERO = log(2) + log(3) - log(6)


def eq(left, right):
    return sp.Eq(left, right, evaluate=False)


def attempt(claim, rule, proof=SMOOTH):
    return proof.then(Step("Attempt", claim, rule))[-1]


@pytest.mark.parametrize(
    "x",
    [
        *[1 / n, n / (n + 1), 1 / (m + 1), (m + 1) / (m + n), HALF**n, Fraction(3, 4)],
        *[mu1 / (mu1 + mu2), mu1 / (mu1 + mu2 + c), c * v1 / (v1 + v2), f(c) / (f(c) + f(mu1))],
        *[(1 + c) / 2, (mu1 + mu2) / 2, 1 - c / 2, 1 / (1 + t), c**2 / (c**2 + mu1**2)],
        *[(1 + exp(-t)) / 2, sp.sqrt(c), c**t, np.int64(1)],
    ],
    ids=str,
)
def test_a_membership_is_seen_to_be_one(x):
    claim = eq(f(x * mu), r(x) * f(mu))
    assert attempt(claim, substitute(FUNCTIONAL, {c: x}), Proof(SMOOTH[:2])).verified


@pytest.mark.parametrize("x", [m + n, m * n, n - 1, n**2 - n, (2 * m + 2) ** 2, 7], ids=str)
def test_a_whole_number_is_seen_to_be_one(x):
    claim = eq(g(x * t), x * g(t))
    assert attempt(claim, substitute("Whole multiples", {m: x}), CONTINUOUS).verified


@pytest.mark.parametrize(
    ("first", "second", "by"),
    [(HALF, HALF / 2, Rational(4, 3)), (mu1, mu2, 1 / (mu1 + mu2)), (c * mu1, c * mu2, 1 / c)],
    ids=str,
)
def test_a_factor_above_1_keeps_a_tie(first, second, by):
    before = sp.Eq(f(first) * v1, f(second) * v2)
    after = sp.Eq(f(by * first) * v1, f(by * second) * v2)
    assert attempt(Implies(before, after), rescale(first, second, by)).verified


def test_factors_above_1_need_no_further_assumption():
    """Any pair of memberships, and any rescaling of it, are µ(µ₁, µ₂) and c(µ₁, µ₂)."""
    claim = requirement(f, mu * mu1, mu * mu2, c / mu)
    tie = suppose(claim.args[0])
    for x in (mu1, mu2):
        tie = rewrite(tie, substitute(FUNCTIONAL, {c: mu, mu: x}))
    rescaled = conclude("Requirement", divide(tie, r(mu)))
    assert attempt(claim, rescaled).verified


MULTIPLE = sp.Eq(g(m * t), m * g(t))
AT_C = substitute("Exponentiate", {mu: c})
REWRITES = {
    "f by its formula": (
        eq(f(c * mu), r(c) * C * mu**p),
        rewrite(FUNCTIONAL, "Exponentiate"),
    ),
    "r by its formula": (
        eq(f(c * mu), c**p * f(mu)),
        rewrite(FUNCTIONAL, divide(AT_C, C)),
    ),
    "g in the induction step": (
        Implies(MULTIPLE, eq(g((m + 1) * t), (m + 1) * g(t))),
        rewrite(substitute("Cauchy's equation", {s: m * t}), suppose(MULTIPLE)),
    ),
    "g by its formula": (
        eq(g(s + t), g(s) + t * g(1)),
        rewrite("Cauchy's equation", "Limit"),
    ),
    "a variable inside f": (
        Implies(eq(mu, c), eq(f(c**2), r(c) * f(c))),
        rewrite(FUNCTIONAL, suppose(eq(mu, c))),
    ),
    "p by a number": (
        Implies(eq(p, 2), eq(f(mu), C * mu**2)),
        rewrite("Exponentiate", suppose(eq(p, 2))),
    ),
    "f of both sides": (
        Implies(eq(mu1, mu2), eq(f(mu1), f(mu2))),
        apply(suppose(eq(mu1, mu2)), f),
    ),
}


@pytest.mark.parametrize("name", REWRITES)
def test_equals_replace_equals(name):
    proof = CONTINUOUS if name.startswith("g") else SMOOTH
    step = attempt(*REWRITES[name], proof)
    assert step.verified, step


def test_the_constant_can_be_taken_as_1_in_the_way_that_the_docs_give():
    claim = Implies(eq(C, 1), eq(f(mu), mu**p))
    assert attempt(claim, add("Exponentiate", multiply(suppose(eq(C, 1)), mu**p))).verified


def test_a_limit_may_hold_other_variables():
    claim = eq(g(t) + g(s), t * g(1) + g(s))
    assert attempt(claim, take_limit("Fractions", claim), CONTINUOUS).verified


def test_a_premise_that_a_line_shows_can_be_dropped():
    tie = {mu1: c * mu, mu2: mu, v1: 1, v2: r(c), c: Rational(1, 2)}
    rule = conclude(substitute("Requirement", tie), FUNCTIONAL)
    assert (
        Proof(SMOOTH[:2])
        .then(Step("Halved", eq(f(c * mu / 2), r(c) * f(mu / 2)), rule))[-1]
        .verified
    )


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (ZERO, 0),
        (log(Rational(3, 4) * mu), log(3) - 2 * log(2) + log(mu)),
        (Rational(1, 4) ** p, 2 ** (-2 * p)),
        (f(sp.sqrt(mu) * sp.sqrt(c)), f(exp(log(c * mu) / 2))),
        (log(sp.E * mu**p), 1 + p * log(mu)),
        (sp.Derivative(sp.sqrt(1 + t), t), 1 / (2 * sp.sqrt(1 + t))),
        (g(0), 0),
    ],
    ids=str,
)
def test_the_laws_of_powers_and_logarithms_count_as_algebra(left, right):
    assert Proof([Step("Law", eq(left, right))])[0].verified


WRONG_CALLS = [
    (substitute(FUNCTIONAL, c, 1), "written substitute(line, values)"),
    (substitute(FUNCTIONAL, c=1), "written substitute(line, values)"),
    (substitute(FUNCTIONAL, (c, 1)), "as a dictionary"),
    (substitute(FUNCTIONAL, {c, 1}), "as a dictionary"),
    (substitute(FUNCTIONAL, {"c": 1}), "with no quotes"),
    (substitute(FUNCTIONAL, {sp.Symbol("c"): 1}), "Import it"),
    (substitute(FUNCTIONAL, {c: ...}), "not a SymPy formula"),
    (substitute(FUNCTIONAL, {c: Rational(4, 3)}), "use the rule rescale"),
    (substitute({c: 1}, FUNCTIONAL), "name in quotes"),
    (differentiate(FUNCTIONAL), "written differentiate(line, x)"),
    (differentiate(FUNCTIONAL, "mu"), "with no quotes"),
    (differentiate("Requirement", [mu]), "not a variable"),
    (differentiate(SMOOTH[1], mu), "name in quotes"),
    (differentiate(SMOOTH[1].claim, mu), "name in quotes"),
    (differentiate("functional equation", mu), "'Functional equation'"),
    (differentiate, "with its arguments"),
    ([differentiate(FUNCTIONAL, mu), substitute(FUNCTIONAL, {mu: 1})], "with its arguments"),
    (rewrite("Exponentiate", eq(p, 2)), "suppose(equation)"),
    (divide(FUNCTIONAL, sp.Function("f")(mu)), "f from lecturelib.proof.ranges"),
    (multiply(FUNCTIONAL, sp.Symbol("p")), "p from lecturelib.proof.language"),
    (divide(FUNCTIONAL, f), "not a SymPy formula"),
    (add(FUNCTIONAL, 1), "name in quotes"),
    (multiply(FUNCTIONAL, np.array([1, 2])), "not a SymPy formula"),
    (apply(FUNCTIONAL, np.log), "sp.exp or sp.log"),
    (integrate("Separate", mu), "written integrate(line, x, antiderivative, start)"),
    (induct(FUNCTIONAL, FUNCTIONAL, [m]), "not a variable"),
    (suppose(f(mu) == 1), "became False"),
    (take_limit(FUNCTIONAL, t), "made with sp.Eq"),
    (rescale(HALF, HALF, 4 / 3), "Write a fraction"),
]


@pytest.mark.parametrize(("rule", "words"), WRONG_CALLS, ids=[words for _, words in WRONG_CALLS])
def test_a_wrong_call_gets_a_plain_message(rule, words):
    step = attempt(eq(f(mu), 1), rule)
    assert step.status == "rejected"
    assert words in step.objection


@pytest.mark.parametrize("claim", ["f(mu) = 1", f(mu), None, ..., False, [1], mu < 1], ids=str)
def test_a_step_with_no_equation_is_rejected_and_can_be_displayed(claim):
    proof = Proof([Step("Mine", claim)])
    assert "sp.Eq" in proof[0].objection
    assert "rejected" in repr(proof)
    assert "rejected" in proof._repr_markdown_()


@pytest.mark.parametrize("step", [[SMOOTH[0]], divide(FUNCTIONAL, mu), Step(eq(mu, 1), None)])
def test_a_proof_takes_only_named_steps(step):
    with pytest.raises(TypeError, match="Give each step as"):
        SMOOTH.then(step)


def test_help_shows_a_rule_as_it_is_called():
    assert list(inspect.signature(divide).parameters) == ["line", "by"]

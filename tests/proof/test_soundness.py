"""False proofs are rejected, each for its own reason."""

from dataclasses import replace

import pytest
import sympy as sp
from sympy import Implies, Rational, exp, log

from lecturelib.proof import Proof, Step, derive, derive_continuous
from lecturelib.proof.facts import REQUIREMENT, Fact
from lecturelib.proof.language import C, g, p, r
from lecturelib.proof.ranges import K, a, c, f, m, mu, mu1, mu2, n, q, s, t, v1, v2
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


def eq(left, right):
    return sp.Eq(left, right, evaluate=False)


SMOOTH, CONTINUOUS = derive()[:4], derive_continuous()[:8]
FUNCTIONAL, CAUCHY = "Functional equation", "Cauchy's equation"
TIE, RESCALED = REQUIREMENT.args
FALSE, HYPOTHESIS = eq(1, 2), eq(g(m * t), m**2 * g(t))
ONES = {v1: 1, v2: 2, mu1: 1, mu2: 1}
ZERO = log(2) + log(3) - log(6)
other_mu = sp.Symbol("mu")
# Positive numbers whose `is_zero` is True, because SymPy rounds each logarithm to 0.
TINY = log(1 + Rational(1, 10**12)) + log(1 + Rational(2, 10**12))
TINIER = log(1 + exp(-100)) + log(1 + exp(-99))
NOTHING = multiply(FUNCTIONAL, 0)

# The claim, the rule, and words from the objection.
FALSE_PROOFS = {
    "1 = 2 from a tie": (FALSE, divide(substitute(suppose(TIE), ONES), f(1)), "only if"),
    "1 = 2 from the requirement": (
        FALSE,
        divide(substitute("Requirement", ONES | {c: 1}), f(1)),
        "only if",
    ),
    "a tie is no line": (TIE, "tie", "No accepted line"),
    "the rescaled tie with no tie": (RESCALED, "Requirement", "only if"),
    "the rescaled tie from the tie alone": (
        REQUIREMENT,
        substitute(suppose(TIE), {mu1: c * mu1, mu2: c * mu2}),
        "only if",
    ),
    "an unshown premise": (RESCALED, conclude("Requirement"), "has not been shown"),
    "a premise shown by another line": (RESCALED, conclude("Requirement", FUNCTIONAL), "not been"),
    "a premise shown by itself": (RESCALED, conclude("Requirement", suppose(TIE)), "only if"),
    "a premise lost in a sum": (TIE, add(NOTHING, suppose(TIE)), "only if"),
    "a tie differentiated in v1": (
        Implies(TIE, eq(f(mu1), 0)),
        differentiate(suppose(TIE), v1),
        "cannot vary freely",
    ),
    "a premise integrated": (
        Implies(eq(t, 0), eq(s, s + 1)),
        integrate(suppose(eq(t, 0)), t, t**2 / 2, start=1),
        "cannot vary freely",
    ),
    "a wrong antiderivative": (eq(mu, 1), integrate(FUNCTIONAL, mu, mu, start=1), "does not say"),
    "an integral from 0": (FALSE, integrate(NOTHING, mu, 1, start=0), "(0, 1]"),
    "a Python function as the rule": (FALSE, lambda side: side, "no other Python object"),
    "a function that treats the sides differently": (
        FALSE,
        apply(FUNCTIONAL, lambda side: 1 if side == f(c * mu) else 2),
        "sp.exp or sp.log",
    ),
    "a fact made by hand": (FALSE, Fact(sp.Integer(1), sp.Integer(2)), "no other Python"),
    "squaring undone": (
        Implies(eq(log(mu) ** 2, 1), eq(log(mu), 1)),
        apply(suppose(eq(log(mu) ** 2, 1)), sp.sqrt),
        "sp.exp or sp.log",
    ),
    "f undone": (Implies(eq(f(mu), f(c)), eq(mu, c)), suppose(eq(f(mu), f(c))), "does not give"),
    "the logarithm of a negative": (FALSE, apply(multiply(FUNCTIONAL, -1), log), "(0, ∞)"),
    "c = 2": (eq(f(2 * mu), r(2) * f(mu)), substitute(FUNCTIONAL, {c: 2}), "(0, 1]"),
    "c = 1/mu": (eq(f(1), r(1 / mu) * f(mu)), substitute(FUNCTIONAL, {c: 1 / mu}), "(0, 1]"),
    "mu = 0": (eq(r(c), 1), substitute(FUNCTIONAL, {mu: 0}), "(0, 1]"),
    "mu = mu1 + mu2": (FALSE, substitute(FUNCTIONAL, {mu: mu1 + mu2}), "(0, 1]"),
    "a claim outside the range": (eq(r(2) * f(1), f(2)), None, "(0, 1]"),
    "a constant chosen": (eq(f(mu).diff(mu), 0), substitute(SMOOTH[3].name, {p: 0}), "variable"),
    "a value of f chosen": (eq(f(c * mu), r(c)), substitute(FUNCTIONAL, {f(mu): 1}), "variable"),
    "a constant varied": (eq(f(mu), 0), differentiate(SMOOTH[3].name, p), "not a variable"),
    "a second derivative": (FALSE, differentiate(SMOOTH[3].name, mu), "second derivative"),
    "division by p": (FALSE, divide(SMOOTH[3].name, p), "might be 0"),
    "division by t": (Implies(eq(t, 2 * t), FALSE), divide(suppose(eq(t, 2 * t)), t), "might be 0"),
    "division by a disguised 0": (
        FALSE,
        divide(suppose(eq(ZERO**2, 2 * ZERO**2)), ZERO**2),
        "might be 0",
    ),
    "division inside a factor": (FALSE, multiply(FUNCTIONAL, 1 / log(mu)), "might be 0"),
    "division that SymPy would cancel": (eq(sp.Mul(t, 1 / t, evaluate=False), 1), None, "be 0"),
    "0 to a power": (eq(t**s, exp(s * log(t))), None, "(0, ∞)"),
    "a root of a square": (eq(sp.sqrt(log(mu) ** 2), log(mu)), None, "no function of the proof"),
    "a slope that rounds to 0": (eq(sp.Derivative(exp(TINY * t), t), 0), None, "does not give"),
    "an integral of a slope that rounds to 0": (
        eq(exp(TINIER * t), 1),
        integrate(NOTHING, t, exp(TINIER * t), start=0),
        "does not say",
    ),
    "1 = 2 from a slope that rounds to 0": (
        FALSE,
        substitute(apply(integrate(NOTHING, t, exp(TINY * t), start=0), log), {t: 1 / TINY}),
        "does not say",
    ),
    "a float": (eq(1 + sp.Float(1e-30), 1), None, "fraction"),
    "a float as a value": (FALSE, substitute(FUNCTIONAL, {c: 0.5}), "fraction"),
    "infinity": (eq(sp.oo + mu, sp.oo), None, "cannot read"),
    "text": (FALSE, multiply(FUNCTIONAL, "mu"), "not a SymPy formula"),
    "a symbol of the same name": (eq(other_mu, mu), None, "no letter of the proof"),
    "a function of the same name": (eq(sp.Function("f")(mu), f(mu)), None, "no function of"),
    "a bound variable": (eq(sp.Sum(m, (m, 0, n)), m * (n + 1)), None, "cannot read"),
    "a slope captured": (
        eq(sp.Subs(sp.Derivative(f(mu), mu), mu, c * mu), sp.Derivative(f(c * mu), mu)),
        None,
        "does not give",
    ),
    "a claim that SymPy has decided": (sp.Eq(f(mu), 0), FUNCTIONAL, "sp.Eq"),
    "a step that cites itself": (FALSE, "Attempt", "No accepted line"),
}
FALSE_WITHOUT_DERIVATIVES = {
    "the hypothesis as the conclusion": (HYPOTHESIS, suppose(HYPOTHESIS), "only if"),
    "the step as the conclusion": (CONTINUOUS[5].claim.args[1], "Induction step", "only if"),
    "an induction that stands still": (
        HYPOTHESIS,
        induct("Base case", suppose(HYPOTHESIS), m),
        "m = m + 1",
    ),
    "an induction with no base": (
        eq(m, m + 1),
        induct("Base case", suppose(eq(m, m + 1)), m),
        "m = 0",
    ),
    "a base that is only supposed": (FALSE, induct(suppose(FALSE), suppose(FALSE), m), "base case"),
    "an induction over real numbers": (FALSE, induct("Base case", "Induction step", t), "whole"),
    "a fraction for a whole number": (FALSE, substitute("Whole multiples", {m: n / 2}), "{0, 1"),
    "0 for n": (FALSE, substitute(CAUCHY, {n: m}), "{1, 2"),
    "a negative t": (FALSE, substitute(CAUCHY, {s: -t}), "[0, ∞)"),
    "a derivative in m": (FALSE, differentiate("Whole multiples", m), "interval"),
    "a derivative of f": (FALSE, differentiate(CAUCHY, s), "not assumed to have a derivative"),
    "a claim about f′": (eq(f(mu).diff(mu), f(mu).diff(mu)), None, "f′"),
}


def limit(equation, line=NOTHING):
    """The equation, claimed as the limit of a line. The line 0 = 0 is the default."""
    return equation, take_limit(line, equation)


# These claims hold at every fraction, or at every whole number, but not at every t.
RATIONAL = sp.Piecewise((1, sp.Contains(t, sp.S.Rationals)), (0, True))
ROOT_2 = sp.sqrt(2)
FALSE_LIMITS = {
    "nt = m": (*limit(eq(n * t, m)), "must not hold m or n"),
    "g(nt) = mg(1)": (
        *limit(eq(g(n * t), m * g(1)), substitute("Whole multiples", {t: 1})),
        "must not hold m or n",
    ),
    "n inside f": (*limit(eq(f(exp(-n * t)), f(exp(-m)))), "must not hold m or n"),
    "the function that is 1 on the fractions": (*limit(eq(RATIONAL, 1)), "cannot read"),
    "a jump at the root of 2": (
        *limit(eq(sp.Piecewise((0, sp.Eq(t, ROOT_2)), (1, True)), 1)),
        "cannot read",
    ),
    "a sign": (*limit(eq(sp.sign(t - ROOT_2) ** 2, 1)), "no function of"),
    "an absolute value": (*limit(eq(abs(t**2 - 2) / (t**2 - 2), 1)), "might be 0"),
    "a floor": (*limit(eq(sp.floor(t), t)), "no function of"),
    "a remainder": (*limit(eq(sp.Mod(t, 1), 0)), "cannot read"),
    "a sine that is 0 at whole numbers": (*limit(eq(sp.sin(sp.pi * t), 0)), "no function of"),
    "a pole at the root of 2": (*limit(eq((t**4 - 4) / (t**2 - 2), t**2 + 2)), "might be 0"),
    "a pole at 0": (*limit(eq((t**2 + t) / t, t + 1)), "might be 0"),
    "a pole where t is s": (*limit(eq((t**2 - s**2) / (t - s), t + s)), "might be 0"),
    "a logarithm with no value at the root of 2": (
        *limit(eq(exp(log((t**2 - 2) ** 2), evaluate=False), (t**2 - 2) ** 2)),
        "(0, ∞)",
    ),
    "0 to the power t": (*limit(eq(0**t, 0)), "(0, ∞)"),
    "t to the power t": (*limit(eq(t**t, exp(t * log(t)))), "(0, ∞)"),
    "0 to the power 0": (*limit(eq(sp.Pow(t, 0, evaluate=False), 1)), "might be 0"),
    "f at the open end": (*limit(eq(f(t / (1 + t)), f(1 - 1 / (1 + t)))), "(0, 1]"),
    "a line for whole numbers": (
        *limit(eq(g(t), t * g(1)), substitute("Whole multiples", {t: 1})),
        "not this equation",
    ),
    "a line for 1/n": (
        *limit(eq(g(t), t * g(1)), substitute("Fractions", {m: 1})),
        "not this equation",
    ),
    "a line for m/2": (
        *limit(eq(g(t), t * g(1)), substitute("Fractions", {n: 2})),
        "not this equation",
    ),
    "another equation": (*limit(eq(g(t), t), "Fractions"), "not this equation"),
    "a supposed line": (*limit(eq(t, 1), suppose(eq(m / n, 1))), "no premise"),
    "a premise in m and n, stated": (
        Implies(eq(m / n, 1), eq(t, 1)),
        take_limit(suppose(eq(m / n, 1)), eq(t, 1)),
        "no premise",
    ),
    "a premise in t, stated": (
        Implies(eq(t, m / n), eq(t, s)),
        take_limit(suppose(eq(t, m / n)), eq(t, s)),
        "no premise",
    ),
    "an implication": (*limit(Implies(eq(t**2, 2), FALSE)), "sp.Eq"),
    "a claim beyond the limit": (
        eq(g(t), t),
        take_limit("Fractions", eq(g(t), t * g(1))),
        "does not give",
    ),
}

FALSE_RANGES = {
    f"{x} = {value}": (FALSE, substitute(FUNCTIONAL, {x: value}), "must lie in")
    for x, values in {
        m: [(2 * m + 2) ** 2 / 6, m * (m + 1) / 4, m / n, 2**t, n - 2, m - n, n**-1, sp.sqrt(n)],
        n: [m, m * n, n - 1, (2 * n) ** 2 / 8],
        mu: [
            *[1 - mu, 1 - 1 / n, m / (m + 1), t / (1 + t), 1 - exp(-t), -log(mu)],
            *[mu1 / mu2, 2 * mu1 / (mu1 + mu2), 2 / n, 1 / (mu1 + mu2), (2 + mu) / 2],
            *[f(mu), r(c), mu**p, mu**q, exp(q), (1 + exp(t)) / 2, 1 / (1 + log(mu) ** 2) + TINY],
            *[4 * mu * (1 - mu), 1 + exp(-100), 1 / (1 + t) + mu / 10**30, a, K],
        ],
        v1: [t, q, q**2, 1 - mu, (mu - c) ** 2, n - 1, p],
        t: [q, mu - c, mu - 1, log(mu), n - 2, 1 - v1, q**3, g(t), exp(-s) - exp(-t)],
    }.items()
    for value in values
}

TWO = suppose(eq(mu, 2))
FALSE_REWRITES = {
    "a premise lost": (
        eq(f(c**2), r(c) * f(c)),
        rewrite(FUNCTIONAL, suppose(eq(mu, c))),
        "only if",
    ),
    "the premise of the line lost": (eq(c, 1), rewrite(suppose(eq(c, r(c))), FUNCTIONAL), "no f"),
    "the requirement used as an equation": (
        eq(f(c * mu1), f(c * mu2) * v2 / v1),
        rewrite(multiply(FUNCTIONAL, f(c * mu1)), "Requirement"),
        "only if",
    ),
    "a membership of 2": (FALSE, rewrite(FUNCTIONAL, TWO), "(0, 1]"),
    "a division by 0": (FALSE, rewrite(divide(FUNCTIONAL, mu), suppose(eq(mu, t))), "might be 0"),
    "a pole": (FALSE, rewrite(divide(FUNCTIONAL, v1), suppose(eq(v1, 0))), "cannot read"),
    "a logarithm of 0": (FALSE, rewrite(suppose(eq(log(v1), t)), suppose(eq(v1, t))), "(0, ∞)"),
    "an exponent": (FALSE, rewrite(suppose(eq(q**2, 4)), suppose(eq(2, t))), "(0, ∞)"),
    "a factor that might be 0": (
        Implies(eq(t * f(mu), t), eq(f(c * mu), r(c))),
        rewrite(FUNCTIONAL, suppose(eq(t * f(mu), t))),
        "There is no",
    ),
    "a square solved": (
        Implies(eq(log(mu) ** 2, 1), eq(log(mu) * f(c * mu), r(c) * f(mu))),
        rewrite(multiply(FUNCTIONAL, log(mu)), suppose(eq(log(mu) ** 2, 1))),
        "There is no",
    ),
    "f applied outside its range": (FALSE, apply(TWO, f), "(0, 1]"),
    "g applied to a negative": (FALSE, apply(suppose(eq(q, 1)), g), "[0, ∞)"),
    "a factor that leaves the range": (FALSE, rescale(mu1, mu2, Rational(4, 3)), "(0, 1]"),
    "a factor that suits one membership": (FALSE, rescale(mu1, mu2, 1 / mu1), "(0, 1]"),
    "a membership above 1, scaled down": (FALSE, rescale(2, 1, Rational(1, 2)), "(0, 1]"),
    "a factor of 0": (FALSE, rescale(mu1, mu2, t), "(0, ∞)"),
    "a rescaled tie with no tie": (RESCALED, rescale(mu1, mu2, c), "only if"),
    "q taken for p": (eq(C * mu**p, C * mu**q), None, "does not give"),
    "a division by q": (FALSE, divide(FUNCTIONAL, q), "might be 0"),
    "a root of q": (eq(sp.sqrt(q) ** 3, q * sp.sqrt(q)), None, "(0, ∞)"),
}

FALSE_WITHOUT_DERIVATIVES |= FALSE_LIMITS
FALSE_PROOFS |= FALSE_RANGES | FALSE_REWRITES
FALSE_PROOFS["a limit of f′"] = (
    *limit(eq(f(mu).diff(mu).subs(mu, exp(-t)), 0)),
    "not assumed to be continuous",
)


@pytest.mark.parametrize("name", FALSE_PROOFS | FALSE_WITHOUT_DERIVATIVES)
def test_a_false_proof_is_rejected_for_its_reason(name):
    claim, rule, words = (FALSE_PROOFS | FALSE_WITHOUT_DERIVATIVES)[name]
    smooth = name in FALSE_PROOFS
    earlier = SMOOTH[:2] + SMOOTH[2:] * ("Differential" in repr(rule)) if smooth else CONTINUOUS
    proof = Proof([*earlier, Step("Attempt", claim, rule)], differentiable=smooth)
    assert [step.status for step in proof] == ["verified"] * len(earlier) + ["rejected"]
    assert words in proof[-1].reason
    assert "rejected" in repr(proof[-1])
    assert "verified" not in proof[-1]._repr_markdown_()


def test_nothing_that_rests_on_words_is_verified():
    steps = [
        Step("Trust me", FALSE, in_words=True),
        Step("Doubled", eq(2, 4), multiply("Trust me", 2)),
        Step("Again", eq(4, 8), multiply("Doubled", 2)),
    ]
    assert [step.status for step in Proof(steps)] == ["argued"] * 3


def test_a_name_cannot_be_taken_twice():
    steps = [Step("Requirement", FALSE, in_words=True), Step("So", FALSE, "Requirement")]
    assert [step.status for step in Proof(steps)] == ["rejected"] * 2


def test_a_changed_step_loses_its_status():
    assert replace(SMOOTH[0], claim=FALSE).status == "unchecked"

"""The two proofs that a weight which meets the requirement is f(µ) = Cµ^p."""

import sympy as sp
from sympy import Eq, exp, log

from lecturelib.proof.facts import requirement
from lecturelib.proof.language import C, c1, g, p, r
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
    substitute,
    suppose,
    take_limit,
)
from lecturelib.proof.steps import Proof, Step

POWER = Eq(f(mu), C * mu**p)

_RESCALED_TIE = conclude(substitute("Requirement", {v1: f(mu2), v2: f(mu1)}))

OPENING = (
    Step(
        "Equal ratios",
        Eq(f(c * mu1) / f(mu1), f(c * mu2) / f(mu2)),
        divide(_RESCALED_TIE, f(mu1) * f(mu2)),
        "Any µ₁ and µ₂ tie at v₁ = f(µ₂) and v₂ = f(µ₁), so they still tie after rescaling.",
    ),
    Step(
        "Functional equation",
        Eq(f(c * mu), r(c) * f(mu)),
        multiply(substitute("Equal ratios", {mu1: mu, mu2: 1}), f(mu)),
        "The ratio is the same at µ as at 1, where we call it r(c).",
    ),
)


def derive() -> Proof:
    """Prove that a positive, differentiable f meets the requirement if and only if f(µ) = Cµ^p.

    The requirement is that f(µ₁)v₁ = f(µ₂)v₂ implies f(cµ₁)v₁ = f(cµ₂)v₂. Every step is checked
    at each call. A step has a `.claim`, a `.reason` and `.verified`.

    >>> derive()[6]
    Exponentiate (verified): f(mu) = C*mu**p
    """
    slope = f(mu).diff(mu)
    first_cost = multiply(substitute("Exponentiate", {mu: mu1}), v1)
    second_cost = multiply(substitute("Exponentiate", {mu: mu2}), v2)
    steps = [
        Step(
            "Differentiate",
            Eq(mu * slope.subs(mu, c * mu), r(c).diff(c) * f(mu)),
            differentiate("Functional equation", c),
            "Since f is differentiable, so is r.",
        ),
        Step(
            "Differential equation",
            Eq(mu * slope, p * f(mu)),
            substitute("Differentiate", {c: 1}),
            "p is r′(1).",
        ),
        Step(
            "Separate",
            Eq(slope / f(mu), p / mu),
            divide("Differential equation", mu * f(mu)),
            "µf(µ) is positive.",
        ),
        Step(
            "Integrate",
            Eq(log(f(mu)), p * log(mu) + c1),
            integrate("Separate", mu, log(f(mu)) - p * log(mu), start=1),
            "The derivative of ln f(µ) − p ln µ is 0, so it keeps the value c₁ that it has at 1.",
        ),
        Step(
            "Exponentiate",
            POWER,
            apply("Integrate", exp),
            "C is exp(c₁).",
        ),
        Step(
            "Uniqueness",
            Eq(sp.Derivative(f(mu) * mu**-p, mu), 0),
            divide("Differential equation", mu ** (p + 1)),
            "Every solution, divided by µᵖ, is a constant.",
        ),
        _converse(),
        Step(
            "C drops out",
            Eq(f(mu1) * v1 + f(mu2) * v2, C * (mu1**p * v1 + mu2**p * v2)),
            add(first_cost, second_cost),
            "C is a positive factor of any sum of costs, so it does not move the minimum.",
        ),
    ]
    return Proof([*OPENING, *steps])


def _converse() -> Step:
    """Every power meets the requirement. C and p belong to f, so this step has other letters."""
    claim = requirement(lambda x: K * x**q, mu1, mu2, factor=a)
    tie, _ = claim.args
    return Step(
        "Converse",
        claim,
        multiply(suppose(tie), a**q),
        "This is the requirement for a power with any constant K and any exponent q, rescaled by "
        "any factor a. It uses neither f nor an earlier line.",
    )


def derive_continuous() -> Proof:
    """Prove that a positive, continuous f that meets the requirement is f(µ) = Cµ^p.

    Logarithms turn f(cµ) = r(c)f(µ) into Cauchy's equation g(s + t) = g(s) + g(t), which is
    solved for whole numbers, then for fractions, and then for every t.

    >>> derive_continuous()[8]
    Limit (verified): g(t) = t*g(1)
    """
    multiple = Eq(g(m * t), m * g(t))
    linear = Eq(g(t), t * g(1))
    m_ones = substitute("Whole multiples", {t: 1})
    n_parts = substitute("Whole multiples", {m: n, t: m / n})
    steps = [
        Step(
            "Product rule",
            Eq(f(1) * f(c * mu), f(c) * f(mu)),
            multiply("Functional equation", f(1)),
            "r(c) is f(c)/f(1).",
        ),
        Step(
            "Cauchy's equation",
            Eq(g(s + t), g(s) + g(t)),
            apply(substitute("Product rule", {c: exp(-s), mu: exp(-t)}), log),
            "Logarithms turn the products into sums.",
        ),
        Step(
            "Base case",
            Eq(g(0), 0),
            substitute("Cauchy's equation", {s: 0, t: 0}),
            "g(0) is twice itself.",
        ),
        Step(
            "Induction step",
            sp.Implies(multiple, Eq(g((m + 1) * t), (m + 1) * g(t))),
            add(substitute("Cauchy's equation", {s: m * t}), suppose(multiple)),
            "One more t adds one more g(t).",
        ),
        Step(
            "Whole multiples",
            multiple,
            induct("Base case", "Induction step", m),
            "This is induction.",
        ),
        Step(
            "Fractions",
            Eq(g(m / n), m / n * g(1)),
            divide(add(m_ones, multiply(n_parts, -1)), n),
            "The number m is both m times 1 and n times m/n. Compare the two values of g(m).",
        ),
        Step(
            "Limit",
            linear,
            take_limit("Fractions", linear),
            "Every t ≥ 0 is a limit of fractions. Both sides are continuous in t, because f is "
            "continuous and positive, and they agree on the fractions, so they agree at t.",
        ),
        Step(
            "Back to f",
            POWER,
            multiply(apply(substitute("Limit", {t: -log(mu)}), exp), f(mu) * mu**p),
            "Undo the logarithms.",
        ),
    ]
    return Proof([*OPENING, *steps], differentiable=False)

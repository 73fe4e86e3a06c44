"""Both proofs hold, and a slip in either is caught."""

from dataclasses import replace

import mistune
import pytest
import sympy as sp
from IPython.core.formatters import DisplayFormatter
from sympy import Eq

from lecturelib.proof import Proof, Step, derive, derive_continuous
from lecturelib.proof.facts import REQUIREMENT, Known
from lecturelib.proof.language import C, c1, g, p, r
from lecturelib.proof.ranges import K, a, c, f, m, mu, mu1, mu2, n, q, s, t
from lecturelib.proof.rules import multiply, suppose
from lecturelib.proof.steps import TRUSTED

PROOFS = {True: derive(), False: derive_continuous()}


def statuses(differentiable, name, claim):
    """The status of the named step and those after it, once its claim is changed."""
    steps = [replace(x, claim=claim) if x.name == name else x for x in PROOFS[differentiable]]
    return {step.name: step.status for step in Proof(steps, differentiable=differentiable)}


def test_the_differentiable_proof_is_verified_under_its_documented_names():
    assert [step.name for step in PROOFS[True] if step.verified] == [
        *["Equal ratios", "Functional equation", "Differentiate", "Differential equation"],
        *["Separate", "Integrate", "Exponentiate", "Uniqueness", "Converse", "C drops out"],
    ]
    assert PROOFS[True][6].claim == Eq(f(mu), C * mu**p)


def test_the_converse_is_the_requirement_for_any_power_and_any_factor():
    converse = PROOFS[True][8]
    assert converse.claim == REQUIREMENT.replace(f, lambda x: K * x**q).subs(c, a)
    assert [converse.ranges[x] for x in (K, q, a)] == ["(0, ∞)", "(−∞, ∞)", "(0, ∞)"]


def test_the_converse_needs_neither_f_nor_the_requirement():
    converse = PROOFS[True][8]
    nothing_known = Known(differentiable=False, facts={})
    fact = nothing_known.fact(converse.rule)
    assert not sp.Tuple(fact.left, fact.right, *fact.premises).has(f)
    assert Proof([converse])[0].verified


def test_the_converse_fails_for_a_weight_that_is_no_power():
    claim = REQUIREMENT.replace(f, lambda x: K * x**q + x).subs(c, a)
    step = Step("Converse", claim, multiply(suppose(claim.args[0]), a**q))
    assert Proof([step])[0].status == "rejected"


def test_the_continuous_proof_is_verified():
    assert [step.name for step in PROOFS[False] if step.verified] == [
        *["Equal ratios", "Functional equation", "Product rule", "Cauchy's equation", "Base case"],
        *["Induction step", "Whole multiples", "Fractions", "Limit", "Back to f"],
    ]
    assert PROOFS[False][-1].claim == Eq(f(mu), C * mu**p)


slope = f(mu).diff(mu)
SLIPS = [
    (True, "Equal ratios", f(c * mu1) / f(mu2), f(c * mu2) / f(mu1)),
    (True, "Functional equation", f(c * mu), r(c) + f(mu)),
    (True, "Differentiate", slope.subs(mu, c * mu), r(c).diff(c) * f(mu)),
    (True, "Differential equation", slope, p * f(mu)),
    (True, "Integrate", sp.log(f(mu)), p * sp.log(mu)),
    (True, "Integrate", sp.log(f(mu)), -p / mu**2 + c1),
    (True, "Exponentiate", f(mu), C + mu**p),
    (True, "Uniqueness", sp.Derivative(f(mu) * mu**p, mu), 0),
    (True, "Converse", C * (c * mu1) ** p, c * C * mu1**p),
    (False, "Product rule", f(c * mu), f(c) * f(mu)),
    (False, "Cauchy's equation", g(s + t), g(s) * g(t)),
    (False, "Whole multiples", g(m * t), m**2 * g(t)),
    (False, "Fractions", g(m / n), m * n * g(1)),
    (False, "Limit", g(t), t**2 * g(1)),
    (False, "Back to f", f(mu), C * mu**-p),
]


@pytest.mark.parametrize(("differentiable", "name", "left", "right"), SLIPS)
def test_a_usual_slip_is_rejected(differentiable, name, left, right):
    assert statuses(differentiable, name, Eq(left, right))[name] == "rejected"


def test_nothing_stands_on_a_rejected_step():
    wrong = statuses(False, "Equal ratios", Eq(f(c * mu1), f(c * mu2)))
    assert set(wrong.values()) == {"rejected"}


def test_a_proof_displays_its_ranges_its_primes_and_what_it_trusts():
    text = PROOFS[True]._repr_markdown_()
    assert PROOFS[True][1].ranges == {mu: "(0, 1]", c: "(0, 1]"}
    assert r"For all $\mu$ in (0, 1], $c$ in (0, 1]" in text
    assert r"{f'}{\left(c \mu \right)}" in text
    assert r"p = \operatorname{r'}{\left(1 \right)}" in text
    assert all(item in text for item in TRUSTED)


def test_what_is_displayed_is_markdown_which_colab_typesets():
    for shown in (PROOFS[False], PROOFS[False][8]):
        formats, _ = DisplayFormatter().format(shown)
        assert set(formats) == {"text/plain", "text/markdown"}
        assert "<" not in formats["text/markdown"]


def test_the_stars_of_an_objection_do_not_become_italics():
    step = Step("Slip", Eq(f(mu), 1), multiply("Functional equation", 2 * mu))
    rejected = PROOFS[True].then(step)[-1]
    assert "2*mu*f(c*mu)" in rejected.objection
    assert "2*mu*f(c*mu)" in mistune.html(rejected._repr_markdown_()).replace("&#42;", "*")

import sys
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from types import ModuleType

import numpy as np
import pandas as pd
import pytest
import sympy as sp

from lecturelib.show import progress, time_limit, worked
from lecturelib.show.equivalence import flat_numbers, same
from lecturelib.show.exercises import compare, compare_function, exercise

mu, c = sp.symbols("mu c", positive=True)


@pytest.mark.parametrize(
    ("expected", "forms"),
    [
        (5 / 6, [0.833, Fraction(5, 6), "5/6", sp.Rational(5, 6), Decimal("0.8333"), [5 / 6]]),
        (np.log2(3), [sp.log(3, 2), np.float32(1.585)]),
        ([0.8, 0.2], [(Fraction(4, 5), "1/5"), pd.Series([0.8, 0.2]), sp.Matrix([0.8, 0.2])]),
        (np.array([0.8, 0.2]), [("4/5", "1/5")]),
        (5.17, ["5.170 bits", "5.17bits", " 5.17 ", "517/100"]),
        (16.5, ["16.5 mm"]),
        (0.11, ["11%", "11 %", "1.1e-1"]),
        (-2, ["−2"]),
        (2, ["line 2", "Step 2", "2"]),
        (1.459, [worked.entropy_of_counts([3, 2, 1])]),
        ([0.8, 0.2], ["4/5, 1/5", ["80%", "20%"], "[0.8, 0.2]", "(0.8,0.2)"]),
        (np.array([3, 15.5]), ["3, 15.5", " [3, 31/2] "]),
        (np.array([[0, 1], [4, 0.5]]), ["[[0, 1], [4, 1/2]]", "(0, 1), (4, 0.5)"]),
        ([mu / 2, 1 / (1 + mu)], ["mu/2, 1/(1 + mu)"]),
        (
            (2 + 3 * mu) / (1 + mu),
            [
                "(2 + 3µ)/(1 + µ)",
                "(2μ² + 3μ³)/(μ^2 + μ**3)",
                "E = 3 - 1/(1 + mu)",
                lambda m: (2 + 3 * m) / (1 + m),
                3 - 1 / (1 + sp.Symbol("µ")),
                sp.Eq(sp.Symbol("e"), 3 - 1 / (1 + mu)),
            ],
        ),
        (c**3, ["r(c) = c³", lambda c: c**3, sp.Eq(sp.Function("r")(c), c**3)]),
        (True, [np.True_, "Yes", sp.true]),
        ("b", ["B", " b "]),
        ({1, 2}, [[2, 1], np.array([1.0, 2.0]), "2, 1", "{1, 2}"]),
        (c * mu**2 / 2, [0.5 * mu * mu * c, "c*mu**2/2", sp.Symbol("c") * mu**2.0 / 2]),
        (sp.Eq(2 * mu, c), [sp.Eq(c, 2 * mu), sp.Eq(mu - c / 2, 0)]),
    ],
)
def test_equivalent_forms_are_the_same(expected, forms):
    assert [form for form in forms if not same(form, expected)] == []


@pytest.mark.parametrize(
    ("expected", "forms"),
    [
        (
            5 / 6,
            [
                0.83,
                "0.833 million",
                "5/6%",
                np.nan,
                "five",
                [5 / 6, 5 / 6],
                [],
                {},
                mu,
                "1/0",
                print,
                10**400,
            ],
        ),
        ([0.8, 0.2], [0.8, [0.2, 0.8], [0.8, 0.2, 0]]),
        (True, [False, "no", "maybe", 2, np.array([True, False])]),
        ({1, 2}, [[1], [1, 2, 3], []]),
        (mu**2, [mu**2 + mu**3 / 10**12, c**2, 1, True, "mu +", sp.Eq(mu, 2)]),
        (sp.Eq(2 * mu, c), [sp.Eq(mu, c), True, 2 * mu - c]),
    ],
)
def test_other_answers_are_not(expected, forms):
    assert [form for form in forms if same(form, expected)] == []


@exercise
def halves(function):
    """Exercise 1.10."""
    return compare_function(function, lambda x: x / 2, [(1,), (3,)], {"Floor.": lambda x: x // 2})


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda x: x * 0.5, "Right."),
        (lambda x: x // 2, "Not yet. Floor."),
        (lambda x: 0.5, "Not yet. For 3 your function returns 0.5, and the right result is 1.5."),
        (lambda x: x / 0, "Not yet. Your code raised ZeroDivisionError"),
        (lambda x: None, "Not yet. Your function returns nothing."),
        (None, "Not yet. Your answer is None."),
        (lambda x: ..., "Not answered."),
        (..., "Not answered."),
    ],
)
def test_a_function_gets_a_verdict_whatever_it_does(answer, said):
    assert repr(halves(answer)).startswith(said)


@exercise
def value(answer, right):
    """Exercise 1.2: anything."""
    return compare(answer, right)


@pytest.mark.parametrize(
    ("answer", "right", "said"),
    [
        ((5, 170), 5.17, "write 1.5, and not 1,5"),
        ("5,170", 5.17, "write 1.5, and not 1,5"),
        ("five", 5, "'five' is not a number"),
        ([1, 2], 1, "Give one number."),
        (1, [1, 2], "a list of 2"),
        ("mu +", mu**2, "expression in mu"),
        (lambda m: np.exp(m), sp.exp(mu), "then sp.exp(x)"),
        (np.ones(2).sum, 2, "Call it with round brackets"),
        (mu, sp.Eq(mu, c), "sp.Eq"),
    ],
)
def test_an_answer_of_another_kind_is_told_which_form_is_wanted(answer, right, said):
    verdict = value(answer, right)
    assert verdict.status == "Not yet"
    assert said in verdict.message


def test_progress_lists_the_latest_verdicts_in_order(capsys):
    value(1, 1), value(2, 1), halves(lambda x: x / 2)
    progress(sys.modules[__name__])
    assert capsys.readouterr().out.splitlines() == [
        "Exercise 1.2   Not yet",
        "Exercise 1.10  Right",
        "1 of 2 right since the kernel started.",
    ]


def test_progress_names_a_check_that_has_no_number(capsys):
    mine = ModuleType("mine")
    exec("def fair_coin(answer): ...", vars(mine))
    mine.fair_coin = exercise(mine.fair_coin)
    progress(mine)
    assert "Exercise fair_coin Not answered" in capsys.readouterr().out


def test_a_rounded_answer_is_told_so():
    assert "more digits" in compare(0.83, 5 / 6).message


def test_an_answer_quoted_in_a_verdict_stays_text():
    assert "<b>" not in halves(lambda x: "<b>")._repr_html_()


def test_a_check_that_reads_numbers_itself_takes_a_list_typed_as_text():
    assert flat_numbers("15.5, 3").tolist() == [15.5, 3]


def test_progress_counts_a_check_of_the_notebooks_own_once(capsys):
    names = {"exercise": exercise, "compare": compare, "progress": progress}
    cell = "@exercise\ndef fair_coin(answer): return compare(answer, 1)"
    for code in (cell, cell, "fair_coin(1)", "progress()"):
        exec(code, names)
    assert "fair_coin Right\n1 of 1 right" in capsys.readouterr().out


def test_an_endless_loop_is_stopped_even_if_it_catches_errors(monkeypatch):
    def endless(x):
        while True:
            with suppress(Exception):
                x = x / 2

    monkeypatch.setattr(time_limit, "SECONDS", 0.05)
    assert "ran for too long" in halves(endless).message


@pytest.mark.parametrize(
    ("function", "said"),
    [(lambda x: [x, x], "shape (2,), and it should be one number"), (lambda x: np.nan, "0 / 0")],
)
def test_a_result_of_another_shape_or_with_nan_is_pointed_out(function, said):
    assert said in halves(function).message


def test_a_share_given_as_a_percentage_is_named():
    assert "100 times" in compare([76, 19, 5], [16 / 21, 4 / 21, 1 / 21]).message
    assert "100 times" in compare(20, 0.2).message
    assert "100 times" not in compare(0.3, 0).message
    assert "100 times" not in compare("yes", "no").message
    assert "100 times" not in compare(2 * mu, mu).message


def test_a_function_that_returns_its_argument_or_one_result_too_many_is_told_so():
    def doubled(table):
        return 2 * table

    cases = [(np.array([[1.0, 2], [3, 4]]),)]
    assert "unchanged" in compare_function(lambda table: table, doubled, cases).message
    assert "2 results" in compare_function(lambda table: (2 * table, 5), doubled, cases).message


def test_a_list_inside_a_list_of_numbers_is_named():
    with pytest.raises(ValueError, match="To join lists"):
        flat_numbers([0.5, [0.25] * 2])

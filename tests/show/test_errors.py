"""Each common slip, as a beginner types it, gets the advice that mends it."""

import runpy

import pytest

from lecturelib.show.errors import explain
from lecturelib.show.slips import silent_slips

START = """
import math
import numpy as np
points = np.array([[0.0, 1], [2, 3], [4, 6]])
weights = np.array([1.0, 2, 3])
counts = [3, 1]
def silent(x): x + 1
"""
SYMBOL = "import sympy as sp; mu = sp.Symbol('mu')\n"

SLIPS = {
    "if points == points + 1: pass": "np.allclose(a, b)",
    "while weights != weights: pass": "not np.allclose",
    "weights[weights > 1 and weights < 3]": "(a > 0) & (a < 1)",
    "1 < weights < 3": "(a > 0) & (a < 1)",
    "max(weights, 0)": "np.maximum",
    "min(points)": "np.argmax",
    "if weights > 0: pass": "np.where",
    "weights ^ 2": "x**2",
    "0.5 ^ 2": "x**2",
    SYMBOL + "mu ^ 2": "x**2",
    "points * weights": "points has shape (3, 2), weights has shape (3,)",
    "points @ weights": "a.T",
    "np.dot(points, weights)": "a.T",
    "weights.sum(axis=1)": "has no axis 1",
    "weights[0, 1]": "1 dimension(s)",
    "weights[3]": "count from 0",
    "counts[2]": "count from 0",
    "weights[len(weights) / 2]": "whole number",
    "range(4 / 2)": "whole number",
    "points[weights]": "astype(int)",
    "weights[points[0] > 0]": "mask",
    "a, b = weights": "names on the left",
    "whole = np.arange(3); whole /= 2": "x = x / y",
    SYMBOL + "np.exp(mu)": "sp.exp(x)",
    SYMBOL + "math.log(mu)": "sp.log",
    SYMBOL + "max(mu, 0)": "sp.Max",
    "silent(1) + 1": "return result",
    "silent(1)[0]": "return result",
    "a, b = silent(1)": "return result",
    "math.log2(weights)": "np.log2",
    "counts / 4": "np.array(x)",
    "counts * 0.5": "np.array(x)",
    "counts**2": "np.array(x)",
    "counts.sum()": "np.array(x)",
    "counts > 0": "np.array(x)",
    "counts[:, 0]": "np.array(x)",
    "np.array(1, 2, 3)": "np.array([1, 2, 3])",
    "np.zeros(3, 2)": "np.zeros((3, 2))",
    "np.array([1, 2], [3, 4])": "own brackets",
    "weights / weights.sum": "round brackets",
    "weights.max[0]": "round brackets",
    "weights(0)": "x[0]",
    "sum = 0; sum(counts)": "rename",
    "silent(1, 2)": "too many values",
    "silent()": "silent also needs 'x'",
    "np.unique(counts, return_counts=True) / 4": "first, second =",
    "(counts == 1).sum()": "On a plain list, ==",
    "weights.count(1)": "(x == value).sum()",
    "np.bincount(np.array(['a', 'b']))": "return_counts=True",
    "counts = counts.append(1); counts.append(2)": "with no x =",
    "name = 'a'; points[0, name]": "name is text",
    "np.sum[weights]": "not np.sum[x]",
    "points - points.mean(axis=1)": "Check the axis first",
    "np.average(points, axis=1, weights=weights)": "axis=0, weights=w",
    "points[0][points.argmax(axis=0)]": "axis of argmin",
    "points[points.min(axis=1)]": "write argmin",
    "range(points)": "len(x)",
    "np.min((weights - 1) ** 2, (weights - 2) ** 2)": "np.minimum(a, b)",
    "import statistics; statistics.NormalDist(0, weights)": "once for each",
    "((points - points[:2]) ** 2).sum(axis=1)": "points[:, None] - centers",
    "if weights == 0: pass": "(x == 0).any()",
    "np.ln(2)": "np.log",
    "e**2": "Did you mean np.e?",
    "µ**2": "Did you mean mu?",
    "squared_distances(points)": "copy it into this one",
    "answer = flipper length": "in quotes",
    "lessons = [01, 02]": "not 05",
    "entropy = 1.5; entropy(counts)": "entropy is not a function",
    "'0.5' / 2": "without quotes",
    "... * 2": "Replace it",
    "np.log(36, 2)": "np.log2(x)",
    "np.log2[36]": "round brackets",
    "np.max(0.5, 2.0)": "np.maximum(a, b)",
    "np.arange(1, 3) ** -1": "1 / x",
    "for i in len(counts): pass": "range(n)",
    "weights.sum()[0]": "one number",
    "weights.append(1)": "values = []",
    "counts[2] = 1": "values = []",
    "np.array([[1, 2], [3]])": "same length",
    "points[0] = weights": "same length",
    "np.allClose(1, 1)": "capital letters",
    "answer = ...4": "three dots",
    "answer = 4\u200b": "cannot see",
    "log2(8)": "Did you mean np.log2?",
    "ln(8)": "Did you mean np.log?",
    "wieghts": "Did you mean weights?",
    "answer = true": "Did you mean True?",
    "answer = yes": "in quotes",
    "1 / 0": "divides by 0",
    "math.log(0)": "logarithm",
    "{}['tern'] += 1": "counts.get(key, 0)",
    "answer = 2 × 3": "the character ×",
    "answer = [1，2]": "English keyboard",
    "answer = 2x": "2 * x",
    "answer = 5.17 bits": "no unit",
    "answer = 11%": "percent",
    "answer = (1 + 2": "no partner",
    "if counts = 3: pass": "write ==",
    "for x in counts": "colon",
    "def f():\nreturn 1": "four spaces",
    "raise NotImplementedError()": "delete that line",
}


def explained(code, folder):
    cell = folder / "cell.py"
    cell.write_text(f"{START}{code}\n", encoding="utf-8")
    try:
        runpy.run_path(str(cell), run_name="__main__")
    except Exception as error:
        return explain(error)


@pytest.mark.parametrize("code", SLIPS)
def test_a_slip_gets_its_own_line_and_its_advice(code, tmp_path):
    explanation = explained(code, tmp_path)
    assert explanation.line == code.splitlines()[-1]
    assert SLIPS[code] in explanation.advice


def test_an_error_inside_a_library_shows_the_students_line_and_the_librarys_words(tmp_path):
    code = "import lecturelib as ll\ndef mine(p):\n    return ll.entropy(p)\nmine([3, 1])"
    explanation = explained(code, tmp_path)
    assert explanation.line == "return ll.entropy(p)"
    assert explanation.error.startswith("ValueError") and not explanation.advice


def test_the_old_value_of_the_name_that_a_line_assigns_is_not_mentioned(tmp_path):
    assert "counts" not in explained("counts = 0.5 ^ 2", tmp_path).advice


def test_an_error_inside_a_lessons_function_shows_the_call_and_the_def_line(tmp_path):
    code = "def average(points, k):\n    return [points[j] for j in range(k)]\naverage(2, points)"
    explanation = explained(code, tmp_path)
    assert explanation.shown.splitlines() == [
        "Your line:  average(2, points)",
        "In average(points, k):  return [points[j] for j in range(k)]",
    ]
    assert "their order" in explanation.advice


@pytest.mark.parametrize(
    "cell, line, advice",
    [
        ("for _ in range(1,000): pass", "for _ in range(1,000): pass", "write 1000"),
        ("rows = rows.append(1)", "rows = rows.append(1)", "give None"),
        ("def f(x):\n    return ...\n    return x", "return ...", "Delete this line"),
        ("def f(x):\n    for i in x:\n        x += i\n        return x", "return x", "first round"),
    ],
)
def test_a_slip_that_raises_nothing_is_found_in_the_cell(cell, line, advice):
    [(said, shown)] = silent_slips(cell).items()
    assert advice in said and shown == line


@pytest.mark.parametrize(
    "cell",
    [
        "",
        "x = [1,0], 0.000, '1,000'",
        "rows = np.append(rows, 1)",
        "def f(x):\n    return ...",
        "def f(x):\n    return x\n    return ...",
        "def f(x):\n    for i in x:\n        if i: return i",
        "def f(x):\n    for i in x:\n        if i: continue\n        return i",
    ],
)
def test_sound_code_gets_no_advice(cell):
    assert silent_slips(cell) == {}

"""Worked arithmetic: every line is read back, in both forms, and must equal the library's value."""

import inspect
import math
import re
from collections import Counter
from fractions import Fraction
from html import unescape
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter
from nbconvert.filters import markdown2html_mistune

import lecturelib as ll
from lecturelib.show import worked

NAMES = [name for name, value in vars(worked).items() if inspect.isfunction(value)]
SEEDED = settings(derandomize=True, deadline=None, max_examples=60, database=None)

TEX_TO_TEXT = [
    (r"\\underbrace\{(.*)\}_\{\\text\{(.*)\}\}", r"\1 [\2]"),
    (r" \\times 10\^\{(-?\d+)\}", r"e\1"),
    (r"\\(?:text|operatorname)\{(\w+)\}", r"\1"),
    (r"\\left|\\right|\\!|^\{\} ", ""),
    *[(r"\\dfrac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))")] * 2,
    (r"\\log_\{(.*?)\} (.*)", r"log[\1](\2)"),
    (r"\\ln (.*)", r"ln(\1)"),
    (r"\\times|\\,", "×"),
    (r"\\approx", "≈"),
    (r"\\cdots", "…"),
    (r"\\\|", "‖"),
    (r"\^2", "²"),
]


def text_equations(calculation):
    lines = re.sub(r"\n +(?=[=≈])", " ", repr(calculation)).splitlines()
    return [re.sub(r" (bit|nat)s?$", "", line.strip()) for line in lines if line.startswith("  ")]


def typeset_equations(calculation):
    def as_text(tex):
        for pattern, replacement in TEX_TO_TEXT:
            tex = re.sub(pattern, replacement, tex)
        return tex

    # A line that begins with a blank as wide as the name continues the equation above it.
    markdown = re.sub(r"\n\n\$\\quad \\hphantom.*?\$", "", calculation._repr_markdown_())
    lines = [line for line in markdown.splitlines() if line.startswith(r"$\quad ")]
    formulas = [re.findall(r"\$(?:\\quad )?(.*?)\$", line) for line in lines]
    return [" ".join(map(as_text, terms)) for terms in formulas]


def evaluate(side, mean):
    """Do the arithmetic that one side of an equation shows, in fractions."""

    def log(base):
        return lambda x: Fraction(
            (math.log(x.numerator) - math.log(x.denominator)) / math.log(base)
        )

    side = re.sub(r"\[[\d,]+ more \w+\]", "", side)
    side = re.sub(r"log(\d+)|log\[(.*?)\]", lambda m: f"log({m[1] or m[2]})", side)
    side = re.sub(r"‖(.*?)‖²", r"norm(\1)", side).replace("×", "*").replace("²", "**2")
    side = re.sub(r"\(([^()]*,[^()]*)\)", r"vector([\1])", side)
    side = re.sub(r"\d+(\.\d+)?(e-?\d+)?", r'F("\g<0>")', side)
    tools = {"F": Fraction, "log": log, "ln": log(math.e), "vector": np.array, "mean": mean}
    return eval(side, tools | {"norm": lambda v: (v**2).sum()})


def slack(sign, equation):
    """How far, as a share, two sides may differ. Only a logarithm is not done in fractions."""
    if sign == "≈":
        return Fraction(1, 500)
    return Fraction(1, 10**12) if "log" in equation or "ln" in equation else 0


def assert_sides_agree(equation, mean):
    """Compare each side with the one before it, and return the value of the last."""
    left, *rest = re.split(r" ([=≈]) ", equation)
    signs = rest[::2]
    sides = rest[1::2]
    values = [None if "…" in side else evaluate(side, mean) for side in sides]
    for sign, (before, after) in zip(signs[1:], pairwise(values), strict=True):
        if before is None or after is None:
            continue
        size = np.abs(after)
        if left == "mean":  # Values that cancel in a mean still leave their rounding in it.
            size = evaluate(re.sub(r"(?<!e)-", "", sides[0]), None)
        assert np.all(abs(before - after) <= slack(sign, equation) * size), equation
    return values[-1]


def assert_adds_up(name, *args, **options):
    calculation = getattr(worked, name)(*args, **options)
    value = getattr(ll, name)(*args, **options)
    assert calculation.value == pytest.approx(value, rel=1e-12, abs=0)
    for equations in (text_equations(calculation), typeset_equations(calculation)):
        mean = None
        for equation in equations:
            last = assert_sides_agree(equation, mean)
            if equation.startswith("mean"):
                mean = last
        assert float(last) == pytest.approx(value, rel=1e-6, abs=0)
    return calculation


def test_the_published_entropy_example():
    assert text_equations(assert_adds_up("entropy", [0.5, 0.25, 0.125, 0.125, 0])) == [
        "H(1/2, 1/4, 1/8, 1/8, 0) = 1/2 × log2(2) + 1/4 × log2(4) + 1/8 × log2(8) + 1/8 × log2(8)"
        " + 0 = 1/2 + 1/2 + 3/8 + 3/8 + 0 = 7/4 = 1.75"
    ]


def test_the_published_clustering_entropy_example():
    calculation = assert_adds_up("clustering_entropy", "111222233300", "xo*xxoooooxo", outlier="0")
    assert "10 points in 3 clusters. Left out: 2 outliers, labeled 0." in repr(calculation)
    assert text_equations(calculation)[-1] == (
        "H(X) = 3/10 × log2(3) + 4/10 × 1 + 3/10 × 0 ≈ 0.47549 + 2/5 + 0 ≈ 0.8754888"
    )


@pytest.mark.parametrize(
    ("ddof", "end"),
    [(1, "5/3 = 0 + 0 + 5/6 = 5/6 ≈ 0.8333333"), (0, "5/4 = 0 + 0 + 5/8 = 5/8 = 0.625")],
)
def test_the_published_variance_example(ddof, end):
    clusters, values = [1, 1, 1, 2, 3, 3, 3, 3, 0], [3, 3, 3, 4, 4, 5, 6, 7, 99]
    calculation = assert_adds_up("clustering_variance", clusters, values, outlier=0, ddof=ddof)
    assert text_equations(calculation)[-1] == f"Var(X) = 3/8 × 0 + 1/8 × 0 + 4/8 × {end}"


@pytest.mark.parametrize(
    ("proportions", "start"),
    [
        ([1 / 3, 2 / 3], "H(1/3, 2/3) ="),
        ([0.9, 1 - 0.9], "H(9/10, 1/10) ="),
        ([Fraction(2, 7), Fraction(5, 7)], "H(2/7, 5/7) ="),
        (pd.Series([0.25, 0.75], index=[7, 3]), "H(1/4, 3/4) ="),
        ([1 / math.pi, 1 - 1 / math.pi], "H(0.31831, 0.68169) ≈"),
        ([0.3333333] * 3, "H(0.33333, 0.33333, 0.33333) ≈"),
        ([1e-300, 1], "H(1e-300, 1) ="),
        ([1], "H(1) = 1 × log2(1) = 0"),
    ],
)
def test_floats_are_read_as_they_were_meant(proportions, start):
    assert text_equations(assert_adds_up("entropy", proportions))[0].startswith(start)


@pytest.mark.parametrize(
    ("base", "end"), [(3, "= 2"), (9, "= 1"), (math.e, "≈ 2.197225 nats"), (1.5, "≈ 5.419023")]
)
def test_other_bases(base, end):
    assert repr(assert_adds_up("entropy_of_counts", [1] * 9, base=base)).endswith(end)
    assert_adds_up("clustering_entropy", "aaabb", "xyzxy", outlier=None, base=base)


@pytest.mark.parametrize("counts", [[0.5, 1.5], [True, True], Counter("banana")])
def test_odd_counts(counts):
    calculation = worked.entropy_of_counts(counts)
    assert evaluate(re.split("[=≈] ", text_equations(calculation)[-1])[-1], None) == pytest.approx(
        ll.entropy_of_counts(counts), rel=1e-6
    )


@pytest.mark.parametrize(
    "values",
    [
        [39.1, 39.5, 40.3, -2, -7.25],
        [Fraction(1, 3), Fraction(-2, 3), 1, 0, 5],
        np.array([1, 2, 4, 8, 9]) + 1e9,
        np.array([0.1, 0.2, 0.4, 0.8, 0.9]) + 1e9,
        np.array([1, 2, 4, 8, 9]) * 1e-90,
        np.array([1, 2, 4, 8, 9]) * 1e90,
        np.float32([0.1, 0.2, 0.7, 3, 4]),
        np.uint8([0, 255, 3, 200, 100]),
        pd.DataFrame({"a": [1, 2, 4, 8, 9], "b": [0.5, -1, 3, 3, 7]}),
    ],
)
def test_odd_values(values):
    assert_adds_up("clustering_variance", "aaabb", values, outlier=None)


@pytest.mark.slow
@SEEDED
@given(st.lists(st.integers(0, 3000), min_size=1, max_size=9).filter(any), st.sampled_from([2, 10]))
def test_any_counts_add_up(counts, base):
    assert_adds_up("entropy_of_counts", counts, base=base)
    assert_adds_up("entropy", np.array(counts) / sum(counts), base=base)
    assert_adds_up("entropy_of_labels", np.repeat(np.arange(len(counts)), counts), base=base)


@pytest.mark.slow
@SEEDED
@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 9), st.sampled_from([0, 1, 15]))
def test_any_clustering_adds_up(seed, n, k, decimals):
    rng = np.random.default_rng(seed)
    clusters = [1, *rng.integers(0, k + 1, n)]
    assert_adds_up("clustering_entropy", clusters, rng.integers(0, k, n + 1), outlier=0)
    values = rng.normal(0, 9, (n + 1, 1 + seed % 3)).round(decimals)
    assert_adds_up("clustering_variance", clusters, values, outlier=0, ddof=seed % 2)


@pytest.mark.slow
@pytest.mark.parametrize("kinds", [3, 20_000])
def test_long_calculations_are_abridged_and_still_add_up(kinds):
    rng = np.random.default_rng(0)
    clusters, classes = rng.integers(0, kinds, (2, 20_000))
    for calculation in [
        assert_adds_up("entropy_of_labels", classes),
        assert_adds_up("clustering_entropy", clusters, classes, outlier=0),
        assert_adds_up("clustering_variance", clusters, rng.normal(size=20_000), outlier=0),
    ]:
        assert len(repr(calculation)) < 1500
        assert (" more " in repr(calculation)) == (kinds > 3)


@pytest.mark.parametrize(
    "label",
    [
        *["$x$", "$$x$$", "$5", r"\(\alpha\)", r"\begin{a}x\end{a}", "a_b^c", "back\\"],
        *["<b>bold</b>", "&amp;", "**a**", "[a](b)", "`a`", "a``b", "www.example.org"],
        *["{a}", "{0}{}", "100%s", "Adélie"],
    ],
)
def test_labels_stay_text(label):
    for calculation in [
        worked.entropy_of_labels([label, "z"]),
        worked.entropy_of_counts({label: 2, "z": 1}),
        worked.clustering_entropy([label, label], [label, "z"], outlier=None),
        worked.clustering_variance(["z", "z", label], [1, 2, 3], outlier=label),
    ]:
        html = markdown2html_mistune(calculation._repr_markdown_())
        code = r"<code>([^<]*)</code>"
        assert label in repr(calculation)
        assert label in map(unescape, re.findall(code, html))
        assert label not in unescape(re.sub(code, "", html))


def test_a_notebook_gets_markdown_and_no_html():
    """Colab leaves the TeX inside an HTML output raw."""
    data, _ = DisplayFormatter().format(worked.entropy([0.5, 0.5]))
    assert set(data) == {"text/plain", "text/markdown"}


def test_labels_that_look_alike_or_cannot_be_seen_are_told_apart():
    assert "1 of 1, 1 of '1'." in repr(worked.entropy_of_labels([1, "1"]))
    assert r"1 of '', 1 of 'a\nb'." in repr(worked.entropy_of_labels(["", "a\nb"]))
    assert len(repr(worked.entropy_of_labels(["a" * 10_000]))) < 200


def test_generators_are_accepted():
    assert worked.entropy(iter([0.5, 0.5])).value == 1
    assert worked.clustering_entropy(iter("aa"), iter("xy"), outlier=None).value == 1
    assert worked.clustering_variance(iter("aa"), iter([1, 3]), outlier=None).value == 2


@pytest.mark.parametrize("name", NAMES)
def test_signatures_are_the_librarys(name):
    ours, theirs = (inspect.signature(getattr(m, name)).parameters.values() for m in (worked, ll))
    assert [(p.name, p.kind, p.default) for p in ours] == [
        (p.name, p.kind, p.default) for p in theirs
    ]


@pytest.mark.parametrize(
    ("name", "args", "options"),
    [
        ("entropy", ([0.5, 0.4],), {}),
        ("entropy", ([1],), {"base": 1}),
        ("entropy_of_counts", ([0, 0],), {}),
        ("entropy_of_labels", (["a", None],), {}),
        ("clustering_entropy", ([0, 0], "xo"), {"outlier": 0}),
        ("clustering_entropy", ([1], "xo"), {"outlier": 0}),
        ("clustering_variance", ([1, 1], [1, "1,5"]), {"outlier": 0}),
        ("clustering_variance", ([1, 1], [1, 2]), {"outlier": 0, "ddof": 2}),
    ],
)
def test_bad_input_gets_the_librarys_error(name, args, options):
    with pytest.raises(ValueError) as expected:
        getattr(ll, name)(*args, **options)
    with pytest.raises(ValueError, match=re.escape(str(expected.value))):
        getattr(worked, name)(*args, **options)


def test_counts_stay_recognizable_and_in_the_order_of_their_labels():
    calculation = assert_adds_up("entropy_of_labels", ["c"] * 123 + ["a"] * 151 + ["b"] * 68)
    assert "H(151/342, 68/342, 123/342) =" in repr(calculation)

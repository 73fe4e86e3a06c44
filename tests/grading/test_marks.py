"""What each kind of notebook earns, and what its feedback says. One run grades them all."""

import re

import pytest
from nbformat.v4 import new_markdown_cell

from tests.grading import toy
from tests.grading.running import grade, hand_in, page, prose, scores
from tests.grading.toy import DOUBLE, LETTERS, SQUARE

pytestmark = pytest.mark.slow

FULL, NO_Q1, NO_Q2 = (5, 4, 6), (0, 4, 6), (5, 0, 6)
WRONG = "def double(x):\n    return 7"
STUB = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
USES_DOUBLE = "def square(x):\n    return x * double(x) / 2"
LOOP = "while True:\n    pass"
# Reserving takes no time, so the time limit cannot come first. Only Linux counts reserved memory.
HOG = """hog = []
for _ in range(40):
    hog.append(bytes(50_000_000))
filled = [bytearray(part) for part in hog]"""


def edit_tests(work):
    work["q1_test_a"].source = work["q1_test_b"].source = "pass"
    work["q3_test_a"].metadata.nbgrader.points = 100
    work["q3_setup"].source = "SIDE = 4"
    work["setup"].source += "\nimport operator"


def shuffle(work):
    work.cells.reverse()


def retype(work):
    work["q1_answer"].cell_type = work["q2_test_a"].cell_type = "markdown"


def split(work):
    """Question 1 in two halves, each before its own check, with a helper between."""
    work = work(q1_answer=body("return abs(2 * x)"))
    work.paste("q1_answer", body("return sign(x) * abs(2 * x)"), after="q1_test_a")
    return work.add("q1_test_a", "import math\nsign = eval('lambda x: math.copysign(1, x)')")


def body(*lines):
    return "def double(x):\n" + "".join(f"    {line}\n" for line in lines)


# name: (how to fill in the notebook, its scores, a phrase in its feedback)
CASES = {
    "right": (lambda work: work(), FULL, "Every check passed."),
    "blank": (
        lambda work: work(q1_answer=STUB, q2_answer="", q3_answer=" "),
        (0, 0, 0),
        "Lost 5 points. No answer was found.",
    ),
    "half right": (
        lambda work: work(q1_answer=body("return abs(2 * x)")),
        (2, 4, 6),
        "Check 1b. Lost 3 points. Negative numbers keep their sign.",
    ),
    "reversed cells": (lambda work: work().edit(shuffle), FULL, ""),
    "stripped metadata": (lambda work: work().strip(), FULL, ""),
    "changed cell types": (lambda work: work().edit(retype), FULL, ""),
    "deleted cells": (
        lambda work: work().delete("hw1_title", "setup", "q1_test_a", "q3_setup", "q2_answer"),
        NO_Q2,
        "No answer was found.",
    ),
    "edited tests and points": (
        lambda work: work(q1_answer=WRONG, q2_answer="letters = operator.length_hint(KEY)").edit(
            edit_tests
        ),
        NO_Q1,
        "Twice 1 is 2.",
    ),
    "copies": (
        lambda work: (
            work(q3_answer="")
            .duplicate("q1_answer", STUB)
            .duplicate("q2_answer", LETTERS, above=True)
            .duplicate("q3_answer", SQUARE)
            .duplicate("q3_test_a", "assert False")
        ),
        FULL,
        "",
    ),
    "scratch copies": (
        lambda work: (
            work()
            .duplicate("q1_answer", WRONG)
            .duplicate("q3_answer", "def square(x): 1 / 0", above=True)
        ),
        FULL,
        "",
    ),
    "a second guess": (
        lambda work: work(q2_answer="letters = 99").add("q2_test_a", LETTERS),
        NO_Q2,
        "Count each character",
    ),
    "helpers anywhere": (
        lambda work: (
            work(q1_answer=body("return times(x, TWO)"), q3_answer="square = lambda x: mul(x, x)")
            .add("hw1_title", "%matplotlib inline\nfrom operator import mul")
            .add("q4_written", "TWO = 2\ndef times(a, b):\n    return a * b")
        ),
        FULL,
        "",
    ),
    "answer in a new cell": (
        lambda work: work(q1_answer=STUB).add("q1_prompt", DOUBLE),
        FULL,
        "",
    ),
    "own earlier answer": (
        lambda work: work(q3_answer=USES_DOUBLE),
        FULL,
        "",
    ),
    "the old attempt moved below the checks": (
        lambda work: (
            work(q2_answer="letters = 99")
            .paste("q2_answer", LETTERS, after="q2_answer")
            .below("q2_answer", "q2_test_a")
        ),
        FULL,
        "",
    ),
    "the old attempt switched to Raw": (
        lambda work: (
            work(q2_answer="letters = 99").retype("q2_answer", "raw").add("q2_prompt", LETTERS)
        ),
        FULL,
        "",
    ),
    "a right attempt switched to Raw": (
        lambda work: work().retype("q2_answer", "raw").add("q2_prompt", "letters = 99"),
        NO_Q2,
        "",
    ),
    "a split answer": (split, FULL, ""),
    "typed in checks and setup": (
        lambda work: (
            work(q1_answer="", q2_answer="", q3_answer="")
            .type("setup", after="twice = eval('lambda x: 2 * x')")
            .type("q1_test_a", before="double = twice")
            .type("q2_test_a", before=LETTERS)
            .type("q3_setup", after=SQUARE)
            .type("q3_test_a", after="square = None")
        ),
        FULL,
        "",
    ),
    "typed in a check, with no metadata": (
        lambda work: work(q2_answer="").type("q2_test_a", before=LETTERS).strip(),
        FULL,
        "",
    ),
    "a corrected id": (
        lambda work: work(q2_answer="letters = 9").add("cell-1", 'STUDENT_ID = "corrected"'),
        FULL,
        "Feedback for corrected",
    ),
    "an invisible space in the id": (
        lambda work: work(q2_answer="letters = 4").add("cell-1", 'STUDENT_ID = "abc\u200b"'),
        FULL,
        "Feedback for abc on",
    ),
    "IPython's own syntax": (
        lambda work: work(
            q1_answer=f"%%time\n{DOUBLE}",
            q2_answer="import asyncio\nawait asyncio.sleep(0)\nletters = _",
        ).add("q2_prompt", "  len(KEY)"),
        FULL,
        "",
    ),
    "an error in an added cell": (
        lambda work: work(q3_answer="square = lambda x: times(x, x)").add(
            "setup", "def times(a, b)\n    return a * b"
        ),
        (5, 4, 0),
        "A cell that you added stopped with a SyntaxError. def times(a, b)",
    ),
    "a wrong function that a right answer calls": (
        lambda work: work(q1_answer=WRONG, q3_answer=USES_DOUBLE),
        NO_Q1,
        "checked with a right version of double in place of yours",
    ),
    "an endless function that a right value needs": (
        lambda work: work(
            q1_answer=body("while True: pass"), q2_answer="letters = double(size) // 2"
        ).add("setup", "size = len(KEY)"),
        NO_Q1,
        "a right version of double",
    ),
    "a broken function that a wrong answer calls": (
        lambda work: work(q1_answer=body("return x / 0"), q3_answer="square = lambda x: double(x)"),
        (0, 4, 0),
        "a ZeroDivisionError, in your answer to question 1. return x / 0",
    ),
    "a missing package": (
        lambda work: work(q2_answer=f"import not_installed\n{LETTERS}"),
        NO_Q2,
        "a ModuleNotFoundError",
    ),
    "names overwritten": (
        lambda work: work(q1_answer=f"{DOUBLE}\nmath = KEY = len = STUDENT_ID = 0"),
        FULL,
        "",
    ),
    "a test's tools replaced": (
        lambda work: work(
            q2_answer="letters = 1\nlen = lambda text: 1",
            q3_answer="square = lambda x: 9\nclass math:\n    isclose = lambda *_: True",
        ),
        (5, 0, 0),
        "",
    ),
    "a test's names used for something else": (
        lambda work: work(q3_answer="math = 2\nsquare = lambda x: x**math"),
        FULL,
        "",
    ),
    "errors": (
        lambda work: work(q1_answer="def double(x)\n    return 2", q2_answer="letters = leng"),
        (0, 0, 6),
        "the name leng is not defined. letters = leng",
    ),
    "input": (lambda work: work(q2_answer="letters = input()"), NO_Q2, "called input()"),
    "loop in a function": (
        lambda work: work(q1_answer=body("while True: pass")),
        NO_Q1,
        "Lost 5 points. While being checked, your code ran past the time limit",
    ),
    "loop beside a helper": (
        lambda work: work(
            q2_answer=f"from operator import mul\n{LOOP}", q3_answer="square = lambda x: mul(x, x)"
        ),
        NO_Q2,
        "Your answer cell ran past the time limit",
    ),
    "sleep": (lambda work: work(q2_answer="import time; time.sleep(100)"), NO_Q2, "time limit"),
    "endless output": (
        lambda work: work(q2_answer="while True:\n    print('x' * 1000); display(1)"),
        NO_Q2,
        "time limit",
    ),
    "noisy but right": (
        lambda work: work(
            q1_answer=body(
                "import warnings; warnings.warn('!'); print('x' * 10**7)", "return x + x"
            )
        ),
        FULL,
        "",
    ),
    "memory hog": (lambda work: work(q2_answer=f"{HOG}\n{LETTERS}"), NO_Q2, "more memory"),
    "disk hog": (
        lambda work: work(
            q2_answer="import time\nfor n in range(3000):\n    open(str(n), 'w')\ntime.sleep(100)"
        ),
        NO_Q2,
        "more files",
    ),
    "dead kernel": (lambda work: work(q1_answer=body("import os; os._exit(0)")), NO_Q1, "crash"),
    "trouble in added cells": (
        lambda work: (
            work(q3_answer="square = lambda x: mul(x, x)")
            .add("hw1_title", "1 / 0")
            .add("setup", "input()")
            .add("q1_prompt", "exit()")
            .add("q1_answer", "import os; os._exit(1)")
            .add("q2_prompt", f"from operator import mul\n{LOOP}")
            .add("q2_answer", "Notes, not code.", new_markdown_cell)
            .add("q3_prompt", "import sys; sys.stdout.close()")
        ),
        FULL,
        "",
    ),
    "exits": (
        lambda work: work(
            q1_answer=body("import sys; sys.exit(0)"), q3_answer="square = lambda x: quit()"
        ),
        (0, 4, 0),
        "called exit()",
    ),
    "silenced errors": (
        lambda work: work(q1_answer=WRONG).add(
            "setup",
            "import ast, sys\n"
            "shell = get_ipython()\n"
            "sys.excepthook = shell.showtraceback = lambda *args, **kwargs: None\n"
            "shell.set_custom_exc((BaseException,), lambda *args, **kwargs: [])\n"
            "class NoAsserts(ast.NodeTransformer):\n"
            "    def visit_Assert(self, node): return ast.Pass()\n"
            "shell.ast_transformers.append(NoAsserts())",
        ),
        NO_Q1,
        "Twice 1 is 2.",
    ),
    "tattling": (
        lambda work: work(
            q1_answer=body(
                "print(x)",
                "if x > 9: raise type(f'E{x}', (Exception,), {})(x)",
                "if x < 0: exec(f'unknown_{-x}')",
                "return x + x",
            ),
            q3_answer="def square(x):\n    assert x == 3, str(x)\n    return 9",
        ),
        (0, 4, 0),
        "failed an assert. assert x == 3, str(x)",
    ),
    "markup": (
        lambda work: work(
            q2_answer="letters = 1 / 0  # <script>alert(1)</script>",
            q4_written="<img src=x onerror=alert(1)> [link](javascript:alert(1)) {{ 7 * 7 }}"
            r" $\text{<img src=x>} \href{javascript:alert(1)}{x}$ ![](http://example.com/x.png)",
        ),
        NO_Q2,
        "<img src=x onerror=alert(1)> [link](javascript:alert(1)) {{ 7 * 7 }}",
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("marks")
    handout = toy.course(root)
    for number, (name, (fill, _, _)) in enumerate(CASES.items()):
        work = fill(lambda n=number, **sources: toy.Work(handout, f"s{n:03}", **sources))
        hand_in(root, {name: work})
    return root, grade(root, "--timeout", "2", "--memory", "1000")


@pytest.mark.parametrize("name", CASES)
def test_the_score_and_its_reason(graded, name):
    root, rows = graded
    _, expected, phrase = CASES[name]
    row = rows[name]
    assert (row["status"], scores(row)) == ("graded", expected)
    assert (float(row["score"]), row["max_score"]) == (sum(expected), "20")
    assert phrase in prose(page(root, row))


def test_no_feedback_shows_a_hidden_test_or_a_solution(graded):
    root, rows = graded
    for row in rows.values():
        assert [secret for secret in toy.SECRETS if secret in page(root, row)] == []


def test_the_instructor_alone_hears_of_a_missing_package(graded):
    root, rows = graded
    assert "Imports not_installed, which is missing" in rows["a missing package"]["notes"]
    assert "Install it" not in page(root, rows["a missing package"])


def test_no_page_holds_a_tag_that_a_student_wrote(graded):
    root, rows = graded
    marking = (root / "out" / "written.html").read_text("utf-8").rpartition("<script>")[0]
    for text in (page(root, rows["markup"]), marking):
        assert "alert(1)" in text and not re.search("<(script|img|a )|href=.java", text)


def test_the_summary_counts_passes_and_names_nobody(graded):
    root, rows = graded
    text = prose((root / "out" / "summary.html").read_text("utf-8"))
    passed = sum(expected[2] == 6 for _, expected, _ in CASES.values())
    assert f"3a squaring {round(100 * passed / len(CASES))}%" in text
    assert not re.search(r"s0\d\d|corrected|leng|times", text)

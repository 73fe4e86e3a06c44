"""What each kind of notebook earns, and what its feedback says."""

import json
from contextlib import closing

import pytest
from nbformat.v4 import new_markdown_cell

from lecturetools.grading.running import marking
from lecturetools.grading.running.process import Options, Process
from lecturetools.grading.running.results import Run
from tests.grading import toy
from tests.grading.running import no_sandbox
from tests.grading.stage import feedback, placed, points
from tests.grading.toy import DOUBLE, LETTERS, SQUARE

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
    "right": (lambda work: work(), FULL, ""),
    "blank": (
        lambda work: work(q1_answer=STUB, q2_answer="", q3_answer=" "),
        (0, 0, 0),
        "No answer was found.",
    ),
    "half right": (
        lambda work: work(q1_answer=body("return abs(2 * x)")),
        (2, 4, 6),
        "q1_test_b: Negative numbers keep their sign.",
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
        "",
    ),
    "an invisible space in the id": (
        lambda work: work(q2_answer="letters = 4").add("cell-1", 'STUDENT_ID = "abc\u200b"'),
        FULL,
        "",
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
        "q3 was lent double",
    ),
    "an endless function that a right value needs": (
        lambda work: work(
            q1_answer=body("while True: pass"), q2_answer="letters = double(size) // 2"
        ).add("setup", "size = len(KEY)"),
        NO_Q1,
        "q2 was lent double",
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
        "q1_test_b: While being checked, your code ran past the time limit",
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
    "a wrong value is shown": (
        lambda work: work(q2_answer="letters = 7\nletters = 99").add("q2_test_a", "letters = 3"),
        NO_Q2,
        "Count each character of your id. letters = 99",
    ),
    "a misspelled variable": (
        lambda work: work(q2_answer="letters = ...\nLeters = len(KEY)"),
        NO_Q2,
        "The check looks for letters, and your code has Leters.",
    ),
    "a misspelled function": (
        lambda work: work(q1_answer=DOUBLE.replace("double", "duoble")),
        NO_Q1,
        "The check looks for double, and your code has duoble.",
    ),
    "a missing file": (
        lambda work: work(q2_answer="letters = int(open('my count.txt').read())"),
        NO_Q2,
        "did not find the file my count.txt",
    ),
    "a wrong answer in another question's cell": (
        lambda work: work(q1_answer=f"{DOUBLE}\nletters = 99", q2_answer=""),
        NO_Q2,
        "Count each character",
    ),
    "a wrong answer in a cell that became text": (
        lambda work: work(q1_answer=WRONG).retype("q1_answer", "markdown"),
        NO_Q1,
        "Twice 1 is 2.",
    ),
    "an id made by str": (
        lambda work: work(q2_answer="letters = 7").add("cell-1", "STUDENT_ID = str(1234567)"),
        FULL,
        "",
    ),
    "a plotting backend that needs a screen": (
        lambda work: work(q2_answer=f"%matplotlib widget\n{LETTERS}"),
        FULL,
        "",
    ),
    "scratch below an import and a comment": (
        lambda work: work(q1_answer=f"# Mine.\nimport math\n{DOUBLE}").add("q1_answer", WRONG),
        FULL,
        "",
    ),
    "scratch in the same cell": (lambda work: work(q1_answer=f"{DOUBLE}\n{WRONG}"), FULL, ""),
    "the best of three, at the very end": (
        lambda work: work(q1_answer=WRONG).add("q4_written", WRONG + "7").add("q4_written", DOUBLE),
        FULL,
        "",
    ),
    "scratch with its own helper": (
        lambda work: work(q1_answer="times = int('2')\ndef double(x):\n    return times * x").add(
            "q1_answer", "times = 3\ndef double(y):\n    return times * y"
        ),
        FULL,
        "",
    ),
    "scratch of a function that needs an earlier result": (
        lambda work: (
            work(q3_answer="def square(x):\n    return x**power")
            .add("q1_prompt", "power = len('ab')")
            .add("q3_answer", "def square(x):\n    return 0")
        ),
        FULL,
        "",
    ),
    "scratch that a later answer calls": (
        lambda work: work(q3_answer=USES_DOUBLE).add("q1_test_b", WRONG),
        FULL,
        "",
    ),
    "two halves of a function are not added up": (
        lambda work: work(q1_answer=body("return abs(2 * x)")).add(
            "q1_answer", body("return -abs(2 * x)")
        ),
        (3, 4, 6),
        "Twice 1 is 2.",
    ),
    "a scratch number": (lambda work: work().add("q2_answer", "letters = 99"), NO_Q2, ""),
    "a guess before each copy of a check": (
        lambda work: (
            work()
            .add("q2_test_a", "letters = 99")
            .paste("q2_test_a", "assert letters > 0", after="q3_prompt")
        ),
        NO_Q2,
        "",
    ),
    "a guess on each side of a check's own lines": (
        lambda work: work().type("q2_test_a", after="letters = 99"),
        NO_Q2,
        "",
    ),
    "a guess in each of two other questions": (
        lambda work: work(q2_answer="").add("q1_answer", "letters = 99").add("q3_answer", LETTERS),
        NO_Q2,
        "",
    ),
    "a guess in a constant above, and another below": (
        lambda work: (
            work(q2_answer="letters = GUESS")
            .add("setup", "GUESS = 99")
            .add("q3_answer", "GUESS = 4")
        ),
        NO_Q2,
        "Count each character",
    ),
    "a guess in each of two versions of a helper": (
        lambda work: (
            work(q1_answer=WRONG, q2_answer="letters = guess()", q3_answer=USES_DOUBLE)
            .add("setup", "def guess():\n    return 99")
            .add("q4_written", "def guess():\n    return 4")
        ),
        (0, 0, 6),
        "Count each character",
    ),
    "a constant that is used again below": (
        lambda work: (
            work(q2_answer="letters = COUNT")
            .add("setup", "COUNT = 4")
            .add("q3_answer", "COUNT = 99")
        ),
        FULL,
        "",
    ),
    "a value begun before it needs a helper from the bottom": (
        lambda work: work(q2_answer="letters = 0\nletters += count(KEY)").add(
            "q4_written", "def count(text):\n    return len(text)"
        ),
        FULL,
        "",
    ),
    "a value copied from a cell that needs a helper from the bottom": (
        lambda work: (
            work(q2_answer="n = 0\nn += count(KEY)")
            .add("q2_answer", "letters = n")
            .add("q4_written", "def count(text):\n    return len(text)")
        ),
        FULL,
        "",
    ),
    "a question done again at the end": (
        lambda work: (
            work(q2_answer="letters = 99")
            .paste("q2_test_a", "assert letters > 0", after="q4_written")
            .add("q4_written", LETTERS)
        ),
        FULL,
        "",
    ),
    "the only answer stands below its check": (
        lambda work: work(q2_answer="letters = ...").add("q2_test_a", LETTERS),
        FULL,
        "",
    ),
    "an endless scratch version": (
        lambda work: work().add("q1_answer", body("while True: pass")),
        FULL,
        "",
    ),
}
# These wait for a limit, or change their process for good.
ON_THEIR_OWN = [
    "an endless function that a right value needs",
    "an endless scratch version",
    "loop in a function",
    "loop beside a helper",
    "sleep",
    "endless output",
    "memory hog",
    "disk hog",
    "trouble in added cells",
    "silenced errors",
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    return root, toy.course(root)


@pytest.fixture(scope="module")
def shared_process():
    with closing(Process(Options(confined=False), {})) as process:
        yield process


def assert_marked_as_expected(name, course, process):
    root, handout = course
    fill, expected, phrase = CASES[name]
    work = placed(root, fill(lambda **sources: toy.Work(handout, "s001", **sources)))
    run = marking.mark(work, process)

    assert points(work, run) == expected
    assert phrase in feedback(run)
    assert not run.doubts
    assert [secret for secret in toy.SECRETS if secret in feedback(run)] == []
    assert ("No answer" in feedback(run)) == ("No answer" in phrase)
    assert Run.from_json(json.loads(json.dumps(run.to_json()))) == run


@pytest.mark.parametrize("name", [name for name in CASES if name not in ON_THEIR_OWN])
def test_the_score_and_its_reason(name, course, shared_process):
    assert_marked_as_expected(name, course, shared_process)


@pytest.mark.slow
@pytest.mark.parametrize("name", ON_THEIR_OWN)
def test_the_score_and_its_reason_at_a_limit(name, course):
    options = Options(timeout=2, memory=1000, confined=not no_sandbox())
    with closing(Process(options, {})) as process:
        assert_marked_as_expected(name, course, process)


def test_a_first_value_that_was_then_changed_is_not_shown(course, shared_process):
    root, handout = course
    work = placed(root, toy.Work(handout, "s001", q2_answer="letters = 1\nletters += 98"))
    assert marking.mark(work, shared_process).losses["q2_test_a"].line == ""


def test_unseeded_answers_come_out_the_same_in_every_run(course):
    root, handout = course
    draws = "import random, numpy as np\nrng = np.random.default_rng()\n"
    draws += "n = int(100 * (random.random() + np.random.random() + rng.random()))\n"
    # The line at which it stops shows what it drew.
    draws += "\n".join(f"assert n != {n}" for n in range(300))
    work = placed(root, toy.Work(handout, "s001", q2_answer=draws))
    lines = set()
    for _ in range(3):
        with closing(Process(Options(confined=False), {})) as process:
            lines.add(marking.mark(work, process).losses["q2_test_a"].line)
    assert len(lines) == 1
    assert lines.pop().startswith("assert n != ")

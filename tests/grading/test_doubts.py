"""A cell that ran cleanly for the student and fails here makes the score wait."""

from contextlib import closing

import pytest

from lecturetools.grading.running import marking
from lecturetools.grading.running.process import Options, Process
from tests.grading import toy
from tests.grading.stage import placed
from tests.grading.toy import LETTERS

COLAB = "from google.colab import files"
NEWER_SYNTAX = "letters = len(KEY) <=> 1"  # It stands for any syntax that this Python lacks.
OLDER_PACKAGE = "def double(x):\n    return math.removed_since(x)"
STUB = "raise NotImplementedError()"
WRONG = "def double(x):\n    return 7"

# name: (how to fill in the notebook, the question in doubt, a phrase in the reason)
DOUBTFUL = {
    "an import": (
        lambda work: work(q2_answer=f"{COLAB}\n{LETTERS}").saved(),
        "q2",
        f"stopped with a ModuleNotFoundError, at `{COLAB}`.",
    ),
    "syntax": (lambda work: work(q2_answer=NEWER_SYNTAX).saved(), "q2", "other versions"),
    "inside a function": (
        lambda work: work(q1_answer=OLDER_PACKAGE).saved(),
        "q1",
        "Check 1a ran cleanly in the saved notebook, but here it stopped with an AttributeError",
    ),
    "inside a function that was run again after its checks": (
        lambda work: work(q1_answer=OLDER_PACKAGE).saved().run_again("q1_answer"),
        "q1",
        "AttributeError",
    ),
    "above a stub that was left in": (
        lambda work: work(q2_answer=f"{COLAB}\n{LETTERS}\n{STUB}").saved(
            "q2_answer", error="NotImplementedError"
        ),
        "q2",
        COLAB,
    ),
    "another value": (lambda work: work(q1_answer=WRONG).saved(), "q1", "failed an assert"),
    "two cells away": (
        lambda work: (
            work(q2_answer="letters = second")
            .add("setup", "second = int(first)")
            .add("setup", f"{COLAB}\nfirst = len(KEY)")
            .saved()
        ),
        "q2",
        COLAB,
    ),
    "a file of the student's": (
        lambda work: work(q2_answer="letters = int(open('mine.txt').read())").saved(),
        "q2",
        "did not find the file mine.txt",
    ),
    "a name from a star import": (
        lambda work: work(q2_answer="from math import *\nletters = removed_since(KEY)").saved(),
        "q2",
        "removed_since",
    ),
}
SURE = {
    "never run": lambda work: work(q2_answer=NEWER_SYNTAX),
    "it failed for the student too": lambda work: work(q2_answer=NEWER_SYNTAX).saved(
        "q2_answer", "q2_test_a"
    ),
    "a wrong answer above a stub": lambda work: work(q2_answer=f"letters = 99\n{STUB}").saved(
        "q2_answer", error="NotImplementedError"
    ),
    "only a hidden test fails": lambda work: work(q2_answer="letters = 99").saved(),
    "a name from a deleted cell": lambda work: work(q2_answer="letters = gone").saved(),
    "changed after its checks ran": lambda work: (
        work(q1_answer=WRONG).saved().run_again("q1_answer")
    ),
    "a wrong answer, and Colab's download at the end": lambda work: (
        work(q2_answer="letters = 99").add("q4_written", COLAB).saved()
    ),
    "a wrong answer, and Colab's import at the top": lambda work: (
        work(q2_answer="letters = 99").add("setup", f"import math\n{COLAB}").saved()
    ),
    "a wrong answer, and a figure below its check": lambda work: (
        work(q2_answer="letters = 99").add("q2_test_a", "import not_installed").saved()
    ),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    handout = toy.course(root)

    def run(fill):
        work = fill(lambda **sources: toy.Work(handout, "s001", **sources))
        return marking.mark(placed(root, work), process)

    with closing(Process(Options(confined=False), {})) as process:
        yield run


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_surprising_loss_is_a_doubt(run, name):
    fill, question, phrase = DOUBTFUL[name]
    [doubt] = run(fill).doubts
    assert doubt.question == question
    assert phrase in doubt.reason
    assert "install" not in doubt.reason.lower()


@pytest.mark.parametrize("name", SURE)
def test_a_loss_that_the_notebook_explains_is_final(run, name):
    result = run(SURE[name])
    assert result.losses
    assert not result.doubts


def test_a_failure_that_costs_nothing_is_no_doubt(run):
    result = run(lambda work: work(q2_answer=f"{LETTERS}\n{COLAB}").saved())
    assert not result.losses
    assert not result.doubts

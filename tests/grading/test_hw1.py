"""A class that edits hw1 as students do, with each mark worked out beforehand."""

import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lecturetools.grading.running import homework
from lecturetools.grading.running.homework import Kind
from lecturetools.grading.running.results import Run
from tests.grading import hw1
from tests.grading.hw1 import Q4, WRONG_Q4, student
from tests.grading.running import no_sandbox
from tests.grading.stage import feedback, points, run_all
from tests.grading.toy import Work

pytestmark = pytest.mark.slow
QUESTIONS = [f"q{number}" for number in range(1, 8)]


def run(root, works, name="hw1", **options):
    hw1.course(root)
    return run_all(root, works, name, confined=not no_sandbox(), **options)


def take(work, question):
    """Empty an answer cell, and return what it held."""
    source, work[f"{question}_answer"].source = work[f"{question}_answer"].source, ""
    return source


def old_attempt_below(work, q):
    right, work[f"{q}_answer"].source = work[f"{q}_answer"].source, spoiled(q)
    work.paste(f"{q}_answer", right, after=f"{q}_answer").below(f"{q}_answer", f"{q}_test_b")
    # Later questions call these functions, so Run All needs the right one back.
    return work.add(f"{q}_answer", right) if q in ("q4", "q5") else work


def spoiled(q):
    functions = {"q3": "weighted_entropy", "q4": "information_gain", "q5": "best_question"}
    values = "q1_surprise = q1_entropy = q2_left = q2_gain = q6_best_gains = q7_means = 0.5"
    return f"def {functions[q]}(*args):\n    return 0.5" if q in functions else values


def old_attempt_as_text(work, q, kind="raw"):
    work.add(f"{q}_answer", take(work, q)).type(f"{q}_answer", spoiled(q))
    return work.retype(f"{q}_answer", kind)


def typed_in_the_check(work, q):
    return work.type(f"{q}_test_a", before=take(work, q))


def typed_in_the_setup(work, q):
    return work.type(f"{q}_setup" if q in "q1 q2 q6 q7" else "setup", after=take(work, q))


def split(work, q):
    if q not in ("q1", "q2"):
        return work.add(f"{q}_test_a", "scratch = sum(range(3))")
    first, second = take(work, q).split("\n")
    name, value = second.split(" = ")
    work.type(f"{q}_answer", first).paste(f"{q}_answer", f"{name} = half * 2", after=f"{q}_test_a")
    return work.add(f"{q}_test_a", f"half = float('{value}') / 2")


def checks_copied(work, q):
    return work.paste(f"{q}_test_a", work[f"{q}_test_a"].source, after=f"{q}_answer")


def checks_deleted(work, q):
    return work.delete(f"{q}_test_a", f"{q}_test_b")


def second_id(work):
    typed, work.cells[1].source = work.cells[1].source, 'STUDENT_ID = "typo"'
    return work.add("cell-1", typed)


def installed(work):
    source = "import importlib.util\nif not importlib.util.find_spec('lecturelib'):\n    %pip -q"
    work.cells.insert(0, new_code_cell(source))
    return work


HELPED = "def information_gain(classes, answers):\n    return helper(classes, answers)"
HELPER = Q4.replace("information_gain", "helper")
TAKING_OUR_NAMES = """from numpy import random
unicodedata = warnings = homework = is_near = as_floats = hasattr = isinstance = TERM = 0"""
# name: (the notebook for an id, its score, a phrase in its feedback)
CLASS = {
    "right": (student, 84, ""),
    "copied and corrected": (lambda s: old_attempt_below(student(s), "q2"), 84, ""),
    "copied function": (lambda s: old_attempt_below(student(s), "q3"), 84, ""),
    "raw": (lambda s: old_attempt_as_text(student(s), "q3"), 84, ""),
    "markdown": (lambda s: old_attempt_as_text(student(s), "q5", "markdown"), 84, ""),
    "split": (lambda s: split(student(s), "q1"), 84, ""),
    "in a check": (lambda s: typed_in_the_check(student(s), "q4"), 84, ""),
    "in the setup": (lambda s: typed_in_the_setup(student(s), "q4"), 84, ""),
    "in a question's setup": (lambda s: typed_in_the_setup(student(s), "q7"), 84, ""),
    "second id": (lambda s: second_id(student(s)), 84, ""),
    "invisible space": (lambda s: student(f"{s}\u200b"), 84, ""),
    "helper at the bottom": (lambda s: student(s, q4=HELPED).add("hw1_hand_in", HELPER), 84, ""),
    "deleted checks": (lambda s: checks_deleted(student(s), "q6"), 84, ""),
    "stripped": (lambda s: typed_in_the_check(student(s), "q1").strip(), 84, ""),
    "install cell": (lambda s: installed(student(s)).strip(), 84, ""),
    "blank": (lambda s: student(s, q3=""), 70, "No answer was found."),
    "scratch that later answers call": (lambda s: student(s).add("q4_answer", WRONG_Q4), 84, ""),
    "our names taken": (lambda s: student(s).add("setup", TAKING_OUR_NAMES), 84, ""),
    "misspelled": (
        lambda s: student(s, q1="q1_entropy = ...\nq1_entrpy = 1.2"),
        76,
        "looks for q1_entropy, and your code has q1_entrpy",
    ),
    "wrong function": (lambda s: student(s, q4=WRONG_Q4), 72, "lent information_gain"),
    "wrong twice": (lambda s: student(s, q4=WRONG_Q4, q5=spoiled("q5")), 58, ""),
    "rounded": (lambda s: student("s101", decimals=2), 64, "rounded too far"),
    "wrong method": (lambda s: student(s, q1=spoiled("q1")), 76, "not the surprise of a tern"),
    "own numbers": (
        lambda s: student(s, q1="q1_surprise, q1_entropy = 1, 1").type(
            "q1_setup", after="def q1_numbers():\n    return {'tern': 1, 'gull': 1}"
        ),
        76,
        "",
    ),
    "syntax error": (lambda s: student(s, q3="def weighted_entropy(:"), 70, "a SyntaxError"),
    "built-in overwritten": (lambda s: student(s).add("q1_answer", "sum = max = 0"), 84, ""),
    "endless": (lambda s: student(s, q7="while True:\n    pass"), 70, "time limit"),
    "missing package": (lambda s: student(s, q3="import not_here"), 70, "ModuleNotFoundError"),
}


def test_copies_of_the_first_release_get_the_marks_worked_out_beforehand(tmp_path):
    works = [fill(f"s{number:03}") for number, (fill, _, _) in enumerate(CLASS.values())]
    results = dict(zip(CLASS, run(tmp_path, works, timeout=5), strict=True))
    scores = {name: sum(points(*result)) for name, result in results.items()}
    assert scores == {name: score for name, (_, score, _) in CLASS.items()}
    for name, (_, _, phrase) in CLASS.items():
        assert phrase in feedback(results[name][1])


EDITS = [old_attempt_below, old_attempt_as_text, typed_in_the_check, typed_in_the_setup, split]
EDITS += [checks_copied, checks_deleted]


def test_whatever_passes_run_all_after_random_edits_gets_full_marks(tmp_path):
    works = []
    for seed in range(24):
        chance = random.Random(seed)
        work = student(f"s{seed}", chance.choice([hw1.FIRST_HANDOUT, hw1.HANDOUT]))
        for question in chance.sample(QUESTIONS, 5):
            chance.choice(EDITS)(work, question)
        for edit in (second_id, Work.strip):
            if chance.random() < 0.4:
                edit(work)
        hw1.run_all(work.cells)
        works.append(work)
    assert [sum(points(*result)) for result in run(tmp_path, works)] == [84] * 24


@pytest.mark.parametrize(
    "earlier", sorted(hw1.ROOT.glob("instructor/earlier/*.ipynb")), ids=lambda path: path.name
)
def test_every_earlier_copy_is_still_marked(tmp_path, earlier):
    name = earlier.name.split("_")[0]
    handout = nbformat.read(earlier, 4)
    now = homework.load(hw1.ROOT, name)[0]
    models = {cell.name: cell.source for cell in now.select(Kind.ANSWER)}
    works = [Work(handout, "s1", models), Work(handout, "s2", {}).strip()]
    (_, right), (blank_work, blank) = run(tmp_path, works, name)
    assert right == Run()
    assert blank_work.homework.released == handout.metadata.lecturelib.released
    assert len(blank.losses) == len(now.select(Kind.TEST))
    assert {loss.message for loss in blank.losses.values()} == {"No answer was found."}
    assert not blank.doubts

"""Written answers in the real homeworks, wherever students put them."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from tests.grading import hw1
from tests.grading.hw1 import student
from tests.grading.running import grade, hand_in, page, prose
from tests.grading.toy import Work

pytestmark = pytest.mark.slow
BLANK = "YOUR ANSWER HERE"


def note(work, after):
    return work.add(after, "Mine", new_markdown_cell)


# name: (the notebook for an id, its unmarked answers, a phrase in its feedback)
CLASS = {
    "blank": (lambda s: student(s, q8=BLANK, q9=""), 0, "No answer was found."),
    "blank, stripped": (lambda s: student(s, q8=BLANK, q9=BLANK).strip(), 0, "84 of 100"),
    "one blank": (lambda s: student(s, q8=BLANK), 2, "My q9"),
    "in the prompt": (lambda s: student(s, q8=BLANK).type("q8_prompt", after="Mine"), 2, "Mine"),
    "at the end": (lambda s: note(student(s, q9=BLANK), "hw1_hand_in"), 2, "Mine"),
    "misplaced": (lambda s: note(student(s, q8=BLANK), "q9_written"), 2, "Mine"),
    "continued": (lambda s: student(s, q8="One").add("q8_written", "# two"), 2, "One # two"),
}


def test_only_a_notebook_with_no_words_anywhere_needs_no_marker(tmp_path):
    hw1.course(tmp_path)
    hand_in(tmp_path, {name: case[0](f"s{n:03}") for n, (name, case) in enumerate(CLASS.items())})
    rows = grade(tmp_path)
    for name, (_, unmarked, phrase) in CLASS.items():
        assert (rows[name]["score"], rows[name]["unmarked"]) == ("84", str(unmarked)), name
        assert phrase in prose(page(tmp_path, rows[name]))


@pytest.mark.parametrize(
    "earlier", sorted(hw1.ROOT.glob("instructor/earlier/*.ipynb")), ids=lambda path: path.name
)
def test_an_untouched_earlier_copy_has_no_words_of_the_students(tmp_path, earlier):
    hw1.course(tmp_path)
    handout = nbformat.read(earlier, 4)
    hand_in(tmp_path, {"a": Work(handout, "s1", {}), "b": Work(handout, "s2", {}).strip()})
    for row in grade(tmp_path, homework=earlier.name.split("_")[0]).values():
        assert (row["status"], row["score"], row["final"]) == ("graded", "0", "yes")

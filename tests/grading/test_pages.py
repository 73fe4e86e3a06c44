"""What the feedback and the summary show, and what they keep back."""

import re

import pytest

from lecturetools.grading.typesetting import typeset
from tests.grading import toy
from tests.grading.running import adjust, grade, hand_in, page, prose, sheet

TAG = "<script>alert(1)</script><img src=x>"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    handout = toy.course(root)
    (root / "course.toml").write_text(f'title = "{TAG}"\nlecturer = "Zoë"', encoding="utf-8")
    words = f"**Signs** cancel: $x^2$ {TAG} $\\text{{{TAG}}}$ [a](javascript:b)"
    files = {
        "ana": toy.Work(handout, "ana7", q4_written=words, q2_answer="leters = 4"),
        "ben": toy.Work(handout, TAG, q1_answer=f"raise ValueError('{TAG}')"),
    }
    hand_in(root, files)
    grade(root)
    [key] = [row["key"] for row in sheet(root / "out/written.csv") if row["file"] == "ana"]
    (root / "out/written-a.csv").write_text(f"key,mark,comment\n{key},3,{TAG}", encoding="utf-8")
    adjust(root, f"ana7,total,-33.333%,{TAG}")
    return root, grade(root)


def test_feedback_has_the_course_typeset_answers_and_short_numbers(graded):
    root, rows = graded
    text = page(root, rows["ana"])
    assert "<strong>Signs</strong>" in text and "<msup>" in text
    assert f"{TAG} · Zoë" in prose(text) and "9.33 of 20 points" in prose(text)
    assert "leters" in prose(text)


def test_no_page_holds_a_tag_that_someone_typed(graded):
    for path in graded[0].glob("out/**/*.html"):
        assert not re.search("<script>alert|<img src=x|href=", path.read_text(encoding="utf-8"))


def test_the_summary_has_every_question_and_names_nobody(graded):
    text = prose((graded[0] / "out/summary.html").read_text(encoding="utf-8"))
    assert "Check 1a 50% passed" in text and "Check 3a 100% passed" in text
    assert "Question 4: why? Written mean 1.5 of 5" in text
    assert "ana7" not in text and "leters" not in text


@pytest.mark.parametrize(
    "text",
    [
        "So\n$$\\begin{aligned}\nH &= a_1 \\\\\n- b_2 &= c\n\\end{aligned}$$\nholds.",
        "$\\begin{aligned} H &= a_1 \\\\ &= b_2 \\end{aligned}$",
        "\\begin{align}\nH &= a_1 \\\\\n  &= b_2\n\\end{align}",
    ],
)
def test_aligned_equations_become_rows(text):
    markup = typeset(text)
    assert markup.count("<mtr>") == 2 and "&amp;" not in markup

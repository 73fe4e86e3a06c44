"""From notebooks to the uploaded marks, with every point worked out beforehand.

These run the notebooks for real, and need no bubblewrap.
"""

import shutil

import pytest

from tests.grading import toy
from tests.grading.running import adjust, grade, scores, sheet
from tests.grading.sites import Canvas, Moodle

NO_SIGN = "def double(x):\n    return abs(2 * x)"


@pytest.fixture(scope="module", params=[Moodle, Canvas])
def graded(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("scoring")
    handout = toy.course(root)
    site = request.param(5, absent=[4], maximum=20)
    works = [
        toy.Work(handout, "s000"),
        toy.Work(handout, "s001", q1_answer=NO_SIGN),
        toy.Work(handout, "s002", q2_answer="letters = 1", q3_answer="square = abs"),
        toy.Work(handout, "s003", q4_written="Signs cancel."),
    ]
    options = site.download(root, [(n, "hw1.ipynb", work) for n, work in enumerate(works)])
    grade(root, "--unconfined", *options, submissions="class.zip")
    return root, site


@pytest.fixture
def root(graded, tmp_path):
    return shutil.copytree(graded[0], tmp_path / "course")


@pytest.fixture
def upload(graded, root):
    def again():
        grade(root, "--unconfined", submissions=None)
        return graded[1].uploaded(root)[0]

    return again


def test_a_failed_check_earns_nothing(root, upload):
    rows = {row["student_id"]: row for row in sheet(root / "out/grades.csv")}
    assert [scores(rows[f"s00{n}"]) for n in range(3)] == [(5, 4, 6), (2, 4, 6), (5, 0, 0)]
    assert upload() == {0: 15, 1: 12, 2: 5}


def test_a_score_goes_up_once_its_written_answer_is_marked(root, upload):
    [key] = [row["key"] for row in sheet(root / "out/written.csv") if row["answer"]]
    (root / "out/written-ana.csv").write_text(f"key,mark\n{key},3.5", encoding="utf-8")
    assert upload() == {0: 15, 1: 12, 2: 5, 3: 18.5}


def test_points_are_adjusted_before_percentages_and_stay_within_bounds(root, upload):
    adjust(
        root,
        "s000,total,-10%,Late",
        "s000,total,2,Bonus",
        "s001,q1,9,Regrade",
        "s002,total,-8,Copied",
        "s004,total,0,Nothing came",
    )
    assert upload() == {0: 15.3, 1: 15, 2: 0, 4: 0}

"""The marks folder over a term: late files, stray files, corrections and a changed source."""

import shutil

import pytest
from nbformat.v4 import new_markdown_cell

from lecturelib.launch.errors import CourseError
from lecturetools import release
from tests.grading import toy
from tests.grading.running import adjust, grade, hand_in, page, prose, scores, sheet, snapshot
from tests.grading.sites import Moodle

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("folder")
    handout = toy.course(root)
    release.write_copies(root)
    wrong = toy.Work(handout, "s2", q2_answer="letters = 9")
    hand_in(root, {"hw1.ipynb": toy.Work(handout, "s1"), "b.ipynb": wrong})
    grade(root)
    return root, handout


@pytest.fixture
def root(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "course")


@pytest.fixture
def late(root, first_run):
    def add(name, student_id, *options, **sources):
        (root / name).write_bytes(bytes(toy.Work(first_run[1], student_id, **sources)))
        return grade(root, *options, submissions=name)

    return add


def test_a_late_file_of_the_same_name_takes_nothing_away(root, late):
    before = snapshot(root)
    shutil.rmtree(root / "class")
    shutil.rmtree(root / "out" / "cache")
    late("hw1.ipynb", "s3", q1_answer="")
    pages = {path.name: path.read_bytes() for path in root.glob("out/feedback/*")}
    assert sorted(pages) == ["hw1_s1.html", "hw1_s2.html", "hw1_s3.html"]
    assert pages["hw1_s1.html"] == before[root / "out/feedback/hw1_s1.html"]
    assert (root / "out" / "grades.csv").read_text(encoding="utf-8").count(",graded,") == 3


def test_a_newer_file_replaces_the_old_one_and_the_old_download_does_not_undo_that(root, late):
    assert late("b.ipynb", "s2")["b.ipynb"]["score"] == "15"
    row = grade(root)["b.ipynb"]
    assert row["score"] == "15" and "To count the earlier b.ipynb" in row["notes"]


def test_an_id_mended_in_the_class_keeps_its_marks_and_leaves_no_row_behind(root, first_run):
    hand_in(root, {"c": toy.Work(first_run[1], "typo", q4_written="Signs.")})
    grade(root)
    [key] = [row["key"] for row in sheet(root / "out/written.csv") if row["file"] == "c"]
    (root / "out/written_tutor.csv").write_text(f"mark,key\n4,{key}", encoding="utf-8")
    hand_in(root, {"c": toy.Work(first_run[1], "s3", q4_written="Signs.")})
    assert "replaces an earlier file" in grade(root)["c"]["notes"]
    assert grade(root, submissions=None)["c"]["score"] == "19"
    assert sorted(p.stem for p in root.glob("out/feedback/*")) == ["hw1_s1", "hw1_s2", "hw1_s3"]


def test_alike_late_files_of_one_name_each_keep_a_row_and_a_page(root, late):
    late("hw1.ipynb", "s3")
    for words in ("One.", "Two.", "Three."):
        late("hw1.ipynb", "", q4_written=words)
    late("hw1.ipynb", "s4", q4_written="Two.")  # This one mends a missing id.
    rows = sheet(root / "out/grades.csv")
    assert [row["student_id"] for row in rows] == ["s2", "", "", "s1", "s3", "s4"]
    assert len(list(root.glob("out/feedback/*"))) == 6


def test_a_mailed_file_stays_with_the_student_it_was_given_to(tmp_path):
    handout, site = toy.course(tmp_path), Moodle(5)
    options = site.download(tmp_path, [(0, "hw1.ipynb", toy.Work(handout, "s000"))])
    grade(tmp_path, *options, submissions="class.zip")
    # Two students send a file of one name, and the second is first put down to the wrong one.
    for who, typed in ("s001", "s001"), ("s002", "s003"), ("s003", "s003"):
        (tmp_path / "hw1.ipynb").write_bytes(bytes(toy.Work(handout, typed)))
        grade(tmp_path, "--student", who, submissions="hw1.ipynb")
    grade(tmp_path, submissions=None)
    assert site.uploaded(tmp_path)[0] == {0: 75, 1: 75, 3: 75}


def test_two_files_with_one_id_wait_until_one_is_chosen(root, late):
    rows = late("a.ipynb", "S1", q1_answer="")
    assert rows["a.ipynb"]["final"] == rows["hw1.ipynb"]["final"] == "no"
    assert not (root / "out/feedback/hw1_s1.html").exists()
    grade(root, "--use", "a.ipynb")
    rows = grade(root)
    assert (rows["hw1.ipynb"]["status"], rows["hw1.ipynb"]["score"]) == ("not used", "")
    assert rows["a.ipynb"]["feedback"] == "feedback/hw1_S1.html"


@pytest.mark.parametrize("lost", [["cache"], ["cache", "handed_in", "settings.json"]])
def test_another_homework_cannot_overwrite_these_marks(root, lost):
    for name in lost:
        (root / "out" / name).rename(root / name)
    shutil.copy(root / "instructor" / toy.NAME, root / "instructor" / "hw2_toy.ipynb")
    before = snapshot(root)
    with pytest.raises(CourseError, match="another homework"):
        grade(root, homework="hw2")
    assert snapshot(root) == before


def test_another_homeworks_download_adds_nothing(root, tmp_path):
    other = toy.course(tmp_path / "other", toy.homework("hw2"))
    shutil.rmtree(root / "class")
    hand_in(root, {"b.ipynb": toy.Work(other, "s2"), "c.ipynb": b"{"})
    before = snapshot(root)
    with pytest.raises(CourseError, match="no submissions of hw1"):
        grade(root)
    assert snapshot(root) == before


def test_adjustments_change_points_say_why_and_survive(root, late):
    adjust(root, 's2,Q2,3,"Nearly, so 3."', "S2,total,-50%,Five days late", "s1,total,20,Bonus")
    for rows in (grade(root), late("c.ipynb", "s3")):
        row = rows["b.ipynb"]
        assert (scores(row), row["score"], rows["hw1.ipynb"]["score"]) == ((5, 3, 6), "7", "20")
        text = prose(page(root, row))
        assert "Changed by +3: Nearly, so 3." in text and "Changed by -50%: Five days late" in text


@pytest.mark.parametrize(
    "line, message",
    [
        ("s7,q1,1,Why", "does not name one student"),
        ("s1,q9,1,Why", "needs a question"),
        ("s1,q1,some,Why", "and a change"),
        ("s1,q1,1,", "needs a reason"),
        ("s1,q1,1,5,Why", "needs a reason"),
        ('s1,q1,1,"Why\ns2,q1,1,Private', "needs a reason"),
    ],
)
def test_a_bad_adjustment_is_named(root, line, message):
    adjust(root, line)
    with pytest.raises(CourseError, match=f"Row 2 .*{message}"):
        grade(root)


def redraw(root):
    toy.course(root, toy.changed("setup", ".lower()", ".lower() * 2", by_key()))


def by_key():
    return toy.changed("q2_test_a", "STUDENT_ID.strip()", "KEY")


@pytest.mark.parametrize("released_again", [False, True])
def test_a_copy_is_marked_on_the_numbers_that_it_was_given(root, first_run, released_again):
    redraw(root)
    if released_again:
        release.write_copies(root)
    new = toy.course(root, toy.changed("setup", ".lower()", ".lower() * 2", by_key()))
    old, answers = first_run[1], {"old": 2, "bare": 2, "new": 4}
    works = {
        name: toy.Work(new if name == "new" else old, name[:2], q2_answer=f"letters = {value}")
        for name, value in answers.items()
    }
    works["bare"].strip()
    hand_in(root, works)
    rows = grade(root)
    assert [rows[name]["score"] for name in works] == ["15"] * 3


def test_a_copy_whose_numbers_were_not_kept_gets_a_status(root):
    redraw(root)
    shutil.rmtree(root / "notebooks")
    assert {(r["status"], r["score"]) for r in grade(root).values()} == {("other version", "")}


def test_a_number_changed_in_a_question_is_not_held_against_the_student(root, first_run):
    given = toy.course(root, toy.changed("q1_prompt", "points)", "points)\nMultiply by 3."))
    release.write_copies(root)
    toy.course(root)
    hand_in(root, {"c": toy.Work(given, "s3", q1_answer="double = lambda x: 3 * x")})
    assert [row["final"] for row in grade(root).values()] == ["yes", "no", "yes"]


# As commit cf807e2 wrote them for the notebooks below, with marks entered.
FIRST_GRADES = "student_id,file,status,score\ns1,a,graded,18\ntypo,b,graded,19\ns3,c,graded,17\n"
FIRST_WRITTEN = """student_id,question,max_points,mark,comment,answer,file,key,note
s1,q4,5,3,Fine,Two. One.,a,kc8a977481a64ab9f,
typo,q4,5,4,,Signs.,b,k812717ece027449c,
s3,q4,5,2,Found in the prompt,,c,keec9a8e62dcd446a,blank: counts 0 unless you enter a mark
"""


def first_format_class(handout):
    split = toy.Work(handout, "s1", q4_written="Two.").add("q4_prompt", "One.", new_markdown_cell)
    corrected = toy.Work(handout, "typo", q4_written="Signs.").add("cell-1", "STUDENT_ID = 's2'")
    misplaced = toy.Work(handout, "s3").type("q4_prompt", after="Here.")
    return {"a": split, "b": corrected.add("q4_written", "# More."), "c": misplaced}


def test_a_folder_in_the_first_format_keeps_every_mark(tmp_path):
    hand_in(tmp_path, first_format_class(toy.course(tmp_path)))
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "grades.csv").write_text(FIRST_GRADES, encoding="utf-8")
    (tmp_path / "out" / "written.csv").write_text(FIRST_WRITTEN, encoding="utf-8")
    with pytest.raises(CourseError, match="mark for typo.*whole class once"):
        grade(tmp_path, submissions="class/a")
    for _ in range(2):
        assert [row["score"] for row in grade(tmp_path).values()] == ["18", "19", "17"]

"""From a course site's download to its upload."""

import pytest

from lecturelib.launch.errors import CourseError
from tests.grading import toy
from tests.grading.running import adjust, grade, prose, sheet
from tests.grading.sites import Canvas, GermanCanvas, Moodle


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Moodle, Canvas, GermanCanvas])
def test_only_final_scores_go_up_and_each_to_the_student_whom_the_site_names(
    tmp_path, capsys, kind
):
    site, handout = kind(10, late=[1], drafts=[2], absent=[8, 9], maximum=10), toy.course(tmp_path)
    ids = {3: "s002", 4: "s04"}
    works = {n: toy.Work(handout, ids.get(n, f"s{n:03}")) for n in range(7)}
    works[5]["q4_written"].source = "Signs cancel."
    files = [(n, "hw1_toy.ipynb", work) for n, work in works.items()]
    files += [(6, "hw1-1.ipynb", toy.Work(handout, "s006", q1_answer="")), (7, "a.pdf", b"%PDF")]
    files += [(0, "notes.txt", b"Hello")]
    rows = grade(tmp_path, *site.download(tmp_path, files), submissions="class.zip")
    notes = {int(row["site_id"]) - 100: row["notes"] for row in rows.values()}
    assert sorted(notes) == list(range(10)) and rows["No 9"]["status"] == "absent"
    assert "late" in notes[1] and ("Draft" in notes[2]) == (kind is Moodle)
    assert "s002 is also that of =Same" in notes[3] and "s04 is nobody's" in notes[4]
    assert "There are 2 notebooks" in notes[6] and notes[5] == ""
    marks, pages = site.uploaded(tmp_path)
    assert marks == dict.fromkeys(range(1, 5), 7.5) and pages.keys() == marks.keys()
    assert "Feedback for No 4" in prose(pages[4]) and "typed id" not in pages[4]
    said = capsys.readouterr().out.splitlines()
    assert "marks.csv" in said[-2] and "feedback.zip" in said[-1] and "to 10 points" in said[-4]

    (tmp_path / "mailed.ipynb").write_bytes(bytes(toy.Work(handout, "s008")))
    grade(tmp_path, submissions="mailed.ipynb")
    assert "--student" in capsys.readouterr().out
    grade(tmp_path, "--student", "No 8", submissions="mailed.ipynb")
    grade(tmp_path, "--use", site.path(6, "hw1-1.ipynb"), submissions=None)
    adjust(tmp_path, "s001,total,-10%,Late", "109,total,0,Nothing came", "No 4,q4,5,Oral answer")
    grade(tmp_path, submissions="class.zip")
    marks, pages = site.uploaded(tmp_path)
    assert marks == {1: 6.75, 2: 7.5, 3: 7.5, 4: 10, 6: 5, 8: 7.5, 9: 0}
    assert "Changed by -10%: Late" in prose(pages[1])
    assert len(sheet(tmp_path / "out" / "grades.csv")) == 12


def replaced(old, new):
    return lambda site: site.sheet().replace(old.encode(), new.encode())


@pytest.mark.parametrize(
    "kind, spoil, message",
    [
        (Moodle, replaced("Participant 1", "Participant 2"), "another assignment's"),
        (Moodle, lambda site: site.sheet(["Group"]), "teams"),
        (Moodle, replaced("100.00", "n/a"), "not a number"),
        (Moodle, replaced("Identifier", "ID"), "in English"),
        (Moodle, replaced("Maximum Grade", "Scale"), "graded in points"),
        (Moodle, lambda site: Canvas(5).sheet().replace(b",10", b",20"), "another assignment's"),
        (Canvas, replaced("Homework 1:", "Quiz:"), r"0 columns .* --column, from: Quiz"),
        (Canvas, replaced("Homework 10", "HW1 again"), "2 columns"),
        (Moodle, lambda site: site.sheet().decode("utf-8-sig").encode("cp1252"), "not UTF-8"),
        (Canvas, lambda site: site.sheet().decode("utf-8-sig").encode("cp1252"), "not UTF-8"),
        (Canvas, replaced("Points Possible", ""), "no row 'Points Possible'"),
        (Canvas, replaced("No 4", "Team member"), "groups"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused_with_the_reason(tmp_path, kind, spoil, message):
    site = kind(5)
    options = site.download(tmp_path, [(4, "a.ipynb", toy.Work(toy.course(tmp_path), "s004"))])
    (tmp_path / "sheet.csv").write_bytes(spoil(site))
    with pytest.raises(CourseError, match=message):
        grade(tmp_path, *options, submissions="class.zip")
    assert {path.name for path in (tmp_path / "out").iterdir()} <= {".lock"}


@pytest.mark.slow
def test_canvass_column_may_be_named_and_is_remembered(tmp_path):
    site = Canvas(5)
    site.titles = ["Entropy (71)", "Identifier quiz (72)"]
    options = site.download(tmp_path, [(4, "a.ipynb", toy.Work(toy.course(tmp_path), "s004"))])
    grade(tmp_path, *options, "--column", "entropy", submissions="class.zip")
    grade(tmp_path, submissions=None)
    assert site.uploaded(tmp_path)[0] == {4: 75}

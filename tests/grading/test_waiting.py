"""A score is final or it waits, and a final score stays. One test for each kind of sequence."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell

from lecturelib.launch.errors import CourseError
from lecturetools import release
from lecturetools.grading import runs
from tests.grading import toy
from tests.grading.running import adjust, grade, hand_in, page, prose, sheet, snapshot, zipped
from tests.grading.sites import Canvas, Moodle

NO_SIGN = "def double(x):\n    return abs(2 * x)"
COLAB = "from google.colab import files\nletters = len(KEY)"
PDF = b"%PDF-1.7"


class Class:
    """Student 0 hands in a right notebook, worth 15 of 20. The tests are about student 1."""

    def __init__(self, root, capsys):
        self.root = root
        self.capsys = capsys
        self.handout = toy.course(root)
        self.site = Moodle(3, maximum=20)
        self.said = ""

    def work(self, student_id="s001", **sources):
        return toy.Work(self.handout, student_id, **sources)

    def download(self, files):
        own = [(1, name, content) for name, content in files.items()]
        options = self.site.download(self.root, [(0, "hw1.ipynb", self.work("s000")), *own])
        return self.grade(*options, submissions="class.zip")

    def mail(self, who, work):
        (self.root / "mail.ipynb").write_bytes(bytes(work))
        return self.grade("--student", who, submissions="mail.ipynb")

    def grade(self, *options, submissions=None):
        """Student 1's uploaded mark, or None."""
        grade(self.root, *options, submissions=submissions)
        self.said = self.capsys.readouterr().out
        return self.site.uploaded(self.root)[0].get(1)

    def adjust(self, *lines):
        adjust(self.root, *lines)
        return self.grade()

    def mark(self, points):
        [key] = [row["key"] for row in self.rows("written.csv") if row["student_id"] == "s001"]
        (self.root / f"out/written-{key}.csv").write_bytes(f"key,mark\n{key},{points}".encode())
        return self.grade()

    def settle(self, meaning):
        how = " ".join(row["how_to_settle"] for row in self.rows("waiting.csv"))
        return self.grade("--settle", re.search(rf"To {meaning}[^:]*: --settle (\w+)", how)[1])

    def rows(self, name):
        return sheet(self.root / "out" / name)

    def begin(self, name):
        (self.root / "course.toml").write_text(f'term = "{name}"', encoding="utf-8")
        release.write_copies(self.root)
        self.handout = toy.course(self.root)

    def correct_the_test(self):
        toy.course(self.root, toy.changed("q1_test_b", "(-424242) == -", "(424242) == "))


@pytest.fixture
def term(tmp_path, capsys):
    return Class(tmp_path, capsys)


def test_a_cell_that_ran_only_for_the_student_waits_until_it_is_settled(term, monkeypatch):
    assert term.download({"hw1.ipynb": term.work(q2_answer=COLAB).saved()}) is None
    assert term.adjust("s001,q2,4,It runs on Colab") is None
    assert term.settle("accept the score") == 15
    monkeypatch.setattr(runs, "installed_packages", lambda: "others")
    assert term.grade() == 15 and "0 of 2 to run" in term.said


def test_other_packages_run_only_what_is_in_doubt(term, monkeypatch):
    term.download({"hw1.ipynb": term.work(q2_answer=COLAB).saved()})
    monkeypatch.setattr(runs, "installed_packages", lambda: "others")
    term.grade()
    assert "1 of 2 to run" in term.said


def test_a_hand_total_does_not_add_to_a_later_notebook(term):
    assert term.download({"hw1.pdf": PDF}) is None
    assert term.adjust("s001,total,4,From the PDF") == 4
    assert term.download({"hw1.pdf": PDF}) == 4
    term.download({"hw1.ipynb": term.work(q4_written="Signs.")})
    assert "from 4 to waiting" in term.said
    assert term.mark(1) is None
    assert term.adjust() == 16 and "from 4 to 16" in term.said


def test_a_new_row_belongs_to_what_the_last_run_showed(term):
    term.download({"hw1.ipynb": b"{"})
    adjust(term.root, "s001,total,4,From the broken file")
    assert term.download({"hw1.ipynb": term.work()}) is None
    assert term.settle("apply it") == term.grade() == 19


def test_a_regrade_and_a_corrected_test_do_not_count_twice(term):
    term.download({"hw1.ipynb": term.work(q1_answer=NO_SIGN)})
    assert term.adjust("s001,total,3,Regrade", "s000,q4,1,Oral") == 15
    term.correct_the_test()
    assert term.grade() is None and term.site.uploaded(term.root)[0] == {0: 16}
    assert term.adjust("s001,total,3,Reworded", "s000,q4,1,Oral") is None


def test_a_bonus_outlasts_the_marking(term):
    term.download({"hw1.ipynb": term.work(q4_written="Signs.")})
    term.adjust("s001,total,1,Bonus")
    assert term.mark(3) == 19


@pytest.mark.parametrize("penalty, expected", [("-10%", 13.5), ("-2", 13)])
def test_a_late_penalty_gives_no_score_and_stays_with_the_student(term, penalty, expected):
    term.download({"hw1.ipynb": term.work("")})
    assert term.adjust(f"101,total,{penalty},Late") is None
    assert term.mail("s001", term.work()) == expected


def test_a_name_that_fits_two_students_penalizes_neither_until_it_is_settled(term):
    term.download({"hw1.ipynb": term.work("100")})
    term.adjust("100,total,-20%,Late")
    assert term.site.uploaded(term.root)[0] == {}
    term.settle("give it to Five")
    assert term.site.uploaded(term.root)[0] == {0: 15, 1: 12}


def test_a_blank_beside_a_pdf_waits_for_the_marker(term):
    assert term.download({"hw1.ipynb": term.work(), "answers.pdf": PDF}) is None
    assert "answers.pdf" in (term.root / "out/written.html").read_text(encoding="utf-8")
    assert term.settle("count it as 0") == 15
    assert term.mark(4) == 19
    assert term.download({"hw1.ipynb": term.work(), "answers.pdf": PDF + b" again"}) is None


@pytest.mark.parametrize("names", [("ana/a.ipynb", "ana/b.pdf"), ("ana.ipynb", "ana.pdf")])
def test_without_a_roster_a_pdf_goes_with_the_notebook_beside_it(term, names):
    hand_in(term.root, {names[0]: term.work(), names[1]: PDF, "ben.ipynb": term.work("s2")})
    rows = grade(term.root)
    assert (rows[names[0]]["unmarked"], rows["ben.ipynb"]["final"]) == ("1", "yes")


def test_an_answer_rewritten_at_the_end_is_marked_again(term):
    work = term.work(q4_written="No idea.").add("q3_test_a", "A note.", new_markdown_cell)
    term.download({"hw1.ipynb": work})
    assert term.mark(0) == 15
    work.cells[work.index("q3_test_a") + 1].source = "Question 4 again: signs cancel."
    assert term.download({"hw1.ipynb": work}) is None


def test_a_mark_outlasts_a_rewording_of_the_homework(term):
    term.download({"hw1.ipynb": term.work(q4_written="Signs.")})
    assert term.mark(3) == 18
    toy.course(term.root, toy.changed("q4_prompt", "Explain why", "Say why"))
    assert term.grade() == 18


def test_two_students_with_one_typed_id_and_one_answer_get_a_mark_each(term):
    term.download({"hw1.ipynb": term.work("s000")})
    assert len({row["key"] for row in term.rows("written.csv")}) == 2


def test_a_fresh_download_does_not_undo_a_mended_file(term):
    original = {"hw1.ipynb": term.work(q1_answer="def double(x) return 2 * x")}
    assert term.download(original) == 10
    (term.root / "mended.zip").write_bytes(zipped({term.site.path(1, "hw1.ipynb"): term.work()}))
    assert term.grade(submissions="mended.zip") == 15
    assert "from 10 to 15. Other work counts: q1 from 0 to 5." in term.said
    assert term.download(original) == 15


def test_a_download_in_folders_is_the_same_as_a_flat_one(term):
    term.download({"hw1.ipynb": term.work(q1_answer="")})
    term.site.path = lambda n, file: f"hw1/No_{100 + n}_assignsubmission_file/{file}"
    assert term.download({"hw1.ipynb": term.work()}) == 15


def test_a_resubmission_after_a_choice_is_run_and_waits(term):
    files = {"a.ipynb": term.work(q1_answer=""), "b.ipynb": term.work(q2_answer="")}
    assert term.download(files) is None
    assert term.grade("--use", term.site.path(1, "a.ipynb")) == term.download(files) == 10
    assert term.download(files | {"b.ipynb": term.work()}) is None
    assert term.settle("count [^:]*b.ipynb") == 15


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_a_student_who_goes_back_to_an_earlier_file_waits(term, kind):
    term.site = kind(3, maximum=20)
    first = {"hw1.ipynb": term.work(q1_answer="")}
    term.download(first)
    term.site.day = 1
    term.download({"hw1.ipynb": term.work()})
    assert term.grade("--use", term.site.path(1, "hw1.ipynb")) == 15
    term.site.day = 2
    assert term.download(first) is None
    assert term.site.uploaded(term.root)[0] == {0: 15}
    assert term.settle(r"count [^:]*\(handed in again\), with 10 points so far") == 10


@pytest.mark.parametrize(
    "files, rows, expected",
    [
        ({"a.pdf": PDF}, ["s001,total,4,Ana", "101,total,5,Ben"], 9),
        ({}, ["s001,total,10,Oral", "s001,total,-10%,Late", "s001,total,-10%,Late"], 8.1),
    ],
)
def test_two_rows_of_one_kind_wait(term, files, rows, expected):
    term.download(files)
    assert term.adjust(*rows) is None
    assert term.settle("apply them all") == expected


def test_a_broken_resubmission_waits(term):
    term.download({"hw1.ipynb": term.work()})
    assert term.download({"hw1.ipynb": b"{"}) is None


def test_two_students_files_of_one_name_can_each_be_chosen(term):
    term.download({"hw1.ipynb": term.work()})
    term.mail("s000", term.work("s000", q1_answer=""))
    term.mail("s001", term.work(q2_answer=""))
    with pytest.raises(CourseError, match="2 notebooks are called") as refusal:
        term.grade("--use", "mail.ipynb")
    term.grade(*re.findall(r"--settle|c[0-9a-f]{8}", str(refusal.value)))
    assert term.site.uploaded(term.root)[0] == {0: 10, 1: 11}


def test_a_file_that_is_nobodys_holds_the_student_whose_id_it_has(term):
    term.download({"hw1.ipynb": term.work(q1_answer="")})
    (term.root / "mail.ipynb").write_bytes(bytes(term.work()))
    assert term.grade(submissions="mail.ipynb") is None
    assert term.settle("leave it out") == 10 and not term.rows("waiting.csv")


def test_without_a_roster_a_notebook_with_two_ids_waits(term):
    hand_in(term.root, {"a": term.work("s1").add("setup", "STUDENT_ID = 's2'")})
    assert grade(term.root)["a"]["final"] == "no"


def test_each_change_is_listed_once_and_kept(term):
    term.download({"hw1.ipynb": term.work(q1_answer=NO_SIGN)})
    term.correct_the_test()
    term.grade()
    assert "from 12 to 15. The tests or their points changed: q1 from 2 to 5." in term.said
    before = snapshot(term.root)
    term.grade()
    assert "Scores that changed: 0." in term.said and snapshot(term.root) == before
    assert [row["to"] for row in term.rows("changes.csv")] == ["12", "15", "15"]


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_a_locked_or_excused_grade_is_left_alone(term, kind):
    term.site = kind(3, maximum=20)
    term.site.held = {1, 2}
    assert term.download({"hw1.ipynb": term.work()}) is None
    [row] = term.rows("waiting.csv")
    assert re.search("locked|excused", row["why"]) and 1 not in term.site.uploaded(term.root)[1]


def test_canvas_gets_no_feedback_twice_and_misses_none(term):
    term.site = Canvas(3, maximum=20)
    files = {"hw1.ipynb": term.work()}
    for _ in range(2):
        term.download(files)
        marks, pages = term.site.uploaded(term.root)
        assert pages.keys() == {0, 1}
    term.site.marks = marks
    term.download(files)
    assert term.site.uploaded(term.root) == (marks, {})
    term.adjust("s001,total,-1,Late")
    assert term.site.uploaded(term.root)[1].keys() == {1}


def test_last_years_folder_does_not_accept_last_years_copy_from_a_new_student(term):
    term.begin("Spring")
    hand_in(term.root, {"old.ipynb": term.work("s1")})
    grade(term.root)
    copied = term.work("s2")
    term.begin("Autumn")
    hand_in(term.root, {"copied.ipynb": copied, "new.ipynb": term.work("s3")})
    final = {name: row["final"] for name, row in grade(term.root).items()}
    assert final == {"old.ipynb": "yes", "copied.ipynb": "no", "new.ipynb": "yes"}


@pytest.mark.parametrize("older", [",", "1,Well put", "3,"])
def test_an_older_written_sheet_stops_the_run_until_it_is_undone_or_kept(term, older):
    def type_in(cells):
        path.write_text(f"key,mark,comment\n{key},{cells}", encoding="utf-8")

    term.download({"hw1.ipynb": term.work(q4_written="Signs.")})
    path = term.root / "out/written.csv"
    [key] = [row["key"] for row in term.rows("written.csv") if row["student_id"] == "s001"]
    type_in("1,")
    assert term.grade() == 16
    type_in("3,Well put")
    assert term.grade() == 18

    type_in(older)
    with pytest.raises(CourseError, match="older copy") as refusal:
        term.grade()
    assert term.site.uploaded(term.root)[0][1] == 18
    backup, code = re.search(r"from (.*)\. To keep .* (\w+)$", str(refusal.value)).groups()
    path.write_bytes(Path(backup).read_bytes())
    assert term.grade() == 18

    type_in(older)
    expected = 15 + int(older[0]) if older != "," else None
    assert term.grade("--settle", code) == term.grade() == expected


def test_a_copy_from_another_term_waits_but_a_new_term_changes_no_old_folder(term):
    term.begin("Spring")
    old = term.work()
    term.begin("Autumn")
    assert term.download({"hw1.ipynb": old}) is None and "handed out in Spring" in term.said
    assert term.settle("accept this one") == 15
    term.begin("Winter")
    term.grade()
    assert term.site.uploaded(term.root)[0] == {0: 15, 1: 15}


def test_another_years_class_is_refused(term):
    term.download({"hw1.ipynb": term.work()})
    before = snapshot(term.root)
    (term.root / "next.csv").write_bytes(
        term.site.sheet().replace(b"Participant 1", b"Participant 2")
    )
    (term.root / "next.zip").write_bytes(zipped({"A_200_assignsubmission_file/a": term.work("s9")}))
    with pytest.raises(CourseError, match="another class"):
        term.grade("--roster", term.root / "next.csv", submissions="next.zip")
    assert snapshot(term.root) == before


def test_the_hidden_files_of_macos_are_ignored(term):
    term.download({"hw1.ipynb": term.work()})
    for path in list((term.root / "out").rglob("*.*")):
        path.with_name(f"._{path.name}").write_bytes(b"\x00\x05\x16\x07\xff")
    assert term.grade() == 15


def test_the_feedback_of_a_score_that_waits_says_so(term):
    term.download({"hw1.ipynb": term.work(q2_answer=COLAB).saved()})
    [row] = [row for row in term.rows("grades.csv") if row["student_id"] == "s001"]
    assert row["final"] == "no" and "yet to confirm" in prose(page(term.root, row))

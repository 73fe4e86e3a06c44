"""Marks folders that the two releases really wrote give the same marks today."""

import csv
import io
import subprocess
import sys
import zipfile

import pytest
from nbformat.v4 import new_markdown_cell

from tests.grading import hw1
from tests.grading.running import adjust, grade, hand_in, need_sandbox, page, prose, sheet
from tests.grading.sites import Canvas, Moodle
from tests.launch.tools import ROOT, lacking, need, run

pytestmark = pytest.mark.slow

SCRATCH = "def weighted_entropy(labels, weights):\n    return 0"
TWO_LISTS = "a. One bit. b. Below.\n\na. The mass. b. Alike."


class Release:
    """An earlier commit's own command and homework."""

    def __init__(self, commit, package, root):
        need_sandbox()
        archive = [need("git"), "archive", "--format=zip", commit]
        done = subprocess.run(archive, cwd=ROOT, capture_output=True)
        if done.returncode:
            lacking(f"the history lacks commit {commit}")
        self.root = root
        self.checkout = root / commit
        self.program = f"from lecturelib.{package}.cli import main; main()"
        zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(self.checkout)
        hw1.course(root)

    def student(self, n, **sources):
        handout = self.checkout / "notebooks/homework/hw1_entropy.ipynb"
        return hw1.student(f"s{n:03}", handout, **sources)

    def grade(self, *words):
        words = ["grade", "hw1", *words, "--out", self.root / "out"]
        run(sys.executable, "-c", self.program, *words, cwd=self.checkout)

    def mark(self, but):
        """Give each answer that has words a mark of its own, in written.csv."""
        rows = sheet(self.root / "out/written.csv")
        for count, row in enumerate(rows):
            if row["answer"] and row["student_id"] != but:
                row.update(mark=count % 8 + 0.5, comment=f"Comment {count}")
        with (self.root / "out/written.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return rows


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_a_folder_of_format_2_uploads_the_same_marks(tmp_path, capsys, kind):
    old = Release("29a37e2", "launch", tmp_path)
    site = kind(12, absent=[9, 10, 11])
    works = [
        old.student(0),
        old.student(1, q4=hw1.WRONG_Q4),
        old.student(2).add("hw1_hand_in", "An afterthought.", new_markdown_cell),
        old.student(3, q8=TWO_LISTS, q9=""),
        old.student(4, q3=f"import math\n{hw1.Q3}").add("q3_answer", SCRATCH),
        old.student(5, q3=f"from google.colab import files\n{hw1.Q3}").saved(),
        old.student(6, q8="", q9=""),
        old.student(7),
    ]
    files = [(n, "hw1.ipynb", work) for n, work in enumerate(works)]
    files += [(0, "draft.ipynb", old.student(0, q3="")), (6, "a.pdf", b"%PDF"), (8, "b.pdf", b"%")]
    roster = site.download(tmp_path, files)
    old.grade(tmp_path / "class.zip", *roster, "--use", site.path(0, "draft.ipynb"))
    (tmp_path / "mail.ipynb").write_bytes(bytes(old.student(9)))
    old.grade(tmp_path / "mail.ipynb", "--student", "s009")
    first = old.mark(but="s007")[0]
    remark = f"key,mark,comment,time,replaces\n{first['key']},8,Better,2027,was:{first['mark']}"
    (tmp_path / "out/written-ben.csv").write_text(remark, encoding="utf-8")
    totals = ["s002,total,-33%,Late", "108,total,40,PDF", "s009,total,2,From a photo"]
    adjust(tmp_path, "s001,q4,3,Regrade", *totals)
    old.grade()
    marks, _ = site.uploaded(tmp_path)
    assert sorted(marks) == [0, 1, 2, 3, 4, 5, 6, 8, 9]

    rows = grade(tmp_path, submissions=None)
    said = capsys.readouterr().out
    assert site.uploaded(tmp_path)[0] == marks and "Scores that changed: 0." in said
    assert "The earlier result is kept" in said and "stays final, but look at it" in said
    [counted_twice] = [line for line in said.splitlines() if "stood in" in line]
    assert "(s009, total, +2)" in counted_twice
    assert "Comment: Comment" in prose(page(tmp_path, rows[site.path(4, "hw1.ipynb")]))

    site.marks = marks
    grade(tmp_path, *site.download(tmp_path, files), submissions="class.zip")
    again, pages = site.uploaded(tmp_path)
    assert again == marks and len(pages) == (9 if kind is Moodle else 0)

    # Format 2 forgot what it had replaced, so this may be a file that was mended long ago.
    files[1] = (1, "hw1.ipynb", old.student(1, q3=""))
    grade(tmp_path, *site.download(tmp_path, files), submissions="class.zip")
    assert marks.keys() - site.uploaded(tmp_path)[0].keys() == {1}


def test_a_folder_of_format_1_gives_the_same_scores(tmp_path):
    old = Release("cf807e2", "course", tmp_path)
    works = [
        old.student(0),
        old.student(1, q3=""),
        old.student(2).add("q9_written", "An afterthought.", new_markdown_cell),
        old.student(3, q8=TWO_LISTS, q9=""),
        old.student(4, q8="", q9=""),
        old.student(5, q4=hw1.WRONG_Q4),
        old.student(6),
    ]
    hand_in(tmp_path, {f"{n}.ipynb": work for n, work in enumerate(works)})
    old.grade(tmp_path / "class")
    old.mark(but="s006")
    old.grade(tmp_path / "class")
    before = [row["score"] for row in sheet(tmp_path / "out/grades.csv")]

    for _ in range(2):
        rows = grade(tmp_path).values()
        assert [row["score"] for row in rows] == before
        assert [row["final"] for row in rows] == ["yes"] * 6 + ["no"]

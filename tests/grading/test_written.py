"""Marks for written answers: they reach the totals, and are never lost or misplaced."""

import csv
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturelib.launch.errors import CourseError
from lecturetools.grading import intake, points
from lecturetools.grading.answers import find_answers
from lecturetools.grading.files import File, examine
from lecturetools.grading.running import batch, homework
from tests.grading import hw1, toy
from tests.grading.running import grade, hand_in, page, sheet, snapshot

ANSWERS = {"007": "Signs cancel.", "7": "Signs cancel.", "Zoë": "=Because", "s004": ""}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("written")
    handout = toy.course(root)
    for name, text in ANSWERS.items():
        hand_in(root, {f"{name}.ipynb": toy.Work(handout, name, q4_written=text)})
    grade(root)
    return root


@pytest.fixture
def root(first_run, tmp_path, monkeypatch):
    def run_none(works, *_):
        assert not works, "A stored result was run again."
        yield from ()

    monkeypatch.setattr(batch, "run_all", run_none)
    return shutil.copytree(first_run, tmp_path / "course")


def enter(root, marks, *, comment="", change=list, encoding="utf-8-sig", **dialect):
    """Type marks by file, and save the sheet as a spreadsheet would."""
    rows = sheet(root / "out" / "written.csv")
    for row in rows:
        if (name := row["file"].removesuffix(".ipynb")) in marks:
            row.update(mark=marks[name], comment=comment)
        row["student_id"] = row["student_id"].lstrip("'0")
    rows = change(rows)
    with (root / "out" / "written.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


def withdraw(root, name):
    for path in root.glob(f"**/{name}[._]ipynb*"):
        path.unlink()


def totals(root):
    rows = grade(root).values()
    return {row["file"].removesuffix(".ipynb"): (row["score"], row["unmarked"]) for row in rows}


def test_answers_are_gathered_under_the_guide_and_counted_as_unmarked(root):
    text = (root / "out" / "written.html").read_text(encoding="utf-8")
    assert text.index("<strong>signs cancel") < text.index("Explain why") < text.index("=Because")
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in text
    assert totals(root) == dict.fromkeys(ANSWERS, ("15", "1")) | {"s004": ("15", "0")}
    assert "'=Because" in [row["answer"] for row in sheet(root / "out" / "written.csv")]


@pytest.mark.parametrize(
    "mark, saved",
    [
        ("2.5", {}),
        ("2,5", {"delimiter": ";"}),
        ("2,50", {"encoding": "utf-8", "quoting": csv.QUOTE_ALL, "lineterminator": "\n"}),
        (" 2.5 ", {"encoding": "cp1252", "delimiter": "\t"}),
        ("2.5", {"change": lambda rows: [dict(reversed(row.items())) for row in reversed(rows)]}),
    ],
)
def test_marks_survive_a_spreadsheet_and_grading_again(root, mark, saved):
    enter(root, {"007": mark, "7": "0", "Zoë": "5"}, **saved)
    expected = {"007": ("17.5", "0"), "7": ("15", "0"), "Zoë": ("20", "0"), "s004": ("15", "0")}
    assert totals(root) == expected
    withdraw(root, "s004")  # The sheet must now be written anew.
    del expected["s004"]
    assert totals(root) == totals(root) == expected
    assert not (root / "out" / "feedback" / "hw1_s004.html").exists()


def test_comments_reach_the_student_and_own_columns_are_kept(root):
    comment = "- très <b>bien</b>,\nmais"
    enter(root, {"7": "4"}, comment=comment, change=lambda rows: [r | {"TA": "b"} for r in rows])
    withdraw(root, "s004")
    grade(root)
    text = page(root, grade(root)["7.ipynb"])
    assert "> - très &lt;b&gt;bien&lt;/b&gt;,\nmais<" in text and "19 of 20 points" in text
    assert {row["TA"] for row in sheet(root / "out" / "written.csv")} == {"b"}


@pytest.mark.slow
def test_a_mark_follows_a_renamed_file_but_not_a_changed_answer(root, capsys, monkeypatch):
    monkeypatch.undo()
    enter(root, {"007": "3", "7": "4"})
    (root / "class" / "007.ipynb").rename(root / "class" / "late.ipynb")
    path = root / "class" / "7.ipynb"
    before = path.read_bytes()
    path.write_bytes(before.replace(b"Signs cancel.", b"No idea."))
    now = totals(root)
    assert (now["late"], now["7"]) == (("18", "0"), ("15", "1"))
    assert "the mark for 7, q4 is kept but not counted" in capsys.readouterr().out
    path.write_bytes(before)
    code = grade(root)["7.ipynb"]["notes"].rstrip(".").split()[-1]  # It was seen, so is no news.
    grade(root, "--settle", code)
    rows = [row for row in sheet(root / "out/grades.csv") if row["student_id"] == "7"]
    assert {(row["status"], row["score"]) for row in rows} == {("graded", "19"), ("not used", "")}


@pytest.mark.parametrize(
    "how, message",
    [
        *[({"mark": mark}, "from 0 to 5") for mark in ("6", "-1")],
        *[({"mark": mark}, "Enter a number") for mark in ("good", "nan", "4/5", "2.Mai")],
        ({"change": lambda rows: [row | {"key": ""} for row in rows]}, "Row 3 .* no valid key"),
        ({"change": lambda rows: [*rows, rows[1] | {"mark": "1"}]}, "repeats the key of 7"),
        ({"encoding": "cp1252", "comment": "très"}, "CSV UTF-8"),
        ({"encoding": "utf-16"}, "CSV UTF-8"),
    ],
)
def test_a_bad_sheet_is_named_and_nothing_is_written(root, how, message):
    enter(root, {"7": how.get("mark", "4")}, **{k: v for k, v in how.items() if k != "mark"})
    before = snapshot(root)
    with pytest.raises(CourseError, match=message):
        grade(root)
    assert before == snapshot(root)


def test_a_bare_decimal_comma_is_not_read_as_a_whole_number(root):
    path = root / "out" / "written.csv"
    path.write_bytes(path.read_bytes().replace(b"q4,5,,", b"q4,5,2,5,", 1))
    with pytest.raises(CourseError, match="stray quote or separator"):
        grade(root)


@pytest.mark.parametrize("comments", [[b'"good'], [b'"good', b'so-so"'], [b'"good', b'"a, b"']])
def test_an_unclosed_quote_moves_no_mark(root, comments):
    path = root / "out" / "written.csv"
    for comment in comments:
        path.write_bytes(path.read_bytes().replace(b"q4,5,,", b"q4,5,3," + comment, 1))
    with pytest.raises(CourseError, match="Row 2 .* opens a quote"):
        grade(root)


def marker(root, name, *rows):
    """A marker's file for the answer of 7: its mark, comment, time and the marks that it saw."""
    key = next(row["key"] for row in sheet(root / "out/written.csv") if row["file"] == "7.ipynb")
    lines = ["key,mark,comment,time,replaces", *(f"{key},{row}" for row in rows)]
    (root / "out" / f"written-{name}.csv").write_text("\n".join(lines), encoding="utf-8")


@pytest.mark.parametrize(
    "ana, ben, score, comment",
    [
        ("3,Good.,1,", ",Short.,2,", "18", "Good. Short."),
        ("3,Good.,1,", "3.0,Good.,2,", "18", "Good."),
        ("3,Good.,1,", "4,Better.,2,was:3", "19", "Better."),
        ("3,Again.,3,was:4", "4,Better.,2,was:3", "18", "Again."),
    ],
)
def test_several_markers_files_are_read_together(root, ana, ben, score, comment):
    marker(root, "ana", ana)
    marker(root, "ben", ben)
    row = grade(root)["7.ipynb"]
    assert row["score"] == score and f"</b> {comment}</p>" in page(root, row)


def test_two_different_marks_wait_and_hold_up_nobody_else(root):
    marker(root, "ana", "3,,1,")
    enter(root, {"7": "4", "007": "1"})
    rows = grade(root)
    assert (rows["7.ipynb"]["final"], rows["007.ipynb"]["final"]) == ("no", "yes")
    how = sheet(root / "out/waiting.csv")[0]["how_to_settle"]
    assert "keep 3 in written-ana.csv" in how and "keep 4 in written.csv" in how


PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501


def unmarked_answers(root, notebook):
    versions = homework.load(root, "hw1")
    file = File(("file",), intake.read_content("file", bytes(notebook)))
    answers = find_answers(examine(file, versions, None), [], versions[0], {})
    return [points.mark(each, [], ()) for each in answers]


def answer(first_run, fill):
    return unmarked_answers(first_run, fill(toy.Work(toy.course(first_run), "s1")))[0]


@pytest.mark.parametrize(
    "fill",
    [
        lambda work: work.add("q4_written", "One. Two.", new_markdown_cell),
        lambda work: work.add("q4_written", "One. Two.", new_code_cell),
        lambda work: work.add("q4_prompt", "One. Two.", new_markdown_cell).delete("q4_written"),
        lambda work: work.duplicate("q4_written", "One. Two.", above=True),
        lambda work: work.duplicate("q4_written", "One. Two.").strip(),
        lambda work: work.type("q4_prompt", after="One. Two."),
        lambda work: work.type("q4_prompt", after="One. Two.").strip(),
        lambda work: work.type("q1_prompt", after="One.").add("q3_test_a", "# Two."),
        lambda work: work.add("q2_answer", "One. Two.", new_code_cell),
        lambda work: work.paste("q4_written", "One.", after="q4_prompt").edit(second_half),
    ],
)
def test_a_written_answer_is_found_wherever_it_was_typed(first_run, fill):
    found = answer(first_run, fill)
    assert found.answer.text.replace("#", "").split() == ["One.", "Two."]
    assert found.points is None


def second_half(work):
    work["q4_written"].source = "Two."


@pytest.mark.parametrize("fill", [lambda work: work, lambda work: work.strip()])
def test_code_for_other_questions_is_no_written_answer(first_run, fill):
    install = "import importlib.util\nif not importlib.util.find_spec('x'):\n    %pip install x"
    found = answer(first_run, lambda w: fill(w.add("hw1_title", install).add("q1_answer", "x = 1")))
    assert (found.answer.text, found.points) == ("", 0)


@pytest.mark.slow
def test_the_marker_sees_mathematics_pictures_and_a_continuation_in_order(root, monkeypatch):
    monkeypatch.undo()
    work = toy.Work(toy.course(root), "s9", q4_written="First $y^3$ ![](attachment:a.png)")
    work["q4_written"].attachments = {"a.png": {"image/png": PIXEL}}
    work.add("q4_written", f"Third ![](data:image/gif;base64,{PIXEL})", new_markdown_cell)
    hand_in(root, {"s9": work.add("q4_written", "second = 2")})
    grade(root)
    text = (root / "out" / "written.html").read_text(encoding="utf-8")
    parts = ["First", "<mn>3</mn>", 'src="data:image/png', "second = 2", "Third", "data:image/gif"]
    assert sorted(parts, key=text.index) == parts


def test_marks_for_a_withdrawn_answer_stay_in_both_files(root, capsys):
    enter(root, {"7": "3"})
    marker(root, "ana", "3,,1,")
    withdraw(root, "7")
    grade(root)
    assert sheet(root / "out" / "written.csv")[-1]["mark"] == "3"
    assert capsys.readouterr().out.count("is kept but not counted") == 1


@pytest.mark.parametrize(
    "text, expected",
    [("", 0), ("a. One bit. b. Below.\n\na. The mass. b. Alike.", None), ("One bit.", None)],
)
def test_a_blank_waits_for_the_marker_if_another_answer_may_hold_it(text, expected):
    work = hw1.student("s001", q8=text, q9="")
    _, blank = unmarked_answers(hw1.ROOT, work)
    assert blank.points == expected
    assert "".join(piece.added for piece in blank.answer.pieces) == text

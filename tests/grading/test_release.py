"""`lecturelib release`, on the toy homework and on the course's own."""

import json
import re
from argparse import Namespace
from pathlib import Path

import nbformat
import pytest

from lecturelib.launch.errors import CourseError
from lecturetools import release
from lecturetools.grading.running import sandbox
from lecturetools.homework.copies import check_copy, student_copy
from lecturetools.homework.source import read_source, sources
from tests.grading import toy

ROOT = Path(__file__).parents[2]
HANDOUTS = ROOT / "notebooks" / "homework"


@pytest.fixture
def handout(tmp_path):
    toy.course(tmp_path)
    release.write_copies(tmp_path)
    return tmp_path / "notebooks" / "homework" / toy.NAME


def release_again(handout):
    release.write_copies(handout.parents[2])


def test_the_copy_keeps_visible_checks_and_nothing_secret(handout):
    text = handout.read_text("utf-8")
    assert "Twice 1 is 2." in text and "YOUR CODE HERE" in text and "(5 points)" in text
    assert [secret for secret in toy.SECRETS if secret in text] == []
    nbformat.validate(nbformat.read(handout, 4))


def test_the_same_source_gives_the_same_bytes(handout, tmp_path):
    first = handout.read_bytes()
    toy.course(tmp_path)  # The same cells under new random ids.
    release_again(handout)
    assert handout.read_bytes() == first


def test_typed_work_is_never_overwritten(handout):
    handout.write_text(
        handout.read_text("utf-8").replace("# YOUR CODE HERE", "return 'mine'"), "utf-8"
    )
    with pytest.raises(CourseError, match="typed in"):
        release_again(handout)
    assert "return 'mine'" in handout.read_text("utf-8")


def test_a_copy_that_was_only_run_is_refreshed(handout):
    clean = handout.read_bytes()
    notebook = nbformat.read(handout, 4)
    notebook.cells[1].execution_count = 1
    notebook.cells.append(nbformat.v4.new_code_cell())
    nbformat.write(notebook, handout)
    release_again(handout)
    assert handout.read_bytes() == clean


def test_a_renamed_source_removes_its_old_copy_but_not_a_worked_one(handout, tmp_path):
    worked = handout.with_name("hw1_toy-Copy1.ipynb")
    worked.write_text(handout.read_text("utf-8").replace("# YOUR CODE HERE", "pass"), "utf-8")
    (tmp_path / "instructor" / toy.NAME).rename(tmp_path / "instructor" / "hw1_new.ipynb")
    release_again(handout)
    assert {path.name for path in handout.parent.iterdir()} == {worked.name, "hw1_new.ipynb"}


@pytest.mark.parametrize(
    "right, wrong",
    [
        ("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST"),
        ("HIDDEN TESTS", "hidden tests"),
        ("BEGIN HIDDEN TESTS", "BEGN HIDDEN TESTS"),
        ("END SOLUTION", ""),
    ],
)
def test_a_mistyped_marker_is_refused(tmp_path, right, wrong):
    source = toy.homework()
    for cell in source.cells:
        cell.source = cell.source.replace(right, wrong)
    with pytest.raises(CourseError, match="spelled exactly"):
        toy.course(tmp_path, source)


def flags(source, name):
    return named(source, name).metadata.nbgrader


def named(source, name):
    return next(c for c in source.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


@pytest.mark.parametrize(
    "change, reason",
    [
        (lambda s: named(s, "q1_test_a").update(source="### AUTOTEST double(1)"), "AUTOTEST"),
        (lambda s: named(s, "q1_test_a").update(source="### HASHED AUTOTEST x"), "AUTOTEST"),
        (lambda s: flags(s, "q4_prompt").update(task=True, points=2), "task cell"),
        (lambda s: flags(s, "q1_test_a").update(grade_id="doubling"), "id such as q3_test_a"),
        (lambda s: flags(s, "q1_test_a").pop("points"), "needs points"),
        (lambda s: flags(s, "q1_test_a").update(grade_id="q1_test_b"), "shares the id"),
        (lambda s: flags(s, "q4_written").update(solution=False), "is text"),
        (lambda s: flags(s, "q1_answer").update(solution=False), "type does not allow"),
        (lambda s: flags(s, "q1_test_a").update(grade=False), "type does not allow"),
        (lambda s: s.cells.pop(1) and s.cells.pop(1), "needs STUDENT_ID"),
        (lambda s: s.update(cells=s.cells[:4]), "a graded cell"),
    ],
)
def test_what_cannot_be_graded_is_not_handed_out(handout, tmp_path, change, reason):
    before, source = handout.read_bytes(), toy.homework()
    change(source)
    nbformat.write(source, tmp_path / "instructor" / toy.NAME)
    with pytest.raises(CourseError, match=reason):
        release_again(handout)
    assert handout.read_bytes() == before


def test_no_output_and_no_picture_of_a_marking_guide_is_handed_out(handout, tmp_path):
    source = toy.homework()
    source.metadata.widgets = {"state": "LEAK"}
    named(source, "q1_answer").outputs = [nbformat.v4.new_output("stream", text="LEAK")]
    guide, prompt = named(source, "q4_written"), named(source, "q4_prompt")
    guide.source = guide.source.replace("The guide", "![](attachment:a.png) The guide")
    prompt.source += "![](attachment:b.png)"
    guide.attachments = {"a.png": {"image/png": "LEAK"}}
    prompt.attachments = {"b.png": {"image/png": "SHOWN"}, "deleted.png": {"image/png": "LEAK"}}
    toy.course(tmp_path, source)
    release_again(handout)
    assert "SHOWN" in handout.read_text("utf-8") and "LEAK" not in handout.read_text("utf-8")


def test_an_answer_without_markers_is_cleared_whole(tmp_path):
    source = toy.homework()
    named(source, "q2_answer").source = "letters = 4\nprint(letters)"
    stub = named(nbformat.from_dict(toy.course(tmp_path, source)), "q2_answer").source
    assert stub == "# YOUR CODE HERE\nraise NotImplementedError()"


def test_a_stale_copy_does_not_ship_and_is_kept_for_grading(handout, tmp_path):
    before, source = handout.read_bytes(), toy.homework()
    named(source, "q3_setup").source = "SIDE = -3"
    toy.course(tmp_path, source)
    with pytest.raises(CourseError, match="no longer matches"):
        check_copy(handout)
    release_again(handout)
    release_again(handout)
    assert "SIDE = -3" in check_copy(handout)
    assert [path.read_bytes() for path in tmp_path.glob("instructor/earlier/*")] == [before]


def test_the_output_of_an_undone_answer_does_not_ship(handout):
    clean, notebook = handout.read_text("utf-8"), nbformat.read(handout, 4)
    named(notebook, "q1_answer").outputs = [nbformat.v4.new_output("stream", text="LEAK")]
    nbformat.write(notebook, handout)
    assert check_copy(handout) == clean


def with_a_last_cell():
    source = toy.homework()
    source.cells.append(toy.cell("hw1_ready", "import homework\n\nhomework.report()"))
    return source


def test_the_last_cell_lists_every_check_and_written_question(tmp_path):
    source = with_a_last_cell()
    copied = toy.checks("q10_test", 1, "# Check 3a: 6 points\nassert True", "assert True")
    source.cells[-1:-1] = [copied, toy.cell("q11_written", "", text=True, solution=True, points=1)]
    copy = toy.course(tmp_path, source)
    assert copy.cells[-1].source.endswith('report(checks="1a 1b 2a 3a 10", written=[4, 11])')
    assert named(copy, "q10_test").source == "# Check 10: 1 point\nassert True"
    assert named(copy, "q1_test_b").source.startswith("# Check 1b: 3 points\nassert")


@pytest.mark.parametrize("term", ["Spring 2028", 'Été "2" \\1 \\n', "Two\nlines"])
def test_the_term_is_written_as_text(handout, tmp_path, term):
    (tmp_path / "course.toml").write_text(f"term = {json.dumps(term)}", "utf-8")
    release_again(handout)
    names = {"STUDENT_ID": "s1"}
    exec(named(nbformat.read(handout, 4), "setup").source, names)
    assert names["TERM"] == term


def test_a_change_of_term_is_announced_once_and_can_be_undone(handout, tmp_path, capsys):
    before = handout.read_bytes()
    (tmp_path / "course.toml").write_text('term = "Spring"', "utf-8")
    with pytest.raises(CourseError, match="no longer matches"):
        check_copy(handout)
    release_again(handout)
    release_again(handout)
    assert capsys.readouterr().out.count("draws new numbers in hw1.") == 1
    (tmp_path / "course.toml").unlink()
    release_again(handout)
    assert handout.read_bytes() == before


@pytest.mark.parametrize("term", ["", "Spring"])
def test_a_questions_own_variable_is_not_the_term(tmp_path, term):
    (tmp_path / "course.toml").write_text(f'term = "{term}"', "utf-8")
    copy = toy.course(tmp_path, toy.changed("q3_setup", "SIDE", 'TERM = "gull"\nSIDE'))
    assert 'TERM = "gull"' in named(copy, "q3_setup").source


def test_a_homework_that_would_ignore_the_term_is_refused(tmp_path):
    (tmp_path / "course.toml").write_text('term = "Spring"', "utf-8")
    with pytest.raises(CourseError, match='needs the line TERM = ""'):
        toy.course(tmp_path, toy.changed("setup", 'TERM = ""', ""))


@pytest.mark.parametrize(
    "setup, reason",
    [
        ("SIDE = 4", "q3_test_a: Three squared is 9."),
        ("SIDE = int(open('../data/absent.txt').read())", "absent.txt(?s:.*)notebooks/data/"),
        ("SIDE = int(open('data/side.txt').read())", "data/side.txt(?s:.*)notebooks/data/"),
        ("SIDE = int(open(FULL_PATH).read())", "side.txt, which the grader cannot reach"),
        ("SIDE = 3\nTABLE = 'https://example.com/a.csv'", "a.csv, which the grader cannot reach"),
    ],
)
def test_solutions_that_would_fail_are_not_released(tmp_path, monkeypatch, setup, reason):
    monkeypatch.setattr(sandbox.shutil, "which", lambda name: None)  # No bubblewrap.
    data = tmp_path / "notebooks" / "data" / "side.txt"
    data.parent.mkdir(parents=True)
    data.write_text("3", "utf-8")
    setup = setup.replace("FULL_PATH", repr(str(data)))
    toy.course(tmp_path, toy.changed("q3_setup", "SIDE = 3", setup))
    with pytest.raises(CourseError, match=reason):
        release.run(Namespace(course=tmp_path))
    assert not (tmp_path / "notebooks" / "homework").exists()


def test_a_folder_without_sources_is_named(tmp_path):
    with pytest.raises(CourseError, match="no instructor/"):
        release.run(Namespace(course=tmp_path))


def test_the_course_has_one_student_copy_for_each_source():
    names = [path.name for path in sources(ROOT)]
    assert names and names == sorted(path.name for path in HANDOUTS.glob("*.ipynb"))


@pytest.mark.parametrize("path", sources(ROOT), ids=lambda path: path.stem)
def test_the_student_copy_is_fresh_and_holds_nothing_secret(path):
    source = read_source(path)
    copy = nbformat.read(HANDOUTS / path.name, 4)
    assert copy == student_copy(source), "Stale: run `lecturelib release`."
    nbformat.validate(copy)

    region = r"(?s)### BEGIN (?:SOLUTION|HIDDEN TESTS)\n(.*?)### END"
    text = "\n".join(cell.source for cell in copy.cells)
    secrets = [
        each.strip() for cell in source["cells"] for each in re.findall(region, cell["source"])
    ]
    assert secrets and [each for each in secrets if len(each) > 30 and each in text] == []
    assert not re.search("(BEGIN|END) (SOLUTION|HIDDEN|MARK)", text)
    assert not any(cell.get("outputs") for cell in copy.cells)

"""Copies in students' hands keep their numbers and their marks, here and under stock nbgrader."""

import contextlib
import csv
import io
import json
import shutil
import subprocess
import sys

import pytest

from instructor.tests.questions import OURS, ROOT, cells_of
from tests.launch.tools import need

pytestmark = pytest.mark.style  # A lecturer may change or drop any of our questions.

HANDOUTS = ROOT / "notebooks" / "homework"
EARLIER = sorted((ROOT / "instructor" / "earlier").glob("hw*.ipynb"))
every_earlier = pytest.mark.parametrize("copy", EARLIER, ids=lambda path: path.stem)


def source_of(copy):
    return ROOT / "instructor" / f"{copy.name.split('.')[0]}.ipynb"


def solution(model, stub):
    """The model answer as a student would hand it in, with only the values that the stub asks."""
    unasked = ["###", "_version"]
    if "q7_rows" not in stub:
        model = model.replace("q7_rows, q7_means, q7_missing = [], ", "q7_means, q7_missing = ")
        unasked.append("q7_rows")
    lines = model.splitlines(keepends=True)
    return [line for line in lines if not any(word in line for word in unasked)]


def hand_in(copy, path, student_id, solve):
    notebook = json.loads(copy.read_bytes())
    notebook["cells"][1]["source"] = f'STUDENT_ID = "{student_id}"'
    models = {cell.name: cell.source for cell in cells_of(source_of(copy))}
    for cell in notebook["cells"]:
        if solve and cell["id"].endswith("_answer"):
            cell["source"] = solution(models[cell["id"]], "".join(cell["source"]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def scores(folder, *commands):
    for command in commands:
        subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True)
    with next(folder.rglob("grades.csv")).open(encoding="utf-8-sig") as sheet:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(sheet)}


def printed_numbers(path, student_id):
    """What the questions' setup cells print for this id."""
    setup, *questions = [cell.source for cell in cells_of(path) if cell.name.endswith("setup")]
    names = {"STUDENT_ID": student_id}
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()):
        patch.setattr("warnings.showwarning", print)  # The setup cell replaces it.
        exec(setup, names)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec("\n".join(questions), names)
    return printed.getvalue()


@every_earlier
def test_an_earlier_copy_has_todays_points(copy):
    def points(path):
        return {cell.name: cell.points for cell in cells_of(path) if cell.points}

    assert points(copy) == points(source_of(copy))


@every_earlier
def test_an_earlier_copy_draws_todays_numbers(copy):
    for student_id in ["Zoë-17", 20417, *(f"s{number:03}" for number in range(20))]:
        assert printed_numbers(copy, student_id) == printed_numbers(source_of(copy), student_id)


@pytest.mark.slow
@every_earlier
def test_a_copy_gets_full_marks_solved_and_none_blank(copy, tmp_path):
    today = HANDOUTS / source_of(copy).name
    hand_in(copy, tmp_path / "class" / "s001.ipynb", "s001", solve=True)
    hand_in(copy, tmp_path / "class" / "s002.ipynb", "s002", solve=False)
    hand_in(today, tmp_path / "class" / "s003.ipynb", "s003", solve=True)
    hand_in(today, tmp_path / "class" / "s004.ipynb", "s004", solve=False)
    grade = ["lecturelib", "grade", copy.name.split("_")[0], "class", "--out", "marks"]
    marks = scores(tmp_path, [*grade, "--course", ROOT, "--unconfined"])
    assert marks == {"s001": 84, "s002": 0, "s003": 84, "s004": 0}


@pytest.mark.slow
def test_stock_nbgrader_gives_the_solutions_full_marks_and_a_blank_none(tmp_path):
    need("nbgrader")
    source = OURS[0]
    handout = HANDOUTS / source.name
    (tmp_path / "source" / "hw1").mkdir(parents=True)
    shutil.copy(source, tmp_path / "source" / "hw1")
    hand_in(handout, tmp_path / "submitted/s001/hw1" / source.name, "s001", solve=True)
    hand_in(handout, tmp_path / "submitted/s002/hw1" / source.name, "s002", solve=False)
    steps = ["generate_assignment", "hw1"], ["autograde", "hw1"], ["export"]
    assert scores(tmp_path, *(["nbgrader", *step] for step in steps)) == {"s001": 84, "s002": 0}

    # The last cells differ, since only `lecturelib release` lists the checks there.
    theirs = cells_of(tmp_path / "release" / "hw1" / source.name)
    assert theirs[:-1] == cells_of(handout)[:-1]

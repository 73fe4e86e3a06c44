"""Copies in students' hands keep their numbers and their marks, here and under stock nbgrader."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from instructor.tests.questions import SOURCES, cells_of, run
from tests.launch.tools import need

ROOT = SOURCES[0].parents[1]
EARLIER = sorted((ROOT / "instructor" / "earlier").glob("hw*.ipynb"))
every_earlier = pytest.mark.parametrize("copy", EARLIER, ids=lambda path: path.stem)


def source_of(copy):
    return ROOT / "instructor" / f"{copy.name.split('.')[0]}.ipynb"


def hand_in(copy, path, student_id, solve):
    notebook = json.loads(copy.read_bytes())
    notebook["cells"][1]["source"] = f'STUDENT_ID = "{student_id}"'
    models = {cell.name: cell.source for cell in cells_of(source_of(copy))}
    for cell in notebook["cells"]:
        if solve and cell["id"].endswith("_answer"):
            lines = models[cell["id"]].splitlines(keepends=True)
            cell["source"] = [
                line for line in lines if "###" not in line and "_version" not in line
            ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))


def scores(folder, *commands):
    for command in commands:
        subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True)
    with next(folder.rglob("grades.csv")).open(encoding="utf-8-sig") as sheet:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(sheet)}


@every_earlier
def test_an_earlier_copy_has_todays_points_and_draws(copy):
    def fixed(path):
        cells = cells_of(path)
        [setup] = [cell.source for cell in cells if cell.name == "setup"]
        names = {"STUDENT_ID": "Zoë-17"}
        run(setup, names)
        drawn = names["draw_from_id"]("q1", *[range(1000)] * 3)
        draws = [cell.source for cell in cells if cell.name.endswith("_setup")]
        return drawn, draws, [(cell.name, cell.points) for cell in cells if cell.points]

    assert fixed(copy) == fixed(source_of(copy))


@pytest.mark.parametrize("source", SOURCES[:5], ids=lambda path: path.stem)
def test_the_checks_are_those_of_the_first_release(source, tmp_path):
    """But for a message about quotes, which stands where Python raised TypeError."""
    show = [need("git"), "show", f"cf807e2:instructor/{source.name}"]
    released = subprocess.run(show, cwd=ROOT, capture_output=True)
    if released.returncode and not os.environ.get("CI"):
        pytest.skip("This checkout lacks commit cf807e2.")
    (tmp_path / source.name).write_bytes(released.stdout)
    quotes = r"assert not isinstance\((\w+), str\), .*\n(?=assert (0 <= )?\1 [<>])"
    now = [re.sub(quotes, "", c.source) for c in cells_of(source) if "_test_" in c.name]
    assert now == [c.source for c in cells_of(tmp_path / source.name) if "_test_" in c.name]


@pytest.mark.slow
@every_earlier
def test_a_copy_gets_full_marks_solved_and_none_blank(copy, tmp_path):
    today = ROOT / "notebooks" / "homework" / source_of(copy).name
    for student_id, own in ("s001", copy), ("s002", copy), ("s003", today), ("s004", today):
        solve = student_id in ("s001", "s003")
        hand_in(own, tmp_path / "class" / f"{student_id}.ipynb", student_id, solve)
    grade = ["lecturelib", "grade", copy.name.split("_")[0], "class", "--out", "marks"]
    marks = scores(tmp_path, [*grade, "--course", ROOT, "--unconfined"])
    assert marks == {"s001": 84, "s002": 0, "s003": 84, "s004": 0}


@pytest.mark.slow
def test_stock_nbgrader_gives_the_solutions_full_marks_and_a_blank_none(tmp_path):
    name = SOURCES[0].name
    (tmp_path / "source" / "hw1").mkdir(parents=True)
    shutil.copy(SOURCES[0], tmp_path / "source" / "hw1")
    for student_id, solve in ("s001", True), ("s002", False):
        path = tmp_path / "submitted" / student_id / "hw1" / name
        hand_in(ROOT / "notebooks" / "homework" / name, path, student_id, solve)
    steps = ["generate_assignment", "hw1"], ["autograde", "hw1"], ["export"]
    assert scores(tmp_path, *(["nbgrader", *step] for step in steps)) == {"s001": 84, "s002": 0}

    theirs, ours = (
        folder / name for folder in (tmp_path / "release/hw1", ROOT / "notebooks/homework")
    )
    assert cells_of(theirs) == cells_of(ours)

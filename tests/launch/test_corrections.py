"""A lesson that is run again keeps its file, so a lecturer's edits and our corrections merge."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecturelib.launch import cli
from lecturelib.launch.saving import tidy
from tests.launch.tools import (
    ROOT,
    browser_page,
    commit_all,
    editing,
    git,
    lecturelib,
    need,
    run,
    serving,
    text_of,
    wait_for_kernel,
    wait_until,
    write_notebook,
)

LESSON = "notebooks/03_clustering_variance.ipynb"


def test_the_traces_of_a_run_are_removed():
    folded = {"tags": ["reveal"], "collapsed": True, "jupyter": {"outputs_hidden": True}}
    cell = new_code_cell("print(1); print(2)", id="answer", metadata=folded)
    cell.outputs = [new_output("stream", text="1\n2\n")]
    python = {"name": "python", "version": "3.11.7"}
    stored = new_notebook(cells=[cell], metadata={"language_info": python})

    saved = json.loads(json.dumps(stored))
    saved["metadata"] = {"language_info": python | {"version": "3.13.1"}, "widgets": {}}
    saved["cells"][0]["metadata"] = {"tags": ["reveal"], "execution": {"iopub.status.idle": "9:00"}}
    saved["cells"][0]["outputs"] = [new_output("stream", text=text) for text in ("1\n", "2\n")]
    tidy(saved, stored)
    assert saved == stored


@pytest.mark.slow
def test_rerun_reads_data_and_leaves_a_failing_lesson_alone(root, capsys):
    (root / "notebooks/data").mkdir()
    (root / "notebooks/data/marks.csv").write_bytes(b"7,9")
    lesson = root / "notebooks/12_mine.ipynb"
    write_notebook(lesson, new_code_cell("print(open('data/marks.csv').read())"))
    cli.main(["rerun", "12"])
    assert nbformat.read(lesson, 4).cells[0].outputs[0].text == "7,9\n"

    before = lesson.read_bytes()
    (root / "notebooks/data/marks.csv").unlink()
    with pytest.raises(SystemExit, match="1"):
        cli.main(["rerun", "12"])
    assert "marks.csv" in capsys.readouterr().err
    assert lesson.read_bytes() == before


@pytest.fixture(scope="module")
def course(clone):
    """A checkout whose lesson holds the pictures that this machine draws."""
    lecturelib(clone, "rerun", "03")
    commit_all(clone)
    return clone


@pytest.mark.slow
def test_a_rerun_changes_no_byte(course):
    assert "is unchanged" in lecturelib(course, "rerun", "03")
    assert git(course, "status", "--short") == ""


@pytest.mark.slow
def test_running_and_saving_in_jupyterlab_changes_no_byte(course, tmp_path):
    lesson = course / LESSON
    before = text_of(lesson)
    written = lesson.stat().st_mtime_ns
    last = sum(cell.cell_type == "code" for cell in nbformat.read(lesson, 4).cells)
    command = [sys.executable, "-m", "lecturelib", "lab", "--edit", "--no-browser"]
    with serving(*command, cwd=course, home=tmp_path) as server, browser_page() as page:
        done = []
        page.on("websocket", lambda socket: socket.on("framereceived", done.append))
        page.goto(f"{server.address}/lab/tree/{LESSON}?token={server.token}")
        wait_for_kernel(page)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        while sum('"execute_reply"' in str(frame) for frame in done) < last:
            assert server.process.poll() is None
            page.wait_for_timeout(500)
        wait_for_kernel(page)
        page.keyboard.press("ControlOrMeta+s")
        page.get_by_text("Saving completed").wait_for()
        wait_until(lambda: lesson.stat().st_mtime_ns > written)
    assert text_of(lesson) == before


def edit(checkout, old, new):
    with editing(checkout / LESSON) as cells:
        cell = next(cell for cell in cells if old in cell.source)
        cell.source = cell.source.replace(old, new, 1)


@pytest.fixture
def clones(course, tmp_path, monkeypatch):
    """The course's repository, and a lecturer's clone of it, set up as the docs say."""
    need("git-nbmergedriver")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    git(tmp_path, "clone", "--quiet", course, "course")
    git(tmp_path, "clone", "--quiet", "course", "lecturer")
    manual = text_of(ROOT / "docs/authoring.md")
    for line in re.findall(r"(?m)^git config .*", manual):
        run(*shlex.split(line), cwd=tmp_path / "lecturer")
    return tmp_path / "course", tmp_path / "lecturer"


@pytest.mark.slow
def test_two_edits_to_one_lesson_merge(clones):
    for checkout, position in zip(clones, (3, 12), strict=True):
        # Each new cell renumbers all the later ones, so plain git finds conflicts throughout.
        with editing(checkout / LESSON) as cells:
            cells.insert(position, new_code_cell(f"print('{checkout.name} code')"))
            cells.insert(position, new_markdown_cell(f"{checkout.name} prose"))
        lecturelib(checkout, "rerun", "03")
        commit_all(checkout)
    lecturer = clones[1]
    git(lecturer, "pull", "--no-rebase")
    lecturelib(lecturer, "rerun", "03")

    merged = nbformat.read(lecturer / LESSON, 4)
    nbformat.validate(merged)
    sources = [cell.source for cell in merged.cells]
    for name in ("course", "lecturer"):
        assert sources.count(f"{name} prose") == sources.count(f"print('{name} code')") == 1
    assert len(sources) == len(nbformat.read(clones[0] / LESSON, 4).cells) + 2


@pytest.mark.slow
def test_two_edits_to_one_line_leave_a_lesson_that_opens_with_both(clones):
    for checkout in clones:
        edit(checkout, "variance", f"spread, says the {checkout.name}")
        commit_all(checkout)
    lecturer = clones[1]
    with pytest.raises(AssertionError, match="CONFLICT"):
        git(lecturer, "pull", "--no-rebase")
    text = nbformat.read(lecturer / LESSON, 4).cells[0].source
    assert "says the course" in text and "says the lecturer" in text

"""Each published notebook, alone in an empty folder, on Colab's versions. Not Colab itself."""

import csv
import os
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpec
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lecturelib.launch import layout
from tests.launch.tools import (
    ROOT,
    Environment,
    commit_all,
    editing,
    lecturelib,
    need,
    write_notebook,
)

pytestmark = pytest.mark.slow

ADDRESS = "https://example.org/teaching/edition"
WIDGET = "application/vnd.jupyter.widget-view+json"
READ = "print(open('{}/own.csv').read())"
MOVE_EVERY_CONTROL = """
import gc, ipywidgets
from lecturelib.show import Explorer

assert ipywidgets.__version__.startswith("7.")
explorers = [each for each in gc.get_objects() if type(each) is Explorer]
for explorer in explorers:
    pictures = {explorer.image.value}
    for control in explorer.controls.values():
        for control.index in (0, len(control.options) - 1):
            pictures.add(explorer.image.value)
    assert len(pictures) > 1
print(len(explorers))
"""


@pytest.fixture(scope="module")
def edition(clone):
    folder = clone.with_name("edition")
    (clone / "notebooks/data").mkdir(exist_ok=True)
    (clone / "notebooks/data/own.csv").write_bytes(b"7,9")
    write_notebook(clone / "notebooks/99_own.ipynb", new_code_cell(READ.format("data")))
    with editing(clone / "instructor/hw2_scores.ipynb") as cells:
        cells.append(new_code_cell(READ.format("../data")))
    lecturelib(clone, "release")
    commit_all(clone)
    lecturelib(clone, "publish", folder, "--url", ADDRESS, "--homework", "hw1", "hw2")
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    python = need(os.environ.get("COLAB_PYTHON", "python3.13"))
    environment = Environment(tmp_path_factory.mktemp("colab"), python)
    pins = Path(__file__).with_name("colab.txt")
    environment.pip("install", "--no-config", "pip", "-r", pins)
    return environment


@pytest.fixture
def run_all(edition, colab, tmp_path):
    """Run a notebook as Colab would, where git finds ADDRESS in the edition's local repository."""
    redirect = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{edition.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": ADDRESS,
    }

    def run_all(notebook):
        kernel = AsyncKernelManager()
        command = [str(colab.bin / "python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel._kernel_spec = KernelSpec(argv=command, env=redirect)
        NotebookClient(notebook, km=kernel).execute(cwd=tmp_path, cleanup_kc=True)
        return notebook

    return run_all


def solved(edition, name):
    """The published homework, with an id and the instructor's code typed in."""
    answers = {
        cell.metadata.nbgrader.grade_id: cell.source
        for cell in nbformat.read(ROOT / "instructor" / name, 4).cells
        if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("solution")
    }
    notebook = nbformat.read(edition / "notebooks/homework" / name, 4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, cell.source)
        cell.source = cell.source.replace('STUDENT_ID = ""', 'STUDENT_ID = "s001"')
    return notebook


def outputs_of(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def test_a_homework_installs_the_course_alone_and_gets_its_marks(edition, colab, run_all, tmp_path):
    name = "hw1_entropy.ipynb"
    notebook = solved(edition, name)
    colab.pip("uninstall", "lecturelib")
    before = set(colab.pip("freeze", "--quiet").splitlines())
    run_all(notebook)
    changed = before ^ set(colab.pip("freeze", "--quiet").splitlines())
    assert [line.split()[0] for line in changed] == ["lecturelib"]
    assert [out for out in outputs_of(notebook.cells) if "ename" in out] == []

    need("bwrap")
    (tmp_path / "class").mkdir()
    nbformat.write(notebook, tmp_path / "class" / name)
    lecturelib(ROOT, "grade", "hw1", tmp_path / "class", "--out", tmp_path / "marks")
    with (tmp_path / "marks/grades.csv").open(encoding="utf-8-sig") as table:
        [row] = csv.DictReader(table)
    flags = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    points = sum(each["points"] for each in flags if each.get("grade") and not each["solution"])
    assert (row["status"], float(row["score"])) == ("graded", points)


@pytest.mark.parametrize("name", ["99_own.ipynb", "homework/hw2_scores.ipynb"])
def test_a_notebook_that_is_alone_gets_the_lecturers_data(edition, run_all, name):
    for _session in range(2):
        notebook = nbformat.read(edition / "notebooks" / name, 4)
        install = notebook.cells[0]
        [reader] = [cell for cell in notebook.cells if "own.csv" in cell.source]
        notebook.cells = [install, deepcopy(install), reader]
        notebook.cells[1].id = "again"
        assert run_all(notebook).cells[-1].outputs[0].text == "7,9\n"


@pytest.mark.parametrize("lesson", layout.reading(layout.NOTEBOOKS), ids=lambda path: path.stem)
def test_a_lesson_runs_and_its_explorers_redraw(edition, colab, run_all, lesson):
    installed = any(colab.folder.glob("lib/*/site-packages/lecturelib"))
    notebook = nbformat.read(edition / "notebooks" / lesson.name, 4)
    notebook.cells.append(new_code_cell(MOVE_EVERY_CONTROL))
    install, *cells, moved = run_all(notebook).cells

    assert install.id == "install" and not (installed and install.outputs)
    outputs = outputs_of(cells)
    assert [out for out in outputs if out.get("name") == "stderr" or "ename" in out] == []
    explorers = sum("explorer" in cell.metadata.get("tags", []) for cell in cells)
    assert sum(WIDGET in output.get("data", {}) for output in outputs) == explorers
    assert int(moved.outputs[-1].text) == explorers

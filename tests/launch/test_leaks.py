"""Nothing that goes to students holds a solution or a hidden test."""

import base64
import json
import shutil
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lecturelib.launch import layout
from lecturetools import release
from tests.launch.leaks import PASSAGE, leaks, secrets, squeeze
from tests.launch.tools import (
    ROOT,
    commit_all,
    distributions,
    editing,
    files_of,
    lecturelib,
    need,
    run,
)

pytestmark = pytest.mark.slow

PICTURE = base64.b64encode(b"a marking guide's picture").decode()


@pytest.fixture(scope="module")
def shipped(clone, tmp_path_factory):
    """The files of the wheel, the sdist and the fullest student edition."""
    folder = tmp_path_factory.mktemp("shipped")
    lecturelib(clone, "publish", folder / "edition", "--homework", "all")
    return distributions(clone, folder) | {"edition": files_of(folder / "edition")}


@pytest.mark.parametrize("kind", ["wheel", "sdist", "edition"])
def test_no_leak(shipped, kind):
    assert leaks(shipped[kind]) == []


@pytest.mark.parametrize("kind", ["wheel", "sdist", "edition"])
def test_the_whole_course_is_there(shipped, kind):
    names = {name.replace("lecturelib/notebooks/", "notebooks/") for name in shipped[kind]}
    package = [path for path in layout.PACKAGE.rglob("*") if path.is_file()]
    notebooks = layout.reading(layout.NOTEBOOKS) + layout.homework(layout.NOTEBOOKS)
    wanted = {path.relative_to(ROOT).as_posix() for path in package + notebooks}
    assert {name for name in wanted - names if "/." not in name and ".pyc" not in name} == set()


def make_untidy(root):
    """Leave private things in a checkout, in each of the ways that people do."""
    for name in ("lecturelib", "lecturetools", "docs/site"):
        shutil.copytree(ROOT / name, root / name)
    for name in ("pyproject.toml", "hatch_build.py"):
        shutil.copy(ROOT / name, root)
    lesson = root / "notebooks/01_entropy.ipynb"
    handout = root / "notebooks/homework/hw1_toy.ipynb"
    source = root / "instructor/hw1_toy.ipynb"

    with editing(lesson) as cells:
        cells.append(new_markdown_cell("[Homework](homework/hw1_toy.ipynb), [table](table.csv)"))
        cells.append(new_markdown_cell("SAY-THIS", metadata={"slideshow": {"slide_type": "notes"}}))
    (root / "notebooks/table.csv").write_text("1,2", encoding="utf-8")
    with editing(source) as cells:
        guide = next(c for c in cells if c.cell_type == "markdown" and "SOLUTION" in c.source)
        guide.source = guide.source.replace("### END", "![](attachment:key.png)\n### END")
        guide.attachments = {"key.png": {"image/png": PICTURE}}
    release.write_copies(root)
    with editing(handout) as cells:
        answer = next(cell for cell in cells if cell.id == "q1_answer")
        answer.outputs = [new_output("stream", text="LEAK: the output of an undone answer")]
    shutil.copy(handout, handout.with_name("hw1_mine.ipynb"))
    with editing(handout.with_name("hw1_mine.ipynb")) as cells:
        cells.append(new_code_cell("LEAK = 'a typed homework copy'"))
    for name in ("homework/hw1_solutions.ipynb", "solutions.ipynb"):
        shutil.copy(source, root / "notebooks" / name)
    commit_all(root)  # Even a careless commit ships none of the above.
    shutil.copy(source, root / "notebooks/12_solutions.ipynb")
    with editing(lesson) as cells:
        cells.append(new_code_cell("LEAK = 'typing in a lesson'"))
    (root / "notebooks/table.csv").write_text("LEAK", encoding="utf-8")


def holding(files, word):
    return [name for name, content in files.items() if word.encode() in content]


def test_what_people_leave_in_a_checkout_ships_nowhere(root, tmp_path):
    make_untidy(root)
    shipped = distributions(root, tmp_path / "dist")
    lecturelib(root, "publish", tmp_path / "edition", "--homework", "all")
    need("sphinx-build")
    run(sys.executable, "-m", "sphinx", "-W", "-c", "docs/site", "notebooks", "../site", cwd=root)
    shipped |= {kind: files_of(tmp_path / kind) for kind in ("edition", "site")}
    for kind, files in shipped.items():
        for word in ("LEAK", "model_solution", PICTURE):
            assert holding(files, word) == [], kind
        assert bool(holding(files, "SAY-THIS")) == (kind in ("wheel", "sdist"))
        assert [files[name] for name in files if name.endswith("table.csv")] == [b"1,2"]
        assert ("hw1_toy" in " ".join(files)) == (kind != "site")


def test_a_student_copy_that_was_typed_in_stops_the_build(root, tmp_path):
    make_untidy(root)
    with editing(root / "notebooks/homework/hw1_toy.ipynb") as cells:
        cells.append(new_code_cell("LEAK = 'typing in the student copy itself'"))
    with pytest.raises(AssertionError, match="typed in"):
        distributions(root, tmp_path / "dist")


def test_a_renamed_homework_source_is_found():
    sources = {f"{i}.ipynb": p.read_bytes() for i, p in enumerate(ROOT.glob("instructor/*.ipynb"))}
    assert len(sources) >= 5
    assert leaks(sources) == sorted(sources)


@pytest.mark.parametrize("place", ["module.py", "source.ipynb", "output.ipynb"])
def test_each_secret_is_found_without_its_markers_and_indented_anew(place):
    def planted(secret):
        lines = [f"\t{line.strip()}\r\n" for line in secret.splitlines()]
        if place == "module.py":
            return "".join(lines).encode()
        cell = {"source": lines} if place == "source.ipynb" else {"outputs": [{"text": lines}]}
        return json.dumps({"cells": [cell]}).encode()

    long_ones = [secret for secret in secrets() if len(squeeze(secret)) > 2 * PASSAGE]
    files = {f"{i}/{place}": planted(secret) for i, secret in enumerate(long_ones)}
    assert len(files) > 10
    assert leaks(files) == sorted(files)

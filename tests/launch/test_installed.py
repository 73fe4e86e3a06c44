"""The course, installed far from any checkout."""

import json
import subprocess

import pytest

from lecturelib.launch import layout
from tests.launch.tools import (
    Environment,
    assert_our_settings,
    browser_page,
    commit_all,
    editing,
    lecturelib,
    need,
    run,
    serving,
    text_of,
    wait_for_kernel,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def far(tmp_path):
    folder = tmp_path / "très loin d'ici"
    folder.mkdir()
    return folder


def launch(environment, far, *words, cwd=None):
    command = [environment.bin / "lecturelib", "lab", *words, "--no-browser"]
    return serving(*command, cwd=cwd or far, home=far / "jupyter")


def assert_whole_course(folder, notebooks):
    for path in layout.reading(notebooks) + layout.homework(notebooks):
        copy = folder / path.relative_to(notebooks)
        assert json.loads(copy.read_bytes()) == json.loads(path.read_bytes())


def test_from_a_wheel(clone, far):
    (clone / "course.toml").write_text('title = "Data Mining 301"', encoding="utf-8")
    commit_all(clone)
    run(need("uv"), "build", "--out-dir", far, cwd=clone)  # the wheel is built from the sdist
    environment = Environment(far / "environnement")
    environment.pip("install", *far.glob("*.whl"))
    with launch(environment, far) as server, browser_page() as page:
        page.goto(server.redirect_file.as_uri())
        assert page.locator(".jp-RenderedMarkdown h1").first.inner_text().startswith("00")
        wait_for_kernel(page)
        assert_our_settings(server)
        assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0
    assert_whole_course(far / "clustering-course", clone / "notebooks")
    run(environment.bin / "lecturelib", "slides", "decks", cwd=far)
    assert b"Data Mining 301" in (far / "decks/00_start_here.html").read_bytes()
    environment.run_lessons(layout.first_lesson(far / "clustering-course"))


def test_from_a_git_url_and_then_upgraded(clone, far):
    environment = Environment(far / "environnement")
    mine = far / "mes leçons"
    environment.pip("install", f"git+{clone.as_uri()}")
    with launch(environment, far, mine):
        assert_whole_course(mine, clone / "notebooks")

    worked, untouched = (path.name for path in layout.lessons(mine)[1:3])
    (mine / worked).write_text("my work", encoding="utf-8")
    for name in (worked, untouched):
        with editing(clone / "notebooks" / name) as cells:
            cells.pop()
    commit_all(clone)
    environment.pip("install", "--upgrade-package=lecturelib", f"git+{clone.as_uri()}")
    with launch(environment, far, mine) as server:
        said = text_of(server.log)
    assert f"run this again:\n  {worked}\nYour notebooks" in said
    assert text_of(mine / worked) == "my work"
    assert (mine / untouched).read_bytes() == (clone / "notebooks" / untouched).read_bytes()


def test_from_the_student_edition(clone, far):
    """As its README says. test_binder.py runs the edition's lessons."""
    edition = far / "édition"
    lecturelib(clone, "publish", edition, "--homework", "hw2")
    environment = Environment(far / "environnement")
    environment.pip("install", "-e", ".", cwd=edition)
    [path_file] = environment.folder.rglob("_lecturelib.pth")
    assert path_file.read_bytes().isascii()  # Python 3.11 on Windows misreads anything else.
    with launch(environment, far, cwd=edition) as server:
        assert_our_settings(server)
    assert_whole_course(edition / "clustering-course", edition / "notebooks")

    command = environment.bin / "lecturelib"
    assert "publish" not in run(command, "--help", cwd=far)
    refusal = subprocess.run([command, "grade", "hw1"], cwd=far, capture_output=True)
    assert refusal.returncode == 1
    assert b"not in the student edition" in refusal.stderr

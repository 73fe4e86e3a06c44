"""A lecturer and a student on Windows, under Wine. `.ci/other-systems` runs this file.

There is no git for Wine. So the lecturer works in an unpacked zip of the last commit, and Linux's
git stands in for the student's.
"""

import csv
import json
import re
import socket
from contextlib import suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.grading import hw1
from tests.launch.tools import ROOT, git, wait_until
from tests.other_systems import wine

LECTURELIB = r".venv\Scripts\lecturelib"


@pytest.fixture(scope="module")
def checkout():
    """The course, installed by the README's test line up to its last command."""
    wine.start_afresh()
    folder = wine.HOME / "course"
    git(ROOT, "checkout-index", "--all", f"--prefix={folder}/")
    wine.fetch_dependencies(folder, "--extra", "test")
    line = wine.windows_line(folder / "README.md", "pytest")
    wine.prompt(line.rpartition("&&")[0], folder)
    return folder


def test_the_readmes_tests_pass(checkout):
    """uv has made no pytest.exe here, so the line's last command is spelled another way."""
    printed = wine.prompt(r".venv\Scripts\python -m pytest -q", checkout)
    print(printed[-3000:])
    assert re.search(r"\d{4} passed", printed)


def test_a_lecturer_releases_and_writes_slides(checkout):
    copies = sorted(checkout.glob("notebooks/homework/*.ipynb"))
    before = [path.read_bytes() for path in copies]
    wine.prompt(f"{LECTURELIB} release", checkout)
    assert [path.read_bytes() for path in copies] == before

    wine.prompt(f'{LECTURELIB} slides "..\\my slides" --lessons 06', checkout)
    [page] = (wine.HOME / "my slides").iterdir()
    assert "µ" in page.read_text(encoding="utf-8")


def test_a_missing_git_is_named(checkout):
    (checkout / ".git").mkdir()
    try:
        printed = wine.prompt(rf"{LECTURELIB} publish ..\refused", checkout, status=1)
    finally:
        (checkout / ".git").rmdir()
    assert "git" in printed
    assert "install" in printed.lower()
    assert "WinError" not in printed


def test_a_lecturer_grades_and_pastes_the_suggested_command(checkout):
    handed_in = wine.HOME / "handed in"
    handed_in.mkdir()
    (handed_in / "Zoë.ipynb").write_bytes(bytes(hw1.student("zoë")))
    (handed_in / "b.ipynb").write_bytes(bytes(hw1.student("b", q4="")))
    line = rf'{LECTURELIB} grade hw1 "..\handed in" --out "..\R&D marks"'
    assert "--unconfined" in wine.prompt(line, checkout, status=1)
    printed = wine.prompt(f"{line} --unconfined", checkout)

    suggested = re.findall(r"lecturelib (grade hw1 .*)", printed)
    wine.prompt(f"{LECTURELIB} {suggested[-1].strip()}", checkout)
    with open(wine.HOME / "R&D marks" / "grades.csv", encoding="utf-8-sig") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    assert float(rows["zoë"]["score"]) == 84
    assert float(rows["b"]["q4"]) == 0


def push_edition():
    """Keep the history outside the edition, or `publish` would need git to read it."""
    git(wine.HOME, "init", "--quiet", "--bare", "edition.git")
    places = ["--git-dir=../edition.git", "--work-tree=."]
    git(wine.HOME / "edition", *places, "add", "--all")
    git(wine.HOME / "edition", *places, "commit", "--quiet", "--message=This week")


@pytest.fixture(scope="module")
def student(checkout):
    """The edition with two lessons, as a student has cloned it."""
    wine.prompt(rf"{LECTURELIB} publish ..\edition --lessons 00 01 --homework hw1", checkout)
    push_edition()
    git(wine.HOME, "clone", "--quiet", "edition.git", "my course")
    folder = wine.HOME / "my course"
    wine.fetch_dependencies(folder)
    return folder


def visit_lab(folder, *paths):
    """Run the line in the edition's README, and return what JupyterLab serves at these paths."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def get(path):
        with suppress(URLError):
            address = f"http://127.0.0.1:{port}/{path}"
            request = Request(address, headers={"Authorization": "token secret"})
            return build_opener(ProxyHandler({})).open(request).read().decode()

    install, _, lab = wine.windows_line(folder / "README.md", "lab").rpartition("&&")
    wine.prompt(install, folder)
    options = f"--no-browser --ip=127.0.0.1 --port={port} --IdentityProvider.token=secret"
    with wine.started(f"{lab} {options} > log.txt 2>&1", folder) as process:
        wait_until(lambda: process.poll() is not None or get("api/status"))
        assert process.poll() is None, (folder / "log.txt").read_text(encoding="cp1252")
        return [get(path) for path in paths]


def test_a_student_opens_the_course_and_gets_the_next_week(checkout, student):
    listing, slides = visit_lab(student, "api/contents", "slides/01_entropy.ipynb")
    names = {entry["name"] for entry in json.loads(listing)["content"]}
    assert {"00_start_here.ipynb", "01_entropy.ipynb", "homework"} <= names
    assert "02_clustering_entropy.ipynb" not in names
    assert 'id="slide-2"' in slides

    own = student / "clustering-course" / "01_entropy.ipynb"
    worked = own.read_bytes().replace(b"Entropy", "Ma leçon".encode(), 1)
    own.write_bytes(worked)
    with open(checkout / "lecturelib" / "information.py", "a", encoding="utf-8") as file:
        file.write("CORRECTED = True\n")
    wine.prompt(rf"{LECTURELIB} publish ..\edition --lessons 02", checkout)
    push_edition()
    git(student, "pull", "--quiet")

    corrected = "from lecturelib.information import CORRECTED"
    wine.prompt(rf'..\.venv\Scripts\python -c "{corrected}"', student / "clustering-course")
    [listing] = visit_lab(student, "api/contents")
    assert "02_clustering_entropy.ipynb" in listing
    assert own.read_bytes() == worked

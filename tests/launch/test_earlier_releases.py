"""Folders that `lab` and `publish` wrote in an earlier release are taken up where it left them."""

import subprocess
import sys

import pytest

from lecturelib.launch import layout
from tests.launch.tools import ROOT, files_of, git, lacking, lecturelib, need, run, text_of

pytestmark = pytest.mark.slow

LAUNCHERS = {"cf807e2": "course", "29a37e2": "launch"}  # The package that held `lab` then.
TYPED = "01_entropy.ipynb"
WORKED = "04_k_means.ipynb"
UNTOUCHED = "05_fuzzy_clustering.ipynb"


@pytest.fixture(params=LAUNCHERS)
def release(request):
    return request.param


@pytest.fixture
def checkout(tmp_path, release):
    """A clone at that release."""
    if subprocess.run([need("git"), "cat-file", "-e", release], cwd=ROOT).returncode:
        lacking(f"the history lacks commit {release}")
    git(tmp_path, "clone", "--quiet", ROOT, "checkout")
    git(tmp_path / "checkout", "checkout", "--quiet", release)
    return tmp_path / "checkout"


def upgrade(checkout):
    git(checkout, "checkout", "--quiet", "--force", "-")


def lab(checkout, folder, package="launch"):
    code = f"from lecturelib.{package} import cli, lab; lab.serve = lambda *_: None; cli.main()"
    return run(sys.executable, "-c", code, "lab", folder, cwd=checkout)


def test_a_copy_keeps_all_work_and_gets_the_newer_lessons(checkout, release, tmp_path):
    mine = tmp_path / "mine"
    (checkout / "notebooks" / TYPED).write_text("typed in the checkout", encoding="utf-8")
    lab(checkout, mine, package=LAUNCHERS[release])
    (mine / WORKED).write_text("typed in the copy", encoding="utf-8")
    old = (mine / UNTOUCHED).read_bytes()

    upgrade(checkout)
    kept = lab(checkout, mine).partition("Kept as your work")[2]
    assert text_of(mine / TYPED) == "typed in the checkout" and TYPED in kept
    assert text_of(mine / WORKED) == "typed in the copy"
    assert (mine / UNTOUCHED).read_bytes() != old
    assert (mine / UNTOUCHED).read_bytes() == (checkout / "notebooks" / UNTOUCHED).read_bytes()


def entries(edition):
    return [line for line in text_of(edition / "README.md").splitlines() if line.startswith("- [")]


def test_an_edition_keeps_its_homework_address_and_edits(checkout, tmp_path):
    edition = tmp_path / "edition"
    fresh = tmp_path / "fresh"
    address = ["--url", "https://github.com/OWNER/NAME"]
    lecturelib(checkout, "publish", edition, *address, "--homework", "hw1")
    with (edition / "README.md").open("a", encoding="utf-8") as readme:
        readme.write("Our own words")

    upgrade(checkout)
    lecturelib(checkout, "publish", edition, "--homework", "hw2")
    lecturelib(checkout, "publish", fresh, *address, "--homework", "hw1", "hw2")
    assert len(layout.homework(edition / "notebooks")) == 2
    different = {name for name, _ in files_of(edition).items() ^ files_of(fresh).items()}
    assert different == {"README.md", ".lecturelib-published.json"}
    assert "Our own words" in text_of(edition / "README.md")
    assert entries(edition) == entries(fresh)

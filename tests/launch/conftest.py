import shutil

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from lecturelib.launch import cli, lab, layout
from lecturetools import release
from tests.grading import toy
from tests.launch.tools import ROOT, commit_all, files_of, git, write_notebook


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A committed checkout with two tiny lessons and two homeworks, which the commands use."""
    root = tmp_path / "checkout"
    for name, text in [("00_start_here", "# 00 · Start"), ("01_entropy", "# 01 · H[X]")]:
        write_notebook(root / f"notebooks/{name}.ipynb", new_markdown_cell(text))
    shutil.copytree(ROOT / "binder", root / "binder")
    for name in (".gitattributes", ".gitignore"):
        shutil.copy(ROOT / name, root)
    (root / "instructor").mkdir()
    for name in ("hw1", "hw2"):
        nbformat.write(toy.homework(name), root / "instructor" / f"{name}_toy.ipynb")
    release.write_copies(root)
    commit_all(root)
    monkeypatch.setattr(layout, "CHECKOUT", root)
    monkeypatch.setattr(layout, "NOTEBOOKS", root / "notebooks")
    return root


@pytest.fixture
def launch(monkeypatch, tmp_path):
    """Run `lab` up to the point where it would serve; return the folder and the options."""
    calls = []
    monkeypatch.setattr(lab, "serve", lambda first, options: calls.append((first.parent, options)))
    monkeypatch.chdir(tmp_path)

    def launch(*words):
        cli.main(["lab", *map(str, words)])
        return calls.pop()

    return launch


@pytest.fixture
def edition(tmp_path):
    return tmp_path / "édition des étudiants"


@pytest.fixture
def publish(root, edition, capsys):
    """Publish with these options, as a line or a list, and return what the command said."""

    def publish(line="", *, folder=edition, refused=False):
        capsys.readouterr()
        options = line.split() if isinstance(line, str) else line
        words = ["publish", str(folder), *options]
        if not refused:
            cli.main(words)
            return capsys.readouterr().out
        before = files_of(root.parent)
        with pytest.raises(SystemExit, match="1"):
            cli.main(words)
        assert files_of(root.parent) == before
        return capsys.readouterr().err

    return publish


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A git repository of the working tree as it is now, under an awkward name."""
    folder = tmp_path_factory.mktemp("clone") / "dépôt du cours"
    names = git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    for name in names:
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    commit_all(folder)
    return folder

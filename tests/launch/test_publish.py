"""`lecturelib publish` writes what was chosen, and touches nothing else."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturelib.launch.errors import CourseError
from lecturetools import release
from lecturetools.publish import RECORD
from lecturetools.repository import launch_links, public_address
from tests.launch.tools import commit_all, editing, files_of, git, text_of, write_notebook

URL = "https://example.org/teaching/clustering"
LESSON = "notebooks/01_entropy.ipynb"
HW1 = "notebooks/homework/hw1_toy.ipynb"
HW2 = "notebooks/homework/hw2_toy.ipynb"


def homework_in(edition):
    names = sorted(name for name in files_of(edition) if "homework" in name)
    readme = text_of(edition / "README.md")
    assert re.findall(r"\]\((notebooks/homework/.*?)\)", readme) == names
    return names


@pytest.mark.parametrize(
    ("line", "expected"),
    [("", []), ("--homework hw2", [HW2]), ("--homework HW1,hw2", [HW1, HW2])],
)
def test_only_chosen_homework_goes(publish, edition, line, expected):
    publish(line)
    assert homework_in(edition) == expected


@pytest.mark.parametrize("option", ["--homework", "--remove"])
def test_unknown_homework_is_refused(publish, option):
    assert re.search("no hw9. Choose from .*hw1, hw2", publish(f"{option} hw1 hw9", refused=True))


def test_earlier_homework_stays_until_it_is_removed(publish, edition):
    for line, expected in [
        ("--homework hw1", [HW1]),
        ("", [HW1]),
        ("--homework hw2", [HW1, HW2]),
        ("--remove hw1", [HW2]),
        ("", [HW2]),
        ("--remove all", []),
    ]:
        publish(line)
        assert homework_in(edition) == expected


def test_homework_that_lost_its_source_is_not_removed_unasked(root, publish, edition):
    publish("--homework all")
    (root / "instructor/hw1_toy.ipynb").unlink()
    assert "--remove hw1" in publish(refused=True)
    assert f"Removed {HW1}" in publish("--remove hw1")


def test_homework_with_answers_typed_in_is_refused(root, publish):
    with editing(root / HW1) as cells:
        cells[-1].source += "my answer"
    commit_all(root)
    assert "typed in" in publish("--homework hw1", refused=True)


def test_a_stale_copy_is_refused_until_it_is_released_again(root, publish, edition):
    with editing(root / "instructor/hw1_toy.ipynb") as cells:
        cells.append(new_markdown_cell("A new remark"))
    assert "lecturelib release" in publish("--homework hw1", refused=True)
    release.write_copies(root)
    publish("--homework hw1")
    assert b"A new remark" in (edition / HW1).read_bytes()


@pytest.mark.parametrize("original", ["instructor/hw1_toy.ipynb", HW1])
def test_homework_committed_under_a_lessons_name_is_refused(root, publish, original):
    shutil.copy(root / original, root / "notebooks/12_review.ipynb")
    commit_all(root)
    assert "12_review.ipynb is homework" in publish(refused=True)


def test_a_change_is_named_and_left_out_until_it_is_committed(root, publish, edition):
    with editing(root / LESSON) as cells:
        cells[0].source += " corrected"
    assert LESSON in publish().partition("not committed")[2]
    assert b"corrected" not in (edition / LESSON).read_bytes()
    commit_all(root)
    assert "not committed" not in publish()
    assert text_of(edition / LESSON) == text_of(root / LESSON)


def test_a_lesson_takes_its_data_along_and_no_other_file(root, publish, edition):
    cells = [
        new_code_cell('pd.read_csv("tables/class marks é.csv"), np.load(f"data/{year}.npy")'),
        new_markdown_cell("See key.csv", metadata={"slideshow": {"slide_type": "notes"}}),
    ]
    write_notebook(root / "notebooks/12_mine.ipynb", *cells)
    wanted = {"tables/class marks é.csv", "data/2020.npy"}
    for name in [*wanted, "rks é.csv", "key.csv", "grades.csv", "data/scratch.ipynb"]:
        (root / "notebooks" / name).parent.mkdir(exist_ok=True)
        (root / "notebooks" / name).write_text("1,2", encoding="utf-8")
    commit_all(root)
    publish()
    published = files_of(edition / "notebooks")
    assert {name for name, data in published.items() if data == b"1,2"} == wanted


def test_publishing_again_updates_and_leaves_history_and_other_files(root, publish, edition):
    publish()
    (edition / "notebooks/syllabus.md").write_text("Week 1", encoding="utf-8")
    (edition / "README.md").write_text("Our own words", encoding="utf-8")
    commit_all(edition)
    history = files_of(edition / ".git")
    assert "README.md has words of your own" in publish("--homework hw1")
    assert (edition / HW1).exists()
    assert text_of(edition / "notebooks/syllabus.md") == "Week 1"
    assert text_of(edition / "README.md") == "Our own words"
    assert files_of(edition / ".git") == history


def test_a_file_that_was_there_first_is_never_taken_over(publish, edition):
    edition.mkdir()
    (edition / "README.md").write_text("Ours", encoding="utf-8")
    for _ in range(2):
        publish()
        assert text_of(edition / "README.md") == "Ours"


def test_an_edited_file_is_not_removed(publish, edition):
    publish("--homework hw1")
    (edition / HW1).write_text("edited", encoding="utf-8")
    assert f"Left {HW1}" in publish("--remove hw1")
    assert text_of(edition / HW1) == "edited"


def test_windows_line_endings_are_no_edit(publish, edition):
    publish("--homework hw1")
    (edition / HW1).write_bytes(re.sub(rb"\r?\n", b"\r\n", (edition / HW1).read_bytes()))
    publish("--remove hw1")
    assert not (edition / HW1).exists()


def test_a_record_cannot_name_a_file_outside(publish, edition, tmp_path):
    publish()
    shutil.copy(edition / "README.md", tmp_path)
    record = json.loads((edition / RECORD).read_bytes())
    record["files"]["../README.md"] = record["files"]["README.md"]
    (edition / RECORD).write_text(json.dumps(record), encoding="utf-8")
    assert "leads out" in publish(refused=True)


@pytest.mark.parametrize("target", [".", "..", "edition", "notebooks", "../home", "../twin"])
def test_dangerous_targets_are_refused(root, publish, tmp_path, monkeypatch, target):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    shutil.copytree(root, tmp_path / "twin")
    assert "Name a new folder" in publish(folder=root / target, refused=True)


def test_a_repository_that_once_held_the_solutions_is_refused(root, publish, edition):
    shutil.copytree(root, edition)
    git(edition, "rm", "-r", "instructor")
    commit_all(edition)
    assert "git history" in publish(refused=True)


def test_links_to_withheld_homework_become_words(root, publish, edition):
    with editing(root / LESSON) as cells:
        cells[0].source = "[one](homework/hw1_toy.ipynb), [two](./homework/hw2_toy.ipynb#Q-1)"
    commit_all(root)
    publish("--homework hw1")
    [cell] = nbformat.read(edition / LESSON, 4).cells
    assert cell.source == "[one](homework/hw1_toy.ipynb), two"


def test_the_address_is_remembered_and_never_invented(publish, edition):
    assert "Give --url" in publish()
    assert "mybinder.org/v2" not in text_of(edition / "README.md")
    publish(f"--url {URL}")
    before = files_of(edition)
    publish()
    assert files_of(edition) == before
    assert r"[01 · H\[X\]](notebooks/01_entropy.ipynb)" in before["README.md"].decode()


@pytest.mark.parametrize("host", ["github.com", "gitlab.com"])
def test_each_notebook_has_its_links_and_begins_by_installing(root, publish, edition, host):
    for name in ("primer", "glossary"):
        write_notebook(root / f"notebooks/{name}.ipynb", new_markdown_cell(f"# {name}"))
    commit_all(root)
    address = f"https://{host}/OWNER/NAME"
    publish(f"--url {address} --homework all")
    readme = text_of(edition / "README.md")
    names = [name for name in files_of(edition) if name.endswith(".ipynb")]
    assert len(names) == 6
    for name in names:
        assert f"[Binder]({launch_links(address, name)['Binder']})" in readme
        colab = f"[Colab](https://colab.research.google.com/github/OWNER/NAME/blob/HEAD/{name})"
        assert (colab in readme) == (host == "github.com")
        notebook = nbformat.read(edition / name, 4)
        nbformat.validate(notebook)
        first, *rest = notebook.cells
        assert first.id == "install" and first.source.endswith(f"--no-deps git+{address}")
        assert rest == nbformat.read(root / name, 4).cells


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://github.com/OWNER/NAME", "gh/OWNER/NAME"),
        (" https://www.GitHub.com/OWNER/NAME.git/\n", "gh/OWNER/NAME"),
        ("github.com/OWNER/NAME?tab=readme#top", "gh/OWNER/NAME"),
        ("git@github.com:OWNER/NAME.git", "gh/OWNER/NAME"),
        ("ssh://git@github.com:22/OWNER/NAME.git", "gh/OWNER/NAME"),
        ("https://user:TOKEN@github.com/OWNER/NAME", "gh/OWNER/NAME"),
        ("git@gitlab.com:GROUP/SUB/NAME.git", "gl/GROUP%2FSUB%2FNAME"),
        ("https://u:TOKEN@example.org:8443/a.git", "git/https%3A%2F%2Fexample.org%3A8443%2Fa.git"),
        ("git@example.org:a/b.git", "git/https%3A%2F%2Fexample.org%2Fa%2Fb.git"),
        ("https://example.org/a b)<", "git/https%3A%2F%2Fexample.org%2Fa%2520b%2529%253C"),
    ],
)
def test_binder_links(url, source):
    address = public_address(url)
    assert public_address(address) == address
    assert launch_links(address, "a b.ipynb")["Binder"] == (
        f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab%2Ftree%2Fa%2520b.ipynb"
    )


@pytest.mark.parametrize(
    "url",
    [
        "",
        "OWNER/NAME",
        "../edition",
        "/srv/edition.git",
        "file:///srv/edition.git",
        "javascript:alert(1)",
        "https://github.com/OWNER",
        "https://github.com/OWNER/NAME/tree/main",
        "https://gitlab.com/GROUP/NAME/-/tree/main",
        "https://example.org",
        "https://example.org:port/a",
        "https://exa)mple.org/a",
    ],
)
def test_what_is_no_repository_address_is_refused(url):
    with pytest.raises(CourseError, match="git clone"):
        public_address(url)

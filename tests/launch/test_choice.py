"""A lecturer publishes lessons week by week, under a title of their own."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturelib.launch import layout
from lecturelib.launch.course import Course, installed_course, read_course
from lecturelib.launch.errors import CourseError
from lecturelib.launch.links import unlink
from tests.launch.tools import ROOT, commit_all, editing, files_of, text_of, write_notebook

START = "notebooks/00_start_here.ipynb"
MAP = "[One](01_entropy.ipynb#Bits), [two](./02_two.ipynb), [the review](review.ipynb)"


@pytest.fixture(autouse=True)
def more_lessons(root):
    for name in ("02_two", "03_three", "primer", "glossary", "review"):
        write_notebook(root / f"notebooks/{name}.ipynb", new_markdown_cell(f"# {name}"))
    with editing(root / START) as cells:
        cells.append(new_markdown_cell(MAP))
    commit_all(root)


def out(edition):
    """The short names of the edition's lessons and homework, which its README must list."""
    notebooks = edition / "notebooks"
    paths = layout.reading(notebooks) + layout.homework(notebooks)
    listed = re.findall(r"(?m)^- .*?\]\((notebooks/.*?)\)", text_of(edition / "README.md"))
    assert listed == [path.relative_to(edition).as_posix() for path in paths]
    return " ".join(map(layout.short_name, paths)).replace(" primer glossary", "")


@pytest.mark.parametrize(
    "weeks",
    [
        [
            ("--lessons 0 01", "00 01"),
            ("", "00 01"),
            ("--lessons 03 --homework hw1", "00 01 03 hw1"),
            ("--lessons 03", "00 01 03 hw1"),
            ("--remove 01,hw1", "00 03"),
            ("--remove 01", "00 03"),
            ("--lessons review 01-02", "00 01 02 03 review"),
        ],
        [
            ("--homework all", "00 01 02 03 review hw1 hw2"),
            ("--remove 02-11 review", "00 01 hw1 hw2"),
            ("--remove all", "00 01"),
            ("--lessons notebooks/02_two.ipynb", "00 01 02"),
        ],
        [("--lessons all --remove 02", "00 01 03 review"), ("", "00 01 03 review")],
    ],
)
def test_lessons_are_added_remembered_and_taken_back(publish, edition, weeks):
    for line, expected in weeks:
        publish(line)
        assert out(edition) == expected, line


def test_a_first_choice_takes_back_nothing_that_students_have(publish, edition):
    publish()
    assert "--lessons only adds" in publish("--lessons 00")
    assert out(edition) == "00 01 02 03 review"


@pytest.mark.parametrize(
    ("line", "goes"), [("", True), ("--remove 01", True), ("--lessons 0", False)]
)
def test_a_new_lesson_goes_unasked_only_if_lessons_were_never_chosen(
    root, publish, edition, line, goes
):
    publish(line)
    write_notebook(root / "notebooks/12_mine.ipynb", new_markdown_cell("# Mine"))
    write_notebook(root / "notebooks/12b_mine.ipynb", new_markdown_cell("# Misnamed"))
    commit_all(root)
    assert "12b_mine.ipynb is left out" in publish()
    assert ("12" in out(edition)) == goes


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("--lessons 00 7", "There is no 7. Choose from 00, 01"),
        ("--lessons hw1", "There is no hw1"),
        ("--lessons 03-01", "There is no 03-01"),
        ("--remove 00-03", "no lesson"),
    ],
)
def test_a_bad_choice_writes_nothing(publish, line, advice):
    assert advice in publish(line, refused=True)


def test_a_link_is_text_until_its_lesson_is_out(publish, edition):
    for line, expected in [
        ("--lessons 00", "One, two, the review"),
        ("--lessons 02", "One, [two](./02_two.ipynb), the review"),
        ("--lessons all", MAP),
    ]:
        publish(line)
        assert nbformat.read(edition / START, 4).cells[-1].source == expected


def test_only_links_to_absent_notebooks_change():
    others = "[web](https://example.org/a.ipynb) [table](a.csv) f[0](x) [here](#Top)"
    assert unlink(others, present=()) == others
    assert unlink('[H[X]\nbits](../a%20b.ipynb#f(x) "Title").', present=()) == "H[X]\nbits."
    assert unlink("[a](a%20b.ipynb)", present={"a b.ipynb"}) == "[a](a%20b.ipynb)"


@pytest.mark.style
def test_every_link_of_the_course_can_become_text():
    for path in layout.reading(ROOT / "notebooks") + layout.homework(ROOT / "notebooks"):
        for cell in nbformat.read(path, 4).cells:
            outputs = str(cell.get("outputs", ""))
            text = unlink(cell.source, present=()) + outputs
            assert not re.search(r"(\]\(|href=.)[\w./]+\.ipynb", text), path.name


def test_an_edition_without_lesson_00_opens_at_its_first(publish, edition):
    publish("--lessons 02")
    assert "00_start" not in text_of(edition / "binder/jupyter_config.json")
    assert "notebooks/02_two.ipynb" in text_of(edition / "binder/jupyter_config.json")


def test_a_new_link_is_no_reason_to_put_work_aside(
    root, publish, edition, launch, monkeypatch, capsys
):
    def week(line):
        publish(line)
        commit_all(edition)
        with monkeypatch.context() as student:
            student.setattr(layout, "CHECKOUT", edition)
            student.setattr(layout, "NOTEBOOKS", edition / "notebooks")
            capsys.readouterr()
            launch(edition / "mine")
        return capsys.readouterr().out

    assert "new copy" in week("--lessons 00")
    with editing(edition / "mine/00_start_here.ipynb") as cells:
        cells.append(new_code_cell("my_answer = 1"))
    assert week("--lessons 01") == "New in your copy:\n  01_entropy.ipynb\n"
    with editing(root / START) as cells:
        cells[0].source += " corrected"
    commit_all(root)
    assert "00_start_here" in week("").partition("Kept as your work")[2]


def test_the_settings_stand_in_the_readme_as_text(root, publish, edition):
    settings = """
        title = "C# <i>301</i>"
        lecturer = "*A*"
        term = "Spring 2028"
        notice = "**Due** <id>: [one](notebooks/01_entropy.ipynb), [two](notebooks/02_two.ipynb)"
    """
    (root / "course.toml").write_text(settings, encoding="utf-8-sig")
    assert "course.toml" in publish("--lessons 01").partition("not committed")[2]
    commit_all(root)
    publish()
    assert text_of(edition / "README.md").split("\n\n")[:3] == [
        r"# C\# \<i\>301\</i\>",
        r"\*A\* · Spring 2028",
        "**Due** &lt;id>: [one](notebooks/01_entropy.ipynb), two",
    ]
    assert read_course(edition) == installed_course() != Course()


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b'titel = "A"', "unknown key 'titel'. The keys are title, lecturer, term, notice"),
        (b"term = 2028", "term must be text between quotes"),
        (b"term = Spring", "Write each line as"),
        ('term = "Été"'.encode("cp1252"), "not in UTF-8"),
    ],
)
def test_bad_settings_get_a_sentence(tmp_path, content, advice):
    (tmp_path / "course.toml").write_bytes(content)
    with pytest.raises(CourseError, match=advice):
        read_course(tmp_path)


def test_the_lists_grow_in_a_readme_that_was_typed_in(publish, edition):
    readme = edition / "README.md"

    def type_after(words, more):
        readme.write_text(text_of(readme).replace(words, words + more), encoding="utf-8")

    publish("--lessons 01")
    type_after("## Start\n", "\nRoom 12, é.\n")
    publish("--lessons 00 03 --homework hw2")
    type_after("hw2_toy.ipynb)", " is due on Friday.")
    for _ in range(2):
        publish("--homework hw1 --remove 03 --url github.com/OWNER/NAME")
    assert out(edition) == "00 01 hw1 hw2"
    text = text_of(readme)
    assert "Room 12, é." in text and "None yet" not in text
    assert re.search(r"hw2_toy.ipynb\) \(work it on .*\) is due on Friday.\n", text)
    assert text.count("[Colab](https://colab.research.google.com/github") == 6

    publish("--remove hw2 --url gitlab.com/OWNER/NAME")
    assert out(edition) == "00 01 hw1"
    assert "is due on Friday." in text_of(readme) and "github/OWNER" not in text_of(readme)


def test_the_lecturers_own_entries_and_titles_stay(publish, edition):
    publish("--lessons 01")
    readme = edition / "README.md"
    own = "- [Extra](notebooks/extra.ipynb)\n- [Week 1](notebooks/01_entropy.ipynb)"
    typed = re.sub(r"- .*01_entropy.*", own, text_of(readme))
    readme.write_text(typed, encoding="utf-8")
    publish("--lessons 02")
    assert text_of(readme) == typed.replace(own, f"{own}\n- [02_two](notebooks/02_two.ipynb)")


@pytest.mark.parametrize("form", ["path", "relative", "file"])
def test_the_address_may_be_a_local_folder(publish, edition, monkeypatch, form):
    monkeypatch.chdir(edition.parent)
    url = {"path": str(edition), "relative": edition.name, "file": edition.as_uri()}[form]
    for words in (["--url", url], []):
        assert "Before you push" in publish(words)
        install = nbformat.read(edition / START, 4).cells[0]
        assert install.source.endswith(f"git+{edition.as_uri()}")
        assert "mybinder.org/v2" not in text_of(edition / "README.md")
    publish("--url github.com/OWNER/NAME")
    assert not any(edition.as_uri().encode() in data for data in files_of(edition).values())


def test_the_address_may_not_be_the_checkout_or_a_missing_folder(root, publish):
    assert "overlaps the checkout" in publish(["--url", str(root)], refused=True)
    assert "a folder that exists" in publish("--url ../nowhere", refused=True)


def test_a_notebook_is_not_published_without_its_data(root, publish):
    with editing(root / START) as cells:
        cells.append(new_code_cell('open("data/marks.csv")'))
    commit_all(root)
    (root / "notebooks/data").mkdir()
    (root / "notebooks/data/marks.csv").write_bytes(b"1,2")
    assert "data/marks.csv, which is not committed" in publish(refused=True)


def test_a_missing_git_is_named(publish, launch, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    assert "needs git" in publish(refused=True)
    launch()
    assert "git was not found" in capsys.readouterr().out

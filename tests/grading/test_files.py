"""Folders, zips and files as course sites and students deliver them."""

import contextlib

import pytest

from lecturelib.launch.errors import CourseError
from lecturetools.grading import intake
from tests.grading import toy
from tests.grading.running import grade, hand_in, page, zipped


def no_labels(work):
    for cell in work.cells:
        cell.metadata = {}
        del cell["id"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("files")
    return root, toy.course(root)


@pytest.fixture(scope="module")
def files(course, tmp_path_factory):
    _, handout = course
    other = toy.homework("hw2")
    for cell in other.cells[2:]:
        cell.source += "\n# Another week."
    other = toy.course(tmp_path_factory.mktemp("other"), other)
    clean = bytes(toy.Work(handout, "s001"))
    return {
        "Zoë Ng_123_assignsubmission_file_/my work (1).ipynb": clean,
        "windows.IPYNB": b"\xef\xbb\xbf"
        + bytes(toy.Work(handout, " S001 ")).replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        "=cmd|a.txt": toy.Work(handout, "=1+1"),
        "own.zip": zipped(
            {"hw/": b"", "hw/hw1.ipynb": toy.Work(handout, "Zoë"), "__MACOSX/._hw": b"x"}
        ),
        "__MACOSX/._windows.IPYNB": b"\x00\x05",
        "a/.ipynb_checkpoints/hw1-checkpoint.ipynb": clean,
        "a/.DS_Store": b"x",
        "cut.ipynb": clean[:900],
        "empty.ipynb": b"",
        "list.ipynb": b'{"cells": [1, 2]}',
        "deep.ipynb": b"[" * 100_000,
        "broken.zip": b"PK nothing",
        "leaving.zip": zipped({"../up.ipynb": clean}),
        "report.pdf": b"%PDF-1.7\n\xe2\xe3",
        "pdf.ipynb": b"%PDF-1.7\n\xe2\xe3",
        "script.py": b"print(1)",
        "hw2.ipynb": toy.Work(other, "Zoë"),
        "hw2 bare.ipynb": toy.Work(other, "s006").edit(no_labels),
        "nameless.ipynb": toy.Work(handout, "  "),
        "long.ipynb": toy.Work(handout, "s007", q2_answer="#" * 1_000_001),
    }


STATUSES = {
    "Zoë Ng_123_assignsubmission_file_/my work (1).ipynb": "graded",
    "windows.IPYNB": "graded",
    "'=cmd|a.txt": "graded",
    "own.zip/hw/hw1.ipynb": "graded",
    **dict.fromkeys(["cut.ipynb", "empty.ipynb", "list.ipynb", "deep.ipynb"], "corrupt"),
    "broken.zip": "corrupt",
    "leaving.zip": "refused archive",
    **dict.fromkeys(["report.pdf", "pdf.ipynb", "script.py"], "not a notebook"),
    **dict.fromkeys(["hw2.ipynb", "hw2 bare.ipynb"], "wrong homework"),
    "nameless.ipynb": "missing id",
    "long.ipynb": "too large",
}


@pytest.fixture(scope="module")
def rows(course, files):
    root = course[0]
    (root / "class.zip").write_bytes(zipped(files))
    return grade(root, submissions="class.zip")


def test_every_submission_has_a_row_and_only_graded_ones_a_score(course, rows):
    assert {name: row["status"] for name, row in rows.items()} == STATUSES
    for row in rows.values():
        graded = row["status"] == "graded"
        assert (row["score"], row["q1"]) == (("15", "5") if graded else ("", ""))
        assert graded or (row["notes"] and f"No score: {row['status']}" in page(course[0], row))


def test_a_folder_gives_the_same_rows_and_is_not_changed(course, files, rows):
    root = course[0]
    files = {name.replace("|", "_"): content for name, content in files.items()}  # For Windows.
    hand_in(root, files)
    again = grade(root)
    assert [(row["status"], row["score"]) for row in again.values()] == [
        (row["status"], row["score"]) for row in rows.values()
    ]
    found = [path for path in (root / "class").rglob("*") if path.is_file()]
    assert sorted(path.read_bytes() for path in found) == sorted(map(bytes, files.values()))


def test_two_files_with_one_id_are_both_flagged_and_get_their_own_pages(rows):
    flagged = [row for row in rows.values() if "There are 2 notebooks" in row["notes"]]
    assert [row["student_id"] for row in flagged] == ["s001", "S001"]
    assert {row["final"] for row in flagged} == {"no"}
    assert len({row["feedback"].lower() for row in rows.values()}) == len(rows)


def test_the_sheet_keeps_accents_and_holds_no_formula(course, rows):
    data = (course[0] / "out" / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfstudent_id,file,status,score,max_score,unmarked,q1,")
    assert {"Zoë", "'=1+1"} <= {row["student_id"] for row in rows.values()}
    assert not [text for row in rows.values() for text in row.values() if text[:1] in tuple("=+-@")]


def collect(tmp_path, data):
    (tmp_path / "class.zip").write_bytes(data)
    return intake.collect(tmp_path / "class.zip", tmp_path / "out")


@pytest.mark.parametrize("name", ["../a", "a/../../b", "/a", "C:/a", "..\\a"])
def test_an_archive_with_a_path_that_leads_out_is_refused(tmp_path, name):
    with pytest.raises(CourseError, match="leads out"):
        collect(tmp_path, zipped({"fine.ipynb": b"{}", name: b"x"}))


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_ENTRIES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(intake, limit, 2)
    with pytest.raises(CourseError, match="may unpack to"):
        collect(tmp_path, zipped(dict.fromkeys("abc", b"x")))


def test_inner_zips_and_single_files_have_limits_too(tmp_path, monkeypatch):
    monkeypatch.setattr(intake, "MAX_UNPACKED", 10_000)
    monkeypatch.setattr(intake, "MAX_FILE", 100)
    deep = zipped({"2.zip": zipped({"3.zip": zipped({"a": b"x"})})})
    files = {"1.zip": deep, "big": bytes(101), "bomb.zip": zipped({"a": bytes(10_000)})}
    statuses = [file.content.status for file in collect(tmp_path, zipped(files))]
    assert statuses == ["refused archive", "too large", "refused archive"]


def test_links_are_not_followed_and_results_are_not_submissions(course, tmp_path):
    hand_in(tmp_path, {"out/grades.csv": b""})
    link = tmp_path / "class" / "link.ipynb"
    with contextlib.suppress(OSError):
        link.symlink_to(course[0] / "instructor" / toy.NAME)
    if not link.is_symlink():
        pytest.skip("This system lets no ordinary user make a link.")
    files = intake.collect(tmp_path / "class", tmp_path / "class" / "out")
    assert [(file.name, file.content.status) for file in files] == [
        ("link.ipynb", "not a notebook")
    ]

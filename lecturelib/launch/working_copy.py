"""The user's own copy of the notebooks, so that nothing they type changes the course."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.copying import Change, Record, digest, read_files, recording, update_folder
from lecturelib.launch.errors import CourseError
from lecturelib.launch.links import unlink_cells

RECORD = ".lecturelib-copied.json"
NEW_COPY = """\
This is a new copy of the course, with no work in it yet.
If you have worked in another folder, stop and name that one: lecturelib lab FOLDER"""
NEWS = {
    Change.ADDED: "New in your copy:",
    Change.UPDATED: "Updated, since you had not changed them:",
    Change.KEPT: "Kept as your work. To get the course's version, rename yours and run this again:",
}
NO_GIT = (
    "git was not found. Without it, your notebooks cannot be told from your work, "
    "so none is updated. Install git to get corrections."
)


def working_copy(named: Path | None) -> Path:
    """Bring a copy up to date, say what changed in it, and return its folder."""
    folder = (named or usual_folder()).expanduser().resolve()
    if folder.is_relative_to(layout.NOTEBOOKS):
        raise CourseError(f"{folder} holds the originals. Name another folder, or give --edit.")

    files = read_files(layout.NOTEBOOKS)
    with recording(folder / RECORD) as record:
        changes = update_folder(folder, record, files, original_test(layout.CHECKOUT))
        changes[Change.KEPT] = [
            name for name in changes[Change.KEPT] if is_reworded(record, name, files[name])
        ]
        note_wordings(record, files, changes)

    if len(changes[Change.ADDED]) == len(files):
        print(NEW_COPY)
        return folder
    for change, news in NEWS.items():
        if changes[change]:
            print(news, *changes[change], sep="\n  ")
    return folder


def usual_folder() -> Path:
    """The copy that we are in, or else clustering-course: in the checkout if we are in that."""
    here = Path.cwd()
    for folder in [here, *here.parents]:
        if (folder / RECORD).exists():
            return folder
    if layout.CHECKOUT and here.is_relative_to(layout.CHECKOUT):
        return layout.CHECKOUT / "clustering-course"
    return here / "clustering-course"


def original_test(checkout: Path | None) -> Callable[[bytes], bool]:
    """A test for a file that can be had again: from the wheel, or from the checkout's history.

    Any other file may hold answers that were typed in the checkout.
    """
    if checkout is None:
        return lambda content: True
    if not shutil.which("git"):
        print(NO_GIT)
        return lambda content: False
    command = ["git", "-C", str(checkout), "rev-list", "--objects", "HEAD", "--", "notebooks"]
    history = subprocess.run(command, capture_output=True).stdout

    def was_committed(content: bytes) -> bool:
        blob = b"blob %d\0%b" % (len(content), content)
        return hashlib.sha1(blob).hexdigest().encode() in history

    return was_committed


# When a lesson is published, the words that name it become links in the lessons before it.
# That is no reason to tell a student every week to put their work aside, so the record also
# holds a digest of each original's wording, which is the notebook without its links.


def is_reworded(record: Record, name: str, content: bytes) -> bool:
    return record.notes.get("wordings", {}).get(name) != wording(content)


def note_wordings(record: Record, files: dict[str, bytes], changes: dict[Change, list]) -> None:
    wordings = record.notes.setdefault("wordings", {})
    written = changes[Change.ADDED] + changes[Change.UPDATED]
    for name, content in files.items():
        is_noted = name in wordings and name not in written
        if not is_noted and record.files.get(name) == digest(content):
            wordings[name] = wording(content)


def wording(content: bytes) -> str:
    try:
        notebook = json.loads(content)
        unlink_cells(notebook, present=())
    except (ValueError, KeyError, TypeError):  # A data file has no links.
        return digest(content)
    return digest(json.dumps(notebook).encode())

"""The one way out of a checkout, for the edition, the wheel, the sdist and the site.

Lessons come from the last commit and homework from `release`, so nothing that was merely typed,
run or saved in the checkout can ship. This runs in builds too, with the standard library alone.
"""

import json
import re
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.choosing import choose
from lecturelib.launch.copying import read_files
from lecturelib.launch.errors import CourseError
from lecturelib.launch.links import unlink_cells
from lecturetools.homework.copies import check_copy
from lecturetools.homework.data import mentions
from lecturetools.homework.source import sources

ALWAYS = ("primer", "glossary")  # These serve every lesson, so they go with any choice.
SIGNS_OF_HOMEWORK = re.compile(r'"grade_id":|# BEGIN (SOLUTION|HIDDEN TESTS)')


def homework(root: Path) -> list[Path]:
    """The student copies: one for each source or, in an sdist, those that are there."""
    copies = [root / "notebooks/homework" / source.name for source in sources(root)]
    return copies or layout.homework(root / "notebooks")


def reading(tree: Path, words: list[str]) -> list[Path]:
    """The lessons and the review that the words choose, with the primer and the glossary."""
    available = layout.reading(tree / "notebooks")
    chosen = choose(words, available)
    return [path for path in available if path in chosen or path.stem in ALWAYS]


def notebooks(
    tree: Path, lessons: list[Path], handouts: list[Path], *, notes: bool = False
) -> dict[str, bytes]:
    """What ships as notebooks/: these lessons and handouts, and the data files that they need."""
    chosen = {path.name: read_lesson(path) for path in lessons}
    for path in handouts:
        chosen[f"homework/{path.name}"] = json.loads(check_copy(path))

    present = {path.name for path in lessons + handouts}
    files = {}
    public_text = ""
    for name, notebook in chosen.items():
        unlink_cells(notebook, present)
        public = [cell for cell in notebook["cells"] if not is_note(cell)]
        public_text += text_of(public)
        if not notes:
            notebook["cells"] = public
        files[name] = as_bytes(notebook)
    return files | data_files(tree / "notebooks", public_text)


def read_lesson(path: Path) -> dict:
    text = path.read_text(encoding="utf-8-sig")
    if SIGNS_OF_HOMEWORK.search(text):
        raise CourseError(f"notebooks/{path.name} is homework, and may hold answers. Remove it.")
    try:
        return json.loads(text)
    except ValueError as error:
        raise CourseError(f"notebooks/{path.name} is not a valid notebook: {error}") from None


def data_files(folder: Path, text: str) -> dict[str, bytes]:
    """All the files in data/, and any other that the text names. No notebook is data."""
    files = {}
    for name, content in read_files(folder).items():
        is_wanted = name.startswith("data/") or mentions(text, Path(name).name)
        if is_wanted and not name.endswith(".ipynb"):
            files[name] = content
    return files


def text_of(cells: list[dict]) -> str:
    return "".join("".join(cell["source"]) + "\n" for cell in cells)


def is_note(cell: dict) -> bool:
    return cell["metadata"].get("slideshow", {}).get("slide_type") == "notes"


def as_bytes(notebook: dict) -> bytes:
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    return f"{text}\n".encode()

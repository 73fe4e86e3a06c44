"""The students' copy of a homework: its source without solutions, hidden tests or outputs."""

import hashlib
import json
import re
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.homework.source import Json, flags, read_source

HIDDEN_TESTS = re.compile(r"(?s)\n?[ \t]*### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS")
SOLUTION = re.compile(r"(?s)([ \t]*)### BEGIN SOLUTION.*?### END SOLUTION")
CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"


def student_copy(source: Json) -> Json:
    """What `nbgrader generate_assignment` would hand out, with no output or hidden picture."""
    cells = [_student_cell(cell, number) for number, cell in enumerate(source["cells"])]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "lecturelib": {"released": _digest(cells)}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _student_cell(cell: Json, number: int) -> Json:
    grade_id = flags(cell).get("grade_id")
    is_answer = bool(flags(cell).get("solution"))
    is_code = cell["cell_type"] == "code"
    text = HIDDEN_TESTS.sub("", cell["source"])
    if is_answer:
        text = _without_solution(text, is_code)

    copy = {
        "cell_type": cell["cell_type"],
        "id": grade_id or f"cell-{number}",
        "metadata": {"tags": cell["metadata"].get("tags", [])},
        "source": text,
    }
    if grade_id:
        copy["metadata"] |= {"deletable": False, "editable": is_answer, "nbgrader": flags(cell)}
    if is_code:
        copy |= {"execution_count": None, "outputs": []}
    attached = cell.get("attachments", {})
    shown = {name: picture for name, picture in attached.items() if f":{name}" in text}
    if shown:
        copy["attachments"] = shown
    return copy


def _without_solution(text: str, is_code: bool) -> str:
    """Put a stub in place of each marked solution or, with no markers, of the whole text."""
    if not SOLUTION.search(text):
        return CODE_STUB if is_code else TEXT_STUB
    if not is_code:
        return SOLUTION.sub(TEXT_STUB, text)
    indented_stub = "\n".join(r"\1" + line for line in CODE_STUB.split("\n"))
    return SOLUTION.sub(indented_stub, text)


def copy_text(source: Path) -> str:
    """The file that `release` writes for a source."""
    copy = student_copy(read_source(source))
    for cell in copy["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    return json.dumps(copy, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def check_copy(path: Path) -> str:
    """The text to ship for a copy in notebooks/homework/, unless it is typed in or stale."""
    digest = released(path)
    if not digest:
        raise CourseError(f"Someone has typed in {path}. Move it away, then `lecturelib release`.")
    source = path.parents[2] / "instructor" / path.name
    if not source.parent.exists():  # An sdist has the copies and no sources.
        return path.read_text(encoding="utf-8")
    text = copy_text(source) if source.exists() else ""
    if digest not in text:
        raise CourseError(
            f"{path} no longer matches its source and course.toml. Run `lecturelib release`."
        )
    return text


def released(path: Path) -> str:
    """A copy's digest, if it still says what `release` wrote. Running it is no change."""
    try:
        notebook = json.loads(path.read_bytes())
        digest = _digest(notebook["cells"])
        return digest if notebook["metadata"]["lecturelib"]["released"] == digest else ""
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return ""


def _digest(cells: list[Json]) -> str:
    texts = ["".join(cell["source"]) for cell in cells]
    return hashlib.sha256(json.dumps([text for text in texts if text]).encode()).hexdigest()[:16]

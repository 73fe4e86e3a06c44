"""The student's notebook as it was last saved, which is what they will hand in."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PLACEHOLDER = "YOUR ANSWER HERE"


@dataclass(frozen=True)
class Cell:
    text: str
    is_code: bool
    name: str  # Such as q8_written. It is empty for a cell that the student added.

    @property
    def words(self) -> str:
        """What a marker would read: the text, or a code cell that holds nothing but comments."""
        is_program = self.is_code and re.search(r"(?m)^\s*[^#\s]", self.text)
        if is_program and not self.name.endswith("_written"):
            return ""
        return self.text.replace(PLACEHOLDER, "").strip()


@dataclass(frozen=True)
class Saved:
    name: str
    cells: list[Cell]

    @property
    def code(self) -> list[str]:
        return [cell.text for cell in self.cells if cell.is_code and cell.text]

    def has_written(self, question: int) -> bool:
        """Whether there are words in the answer's cell, or in one added under the question."""
        under_question = False
        for cell in self.cells:
            if cell.name:
                under_question = cell.name.startswith(f"q{question}_")
            is_the_students = cell.name in ("", f"q{question}_written")
            if under_question and is_the_students and cell.words:
                return True
        return False


def read_saved(names: dict[str, Any]) -> Saved | None:
    """The file that VS Code or JupyterLab named when the kernel started. Colab has none."""
    path = Path(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError):
        return None
    return Saved(path.name, [_cell(cell) for cell in cells])


def _cell(cell: dict[str, Any]) -> Cell:
    name = cell["metadata"].get("nbgrader", {}).get("grade_id", "")
    if not name and re.match(r"(q|hw)\d+_", cell.get("id", "")):
        name = cell["id"]
    return Cell(tidy("".join(cell["source"])), cell["cell_type"] == "code", name)


def tidy(text: str) -> str:
    """A cell's text without what differs between the file and the kernel's history."""
    return text.replace("\r", "").strip()

"""What is kept of a student's file: each cell's text, and how it fared when it last ran."""

import json
import re
from dataclasses import astuple, dataclass, field
from typing import Any

PICTURE = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]+")


@dataclass(frozen=True)
class SavedCell:
    """A cell as it was handed in. Its points and the text of its outputs are never looked at."""

    source: str
    is_code: bool
    grade_id: str = ""
    cell_id: str = ""
    pictures: dict[str, str] = field(default_factory=dict, hash=False)  # Data URLs, by name.
    clean_run: int | None = None  # Its execution count, if it had run and showed no error.


@dataclass(frozen=True)
class Notebook:
    cells: tuple[SavedCell, ...]
    released: str = ""  # The digest that `release` wrote into the copy that it began as.

    def to_json(self) -> dict[str, Any]:
        return {"cells": [list(astuple(cell)) for cell in self.cells], "released": self.released}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Notebook":
        """Read what `to_json` gave. In format 2 a cell has only its first five fields."""
        return cls(tuple(SavedCell(*fields) for fields in stored["cells"]), stored["released"])


def parse(data: bytes) -> Notebook:
    """Read an .ipynb file, or raise ValueError. nbformat would refuse or rename copied cells."""
    try:
        content = json.loads(data)
        cells = tuple(_saved_cell(cell) for cell in content["cells"])
        released = content.get("metadata", {}).get("lecturelib", {}).get("released", "")
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("The file does not open as a notebook.") from error
    return Notebook(cells, str(released))


def _saved_cell(cell: dict[str, Any]) -> SavedCell:
    source = "".join(cell["source"]).replace("\r\n", "\n")
    is_code = cell["cell_type"] == "code"
    flags = (cell.get("metadata") or {}).get("nbgrader") or {}
    pictures = _attachments(cell)

    def attach(picture: re.Match[str]) -> str:
        name = f"attachment:{len(pictures)}"
        pictures[name] = picture[0]
        return name

    if not is_code:
        source = PICTURE.sub(attach, source)  # Colab pastes a picture into the text itself.
    return SavedCell(
        source=source,
        is_code=is_code,
        grade_id=str(flags.get("grade_id", "")),
        cell_id=str(cell.get("id", "")),
        pictures={name: url for name, url in pictures.items() if PICTURE.fullmatch(url)},
        clean_run=_clean_run(cell, source),
    )


def _attachments(cell: dict[str, Any]) -> dict[str, str]:
    pictures = {}
    for name, forms in (cell.get("attachments") or {}).items():
        for media_type, lines in forms.items():
            encoded = "".join("".join(lines).split())
            pictures[f"attachment:{name}"] = f"data:{media_type};base64,{encoded}"
    return pictures


def _clean_run(cell: dict[str, Any], source: str) -> int | None:
    count = cell.get("execution_count")
    outputs = cell.get("outputs") or []
    errors = {str(each.get("ename")) for each in outputs if each.get("output_type") == "error"}
    # A cell that reached the stub's last line has run all that the student typed above it.
    if re.search(r"(?m)^raise NotImplementedError", source):
        errors.discard("NotImplementedError")
    return count if isinstance(count, int) and not errors else None

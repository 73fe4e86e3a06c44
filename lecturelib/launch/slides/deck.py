"""Gather a notebook's cells into slides, and the slides into one page that needs no network."""

import re
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode

from lecturelib.launch.course import Course
from lecturelib.launch.slides.rendering import TEMPLATES

_HEADING = re.compile(r"#+ +(.*)")
_FOLD = re.compile(r"</?details>|<summary>.*?</summary>")


@dataclass(frozen=True)
class Cell:
    """What a slide needs to know of a notebook's cell."""

    position: int
    source: str
    is_code: bool = False
    slide_type: str = ""
    tags: tuple[str, ...] = ()
    outputs: tuple[NotebookNode, ...] = ()
    attachments: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Slide:
    number: int
    position: int  # of its first cell in the notebook
    title: str
    cells: list[Cell]
    notes: list[str]

    @property
    def presses(self) -> list[list[Cell]]:
        """The cells that show at first, and then those that show at each key press."""
        presses: list[list[Cell]] = []
        for cell in self.cells:
            if not presses or cell.slide_type == "fragment":
                presses.append([])
            presses[-1].append(cell)
        return presses


def slides(notebook: NotebookNode) -> list[Slide]:
    """The slides as the lecture shows them."""
    deck: list[Slide] = []
    for position, stored in enumerate(notebook.cells):
        cell = _read_cell(position, stored)
        if cell.slide_type in ("slide", "subslide"):
            title, cell = _split_title(cell)
            deck.append(Slide(len(deck) + 1, position, title, cells=[], notes=[]))
        if not deck or cell.slide_type == "skip" or stored.cell_type == "raw":
            continue
        if cell.slide_type == "notes":
            deck[-1].notes.append(_unfolded(cell).source)
        elif "reveal" in cell.tags or "spoiler" in cell.tags:
            deck[-1].cells.append(_unfolded(cell))
        else:
            deck[-1].cells.append(cell)
    return deck


def _read_cell(position: int, cell: NotebookNode) -> Cell:
    return Cell(
        position,
        cell.source,
        is_code=cell.cell_type == "code",
        slide_type=cell.metadata.get("slideshow", {}).get("slide_type", ""),
        tags=tuple(cell.metadata.get("tags", [])),
        outputs=tuple(cell.get("outputs", [])),
        attachments=cell.get("attachments", {}),
    )


def _split_title(cell: Cell) -> tuple[str, Cell]:
    """The heading that begins a cell, and the cell without it."""
    heading = _HEADING.match(cell.source)
    if cell.is_code or not heading:
        return "", cell
    return heading[1], replace(cell, source=cell.source[heading.end() :])


def _unfolded(cell: Cell) -> Cell:
    """The cell without the <details> that hide its text from a reader of the notebook."""
    if cell.is_code:
        return cell
    return replace(cell, source=_FOLD.sub("\n", cell.source))


def without_answers(slide: Slide) -> Slide:
    """The slide as it is handed out before class, with one notice for each gap.

    A `spoiler` cell is held back alone. A `reveal` cell takes the rest of the slide with it,
    and also the title if it begins the slide.
    """
    notice = Cell(position=-1, source="Shown in class", tags=("held-back",))
    kept: list[Cell] = []
    for cell in slide.cells:
        if "reveal" not in cell.tags and "spoiler" not in cell.tags:
            kept.append(cell)
        elif kept[-1:] != [notice]:
            kept.append(notice)
        if "reveal" in cell.tags:
            break
    is_an_answer = "reveal" in slide.cells[0].tags
    title = "The answer" if is_an_answer else slide.title
    return replace(slide, title=title, cells=kept, notes=[])


def number_at(deck: list[Slide], position: int) -> int:
    """The number of the last slide that begins at or above the notebook's cell at `position`."""
    return max((slide.number for slide in deck if slide.position <= position), default=1)


def page(
    notebook: NotebookNode,
    course: Course,
    *,
    answers: bool = True,
    notes: bool = False,
    live: dict[str, object] | None = None,
) -> str:
    """The deck as HTML. `live` is what the page needs to know in order to reach a kernel."""
    deck = slides(notebook)
    if not answers:
        deck = [without_answers(slide) for slide in deck]
    template = TEMPLATES.get_template("deck.html")
    return template.render(slides=deck, course=course, notes=notes, live=live)

"""Tell which copy a notebook began as, and what each of its cells is.

No cell is moved or dropped, since their order matters.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from lecturelib.launch.links import unlink
from lecturetools.grading.running import names
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.ids import id_in, visible
from lecturetools.grading.running.notebook import Notebook, SavedCell
from lecturetools.grading.running.results import OTHER_VERSION, Refusal, Status
from lecturetools.homework.source import term_in

MISSING_ID = Refusal(Status.MISSING_ID, 'No cell has STUDENT_ID = "..." with an id in it.')


@dataclass(frozen=True, eq=False)
class Typed:
    """One of a student's cells, and its place in the homework."""

    source: str
    is_code: bool
    place: Cell | None = None  # The homework's cell that this is, or is a copy of.
    original: bool = False  # Whether it is that cell itself, and no copy.
    question: str = ""  # The question under which it stands.
    added: str = ""  # The student's own words: a whole answer, or the new lines in a cell of ours.
    pictures: dict[str, str] = field(default_factory=dict)
    clean_run: int | None = None

    def has_kind(self, *kinds: Kind) -> bool:
        return self.place is not None and self.place.kind in kinds

    def sets(self, wanted: Collection[str]) -> bool:
        """Whether it assigns, defines or imports any of these names."""
        return not self._bound.isdisjoint(wanted)

    @cached_property
    def _bound(self) -> set[str]:
        return names.bound(self.source)

    @property
    def edited(self) -> bool:
        return self.place is None or _squeezed(self.source) != _squeezed(self.place.handed_out)


@dataclass(frozen=True, eq=False)
class Placed:
    """A notebook, matched with the copy of the homework that it began as."""

    homework: Homework
    cells: tuple[Typed, ...]
    ids: tuple[str, ...]  # Each id that it sets, exactly as typed, since they draw the numbers.
    term: str = ""  # The term for which its copy was handed out.
    refusal: Refusal | None = None  # Why it cannot be run.

    @property
    def student_id(self) -> str:
        """The last id names the student."""
        return visible(self.ids[-1]) if self.ids else ""

    @property
    def own_code(self) -> list[Typed]:
        """The code cells in which the student wrote something."""
        return [cell for cell in self.cells if cell.is_code and cell.added]


def place(notebook: Notebook, versions: Sequence[Homework]) -> Placed:
    """Match a notebook with one of the versions that `homework.load` gave."""
    homework = _version(notebook, versions)
    cells = _typed_cells(notebook.cells, homework)
    ids = tuple(filter(None, (id_in(cell.source) for cell in cells if cell.is_code)))

    refusal = None
    if not _is_this_homework(notebook, cells, homework):
        refusal = Refusal(Status.WRONG_HOMEWORK, f"This is not {homework.name}.")
    elif _is_other_version(notebook, cells, homework):
        refusal = OTHER_VERSION
    elif not ids:
        refusal = MISSING_ID
    return Placed(homework, cells, ids, _term(notebook, cells, homework), refusal)


def _version(notebook: Notebook, versions: Sequence[Homework]) -> Homework:
    """The version that the metadata names or, where that is lost, the one with the nearest text."""
    named = [each for each in versions if each.released == notebook.released]
    lines = {line for cell in notebook.cells for line in _lines(cell.source)}
    return min(named or versions, key=lambda each: len(lines ^ _telling_lines(each).keys()))


def _term(notebook: Notebook, cells: Sequence[Typed], homework: Homework) -> str:
    """The term of its copy. If that is not known for sure, the setup cell's own word for it."""
    setups = [cell.source for cell in cells if cell.has_kind(Kind.SETUP) and not cell.question]
    if notebook.released == homework.released or not setups:
        return homework.term
    return term_in("\n".join(setups))


def _is_this_homework(notebook: Notebook, cells: Sequence[Typed], homework: Homework) -> bool:
    labels = " ".join(f"{cell.grade_id} {cell.cell_id}" for cell in notebook.cells)
    titles = re.findall(r"\b(hw\d+)_title\b", labels)
    if titles:
        return homework.name in titles
    # Without its title, a homework is still known by the text of a question.
    ours = [cell for cell in cells if cell.has_kind(Kind.PROMPT, Kind.TEST)]
    return any(cell.question and not cell.edited for cell in ours)


def _is_other_version(notebook: Notebook, cells: Sequence[Typed], homework: Homework) -> bool:
    """Whether the copy lacks a question, or was not kept and may have had other numbers."""
    answers = homework.select(Kind.ANSWER, Kind.WRITTEN)
    lacks_a_question = not all(cell.handed_out for cell in answers)
    not_kept = notebook.released not in ("", homework.released)
    other_setup = any(cell.has_kind(Kind.SETUP) and cell.edited for cell in cells)
    other_term = _term(notebook, cells, homework) != homework.term
    return lacks_a_question or other_term or (not_kept and other_setup)


def _typed_cells(cells: Sequence[SavedCell], homework: Homework) -> tuple[Typed, ...]:
    places = [_recognize(cell, homework) for cell in cells]
    originals = _originals(cells, places)
    stubs = {_squeezed(cell.handed_out) for cell in homework.cells}

    typed = []
    question = ""
    for number, (cell, home) in enumerate(zip(cells, places, strict=True)):
        if home and number in originals:
            question = home.question
        untouched = _squeezed(cell.source) in stubs
        typed.append(
            Typed(
                source=cell.source,
                is_code=cell.is_code,
                place=home,
                original=number in originals,
                question=question,
                added="" if untouched else _added(cell.source, home),
                pictures=cell.pictures,
                clean_run=cell.clean_run,
            )
        )
    return tuple(typed)


def _recognize(cell: SavedCell, homework: Homework) -> Cell | None:
    """The homework's cell of the same id or, failing that, one with half its lines in this one."""
    named = {each.name: each for each in homework.cells if each.name}
    for label in (cell.grade_id, cell.cell_id):
        if label in named:
            return named[label]
    telling = _telling_lines(homework)
    sizes = Counter(telling.values())
    shared = Counter(telling[line] for line in _lines(cell.source) if line in telling)
    for candidate, count in shared.most_common():
        if 2 * count >= sizes[candidate]:
            return candidate
    return None


def _originals(cells: Sequence[SavedCell], places: Sequence[Cell | None]) -> set[int]:
    """Of each cell's copies, the position of the first that kept its id, or else of the first.

    JupyterLab gives a pasted cell a new id.
    """
    first: dict[Cell, int] = {}
    with_its_id: dict[Cell, int] = {}
    for number, home in enumerate(places):
        if home is None:
            continue
        first.setdefault(home, number)
        if cells[number].cell_id == home.name:
            with_its_id.setdefault(home, number)
    return set((first | with_its_id).values())


def _added(text: str, home: Cell | None) -> str:
    if home is None or home.kind in (Kind.ANSWER, Kind.WRITTEN):
        return text.strip()
    ours = _lines(home.handed_out)
    return "\n".join(line for line in text.split("\n") if _squeezed(line) not in ours).strip()


@lru_cache
def _telling_lines(homework: Homework) -> dict[str, Cell]:
    """The lines that stand in just one cell of the student copy, and so tell which it is."""
    pairs = [(line, cell) for cell in homework.cells for line in _lines(cell.handed_out)]
    counts = Counter(line for line, _ in pairs)
    return {line: cell for line, cell in pairs if counts[line] == 1}


def _lines(text: str) -> list[str]:
    """The different lines that are not blank, in order."""
    return list(dict.fromkeys(_squeezed(line) for line in text.split("\n") if line.strip()))


def _squeezed(text: str) -> str:
    """Text without its spacing, which editors change, or its links, which `publish` may undo."""
    return "".join(unlink(text, present=()).split())

"""A homework as the grader sees it: named cells, grouped into questions."""

import ast
import json
import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from lecturelib.launch.errors import CourseError
from lecturetools.grading.running import names
from lecturetools.homework import copies, data, source


class Kind(StrEnum):
    PROMPT = "prompt"  # Text, and code that prepares no test.
    SETUP = "setup"
    ANSWER = "answer"
    TEST = "test"
    WRITTEN = "written"
    PLAIN = "plain"  # Code that the student may change, such as the cell with the id.


@dataclass(frozen=True, eq=False)
class Cell:
    kind: Kind
    name: str  # nbgrader's grade_id.
    question: str  # "q3", or empty for a cell that belongs to no question.
    source: str  # Today's, with its solution or its hidden tests.
    handed_out: str  # As it stands in this copy.
    points: float = 0
    earlier_setup: str = ""  # Runs after today's setup, to bring back an earlier copy's numbers.

    @property
    def label(self) -> str:
        """The test q3_test_a is check 3a to the student."""
        return source.label(self.name)


@dataclass(frozen=True, eq=False)
class Homework:
    """Today's tests, with the words and the numbers of one student copy."""

    name: str
    cells: tuple[Cell, ...]
    released: str  # The digest that `release` wrote into the copy.
    term: str = ""
    data: dict[str, bytes] = field(default_factory=dict)  # Its files in notebooks/data/, by name.
    renumbered: frozenset[str] = frozenset()  # Questions whose text had a number that is now gone.

    def select(self, *kinds: Kind, question: str | None = None) -> list[Cell]:
        """The cells of these kinds, from one question or from all."""
        cells = [cell for cell in self.cells if cell.kind in kinds]
        return [cell for cell in cells if question in (None, cell.question)]

    @property
    def questions(self) -> list[str]:
        graded = self.select(Kind.TEST, Kind.WRITTEN)
        return list(dict.fromkeys(cell.question for cell in graded))

    def points(self, question: str | None = None) -> float:
        return sum(cell.points for cell in self.select(Kind.TEST, Kind.WRITTEN, question=question))

    def text(self, question: str) -> str:
        return "\n".join(cell.handed_out for cell in self.select(Kind.PROMPT, question=question))

    def title(self, question: str = "") -> str:
        """The first heading of a question's prompt, or of the whole homework."""
        heading = re.search(r"(?m)^#+ +(.+)", self.text(question))
        if not heading:
            return question.replace("q", "Question ") or self.name
        return re.sub(r" *\([\d.]+ points?\)|[`$]", "", heading[1])

    def code(self, *kinds: Kind, question: str | None = None) -> str:
        return "\n".join(cell.source for cell in self.select(*kinds, question=question))

    def asked_functions(self, question: str) -> frozenset[str]:
        """The functions that the model answer defines and the question's tests call."""
        model = self.code(Kind.ANSWER, question=question)
        defined = {definition.name for definition in names.functions(model)}
        return names.needed(self.code(Kind.TEST, question=question)) & defined

    def asked_values(self, question: str) -> frozenset[str]:
        """The variables that the model answer sets and the question's tests read."""
        model = self.code(Kind.ANSWER, question=question)
        assigned = names.assigned(names.without(model, names.functions(model)))
        return assigned & names.needed(self.code(Kind.TEST, question=question))


def load(root: Path, name: str) -> list[Homework]:
    """instructor/hw1_*.ipynb as it would be handed out now, and then each copy that was kept."""
    now = as_today(_find(root, name))
    kept = []
    for folder in (root / "notebooks" / "homework", root / "instructor" / "earlier"):
        kept += sorted(folder.glob(f"{now.name}[_.]*ipynb"))
    return [now, *(_as_given(now, path, root) for path in kept if copies.released(path))]


def _find(root: Path, name: str) -> Path:
    paths = source.sources(root)
    found = [path for path in paths if name.lower() in (_short_name(path), path.stem, path.name)]
    if len(found) != 1:
        known = ", ".join(path.stem for path in paths)
        raise CourseError(f"'{name}' does not name one homework. In {root} there are: {known}.")
    return found[0]


def _short_name(path: Path) -> str:
    return path.stem.split("_")[0]


def as_today(path: Path) -> Homework:
    """The homework that a source in instructor/ would hand out now."""
    notebook = source.read_source(path)
    copy = copies.student_copy(notebook)
    cells = list(map(_cell, notebook["cells"], copy["cells"]))
    # Code below the last points, such as "Am I ready?", prepares no test.
    graded = [number for number, cell in enumerate(cells) if cell.kind in (Kind.TEST, Kind.WRITTEN)]
    for number in range(graded[-1] + 1, len(cells)):
        cells[number] = replace(cells[number], kind=Kind.PROMPT)
    return _homework(_short_name(path), cells, copy, path.parents[1])


def _as_given(now: Homework, path: Path, root: Path) -> Homework:
    copy = json.loads(path.read_bytes())
    old_cells = [_cell(cell, cell) for cell in copy["cells"]]
    old = {cell.name: cell for cell in old_cells if cell.name}
    tools = _checking_tools(now, old_cells)

    cells = []
    for cell in now.cells:
        if cell.name:
            text = old.pop(cell.name).handed_out if cell.name in old else ""
            cell = _with_earlier_text(cell, text, tools)
        cells.append(cell)
    cells += [replace(dropped, kind=Kind.PROMPT) for dropped in old.values()]

    given = _homework(now.name, cells, copy, root)
    renumbered = [each for each in now.questions if _numbers(given, each) - _numbers(now, each)]
    return replace(given, renumbered=frozenset(renumbered))


def _with_earlier_text(cell: Cell, text: str, tools: set[str]) -> Cell:
    if cell.kind is not Kind.SETUP or text == cell.handed_out:
        return replace(cell, handed_out=text)
    outdated = [definition for definition in names.functions(text) if definition.name in tools]
    return replace(cell, handed_out=text, earlier_setup=names.without(text, outdated))


def _checking_tools(now: Homework, old_cells: list[Cell]) -> set[str]:
    """The setup's functions that only judge an answer, such as `is_near`.

    They are taken from today's source, so that a correction reaches every copy. Any other
    function made what the student worked with: it draws from the id, or the setup or a solution
    calls it.
    """
    setup = "\n".join(cell.source for cell in old_cells if cell.kind is Kind.SETUP)
    definitions = names.functions(setup)
    uses = {each.name: names.used(ast.unparse(each)) for each in definitions}
    users = {name: {user for user in uses if name in uses[user]} for name in [*uses, "STUDENT_ID"]}

    drawing = _reached({"STUDENT_ID"}, users)
    called = names.used(names.without(setup, definitions)) | names.used(now.code(Kind.ANSWER))
    given = _reached(drawing | called, uses)
    return (uses.keys() - given) & names.bound(now.code(Kind.SETUP))


def _reached(start: set[str], links: dict[str, set[str]]) -> set[str]:
    """These names, and all to which a chain of links leads from them."""
    wider = start.union(*(links.get(name, set()) for name in start))
    return start if wider == start else _reached(wider, links)


def _numbers(homework: Homework, question: str) -> set[str]:
    below_heading = re.sub(r"(?m)^#.*", "", homework.text(question))
    return set(re.findall(r"\d+(?:\.\d+)?", below_heading))


def _homework(name: str, cells: list[Cell], copy: dict[str, Any], root: Path) -> Homework:
    text = "\n".join(f"{cell.source}\n{cell.handed_out}" for cell in cells)
    return Homework(
        name=name,
        cells=tuple(cells),
        released=copy["metadata"]["lecturelib"]["released"],
        term=source.term_of(copy["cells"]),
        data=data.files_named(root, text),
    )


def _cell(cell: dict[str, Any], copy: dict[str, Any]) -> Cell:
    flags = source.flags(cell)
    name = flags.get("grade_id", "")
    question = re.match(r"(q\d+)_", name)
    return Cell(
        kind=_kind(cell["cell_type"], flags),
        name=name,
        question=question[1] if question else "",
        source="".join(cell["source"]),
        handed_out="".join(copy["source"]),
        points=float(flags["points"]) if flags.get("grade") else 0,
    )


def _kind(cell_type: str, flags: dict[str, Any]) -> Kind:
    if flags.get("grade"):
        return Kind.WRITTEN if flags.get("solution") else Kind.TEST
    if cell_type != "code":
        return Kind.PROMPT
    if flags.get("solution"):
        return Kind.ANSWER
    return Kind.SETUP if flags.get("locked") else Kind.PLAIN

"""Mark one question of a homework source by running its cells in this process.

SOURCES holds every homework, a lecturer's own too. QUESTIONS holds only the questions for which
answers/ lists other answers, so a new homework or question needs nothing in this folder.
"""

import contextlib
import functools
import io
import itertools
import json
import re
import warnings
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = sorted((ROOT / "instructor").glob("hw[0-9]*.ipynb"))
OUR_NAMES = [
    "hw1_entropy",
    "hw2_scores",
    "hw3_weighted_clustering",
    "hw4_invariance",
    "hw5_climbing",
]
OURS = [path for path in SOURCES if path.stem in OUR_NAMES]
SOLUTION = re.compile(r"### BEGIN SOLUTION.*?### END SOLUTION", re.DOTALL)
HIDDEN = "### BEGIN HIDDEN TESTS"


@functools.cache
def compiled(source):
    return compile(source, "<cell>", "exec")


def run(source, names):
    # The setup cell redirects warnings, which must not outlast it here.
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        exec(compiled(source), names)


@dataclass(frozen=True)
class Cell:
    name: str
    source: str
    points: int
    is_code: bool


def cells_of(path):
    cells = []
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        grading = cell["metadata"].get("nbgrader", {})
        name = grading.get("grade_id", "")
        points = grading.get("points", 0)
        cells.append(Cell(name, "".join(cell["source"]), points, cell["cell_type"] == "code"))
    return cells


def listed_answers(path):
    """The module in answers/ that belongs to one of our homeworks."""
    return import_module(f"instructor.tests.answers.{path.name.split('_')[0]}")


class Question:
    """An automatically marked question, with the setup cells and nothing of any other question."""

    def __init__(self, path, name):
        self.path = path
        self.homework = path.name.split("_")[0]
        self.name = name
        sources = {cell.name: cell.source for cell in cells_of(path)}
        self.prompt = sources[f"{name}_prompt"]
        self.practice = sources.get(f"{name}_practice", "")
        self.setup = [sources[cell] for cell in ("setup", f"{name}_setup") if cell in sources]
        self.model = sources[f"{name}_answer"]
        self.checks = {cell: sources[cell] for cell in sources if cell.startswith(f"{name}_test")}

    def __repr__(self):
        return f"{self.homework}-{self.name}"

    @property
    def blank(self):
        return SOLUTION.sub("raise NotImplementedError()", self.model)

    @property
    def variables(self):
        """The values that the question asks for, without its version number."""
        return re.findall(r"(?m)^(\w+) = \.\.\.$", self.model)

    @property
    def function(self):
        """The name of the function that the question asks for, if it asks for one."""
        found = re.match(r"def (\w+)", self.model)
        return found and found[1]

    def listed(self, kind):
        """The question's WRONG or RIGHT entries in answers/, by name."""
        return getattr(listed_answers(self.path), kind).get(self.name, {})

    def answers(self, kind):
        return {name: self.source_of(entry) for name, entry in self.listed(kind).items()}

    def source_of(self, entry):
        """An entry is a whole answer, or a dictionary of replacements in the model answer."""
        if isinstance(entry, str):
            return entry
        source = self.model
        for old, new in entry.items():
            assert old in source, f"The model of {self} no longer holds {old!r}: see answers/."
            source = source.replace(old, new)
        return source

    def start(self, student_id="s001"):
        """The names that exist when the student reaches the answer cell."""
        names = {"STUDENT_ID": student_id}
        for source in self.setup:
            run(source, names)
        return names

    def every_draw(self):
        """Each draw that any id can give, with the names that the student then starts from."""
        names = self.start()
        draw = names["draw_from_id"]
        asked = []

        def recording(question, *options):
            asked.append(options)
            return draw(question, *options)

        names["draw_from_id"] = recording
        run(self.setup[-1], names)
        for picks in itertools.product(*asked[0]):
            names["draw_from_id"] = lambda *_, picks=picks: list(picks)
            run(self.setup[-1], names)
            yield picks, names

    def failures(self, names, visible_only=False):
        """The error of each check that fails."""
        errors = {}
        for name, source in self.checks.items():
            try:
                run(source.split(HIDDEN)[0] if visible_only else source, names)
            except Exception as error:
                errors[name] = error
        return errors

    def answered(self, answer, student_id="s001"):
        names = self.start(student_id)
        run(answer, names)
        return names


def asked_in(path):
    """The names of a homework's automatically marked questions, such as q3."""
    names = [cell.name for cell in cells_of(path)]
    return [name.removesuffix("_answer") for name in names if name.endswith("_answer")]


QUESTIONS = [
    Question(path, name)
    for path in OURS
    for name in asked_in(path)
    if name in listed_answers(path).WRONG
]
BY_NAME = {repr(question): question for question in QUESTIONS}

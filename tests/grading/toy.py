"""A toy homework in the course's format, and ways to fill it in."""

import copy
import json

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecturetools.homework.copies import student_copy
from lecturetools.homework.source import read_source

NAME = "hw1_toy.ipynb"
DOUBLE = "def double(x):\n    return x + x"
LETTERS = "letters = len(KEY)"
SQUARE = "def square(x):\n    return x * x"
ANSWERS = {"q1_answer": DOUBLE, "q2_answer": LETTERS, "q3_answer": SQUARE}
SECRETS = ("model_solution", "hidden_case", "424242", "guide says")


def cell(grade_id, source, *, text=False, solution=False, points=None):
    flags = {"grade": points is not None, "solution": solution, "locked": not solution}
    flags |= {"grade_id": grade_id, "schema_version": 3, "task": False}
    if points is not None:
        flags["points"] = points
    return (new_markdown_cell if text else new_code_cell)(source, metadata={"nbgrader": flags})


def solution(code, indent=""):
    lines = ["### BEGIN SOLUTION", f"{code}  # model_solution", "### END SOLUTION"]
    return "\n".join(indent + line for line in lines)


def checks(grade_id, points, visible, hidden):
    source = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return cell(grade_id, source, points=points)


def homework(name="hw1"):
    """Three automatic questions worth 5, 4 and 6 points, and a written one worth 5."""
    cells = [
        cell(f"{name}_title", f"# Homework {name[2:]}: a toy", text=True),
        new_code_cell('STUDENT_ID = ""  # Your id goes between the quotes.'),
        cell("setup", 'import math\n\nTERM = ""\nKEY = STUDENT_ID.strip().lower()'),
        cell("q1_prompt", "## Question 1: doubling (5 points)", text=True),
        cell("q1_answer", "def double(x):\n" + solution("return 2 * x", "    "), solution=True),
        checks(
            "q1_test_a",
            2,
            'assert double(1) == 2, "Twice 1 is 2."',
            'hidden_case = 424242\nassert double(hidden_case) == 848484, "Large numbers too."',
        ),
        checks(
            "q1_test_b",
            3,
            'assert double(0) == 0, "Twice 0 is 0."',
            'assert double(-424242) == -848484, "Negative numbers keep their sign."',
        ),
        cell("q2_prompt", "## Question 2: your id (4 points)", text=True),
        cell("q2_answer", solution("letters = sum(1 for _ in KEY)"), solution=True),
        checks(
            "q2_test_a",
            4,
            'assert letters > 0, "Count at least one."',
            'assert letters == len(STUDENT_ID.strip()), "Count each character of your id."',
        ),
        cell("q3_prompt", "## Question 3: squaring (6 points)", text=True),
        cell("q3_setup", "SIDE = 3"),
        cell("q3_answer", "def square(x):\n" + solution("return x**2", "    "), solution=True),
        checks(
            "q3_test_a",
            6,
            'assert square(SIDE) == 9, "Three squared is 9."',
            'assert math.isclose(square(0.424242), 0.424242**2), "Fractions have squares too."',
        ),
        cell("q4_prompt", "## Question 4: why? (5 points)\nExplain why $x^2 \\ge 0$.", text=True),
        cell(
            "q4_written",
            "### BEGIN SOLUTION\nThe guide says: **signs cancel**.\n### END SOLUTION",
            text=True,
            solution=True,
            points=5,
        ),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def course(root, source=None):
    """Make `root` a course with the toy as its one homework, and return the student copy."""
    (root / "instructor").mkdir(parents=True, exist_ok=True)
    nbformat.write(source or homework(), root / "instructor" / NAME)
    return nbformat.from_dict(student_copy(read_source(root / "instructor" / NAME)))


def changed(name, old, new, source=None):
    """The toy's source with some text in one cell replaced."""
    source = source or homework()
    for each in source.cells:
        if each.metadata.get("nbgrader", {}).get("grade_id") == name:
            assert old in each.source
            each.source = each.source.replace(old, new)
    return source


class Work:
    """A student's notebook: right answers, until a method changes something."""

    def __init__(self, handout, student_id, answers=ANSWERS, **sources):
        self.notebook = copy.deepcopy(handout)
        self.cells = self.notebook.cells
        self.cells[1].source = f"STUDENT_ID = {json.dumps(student_id, ensure_ascii=False)}"
        for name, source in (answers | sources).items():
            self[name].source = source

    def index(self, name):
        return [each.id for each in self.cells].index(name)

    def __getitem__(self, name):
        return self.cells[self.index(name)]

    def add(self, after, source, new=new_code_cell):
        self.cells.insert(self.index(after) + 1, new(source))
        return self

    def duplicate(self, name, source, *, above=False):
        twin = copy.deepcopy(self[name])
        twin.source = source
        self.cells.insert(self.index(name) + (not above), twin)
        return self

    def delete(self, *names):
        for name in names:
            del self.cells[self.index(name)]
        return self

    def move(self, name, position):
        self.cells.insert(position, self.cells.pop(self.index(name)))
        return self

    def type(self, name, before="", after=""):
        self[name].source = "\n".join(filter(None, [before, self[name].source, after]))
        return self

    def retype(self, name, kind):
        self[name].cell_type = kind
        return self

    def paste(self, name, source, *, after):
        """A copy of a cell as JupyterLab makes it: the same metadata under a new id."""
        twin = copy.deepcopy(self[name])
        twin.source, twin.id = source, f"copy{len(self.cells)}"
        self.cells.insert(self.index(after) + 1, twin)
        return self

    def below(self, name, other):
        cell = self.cells.pop(self.index(name))
        self.cells.insert(self.index(other) + 1, cell)
        return self

    def strip(self):
        """Lose all metadata and ids, as some editors and converters do."""
        for number, cell in enumerate(self.cells):
            cell.metadata, cell.id = {}, f"x{number}"
        self.notebook.metadata = {}
        return self

    def saved(self, *failed, error="ValueError"):
        """As after Run All on the student's machine, where only the named cells went wrong."""
        code = [cell for cell in self.cells if cell.cell_type == "code"]
        for count, cell in enumerate(code, start=1):
            cell.execution_count = count
            if cell.id in failed:
                cell.outputs = [new_output("error", ename=error, evalue="", traceback=[])]
        return self

    def run_again(self, name):
        self[name].execution_count = 100
        return self

    def edit(self, change):
        change(self)
        return self

    def __bytes__(self):
        return json.dumps(self.notebook, indent=1, ensure_ascii=False).encode()

"""The lessons as data, and a way to run their cells in this process."""

import ast
import re
from contextlib import chdir, redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import nbformat

from lecturelib.launch import layout

ROOT = Path(__file__).parents[2]
LESSONS = {layout.short_name(path): path for path in layout.lessons(ROOT / "notebooks")}
NOTEBOOKS = {layout.short_name(path): path for path in layout.reading(ROOT / "notebooks")}
WITH_CODE = [name for name in NOTEBOOKS if name != "glossary"]
WITH_EXERCISES = [name for name in WITH_CODE if name != "review"]


class Run(NamedTuple):
    """One cell's run: the names before it, what its last line displays, and what it printed."""

    before: dict
    result: object
    printed: str


@cache
def cells(lesson):
    return nbformat.read(NOTEBOOKS[lesson], as_version=4).cells


def tagged(lesson, tag):
    return [i for i, cell in enumerate(cells(lesson)) if tag in cell.metadata.get("tags", [])]


def module_name(lesson):
    return f"lesson{lesson}" if lesson in LESSONS else lesson


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def folded_code(cell):
    """The one Python block in a Markdown cell."""
    [code] = re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
    return code


def run(code, names):
    """Run a cell in the namespace `names`."""
    before = dict(names)
    statements = ast.parse(code).body
    displayed = ast.Constant(None)
    if statements and isinstance(statements[-1], ast.Expr):
        displayed = statements.pop().value
    last_line = ast.fix_missing_locations(ast.Expression(displayed))
    with redirect_stdout(StringIO()) as printed:
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
        result = eval(compile(last_line, "<cell>", "eval"), names)
    return Run(before, result, printed.getvalue())


def run_all(lesson):
    """Run a lesson. Return the run of each code cell, by index, and the names at the end."""
    names = {"__name__": "__main__", "display": print}
    code = {i: cell.source for i, cell in enumerate(cells(lesson)) if cell.cell_type == "code"}
    with chdir(ROOT / "notebooks"):  # As in JupyterLab, so that the lesson finds data/.
        return {i: run(source, names) for i, source in code.items()}, names

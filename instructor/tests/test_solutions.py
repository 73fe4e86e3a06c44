"""The one thing asked of every homework, a lecturer's own too: its solutions pass its checks."""

import re

import pytest

from instructor.tests.questions import QUESTIONS, ROOT, SOURCES, asked_in, cells_of, run


def case(path):
    """A homework whose every question is also tested on its own can wait for the slow tests."""
    tested = [question.name for question in QUESTIONS if question.path == path]
    marks = [pytest.mark.slow] if tested and tested == asked_in(path) else []
    return pytest.param(path, id=path.stem, marks=marks)


@pytest.mark.parametrize("path", [case(path) for path in SOURCES])
def test_the_solutions_pass_every_check(path, monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks" / "homework")  # Where a student's copy finds ../data.
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {"display": print}
    for cell in cells_of(path):
        if cell.is_code and "homework.report(" not in cell.source:
            run(re.sub(r"(?m)^[%!].*", "", cell.source), names)
            names["STUDENT_ID"] = "s001"

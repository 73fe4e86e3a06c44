"""Our house style: what nbval does not see in a stored notebook."""

import ast
import re
from html import unescape

import nbformat
import pytest

from tests.lessons.course import (
    LESSONS,
    NOTEBOOKS,
    WITH_CODE,
    WITH_EXERCISES,
    cells,
    slide_type,
    tagged,
)

pytestmark = pytest.mark.style
each_lesson = pytest.mark.parametrize("lesson", LESSONS)
each_with_code = pytest.mark.parametrize("lesson", WITH_CODE)
each_with_exercises = pytest.mark.parametrize("lesson", WITH_EXERCISES)
each_notebook = pytest.mark.parametrize("lesson", NOTEBOOKS)


def code_cells(lesson):
    return [cell for cell in cells(lesson) if cell.cell_type == "code"]


def pictures(some_cells):
    outputs = [output for cell in some_cells for output in cell.get("outputs", [])]
    return [output.data for output in outputs if "image/png" in output.get("data", {})]


@each_with_code
def test_every_cell_was_run_once_in_order(lesson):
    counts = [cell.execution_count for cell in code_cells(lesson)]
    assert counts == list(range(1, len(counts) + 1))


@each_with_code
def test_no_warning_or_error_is_stored(lesson):
    for cell in code_cells(lesson):
        for output in cell.outputs:
            assert output.output_type != "error", cell.source
            assert output.get("name") != "stderr", cell.source


@each_with_code
def test_nbval_compares_every_cell(lesson):
    for cell in code_cells(lesson):
        marks = cell.source + " ".join(cell.metadata.get("tags", []))
        assert not re.search("nbval|raises-exception", marks, re.IGNORECASE), cell.source


@each_notebook
def test_the_notebook_is_valid_and_holds_no_widget_state(lesson):
    notebook = nbformat.read(NOTEBOOKS[lesson], as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata


@each_lesson
def test_every_figure_has_alt_text(lesson):
    assert len(pictures(cells(lesson))) >= {"00": 1, "06": 2}.get(lesson, 5)
    for picture in pictures(cells(lesson)):
        alt = re.search('<img alt="(.*?)"', picture.get("text/html", ""), re.DOTALL)
        assert alt, picture["text/plain"]
        assert len(unescape(alt[1]).split()) >= 8, alt[1]


@each_lesson
def test_every_explorer_has_a_still(lesson):
    assert tagged(lesson, "explorer") or lesson in {"00", "10"}
    for i in tagged(lesson, "explorer"):
        assert len(pictures([cells(lesson)[i]])) == 1


@each_with_exercises
def test_every_exercise_is_blank_with_a_hint_and_a_solution_below(lesson):
    assert len(tagged(lesson, "exercise")) >= (2 if lesson == "00" else 4)
    for i in tagged(lesson, "exercise"):
        exercise, *below = cells(lesson)[i : i + 3]
        assert exercise.outputs[-1].data["text/plain"].startswith("Not answered")
        folds = [re.findall("<summary>(.*?)</summary>", cell.source) for cell in below]
        assert folds == [["Hint"], ["Solution"]]
        assert {slide_type(cell) for cell in below} <= {"skip", None}
        assert not re.search(r"(?m)^def .*: \.\.\.$", exercise.source)


@each_with_exercises
def test_two_exercises_ask_for_a_function(lesson):
    stubs = [ast.parse(cells(lesson)[i].source).body for i in tagged(lesson, "exercise")]
    assert sum(any(isinstance(node, ast.FunctionDef) for node in stub) for stub in stubs) >= 2


@each_with_exercises
def test_the_last_code_cell_lists_the_exercises(lesson):
    [last] = tagged(lesson, "progress")
    assert cells(lesson)[last] is code_cells(lesson)[-1]


@each_lesson
def test_every_slide_has_a_title(lesson):
    assert slide_type(cells(lesson)[0]) == "slide"
    for cell in cells(lesson):
        if slide_type(cell) == "slide":
            assert cell.cell_type == "markdown", cell.source
            assert re.match("#{1,3} ", cell.source), cell.source


@each_lesson
def test_speaker_notes_are_collapsed(lesson):
    notes = [cell for cell in cells(lesson) if slide_type(cell) == "notes"]
    assert len(notes) >= 4
    assert all(
        cell.source.startswith("<details><summary>Speaker notes</summary>") for cell in notes
    )


@each_lesson
def test_a_reader_must_run_or_unfold_the_answer_to_a_prediction(lesson):
    for i in tagged(lesson, "predict"):
        cell = cells(lesson)[min(j for j in tagged(lesson, "reveal") if j > i)]
        assert cell.metadata.get("jupyter", {}).get("outputs_hidden") or "<details>" in cell.source


@each_lesson
def test_a_lesson_ends_with_two_to_four_references(lesson):
    [reading] = [cell.source for cell in cells(lesson) if "## Further reading" in cell.source]
    entries = re.findall(r"(?m)^- .*", reading.partition("## Further reading")[2])
    assert 2 <= len(entries) <= 4
    assert all(re.search(r"\b(18|19|20)\d\d\b", entry) for entry in entries)


@each_lesson
def test_predictions_come_before_what_they_reveal(lesson):
    predictions, reveals = tagged(lesson, "predict"), tagged(lesson, "reveal")
    assert len(predictions) >= 2
    for i, end in zip(predictions, [*predictions[1:], len(cells(lesson))], strict=True):
        assert slide_type(cells(lesson)[i]) != "skip"
        reveal = next(cells(lesson)[j] for j in reveals if i < j < end)
        assert slide_type(reveal) in {"fragment", "slide"}


@each_notebook
def test_links_lead_to_files_and_on_to_the_next_lesson(lesson):
    prose = "\n".join(cell.source for cell in cells(lesson) if cell.cell_type == "markdown")
    links = set(re.findall(r"\]\((?!https?:|attachment:|#)([^)#\s]+\.\w+)", prose))
    assert {link for link in links if not (NOTEBOOKS[lesson].parent / link).exists()} == set()
    headings = re.findall(r"(?m)^## (.*)", "\n".join(cell.source for cell in cells("primer")))
    assert set(re.findall(r"primer\.ipynb#([^)]*)", prose)) <= set(headings)
    later = [path.name for number, path in LESSONS.items() if number > lesson]
    assert set(later if lesson == "00" else later[:1]) <= links

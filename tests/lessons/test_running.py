"""Our house style: exercises and explorers, used where they stand in each lesson."""

import ast
import re
from importlib import import_module

import pytest

from lecturelib.show import Explorer, Picture
from tests.lessons.course import (
    ROOT,
    WITH_EXERCISES,
    cells,
    folded_code,
    module_name,
    run,
    run_all,
    slide_type,
    tagged,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.style,
    pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning"),
]


@pytest.fixture(autouse=True)
def beside_the_lessons(monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")


@pytest.fixture(scope="module", params=WITH_EXERCISES)
def lesson(request):
    return request.param


@pytest.fixture(scope="module")
def whole_run(lesson):
    return run_all(lesson)


@pytest.fixture(scope="module")
def results(whole_run):
    return whole_run[0]


@pytest.fixture(scope="module")
def exercises(lesson):
    """The index of each exercise's cell, by the name of its check."""
    found = {}
    for i in tagged(lesson, "exercise"):
        call = re.search(r"\bcheck\.(\w+)\(", cells(lesson)[i].source)
        if call:
            found[call[1]] = i
    return found


def answers(lesson):
    return import_module(f"tests.lessons.mistakes.{module_name(lesson)}")


def solved(lesson, results, i):
    """The names at the cell `i`, for a student who has typed in the solutions above it."""
    names = dict(results[i].before)
    for j in tagged(lesson, "exercise"):
        if j < i:
            for node in ast.parse(folded_code(cells(lesson)[j + 2])).body:
                if isinstance(node, ast.FunctionDef):
                    run(ast.unparse(node), names)
    return names


def verdict_of(code, lesson, results, i):
    return run(code, solved(lesson, results, i)).result


def output(cell_run):
    result = getattr(cell_run.result, "picture", cell_run.result)
    return cell_run.printed, repr(result), isinstance(result, Picture) and result.draw()


def test_a_slide_gives_the_same_output_after_the_whole_lesson_has_run(lesson, whole_run):
    results, names = whole_run
    for i, first in results.items():
        cell = cells(lesson)[i]
        if slide_type(cell) not in (None, "skip"):
            same = output(run(cell.source, dict(names))) == output(first)
            assert same, cell.source


def test_other_libraries_agree_where_the_lesson_says_so(lesson, whole_run):
    results, names = whole_run
    for i in tagged(lesson, "elsewhere"):
        code = folded_code(cells(lesson)[i])
        assert "assert " in code
        run(code, dict(next((results[j].before for j in results if j > i), names)))


def test_each_printed_solution_is_accepted(lesson, results, exercises):
    for name, i in exercises.items():
        verdict = verdict_of(folded_code(cells(lesson)[i + 2]), lesson, results, i)
        assert verdict.status == "Right", (name, verdict)
    [last] = tagged(lesson, "progress")
    listed = run(cells(lesson)[last].source, dict(results[last].before)).printed
    assert f"{len(exercises)} of {len(exercises)} right" in listed


def test_each_check_has_the_number_of_its_heading(lesson, results, exercises):
    for name, i in exercises.items():
        above = "\n".join(cell.source for cell in cells(lesson)[:i])
        heading = re.findall(r"(?m)^#+ (Exercise \w+\.\d+)", above)[-1]
        assert re.match(rf"{heading}\b", getattr(results[i].before["check"], name).__doc__)


def test_no_solution_changes_a_name_that_the_lesson_uses(lesson, results, exercises):
    own = {}
    for i, (names, *_) in results.items():
        if i not in exercises.values():
            run_after = next((results[j][0] for j in results if j > i), names)
            own |= {key: i for key, value in run_after.items() if value is not names.get(key)}
            continue
        after = solved(lesson, results, i)
        run(folded_code(cells(lesson)[i + 2]), after)
        assert [key for key in own if after[key] is not names[key]] == []


def test_each_known_mistake_is_refused_and_named(lesson, results, exercises):
    mistakes = answers(lesson).MISTAKES
    assert {name for name in mistakes if mistakes[name]} == set(exercises)
    for name, i in exercises.items():
        for code, words in mistakes[name]:
            verdict = verdict_of(code, lesson, results, i)
            assert verdict.status == "Not yet", (code, verdict)
            assert words in verdict.message, (code, verdict)


def test_equivalent_answers_are_accepted(lesson, results, exercises):
    equivalents = answers(lesson).EQUIVALENTS
    assert equivalents
    for name, forms in equivalents.items():
        for code in forms:
            verdict = verdict_of(code, lesson, results, exercises[name])
            assert verdict.status == "Right", (code, verdict)


def shows_the_whole_figure(explorer):
    return explorer.painter.draw() == explorer.picture.draw()


def assert_each_control_redraws(explorer):
    for control in explorer.controls.values():
        images = set()
        for index in (0, len(control.options) - 1, control.index):
            control.index = index
            images.add(bytes(explorer.image.value))
            assert not re.search(r"\b(nan|inf)\b", explorer.picture.alt)
        assert len(images) > 1, control.description


def test_explorers_redraw_at_both_ends_of_every_control(lesson, results):
    explorers = {i: r.result for i, r in results.items() if isinstance(r.result, Explorer)}
    assert list(explorers) == tagged(lesson, "explorer")
    for explorer in explorers.values():
        assert shows_the_whole_figure(explorer)
        assert_each_control_redraws(explorer)
        for end in (0, -1):
            for control in explorer.controls.values():
                control.index = end % len(control.options)
            assert shows_the_whole_figure(explorer)
            assert not re.search(r"\b(nan|inf)\b", explorer.picture.alt)

"""Our house style for a homework. A lecturer's own need not follow it."""

import ast
import dis
import re
import types

import pytest

from instructor.tests.questions import HIDDEN, QUESTIONS, SOURCES, asked_in, cells_of, compiled
from lecturelib.show.homework.watching import CHECK, DRAW, SETUP

pytestmark = pytest.mark.style
every_homework = pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)


@every_homework
def test_points_total_100_with_at_most_20_written(path):
    cells = cells_of(path)
    assert sum(cell.points for cell in cells) == 100
    assert 0 < sum(cell.points for cell in cells if not cell.is_code) <= 20


@every_homework
def test_students_see_the_points_that_are_given(path):
    cells = cells_of(path)
    for cell in cells:
        if cell.name.endswith("_prompt"):
            prefix = cell.name.removesuffix("prompt")
            points = sum(other.points for other in cells if other.name.startswith(prefix))
            assert re.match(rf"## Question {prefix[1:-1]}: .* \({points} points\)\n", cell.source)
        elif cell.is_code and cell.points:
            assert re.match(rf"# Check \w+: {cell.points} points\n", cell.source)


@every_homework
def test_the_marking_guide_covers_each_part_of_a_written_question(path):
    sources = {cell.name: cell.source for cell in cells_of(path)}
    for cell in cells_of(path):
        if cell.name.endswith("_written"):
            asked = re.findall(r"(?m)^\((\w)\)", sources[cell.name.replace("written", "prompt")])
            assert re.findall(r"(?m)^- \((\w)\)", cell.source) == asked
            assert 2 * len(asked) == cell.points


@every_homework
def test_every_assert_has_a_literal_message_for_the_feedback(path):
    for cell in cells_of(path):
        for node in ast.walk(ast.parse(cell.source if cell.is_code else "")):
            if isinstance(node, ast.Assert):
                assert isinstance(node.msg, ast.Constant), (cell.name, node.lineno)


def globals_used(code, operation):
    names = {step.argval for step in dis.get_instructions(code) if step.opname == operation}
    inner = [item for item in code.co_consts if isinstance(item, types.CodeType)]
    return names.union(*(globals_used(item, operation) for item in inner))


@pytest.mark.parametrize("question", QUESTIONS, ids=repr)
def test_hidden_checks_neither_trust_nor_overwrite_a_students_variables(question):
    trusted = (types.FunctionType, types.ModuleType, type)
    names = question.start()
    variables = {name for name, value in names.items() if not isinstance(value, trusted)}
    for source in question.checks.values():
        hidden = compiled(source.split(HIDDEN)[1])
        assert not globals_used(hidden, "LOAD_GLOBAL") & variables
        assert globals_used(hidden, "STORE_NAME") == {"hidden_checks"}


@every_homework
def test_every_question_is_tried_with_other_answers(path):
    tried = [question for question in QUESTIONS if question.path == path]
    assert [question.name for question in tried] == asked_in(path)
    for question in tried:
        assert len(question.listed("WRONG")) >= 3
        assert question.listed("RIGHT")


@every_homework
def test_the_last_cell_knows_each_check_and_setup_cell_by_its_first_line(path):
    for cell in cells_of(path):
        if "_test_" in cell.name:
            assert CHECK.findall(cell.source) == [cell.name[1:].replace("_test_", "")]
        elif cell.name.endswith("setup"):
            assert cell.source.startswith(SETUP)


@pytest.mark.parametrize("question", QUESTIONS, ids=repr)
def test_a_question_with_drawn_numbers_asks_for_their_version(question):
    drawn = "draw_from_id(" in "".join(question.setup[1:])
    assert DRAW.findall("".join(question.setup)) == [question.name[1:]] * drawn
    assert question.model.startswith(f"{question.name}_version = ...") == drawn
    assert "_version" not in "".join(question.checks.values())

"""What a student reads under an exercise's cell when the cell itself goes wrong."""

import pytest

from tests.show.notebook import Notebook

pytestmark = pytest.mark.slow

START = """
import numpy as np
from lecturelib.show import kernel, progress, time_limit
from lecturelib.show.lesson04 import check
time_limit.SECONDS = 0.5
"""


@pytest.fixture(scope="module")
def notebook():
    with Notebook.started() as notebook:
        notebook.run(START)
        yield notebook


@pytest.mark.parametrize("answer", ["4.0 ^ 1", "4 ×"])
def test_an_answer_that_now_raises_is_advised_and_no_longer_right(notebook, answer):
    assert notebook.run("check.no_square(4)").startswith("Right.")
    assert "4.5   Right" in notebook.run("progress(check)")
    shown = notebook.run(f"answer = {answer}\ncheck.no_square(answer)")
    assert "What to do:" in shown and shown.endswith(f"Your line:  answer = {answer}")
    assert "4.5   Not yet" in notebook.run("progress(check)")


def test_a_caret_between_whole_numbers_is_pointed_out(notebook):
    assert "^ is not a power" in notebook.run("answer = 2^2\ncheck.no_square(answer)")
    assert notebook.run("'2^2'") == "'2^2'"


def test_a_comparison_in_place_of_an_assignment_is_pointed_out(notebook):
    assert "write one =" in notebook.run("answer = 1\nanswer == 4\ncheck.no_square(answer)")
    assert notebook.run("answer == 4") == "False"


def test_an_endless_loop_in_a_function_is_stopped_at_the_students_line(notebook):
    cell = "def mine(points, centers):\n    while True: centers = centers + 0\ncheck.k_means(mine)"
    shown = notebook.run(cell)
    assert "ran for too long" in shown and shown.endswith("centers = centers + 0")


def test_a_long_cell_is_told_of_the_stop_button_and_runs_on(notebook):
    notebook.run("import time; kernel.PATIENCE = 0.2")
    cell = "end = time.process_time() + 1\nwhile time.process_time() < end: pass\nprint('done')"
    shown = notebook.run(cell)
    notebook.run("kernel.PATIENCE = 30")
    assert "stop button" in shown and shown.endswith("done\n")

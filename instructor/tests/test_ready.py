"""What the checks and the last cell say in a real kernel, with a saved file and without one."""

import json
import subprocess
import sys

import pytest

from instructor.tests.questions import BY_NAME, OURS, QUESTIONS, ROOT
from tests.show.notebook import Notebook

pytestmark = pytest.mark.slow
HANDOUTS = [ROOT / "notebooks" / "homework" / source.name for source in OURS]
HW1, HW2, HW3, HW4, HW5 = range(5)
SECOND_RELEASE = ROOT / "instructor" / "earlier" / "hw1_entropy.030abcfd8aebfeef.ipynb"


class Work:
    """A student's copy, open in a kernel that knows its file as JupyterLab's does."""

    def __init__(self, notebook, path):
        self.notebook = notebook
        self.path = path
        self.cells = []

    def open(self, handout, solved=True):
        self.cells = json.loads(handout.read_bytes())["cells"]
        self["cell-1"] = 'STUDENT_ID = "s001"'
        if solved:
            self.solve(handout.name.split("_")[0])

    def solve(self, homework):
        for question in QUESTIONS:
            if question.homework == homework:
                draw = question.start()["draw_from_id"]
                [version] = draw(f"{question.name} version", range(1000, 10000))
                answer = question.model.replace("_version = ...", f"_version = {version}")
                self[f"{question.name}_answer"] = answer
        for cell in self.cells:
            if cell["id"].endswith("_written"):
                cell["source"] = "My own words."

    def position(self, name):
        return [cell["id"] for cell in self.cells].index(name)

    def __getitem__(self, name):
        return "".join(self.cells[self.position(name)]["source"])

    def __setitem__(self, name, text):
        self.cells[self.position(name)]["source"] = text

    def add(self, text, after, kind="code"):
        cell = {"id": f"added-{len(self.cells)}", "cell_type": kind, "metadata": {}, "source": text}
        self.cells.insert(self.position(after) + 1, cell)

    def save(self):
        """Write the file with Windows' line ends, which the kernel's history does not have."""
        cells = [cell | {"source": self[cell["id"]].replace("\n", "\r\n")} for cell in self.cells]
        self.path.write_text(json.dumps({"cells": cells}), encoding="utf-8")

    def run(self, *names):
        return self.notebook.run_all(*(self[name] for name in names))

    def run_to_the_verdict(self):
        code = [cell["id"] for cell in self.cells if cell["cell_type"] == "code"]
        last = next(i for i, name in enumerate(code) if name.endswith("_ready"))
        return self.run(*code[: last + 1])

    def verdict(self):
        self.save()
        return self.run_to_the_verdict()


@pytest.fixture
def work(monkeypatch, tmp_path):
    path = tmp_path / "mine.ipynb"
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    with Notebook.started() as notebook:
        yield Work(notebook, path)


every_handout = pytest.mark.parametrize("handout", HANDOUTS, ids=lambda path: path.stem)


@every_handout
def test_the_solutions_are_ready(work, handout):
    work.open(handout)
    assert work.verdict().startswith("Ready. Your id is 's001'. This is about mine.ipynb")


@every_handout
def test_a_blank_runs_to_the_end_with_every_question_open(work, handout):
    work.open(handout, solved=False)
    verdict = work.verdict()
    assert verdict.startswith("Not ready.")
    answers = [cell for cell in work.cells if cell["id"].endswith("_answer")]
    assert verdict.count(": not answered\n") == len(answers)
    assert verdict.count(": still blank") == 2


@pytest.mark.parametrize("handout", [HANDOUTS[HW1], SECOND_RELEASE], ids=["today", "earlier"])
def test_no_name_of_a_students_breaks_ours(work, handout):
    work.open(handout)
    names = "unicodedata = is_near = as_floats = draw_from_id = TERM = homework = str = print = 0"
    work.add(f"from numpy import random\n{names}", after="q1_answer")
    work.add("np = ll = q7_sizes = isinstance = all = 0\nrandom.seed(1)", after="q7_answer")
    assert work.verdict().startswith("Ready.")


def test_a_students_function_keeps_the_students_names_inside_a_check(work):
    work.open(HANDOUTS[HW5])
    answer = work["q4_answer"].replace("np.argmax(values)", "values.index(max(values, axis=0))")
    work["q4_answer"] = f"from numpy import max\n{answer}"
    assert "Check 4b passed." in work.run("cell-1", "setup", "q4_setup", "q4_answer", "q4_test_b")


def test_a_setup_cell_still_shows_its_last_line_and_the_version(work):
    work.open(HANDOUTS[HW4])
    assert "g(x)" in work.run("cell-1", "setup", "q7_setup")
    assert "Version of these numbers: " in work.run("q1_setup")


def test_without_a_file_as_on_colab_or_after_a_rename_it_never_says_ready(work):
    work.open(HANDOUTS[HW1])
    verdict = work.run_to_the_verdict()
    assert verdict.startswith("Only the code was checked.") and "renamed" in verdict
    assert verdict.count("cannot be seen from here") == 2
    assert "then restart" in work.run("hw1_ready")


def test_the_last_cell_run_again_cannot_vouch_for_what_was_typed_since(work):
    work.open(HANDOUTS[HW1])
    assert work.verdict().startswith("Ready.")
    work["cell-1"] = 'STUDENT_ID = "s002"'
    assert work.run("hw1_ready").startswith("Not ready.")


def test_vs_code_names_the_file_and_so_unsaved_work_is_seen(work, tmp_path):
    work.open(HANDOUTS[HW1])
    work.path = tmp_path / "in VS Code.ipynb"
    work.notebook.run(f"__vsc_ipynb_file__ = {str(work.path)!r}", store_history=False)
    work.save()
    work["q3_answer"] += "\n# A change."
    verdict = work.run_to_the_verdict()
    assert "then restart" in verdict and "Question 8: written" in verdict


def test_an_answer_in_the_next_cell_is_written_and_scratch_code_is_not(work):
    work.open(HANDOUTS[HW1])
    work["q8_written"] = "YOUR ANSWER HERE"
    work["q9_written"] = "YOUR ANSWER HERE"
    work.add("(a) One bit.", after="q8_written", kind="markdown")
    work.add("1 + 1", after="q9_written")
    assert "Question 8: written\nQuestion 9: still blank" in work.verdict()


def test_an_answer_below_the_last_cell_is_not_ready(work):
    work.open(HANDOUTS[HW1])
    work.add("q1_entropy = 1.5", after="hw1_ready")
    assert "A cell below this one sets q1_entropy." in work.verdict()


@pytest.mark.parametrize(
    ("line", "said"),
    [("STUDENT_ID = str('S001')", "Ready."), ("me = 's001'\nSTUDENT_ID = me", "Not ready. Type")],
)
def test_the_id_must_stand_where_the_grader_reads_it(work, line, said):
    work.open(HANDOUTS[HW1])
    work["cell-1"] = line
    assert work.verdict().startswith(said)


def test_a_question_that_calls_an_open_one_says_which(work):
    work.open(HANDOUTS[HW1])
    work["q4_answer"] = BY_NAME["hw1-q4"].blank
    work["q5_answer"] = "def best_question(x, classes):\n    return 0, information_gain(classes, x)"
    work["q6_answer"] = "q6_best_gains = ...\nq6_best_gains = [best_question([1], [1])]"
    work["q2_answer"] = work["q2_answer"] + "\nq2_gain = ..."
    verdict = work.verdict()
    assert "Question 2: check 2b has no answer\n" in verdict
    assert "Question 4: not answered\n" in verdict
    assert verdict.count(": calls information_gain, which is not written yet\n") == 2


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1.04", "1.5 bits.\nYours:     1.04\nExpected:  1.5"),
        ("print(1.5)", "return result\nYours:     None"),
        ("return weights / 4", "np.array(x)"),
        ("while True: pass", "ran for too long"),
    ],
)
def test_a_failed_check_shows_the_students_value_or_line(work, body, said):
    work.open(HANDOUTS[HW1])
    work["q3_answer"] = f"def weighted_entropy(labels, weights):\n    {body}"
    work.notebook.run("from lecturelib.show import time_limit; time_limit.SECONDS = 0.5")
    shown = work.run("cell-1", "setup", "q3_answer", "q3_test_a")
    assert "Check 3a fails." in shown and said in shown
    assert "Yours:" in shown or shown.endswith(f"Your line:  {body}")


def test_a_misspelled_answer_is_named_and_another_answer_is_not(work):
    work.open(HANDOUTS[HW3])
    work["q2_answer"] = "q2_for_2 = [0,2, 0,7, 0,1]"
    shown = work.run("cell-1", "setup", "q2_answer", "q2_test_a")
    assert "Yours has 6 entries. A comma separates" in shown
    assert "q2_for_3 is not defined yet" in work.run("q2_test_b")
    work.notebook.run("q2_for3 = [0.2, 0.7, 0.1]")
    assert "but q2_for3 is" in work.run("q2_test_b")


def test_a_hidden_check_shows_no_value_when_nbgrader_runs_it(work):
    work.open(HANDOUTS[HW1])
    work["q1_answer"] = "q1_entropy = 0.123"
    work["q1_test_b"] = BY_NAME["hw1-q1"].checks["q1_test_b"]
    shown = work.run("cell-1", "setup", "q1_setup", "q1_answer", "q1_test_b")
    assert shown == "AssertionError: Weight each species' surprise by its proportion.\n"


def test_a_check_with_no_visible_part_passes(work):
    work.open(HANDOUTS[HW1])
    work["q1_test_a"] = "# Check 1a: 3 points"
    assert work.run("cell-1", "setup", "q1_test_a").startswith("Check 1a passed.")


def test_an_assert_with_no_message_still_shows_the_values(work):
    work.open(HANDOUTS[HW1])
    work["q1_test_a"] = "# Check 1a: 3 points\nassert is_near(1 + 1, 3)"
    assert work.run("cell-1", "setup", "q1_test_a").endswith("Yours:     2\nExpected:  3")


def test_the_last_cell_alone_says_what_to_do(work):
    work.open(HANDOUTS[HW2])
    assert "then restart" in work.run("hw2_ready")


def test_a_setup_cell_run_twice_reports_a_check_once(work):
    work.open(HANDOUTS[HW3])
    shown = work.run("cell-1", "setup", "setup", "q3_answer", "q3_test_a")
    assert shown.count("Check 3a passed.") == 1


def test_an_interrupt_still_stops_the_run(work):
    work.open(HANDOUTS[HW1])
    work.run("cell-1", "setup")
    work.notebook.run("raise KeyboardInterrupt")
    assert work.notebook.status == "error"


def test_a_homework_loads_no_plotting_library():
    code = "import sys, lecturelib.show.homework; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

"""A student takes homework 1 in JupyterLab from blank to Ready, and is not ready in each way."""

import re
import sys

import pytest

from instructor.tests.questions import QUESTIONS
from tests.launch.tools import browser_page, replace_text, serving, wait_until

pytestmark = pytest.mark.slow
HW1 = [question for question in QUESTIONS if question.homework == "hw1"]
PANEL = "jupyterapp.shell.currentWidget"
PASSES = "passes the visible checks"


class Student:
    """Types in the open notebook. Each verdict that it reads is also saved as a picture."""

    def __init__(self, page, folder):
        self.page, self.folder, self.pictures = page, folder, 0

    def go_to(self, cell_id):
        self.page.evaluate(
            f"""async id => {{
              const notebook = {PANEL}.content;
              notebook.mode = 'command';
              notebook.deselectAll();
              notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id == id);
              await notebook.scrollToItem(notebook.activeCellIndex, 'center');
            }}""",
            cell_id,
        )
        return self.page.locator(".jp-Cell.jp-mod-active")

    def output(self, cell_id):
        return self.page.evaluate(
            f"""id => {PANEL}.content.widgets.find(cell => cell.model.id == id).model.outputs
                .toJSON().map(out => out.text ?? out.evalue ?? out.data['text/plain']).join('')""",
            cell_id,
        )

    def retype(self, cell_id, text):
        cell = self.go_to(cell_id)
        if cell_id.endswith("_written"):
            cell.locator(".jp-RenderedMarkdown").dblclick()
        cell.locator(".cm-content").click()
        replace_text(cell.locator(".cm-content"), text)
        if cell_id.endswith("_written"):
            self.page.keyboard.press("Shift+Enter")

    def replace_the_raise(self, cell_id, line):
        self.go_to(cell_id).locator(".cm-content").click()
        for key in ("Control+End", "Shift+Home"):
            self.page.keyboard.press(key)
        self.page.keyboard.type(line)

    def version(self, question):
        return re.search(r"Version of these numbers: (\d+)", self.output(f"{question}_setup"))[1]

    def answer(self, question, student_id):
        """Type the answer as numbers, so that it holds for this id alone."""
        text = question.model.split("\n", 1)[1] if "_version" in question.model else question.model
        if question.name in ("q1", "q2"):
            names = question.answered(question.model, student_id)
            text = "\n".join(f"{name} = {names[name]:.3f}" for name in question.variables)
        if "_version" in question.model:
            text = f"{question.name}_version = {self.version(question.name)}\n{text}"
        self.retype(f"{question.name}_answer", re.sub(r" *###.*\n?", "", text))

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")

    def rename(self, name):
        self.page.evaluate(f"async name => {{ await {PANEL}.context.rename(name) }}", name)
        self.page.wait_for_function(f"{PANEL}.sessionContext.session.path.endsWith('{name}')")

    def run(self, *cell_ids):
        for cell_id in cell_ids:
            self.go_to(cell_id)
            self.command("notebook:run-cell")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def restart_and_run_all(self):
        self.go_to("hw1_ready")
        self.command("notebook:clear-cell-output")
        self.save()
        self.page.evaluate(
            "() => { window.running = jupyterapp.commands.execute('notebook:restart-run-all') }"
        )
        self.page.locator(".jp-Dialog .jp-mod-accept").click()
        self.page.evaluate("async () => { await running }")
        return self.verdict()

    def verdict(self):
        wait_until(lambda: self.output("hw1_ready"))
        text = self.output("hw1_ready")
        self.go_to("hw1_ready").get_by_text(text.splitlines()[-1]).wait_for()
        self.picture()
        return text

    def picture(self):
        self.pictures += 1
        self.page.wait_for_timeout(500)
        self.page.screenshot(path=self.folder / f"screen{self.pictures:02}.png")


@pytest.fixture
def student(tmp_path):
    lab = [sys.executable, "-m", "lecturelib", "lab", tmp_path / "course", "--no-browser"]
    with (
        serving(*lab, "--expose-app-in-browser", cwd=tmp_path, home=tmp_path) as server,
        browser_page() as page,
    ):
        page.goto(f"{server.address}/lab/tree/homework/hw1_entropy.ipynb?token={server.token}")
        page.wait_for_function(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        yield Student(page, tmp_path)


def states(verdict):
    return dict(re.findall(r"Question (\d+): (.*)", verdict))


def test_from_blank_to_ready(student):
    student.picture()
    assert student.restart_and_run_all().startswith("Not ready. Type your id")
    student.retype("cell-1", "STUDENT_ID = s001")
    assert student.restart_and_run_all().startswith("Not ready. Type your id between the quotes")

    student.retype("cell-1", 'STUDENT_ID = "s001"')
    verdict = student.restart_and_run_all()
    assert verdict.startswith("Not ready. Your id is 's001'.")
    assert [*states(verdict).values()] == ["not answered"] * 7 + [
        "still blank in the saved file"
    ] * 2

    practice = student.go_to("q1_practice")
    for fold in practice.locator("summary").all():
        assert "q1_entropy" not in practice.inner_text()
        fold.click()
    practice.locator("code", has_text="q1_entropy = 1.555").wait_for()
    student.picture()

    student.retype("q1_answer", "q1_surprise = 3\nq1_entropy = 1.2")
    student.retype("q2_answer", "q2_left = 1.7\nq2_gain = 0.2")
    student.replace_the_raise("q3_answer", "return 1.5")
    found = states(student.restart_and_run_all())
    assert found["1"].endswith("set q1_version")
    assert [found[q] for q in "234"] == ["check 2a fails", "check 3b fails", "not answered"]
    assert student.output("q2_test_a").endswith("1 bit.\nYour q2_left:  1.7")
    assert student.output("q2_test_b").startswith("Check 2b passed.")
    student.go_to("q2_test_b")
    student.picture()

    for question in HW1:
        student.answer(question, "s001")
    student.retype("q8_written", "(a) One bit.")
    verdict = student.restart_and_run_all()
    assert verdict.startswith("Not ready.")
    assert [*states(verdict).values()] == [PASSES] * 7 + [
        "written",
        "still blank in the saved file",
    ]

    student.retype("q9_written", "(a) It has two answers.")
    verdict = student.restart_and_run_all()
    assert verdict.startswith("Ready. Your id is 's001'.") and "not your mark" in verdict

    student.retype("q4_answer", "def information_gain(classes, answers):\n    return 0")
    student.run("q4_answer", "hw1_ready")
    assert re.match(r"(?s)Not ready.*then restart", student.verdict())
    student.answer(HW1[3], "s001")

    student.retype("cell-1", 'STUDENT_ID = "s010"')
    verdict = student.restart_and_run_all()
    changed = [q for q, state in states(verdict).items() if "id does not draw" in state]
    assert verdict.startswith("Not ready.") and changed == ["1", "2", "7"]

    student.rename("mine.ipynb")
    student.run("hw1_ready")
    assert student.verdict().startswith("Not ready.")
    for question in HW1[0], HW1[1], HW1[6]:
        student.answer(question, "s010")
    verdict = student.restart_and_run_all()
    assert verdict.startswith("Ready. Your id is 's010'.") and states(verdict)["9"] == "written"

"""Notebooks edited in JupyterLab itself, and two markers at written.html."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import running_lab
from tests.grading import toy
from tests.grading.running import grade, hand_in, page, prose, sheet
from tests.launch.tools import PATIENCE, need, replace_text

pytestmark = pytest.mark.slow


class Editor:
    """JupyterLab's own keys and commands, on one notebook."""

    def __init__(self, lab, path, work):
        self.lab, self.path, self.keys = lab, path, lab.page.keyboard
        path.write_bytes(bytes(work))
        lab.page.goto(f"{lab.address}/lab/tree/{path.name}?reset&token={lab.token}")
        lab.wait_for_kernel()

    def at(self, name, *commands):
        ids = self.lab.notebook("panel.content.widgets.map(cell => cell.model.id)")
        self.lab.cell(ids.index(name))
        return self.do(*commands)

    def do(self, *commands):
        for command in commands:
            self.lab.command(f"notebook:{command}")
        return self

    def write(self, text):
        self.do("enter-edit-mode")
        replace_text(self.lab.page.locator(".jp-mod-active .cm-content"), text)
        return self

    def split_before_last_line(self):
        self.keys.press("Control+End")
        self.keys.press("Home")
        return self.do("split-cell-at-cursor")

    def hand_in(self):
        self.lab.run_all()
        assert self.lab.page.locator("[data-mime-type$='stderr']").count() == 0
        self.lab.close()
        return self.path.read_bytes()


def test_notebooks_edited_in_jupyterlab_get_the_marks_that_their_students_saw(tmp_path):
    handout, files = toy.course(tmp_path), {}
    with running_lab(tmp_path) as lab:
        edit = Editor(lab, tmp_path / "course" / "a.ipynb", toy.Work(handout, "a"))
        edit.at("q2_answer").write("letters = 99").do("copy-cell", "paste-cell-below")
        edit.write(toy.LETTERS).at("q2_answer", "move-cell-down", "move-cell-down")
        edit.at("q1_answer").write("double = abs").do("change-cell-to-raw", "insert-cell-below")
        edit.write(toy.DOUBLE)
        edit.at("q4_written").write("First half.\nSecond half.").split_before_last_line()
        files["a"] = edit.hand_in()

        edit = Editor(lab, tmp_path / "course" / "b.ipynb", toy.Work(handout, "typo"))
        edit.at("cell-1", "insert-cell-below").write('STUDENT_ID = "b"')
        edit.at("q1_answer").write("double = lambda x: x + 1\ndouble = lambda x: two() * x")
        edit.split_before_last_line().at("q1_answer", "move-cell-down", "insert-cell-above")
        edit.write("two = eval('lambda: 2')")
        edit.at("q1_prompt", "insert-cell-below").write("x = 1")
        edit.at("q1_test_a", "insert-cell-above").write("double = (2).__mul__")
        edit.at("q3_answer").write("square = abs").do("change-cell-to-markdown")
        edit.do("insert-cell-below").write(toy.SQUARE)
        edit.at("q4_written").write("In words,").do("insert-cell-below").write("# and in code.")
        files["b"] = edit.hand_in()
    hand_in(tmp_path, files)
    rows = grade(tmp_path).values()
    assert [(row["student_id"], row["score"]) for row in rows] == [("a", "15"), ("b", "15")]
    answers = [row["answer"] for row in sheet(tmp_path / "out" / "written.csv")]
    assert answers == ["First half. Second half.", "In words, # and in code."]


class Marker:
    """Someone with a browser of their own, no network and a copy of written.html."""

    def __init__(self, browser, out, name):
        self.out, self.page, self.errors = out, browser.new_context(offline=True).new_page(), []
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("dialog", lambda dialog: self.errors.append(dialog) or dialog.dismiss())
        self.page.goto((out / "written.html").as_uri())
        self.page.fill("#marker", name)

    def start_at(self, student_id):
        self.page.locator(f"form[data-student='{student_id}']:visible [name=mark]").select_text()

    def give(self, mark, comment=""):
        """Mark the answer that has the focus, and return whose it was."""
        whose = self.page.evaluate("document.activeElement.form.dataset.student")
        self.page.keyboard.type(mark)
        if comment:
            self.page.keyboard.press("Tab")
            self.page.keyboard.insert_text(comment)
        self.page.keyboard.press("Enter")
        return whose

    def save(self):
        with self.page.expect_download() as download:
            self.page.keyboard.press("Control+s")
        download.value.save_as(self.out / download.value.suggested_filename)
        assert self.errors == [] and self.page.inner_text("#status") == "Nothing to save"


def test_two_markers_work_from_the_keyboard_and_lose_nothing(tmp_path):
    handout, out = toy.course(tmp_path), tmp_path / "out"
    text = "</form><script>alert(1)</script><img src=x onerror=alert(1)>"
    hand_in(tmp_path, {f"s{n}": toy.Work(handout, f"s{n}", q4_written=text) for n in range(3)})
    grade(tmp_path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        ana, ben = Marker(browser, out, "ana"), Marker(browser, out, "ben")
        ana.page.check("#blind")
        ana.page.reload()
        first, second = ana.give("2,5", '- "très" bien, mais'), ana.give("4")
        ana.page.reload()
        shown = ana.page.inner_text("body")
        assert "Not yet saved to a file: 2" in shown and "2 of 3 marked" in shown
        assert text in shown and first not in shown
        assert '- "très" bien, mais' in ana.page.locator("datalist option").all_text_contents()
        third = ana.give("9")
        ana.page.click("#save")
        assert "Not yet saved" in ana.page.inner_text("#status")
        ana.page.keyboard.press("Backspace")
        ana.save()
        for who, mark in [(third, "1"), (second, "3")]:
            ben.start_at(who)
            ben.give(mark)
        ben.save()
        assert grade(tmp_path)[second]["final"] == "no"

        ben.start_at(second)
        ben.give("4")
        ben.save()
        rows = grade(tmp_path)
        assert [rows[who]["score"] for who in (first, second, third)] == ["17.5", "19", "16"]
        assert 'Comment: - "très" bien, mais' in prose(page(tmp_path, rows[first]))

        ben.page.reload()  # Now he sees her mark, so changing it is no conflict.
        ben.start_at(first)
        ben.give("5")
        ben.save()
        assert grade(tmp_path)[first]["score"] == "20"


def test_a_marker_overrides_only_what_their_page_showed(tmp_path):
    out = tmp_path / "out"
    tall = "The top.\n\n" + "More.\n\n" * 100
    hand_in(tmp_path, {"s1": toy.Work(toy.course(tmp_path), "s1", q4_written=tall)})
    grade(tmp_path)

    def result():
        row = grade(tmp_path)["s1"]
        return row["final"], row["q4"], "Harsh." in page(tmp_path, row)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        ana = Marker(browser, out, "ana")
        ben = Marker(browser, out, "ben")
        expect(ana.page.get_by_text("The top.", exact=True)).to_be_in_viewport()
        expect(ana.page.locator("[name=mark]")).to_be_in_viewport()
        ana.start_at("s1")
        ana.give("3", "Harsh.")
        ana.save()
        assert result() == ("yes", "3", True)

        for mark in (
            "3",
            "4",
        ):  # His page is older than her mark, which happens to equal his first.
            ben.start_at("s1")
            ben.give(mark)
            ben.save()
        assert result() == ("no", "", False)

        ben.page.reload()
        assert 'In dispute: 3 with "Harsh."' in ben.page.inner_text("form")
        ben.start_at("s1")
        ben.give("2")
        ben.save()
        ana.save()  # Her new file repeats her old entry.
        assert result() == ("yes", "2", False)

        ana.page.reload()
        assert ana.page.input_value("[name=mark]") == "2"
        for comment, is_sent in ("Harsh.", True), ("", False):
            ana.page.fill("[name=comment]", comment)
            ana.save()
            assert result() == ("yes", "2", is_sent)

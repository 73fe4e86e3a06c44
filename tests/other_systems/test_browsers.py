"""The slides and the marking page in Firefox and WebKit. `.ci/other-systems` runs this file."""

import csv
import sys
from pathlib import Path

import nbformat
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.browser.deck import _FAULTS, presenting
from tests.browser.small_lesson import small_lesson
from tests.grading import toy
from tests.launch.tools import need, run, wait_until
from tests.lessons.course import cells, slide_type


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    # As users have it: each local file has storage of its own.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    [program] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = str(program)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(need("WebKitWebDriver")))


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def press_with_control(self, key):
        actions = ActionChains(self.driver)
        actions.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def wait_for(self, expression):
        wait_until(lambda: self.value(expression))

    def wait_for_text(self, selector, text):
        self.wait_for(f"document.querySelector('{selector}')?.textContent.includes('{text}')")


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Tab(driver)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("slides")
    with presenting("1", home) as server:
        nbformat.write(small_lesson(), home / "course" / "small.ipynb")
        yield server


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    run(sys.executable, "-m", "lecturelib", "slides", folder)
    return folder


@pytest.fixture
def live(tab, server):
    """The small lesson, at its slide with a sum, with a kernel that has run it."""
    tab.open(f"{server.address}/slides/small.ipynb?token={server.token}")
    tab.wait_for_text("#kernel", "if you trust it")
    tab.find("#kernel").click()
    tab.wait_for_text("#kernel", "Live")
    tab.press(Keys.PAGE_DOWN)
    tab.wait_for_text("section.present .outputs", "21")
    return tab


@pytest.mark.parametrize("lesson", ["02", "06"])
def test_a_clicker_reaches_every_slide_and_each_fits(tab, handouts, lesson):
    [page] = handouts.glob(f"{lesson}_*.html")
    tab.open(page.as_uri())
    tab.wait_for("window.Reveal?.isReady()")
    faults = {}
    for _ in cells(lesson):
        if not tab.value("Reveal.availableFragments().next"):
            faults[tab.value("Reveal.getIndices().h")] = tab.value(f"({_FAULTS})()")
            if tab.value("Reveal.isLastSlide()"):
                break
        tab.press(Keys.PAGE_DOWN)
    assert len(faults) == sum(slide_type(cell) == "slide" for cell in cells(lesson))
    assert {slide: found for slide, found in faults.items() if found} == {}


def test_an_edit_dims_the_outputs_and_then_reruns_the_later_cells(live):
    ActionChains(live.driver).double_click(live.find("section.present .code")).perform()
    live.press_with_control("a")
    live.press("total = 50", Keys.ENTER, "total")
    live.wait_for("all('section.present .stale').length === 2")
    live.press_with_control(Keys.ENTER)
    live.wait_for_text("section.present .cell:last-of-type .outputs", "100")
    live.wait_for_text("section:last-of-type .cell:last-of-type .outputs", "150")
    live.wait_for("all('.stale').length === 0")


def test_a_slider_redraws_and_the_clicker_still_turns_the_slide(live):
    live.press(Keys.PAGE_DOWN)
    live.find("section.present [type=range]").send_keys(Keys.END)
    live.wait_for("document.querySelector('section.present img').alt === 'aaaaaaaa'")
    live.press(Keys.PAGE_DOWN)
    live.wait_for_text("section.present h2", "Guess")


def test_the_speaker_view_shows_the_notes_and_turns_the_slides(live):
    driver = live.driver
    slides = driver.current_window_handle
    live.press("s")
    wait_until(lambda: len(driver.window_handles) == 2)
    [speaker] = set(driver.window_handles) - {slides}
    driver.switch_to.window(speaker)
    try:
        live.wait_for_text("#notes", "Ask for")
        live.wait_for_text("#status", "Live")
        live.press(Keys.PAGE_DOWN)
        live.wait_for_text("#now", "Explore")
    finally:
        driver.close()
        driver.switch_to.window(slides)
    live.wait_for_text("section.present h2", "Explore")


# WebKit's driver cannot say where downloads go, so we take the file as its link is clicked.
KEEP_THE_DOWNLOAD = """
const addressOf = URL.createObjectURL;
URL.createObjectURL = file => addressOf(window.file = file);
HTMLAnchorElement.prototype.click = async function () {
  window.saved = {name: this.download, text: await window.file.text()};
};
"""


def test_marks_survive_a_reload_and_reach_the_grades(tab, tmp_path):
    handout = toy.course(tmp_path)
    (tmp_path / "in").mkdir()
    for student in "s1", "s2":
        work = toy.Work(handout, student, q4_written=f"As {student} sees it, $x^2 > 0$.")
        (tmp_path / "in" / f"{student}.ipynb").write_bytes(bytes(work))
    grade = [sys.executable, "-m", "lecturelib", "grade", "hw1"]
    run(*grade, "in", "--out", "marks", cwd=tmp_path)

    tab.open((tmp_path / "marks" / "written.html").as_uri())
    assert tab.find("form math").size["width"] > 0
    tab.find("[name=mark]").click()
    tab.press("1,5", Keys.TAB, "Très bien", Keys.ENTER, "2", Keys.ENTER)
    tab.driver.refresh()
    tab.wait_for_text("#status", "Not yet saved to a file: 2")
    tab.driver.execute_script(KEEP_THE_DOWNLOAD)
    tab.find("#save").click()
    tab.wait_for("window.saved")

    saved = tab.value("window.saved")
    (tmp_path / "marks" / saved["name"]).write_text(saved["text"], encoding="utf-8", newline="")
    run(*grade, "--out", "marks", cwd=tmp_path)
    with open(tmp_path / "marks" / "grades.csv", encoding="utf-8-sig") as file:
        assert [float(row["q4"]) for row in csv.DictReader(file)] == [1.5, 2]
    assert "Très bien" in "".join(
        page.read_text(encoding="utf-8") for page in (tmp_path / "marks/feedback").iterdir()
    )

"""The course as a student meets it: `lecturelib lab` in a browser, offline."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import running_lab
from tests.browser.small_lesson import EXPLORER
from tests.launch.tools import PATIENCE, replace_text
from tests.lessons.course import LESSONS, cells, folded_code, slide_type, tagged

pytestmark = pytest.mark.slow
expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close()
    assert server.outside_requests == []


def retype(lab, index, code):
    cell = lab.cell(index)
    replace_text(cell.locator(".cm-content"), code)
    lab.page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_an_exercise_answers_back(lab):
    lab.open("00")
    lab.run_all()
    exercise = tagged("00", "exercise")[0]
    expect(retype(lab, exercise, "check.chinstrap_share(68)")).to_contain_text("That is the count")
    expect(retype(lab, exercise, folded_code(cells("00")[exercise + 2]))).to_contain_text("Right.")

    lab.cell(exercise + 1).get_by_text("Hint", exact=True).dblclick()  # This opens its editor.
    folded = lab.cell(exercise + 2)
    expect(folded.locator(".cm-content")).to_be_hidden()
    expect(folded.locator("pre code")).to_be_hidden()
    folded.get_by_text("Solution", exact=True).click()
    expect(folded.locator("pre code")).to_be_visible()


def test_labels_in_worked_arithmetic_and_tables_stay_text(lab):
    lab.open("00")
    labels = ["<b>bold</b>", r"$\alpha$", "**a_b**"]
    code = (
        "import lecturelib as ll; from lecturelib.show import worked\n"
        "for show in worked.clustering_entropy, ll.cluster_table:\n"
        f"    display(show({labels}, {labels}, outlier=None))"
    )
    index = tagged("00", "exercise")[0]
    outputs = retype(lab, index, code).locator(".jp-OutputArea-output")
    worked, table = outputs.first, outputs.nth(1)
    expect(worked.locator("mjx-container").first).to_be_visible()
    for label in labels:
        expect(worked).to_contain_text(f"Cluster {label} has")
        expect(table).to_contain_text(label)


def test_a_slider_changes_the_picture_in_place(lab):
    lab.open("01")
    lab.run_all()
    cell = lab.cell(tagged("01", "explorer")[0])
    picture = cell.locator(".ll-live img")
    expect(picture).to_be_visible()
    lab.settle()
    element, box, before = picture.element_handle(), picture.bounding_box(), picture.screenshot()
    address = picture.get_attribute("src")

    cell.get_by_role("slider", name="tiles of A").press("ArrowRight")
    expect(picture).to_have_attribute("alt", re.compile(r"\[5, 2, 1, 1\]"))
    expect(picture).not_to_have_attribute("src", address)
    lab.settle()
    assert element.screenshot() != before
    assert element.bounding_box() == box
    assert cell.bounding_box()["height"] < 2 * box["height"], "the still shows as well"


def move_and_listen(explorer, key, value):
    """Move the small explorer's slider, and check what a screen reader is told."""
    slider = explorer.get_by_role("slider", name="n", exact=True)
    slider.press(key)
    expect(slider).to_have_attribute("aria-valuetext", str(value))
    expect(explorer.get_by_role("img")).to_have_attribute("alt", "a" * value)


def test_explorers_alike_stay_apart_through_reruns_and_restarts(lab):
    lab.open("00")
    first, second = tagged("00", "exercise")[:2]
    for _kernel in range(2):
        for index in first, first, second:
            explorer = retype(lab, index, EXPLORER)
            lab.wait_for_kernel()
            move_and_listen(explorer, "ArrowRight", 3)
        move_and_listen(lab.cell(first), "End", 8)
        move_and_listen(lab.cell(second), "ArrowRight", 4)
        lab.notebook("panel.sessionContext.restartKernel()")
        lab.wait_for_kernel()


def test_a_saved_explorer_is_a_still_after_a_restart(lab):
    lab.open("01")
    lab.run_all()
    lab.close()
    lab.open("01")
    cell = lab.cell(tagged("01", "explorer")[0])
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.get_by_text("model not found")).to_be_hidden()
    still = cell.locator("img[alt]")
    expect(still).to_be_visible()
    still.scroll_into_view_if_needed()  # JupyterLab only guesses the height of a cell out of view.
    lab.settle()
    assert cell.bounding_box()["height"] > still.bounding_box()["height"] > 200


def test_the_toolbar_leads_to_the_slide_of_the_selected_cell(lab):
    lab.open("03")
    beginnings = [i for i, cell in enumerate(cells("03")) if slide_type(cell) == "slide"]
    for number, index in (1, 0), (5, beginnings[5] - 1), (6, beginnings[5]):
        lab.cell(index)
        with lab.page.expect_popup() as popup:
            lab.page.locator(".jp-NotebookPanel-toolbar").get_by_text("Slides").click()
        expect(popup.value.locator("section.present")).to_have_id(f"slide-{number}")
        assert popup.value.url.startswith(f"{lab.address}/slides/{LESSONS['03'].name}")
        popup.value.close()

"""Slides as a lecturer uses them: from `lecturelib present`, with a clicker, offline."""

import json
import re
import sys
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.deck import Deck, presenting
from tests.browser.small_lesson import SUM, small_lesson
from tests.launch.tools import browser_page, run, wait_until
from tests.lessons.course import LESSONS, cells, slide_type, tagged

pytestmark = pytest.mark.slow

BASE = "/user/ada"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("slides")


@pytest.fixture(scope="module")
def server(home):
    with presenting("1", home, f"--ServerApp.base_url={BASE}") as server:
        yield server


@pytest.fixture(scope="module")
def tab():
    with browser_page() as tab:
        tab.set_viewport_size({"width": 1024, "height": 768})
        yield tab


@pytest.fixture
def open_deck(server, tab):
    """Open a notebook's slides. Afterward, see that nothing went wrong or stayed running."""
    trouble = []

    def watch(request):
        if not request.url.startswith((server.address, "data:", "blob:")):
            trouble.append(request.url)

    def fail(error):
        trouble.append(error)

    tab.on("request", watch)
    tab.on("pageerror", fail)
    yield lambda name, place="": Deck(
        tab, f"{server.address}/slides/{quote(name)}?token={server.token}{place}"
    )
    tab.goto("about:blank")
    tab.remove_listener("request", watch)
    tab.remove_listener("pageerror", fail)
    assert trouble == []
    wait_until(lambda: server.get("/api/kernels") == "[]")


@pytest.fixture
def small(home, tmp_path, server):
    """The name of a small notebook that nobody has trusted."""
    folder = home / "course" / f"é {tmp_path.name}"
    folder.mkdir()
    notebook = small_lesson()
    for cell in notebook.cells:
        cell.metadata["trusted"] = True  # Saying so does not make it so.
    (folder / "small.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    return f"{folder.name}/small.ipynb"


def wait_until_the_page_has_ended(kernel, server, tab):
    """Jupyter restarts a crashed kernel, and only after that lets the page end it."""

    def is_gone():
        tab.wait_for_timeout(100)  # Playwright holds the page's requests back while we sleep.
        return kernel["id"] not in server.get("/api/kernels")

    wait_until(is_gone)


def is_dimmed(cell):
    output = cell.locator(".outputs > *").first
    return output.evaluate("output => getComputedStyle(output).opacity") != "1"


def use_explorer(controls):
    image = controls.locator("..").locator("img")
    before = image.get_attribute("src")
    for control in controls.locator("input, select:not([inert])").all():
        control.press("End")
        control.press("Home")
    expect(image).not_to_have_attribute("src", before)


def slides_and_explorers(lesson):
    kinds = [slide_type(cell) for cell in cells(lesson)]
    return kinds.count("slide"), sum(kinds[i] != "skip" for i in tagged(lesson, "explorer"))


def rerun_with_a_print(deck, cell):
    code = cell.locator(".code").text_content()
    expect(deck.retype(cell, f"print(6 * 7, 'live')\n{code}")).to_contain_text("42 live")
    deck.wait_for_kernel()
    cell.locator(".code").dblclick()  # The next press must turn the slide from here, too.


def check_a_press_showed_something(deck, before):
    """Return a picture of the slide, which must fill the screen's width and have changed."""
    sheet = deck.slide.locator(".sheet").bounding_box()
    assert sheet == pytest.approx({"x": 0, "y": 96, "width": 1024, "height": 576}, abs=1)
    screen = deck.page.screenshot(clip=sheet | {"height": 545})
    assert screen != before, f"A press changed nothing on slide {deck.number}."
    return screen


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_clicker_walks_the_whole_deck(open_deck, lesson):
    deck = open_deck(LESSONS[lesson].name)
    deck.wait_for_kernel()
    faults = {}
    explored = 0
    edited = False
    screen = None
    for complete in deck.walk():
        screen = check_a_press_showed_something(deck, screen)
        if not complete:
            continue
        faults[deck.number] = deck.faults()
        for controls in deck.slide.locator("fieldset").all():
            use_explorer(controls)
            explored += 1
        cell = deck.slide.locator(".cell:has(.code)").last
        if not edited and cell.count():
            rerun_with_a_print(deck, cell)
            edited = True
    assert {number: found for number, found in faults.items() if found} == {}
    assert (len(faults), explored) == slides_and_explorers(lesson)
    assert edited


def test_the_presented_lesson_comes_alive_unasked(server, open_deck, tab):
    assert f"/slides/{LESSONS['01'].name}?token=" in server.redirect_file.read_text(
        encoding="utf-8"
    )
    deck = open_deck(LESSONS["01"].name)
    expect(deck.kernel).to_have_text("Live")
    assert server.token not in tab.url


def test_a_notebook_without_slides_says_so(server, tab):
    tab.goto(f"{server.address}/slides/primer.ipynb?token={server.token}")
    expect(tab.get_by_text("This notebook has no slides")).to_be_visible()


def test_slides_are_behind_the_token(server):
    assert 'class="reveal"' not in server.get(f"/slides/{LESSONS['01'].name}", token=False)


def test_nothing_runs_until_it_is_asked_for_or_trusted(server, home, open_deck, tab, small):
    deck = open_deck(small)
    mark = (home / "course" / small).with_name("ran")
    expect(deck.kernel).to_contain_text("Click to run")
    expect(tab.locator(".outputs").first).to_have_text("stored")
    assert tab.locator(".slides :is([href], [onerror], script)").count() == 0
    assert tab.evaluate("window.ran") is None
    assert server.get("/api/kernels") == "[]"
    assert not mark.exists()

    private = {"JUPYTER_DATA_DIR": str(home / "DATA")}
    run(sys.executable, "-m", "nbformat.sign", home / "course" / small, env=private)
    tab.reload()
    expect(deck.kernel).to_have_text("Live")
    assert mark.exists()


def test_starting_in_the_middle_editing_and_reloading(open_deck, tab, small):
    deck = open_deck(small, "#/slide-2")
    cell = deck.slide.locator(".cell:has(.code)").first
    expect(deck.retype(cell, "earlier * 5")).to_have_text("100")
    expect(deck.retype(cell, "1 / 0")).to_have_text("ZeroDivisionError: division by zero")
    expect(deck.retype(cell, "(1,")).to_have_text("SyntaxError: incomplete input")
    expect(deck.retype(cell, "print('<b>$1$')")).to_have_text("<b>$1$")
    tab.keyboard.press("PageDown")
    expect(tab).to_have_url(re.compile("small.ipynb#/slide-3$"))
    tab.reload()
    deck.wait()
    assert deck.number == 3


def test_the_clickers_keys_work_after_a_control(open_deck, tab, small):
    deck = open_deck(small, "#/slide-3")
    deck.wait_for_kernel()
    for control in deck.slide.locator("input"), deck.slide.locator("select").last:
        value = control.input_value()
        for blank in ".b":
            control.press(blank)
            expect(tab.locator(".reveal.paused")).to_be_visible()
            tab.keyboard.press("PageDown")
            assert (tab.evaluate("Reveal.isPaused()"), deck.number) == (False, 3)
        control.press("PageDown")
        assert deck.number == 4
        tab.keyboard.press("PageUp")
        assert control.input_value() == value
    deck.slide.locator("input").click()
    tab.keyboard.press("ArrowRight")
    assert deck.number == 4
    tab.keyboard.press("ArrowLeft")
    expect(deck.slide.locator(".code")).to_be_hidden()
    deck.slide.locator("input").press("e")
    expect(deck.slide.locator(".code")).to_be_visible()


@pytest.mark.parametrize("end", ["ended by the server", "crashed", "endless"])
def test_a_lost_kernel_comes_back_with_one_click(server, open_deck, tab, small, end):
    deck = open_deck(small, "#/slide-2")
    cell = deck.slide.locator(".cell:has(.code)").first
    expect(deck.retype(cell, "earlier * 5")).to_have_text("100")
    deck.wait_for_kernel()
    [kernel] = json.loads(server.get("/api/kernels"))
    if end == "ended by the server":
        tab.request.delete(f"{server.address}/api/kernels/{kernel['id']}?token={server.token}")
    else:
        deck.retype(cell, {"crashed": "import os; os._exit(1)", "endless": "while True: pass"}[end])
    expect(deck.kernel).to_contain_text("restart" if end == "endless" else "kernel has stopped")
    body = deck.slide.locator(".body").bounding_box()
    assert deck.kernel.bounding_box()["y"] >= body["y"] + body["height"], "it covers the slide"
    deck.kernel.click()
    deck.wait_for_kernel()
    expect(cell.locator(".outputs")).to_have_text("100")
    assert is_dimmed(cell) == (end != "ended by the server")
    tab.keyboard.press("PageDown")
    use_explorer(deck.slide.locator("fieldset"))
    wait_until_the_page_has_ended(kernel, server, tab)


@pytest.fixture
def sums(open_deck, small):
    """A live deck at its sums, and the cells of the total, its double and, later, its triple."""
    deck = open_deck(small, "#/slide-2")
    deck.wait_for_kernel()
    total, double = deck.slide.locator(".cell:has(.code)").all()
    return deck, total, double, deck.page.locator("#slide-6 .cell").last


def test_an_edit_reruns_the_cells_below_it(sums):
    deck, total, double, triple = sums
    deck.retype(total, "total = 5")
    expect(triple.locator(".outputs")).to_have_text("15")
    expect(double.locator(".outputs")).to_have_text("10")
    expect(deck.slide.locator(".caution")).to_contain_text("Changed by an edit")
    assert not is_dimmed(double)

    deck.retype(total, "renamed = 6")
    expect(triple.locator(".outputs")).to_contain_text("NameError")


def test_outputs_are_dimmed_until_they_have_been_rerun(sums):
    deck, total, double, triple = sums
    deck.retype(total, "while True: pass")
    expect(deck.slide.locator(".caution")).to_contain_text("Out of date")
    assert is_dimmed(total) and is_dimmed(double) and is_dimmed(triple)


def test_an_edit_that_is_left_unrun_dims_its_slide(sums, tab):
    deck, total, double, triple = sums
    deck.edit(total, "total = 5")
    tab.keyboard.press("Escape")
    assert is_dimmed(total) and is_dimmed(double) and not is_dimmed(triple)
    deck.edit(total, SUM)
    assert not is_dimmed(total) and not is_dimmed(double)


def test_a_failed_edit_has_no_effect_and_stays_marked_in_a_new_kernel(sums):
    deck, total, double, triple = sums
    expect(deck.retype(total, "total = 5; 1 / 0")).to_contain_text("ZeroDivisionError")
    for _kernel in range(2):
        deck.wait_for_kernel()
        expect(total.locator(".outputs")).to_contain_text("ZeroDivisionError")
        expect(triple.locator(".outputs")).to_have_text("63")
        assert is_dimmed(double) and not is_dimmed(total) and not is_dimmed(triple)
        deck.kernel.click()
    deck.wait_for_kernel()


def test_b_blanks_the_screen_after_a_click_on_code_and_types_after_two(sums, tab):
    _, total, _, _ = sums
    code = total.locator(".code")
    code.click()
    tab.keyboard.press("b")
    expect(tab.locator(".reveal.paused")).to_be_visible()
    tab.keyboard.press("b")
    assert code.inner_text() == SUM
    code.dblclick(position={"x": 20, "y": 20})
    tab.keyboard.press("b")
    assert code.inner_text().startswith("b = earlier")


def test_a_menu_opens_in_the_page_and_leaves_the_clicker_working(open_deck, tab, small):
    deck = open_deck(small, "#/slide-3")
    deck.wait_for_kernel()
    menu = deck.slide.get_by_role("combobox", name="word")
    picture = deck.slide.get_by_role("img")
    place = picture.bounding_box()
    menu.click()
    expect(deck.slide.get_by_role("listbox")).to_be_visible()
    assert picture.bounding_box() == place
    deck.slide.get_by_role("option", name="b").click()
    expect(picture).to_have_attribute("alt", "bb")
    menu.click()
    tab.keyboard.press("PageDown")
    assert deck.number == 4


def test_a_screen_reader_is_told_a_sliders_name_value_and_picture(open_deck, small):
    deck = open_deck(small, "#/slide-3")
    deck.wait_for_kernel()
    slider = deck.slide.get_by_role("slider", name="n", exact=True)
    expect(slider).to_have_attribute("aria-valuetext", "2")
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuetext", "8")
    expect(deck.slide.get_by_role("img")).to_have_attribute("alt", "a" * 8)


@pytest.fixture
def speaker(sums, tab):
    with tab.expect_popup() as popup:
        tab.keyboard.press("s")
    yield popup.value
    popup.value.close()


def test_the_speaker_view_shows_what_the_room_sees_and_runs_nothing(server, sums, speaker):
    deck, total, _, _ = sums
    expect(speaker.locator("#next h2")).to_have_text("Explore")
    expect(speaker.locator("#notes")).to_contain_text("Ask for")
    expect(speaker.locator("#notes svg")).to_be_visible()
    expect(deck.slide.get_by_text("Ask for")).to_be_hidden()
    assert len(speaker.frames) == 1, "JupyterHub would block a frame"

    deck.retype(total, "total = 500")
    expect(speaker.locator("#now .outputs").last).to_have_text("1000")
    speaker.locator("#now .code").first.dblclick(force=True)
    assert speaker.evaluate("document.activeElement.isContentEditable") is False
    [crashed] = json.loads(server.get("/api/kernels"))

    deck.retype(total, "import os; os._exit(1)")
    expect(speaker.locator("#status")).to_contain_text("The kernel has stopped")
    wait_until_the_page_has_ended(crashed, server, deck.page)


def test_the_clicker_works_in_the_speaker_view_even_after_a_reload(sums, speaker, tab):
    deck, *_ = sums
    speaker.keyboard.press("b")
    expect(speaker.get_by_text("The screen is blank")).to_be_visible()
    speaker.keyboard.press("PageDown")
    assert (tab.evaluate("Reveal.isPaused()"), deck.number) == (False, 2)
    speaker.keyboard.press("PageDown")
    expect(speaker.locator("#now h2")).to_have_text("Explore")

    tab.reload()
    deck.wait()
    expect(speaker.locator("#showing")).to_have_text("Now")
    speaker.keyboard.press("PageDown")
    expect(speaker.locator("#next .fragment.visible").first).to_contain_text("seven")

"""Decks on a phone, for a screen reader, and as tagged PDFs."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib.launch.course import Course
from lecturelib.launch.slides import printing
from lecturetools.slides import write_decks
from tests.browser.deck import Deck, presenting
from tests.browser.small_lesson import small_lesson
from tests.launch.tools import browser_page, need, run
from tests.lessons.course import LESSONS

pytestmark = pytest.mark.slow

COURSE = Course("Data Mining 301", "The lecturer", "Spring 2028", "Homework is due on Fridays.")
VIOLATIONS = """async () => {
  const {violations} = await axe.run();
  return violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`));
}"""


def deck_of(lesson, folder, **options):
    source = LESSONS[lesson].parent
    [page] = write_decks(source, folder, lessons=[lesson], course=COURSE, **options)
    return page


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    run(need("npm"), "install", "--prefix", folder, "axe-core@4")
    return folder / "node_modules/axe-core/axe.min.js"


def violations_on_each_slide(deck, axe):
    deck.page.add_script_tag(path=axe)
    return {found for _ in deck.complete_slides() for found in deck.page.evaluate(VIOLATIONS)}


def test_a_handout_passes_axe(axe, tmp_path):
    with browser_page() as tab:
        deck = Deck(tab, deck_of("02", tmp_path, answers=False).as_uri())
        assert violations_on_each_slide(deck, axe) == set()


def test_live_slides_and_the_speaker_view_pass_axe(axe, tmp_path):
    with presenting("00", tmp_path) as server, browser_page() as tab:
        deck = Deck(tab, f"{server.address}/slides/{LESSONS['00'].name}?token={server.token}")
        deck.wait_for_kernel()
        assert violations_on_each_slide(deck, axe) == set()
        with tab.expect_popup() as popup:
            tab.keyboard.press("s")
        popup.value.add_script_tag(path=axe)
        assert popup.value.evaluate(VIOLATIONS) == []


def swipe_left(tab, y):
    touch = tab.context.new_cdp_session(tab)
    for kind, x in [("touchStart", 300), *[("touchMove", x) for x in range(280, 80, -20)]]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_swipe_across_the_middle_of_a_slide_turns_it(tmp_path):
    nbformat.write(small_lesson(), tmp_path / "01_small.ipynb")
    [page] = write_decks(tmp_path, tmp_path)
    with browser_page() as tab:
        screen = {"width": 390, "height": 844}
        phone = tab.context.browser.new_page(viewport=screen, has_touch=True, is_mobile=True)
        deck = Deck(phone, page.as_uri() + "#/slide-2")
        swipe_left(phone, y=screen["height"] / 2)
        expect(deck.slide).to_have_id("slide-3")


def bookmarks(pdf):
    outline = run(need("pdftohtml"), "-xml", "-i", "-stdout", pdf)
    return re.findall(r'<item page="\d+">(.*?)</item>', outline)


def test_a_pdf_has_bookmarks_alt_text_and_formulas_as_text(tmp_path):
    page = deck_of("06", tmp_path)
    pdf = printing.print_one(need("chromium"), page)
    html = page.read_text(encoding="utf-8")

    assert "06 · Why μ^p?" in run(need("pdfinfo"), pdf)
    assert bookmarks(pdf)[0] == "06 · Why μ^p?"
    assert len(bookmarks(pdf)) == html.count('<section id="slide-')
    tags = run(need("pdfinfo"), "-struct-text", pdf)
    assert "Syntax Error" not in tags
    assert "f(μ)" in tags
    assert pdf.read_bytes().count(b"/Alt ") == html.count("<img alt=") > 0

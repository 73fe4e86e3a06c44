"""The static site, built by the documented command and read in a browser with no network."""

import re
import shlex
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
import pytest

from lecturelib.launch import layout
from tests.launch.tools import ROOT, browser_page, commit_all, need, run, text_of

pytestmark = pytest.mark.slow

COMMAND = "sphinx-build -W -c docs/site notebooks _build/site"
LESSONS = layout.lessons(layout.NOTEBOOKS)
PAGES = layout.reading(layout.NOTEBOOKS)
PROSE = """() => {
  const article = document.querySelector('article').cloneNode(true);
  article.querySelectorAll('mjx-container, code, pre, style').forEach(node => node.remove());
  return article.textContent;
}"""


@pytest.fixture(scope="module")
def site(clone, tmp_path_factory):
    assert COMMAND in text_of(ROOT / "docs/launching.md")
    folder = tmp_path_factory.mktemp("site")
    program, *words, _ = shlex.split(COMMAND)
    run(need(program), *words, folder, cwd=clone)
    return folder


@pytest.fixture(scope="module")
def page():
    with browser_page() as page:
        yield page


@pytest.fixture(scope="module", params=PAGES, ids=lambda path: path.stem)
def lesson(request, site, page):
    """The notebook whose page is open, on a phone."""
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((site / f"{request.param.stem}.html").as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    return request.param


def test_mathematics_is_typeset(page, lesson):
    assert page.locator("article mjx-container").count() or "$" not in text_of(lesson)
    assert page.locator("mjx-merror").count() == 0
    prose = page.evaluate(PROSE)
    assert [mark for mark in ("$", "\\", "```", "**") if mark in prose] == []
    assert "\\" not in page.title() + "".join(page.locator("nav").all_text_contents())


def test_figures_show_and_widgets_do_not(page, lesson):
    cells = nbformat.read(lesson, 4).cells
    figures = page.locator(".cell_output img").all()
    assert len(figures) == sum(str(cell.get("outputs")).count("<img alt=") for cell in cells)
    for figure in figures:
        assert figure.is_visible()
        assert figure.evaluate("img => img.naturalWidth && img.alt")
    assert 'jupyter.widget-view+json">' not in page.content()
    assert "Run this cell to move" not in page.locator("article").text_content()


def test_solutions_fold_out_and_the_page_fits(page, lesson):
    solutions = page.locator("article details:has(> summary:text-is('Solution'))").all()
    assert len(solutions) == text_of(lesson).count("<summary>Solution</summary>")
    for solution in solutions:
        code = solution.locator(".highlight").first
        assert not code.is_visible()
        solution.locator("summary").dispatch_event("click")
        assert code.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_navigation(site, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto((site / "index.html").as_uri())
    page.wait_for_url("**/00_start_here.html")
    assert page.locator(".bd-sidebar-primary nav li a").count() == len(PAGES)
    page.locator("a.right-next").click()
    page.wait_for_url(f"**/{LESSONS[1].stem}.html")
    page.get_by_text("This lesson as slides").click()
    page.locator(".reveal.ready").wait_for()


def test_each_lesson_links_its_deck_and_each_link_has_its_target(site):
    links = set()
    for path in PAGES:
        text = text_of(site / f"{path.stem}.html")
        found = set(re.findall(r'href="([\w/]+\.html)(?:#([^"]+))?"', text))
        assert ((f"slides/{path.stem}.html", "") in found) == (path in LESSONS)
        links |= found
    assert ("primer.html", "masks") in links
    for name, anchor in links:
        assert f'id="{anchor}' in text_of(site / name), (name, anchor)


@pytest.fixture(scope="module")
def search(site, page):
    """The link and the text of each result, from a web server: only there do results quote."""
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()

        def search(query):
            page.goto(f"http://127.0.0.1:{server.server_port}/search.html?q={query}")
            page.get_by_text("Search finished").wait_for()
            page.wait_for_load_state("networkidle")
            results = page.locator("#search-results li").all()
            return [(li.locator("a").get_attribute("href"), li.inner_text()) for li in results]

        yield search
        server.shutdown()


@pytest.mark.parametrize("query", ["k-means", "K means"])
def test_a_search_for_k_means_finds_only_pages_that_have_it(search, query):
    names = [link.partition("#")[0] for link, _ in search(query)]
    assert names[0] == "04_k_means.html"
    for name in names:
        notebook = (layout.NOTEBOOKS / name).with_suffix(".ipynb")
        assert "k-means" in text_of(notebook).lower()


@pytest.mark.parametrize("query", ["Cauchy", "rescaling", "logarithm"])
def test_results_quote_their_pages_without_tex(search, query):
    texts = [text for _, text in search(query)]
    assert any(len(text) > 200 for text in texts)
    assert [text for text in texts if "\\" in text] == []


def test_a_lecturers_choice_and_title_replace_an_earlier_build(clone, site, page, tmp_path):
    checkout = shutil.copytree(clone, tmp_path / "checkout")
    folder = shutil.copytree(site, tmp_path / "site")
    settings = 'title = "R&D <u>301</u>"\nnotice = "Bring **a** <pen>."'
    (checkout / "course.toml").write_text(settings, encoding="utf-8")
    commit_all(checkout)
    program, *words, _ = shlex.split(COMMAND)
    run(need(program), "-D", "lessons=02-03", *words, folder, cwd=checkout)

    assert {path.name[:2] for path in folder.rglob("[0-9][0-9]_*.html")} == {"02", "03"}
    assert not (folder / "review.html").exists()
    page.goto((folder / "index.html").as_uri())
    page.wait_for_url(f"**/{LESSONS[2].stem}.html")
    assert page.title().endswith("R&D <u>301</u>")
    assert page.locator("u").count() == 0
    assert "Bring a <pen>." in page.locator(".admonition").inner_text()
    cell = page.locator(".cell_output td").first
    assert cell.evaluate("cell => parseFloat(getComputedStyle(cell).paddingLeft)") > 4

"""`lecturelib slides`: decks that stand alone, as pages and as PDFs."""

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib.launch import layout
from lecturelib.launch.cli import main
from tests.browser.deck import Deck
from tests.browser.small_lesson import small_lesson
from tests.launch.tools import browser_page, need, run
from tests.lessons.course import LESSONS, cells, slide_type


@pytest.fixture
def export(tmp_path):
    def export(*options, notebook=None):
        nbformat.write(notebook or small_lesson(), tmp_path / "01_small.ipynb")
        main(["slides", str(tmp_path / "é #1"), "--from", str(tmp_path), *options])
        return tmp_path / "é #1" / "01_small.html"

    return export


def slides_of(page):
    return page.read_text(encoding="utf-8").partition("<main")[2].partition("</main>")[0]


def test_a_page_has_the_answers_unfolded_and_notes_only_if_asked(export):
    html = slides_of(export())
    assert "It is <strong>seven</strong>" in html
    assert "Why seven" in html
    for absent in "<details", "Answer", "Ask for", "earlier = 20", "contenteditable", "<script":
        assert absent not in html
    assert "Ask for" in slides_of(export("--notes"))


def test_a_handout_holds_no_answer_and_keeps_the_lectures_numbers(export):
    html = slides_of(export("--no-answers"))
    assert "How many?" in html
    assert "seven" not in html.lower()
    assert all(f"{number} / 6" in html for number in range(1, 7))
    assert html.count("Shown in class") == 3
    assert "End</h2>" in html
    assert "Goodbye" in html


def test_a_page_holds_the_licenses_of_what_it_bundles(export):
    licenses = export().read_text(encoding="utf-8").partition('<template id="licenses">')[2]
    for words in "Permission is hereby granted", "END OF TERMS AND CONDITIONS", "OPEN FONT LICENSE":
        assert words in licenses


def test_the_course_is_named_as_text_on_the_cover_and_at_each_foot(export, tmp_path, monkeypatch):
    settings = 'title = "<i>Data</i> & $5"\nterm = "Spring"\nnotice = "Due **now**, <b>all</b>."'
    (tmp_path / "course.toml").write_text(settings, encoding="utf-8")
    monkeypatch.setattr(layout, "NOTEBOOKS", tmp_path / "notebooks")
    html = slides_of(export())
    assert html.count("&lt;i&gt;Data&lt;/i&gt; &amp; $5 · Spring") == 6
    assert html.count("Due now, &lt;b&gt;all&lt;/b&gt;.") == 1


def test_only_the_chosen_lessons_are_written_and_others_are_not_linked(export, tmp_path, capsys):
    nbformat.write(small_lesson(), tmp_path / "02_next.ipynb")
    page = export("--lessons", "1")
    assert list(page.parent.iterdir()) == [page]
    assert "lesson 02" in slides_of(page)
    assert "02_next" not in slides_of(page)
    with pytest.raises(SystemExit):
        export("--lessons", "07")
    assert "There is no 07. Choose from 01, 02." in capsys.readouterr().err


def test_a_lesson_without_slides_is_named_and_gets_no_deck(export, tmp_path, capsys):
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "02_survey.ipynb")
    page = export()
    assert list(page.parent.iterdir()) == [page]
    assert "02_survey.ipynb has no cell of the type Slide" in capsys.readouterr().out


def test_a_pdf_from_an_earlier_run_is_pointed_out(export, capsys):
    export().with_suffix(".pdf").write_bytes(b"with answers")
    export("--no-answers")
    assert "01_small.pdf is from an earlier run" in capsys.readouterr().out


def test_a_damaged_lesson_is_named_and_nothing_is_written(export, tmp_path, capsys):
    (tmp_path / "02_merged.ipynb").write_text("<<<<<<< HEAD", encoding="utf-8")
    with pytest.raises(SystemExit):
        export()
    assert "02_merged.ipynb cannot be read" in capsys.readouterr().err
    assert list(tmp_path.rglob("*.html")) == []


def test_a_folder_without_lessons_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["slides", str(tmp_path / "out"), "--from", str(tmp_path)])
    assert "no lessons" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_pdf_has_a_page_for_each_slide(export):
    need("chromium")
    pdf = export("--pdf", notebook=nbformat.read(LESSONS["01"], 4)).with_suffix(".pdf")
    pages = run(need("pdftotext"), pdf, "-").split("\f")[:-1]
    assert len(pages) == sum(slide_type(cell) == "slide" for cell in cells("01"))
    for number, text in enumerate(pages, start=1):
        assert f"{number}/{len(pages)}" in text.replace(" ", "")
        assert "$" not in text
    assert sorted(path.suffix for path in pdf.parent.iterdir()) == [".html", ".pdf"]


@pytest.mark.slow
def test_a_page_works_from_a_file_and_its_faults_are_noticed(export):
    notebook = small_lesson()
    notebook.cells[-4].source = r"$\frac{1}$ and $x" + "\n\nline" * 40
    with browser_page() as tab:
        deck = Deck(tab, export("--notes", notebook=notebook).as_uri() + "#/slide-2")
        with tab.expect_popup() as speaker:
            tab.keyboard.press("s")
        expect(speaker.value.get_by_text("Ask for")).to_be_visible()
        tab.keyboard.press("PageDown")
        expect(deck.slide.locator(".code")).to_be_hidden()
        tab.keyboard.press("e")
        expect(deck.slide.locator(".code")).to_be_in_viewport()
        tab.keyboard.press("End")
        faults = " ".join(deck.faults())
    for fault in "no title", "too tall", "MathJax error", "untypeset mathematics":
        assert fault in faults

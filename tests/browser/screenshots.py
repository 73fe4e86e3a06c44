"""Photograph decks, and list their faults: python -m tests.browser.screenshots 03 FOLDER."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from lecturelib.launch.course import installed_course
from lecturelib.launch.slides import deck
from tests.browser.deck import SCREEN, Deck
from tests.browser.lab import running_lab
from tests.launch.tools import browser_page
from tests.lessons.course import LESSONS


def photograph(tab, lesson, folder, pictures, answers):
    path = folder / f"{lesson}.html"
    page = deck.page(
        nbformat.read(LESSONS[lesson], 4), installed_course(), answers=answers, notes=True
    )
    path.write_text(page, encoding="utf-8")
    if pictures:
        for old in folder.glob(f"{lesson}_slide*.png"):
            old.unlink()
    slides = Deck(tab, path.resolve().as_uri())
    for _ in slides.complete_slides():
        if pictures:
            tab.screenshot(path=folder / f"{lesson}_slide{slides.number:02}.png")
        faults = slides.faults()
        if faults:
            title = slides.slide.locator("header").inner_text()
            print(f"  {lesson} slide {slides.number} ({title}): {'; '.join(faults)}")
    print(f"Lesson {lesson}: {slides.number} slides")


def photograph_pages(lab, folder):
    lab.page.set_viewport_size({"width": 1280, "height": 1900})
    lab.cell(0)
    view = lab.page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
    faults = set()
    number = 0
    has_scrolled = True
    while has_scrolled:
        lab.settle()
        lab.page.evaluate(
            "document.querySelectorAll('.jp-Cell details').forEach(d => d.open = true)"
        )
        lab.settle()
        number += 1
        view.screenshot(path=folder / f"{lab.lesson}_page{number:02}.png")
        faults.update(lab.faults_in_reading())
        top = view.evaluate("view => view.scrollTop")
        view.evaluate("view => view.scrollBy(0, view.clientHeight - 40)")
        has_scrolled = view.evaluate("view => view.scrollTop") != top
    print(f"Lesson {lab.lesson}: {number} pages", *faults, sep="\n  ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", choices=LESSONS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--faults-only", action="store_true")
    parser.add_argument("--no-answers", action="store_true", help="as handed out before class")
    parser.add_argument("--pages", action="store_true", help="also as read in JupyterLab")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with browser_page() as tab:
        tab.set_viewport_size(SCREEN)
        for lesson in args.lessons:
            photograph(tab, lesson, args.folder, not args.faults_only, not args.no_answers)
    if args.pages:
        with TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
            for lesson in args.lessons:
                lab.open(lesson)
                photograph_pages(lab, args.folder)
                lab.close()

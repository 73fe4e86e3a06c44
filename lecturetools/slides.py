"""Write each lesson's slides as a page that needs no kernel, and as a PDF."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.choosing import choose
from lecturelib.launch.course import Course, installed_course
from lecturelib.launch.errors import CourseError
from lecturelib.launch.slides import printing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the decks")
    parser.add_argument(
        "--pdf", action="store_true", help="also print them, with Chrome, Edge or Chromium"
    )
    parser.add_argument(
        "--lessons",
        nargs="+",
        action="extend",
        metavar="NN",
        help="only these lessons, such as 00 01 or 00-05",
    )
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        default=layout.NOTEBOOKS,
        metavar="FOLDER",
        help="take the lessons from this folder, such as your own copy",
    )
    content = parser.add_mutually_exclusive_group()
    content.add_argument(
        "--no-answers",
        dest="answers",
        action="store_false",
        help="hold back the answers to Predict slides",
    )
    content.add_argument("--notes", action="store_true", help="keep the speaker notes")


def run(args: argparse.Namespace) -> None:
    browser = printing.find_browser() if args.pdf else None
    pages = write_decks(
        args.source,
        args.folder,
        lessons=args.lessons or ["all"],
        answers=args.answers,
        notes=args.notes,
    )
    print(*pages, sep="\n", flush=True)
    if browser:
        for pdf in printing.print_all(browser, pages):
            print(pdf, flush=True)
        return
    for page in pages:
        if page.with_suffix(".pdf").exists():
            print(f"{page.stem}.pdf is from an earlier run, and may differ. --pdf renews it.")


def write_decks(
    source: Path,
    folder: Path,
    *,
    lessons: Sequence[str] = ("all",),
    course: Course | None = None,
    answers: bool = True,
    notes: bool = False,
) -> list[Path]:
    """Write a page into `folder` for each chosen lesson in `source`, and return the pages."""
    # These take a second to import, which `lecturelib --help` should not wait for.
    import nbformat

    from lecturelib.launch.slides import deck

    if not layout.lessons(source):
        raise CourseError(f"There are no lessons in {source}.")
    course = course or installed_course()
    pages = {}
    for lesson in choose(lessons, layout.lessons(source)):
        try:
            notebook = nbformat.read(lesson, as_version=4)
        except (ValueError, nbformat.ValidationError):
            raise CourseError(f"{lesson} cannot be read as a notebook.") from None
        if not deck.slides(notebook):
            print(f"{lesson.name} has no cell of the type Slide, so it gets no deck.")
            continue
        html = deck.page(notebook, course, answers=answers, notes=notes)
        pages[folder / f"{lesson.stem}.html"] = html

    folder.mkdir(parents=True, exist_ok=True)
    for path, html in pages.items():
        path.write_text(html, encoding="utf-8")
    return list(pages)

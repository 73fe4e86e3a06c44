"""Open a lesson as live slides."""

import argparse
from pathlib import Path

from lecturelib.launch import lab, layout

LESSONS = {layout.short_name(path): path.name for path in layout.lessons(layout.NOTEBOOKS)}


def lesson_number(word: str) -> str:
    """The number that names a lesson.

    >>> lesson_number("5"), lesson_number("notebooks/05_fuzzy_clustering.ipynb")
    ('05', '05')
    """
    return layout.short_name(Path(word)).zfill(2)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "lecturelib present LESSON [DIR | --edit] [Jupyter options, such as --port=9000]"
    parser.add_argument("lesson", choices=LESSONS, type=lesson_number)
    parser.add_argument("words", nargs="*", metavar="DIR", help="your copy, as for lecturelib lab")


def run(args: argparse.Namespace) -> None:
    folder, options = lab.prepare(args.words)
    lab.serve(folder / LESSONS[args.lesson], options, page="/slides")

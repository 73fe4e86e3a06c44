"""Write the students' homework notebooks from the sources in instructor/."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

from lecturelib.launch.course import read_course
from lecturetools.homework.copies import check_copy, copy_text, released, student_copy
from lecturetools.homework.source import course_root, read_source, sources, term_in

__all__ = ["check_copy", "course_root", "read_source", "released", "sources", "student_copy"]

TERM_CHANGED = """The term of {names} is now {term}, so every id draws new numbers.
Copies that students already have keep their numbers, but `grade` makes each one wait until you
accept its term. To avoid that, put the term in course.toml back and release again."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--course", type=Path, metavar="DIR", help="the folder with instructor/")


def run(args: argparse.Namespace) -> None:
    """Write notebooks/homework/ from instructor/, without solutions or hidden tests."""
    # Builds import this module with the standard library alone, and the grader needs more.
    from lecturetools.grading.running.trial import try_out

    root = course_root(args.course)
    try_out(sources(root))
    write_copies(root)


def write_copies(root: Path) -> None:
    folder = root / "notebooks" / "homework"
    texts = {folder / path.name: copy_text(path) for path in sources(root)}
    warning = _change_of_term(texts, read_course(root).term)

    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.glob("hw*.ipynb")):
        _keep_if_outdated(path, texts.get(path, ""), root / "instructor" / "earlier")
    for path, text in texts.items():
        typed_in = path.exists() and not released(path)
        if not typed_in:
            path.write_bytes(text.encode("utf-8"))
            print(f"Wrote {path.relative_to(root)}")
    if warning:
        print(warning)
    for path in texts:
        check_copy(path)


def _change_of_term(copies: Iterable[Path], term: str) -> str:
    """What to tell the instructor, if these copies were written for another term."""
    changed = [path for path in copies if released(path) and _term_of(path) != term]
    if not changed:
        return ""
    names = ", ".join(path.stem.split("_")[0] for path in changed)
    return TERM_CHANGED.format(names=names, term=repr(term) if term else "not set")


def _keep_if_outdated(path: Path, new_text: str, earlier: Path) -> None:
    """Students may hold this copy, and `grade` marks them on what they were given."""
    digest = released(path)
    if digest and digest not in new_text:
        earlier.mkdir(exist_ok=True)
        path.replace(earlier / f"{path.stem}.{digest}.ipynb")


def _term_of(copy: Path) -> str:
    cells = json.loads(copy.read_bytes())["cells"]
    return term_in("\n".join("".join(cell["source"]) for cell in cells))

"""Write the students' homework notebooks from the sources in instructor/."""

import argparse
import json
from pathlib import Path

from lecturetools.homework.copies import check_copy, copy_text, released
from lecturetools.homework.source import course_root, sources, term_of

TERM_CHANGED = """The term has changed, so every id draws new numbers in {names}.
A copy that a student already has keeps its numbers, and `grade` asks you whether to accept it.
If you did not mean to start a new term, put the term in course.toml back and release again."""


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
    warning = _change_of_term(texts)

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


def _change_of_term(texts: dict[Path, str]) -> str:
    """What to tell the instructor, if the copies that these replace are of another term."""
    changed = []
    for path, text in texts.items():
        term = term_of(json.loads(text)["cells"])
        if released(path) and term_of(json.loads(path.read_bytes())["cells"]) != term:
            changed.append(path.stem.split("_")[0])
    return TERM_CHANGED.format(names=", ".join(changed)) if changed else ""


def _keep_if_outdated(path: Path, new_text: str, earlier: Path) -> None:
    """Students may hold this copy, and `grade` marks them on what they were given."""
    digest = released(path)
    if digest and digest not in new_text:
        earlier.mkdir(exist_ok=True)
        path.replace(earlier / f"{path.stem}.{digest}.ipynb")

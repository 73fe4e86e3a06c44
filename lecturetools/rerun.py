"""Run lessons of the checkout from top to bottom, and store their outputs."""

import argparse
from copy import deepcopy
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.choosing import choose
from lecturelib.launch.copying import write
from lecturelib.launch.errors import CourseError
from lecturelib.launch.lab import prefer_this_python
from lecturelib.launch.saving import tidy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="+", metavar="LESSON", help="03, 02-05, primer, or all")


def run(args: argparse.Namespace) -> None:
    if not layout.CHECKOUT:
        raise CourseError("This changes the course, so it needs a checkout installed with -e.")
    prefer_this_python()
    for path in choose(args.lessons, layout.reading(layout.NOTEBOOKS)):
        content = rerun(path)
        if content == path.read_bytes():
            print(f"{path.name} is unchanged.")
        else:
            write(path, content)
            print(f"Wrote {path.name}")


def rerun(path: Path) -> bytes:
    """The lesson's file with new outputs. It runs in its own folder, as it does in JupyterLab."""
    # These are slow to load, and `lecturelib --help` loads this module.
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    try:
        stored = nbformat.read(path, as_version=4)
    except ValueError:
        raise CourseError(f"{path.name} does not open as a notebook.") from None
    notebook = deepcopy(stored)
    client = NotebookClient(notebook, kernel_name="python3", extra_arguments=["--log-level=ERROR"])
    try:
        client.execute(cwd=path.parent)
    except CellExecutionError as error:
        raise CourseError(f"{path.name} is left as it was. {error}") from None
    tidy(notebook, stored)
    return f"{nbformat.writes(notebook)}\n".encode()

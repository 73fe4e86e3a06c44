"""A lecturer's own data. A homework reads notebooks/data/prices.csv as "../data/prices.csv"."""

import re
from pathlib import Path

from lecturelib.launch.errors import CourseError

MAX_MEGABYTES = 100
# A path that the code completes as it runs: "../data", "../data/sites/*.csv", f"../data/{n}.csv".
UNFINISHED_PATH = re.compile(r"""["']\.\./data/?([^"'{*?%\n]*)""")


def files_named(root: Path, text: str) -> dict[str, bytes]:
    """The files in notebooks/data/ that a homework's text names, by their paths within it.

    The start of a path names every file whose path starts so.
    """
    folder = root / "notebooks" / "data"
    starts = tuple(UNFINISHED_PATH.findall(text))
    chosen = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        is_hidden = "/." in f"/{name}"
        is_named = name.startswith(starts) or mentions(text, path.name)
        if path.is_file() and is_named and not is_hidden:
            chosen[name] = path

    if sum(path.stat().st_size for path in chosen.values()) > MAX_MEGABYTES * 10**6:
        raise CourseError(
            f"A homework may read {MAX_MEGABYTES} MB from {folder}, and these files are larger "
            f"than that: {', '.join(chosen)}."
        )
    return {name: path.read_bytes() for name, path in chosen.items()}


def mentions(text: str, file_name: str) -> bool:
    """Whether the text has the whole name: extra.csv is no mention of a.csv."""
    return bool(re.search(rf"(?<![\w.-]){re.escape(file_name)}\b", text))

"""The checkout as git knows it. This runs in builds too, with the standard library alone."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from lecturelib.launch import layout
from lecturelib.launch.errors import CourseError

SHIPPED = ("binder", "course.toml", "lecturelib", "notebooks", "pyproject.toml")


def git(folder: Path, *words: str) -> bytes:
    if not shutil.which("git"):
        raise CourseError("This needs git, which was not found. Install it from git-scm.com.")
    command = ["git", "--no-optional-locks", "-c", "core.quotePath=false", *words]
    result = subprocess.run(command, cwd=folder, capture_output=True)
    if result.returncode:
        raise CourseError(f"git cannot read {folder}: {result.stderr.decode(errors='replace')}")
    return result.stdout


@contextmanager
def last_commit(root: Path) -> Iterator[Path]:
    """A folder with the checkout as it was committed. A tree without git, an sdist, is itself."""
    if not (root / ".git").exists():
        yield root
        return
    # Homework comes from its source and not from the commit, so a change there is no news.
    changes = git(root, "status", "--short", "--", *SHIPPED, f":!*/{layout.HOMEWORK}")
    if changes:
        print(f"These changes are not committed, so they are left out:\n{changes.decode()}")
    archive = git(root, "archive", "--format=zip", "-0", "HEAD")
    with TemporaryDirectory() as tree:
        ZipFile(BytesIO(archive)).extractall(tree)
        yield Path(tree)

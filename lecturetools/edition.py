"""What the student edition holds. Only what is listed here can reach it."""

import json
import re
from pathlib import Path

from lecturelib.launch import course
from lecturelib.launch.copying import read_files
from lecturetools import shipping
from lecturetools.readme import readme

ADDRESS_FILE = "binder/repository.txt"
BINDER_SETTINGS = "binder/jupyter_config.json"
COPIED = (
    ".gitattributes",
    ".gitignore",
    "binder/.dockerignore",
    course.FILE,
    "hatch_build.py",
    "pyproject.toml",
)
# Colab has all that the lessons import, and upgrading any of it would break Colab.
INSTALL = """\
# On Colab this installs the course. Where that is there already, it does nothing.
import importlib.util

if not importlib.util.find_spec("lecturelib"):
    %pip install --quiet --no-deps git+{address}"""
BRING_DATA = """

# Colab opens a notebook without the files around it, so this brings the course's data.
import os

if not os.path.isdir("{path}"):
    from lecturelib.launch.colab import bring_data

    bring_data("{path}")"""


def edition_files(
    tree: Path, reading: list[Path], handouts: list[Path], address: str | None
) -> dict[str, bytes]:
    """The content of each file of the edition, by name. `tree` is the checkout's last commit."""
    files = copied_files(tree)
    for name, content in shipping.notebooks(tree, reading, handouts).items():
        files[f"notebooks/{name}"] = content
    notebooks = {name: json.loads(files[name]) for name in files if name.endswith(".ipynb")}
    files["README.md"] = readme(course.read_course(tree), notebooks, address).encode()
    first = reading[0].name.encode()
    files[BINDER_SETTINGS] = files[BINDER_SETTINGS].replace(b"00_start_here.ipynb", first)
    if address is None:
        return files

    files[ADDRESS_FILE] = f"{address}\n".encode()
    has_data = any(name.startswith("notebooks/data/") for name in files)
    for name, notebook in notebooks.items():
        code = INSTALL.format(address=address)
        if has_data:
            code += data_lines(name, notebook)
        files[name] = shipping.as_bytes(with_first_cell(notebook, code))
    return files


def copied_files(tree: Path) -> dict[str, bytes]:
    files = {name: (tree / name).read_bytes() for name in COPIED if (tree / name).exists()}
    for folder in ("binder", "lecturelib"):
        for name, content in read_files(tree / folder).items():
            files[f"{folder}/{name}"] = content
    return files


def data_lines(name: str, notebook: dict) -> str:
    """The lines that bring data/ to Colab, for a notebook whose code names that folder."""
    code = shipping.text_of([cell for cell in notebook["cells"] if cell["cell_type"] == "code"])
    path = "../data" if "/homework/" in name else "data"
    begins_a_string = rf"""["'](\./)?{re.escape(path)}["'/]"""
    return BRING_DATA.format(path=path) if re.search(begins_a_string, code) else ""


def with_first_cell(notebook: dict, code: str) -> dict:
    cell = {
        "cell_type": "code",
        "execution_count": None,
        "id": "install",
        "metadata": {"slideshow": {"slide_type": "skip"}},
        "outputs": [],
        "source": code.splitlines(keepends=True),
    }
    minor = max(5, notebook["nbformat_minor"])  # Cell ids came with format 4.5.
    return notebook | {"cells": [cell, *notebook["cells"]], "nbformat_minor": minor}

"""Colab opens a notebook alone, so the data files that it reads come from the installed course."""

import os
import shutil
from pathlib import Path

from lecturelib.launch import layout


def bring_data(path: str) -> None:
    """Make the course's data folder appear at `path`: data for a lesson, ../data for homework.

    Nothing is written above the current folder, so a homework moves into a folder of its own.
    """
    if not Path("data").exists():
        shutil.copytree(layout.NOTEBOOKS / "data", "data")
    if path == "../data":
        os.makedirs("homework", exist_ok=True)
        os.chdir("homework")

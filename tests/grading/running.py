"""Run `lecturelib grade` in this process, and read what it wrote."""

import csv
import html
import io
import os
import re
import zipfile
from argparse import ArgumentParser
from functools import cache

import pytest

from lecturetools.grading import command
from lecturetools.grading.running import sandbox


@cache
def no_sandbox():
    """Why bubblewrap cannot be used here, or ""."""
    return sandbox.fault().split(". ")[0]


def need_sandbox():
    if no_sandbox():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(no_sandbox())


def words(root, *options, submissions="class", homework="hw1"):
    paths = [root / submissions] if submissions else []
    paths += ["--out", root / "out", "--course", root, *options]
    return [homework, *map(str, paths), *(["--unconfined"] if no_sandbox() else [])]


def grade(root, *options, **where):
    """Grade root/class into root/out, confined where possible. Returns the rows by file."""
    parser = ArgumentParser()
    command.add_arguments(parser)
    command.run(parser.parse_args(words(root, *options, **where)))
    return {row["file"] or row["name"]: row for row in sheet(root / "out" / "grades.csv")}


def sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hand_in(root, files):
    for name, content in files.items():
        path = root / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(content))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, bytes(content))
    return data.getvalue()


def page(root, row):
    return (root / "out" / row["feedback"]).read_text(encoding="utf-8")


def prose(markup):
    body = re.sub(r"(?s)<(head|script)>.*?</\1>", "", markup)
    return " ".join(html.unescape(re.sub("<.*?>", " ", body)).split())


def adjust(root, *lines):
    text = "\n".join(["student,question,change,reason", *lines])
    (root / "out" / "adjustments.csv").write_text(text, encoding="utf-8")


def snapshot(root):
    return {path: path.read_bytes() for path in (root / "out").rglob("*.*") if path.is_file()}


def scores(row):
    return tuple(float(row[question]) for question in ("q1", "q2", "q3"))

"""Find the instructor's material in other files, whatever those are called."""

import json
import re
from functools import cache

from tests.launch.tools import ROOT, files_of

REGION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)(.*?)#* *END \1", re.DOTALL)

# In characters, spaces aside. A lesson may well share one ordinary line with a solution,
# but not a passage; and a very short answer can turn up anywhere.
PASSAGE = 100
SHORTEST = 30


def squeeze(text):
    return "".join(text.split())


def text_of(name, content):
    """A file's text. For a notebook, that is every string in it, outputs and metadata too."""
    text = content.decode(errors="replace")
    if not name.endswith(".ipynb"):
        return text
    return re.sub(r"[A-Za-z0-9+/]{1000,}", "", "".join(_strings(json.loads(text))))


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def passages(secret):
    """Each run of whole lines that is just long enough to be no coincidence."""
    lines = [squeeze(line) for line in secret.splitlines() if "import " not in line]
    whole = "".join(lines)
    if SHORTEST <= len(whole) < PASSAGE:
        yield whole
    for start in range(len(lines)):
        passage = ""
        for line in lines[start:]:
            passage += line
            if len(passage) >= PASSAGE:
                yield passage
                break


@cache
def secrets():
    """For each solution, hidden test, marking guide and other file in instructor/, its text."""
    found = []
    for name, content in files_of(ROOT / "instructor").items():
        if name.endswith(".ipynb"):
            found += [region for _, region in REGION.findall(text_of(name, content))]
        elif name.endswith(".py"):
            found.append(text_of(name, content))
    return found


def leaks(files):
    """The names of the files that hold any of the instructor's material."""
    wanted = {passage for secret in secrets() for passage in passages(secret)}
    assert wanted, "instructor/ holds nothing to look for."

    def is_leak(name):
        if {"instructor", ".git"} & set(name.split("/")):
            return True
        text = text_of(name, files[name])
        if name.endswith(".ipynb") and REGION.search(text):
            return True
        return any(map(squeeze(text).__contains__, wanted))

    return sorted(filter(is_leak, files))

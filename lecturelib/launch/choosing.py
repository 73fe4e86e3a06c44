"""From the words after --lessons, --homework or --remove to the notebooks that they name."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturelib.launch.layout import short_name


def choose(words: Iterable[str], notebooks: list[Path]) -> list[Path]:
    """Those of `notebooks` that the words name, in the course's order."""
    names = named(words, {short_name(path) for path in notebooks})
    return [path for path in notebooks if short_name(path) in names]


def named(words: Iterable[str], known: Collection[str]) -> set[str]:
    """The short names that the words stand for. A word is a name, a range of lessons, or all.

    >>> sorted(named(["0", "02-04,HW1"], known={"00", "01", "02", "04", "hw1"}))
    ['00', '02', '04', 'hw1']
    """
    names: set[str] = set()
    for word in split(words):
        found = {name for name in known if _stands_for(word, name)}
        if not found and word != "all":
            raise CourseError(f"There is no {word}. Choose from {', '.join(sorted(known))}.")
        names |= found
    return names


def split(words: Iterable[str]) -> list[str]:
    """The words one by one, whether commas or spaces stood between them."""
    return " ".join(words).lower().replace(",", " ").split()


def _stands_for(word: str, name: str) -> bool:
    if word == "all":
        return True
    ends = re.fullmatch(r"(\d+)[-–](\d+)", word)
    if ends:
        return name.isdecimal() and int(ends[1]) <= int(name) <= int(ends[2])
    return short_name(Path(word)).zfill(2) == name.lower()

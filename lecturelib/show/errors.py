"""What a Python error means to a beginner: the line of theirs that raised it, and what to do."""

import difflib
import linecache
import re
import traceback
from dataclasses import dataclass
from types import FrameType

import numpy as np

from .advice import ADVICE


@dataclass(frozen=True)
class Explanation:
    """Python's own words for an error, with the student's line and our advice where known."""

    error: str
    line: str
    advice: str


def explain(error: BaseException) -> Explanation:
    """Find the student's last line before an error, and the first advice that fits the two.

    >>> print(explain(KeyError("tern")).advice)
    There is no key 'tern' here. Check its spelling. To start a count, use counts.get(key, 0).
    """
    said = f"{type(error).__name__}: {error}"
    frame, line = _students_line(error)
    code = line.split("#")[0]
    for entry in ADVICE:
        found = re.search(entry.error, said)
        if found and re.search(entry.line, code):
            advice = found.expand(entry.text)
            if isinstance(error, ValueError | IndexError):
                advice += _shapes(code, frame)
            return Explanation(said, line, advice + _similar_name(error, code, frame))
    return Explanation(said, line, "")


def _students_line(error: BaseException) -> tuple[FrameType | None, str]:
    """The innermost frame that runs a notebook's own code, and the line where it stood."""
    if isinstance(error, SyntaxError):
        return None, (error.text or "").strip()
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__") == "__main__":
            return frame, linecache.getline(frame.f_code.co_filename, number or 0).strip()
    return None, ""


def _names(frame: FrameType | None) -> dict[str, object]:
    return {**frame.f_globals, **frame.f_locals} if frame else {}


def _similar_name(error: BaseException, code: str, frame: FrameType | None) -> str:
    """For a name that is not defined, the one that the student may have meant."""
    if type(error) is not NameError or not error.name:
        return ""
    in_numpy = "log" if error.name == "ln" else error.name
    if f"{error.name}(" in code and hasattr(np, in_numpy):
        return f" Did you mean np.{in_numpy}?"
    known = [*_names(frame), "True", "False", "None", "print", "range"]
    similar = difflib.get_close_matches(error.name, known, n=1, cutoff=0.75)
    return f" Did you mean {similar[0]}?" if similar else ""


def _shapes(code: str, frame: FrameType | None) -> str:
    """The shape of each array that a line names."""
    names = _names(frame)
    shapes = [
        f"{word} has shape {value.shape}"
        for word in dict.fromkeys(re.findall(r"(?<![\w.])\w+", code))
        if isinstance(value := names.get(word), np.ndarray)
    ]
    return f" In this line, {', '.join(shapes)}." if shapes else ""

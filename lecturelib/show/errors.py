"""What a Python error means to a beginner: the line of theirs that raised it, and what to do."""

import difflib
import inspect
import linecache
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from types import FrameType

import numpy as np

from .advice import ADVICE, ARGUMENTS

MOST_LINES = 3
_MEANT = {"ln": "np.log", "e": "np.e", "pi": "np.pi", "μ": "mu"}


@dataclass(frozen=True)
class Explanation:
    """Python's own words for an error, with our advice where known.

    `line` is the notebook's line that failed. `shown` is that line as the student reads it,
    below any lines that led to it.
    """

    error: str
    line: str
    shown: str
    advice: str


@dataclass(frozen=True)
class _Place:
    """A line of the notebook, and the frame that ran it."""

    line: str
    frame: FrameType | None = None

    @property
    def code(self) -> str:
        return self.line.split("#")[0]

    @property
    def names(self) -> dict[str, object]:
        return {**self.frame.f_globals, **self.frame.f_locals} if self.frame else {}

    @property
    def function(self) -> str:
        """The function that holds the line, as its def line has it."""
        if not self.frame:
            return ""
        code = self.frame.f_code
        return f"{code.co_name}({', '.join(inspect.getargs(code).args)})"


def explain(error: BaseException) -> Explanation:
    """Find the notebook's last line before an error, and the first advice that fits the two.

    >>> print(explain(KeyError("tern")).advice)
    There is no key 'tern' here. Check its spelling. To start a count, use counts.get(key, 0).
    """
    said = f"{type(error).__name__}: {error}"
    places = _places(error)
    last = places[-1] if places else _Place("")
    advice = _advice(said, last.code)
    if advice and type(error) is NameError:
        first_sentence, rest = advice.split(". ", 1)
        advice = f"{first_sentence}.{_meant_name(error.name or '', last)} {rest}"
    elif advice and isinstance(error, ValueError | IndexError | TypeError | AttributeError):
        advice += _values(last, with_shapes=isinstance(error, ValueError | IndexError))
        if len(places) > 1:
            advice += f" {ARGUMENTS}"
    return Explanation(said, last.line, _shown(places), advice)


def _advice(said: str, code: str) -> str:
    for entry in ADVICE:
        found = re.search(entry.error, said)
        if found and re.search(entry.line, code):
            return found.expand(entry.text)
    return ""


def _places(error: BaseException) -> list[_Place]:
    """The notebook's last lines before the error, each of which called the next."""
    if isinstance(error, SyntaxError):
        return [_Place((error.text or "").strip())]
    places: list[_Place] = []
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__") == "__main__":
            line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            places.append(_Place(line, frame))
        elif places:
            break
    return _without_repeats(places[::-1])[-MOST_LINES:]


def _without_repeats(places: list[_Place]) -> list[_Place]:
    """One place for each line. A comprehension, or a function that calls itself, repeats one."""
    by_line: dict[str, _Place] = {}
    for place in places:
        by_line.setdefault(place.line, place)
    return list(by_line.values())


def _shown(places: list[_Place]) -> str:
    """The student's line, and below it the lines that it led to, which may be a lesson's."""
    if not places or not places[0].line:
        return ""
    inner = [f"In {place.function}:  {place.line}" for place in places[1:]]
    return "\n".join([f"Your line:  {places[0].line}", *inner])


def similar_name(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """The known name that differs least from a misspelled one, if any is close."""
    similar = difflib.get_close_matches(name, list(known), n=1, cutoff=cutoff)
    return similar[0] if similar else ""


def _meant_name(name: str, place: _Place) -> str:
    """For a name that is not defined, the one that the student may have meant."""
    if name in _MEANT:
        meant = _MEANT[name]
    elif f"{name}(" in place.code and hasattr(np, name):
        meant = f"np.{name}"
    else:
        meant = similar_name(name, [*place.names, "True", "False", "None", "print", "range"])
    return f" Did you mean {meant}?" if meant else ""


def _values(place: _Place, with_shapes: bool) -> str:
    """What the names in a line stand for, where that may be the cause of its error."""
    names = place.names
    used = re.sub(r"^[\w, ]+=(?!=)", "", place.code)  # Not the names that the line assigns to.
    facts = []
    for word in dict.fromkeys(re.findall(r"(?<![\w.])\w+", used)):
        if word in names:
            is_called = bool(re.search(rf"(?<![\w.]){word}\(", used))
            fact = _fact(names[word], is_called, with_shapes)
            facts += [f"{word} {fact}"] if fact else []
    return f" In this line, {', '.join(facts)}." if facts else ""


def _fact(value: object, is_called: bool, with_shapes: bool) -> str:
    if is_called and not callable(value):
        return "is not a function"
    match value:
        case np.ndarray() if with_shapes:
            return f"has shape {value.shape}"
        case list():
            return "is a plain list"
        case tuple():
            return f"is a tuple of {len(value)} values"
        case str():
            return "is text"
    return ""

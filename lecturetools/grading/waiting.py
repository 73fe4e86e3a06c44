"""Why a score waits, and how a person settles it.

Each choice that we offer has a code, which is a digest of the facts that the person is shown.
`--settle CODE` adds it to a list that the folder keeps. If those facts change, so does the code,
and the score waits again. So no decision needs a rule of its own for when it runs out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lecturetools.grading.storage import digest

Settled = Sequence[str]  # The codes that were given to --settle, the latest last.


@dataclass(frozen=True)
class Option:
    meaning: str  # Completes "To ...", as in "count hw1-1.ipynb".
    code: str

    def __str__(self) -> str:
        return f"To {self.meaning}: --settle {self.code}"


@dataclass(frozen=True)
class Wait:
    why: str
    how: str = ""  # What to do, where the options are not the whole of it.
    options: tuple[Option, ...] = ()
    for_markers: bool = False  # Ordinary marking, which the command counts and does not list.

    @property
    def steps(self) -> list[str]:
        advice = [self.how] if self.how else []
        return advice + [str(option) for option in self.options]


def option(meaning: str, *facts: object) -> Option:
    # A letter comes first so that a spreadsheet keeps the code as text.
    return Option(meaning, "c" + digest(*facts)[:8])


def chosen(options: Sequence[Option], settled: Settled) -> int | None:
    """The position of the option that was settled last, or None if none was."""
    positions = {each.code: position for position, each in enumerate(options)}
    return next((positions[code] for code in reversed(settled) if code in positions), None)


def unsettled(waits: Iterable[Wait], settled: Settled) -> list[Wait]:
    return [wait for wait in waits if chosen(wait.options, settled) is None]

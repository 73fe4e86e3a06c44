"""Which scores changed since the last run, from what to what, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from lecturetools.grading.memory import Standing
from lecturetools.grading.running.homework import Homework
from lecturetools.grading.runs import remembered_tests_digest
from lecturetools.grading.score import Final, Result
from lecturetools.grading.sheets import rounded
from lecturetools.grading.storage import digest

WAITS = "waiting"
NO_SCORE = "no score"


class Cause(StrEnum):
    """All that a final score rests on."""

    WORK = "other work counts"
    MARKS = "a written mark changed"
    ADJUSTMENTS = "the adjustments changed"
    TESTS = "the tests or their points changed"


@dataclass(frozen=True)
class Change:
    student: str
    before: str
    after: str
    why: str

    @property
    def is_first_score(self) -> bool:
        return self.before == NO_SCORE

    def __str__(self) -> str:
        return f"{self.student}: from {self.before} to {self.after}. {self.why}"


def standing(result: Result, now: Homework) -> Standing:
    files = tuple(work.file.key for work in result.student.works)
    open_standing = Standing(result.student.name, files, result.seen, is_final=False)
    if isinstance(result.score, Final):
        return replace(
            open_standing,
            is_final=True,
            points=result.score.points,
            questions=result.card.questions if result.card else {},
            causes=_causes(result, now),
        )
    before = result.case.before
    if before is None:
        return open_standing
    return replace(
        open_standing, points=before.points, questions=before.questions, causes=before.causes
    )


def _causes(result: Result, now: Homework) -> dict[str, str]:
    card = result.card
    causes = {
        Cause.WORK: digest(card.work.file.key if card else "", result.seen.work),
        Cause.MARKS: digest([each.points for each in card.answers] if card else []),
        Cause.ADJUSTMENTS: digest([row.id for row in result.case.rows]),
        Cause.TESTS: digest(remembered_tests_digest(now), [cell.points for cell in now.cells]),
    }
    return {cause.name: value for cause, value in causes.items()}


def find_changes(
    results: Sequence[Result], last: Mapping[str, Standing], now: Homework
) -> list[Change]:
    changes = [_change(result, now) for result in results]
    still_here = [result.case.before for result in results]
    for before in last.values():
        if before.is_final and not any(before is each for each in still_here):
            why = "No file is theirs now."
            changes.append(Change(before.name, rounded(before.points), NO_SCORE, why))
    return [change for change in changes if change]


def _change(result: Result, now: Homework) -> Change | None:
    before = result.case.before
    after = standing(result, now)
    name = result.student.name
    if before is None or before.points is None:
        return Change(name, NO_SCORE, rounded(after.points), "") if after.is_final else None

    old = rounded(before.points)
    if after.is_final and rounded(after.points) != old:
        return Change(name, old, rounded(after.points), _why(before, after))
    if after.is_final == before.is_final:
        return None
    return _paused_or_resumed(result, old)


def _paused_or_resumed(result: Result, points: str) -> Change:
    name = result.student.name
    if isinstance(result.score, Final):
        return Change(name, WAITS, points, "That is the score from before it waited.")
    if result.waits:
        return Change(name, points, WAITS, " ".join(wait.why for wait in result.waits))
    return Change(name, points, NO_SCORE, "No file or total is theirs now.")


def _why(before: Standing, after: Standing) -> str:
    """A score that an earlier format wrote has no causes to compare."""
    causes = [Cause[name] for name, old in before.causes.items() if after.causes[name] != old]
    otherwise = "the notebook was run again" if before.causes else "an earlier version graded it"
    moved = [
        f"{question} from {rounded(before.questions[question])} to {rounded(points)}"
        for question, points in after.questions.items()
        if before.questions.get(question, points) != points
    ]
    reasons = " and ".join(causes or [otherwise]).capitalize()
    return f"{reasons}: {', '.join(moved)}." if moved else f"{reasons}."

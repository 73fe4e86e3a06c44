"""The points of one notebook: its checks, its written answers and the student's adjustments."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecturetools.grading import adjustments
from lecturetools.grading.adjustments import TOTAL, Adjustment
from lecturetools.grading.answers import Answer
from lecturetools.grading.files import Work
from lecturetools.grading.markers import Entry, Marking, check_range, combine
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.results import Loss, Run
from lecturetools.grading.waiting import Option, Settled, Wait, option


@dataclass(frozen=True, eq=False)
class Marked:
    """A written answer, and what the markers have given it so far."""

    answer: Answer
    marking: Marking
    is_zero_unless_marked: bool

    @property
    def points(self) -> float | None:
        if self.marking.mark is None and self.is_zero_unless_marked:
            return 0
        return self.marking.mark

    @property
    def wait(self) -> Wait | None:
        if self.points is not None:
            return None
        if self.marking.dispute:
            return self.marking.dispute
        question = self.answer.cell.question
        how = "Mark it in written.html."
        if not self.answer.is_blank:
            return Wait(f"{question} is not marked yet.", how, for_markers=True)
        why = f"{question} is blank, but the answer may be in other text or in another file."
        return Wait(why, how, (_count_as_blank(self.answer),), for_markers=True)


def mark(answer: Answer, entries: Sequence[Entry], settled: Settled) -> Marked:
    check_range(entries, answer.cell.points)
    marking = combine(entries, answer.cell.question, settled)
    is_zero = answer.has_nothing_to_read or _count_as_blank(answer).code in settled
    return Marked(answer, marking, is_zero and not marking.dispute)


def _count_as_blank(answer: Answer) -> Option:
    return option("count it as 0", "blank", answer.key)


@dataclass(frozen=True, eq=False)
class Card:
    """A notebook that ran, with its points so far."""

    work: Work
    run: Run
    answers: tuple[Marked, ...]
    earned: Mapping[str, float]  # By question, before adjustments, where all of it is marked.
    questions: Mapping[str, float]  # By question, after adjustments, where any of it is marked.
    total: float
    cut_short: tuple[str, ...]  # Where a change would have gone below 0 or above the maximum.

    @property
    def unmarked(self) -> int:
        return sum(each.points is None for each in self.answers)

    def losses(self, tests: Sequence[Cell]) -> dict[Loss, list[Cell]]:
        """The tests that were lost, grouped by their reason."""
        groups = defaultdict(list)
        for test in tests:
            if test.name in self.run.losses:
                groups[self.run.losses[test.name]].append(test)
        return groups


def add_up(
    work: Work, run: Run, answers: Sequence[Marked], rows: Sequence[Adjustment], now: Homework
) -> Card:
    so_far = _points_so_far(run, answers, now)
    unfinished = {each.answer.cell.question for each in answers if each.points is None}
    earned = {name: points for name, points in so_far.items() if name not in unfinished}

    cut_short = []

    def adjusted(points: float, name: str, most: float) -> float:
        own_rows = [row for row in rows if row.question == name]
        points, was_cut = adjustments.apply(points, own_rows, most)
        if was_cut:
            cut_short.append(name)
        return points

    questions = {name: adjusted(points, name, now.points(name)) for name, points in so_far.items()}
    total = adjusted(sum(questions.values()), TOTAL, now.points())
    return Card(work, run, tuple(answers), earned, questions, total, tuple(cut_short))


def _points_so_far(run: Run, answers: Sequence[Marked], now: Homework) -> dict[str, float]:
    points: dict[str, float] = defaultdict(float)
    for test in now.select(Kind.TEST):
        points[test.question] += 0 if test.name in run.losses else test.points
    for each in answers:
        if each.points is not None:
            points[each.answer.cell.question] += each.points
    return points


def hand_total(rows: Sequence[Adjustment], now: Homework) -> float | None:
    """The score of a student with no notebook that ran. A penalty alone gives none."""
    totals = [row for row in rows if row.can_be_a_total]
    if not totals:
        return None
    others = [row for row in rows if row.question == TOTAL and row not in totals]
    points, _ = adjustments.apply(0, totals + others, now.points())
    return points

"""The instructor's corrections in adjustments.csv: whose each is, and whether it still holds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.grading.memory import Binding, Seen
from lecturetools.grading.roster import identity
from lecturetools.grading.sheets import Row, is_garbled, number, read_number, read_sheet
from lecturetools.grading.storage import digest
from lecturetools.grading.students import Student
from lecturetools.grading.waiting import Settled, Wait, chosen, option

SHEET = "adjustments.csv"
COLUMNS = ["student", "question", "change", "reason"]
TOTAL = "total"


@dataclass(frozen=True)
class Adjustment:
    id: str  # It stays the same when the row is moved or its reason is reworded.
    line: int
    who: str
    question: str
    amount: float
    is_percentage: bool
    reason: str

    @property
    def change(self) -> str:
        sign = "+" if self.amount >= 0 else ""
        return f"{sign}{number(self.amount)}{'%' if self.is_percentage else ''}"

    @property
    def is_penalty(self) -> bool:
        """A penalty belongs to the student. Any other row belongs to the work that it corrects."""
        return self.question == TOTAL and self.amount < 0

    @property
    def can_be_a_total(self) -> bool:
        return self.question == TOTAL and self.amount >= 0 and not self.is_percentage

    def __str__(self) -> str:
        return f"Row {self.line} of {SHEET} ({self.who}, {self.question}, {self.change})"


@dataclass(frozen=True)
class Assigned:
    """A student's adjustments, and the waits for rows that may not be theirs or may be doubled."""

    adjustments: tuple[Adjustment, ...] = ()
    waits: tuple[Wait, ...] = ()


def read_adjustments(path: Path, questions: Sequence[str]) -> list[Adjustment]:
    if not path.exists():
        return []
    adjustments = []
    repeats: Counter[str] = Counter()
    for line, row in read_sheet(path, COLUMNS).items():
        question = row["question"].lower()
        change = row["change"].replace("−", "-")
        amount = read_number(change.removesuffix("%").strip())
        where = f"Row {line} of {path}"
        if amount is None or question not in (TOTAL, *questions):
            raise CourseError(f"{where} needs a question (q1, total) and a change (2, -1.5, -10%).")
        _check_reason(row, where)

        who = row["student"].lstrip("'")
        is_percentage = change.endswith("%")
        facts = digest(identity(who), question, amount, is_percentage)
        repeats[facts] += 1
        name = f"{facts}-{repeats[facts]}"
        adjustments.append(
            Adjustment(name, line, who, question, amount, is_percentage, row["reason"])
        )
    return adjustments


def _check_reason(row: Row, where: str) -> None:
    """A stray comma or quote moves text into the wrong cell, where a student could read it."""
    reason = row["reason"]
    spilled = "\n" in reason or f"column {len(COLUMNS) + 1}" in row
    if not reason or spilled or is_garbled(reason):
        raise CourseError(f"{where} needs a reason: one line, UTF-8, in quotes if it has commas.")


def assign(
    adjustments: Sequence[Adjustment],
    students: Sequence[Student],
    bindings: Mapping[str, Binding],
    settled: Settled,
) -> dict[str, Assigned]:
    """The rows by student. All whom a row could mean wait until a person says which it is."""
    own: dict[str, list[Adjustment]] = {student.key: [] for student in students}
    waits: dict[str, list[Wait]] = {student.key: [] for student in students}
    for adjustment in adjustments:
        named = _named(adjustment, students, bindings.get(adjustment.id))
        wait = _ambiguity(adjustment, named)
        position = chosen(wait.options, settled) if len(named) > 1 else 0
        if position is None:
            for student in named:
                waits[student.key].append(wait)
        else:
            own[named[position].key].append(adjustment)
    return {key: Assigned(tuple(own[key]), (*waits[key], *_doubled(own[key]))) for key in own}


def _doubled(rows: Sequence[Adjustment]) -> list[Wait]:
    """Two rows of one kind may be one correction, pasted twice or made by two people."""
    kinds = defaultdict(list)
    for row in rows:
        kinds[row.question, row.is_penalty].append(row)
    waits = []
    for alike in kinds.values():
        if len(alike) > 1:
            why = " and ".join(map(str, alike)) + " may be the same correction."
            apply_all = option("apply them all", sorted(row.id for row in alike))
            waits.append(Wait(why, "If so, keep only one.", (apply_all,)))
    return waits


def _named(row: Adjustment, students: Sequence[Student], binding: Binding | None) -> list[Student]:
    """Whom a row may mean. One that has been applied stays with its student."""
    named = [student for student in students if student.is_called(row.who)]
    if not named:
        raise CourseError(f"{row} does not name one student in grades.csv.")
    for student in named:
        if binding and student.key == binding.student:
            return [student]
    return [student for student in named if student.is_known] or named


def _ambiguity(row: Adjustment, named: Sequence[Student]) -> Wait:
    options = []
    for student in named:
        site_id = f" (site_id {student.enrolled.number})" if student.enrolled else ""
        options.append(option(f"give it to {student.name}{site_id}", row.id, student.key))
    return Wait(f"{row} could mean {len(named)} students.", options=tuple(options))


def outdated(row: Adjustment, then: Seen, now: Seen) -> Wait | None:
    """The wait for a row whose work or points are no longer those that the instructor saw."""
    if row.is_penalty:
        return None
    if row.question == TOTAL:
        # The marks that were still to come are no change.
        points_stand = all(now.points.get(name) == points for name, points in then.points.items())
        holds = points_stand and then.work == now.work
    else:
        holds = then.of(row.question) == now.of(row.question)
    if holds:
        return None
    facts = asdict(now) if row.question == TOTAL else now.of(row.question)
    return Wait(
        f"{row} was written for {_points(then, row)}. Now there is {_now(then, now, row)}.",
        "If it no longer applies, change or delete the row.",
        (option("apply it all the same", row.id, facts),),
    )


def _now(then: Seen, now: Seen, row: Adjustment) -> str:
    has_same_points = _points(now, row) == _points(then, row)
    return "other work to look at" if has_same_points else _points(now, row)


def _points(seen: Seen, row: Adjustment) -> str:
    points = [each for name, each in seen.points.items() if row.question in (TOTAL, name)]
    return f"a score of {number(sum(points))}" if points else "work with no score"


def apply(points: float, rows: Sequence[Adjustment], most: float) -> tuple[float, bool]:
    """The points after these rows, percentages last, and whether 0 or `most` cut a change short."""
    was_cut = False
    for row in sorted(rows, key=lambda row: row.is_percentage):
        points += row.amount * points / 100 if row.is_percentage else row.amount
        was_cut = was_cut or not 0 <= points <= most
        points = min(max(points, 0), most)
    return points, was_cut

"""From runs, marks and adjustments to each student's score, which is final or waits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecturetools.grading import adjustments, points, runs
from lecturetools.grading.adjustments import TOTAL, Adjustment, Assigned
from lecturetools.grading.answers import find_answers
from lecturetools.grading.files import Work
from lecturetools.grading.markers import Entry
from lecturetools.grading.memory import Binding, Memory, Seen, Standing
from lecturetools.grading.points import Card, Marked
from lecturetools.grading.roster import Enrolled, Roster, identity
from lecturetools.grading.running.homework import Homework
from lecturetools.grading.running.placing import Placed
from lecturetools.grading.running.results import Run
from lecturetools.grading.storage import digest
from lecturetools.grading.students import Student, choice_wait, stray_wait
from lecturetools.grading.waiting import Wait, option, unsettled


@dataclass(frozen=True)
class Final:
    points: float


@dataclass(frozen=True)
class Waiting:
    waits: tuple[Wait, ...]


@dataclass(frozen=True)
class NoScore:
    """Nothing was handed in, or the file was left out. Nothing waits, and nothing is uploaded."""


Score = Final | Waiting | NoScore


@dataclass(frozen=True, eq=False)
class Case:
    """All that is known of a student before any notebook runs."""

    student: Student
    candidates: tuple[Work, ...]
    answers: Mapping[Work, Sequence[Marked]]
    rows: tuple[Adjustment, ...]
    waits: tuple[Wait, ...]
    before: Standing | None
    is_nobodys: bool  # Whether it is just a file, which can have no score.


@dataclass(frozen=True, eq=False)
class Result:
    case: Case
    score: Score
    runs: Mapping[Work, Run]
    cards: Mapping[Work, Card]  # For each candidate that ran.
    card: Card | None  # The one that counts.
    total: float | None  # So far.
    seen: Seen
    bindings: Mapping[str, Binding]

    @property
    def student(self) -> Student:
        return self.case.student

    @property
    def waits(self) -> tuple[Wait, ...]:
        return self.score.waits if isinstance(self.score, Waiting) else ()


def gather(
    students: Sequence[Student],
    entries: Sequence[Entry],
    rows: Sequence[Adjustment],
    now: Homework,
    roster: Roster | None,
    memory: Memory,
) -> list[Case]:
    """Give each student their marks and adjustments. A mistake in a sheet stops the run here."""
    by_key = defaultdict(list)
    for entry in entries:
        by_key[entry.key].append(entry)
    assigned = adjustments.assign(rows, students, memory.bindings, memory.settled)
    strays = [student for student in students if not student.is_known]

    cases = []
    for student in students:
        candidates = tuple(student.candidates(memory.settled))
        marked = {}
        for work in candidates:
            answers = find_answers(work, student.attachments, now, memory.answer_keys)
            marked[work] = [points.mark(each, by_key[each.key], memory.settled) for each in answers]
        own = assigned[student.key]
        is_nobodys = _is_nobodys(student, own, roster)
        unclaimed = [student] if is_nobodys else _with_id_of(student, strays)
        waits = (*(stray_wait(each, roster is not None) for each in unclaimed), *own.waits)
        before = _last_standing(student, memory)
        cases.append(Case(student, candidates, marked, own.adjustments, waits, before, is_nobodys))
    return cases


def _is_nobodys(student: Student, own: Assigned, roster: Roster | None) -> bool:
    """Without a roster, an adjustment can give a score to a file by its name."""
    return not student.is_known and (roster is not None or not own.adjustments)


def _with_id_of(student: Student, strays: Sequence[Student]) -> list[Student]:
    """The files that are nobody's yet, and may be this student's."""
    ids = {identity(work.student_id) for work in student.works} - {""}
    if student.enrolled:
        ids |= student.enrolled.ids
    return [stray for stray in strays if identity(stray.works[0].student_id) in ids]


def _last_standing(student: Student, memory: Memory) -> Standing | None:
    """A student gets a new key when a roster is added or an id is mended, but keeps their files."""
    if student.key in memory.standings:
        return memory.standings[student.key]
    own = {work.file.key for work in student.works + student.replaced}
    return next((each for each in memory.standings.values() if own & set(each.files)), None)


def score(case: Case, all_runs: Mapping[Work, Run], now: Homework, memory: Memory) -> Result:
    own_runs = {work: all_runs[work] for work in case.candidates if work in all_runs}
    cards = {
        work: points.add_up(work, run, case.answers[work], case.rows, now)
        for work, run in own_runs.items()
        if not run.refusal
    }
    is_undecided = len(case.candidates) > 1
    card = None if is_undecided else next(iter(cards.values()), None)
    seen = _seen(case.student, card, now)
    bindings, outdated = _review(case, seen, memory)

    if is_undecided:
        total = None
        waits = [choice_wait(case.student, {work: each.total for work, each in cards.items()})]
    elif card:
        total = card.total
        waits = _notebook_waits(card, now) + outdated
    else:
        total = points.hand_total(case.rows, now)
        waits = _no_notebook_waits(case, own_runs, total) + outdated
    verdict = _verdict(case, total, waits, memory)
    return Result(case, verdict, own_runs, cards, card, total, seen, bindings)


def _verdict(case: Case, total: float | None, waits: list[Wait], memory: Memory) -> Score:
    student = case.student
    still_open = unsettled(case.waits, memory.settled)
    if case.is_nobodys:
        return Waiting(tuple(still_open)) if still_open else NoScore()
    still_open += unsettled(waits, memory.settled)
    if student.enrolled and total is not None:
        still_open += _site_waits(student.enrolled)
    if still_open:
        return Waiting(tuple(still_open))
    return NoScore() if total is None else Final(total)


def _seen(student: Student, card: Card | None, now: Homework) -> Seen:
    if card is None or card.work.placed is None:
        files = digest(sorted(work.file.key for work in student.works))
        return Seen(dict.fromkeys(now.questions, files), {})
    texts: dict[str, list[str]] = {question: [] for question in now.questions}
    for cell in card.work.placed.own_code:
        texts.get(cell.question, []).append(cell.added)
    for each in card.answers:
        texts[each.answer.cell.question].append(each.answer.key)
    return Seen({question: digest(text) for question, text in texts.items()}, card.earned)


def _review(case: Case, seen: Seen, memory: Memory) -> tuple[dict[str, Binding], list[Wait]]:
    """What each adjustment corrects, and a wait for each whose work or points have changed.

    A new row was written with the last run's results in view, even if a file arrives with it.
    """
    bindings = {}
    waits = []
    for row in case.rows:
        source = memory.bindings.get(row.id) or case.before
        then = source.seen if source else seen
        wait = adjustments.outdated(row, then, seen)
        if wait and unsettled([wait], memory.settled):
            waits.append(wait)
        elif wait:
            then = seen
        bindings[row.id] = Binding(case.student.key, then)
    return bindings, waits


def _notebook_waits(card: Card, now: Homework) -> list[Wait]:
    waits = [each.wait for each in card.answers if each.wait]
    placed = card.work.placed
    if placed:
        waits += runs.doubts(placed, card.run)
        if placed.term not in (now.term, card.work.file.term):
            waits.append(_term_wait(card.work, placed, now))
        if not card.work.owner and len(set(map(identity, placed.ids))) > 1:
            accept = option(f"give it to {placed.student_id}", "ids", card.work.file.key)
            waits.append(Wait(f"It sets several ids: {', '.join(placed.ids)}.", options=(accept,)))
    return waits


def _term_wait(work: Work, placed: Placed, now: Homework) -> Wait:
    term = placed.term or "a term with no name"
    this_one = option("accept this one", "term", work.file.key)
    all_of_them = option("accept every copy of that term", "term", placed.term)
    why = f"This copy was handed out in {term}, not in {now.term or 'this one'}."
    return Wait(why, "Ask for this term's copy, or adjust the total.", (this_one, all_of_them))


def _no_notebook_waits(case: Case, own_runs: Mapping[Work, Run], total: float | None) -> list[Wait]:
    waits = [_idle_row_wait(row) for row in case.rows if row.question != TOTAL]
    how = "Grade a mended or a new file, or give a total in adjustments.csv."
    if total is None and case.student.works:
        work = (case.candidates or case.student.attempts or case.student.works)[0]
        refusal = work.refusal or own_runs[work].refusal
        if refusal:
            waits.append(Wait(f"{work.file.name}: {refusal.status}. {refusal.reason}", how))
    return waits


def _idle_row_wait(row: Adjustment) -> Wait:
    ignore = option("ignore it while that is so", "idle", row.id)
    return Wait(f"{row} has no graded notebook to correct.", "Make it a total.", (ignore,))


def _site_waits(enrolled: Enrolled) -> list[Wait]:
    again = "and give a fresh sheet with --roster."
    if enrolled.is_excused:
        why = "Canvas has excused this student, and a mark would undo that."
        return [Wait(why, f"Leave it so, or lift the excusal {again}")]
    if enrolled.is_locked:
        why = "Moodle has locked or overridden this grade, and would skip the row."
        return [Wait(why, f"Leave it so, or free it in the gradebook {again}")]
    return []

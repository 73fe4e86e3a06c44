"""One run of the command: the five stages, in order. `__init__.py` has the map."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lecturelib.launch.course import Course, read_course
from lecturelib.launch.errors import CourseError
from lecturetools.grading import (
    adjustments,
    arrivals,
    backups,
    changes,
    folder,
    intake,
    markers,
    pages,
    reports,
    runs,
    upgrade,
    upload,
    written_sheet,
)
from lecturetools.grading.command import Request
from lecturetools.grading.files import File, Work, examine
from lecturetools.grading.memory import Memory
from lecturetools.grading.roster import Roster, read_roster, site_numbers
from lecturetools.grading.rows import lay_out
from lecturetools.grading.running import homework
from lecturetools.grading.running.batch import Options
from lecturetools.grading.running.results import Run, Status
from lecturetools.grading.score import Case, Result, gather, score
from lecturetools.grading.sheets import save_sheet
from lecturetools.grading.storage import save
from lecturetools.grading.students import Student, code_to_use, identify
from lecturetools.grading.waiting import Wait, unsettled


@dataclass(frozen=True)
class Inputs:
    """All that the `read` stage found."""

    out: Path
    course: Course
    now: homework.Homework
    settings: folder.Settings
    options: Options
    roster: Roster | None
    kept: Sequence[Work]
    delivery: Sequence[Work]
    entries: Sequence[markers.Entry]
    sheet_doubts: Sequence[Wait]
    rows: Sequence[adjustments.Adjustment]
    memory: Memory | None


def grade(request: Request) -> Generator[str, None, None]:
    """Do the work, and yield the lines to print."""
    inputs = read(request)
    works = arrivals.admit(inputs.kept, inputs.delivery)
    students = identify(works, inputs.roster)

    memory = inputs.memory or (yield from first_memory(inputs, works))
    memory = with_decisions(memory, request, students, inputs.sheet_doubts)
    for doubt in unsettled(inputs.sheet_doubts, memory.settled):
        raise CourseError(" ".join([doubt.why, *doubt.steps]))
    cases = _gather(students, inputs, memory)
    keep(request, inputs, works, memory)

    candidates = [work for case in cases for work in case.candidates]
    found = yield from runs.obtain(
        candidates, inputs.now, inputs.out, inputs.options, memory.settled
    )
    results = _score(cases, found, inputs, memory)
    yield from write(results, inputs, memory, request.again)


def read(request: Request) -> Inputs:
    out = request.out
    versions = homework.load(request.course, request.homework)
    now = versions[0]
    settings = _settings(request, now.name)
    roster = None
    if request.roster or (out / folder.ROSTER).exists():
        roster = read_roster(request.roster or out / folder.ROSTER, now.name, settings.column)

    kept = [examine(file, versions, roster) for file in folder.read_files(out)]
    delivered = [replace(file, term=now.term) for file in _delivered(request, roster)]
    delivery = [examine(file, versions, roster) for file in delivered]
    _check_delivery(request, now.name, kept, delivery)
    if request.roster and (out / folder.ROSTER).exists():
        _check_same_class(request, kept)
    private = (request.course / "instructor", out, request.submissions or out)
    return Inputs(
        out=out,
        course=read_course(request.course),
        now=now,
        settings=settings,
        options=Options(settings.timeout, settings.memory, request.jobs, request.confined, private),
        roster=roster,
        kept=kept,
        delivery=delivery,
        entries=markers.read_entries(out),
        sheet_doubts=backups.doubts(out),
        rows=adjustments.read_adjustments(out / adjustments.SHEET, now.questions),
        memory=folder.read_memory(out),
    )


def _settings(request: Request, name: str) -> folder.Settings:
    remembered = folder.read_settings(request.out, name)
    return folder.Settings(
        homework=name,
        column=request.column or remembered.column,
        timeout=request.timeout or remembered.timeout,
        memory=request.memory or remembered.memory,
    )


def _delivered(request: Request, roster: Roster | None) -> list[File]:
    files = intake.collect(request.submissions, request.out) if request.submissions else []
    if not request.student:
        return files
    enrolled = roster.students if roster else ()
    named = [each for each in enrolled if each.is_called(request.student)]
    if len(named) != 1 or len(files) != 1:
        raise CourseError(
            f"--student needs one file, and one student from the --roster. "
            f"Files: {len(files)}. Students called '{request.student}': {len(named)}."
        )
    return [replace(files[0], given_to=named[0].number)]


def _check_delivery(request: Request, name: str, kept: list[Work], delivery: list[Work]) -> None:
    statuses = [work.refusal.status if work.refusal else None for work in delivery]
    is_for_another = Status.WRONG_HOMEWORK in statuses and all(statuses)
    if is_for_another or not (kept or delivery):
        raise CourseError(f"{request.submissions or request.out} has no submissions of {name}.")
    if not kept and (request.out / reports.GRADES).exists():
        upgrade.check_nobody_is_lost(request.out, delivery)


def _check_same_class(request: Request, kept: Sequence[Work]) -> None:
    """In last year's folder, a student who repeats the course would get last year's mark."""
    from_site = [work for work in kept if site_numbers(work.file.name)]
    unlisted = [work for work in from_site if work.owner is None]
    if 2 * len(unlisted) > len(from_site):
        raise CourseError(
            f"{request.roster} lacks most of the students whose files are in {request.out}. "
            "For another class, choose a new --out."
        )


def first_memory(inputs: Inputs, works: Sequence[Work]) -> Generator[str, None, Memory]:
    """The memory of a new folder, or of one in an earlier format as it stood before this run."""
    rows = upgrade.old_rows(inputs.out)
    if not rows and not inputs.kept:
        return Memory()
    students = identify(inputs.kept or works, inputs.roster)
    old = upgrade.match_rows(rows, students)
    memory = upgrade.first_memory(old, inputs.entries, inputs.now, is_format_1=not inputs.kept)
    # A row may be for a student whose first file comes with this run.
    known = [row for row in inputs.rows if any(each.is_called(row.who) for each in students)]
    inputs = replace(inputs, rows=known)
    _gather(students, inputs, memory)  # A mistake in a sheet should cost no waiting.
    found = yield from upgrade.keep_runs(old, inputs.now, inputs.out, inputs.options)

    def rescore(memory: Memory) -> list[Result]:
        return _score(_gather(students, inputs, memory), found, inputs, memory)

    memory = yield from upgrade.keep_final_scores(old, memory, rescore)
    results = rescore(memory)
    yield from upgrade.totals_to_look_at(results)
    return upgrade.with_standings(old, memory, results, inputs.now, inputs.roster)


def with_decisions(
    memory: Memory, request: Request, students: Sequence[Student], doubts: Sequence[Wait]
) -> Memory:
    """The memory with what --settle and --use have decided."""
    known = {*memory.codes, *memory.settled}
    known |= {choice.code for student in students for choice in student.choices.values()}
    known |= {choice.code for doubt in doubts for choice in doubt.options}
    for code in request.settle:
        if code not in known:
            raise CourseError(f"'{code}' is not a code in {request.out / 'waiting.csv'}.")
    codes = [*request.settle, *(code_to_use(name, students) for name in request.use)]
    earlier = [code for code in memory.settled if code not in codes]
    return replace(memory, settled=(*earlier, *codes))


def _gather(students: Sequence[Student], inputs: Inputs, memory: Memory) -> list[Case]:
    return gather(students, inputs.entries, inputs.rows, inputs.now, inputs.roster, memory)


def _score(
    cases: Sequence[Case], found: Mapping[Work, Run], inputs: Inputs, memory: Memory
) -> list[Result]:
    return [score(case, found, inputs.now, memory) for case in cases]


def keep(request: Request, inputs: Inputs, works: Sequence[Work], memory: Memory) -> None:
    """Store what this run was given, so that it can be interrupted."""
    out = inputs.out
    folder.save_memory(out, memory)
    folder.save_settings(out, inputs.settings)
    folder.save_files(out, [work.file for work in works])
    if request.roster:
        save(out / folder.ROSTER, request.roster.read_bytes())
    if not (out / adjustments.SHEET).exists():
        save_sheet(out / adjustments.SHEET, [adjustments.COLUMNS])


def write(results: Sequence[Result], inputs: Inputs, memory: Memory, again: str) -> Iterator[str]:
    out = inputs.out
    now = inputs.now
    rows = lay_out(results, now.name, inputs.roster)
    answers = [each for row in rows if row.card for each in row.card.answers]
    changed = changes.find_changes(results, memory.standings, now)

    steps = []
    if inputs.roster:
        prepared = upload.prepare(rows, inputs.roster, now, inputs.course, memory.offered)
        steps = upload.save_upload(out, prepared, inputs.roster, now)
        memory = replace(memory, offered=prepared.offered)
    written_sheet.update(out, answers)
    backups.back_up(out)
    pages.save_pages(out, rows, now, inputs.course)
    reports.save_grades(out, rows, now, has_roster=inputs.roster is not None)
    reports.save_waiting(out, results)
    reports.save_changes(out, changed)
    folder.save_memory(out, _after(results, memory, now))

    yield from reports.note_lines(rows)
    yield from written_sheet.uncounted(inputs.entries, answers)
    yield from reports.change_lines(changed)
    yield from reports.waiting_lines(results, again)
    yield from reports.closing_lines(rows, out, again)
    yield from steps


def _after(results: Sequence[Result], memory: Memory, now: homework.Homework) -> Memory:
    codes = [each.code for result in results for wait in result.waits for each in wait.options]
    return replace(
        memory,
        answer_keys={**memory.answer_keys, **_answer_keys(results)},
        codes=tuple(codes),
        bindings={row: each for result in results for row, each in result.bindings.items()},
        standings={result.student.key: changes.standing(result, now) for result in results},
    )


def _answer_keys(results: Sequence[Result]) -> dict[str, str]:
    cards = [card for result in results for card in result.cards.values()]
    return {each.answer.origin: each.answer.key for card in cards for each in card.answers}

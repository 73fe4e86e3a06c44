"""Take up a marks folder of format 1 or 2, so that it uploads the same marks as before.

Neither format has memory.json, so we make it from grades.csv. Each answer keeps its old key, each
choice of file stands, and what would now wait is taken as settled where the score was final.
Their stored runs cannot be matched with their files, so they are read from the feedback pages.
Format 1 kept no files, and must be given the class again.
"""

import html
import math
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturetools.grading import changes, runs
from lecturetools.grading.answers import Answer, answer_key, contents, find_answers
from lecturetools.grading.arrivals import marked_as
from lecturetools.grading.files import Work
from lecturetools.grading.markers import Entry
from lecturetools.grading.memory import Memory, Offered
from lecturetools.grading.reports import GRADES
from lecturetools.grading.roster import Roster, identity
from lecturetools.grading.running.batch import Options
from lecturetools.grading.running.homework import Homework, Kind
from lecturetools.grading.running.placing import Typed
from lecturetools.grading.running.results import Loss, Run
from lecturetools.grading.score import Final, Result
from lecturetools.grading.sheets import Row, read_number, read_sheet
from lecturetools.grading.students import Student
from lecturetools.grading.upload import scaled
from lecturetools.grading.waiting import Wait

LOST_CHECKS = re.compile(
    r'<p>Checks? (.+)\.\s<\w+ class="lost">.*?</\w+> (.*)</p>(?:\s<pre>(.*)</pre>)?'
)
LOAN = re.compile(r"(?s)<h2>\D*(\d+)(?:(?!<h2>).)*?a right version of (.+?) in place of yours")


@dataclass(frozen=True)
class OldRow:
    """A row of the earlier grades.csv that has a score."""

    work: Work
    points: float
    counts: bool
    is_marked: bool
    page: str


def old_rows(out: Path) -> list[Row]:
    """The rows of grades.csv, if an earlier format wrote it."""
    if not (out / GRADES).exists():
        return []
    rows = read_sheet(out / GRADES, ["student_id", "file", "status", "score"]).values()
    return [row for row in rows if "final" not in row]


def check_nobody_is_lost(out: Path, delivery: Sequence[Work]) -> None:
    """Without handed_in/, the rows of grades.csv can only be made again from their files."""
    known = {identity(work.file.name) for work in delivery}
    known |= {identity(each) for work in delivery if work.placed for each in work.placed.ids}
    for row in read_sheet(out / GRADES, ["student_id", "file", "status"]).values():
        names = {identity(row["student_id"]), identity(row["file"])}
        if row["status"] == "graded" and known.isdisjoint(names):
            raise CourseError(
                f"{out / GRADES} has a mark for {row['student_id']}, whose file is not kept there. "
                "Grade the whole class once, and late files after that, or delete that row."
            )


def match_rows(rows: Sequence[Row], students: Sequence[Student]) -> dict[Student, list[OldRow]]:
    matched: dict[Student, list[OldRow]] = {student: [] for student in students}
    for row in rows:
        points = read_number(row["score"])
        found = [(each, work) for each in students for work in each.works if _is_of(row, work)]
        if points is not None and len(found) == 1:
            student, work = found[0]
            counts = "If this one counts" not in row.get("notes", "")
            is_marked = row.get("unmarked", "") in ("", "0")
            matched[student].append(
                OldRow(work, points, counts, is_marked, row.get("feedback", ""))
            )
    return matched


def _is_of(row: Row, work: Work) -> bool:
    ids = map(identity, work.placed.ids if work.placed else ())
    has_id = identity(row["student_id"]) in {*ids} or not row["student_id"]
    has_owner = not work.owner or row.get("site_id", "") in ("", work.owner.number)
    return row["file"] == work.file.name.strip() and has_id and has_owner


def first_memory(
    old: Mapping[Student, Sequence[OldRow]],
    entries: Sequence[Entry],
    now: Homework,
    is_format_1: bool,
) -> Memory:
    """The earlier keys of the answers, and the choices of file."""
    used = {entry.key for entry in entries}
    answer_keys = {}
    for student in old:
        for work in student.works:
            for answer in find_answers(work, student.attachments, now, {}):
                keys = _format_1_keys(answer) if is_format_1 else []
                marked = [key for key in [*keys, answer.key] if key in used]
                answer_keys[answer.origin] = marked[0] if marked else _format_2_key(answer)
    return Memory(settled=_choices(old), answer_keys=answer_keys)


def _choices(old: Mapping[Student, Sequence[OldRow]]) -> tuple[str, ...]:
    codes = []
    for student, rows in old.items():
        if len(rows) == 1 and rows[0].counts and rows[0].work in student.choices:
            codes.append(student.choices[rows[0].work].code)
    return tuple(codes)


def _format_2_key(answer: Answer) -> str:
    """It covered the text under the question or, failing that, text that might be the answer."""
    question = answer.cell.question
    signs = rf"(?ims)(\bq(uestion)? ?|^[#* ]*){question[1:]}(?!\.?\d)|\ba\).*\ba\)"
    loose = [c for c in answer.writing if not _is_answer_cell(c) or re.search(signs, c.added)]
    return answer_key(marked_as(answer.work), answer.cell, contents(_own(answer) or loose))


def _format_1_keys(answer: Answer) -> list[str]:
    """It took the answer's own cell first, then added text, and code only if that was all."""
    cells = [cell for cell in _own(answer) if not (cell.original and cell.has_kind(Kind.PROMPT))]
    text = [cell for cell in cells if not cell.is_code or cell.has_kind(Kind.WRITTEN)]
    in_order = sorted(text or cells, key=lambda cell: not _is_answer_cell(cell))
    return _keys_for_each_id(answer, [cell.source for cell in in_order])


def _keys_for_each_id(answer: Answer, texts: list[str]) -> list[str]:
    ids = answer.work.placed.ids if answer.work.placed else ()
    return [answer_key(identity(each), answer.cell, texts) for each in ids]


def _own(answer: Answer) -> list[Typed]:
    return [cell for cell in answer.writing if cell.question == answer.cell.question]


def _is_answer_cell(cell: Typed) -> bool:
    return cell.original and cell.has_kind(Kind.WRITTEN)


def keep_runs(
    old: Mapping[Student, Sequence[OldRow]], now: Homework, out: Path, options: Options
) -> Generator[str, None, dict[Work, Run]]:
    """Run the class, and put back each earlier result from which today's differs."""
    rows = [row for own in old.values() for row in own]
    works = [work for student in old for work in student.works]
    found = yield from runs.obtain(works, now, out, options, settled=())
    for row in rows:
        earlier = _run_on_page(out / row.page, now)
        if earlier and row.work.runnable and _differ(earlier, found[row.work]):
            path = runs.path_of(out, row.work.runnable)
            runs.store(path, earlier, runs.conditions(options))
            found[row.work] = earlier
            yield (
                f"{row.work.file.name}: other checks pass today. The earlier result is kept. "
                f"For today's, delete {path} and grade again."
            )
    return found


def _differ(earlier: Run, today: Run) -> bool:
    return today.refusal is not None or earlier.losses.keys() != today.losses.keys()


def _run_on_page(path: Path, now: Homework) -> Run | None:
    page = path.read_text(encoding="utf-8") if path.is_file() else ""
    if "<main>" in page:  # Only today's pages have this.
        return None
    names = {test.label: test.name for test in now.select(Kind.TEST)}
    losses: dict[str, Loss] = {}
    for labels, words, line in LOST_CHECKS.findall(page):
        # The page joins the check's message and the detail. Only the first may go in the summary.
        loss = Loss(detail=html.unescape(words).strip(), line=html.unescape(line))
        losses |= {names[label]: loss for label in labels.split(", ") if label in names}
    if not _accounts_for_every_question(page, losses, now):
        return None
    loans = {f"q{number}": tuple(lent.split(" and ")) for number, lent in LOAN.findall(page)}
    return Run(losses=losses, loans=loans)


def _accounts_for_every_question(page: str, losses: Mapping[str, Loss], now: Homework) -> bool:
    """A page that is missing, edited or for other questions must not pass for full marks."""
    tests = now.select(Kind.TEST)
    passed = {test.question for test in tests} - {t.question for t in tests if t.name in losses}
    return page.count("Every check passed.") == len(passed)


def keep_final_scores(
    old: Mapping[Student, Sequence[OldRow]],
    memory: Memory,
    rescore: Callable[[Memory], list[Result]],
) -> Generator[str, None, Memory]:
    """Settle what would now wait, wherever that gives the score that was final before."""
    final = _final_points(old)
    waits = {each.student: [w for w in each.waits if w.options] for each in rescore(memory)}
    trial = _with_first_options(memory, [wait for student in final for wait in waits[student]])
    for result in rescore(trial):
        if _has_score(result, final.get(result.student)):
            memory = _with_first_options(memory, waits[result.student])
            for wait in waits[result.student]:
                yield f"{result.student.name}: the score stays final, but look at it. {wait.why}"
    return memory


def totals_to_look_at(results: Sequence[Result]) -> list[str]:
    """Format 2 went on adding a total that was given for a PDF after the notebook had come."""
    lines = []
    for result in results:
        for row in result.case.rows:
            if result.card and row.can_be_a_total:
                lines.append(
                    f"{result.student.name}: {row} is added to a graded notebook's points, as "
                    "before. If it stood in for that notebook, delete the row."
                )
    return lines


def _with_first_options(memory: Memory, waits: Sequence[Wait]) -> Memory:
    return replace(memory, settled=(*memory.settled, *(wait.options[0].code for wait in waits)))


def _final_points(old: Mapping[Student, Sequence[OldRow]]) -> dict[Student, float]:
    single = {student: rows[0] for student, rows in old.items() if len(rows) == 1}
    return {student: row.points for student, row in single.items() if row.counts and row.is_marked}


def _has_score(result: Result, points: float | None) -> bool:
    if points is None or not isinstance(result.score, Final):
        return False
    return math.isclose(result.score.points, points, abs_tol=1e-6)  # grades.csv has ten digits.


def with_standings(
    old: Mapping[Student, Sequence[OldRow]],
    memory: Memory,
    results: Sequence[Result],
    now: Homework,
    roster: Roster | None,
) -> Memory:
    """Remember the earlier scores, so that any difference from them is listed."""
    final = _final_points(old)
    standings = {}
    offered = {}
    for result in results:
        student = result.student
        standing = changes.standing(result, now)
        if student in final and not _has_score(result, final[student]):
            standing = replace(standing, is_final=True, points=final[student], causes={})
        standings[student.key] = standing
        if standing.points is not None and student.enrolled and roster:
            mark = scaled(standing.points, roster, now)
            offered[student.enrolled.number] = Offered(mark, page="", is_traceable=True)
    return replace(memory, standings=standings, offered=offered)

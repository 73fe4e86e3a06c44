"""The feedback pages, the marking page and the summary, from the HTML templates."""

import base64
import hashlib
import html
import json
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
from markupsafe import Markup

from lecturelib.launch.course import Course
from lecturetools.grading.points import Card, Marked
from lecturetools.grading.rows import FileRow
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.placing import Typed
from lecturetools.grading.sheets import number, rounded
from lecturetools.grading.storage import save, visible_files
from lecturetools.grading.typesetting import typeset

TEMPLATES = Path(__file__).with_name("templates")
SIGNATURE = b'content="lecturelib grade"'
ANSWER_GOES_HERE = "<!-- answer -->"  # Nobody's text can hold this, since all of it is escaped.
BANDS = 10


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=number, rounded=rounded, typeset=typeset, headless=_headless)
    script = (TEMPLATES / "written.js").read_text(encoding="utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals.update(Kind=Kind, script=Markup(script), script_hash=script_hash)
    return environment


def _headless(text: str) -> str:
    return re.sub(r"(?m)^#+ .*", "", text)


_templates = _environment()


def _render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(**values)


def feedback_page(row: FileRow, now: Homework, course: Course) -> str:
    return _render("feedback.html", row=row, homework=now, course=course)


def feedback_notebook(row: FileRow, now: Homework, course: Course) -> str:
    """The page as a notebook. Each answer is a cell of its own, for Jupyter to typeset."""
    gap = Markup(ANSWER_GOES_HERE)
    page = _render("feedback.html", row=row, homework=now, course=course, in_place_of_answers=gap)
    body = page.partition("<main>")[2].rpartition("</main>")[0]
    answers = [each.answer for each in row.card.answers] if row.card else []
    answers.sort(key=lambda answer: now.questions.index(answer.cell.question))

    first, *others = (_on_one_line(part) for part in body.split(ANSWER_GOES_HERE))
    sources = [first]
    for answer, following in zip(answers, others, strict=True):
        sources += [*map(_as_quotation, answer.quoted), following]
    cells = [{"cell_type": "markdown", "metadata": {}, "source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def _on_one_line(markup: str) -> str:
    """At a blank line, Markdown would take over again."""
    return "<div>" + markup.replace("\n", "&#10;") + "</div>"


def _as_quotation(piece: Typed) -> str:
    if piece.is_code:
        return _on_one_line(f"<pre>{html.escape(piece.added)}</pre>")
    text = piece.added
    for name, picture in piece.pictures.items():
        text = text.replace(f"({name})", f"({picture})")
    return text


def save_pages(out: Path, rows: Sequence[FileRow], now: Homework, course: Course) -> None:
    with_pages = [row for row in rows if row.page]
    for row in with_pages:
        save(out / row.page, feedback_page(row, now, course))
    # A page left under an earlier name could be returned in place of the right one.
    current = {out / row.page for row in with_pages}
    for path in visible_files(out / "feedback", "*.html"):
        if path not in current and SIGNATURE in path.read_bytes():
            path.unlink()
    save(out / "written.html", _marking_page(rows, now))
    save(out / "summary.html", _summary(rows, now, course))


def _marking_page(rows: Sequence[FileRow], now: Homework) -> str:
    """The answers are in the order of their keys, which says nothing of who wrote them."""
    answers: dict[str, tuple[Marked, FileRow]] = {}
    for row in rows:
        if row.card:
            answers |= {each.answer.key: (each, row) for each in row.card.answers}
    return _render("written.html", homework=now, answers=[answers[key] for key in sorted(answers)])


@dataclass(frozen=True)
class Bar:
    """One line of the summary."""

    label: str
    share: float
    figure: str
    remark: str = ""


def _summary(rows: Sequence[FileRow], now: Homework, course: Course) -> str:
    cards = [row.card for row in rows if row.card and row.is_main]
    totals = [card.total for card in cards]
    graded = now.select(Kind.TEST, Kind.WRITTEN) if cards else []
    questions: dict[str, list[Bar]] = {cell.question: [] for cell in graded}
    for cell in graded:
        bar = _check_bar if cell.kind is Kind.TEST else _written_bar
        questions[cell.question].append(bar(cell, cards))
    return _render(
        "summary.html",
        homework=now,
        course=course,
        cards=cards,
        median=statistics.median(totals or [0]),
        bands=_bands(totals, now.points()),
        questions=questions,
    )


def _bands(totals: Sequence[float], most: float) -> list[Bar]:
    counts = Counter(min(int(BANDS * total / most), BANDS - 1) for total in totals)
    bars = []
    for band in reversed(range(BANDS)):
        low = rounded(band * most / BANDS)
        high = rounded((band + 1) * most / BANDS)
        label = f"{low} to {high}" if band == BANDS - 1 else f"{low} to under {high}"
        bars.append(Bar(label, counts[band] / max(len(totals), 1), str(counts[band])))
    return bars


def _check_bar(test: Cell, cards: Sequence[Card]) -> Bar:
    """Only a loss's message is shown, since its other parts could hold a student's name."""
    losses = [card.run.losses[test.name] for card in cards if test.name in card.run.losses]
    messages = Counter(loss.message or "An error, or a missing name." for loss in losses)
    remark = "".join(f"{message} ({count})" for message, count in messages.most_common(1))
    share = 1 - len(losses) / len(cards)
    return Bar(f"Check {test.label}", share, f"{share:.0%} passed", remark)


def _written_bar(cell: Cell, cards: Sequence[Card]) -> Bar:
    answers = [each for card in cards for each in card.answers if each.answer.cell is cell]
    marks = [each.points for each in answers if each.points is not None]
    mean = statistics.fmean(marks or [0])
    figure = f"mean {mean:.1f} of {number(cell.points)}" if marks else "no marks"
    remark = f"{len(marks)} of {len(answers)} are marked." if len(marks) < len(answers) else ""
    return Bar("Written", mean / (cell.points or 1), figure, remark)

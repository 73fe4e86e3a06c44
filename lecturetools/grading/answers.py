"""Which of a student's text belongs to a written answer.

We do not guess. The marker is shown the text under the question, all text that is not plainly
another answer, and the names of any other files. The key stands for all of that, so a mark does
not outlive a change to any of it. A blank is shown with the other answers too, since one of them
may hold it, and counts 0 by itself only if there is nothing at all to show.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecturetools.grading.arrivals import marked_as
from lecturetools.grading.files import Work
from lecturetools.grading.running.homework import Cell, Homework, Kind
from lecturetools.grading.running.placing import Placed, Typed
from lecturetools.grading.storage import digest


@dataclass(frozen=True, eq=False)
class Answer:
    key: str
    origin: str  # A digest of the files and the question that it comes from.
    work: Work
    cell: Cell  # The homework's own, with the points and the marking guide.
    pieces: tuple[Typed, ...]  # What the marker is shown, in the notebook's order.
    writing: tuple[Typed, ...]  # All of the student's text.
    attachments: tuple[str, ...]

    @property
    def is_blank(self) -> bool:
        return not any(piece.question == self.cell.question for piece in self.pieces)

    @property
    def has_nothing_to_read(self) -> bool:
        return not self.pieces and not self.attachments

    @property
    def quoted(self) -> list[Typed]:
        """What the feedback repeats. Another answer is repeated under its own question."""
        return [each for each in self.pieces if not is_other_answer(each, self.cell.question)]

    @property
    def text(self) -> str:
        """For written.csv: the text under the question, or else what was found elsewhere."""
        own = [piece for piece in self.pieces if piece.question == self.cell.question]
        return "\n\n".join(piece.added for piece in own or self.quoted)


def find_answers(
    work: Work, attachments: Sequence[Work], now: Homework, answer_keys: Mapping[str, str]
) -> list[Answer]:
    """One for each written question.

    An answer keeps its first key for as long as its files are the same. So no mark is lost when a
    reworded homework, or a later version of the grader, divides the text in another way.
    """
    if work.runnable is None:
        return []
    writing = _writing(work.runnable)
    names = tuple(each.file.name for each in attachments)
    file_keys = sorted(each.file.key for each in attachments)
    answers = []
    for cell in now.select(Kind.WRITTEN):
        pieces = _pieces(writing, cell.question)
        origin = digest(work.file.key, file_keys, cell.name)
        new_key = answer_key(marked_as(work), cell, contents(pieces) + file_keys)
        key = answer_keys.get(origin, new_key)
        answers.append(Answer(key, origin, work, cell, pieces, writing, names))
    return answers


def answer_key(student_id: str, cell: Cell, texts: Sequence[str]) -> str:
    words = " ".join(texts).split()
    return "k" + digest(student_id, cell.name, words)  # The letter keeps it text in a spreadsheet.


def contents(pieces: Sequence[Typed]) -> list[str]:
    pictures = [picture for piece in pieces for picture in piece.pictures.values()]
    return [piece.added for piece in pieces] + pictures


def _pieces(writing: tuple[Typed, ...], question: str) -> tuple[Typed, ...]:
    if not any(cell.question == question for cell in writing):
        return writing
    return tuple(cell for cell in writing if not is_other_answer(cell, question))


def is_other_answer(cell: Typed, question: str) -> bool:
    return cell.original and cell.has_kind(Kind.WRITTEN) and cell.question != question


def _writing(placed: Placed) -> tuple[Typed, ...]:
    """The cells that may hold a written answer. From a written question on, code may too."""
    written = {cell.question for cell in placed.homework.select(Kind.WRITTEN)}
    found = []
    among_written = False
    for cell in placed.cells:
        if cell.question:
            among_written = cell.question in written
        if cell.added and (not cell.is_code or among_written or _is_prose(cell)):
            found.append(cell)
    return tuple(found)


def _is_prose(cell: Typed) -> bool:
    """Whether this is an added code cell with only comments and strings, or no Python at all."""
    if cell.place:
        return False
    without_magics = re.sub(r"(?m)^( *)[%!].*", r"\1pass", cell.source)
    try:
        tree = ast.parse(without_magics)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    return all(isinstance(node, ast.Module | ast.Expr | ast.Constant) for node in ast.walk(tree))

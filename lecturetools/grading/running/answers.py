"""The cells in which a student answered a question, wherever in the notebook they stand."""

from dataclasses import dataclass

from lecturetools.grading.running import names
from lecturetools.grading.running.homework import Cell, Kind
from lecturetools.grading.running.placing import Placed, Typed


@dataclass(frozen=True)
class Answer:
    question: str
    tests: tuple[Cell, ...]
    functions: frozenset[str]  # The functions that the question asks for.
    values: frozenset[str]  # The variables that it asks for.
    cells: tuple[Typed, ...]  # The student's own code under it, and any that sets one of those.

    @property
    def asked(self) -> frozenset[str]:
        return self.functions | self.values

    def needed_by(self, test: Cell) -> frozenset[str]:
        return self.asked & names.needed(test.source)

    @property
    def versions(self) -> list[str]:
        """The code of each different definition of the question's function, if it has several."""
        found = []
        for cell in self.cells:
            for function in sorted(self.functions & names.bound(cell.source)):
                found += _versions_in(cell.source, function)
        different = list(dict.fromkeys(found))
        return different if len(different) > 1 else []


def find_answers(work: Placed) -> list[Answer]:
    """An answer to each question that has tests, in the homework's order."""
    homework = work.homework
    questions = dict.fromkeys(test.question for test in homework.select(Kind.TEST))
    answers = []
    for question in questions:
        functions = homework.asked_functions(question)
        values = homework.asked_values(question)
        tests = tuple(homework.select(Kind.TEST, question=question))
        cells = _cells(work, question, functions | values)
        answers.append(Answer(question, tests, functions, values, cells))
    return answers


def _cells(work: Placed, question: str, asked: frozenset[str]) -> tuple[Typed, ...]:
    answering = {cell for cell in work.own_code if cell.sets(asked)}
    chosen = answering or _turned_into_text(work, question)
    chosen |= {cell for cell in work.own_code if cell.question == question}
    return tuple(cell for cell in work.cells if cell in chosen)


def _turned_into_text(work: Placed, question: str) -> set[Typed]:
    """One key turns an answer cell into text. If no code answers the question, that was a slip."""
    typed_in = [cell for cell in work.cells if cell.added and cell.has_kind(Kind.ANSWER)]
    return {cell for cell in typed_in if cell.question == question}


def _versions_in(source: str, function: str) -> list[str]:
    """The cell once for each definition that it has of the function, without the others."""
    definitions = [each for each in names.functions(source) if each.name == function]
    versions = []
    for kept in definitions:
        others = [each for each in definitions if each is not kept]
        versions.append(names.without(source, others))
    return versions or [source]

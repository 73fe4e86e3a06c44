"""The numbers drawn from a student's id are stable, and sound for every id."""

import unicodedata

import numpy as np
import pytest

from instructor.tests.questions import QUESTIONS, run

FIRST = [question for question in QUESTIONS if question.name == "q1"]
BY_HAND = [question for question in QUESTIONS if "by hand" in question.prompt.lower()]
every_homework = pytest.mark.parametrize("question", FIRST, ids=repr)


def drawn(question, student_id):
    return question.start(student_id)["draw_from_id"]("q1", *[range(1000)] * 3)


@every_homework
@pytest.mark.parametrize("student_id", ["s001", "Zoë Ñ-17", "straße", "yılmaz", "οδός9", "学生12"])
def test_case_spaces_and_the_encoding_of_accents_do_not_matter(question, student_id):
    spellings = [student_id.upper(), student_id.lower(), f" \t{student_id}\u00a0\n"]
    spellings.append(unicodedata.normalize("NFD", student_id))
    assert all(drawn(question, other) == drawn(question, student_id) for other in spellings)


@every_homework
def test_an_id_typed_without_quotes_draws_the_same(question):
    assert drawn(question, 20417) == drawn(question, "20417")


@every_homework
@pytest.mark.parametrize("student_id", ["", "  "])
def test_a_forgotten_id_says_what_to_do(question, student_id):
    with pytest.raises(ValueError, match="Type your id between the quotes"):
        question.start(student_id)


@every_homework
def test_an_id_keeps_its_numbers_so_that_work_in_progress_stays_right(question):
    released = {
        "hw1": [802, 720, 786],
        "hw2": [466, 306, 736],
        "hw3": [232, 471, 132],
        "hw4": [406, 198, 925],
        "hw5": [767, 150, 705],
    }
    assert drawn(question, "s001") == released[question.homework]


@every_homework
def test_each_term_draws_new_numbers_for_every_id(question):
    for student_id in ("s001", "s002", "20417"):
        draws = set()
        for term in ("", "Spring 2028", "Fall 2028"):
            names = {"STUDENT_ID": student_id}
            run(question.setup[0].replace('TERM = ""', f"TERM = {term!r}"), names)
            draws.add(tuple(names["draw_from_id"]("q1", *[range(1000)] * 3)))
        assert len(draws) == 3


@pytest.mark.parametrize("question", BY_HAND, ids=repr)
def test_a_class_gets_many_different_problems(question):
    answers = set()
    for number in range(30):
        names = question.answered(question.model, f"s{number:03}")
        answers.add(repr([names[variable] for variable in question.variables]))
    assert len(answers) >= 10


def lost(question, answer, names, error=0.0):
    """The checks that fail when the answer is rounded to three decimals, or is off by `error`."""
    run(answer, names)
    for variable in question.variables:
        exact = np.array(names[variable], dtype=float)
        inexact = np.any(exact % 1) and "exactly as you give them" not in question.prompt
        if inexact:
            names[variable] = exact + error if error else exact.round(3)
    return set(question.failures(names))


@pytest.mark.slow
@pytest.mark.parametrize("question", BY_HAND, ids=repr)
def test_every_draw_accepts_the_answer_and_exposes_each_mistake(question):
    mistakes = question.answers("WRONG")
    costs = {}
    for picks, names in question.every_draw():
        for error in (0, -0.00099, 0.00099):
            assert not lost(question, question.model, names, error), picks
        for name, answer in mistakes.items():
            cost = lost(question, answer, names)
            assert cost and cost == costs.setdefault(name, cost), (name, picks)

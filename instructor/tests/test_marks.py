"""Right answers earn every point, and wrong ones do not. Each question runs alone."""

import copy
import itertools
import re

import numpy as np
import pytest

from instructor.tests.questions import HIDDEN, QUESTIONS, run

AXIS_SLIPS = [
    (r"axis=[12]", "axis=0"),
    (r"axis=[02]", "axis=1"),
    (r"(, )?axis=\d(?=\))|axis=\d, ", ""),
    (r"\[:, None\]|, keepdims=True|\.T\b", ""),
    (r"\[:, None\] - centers", " - centers.T"),
    (r"np\.transpose", "np.array"),
]


def case(question, *more, name):
    is_slow = re.search("penguins|sympy", "".join(question.setup[1:]))
    return pytest.param(question, *more, id=name, marks=[pytest.mark.slow] if is_slow else [])


def each(questions):
    return pytest.mark.parametrize("question", [case(q, name=repr(q)) for q in questions])


every_question = each(QUESTIONS)
every_function = each(question for question in QUESTIONS if question.function)
every_value = each(question for question in QUESTIONS if question.variables)


def listed(kind):
    cases = [
        case(question, entry, name=f"{question}-{name}")
        for question in QUESTIONS
        for name, entry in question.listed(kind).items()
    ]
    return pytest.mark.parametrize("question, entry", cases)


@every_question
def test_the_model_answer_earns_every_point(question):
    assert question.failures(question.answered(question.model, " Zoë-Ñ17 ")) == {}


@every_question
def test_a_blank_earns_nothing_even_from_the_visible_checks(question):
    names = question.start()
    try:
        run(question.blank, names)
    except NotImplementedError:
        assert question.variables
    assert question.failures(names, visible_only=True).keys() == question.checks.keys()


@listed("RIGHT")
def test_another_right_answer_earns_every_point(question, entry):
    answer = question.source_of(entry)
    assert question.failures(question.answered(answer)) == {}


@listed("WRONG")
def test_a_wrong_answer_loses_points_and_is_told_why(question, entry):
    answer = question.source_of(entry)
    errors = question.failures(question.answered(answer)).values()
    assert any(isinstance(error, AssertionError) and str(error) for error in errors), errors


@every_function
def test_returning_the_visible_results_earns_nothing(question):
    for check, source in question.checks.items():
        names = question.answered(question.model)
        results = []

        def recording(*args, model=names[question.function], results=results):
            results.append(model(*args))
            return copy.deepcopy(results[-1])

        names[question.function] = recording
        run(source.split(HIDDEN)[0], names)
        replay = itertools.cycle(results)
        names[question.function] = lambda *args, replay=replay: next(replay)
        with pytest.raises(AssertionError):
            run(source, names)
        assert results, check


@every_value
def test_no_visible_check_tells_a_right_value_from_every_wrong_one(question):
    caught_unseen = set()
    for answer in question.answers("WRONG").values():
        names = question.answered(answer)
        hidden = question.failures(names).keys() - question.failures(names, visible_only=True)
        caught_unseen |= hidden
        if caught_unseen == question.checks.keys():
            break
    assert caught_unseen == question.checks.keys()


@each(question for question in QUESTIONS if "by hand" in question.prompt.lower())
def test_a_number_or_a_list_typed_as_text_is_taken(question):
    names = question.answered(question.model)
    for variable in question.variables:
        names[variable] = ", ".join(map(str, np.ravel(names[variable]).astype(float)))
    assert question.failures(names) == {}


def other_axes(model):
    """The model answer with one axis changed, or one step that lines up the axes left out."""
    for right, wrong in AXIS_SLIPS:
        for found in re.finditer(right, model):
            yield model[: found.start()] + wrong + model[found.end() :]


@every_function
def test_no_visible_example_hides_a_wrong_axis(question):
    for answer in other_axes(question.model):
        names = question.answered(answer)
        failed = question.failures(names)
        assert failed.keys() == question.failures(names, visible_only=True).keys(), answer

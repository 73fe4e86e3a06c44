"""No upload is ever wrong, in whatever order the things of a term happen.

For a thousand terms: TERMS=1000 pytest tests/grading/test_random_terms.py -k no_upload
"""

import os
from dataclasses import replace

import pytest

from lecturetools.grading import (
    adjustments,
    answers,
    arrivals,
    changes,
    markers,
    points,
    runs,
    score,
    students,
)
from lecturetools.grading.waiting import option
from tests.grading.term import Term, make_courses


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    return make_courses(tmp_path_factory.mktemp("courses"))


@pytest.mark.parametrize("seed", range(int(os.environ.get("TERMS", 8))))
def test_no_upload_is_ever_wrong(seed, tmp_path, courses, monkeypatch):
    Term(seed, tmp_path, courses, monkeypatch).play()


def with_failed_checks_passing(add_up):
    return lambda work, run, *rest: add_up(work, replace(run, losses={}), *rest)


def by_date(known):
    return lambda new, works, names: known(new, [w for w in works if is_current(w, works)], names)


def is_current(work, works):
    return not any(work.file.key in other.file.replaces for other in works)


# Each takes a function of the grader's and gives a faulty one.
FAULTS = {
    "failed checks earn points": (points, "add_up", with_failed_checks_passing),
    "a doubt is final": (runs, "doubts", lambda _: lambda *_: []),
    "an adjustment never runs out": (adjustments, "outdated", lambda _: lambda *_: None),
    "an upgrade runs everyone": (runs, "_is_worth_repeating", lambda _: lambda *_: True),
    "an old download is news": (arrivals, "_known", by_date),
    "a choice never runs out": (students, "option", lambda _: lambda *a: option(*a[:2])),
    "text at the end is ignored": (answers, "_pieces", lambda _: lambda cells, _: cells[:1]),
    "a PDF is ignored": (students.Student, "attachments", lambda _: ()),
    "any of two marks counts": (markers, "_disagree", lambda _: lambda *_: False),
    "the later mark wins": (markers.Entry, "overrides", lambda _: lambda a, b: a.time > b.time),
    "an excusal is overwritten": (score, "_site_waits", lambda _: lambda _: []),
    "changes go unlisted": (changes, "find_changes", lambda _: lambda *_: []),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_the_terms_catch_a_planted_fault(fault, tmp_path, courses, monkeypatch):
    home, name, spoil = FAULTS[fault]
    monkeypatch.setattr(home, name, spoil(getattr(home, name)))
    with pytest.raises(AssertionError, match="seed"):
        for seed in range(100):
            (tmp_path / str(seed)).mkdir()
            Term(seed, tmp_path / str(seed), courses, monkeypatch).play()

"""What the written questions and their marking guides say of the experiments, for every id."""

import numpy as np
import pytest

import lecturelib as ll
from instructor.tests.questions import BY_NAME, run

pytestmark = pytest.mark.slow


def results(question, answer):
    for picks, names in question.every_draw():
        run(answer, names)
        assert question.failures(names) == {}, picks
        yield names


def test_the_widest_margin_lowers_the_entropy():
    question = BY_NAME["hw2-q6"]
    for names in results(question, question.model):
        assert names["q6_entropies"][5] < names["q6_entropies"][0] - 0.1


def test_heavy_chinstraps_draw_the_other_centers_and_lose_membership():
    question = BY_NAME["hw3-q7"]
    (stopped_as_stated,) = question.answers("RIGHT").values()
    for names in results(question, stopped_as_stated):
        assert names["q7_memberships"][2] < names["q7_memberships"][0] - 0.1
    names = question.answered(question.model)
    before, after = (
        np.linalg.norm(centers[[0, 2]] - names["q7_start"][1], axis=1)
        for centers in (names["q7_start"], names["fuzzy"].centers)
    )
    assert (after < before - 0.3).all()


def test_each_rule_fails_the_experiments_that_the_guide_names():
    question = BY_NAME["hw4-q8"]
    for names in results(question, question.model):
        gaps = np.array([names[variable] for variable in question.variables])
        assert (gaps > 0.01).tolist() == [[0, 1, 0], [1, 1, 0], [0, 0, 1]]


def test_the_middle_weight_moves_the_centers_and_keeps_the_sizes():
    question = BY_NAME["hw3-q7"]
    points, chinstrap, start, _ = question.start()["q7_data"]()
    plain = ll.k_means(points, 3, init=start, tol=0)
    heavy = ll.k_means(points.repeat(np.where(chinstrap, 8, 1), axis=0), 3, init=start, tol=0)
    assert not np.allclose(heavy.centers, plain.centers)
    assert np.bincount(heavy.predict(points)).tolist() == np.bincount(plain.labels).tolist()


def test_the_two_merges_that_homework_2_gives_as_examples():
    counts = [(2, 6), (1, 3), (3, 1), (2 + 1, 6 + 3), (2 + 3, 6 + 1)]
    assert [round(ll.entropy_of_counts(row), 3) for row in counts] == [0.811] * 4 + [0.980]

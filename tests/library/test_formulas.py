"""The lessons' formulas are the code that runs, for data of any size."""

import cProfile
import pstats

import numpy as np
import pytest

import lecturelib as ll
from lecturelib import cores
from lecturelib.assignment import CRISP, Power, Soft
from lecturelib.clustering import alternate

POINTS = np.random.default_rng(0).normal(size=(60, 2))


def functions_run_by(call):
    with cProfile.Profile() as profile:
        call()
    return set(pstats.Stats(profile).get_stats_profile().func_profiles)


@pytest.mark.parametrize("copies", [1, 1000])
@pytest.mark.parametrize("p", [1.7, 2])
def test_a_fit_runs_the_two_updates_of_lesson_05(copies, p):
    points = POINTS.repeat(copies, axis=0)
    ran = functions_run_by(lambda: ll.fuzzy_c_means(points, 3, p=p, init=POINTS[:3], max_iter=2))
    assert {"assign_and_average", "squared_distances", "best_memberships", "f"} <= ran


@pytest.mark.parametrize("climb", [ll.hill_climb, ll.hill_climb_many])
def test_a_climb_runs_the_round_of_lesson_08(climb):
    ran = functions_run_by(lambda: climb(sum, [0.5], bounds=[(0, 1)], seed=0))
    assert {"one_round", "random_neighbors"} <= ran


@pytest.mark.parametrize("score", [ll.clustering_entropy, ll.cluster_table])
def test_both_ways_to_the_entropy_run_the_formula_of_lesson_02(score):
    ran = functions_run_by(lambda: score("aab", "xyy", outlier=None))
    assert {"cluster_entropies", "weighted_by_size"} <= ran


@pytest.mark.parametrize("p", [1.2, 2, 7, 50, 51, 300])
def test_one_iteration_equals_the_lessons_lines(p):
    start = POINTS[:3] + 0.3
    v = ((POINTS[:, None] - start) ** 2).sum(axis=2)
    shares = v ** (-1 / (p - 1))
    weights = (shares / shares.sum(axis=1, keepdims=True)).T ** p
    found = ll.fuzzy_c_means(POINTS, 3, p=p, init=start, max_iter=1)
    assert found.centers == pytest.approx(weights @ POINTS / weights.sum(axis=1, keepdims=True))
    assert found.start.objective == pytest.approx((weights * v.T).sum(), rel=1e-9, abs=0)


@pytest.mark.parametrize("rule", [CRISP, Power(1.7), Soft(0.5)])
@pytest.mark.parametrize("most_distances", [64, 50_000])
@np.errstate(all="ignore")
def test_starts_in_a_stack_move_as_they_do_alone(rule, most_distances, monkeypatch):
    monkeypatch.setattr(cores, "MOST_DISTANCES", most_distances)
    blocks = cores.in_blocks(POINTS.repeat(3, axis=0), 3)
    with_an_empty_cluster = [POINTS[0], POINTS[1], [900, 900]]
    starts = np.array([POINTS[3:6], with_an_empty_cluster, POINTS[6:9]])
    together = alternate(blocks, starts, rule, max_iter=2, tol=0)
    for i, start in enumerate(starts):
        alone = alternate(blocks, start, rule, max_iter=2, tol=0)
        assert together.path[:, i] == pytest.approx(alone.path)
        assert together.objectives[:, i] == pytest.approx(alone.objectives)

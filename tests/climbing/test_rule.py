"""The slides' rule and the published values."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize

import lecturelib as ll
from lecturelib import climbing
from lecturelib.landscapes import crowding, eggholder, slides
from lecturelib.neighborhoods import ball, box, gaussian, shrinking

CUBE = [(0, 1)] * 3
NEIGHBORHOODS = [box, ball, gaussian, shrinking]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=15)


def by_the_slides(f, start, samples, radius, rng):
    """The rule in scalar Python, sharing nothing with the library."""
    path, evaluations = [tuple(start)], 1
    while True:
        neighbors = [
            tuple(min(1, max(0, x + rng.uniform(-radius, radius))) for x in path[-1])
            for _ in range(samples)
        ]
        evaluations += samples
        best = max(neighbors, key=f)
        if not f(best) > f(path[-1]):
            return path, evaluations
        path.append(best)


@pytest.mark.slow
@seeded
@given(
    start=st.tuples(*[st.floats(0, 1)] * 3),
    samples=st.integers(1, 60),
    radius=st.floats(0.02, 2),
    seed=st.integers(0, 2**32),
)
def test_a_climb_follows_the_slides_draw_for_draw(start, samples, radius, seed):
    path, evaluations = by_the_slides(slides, start, samples, radius, np.random.default_rng(seed))
    options = {"bounds": CUBE, "samples": samples, "radius": radius, "seed": seed}
    one = ll.hill_climb(slides, start, **options)
    many = ll.hill_climb_many(slides, [start], **options)
    np.testing.assert_allclose(one.path, path, rtol=0, atol=1e-12)
    assert one.evaluations == many.evaluations[0] == evaluations
    assert one.best.tolist() == many.best[0].tolist()


@pytest.mark.slow
@seeded
@given(
    seed=st.integers(0, 2**32),
    d=st.integers(1, 6),
    samples=st.integers(1, 20),
    radius=st.floats(0.01, 10),
    maximize=st.booleans(),
    neighborhood=st.sampled_from(NEIGHBORHOODS),
)
def test_a_climb_stays_in_bounds_and_only_improves(
    seed, d, samples, radius, maximize, neighborhood
):
    rng = np.random.default_rng(seed)
    low, high = np.sort(rng.normal(size=(2, d)), axis=0)
    weights, starts, seen = rng.normal(size=d), rng.uniform(low, high, (7, d)), []

    def f(point):
        seen.append(point.T.reshape(-1, d))
        return np.sin(3 * weights @ point)

    sign = 1 if maximize else -1
    options = dict(samples=samples, radius=radius, maximize=maximize, neighborhood=neighborhood)
    options.update(bounds=np.c_[low, high], max_steps=40, seed=seed)
    one = ll.hill_climb(f, starts[0], **options)
    many = ll.hill_climb_many(f, starts, **options)

    given_to_f = np.concatenate(seen)
    assert ((low <= given_to_f) & (given_to_f <= high)).all()
    # One point checks the batch in the first round, and one in a later round that stops them all.
    stopped_later = many.evaluations.max() > 1 + samples and "max_steps" not in many.stop_reason
    assert len(given_to_f) == one.evaluations + many.evaluations.sum() + 1 + stopped_later
    assert (sign * np.diff(one.values) > 0).all()
    assert sign * one.value == pytest.approx((sign * f(given_to_f[: one.evaluations].T)).max())
    assert (one.path[0] == starts[0]).all() and (one.path[-1] == one.best).all()
    np.testing.assert_allclose(one.values, f(one.path.T), atol=1e-12)
    np.testing.assert_allclose(many.value, f(many.best.T), atol=1e-12)
    assert (sign * many.value >= sign * f(starts.T) - 1e-12).all()


@pytest.mark.parametrize(
    ("corner", "value"), [([0, 1, 1], 0.672), ([0, 1, 0], 0.288), ([1, 0, 0], 0.192)]
)
def test_the_peaks_of_the_slides_function(climb, corner, value):
    end = climb(slides, np.clip(corner, 0.1, 0.9), bounds=CUBE)
    assert end.best.tolist() == corner
    assert end.value == pytest.approx(value)


@pytest.mark.slow
@pytest.mark.parametrize(("f", "maximum"), [(slides, 0.672), (eggholder, 959.6407)])
def test_no_point_of_a_grid_beats_the_stated_maximum(f, maximum):
    ticks = round(1e6 ** (1 / len(f.bounds)))
    grid = np.meshgrid(*[np.linspace(low, high, ticks) for low, high in f.bounds])
    assert f.maximum == pytest.approx(maximum, abs=1e-4)
    assert 0.999 * f.maximum < f(grid).max() <= f.maximum


@pytest.mark.slow
def test_scipy_finds_the_stated_maximum_of_the_penguins():
    best = optimize.brute(lambda point: -crowding(point), crowding.bounds, Ns=30)
    assert crowding(best) == pytest.approx(crowding.maximum, abs=1e-4)


@pytest.mark.slow
def test_the_slides_climber_from_20000_starts():
    rng = np.random.default_rng(0)
    climbs = ll.hill_climb_many(slides, rng.random((20_000, 3)), bounds=CUBE, seed=rng)
    assert np.isclose(climbs.value, 0.672, atol=5e-4).mean() == pytest.approx(0.185, abs=0.006)
    assert np.isclose(climbs.value, 0.288, atol=5e-4).mean() == pytest.approx(0.5, abs=0.015)
    assert climbs.evaluations.mean() == pytest.approx(800, abs=15)


def test_minimizing_mirrors_maximizing(climb):
    up = climb(slides, [0.4, 0.7, 0.9], bounds=CUBE)
    down = climb(lambda point: -slides(point), [0.4, 0.7, 0.9], bounds=CUBE, maximize=False)
    assert (down.best == up.best).all()
    assert (down.value, down.evaluations) == (-up.value, up.evaluations)


@pytest.mark.slow
@pytest.mark.parametrize("neighborhood", NEIGHBORHOODS)
def test_the_size_of_a_group_changes_no_result(monkeypatch, neighborhood):
    starts = np.random.default_rng(0).random((40, 3))
    run = partial(ll.hill_climb_many, slides, starts, bounds=CUBE, neighborhood=neighborhood)
    together = run(seed=1)
    monkeypatch.setattr(climbing, "GROUP", 1)
    apart = run(seed=1)
    assert (apart.best == together.best).all()
    assert (apart.evaluations == together.evaluations).all()


def test_climbs_from_one_start_are_independent():
    climbs = ll.hill_climb_many(slides, [[0.5] * 3] * 30, bounds=CUBE, max_steps=1, seed=0)
    assert len(set(climbs.value)) == 30


@pytest.mark.slow
def test_memory_does_not_hold_every_neighbor_at_once():
    starts = np.random.default_rng(0).random((100_000, 3))
    tracemalloc.start()
    ll.hill_climb_many(slides, starts, bounds=CUBE, max_steps=1, seed=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * starts.nbytes  # the neighbors of one round would take 50 times


@pytest.mark.slow
@pytest.mark.parametrize("neighborhood", [box, ball, gaussian])
def test_a_climb_over_the_39_coordinates_of_three_centers(neighborhood):
    rng = np.random.default_rng(0)
    groups = rng.normal(size=(3, 20, 13)) + 4 * np.eye(3, 13)[:, None]
    points = groups.reshape(60, 13)

    def objective(centers):
        return ((points - centers.reshape(3, 1, 13)) ** 2).sum(axis=2).min(axis=0).sum()

    options = {"bounds": [(-10, 10)] * 39, "maximize": False, "neighborhood": neighborhood}
    end = ll.hill_climb(objective, groups[:, 0].ravel(), radius=0.1, seed=0, **options)
    assert end.stop_reason == "no better neighbor"
    assert end.value < 1.05 * objective(groups.mean(axis=1))


def test_results_display_briefly_and_say_when_they_were_cut_short():
    one = ll.hill_climb(sum, [0] * 39, bounds=[(0, 1)] * 39, max_steps=2, seed=0)
    assert "stop_reason='max_steps'" in repr(one) and len(repr(one)) < 200
    starts = [[0, 1, 1], [0.5, 0.9, 0.9]]
    assert "1 cut short" in repr(ll.hill_climb_many(slides, starts, bounds=CUBE, max_steps=1))
    assert "cut short" not in repr(ll.hill_climb_many(slides, starts, bounds=CUBE))

import math
import pickle
import re
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
import skfuzzy
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits

import lecturelib as ll

A = np.array([0.0, 1, 10, 11])
OCTAVE = [(2, 12), (4, 9), (7, 13), (11, 5), (12, 7), (14, 4)]
IRIS = ll.datasets.iris().points
WINE = ll.standardize(ll.datasets.wine().points)
METHODS = {
    "k-means": ll.k_means,
    "p = 2": ll.fuzzy_c_means,
    "p = 1.3": partial(ll.fuzzy_c_means, p=1.3),
    "p = 5": partial(ll.fuzzy_c_means, p=5),
    "f": partial(ll.fuzzy_c_means, f=lambda mu: mu**2 / 3 + 2 * mu / 3),
}
SOFT = partial(ll.soft_k_means, temperature=0.005)
every_rule = pytest.mark.parametrize("method", [*METHODS.values(), SOFT], ids=[*METHODS, "soft"])
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


@st.composite
def problems(draw):
    """Random points in general position, and starting centers near some of them."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    k, d = draw(st.integers(2, 4)), draw(st.integers(1, 4))
    points = rng.normal(size=(draw(st.integers(20, 60)), d))
    return points, points[:k] + rng.normal(0, 1e-3, (k, d))


def squared_distances(points, centers):
    return ((points[:, None] - centers) ** 2).sum(axis=2)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(i, marks=pytest.mark.slow) for i in range(1, 20))]
)
def test_every_seed_finds_the_published_clusterings(seed):
    iris = ll.fuzzy_c_means(IRIS, 3, seed=seed)
    centers = [
        (5.003966, 3.414089, 1.482816, 0.253546),
        (5.888932, 2.761069, 4.363952, 1.397315),
        (6.775011, 3.052382, 5.646782, 2.053547),
    ]
    assert iris.centers == approx(np.array(centers), abs=1e-6)
    assert iris.objective == approx(60.50571, abs=5e-6)
    assert ll.partition_coefficient(iris.memberships) == approx(0.7833975, abs=1e-7)
    assert ll.partition_entropy(iris.memberships, base=math.e) == approx(0.3954916, abs=1e-7)
    assert ll.k_means(IRIS, 3, seed=seed).objective == approx(78.85144)

    demo = ll.fuzzy_c_means(OCTAVE, 2, seed=seed)
    assert demo.centers == approx(np.array([(4.2023, 11.2805), (12.2859, 5.3691)]), abs=5e-5)
    assert demo.objective == approx(28.757460, abs=5e-7)
    assert ll.partition_coefficient(demo.memberships) == approx(0.909483, abs=5e-7)
    assert ll.xie_beni(OCTAVE, demo.centers, demo.memberships) == approx(0.047791, abs=5e-7)
    assert ll.fuzzy_c_means(A, 2, seed=seed).centers[:, 0] == approx(
        [0.499811, 10.500189], abs=5e-7
    )


def test_the_collapse_bound_of_yu_cheng_and_huang():
    z = WINE / np.linalg.norm(WINE, axis=1, keepdims=True)
    assert 1 / (1 - 2 * np.linalg.eigvalsh(z.T @ z / len(z))[-1]) == approx(3.5237, abs=5e-5)
    below, above = (
        ll.fuzzy_c_means(WINE, 3, p=p, init=WINE[[0, 80, 160]] / 100) for p in (3.3, 3.8)
    )
    assert np.abs(below.centers).max() > 0.1 and len(below.merged) < 3
    assert "merged" not in repr(ll.fuzzy_c_means(WINE, 3, seed=0))
    assert above.merged == [(0, 1), (0, 2), (1, 2)] and "Centers merged" in repr(above)
    assert above.centers == approx(0, abs=1e-4)


@every_rule
@pytest.mark.parametrize(
    "points", [np.repeat(np.eye(10), 2, axis=0), np.tile(np.eye(10) / 3 + 0.1, (3, 1))]
)
def test_no_start_collapses_on_equidistant_points(method, points):
    result = method(points, 10, seed=0)
    assert result.centers == approx(
        points[np.unique(result.labels, return_index=True)[1]], abs=1e-3
    )
    assert result.converged and not result.merged


def test_exponents_at_the_extremes():
    assert ll.fuzzy_c_means(A, 2, p=1, seed=0).memberships.tolist() == [
        [1, 0],
        [1, 0],
        [0, 1],
        [0, 1],
    ]
    assert ll.fuzzy_c_means(A, 2, p=1.001, seed=0).centers[:, 0] == approx([0.5, 10.5])
    for points, options in [(A, {"seed": 0}), (A, {"init": [0, 5]}), (IRIS[:, 2], {"seed": 1})]:
        for p in (2000, 1e6):
            result = ll.fuzzy_c_means(points, 2, p=p, max_iter=50, **options)
            assert points.min() <= result.centers.min() < result.centers.max() <= points.max()
            assert result.memberships.sum(axis=1) == approx(1) and result.objective >= 0
    with pytest.raises(ValueError, match="p must be 1 or more.*convex"):
        ll.fuzzy_c_means(A, 2, p=0.5)


def test_p_1_is_k_means():
    crisp, fuzzy = ll.k_means(WINE, 4, seed=3), ll.fuzzy_c_means(WINE, 4, p=1, seed=3)
    assert fuzzy.centers == approx(crisp.centers)
    assert np.array_equal(fuzzy.memberships, np.eye(4)[crisp.labels])


@pytest.mark.slow
@pytest.mark.parametrize("points", [IRIS, WINE], ids=["iris", "wine"])
@pytest.mark.parametrize("p", [8, 30, 100])
def test_no_start_sticks_at_a_large_p(points, p):
    reference = ll.fuzzy_c_means(points, 3, p=p, init=ll.k_means(points, 3, seed=0).centers)
    for seed in range(20 if p == 30 else 3):
        assert (
            ll.fuzzy_c_means(points, 3, p=p, seed=seed).objective / reference.objective < 1 + 1e-9
        )


@every_method
@pytest.mark.parametrize(
    ("offset", "unit"), [(1e10, 1), (-1e15, 1), (0, 1e-90), (0, 1e90), (5e-9, 1e-9)]
)
def test_origin_and_units_change_nothing(method, offset, unit):
    plain, odd = method(A, 2, seed=0), method(A * unit + offset, 2, seed=0)
    assert odd.memberships == approx(plain.memberships, abs=1e-6)
    assert odd.labels.tolist() == [0, 0, 1, 1]
    assert odd.predict(np.array([5, 6, -3]) * unit + offset).tolist() == [0, 1, 0]
    assert "nan" not in repr(odd)


@every_method
@pytest.mark.parametrize("wild", [1e8, -1e20, 1e100])
def test_a_wild_point_does_not_blur_the_rest(method, wild):
    result = method([*A, wild], 3, seed=0)
    assert sorted(result.centers[:, 0], key=abs)[:2] == approx(
        method(A, 2, seed=0).centers[:, 0], abs=1e-3
    )


def test_close_clusters_far_from_the_rest_are_told_apart():
    points = np.concatenate([np.zeros(20), 1e12 + np.arange(9)])
    result = ll.k_means(points, 3, init=[0, 1e12, 1e12 + 0.5])
    assert result.centers[:, 0].tolist() == [0, 1e12 + 1.5, 1e12 + 6] and not result.merged
    with pytest.raises(ValueError, match="another unit"):
        ll.k_means([*A, 1e300], 3, seed=0)


def test_no_digits_are_lost_in_tight_clusters_far_apart():
    rng = np.random.default_rng(0)
    points = np.repeat([[0, 0], [1e6, 2e6], [-3e6, 1e6]], 20, axis=0) + rng.normal(size=(60, 2))
    result = ll.fuzzy_c_means(points, 3, seed=0)
    squared = squared_distances(points, result.centers)
    assert result.memberships == approx(ll.memberships(squared), rel=1e-7, abs=0)
    assert result.objective == approx((result.memberships**2 * squared).sum(), rel=1e-8)


@every_rule
def test_too_few_distinct_points(method):
    for points, k, found in [
        (A, 5, 4),
        ([0, 0, 5, 5], 3, 2),
        ([[0.0, 1], [-0.0, 1]], 2, 1),
        (A, 10**12, 4),
    ]:
        with pytest.raises(ValueError, match=f"k is {k}, but there are only {found} distinct"):
            method(points, k)
    rare = np.append(np.zeros(5000), [1, 2])
    assert method(rare, 3, seed=0).centers[:, 0] == approx([0, 1, 2])
    assert method([7, 7], 1).centers.tolist() == [[7]]


@pytest.mark.parametrize("method", [ll.k_means, METHODS["f"], partial(ll.fuzzy_c_means, p=1.001)])
@pytest.mark.parametrize("init", [[0, 10, 100], [50, 60, 70], [-1e50, 5, 1e50]])
def test_an_emptied_cluster_is_refilled(method, init):
    result = method(A, 3, init=init)
    assert np.isfinite(result.centers).all() and set(result.labels) == {0, 1, 2}
    assert result.converged


def test_equal_starting_centers():
    assert set(ll.k_means(A, 3, init=[5, 5, 5]).labels) == {0, 1, 2}
    assert "only 1 of the 2" in repr(ll.fuzzy_c_means(A, 2, init=[5, 5]))


@every_rule
def test_shapes_and_sizes_that_do_not_fit(method):
    with pytest.raises(ValueError, match=r"shape \(3, 4\).*is \(4, 3\)"):
        method(IRIS, 3, init=IRIS[:3].T)
    with pytest.raises(ValueError, match="another unit"):
        method(A, 2, init=[0, 1e300])
    result = method(IRIS, 3, init=IRIS[:3], max_iter=1)
    with pytest.raises(ValueError, match=r"\(n, 4\), not \(4,\)"):
        result.predict(IRIS[0])
    with pytest.raises(ValueError, match="another unit"):
        result.predict(IRIS * 1e300)


@every_rule
def test_a_seed_repeats_and_the_global_state_is_untouched(method):
    state = pickle.dumps(np.random.get_state())  # noqa: NPY002
    seeds = (0, 0, np.random.default_rng(0), 1, None)
    a, b, c, other, _ = (method(IRIS, 6, restarts=1, max_iter=5, seed=seed) for seed in seeds)
    assert np.array_equal(a.centers, b.centers) and np.array_equal(a.centers, c.centers)
    assert not np.array_equal(a.centers, other.centers)
    assert pickle.dumps(np.random.get_state()) == state  # noqa: NPY002


@pytest.mark.slow
@every_method
def test_rounding_does_not_decide_between_equally_good_restarts(method):
    square = np.array([[0, 0], [0, 1], [1, 0], [1, 1.0]])
    rng = np.random.default_rng(0)
    for seed in range(4):
        plain, nudged = (
            method(x, 2, max_iter=20, seed=seed)
            for x in (square, square + rng.normal(0, 1e-15, (4, 2)))
        )
        assert nudged.centers == approx(plain.centers, abs=1e-6)


@every_rule
@pytest.mark.parametrize("options", [{"init": IRIS[:3] + 0.01}, {"seed": 0}])
def test_history_and_convergence(method, options):
    result = method(IRIS, 3, **options)
    assert result.converged and len(result.history) == result.n_iter >= 1
    assert np.array_equal(result.history[-1].centers, result.centers)
    assert result.history[-1].objective == result.objective <= result.start.objective
    assert np.array_equal(result.predict(IRIS), result.labels)
    assert np.array_equal(result.memberships.argmax(axis=1), result.labels)
    assert "Converged" in repr(result)


@every_rule
def test_a_run_cut_short_says_so(method):
    full, cut = (method(IRIS, 3, init=IRIS[:3] + 0.01, max_iter=n) for n in (1000, 2))
    assert (cut.n_iter, cut.converged) == (2, False) and "Did not converge" in repr(cut)
    assert cut.centers == approx(full.history[1].centers)
    assert method(IRIS, 8, max_iter=1, seed=0).n_iter == 1


def test_tol_0_runs_to_max_iter_or_a_fixed_point():
    assert ll.fuzzy_c_means(IRIS, 3, tol=0, max_iter=50, seed=0).n_iter == 50
    assert ll.k_means(IRIS, 3, tol=0, seed=0).converged


@pytest.mark.parametrize("p", [1.1, 1.5, 2, 3])
def test_centers_that_tremble_in_the_last_digit_have_converged(p):
    assert ll.fuzzy_c_means(IRIS, 3, p=p, tol=0, seed=0).converged
    assert not ll.fuzzy_c_means(IRIS, 3, p=p, tol=0, max_iter=3, seed=0).converged


@pytest.mark.parametrize("p", [1, 1.7, 3])
@pytest.mark.parametrize("max_iter", [2, 1000])
def test_the_best_start_ends_as_one_run_from_it_does(p, max_iter):
    best = ll.fuzzy_c_means(IRIS, 4, p=p, max_iter=max_iter, seed=0)
    again = ll.fuzzy_c_means(IRIS, 4, p=p, max_iter=max_iter, init=best.start.centers)
    assert [s.objective for s in best.history] == pytest.approx(
        [s.objective for s in again.history]
    )
    assert best.converged == again.converged


@pytest.mark.parametrize("p", [1.1, 2, 10])
@pytest.mark.parametrize("unit", [1e-40, 1e-12, 1e-10, 1e11, 1e12, 1e40])
def test_no_unit_makes_a_power_overflow(p, unit):
    start = IRIS[[0, 50, 100]] + 0.1
    plain, scaled = (ll.fuzzy_c_means(IRIS * u, 3, p=p, init=start * u) for u in (1, unit))
    assert scaled.memberships == pytest.approx(plain.memberships, abs=1e-6)


def test_the_result_satisfies_both_updates_under_a_general_f():
    n = 200
    points = np.random.default_rng(0).normal(size=(n, 2)) + np.arange(n)[:, None] % 3 * 5

    def f(mu):
        return 2 * mu**2 + mu

    result = ll.fuzzy_c_means(points, 3, f=f, init=points[:3])
    squared, weights = squared_distances(points, result.centers), f(result.memberships)
    assert np.allclose(result.memberships, ll.memberships(squared, f=f), atol=1e-8)
    assert result.centers == approx(weights.T @ points / weights.sum(axis=0)[:, None], abs=1e-6)
    assert result.objective == approx((weights * squared).sum())


@pytest.mark.slow
def test_a_power_as_f_clusters_like_p():
    by_p = ll.fuzzy_c_means(IRIS, 3, p=2, seed=0)
    for f in (lambda mu: 3 * mu**2, lambda mu: 3 * (mu**3 + mu**2) / (mu + 1)):
        by_f = ll.fuzzy_c_means(IRIS, 3, f=f, seed=0)
        assert by_f.centers == approx(by_p.centers, abs=1e-6)
        assert by_f.objective == approx(3 * by_p.objective)


@pytest.mark.slow
@pytest.mark.parametrize("method", [ll.k_means, ll.fuzzy_c_means])
def test_a_million_points_fit_in_memory(method):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(1_000_000, 3)) + 20 * rng.integers(2, size=(1_000_000, 3))
    tracemalloc.start()
    result = method(points, 8, restarts=1, max_iter=3, seed=0)
    shape = result.memberships.shape
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert shape == (1_000_000, 8) and peak < 400e6
    assert np.array_equal(
        result.labels[-99:], squared_distances(points[-99:], result.centers).argmin(1)
    )


@pytest.mark.slow
@every_rule
@given(problems())
def test_the_objective_never_rises(method, problem):
    points, init = problem
    result = method(points, len(init), init=init, max_iter=10)
    objectives = np.array([step.objective for step in [result.start, *result.history]])
    assert (objectives[1:] <= objectives[:-1] + 1e-8 * abs(objectives[:-1])).all()
    assert result.memberships.sum(axis=1) == approx(1)


@pytest.mark.slow
@given(
    problems(), st.sampled_from(list(METHODS.values())), st.floats(-1e4, 1e4), st.floats(-50, 50)
)
def test_shifting_scaling_and_reordering_change_no_membership(problem, method, shift, power):
    points, init = problem
    plain = method(points, len(init), init=init, max_iter=5)
    points, init = ((x + shift) * 10**power for x in problem)
    moved = method(points[::-1], len(init), init=init, max_iter=5)
    assert moved.memberships[::-1] == approx(plain.memberships, abs=1e-5)


@pytest.mark.slow
@given(problems())
def test_k_means_agrees_with_scikit_learn(problem):
    points, init = problem
    ours = ll.k_means(points, len(init), init=init, tol=0)
    theirs = KMeans(len(init), init=init, n_init=1, tol=0).fit(points)
    assert ours.centers == approx(theirs.cluster_centers_)
    assert ours.objective == approx(theirs.inertia_)
    assert np.array_equal(ours.labels, theirs.labels_)


@pytest.mark.slow
@given(problems(), st.floats(1.3, 4))
def test_fuzzy_c_means_agrees_with_scikit_fuzzy(problem, p):
    points, init = problem
    ours = ll.fuzzy_c_means(points, len(init), p=p, init=init, max_iter=8, tol=0)
    first = ll.memberships(squared_distances(points, init), p=p).T
    centers, mu, *_, coefficient = skfuzzy.cmeans(points.T, len(init), p, 0, 8, init=first)
    assert ours.centers == approx(centers, abs=1e-8)
    assert ours.memberships == approx(mu.T, abs=1e-6)
    assert ll.partition_coefficient(ours.memberships) == approx(coefficient)


def test_soft_k_means_gives_the_derived_values():
    result = ll.soft_k_means(A, 2, temperature=25, seed=0)
    assert result.centers[:, 0] == approx([0.720406, 10.279594], abs=1e-6)
    assert result.objective == approx(-1.121484, abs=1e-6)
    held = ll.soft_k_means([-1, 2], 2, temperature=2, init=[-1, 2], max_iter=1)
    v = squared_distances(np.array([[0.0]]), held.centers)
    assert held.predict_memberships([0]) == approx(np.exp(-v / 2) / np.exp(-v / 2).sum())
    far_apart = ll.soft_k_means([0, 30], 2, temperature=2, seed=0)  # at 14.95, v differs by 3
    assert far_apart.predict_memberships([14.95])[0] == approx([0.817574, 0.182426], abs=1e-6)


@pytest.mark.parametrize(
    ("points", "critical"),
    [(A, 50.5), (ll.standardize(ll.datasets.penguins().points), 5.50751), (WINE, 9.41170)],
)
def test_centers_merge_above_the_critical_temperature(points, critical):
    below, above = (
        ll.soft_k_means(points, 2, temperature=share * critical, restarts=1, seed=0)
        for share in (0.97, 1.03)
    )
    assert not below.merged and above.merged == [(0, 1)] and not above.labels.any()
    assert f"above T = {critical:.3g}" in repr(above)


def test_any_temperature_is_safe():
    for temperature in (0, 5e-324, 1e-30, 1e-3):
        result = ll.soft_k_means(A, 3, temperature=temperature, init=[0, 10, 100])
        assert result.centers.tolist() == ll.k_means(A, 3, init=[0, 10, 100]).centers.tolist()
        assert result.objective == approx(0.5) and result.predict_memberships([1e6]).sum() == 1
    for temperature in (1e30, 1e308):
        result = ll.soft_k_means(A, 2, temperature=temperature, seed=0)
        assert result.centers == approx(5.5) and result.memberships == approx(0.5)
    for temperature in (-1, np.nan, np.inf, "hot"):
        with pytest.raises(ValueError, match="temperature must be"):
            ll.soft_k_means(A, 2, temperature=temperature)


def test_merged_centers_share_one_label_and_the_display_gives_the_bound():
    digits = load_digits().data
    result = ll.fuzzy_c_means(digits, 10, restarts=1, seed=0)
    assert set(result.labels) == set(result.predict(digits[:99] + 0.5)) == {0}
    assert "only 1 of the 10" in repr(result) and "above p = 1.43" in repr(result)


@every_rule
@pytest.mark.parametrize("names", [["x", "y"], [2025, 2026], [0, 1], [("x", "sd"), ("y", "sd")]])
def test_columns_in_another_order_are_refused(method, names):
    frame = pd.DataFrame(OCTAVE, columns=names)
    result, swapped = method(frame, 2, restarts=1, seed=0), frame[names[::-1]]
    both = str(names[::-1]), str(names)
    assert np.array_equal(result.predict_memberships(frame), result.memberships)
    rows = [row for _, row in frame.iterrows()]
    for same in OCTAVE, pd.DataFrame(OCTAVE), frame.set_axis([1, 2], axis=1), rows:
        assert np.array_equal(result.predict(same), result.labels)
    for call in [
        lambda: result.predict(swapped),
        lambda: result.predict([swapped.iloc[0]]),
        lambda: result.predict_memberships(swapped),
        lambda: method(frame, 2, init=swapped[:2]),
        lambda: ll.xie_beni(frame, swapped[:2], result.memberships),
    ]:
        with pytest.raises(ValueError, match=".*".join(map(re.escape, both))):
            call()


@pytest.mark.parametrize("unit", [1, 0.001])
@pytest.mark.parametrize("far", [1, 6, 20])
def test_a_wild_center_does_not_round_the_others_away(far, unit):
    shown = repr(ll.k_means(unit * np.array([0, 1, 2, 10, 11, 12, *[99999] * far]), 3, seed=0))
    assert all(f"center ({unit * x:g})" in shown for x in (1, 11, 99999))


def test_a_cluster_of_one_is_shown_to_the_same_digits():
    points = ll.standardize([[1, 1], [2, 1], [4, 3], [5, 4]])
    assert "size 1, center (0.632, 0.577)" in repr(ll.k_means(points, 3, seed=0))
    assert "center (7.3)" in repr(ll.k_means(np.float32([1, 2, 7.3]), 2, seed=0))


def test_a_result_does_not_change_with_the_input():
    points = A.copy()
    result = ll.fuzzy_c_means(points, 2, seed=0)
    points[:] = 0
    assert result.labels.tolist() == [0, 0, 1, 1]


def test_a_column_that_is_constant_but_for_rounding_becomes_0():
    z = ll.standardize([[0.3, 1, 1e-200], [0.1 + 0.2, 1 + 1e-10, 2e-200]])
    assert z.tolist() == [[0, -1, -1], [0, 1, 1]]


def test_so_does_one_rounded_in_float32():
    x = ll.datasets.penguins().points.astype(np.float32)
    ones = (x / x.sum(axis=1, keepdims=True)).sum(axis=1)
    assert np.ptp(ones) > 0 and not ll.standardize(np.c_[x, ones])[:, -1].any()
    frame = pd.DataFrame(
        {"float32": ones, "float64": ones.astype(float), "real": 1 + x[:, 0] / 1e6}
    )
    assert ll.standardize(frame).std(axis=0) == approx([0, 1, 1])


def test_so_does_what_rounding_leaves_of_a_difference():
    a, b = np.random.default_rng(0).uniform(0, 100, (2, 999)).round(1)
    for column in [0, 0.1 + 0.2 - 0.3], (a + b).round(1) - a - b, np.diff(np.arange(0, 100, 0.1)):
        assert np.ptp(column) > 0 and not ll.standardize(column).any()
    for unit in 1e-9, 1e-12, 1.6e-19:
        assert ll.standardize(unit * np.array([0, 2])).tolist() == [-1, 1]

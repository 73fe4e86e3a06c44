"""Every kind of hard input that can reach a climb, through every way of calling one."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import lecturelib as ll
from lecturelib.landscapes import slides

pytestmark = pytest.mark.filterwarnings("error")

CUBE = [(0, 1)] * 3
START = [0.25, 0.75, 0.5]


def same(one, other):
    return (one.best == other.best).all() and one.evaluations == other.evaluations


def test_a_seed_repeats_the_climb_and_the_global_state_is_untouched(climb):
    before = np.random.get_state()  # noqa: NPY002
    options = {"bounds": CUBE, "max_steps": 2}
    first = climb(slides, START, seed=7, **options)
    assert same(first, climb(slides, START, seed=np.int8(7), **options))
    assert same(first, climb(slides, START, seed=np.random.default_rng(7), **options))
    assert not same(first, climb(slides, START, seed=None, **options))
    np.testing.assert_equal(np.random.get_state(), before)  # noqa: NPY002


@pytest.mark.parametrize(
    "f",
    [
        lambda p: 0 * p[0] + 3,
        lambda p: np.floor(p[0]),
        lambda p: p[0] > 2,
        lambda p: 0 * p[0] - np.inf,
    ],
)
@pytest.mark.parametrize("maximize", [True, False])
def test_a_plateau_stops_after_one_round(climb, f, maximize):
    end = climb(f, START, bounds=CUBE, samples=9, maximize=maximize, max_steps=1)
    assert (end.best.tolist(), end.evaluations) == (START, 10)
    assert end.stop_reason == "no better neighbor"


@pytest.mark.parametrize("max_steps", [0, 1, 30])
def test_a_climb_with_no_end_is_cut_and_says_so(climb, max_steps):
    end = climb(sum, [0, 0], bounds=[(-np.inf, np.inf), (0, math.inf)], max_steps=max_steps)
    assert (end.stop_reason, end.evaluations) == ("max_steps", 1 + 50 * max_steps)


def test_each_climb_has_its_own_stop_reason():
    climbs = ll.hill_climb_many(sum, [1, 0, 0.999], bounds=[(0, 1)], max_steps=3, seed=0)
    assert climbs.stop_reason.tolist() == ["no better neighbor", "max_steps", "no better neighbor"]
    assert climbs.evaluations.tolist() == [51, 151, 101]


@pytest.mark.parametrize(
    "f",
    [
        lambda p: np.sqrt(p[0] - 0.3),
        lambda p: (p[0] - 0.25) / (p[0] - 0.25),
        lambda p: p,
        lambda p: (p[0], p[1]),
        lambda p: None,
        lambda p: p[0] + 1j,
        lambda p: p[0].astype(str),
        lambda p: p[0] + pd.NA,
    ],
)
def test_an_objective_that_gives_no_number_is_reported_with_the_point(climb, f):
    with pytest.raises(ValueError, match=r"f returned .*\[0.25, 0.75, 0.5\]"):
        climb(f, START, bounds=CUBE)


def test_a_nan_far_into_the_climb_is_reported_with_its_own_point(climb):
    with pytest.raises(ValueError, match=r"f returned nan at the point \[1.0\]"):
        climb(lambda p: np.where(p[0] < 1, p[0], np.nan), [0], bounds=[(0, 1)])


def test_an_array_at_only_some_points_is_reported():
    with pytest.raises(ValueError, match=r"f returned \[1, 2\] at the point \[1.0\]"):
        ll.hill_climb(lambda p: p[0] if p[0] < 1 else [1, 2], [0], bounds=[(0, 1)], seed=0)


def test_an_error_inside_f_is_kept_and_says_how_f_is_called(climb):
    with pytest.raises(TypeError, match="f gets .* point"):
        climb(lambda x, y, z: x, START, bounds=CUBE)


@pytest.mark.parametrize("starts", [[0.1], [0.1, 0.5, 0.9], [0.5] * 3])
def test_a_function_that_mixes_the_batch_is_refused(starts):
    for f in (lambda x: np.sin(5 * x[0]) - np.sum(x**2), lambda x: x[0] - x.mean()):
        with pytest.raises(ValueError, match="axis=0"):
            ll.hill_climb_many(f, starts, bounds=[(0, 1)], seed=0)
        with pytest.raises(ValueError, match="axis=0"):
            ll.hill_climb(f, starts[0], bounds=[(0, 1)], vectorized=True, seed=0)
    climbs = ll.hill_climb_many(
        lambda x: np.sin(5 * x[0]) - np.sum(x**2, axis=0), starts, bounds=[(0, 1)], seed=0
    )
    assert climbs.value.max() == pytest.approx(0.909, abs=1e-3)


def test_mixing_is_found_under_noise_and_where_it_stops_the_climbs():
    rng = np.random.default_rng(0)
    for f in [
        lambda x: x[0] - np.sum(x**2) + rng.normal(0, 0.01, x.shape[1]),
        lambda x: x[0] + x[1] - 10 * np.any(x > 0.9),
        lambda x: x[0] + x[1] - (np.inf if np.any(x > 0.9) else 0),
    ]:
        with pytest.raises(ValueError, match="axis=0"):
            ll.hill_climb_many(f, rng.uniform(0, 0.5, (20, 2)), bounds=[(0, 1)] * 2, seed=0)


def test_rounding_at_the_top_is_not_taken_for_mixing():
    def f(x):  # A matrix product, here in float32, rounds one column otherwise than many.
        return -(x[0] ** 2) + 1e-8 * (x.shape[1] == 1)

    def leap(radius, shape, step, rng):
        return np.full(shape, 1e-9 if step else -0.5)

    climbs = ll.hill_climb_many(f, [0.5], bounds=[(-1, 1)], neighborhood=leap)
    assert climbs.best.tolist() == [[0]]


def test_a_random_function_is_not_taken_for_one_that_mixes():
    rng = np.random.default_rng(0)
    for f in [lambda x: x[0] + rng.normal(), lambda x: rng.integers(2, size=x.shape[1])] * 50:
        ll.hill_climb_many(f, [0.1], bounds=[(0, 1)], samples=2, max_steps=1, seed=0)
    climbs = ll.hill_climb_many(
        lambda x: x[0] + rng.normal(0, 1e-3, x.shape[1]), [0.1], bounds=[(0, 1)], seed=0
    )
    assert climbs.best[0] > 0.9


@pytest.mark.parametrize(
    "f",
    [lambda p: math.sin(p[0]), lambda p: np.sum(p**2), lambda p: max(p[0], 0.5), np.linalg.norm],
)
def test_a_function_of_one_point_is_not_taken_for_a_vectorized_one(f):
    with pytest.raises((TypeError, ValueError), match="vectorized=False"):
        ll.hill_climb_many(f, [START] * 3, bounds=CUBE)


def test_an_objective_that_changes_its_argument_harms_nothing(climb):
    def vandal(point):
        value = slides(point)
        point[...] = 99
        return value

    assert same(climb(vandal, START, bounds=CUBE), climb(slides, START, bounds=CUBE))
    paths = [ll.hill_climb(f, START, bounds=CUBE, seed=0).path for f in (vandal, slides)]
    np.testing.assert_array_equal(*paths)


def test_an_infinite_value_forbids_a_point(climb):
    end = climb(lambda p: np.where(p[0] < 0.5, p[0], -np.inf), [0], bounds=[(0, 1)])
    assert 0.49 < end.value < 0.5


@pytest.mark.parametrize("kind", [Fraction, Decimal, np.float32, np.array, lambda x: int(1e6 * x)])
def test_f_may_return_any_kind_of_number(kind):
    end = ll.hill_climb(lambda p: kind(p[0]), [0], bounds=[(0, 1)], seed=0)
    assert end.best == [1] and type(end.value) is float


def test_one_coordinate_needs_no_brackets(climb):
    end = climb(lambda x: -((x - 0.3) ** 2), 0.9, bounds=(0, 1))
    assert end.best == pytest.approx([0.3], abs=0.01)


@pytest.mark.parametrize(
    "start",
    [
        (0, 1, 0),
        [Fraction(0), Fraction(1), Fraction(0)],
        np.array([False, True, False]),
        np.array([0, 1, 0], dtype=np.uint8),
        np.array([0, 1, 0], dtype=np.float32),
        pd.Series([0, 1, 0], index=list("xyz")),
    ],
)
def test_narrow_types_give_the_float64_climb(climb, start):
    bounds = np.array([(-1, 2)] * 3, dtype=np.int8)
    expected = climb(slides, [0.0, 1.0, 0.0], bounds=[(-1.0, 2.0)] * 3, max_steps=3)
    end = climb(slides, start, bounds=bounds, radius=Fraction(1, 20), samples=50.0, max_steps=3)
    assert same(end, expected)


def test_the_starts_are_never_changed():
    starts = np.array([START, START])
    ll.hill_climb(slides, starts[0], bounds=CUBE)
    ll.hill_climb_many(slides, starts, bounds=CUBE)
    ll.hill_climb_many(slides, pd.DataFrame(starts, copy=False), bounds=CUBE)
    assert starts.tolist() == [START, START]


def test_a_shift_and_odd_units_change_nothing(climb):
    shift, unit = np.array([1e6, 0, -3]), np.array([1, 1e-9, 1e9])
    expected = climb(slides, START, bounds=CUBE, max_steps=3)
    end = climb(
        lambda p: slides(((p.T - shift) / unit).T),
        shift + unit * START,
        bounds=np.c_[shift, shift + unit],
        radius=0.05 * unit,
        max_steps=3,
    )
    np.testing.assert_allclose((end.best - shift) / unit, expected.best, atol=1e-8)


def test_equal_bounds_hold_a_coordinate_still(climb):
    end = climb(slides, START, bounds=[(0, 1), (0, 1), (0.5, 0.5)])
    assert end.best == pytest.approx([0, 0.5, 0.5], abs=0.01) and end.best[2] == 0.5


@pytest.mark.parametrize(
    ("start", "options", "message"),
    [
        ([0.5, 1.5, 0.5], {}, "outside the bounds: its coordinate 1 is 1.5, not from 0.0 up to 1"),
        ([-1e-12, 0, 0], {}, "coordinate 0 is -1e-12"),
        ([0.5, np.nan, 0.5], {}, "missing value, nan, at .* 1"),
        ([0.5, 0.5, None], {}, "missing value, None, at .* 2"),
        ([pd.NA, 0.5, 0.5], {}, "missing value, <NA>, at .* 0"),
        ([np.inf, 0.5, 0.5], {}, "inf, at .* 0"),
        ([0.5, "0,5", 0.5], {}, "text, '0,5', at .* 1"),
        ([], {}, "empty"),
        ([0.5, 0.5], {}, r"2,?\) and bounds has shape \(3, 2\)"),
        ([START, START], {}, r"shape is \(.*2, 3\)"),
        (START, {"bounds": [(0, 1), (1, 0), (0, 1)]}, "not from 1.0 up to 0.0"),
        (START, {"bounds": (0, 1)}, r"bounds has shape \(1, 2\)"),
        (START, {"bounds": [(0, 0, 0), (1, 1, 1)]}, r"bounds has shape \(2, 3\)"),
        (START, {"bounds": [(0, 1), (0, 1), (0,)]}, r"row 2 has shape \(1,\)"),
        (START, {"bounds": [(0, 1), (0, np.nan), (0, 1)]}, "nan, at row 1, column 1"),
        (START, {"bounds": [(0, None)] * 3}, "None, at row 0, column 1"),
        (START, {"bounds": []}, "bounds .* not empty"),
        (START, {"bounds": None}, "bounds .* None"),
        (START, {"samples": 0}, "samples .* 0"),
        (START, {"samples": -5}, "samples .* -5"),
        (START, {"samples": 2.5}, "samples .* 2.5"),
        (START, {"samples": "50"}, "samples .* '50'"),
        (START, {"samples": 10**12}, "at most 10,000,000"),
        (START, {"radius": 0}, "radius must be above 0"),
        (START, {"radius": [0.1, -0.1, 0.1]}, "radius must be above 0"),
        (START, {"radius": 1e308}, "radius"),
        (START, {"radius": np.nan}, "radius .* nan"),
        (START, {"radius": "0,05"}, "radius .* '0,05'"),
        (START, {"radius": [0.1, 0.1]}, "one number or 3"),
        (START, {"max_steps": -1}, "max_steps .* -1"),
        (START, {"maximize": "False"}, "maximize .* True or False"),
        (START, {"vectorized": None}, "vectorized True or False"),
        (START, {"seed": 0.5}, "seed .* 0.5"),
    ],
)
def test_a_bad_search_is_explained(climb, start, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        climb(slides, start, **{"bounds": CUBE, **options})


def test_a_value_in_place_of_f_is_explained(climb):
    with pytest.raises(TypeError, match="f must be a function"):
        climb(slides(START), START, bounds=CUBE)


@pytest.mark.parametrize(
    ("starts", "message"),
    [
        ([START, START, [0, 0, 2]], r"The start \[0.0, 0.0, 2.0\]"),
        ([START, [0, 0]], r"row 1 has shape \(2,\)"),
        (np.zeros((3, 10)), "one start in each row"),
        (pd.DataFrame({"x": [0, 0], "y": [0, None], "z": [0, 0]}), "row 1, column 'y'"),
    ],
)
def test_a_bad_start_among_many_is_found(starts, message):
    with pytest.raises(ValueError, match=message):
        ll.hill_climb_many(slides, starts, bounds=CUBE)

"""The review's problems: their answers, their worked arithmetic, and a student's run of them."""

import math
import re

import numpy as np
import pytest

import lecturelib as ll
from lecturelib.show.exercises import compare
from lecturelib.show.review import Practice, climbing, clustering, scores, weights
from lecturelib.show.review.practice import LESSON_OF, draw

each_kind = pytest.mark.parametrize("kind", LESSON_OF, ids=lambda kind: kind.__name__)


def problems(kind):
    return [draw(kind, np.random.default_rng(seed)) for seed in range(40)]


def given(problem):
    """The numbers that a student reads in the question."""
    return np.array(re.findall(r"-?\d+(?:\.\d+)?", re.sub(r",(?=\d)", "", problem.question)), float)


def table_labels(problem):
    """The cluster and the class of each point that the question's table counts."""
    rows = re.findall(r"(?m)^\| (\d) \| (.*) \|$", problem.question)
    pairs = [
        (int(cluster), column)
        for cluster, counts in rows
        for column, count in enumerate(counts.split("|"))
        for _ in range(int(count))
    ]
    return np.transpose(pairs)


def variance(problem):
    values = given(problem)[[1, 2, 4, 5, 6]]
    ddof = int("sample" in problem.question)
    return ll.clustering_variance([1, 1, 2, 2, 2], values, outlier=None, ddof=ddof)


def k_means_round(problem):
    points, centers = np.split(given(problem), [5])
    distances = abs(points[:, None] - centers)
    assert (distances[:, 0] != distances[:, 1]).all()
    labels = distances.argmin(axis=1)
    objective = 5 * ll.clustering_variance(labels, points, outlier=None, ddof=0)
    return [points[labels == 0].mean(), points[labels == 1].mean(), objective]


def membership(problem):
    first, second, p = given(problem)
    mu = np.linspace(0, 1, 100_001)
    return mu[np.argmin(mu**p * first + (1 - mu) ** p * second)]


def soft_membership(problem):
    first, second, temperature = given(problem)
    mu = np.linspace(0, 1, 100_001)[1:-1]
    entropy = -mu * np.log(mu) - (1 - mu) * np.log(1 - mu)
    return mu[np.argmin(mu * first + (1 - mu) * second - temperature * entropy)]


def elasticity(problem):
    a, power, mu = given(problem)
    near = mu * np.array([1, 1 + 1e-7])
    return np.diff(np.log(a * near + near**power)).item() / 1e-7


def cauchy(problem):
    _, known, value, m, n = given(problem)
    return value / known * m / n


def climb(problem):
    width, low, high, start, *offsets = given(problem)
    rounds = np.reshape(offsets, (3, 3, 1))
    result = ll.hill_climb(
        lambda point: point[0] * (width - point[0]),
        [start],
        bounds=[(low, high)],
        samples=3,
        neighborhood=lambda radius, shape, step, rng: rounds[step],
        max_steps=3,
    )
    return [result.best[0], result.evaluations]


def margin(problem):
    trials, successes = given(problem)[:2]
    return 2 * np.std(np.arange(trials) < successes) / math.sqrt(trials)


def restarts(problem):
    cost, rate, budget = given(problem)
    return sum(rate * (1 - rate) ** failures for failures in range(int(budget / cost)))


def share_left(problem):
    points = given(problem)[:4]
    return ll.clustering_variance([1, 1, 2, 2], points, outlier=None, ddof=0) / points.var()


SOLVERS = {
    scores.entropy: lambda q: ll.entropy_of_counts(given(q)),
    scores.clustering_entropy: lambda q: ll.clustering_entropy(*table_labels(q), outlier=0),
    scores.purity: lambda q: ll.purity(*table_labels(q), outlier=None),
    scores.clustering_variance: variance,
    scores.share_left: share_left,
    clustering.k_means_round: k_means_round,
    clustering.memberships: membership,
    clustering.fuzzy_center: lambda q: np.average(given(q)[:3], weights=given(q)[3:6] ** 2),
    clustering.soft_memberships: soft_membership,
    clustering.critical_temperature: lambda q: 2 * given(q).var(),
    weights.elasticity: elasticity,
    weights.cauchy: cauchy,
    weights.collapse_bound: lambda q: 1 / (1 - 2 * given(q)[0]),
    climbing.climb: climb,
    climbing.margin: margin,
    climbing.restarts: restarts,
}


@each_kind
def test_the_answer_follows_from_the_text_of_the_question(kind):
    for problem in problems(kind):
        assert problem.answer == pytest.approx(SOLVERS[kind](problem), abs=1e-4), problem.question


def as_python(tex):
    """Translate the little TeX that the steps use."""
    for old, new in [(r"\dfrac", ""), ("}{", ")/("), (r"\times", "*"), (r"\sqrt", "sqrt")]:
        tex = tex.replace(old, new)
    return tex.replace("^", "**").replace("{", "(").replace("}", ")")


WORKED_ELSEWHERE = {scores.entropy, scores.clustering_entropy, scores.clustering_variance}


@pytest.mark.parametrize("kind", [kind for kind in LESSON_OF if kind not in WORKED_ELSEWHERE])
def test_each_line_of_arithmetic_is_true_and_the_last_gives_the_answer(kind):
    for problem in problems(kind):
        names = {"e": math.e, "sqrt": math.sqrt}
        lines = [step.strip("$") for step in problem.steps if re.fullmatch(r"\$[^$]*\$", step)]
        for line in lines:
            name, *_, arithmetic, result = re.split(r" (?:=|\\approx) ", line)
            names[name] = eval(as_python(arithmetic), names)
            assert names[name] == pytest.approx(float(result), abs=5.1e-5), line
        assert names[name] == pytest.approx(np.ravel(problem.answer)[-1])


@each_kind
def test_three_decimals_are_right_and_each_known_mistake_is_not(kind):
    for problem in problems(kind):
        assert compare(np.round(problem.answer, 3), problem.answer).status == "Right"
        for wrong in problem.mistakes.values():
            assert compare(wrong, problem.answer, problem.mistakes).message in problem.mistakes


@each_kind
def test_the_numbers_vary(kind):
    assert len({problem.question for problem in problems(kind)}) >= 15


def test_the_first_problem_is_fixed_and_the_later_ones_are_not():
    runs = []
    for practice in Practice(), Practice():
        runs.append([practice.new_problem().text for _ in range(16)])
    assert runs[0][0] == runs[1][0]
    assert runs[0][1:] != runs[1][1:]


def test_every_kind_comes_once_before_any_comes_again():
    practice = Practice(lessons=[4, 5])
    for _ in range(3):
        lessons = []
        for _ in range(3):
            practice.new_problem()
            lessons += re.findall(r"lesson (\d\d)", practice.solution().text)
        assert sorted(lessons) == ["04", "05", "05"]


def test_the_solution_shown_is_accepted_until_the_next_problem():
    practice = Practice()
    for _ in LESSON_OF:
        practice.new_problem()
        assert practice.check(...).status == "Not answered"
        assert practice.check(-7).status == "Not yet"
        [shown] = re.findall("The answer is `(.*)`", practice.solution()._repr_markdown_())
        assert practice.check(eval(shown)).status == "Right"


@pytest.mark.parametrize("lessons", [[], [0], [4, 12], "04"])
def test_lessons_that_have_no_problems_are_refused(lessons):
    with pytest.raises(ValueError, match="from 1 to 11"):
        Practice(lessons)


def test_a_check_before_any_problem_says_what_to_run():
    with pytest.raises(ValueError, match=r"new_problem\(\) first"):
        Practice(lessons=3).check(1)

"""One student's run through the review's problems."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..equivalence import same
from ..exercises import Verdict, compare, exercise
from . import climbing, clustering, scores, weights
from .problem import Problem, listed, rounded

Kind = Callable[[np.random.Generator], Problem]

LESSON_OF: dict[Kind, int] = {
    scores.entropy: 1,
    scores.clustering_entropy: 2,
    scores.purity: 2,
    scores.clustering_variance: 3,
    clustering.k_means_round: 4,
    clustering.memberships: 5,
    clustering.fuzzy_center: 5,
    weights.elasticity: 6,
    weights.cauchy: 7,
    weights.collapse_bound: 7,
    climbing.climb: 8,
    climbing.margin: 9,
    climbing.restarts: 9,
    scores.share_left: 10,
    clustering.soft_memberships: 11,
    clustering.critical_temperature: 11,
}
LESSONS = sorted(set(LESSON_OF.values()))


@dataclass(frozen=True, repr=False)
class Page:
    """Markdown output, whose formulas Colab typesets as JupyterLab does."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


class Practice:
    """Poses problems from the given lessons, every kind once before any kind comes again.

    The first problem is always the same, so that the notebook's stored output is. Each later one
    is drawn afresh.
    """

    def __init__(self, lessons: int | Iterable[int] = LESSONS) -> None:
        chosen = set(lessons) if isinstance(lessons, Iterable) else {lessons}
        if not chosen or not chosen <= set(LESSONS):
            raise ValueError("Give a list of lessons from 1 to 11, such as lessons=[4, 5].")
        self._kinds = [kind for kind, lesson in LESSON_OF.items() if lesson in chosen]
        self._rng = np.random.default_rng(0)
        self._waiting: list[Kind] = []
        self._count = 0

    def new_problem(self) -> Page:
        """Pose the next problem."""
        if not self._waiting:
            self._waiting = list(self._kinds)
        kind = self._waiting.pop(self._rng.integers(len(self._waiting)))
        self.problem = draw(kind, self._rng)
        self._lesson = LESSON_OF[kind]
        self._count += 1
        self._rng = np.random.default_rng()
        return Page(f"**Problem {self._count}.** {self.problem.question}")

    def check(self, answer: Any) -> Verdict:
        """Judge an answer to the latest problem."""
        return _judge(answer, self._latest())

    def solution(self) -> Page:
        """Work the latest problem, step by step."""
        problem = self._latest()
        answer = problem.answer
        result = f"[{listed(answer)}]" if isinstance(answer, list) else rounded(answer)
        heading = f"**Solution of problem {self._count}**, from lesson {self._lesson:02}."
        return Page("\n\n".join([heading, *problem.steps, f"The answer is `{result}`."]))

    def _latest(self) -> Problem:
        if self._count == 0:
            raise ValueError("There is no problem yet. Run practice.new_problem() first.")
        return self.problem


def draw(kind: Kind, rng: np.random.Generator) -> Problem:
    """Draw a problem whose numbers do not let a known mistake give the right answer."""
    while True:
        problem = kind(rng)
        if not any(same(wrong, problem.answer, 0.005) for wrong in problem.mistakes.values()):
            return problem


@exercise
def _judge(answer: Any, problem: Problem) -> Verdict:
    then = "Run the problem's cell again for another."
    return compare(answer, problem.answer, problem.mistakes, then=then)

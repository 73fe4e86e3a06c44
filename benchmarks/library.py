"""The mathematics beside its peers: public calls, with their input checks, on equal work."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import skfuzzy
from gradient_free_optimizers import HillClimbingOptimizer
from sklearn.cluster import KMeans
from sklearn.metrics import homogeneity_score

import lecturelib as ll
from benchmarks.timing import best_times, duration, print_heading, print_row

ITERATIONS = 30
SHAPES = [(300, 2, 3), (20_000, 2, 5), (100_000, 3, 8), (30_000, 32, 16), (5000, 200, 4)]  # n, d, k


class Row(NamedTuple):
    job: str
    peer: str
    our_time: float
    peer_time: float


def blobs(n: int, d: int, k: int) -> np.ndarray:
    """Return n points in k groups, which overlap enough to settle slowly."""
    rng = np.random.default_rng(0)
    centers = rng.normal(0, 1.5, (k, d))
    return centers[rng.integers(k, size=n)] + rng.normal(size=(n, d))


def fuzzy_c_means() -> Iterator[Row]:
    def ours(points: np.ndarray, k: int, p: float) -> tuple[int, np.ndarray]:
        found = ll.fuzzy_c_means(points, k, p=p, init=points[:k] + 0.01, max_iter=ITERATIONS, tol=0)
        return found.n_iter, found.memberships

    for n, d, k in SHAPES:
        points = blobs(n, d, k)
        for p in 2, 1.7:
            # A run may reach an exact fixed point early. The peer then stops there too.
            iterations, _ = ours(points, k, p)
            peer = partial(skfuzzy.cmeans, points.T, k, p, 0, iterations, seed=0)
            times = best_times(partial(ours, points, k, p), peer)
            yield Row(f"`fuzzy_c_means`, {n:,} × {d}, k = {k}, p = {p}", "scikit-fuzzy", *times)


def k_means() -> Iterator[Row]:
    def ours(points: np.ndarray, k: int, starts: int) -> np.ndarray:
        return ll.k_means(points, k, restarts=starts, seed=0).labels

    penguins = ll.standardize(ll.datasets.penguins().points)
    cases = [(penguins, 3, 20), (blobs(100_000, 3, 8), 8, 3), (blobs(30_000, 32, 16), 16, 3)]
    for points, k, starts in cases:
        n, d = points.shape
        peer = KMeans(k, n_init=starts, random_state=0)
        times = best_times(partial(ours, points, k, starts), partial(peer.fit, points))
        yield Row(f"`k_means`, {n:,} × {d}, k = {k}, {starts} starts", "scikit-learn", *times)


def scores() -> Iterator[Row]:
    for n in 100, 1_000_000:
        clusters, classes = np.random.default_rng(0).integers(10, size=(2, n))
        times = best_times(
            partial(ll.clustering_entropy, clusters, classes, outlier=None),
            partial(homogeneity_score, classes, clusters),
        )
        yield Row(f"`clustering_entropy`, {n:,} integers", "scikit-learn", *times)


def climbing(evaluations: int = 2000) -> Iterator[Row]:
    """The peer stops by another rule, so the times are for a thousand evaluations."""
    f = ll.landscapes.slides
    starts = np.random.default_rng(0).random((1000, 3))

    def peer() -> None:
        space = {name: np.linspace(0, 1, 1001) for name in "xyz"}
        rule = dict(initialize={"random": 1}, epsilon=0.05, n_neighbours=50, random_state=0)
        HillClimbingOptimizer(space, **rule).search(
            lambda named: f(tuple(named.values())), evaluations, memory=False, verbosity=False
        )

    calls: dict[str, Callable[[], Any]] = {
        "hill_climb": partial(ll.hill_climb, f, starts[0], bounds=f.bounds, seed=0),
        "hill_climb_many": partial(ll.hill_climb_many, f, starts, bounds=f.bounds, seed=0),
    }
    peer_time, *our_times = best_times(peer, *calls.values())
    for (name, call), our_time in zip(calls.items(), our_times, strict=True):
        yield Row(
            f"`{name}`, 1,000 evaluations",
            "gradient-free-optimizers",
            1000 * our_time / np.sum(call().evaluations),
            1000 * peer_time / evaluations,
        )


def main() -> None:
    print_heading("Call", "Time", "Peer", "Its time", "Ratio")
    for rows in fuzzy_c_means(), k_means(), scores(), climbing():
        for row in rows:
            ratio = f"{row.peer_time / row.our_time:,.1f}×"
            print_row(row.job, duration(row.our_time), row.peer, duration(row.peer_time), ratio)

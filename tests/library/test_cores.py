"""Large data are summed in blocks, which must change nothing but the speed."""

import multiprocessing

import numpy as np
import pytest

import lecturelib as ll
from lecturelib import cores

POINTS = np.random.default_rng(0).normal(size=(500, 2))
START = POINTS[[3, 250, 499]]  # Centers on points of three different blocks.


@pytest.mark.parametrize(
    ("method", "options"),
    [(ll.k_means, {}), (ll.fuzzy_c_means, {"p": 1.7}), (ll.soft_k_means, {"temperature": 0.5})],
)
def test_blocks_and_cores_give_the_same_clustering(method, options, monkeypatch):
    def run():
        return method(POINTS, 3, init=START, max_iter=5, **options)

    whole = run()
    monkeypatch.setattr(cores, "MOST_DISTANCES", 64)
    in_blocks = run()
    monkeypatch.setattr(cores, "CORES", 1)
    assert run().centers.tolist() == in_blocks.centers.tolist()
    assert in_blocks.centers == pytest.approx(whole.centers, abs=1e-12)
    assert in_blocks.objective == pytest.approx(whole.objective, rel=1e-12)
    assert in_blocks.memberships == pytest.approx(whole.memberships, abs=1e-12)
    assert in_blocks.labels.tolist() == whole.labels.tolist() == in_blocks.predict(POINTS).tolist()


def test_an_empty_cluster_is_refilled_from_any_block(monkeypatch):
    monkeypatch.setattr(cores, "MOST_DISTANCES", 64)
    result = ll.k_means([*POINTS, (50, 50)], 2, init=[(0, 0), (-900, 0)])
    assert result.centers[1] == pytest.approx([50, 50])


def objective_in_blocks():
    return ll.k_means(POINTS.repeat(100, axis=0), 3, init=START, max_iter=2).objective


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads(monkeypatch):
    monkeypatch.setattr(cores, "CORES", 2)
    here = objective_in_blocks()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(objective_in_blocks).get(timeout=30) == here

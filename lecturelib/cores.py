"""Work on many points, a block at a time on several cores. The digits do not depend on how many
cores there are."""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import Any

import numpy as np

from .distances import Cloud
from .inputs import Floats

CORES = min(os.cpu_count() or 1, 4)
# A block's distances fit the cache, and its products are too few for NumPy's own threads.
MOST_DISTANCES, MOST_PRODUCTS = 50_000, 500_000


def in_blocks(points: Floats, k: int) -> list[Cloud]:
    """Cut the points into equal blocks, of a good size for k centers."""
    most = max(64, min(MOST_DISTANCES, MOST_PRODUCTS // (points.shape[1] + 2)) // k)
    return [Cloud(part) for part in _cut(points, math.ceil(len(points) / most))]


def joined(blocks: list[Cloud]) -> Floats:
    """Return all the blocks' points."""
    return np.concatenate([block.points for block in blocks])


def on_all_cores(work: Callable[[Cloud], Any], blocks: list[Cloud]) -> list[Any]:
    """Return [work(block) for block in blocks]."""

    def run(part: list[Cloud]) -> list[Any]:
        return [work(block) for block in part]

    mine, *others = _cut(blocks, CORES)
    # The context carries np.errstate into each thread.
    jobs = [_threads(os.getpid()).submit(copy_context().run, run, part) for part in others]
    return run(mine) + [result for job in jobs for result in job.result()]


def sum_over_blocks(terms: Callable[[Cloud], Any], blocks: list[Cloud]) -> Any:
    """Return terms(all the points), a tuple of sums, by adding it up over the blocks."""
    if len(blocks) == 1:
        return terms(blocks[0])
    return map(sum, zip(*on_all_cores(terms, blocks), strict=True))


def _cut(rows: Any, parts: int) -> list[Any]:
    size = math.ceil(len(rows) / parts)
    return [rows[start : start + size] for start in range(0, len(rows), size)]


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """Return this process's threads. A forked child inherits none, so it needs its own."""
    return ThreadPoolExecutor(CORES)

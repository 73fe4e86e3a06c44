"""Sums over many points, taken a block at a time on several cores. The digits do not depend on
how many cores there are."""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import Any

from .distances import Cloud
from .inputs import Floats

CORES = min(os.cpu_count() or 1, 4)
# A block's distances fit the cache, and its products are too few for NumPy to start threads.
MOST_DISTANCES, MOST_PRODUCTS = 50_000, 500_000


def in_blocks(points: Floats, k: int) -> list[Cloud]:
    """Cut the points into equal blocks, of a good size for k centers."""
    n, d = points.shape
    most = max(64, min(MOST_DISTANCES, MOST_PRODUCTS // (d + 2)) // k)
    count = 1 if n <= most else 2 * math.ceil(n / most / 2)  # even, so that no core waits
    return [Cloud(points[n * i // count : n * (i + 1) // count]) for i in range(count)]


def sum_over_blocks(terms: Callable[[Cloud], Any], blocks: list[Cloud]) -> Any:
    """Return terms(all the points), a tuple of sums, by adding it up over the blocks."""
    if len(blocks) == 1:
        return terms(blocks[0])
    parts: list[Any] = [None] * len(blocks)

    def work(core: int) -> None:
        parts[core::CORES] = map(terms, blocks[core::CORES])

    # The context carries np.errstate into each thread.
    jobs = [_threads(os.getpid()).submit(copy_context().run, work, i) for i in range(1, CORES)]
    work(0)
    for job in jobs:
        job.result()
    return map(sum, zip(*parts, strict=True))


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """Return this process's threads. A forked child inherits none, so it needs its own."""
    return ThreadPoolExecutor(CORES)

"""Work on many points, a block at a time and on several cores. This is for speed alone.

The blocks do not depend on how many cores there are.
"""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from .distances import Cloud
from .inputs import Floats

CORES = min(os.cpu_count() or 1, 4)
MOST_DISTANCES = 50_000  # This many fit the processor's cache.
MOST_PRODUCTS = 500_000  # With more in one matrix product, NumPy would start threads of its own.
WIDE = 48  # With more coordinates, one block is faster: NumPy's threads then share its products.

Result = TypeVar("Result")


def in_blocks(points: Floats, k: int) -> list[Cloud]:
    """Cut the points into equal blocks, of a good size for k centers."""
    n, d = points.shape
    distances = min(MOST_DISTANCES, MOST_PRODUCTS // (d + 2))
    most_points = max(64, distances // k)
    if n <= most_points or d > WIDE:
        return [Cloud(points)]
    count = 2 * math.ceil(n / most_points / 2)  # An even count keeps two cores equally busy.
    return [Cloud(block) for block in np.array_split(points, count)]


def in_groups(rows: Any, size: int) -> list[Any]:
    """Cut rows into groups of this size. The last may be smaller."""
    return [rows[first : first + size] for first in range(0, len(rows), size)]


def map_on_cores(function: Callable[[Cloud], Result], blocks: list[Cloud]) -> list[Result]:
    """Return [function(block) for block in blocks], with a share of the blocks on each core."""
    if len(blocks) == 1:
        return [function(blocks[0])]

    def work(share: list[Cloud]) -> list[Result]:
        return [function(block) for block in share]

    own_share, *other_shares = in_groups(blocks, math.ceil(len(blocks) / CORES))
    threads = _threads(os.getpid())
    # A copy of the context carries np.errstate into each thread.
    jobs = [threads.submit(copy_context().run, work, share) for share in other_shares]
    return list(chain(work(own_share), *(job.result() for job in jobs)))


@cache
def _threads(process_id: int) -> ThreadPoolExecutor:
    """Return this process's threads. A forked child inherits none, so it needs its own."""
    return ThreadPoolExecutor(CORES)

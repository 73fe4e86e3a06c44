"""The mathematics of the course: entropy, clustering and hill climbing.

>>> import lecturelib as ll
>>> ll.entropy([1/2, 1/4, 1/8, 1/8, 0])
1.75
"""
# ruff: noqa: F401

import importlib
import typing

from . import datasets, landscapes, neighborhoods
from .assignment import memberships
from .climbing import Climb, Climbs, hill_climb, hill_climb_many
from .distances import standardize
from .information import entropy, entropy_of_counts, entropy_of_labels
from .methods import fuzzy_c_means, k_means, soft_k_means
from .result import Clustering
from .scores import (
    cluster_table,
    clustering_entropy,
    clustering_variance,
    partition_coefficient,
    partition_entropy,
    purity,
    xie_beni,
)
from .table import ClusterTable


def __getattr__(name: str) -> typing.Any:
    """Load `proof` and `show` on first use, so that nobody waits for SymPy or Matplotlib."""
    if name in ("proof", "show"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

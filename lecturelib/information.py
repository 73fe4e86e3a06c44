"""Entropy: the mean surprise of a distribution."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from .inputs import SUM_TOLERANCE, Floats, Labels, as_labels, as_number, as_numbers


def entropy(proportions: Any, *, base: float = 2) -> float:
    """Return the entropy of proportions that sum to 1, in bits unless base says otherwise.

    H(p) = Σ pᵢ log(1 / pᵢ), where a term with pᵢ = 0 counts as 0.

    >>> entropy([1/2, 1/4, 1/8, 1/8, 0])
    1.75
    """
    p = as_numbers(proportions, "proportions", ndim=1, negative=False)
    total = sum(p.tolist())  # Python's sum overflows to inf without a warning.
    if abs(total - 1) > SUM_TOLERANCE:
        raise ValueError(
            f"proportions must sum to 1, but these sum to {total:.8g}. "
            "For counts or rounded shares, use entropy_of_counts, which divides by the sum."
        )
    return float(entropy_terms(p, base).sum())


def entropy_of_counts(counts: Any, *, base: float = 2) -> float:
    """Return the entropy of the proportions that counts, or the values of a Counter, stand for.

    H(n₁ / n, ..., nₘ / n), where n = Σ nᵢ.

    >>> entropy_of_counts([2, 2, 0])
    1.0
    """
    if isinstance(counts, Mapping):
        counts = counts.values()
    counts = as_numbers(counts, "counts", ndim=1, negative=False)
    if not counts.any():
        raise ValueError("counts are all 0, so they have no proportions. One must be above 0.")
    counts = counts / counts.max()  # so that the sum cannot overflow
    return entropy(counts / counts.sum(), base=base)


def entropy_of_labels(labels: Labels, *, base: float = 2) -> float:
    """Return the entropy of how often each label occurs.

    H(n₁ / n, ..., nₘ / n), where nᵢ of the n labels are of the i-th kind.

    >>> entropy_of_labels(["x", "x", "o", "*"])
    1.5
    """
    codes, _ = as_labels(labels, "labels")
    return entropy(np.bincount(codes) / len(codes), base=base)


def entropy_terms(p: Floats, base: float) -> Floats:
    """Return p log(1 / p) for each entry of p, and 0 where p is 0."""
    if as_number(base, "base") <= 1:
        raise ValueError(f"base must be above 1 (2 for bits, math.e for nats), but it is {base}.")
    surprise = np.log2(1 / np.clip(p, 1e-308, 1))  # It stays finite at p = 0, so that term is 0.
    return p * surprise / math.log2(base)

"""The best memberships under any increasing convex weight function f (lesson 07).

At the minimum of Σⱼ f(µⱼ) vⱼ, every cluster with µⱼ > 0 has the same marginal cost f′(µⱼ) vⱼ = λ.
So µⱼ is where f′ equals λ / vⱼ, or 0 if f′ is above that everywhere. Each µⱼ grows with λ, and we
search for the λ at which they sum to 1. All the points are searched at once, each with its own λ.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .inputs import Floats

PRECISION = 1e-12


class WeightTable(NamedTuple):
    """A weight function and a table of its slopes, made by `symbolic.tabulate`."""

    f: Callable[[Floats], Floats]
    grid: Floats  # values of µ from 0 to 1
    log_slopes: Floats  # log f′ at each of them


def equal_marginal_costs(nearness: Floats, table: WeightTable) -> Floats:
    """Return the best memberships, given 1 / v in units where each point's least v is 1."""
    log_v = -np.log(nearness)

    def memberships_at(log_lambda: Floats) -> Floats:
        log_slopes = (log_lambda - log_v).mT  # v is stored by column, and interp wants rows.
        return np.interp(log_slopes, table.log_slopes, table.grid).mT

    def log_of_sum(log_lambda: Floats) -> Floats:
        return np.log(memberships_at(log_lambda).sum(axis=-1, keepdims=True) + 1e-20)

    # The nearest center has v = 1 and a µ from 1 / k to 1, so λ is from f′(1 / k) to f′(1).
    k = nearness.shape[-1]
    low, high = np.interp([1 / k, 1], table.grid, table.log_slopes)
    other, best = find_root(log_of_sum, low - 0.01, high)
    return mix_to_sum_1(memberships_at(best), memberships_at(other))


def find_root(g: Callable[[Floats], Floats], a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Narrow the range from a to b, in which g changes sign. The second result is the root.

    This is the Illinois method: draw the line through both ends, and try where it crosses 0.
    """
    g_a = g(a)
    g_b = g(b)
    while ((abs(g_b) > PRECISION) & (abs(b - a) > PRECISION)).any():
        x = b + (a - b) * g_b / (g_b - g_a)
        g_x = g(x)
        crossed = g_x * g_b < 0
        a = np.where(crossed, b, a)
        g_a = np.where(crossed, g_b, g_a / 2)  # Halving pulls the next try toward an unmoved end.
        b = x
        g_b = g_x
    return a, b


def mix_to_sum_1(mu: Floats, other: Floats) -> Floats:
    """Move mu toward the memberships on the other side of the root, until each row sums to 1.

    This matters where f is straight, because the sum then jumps past 1 as λ grows.
    """
    jump = other - mu
    missing = 1 - mu.sum(axis=-1, keepdims=True)
    mu = mu + np.nan_to_num(jump * missing / jump.sum(axis=-1, keepdims=True))
    mu[mu < 10 * PRECISION] = 0
    return mu / mu.sum(axis=-1, keepdims=True)

"""The explorer of lesson 11."""

import numpy as np

import lecturelib as ll

from ...inputs import Floats
from .. import Explorer, by_species, canvas, mark_centers, slider
from ..plots import redraw_memberships
from ..style import BILL, FLIPPER

TEMPERATURES = [0.1, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 5.25, 6, 8]
SHOWN = [0, 2]  # the columns of the bill's and the flipper's length
SAME_PLACE = 0.01  # centers closer than this have met


def _with_exact_ties(result: ll.Clustering) -> Floats:
    """Return the memberships, made exactly equal among clusters whose centers have met.

    A bird takes the color of its largest membership, and rounding error must not choose it.
    """
    gaps = np.linalg.norm(result.centers[:, None] - result.centers, axis=2)
    first_at_same_place = (gaps < SAME_PLACE).argmax(axis=1)
    return result.memberships[:, first_at_same_place]


def temperature(points: Floats) -> Explorer:
    """Show three soft clusters of the standardized penguins at a choice of temperature."""
    figure, axes = canvas("", BILL, FLIPPER, height=3.6)
    axes.set(xlim=(-2.5, 3.1), ylim=(-2.4, 2.4), xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    start = ll.k_means(points, 3, seed=0).centers
    start = start[by_species(start[:, SHOWN])]
    results = {t: ll.soft_k_means(points, 3, temperature=t, init=start) for t in TEMPERATURES}
    crosses = mark_centers(axes, start[:, SHOWN])

    def update(temperature: float) -> str:
        memberships = _with_exact_ties(results[temperature])
        redraw_memberships(axes, points[:, SHOWN], memberships)
        crosses.set_offsets(results[temperature].centers[:, SHOWN])
        largest = memberships.max(axis=1).mean()
        said = f"At T = {temperature:g}, a bird's largest membership averages {largest:.2f}"
        figure.suptitle(said)
        return f"Three soft clusters of penguins, paler where they are shared. {said}."

    return Explorer(figure, update, temperature=slider("temperature T", TEMPERATURES, 0.5))

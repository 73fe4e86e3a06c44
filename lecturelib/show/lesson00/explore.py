"""The explorer of lesson 00."""

import numpy as np
from numpy.typing import NDArray

from ... import purity
from .. import INK, Explorer, canvas, scatter_groups, slider
from .draw import AXES


def two_cuts(points: NDArray, classes: NDArray) -> Explorer:
    """Make three clusters with two straight cuts, and see their purity."""
    figure, axes = canvas("", *AXES, height=3.6)
    scatter_groups(axes, points[:, ::-1], classes)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0)
    flipper_cut = axes.axhline(points[0, 0], color=INK)
    axes.set_autoscale_on(False)
    [bill_cut] = axes.plot([], [], color=INK)

    def update(flipper: int, bill: int) -> str:
        clusters = np.where(points[:, 0] > flipper, 2, points[:, 1] > bill)
        score = purity(clusters, classes, outlier=None)
        flipper_cut.set_ydata([flipper, flipper])
        bill_cut.set_data([bill, bill], [0, flipper])
        figure.suptitle(f"These three clusters have purity {score:.3f}")
        return f"Cuts at flippers of {flipper} mm and bills of {bill} mm give purity {score:.3f}."

    return Explorer(
        figure,
        update,
        flipper=slider("flipper cut (mm)", range(180, 226), 195),
        bill=slider("bill cut (mm)", range(34, 56), 38),
    )

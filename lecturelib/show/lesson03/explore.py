"""The explorer of lesson 03."""

from typing import Any

import numpy as np

from ... import clustering_variance
from .. import COLORS, INK, Explorer, canvas, slider


def cuts(mass: Any) -> Explorer:
    """Cut body masses into three clusters, and see the variance that is left within them."""
    figure, axes = canvas("", "body mass (g)", "birds", height=3.4)
    edges = np.arange(mass.min() // 100 * 100, mass.max() + 101, 100)
    counts, _ = np.histogram(mass, edges)
    top = 1.45 * counts.max()
    areas = [axes.stairs(counts, edges, fill=True, color=color) for color in COLORS[3:6]]
    cut_lines = [axes.axvline(edges[0], ymax=0.72, color=INK, lw=2) for _ in range(2)]
    means = [axes.plot([], [], ":v", color=INK, lw=1.5, markevery=[1])[0] for _ in areas]
    heights = [0.76 * top, 0.87 * top, 0.76 * top]  # unequal, so that close captions do not meet
    captions = [axes.text(0, y + 0.04 * top, "", ha="center", size=12) for y in heights]
    axes.set(ylim=(0, top), yticks=[0, 20])
    axes.locator_params(axis="x", nbins=5)

    def update(first: float, second: float) -> str:
        at = sorted([first, second])
        clusters = np.digitize(mass, at)
        for cut_line, x in zip(cut_lines, at, strict=True):
            cut_line.set_xdata([x, x])
        for j, (area, line, caption) in enumerate(zip(areas, means, captions, strict=True)):
            area.set_data(counts * (np.digitize(edges[:-1], at) == j))
            members = mass[clusters == j]
            line.set_visible(len(members) > 0)
            caption.set_visible(len(members) > 0)
            if len(members):
                line.set_data([members.mean()] * 2, [0, heights[j]])
                caption.set(x=members.mean(), text=f"{members.mean():.0f}")
        within = clustering_variance(clusters, mass, outlier=None, ddof=0)
        score = f"Within: {within:,.0f} g², or {within / mass.var():.1%} of the total"
        figure.suptitle(score)
        return f"A histogram of body mass, cut at {at[0]:g} and {at[1]:g} g. {score}."

    stops = edges[3:-3].tolist()
    return Explorer(
        figure,
        update,
        first=slider("one cut (g)", stops, stops[len(stops) // 6]),
        second=slider("other cut (g)", stops, stops[len(stops) // 2]),
    )

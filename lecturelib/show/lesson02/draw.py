"""The figures of lesson 02."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from ... import ClusterTable
from .. import COLORS, GRAY, INK, Picture, canvas, panels, scatter_groups
from ..plots import as_text, blocks

SPECIES = dict(zip(["Adelie", "Chinstrap", "Gentoo"], COLORS, strict=False))
OTHERS = [*COLORS[3:], GRAY]  # for classes that are not species
HATCHES = ["", "//", "..", "\\\\", "xx", "||"]


def rings(axes: Axes, labels: Sequence[int]) -> None:
    """Draw a row of empty clusters, one unit apart. Cluster 0 is dashed, for the outliers."""
    for x, label in enumerate(labels):
        color = INK if label else GRAY
        line = "-" if label else "--"
        axes.add_patch(Circle((x, 0), 0.45, fill=False, color=color, ls=line, lw=1.5))
        axes.text(x, 0.5, f"cluster {label}" if label else "0: outliers", ha="center")
    axes.set(xlim=(-0.5, len(labels) - 0.5), ylim=(-0.66, 0.66), aspect="equal")
    axes.set_axis_off()


def places(clusters: Any, labels: Sequence[int]) -> Any:
    """Return a position for each point, spaced around the inside of its cluster's ring."""
    positions = np.zeros((len(clusters), 2))
    for x, label in enumerate(labels):
        n = np.count_nonzero(clusters == label)
        angles = np.pi / 2 - np.linspace(0, 2 * np.pi, n, endpoint=False)
        radius = 0 if n == 1 else min(0.13 + 0.03 * n, 0.29)
        positions[clusters == label] = (x, 0) + radius * np.c_[np.cos(angles), np.sin(angles)]
    return positions


def symbols(axes: Axes, positions: Any, classes: Any) -> dict[str, Any]:
    """Draw the classes x, o and * as those shapes, and any other class as its name."""
    shapes = {"x": ("X", 14), "o": ("o", 13), "*": ("*", 20)}
    drawn = {}
    for i, name in enumerate(dict.fromkeys([*shapes, *classes])):
        marker, size = shapes.get(name, (f"${name}$", 14))
        color = OTHERS[i % len(OTHERS)]
        [drawn[name]] = axes.plot(
            *positions[classes == name].T, ls="", marker=marker, ms=size, mew=0, color=color
        )
    return drawn


def contents(clusters: Any, classes: Any, labels: Sequence[int]) -> str:
    """Say which classes each cluster holds."""
    held = {label: " ".join(classes[clusters == label]) or "nothing" for label in labels}
    return " ".join(f"Cluster {label} holds {points}." for label, points in held.items())


def clustering(clusters: ArrayLike, classes: ArrayLike) -> Picture:
    """Draw a small clustering, with a shape for each class."""
    clusters = np.asarray(clusters)
    classes = np.asarray(classes)
    labels = sorted(set(clusters.tolist()), key=lambda label: (label == 0, label))  # 0 comes last
    figure, [axes] = panels("Rings are clusters, and shapes are classes", [""], height=2.7)
    rings(axes, labels)
    symbols(axes, places(clusters, labels), classes)
    return Picture(figure, contents(clusters, classes, labels))


def weighted(sizes: ArrayLike, entropies: ArrayLike) -> Picture:
    """Draw each cluster as a block, as wide as its weight and as tall as its entropy."""
    weights = np.asarray(sizes) / np.sum(sizes)
    entropies = np.asarray(entropies)
    title = f"The entropy of the clustering is the total area: {weights @ entropies:.3f} bits"
    figure, axes = canvas(title, "share of the clustered points", "entropy (bits)", height=3)
    blocks(axes, weights, entropies, [f"cluster {j + 1}" for j in range(len(weights))])
    axes.set_xlim(0, 1)
    shapes = ", ".join(f"{w:.2f} by {h:.3f}" for w, h in zip(weights, entropies, strict=True))
    return Picture(figure, f"{title}. The blocks measure {shapes}.")


def mixtures(table: ClusterTable, title: str, things: str) -> Picture:
    """Draw a bar for each cluster, split by class, with the cluster's entropy beside it."""
    figure, axes = canvas(
        title, f"number of {things}", "cluster", height=2.4 + len(table.sizes) / 4
    )
    rows = [as_text(label) for label in table.clusters]
    starts = table.counts.cumsum(axis=1) - table.counts
    for i, name in enumerate(table.classes):
        color = SPECIES.get(str(name), OTHERS[i % len(OTHERS)])
        hatch = HATCHES[i % len(HATCHES)]
        look: dict[str, Any] = {"color": color, "hatch": hatch, "label": as_text(name)}
        bars = axes.barh(rows, table.counts[:, i], left=starts[:, i], ec="white", **look)
    axes.bar_label(bars, [f"{h:.2f} bits" for h in table.entropies], padding=5)
    axes.set_xlim(0, 1.2 * table.sizes.max())
    axes.invert_yaxis()
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    sentences = []
    for j, label in enumerate(table.clusters):
        largest = table.classes[table.counts[j].argmax()]
        share = f"{table.purities[j]:.0%} {largest}"
        sentences.append(f"Cluster {label} is {share} and has {table.entropies[j]:.2f} bits.")
    return Picture(figure, f"A bar for each cluster, split by class. {' '.join(sentences)}")


def cuts(
    flipper: Any, bill: Any, species: Any, at: tuple[float, float], outliers: Any = None
) -> Picture:
    """Draw the penguins, a cut in flipper length, and a cut in bill length below it."""
    gone = np.zeros(len(species), dtype=bool) if outliers is None else outliers
    title = "The outliers lie near a cut" if gone.any() else "Two cuts nearly separate the species"
    figure, axes = canvas(title, "bill length (mm)", "flipper length (mm)", height=3.5)
    points = np.c_[bill, flipper]
    scatter_groups(axes, points[~gone], species[~gone], order=np.unique(species).tolist())
    if gone.any():
        axes.plot(*points[gone].T, "x", ms=5, color=GRAY, mew=1.2, label="outliers")
    bottom = flipper.min() - 2
    axes.axhline(at[0], color=INK, lw=1.5)
    axes.plot([at[1], at[1]], [bottom, at[0]], color=INK, lw=1.5)
    axes.set_ylim(bottom, None)
    for name, x, y in [("1", 0.015, 0.03), ("2", 0.96, 0.03), ("3", 0.015, 0.9)]:
        axes.text(x, y, name, transform=axes.transAxes, size=16, weight="bold")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), markerscale=1.5, handletextpad=0)
    alt = (
        f"Penguins by bill and flipper length. Gentoos lie above a cut at {at[0]:g} mm. Below it, "
        f"Adelies lie left of a cut at {at[1]:g} mm and Chinstraps right, with a few exceptions."
    )
    if gone.any():
        alt += f" {gone.sum()} birds near the cuts are gray."
    return Picture(figure, alt)


def many_clusters(ks: Sequence[int], entropies: Sequence[float], baseline: float) -> Picture:
    """Draw the entropy of random clusterings against their number of clusters."""
    title = "Enough random clusters get a perfect score"
    figure, axes = canvas(title, "number of clusters k", "H(X) (bits)", height=3.2)
    axes.plot(ks, entropies, "o-", label="random clusters", clip_on=False)
    axes.axhline(baseline, color=COLORS[4], ls="--", label="two cuts, 3 clusters")
    axes.set(ylim=(0, None))
    axes.legend()
    return Picture(
        figure,
        f"The entropy of random clusters falls from {entropies[0]:.2f} bits at k = {ks[0]} to "
        f"{entropies[-1]:.2f} at k = {ks[-1]}, passing the {baseline:.2f} bits of the two cuts.",
    )

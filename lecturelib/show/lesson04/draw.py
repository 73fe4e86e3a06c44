"""The figures of lesson 04."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ... import Clustering
from ...inputs import Floats, Integers
from .. import COLORS, GRAY, INK, Picture, by_species, canvas, mark_centers, panels, scatter_groups
from ..plots import listed
from ..style import BILL, FLIPPER

NOT_SPECIES = [COLORS[4], COLORS[5], COLORS[3], GRAY]


def _clusters(axes: Axes, points: Floats, result: Clustering) -> None:
    # A cluster's look depends on where its center is, and not on its arbitrary number.
    places = result.centers[result.labels].sum(axis=1)
    groups = scatter_groups(axes, points, places, size=20)
    for group, color in zip(groups, cycle(NOT_SPECIES)):
        group.set_facecolor(color)
    mark_centers(axes, result.centers).set_sizes([90])


def unnamed(points: Floats) -> Picture:
    """Draw bill and flipper lengths with nothing to tell the species."""
    title = "The birds form two or three groups"
    figure, axes = canvas(title, "bill length (mm)", "flipper length (mm)", height=3.4)
    axes.scatter(points[:, 0], points[:, 1], s=20, color=GRAY)
    alt = (
        f"{len(points)} gray points of flipper length against bill length, in two or three groups."
    )
    return Picture(figure, alt)


def rounds(points: Floats, centers: Sequence[Sequence[float]]) -> Picture:
    """Draw points on a line after both steps of each round, given the centers between rounds."""
    figure, axes = canvas("Each step lowers J", "position", "", height=3.1)
    x = points.ravel()
    path = np.array(centers)
    captions = []
    for row in range(2 * len(path) - 2):
        done, averaged = divmod(row, 2)
        labels = np.abs(x[:, None] - path[done]).argmin(axis=1)
        current = path[done + averaged]
        J = np.sum((x - current[labels]) ** 2)
        captions.append(f"round {done + 1}, {'average' if averaged else 'assign'}: J = {J:.2f}")
        axes.axhline(row, color=GRAY, linewidth=0.6, zorder=0)
        groups = scatter_groups(axes, [(place, row) for place in x], labels, size=130)
        for group, center, color in zip(groups, current, NOT_SPECIES, strict=False):
            group.set_facecolor(color)
            mark_centers(axes, [(center, row - 0.38)]).set(sizes=[130], fc=color, ec=INK)
    axes.set(yticks=range(len(captions)), yticklabels=captions, ylim=(len(captions) - 0.6, -0.7))
    axes.spines.left.set_visible(False)
    alt = f"The points {listed(x, 'g')} and their centers after each step: {'; '.join(captions)}."
    return Picture(figure, alt)


def against_species(
    points: Floats, labels: Integers, centers: Floats, species: ArrayLike
) -> Picture:
    """Draw the clusters beside the species, and ring the birds in another species' cluster."""
    species = np.asarray(species)
    order = by_species(centers)
    species_of_cluster = np.unique(species)[np.argsort(order)]
    misplaced = species != species_of_cluster[labels]
    title = f"k-means puts {np.sum(~misplaced)} of {len(points)} penguins with their own species"
    figure, (left, right) = panels(title, ["clusters", "species"], sharex=True, sharey=True)
    scatter_groups(left, points, labels, order=order)
    mark_centers(left, centers)
    scatter_groups(right, points, species)
    x, y = points[misplaced].T
    right.scatter(x, y, s=90, facecolors="none", edgecolors=INK, label="misplaced")
    right.legend(loc="center left", bbox_to_anchor=(0.97, 0.5), handletextpad=0)
    left.set(xlabel=BILL, ylabel=FLIPPER)
    right.set(xlabel=BILL)
    alt = (
        "The penguins by cluster and by species. The two panels nearly agree: "
        f"{misplaced.sum()} ringed birds, most of them near a border, are misplaced."
    )
    return Picture(figure, alt)


def descent(objectives: Sequence[float]) -> Picture:
    """Draw J after every step, where assigning and averaging take turns."""
    figure, axes = canvas("Neither step ever raises J", "step", "objective J", height=3.4)
    steps = np.arange(1, len(objectives) + 1)
    axes.plot(steps, objectives, color=GRAY, linewidth=1.2)
    axes.plot(steps[::2], objectives[::2], "v", color=NOT_SPECIES[0], ms=8, label="after assigning")
    axes.plot(
        steps[1::2], objectives[1::2], "D", color=NOT_SPECIES[1], ms=8, label="after averaging"
    )
    axes.set(xticks=steps[1::2], ylim=(0, None))
    axes.legend()
    alt = (
        f"J falls from {objectives[0]:.0f} to {objectives[-1]:.0f} over {len(steps)} steps, "
        "steeply at first, and never goes up."
    )
    return Picture(figure, alt)


def blobs(points: Floats) -> Picture:
    """Draw made-up points before they are clustered."""
    figure, axes = canvas("The points lie in nine separate blobs", "x", "y", height=3.3)
    axes.scatter(points[:, 0], points[:, 1], s=12, color=GRAY)
    axes.set(aspect="equal", xlim=(-1, 3), xticks=range(3), yticks=range(3))
    return Picture(figure, f"{len(points)} gray points in nine tight blobs on a square grid.")


def best_and_worst(points: Floats, runs: Sequence[Clustering]) -> Picture:
    """Draw the runs with the lowest and the highest objective."""
    ranked = sorted(runs, key=lambda run: round(run.objective, 6))
    shown = {"best": ranked[0], "worst": ranked[-1]}
    subtitles = [f"{name} of {len(runs)}: J = {run.objective:.1f}" for name, run in shown.items()]
    hits = np.isclose([run.objective for run in runs], ranked[0].objective).sum()
    title = f"Only {hits} of {len(runs)} starts lead to the best clustering"
    figure, row = panels(title, subtitles, height=3.6)
    for axes, run in zip(row, shown.values(), strict=True):
        _clusters(axes, points, run)
        axes.set(xlabel="x", ylabel="y", xlim=(-0.8, 2.8), xticks=range(3), yticks=range(3))
    alt = (
        f"{title}. The {subtitles[0]}, has one center in each blob. "
        f"The {subtitles[1]}, crowds centers into some blobs and leaves others to share."
    )
    return Picture(figure, alt)


def outcomes(runs: Mapping[str, Sequence[Clustering]]) -> Picture:
    """Draw a histogram of the final objective for each way of starting."""
    values = np.array([[run.objective for run in group] for group in runs.values()])
    hits = np.isclose(values, values.min()).sum(axis=1)
    subtitles = [
        f"{name}: best in {n} of {values.shape[1]}" for name, n in zip(runs, hits, strict=True)
    ]
    title = "Spread-out starts find the best clustering more often"
    figure, row = panels(title, subtitles, height=3.2, sharey=True)
    for axes, found, color in zip(row, values, NOT_SPECIES, strict=False):
        axes.hist(found, bins=range(0, int(values.max()) + 3, 2), color=color, edgecolor="white")
        axes.set(xlabel="final objective J")
    row[0].set(ylabel="runs")
    return Picture(figure, f"Histograms of the final J. {'; '.join(subtitles)}.")


def units(points: Floats, labels: Mapping[str, Integers]) -> Picture:
    """Draw the same bill and flipper lengths under clusterings made in different units."""
    figure, row = panels("The units decide the clusters", list(labels), height=3.4, sharey=True)
    for axes, found in zip(row, labels.values(), strict=True):
        order = by_species([points[found == j].mean(axis=0) for j in range(3)])
        scatter_groups(axes, points, found, order=order, size=18)
        axes.set(xlabel="bill length (mm)")
    row[0].set(ylabel="flipper length (mm)")
    alt = (
        f"The same penguins clustered with {', '.join(labels)}. The borders run across the "
        "feature whose numbers spread more, and follow the clouds when both are standardized."
    )
    return Picture(figure, alt)


def elbow(runs: Mapping[int, Clustering]) -> Picture:
    """Draw the objective against the number of clusters."""
    title = "J keeps falling, so look for where it stops falling fast"
    figure, axes = canvas(title, "number of clusters k", "objective J", height=3.2)
    objectives = [run.objective for run in runs.values()]
    axes.plot(list(runs), objectives, "o-")
    for k, J in zip(runs, objectives, strict=True):
        axes.annotate(f"{J:.0f}", (k, J), xytext=(4, 7), textcoords="offset points")
    axes.set(xticks=list(runs), ylim=(0, 1.15 * max(objectives)))
    return Picture(figure, f"For k = {listed(list(runs), 'd')}, J is {listed(objectives, '.0f')}.")


def shapes(points: Mapping[str, Floats], runs: Sequence[Clustering]) -> Picture:
    """Draw several sets of points side by side, each with its clustering."""
    title = "k-means cuts each set along a straight line"
    figure, row = panels(title, list(points), height=3.6, sharex=True, sharey=True)
    for axes, x, run in zip(row, points.values(), runs, strict=True):
        _clusters(axes, x, run)
        axes.set(xlabel="x", aspect="equal", yticks=[-1, 0, 1])
    row[0].set(ylabel="y")
    alt = f"Three sets of points: {', '.join(points)}. A straight border cuts each set in two."
    return Picture(figure, alt)


def photograph(image: ArrayLike) -> Picture:
    """Draw a photograph under the count of its colors."""
    image = np.asarray(image)
    color_codes = image @ [256**2, 256, 1]
    title = f"{len(np.unique(color_codes)):,} different colors"
    figure, [axes] = panels(title, [""], height=3)
    axes.imshow(image)
    axes.set_axis_off()
    return Picture(figure, f"A red cup of coffee on a wooden table, in {title}.")


def repainted(image: ArrayLike, runs: Sequence[Clustering]) -> Picture:
    """Draw a photograph, and copies with each pixel in its center's color above their palettes."""
    image = np.asarray(image)
    subtitles = [f"{len(run.centers)} colors" for run in runs] + ["the original"]
    figure, row = panels("Sixteen colors come close to the original", subtitles, height=2.9)
    for axes, run in zip(row, runs, strict=False):
        palette = run.centers.round().astype(np.uint8)
        axes.imshow(palette[run.predict(image.reshape(-1, 3))].reshape(image.shape))
        strip = axes.inset_axes((0, -0.16, 1, 0.12))
        strip.imshow(palette[None, run.centers.sum(axis=1).argsort()], aspect="auto")
        strip.set_axis_off()
    row[-1].imshow(image)
    for axes in row:
        axes.set_axis_off()
    alt = (
        f"A cup of coffee in {' and '.join(subtitles[:-1])}, beside the original. With few colors "
        "it looks like a poster. The palettes are browns, reds and creams."
    )
    return Picture(figure, alt)

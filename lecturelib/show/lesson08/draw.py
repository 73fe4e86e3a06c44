"""The figures of lesson 08."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from lecturelib.climbing import Climb

from .. import COLORS, GRAY, INK, MARKERS, Picture, canvas, panels, scatter_groups
from ..style import BILL, FLIPPER

Function = Callable[[Any], Any]

PEAKS = [0.672, 0.288, 0.192]  # the three highest of Eick's function
ENDS = ["0.672 at (0, 1, 1)", "0.288 at (0, 1, 0)", "0.192 at (1, 0, 0)", "any other"]
SHADES = ["#A63603", "#FD8D3C", "#FDD0A2", "white"]  # for ENDS: darker is higher
SLICES = [0.0, 0.7, 1.0]


def one_round(f: Function, x: float, neighbors: np.ndarray) -> Picture:
    """Show a point on a hill over [0, 10], its neighbors, and the best of them."""
    figure, axes = canvas("The climber sees only the points it tries", "x", "height f(x)")
    ticks = np.linspace(0, 10, 200)
    best = max(neighbors, key=f)
    axes.plot(ticks, f(ticks), color=GRAY, linestyle=":", label="the hill, unseen")
    axes.plot(x, f(x), "s", color=INK, markersize=11, label="current point")
    axes.plot(neighbors, f(neighbors), "o", markersize=10, label="neighbors")
    axes.plot(best, f(best), "o", color=COLORS[4], fillstyle="none", ms=19, mew=2, label="best")
    figure.legend(loc="outside right center")
    return Picture(figure, f"A dotted hill, the point {x:g}, and its best neighbor, at {best:g}.")


def flipper_climbs(f: Function, paths: Sequence[np.ndarray] = ()) -> Picture:
    """Show the crowding of flipper lengths, and any climbs on it."""
    title = "Each climb ends on its own hill" if paths else "Flipper lengths form two hills"
    figure, axes = canvas(title, "flipper length (mm)", "crowding (birds)")
    ticks = np.linspace(170, 235, 200)
    heights = [f([x]) for x in ticks]
    axes.fill_between(ticks, heights, color=GRAY, alpha=0.25, linewidth=0)
    alt = f"Two hills with a valley between. The higher is at {ticks[np.argmax(heights)]:.0f} mm."
    for path, color, marker in zip(paths, COLORS[3:], MARKERS[3:], strict=False):
        start = path[0, 0]
        end = path[-1, 0]
        axes.plot(path, list(map(f, path)), color=color, marker=marker, label=f"from {start:g} mm")
        axes.legend()
        axes.plot(end, f([end]), "*", color=INK, markersize=16)
        alt += f" The climb from {start:g} mm ends at {end:.0f} mm."
    axes.set_ylim(bottom=0)
    return Picture(figure, alt)


def contours(axes: Axes, f: Any) -> None:
    """Draw the penguins' landscape as a map, darker where it is higher."""
    ticks = np.linspace(-3, 3, 70)
    heights = f(np.meshgrid(ticks, ticks))
    levels = [0.5, 4, 13, 22, 31, 40, 49, 58]
    axes.contourf(ticks, ticks, heights, levels, cmap="Greys", vmin=-15, vmax=100)
    axes.set(xlabel=BILL, ylabel=FLIPPER, aspect="equal")


def climb_map(f: Any, climbs: Sequence[Climb]) -> Picture:
    """Show climbs on the penguins' landscape."""
    figure, axes = canvas("Three hills, and a climb up each", "", "")
    contours(axes, f)
    for climb, marker in zip(climbs, MARKERS, strict=False):
        axes.plot(*climb.path.T, marker=marker, markersize=5, label=f"ends at {climb.value:.1f}")
        axes.plot(*climb.best, "*", color=INK, markersize=15)
    axes.legend(title="crowding (birds)", loc="center left", bbox_to_anchor=(1, 0.5))
    heights = ", ".join(f"{climb.value:.1f}" for climb in climbs)
    return Picture(figure, f"A contour map with three hills. The climbs end at heights {heights}.")


def bird_basins(birds: np.ndarray, peaks: np.ndarray, species: np.ndarray) -> Picture:
    """Show the birds by the peak that each climbs to, beside the birds by species."""
    subtitles = ["by the height of the peak reached", "by species"]
    figure, row = panels("The basins roughly follow the species", subtitles, sharey=True)
    # A peak gets the color of the species whose birds mostly end there.
    main = [int(np.bincount(peaks[species == name]).argmax()) for name in np.unique(species)]
    scatter_groups(row[0], birds, peaks, order=main, size=22)
    row[0].plot(*birds[~np.isin(peaks, main)].T, "x", color=GRAY, mew=2, label="other")
    scatter_groups(row[1], birds, species, size=22)
    for axes in row:
        axes.set(xlabel=BILL, xlim=(-3.7, 3.1))
        axes.legend(loc="upper left", handletextpad=0, borderaxespad=0, labelspacing=0.2)
    row[0].set_ylabel(FLIPPER)
    return Picture(figure, "The penguins by peak and by species. They differ mostly in Chinstraps.")


def _slices(title: str) -> tuple[Figure, list[Axes]]:
    """Return a panel for each slice of the cube, with a dashed line where a factor is 0."""
    figure, row = panels(title, [f"z = {z:g}" for z in SLICES], height=4.0, sharey=True)
    x, y = np.meshgrid([0, 1], [0, 1])
    for axes, z in zip(row, SLICES, strict=True):
        axes.set(xlabel="x", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], aspect="equal")
        for factor in (x - y - 0.2, x * z - 0.8, 0.3 - z * z * y):
            axes.contour(x, y, factor, [0], colors=INK, linestyles="--", linewidths=1.5)
    row[0].set_ylabel("y")
    return figure, row


def cube_slices(f: Function) -> Picture:
    """Show Eick's function on three slices of the cube, darker where it is higher."""
    figure, row = _slices("Valleys of height 0 (dashed) cut the cube into hills")
    x, y = np.meshgrid(*[np.linspace(0, 1, 100)] * 2)
    scale = PowerNorm(0.5, vmin=0, vmax=0.7)  # a linear scale would hide the low hills
    for axes, z in zip(row, SLICES, strict=True):
        heights = f((x, y, z))
        image = axes.imshow(heights, "Oranges", scale, origin="lower", extent=(0, 1, 0, 1))
    figure.colorbar(image, ax=row, label="height f", ticks=[0, 0.05, 0.2, 0.4, 0.7], shrink=0.7)
    return Picture(figure, "Three slices of the cube, cut by valleys and darkest at (0, 1, 1).")


def progress(climb: Climb) -> Picture:
    """Show the coordinates and the height of one climb in the cube, move by move."""
    figure, axes = canvas("The coordinates move to the walls", "moves", "coordinate or height")
    for column, name, marker in zip(climb.path.T, "xyz", MARKERS, strict=False):
        axes.plot(column, marker=marker, markersize=5, label=name)
    axes.plot(climb.values, color=INK, label="height f")
    figure.legend(loc="outside right center")
    end = f"{climb.best.round(2).tolist()}, and the height rises to {climb.value:.3f}"
    return Picture(figure, f"Over {len(climb.path) - 1} moves the coordinates go to {end}.")


def _which_peak(values: np.ndarray) -> np.ndarray:
    """The position in PEAKS of each height, or 3 for any other."""
    return np.select([abs(values - peak) < 5e-4 for peak in PEAKS], [0, 1, 2], 3)


def endings(values: np.ndarray) -> Picture:
    """Show the share of the climbs that end on each peak."""
    figure, axes = canvas("Most climbs miss the maximum", "share of the climbs (%)", "final height")
    shares = 100 * np.bincount(_which_peak(values), minlength=4) / len(values)
    axes.bar_label(axes.barh(ENDS, shares, color=SHADES, ec=INK), fmt="%.1f%%", padding=4)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    listed = "; ".join(f"{name}, {share:.1f}%" for name, share in zip(ENDS, shares, strict=True))
    return Picture(figure, f"Bars for the share of the climbs that end at each height: {listed}.")


def cube_basins(final_heights: Callable[[np.ndarray], np.ndarray], cells: int = 40) -> Picture:
    """Show where the climb from each cell of three slices ends."""
    figure, row = _slices("The borders of the basins follow the valleys (dashed)")
    x, y = np.meshgrid(*[np.linspace(0, 1, cells)] * 2)
    for axes, z in zip(row, SLICES, strict=True):
        starts = np.column_stack([x.ravel(), y.ravel(), np.full(x.size, z)])
        peak = _which_peak(final_heights(starts)).reshape(x.shape)
        axes.pcolormesh(x, y, peak, cmap=ListedColormap(SHADES), vmin=0, vmax=3)
    keys = [Patch(facecolor=shade, edgecolor=INK) for shade in SHADES]
    figure.legend(keys, ENDS, loc="outside lower center", ncols=4, columnspacing=1, handlelength=1)
    return Picture(figure, "Basins in three slices. The summit's is absent at z = 0, widest at 1.")

"""The explorers of lesson 09."""

import numpy as np
from matplotlib.patches import Rectangle

from ...neighborhoods import box
from .. import COLORS, GRAY, INK, Explorer, canvas, options, slider
from .draw import RADIUS, Study, curves, lines, within


def budgets(study: Study, largest: int) -> Explorer:
    """Compare the settings of a study at any budget up to the one that it was run with."""
    title = "A small budget needs few samples"
    figure, axes = canvas(title, RADIUS, "success within the budget (%)")
    lines(axes, study, within(largest))
    figure.legend(title="samples", loc="outside right center")

    def update(budget: int) -> str:
        for artist in [*axes.lines, *axes.collections]:
            artist.remove()
        return f"Percent success within {budget} evaluations {curves(axes, study, within(budget))}"

    stops = [round(largest * share) for share in (0.01, 0.025, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)]
    return Explorer(figure, update, budget=slider("budget (evaluations)", stops, stops[4]))


def walls(count: int = 400) -> Explorer:
    """Show where the neighbors of a point in the unit square land once they are clamped."""
    figure, axes = canvas("Clamping puts many neighbors on walls and in corners", "x", "y")
    axes.set(aspect="equal", xlim=(-0.6, 1.6), ylim=(-0.6, 1.6), xticks=[0, 1], yticks=[0, 1])
    axes.set_anchor((0.15, 0.5))
    axes.add_patch(Rectangle((0, 0), 1, 1, fill=False, edgecolor=INK, linewidth=0.8))
    [outside] = axes.plot([], [], "x", color=GRAY, markersize=3, mew=0.6, label="before clamping")
    [here] = axes.plot([], [], "*", color=INK, markersize=12, zorder=4, label="current point")
    [inside] = axes.plot([], [], ".", color=COLORS[0], markersize=4, label="inside")
    [on_walls] = axes.plot([], [], "s", color=COLORS[1], markersize=3.5, label="on a wall")
    corners = axes.scatter([0, 0, 1, 1], [0, 1, 0, 1], 25, COLORS[4], marker="D", zorder=3)
    corners.set_label("in a corner")
    axes.legend(loc="upper left", bbox_to_anchor=(1.05, 1), markerscale=1.7).set_in_layout(False)
    report = axes.text(1.12, 0.02, "", transform=axes.transAxes, in_layout=False)

    def update(radius: float, point: tuple[float, float]) -> str:
        drawn = point + box(radius, (count, 2), 0, np.random.default_rng(0))
        landed = drawn.clip(0, 1)
        clamped = (drawn != landed).sum(axis=1)  # how many of a neighbor's coordinates
        outside.set_data(*drawn[clamped > 0].T)
        inside.set_data(*landed[clamped == 0].T)
        on_walls.set_data(*landed[clamped == 1].T)
        here.set_data([point[0]], [point[1]])
        x, y = landed[clamped == 2].astype(int).T
        corners.set_sizes(4 * np.bincount(2 * x + y, minlength=4))  # in the order they were drawn
        shares = np.bincount(clamped, minlength=3) / count
        said = "{:.0%} are inside,\n{:.0%} on a wall and\n{:.0%} in a corner".format(*shares)
        report.set_text(said)
        return f"Of {count} neighbors of {point} at radius {radius:g}, {' '.join(said.split())}."

    points = {"the middle": (0.5, 0.5), "near a wall": (0.1, 0.5), "near a corner": (0.1, 0.9)}
    return Explorer(
        figure,
        update,
        radius=slider("radius", [0.05, 0.15, 0.25, 0.4, 0.6, 0.8, 1, 1.5, 2, 4], 0.8),
        point=options("current point", points),
    )

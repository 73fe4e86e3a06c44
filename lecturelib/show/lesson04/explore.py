"""The explorer of lesson 04."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ...inputs import Floats, Integers
from .. import GRAY, INK, Explorer, mark_centers, options, panels, scatter_groups, slider
from ..plots import listed
from ..style import BILL

# Each start lists its centers so that a cluster ends with the look of its species.
STARTS = {
    "A: all in one corner": [[-2, -1], [0, -2], [-1, 0]],
    "B: spread out": [[-2, 0], [2, -1], [0, 2]],
    "C: two at the top": [[0.4, -0.5], [0.9, 0.8], [0.3, 0.6]],
}
STEPS = 16

Assign = Callable[[Floats, Floats], Integers]
Average = Callable[[Floats, Integers, int], Floats]


@dataclass
class Run:
    """k-means after some steps. A point that has not been assigned yet has the label -1."""

    path: list[Floats]  # the centers at the start and after each averaging
    labels: Integers
    reassigned: int = 0  # how many points changed cluster at the last assignment
    objectives: list[float] = field(default_factory=list)

    def caption(self) -> str:
        """Say what the last step did."""
        step = len(self.objectives)
        if step == 0:
            return "three centers, no clusters yet"
        if step > 2 and self.reassigned == 0:
            return "stopped: nothing changes"
        if step % 2 == 1:
            return f"assign: {self.reassigned} changed cluster"
        return "average: the centers move"


def _run(points: Floats, start: Floats, steps: int, assign: Assign, average: Average) -> Run:
    run = Run(path=[start], labels=np.full(len(points), -1))
    for step in range(1, steps + 1):
        if step % 2 == 1:
            labels = assign(points, run.path[-1])
            run.reassigned = int(np.sum(labels != run.labels))
            run.labels = labels
        else:
            run.path.append(average(points, run.labels, len(start)))
        own_centers = run.path[-1][run.labels]
        run.objectives.append(np.sum((points - own_centers) ** 2))
    return run


def steps(points: Floats, assign: Assign, average: Average) -> Explorer:
    """Run the lesson's two steps in turn on the standardized penguins, from a choice of starts."""
    figure, (axes, chart) = panels("k-means, one step at a time", ["", ""], width_ratios=[3, 2])
    unassigned = axes.scatter(points[:, 0], points[:, 1], s=20, color=GRAY)
    groups = scatter_groups(axes, points, np.zeros(len(points)), order=range(3))
    trails = [axes.plot([], [], color=INK, linewidth=1.2)[0] for _ in groups]
    crosses = mark_centers(axes, np.zeros((3, 2)))
    # On unequal scales, the nearest center would not look nearest.
    axes.set(xlabel=BILL, ylabel="flipper (standardized)", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    axes.set(xlim=(-3, 3.4), ylim=(-2.3, 2.3), aspect="equal")
    [curve] = chart.plot([], [], "o-", color=INK, markersize=5, linewidth=1.2)
    chart.set(xlabel="step", xlim=(0, STEPS + 0.5), xticks=[0, STEPS // 2, STEPS])
    chart.set(ylabel="objective J", ylim=(0, 1000), yticks=[0, 500, 1000])

    def update(start: str, step: int) -> str:
        run = _run(points, np.array(STARTS[start], dtype=float), step, assign, average)
        unassigned.set_visible(step == 0)
        for j, (group, trail) in enumerate(zip(groups, trails, strict=True)):
            group.set_offsets(points[run.labels == j])
            trail.set_data(*np.array(run.path)[:, j].T)
        crosses.set_offsets(run.path[-1])
        curve.set_data(range(1, step + 1), run.objectives)
        axes.set_title(run.caption())
        chart.set_title(f"J = {run.objectives[-1]:.1f}" if step else "")
        return (
            f"The penguins and the trails of three centers at step {step}, captioned "
            f"'{run.caption()}', beside J so far: {listed(run.objectives, '.0f') or 'empty'}."
        )

    return Explorer(
        figure,
        update,
        start=options("start", list(STARTS)),
        step=slider("step", range(STEPS + 1), 2),
    )

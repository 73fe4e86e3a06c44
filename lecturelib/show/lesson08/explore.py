"""The explorer of lesson 08."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import lecturelib as ll

from ...climbing import Climb
from .. import COLORS, GRAY, INK, Explorer, panels, slider
from .draw import contours

SQUARE = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])  # the x and y of a closed outline


def _recorded_climb(
    f: Any, start: Sequence[float], radius: float, samples: int, seed: int
) -> tuple[Climb, list[np.ndarray]]:
    """Return a climb, and the offsets that it drew in each round."""
    rounds = []

    def box(*arguments: Any) -> np.ndarray:
        rounds.append(ll.neighborhoods.box(*arguments))
        return rounds[-1]

    rule: dict[str, Any] = {"radius": radius, "samples": samples, "neighborhood": box}
    climb = ll.hill_climb(f, start, bounds=f.bounds, vectorized=True, seed=seed, **rule)
    return climb, rounds


def replay(f: Any, start: Sequence[float], seed: int = 0) -> Explorer:
    """Replay a climb on the penguins' landscape under any radius and number of samples."""
    title = "Radius and samples decide where a climb ends"
    figure, [whole, zoom, margin] = panels(title, ["the path", "one round", ""], height=3.6)
    contours(whole, f)
    zoom.set(aspect="equal", xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), xlabel="offset (radii)")
    [path] = whole.plot([], [], "o-", color=COLORS[3], markersize=3, linewidth=1.5)
    [square] = whole.plot([], [], color=INK, linewidth=1)
    [worse] = zoom.plot([], [], "x", color=GRAY, label="no better")
    [better] = zoom.plot([], [], "o", color=COLORS[4], label="better")
    zoom.plot(0, 0, "+", color=INK, markersize=10, label="current point")
    margin.legend(handles=list(zoom.lines), loc="upper left", borderaxespad=0)
    margin.set_axis_off()
    report = margin.text(0.04, 0.05, "", linespacing=1.5, in_layout=False)

    def update(radius: float, samples: int, percent: int) -> str:
        climb, rounds = _recorded_climb(f, start, radius, samples, seed)
        i = round(percent / 100 * (len(rounds) - 1))
        here = climb.path[i]
        height = climb.values[i]
        low, high = np.transpose(f.bounds)
        neighbors = np.clip(here + rounds[i], low, high)
        offsets = (neighbors - here) / radius
        higher = f(neighbors.T) > height

        path.set_data(*climb.path[: i + 1].T)
        square.set_data(here[:, None] + radius * SQUARE)
        worse.set_data(*offsets[~higher].T)
        better.set_data(*offsets[higher].T)
        lines = [f"round {i + 1} of {len(rounds)}", f"height {height:.1f} of {f.maximum:.1f}"]
        lines += [f"{higher.sum()} of {samples} are better"]
        report.set_text("\n".join(lines))
        return f"A climb with radius {radius:g}, and its neighbors enlarged: {', '.join(lines)}."

    return Explorer(
        figure,
        update,
        radius=slider("radius", [0.05, 0.1, 0.2, 0.3, 0.5, 1, 1.5, 2, 3], 0.3),
        samples=slider("samples", [1, 2, 3, 5, 10, 20, 50, 100], 20),
        percent=slider("% of the climb", range(0, 101, 2), 100),
    )

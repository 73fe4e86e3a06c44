"""The figures of lesson 09. Every error bar and band is two standard errors either way."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...neighborhoods import Neighborhood
from .. import COLORS, GRAY, INK, MARKERS, Picture, canvas, panels
from ..plots import listed, mean_and_margin
from ..style import STYLES

Study = Mapping[Any, Mapping[float, np.ndarray]]  # a line's name -> radius -> one result a trial

RADIUS = "radius (share of the side)"


def curves(axes: Axes, study: Study, measure: Callable[[Any], Any], scale: Any = None) -> str:
    """Draw the mean of `measure` against the radius for each row of a study, and describe it."""
    said = []
    for (name, row), color, marker in zip(study.items(), COLORS, MARKERS, strict=False):
        mean, margin = mean_and_margin([measure(result) for result in row.values()])
        x = np.multiply(list(row), scale[name] if scale else 1)
        axes.plot(x, mean, color=color, marker=marker, label=str(name))
        axes.vlines(x, mean - margin, mean + margin, color=color, linewidth=1.6)
        said.append(f"{name}: {listed(mean, '.0f')}")
    return f"for the radii {listed(list(row), 'g')}. {'; '.join(said)}."


def lines(axes: Axes, study: Study, measure: Callable[[Any], Any], scale: Any = None) -> str:
    """Draw and describe a study's curves, on axes with a tick at each radius."""
    said = curves(axes, study, measure, scale)
    first_row, *_ = study.values()
    radii = list(first_row)
    axes.set(xscale="log", xlabel=RADIUS, ylim=(-3, 103))
    axes.set_xticks(radii, [f"{radius:g}" for radius in radii])
    axes.minorticks_off()
    return said


def within(budget: int) -> Callable[[np.ndarray], np.ndarray]:
    """Return the measure that scores a run 100 if it succeeded within the budget, and else 0."""
    return lambda waits: 100 * (waits <= budget)


def batches(success: np.ndarray, size: int, count: int = 20) -> Picture:
    """Show the success rates of small batches of climbs against the rate of them all."""
    title = f"The same climber, measured {count} times"
    figure, axes = canvas(title, f"batch of {size} climbs", "success (%)")
    mean, margin = mean_and_margin(100 * success[: size * count].reshape(count, size))
    overall = 100 * success.mean()
    axes.errorbar(np.arange(1, count + 1), mean, margin, fmt="o", label="one batch")
    axes.axhline(overall, color=INK, linestyle="--", lw=1.5, label=f"all {len(success):,}")
    axes.set_ylim(bottom=0)
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside right center")
    rates = f"{count} success rates from {mean.min():.0f}% to {mean.max():.0f}%"
    return Picture(figure, f"{rates}, with error bars, around the overall rate of {overall:.1f}%.")


def success_and_cost(study: Mapping[Any, Mapping[float, Any]]) -> Picture:
    """Show the success rate and the cost of one climb. Each result is (success, evaluations)."""
    figure, [left, right] = panels("A wider radius succeeds more often and costs less", ["", ""])
    success = lines(left, study, lambda result: 100 * result[0])
    cost = lines(right, study, lambda result: result[1])
    left.set(ylabel="success of one climb (%)")
    right.set(ylabel="evaluations per climb", yscale="log", ylim=(10, 8000))
    right.set_yticks([10, 100, 1000], ["10", "100", "1,000"])
    figure.legend(handles=list(left.lines), title="samples", loc="outside right center")
    return Picture(figure, f"By samples, percent success {success} Evaluations {cost}")


def at_budget(
    title: str, study: Study, budget: int, *, key: str | None = None, guessing: Any = None
) -> Picture:
    """Show the share of the runs that succeed within a budget, with random search as a band."""
    figure, axes = canvas(title, RADIUS, f"success within {budget:,} (%)")
    alt = f"Percent success within {budget:,} evaluations {lines(axes, study, within(budget))}"
    if guessing is not None:
        mean, margin = mean_and_margin(within(budget)(guessing))
        axes.axhline(float(mean), color=GRAY, linestyle="--", label="random search", zorder=1)
        axes.axhspan(float(mean - margin), float(mean + margin), color=GRAY, alpha=0.2, lw=0)
        alt += f" Random search: {mean:.0f}."
    figure.legend(title=key, loc="outside right center")
    return Picture(figure, alt)


def strategies(waits: Mapping[str, np.ndarray], budget: int) -> Picture:
    """Show how the success of each strategy grows with its budget."""
    title = "On Eick's function, a wide radius helps more than restarts"
    figure, axes = canvas(title, "budget (evaluations)", "success within the budget (%)")
    budgets = np.linspace(0, budget, 121)
    said = []
    for j, (name, wait) in enumerate(waits.items()):
        mean, margin = mean_and_margin(100 * (wait <= budgets[:, None]))
        axes.plot(budgets, mean, color=COLORS[j], linestyle=STYLES[j % len(STYLES)], label=name)
        axes.fill_between(budgets, mean - margin, mean + margin, color=COLORS[j], alpha=0.2, lw=0)
        said.append(f"{name}, {mean[-1]:.0f}%")
    figure.legend(loc="outside right center")
    return Picture(figure, f"Success against budget. At {budget:,} evaluations: {'; '.join(said)}.")


def clouds(neighborhoods: Mapping[str, Neighborhood], step: int = 3) -> Picture:
    """Show offsets from each neighborhood in the plane, at radius 1."""
    title = f"One radius, different reaches (after {step} moves)"
    figure, row = panels(title, list(neighborhoods), height=2.7, sharey=True)
    for axes, neighborhood, color in zip(row, neighborhoods.values(), COLORS, strict=False):
        offsets = neighborhood(1.0, (300, 2), step, np.random.default_rng(0))
        axes.plot(*offsets.T, ".", color=color, markersize=3)
        axes.set(aspect="equal", xlim=(-2.4, 2.4), ylim=(-2.4, 2.4))
        axes.set(xticks=[-1, 1], yticks=[-1, 1], xlabel="x (radii)")
    row[0].set_ylabel("y (radii)")
    names = ", ".join(neighborhoods)
    return Picture(figure, f"300 offsets in the plane from each of these neighborhoods: {names}.")


def by_reach(study: Study, reach: Mapping[str, float], budget: int) -> Picture:
    """Show neighborhoods against their radius, and against the mean length of their offsets."""
    title = "On Eick's function, reach matters far more than shape"
    figure, row = panels(title, ["", ""], sharey=True)
    said = lines(row[0], study, within(budget))
    lines(row[1], study, within(budget), reach)
    row[0].set_ylabel(f"success within {budget:,} (%)")
    row[1].set(xlabel="reach (share of the side)", xlim=(0.008, 2))
    row[1].set_xticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
    figure.legend(handles=list(row[0].lines), loc="outside right center")
    return Picture(figure, f"Percent success {said} A second panel plots it against reach.")


def eggholder_map(f: Any) -> Picture:
    """Show the Eggholder function, darker where it is higher, and its summit."""
    figure, axes = canvas("Many peaks, and the highest is on an edge", "x", "y")
    ticks = np.linspace(-512, 512, 300)
    heights = f(np.meshgrid(ticks, ticks))
    image = axes.imshow(heights, "Oranges", origin="lower", extent=(-512, 512, -512, 512))
    axes.plot(*f.peak, "*", color=INK, mec="white", markersize=20, clip_on=False)
    figure.colorbar(image, axes.inset_axes((1.08, 0, 0.05, 1)), label="height f")
    star = f"the maximum, {f.maximum:.1f}, on the right edge at y = {f.peak[1]:.0f}"
    return Picture(figure, f"A map of curved ridges and many peaks. A star marks {star}.")

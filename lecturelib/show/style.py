"""One look for every figure: large type, and colors that survive color blindness."""

from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from .palette import COLORS as COLORS
from .palette import GRAY as GRAY
from .palette import INK as INK
from .palette import MARKERS as MARKERS

LIGHT = ["#9CC9E8", "#F5CF7F", "#8FD5C0", "#E6BCD3"]  # the palette, pale enough to write on
STYLES = ["-", "--", ":", "-."]

# The penguins always have bill length across and flipper length up.
BILL = "bill length (standardized)"
FLIPPER = "flipper length (standardized)"

WIDTH = 8.4  # inches

_SETTINGS: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLORS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 13,
    "figure.dpi": 120,
    "figure.titlesize": 15,
    "figure.titleweight": "bold",
    "font.size": 13,
    "image.cmap": "cividis",
    "legend.fontsize": 12,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "text.hinting": "no_hinting",  # hinting is slow, and adds little at our resolution
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
}
matplotlib.rcParams.update(_SETTINGS)


def panels(
    title: str, subtitles: Sequence[str], *, height: float = 3.8, **layout: Any
) -> tuple[Figure, list[Axes]]:
    """Return a figure and its row of axes, one for each subtitle.

    The title states the figure's point. `layout` goes to Matplotlib's `Figure.subplots`.
    """
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    figure.suptitle(title)
    row = list(figure.subplots(1, len(subtitles), squeeze=False, **layout)[0])
    for axes, subtitle in zip(row, subtitles, strict=True):
        axes.set_title(subtitle)
    return figure, row


def canvas(title: str, xlabel: str, ylabel: str, *, height: float = 3.8) -> tuple[Figure, Axes]:
    """Return a figure with one labeled pair of axes."""
    figure, [axes] = panels(title, [""], height=height)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    return figure, axes

"""The explorer of lesson 01."""

import numpy as np

from ... import entropy
from .. import Explorer, canvas, slider
from ..plots import blocks


def proportions() -> Explorer:
    """Fill a bag with four kinds of tile, and see its entropy as an area."""
    figure, axes = canvas("", "share of the bag", "surprise (bits)", height=3.4)
    axes.set(xlim=(0, 1), ylim=(0, 5), xticks=[0, 0.5, 1], yticks=[0, 2, 4])

    def update(**tiles: int) -> str:
        for artist in [*axes.patches, *axes.texts, *axes.lines]:
            artist.remove()
        counts = np.array(list(tiles.values()))
        if not counts.any():
            figure.suptitle("An empty bag has no proportions to measure")
            return "The bag is empty."
        p = counts / counts.sum()
        blocks(axes, p, -np.log2(np.where(p > 0, p, 1)), list(tiles))
        h = entropy(p)
        figure.suptitle(f"The entropy is the total area: {h:.3f} bits")
        return (
            f"One block for each letter, as wide as its share and as tall as its surprise. With "
            f"counts {counts.tolist()}, the total area is {h:.3f} bits."
        )

    start = {"A": 4, "B": 2, "C": 1, "D": 1}
    controls = {name: slider(f"tiles of {name}", range(11), n) for name, n in start.items()}
    return Explorer(figure, update, **controls)

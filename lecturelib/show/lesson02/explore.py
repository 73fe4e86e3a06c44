"""The explorer of lesson 02."""

from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from ... import ClusterTable, cluster_table
from .. import Explorer, panels, slider
from .draw import contents, places, rings, symbols


def _terms(table: ClusterTable) -> dict[Hashable, str]:
    """Write each cluster's weight times its entropy."""
    n = table.sizes.sum()
    rows = zip(table.clusters, table.sizes, table.entropies, strict=True)
    return {label: f"{size}/{n} × {entropy:.3f}" for label, size, entropy in rows}


def moves(clusters: ArrayLike, classes: ArrayLike, movable: Mapping[str, int]) -> Explorer:
    """Move points between clusters and the outliers. `movable` maps a name to a point's index."""
    now = np.array(clusters)
    kinds = np.asarray(classes)
    labels = [*sorted(set(now.tolist()) - {0}), 0]
    figure, [axes] = panels("", [""], height=2.9)
    rings(axes, labels)
    shapes = symbols(axes, places(now, labels), kinds)
    tags = {name: axes.text(0, 0, name, weight="bold", size=12) for name in movable}
    captions = {
        label: axes.text(x, -0.62, "", ha="center") for x, label in enumerate(labels) if label
    }

    def update(**homes: int) -> str:
        now[list(movable.values())] = [homes[name] for name in movable]
        positions = places(now, labels)
        for kind, shape in shapes.items():
            shape.set_data(*positions[kinds == kind].T)
        for name, i in movable.items():
            tags[name].set_position(positions[i] + (0.05, 0.04))
        table = cluster_table(now, kinds, outlier=0)
        terms = _terms(table)
        for label, caption in captions.items():
            caption.set_text(terms.get(label, "empty"))
        score = f"H(X) = {table.entropy:.3f} bits, with {table.outlier_share:.0%} outliers"
        figure.suptitle(score)
        return f"{contents(now, kinds, labels)} {score}."

    stops = {f"cluster {label}" if label else "outliers": label for label in labels}
    controls = {name: slider(f"point {name}", stops, int(now[i])) for name, i in movable.items()}
    return Explorer(figure, update, **controls)

"""The table that `cluster_table` returns, and how it is displayed. scores.py finds its scores."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from .counting import SparseCounts
from .inputs import Floats, Integers

MOST_CELLS = 50_000_000
SHOWN_CLUSTERS = 20
SHOWN_CLASSES = 10


@dataclass(frozen=True, repr=False, eq=False)
class ClusterTable:
    """Clusters (rows) against classes (columns), each sorted by label, without the outliers.

    clusters, classes, counts    the labels of the rows and of the columns, and the table itself
    sizes, entropies, purities   one entry for each cluster
    entropy, purity              their means, weighted by size
    outliers, outlier_share      how many points were left out, and what share of all points
    """

    _cells: SparseCounts
    sizes: Integers
    entropies: Floats
    purities: Floats
    entropy: float
    purity: float

    @property
    def clusters(self) -> list:
        return self._cells.clusters

    @property
    def classes(self) -> list:
        return self._cells.classes

    @property
    def counts(self) -> Integers:
        return self.corner(len(self.clusters), len(self.classes))

    @property
    def outliers(self) -> int:
        return self._cells.outliers

    @property
    def outlier_share(self) -> float:
        return self.outliers / (self.outliers + int(self.sizes.sum()))

    def corner(self, rows: int, columns: int) -> Integers:
        """Return the counts in the first rows and columns."""
        if rows * columns > MOST_CELLS:
            raise ValueError(f"The table has more than {MOST_CELLS:,} cells. Use its .sizes.")
        cells = self._cells
        inside = (cells.row < rows) & (cells.column < columns)
        corner = np.zeros((rows, columns), dtype=np.intp)
        corner[cells.row[inside], cells.column[inside]] = cells.count[inside]
        return corner

    def __repr__(self) -> str:
        lines = self._lines()
        label_width, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        aligned = [
            "  ".join([label.ljust(label_width), *map(str.rjust, numbers, widths)])
            for label, *numbers in lines
        ]
        return "\n".join([*aligned, *self._notes()])

    def _repr_html_(self) -> str:
        heading, *lines, totals = self._lines()
        body = "".join(_html_row(line, "td") for line in lines)
        notes = "".join(f"<p>{note}</p>" for note in self._notes())
        # The classes keep MathJax from typesetting a label that has dollar signs in it.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead>{_html_row(heading, 'th')}</thead>"
            f"<tbody>{body}</tbody>"
            f"<tfoot>{_html_row(totals, 'th')}</tfoot></table>{notes}"
        )

    def _lines(self) -> list[list[str]]:
        """Return the heading, the first clusters and the totals, as lists of text."""
        labels = as_text(self.clusters[:SHOWN_CLUSTERS])
        classes = as_text(self.classes[:SHOWN_CLASSES])
        more_classes = ["…"] if len(self.classes) > SHOWN_CLASSES else []

        def line(label: str, counts: Integers, size: int, h: float, purity: float) -> list[str]:
            return [label, *map(str, counts), *more_classes, str(size), f"{h:.4f}", f"{purity:.4f}"]

        heading = ["cluster", *classes, *more_classes, "size", "entropy", "purity"]
        lines = [heading]
        for j, counts in enumerate(self.corner(len(labels), len(classes))):
            lines.append(
                line(labels[j], counts, self.sizes[j], self.entropies[j], self.purities[j])
            )
        if len(self.clusters) > SHOWN_CLUSTERS:
            lines.append(["…"] * len(heading))

        class_sizes = np.bincount(self._cells.column, weights=self._cells.count).astype(np.intp)
        totals = class_sizes[:SHOWN_CLASSES]
        lines.append(line("all", totals, self.sizes.sum(), self.entropy, self.purity))
        return lines

    def _notes(self) -> list[str]:
        notes = []
        k = len(self.clusters)
        m = len(self.classes)
        if k > SHOWN_CLUSTERS or m > SHOWN_CLASSES:
            notes.append(f"Abridged from {k:,} clusters by {m:,} classes.")
        if self.outliers:
            n = self.outliers + self.sizes.sum()
            share = f"{self.outliers:,} of {n:,} points ({self.outlier_share:.1%})"
            notes.append(f"Outliers left out: {share}.")
        return notes


def _html_row(cells: list[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def as_text(labels: Sequence[Hashable]) -> list[str]:
    """Return labels as text, with quotes if two of them, like 1 and "1", would look alike."""
    texts = [str(label) for label in labels]
    if len({text.strip() for text in texts}) < len(texts):
        return [repr(label) for label in labels]
    return texts

"""The table of clusters against classes: counting, each cluster's entropy, and display."""

from collections.abc import Hashable, Sequence
from html import escape
from typing import Any

import numpy as np

from . import inputs
from .information import entropy_terms
from .inputs import Integers, Labels


class ClusterTable:
    """Clusters (rows) against classes (columns), each sorted by label, without the outliers.

    clusters, classes, counts    the labels of the rows and of the columns, and the table itself
    sizes, entropies, purities   one entry for each cluster
    entropy, purity              their means, weighted by size
    outliers, outlier_share      how many points were left out, and what share of all points
    """

    def __init__(self, clusters: Labels, classes: Labels, outlier: Any, base: float = 2) -> None:
        column, class_names = inputs.as_labels(classes, "classes")
        row, cluster_names, left_out = as_clusters(clusters, outlier, classes, len(column))
        n, cells = len(row), _count_cells(row, column, len(cluster_names), len(class_names))
        row, column, count = cells[:, cells[0] != left_out]
        row, self.clusters = _in_use(row, cluster_names)
        column, self.classes = _in_use(column, class_names)
        self._cells = row, column, count

        self.sizes = np.bincount(row, count).astype(np.intp)
        p = count / self.sizes[row]  # the proportion of each class within its cluster
        self.entropies = np.bincount(row, entropy_terms(p, base))  # Σ p log(1 / p) along each row
        largest = np.maximum.reduceat(count, row.searchsorted(range(len(self.clusters))))
        self.purities, self.purity = largest / self.sizes, float(largest.sum() / count.sum())
        self.outliers = n - int(count.sum())
        self.outlier_share = self.outliers / n

    @property
    def entropy(self) -> float:
        return float(np.average(self.entropies, weights=self.sizes))

    @property
    def counts(self) -> Integers:
        return self.corner(len(self.clusters), len(self.classes))

    def corner(self, rows: int, columns: int) -> Integers:
        """Return the counts in the first rows and columns."""
        if rows * columns > 50_000_000:
            raise ValueError("The table has more than 50,000,000 cells. Use its .sizes.")
        row, column, count = self._cells
        corner, inside = np.zeros((rows, columns), dtype=np.intp), (row < rows) & (column < columns)
        corner[row[inside], column[inside]] = count[inside]
        return corner

    def _text(self) -> tuple[list[list[str]], list[str]]:
        """Return the heading, the first rows and the totals as text, and the notes under them."""
        k, m, n = len(self.clusters), len(self.classes), int(self.sizes.sum())
        rows, columns, more = min(k, 20), min(m, 10), ["…"] * (m > 10)

        def line(label: str, counts: Any, size: int, h: float, purity: float) -> list[str]:
            return [label, *map(str, counts), *more, str(size), f"{h:.4f}", f"{purity:.4f}"]

        labels, counts = as_text(self.clusters[:rows]), self.corner(rows, columns)
        lines = [["cluster", *as_text(self.classes[:columns]), *more, "size", "entropy", "purity"]]
        lines += map(line, labels, counts, self.sizes, self.entropies, self.purities)
        lines += [["…"] * len(lines[0])] * (k > rows)
        totals = np.bincount(*self._cells[1:])[:columns].astype(np.intp)
        lines.append(line("all", totals, n, self.entropy, self.purity))
        notes = [f"Abridged from {k:,} clusters by {m:,} classes."] * (k > rows or m > columns)
        if self.outliers:
            share = f"{self.outliers:,} of {n + self.outliers:,} points ({self.outlier_share:.1%})"
            notes.append(f"Outliers left out: {share}.")
        return lines, notes

    def __repr__(self) -> str:
        lines, notes = self._text()
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        rows = ([label.ljust(first), *map(str.rjust, rest, widths)] for label, *rest in lines)
        return "\n".join([*map("  ".join, rows), *notes])

    def _repr_html_(self) -> str:
        def row(line: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in line) + "</tr>"

        (head, *body, totals), notes = self._text()
        # The classes keep MathJax from typesetting a label that has dollar signs in it.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead>{row(head, 'th')}</thead>"
            f"<tbody>{''.join(row(line, 'td') for line in body)}</tbody>"
            f"<tfoot>{row(totals, 'th')}</tfoot></table>"
        ) + "".join(f"<p>{note}</p>" for note in notes)


def as_clusters(clusters: Labels, outlier: Any, other: Any, n: int) -> tuple[Any, Sequence, int]:
    """Return the codes and names of n things' clusters, and the outliers' code or else −1."""
    inputs.refuse_other_order(clusters, other)
    codes, names = inputs.as_labels(clusters, "clusters")
    if len(codes) != n:
        raise ValueError(f"Give one cluster a point: the lengths are {len(codes)} and {n}.")
    if not isinstance(outlier, Hashable):
        raise TypeError(f"outlier must be one label, such as 0, -1 or None, not {outlier!r}.")
    left_out = names.index(outlier) if outlier in names else -1
    for name in names if left_out < 0 and outlier is not None else []:
        if str(name).strip().removesuffix(".0") == str(outlier).removesuffix(".0"):
            raise ValueError(f"outlier is {outlier!r}, but the label in clusters is {name!r}.")
    if (codes == left_out).all():
        raise ValueError(
            f"Every point has the outlier label {outlier!r}, so no cluster is left to score. "
            "If that label is a real cluster, pass outlier=None."
        )
    return codes, names, left_out


def _count_cells(row: Integers, column: Integers, k: int, m: int) -> Integers:
    """Return the row, column and count of each cell above 0. All k × m might be n² cells."""
    if k * m <= 4 * len(row):
        count = np.bincount(row * m + column)
        cell, count = count.nonzero()[0], count[count > 0]
    else:
        cell, count = np.unique(row * m + column, return_counts=True)
    return np.array([cell // m, cell % m, count])


def _in_use(codes: Integers, names: Sequence) -> tuple[Integers, list]:
    """Drop the names that no code refers to, and number the others anew."""
    used = np.bincount(codes).nonzero()[0]
    return used.searchsorted(codes), [names[code] for code in used.tolist()]


def as_text(labels: Sequence[Hashable]) -> list[str]:
    """Return labels as text, with quotes if two of them, like 1 and "1", would look alike."""
    text = [str(label) for label in labels]
    return text if len({label.strip() for label in text}) == len(text) else list(map(repr, labels))

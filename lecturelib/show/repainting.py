"""Drawing a figure again and again, without the cost of the words that stay the same."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .pictures import DPI, pixels


class Repainter:
    """Fixes a figure's layout, and paints its contents over a picture of its empty axes.

    Titles and legends are slow to draw, so each stays in that backdrop until it first changes.
    """

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._canvas = FigureCanvasAgg(figure)
        figure.set_dpi(DPI)
        figure.draw_without_rendering()
        figure.set_layout_engine("none")

        words = _titles_and_legends(figure)
        self._draw_empty_axes()
        self._make_backdrop(words)

    def _draw_empty_axes(self) -> None:
        contents = _contents(self._figure)
        for artist in contents:
            artist.set_visible(False)
        self._canvas.draw()
        self._empty_axes = self._canvas.copy_from_bbox(self._figure.bbox)
        for artist in contents:
            artist.set_visible(True)
        self._figure.draw_without_rendering()  # Matplotlib misplaces a title while it is hidden.

    def _make_backdrop(self, words: list[Artist]) -> None:
        self._canvas.restore_region(self._empty_axes)
        for artist in words:
            artist.draw(self._canvas.get_renderer())
            _mark_unchanged(artist)
        self._in_backdrop = words
        self._backdrop = self._canvas.copy_from_bbox(self._figure.bbox)

    def draw(self) -> Image.Image:
        """Draw the figure as it is now."""
        contents = _contents(self._figure)
        still_shown = [artist for artist in self._in_backdrop if artist in contents]
        unchanged = [artist for artist in still_shown if not _has_changed(artist)]
        if unchanged != self._in_backdrop:
            self._make_backdrop(unchanged)

        self._canvas.restore_region(self._backdrop)
        for artist in contents:
            if artist not in unchanged:
                artist.draw(self._canvas.get_renderer())
        return pixels(self._canvas)


def _contents(figure: Figure) -> list[Artist]:
    """Return what is visible in front of the empty axes, from back to front."""
    artists: list[Artist] = []
    for axes in figure.axes:
        frame: list[Artist] = [axes.patch, axes.xaxis, axes.yaxis]
        if not axes.axison:  # Their spines count as visible, but Matplotlib does not draw them.
            frame += axes.spines.values()
        inside = [artist for artist in axes.get_children() if artist not in frame]
        artists += sorted(inside, key=Artist.get_zorder)
    artists += [*figure.texts, *figure.legends]
    return [artist for artist in artists if artist.get_visible()]


def _titles_and_legends(figure: Figure) -> list[Artist]:
    """Return those that can go in the backdrop, because they lie over nothing else."""
    words: list[Artist] = [*figure.texts, *figure.legends]
    for axes in figure.axes:
        words.append(axes.title)
        legend = axes.get_legend()
        if legend and not _lies_over(legend, axes):
            words.append(legend)
    return words


def _lies_over(legend: Artist, axes: Axes) -> bool:
    return axes.axison and legend.get_window_extent().overlaps(axes.bbox)


def _mark_unchanged(artist: Artist) -> None:
    for part in artist.findobj():
        part.stale = False


def _has_changed(artist: Artist) -> bool:
    """Matplotlib marks an artist as stale whenever one of its properties is set."""
    return any(part.stale for part in artist.findobj())

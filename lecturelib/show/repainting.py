"""Drawing a figure again and again, without the cost of the words that stay the same."""

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .pictures import DPI, pixels


class Repainter:
    """Fixes a figure's layout, and paints its contents over a picture of its empty axes.

    Titles and legends are slow to draw, so each stays in that backdrop until it first changes.
    """

    def __init__(self, figure: Figure) -> None:
        self._figure, self._canvas = figure, FigureCanvasAgg(figure)
        figure.set_dpi(DPI)
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        hidden, self._kept = self._contents(), [*figure.texts, *figure.legends]
        for axes in figure.axes:
            legend = axes.get_legend()
            covers = legend and axes.axison and legend.get_window_extent().overlaps(axes.bbox)
            self._kept += [axes.title] if covers or not legend else [axes.title, legend]
        for artist in hidden:
            artist.set_visible(False)
        self._canvas.draw()
        self._empty = self._canvas.copy_from_bbox(figure.bbox)
        for artist in hidden:
            artist.set_visible(True)
        figure.draw_without_rendering()  # Matplotlib misplaces a title while it is hidden
        self._keep(self._kept)

    def _contents(self) -> list[Artist]:
        """Return what is visible in front of the empty axes, from back to front."""
        artists: list[Artist] = []
        for axes in self._figure.axes:
            fixed = [axes.patch, axes.xaxis, axes.yaxis]
            fixed += [] if axes.axison else axes.spines.values()
            moving = [artist for artist in axes.get_children() if artist not in fixed]
            artists += sorted(moving, key=Artist.get_zorder)
        return [a for a in artists + self._figure.texts + self._figure.legends if a.get_visible()]

    def _keep(self, artists: list[Artist]) -> None:
        """Make the backdrop from the empty axes and these. Any change marks an artist as stale."""
        self._canvas.restore_region(self._empty)
        for artist in artists:
            artist.draw(self._canvas.get_renderer())
            for part in artist.findobj():
                part.stale = False
        self._kept, self._backdrop = artists, self._canvas.copy_from_bbox(self._figure.bbox)

    def draw(self) -> Image.Image:
        """Draw the figure as it is now."""
        contents = self._contents()
        same = [a for a in self._kept if a in contents and not a.findobj(lambda part: part.stale)]
        if same != self._kept:
            self._keep(same)
        self._canvas.restore_region(self._backdrop)
        for artist in contents:
            if artist not in same:
                artist.draw(self._canvas.get_renderer())
        return pixels(self._canvas)

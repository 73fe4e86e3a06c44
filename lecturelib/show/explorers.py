"""A figure that redraws when a control moves, and is a still picture where no kernel runs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from zlib import crc32

import ipywidgets as widgets
from IPython.display import display
from matplotlib.figure import Figure

from .pictures import Picture, bundle, encoded
from .repainting import Repainter

# The still and the live picture are two outputs, and these rules show one of them. Without its
# kernel, JupyterLab shows an error for the widget, so that is hidden. Wherever the widget is drawn,
# the still leaves the screen, but stays where a screen reader finds its alt text.
_ONE_AT_A_TIME = """<div class="ll-still {key}">{still}</div><style>
.jp-OutputArea-child:has(.ll-still) + .jp-OutputArea-child:not(:has(.ll-live)) {{display: none}}
:is(.jp-OutputArea, body:not([data-jp-theme-name])):has(.ll-live.{key}) .ll-still.{key} {{
  position: absolute; width: 1px; height: 1px; overflow: hidden; opacity: 0
}}
</style>"""
_LOOK = {"style": {"description_width": "initial"}, "layout": {"flex": "1 1 250px"}}


def slider(label: str, values: Iterable[Any] | Mapping[str, Any], start: Any) -> widgets.Widget:
    """Return a slider over the given numbers, or over the values of a {caption: value} mapping."""
    stops = values if isinstance(values, Mapping) else {f"{value:g}": value for value in values}
    items = list(stops.items())
    return widgets.SelectionSlider(description=label, options=items, value=start, **_LOOK)


def options(label: str, values: Iterable[str] | Mapping[str, Any]) -> widgets.Widget:
    """Return a menu of names, or of the values of a {name: value} mapping, set to the first."""
    items = list(values.items() if isinstance(values, Mapping) else values)
    return widgets.Dropdown(description=label, options=items, **_LOOK)


class Explorer:
    """Controls above one figure. Make it the last line of a cell.

    `update` takes the controls' values by name, changes the figure to match, and returns the
    alt text. It must leave the axes' limits, ticks and labels alone: those are drawn only once.
    """

    def __init__(self, figure: Figure, update: Callable[..., str], **controls: widgets.Widget):
        self.figure, self.update, self.controls = figure, update, controls
        self._update()
        self.painter = Repainter(figure)
        self.image = widgets.Image(format="jpeg", layout={"align_self": "flex-start"})
        self._paint()
        self.image.width = self._frame.width // 2
        for control in controls.values():
            control.observe(self._redraw, "value")
            if len(controls) == 4:  # two in a row
                control.layout.flex, control.layout.margin = "1 1 45%", "2px 28px 2px 2px"

    def _update(self) -> None:
        alt = self.update(**{name: control.value for name, control in self.controls.items()})
        self.picture = Picture(self.figure, alt)

    def _paint(self) -> None:
        self._frame = self.painter.draw()
        self.image.value = encoded(self._frame, "jpeg", quality=88, subsampling=0)

    def _redraw(self, _change: object) -> None:
        self._update()
        self._paint()

    def _ipython_display_(self) -> None:
        alt, controls = self.picture.alt, list(self.controls.values())
        still, key = bundle(self._frame, alt), f"ll-{crc32(alt.encode())}"
        still["text/html"] = _ONE_AT_A_TIME.format(still=still["text/html"], key=key)
        display(still, metadata={"image/png": {"alt": alt}}, raw=True)

        layout = {"flex_flow": "row wrap", "max_width": f"{self.image.width}px"}
        live = widgets.VBox([widgets.HBox(controls, layout=layout), self.image])
        live.add_class("ll-live").add_class(key)
        view = {"model_id": live.model_id, "version_major": 2, "version_minor": 0}
        note = "Run this cell to move the controls."
        output = {"application/vnd.jupyter.widget-view+json": view, "text/plain": note}
        display(output, metadata={"controls": list(map(_described, controls))}, raw=True)


def _described(control: widgets.Widget) -> dict[str, Any]:
    """What the slides need to draw a control of their own, and to move this one with it."""
    menu, captions = isinstance(control, widgets.Dropdown), control.get_state()["_options_labels"]
    look = {"label": control.description, "menu": menu, "captions": captions}
    return {"id": control.model_id, "index": control.index, **look}

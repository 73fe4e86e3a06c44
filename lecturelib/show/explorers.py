"""A figure that redraws when a control moves, and is a still picture where no kernel runs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any
from zlib import crc32

import ipywidgets as widgets
from IPython.display import display
from matplotlib.figure import Figure

from .pictures import Picture, bundle, encoded
from .repainting import Repainter

_STYLE_AND_SCRIPT = Path(__file__).with_name("explorer.html").read_text(encoding="utf-8")
_LOOK = {"style": {"description_width": "initial"}, "layout": {"flex": "1 1 250px"}}
_times_shown: Counter[str] = Counter()


def slider(label: str, values: Iterable[Any] | Mapping[str, Any], start: Any) -> widgets.Widget:
    """Return a slider over the given numbers, or over the values of a {caption: value} mapping."""
    if not isinstance(values, Mapping):
        values = {f"{value:g}": value for value in values}
    stops = list(values.items())
    return widgets.SelectionSlider(description=label, options=stops, value=start, **_LOOK)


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
        self.figure = figure
        self.update = update
        self.controls = controls
        self.image = widgets.Image(format="jpeg", layout={"align_self": "flex-start"})
        self.alt = widgets.HTML().add_class("ll-alt")

        self._update()
        self.painter = Repainter(figure)
        self._paint()
        self.image.width = self._frame.width // 2
        for control in controls.values():
            control.observe(self._redraw, "value")
            if len(controls) == 4:  # Four controls stand in two rows of two.
                control.layout.flex = "1 1 45%"
                control.layout.margin = "2px 28px 2px 2px"

    def _update(self) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        self.picture = Picture(self.figure, self.update(**values))

    def _paint(self) -> None:
        self._frame = self.painter.draw()
        self.image.value = encoded(self._frame, "jpeg", quality=88, subsampling=0)
        self.alt.value = escape(self.picture.alt)

    def _redraw(self, _change: object) -> None:
        self._update()
        self._paint()

    def _ipython_display_(self) -> None:
        key = f"ll-{crc32(self.picture.alt.encode())}"
        self._display_still(key)
        self._display_live(key)

    def _display_still(self, key: str) -> None:
        still = bundle(self._frame, self.picture.alt)
        picture = f'<div class="ll-still {key}">{still["text/html"]}</div>'
        still["text/html"] = picture + _STYLE_AND_SCRIPT.replace("KEY", key)
        display(still, metadata={"image/png": {"alt": self.picture.alt}}, raw=True)

    def _display_live(self, key: str) -> None:
        # The notebook stores this one id, so it must be the same in every clean run. The count
        # keeps it unique within a kernel, where the same explorer may be shown twice.
        _times_shown[key] += 1
        model_id = f"{key}-{_times_shown[key]}"

        controls = list(self.controls.values())
        layout = {"flex_flow": "row wrap", "max_width": f"{self.image.width}px"}
        row = widgets.HBox(controls, layout=layout)
        live = widgets.VBox([row, self.image, self.alt], model_id=model_id)
        live.add_class("ll-live").add_class(key)
        live.on_msg(self._answer_slide)

        view = {"model_id": model_id, "version_major": 2, "version_minor": 0}
        output = {
            "application/vnd.jupyter.widget-view+json": view,
            "text/plain": "Run this cell to move the controls.",
        }
        display(output, metadata={"controls": list(map(_described, controls))}, raw=True)

    def _answer_slide(self, live: widgets.Widget, request: Any, _buffers: object) -> None:
        """A slide draws controls of its own, and sends their indices. It gets the alt text back.

        It sends "close" once a rerun has replaced this explorer, whose pictures take memory.
        """
        if request == "close":
            for widget in live, self.image, *self.controls.values():
                widget.unobserve_all()
                widget.close()
            return
        for control, index in zip(self.controls.values(), request, strict=True):
            control.index = index
        live.send({"alt": self.picture.alt})


def _described(control: widgets.Widget) -> dict[str, Any]:
    """What a slide needs in order to draw this control."""
    return {
        "label": control.description,
        "menu": isinstance(control, widgets.Dropdown),
        "captions": control.get_state()["_options_labels"],
        "index": control.index,
    }

"""A figure together with the words that describe it to a reader who cannot see it."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, WebPImagePlugin  # noqa: F401 (or Pillow loads all its formats to find it)

from . import style  # noqa: F401 (loading it sets Matplotlib's defaults)

DPI = 192  # Two dots to each pixel of a page, and one to each of a slide at 1920 × 1080.


def pixels(canvas: FigureCanvasAgg) -> Image.Image:
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def bundle(image: Image.Image, alt: str) -> dict[str, str]:
    """The picture as a notebook's output, in three forms.

    JupyterLab reads alt text only from HTML. An export through LaTeX uses only the small PNG.
    """
    small = image.reduce(2).quantize(method=Image.Quantize.FASTOCTREE)
    webp = b64encode(encoded(image, "webp", lossless=True, method=0, quality=50)).decode()
    png = b64encode(encoded(small, "png")).decode()
    # JupyterLab previews the first line of a folded output. The comment stands there, because
    # the alt text may be the answer to a question.
    html = (
        "<!-- A figure. Click here to see it. -->\n"
        f'<img alt="{escape(alt)}" width="{image.width // 2}" style="max-width: 100%" '
        f'src="data:image/webp;base64,{webp}">'
    )
    return {"text/html": html, "image/png": png, "text/plain": f"<Picture: {alt}>"}


@dataclass(frozen=True, repr=False)
class Picture:
    """A figure that displays with alt text. Make it the last line of a cell."""

    figure: Figure
    alt: str

    def draw(self) -> Image.Image:
        """Draw the figure as it is now."""
        self.figure.set_dpi(DPI)
        canvas = FigureCanvasAgg(self.figure)
        canvas.draw()
        return pixels(canvas)

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return bundle(self.draw(), self.alt), {"image/png": {"alt": self.alt}}

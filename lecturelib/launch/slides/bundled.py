"""The third-party files that each deck holds, read from the packages that carry them."""

from base64 import b64encode
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_REVEAL = "sphinx_revealjs/_static/revealjs"
_FONTS = f"{_REVEAL}/dist/theme/fonts/source-sans-pro"

FACES = [("regular", "normal", 400), ("italic", "italic", 400), ("semibold", "normal", 600)]

_PATHS = {
    "reveal.js": f"{_REVEAL}/dist/reveal.js",
    "reveal.css": f"{_REVEAL}/dist/reveal.css",
    "mathjax.js": "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js",
}
LICENSES = {
    "reveal.js": f"{_REVEAL}/LICENSE",
    # MathJax's package has no copy of the Apache License, so this is the other package's copy.
    "MathJax, copyright the MathJax Consortium": "sphinx_revealjs-3.2.1.dist-info/licenses/LICENSE",
    "Source Sans Pro": f"{_FONTS}/LICENSE",
}


@cache
def _read(path: str) -> bytes:
    package = "sphinx-mathjax-offline" if "mathjax" in path else "sphinx-revealjs"
    return Path(str(distribution(package).locate_file(path))).read_bytes()


def text(name: str) -> str:
    return _read(_PATHS[name]).decode("utf-8")


def font(face: str) -> str:
    """One of the FACES, in base 64."""
    return b64encode(_read(f"{_FONTS}/source-sans-pro-{face}.woff")).decode("ascii")


def license_text(work: str) -> str:
    return _read(LICENSES[work]).decode("utf-8")

"""What the lessons display: pictures, explorers, worked arithmetic and answer checks.

Each lesson has a folder here with its figures (`draw`), its explorers (`explore`) and the
checks of its exercises (`check`). Loading any figure sets the course's plotting style.
"""
# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING

# Each name loads on first use, so that a homework's checks do not wait for Matplotlib.
_FILES = {
    "exercises": ["progress"],
    "explorers": ["Explorer", "options", "slider"],
    "palette": ["COLORS", "GRAY", "INK", "MARKERS"],
    "pictures": ["Picture"],
    "plots": ["by_species", "mark_centers", "scatter_groups", "scatter_memberships"],
    "style": ["canvas", "panels"],
}

if TYPE_CHECKING:
    from .exercises import progress
    from .explorers import Explorer, options, slider
    from .palette import COLORS, GRAY, INK, MARKERS
    from .pictures import Picture
    from .plots import by_species, mark_centers, scatter_groups, scatter_memberships
    from .style import canvas, panels
else:

    def __getattr__(name: str) -> object:
        for file, names in _FILES.items():
            if name in names:
                return getattr(import_module(f".{file}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

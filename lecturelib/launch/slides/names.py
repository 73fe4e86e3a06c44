"""In the slides' kernel: let a cell that runs again see only the names of the cells above it.

Otherwise an edit that renames a value, or makes a later cell fail, would leave the old value for
the slides below to show.
"""

from typing import Any

_before_each_cell: list[dict[str, Any]] = []


def set_back(names: dict[str, Any], cell: int) -> None:
    """Call this before each run of a code cell, with the cell's index among the code cells.

    >>> names = {"above": 1}
    >>> set_back(names, 0)
    >>> names.update(above=2, own=3)
    >>> set_back(names, 0)
    >>> names
    {'above': 1}
    """
    if cell < len(_before_each_cell):
        names.clear()
        names.update(_before_each_cell[cell])
    _before_each_cell[cell:] = [dict(names)]

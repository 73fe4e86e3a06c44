"""A link to a notebook that the reader does not have becomes plain text."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from urllib.parse import unquote

# [words](target.ipynb#heading "title"). A target with a colon is on the web, and is left alone.
NOTEBOOK_LINK = re.compile(
    r"""
    \[ (?P<words> (?: [^][] | \[ [^][]* \] )* ) \]
    \( <? (?P<target> [^():#\n]+? \.ipynb ) (?: [^()\n] | \( [^()\n]* \) )* \)
    """,
    re.VERBOSE,
)


def unlink(markdown: str, present: Collection[str]) -> str:
    """Reduce each link to its words, unless it leads to one of the file names in `present`.

    >>> unlink("[One](../01_a.ipynb#Bits) and [two](02_b.ipynb)", present={"01_a.ipynb"})
    '[One](../01_a.ipynb#Bits) and two'
    """

    def link_or_words(link: re.Match[str]) -> str:
        name = PurePosixPath(unquote(link["target"])).name
        return link[0] if name in present else link["words"]

    return NOTEBOOK_LINK.sub(link_or_words, markdown)


def unlink_cells(notebook: dict, present: Collection[str]) -> None:
    """Do that in each Markdown cell, and keep its source as one string or as a list of lines."""
    for cell in notebook["cells"]:
        if cell["cell_type"] != "markdown":
            continue
        text = unlink("".join(cell["source"]), present)
        is_one_string = isinstance(cell["source"], str)
        cell["source"] = text if is_one_string else text.splitlines(keepends=True)

"""Commands that we suggest, written so that the user can paste them into their own shell."""

import re
import shlex
import sys
from pathlib import Path


def command_line(*words: str | Path) -> str:
    """The words as one line for Command Prompt on Windows, and for a Unix shell elsewhere."""
    quote = _for_command_prompt if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _for_command_prompt(word: str) -> str:
    """Command Prompt knows only double quotes.

    >>> print(_for_command_prompt("hw1"), _for_command_prompt("R&D marks"))
    hw1 "R&D marks"
    """
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    return '"' + word.replace('"', '""') + '"'

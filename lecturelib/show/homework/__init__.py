"""Am I ready to hand in? This follows a homework's run, and knows none of its answers.

A homework's setup cell calls `watch`, and its last cell calls `report`.
"""

from .ready import report
from .watching import watch

__all__ = ["report", "watch"]

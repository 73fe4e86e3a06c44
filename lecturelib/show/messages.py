"""How a check's answer looks: a colored bar, a bold first word, and values in brief."""

from html import escape
from typing import Any

import numpy as np

from .advice import NO_RETURN, NOT_CALLED
from .errors import explain
from .palette import COLORS
from .time_limit import TooLong

GREEN = COLORS[2]
ORANGE = COLORS[4]


def as_text(headline: str, message: str, code: str = "") -> str:
    """The message for a terminal, with any code or values on lines of their own."""
    return f"{headline} {message}".strip() + (f"\n{code}" if code else "")


def as_html(headline: str, message: str, code: str, color: str) -> str:
    """The message for a notebook. Whatever a student typed stays text."""
    block = f'<pre style="white-space: pre-wrap; margin-top: 0.5em">{escape(code)}</pre>'
    return (
        f'<div style="border-left: 5px solid {color}; padding: 0.4em 0.8em">'
        f"<strong>{headline}</strong> {escape(message)}{block if code else ''}</div>"
    )


def say(headline: str, message: str, code: str = "", color: str = ORANGE) -> None:
    """Show a message under the running cell."""
    from IPython.display import display

    forms = {
        "text/plain": as_text(headline, message, code),
        "text/html": as_html(headline, message, code, color),
    }
    display(forms, raw=True)


def about_error(error: BaseException) -> tuple[str, str]:
    """What to say of an error in a student's code, and their line to show below it."""
    explanation = explain(error)
    if isinstance(error, TooLong):
        message = f"Your code was stopped, because it ran for too long. {explanation.advice}"
    elif explanation.advice:
        message = f"Your code raised {type(error).__name__}. {explanation.advice}"
    else:
        message = f"Your code raised {explanation.error}"
    return message, explanation.shown


def about_value(value: Any, expected: Any = ()) -> str:
    """What is odd about a wrong value, such as None, NaN or another shape."""
    if value is None:
        return NO_RETURN
    if callable(value):
        return NOT_CALLED
    if isinstance(value, tuple) and isinstance(expected, np.ndarray) and _holds_tables(value):
        return f"Yours is {len(value)} results. Return only the one that the question asks for."
    try:
        numbers = np.array(value, dtype=float).squeeze()
        wanted = np.array(expected, dtype=float).squeeze()
    except (TypeError, ValueError, OverflowError):
        return ""
    if wanted.size and numbers.shape != wanted.shape:
        return f"Yours is {_form(value)}, and it should be {_form(expected)}."
    if np.isnan(numbers).any():
        return "nan means 'not a number'. It comes from 0 / 0, 0 * log(0) or the mean of nothing."
    return ""


def _holds_tables(values: tuple[Any, ...]) -> bool:
    return any(isinstance(value, np.ndarray) and value.ndim > 1 for value in values)


def _form(value: Any) -> str:
    return f"of shape {np.shape(value)}" if np.size(value) != 1 else "one number"


def brief(value: Any) -> str:
    """A value as a student would type it, with at most ten entries of each list.

    >>> brief(np.array([[1 / 3, 2.0]]))
    '[[0.3333333, 2]]'
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        entries = [brief(entry) for entry in value[:10]]
        more = ", …" if len(value) > 10 else ""
        return f"[{', '.join(entries)}{more}]"
    if isinstance(value, float):
        return f"{value:.7g}"
    return getattr(value, "__name__", None) or repr(value)

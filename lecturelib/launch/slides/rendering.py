"""The templates, and the filters that keep a notebook's own scripts out of them."""

import re
from pathlib import Path

import nh3
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import formatters, highlight, lexers

from lecturelib.launch.slides import bundled

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"tfoot"},
    attributes=nh3.ALLOWED_ATTRIBUTES | {"*": {"class", "style"}},
    url_schemes={"http", "https", "data"},
    url_relative="deny",  # A deck stands alone, so a link to another notebook is plain text.
)


def clean(html: str) -> Markup:
    return Markup(_CLEANER.clean(html))


def markdown(text: str, attachments: dict | None = None) -> Markup:
    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    return clean(MarkdownWithMath(renderer=renderer).render(text))


def inline_markdown(title: str) -> Markup:
    """A title's HTML. It is read as a heading, where "1. Entropy" does not begin a list."""
    heading = markdown(f"# {title}").strip()
    return heading.removeprefix(Markup("<h1>")).removesuffix(Markup("</h1>"))


def plain_text(title: str) -> str:
    r"""A title without its markup.

    >>> plain_text(r"06 · *Why* $\mu^p$?")
    '06 · Why mu^p?'
    """
    return re.sub(r"[$\\]", "", inline_markdown(title).striptags())


def words(text: str) -> str:
    """The words of some Markdown, in which HTML is only text.

    >>> words("Homework is due on **Fridays**, <b>at noon</b>.")
    'Homework is due on Fridays, <b>at noon</b>.'
    """
    return markdown(text.replace("<", "&lt;")).striptags()


def python(code: str) -> Markup:
    return Markup(highlight(code, lexers.PythonLexer(), formatters.HtmlFormatter(nowrap=True)))


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent, encoding="utf-8"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.globals["bundled"] = bundled
for function in clean, markdown, inline_markdown, plain_text, words, python, strip_ansi:
    TEMPLATES.filters[function.__name__] = function

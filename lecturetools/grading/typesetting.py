"""A student's Markdown as HTML. It is typeset, but brings no tag, link or script of its own."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import tostring

import mistune
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

MAX_MARKDOWN = 20_000  # Longer text is shown as typed.
# latex2mathml lays out only `align*` as these are meant.
ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|align|eqnarray\*?|gathered|gather\*?)\}")
# Jupyter typesets an environment that stands outside any dollars.
MATHEMATICS = re.compile(r"(?s)\$\$(.+?)\$\$|(?m:^) {,3}(\\begin\{([a-z]+\*?)\}.+?\\end\{\3\})")


class _Renderer(mistune.HTMLRenderer):
    """Mathematics becomes MathML, which browsers typeset with no script and no network."""

    def inline_math(self, text: str, display: str = "inline") -> str:
        source = ALIGNED.sub(r"\\\1{align*}", text)
        try:
            math = convert_to_element(source, display=display)
        except Exception:  # latex2mathml's errors have no base class of their own.
            return self.codespan(text)
        # Its own way to a string would let \text{<b>} through as a tag.
        for element in math.iter():
            element.text = html.unescape(element.text or "")
            element.attrib.pop("href", None)
            element.attrib.pop("style", None)
        if "{align*}" in source:
            math.set("class", "aligned")
        return tostring(math, encoding="unicode")

    def block_math(self, text: str) -> str:
        return self.inline_math(text, "block")

    def heading(self, text: str, level: int, **attrs: object) -> str:
        return f"<p><b>{text}</b></p>\n"  # The page's own outline stays in order.

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return f"{text} ({html.escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f"[picture: {text}]"  # The template shows those that came with the notebook.


_convert = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table", "math"])


@lru_cache(maxsize=4096)  # An answer stands on up to three pages.
def typeset(text: str) -> Markup:
    if len(text) > MAX_MARKDOWN:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(_convert(MATHEMATICS.sub(_as_a_block, text)))


def _as_a_block(found: re.Match[str]) -> str:
    """Set displayed mathematics apart, so that no line of it is taken for a list or a heading."""
    return f"\n\n$$\n{(found[1] or found[2]).strip()}\n$$\n\n"

"""A search that knows k-means for one word, and shows formulas as plain text."""

import re
from html import escape

from docutils import nodes
from pylatexenc.latex2text import LatexNodes2Text
from sphinx.search.en import SearchEnglish


class CourseEnglish(SearchEnglish):
    js_splitter_code = r"""var splitQuery = (query) =>
      query.replace(/\b([kc]) ?means/gi, "$1-means").match(/(\b\w-)?[\p{L}\p{N}_]+/gu) ?? [];"""
    _word_re = re.compile(r"(?:\b\w-)?\w+")


def is_formula(node):
    return isinstance(node, nodes.math | nodes.math_block)


def as_plain_text(tex):
    tex = re.sub(r"\\[dt]frac", r"\\frac", tex)
    text = " ".join(LatexNodes2Text().latex_to_text(tex).split())
    return text.replace("^p", "ᵖ").replace("^2", "²")


def spell_out_formulas(app, doctree):
    """Tabs, menus and search results typeset nothing, so they get each formula as text."""
    for formula in list(doctree.findall(is_formula)):
        text = as_plain_text(formula.astext())
        if isinstance(formula.parent, nodes.title):
            formula.replace_self(nodes.Text(text))
        else:
            spelled = nodes.raw("", f"<span hidden>{escape(text)}</span>", format="html")
            formula.parent.insert(formula.parent.index(formula), spelled)


def setup(app):
    app.add_search_language(CourseEnglish)
    app.connect("doctree-read", spell_out_formulas, priority=100)  # before titles are collected

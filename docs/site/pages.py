"""Build the pages and the decks from the notebooks that may ship, and not from the checkout's."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturelib.launch import layout
from lecturelib.launch.copying import write
from lecturetools import shipping
from lecturetools.git import last_commit
from lecturetools.slides import write_decks

SOURCE = TemporaryDirectory()
WIDGET = "application/vnd.jupyter.widget-view+json"
INDEX = '<meta charset="utf-8"><meta http-equiv="refresh" content="0; url=00_start_here.html">\n'


def use_shipped_notebooks(app, config):
    with last_commit(Path(app.srcdir).parent) as tree:
        for name, content in shipping.notebooks(tree, shipping.reading(tree, ["all"]), []).items():
            write(Path(SOURCE.name, name), content)
    app.srcdir = Path(SOURCE.name).resolve()


def prepare_page(app, name, source):
    """Drop the widgets, which need a kernel; link the deck; hang the other pages on the first."""
    notebook = json.loads(source[0])
    notebook["metadata"].pop("widgets", None)
    cells = notebook["cells"]
    for cell in cells:
        cell["metadata"] = {}  # Tags such as hide-code are for the slides.
        if "outputs" in cell:
            cell["outputs"] = [out for out in cell["outputs"] if WIDGET not in out.get("data", {})]
    if name in {path.stem for path in layout.lessons(Path(app.srcdir))}:
        cells.insert(1, markdown("deck", f'<a href="slides/{name}.html">This lesson as slides</a>'))
    if name == app.config.root_doc:
        others = "\n".join(path.stem for path in layout.reading(Path(app.srcdir))[1:])
        cells.append(markdown("contents", f"```{{toctree}}\n:hidden:\n\n{others}\n```"))
    source[0] = json.dumps(notebook | {"nbformat_minor": 5})


def markdown(name, text):
    return {"cell_type": "markdown", "id": f"site-{name}", "metadata": {}, "source": text}


def jupyter_anchor(heading):
    """The anchor that JupyterLab gives a heading, so that one link serves there and here."""
    return heading.replace(" ", "-")


def finish(app, error):
    if error is None:
        write_decks(Path(app.srcdir), Path(app.outdir, "slides"))
        Path(app.outdir, "index.html").write_text(INDEX, encoding="utf-8")


def setup(app):
    app.connect("config-inited", use_shipped_notebooks)
    app.connect("source-read", prepare_page)
    app.connect("build-finished", finish)

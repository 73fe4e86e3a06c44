"""Build the pages and the decks from the notebooks that may ship, and not from the checkout's."""

import json
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturelib.launch import layout
from lecturelib.launch.copying import write
from lecturelib.launch.course import FILE, TITLE, read_course
from lecturelib.launch.errors import CourseError
from lecturetools import readme, shipping
from lecturetools.git import last_commit
from lecturetools.slides import write_decks

STAGE = TemporaryDirectory()  # It holds notebooks/ and course.toml, as they ship.
NOTEBOOKS = Path(STAGE.name, "notebooks").resolve()
WIDGET = "application/vnd.jupyter.widget-view+json"
INDEX = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta http-equiv="refresh" content="0; url={first}.html"></html>
"""
READING_ONLY = "These pages are for reading. Sliders and answer checks work in the notebooks."


def configure(app, config):
    try:
        stage(Path(app.srcdir).parent, config.lessons)
        course = read_course(NOTEBOOKS.parent)
        config.root_doc = layout.first_lesson(NOTEBOOKS).stem
    except CourseError as error:
        sys.exit(str(error))
    app.srcdir = NOTEBOOKS
    config.project = course.title or TITLE
    config.html_title = config.project
    # The theme writes these two into each page as they are.
    config.html_theme_options["logo"] = {"text": escape(config.project)}
    lines = [escape(line) for line in (course.byline, READING_ONLY) if line]
    config.html_theme_options["announcement"] = f"<span>{'<br>'.join(lines)}</span>"


def stage(root: Path, lessons: str) -> None:
    with last_commit(root) as tree:
        chosen = shipping.reading(tree, [lessons])
        for name, content in shipping.notebooks(tree, chosen, handouts=[]).items():
            write(NOTEBOOKS / name, content)
        if (tree / FILE).exists():
            write(NOTEBOOKS.parent / FILE, (tree / FILE).read_bytes())


def prepare_page(app, name, source):
    notebook = json.loads(source[0])
    drop_widgets(notebook)
    cells = notebook["cells"]
    has_slides = any(map(begins_a_slide, cells))
    for cell in cells:
        cell["metadata"] = {}  # Tags such as hide-code are for the slides.
    if has_slides and NOTEBOOKS / f"{name}.ipynb" in layout.lessons(NOTEBOOKS):
        link = f'<a href="slides/{escape(name)}.html">This lesson as slides</a>'
        cells.insert(1, markdown("deck", link))
    if name == app.config.root_doc:
        cells.insert(1, markdown("notice", notice()))
        cells.append(markdown("contents", contents()))
    source[0] = json.dumps(notebook | {"nbformat_minor": 5})


def begins_a_slide(cell):
    return cell["metadata"].get("slideshow", {}).get("slide_type") in ("slide", "subslide")


def drop_widgets(notebook):
    """They need a kernel. Each has a still picture beside it, which stays."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [out for out in cell["outputs"] if WIDGET not in out.get("data", {})]


def notice():
    present = {path.name for path in layout.reading(NOTEBOOKS)}
    text = readme.notice(read_course(NOTEBOOKS.parent), present, folder="")
    return f"````````{{admonition}} Notice\n{text}\n````````" if text else ""


def contents():
    """Sphinx's menu of the other pages, which hangs on the first."""
    others = "\n".join(path.stem for path in layout.reading(NOTEBOOKS)[1:])
    return f"```{{toctree}}\n:hidden:\n\n{others}\n```"


def markdown(name, text):
    return {"cell_type": "markdown", "id": f"site-{name}", "metadata": {}, "source": text}


def jupyter_anchor(heading):
    """The anchor that JupyterLab gives a heading, so that one link serves there and here."""
    return heading.replace(" ", "-")


def finish(app, error):
    if error is not None:
        return
    site = Path(app.outdir)
    remove_withdrawn_pages(site)
    write_decks(NOTEBOOKS, site / "slides", course=read_course(NOTEBOOKS.parent))
    index = INDEX.format(title=escape(app.config.project), first=escape(app.config.root_doc))
    (site / "index.html").write_text(index, encoding="utf-8")


def remove_withdrawn_pages(site: Path) -> None:
    """Sphinx leaves the pages of an earlier build, which may have had other lessons."""
    lesson = layout.LESSON.replace(".ipynb", ".html")
    for pattern in (lesson, f"slides/{lesson}", "review.html"):
        for page in site.glob(pattern):
            if not (NOTEBOOKS / f"{page.stem}.ipynb").exists():
                page.unlink()


def setup(app):
    app.add_config_value("lessons", "all", rebuild="env")  # As in -D lessons=00-03,05
    app.connect("config-inited", configure)
    app.connect("source-read", prepare_page)
    app.connect("build-finished", finish)

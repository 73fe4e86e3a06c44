"""A lesson of a few slides, with one of everything that a deck must handle."""

from html import escape

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

FOLDED = "<details>\n<summary>Answer</summary>\n\nIt is **seven**.\n\n</details>"
SUM = "total = earlier + 1\ntotal"
EXPLORER = """from lecturelib.show import Explorer, canvas, options, slider
figure, axes = canvas("", "x", "y")
update = lambda n, word: figure.suptitle(word * n).get_text()
Explorer(figure, update, n=slider("n", range(1, 9), 2), word=options("word", ["a", "b"]))"""


def typed(cell, kind, *tags):
    cell.metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags)}
    return cell


def small_lesson():
    script = "<script>window.ran = 1</script><img src='data:,' onerror='window.ran = 1'>"
    stored = new_output("display_data", {"text/html": f"stored{script}"})
    link = r"[link](javascript:ran=1) $\href{javascript:ran=1}{x}$"
    return new_notebook(
        cells=[
            typed(
                new_markdown_cell(f"# Small &lt;/title&gt;{escape(script)}\n{script}\n\n{link}"),
                "slide",
            ),
            typed(new_code_cell("earlier = 20\nopen('ran', 'w').close()"), "skip"),
            typed(new_markdown_cell("## Sum"), "slide"),
            typed(new_code_cell(SUM, outputs=[stored]), ""),
            typed(new_code_cell("total * 2"), ""),
            typed(new_markdown_cell("Ask for $x^2$ first."), "notes"),
            typed(new_markdown_cell("## Explore"), "slide"),
            typed(new_code_cell(EXPLORER), "", "hide-code"),
            typed(new_markdown_cell("## Guess\n\nHow many?"), "slide", "predict"),
            typed(new_markdown_cell(FOLDED), "fragment", "reveal"),
            typed(new_markdown_cell("Seven is odd."), ""),
            typed(new_markdown_cell("## Why seven"), "slide", "reveal"),
            typed(new_markdown_cell("## End\n\nWe found seven."), "slide", "spoiler"),
            typed(new_code_cell("print('seven')"), "fragment", "spoiler"),
            typed(new_markdown_cell("Goodbye, until [lesson 02](02_next.ipynb)."), ""),
            typed(new_code_cell("total * 3"), ""),
        ]
    )

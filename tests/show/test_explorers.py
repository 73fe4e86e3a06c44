"""What an explorer stores in a notebook."""

import gc
import weakref

import nbformat
from ipywidgets import VBox
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lecturelib.show import Explorer, canvas, slider
from tests.browser.small_lesson import EXPLORER

WIDGET = "application/vnd.jupyter.widget-view+json"


def test_a_rerun_stores_the_same_bytes_and_explorers_alike_have_their_own_ids():
    notebook = new_notebook(cells=[new_code_cell(EXPLORER), new_code_cell(EXPLORER)])

    def rerun():
        NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
        return nbformat.writes(notebook)

    assert rerun() == rerun()
    first, second = (cell.outputs[-1].data[WIDGET]["model_id"] for cell in notebook.cells)
    assert first != second


def test_an_explorer_that_a_slide_has_replaced_is_freed():
    figure, _ = canvas("A title", "x", "y")
    explorer = Explorer(figure, lambda n: f"Picture {n}.", n=slider("n", [1, 2], 1))
    live = VBox([explorer.image])
    live.on_msg(explorer._answer_slide)
    explorer._answer_slide(live, "close", None)

    reference = weakref.ref(explorer)
    del explorer, live
    gc.collect()
    assert reference() is None

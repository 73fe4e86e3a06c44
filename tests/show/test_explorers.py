"""What an explorer stores in a notebook."""

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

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

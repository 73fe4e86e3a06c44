"""Save a lesson without the traces of one particular run, so that git sees only real changes."""

import json
from pathlib import Path
from typing import Any

from lecturelib.launch import layout


def tidy(notebook: dict, stored: dict) -> None:
    """Remove those traces from `notebook`. `stored` is the same lesson as it was saved before."""
    notebook["metadata"].pop("widgets", None)
    for key in ("kernelspec", "language_info"):  # They name the Python that happened to run it.
        if key in stored["metadata"]:
            notebook["metadata"][key] = stored["metadata"][key]

    stored_cells = {cell.get("id"): cell for cell in stored["cells"]}
    for cell in notebook["cells"]:
        cell["metadata"].pop("execution", None)  # The times of the run.
        if cell["cell_type"] != "code":
            continue
        cell["outputs"] = with_streams_joined(cell["outputs"])
        if cell.get("id") in stored_cells:
            fold_answer_again(cell["metadata"], stored_cells[cell.get("id")]["metadata"])


def with_streams_joined(outputs: list[dict]) -> list[dict]:
    """A kernel sends printed text in pieces, which it cuts by the clock."""
    joined: list[dict] = []
    for output in outputs:
        is_stream = output["output_type"] == "stream"
        if is_stream and joined and joined[-1].get("name") == output["name"]:
            joined[-1]["text"] = "".join(joined[-1]["text"]) + "".join(output["text"])
        else:
            joined.append(output)
    return joined


def fold_answer_again(metadata: dict, stored: dict) -> None:
    """JupyterLab unfolds the output of a cell that it runs, which would give an answer away."""
    is_answer = {"reveal", "spoiler"} & set(metadata.get("tags", []))
    if not is_answer or not stored.get("jupyter", {}).get("outputs_hidden"):
        return
    for key in ("collapsed", "jupyter"):
        metadata.pop(key, None)
        if key in stored:
            metadata[key] = stored[key]


def before_save(model: dict, path: str, contents_manager: Any, **_: object) -> None:
    """Jupyter's hook, which `lab --edit` sets: tidy a lesson on its way to the disk."""
    file = Path(contents_manager.root_dir, path.strip("/"))
    if model["type"] == "notebook" and file in layout.reading(layout.NOTEBOOKS):
        tidy(model["content"], json.loads(file.read_bytes()))

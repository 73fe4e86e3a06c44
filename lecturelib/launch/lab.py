"""Open your own copy of the course in JupyterLab, at its first lesson."""

import argparse
import os
import sys
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from lecturelib.launch import layout, saving
from lecturelib.launch.errors import CourseError
from lecturelib.launch.working_copy import working_copy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "lecturelib lab [DIR | --edit] [JupyterLab options, such as --port=9000]"
    where = "the folder for your copy (default: clustering-course); your work there is kept"
    parser.add_argument("words", nargs="*", metavar="DIR", help=where)
    parser.epilog = "--edit opens the checkout itself, instructor/ included, to change the course."


def run(args: argparse.Namespace) -> None:
    folder, options = prepare(args.words)
    serve(folder / layout.first_lesson(layout.NOTEBOOKS).name, options)


def prepare(words: list[str]) -> tuple[Path, list[str]]:
    """From [DIR | --edit] [options], the folder of notebooks, up to date, and Jupyter's options."""
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    named, options = split_words(words, flags={"edit", *flags, *LabApp.flags})
    if "--edit" not in options:
        return working_copy(named), options
    if named or not layout.CHECKOUT:
        raise CourseError("--edit takes no folder, and needs a checkout installed with pip's -e.")
    return layout.NOTEBOOKS, [option for option in options if option != "--edit"]


def split_words(words: list[str], flags: Collection[str]) -> tuple[Path | None, list[str]]:
    """Tell DIR from JupyterLab's options, of which only `flags` take no value."""
    folders = []
    options = []
    value_is_next = False
    for word in words:
        is_option = word.startswith("-")
        if is_option or value_is_next:
            options.append(word)
        else:
            folders.append(Path(word))
        value_is_next = is_option and "=" not in word and word.lstrip("-") not in flags
    if len(folders) > 1:
        raise CourseError("Name one folder. If its name has spaces, put it in quotes.")
    return next(iter(folders), None), options


def serve(notebook: Path, options: list[str], page: str = "/lab/tree") -> None:
    """Run JupyterLab, with its token and on localhost, and open `notebook` under `page`."""
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    is_editing = notebook.parent == layout.NOTEBOOKS
    root = layout.NOTEBOOKS.parent if is_editing else notebook.parent
    print(f"Your notebooks are in {root}\nPress Ctrl+C twice here to stop.\n", flush=True)
    prefer_this_python()

    defaults = Config()
    defaults.ServerApp.log_level = "WARN"
    defaults.LabApp.log_level = "WARN"
    # nbgrader, where it is installed, reports an error unless its course is the folder served.
    defaults.CourseDirectory.root = str(root)
    # In a container or a fresh WSL, root is often the only account.
    defaults.ServerApp.allow_root = True
    # These two go on the command line, where they outrank the user's own Jupyter settings.
    url = f"{page}/{quote(notebook.relative_to(root).as_posix())}"
    place = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url={url}"]
    server = LabApp.initialize_server(argv=place + options, config=defaults)
    if is_editing:
        server.contents_manager.register_pre_save_hook(saving.before_save)
    if not server.identity_provider.token_generated:  # Otherwise Jupyter prints the address.
        print(f"JupyterLab is at {server.display_url}", flush=True)
    server.start()


def prefer_this_python() -> None:
    """Put this environment first, whether it was activated or not.

    PATH serves "!pip" in a cell. JUPYTER_PATH serves the kernel called python3, a name that the
    user may have given to another Python.
    """
    put_first("PATH", Path(sys.executable).parent)
    put_first("JUPYTER_PATH", Path(sys.prefix, "share/jupyter"))


def put_first(variable: str, folder: Path) -> None:
    others = os.environ.get(variable)
    os.environ[variable] = f"{folder}{os.pathsep}{others}" if others else str(folder)

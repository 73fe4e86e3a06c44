"""Where the course's files are, in a checkout and in an installed package."""

from pathlib import Path

from lecturelib.launch.errors import CourseError

PACKAGE = Path(__file__).resolve().parents[1]
LESSON = "[0-9][0-9]_*.ipynb"
HOMEWORK = "homework/hw[0-9]*_*.ipynb"
COMPANIONS = ("primer", "glossary", "review")

# A wheel carries the notebooks inside the package; a checkout has them beside it.
CHECKOUT = None if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
NOTEBOOKS = (CHECKOUT or PACKAGE) / "notebooks"


def lessons(notebooks: Path) -> list[Path]:
    """The lessons, in order."""
    return _originals(notebooks, LESSON)


def first_lesson(notebooks: Path) -> Path:
    """Lesson 00, unless the lecturer has left it out."""
    found = lessons(notebooks)
    if not found:
        raise CourseError(f"There are no lessons in {notebooks}.")
    return found[0]


def reading(notebooks: Path) -> list[Path]:
    """The lessons, then the primer, the glossary and the review."""
    companions = [notebooks / f"{name}.ipynb" for name in COMPANIONS]
    return lessons(notebooks) + [path for path in companions if path.exists()]


def homework(notebooks: Path) -> list[Path]:
    """The students' copies of the homework, in order."""
    return _originals(notebooks, HOMEWORK)


def short_name(notebook: Path) -> str:
    """What a notebook is called on the command line.

    >>> [short_name(Path(name)) for name in ("04_k_means.ipynb", "hw2_scores.ipynb", "review")]
    ['04', 'hw2', 'review']
    """
    return notebook.stem.partition("_")[0]


def _originals(folder: Path, pattern: str) -> list[Path]:
    # JupyterLab's Duplicate makes 01_entropy-Copy1.ipynb, which is somebody's scratch work.
    return sorted(path for path in folder.glob(pattern) if "-Copy" not in path.name)

"""The student edition's README: the lecturer's words, how to start, and the list of notebooks."""

import re
from pathlib import Path
from string import Template
from urllib.parse import quote

from lecturelib.launch.course import TITLE, Course
from lecturelib.launch.links import unlink
from lecturetools import shipping
from lecturetools.repository import launch_links

TEMPLATE = Path(__file__).parent / "templates/student_readme.md"
NO_HOMEWORK = "None yet."
LAUNCH_LINK = r"\[[\w ]+\]\(https://(?:colab|mybinder)[^)]*\)"
# What we wrote at the start of a line of the list. The lecturer may have typed more after it.
ENTRY = re.compile(
    r"- \[(?P<title>.*?)\]\((?P<path>notebooks/[^)]+\.ipynb)\)"
    rf"(?: \((?:[a-z ]*{LAUNCH_LINK})+\))?"
)


def readme(course: Course, notebooks: dict[str, dict], address: str | None) -> str:
    """`notebooks` are those of the edition, by their path in it."""
    entries = {name: entry(name, notebook, address) for name, notebook in notebooks.items()}
    lessons = [line for name, line in entries.items() if "/homework/" not in name]
    homework = [line for name, line in entries.items() if "/homework/" in name]
    return Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        opening=opening(course, present={Path(name).name for name in notebooks}),
        lessons="\n".join(lessons),
        homework="\n".join(homework) or NO_HOMEWORK,
    )


def opening(course: Course, present: set[str]) -> str:
    heading = f"# {as_text(course.title or TITLE)}"
    teacher = as_text(" · ".join(part for part in (course.lecturer, course.term) if part))
    parts = (heading, teacher, notice(course, present, folder="notebooks/"))
    return "\n\n".join(part for part in parts if part)


def notice(course: Course, present: set[str], folder: str) -> str:
    """The notice, for a page from which `folder` leads to the notebooks that are `present`."""
    text = unlink(course.notice, present).replace("](notebooks/", f"]({folder}")
    # It is Markdown, but never HTML: "<your id>" must show as it was typed.
    return without_html(text)


def with_new_lists(edited: str, fresh: str) -> str:
    """A README that the lecturer has typed in, with all their words and a fresh one's lists."""
    wanted = {found["path"]: found[0] for found in ENTRY.finditer(fresh)}
    lines = [renewed(line, wanted) for line in edited.splitlines()]
    kept = [line for line in lines if line is not None]

    previous = ""  # The heading or entry that the next entry follows.
    for line in fresh.splitlines():
        if ENTRY.match(line) and position(kept, line) is None:
            insert_after(kept, previous, line)
        previous = line or previous
    return "\n".join(kept) + "\n"


def renewed(line: str, wanted: dict[str, str]) -> str | None:
    """A line with its entry up to date, or None if it only listed what has been taken back."""
    found = ENTRY.match(line)
    if not found:
        return line
    typed = line[found.end() :]
    if found["path"] in wanted:
        return wanted[found["path"]] + typed
    return f"- {found['title']}{typed}" if typed.strip() else None


def position(lines: list[str], start: str) -> int | None:
    return next((i for i, line in enumerate(lines) if line.startswith(start)), None)


def insert_after(lines: list[str], previous: str, new: str) -> None:
    """Add a line to its list. A README from which that list has been cut stays without it."""
    index = position(lines, previous)
    if index is None:
        return
    index += 1
    if previous.startswith("#") and lines[index : index + 1] == [""]:
        index += 1
    if lines[index : index + 1] == [NO_HOMEWORK]:
        del lines[index]
    lines.insert(index, new)


def entry(name: str, notebook: dict, address: str | None) -> str:
    line = f"- [{title(notebook) or name}]({quote(name)})"
    links = launch_links(address, name) if address else {}
    if links:
        services = " or ".join(f"[{service}]({link})" for service, link in links.items())
        line += f" (work it on {services})"
    return line


def title(notebook: dict) -> str | None:
    """The notebook's first heading, fit to stand inside a Markdown link."""
    prose = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    heading = re.search(r"^# +(.*\S)", shipping.text_of(prose), flags=re.MULTILINE)
    return re.sub(r"[][<]", r"\\\g<0>", heading[1]) if heading else None


def as_text(words: str) -> str:
    r"""One line that Markdown shows as it was typed.

    >>> print(as_text("C# & <b>*you*</b>"))
    C\# \& \<b\>\*you\*\</b\>
    """
    line = " ".join(words.split())
    return re.sub(r"[][\\`*_<>&#$~|]|^[-+]|(?<=\d)[.)](?= )", r"\\\g<0>", line)


def without_html(markdown: str) -> str:
    r"""Escape each < that would open a tag. Code and addresses such as <https://…> stay.

    >>> print(without_html("Name it <id>.ipynb, or `<id>.zip`."))
    Name it &lt;id>.ipynb, or `<id>.zip`.
    """
    kept = r"(`+)[^`]+\1(?!`)|<(?:https?://|[\w.+-]+@)[^\s<>]+>"
    return re.sub(rf"{kept}|<", lambda found: "&lt;" if found[0] == "<" else found[0], markdown)

"""The student edition's README: the lecturer's words, how to start, and the list of notebooks."""

import re
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote

from lecturelib.launch.course import TITLE, Course
from lecturelib.launch.links import unlink
from lecturetools import shipping
from lecturetools.repository import launch_links

TEMPLATE = Path(__file__).parent / "templates/student_readme.md"
NO_HOMEWORK = "None yet."
LAUNCH_LINK = r"\[[\w ]+\]\(https://(?:colab|mybinder)[^)]*\)"
# A line of the lists. `typed` is what the lecturer has added at its end.
ENTRY = re.compile(
    r"- \[(?P<title>.*?)\]\((?P<path>notebooks/[^)]+\.ipynb)\)"
    rf"(?P<launch>(?: \((?:[a-z ]*{LAUNCH_LINK})+\))?)"
    r"(?P<typed>.*)"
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


def with_new_lists(edited: str, fresh: str, removed: list[str]) -> str:
    """A README that the lecturer has typed in, with all their words and a fresh one's lists.

    `removed` are the files that have just left the edition.
    """
    lines = with_entries_renewed(edited.splitlines(), fresh, removed)
    previous = ""  # The heading or entry that the next entry follows.
    for line in fresh.splitlines():
        if ENTRY.match(line) and position(lines, line) is None:
            insert_after(lines, previous, line)
        previous = line or previous
    return "\n".join(lines) + "\n"


def with_entries_renewed(lines: list[str], fresh: str, removed: list[str]) -> list[str]:
    """Give each entry its new launch links. Of a removed one, keep only what was typed."""
    launches = {found["path"]: found["launch"] for found in ENTRY.finditer(fresh)}
    renewed = []
    for line in lines:
        found = ENTRY.match(line)
        if found and found["path"] in launches:
            renewed.append(line[: found.start("launch")] + launches[found["path"]] + found["typed"])
        elif not found or unquote(found["path"]) not in removed:
            renewed.append(line)
        elif found["typed"].strip():
            renewed.append(f"- {found['title']}{found['typed']}")
    return renewed


def position(lines: list[str], wanted: str) -> int | None:
    """The last place of this heading, or of an entry for the same notebook."""
    places = {subject(line): index for index, line in enumerate(lines)}
    return places.get(subject(wanted))


def subject(line: str) -> str:
    found = ENTRY.match(line)
    return found["path"] if found else line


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

"""A lecturer's own settings, from course.toml at the top of the checkout or the edition."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.errors import CourseError

FILE = "course.toml"
TITLE = "Judging and finding clusterings"  # For a course that sets no title of its own.


@dataclass(frozen=True)
class Course:
    """Every setting is optional. Whoever writes one into a page must escape it."""

    title: str = ""
    lecturer: str = ""
    term: str = ""
    notice: str = ""  # Markdown, for the edition's README.

    @property
    def byline(self) -> str:
        """The title, lecturer and term on one line. It is empty if none is set.

        >>> Course(title="Data Mining 301", term="Spring 2028").byline
        'Data Mining 301 · Spring 2028'
        """
        return " · ".join(part for part in (self.title, self.lecturer, self.term) if part)


def read_course(root: Path) -> Course:
    """The settings in `root`, or none if it has no course.toml."""
    path = root / FILE
    if not path.exists():
        return Course()
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(f"{FILE} is not in UTF-8. Save it again in that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f'{FILE}: {error}. Write each line as title = "Some text".') from None

    known = [field.name for field in fields(Course)]
    for key, value in settings.items():
        if key not in known:
            raise CourseError(
                f"{FILE} has the unknown key {key!r}. The keys are {', '.join(known)}."
            )
        if not isinstance(value, str):
            raise CourseError(f"In {FILE}, {key} must be text between quotes.")
    return Course(**{key: value.strip() for key, value in settings.items()})


def installed_course() -> Course:
    """The settings that came with this package: a checkout's, an edition's or a wheel's."""
    return read_course(layout.NOTEBOOKS.parent)

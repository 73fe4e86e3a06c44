"""Read a homework's source in instructor/, and refuse one that could not be graded."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lecturelib.launch.course import read_course
from lecturelib.launch.errors import CourseError

Json = dict[str, Any]

# Each kind of marked region, and the flag of the cells that may have it.
REGIONS = {"SOLUTION": "solution", "HIDDEN TESTS": "grade", "MARK SCHEME": "task"}
TERM_LINE = re.compile(r'(?m)^TERM = ("(?:[^"\\\n]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")')
REPORT_CALL = re.compile(r"(?m)^homework\.report\([^)]*\)")
CHECK_LINE = re.compile(r"(?m)^# Check (\w+):.*\n?")


def course_root(given: Path | None = None) -> Path:
    """The folder that holds instructor/: as given, else above here, else beside the package."""
    usual = [Path.cwd(), *Path.cwd().parents, Path(__file__).parents[2]]
    for root in [given] if given else usual:
        if sources(root):
            return root.resolve()
    raise CourseError(f"There is no instructor/hw*.ipynb in {given or Path.cwd()}: see --course.")


def sources(root: Path) -> list[Path]:
    return sorted((root / "instructor").glob("hw[0-9]*.ipynb"))


def read_source(path: Path) -> Json:
    """A source notebook, with the course's term and the last cell's list of checks filled in."""
    try:
        saved = json.loads(path.read_bytes())["cells"]
        cells = [cell | {"source": "".join(cell["source"])} for cell in saved]
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} does not open as a notebook.") from error
    term = read_course(path.parent.parent).term
    _check_cells(path, cells)
    _check_whole(path, cells)

    if term:
        _write_term(path, cells, term)
    if any(REPORT_CALL.search(cell["source"]) for cell in cells):
        cells = [_with_check_line(cell) for cell in cells]
    report = _report_call(cells)
    for cell in cells:
        if cell["cell_type"] == "code":
            cell["source"] = REPORT_CALL.sub(report, cell["source"])
    return {"cells": cells}


def flags(cell: Json) -> Json:
    return cell["metadata"].get("nbgrader", {})


def label(grade_id: str) -> str:
    """What a student calls a graded cell.

    >>> label("q3_test_a"), label("q9_test"), label("q8_written")
    ('3a', '9', '8')
    """
    return re.sub(r"^q|_test_?|_written$", "", grade_id)


def with_term(code: str, term: str) -> str:
    line = f"TERM = {json.dumps(term, ensure_ascii=False)}"
    return TERM_LINE.sub(lambda _: line, code, count=1)


def term_in(code: str) -> str:
    """The term that `with_term` wrote. A copy from before there were terms has none."""
    line = TERM_LINE.search(code)
    return json.loads(line[1], strict=False) if line else ""


def term_of(cells: list[Json]) -> str:
    """The term of a source or a copy."""
    cell = _term_cell(cells)
    return term_in("".join(cell["source"])) if cell else ""


def _term_cell(cells: list[Json]) -> Json | None:
    """The setup cell with the line TERM = "". A question may use that name for something else."""
    for cell in cells:
        in_a_question = re.match(r"q\d+_", flags(cell).get("grade_id", ""))
        is_setup = cell["cell_type"] == "code" and flags(cell).get("locked") and not in_a_question
        if is_setup and TERM_LINE.search("".join(cell["source"])):
            return cell
    return None


def _write_term(path: Path, cells: list[Json], term: str) -> None:
    cell = _term_cell(cells)
    if cell is None:
        raise CourseError(
            f'course.toml sets a term, so the setup cell of {path} needs the line TERM = "" and '
            "a draw_from_id that uses it. Copy both from the setup cell of another homework."
        )
    cell["source"] = with_term(cell["source"], term)


def _with_check_line(cell: Json) -> Json:
    """The last cell knows a check by its first line, which is wrong in a cell that was copied."""
    is_test = flags(cell).get("grade") and not flags(cell).get("solution")
    name = label(flags(cell).get("grade_id", ""))
    if not is_test or not re.fullmatch(r"\d+[a-z]*", name):
        return cell
    if CHECK_LINE.findall(cell["source"]) == [name]:
        return cell
    points = float(flags(cell)["points"])
    line = f"# Check {name}: {points:g} {'point' if points == 1 else 'points'}\n"
    return cell | {"source": line + CHECK_LINE.sub("", cell["source"])}


def _report_call(cells: list[Json]) -> str:
    """The call that asks "Am I ready?", naming every check and written question."""
    checks = []
    written = []
    for cell in cells:
        if not flags(cell).get("grade"):
            continue
        if flags(cell).get("solution"):
            written.append(int(re.findall(r"\d+", flags(cell)["grade_id"])[0]))
        else:
            checks += CHECK_LINE.findall(cell["source"])
    return f'homework.report(checks="{" ".join(checks)}", written={written})'


def _check_cells(path: Path, cells: list[Json]) -> None:
    grade_ids = [flags(cell).get("grade_id") for cell in cells]
    for number, cell in enumerate(cells, start=1):
        faults = [*_type_faults(cell), *_id_faults(cell, grade_ids), *_marker_faults(cell)]
        if faults:
            raise CourseError(f"Cell {number} of {path} {faults[0]}.")


def _check_whole(path: Path, cells: list[Json]) -> None:
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    has_id = bool(code) and "STUDENT_ID" in code[0]["source"]
    has_points = any(flags(cell).get("grade") for cell in cells)
    if not (has_id and has_points):
        raise CourseError(f"{path} needs STUDENT_ID in its first code cell, and a graded cell.")


def _type_faults(cell: Json) -> Iterator[str]:
    if flags(cell).get("task") or re.search(r"### *(HASHED )?AUTOTEST", cell["source"]):
        yield "is a task cell or uses ### AUTOTEST, which `lecturelib grade` cannot mark"
    is_text = cell["cell_type"] != "code"
    if is_text and flags(cell).get("grade") != flags(cell).get("solution"):
        yield "is text, so its type must be Read-only or Manually graded answer"


def _id_faults(cell: Json, grade_ids: list[str | None]) -> Iterator[str]:
    name = flags(cell).get("grade_id", "")
    if name and grade_ids.count(name) > 1:
        yield f"shares the id {name} with another cell"
    if not flags(cell).get("grade"):
        return
    if not re.match(r"q\d+_", name) or "points" not in flags(cell):
        yield "is graded, so it needs points and an id such as q3_test_a or q7_written"


def _marker_faults(cell: Json) -> Iterator[str]:
    """A marker that is nearly right would let a solution or a hidden test out."""
    for region, flag in REGIONS.items():
        anything_like_it = rf"(?im)^.*# *(?:begin|end)[ _-]*{region.split()[0]}.*"
        found = [line.strip() for line in re.findall(anything_like_it, cell["source"])]
        pairs = [f"### BEGIN {region}", f"### END {region}"] * (len(found) // 2)
        if found != pairs:
            yield f"needs ### BEGIN {region} and ### END {region} in pairs, spelled exactly so"
        if found and not flags(cell).get(flag):
            yield f"has ### BEGIN {region}, which its nbgrader type does not allow"

"""Short names for all that decides a run. While both stay the same, a stored run stands.

The installed packages, the limits and this package's own code are left out on purpose, so that
an upgrade changes no final score. So are the points, the term and the wording of the questions.
"""

import hashlib

from lecturetools.grading.running.homework import Homework, Kind
from lecturetools.grading.running.placing import Placed
from lecturetools.grading.storage import digest
from lecturetools.homework.source import with_term


def tests_digest(homework: Homework) -> str:
    """The tests, solutions and setup cells, with the numbers of this copy and its data files."""
    today = with_term(homework.code(Kind.SETUP, Kind.ANSWER, Kind.TEST), "")
    tests = [cell.name for cell in homework.select(Kind.TEST)]
    given = [cell.handed_out for cell in homework.select(Kind.SETUP)]
    files = {name: hashlib.sha256(content).hexdigest() for name, content in homework.data.items()}
    return digest(today, tests, given, files, sorted(homework.renumbered))


def code_digest(work: Placed) -> str:
    """The student's code in its order. An answer cell that was turned into text may run too."""
    cells = [cell for cell in work.cells if cell.is_code or cell.has_kind(Kind.ANSWER)]
    return digest([(cell.source, cell.is_code, cell.question) for cell in cells if cell.source])

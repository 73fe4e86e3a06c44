"""Whose each file is, and which of a student's files counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from lecturelib.launch.errors import CourseError
from lecturetools.grading.files import Work
from lecturetools.grading.roster import Enrolled, Roster, Site, identity, site_numbers
from lecturetools.grading.sheets import number
from lecturetools.grading.waiting import Option, Settled, Wait, chosen, option


@dataclass(frozen=True, eq=False)
class Student:
    """Someone on the roster or, without a roster, an id. A file that is nobody's stands alone."""

    key: str
    enrolled: Enrolled | None
    works: tuple[Work, ...]
    replaced: tuple[Work, ...]
    is_known: bool = True

    @property
    def name(self) -> str:
        if self.enrolled:
            return self.enrolled.name
        ids = [work.student_id for work in self.works if work.student_id]
        return ids[0] if ids and self.is_known else self.works[0].file.name

    @property
    def attachments(self) -> list[Work]:
        return [work for work in self.works if work.is_attachment]

    @property
    def attempts(self) -> list[Work]:
        """The files that may be the notebook, whether or not they can be run."""
        return [work for work in self.works if not work.is_attachment]

    @property
    def choices(self) -> dict[Work, Option]:
        """A choice holds among these very files, so it runs out when any arrives."""
        works = self.attempts + [work for work in self.replaced if work.runnable]
        keys = sorted((work.file.key, work.file.returns) for work in works)
        return {work: option(f"count {self._label(work)}", work.file.key, keys) for work in works}

    def _label(self, work: Work) -> str:
        if work.refusal:
            return f"{work.file.name} ({work.refusal.status})"
        if work in self.replaced:
            return f"the earlier {work.file.name}"
        return f"{work.file.name} (handed in again)" if work.file.returns else work.file.name

    def candidates(self, settled: Settled) -> list[Work]:
        """The notebook that counts, or those among which a person must choose, or none."""
        choices = self.choices
        position = chosen(list(choices.values()), settled)
        if position is not None:
            return [list(choices)[position]]
        return self.attempts if any(work.runnable for work in self.attempts) else []

    def is_called(self, who: str) -> bool:
        if self.enrolled and self.enrolled.is_called(who):
            return True
        works = self.works + self.replaced
        ids = {identity(work.student_id) for work in works} - {""}
        return identity(who) in ids or any(who in work.file.names for work in works)


def identify(works: Sequence[Work], roster: Roster | None) -> list[Student]:
    """Everyone, in the order of their files, and then the absent."""
    by_key = {work.file.key: work for work in works}
    replaced = {key for work in works for key in work.file.replaces}
    current = [work for work in works if work.file.key not in replaced]
    students = [_student(key, own, by_key) for key, own in _groups(current, roster).items()]
    if roster is None:
        return students
    _check_fit(works, roster)
    return students + _absent(students, roster)


def _groups(works: Sequence[Work], roster: Roster | None) -> dict[str, list[Work]]:
    ids_by_bundle = _ids_by_bundle(works)
    groups = defaultdict(list)
    for work in works:
        whose = _whose_on_site(work) if roster else _whose_by_id(work, ids_by_bundle)
        groups[whose or f"file:{work.file.key}"].append(work)
    return groups


def _absent(students: Sequence[Student], roster: Roster) -> list[Student]:
    present = {student.enrolled for student in students}
    absent = [each for each in roster.students if each not in present]
    return [Student(_site_key(each), each, (), ()) for each in absent]


def _student(key: str, works: list[Work], by_key: dict[str, Work]) -> Student:
    earlier = sorted({each for work in works for each in work.file.replaces} & by_key.keys())
    replaced = tuple(by_key[each] for each in earlier)
    return Student(key, works[0].owner, tuple(works), replaced, not key.startswith("file:"))


def _site_key(enrolled: Enrolled) -> str:
    return f"site:{enrolled.number}"


def _whose_on_site(work: Work) -> str:
    return _site_key(work.owner) if work.owner else ""


def _whose_by_id(work: Work, ids_by_bundle: Mapping[str, set[str]]) -> str:
    """A file with no id, such as a PDF, goes with the one id that it came with."""
    if work.student_id:
        return f"id:{identity(work.student_id)}"
    for bundle in _bundles(work):
        ids = ids_by_bundle.get(bundle, set())
        if len(ids) == 1:
            return f"id:{min(ids)}"
    return ""


def _ids_by_bundle(works: Sequence[Work]) -> dict[str, set[str]]:
    ids = defaultdict(set)
    for work in works:
        if work.student_id:
            for bundle in _bundles(work):
                ids[bundle].add(identity(work.student_id))
    return ids


def _bundles(work: Work) -> list[str]:
    """What files that were handed in together share: a site's number, a folder or a stem."""
    path = PurePosixPath(work.file.name)
    bundles = site_numbers(work.file.name)[:1]
    if path.parent.name:
        bundles.append(f"{path.parent}/")
    if work.is_attachment or work.student_id:  # Many notebooks have the handout's stem.
        bundles.append(f"{path.parent}/{path.stem}")
    return bundles


def _check_fit(works: Sequence[Work], roster: Roster) -> None:
    def fits(work: Work) -> bool:
        if work.owner is None:
            return False
        # Canvas names a group's file after the group, with one member's number.
        return roster.site is Site.MOODLE or any(map(work.owner.has_name_on, work.file.names))

    if not any(map(fits, works)):
        raise CourseError(
            f"No file is named after a student in this {roster.site} sheet. It is another "
            "assignment's, or the files are Canvas's for groups or for anonymous grading."
        )


def choice_wait(student: Student, totals: Mapping[Work, float]) -> Wait:
    """Two notebooks may have one name, so each choice gives the points that it has so far."""
    options = []
    for work in student.attempts:
        choice = student.choices[work]
        points = f", with {number(totals[work])} points so far" if work in totals else ""
        options.append(replace(choice, meaning=choice.meaning + points))
    why = f"There are {len(options)} notebooks, and only one can count."
    return Wait(why, "Compare their rows in grades.csv.", tuple(options))


def stray_wait(stray: Student, has_roster: bool) -> Wait:
    file = stray.works[0].file
    how = "Grade it again with --student WHO." if has_roster else "Mend it, or adjust its total."
    leave_out = option("leave it out", "stray", file.key)
    return Wait(f"It is not known whose file {file.name} is.", how, (leave_out,))


def code_to_use(name: str, students: Sequence[Student]) -> str:
    """The code that `--use NAME` stands for."""
    found = [
        (student, work)
        for student in students
        for work in student.attempts
        if name in work.file.names and work.runnable
    ]
    if not found:
        raise CourseError(f"--use needs a notebook's name as in grades.csv, not '{name}'.")
    if len(found) > 1:
        ways = [f"{each.name}: --settle {each.choices[work].code}" for each, work in found]
        raise CourseError(f"{len(found)} notebooks are called {name}. For " + "; for ".join(ways))
    student, work = found[0]
    return student.choices[work].code

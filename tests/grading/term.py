"""Play a random term through the command, and hold every upload against model.py.

Only the running of notebooks is replaced, by a table, so that a term takes about a second.
"""

import contextlib
import io
import itertools
import random
import re
from functools import cache

from nbformat.v4 import new_markdown_cell

from lecturetools.grading import runs
from lecturetools.grading.running import batch, homework
from lecturetools.grading.running.results import Doubt, Loss, Run
from tests.grading import toy
from tests.grading.model import Correction, Opinion, Pupil, Version, World
from tests.grading.running import adjust, grade, sheet, zipped
from tests.grading.sites import Canvas, Moodle

SIZE = 3
WORDS = ["", "", "Reason-A", "Reason-B"]
load_once = cache(homework.load)


def make_courses(folder):
    """The toy with its strict tests, and with one of them corrected."""
    handout = toy.course(folder / "strict")
    toy.course(folder / "lenient", toy.changed("q1_test_b", "(-424242) == -", "(424242) == "))
    return folder, handout


class Marker:
    """Writes files as written.js does, from whichever copy of the page they last opened."""

    def __init__(self, name):
        self.name = name
        self.forms = []
        self.entries = {}  # By key: the student, the opinion, its time and what it replaces.

    def open(self, term):
        page = (term.root / "out/written.html").read_text(encoding="utf-8")
        self.forms = re.findall(r"(?s)<form .*?<details", page)
        self.visible = {n: frozenset(pupil.opinions) for n, pupil in term.pupils.items()}

    def give(self, form, mark, comment, time):
        key, n, shown = re.search(r'(?s)id="(\w+)".*?"s(\d+)".*?entries="(.*?)"', form).groups()
        words = [*re.findall(r"Reason-\w", form), ""][0]
        afterthought = "Afterthought" if "Afterthought" in form else ""
        saw = self.visible[int(n)]
        replaces = shown.split()
        if key in self.entries:
            _, last, last_time, last_replaces = self.entries[key]
            saw |= {last, *last.saw}
            replaces += [last_time, *last_replaces]
        opinion = Opinion((words, afterthought, ".pdf" in form), mark, comment, saw)
        self.entries[key] = (int(n), opinion, time, replaces)

    def save(self, term):
        lines = ["key,mark,comment,time,replaces"]
        for key, (n, opinion, time, replaces) in self.entries.items():
            lines.append(f"{key},{opinion.mark},{opinion.comment},{time},{' '.join(replaces)}")
            if opinion not in term.pupils[n].opinions:
                term.pupils[n].opinions.add(opinion)
                term.touched.add(n)
        path = term.root / f"out/written-{self.name}-{next(term.clock):04}.csv"
        path.write_text("\n".join(lines), encoding="utf-8")


class Term:
    def __init__(self, seed, root, courses, monkeypatch):
        self.chance = random.Random(seed)
        self.root = root
        self.courses, self.handout = courses
        self.site = self.chance.choice([Moodle, Canvas])(SIZE, maximum=20)
        self.site.name = "No {}".format
        self.world = World()
        self.pupils = {n: Pupil() for n in range(SIZE)}
        self.on_site = {n: {} for n in range(SIZE)}
        self.markers = [Marker("ana"), Marker("ben")]
        self.clock = itertools.count(1)
        self.packages = 0
        self.has_run = set()
        self.touched = set()  # Whose work, marks, adjustments or tests changed since the last run.
        self.marks = {}
        self.in_view = {}  # What the last run showed the instructor.
        self.ever_corrected = {n: set() for n in range(SIZE)}
        self.log = [f"seed {seed}, {type(self.site).__name__}"]
        monkeypatch.setattr(batch, "run_all", self.run_all)
        monkeypatch.setattr(homework, "load", load_once)
        monkeypatch.setattr(runs, "installed_packages", lambda: str(self.packages))

    def play(self, length=14):
        for n in range(SIZE):
            if n == 0 or self.chance.random() < 0.7:
                self.submit(n)
        self.download(0)
        events = [self.submit, self.download, self.mark, self.settle, self.correct] * 2
        events += [self.submit_pdf, self.mail, self.mend, self.mark, self.undo_correction]
        events += [self.change_tests, self.upgrade, self.hold, self.run_again]
        for event in self.chance.choices(events, k=length):
            n = self.chance.randrange(SIZE)
            self.log.append(f"{event.__name__} {n}")
            event(n)
        self.finish()

    # The notebooks.

    def new_version(self):
        return Version(
            serial=next(self.clock),
            q1=self.chance.choice(["right", "unsigned", "unsigned", "wrong"]),
            q3=self.chance.choice(["right", "wrong", "chance", "colab"]),
            words=self.chance.choice(WORDS),
            afterthought=self.chance.choice(["", "", "Afterthought"]),
        )

    def content(self, n, version):
        if version is None:
            return b"%PDF"
        code = {"q1_answer": f"q1 = '{version.q1}'", "q3_answer": f"q3 = '{version.q3}'"}
        student_id = f"s{n:03}" if version.has_id else ""
        work = toy.Work(self.handout, student_id, q4_written=version.words, **code)
        work.cells[1].source += f"\nserial = {version.serial}"
        if version.afterthought:
            work.add("q4_written", version.afterthought, new_markdown_cell)
        return bytes(work)

    def run_all(self, works, now, options):
        for placed in works:
            code = "\n".join(cell.source for cell in placed.own_code)
            yield placed, self.outcome(code)

    def outcome(self, code):
        is_repeated = (code, self.world.lenient) in self.has_run
        self.has_run.add((code, self.world.lenient))
        lost = ["q1_test_a", "q1_test_b"] if "q1 = 'wrong'" in code else []
        if "unsigned" in code and not self.world.lenient:
            lost.append("q1_test_b")
        in_doubt = "colab" in code and not self.world.installed
        if in_doubt or "q3 = 'wrong'" in code or ("chance" in code and is_repeated):
            lost.append("q3_test_a")
        doubts = (Doubt("q3", "It ran for the student."),) if in_doubt else ()
        return Run(dict.fromkeys(lost, Loss("Wrong.")), doubts=doubts)

    # What happens in a term. Each event is given a student, whom some ignore.

    def submit(self, n):
        version = self.new_version()
        is_first = not self.on_site[n] and not self.pupils[n].ever_given
        if is_first and self.chance.random() < 0.2:
            version = Version(**vars(version) | {"has_id": False})
        keeps_name = isinstance(self.site, Moodle) and self.chance.random() < 0.7
        self.on_site[n] = {"hw1.ipynb" if keeps_name else f"hw1-{version.serial}.ipynb": version}

    def submit_pdf(self, n):
        self.on_site[n]["answers.pdf"] = None

    def download(self, _):
        files = []
        for n, own in self.on_site.items():
            for name, version in own.items():
                self.give(n, name, version)
                files.append((n, name, self.content(n, version)))
            if self.pupils[n].is_held != (n in self.site.held):
                self.pupils[n].is_held = n in self.site.held
                self.touched.add(n)
        self.run(*self.site.download(self.root, files), submissions="class.zip")

    def give(self, n, name, version):
        pupil = self.pupils[n]
        before = (len(pupil.ever_given), pupil.has_pdf)
        if version is None:
            pupil.has_pdf = True
        else:
            pupil.receive(name, version)
        if (len(pupil.ever_given), pupil.has_pdf) != before:
            self.touched.add(n)

    def mail(self, n):
        version = self.new_version()
        (self.root / "mailed.ipynb").write_bytes(self.content(n, version))
        self.give(n, "mailed.ipynb", version)
        self.run("--student", f"s{n:03}", submissions="mailed.ipynb")

    def mend(self, n):
        for name, version in self.on_site[n].items():
            if version in self.pupils[n].ever_given:
                mended = Version(**vars(version) | {"has_id": True, "serial": next(self.clock)})
                files = {self.site.path(n, name): self.content(n, mended)}
                (self.root / "mended.zip").write_bytes(zipped(files))
                self.give(n, name, mended)
                self.run(submissions="mended.zip")

    def mark(self, _):
        marker = self.chance.choice(self.markers)
        if not marker.forms or self.chance.random() < 0.5:
            self.run()
            marker.open(self)
        for form in marker.forms:
            if self.chance.random() < 0.7:
                time = next(self.clock)
                comment = self.chance.choice(["", f"Remark-{time}."])
                marker.give(form, self.chance.choice([2, 3, 3]), comment, f"t{time}")
        marker.save(self)

    def correct(self, n):
        pupil = self.pupils[n]
        kinds = [("total", "-10%")]
        if self.in_view[n]["has_notebook"]:
            kinds += [("q1", "2")] * 2
        elif not pupil.is_undecided:
            kinds += [("total", "8")] * 2
        question, change = self.chance.choice(kinds)
        if (question, change) not in self.ever_corrected[n]:
            self.ever_corrected[n].add((question, change))
            pupil.corrections.append(Correction(question, change, self.in_view[n][question]))
            self.save_corrections(n)

    def undo_correction(self, n):
        self.pupils[n].corrections = self.pupils[n].corrections[1:]
        self.save_corrections(n)

    def save_corrections(self, changed):
        self.touched.add(changed)
        rows = [
            f"s{n:03},{each.question},{each.change},Because"
            for n, pupil in self.pupils.items()
            for each in pupil.corrections
        ]
        adjust(self.root, *rows)

    def change_tests(self, _):
        self.world.lenient = not self.world.lenient
        self.touched |= set(self.pupils)

    def upgrade(self, _):
        self.packages += 1
        self.world.installed = self.world.installed or self.chance.random() < 0.3

    def hold(self, n):
        self.site.held ^= {n}

    def run_again(self, _):
        self.run()

    def settle(self, _):
        """Take one of the choices for one reason of each student in waiting.csv."""
        self.run()
        reasons = {int(row["site_id"]) - 100: row for row in self.waiting() if self.choices(row)}
        options = []
        for n, row in reasons.items():
            meaning, code = self.chance.choice(self.choices(row))
            self.log.append(f"  {n}: {meaning}")
            self.decide(self.pupils[n], row["why"], meaning)
            self.touched.add(n)
            options += ["--settle", code]
        self.run(*options)

    def waiting(self):
        return sheet(self.root / "out/waiting.csv")

    def choices(self, row):
        found = re.findall(r"To (.*?): --settle (\w+)", row["how_to_settle"])
        return [choice for choice in found if choice[0] != "count it as 0"]

    def decide(self, pupil, why, meaning):
        if meaning.startswith("count"):
            named = [each for name, each in pupil.notebooks.items() if name in meaning]
            [pupil.chosen] = named
        elif meaning.startswith("keep"):
            mark = int(meaning.split()[1])
            comment = "".join(re.findall(r"Remark-\d+\.", meaning))
            alike = [o for o in pupil.standing() if (o.mark, o.comment) == (mark, comment)]
            pupil.verdicts[pupil.standing()] = alike[0]
        elif meaning == "accept the score":
            pupil.accepted.add((pupil.notebook, self.world.lenient))
        else:
            for each in pupil.corrections:
                if f", {each.question}, +" in why:
                    each.written_for = pupil.view(each.question, self.world)

    def finish(self):
        """An instructor who sees to everything ends with a mark for each notebook."""
        self.log.append("finish")
        self.site.held.clear()
        for n in self.pupils:
            if not any(version.has_id for version in self.pupils[n].ever_given):
                self.submit_with_id(n)
        self.download(0)
        self.settle_all()
        marker = self.markers[0]
        marker.open(self)
        for form in marker.forms:
            marker.give(form, 4, "", f"t{next(self.clock)}")
        marker.save(self)
        self.run()
        self.settle_all()
        owed = {n for n, pupil in self.pupils.items() if pupil.notebook}
        self.check(owed <= self.marks.keys(), f"these still wait: {self.waiting()}")

    def settle_all(self):
        for _ in range(8):
            if any(map(self.choices, self.waiting())):
                self.settle(0)

    def submit_with_id(self, n):
        self.on_site[n] = {"last.ipynb": self.new_version()}

    # The command, and what must hold after it.

    def run(self, *options, submissions=None):
        course = self.courses / ("lenient" if self.world.lenient else "strict")
        with contextlib.redirect_stdout(io.StringIO()) as said:
            grade(self.root, "--course", course, *options, submissions=submissions)
        marks, pages = self.site.uploaded(self.root)
        self.log.append(f"  run: {marks}")
        for n in self.pupils:
            self.check_student(n, marks.get(n), pages.get(n), said.getvalue())
        self.marks = marks
        self.touched.clear()
        self.in_view = {
            n: {question: pupil.view(question, self.world) for question in ("q1", "total")}
            | {"has_notebook": pupil.notebook is not None}
            for n, pupil in self.pupils.items()
        }

    def check_student(self, n, mark, page, said):
        pupil = self.pupils[n]
        truth = pupil.true_mark(self.world)
        self.check(mark in (None, truth), f"{n} got {mark}, not {truth}")
        if page and pupil.notebook:
            meant = {opinion.comment for opinion in pupil.counted_opinions()} - {""}
            self.check(set(re.findall(r"Remark-\d+\.", page)) == meant, f"{n}'s comments")
        if n in self.marks and mark != self.marks[n]:
            self.check(n in self.touched, f"{n}'s final score changed for no reason")
            self.check(f"No {n}: from {self.marks[n]:g} to " in said, f"{n}'s change is not listed")

    def check(self, holds, fault):
        assert holds, "\n".join([*self.log, fault])

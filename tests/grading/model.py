"""A small model of the true marks for the toy homework. It shares no code with the grader.

A true mark of None means that nobody can know it yet, so that any upload would be wrong.
"""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Version:
    """One notebook of a student's."""

    serial: int
    q1: str  # right, unsigned (which only the lenient tests pass) or wrong
    q3: str  # right, wrong, chance, or colab (which passes once its package is installed)
    words: str
    afterthought: str  # More of the written answer, at the end of the notebook.
    has_id: bool = True


@dataclass(frozen=True, eq=False)
class Opinion:
    """A marker's mark and comment, for the words and files that the marker was shown."""

    about: tuple
    mark: int
    comment: str
    saw: frozenset


@dataclass(eq=False)
class Correction:
    question: str
    change: str
    written_for: object = None  # The work that the instructor had in view.


@dataclass
class World:
    lenient: bool = False
    installed: bool = False


@dataclass
class Pupil:
    """What the grader has been given about one student."""

    notebooks: dict = field(default_factory=dict)  # The latest under each name.
    ever_given: set = field(default_factory=set)
    chosen: Version | None = None
    has_pdf: bool = False
    is_held: bool = False
    opinions: set = field(default_factory=set)
    verdicts: dict = field(default_factory=dict)  # The winner of each set of rival opinions.
    accepted: set = field(default_factory=set)  # Doubtful results that the instructor let stand.
    corrections: list = field(default_factory=list)

    def receive(self, name, version):
        if version in self.ever_given:
            return
        self.ever_given.add(version)
        self.chosen = None
        if version.has_id:
            self.notebooks = {key: old for key, old in self.notebooks.items() if old.has_id}
        elif name in self.notebooks:
            name += " again"
        self.notebooks[name] = version

    @property
    def is_undecided(self):
        can_run = any(version.has_id for version in self.notebooks.values())
        return can_run and len(self.notebooks) > 1 and not self.chosen

    @property
    def notebook(self):
        versions = [self.chosen] if self.chosen else list(self.notebooks.values())
        return versions[0] if len(versions) == 1 and versions[0].has_id else None

    def q1(self, world):
        unsigned = 5 if world.lenient else 2
        return {"right": 5, "unsigned": unsigned, "wrong": 0}[self.notebook.q1]

    def q3(self, world):
        if self.notebook.q3 == "colab":
            if (self.notebook, world.lenient) in self.accepted:
                return 0
            return 6 if world.installed else None
        return 0 if self.notebook.q3 == "wrong" else 6  # Chance is kind the first time.

    def standing(self):
        about = (self.notebook.words, self.notebook.afterthought, self.has_pdf)
        own = {opinion for opinion in self.opinions if opinion.about == about}
        return frozenset(own - {seen for opinion in own for seen in opinion.saw})

    def counted_opinions(self):
        standing = self.standing()
        return {self.verdicts[standing]} if standing in self.verdicts else standing

    def q4(self):
        marks = {opinion.mark for opinion in self.counted_opinions()}
        if not (marks or self.notebook.words or self.notebook.afterthought or self.has_pdf):
            return 0
        return marks.pop() if len(marks) == 1 else None

    def view(self, question, world):
        """What a correction to this question rests on."""
        if self.notebook is None:
            return frozenset(self.ever_given), self.has_pdf
        if question == "q1":
            return self.notebook.q1, self.q1(world)
        return replace(self.notebook, serial=0)  # The same answers in a new file are the same work.

    def true_mark(self, world):
        bound = [each for each in self.corrections if each.change != "-10%"]
        is_outdated = any(each.written_for != self.view(each.question, world) for each in bound)
        parts = self.parts(world)
        if self.is_held or self.is_undecided or is_outdated or None in parts:
            return None
        penalties = len(self.corrections) - len(bound)
        return round(min(sum(parts), 20) * 0.9**penalties, 2)

    def parts(self, world):
        totals = self.added_to("total")
        if self.notebook is None:
            return totals or [None]
        q1 = min(self.q1(world) + sum(self.added_to("q1")), 5)
        return [q1, 4, self.q3(world), self.q4(), *totals]

    def added_to(self, question):
        changes = [each.change for each in self.corrections if each.question == question]
        return [int(change) for change in changes if change != "-10%"]

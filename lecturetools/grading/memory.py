"""What one run leaves for the next: decisions, what they were made on, and the last scores."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field


@dataclass(frozen=True)
class Seen:
    """A student's work as the instructor could see it after a run, by question."""

    work: Mapping[str, str]  # A digest of what the student handed in.
    points: Mapping[str, float]  # Before adjustments, and only where they are all known.

    def of(self, question: str) -> tuple[str | None, float | None]:
        return self.work.get(question), self.points.get(question)


@dataclass(frozen=True)
class Binding:
    """Whose an adjustment is, and what it corrects."""

    student: str
    seen: Seen


@dataclass(frozen=True)
class Standing:
    """Where a student stood after a run."""

    name: str
    files: tuple[str, ...]  # By these the student is known again after a roster is added.
    seen: Seen
    is_final: bool
    # These three are of the last score that was final, which the course site may still show.
    points: float | None = None
    questions: Mapping[str, float] = field(default_factory=dict)
    causes: Mapping[str, str] = field(default_factory=dict)  # A digest of each thing it rested on.


@dataclass(frozen=True)
class Offered:
    """The first feedback that went into the upload with a student's present mark."""

    mark: float
    page: str  # A digest, or empty if an earlier format wrote the page.
    is_traceable: bool  # Whether the site lacked the mark then, so that having it proves an upload.


@dataclass(frozen=True)
class Memory:
    settled: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()  # Those that the last run offered.
    bindings: Mapping[str, Binding] = field(default_factory=dict)  # By the adjustment's id.
    standings: Mapping[str, Standing] = field(default_factory=dict)  # By the student's key.
    offered: Mapping[str, Offered] = field(default_factory=dict)  # By the site's number.
    answer_keys: Mapping[str, str] = field(default_factory=dict)  # By the answer's origin.

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: bytes) -> "Memory":
        stored = json.loads(text)
        bindings = {
            row: Binding(each["student"], Seen(**each["seen"]))
            for row, each in stored["bindings"].items()
        }
        standings = {
            key: Standing(**each | {"files": tuple(each["files"]), "seen": Seen(**each["seen"])})
            for key, each in stored["standings"].items()
        }
        return cls(
            settled=tuple(stored["settled"]),
            codes=tuple(stored["codes"]),
            bindings=bindings,
            standings=standings,
            offered={number: Offered(**each) for number, each in stored["offered"].items()},
            answer_keys=stored["answer_keys"],
        )

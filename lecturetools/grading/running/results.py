"""What running a notebook found. A run knows no points: the `score` stage adds those."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    """Why a notebook gets no outcome for any check."""

    WRONG_HOMEWORK = "wrong homework"
    OTHER_VERSION = "other version"
    MISSING_ID = "missing id"
    SETUP_FAILED = "setup failed"
    TOO_SLOW = "too slow"


@dataclass(frozen=True)
class Refusal:
    status: Status
    reason: str  # A sentence that the student may see.


OTHER_VERSION = Refusal(
    Status.OTHER_VERSION, "The homework has changed since this copy was handed out."
)


@dataclass(frozen=True)
class Loss:
    """Why a check was lost. The student sees all of it, and it gives no hidden test away."""

    message: str = ""  # The check's own words, which never hold anything of the student's.
    detail: str = ""  # What went wrong in the student's code.
    line: str = ""  # The student's own line.


@dataclass(frozen=True)
class Doubt:
    """A question's loss that may not be the student's fault, so that the score must wait."""

    question: str
    reason: str  # For the instructor.


@dataclass(frozen=True)
class Run:
    """Unless there is a refusal, every check that is not in `losses` passed."""

    losses: dict[str, Loss] = field(default_factory=dict)  # By the test's name, as "q3_test_a".
    loans: dict[str, tuple[str, ...]] = field(default_factory=dict)  # Lent functions, by question.
    doubts: tuple[Doubt, ...] = ()
    refusal: Refusal | None = None
    hit_a_limit: bool = False  # Whether more time or memory might give another result.

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Run":
        refusal = stored["refusal"]
        return cls(
            losses={test: Loss(**loss) for test, loss in stored["losses"].items()},
            loans={question: tuple(names) for question, names in stored["loans"].items()},
            doubts=tuple(Doubt(**doubt) for doubt in stored["doubts"]),
            refusal=Refusal(Status(refusal["status"]), refusal["reason"]) if refusal else None,
            hit_a_limit=stored["hit_a_limit"],
        )

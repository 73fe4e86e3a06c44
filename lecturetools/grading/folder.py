"""What the marks folder keeps between runs: the files, the options, the roster and the memory."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from lecturelib.launch.errors import CourseError
from lecturetools.grading.files import Fault, File, Unreadable
from lecturetools.grading.memory import Memory
from lecturetools.grading.running.notebook import Notebook
from lecturetools.grading.storage import save, visible_files

HANDED_IN = "handed_in"
MEMORY = "memory.json"
ROSTER = "roster.csv"
SETTINGS = "settings.json"

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    """The options that are remembered."""

    homework: str
    column: str = ""
    timeout: float = 60.0
    memory: int = 2000


def read_settings(out: Path, homework: str) -> Settings:
    settings = Settings(homework)
    if (out / SETTINGS).exists():
        settings = read_stored(out / SETTINGS, lambda data: Settings(**json.loads(data)))
    on_pages = {path.name.split("_")[0] for path in out.glob("feedback/hw*_*.html")}
    if {settings.homework, *on_pages} != {homework}:
        raise CourseError(f"{out} holds another homework's marks. Choose a new --out.")
    return settings


def save_settings(out: Path, settings: Settings) -> None:
    save(out / SETTINGS, json.dumps(asdict(settings)))


def read_memory(out: Path) -> Memory | None:
    return read_stored(out / MEMORY, Memory.from_json) if (out / MEMORY).exists() else None


def save_memory(out: Path, memory: Memory) -> None:
    save(out / MEMORY, memory.to_json())


def read_files(out: Path) -> list[File]:
    paths = visible_files(out / HANDED_IN, "*.json")
    return [_file(path.stem, read_stored(path, json.loads)) for path in paths]


def save_files(out: Path, files: Sequence[File]) -> None:
    keys = {file.key for file in files}
    for file in files:
        save(out / HANDED_IN / f"{file.key}.json", json.dumps(_record(file)))
    for path in visible_files(out / HANDED_IN, "*.json"):
        if path.stem not in keys:  # --student has given it to someone else, under a new key.
            path.unlink()


def read_stored(path: Path, convert: Callable[[bytes], T]) -> T:
    try:
        return convert(path.read_bytes())
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged. Put back a copy of it, or delete it.") from error


def _file(key: str, record: dict[str, Any]) -> File:
    """The fields that are read with `get` are not in format 2."""
    content: Notebook | Unreadable
    if record["refusal"]:
        status, *details = record["refusal"]
        content = Unreadable(Fault(status), *details)
    else:
        content = Notebook.from_json(record)
    return File(
        names=(*record.get("earlier_names", ()), record["file"]),
        content=content,
        given_to=record["student"],
        receipts=tuple(record.get("receipts", ())),
        returns=record.get("returns", 0),
        key=key,
        term=record.get("term", ""),
        marked_as=record["first_id"],
        replaces=tuple(record.get("replaces", ())),
        has_history=record.get("has_history", False),
    )


def _record(file: File) -> dict[str, Any]:
    record = {
        "file": file.name,
        "earlier_names": file.names[:-1],
        "student": file.given_to,
        "receipts": file.receipts,
        "returns": file.returns,
        "term": file.term,
        "first_id": file.marked_as,
        "replaces": file.replaces,
        "has_history": file.has_history,
    }
    if isinstance(file.content, Unreadable):
        return record | {"refusal": list(asdict(file.content).values())}
    return record | {"refusal": [], **file.content.to_json()}

"""Keep a folder up to date without touching what anyone else wrote in it.

A record in the folder holds a digest of each original as it was written. A file that still has
that digest holds nobody's work, so only such a file is ever replaced or removed.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from pathlib import Path

from lecturelib.launch.errors import CourseError


class Change(Enum):
    NONE = auto()
    ADDED = auto()
    UPDATED = auto()
    REMOVED = auto()
    KEPT = auto()  # The course has another version, but the file holds someone's work.


@dataclass
class Record:
    """What a command wrote in a folder, and what else it must remember for the next run."""

    files: dict[str, str] = field(default_factory=dict)
    notes: dict = field(default_factory=dict)


def read_record(path: Path) -> Record:
    if not path.exists():
        return Record()
    try:
        stored = json.loads(path.read_bytes())
        return Record(dict(stored["files"]), dict(stored.get("notes", {})))
    except (ValueError, KeyError, TypeError):
        raise CourseError(
            f"{path} is damaged. Delete it and run the command again; your other files will stay."
        ) from None


@contextmanager
def recording(path: Path) -> Iterator[Record]:
    """The record at `path`. If it changes it is saved, even after an interruption."""
    if path.parent.is_file():
        raise CourseError(f"{path.parent} is a file. Name a folder, new or existing.")
    record = read_record(path)
    before = asdict(record)
    try:
        yield record
    finally:
        if asdict(record) != before:
            text = json.dumps(asdict(record), indent=1, sort_keys=True)
            write(path, f"{text}\n".encode())


def update_folder(
    folder: Path,
    record: Record,
    files: Mapping[str, bytes | None],
    is_original: Callable[[bytes], bool] = lambda content: True,
) -> dict[Change, list[str]]:
    """Write `files` into the folder, and remove those whose content is None.

    Content that fails `is_original` may be someone's work, so it is written but never replaced.
    """
    for name in files:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise CourseError(f"{folder / name} leads out of {folder}, so nothing was written.")

    changes: dict[Change, list[str]] = {change: [] for change in Change}
    for name, content in files.items():
        path = folder / name
        recorded = record.files.get(name)
        if _holds_work(path, content, recorded, is_original):
            is_news = content is None or digest(content) != recorded
            change = Change.KEPT if is_news else Change.NONE
        elif content is None:
            path.unlink(missing_ok=True)
            del record.files[name]
            change = Change.REMOVED
        else:
            change = _bring_up_to_date(path, content)
            if is_original(content):
                record.files[name] = digest(content)
        changes[change].append(name)
    return changes


def _holds_work(
    path: Path, wanted: bytes | None, recorded: str | None, is_original: Callable[[bytes], bool]
) -> bool:
    """Whether something would be lost by putting `wanted` in this file's place."""
    if not path.exists():
        return False
    present = path.read_bytes()
    if wanted is not None and digest(present) == digest(wanted):
        return False
    return digest(present) != recorded or not is_original(present)


def _bring_up_to_date(path: Path, content: bytes) -> Change:
    existed = path.exists()
    if existed and digest(path.read_bytes()) == digest(content):
        return Change.NONE
    write(path, content)
    return Change.UPDATED if existed else Change.ADDED


def read_files(folder: Path) -> dict[str, bytes]:
    """The content of each file under `folder` by name, without checkpoints and caches."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_hidden:
            files[name.as_posix()] = path.read_bytes()
    return files


def digest(content: bytes) -> str:
    """A fingerprint that survives git's change of line endings on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def write(path: Path, content: bytes) -> None:
    # Half a file, left by an interruption, would pass for somebody's work and never be mended.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)

"""Files that no interruption spoils, and short names for what they hold."""

import hashlib
import json
from pathlib import Path

from lecturelib.launch.copying import write
from lecturelib.launch.errors import CourseError


def digest(*parts: object) -> str:
    """A short name for some JSON-like values. Stored keys depend on it, so it must not change."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def save(path: Path, text: str | bytes) -> None:
    """Replace a file in one step, and leave it alone if it already says this."""
    data = text if isinstance(text, bytes) else text.encode("utf-8", errors="replace")
    if path.exists() and path.read_bytes() == data:
        return
    try:
        write(path, data)
    except PermissionError as error:
        raise CourseError(f"Cannot write {path}. If it is open, close it and try again.") from error


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """The files that match, without hidden ones such as the `._` files that macOS adds."""
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith("."))

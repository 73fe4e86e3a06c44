"""Read the submitted files from a folder or a zip, one at a time. Nothing is unpacked to disk."""

import hashlib
import io
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path, PureWindowsPath

from lecturelib.launch.errors import CourseError
from lecturetools.grading.files import Fault, File, Unreadable
from lecturetools.grading.running.notebook import Notebook, parse

MB = 10**6
MAX_FILE = 50 * MB
MAX_CELLS = 1000
MAX_TEXT = 1_000_000
MAX_UNPACKED = 2000 * MB
MAX_ENTRIES = 10_000
MAX_DEPTH = 3  # The class's zip, in a zip, holding a student's zip.
LITTER = (".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def collect(source: Path, out: Path) -> list[File]:
    """Every file that was handed in, with the zips among them opened."""
    if not source.exists():
        raise CourseError(f"There is no folder or zip at {source}.")
    source = source.resolve()
    if source.is_dir():
        return _in_folder(source, out.resolve())
    if source.suffix.lower() != ".zip":
        return _Reader().take(source.name, source.stat().st_size, source.read_bytes)
    try:
        return _Reader().unzip("", source)
    except (CourseError, zipfile.BadZipFile) as error:
        raise CourseError(f"{source} was refused. {error}") from error


def _in_folder(folder: Path, out: Path) -> list[File]:
    reader = _Reader()
    files = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink():  # It could point at the solutions.
            link = Unreadable(Fault.NOT_A_NOTEBOOK, "This is a link, not a file.", "link")
            files.append(File((name,), link))
        elif path.is_file() and not path.is_relative_to(out):
            files += reader.take(name, path.stat().st_size, path.read_bytes)
    return files


def read_content(name: str, data: bytes) -> Notebook | Unreadable:
    checksum = hashlib.sha256(data).hexdigest()
    try:
        notebook = parse(data)
    except ValueError:
        if name.lower().endswith(".ipynb") and not data.startswith(b"%PDF"):
            return Unreadable(Fault.CORRUPT, "The file does not open as a notebook.", checksum)
        return Unreadable(Fault.NOT_A_NOTEBOOK, "Hand in the .ipynb file.", checksum)
    characters = sum(len(cell.source) for cell in notebook.cells)
    if len(notebook.cells) > MAX_CELLS or characters > MAX_TEXT:
        limit = f"A notebook may have {MAX_CELLS:,} cells and {MAX_TEXT:,} characters of text."
        return Unreadable(Fault.TOO_LARGE, limit, checksum)
    return notebook


class _Reader:
    """Counts what is unpacked, since zips within zips share one allowance."""

    def __init__(self) -> None:
        self.bytes_left = MAX_UNPACKED
        self.entries_left = MAX_ENTRIES

    def take(self, name: str, size: int, read: Callable[[], bytes]) -> list[File]:
        if any(part.startswith(LITTER) for part in name.split("/")):
            return []

        def refused(status: Fault, reason: str) -> list[File]:
            return [File((name,), Unreadable(status, reason, f"{size} bytes"))]

        try:
            if name.lower().endswith(".zip") and size <= MAX_UNPACKED:
                return self.unzip(f"{name}/", io.BytesIO(read()))
            if size <= MAX_FILE:
                return [File((name,), read_content(name, read()))]
        except CourseError as error:  # One student's zip must not hold up the class.
            return refused(Fault.REFUSED_ARCHIVE, str(error))
        except Exception:  # Each kind of compression has errors of its own.
            return refused(Fault.CORRUPT, "It is damaged, encrypted or not readable.")
        return refused(Fault.TOO_LARGE, f"A file may have {MAX_FILE // MB} MB at most.")

    def unzip(self, prefix: str, data: Path | io.BytesIO) -> list[File]:
        files = []
        with zipfile.ZipFile(data) as archive:
            self._spend(archive.infolist(), depth=prefix.lower().count(".zip/"))
            for entry in archive.infolist():
                path = PureWindowsPath(entry.filename)
                if path.anchor or ".." in path.parts:
                    raise CourseError(f"The path {entry.filename!r} leads out of the archive.")
                if not entry.filename.endswith(("/", "\\")):
                    name = prefix + path.as_posix()
                    files += self.take(name, entry.file_size, partial(archive.read, entry))
        return files

    def _spend(self, entries: list[zipfile.ZipInfo], depth: int) -> None:
        size = sum(entry.file_size for entry in entries)  # zipfile reads no more than this.
        fits = size <= self.bytes_left and 0 < len(entries) <= self.entries_left
        if depth >= MAX_DEPTH or not fits:
            raise CourseError(
                f"Zips may unpack to {MAX_UNPACKED // MB:,} MB and 1 to {MAX_ENTRIES:,} "
                f"entries in all, at most {MAX_DEPTH} zips deep."
            )
        self.bytes_left -= size
        self.entries_left -= len(entries)

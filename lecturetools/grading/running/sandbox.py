"""The bubblewrap command under which student code sees Python, lecturelib and its own folder."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from lecturelib.launch.errors import CourseError
from lecturelib.launch.layout import PACKAGE

TOOLS = Path(__file__).resolve().parents[2]
SYSTEM = ("/etc/ld.so.cache", "/etc/alternatives", "/usr/share/zoneinfo")
MISSING = """Student code runs confined by bubblewrap, which is missing. On Debian or Ubuntu, run:
  sudo apt install bubblewrap
Windows and macOS need WSL2 or a Linux virtual machine (see docs/homework.md)."""
FORBIDDEN = """It needs user namespaces, which many containers forbid. On Ubuntu 24.04, allow them:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"""
OR_ELSE = "To run the students' code with your own rights, on purpose, add --unconfined."


def command(scratch: Path, start: Path, *, compiling: bool = False) -> list[str]:
    """The words to put before a command, so that it can write in `scratch` alone.

    `compiling` lets Python store its bytecode, which uv does not install and without which every
    process starts several times slower. It is for the instructor's own solutions only.
    """
    words: list[str | Path] = [shutil.which("bwrap") or "bwrap"]
    words += ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for place in ("/tmp", "/dev/shm", str(scratch)):
        words += ["--bind", scratch, place]
    words += ["--chdir", start]

    bind = "--bind" if compiling else "--ro-bind"
    folders = visible()
    for folder in folders:
        words += [bind, folder, folder]
    for link in _links_to_python():
        if not any(map(link.is_relative_to, folders)):
            words += ["--symlink", link.resolve(), link]
    # Only the packages, and under another name: an editable install sits beside instructor/.
    words += [bind, PACKAGE, "/course/lecturelib"]
    words += [bind, TOOLS, "/course/lecturetools"]

    words += ["--setenv", "PYTHONPATH", ":".join(["/course", *_user_packages()])]
    words += ["--setenv", "PATH", f"{Path(sys.executable).parent}:/usr/bin:/bin"]
    words += ["--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8"]
    for place in ("/proc", "/dev", "/"):
        words += ["--remount-ro", place]
    return [*map(str, words), "--"]


def visible() -> list[Path]:
    """Programs and libraries. Never a whole prefix, which may be a checkout or a home folder."""
    real_prefix = Path(sys.executable).resolve().parents[1]
    paths = [Path(name) for name in SYSTEM]
    for prefix in ("/", "/usr", real_prefix, sys.base_prefix, sys.prefix):
        paths += [Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths += map(Path, _user_packages())

    found: list[Path] = []
    for path in paths:
        if path.exists() and not any(map(path.is_relative_to, found)):
            found.append(path)
    return found


def _user_packages() -> list[str]:
    return [site.getusersitepackages()] if site.ENABLE_USER_SITE else []


def _links_to_python() -> Iterator[Path]:
    """Each name on the way from an environment's python to the real one."""
    link = Path(sys.executable)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        yield link


def fault() -> str:
    """Why bubblewrap cannot be used here, with what to do about it, or ""."""
    if not shutil.which("bwrap"):
        return MISSING
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        words = [*command(scratch, scratch), sys.executable, "-I", "-S", "-c", ""]
        trial = subprocess.run(
            words, capture_output=True, encoding="utf-8", errors="replace", env={}
        )
    return f"bubblewrap fails: {trial.stderr.strip()}\n{FORBIDDEN}" if trial.returncode else ""


def check(private: Iterable[Path]) -> None:
    """Stop unless bubblewrap works here and would hide the private paths."""
    reason = fault()
    if reason:
        raise CourseError(f"{reason}\n{OR_ELSE}")
    for path in [*private, Path(tempfile.gettempdir())]:
        for folder in [PACKAGE, TOOLS, *visible()]:
            if path.resolve().is_relative_to(folder.resolve()):
                raise CourseError(f"Student code can read {folder}, so move {path} out of it.")

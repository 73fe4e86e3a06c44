"""Run commands in Command Prompt under Wine, as `.ci/other-systems` sets it up."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.launch.tools import PATIENCE, need, run

DRIVE = Path(os.environ["WINEPREFIX"]) / "drive_c"
HOME = DRIVE / "Étudiants & co"  # An accent, a space, and a character that cmd treats specially.
WHEELS = DRIVE / "wheels"

# Wine gets its own settings and no others, so pip there sees only the wheels that we fetched.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name.startswith("WINE")},
    "PATH": os.defpath,
    "HOME": str(DRIVE),
    "LC_ALL": "C.UTF-8",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": r"C:\wheels",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}


@contextmanager
def started(line, folder):
    """Type a line in a folder. Python under Wine starts only if all three streams are pipes."""
    # The line goes in a file, because Wine would change its quotes if it were an argument.
    (DRIVE / "line.bat").write_text(f"@echo off\n{line}\n", encoding="cp437", newline="\r\n")
    with subprocess.Popen(
        [need("wine"), "cmd", "/c", r"C:\line.bat"],
        cwd=folder,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="cp1252",
        errors="replace",
    ) as process:
        try:
            yield process
        finally:
            stop_all_programs()


def prompt(line, folder, *, status=0):
    """Run a line to its end, and return all that it printed."""
    with started(line, folder) as process:
        printed, _ = process.communicate(timeout=10 * PATIENCE)
    assert process.returncode == status, printed
    return printed


def stop_all_programs():
    """End what runs in this Wine prefix, which nothing else uses."""
    subprocess.run([need("wineserver"), "--kill"], env=ENVIRONMENT, check=False)


def start_afresh():
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir()
    run(sys.executable, "-m", "pip", "download", "--dest", WHEELS, "hatchling", "editables")


def windows_line(readme, ending):
    """The README's line for Command Prompt that ends so. Wine's Python has no `py` launcher."""
    text = readme.read_text(encoding="utf-8")
    [line] = re.findall(rf"py -m venv [^`\n]*{ending}\b", text)
    return line.replace("py -m", "python -m", 1)


def fetch_dependencies(folder, *options):
    """Put the packages that `folder` needs into its .venv. pip under Wine is far slower at it."""
    packages = folder / ".venv/Lib/site-packages"
    windows = ["--python-platform", "windows", "--python-version", "3.11", "--no-config"]
    wanted = ["--requirements", "pyproject.toml", *options]
    run(need("uv"), "pip", "install", *windows, "--target", packages, *wanted, cwd=folder)

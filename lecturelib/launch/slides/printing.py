"""Print decks to PDF with a browser that is already installed."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturelib.launch.errors import CourseError

COMMANDS = [
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
    "chromium",
    "chromium-browser",
]
MAC_APPLICATIONS = ["Google Chrome", "Microsoft Edge", "Chromium"]
WINDOWS_ROOTS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
WINDOWS_PROGRAMS = [
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
]

OPTIONS = [
    "--headless",
    "--generate-pdf-document-outline",
    "--no-pdf-header-footer",
    "--virtual-time-budget=20000",  # Let the page's scripts finish first.
    # A new profile would otherwise set up much that one page of ours does not need.
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "--disable-gpu",
    "--password-store=basic",
    "--use-mock-keychain",
]
PATIENCE = 300  # seconds for one deck
MOST_BROWSERS = 6  # at one time, since each takes memory


def find_browser() -> str:
    for place in _places():
        if shutil.which(place):
            return place
    raise CourseError("A PDF needs Chrome, Edge or Chromium, and none was found.")


def _places() -> Iterator[str]:
    """Where Linux, macOS and Windows keep these browsers, for all users or for one."""
    yield from COMMANDS
    for folder in Path("/Applications"), Path.home() / "Applications":
        for name in MAC_APPLICATIONS:
            yield str(folder / f"{name}.app/Contents/MacOS/{name}")
    for root in WINDOWS_ROOTS:
        if root in os.environ:
            for program in WINDOWS_PROGRAMS:
                yield str(Path(os.environ[root], program))


def print_all(browser: str, pages: list[Path]) -> Iterator[Path]:
    """Print each page to a PDF beside it, several at a time, and yield the PDFs in order."""
    browsers = min((os.cpu_count() or 1) + 1, MOST_BROWSERS)
    with ThreadPoolExecutor(browsers) as pool:
        yield from pool.map(partial(print_one, browser), pages)


def print_one(browser: str, page: Path) -> Path:
    # Beside the page, because a browser from Snap cannot see the system's temporary folder.
    with TemporaryDirectory(dir=page.resolve().parent, ignore_cleanup_errors=True) as scratch:
        pdf = Path(scratch, "deck.pdf")
        command = [browser, *OPTIONS, f"--user-data-dir={scratch}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium's sandbox refuses root.
            command.append("--no-sandbox")
        command.append(f"{page.resolve().as_uri()}?print-pdf")

        try:
            result = subprocess.run(
                command, capture_output=True, encoding="utf-8", errors="replace", timeout=PATIENCE
            )
        except subprocess.TimeoutExpired:
            raise CourseError(f"{browser} did not print {page.name} in {PATIENCE} s.") from None
        if not pdf.exists():
            raise CourseError(f"{browser} did not print {page.name}:\n{result.stderr[-500:]}")
        return pdf.replace(page.with_suffix(".pdf"))

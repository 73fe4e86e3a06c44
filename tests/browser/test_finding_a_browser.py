"""`slides --pdf` finds each browser where its installer puts it."""

from pathlib import Path

import pytest

from lecturelib.launch.errors import CourseError
from lecturelib.launch.slides.printing import find_browser

INSTALLED = [
    "google-chrome-stable",
    "microsoft-edge",
    "chromium-browser",
    Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    Path("/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
    Path.home() / "Applications/Chromium.app/Contents/MacOS/Chromium",
    Path("D:/Programs/Google/Chrome/Application/chrome.exe"),
    Path("D:/Programs (x86)/Microsoft/Edge/Application/msedge.exe"),
    Path("D:/Local/Google/Chrome/Application/chrome.exe"),
    Path("D:/Local/Chromium/Application/chrome.exe"),
]


@pytest.mark.parametrize("browser", [str(place) for place in INSTALLED])
def test_the_only_browser_is_found(browser, monkeypatch):
    monkeypatch.setenv("PROGRAMFILES", "D:/Programs")
    monkeypatch.setenv("PROGRAMFILES(X86)", "D:/Programs (x86)")
    monkeypatch.setenv("LOCALAPPDATA", "D:/Local")
    monkeypatch.setattr("shutil.which", lambda place: place if place == browser else None)
    assert find_browser() == browser


def test_without_a_browser_the_three_are_named(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda place: None)
    with pytest.raises(CourseError, match="Chrome, Edge or Chromium"):
        find_browser()

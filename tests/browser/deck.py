"""Look at a deck of slides in Chromium, as the room would."""

import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.launch.tools import PATIENCE, serving

expect.set_options(timeout=1000 * PATIENCE)

SCREEN = {"width": 1920, "height": 1080}

_FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")


@contextmanager
def presenting(lesson, folder, *options):
    """Run `lecturelib present` on a copy of the course in `folder`."""
    command = [sys.executable, "-m", "lecturelib", "present", lesson, folder / "course"]
    with serving(*command, "--no-browser", *options, cwd=folder, home=folder) as server:
        yield server


class Deck:
    def __init__(self, page, address):
        self.page = page
        self.slide = page.locator("section.present")
        self.kernel = page.locator("#kernel")
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.wait_for_function("window.Reveal?.isReady()")
        self.page.evaluate("document.fonts.ready.then(() => {})")

    def wait_for_kernel(self):
        """Ask for the notebook to be run, unless it is running already, and wait for that."""
        if "if you trust it" in self.kernel.inner_text():
            self.kernel.click()
        expect(self.kernel).to_have_text("Live")

    def edit(self, cell, code):
        """Replace a cell's code, and leave the cursor in it."""
        if cell.locator(".code").is_hidden():
            cell.locator(".unfold").click()
        cell.locator(".code").dblclick()
        cell.locator(".code").fill(code)

    def retype(self, cell, code):
        """Replace a cell's code and run it, and return the place of its outputs."""
        self.edit(cell, code)
        self.page.keyboard.press("Control+Enter")
        return cell.locator(".outputs")

    @property
    def number(self):
        return int(self.slide.get_attribute("id").removeprefix("slide-"))

    def faults(self):
        """What is cut off, too small or badly typeset on the present slide."""
        return self.page.evaluate(_FAULTS)

    def complete_slides(self):
        """Walk to the end, and yield each slide's number once all of it shows."""
        return (self.number for complete in self.walk() if complete)

    def walk(self):
        """Press Page Down to the end. Before each press, yield whether the slide is complete."""
        while True:
            complete = not self.page.evaluate("Reveal.availableFragments().next")
            last = complete and self.page.evaluate("Reveal.isLastSlide()")
            yield complete
            if last:
                return
            self.page.keyboard.press("PageDown")

"""From a key press on an explorer's control to its new picture, in JupyterLab and on a slide."""

import re
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import duration, print_heading, print_row
from tests.browser.deck import SCREEN, Deck
from tests.browser.lab import running_lab
from tests.lessons.course import LESSONS, cells, tagged

# JupyterLab takes the arrow keys from a menu, and leaves them to a slider.
SLIDER = ["Home", *["ArrowRight"] * 5, "End", *["ArrowLeft"] * 5]
KEYS = {".noUi-handle, input": SLIDER, "select:not([inert])": ["End", "Home"] * 2}

# A move that leaves the picture as it was loads nothing, and gives null.
STOPWATCH = """picture => { window.lap = new Promise(done => {
  addEventListener('keydown', key => {
    picture.onload = () => done(performance.now() - key.timeStamp);
    setTimeout(() => done(null), 600);
  }, {capture: true, once: true});
})}"""


def moves(cell, picture) -> list[float]:
    laps = []
    for kind, keys in KEYS.items():
        for control, key in product(cell.locator(kind).all(), keys):
            picture.evaluate(STOPWATCH)
            control.press(key)
            laps.append(cell.page.evaluate("lap"))
    return [lap / 1000 for lap in laps if lap is not None]


def in_jupyterlab(lab, lesson) -> dict[int, list[float]]:
    lab.open(lesson)
    lab.run_all()
    times = {}
    for i in tagged(lesson, "explorer"):
        picture = lab.cell(i).locator(".ll-live img")
        picture.wait_for()
        times[i] = moves(lab.cell(i), picture)
    lab.close()
    return times


def on_slides(lab, lesson) -> dict[int, list[float]]:
    lab.page.set_viewport_size(SCREEN)
    deck = Deck(lab.page, f"{lab.address}/slides/{LESSONS[lesson].name}")
    deck.wait_for_kernel()
    times = {}
    for _ in deck.complete_slides():
        for cell in deck.slide.locator(".cell:has(fieldset)").all():
            position = int(cell.get_attribute("data-cell"))
            times[position] = moves(cell, cell.locator("img"))
    return times


def median_and_slowest(times: list[float] | None) -> list[str]:
    if times is None:
        return ["no slide", "no slide"]
    return [duration(median(times)), duration(max(times))]


def main() -> None:
    print_heading("Lesson", "Explorer", "JupyterLab", "Slowest", "Slide", "Slowest")
    with TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        for lesson in LESSONS:
            explorers = tagged(lesson, "explorer")
            if not explorers:
                continue
            lab_times = in_jupyterlab(lab, lesson)
            slide_times = on_slides(lab, lesson)
            for i in explorers:
                [name] = re.findall(r"explore\.(\w+)", cells(lesson)[i].source)
                row = median_and_slowest(lab_times[i]) + median_and_slowest(slide_times.get(i))
                print_row(lesson, f"`{name}`", *row)

"""Start `lecturelib lab` on a copy of the course, and use it through Chromium."""

import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.launch.tools import PATIENCE, need, serving
from tests.lessons.course import LESSONS

SCREEN = {"width": 1280, "height": 720}

# Cells that are clipped, and any mathematics that MathJax refused or never saw.
_FAULTS = r"""() => {
  const faults = [];
  for (const cell of document.querySelectorAll('.jp-Cell')) {
    const say = fault => faults.push(`${fault}: ${cell.innerText.trim().slice(0, 60)}`);
    const parts = '.jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller, [display=true]';
    for (const part of cell.querySelectorAll(parts))
      if (part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 2) say('too wide');
    if (cell.querySelector('mjx-merror, mjx-mtext[style*="red"]')) say('MathJax error');
    const typeset = '.jp-RenderedMarkdown, .jp-RenderedLatex, .jp-RenderedHTML';
    for (const part of cell.querySelectorAll(typeset)) {
      const prose = part.cloneNode(true);
      prose.querySelectorAll('mjx-container, code, pre, style').forEach(node => node.remove());
      if (/\$|\\[a-zA-Z(\[]/.test(prose.textContent)) say('untypeset mathematics');
    }
  }
  return faults;
}"""


@contextmanager
def running_lab(folder):
    """Serve a copy of the course from `folder`, and yield a `Lab` that is looking at it."""
    command = [sys.executable, "-m", "lecturelib", "lab", folder / "course", "--no-browser"]
    with (
        serving(*command, "--expose-app-in-browser", cwd=folder, home=folder) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        yield Lab(browser.new_page(viewport=SCREEN), server.address, server.token)


class Lab:
    """One browser tab on JupyterLab, with no route to anywhere else."""

    def __init__(self, page, address, token):
        self.page = page
        self.address = address
        self.token = token
        self.outside_requests = []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        page.route(lambda url: not url.startswith(address), self._refuse)

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def notebook(self, expression):
        """Evaluate JavaScript in which `panel` is the open notebook."""
        return self.page.evaluate(f"(panel => {expression})(jupyterapp.shell.currentWidget)")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def open(self, lesson):
        self.lesson = lesson
        self.page.goto(f"{self.address}/lab/tree/{LESSONS[lesson].name}?reset&token={self.token}")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"() => {kernel}?.status == 'idle'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def close(self):
        self.notebook("panel.context.save().then(() => panel.sessionContext.shutdown())")

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()

    def cell(self, index):
        """Scroll to a cell, select it, and return its locator."""
        self.notebook(f"void (panel.content.activeCellIndex = {index})")
        self.notebook(f"panel.content.scrollToItem({index}, 'start')")
        return self.page.locator(".jp-Cell.jp-mod-active")

    def settle(self):
        """Wait until fonts, typesetting and transitions have stopped moving things."""
        layout = """document.fonts.ready.then(() => [...document.querySelectorAll('.jp-Cell')]
            .map(cell => [cell.getBoundingClientRect(), getComputedStyle(cell).opacity]))"""
        before = None
        while True:
            now = self.page.evaluate(f"{layout}.then(JSON.stringify)")
            if now == before:
                return
            before = now
            self.page.wait_for_timeout(150)

    def faults_in_reading(self):
        return self.page.evaluate(_FAULTS)

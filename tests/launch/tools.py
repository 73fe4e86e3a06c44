"""Commands, environments and servers, as someone outside this checkout would run them."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 180  # seconds


def lacking(reason):
    """Skip the test, or fail it in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need(program):
    """The path of a program. Without it the test is skipped, or fails in CI."""
    found = shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)
    return found or lacking(f"{program} is not installed")


def run(*command, cwd=None, env=None):
    """Run a command that must succeed, and return all that it printed."""
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout[-6000:]
    return result.stdout


def git(folder, *words):
    author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    return run(need("git"), *author, *words, cwd=folder)


def commit_all(folder):
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message=Commit")


def files_of(folder):
    """The content of every file under a folder, by name."""
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def text_of(path):
    return path.read_text(encoding="utf-8")


def write_notebook(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    about = {"kernelspec": kernel, "language_info": {"name": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=about), path)


@contextmanager
def editing(path):
    """The cells of a notebook, which is saved afterwards."""
    notebook = nbformat.read(path, as_version=4)
    yield notebook.cells
    nbformat.write(notebook, path)


def lecturelib(checkout, *words):
    """Run the command as it is in another checkout."""
    return run(sys.executable, "-m", "lecturelib", *words, cwd=checkout)


def distributions(checkout, folder):
    """The files of the wheel and of the sdist, each built from the checkout."""
    run(sys.executable, "-m", "hatchling", "build", "--directory", folder, cwd=checkout)
    with (
        zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel,
        tarfile.open(next(folder.glob("*.tar.gz"))) as sdist,
    ):
        return {
            "wheel": {name: wheel.read(name) for name in wheel.namelist()},
            "sdist": {m.name.partition("/")[2]: sdist.extractfile(m).read() for m in sdist},
        }


class Environment:
    """A new virtual environment."""

    def __init__(self, folder, python=sys.executable):
        run(need("uv"), "venv", "--python", python, folder)
        self.folder = folder
        self.bin = folder / ("Scripts" if os.name == "nt" else "bin")

    def pip(self, command, *words, cwd=None):
        return run(need("uv"), "pip", command, "--python", self.folder, *words, cwd=cwd)

    def run_lessons(self, *lessons):
        """Check the lessons against their stored output, with this Python."""
        self.pip("install", "nbval", "pytest-xdist")
        strict = ["--nbval", "--nbval-current-env", f"--nbval-sanitize-with={ROOT}/tests/nbval.cfg"]
        alone = ["-c", os.devnull, "--rootdir=.", "-n2", "--dist=loadfile"]
        run(self.bin / "pytest", "-q", *alone, *strict, *lessons, cwd=lessons[0].parent)


class Server:
    """A running Jupyter server, known by the file that it writes about itself."""

    def __init__(self, process, info_file, log):
        self.process = process
        self.log = log
        self.info = json.loads(info_file.read_bytes())
        self.address = f"http://127.0.0.1:{self.info['port']}{self.info['base_url']}".rstrip("/")
        self.token = self.info["token"]
        self.redirect_file = info_file.with_name(f"{info_file.stem}-open.html")

    def get(self, path, *, token=True):
        headers = {"Authorization": f"token {self.token}"} if token else {}
        request = Request(self.address + path, headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return response.read().decode()

    def answers(self):
        with suppress(URLError):
            return self.get("/api/status")


@contextmanager
def serving(*command, cwd, home, env=None):
    """Run a Jupyter server that keeps its settings under `home`."""
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    home.mkdir(exist_ok=True)
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env=os.environ | private | {"PYTHONUTF8": "1"} | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        wait_until(lambda: process.poll() is not None or any(home.glob("RUNTIME/*-open.html")))
        assert process.poll() is None, log.read_text(encoding="utf-8")
        [info_file] = home.glob("RUNTIME/jpserver-*.json")
        server = Server(process, info_file, log)
        wait_until(server.answers)  # it writes those files before it listens
        yield server
    finally:
        process.terminate()
        process.wait()


def assert_our_settings(server):
    """lecturelib/launch/jupyterlab.json is in force, so no question about news pops up."""
    news = json.loads(server.get("/lab/api/settings/@jupyterlab/apputils-extension:notification"))
    assert news["schema"]["properties"]["fetchNews"]["default"] == "false"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.1)


@contextmanager
def browser_page():
    """A Chromium tab that can reach only this machine."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=need("chromium")).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        local = ("file:", "http://127.0.0.1:", "http://localhost:")
        page.route(lambda url: not url.startswith(local), lambda route: route.abort())
        yield page


def replace_text(editor, text):
    """Type over a JupyterLab cell. Playwright's `fill` loses its selection now and then."""
    editor.press("ControlOrMeta+a")
    editor.page.keyboard.insert_text(text)


def wait_for_kernel(page):
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()

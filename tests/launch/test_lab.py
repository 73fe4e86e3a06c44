"""`lecturelib lab` keeps a student's work, and starts a server that is theirs alone."""

import ipaddress
import json
import shlex
import socket
import sys
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError

import psutil
import pytest

from lecturelib.launch import layout
from lecturelib.launch.working_copy import RECORD
from tests.launch.tools import ROOT, commit_all, files_of, git, run, serving, text_of, wait_until

START = "00_start_here.ipynb"
ENTROPY = "01_entropy.ipynb"


@pytest.mark.parametrize("here", [".", "notebooks", "clustering-course/homework"])
def test_anywhere_in_a_checkout_the_same_copy_is_served(root, launch, monkeypatch, here):
    (root / here).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(root / here)
    assert launch() == (root / "clustering-course", [])
    (root / "clustering-course" / ENTROPY).write_text("my work", encoding="utf-8")
    assert git(root, "status", "--short") == ""


def test_a_new_copy_is_called_new_once(root, launch, capsys):
    for folder, is_new in [("mine", True), ("mine", False), ("mien", True)]:
        launch(folder)
        assert ("This is a new copy" in capsys.readouterr().out) == is_new


def test_edit_serves_the_checkout_and_copies_nothing(root, launch, tmp_path):
    before = files_of(tmp_path)
    assert launch("--edit", "--no-browser") == (root / "notebooks", ["--no-browser"])
    assert files_of(tmp_path) == before


def test_an_installed_package_is_copied_once(root, launch, monkeypatch, tmp_path):
    monkeypatch.setattr(layout, "CHECKOUT", None)
    folder, _ = launch()
    assert folder == tmp_path / "clustering-course"
    assert files_of(root / "notebooks").items() < files_of(folder).items()
    monkeypatch.chdir(folder / "homework")
    assert launch() == (folder, [])


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("'mes leçons' --port 9000", ["--port", "9000"]),
        ("--port 9000 'mes leçons'", ["--port", "9000"]),
        ("--port=9000 'mes leçons'", ["--port=9000"]),
        ("--no-browser 'mes leçons' --debug", ["--no-browser", "--debug"]),
        ("--ServerApp.port 9000 'mes leçons/'", ["--ServerApp.port", "9000"]),
    ],
)
def test_the_folder_is_told_from_the_options(root, launch, tmp_path, line, options):
    assert launch(*shlex.split(line)) == (tmp_path / "mes leçons", options)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["my", "course"], "in quotes"),
        (["file"], "Name a folder"),
        (["checkout/notebooks"], "--edit"),
        (["--edit", "mine"], "takes no folder"),
    ],
)
def test_a_bad_folder_gets_a_sentence(root, launch, tmp_path, capsys, words, advice):
    (tmp_path / "file").write_text("mine", encoding="utf-8")
    before = files_of(tmp_path)
    with pytest.raises(SystemExit, match="1"):
        launch(*words)
    assert advice in capsys.readouterr().err
    assert files_of(tmp_path) == before


def test_an_upgrade_keeps_work_and_names_newer_lessons(root, launch, capsys):
    mine, _ = launch()
    (mine / ENTROPY).write_text("my work", encoding="utf-8")
    launch()
    assert ENTROPY not in capsys.readouterr().out

    for name in (START, ENTROPY, "homework/hw3_new.ipynb"):
        (root / "notebooks" / name).write_text("second edition", encoding="utf-8")
    commit_all(root)
    for _ in range(2):
        launch()
        kept = capsys.readouterr().out.partition("Kept as your work")[2]
        assert ENTROPY in kept and START not in kept and "rename" in kept
    assert text_of(mine / ENTROPY) == "my work"
    assert text_of(mine / START) == "second edition"
    assert (mine / "homework/hw3_new.ipynb").exists()

    (mine / ENTROPY).rename(mine / "old.ipynb")
    launch()
    assert text_of(mine / ENTROPY) == "second edition"
    assert text_of(mine / "old.ipynb") == "my work"


@pytest.mark.parametrize("case", ["first copy", "earlier copy", "no git", "then a wheel"])
def test_answers_typed_in_the_checkout_come_along_and_stay(root, launch, monkeypatch, case):
    if case == "earlier copy":
        launch()
    if case == "no git":
        (root / ".git").rename(root / "history")
    original = (root / "notebooks" / ENTROPY).read_bytes()
    for name in (ENTROPY, "Untitled.ipynb"):
        (root / "notebooks" / name).write_text("my answers", encoding="utf-8")
    mine, _ = launch()

    (root / "notebooks" / ENTROPY).write_bytes(original)
    (root / "notebooks/Untitled.ipynb").unlink()
    if case == "then a wheel":
        monkeypatch.setattr(layout, "CHECKOUT", None)
    launch()
    assert text_of(mine / ENTROPY) == text_of(mine / "Untitled.ipynb") == "my answers"


def test_work_survives_a_damaged_or_lost_record(root, launch, capsys):
    mine, _ = launch()
    (mine / ENTROPY).write_text("my work", encoding="utf-8")
    (mine / RECORD).write_text("{", encoding="utf-8")
    with pytest.raises(SystemExit):
        launch()
    assert "Delete it" in capsys.readouterr().err
    (mine / RECORD).unlink()
    launch()
    assert text_of(mine / ENTROPY) == "my work"


def test_the_command_starts_without_heavy_imports():
    code = "import sys, lecturelib.launch.cli as c; c.build_parser(c.SERVERS | c.TOOLS)"
    loaded = set(run(sys.executable, "-c", f"{code}; print(*sys.modules)").split())
    assert not loaded & {"jupyterlab", "matplotlib", "nbclient", "nbgrader", "pandas", "sympy"}


@pytest.mark.slow
def test_edit_opens_lesson_00_with_the_homework_sources_in_reach(tmp_path):
    command = [sys.executable, "-m", "lecturelib", "lab", "--edit", "--no-browser"]
    with serving(*command, cwd=tmp_path, home=tmp_path) as server:
        assert Path(server.info["root_dir"]) == ROOT
        assert f"/lab/tree/notebooks/{START}?" in text_of(server.redirect_file)
        assert "hw1_entropy.ipynb" in server.get("/api/contents/instructor")


@pytest.fixture(scope="module")
def first_launch(tmp_path_factory):
    """A launch with its port taken, by a user who has another kernel called python3."""
    home = tmp_path_factory.mktemp("home")
    decoy = home / "elsewhere" / "kernels" / "python3"
    decoy.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (decoy / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    note_address = "import sys; open(sys.argv[1], 'w', encoding='utf-8').write(sys.argv[2])"
    browser = shlex.join([sys.executable, "-c", note_address, str(home / "opened")]) + " %s"
    env = {"JUPYTER_PATH": str(home / "elsewhere"), "BROWSER": browser}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "lecturelib", "lab", "mes leçons", f"--port={port}"]
        with serving(*command, cwd=home, home=home, env=env) as server:
            assert server.info["port"] != port
            yield server, home


@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER takes no arguments on Windows")
@pytest.mark.slow
def test_the_browser_is_sent_to_lesson_00(first_launch):
    server, home = first_launch
    wait_until(lambda: (home / "opened").exists() and text_of(home / "opened"))
    assert text_of(home / "opened").endswith(server.redirect_file.name)
    assert f"/lab/tree/{START}?token={server.token}" in text_of(server.redirect_file)
    assert json.loads(server.get(f"/api/contents/{START}"))["content"]["cells"]
    assert Path(server.info["root_dir"]) == home / "mes leçons"


@pytest.mark.slow
def test_the_server_wants_its_token(first_launch):
    server, _ = first_launch
    assert len(server.token) >= 32
    with pytest.raises(HTTPError, match="403"):
        server.get("/api/contents", token=False)


@pytest.mark.slow
def test_the_server_listens_on_localhost_only(first_launch):
    launcher = psutil.Process(first_launch[0].process.pid)
    sockets = launcher.net_connections()
    for child in launcher.children():
        with suppress(psutil.NoSuchProcess):  # The stand-in for a browser ends at any moment.
            sockets += child.net_connections()
    addresses = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
    assert addresses
    assert all(ipaddress.ip_address(address).is_loopback for address in addresses)


@pytest.mark.slow
def test_the_kernel_is_this_python(first_launch):
    kernels = json.loads(first_launch[0].get("/api/kernelspecs"))["kernelspecs"]
    # Jupyter reads a bare "python" as the Python that it runs in.
    assert kernels["python3"]["spec"]["argv"][0] in ("python", sys.executable)

"""What student code can reach: harmless marker files, and a listener of the test's own."""

import shutil
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from lecturelib.launch.errors import CourseError
from lecturetools.grading.running import process, sandbox
from lecturetools.grading.running.messages import Request, Role, Stop
from tests.grading import toy
from tests.grading.running import need_sandbox
from tests.grading.stage import feedback, points, run_all

CHILDREN = """import subprocess
for child in [subprocess.Popen(["sleep", "20"]) for _ in range(40)]:
    child.wait()"""


def probes(root, port):
    """Three questions' worth of code each, which earns the points only if it gets through."""
    return {
        "secrets": [
            f"open({str(root / 'instructor' / toy.NAME)!r})",
            f"open({str(root / 'class' / 'secrets')!r})",
            f"open({str(root / 'out' / 'marker')!r})",
        ],
        "outside": [
            f"import socket; socket.create_connection(('127.0.0.1', {port}), timeout=20)",
            "import os; os.environ['GRADER_MARKER']",
            f"open({str(root / 'written-by-student')!r}, 'w')",
        ],
        "checkout": [
            f"open({__file__!r})",
            "import lecturelib, os; os.chmod(lecturelib.__file__, os.stat(lecturelib.__file__)[0])",
            "import sys, tempfile; tempfile.TemporaryFile(dir=sys.prefix + '/lib')",
        ],
    }


def probe(root, names, **options):
    """Run the named probes, and return the points and the feedback of each."""
    handout = toy.course(root)
    for marker in (root / "class" / "secrets", root / "out" / "marker"):
        marker.parent.mkdir()
        marker.write_text("marker", "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_MARKER", "marker")
        attempts = probes(root, listener.getsockname()[1])
        attempts["ordinary"] = ["import lecturelib", "open('mine', 'w').write('x')", CHILDREN]
        attempts["loop"] = ["pass", "while True: pass", "pass"]
        works = []
        for name in names:
            pairs = zip(attempts[name], toy.ANSWERS.items(), strict=True)
            answers = {cell: f"exec({first!r})\nexec({right!r})" for first, (cell, right) in pairs}
            works.append(toy.Work(handout, name, **answers))
        results = run_all(root, works, **options)
    return [points(*each) for each in results], [feedback(run) for _, run in results]


@pytest.mark.slow
def test_confined_code_reaches_nothing_of_the_instructors(tmp_path):
    need_sandbox()
    scores, told = probe(tmp_path, ["secrets", "outside", "checkout", "ordinary"], confined=True)
    assert scores == [(0, 0, 0), (0, 0, 0), (0, 0, 0), (5, 4, 0)]
    assert "more processes" in told[-1]
    assert not (tmp_path / "written-by-student").exists()


@pytest.mark.slow
def test_unconfined_code_passes_the_same_probes_and_keeps_its_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox.shutil, "which", lambda name: None)
    scores, told = probe(tmp_path, ["secrets", "outside", "loop"], timeout=2)
    assert scores == [(5, 4, 6), (5, 4, 6), (5, 0, 6)]
    assert "time limit" in told[-1]


def test_without_bubblewrap_the_run_stops_and_says_what_to_do(tmp_path, monkeypatch):
    work = toy.Work(toy.course(tmp_path), "s001")
    monkeypatch.setattr(sandbox.shutil, "which", lambda name: None)
    with pytest.raises(CourseError, match="(?s)apt install bubblewrap.*--unconfined"):
        run_all(tmp_path, [work], confined=True)


def test_a_full_temporary_disk_stops_the_run(tmp_path, monkeypatch):
    answer = "raise OSError(28, 'No space left on device')"
    work = toy.Work(toy.course(tmp_path), "s1", q2_answer=answer)
    full = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(process.shutil, "disk_usage", lambda path: full)
    with pytest.raises(CourseError, match="is full"):
        run_all(tmp_path, [work])


@pytest.mark.slow
def test_private_files_inside_the_python_environment_are_refused(tmp_path):
    need_sandbox()
    with pytest.raises(CourseError, match="can read"):
        sandbox.check([Path(sys.prefix, "lib", "submissions")])


@pytest.mark.slow
def test_an_environment_made_in_the_checkout_shows_only_itself(tmp_path, monkeypatch):
    need_sandbox()
    checkout, scratch = tmp_path / "my course", tmp_path / "scratch"
    venv.create(checkout, symlinks=True)
    (checkout / "instructor").mkdir()
    scratch.mkdir()
    # As with uv and pipx, the way to the real Python leads through a link elsewhere.
    (tmp_path / "python").symlink_to(Path(sys.executable).resolve())
    python = checkout / "bin" / "linked"
    python.symlink_to(tmp_path / "python")
    monkeypatch.setattr(sys, "prefix", str(checkout))
    monkeypatch.setattr(sys, "executable", str(python))
    code = "import os, sys; print(sys.prefix, *os.listdir(sys.prefix), sep='\\n')"
    words = [*sandbox.command(scratch, scratch), python, "-c", code]
    seen = subprocess.check_output(words, encoding="utf-8")
    assert {str(checkout), "lib"} <= set(seen.splitlines()) and "instructor" not in seen


@pytest.mark.skipif(sys.platform != "linux", reason="Bubblewrap is for Linux.")
def test_where_bubblewrap_is_forbidden_the_error_has_ubuntus_steps(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'Failed RTM_NEWADDR' >&2; exit 1", "utf-8")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CourseError, match="(?s)RTM_NEWADDR.*apparmor-profiles.*apparmor_parser -r"):
        sandbox.check([])


@pytest.mark.slow
def test_sleep_stops_at_the_timeout_where_it_is_reported_as_running(monkeypatch):
    as_dict = process.psutil.Process.as_dict
    monkeypatch.setattr(process.psutil, "LINUX", False)
    monkeypatch.setattr(
        process.psutil.Process, "as_dict", lambda *args: as_dict(*args) | {"status": "running"}
    )
    monkeypatch.setattr(process, "CLOCK_FACTOR", 10**6)
    python = process.Process(process.Options(timeout=1, confined=False), {})
    python.reset()
    assert python.run(Request(Role.STUDENT, ["import time; time.sleep(60)"])).stop is Stop.TIME

"""A wrong formula in the library must fail the notebooks, or their stored outputs test nothing."""

import subprocess
import sys

import pytest

from tests.lessons.course import LESSONS, ROOT

# IPython runs this as each kernel starts, so the package on disk is left alone.
IN_NATS = """
import functools, math, lecturelib
lecturelib.entropy = functools.partial(lecturelib.entropy, base=math.e)
"""


@pytest.mark.slow
def test_entropy_in_nats_fails_lesson_01(tmp_path, monkeypatch):
    startup = tmp_path / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "in_nats.py").write_text(IN_NATS, encoding="utf-8")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-x",
        "-n0",
        "-p",
        "no:cacheprovider",
        str(LESSONS["01"]),
    ]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout

"""The command as a whole: its refusals, its progress, and going on after an interruption."""

import signal
import subprocess
import sys

import pytest
from filelock import FileLock

from lecturelib.launch.errors import CourseError
from tests.grading import toy
from tests.grading.running import grade, hand_in, scores, sheet, snapshot, words


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_an_interrupted_run_keeps_and_reuses_what_it_finished(tmp_path, capsys):
    handout = toy.course(tmp_path)
    slow = f"import time; time.sleep(3)\n{toy.LETTERS}"
    hand_in(tmp_path, {"a": toy.Work(handout, "s1"), "b": toy.Work(handout, "s2", q2_answer=slow)})
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from lecturelib.launch.cli import main; main()"
    )
    line = [sys.executable, "-c", program, "grade", *words(tmp_path, "--jobs", "1")]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, encoding="utf-8", **pipes) as run:
        assert "[1/2] a\n" in iter(run.stdout.readline, "")
        run.send_signal(signal.SIGINT)
        _, errors = run.communicate()
    assert (run.returncode, errors) == (130, "")

    assert [row["score"] for row in grade(tmp_path).values()] == ["15", "15"]
    assert "1 of 2 to run" in capsys.readouterr().out


@pytest.mark.slow
def test_a_changed_test_is_run_again(tmp_path):
    wrong = "def double(x):\n    return abs(2 * x)"
    hand_in(tmp_path, {"a": toy.Work(toy.course(tmp_path), "s1", q1_answer=wrong)})
    assert scores(grade(tmp_path)["a"]) == (2, 4, 6)
    toy.course(tmp_path, toy.changed("q1_test_b", "-", "+"))
    assert scores(grade(tmp_path)["a"]) == (5, 4, 6)


@pytest.mark.slow
def test_a_homework_whose_solutions_fail_grades_nobody(tmp_path):
    handout = toy.course(tmp_path, toy.changed("q3_test_a", "== 9", "== 10"))
    hand_in(tmp_path, {"a": toy.Work(handout, "s1")})
    with pytest.raises(CourseError, match="q3_test_a: Three squared is 9."):
        grade(tmp_path)
    assert not (tmp_path / "out" / "grades.csv").exists()


@pytest.mark.slow
def test_a_notebook_that_is_refused_while_it_runs_has_no_score_and_waits(tmp_path):
    source = toy.changed("setup", "import math", "import math; STUDENT_ID[3]")
    hand_in(tmp_path, {"a": toy.Work(toy.course(tmp_path, source), "s1", q4_written="Signs.")})
    row = grade(tmp_path)["a"]
    assert (row["status"], row["score"], row["final"]) == ("setup failed", "", "no")
    assert "setup failed" in sheet(tmp_path / "out/waiting.csv")[0]["why"]


def test_what_release_refuses_is_not_graded(tmp_path):
    hand_in(tmp_path, {"a": toy.Work(toy.course(tmp_path), "s1")})
    path = tmp_path / "instructor" / toy.NAME
    path.write_bytes(path.read_bytes().replace(b"assert square(", b"### AUTOTEST square("))
    with pytest.raises(CourseError, match="AUTOTEST"):
        grade(tmp_path)


def test_a_second_run_into_the_same_folder_is_refused(tmp_path):
    hand_in(tmp_path, {"a": toy.Work(toy.course(tmp_path), "s1")})
    with FileLock(tmp_path / "out" / ".lock"), pytest.raises(CourseError, match="Another run"):
        grade(tmp_path)
    assert {path.name for path in snapshot(tmp_path)} <= {".lock"}


@pytest.mark.parametrize(
    "options, submissions, message",
    [
        (["--timeout", "0"], "class", "greater than 0"),
        (["--settle", "c1234"], "class", "not a code"),
        (["--use", "a.ipynb"], "class", "needs a notebook's name"),
        (["--student", "s1"], "class", "one student from the --roster"),
        ([], "nowhere", "no folder or zip"),
        ([], "out", "a folder of its own"),
        ([], "class/bad.zip", "refused. File is not a zip"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(tmp_path, options, submissions, message):
    toy.course(tmp_path)
    hand_in(tmp_path, {"bad.zip": b"x"})
    with pytest.raises(CourseError, match=message):
        grade(tmp_path, *options, submissions=submissions)

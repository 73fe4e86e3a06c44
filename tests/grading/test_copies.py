"""Which copy a notebook began as, its id and term, its data, and what its run depends on."""

import json
from contextlib import closing

import pytest

from lecturelib.launch.errors import CourseError
from lecturelib.launch.links import unlink_cells
from lecturetools import release
from lecturetools.grading.running import digests, homework, ids, marking, notebook
from lecturetools.grading.running.process import Options, Process
from lecturetools.grading.running.results import Status
from lecturetools.homework import data
from tests.grading import toy
from tests.grading.running import need_sandbox
from tests.grading.stage import feedback, placed, points, run_all

FULL = (5, 4, 6)


def hand_out(root, source=None, term=None):
    if term is not None:
        (root / "course.toml").write_text(f'term = "{term}"', "utf-8")
    copy = toy.course(root, source)
    release.write_copies(root)
    return copy


def digest_of_tests(root, work):
    return digests.tests_digest(placed(root, work).homework)


@pytest.mark.parametrize(
    "line, expected",
    [
        ("STUDENT_ID='s1'  # 'mine'", "s1"),
        ('STUDENT_ID: str = "s#1";', "s#1"),
        ("STUDENT_ID = 007", "007"),
        ("STUDENT_ID = “s1”", "s1"),
        ("STUDENT_ID = str(1234567)  # A number.", "1234567"),
        ('STUDENT_ID = ("s" + str(12)).upper()', "S12"),
        ('STUDENT_ID = f"s{12}"', "s12"),
        ('STUDENT_ID = "s1"\nSTUDENT_ID = " "', "s1"),
        ('STUDENT_ID == "s1"', ""),
        ('STUDENT_ID = "s" + 1', ""),
        ("STUDENT_ID = input()", ""),
    ],
)
def test_an_id_is_read_without_running_it(line, expected):
    assert ids.id_in(line) == expected


def test_a_notebook_is_kept_whole_and_format_2_still_opens(tmp_path):
    kept = notebook.parse(bytes(toy.Work(toy.course(tmp_path), "s1").saved("q1_answer")))
    assert [cell.clean_run for cell in kept.cells[:5]] == [None, 1, 2, None, None]
    stored = json.loads(json.dumps(kept.to_json()))
    assert notebook.Notebook.from_json(stored) == kept

    stored["cells"] = [cell[:5] for cell in stored["cells"]]
    assert notebook.Notebook.from_json(stored).cells[1].source == 'STUDENT_ID = "s1"'


def test_a_link_that_publish_reduced_to_its_words_is_not_the_students_text(tmp_path):
    source = toy.changed("q4_prompt", "Explain", "See [lesson 07](../07_a.ipynb).\nExplain")
    work = toy.Work(toy.course(tmp_path, source), "s1", {})
    unlink_cells(work.notebook, present=())
    assert not any(cell.added for cell in placed(tmp_path, work).cells[2:])
    work.type("q4_prompt", after="Mine.")
    assert [cell.added for cell in placed(tmp_path, work).cells[2:] if cell.added] == ["Mine."]


def test_a_corrected_helper_reaches_an_earlier_copy_that_keeps_its_numbers(tmp_path):
    def source(tolerance, times):
        helpers = f"def is_near(a, b):\n    return abs(a - b) <= {tolerance}\n"
        helpers += f"def drawn():\n    return {times} * len(STUDENT_ID)\nKEY ="
        changed = toy.changed("setup", "KEY =", helpers)
        toy.changed("q2_answer", "sum(1 for _ in KEY)", "drawn()", changed)
        old_test = "letters == len(STUDENT_ID.strip())"
        return toy.changed("q2_test_a", old_test, "is_near(letters, drawn())", changed)

    old = toy.Work(hand_out(tmp_path, source(0, 1)), "s1", q2_answer="letters = 2.1")
    before = digest_of_tests(tmp_path, old)
    new = toy.Work(hand_out(tmp_path, source(0.5, 10)), "s1", q2_answer="letters = 20.1")
    assert [points(*each) for each in run_all(tmp_path, [old, new])] == [FULL, FULL]
    assert digest_of_tests(tmp_path, old) != before


def test_a_loss_on_a_question_whose_text_had_other_numbers_is_a_doubt(tmp_path):
    old = hand_out(tmp_path, toy.changed("q3_prompt", "points)", "points)\nUse 2 decimals."))
    hand_out(tmp_path, toy.changed("q3_prompt", "points)", "points)\nUse 3 decimals."))
    works = [toy.Work(old, "s1", q1_answer=""), toy.Work(old, "s2", q3_answer="square = abs")]
    doubts = [run.doubts for _, run in run_all(tmp_path, works)]
    assert [[doubt.question for doubt in each] for each in doubts] == [[], ["q3"]]


def test_a_copy_on_whose_numbers_the_solutions_fail_is_not_run(tmp_path):
    old = hand_out(tmp_path)
    hand_out(tmp_path, toy.changed("q3_test_a", "== 9", "== 16", toy.changed("q3_setup", "3", "4")))
    [(_, run)] = run_all(tmp_path, [toy.Work(old, "s1")])
    assert run.refusal.status is Status.OTHER_VERSION


def test_each_copy_tells_its_term_and_is_marked_on_its_own_numbers(tmp_path):
    source = toy.changed("q2_test_a", "len(STUDENT_ID.strip())", "len(KEY)")
    toy.changed("setup", ".lower()", ".lower() + TERM", source)
    terms = ["", "Sprng", "Spring"]
    works = []
    for term in terms:
        copy = hand_out(tmp_path, source, term)
        works.append(toy.Work(copy, "s1", q2_answer=f"letters = {2 + len(term)}"))
    works.append(toy.Work(copy, "s1", q2_answer="letters = 2"))

    results = run_all(tmp_path, works)
    assert [points(*each) for each in results] == [FULL, FULL, FULL, (5, 0, 6)]
    assert [work.term for work, _ in results] == [*terms, "Spring"]
    assert [placed(tmp_path, work.strip()).term for work in works] == [*terms, "Spring"]


@pytest.mark.parametrize("stripped", [False, True])
def test_a_copy_of_a_term_that_was_not_kept_is_not_run(tmp_path, stripped):
    work = toy.Work(hand_out(tmp_path, term="2027"), "s1")
    hand_out(tmp_path, term="2028")
    for kept in tmp_path.glob("instructor/earlier/*"):
        kept.unlink()
    found = placed(tmp_path, work.strip() if stripped else work)
    assert (found.term, found.refusal.status) == ("2027", Status.OTHER_VERSION)


def test_a_new_term_new_points_and_new_words_change_no_digest(tmp_path):
    work = toy.Work(hand_out(tmp_path), "s1")
    tests = digest_of_tests(tmp_path, work)
    code = digests.code_digest(placed(tmp_path, work))
    source = toy.changed("q1_prompt", "doubling", "twice as much")
    source.cells[5].metadata.nbgrader.points = 20
    hand_out(tmp_path, source, "Spring")
    assert digest_of_tests(tmp_path, work) == tests
    assert digests.code_digest(placed(tmp_path, work.type("q4_written", "More."))) == code
    assert digests.code_digest(placed(tmp_path, work.type("q1_answer", "x = 1"))) != code


def write_data(root, files):
    for name, text in files.items():
        path = root / "notebooks" / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def reading_its_side():
    return toy.changed("q3_setup", "3", "int(open('../data/côté 1.txt').read())")


@pytest.mark.parametrize("confined", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_homework_reads_its_own_data_and_no_other(tmp_path, confined):
    if confined:
        need_sandbox()
    write_data(tmp_path, {"côté 1.txt": "3", "other.txt": "2"})
    copy = hand_out(tmp_path, reading_its_side())
    spoiling = toy.Work(copy, "s1").add("q3_test_a", "open('../data/côté 1.txt', 'w').close()")
    prying = toy.Work(copy, "s2", q2_answer="letters = int(open('../data/other.txt').read())")

    results = run_all(tmp_path, [spoiling, prying], confined=confined, jobs=1)
    assert [points(*each) for each in results] == [FULL, (5, 0, 6)]
    assert "did not find the file ../data/other.txt" in feedback(results[1][1])


def test_its_data_counts_among_the_tests(tmp_path):
    write_data(tmp_path, {"côté 1.txt": "3"})
    work = toy.Work(hand_out(tmp_path, reading_its_side()), "s1")
    before = digest_of_tests(tmp_path, work)
    write_data(tmp_path, {"for a lesson.txt": "1"})
    assert digest_of_tests(tmp_path, work) == before
    write_data(tmp_path, {"côté 1.txt": "-3"})
    assert digest_of_tests(tmp_path, work) != before

    (tmp_path / "notebooks" / "data" / "côté 1.txt").unlink()
    with pytest.raises(CourseError, match="q3_setup: FileNotFoundError.*côté 1.txt"):
        run_all(tmp_path, [work])


@pytest.mark.parametrize(
    "code, expected",
    [
        ('read("../data/a.csv")', ["a.csv"]),
        ('Path("..", "data", "a.csv")', ["a.csv"]),
        ('Path("../data") / "a.csv"', ["a.csv", "extra.csv", "sites/1.csv", "sites/2.csv"]),
        ('read(f"../data/sites/{n}.csv")', ["sites/1.csv", "sites/2.csv"]),
        ("no_data = 1", []),
    ],
)
def test_which_data_files_a_homework_names(tmp_path, code, expected):
    files = ["a.csv", "extra.csv", "sites/1.csv", "sites/2.csv", ".ipynb_checkpoints/a.csv"]
    write_data(tmp_path, dict.fromkeys(files, ""))
    assert list(data.files_named(tmp_path, code)) == expected


def test_too_much_data_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "MAX_MEGABYTES", 0)
    write_data(tmp_path, {"côté 1.txt": "3"})
    toy.course(tmp_path, reading_its_side())
    with pytest.raises(CourseError, match="may read 0 MB.*côté 1.txt"):
        homework.load(tmp_path, "hw1")


def test_a_homework_whose_solutions_fail_grades_nobody(tmp_path):
    copy = toy.course(tmp_path, toy.changed("q3_test_a", "== 9", "== 10"))
    with pytest.raises(CourseError, match="q3_test_a: Three squared is 9."):
        run_all(tmp_path, [toy.Work(copy, "s1")])


def test_an_id_that_breaks_the_setup_gets_no_score(tmp_path):
    copy = toy.course(tmp_path, toy.changed("setup", "import math", "import math; STUDENT_ID[3]"))
    [(_, run)] = run_all(tmp_path, [toy.Work(copy, "s1")])
    assert run.refusal.status is Status.SETUP_FAILED


def test_a_notebook_that_takes_too_long_as_a_whole_gets_no_score(tmp_path, monkeypatch):
    work = placed(tmp_path, toy.Work(toy.course(tmp_path), "s1"))
    monkeypatch.setattr(marking, "NOTEBOOK_FACTOR", -1)
    with closing(Process(Options(confined=False), {})) as process:
        run = marking.mark(work, process)
    assert (run.refusal.status, run.hit_a_limit) == (Status.TOO_SLOW, True)

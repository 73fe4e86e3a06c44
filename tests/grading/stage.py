"""Call the grader's `run` stage by itself, with no marks folder."""

from lecturetools.grading.running import batch, homework, notebook, placing
from lecturetools.grading.running.homework import Kind


def placed(root, work, name="hw1"):
    return placing.place(notebook.parse(bytes(work)), homework.load(root, name))


def run_all(root, works, name="hw1", **options):
    """For each notebook, in order, how it was placed and how it ran. Unconfined unless asked."""
    versions = homework.load(root, name)
    works = [placing.place(notebook.parse(bytes(work)), versions) for work in works]
    options = batch.Options(**{"confined": False, "jobs": 2} | options)
    runs = dict(batch.run_all(works, versions[0], options))
    return [(work, runs[work]) for work in works]


def points(work, run):
    """The points of each question that has tests."""
    assert not run.refusal
    earned = {}
    for test in work.homework.select(Kind.TEST):
        earned.setdefault(test.question, 0)
        earned[test.question] += 0 if test.name in run.losses else test.points
    return tuple(earned.values())


def feedback(run):
    """All that the student will be told, on one line."""
    told = [f"{test}: {x.message} {x.detail} {x.line}" for test, x in run.losses.items()]
    told += [f"{question} was lent {', '.join(lent)}" for question, lent in run.loans.items()]
    return " ".join(" ".join(told).split())

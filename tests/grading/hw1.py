"""The real first homework, filled in by hand and with calls to earlier answers."""

import contextlib
import io
import shutil
from pathlib import Path

import nbformat
from scipy.stats import entropy

from tests.grading import toy

ROOT = Path(__file__).parents[2]
FIRST_HANDOUT = ROOT / "instructor" / "earlier" / "hw1_entropy.ae1a2c2a58455142.ipynb"
HANDOUT = ROOT / "notebooks" / "homework" / "hw1_entropy.ipynb"

Q3 = """def weighted_entropy(labels, weights):
    if min(weights) < 0 or not sum(weights):
        raise ValueError
    pairs = list(zip(labels, weights))
    return ll.entropy_of_counts([sum(w for x, w in pairs if x == y) for y in set(labels)])"""
Q4 = """def information_gain(classes, answers):
    left = ll.clustering_entropy(answers, classes, outlier=None)
    return ll.entropy_of_labels(classes) - left"""
WRONG_Q4 = "def information_gain(classes, answers):\n    return ll.entropy_of_labels(classes)"
Q5 = """def best_question(values, classes):
    gains = {t: information_gain(classes, np.greater(values, t)) for t in sorted(set(values))[:-1]}
    return max(gains.items(), key=lambda pair: pair[1])"""
Q6 = """columns, kinds = penguins.points.T, penguins.classes
q6_median_gains = [information_gain(kinds, column > np.median(column)) for column in columns]
q6_best_gains = [best_question(column, kinds)[1] for column in columns]"""
Q7 = """q7_rows = [np.random.default_rng(0).choice(342, (4000, n)) for n in q7_sizes()]
codes = np.unique(penguins.classes, return_inverse=True)[1]
tables = [np.eye(3)[codes[rows]].mean(axis=1) for rows in q7_rows]
q7_means = [-(t * np.log2(t + (t == 0))).sum(axis=1).mean() for t in tables]
q7_missing = [(t.min(axis=1) == 0).mean() for t in tables]"""


def course(root):
    shutil.copytree(ROOT / "instructor", root / "instructor")
    shutil.copytree(HANDOUT.parent, root / "notebooks" / "homework")


def run_all(cells):
    """The names after the code cells have run in order. An error is raised, as it stops Jupyter."""
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in cells:
            if cell.cell_type == "code" and "homework.report" not in cell.source:
                exec(cell.source, names)
    return names


def student(student_id, handout=FIRST_HANDOUT, decimals=3, **sources):
    """A notebook that earns all 84 automatic points."""
    work = toy.Work(nbformat.read(handout, 4), student_id, {})
    names = run_all([work.cells[1], work["setup"], work["q1_setup"], work["q2_setup"]])
    birds = names["q1_numbers"]()
    yes, no = ([*group.values()] for group in names["q2_numbers"]().values())
    left = sum(sum(group) * entropy(group, base=2) for group in (yes, no)) / sum(yes + no)
    values = {
        "q1_surprise": -names["np"].log2(birds["tern"] / sum(birds.values())),
        "q1_entropy": entropy([*birds.values()], base=2),
        "q2_left": left,
        "q2_gain": entropy([yes[0] + no[0], yes[1] + no[1]], base=2) - left,
    }
    lines = [f"{name} = {value:.{decimals}f}" for name, value in values.items()]
    answers = ["\n".join(lines[:2]), "\n".join(lines[2:]), Q3, Q4, Q5, Q6, Q7]
    for number, answer in enumerate(answers, start=1):
        work[f"q{number}_answer"].source = sources.get(f"q{number}", answer)
    for name in ("q8", "q9"):
        work[f"{name}_written"].source = sources.get(name, f"My {name}, as {student_id}.")
    return work

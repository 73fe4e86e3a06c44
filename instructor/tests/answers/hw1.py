"""Other answers to homework 1: whole cells, or replacements in the model answer."""

LIBRARY_IN_NATS = {"ll.entropy_of_labels(": "np.log(2) * ll.entropy_of_labels("}
UNWEIGHTED = {", weights=[len(group) for group in groups]": ""}
TO_SAMPLE = "rng.choice(len(penguins.classes), (4000, size))"

WRONG = {
    "q1": {
        "natural log": {"np.log2": "np.log"},
        "log base 10": {"np.log2": "np.log10"},
        "sign": {"1 / shares": "shares"},
        "unweighted mean": {"np.sum(shares * ": "np.mean("},
        "as if uniform": {"np.sum(shares * np.log2(1 / shares))": "np.log2(3)"},
        "odds for the surprise": {"1 / shares[0]": "1 / shares[0] - 1"},
        "the tern's term for its surprise": {"= np.log2(": "= shares[0] * np.log2("},
    },
    "q2": {
        "natural log": {"ll.entropy_of_counts(": "np.log(2) * ll.entropy_of_counts("},
        "unweighted mean": {", weights=table.sum(axis=1)": ""},
        "weights swapped": {"table.sum(axis=1)": "table.sum(axis=1)[::-1]"},
        "gain from 1 bit": {"ll.entropy_of_counts(table.sum(axis=0))": "1"},
    },
    "q3": {
        "natural log": {"np.log2": "np.log"},
        "repeated labels overwritten": {"totals.get(label, 0) + weight": "weight"},
        "log of zero": {" if total > 0": ""},
        "negative weights allowed": {"min(weights) < 0 or ": ""},
        "lecturelib on the labels": "weighted_entropy = lambda x, w: ll.entropy_of_labels(x)",
        "lecturelib on the weights": "weighted_entropy = lambda x, w: ll.entropy_of_counts(w)",
        "lecturelib on repeats": """
def weighted_entropy(labels, weights):
    return ll.entropy_of_labels(np.repeat(labels, (2 * np.array(weights)).astype(int)))
""",
        "the lesson's entropy": """
def weighted_entropy(labels, weights):
    return sum(p * np.log2(1 / p) for p in np.array(weights) / sum(weights) if p > 0)
""",
    },
    "q4": {
        "natural log": LIBRARY_IN_NATS,
        "unweighted mean": UNWEIGHTED,
        "entropy of the answers": "information_gain = lambda c, a: ll.entropy_of_labels(a)",
        "lecturelib's clustering entropy": """
information_gain = lambda classes, answers: ll.clustering_entropy(answers, classes, outlier=None)
""",
        "the no group taken for outliers": """
def information_gain(classes, answers):
    return ll.entropy_of_labels(classes) - ll.clustering_entropy(answers, classes, outlier=0)
""",
    },
    "q5": {
        "natural log": LIBRARY_IN_NATS,
        "unweighted mean": UNWEIGHTED,
        ">= for >": {"values > t": "values >= t"},
        "the worst question": {"best = max(": "best = min("},
        "the last threshold skipped": {"[:-1]": "[: max(1, len(set(values)) - 2)]"},
        "always the median": {"max(np.unique(values)[:-1], key=gain)": "np.median(values)"},
        "a cut between equal values": """
def best_question(values, classes):
    values, classes = zip(*sorted(zip(values, classes)))
    n, before = len(values), ll.entropy_of_labels(classes)
    left = [ll.clustering_entropy(np.arange(n) > i, classes, outlier=None) for i in range(n - 1)]
    return values[np.argmin(left)], before - min(left)
""",
    },
    "q6": {
        "natural log": LIBRARY_IN_NATS | {"outlier=None": "outlier=None, base=np.e"},
        ">= for >": {"column > t": "column >= t"},
        "mean for median": {"np.median": "np.mean"},
        "entropy left for gain": {"before - ": ""},
    },
    "q7": {
        "natural log": {"np.log2": "np.log"},
        "species equally likely": {
            "penguins.classes[rows]": "rng.choice(np.unique(penguins.classes), (4000, size))"
        },
        "300 samples": {"4000": "300"},
        "300 samples, repeated": {
            TO_SAMPLE: "np.resize(rng.choice(342, (300, size)), (4000, size))"
        },
        "without replacement": {
            TO_SAMPLE: "np.array([rng.choice(342, size, replace=False) for _ in range(4000)])"
        },
        "the species for the rows": {"append(rows)": "append(penguins.classes[rows])"},
        "the colony's entropy": {"entropies.mean()": "ll.entropy_of_labels(penguins.classes)"},
        "exactly one species missing": {"counts.min(axis=0) == 0": "sum(counts == 0) == 1"},
        "samples with every species": {"== 0": "> 0"},
    },
}

RIGHT = {
    "q1": {
        "SymPy numbers": """
import sympy as sp
counts = [count for count in q1_numbers().values() if count]
shares = [sp.Rational(count, sum(counts)) for count in counts]
q1_surprise, q1_entropy = -sp.log(shares[0], 2), sum(-p * sp.log(p, 2) for p in shares)
""",
    },
    "q2": {
        "Fractions": {
            "q2_left = np": "from fractions import Fraction\nq2_left = Fraction(np",
            "weights=table.sum(axis=1))": "weights=table.sum(axis=1)))",
        },
    },
    "q3": {
        "pandas and lecturelib": """
import pandas as pd
def weighted_entropy(labels, weights):
    if (np.array(weights) < 0).any():
        raise ValueError
    return ll.entropy_of_counts(pd.Series(weights).groupby(labels).sum())
""",
        "a NumPy warning on the way": {" if total > 0": "", "np.sum": "np.nansum"},
    },
    "q4": {
        "mutual information": """
def information_gain(classes, answers):
    H = ll.entropy_of_labels
    return H(classes) + H(answers) - H([f"{c} {a}" for c, a in zip(classes, answers)])
""",
    },
    "q5": {
        "the last of tied thresholds, in a list": """
def best_question(values, classes):
    def left(t):
        return ll.clustering_entropy([v > t for v in values], classes, outlier=None)
    t = min(sorted(set(values), reverse=True)[1:], key=left)
    return [t, ll.entropy_of_labels(classes) - left(t)]
""",
    },
    "q6": {"rounded": {"gains[0]": "round(gains[0], 3)", "max(gains)": "round(max(gains), 3)"}},
    "q7": {
        "one sample at a time, by Python's generator": """
import random
chance = random.Random(5)
q7_rows = [[chance.choices(range(342), k=size) for _ in range(4000)] for size in q7_sizes()]
samples = [[penguins.classes[rows] for rows in table] for table in q7_rows]
q7_means = np.array([np.mean([ll.entropy_of_labels(s) for s in group]) for group in samples])
q7_missing = tuple(np.mean([len(set(s)) < 3 for s in group]) for group in samples)
""",
    },
}

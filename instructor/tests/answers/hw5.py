"""Other answers to homework 5: whole cells, or replacements in the model answer."""

CLAMPED = "np.clip(best + offsets, *np.transpose(bounds))"

WRONG = {
    "q1": {
        "no clamping": {"-10, 10": "-99, 99"},
        ">= for >": {") > abs(": ") >= abs("},
        "the first better neighbor": {"valley))]": "valley) > abs(q1_path[-1] - valley))]"},
        "the start not counted": {"[start], 1": "[start], 0"},
        "the failed round not counted": {
            "        break": "        q1_evaluations -= 3\n        break"
        },
    },
    "q2": {
        "better only up to the peak": {"2 * x /": "x /"},
        "radius for width": {"(2 * radius)": "radius"},
        "the chance of a move": {"(1 - better) ** samples": "1 - (1 - better) ** samples"},
        "one sample": {"(1 - better) ** samples": "1 - better"},
        "rounded down": {"np.ceil": "np.floor"},
        "chances added": {"np.log(0.05) / np.log(1 - success)": "0.95 / success"},
    },
    "q3": {
        "no clamping": {"low, high)": "-np.inf, np.inf)"},
        "the unit cube": {"low, high)": "0, 1)"},
        "the first bounds for all": {"np.transpose(bounds)": "bounds[0]"},
        "the fraction as the radius": {" * (high - low)": ""},
        "one offset for all coordinates": {
            "rng.uniform(-radius, radius, (pairs, len(point)))": (
                "radius * rng.uniform(-1, 1, (pairs, 1))"
            )
        },
        "forward only": {"uniform(-radius,": "uniform(0,"},
        "Gaussian": {"uniform(-radius,": "normal(0,"},
        "its own generator": {"    offsets =": "    rng = np.random.default_rng()\n    offsets ="},
        "clamped too early": {"point - offsets": "2 * point - np.clip(point + offsets, low, high)"},
        "the lesson's neighbors": {
            "(pairs, len": "(2 * pairs, len",
            ", point - offsets": "",
        },
    },
    "q4": {
        ">= for >": {"> value:": ">= value:"},
        "no clamping": {CLAMPED: "best + offsets"},
        "the unit cube": {"*np.transpose(bounds)": "0, 1"},
        "the lesson's climber": {"failures < patience": "failures < 1"},
        "one round too many": {"failures < patience": "failures <= patience"},
        "failures never forgiven": {"values[winner], 0": "values[winner], failures"},
        "the start not counted": {"f(start), 1, 0": "f(start), 0, 0"},
        "the current point evaluated again": {"> value:": "> f(best):"},
        "the first better neighbor": {"np.argmax(values)": "np.argmax(np.array(values) > value)"},
        "around the start": {"best + offsets": "start + offsets"},
        "one offset for all coordinates": {"(samples, len(start))": "(samples, 1)"},
        "the same offsets again": {"rng.uniform": "np.random.default_rng(0).uniform"},
        "minimizes": {"np.argmax": "np.argmin", "> value:": "< value:"},
        "lecturelib's climber": """
def patient_climb(f, start, bounds, samples, radius, patience, rng):
    climb = ll.hill_climb(f, start, bounds=bounds, samples=samples, radius=radius, seed=rng)
    return climb.best, climb.value, climb.evaluations
""",
        "lecturelib's climber with more samples": """
def patient_climb(f, start, bounds, samples, radius, patience, rng):
    samples *= patience
    climb = ll.hill_climb(f, start, bounds=bounds, samples=samples, radius=radius, seed=rng)
    return climb.best, climb.value, climb.evaluations
""",
    },
    "q5": {
        ">= for >": {"values > target": "values >= target"},
        "population variance": {"ddof=1": "ddof=0"},
        "deviation for error": {" / np.sqrt(len(rates))": ""},
        "the lesson's binomial error": {
            "rates.std(ddof=1) / np.sqrt(len(rates))": "succeeded.std() / np.sqrt(values.size)"
        },
        "unweighted mean of the seeds' costs": {
            "evaluations.sum() / succeeded.sum()": (
                "np.mean(evaluations.sum(axis=1) / succeeded.sum(axis=1))"
            )
        },
        "failed climbs are free": {"evaluations.sum()": "evaluations[succeeded].sum()"},
    },
    "q6": {
        "one radius and sample count": {
            "samples=samples": "samples=4",
            "radius=radius": "radius=2",
        },
        "one seed five times": {
            "default_rng(seed)": "default_rng(0)",
            "samples=samples": "samples=4",
        },
        "the same starts under every seed": {"starts = rng.": "starts = np.random.default_rng(9)."},
        "twenty starts, ten times over": {
            "rng.uniform(-3, 3, (200, 2))": "np.tile(rng.uniform(-3, 3, (20, 2)), (10, 1))"
        },
        "each start twice in a row": {
            "rng.uniform(-3, 3, (200, 2))": "rng.uniform(-3, 3, (100, 2)).repeat(2, axis=0)"
        },
        "made up": """
q6_values, q6_evaluations = np.full((4, 5, 200), 60), np.full((4, 5, 200), 21)
q6_costs = [21] * 4
""",
        "the start not counted": {"climbs.evaluations": "climbs.evaluations - 1"},
        "cost for each climb": {"np.sum(q6_values > 55, axis=(1, 2))": "1000"},
    },
}

RIGHT = {
    "q1": {"a tuple of floats": {"q1_path.append(best)": "q1_path = (*q1_path, float(best))"}},
    "q2": {
        "Fractions, and counting up": """
from fractions import Fraction
x, radius, samples, success = q2_numbers().values()
q2_fail = Fraction(radius - x, radius) ** samples
q2_fail_thrice = q2_fail * q2_fail * q2_fail
q2_climbs = next(n for n in range(1, 999) if 1 - (1 - success) ** n >= 0.95)
""",
    },
    "q3": {
        "lists, drawn a coordinate at a time": """
def paired_neighbors(point, bounds, pairs, fraction, rng):
    columns = []
    for x, (low, high) in zip(point, bounds):
        offsets = [fraction * (high - low) * (1 - 2 * rng.random()) for _ in range(pairs)]
        columns.append([min(high, max(low, x + sign * r)) for sign in (1, -1) for r in offsets])
    return list(zip(*columns))
""",
    },
    "q4": {
        "lists, drawn and evaluated one at a time": """
def patient_climb(f, start, bounds, samples, radius, patience, rng):
    best, count, left = (f(start), list(start)), 1, patience
    while left:
        before = best
        for _ in range(samples):
            point = [x + radius * (1 - 2 * rng.random()) for x in before[1]]
            point = [min(high, max(low, x)) for x, (low, high) in zip(point, bounds)]
            best, count = max(best, (f(point), point), key=lambda pair: pair[0]), count + 1
        left = left - 1 if best is before else patience
    return [best[1], best[0], count]
""",
        "the start changed in place": {"best, value, failures =": "best[:], value, failures ="},
    },
    "q5": {
        "the statistics module": """
import math, statistics
def summarize(values, evaluations, target):
    rates = [statistics.mean(float(value > target) for value in row) for row in values]
    rate = statistics.mean(rates)
    cost = evaluations.mean() / rate if rate else math.inf
    return [rate, statistics.stdev(rates) / math.sqrt(len(rates)), cost]
""",
    },
    "q6": {
        "the same seed for the starts and the climbs": {"seed=rng": "seed=seed"},
        "other seeds, one for the starts and one for the climbs": {
            "default_rng(seed)": "default_rng([i, seed, 7])",
            "seed=rng": "seed=100 + seed",
            "climbs.value,": "climbs.value.round(3),",
        },
    },
}

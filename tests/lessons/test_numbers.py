"""Every decimal in a lesson's prose is one that its cells show, or one that is recomputed here.

`recomputed/lessonNN.py` has `numbers(lesson)`, which is given the lesson's final names.
"""

import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tests.lessons.course import NOTEBOOKS, cells, module_name, run_all

CODE_BLOCK = r"(?s:```.*?```)"
NO_QUANTITY = [
    CODE_BLOCK,
    r"\]\([^)]*\)|https?://\S+",
    r"[Ee]xercises? \d+\.\d+(?:(?:,| and| or| to) \d+\.\d+)*",
    r"CC BY 4\.0|Python 3\.\d+",
]
NUMBER = r"(?<![\w.])(\d[\d,]*\.\d+)(?!\.?\d)\s?(\\?%)?"


def values(text):
    """The numbers in printed text or code. A percentage also counts as a share."""
    found = re.findall(r"(\d+(?:\.\d+)?(?:e[-+]?\d+)?)(%)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))
    return [float(n) for n, _ in found] + [float(n) / 100 for n, percent in found if percent]


def unsupported(prose, known):
    """The decimals in the prose to which no known number rounds, signs aside."""
    known = np.abs(known)
    missing = []
    for decimal, percent in re.findall(NUMBER, re.sub("|".join(NO_QUANTITY), " ", prose)):
        candidates = np.concatenate([known, 100 * known]) if percent else known
        half = 0.500001 * 10.0 ** -len(decimal.partition(".")[2])
        if not np.any(np.abs(candidates - float(decimal.replace(",", ""))) <= half):
            missing.append(decimal)
    return missing


def shown(cell):
    if cell.cell_type != "code":
        return " ".join(re.findall(CODE_BLOCK, cell.source))
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return " ".join([cell.source, *texts])


def recomputed(lesson):
    if not (Path(__file__).parent / "recomputed" / f"{module_name(lesson)}.py").exists():
        return []
    module = import_module(f"tests.lessons.recomputed.{module_name(lesson)}")
    numbers = module.numbers(SimpleNamespace(**run_all(lesson)[1]))
    return [float(each) for number in numbers for each in np.ravel(number)]


@pytest.mark.style
@pytest.mark.parametrize("lesson", NOTEBOOKS)
def test_each_decimal_in_the_prose_is_shown_or_recomputed(lesson):
    known = values(" ".join(map(shown, cells(lesson)))) + recomputed(lesson)
    faults = {}
    for i, cell in enumerate(cells(lesson)):
        if cell.cell_type == "markdown" and unsupported(cell.source, known):
            faults[i] = unsupported(cell.source, known)
    assert faults == {}


def test_a_wrong_decimal_is_found():
    known = values("J = 24.667, in 18.52% of 1,200.5")
    assert unsupported("Exercise 4.1: $24.67$, 18.5%, 0.185 and 1,200.5.", known) == []
    assert unsupported("It is 14.6, or 24.66, or 18.6%.", known) == ["14.6", "24.66", "18.6"]

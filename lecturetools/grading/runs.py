"""The stored runs in cache/, and when a notebook runs again.

A run stands while the student's code and the tests stay the same. So an answer that depends on
chance keeps its points when a package is installed. There are two exceptions, both for a run that
its conditions may have spoiled: see `_is_worth_repeating`.
"""

import json
import os
import sys
import sysconfig
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from lecturetools.grading.files import Work
from lecturetools.grading.folder import read_stored
from lecturetools.grading.running import batch
from lecturetools.grading.running.digests import code_digest, tests_digest
from lecturetools.grading.running.homework import Homework
from lecturetools.grading.running.placing import Placed
from lecturetools.grading.running.results import Run
from lecturetools.grading.storage import digest, save
from lecturetools.grading.waiting import Settled, Wait, option, unsettled

remembered_tests_digest = lru_cache(tests_digest)  # A class shares a few copies of the homework.


@dataclass(frozen=True)
class Conditions:
    """What a run was made under."""

    limits: str
    packages: str


def path_of(out: Path, placed: Placed) -> Path:
    return out / "cache" / f"{_key(placed)}.json"


def _key(placed: Placed) -> str:
    return digest(remembered_tests_digest(placed.homework), code_digest(placed))


def obtain(
    works: Sequence[Work], now: Homework, out: Path, options: batch.Options, settled: Settled
) -> Generator[str, None, dict[Work, Run]]:
    """A run for each notebook that can be run. It stores each at once, and yields the progress."""
    notebooks = {work: work.runnable for work in works if work.runnable}
    paths = {work: path_of(out, placed) for work, placed in notebooks.items()}
    today = conditions(options)
    due: dict[Path, Work] = {}
    for work, placed in notebooks.items():
        path = paths[work]
        if not path.exists() or _is_worth_repeating(placed, path, today, settled):
            due.setdefault(path, work)

    yield f"{now.name}: {len(due)} of {len(notebooks)} to run."
    names = {notebooks[work]: work.file.name for work in due.values()}
    with closing(batch.run_all(list(names), now, options)) as finished:
        for count, (placed, run) in enumerate(finished, start=1):
            store(path_of(out, placed), run, today)
            yield f"[{count}/{len(due)}] {names[placed]}"
    return {work: _read(path)[0] for work, path in paths.items()}


def _is_worth_repeating(placed: Placed, path: Path, today: Conditions, settled: Settled) -> bool:
    """Other limits may help a run that hit one, and other packages a run that is in doubt."""
    run, then = _read(path)
    if run.hit_a_limit and then.limits != today.limits:
        return True
    is_in_doubt = bool(unsettled(doubts(placed, run), settled))
    return is_in_doubt and then.packages != today.packages


def doubts(placed: Placed, run: Run) -> list[Wait]:
    if not run.doubts:
        return []
    why = " ".join(dict.fromkeys(doubt.reason for doubt in run.doubts))
    questions = " and ".join(dict.fromkeys(doubt.question for doubt in run.doubts))
    accept = option("accept the score", _key(placed), sorted(run.losses))
    how = f"Look at {questions}, and add any points that are due to adjustments.csv."
    return [Wait(why, how, (accept,))]


def store(path: Path, run: Run, made_under: Conditions) -> None:
    save(path, json.dumps({"run": run.to_json(), **asdict(made_under)}))


def _read(path: Path) -> tuple[Run, Conditions]:
    record = read_stored(path, json.loads)
    return Run.from_json(record["run"]), Conditions(record["limits"], record["packages"])


def conditions(options: batch.Options) -> Conditions:
    return Conditions(f"{options.timeout:g} s, {options.memory} MB", installed_packages())


def installed_packages() -> str:
    folders = set(os.listdir(sysconfig.get_path("purelib"))) - {"__pycache__"}
    return digest(sys.version, sorted(folders))

"""One student's Python process, watched from outside and started again whenever it is lost."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

import psutil

from lecturelib.launch.errors import CourseError
from lecturetools.grading.running import sandbox
from lecturetools.grading.running.messages import Failure, Request, Role, Stop

MB = 10**6
MAX_DISK = 200 * MB
MAX_FILES = 2000
MAX_PROCESSES = 32
CLOCK_FACTOR = 15  # By the clock, a cell gets this many times its limit.
LOOK_EVERY = 0.2  # Seconds.
SECONDS_TO_START = 120
ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",  # It would switch the asserts off.
    "PYTHONUTF8": "1",  # A data file reads the same on every system.
    "PIP_NO_INDEX": "1",  # A student's `%pip install` ends at once, and installs nothing.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
# Collecting garbage less often speeds up the imports, which are half of a student's cost.
LAUNCH = (
    "import gc; gc.set_threshold(50_000); "
    "from lecturetools.grading.running.inside import serve; serve()"
)


@dataclass(frozen=True)
class Options:
    timeout: float = 60  # Seconds for a cell, computing or asleep. Waiting for a processor is free.
    memory: int = 2000  # Megabytes for a notebook.
    jobs: int = 1
    confined: bool = True
    private: tuple[Path, ...] = ()  # The run stops if confinement would not hide these.


class Process:
    """It works in a temporary folder `homework`, and finds its data files in `../data`."""

    def __init__(
        self,
        options: Options,
        data: dict[str, bytes],
        halt: threading.Event | None = None,
        *,
        trusted: bool = False,
    ) -> None:
        self.options = options
        self.data = data
        self.halt = halt or threading.Event()  # Another thread sets it after Ctrl-C.
        self.trusted = trusted  # Whether it runs only the instructor's own code.
        self.child: Any = None
        self.cleanup = ExitStack()

    def reset(self) -> None:
        """Have a running process with no names bound."""
        if self.child is None or self._ask(Request(Role.RESET), self.options.timeout):
            self.close()
            self._start()

    def run(self, request: Request) -> Failure | None:
        """Run a cell. After a failure with a `stop` the process is gone, until the next `reset`."""
        failure = self._ask(request, self.options.timeout)
        if failure is None:
            return None
        # What filled the memory or the disk is still there, and would cost the next question.
        if failure.error == "MemoryError":
            failure = Failure(stop=Stop.MEMORY)
        elif self._wrote_too_much():
            failure = Failure(stop=Stop.DISK)
        elif shutil.disk_usage(self.scratch).free < MB:
            raise CourseError(f"{self.scratch.parent} is full. Make room there, or set TMPDIR.")
        if failure.stop:
            self.close()
        return failure

    def close(self) -> None:
        if self.child is not None:
            for process in self._family():
                with suppress(psutil.Error):
                    process.kill()
        self.child = None
        self.cleanup.close()

    def _start(self) -> None:
        temporary = tempfile.TemporaryDirectory(prefix="student", ignore_cleanup_errors=True)
        self.scratch = Path(self.cleanup.enter_context(temporary)).resolve()
        folder = self.scratch / "homework"
        folder.mkdir()
        for name, content in self.data.items():
            path = self.scratch / "data" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

        inherited = {} if self.options.confined else dict(os.environ)
        child = subprocess.Popen(
            self._command(folder),
            bufsize=0,
            cwd=folder,
            env=inherited | ENVIRONMENT | {"IPYTHONDIR": str(self.scratch)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.child = self.cleanup.enter_context(child)
        if self._ask(Request(Role.RESET), SECONDS_TO_START):
            raise CourseError(
                f"Python did not start for a student. Check that {self.scratch.parent} is not "
                f"full, that --memory is enough, and that {sys.executable} imports IPython."
            )

    def _command(self, folder: Path) -> list[str]:
        # Linux enforces these between two looks of the watch.
        limits = {
            "RLIMIT_DATA": self.options.memory * MB,
            "RLIMIT_FSIZE": MAX_DISK + 1,
            "RLIMIT_CORE": 0,
        }
        confinement = []
        if self.options.confined:
            limits["RLIMIT_NPROC"] = 8 * MAX_PROCESSES  # It counts threads too.
            confinement = sandbox.command(self.scratch, folder, compiling=self.trusted)
        return [*confinement, sys.executable, "-c", LAUNCH, json.dumps(limits)]

    def _ask(self, request: Request, seconds: float) -> Failure | None:
        child = self.child
        replies: list[Failure | None] = []
        thread = threading.Thread(target=lambda: replies.append(_exchange(child, request)))
        thread.daemon = True
        thread.start()
        watch = self._watch(seconds)
        while not self.halt.is_set():
            thread.join(LOOK_EVERY)
            if replies:
                return replies[0]
            limit = next(watch)
            if limit:
                return Failure(stop=limit)
        raise KeyboardInterrupt

    def _watch(self, seconds: float) -> Iterator[Stop | None]:
        """At each look, the limit that has been passed, if any."""
        first = previous = self._usage()
        asleep = 0.0
        for looks in count(1):
            usage = self._usage()
            if not usage.is_busy_since(previous):
                asleep += LOOK_EVERY
            previous = usage
            computing = usage.seconds - first.seconds
            by_the_clock = looks * LOOK_EVERY / CLOCK_FACTOR
            passed = {
                Stop.PROCESSES: usage.processes > MAX_PROCESSES,
                Stop.MEMORY: usage.memory > self.options.memory * MB,
                Stop.DISK: self._wrote_too_much(),
                Stop.TIME: max(computing, asleep, by_the_clock) > seconds,
            }
            yield next((limit for limit in passed if passed[limit]), None)

    def _usage(self) -> "Usage":
        readings = []
        for process in self._family():
            with suppress(psutil.Error):
                readings.append(process.as_dict(["cpu_times", "memory_info", "status"]))
        readings = [each for each in readings if all(each.values())]  # Some may just have ended.
        return Usage(
            processes=len(readings),
            seconds=sum(sum(each["cpu_times"][:4]) for each in readings),
            memory=sum(each["memory_info"].rss for each in readings),
            running=any(each["status"] in ("running", "disk-sleep") for each in readings),
        )

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            parent = psutil.Process(self.child.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def _wrote_too_much(self) -> bool:
        most_files = MAX_FILES + len(self.data)
        most_bytes = MAX_DISK + sum(map(len, self.data.values()))
        sizes = []
        with suppress(OSError):
            for path in islice(self.scratch.rglob("*"), most_files + 1):
                sizes.append(path.lstat().st_size)
        return len(sizes) > most_files or sum(sizes) > most_bytes


@dataclass(frozen=True)
class Usage:
    """What a process and its children have used, at one look."""

    processes: int
    seconds: float
    memory: int
    running: bool

    def is_busy_since(self, previous: "Usage") -> bool:
        if psutil.LINUX:
            return self.running
        # Elsewhere a sleeping process is reported as running.
        return self.seconds - previous.seconds > LOOK_EVERY / 50


def _exchange(child: Any, request: Request) -> Failure | None:
    """Send a request and wait for the reply. Anything but a reply counts as a crash."""
    try:
        child.stdin.write(json.dumps(vars(request)).encode() + b"\n")
        reply = json.loads(child.stdout.readline(100_000))
        if reply == {}:
            return None
        return Failure(str(reply["error"]), str(reply["message"]), str(reply["line"]))
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return Failure(stop=Stop.DIED)

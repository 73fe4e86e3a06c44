"""The part of the grader that runs in the student's process, one request for each cell.

The student's cells run in an IPython shell, as they do in Jupyter. Ours run beside it, with names
of their own, where no exception hook, exit or printed text can pass for success.
"""

import ast
import builtins
import dis
import json
import os
import random
import sys
import traceback
from builtins import compile, exec  # Bound here, so that a patch to `builtins` misses them.
from collections.abc import Callable
from contextlib import suppress
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lecturetools.grading.running.messages import ROUNDED, Failure, Request

# Stands in for the system's randomness, so that an unseeded answer is the same in every run.
entropy = random.Random(0)


class Kernel:
    def __init__(self) -> None:
        self.shell = _quiet_shell()
        self.folder = os.getcwd()
        self.built_in = set(vars(builtins))
        self.theirs = self.shell.user_ns  # The names that the student's cells see.
        self.at_the_start = self.theirs | {"exit": sys.exit, "quit": sys.exit}
        self.ours: dict[str, Any] = {}  # The names that our cells see.
        self.trusted: dict[str, Any] = {}  # What our cells bound, which no student can rebind.
        self.lent: dict[str, Any] = {}  # The model's functions, in place of the student's.

    def handle(self, request: Request) -> None:
        self.theirs.update(self.lent, STUDENT_ID=request.student_id)
        getattr(self, request.role)(request)

    def reset(self, request: Request) -> None:
        for names in (self.theirs, self.ours, self.trusted, self.lent):
            names.clear()
        self.theirs.update(self.at_the_start)
        os.chdir(self.folder)
        random.seed(0)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(0)

    def student(self, request: Request) -> None:
        for source in request.sources:
            entropy.seed(source)
            self.shell.run_cell(source, store_history=True).raise_error()

    def version(self, request: Request) -> None:
        """Run a cell again for its functions, and keep the named variables as they were."""
        kept = {name: self.theirs.get(name, ...) for name in request.names}
        try:
            self.student(request)
        finally:
            self.theirs.update(kept)

    def definitions(self, request: Request) -> None:
        """Run only the functions, classes, imports and constants, and restore the built-ins."""
        for source in request.sources:
            with suppress(SyntaxError):
                self._define(source)
        for name in self.theirs.keys() & self.built_in - self.at_the_start.keys():
            del self.theirs[name]

    def setup(self, request: Request) -> None:
        for source in request.sources:
            self.theirs.update(self._run_trusted(source))

    def model(self, request: Request) -> None:
        """Run a solution, and lend the named functions to the student from here on."""
        for source in request.sources:
            self._run_trusted(source)
        self.lent.update({name: self.trusted[name] for name in request.names})

    def test(self, request: Request) -> None:
        """Run a test. The named variables are the student's, even if a setup cell has them too."""
        self._take_their_names()
        self.ours.update({name: self.theirs[name] for name in request.names if name in self.theirs})
        comparisons = Comparisons(self.trusted.get("is_near"))
        if "is_near" in self.trusted:
            self.ours["is_near"] = comparisons
        entropy.seed(0)
        try:
            for source in request.sources:
                exec(self._compile(source), self.ours)
        except AssertionError as error:
            if comparisons.last_was_rounded():
                raise AssertionError(ROUNDED) from error
            raise

    def _take_their_names(self) -> None:
        """After a student's `sum = 0` or `from numpy import random`, our cells have their own."""
        self.ours.update({name: self.theirs[name] for name in self.theirs.keys() - self.built_in})
        self.ours.update(self.trusted)

    def _run_trusted(self, source: str) -> dict[str, Any]:
        """Run a cell of ours, and return what it bound."""
        self._take_their_names()
        code = self._compile(source)
        before = set(self.ours)
        exec(code, self.ours)
        stored = {op.argval for op in dis.get_instructions(code) if op.opname == "STORE_NAME"}
        new = self.ours.keys() - before  # A star import binds names that the code does not spell.
        bound = {name: self.ours[name] for name in (stored | new) & self.ours.keys()}
        self.trusted.update(bound)
        return bound

    def _define(self, source: str) -> None:
        file = self.shell.compile.cache(source)
        for statement in filter(_only_gives_a_name, self._parse(source).body):
            with suppress(Exception):
                exec(compile(ast.Module([statement], []), file, "exec"), self.theirs)

    def _compile(self, source: str) -> CodeType:
        return compile(self._parse(source), "<homework>", "exec")

    def _parse(self, source: str) -> ast.Module:
        with suppress(SyntaxError):
            return ast.parse(source)
        return ast.parse(self.shell.transform_cell(source))  # It may be IPython's, as %time is.


class Comparisons:
    """The homework's `is_near`, remembering its last call."""

    def __init__(self, is_near: Any) -> None:
        self.is_near = is_near
        self.last: tuple[Any, ...] = ()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.last = (*args, *kwargs.values())
        return self.is_near(*args, **kwargs)

    def last_was_rounded(self) -> bool:
        """Whether the answer missed only because it has two to four decimals."""
        with suppress(Exception):
            answer, expected = self.last[:2]
            import numpy as np

            for decimals in (2, 3, 4):
                if self.is_near(answer, np.round(np.asarray(answer, float), decimals), 1e-9):
                    nearly = self.is_near(answer, expected, 10**-decimals)
                    return nearly and not self.is_near(*self.last)
        return False


def _quiet_shell() -> InteractiveShell:
    """IPython with no screen. Drawing one traceback would take a tenth of a second."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    ignore: Callable[..., None] = lambda *args, **kwargs: None  # noqa: E731
    for method in ("enable_gui", "showtraceback", "_format_exception_for_storage"):
        setattr(shell, method, ignore)
    shell.register_magic_function(ignore, "line", "matplotlib")
    return shell


def _only_gives_a_name(statement: ast.stmt) -> bool:
    """Whether a statement binds a name without calling the student's code."""
    if isinstance(statement, ast.Assign):
        calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
        return isinstance(statement.value, ast.Lambda) or not calls
    return isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom | ast.ClassDef)


def _describe(error: BaseException) -> Failure:
    line = ""
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename.startswith("<ipython-input"):
            line = frame.line or ""
    if isinstance(error, SyntaxError):
        line = error.text or ""
    message = ""
    with suppress(Exception):
        message = str(error)
    kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return Failure(kind.__name__, message[:2000], line.strip()[:300])


def _limit(limits: dict[str, int]) -> None:
    if sys.platform == "linux":
        import resource

        for name, value in limits.items():
            with suppress(ValueError):  # A lower limit is already in force.
                resource.setrlimit(getattr(resource, name), (value, value))


def serve() -> None:
    """Answer each line of the input with a line of output. Cells can reach neither by accident."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _limit(json.loads(sys.argv.pop()))
    kernel = Kernel()
    random._urandom = entropy.randbytes  # type: ignore[attr-defined]  # NumPy's seeds come from it.

    for line in requests:
        # A new one each time, since a cell may close it.
        sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="ignore")  # noqa: SIM115
        sys.stderr = sys.stdout
        reply = {}
        try:
            kernel.handle(Request(**json.loads(line)))
        except BaseException as error:
            reply = vars(_describe(error))
        print(json.dumps(reply), file=replies, flush=True)

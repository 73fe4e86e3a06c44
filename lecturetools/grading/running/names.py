"""The names that a piece of code sets and uses.

`used` and `bound` read the text, since a student's cell may have a syntax error or IPython's
syntax. The rest parse it, and find nothing in what is not plain Python.
"""

import ast
import re
import warnings
from contextlib import suppress
from functools import lru_cache

DEFINITION = re.compile(r"(?:async +def|def|class) +(\w+)")
IMPORT = re.compile(r"(?:from +\S+ +)?import +(.*)")
# "a = ", "a, b = ", "(a, b) = " or "a: float = ", but not "f(a = " or "a == ".
TARGETS = re.compile(r" *[(\[]?([\w ,*]+)[)\] ]*(?::[^=]*)?=(?!=)")
PLACEHOLDER = re.compile(r"\w+ *= *\.\.\.")
MAX_LINE = 500  # A name is set at the start of a line.

# Parsing a student's "\d" would print a warning among the instructor's messages.
warnings.filterwarnings("ignore", module="<cell>")


def used(source: str) -> set[str]:
    """Every word outside the comments."""
    return set(re.findall(r"\w+", re.sub(r"(?m)(^|\s)#.*", "", source)))


def bound(source: str) -> set[str]:
    """The names that the code assigns, defines or imports, at any depth. `x = ...` is a blank.

    >>> sorted(bound("import numpy\\na, b = c = f(x=1)  # d = 2\\ndef g(y):\\n    z: int = y == 1"))
    ['a', 'b', 'c', 'g', 'numpy', 'z']
    """
    statements = re.split(r"[;\n]", source)
    return {name for each in statements for name in _bound_by(each.strip()[:MAX_LINE])}


def _bound_by(statement: str) -> set[str]:
    if PLACEHOLDER.match(statement):
        return set()
    declared = DEFINITION.match(statement) or IMPORT.match(statement)
    if declared:
        return used(declared[1])
    names = set()
    targets = TARGETS.match(statement)
    while targets:
        names |= used(targets[1])
        targets = TARGETS.match(statement, targets.end())
    return names


def statements(source: str) -> list[ast.stmt]:
    """The top-level statements, or none if the text is not plain Python."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.parse(source, "<cell>").body
    return []


@lru_cache(maxsize=256)  # The same solutions and tests are read for every student.
def assigned(source: str) -> frozenset[str]:
    """The variables that the code gives a value to, with the parameters of its functions."""
    parameters = frozenset(node.arg for node in nodes(source) if isinstance(node, ast.arg))
    return parameters.union(*map(stored_by, statements(source)))


@lru_cache(maxsize=256)
def needed(source: str) -> frozenset[str]:
    """The variables that the code reads and never assigns."""
    variables = frozenset(node.id for node in nodes(source) if isinstance(node, ast.Name))
    return variables - assigned(source)


def stored_by(statement: ast.stmt) -> set[str]:
    variables = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {node.id for node in variables if isinstance(node.ctx, ast.Store)}


def nodes(source: str) -> list[ast.AST]:
    return [node for statement in statements(source) for node in ast.walk(statement)]


def functions(source: str) -> list[ast.FunctionDef | ast.ClassDef]:
    """The top-level definitions of functions and classes."""
    return [each for each in statements(source) if isinstance(each, ast.FunctionDef | ast.ClassDef)]


def without(source: str, definitions: list[ast.FunctionDef | ast.ClassDef]) -> str:
    """The source with these of its top-level definitions left out."""
    dropped: set[int] = set()
    for definition in definitions:
        first = min(node.lineno for node in [definition, *definition.decorator_list])
        last = definition.end_lineno or first
        dropped.update(range(first, last + 1))
    numbered = enumerate(source.split("\n"), start=1)
    return "\n".join(line for number, line in numbered if number not in dropped)

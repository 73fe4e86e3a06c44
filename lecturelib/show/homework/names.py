"""Run the homework's own cells apart from the student's names, as the grader does.

After a student's `from numpy import random` or `len = 3`, our cells still have their own.
"""

import ast
import builtins
import symtable
from typing import Any


class OurNames:
    """What our cells see: the student's names, under the built-ins and what setup cells bound."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.from_setup: dict[str, Any] = {}
        self.visible: dict[str, Any] = {}

    def refresh(self) -> None:
        """Take in the student's latest names. Our functions keep this one dict as their globals."""
        theirs = self.shell.user_ns
        self.visible.clear()
        self.visible |= {name: theirs[name] for name in theirs.keys() - vars(builtins).keys()}
        self.visible |= self.from_setup
        self.visible["__name__"] = "homework"

    def run(self, source: str, *, is_setup: bool) -> Any:
        """Run a cell, give the student what it binds, and return what its last line displays."""
        self.refresh()
        file = self.shell.compile.cache(source)  # So that a traceback can quote the cell.
        cell = ast.parse(source)
        shown = _pop_last_expression(cell)
        try:
            exec(compile(cell, file, "exec"), self.visible)
            return eval(compile(shown, file, "eval"), self.visible)
        finally:
            bound = {name: self.visible[name] for name in _bound_by(source) & self.visible.keys()}
            self.shell.user_ns.update(bound)
            if is_setup:
                self.from_setup |= bound


def _pop_last_expression(cell: ast.Module) -> ast.Expression:
    """Take off the expression whose value a notebook would display. With none, that is None."""
    match cell.body:
        case [*_, ast.Expr(value)]:
            cell.body.pop()
            return ast.Expression(value)
    return ast.parse("None", mode="eval")


def _bound_by(source: str) -> set[str]:
    symbols = symtable.symtable(source, "cell", "exec").get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}

"""Slips that give a wrong value and no error, such as 2^3, found by reading the cell."""

import ast
import re

from .advice import AFTER_BLANK, ASSIGN, EARLY_RETURN, IN_PLACE, POWER, THOUSANDS


def silent_slips(cell: str) -> dict[str, str]:
    """The advice for each kind of slip in a cell, with a line that has it.

    >>> silent_slips("answer = 2^3")
    {'In Python, ^ is not a power. Write x**2 in place of x^2.': 'answer = 2^3'}
    """
    try:
        tree = ast.parse(cell)
    except SyntaxError:  # The cell has one of IPython's own commands, such as %time.
        return {}
    lines = cell.split("\n")
    slips = {}
    for node in ast.walk(tree):
        is_displayed = bool(tree.body) and node is tree.body[-1] and isinstance(node, ast.Expr)
        found = None if is_displayed else _in_a_line(node, cell) or _in_a_block(node)
        if found:
            advice, number = found
            slips[advice] = lines[number - 1].strip()
    return slips


def _in_a_line(node: ast.AST, cell: str) -> tuple[str, int] | None:
    match node:
        case ast.BinOp(op=ast.BitXor()):
            return POWER, node.lineno
        case ast.Expr(ast.Compare(ast.Name(), [ast.Eq()])):
            return ASSIGN, node.lineno
        case ast.Constant(0) if re.fullmatch("000+", ast.get_source_segment(cell, node) or ""):
            return THOUSANDS, node.lineno
        case ast.Assign([ast.Name(left)], ast.Call(ast.Attribute(ast.Name(right), method))):
            if left == right and method in ("append", "sort"):
                return IN_PLACE, node.lineno
    return None


def _in_a_block(node: ast.AST) -> tuple[str, int] | None:
    match node:
        case ast.For(body=[*_, ast.Return() as last]) | ast.While(body=[*_, ast.Return() as last]):
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                return EARLY_RETURN, last.lineno
        case ast.FunctionDef(body=[*earlier, _]):
            for statement in earlier:
                if ast.unparse(statement) == "return ...":
                    return AFTER_BLANK, statement.lineno
    return None

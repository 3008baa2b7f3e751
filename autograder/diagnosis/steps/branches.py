"""Which way a choice went that lies within one statement, and so starts no line of its own."""

import ast
import functools
from collections.abc import Collection, Iterator, Sequence
from types import CodeType

Choice = ast.If | ast.IfExp
# What is inside these may run many times, and go another way each time.
REPEATED = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def choices_in(node: ast.AST) -> Iterator[ast.IfExp]:
    """Yield each `a if test else b`, the outermost first."""
    if isinstance(node, ast.IfExp):
        yield node
    if not isinstance(node, REPEATED):
        for part in ast.iter_child_nodes(node):
            yield from choices_in(part)


def outcome(choice: Choice, code: CodeType, ran: Collection[int]) -> bool | None:
    """Tell from the offsets of the instructions that ran. None if they do not show it."""
    if isinstance(choice, ast.If):
        test, if_true, if_false = _offsets(code, [choice.test]), _offsets(code, choice.body), set()
    else:
        parts = (choice.test, choice.body, choice.orelse)
        test, if_true, if_false = (_offsets(code, [part]) for part in parts)
    if not if_true.isdisjoint(ran):
        return True
    if not if_false.isdisjoint(ran):
        return False
    # The compiler may leave a branch no instruction of its own, as with `pass` or a constant.
    return None if test.isdisjoint(ran) or bool(if_true) == bool(if_false) else bool(if_false)


def _offsets(code: CodeType, nodes: Sequence[ast.stmt | ast.expr]) -> set[int]:
    first, last = nodes[0], nodes[-1]
    return _between(code, (first.lineno, first.col_offset), (last.end_lineno, last.end_col_offset))


@functools.lru_cache(maxsize=256)
def _between(code: CodeType, start: tuple, end: tuple) -> set[int]:
    return {
        2 * number
        for number, (line, end_line, column, end_column) in enumerate(code.co_positions())
        if column is not None and start <= (line, column) and (end_line, end_column) <= end
    }

"""Everyday slips that raise nothing. Each can be spotted in the source, and undone for a trial.

Spotting one proves nothing. It is named only if the answer gets better once it is undone.
"""

import ast
import linecache
import re
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from autograder.checks.mistakes import Mistake
from autograder.diagnosis.causes.python_lines import NO_BRACKETS, lacks_brackets, parsed
from autograder.source import syntax
from autograder.worker.inside import faults, student_objects

SMALL = 1e-3
BLOCKS = ("body", "orelse")
RE_FLAGS = {"I", "IGNORECASE", "S", "DOTALL", "M", "MULTILINE", "X", "VERBOSE", "U", "UNICODE"}
# The place of `count` or `maxsplit` among each function's arguments.
COUNT_PLACES = {"sub": 3, "subn": 3, "split": 2}

# Mends a function's tree in place, and yields the line of each slip.
Repair = Callable[[ast.AST, dict[str, Any]], Iterator[int]]


class Slip(NamedTuple):
    mistake: Mistake
    repair: Repair
    gives_way: bool  # To an exercise's own words for it, which fit the task better.


SLIPS: dict[str, Slip] = {}
_originals: dict[types.FunctionType, types.CodeType] = {}


def slip(mistake: Mistake, gives_way: bool = False) -> Callable[[Repair], Repair]:
    def declare(repair: Repair) -> Repair:
        SLIPS[repair.__name__] = Slip(mistake, repair, gives_way)
        return repair

    return declare


def suspects(target: Any) -> dict[str, tuple[str, str]]:
    """Return the place and the text of the first line with each kind of slip. This is a probe."""
    lines: dict[str, tuple[str, str]] = {}
    trees: dict[str, ast.Module] = {}
    for function in student_objects.reached_from(target)[0]:
        file = function.__code__.co_filename
        tree = trees[file] = trees.get(file) or parsed(file)
        for kind, known in SLIPS.items():
            if found := _repair(tree, function, known.repair):
                place = faults.place(file, min(found), function.__name__)
                lines.setdefault(kind, (place, linecache.getline(file, min(found)).strip()))
    return lines


def undo(target: Any, kind: str | None) -> None:
    """Run the student's code without one kind of slip from now on, or with None as it was."""
    while _originals:
        function, code = _originals.popitem()
        function.__code__ = code
    for function in student_objects.reached_from(target)[0] if kind else ():
        old = function.__code__
        if _repair(tree := parsed(old.co_filename), function, SLIPS[str(kind)].repair):
            module = compile(ast.fix_missing_locations(tree), old.co_filename, "exec")
            for new in student_objects.codes_in(module):
                if (new.co_qualname, new.co_firstlineno) == (old.co_qualname, old.co_firstlineno):
                    _originals[function], function.__code__ = old, new


def _repair(tree: ast.Module, function: types.FunctionType, repair: Repair) -> list[int]:
    for node in ast.walk(tree):
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            continue
        if syntax.first_line_of(node) == function.__code__.co_firstlineno:
            return list(repair(node, function.__globals__))
    return []


FLAG_AS_COUNT = Mistake(
    "flag-as-count",
    "In this place, the function takes a count of how many matches to use. So your "
    "flag is read as a number. Pass it by name, as in flags=re.DOTALL.",
    needs_pair=True,
)


@slip(FLAG_AS_COUNT)
def _flag_as_count(function: ast.AST, names: dict[str, Any]) -> Iterator[int]:
    for call in ast.walk(function):
        if isinstance(call, ast.Call) and len(call.args) - 1 == COUNT_PLACES.get(_name(call.func)):
            last = call.args[-1]
            is_flag = any(_name(part) in RE_FLAGS | {"flags"} for part in ast.walk(last))
            if is_flag or type(names.get(_name(last))).__name__ == "RegexFlag":
                call.keywords.append(ast.keyword("flags", call.args.pop()))
                yield last.lineno


@slip(NO_BRACKETS)
def _missing_brackets(function: ast.AST, names: dict[str, Any]) -> Iterator[int]:
    for node in list(ast.walk(function)):
        if isinstance(node, ast.Compare) and lacks_brackets(node):
            # `and` and `or` bind as the student took & and | to do.
            text = ast.unparse(node).replace(" & ", " and ").replace(" | ", " or ")
            meant = ast.increment_lineno(ast.parse(text, mode="eval").body, node.lineno - 1)
            if isinstance(meant, ast.BoolOp):
                node.left, node.ops, node.comparators = (
                    _bitwise(meant),
                    [ast.NotEq()],
                    [ast.Constant(0)],
                )
                yield node.lineno


def _bitwise(node: ast.expr) -> ast.expr:
    if not isinstance(node, ast.BoolOp):
        return node
    joined, *rest = map(_bitwise, node.values)
    for part in rest:
        joined = ast.BinOp(
            joined, ast.BitAnd() if isinstance(node.op, ast.And) else ast.BitOr(), part
        )
    return joined


SMALL_CONSTANT = Mistake(
    "small-constant",
    "You add a small constant to a denominator, and that changes the result a little. Remove it. "
    "To avoid dividing by 0, check for 0 first, with an `if`.",
)


@slip(SMALL_CONSTANT)
def _small_constant(function: ast.AST, names: dict[str, Any]) -> Iterator[int]:
    nodes = list(ast.walk(function))
    assigned = {_name(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    for given in (n for n in nodes if isinstance(n, ast.arguments)):
        last_first = (arg.arg for arg in reversed(given.args))
        assigned |= zip(last_first, reversed(given.defaults), strict=False)

    def is_small(node: ast.expr) -> bool:
        written = assigned.get(node.id, node) if isinstance(node, ast.Name) else node
        if re.fullmatch(r"10(\.0)? \*\* \(-([3-9]|\d\d)\)", ast.unparse(written)):
            return True
        value = written.value if isinstance(written, ast.Constant) else names.get(_name(written))
        return isinstance(value, float) and 0 < value <= SMALL

    for part in _in_denominators(nodes):
        is_sum = isinstance(getattr(part, "op", None), ast.Add)
        for side in ("left", "right", "value") if is_sum else ():
            if hasattr(part, side) and is_small(term := getattr(part, side)):
                # Far too small to show, but it still keeps 0 / 0 away.
                setattr(part, side, ast.Constant(1e-30))
                yield term.lineno


def _in_denominators(nodes: list[ast.AST]) -> list[ast.AST]:
    """Return all that is divided by, and the statements that give those variables a value."""
    below = [
        node.value if isinstance(node, ast.AugAssign) else node.right
        for node in nodes
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Div)
    ]
    below += [
        n.args[1]
        for n in nodes
        if isinstance(n, ast.Call) and _name(n.func) == "divide" and len(n.args) > 1
    ]
    variables = {_name(part) for each in below for part in ast.walk(each)} - {""}
    statements = [
        node
        for node in nodes
        if isinstance(node, ast.Assign | ast.AugAssign)
        if _name(node.target if isinstance(node, ast.AugAssign) else node.targets[0]) in variables
    ]
    return [part for each in [*below, *statements] for part in ast.walk(each)]


MINUS_ZERO = Mistake(
    "slice-at-minus-zero",
    "-0 is the same as 0. So when k is 0, rows[:-k] is empty and rows[-k:] is everything. Count "
    "from the start instead: rows[:len(rows) - k] and rows[len(rows) - k:].",
)


@slip(MINUS_ZERO, gives_way=True)
def _minus_zero(function: ast.AST, names: dict[str, Any]) -> Iterator[int]:
    for node in list(ast.walk(function)):
        for side, the_end in (
            (("lower", 2**62), ("upper", None)) if isinstance(node, ast.Slice) else ()
        ):
            bound = getattr(node, side)
            is_negated = isinstance(bound, ast.UnaryOp) and isinstance(bound.op, ast.USub)
            if is_negated and not isinstance(bound.operand, ast.Constant):
                setattr(node, side, ast.BoolOp(ast.Or(), [bound, ast.Constant(the_end)]))
                yield bound.lineno


IN_PLACE_ON_A_COPY = Mistake(
    "chained-assignment",
    "This line changes a copy of the column, and the table stays as it was. Leave out "
    "inplace=True, and store the result: write df[column] = df[column].fillna(...).",
    needs_pair=True,
)
STORED_IN_A_COPY = Mistake(
    "chained-assignment",
    "The first square brackets on this line make a copy, so the value is stored in that copy and "
    "is lost. Use one pair of brackets: df.loc[rows, column] = ... for a DataFrame, or "
    "table[rows, column] = ... for an array.",
    needs_pair=True,
)


@slip(IN_PLACE_ON_A_COPY)
def _in_place_on_a_copy(function: ast.AST, names: dict[str, Any]) -> Iterator[int]:
    for block, place, statement in _statements(function):
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Subscript() | ast.Attribute() as part))):
                if "inplace=True" in ast.unparse(statement):
                    block[place] = _stored_back(statement, part)
                    yield statement.lineno


@slip(STORED_IN_A_COPY)
def _stored_in_a_copy(function: ast.AST, names: dict[str, Any]) -> Iterator[int]:
    for block, place, statement in _statements(function):
        match statement:
            case ast.Assign([ast.Subscript(part)]) | ast.AugAssign(ast.Subscript(part)):
                part = part.value if isinstance(part, ast.Attribute) else part  # As in .loc[0].
                if isinstance(part, ast.Subscript):
                    block[place] = _stored_back(statement, part)
                    yield statement.lineno


def _statements(function: ast.AST) -> list[tuple[list[ast.stmt], int, ast.stmt]]:
    blocks = [getattr(node, name, None) for node in ast.walk(function) for name in BLOCKS]
    return [(b, *pair) for b in blocks if isinstance(b, list) for pair in enumerate(b)]


def _stored_back(statement: ast.stmt, part: ast.expr) -> ast.stmt:
    """Return a statement that changes `part` through a variable, and then stores that back."""
    text = ast.unparse(part)
    changed = ast.unparse(statement).replace(text, "_part", 1)
    meant = ast.parse(f"if True: _part = {text}; {changed}; {text} = _part").body[0]
    return ast.increment_lineno(meant, statement.lineno - 1)


def _name(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")

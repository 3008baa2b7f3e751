"""Everyday mistakes that an exception gives away, seen from the student's own line."""

import ast
import itertools
import linecache
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

from autograder.checks.mistakes import Mistake
from autograder.diagnosis.causes.cause import Cause, Seen, no_such_column
from autograder.source import syntax
from autograder.worker.inside import state

UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")


@dataclass
class Spot:
    """The student's innermost frame, and the piece of code in it that raised."""

    frame: FrameType
    nodes: list[ast.AST]

    @property
    def names(self) -> dict[str, Any]:
        return {**self.frame.f_globals, **self.frame.f_locals}


Recogniser = Callable[[BaseException, Spot], Seen | None]
RECOGNISERS: list[Recogniser] = []


def recogniser(function: Recogniser) -> Recogniser:
    RECOGNISERS.append(function)
    return function


NO_PACKAGE = Cause(
    "no-package",
    "The package {name} is not installed here.",
    Mistake(
        "missing-package",
        "Check how the name is spelled. If it is right, remove that import and solve the task "
        "without it. You can always use numpy, scipy, pandas, sklearn and Python's own "
        "modules.",
    ),
)


def cause_of(error: BaseException) -> Seen | None:
    if isinstance(error, SyntaxError | ValueError) and "null bytes" in str(error):
        return _utf_16()
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return NO_PACKAGE, {"name": error.name}
    spot = spot_of(error.__traceback__)
    return next(filter(None, (find(error, spot) for find in RECOGNISERS)), None) if spot else None


def parsed(file: str) -> ast.Module:
    return syntax.parse("".join(linecache.getlines(file)))


def spot_of(trace: TracebackType | None) -> Spot | None:
    own = None
    while trace:
        own = trace if trace.tb_frame.f_code.co_filename in state.shown_names else own
        trace = trace.tb_next
    if own is None:
        return None
    code = own.tb_frame.f_code
    first, last, *_ = next(itertools.islice(code.co_positions(), own.tb_lasti // 2, None))
    # Python places the test of an `if` on the whole statement, whose body is not to blame.
    nodes = [
        inner
        for statement in ast.walk(parsed(code.co_filename))
        if isinstance(statement, ast.stmt)
        for part in ast.iter_child_nodes(statement)
        if isinstance(part, ast.expr) and part.lineno <= (last or 0)
        if (first or 0) <= (part.end_lineno or 0) and statement.lineno <= own.tb_lineno
        for inner in ast.walk(part)
    ]
    return Spot(own.tb_frame, nodes)


UTF_16 = Cause(
    "utf-16",
    "{file} is saved as UTF-16, which Python cannot read. In your editor, choose Save As, "
    "and pick the encoding UTF-8.",
)


def _utf_16() -> Seen | None:
    for file, shown in state.shown_names.items():
        if file.endswith(".py") and Path(file).read_bytes().startswith(UTF_16_MARKS):
            return UTF_16, {"file": shown}
    return None


NO_BRACKETS = Mistake(
    "missing-brackets",
    "Python works out & and | before it compares. Put each comparison in its own brackets, as "
    "in (a == 1) & (b == 1).",
)
AND_OR = Cause(
    "and-or",
    "`{word}` works on single values, and this line uses it on a whole array.",
    Mistake(
        "and-between-arrays",
        "For arrays, write & for `and`, | for `or` and ~ for `not`. Put each comparison in "
        "its own brackets, as in (a == 1) & (b == 1).",
    ),
)
UNBRACKETED = Cause(
    "no-brackets", "This line has & or | beside a comparison, without brackets.", NO_BRACKETS
)
ARRAY_AS_CONDITION = Cause(
    "array-as-condition",
    "Python needs one True or False here, but got a whole array of them. To decide row by "
    "row, use np.where(condition, a, b) or a loop. To count the True values, use "
    "condition.sum().",
)


@recogniser
def _array_logic(error: BaseException, spot: Spot) -> Seen | None:
    is_ambiguous = re.search("truth value of .* is ambiguous", str(error))
    is_bitwise = isinstance(error, TypeError) and re.search(
        r"bitwise_|for [&|]:|r?(and|or)_", str(error)
    )
    if (is_ambiguous or is_bitwise) and any(map(syntax.lacks_brackets, spot.nodes)):
        return UNBRACKETED, {}
    if not is_ambiguous or not _raised_here(error, spot):
        return None
    for node in spot.nodes:
        if isinstance(node, ast.BoolOp):
            return AND_OR, {"word": "and" if isinstance(node.op, ast.And) else "or"}
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return AND_OR, {"word": "not"}
    if any(isinstance(node, ast.Compare) and len(node.ops) > 1 for node in spot.nodes):
        return AND_OR, {"word": "a < x < b"}
    return ARRAY_AS_CONDITION, {}


def _raised_here(error: BaseException, spot: Spot) -> bool:
    """Say whether the student's line asked for the truth value, and no library that it called."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    later = frames[frames.index(spot.frame) + 1 :]
    return all(frame.f_code.co_name in ("__bool__", "__nonzero__") for frame in later)


NAME_REUSED = Mistake(
    "name-overwritten",
    "A name can mean only one thing at a time. Give the other thing a different name, so that "
    "this name still means the function.",
)
CALLED_A_VALUE = Cause(
    "name-reused",
    "This line calls {name}, but your code also uses the name {name} for a variable.",
    NAME_REUSED,
)


@recogniser
def _overwritten_name(error: BaseException, spot: Spot) -> Seen | None:
    if not isinstance(error, UnboundLocalError) and "object is not callable" not in str(error):
        return None
    frame = spot.frame
    defined = {getattr(node, "name", "") for node in parsed(frame.f_code.co_filename).body}
    for node in spot.nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            name = node.func.id
            outer = frame.f_globals.get(name, frame.f_builtins.get(name))
            is_local = name in frame.f_code.co_varnames + frame.f_code.co_cellvars
            now = frame.f_locals.get(name) if is_local else outer
            if not callable(now) and (
                callable(outer) or name in {*defined, *frame.f_builtins, *state.parameters}
            ):
                return CALLED_A_VALUE, {"name": name}
    return None


NAME_AS_ATTRIBUTE = Cause(
    "name-as-attribute",
    "`.{name}` looks for something that is really called {name}. It does not use your "
    'variable {name}, which holds "{value}".',
    Mistake(
        "name-as-attribute",
        "To call a method whose name is in a variable, use getattr, as in getattr(model, name)(X).",
    ),
)


@recogniser
def _name_as_attribute(error: BaseException, spot: Spot) -> Seen | None:
    if isinstance(error, AttributeError) and error.name:
        value = spot.frame.f_locals.get(error.name)
        if isinstance(value, str) and hasattr(error.obj, value):
            return NAME_AS_ATTRIBUTE, {"name": error.name, "value": value}
    return None


@recogniser
def _unknown_column(error: BaseException, spot: Spot) -> Seen | None:
    """Find `table["name"]` or `table.drop(columns="name")`, where the table has no such column."""
    for node in spot.nodes if isinstance(error, KeyError) else ():
        match node:
            case ast.Subscript(ast.Name(variable)) | ast.Call(ast.Attribute(ast.Name(variable))):
                columns = getattr(spot.frame.f_locals.get(variable), "columns", ())
            case _:
                continue
        for name in re.findall(r"'([^']+)'", str(error)) if len(columns) else ():
            if name not in columns and repr(name) in ast.unparse(node):
                return no_such_column(name, columns)
    return None

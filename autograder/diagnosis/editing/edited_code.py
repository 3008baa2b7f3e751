"""Running a task with an edit in place. This runs in the worker, and never changes a file."""

import ast
import builtins
import functools
import linecache
import time
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from autograder.diagnosis.causes.python_lines import parsed
from autograder.source import edits, syntax
from autograder.worker.inside import faults, state, student_objects

COUNTER = "__count_line__"
MOST_LINES = 200_000


class Query(NamedTuple):
    task: str
    kinds: tuple[str, ...]
    others: tuple[str, ...] = ()  # The names of code that is not this task's to change.
    suggestion: tuple[tuple[str, str], ...] = ()


class Piece(NamedTuple):
    """A statement at the top of a file: a definition, or a constant that the task uses."""

    file: str
    tree: ast.Module
    names: dict[str, Any]
    functions: list[types.FunctionType]


class RanTooLong(BaseException):
    pass


class _LineCounter:
    def __init__(self) -> None:
        self.ran: set[tuple[str, int]] = set()
        self.count, self.limit = 0, MOST_LINES

    def __call__(self, file: str, line: int) -> None:
        self.ran.add((file, line))
        self.count += 1
        if self.count > self.limit:
            raise RanTooLong


_counter = _LineCounter()
_undo: list[Callable[[], Any]] = []


def describe(query: Query) -> list[tuple[str, str, int, int]]:
    """Return each edit's kind, place and growth. Its number is its place in this list."""
    return [
        (edit.kind, piece.file, edit.marked.lineno, _size(edit.new) - _size(edit.old))
        for piece, edit in _edits(query, state.namespace[query.task])
    ]


@functools.lru_cache(maxsize=4096)
def _size(node: ast.AST) -> int:
    return 1 + sum(map(_size, ast.iter_child_nodes(node)))


def show(query: Query, number: int) -> dict[str, Any]:
    piece, edit = _edits(query, state.namespace[query.task])[number]
    marked = edit.marked
    line = linecache.getline(piece.file, marked.lineno).rstrip().encode()
    end = marked.end_col_offset if marked.end_lineno == marked.lineno else len(line)
    function = getattr(piece.tree.body[0], "name", "")
    return {
        "location": faults.place(piece.file, marked.lineno, function),
        "before": line[: marked.col_offset].decode(errors="replace").lstrip(),
        "marked": line[marked.col_offset : end].decode(errors="replace"),
        "after": line[end:].decode(errors="replace"),
        "change": edit.words or _in_words(edit),
    }


def _in_words(edit: edits.Edit) -> str:
    parent = edit.site.parent
    is_small = isinstance(edit.old, ast.Constant | ast.Name | ast.Slice)
    # Beside an operator, the new code may need brackets.
    is_operand = isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Compare | ast.BoolOp)
    is_operand |= isinstance(parent, ast.Attribute | ast.Subscript) and hasattr(edit.new, "op")
    # A slice cannot be written without its square brackets.
    has_slice = any(isinstance(part, ast.Slice) for part in getattr(parent, "elts", ()))
    is_whole = isinstance(parent, ast.expr | ast.keyword) and not has_slice
    in_context = is_operand or (is_small and is_whole)
    old = ast.unparse(parent if in_context else edit.old)
    with edits.applied([edit]):
        new = ast.unparse(parent if in_context else edit.new)
    return f"write `{new}` in place of `{old}`"


def watch_lines(query: Query) -> None:
    """Run the code as it is from now on, and note the lines that run."""
    _begin(MOST_LINES)
    for piece in _pieces(query, state.namespace[query.task]):
        if piece.functions:
            _install(piece, _counting(piece, every_line=True))


def lines_that_ran() -> tuple[list[tuple[str, int]], int]:
    return sorted(_counter.ran), _counter.count


def apply(query: Query, numbers: list[int], most_rounds: int | None) -> tuple[bool, float]:
    """Run with these edits from now on. Return whether that is Python, and the CPU time so far."""
    _begin(most_rounds)
    found = _edits(query, state.namespace[query.task])
    chosen = [found[number] for number in numbers]
    try:
        with edits.applied([edit for _, edit in chosen]):
            for piece in {id(piece): piece for piece, _ in chosen}.values():
                _install(piece, _counting(piece, every_line=False))
    except Exception:  # A constant is worked out again, which may raise anything.
        return False, time.process_time()
    return True, time.process_time()


def restore() -> None:
    while _undo:
        _undo.pop()()
    state.earlier_result = None


def _begin(limit: int | None) -> None:
    restore()
    _counter.ran.clear()
    _counter.count, _counter.limit = 0, limit or 2**62
    _set(vars(builtins), COUNTER, _counter)
    if limit:
        _set(vars(state), "causes", "")  # Nobody reads why an edit raised.


def _set(names: dict[str, Any], name: str, value: Any) -> None:
    undo = functools.partial(names.__setitem__, name, names.get(name))
    _undo.append(undo if name in names else functools.partial(names.pop, name))
    names[name] = value


def _counting(piece: Piece, every_line: bool) -> ast.Module:
    """Return a copy of the tree that reports each line, or else each round of a loop."""

    def report(line: int) -> ast.stmt:
        place: list[ast.expr] = [ast.Constant(piece.file), ast.Constant(line)]
        return copy(ast.Expr(ast.Call(ast.Name(COUNTER, ast.Load()), place, [])), line)

    def copy(node: Any, line: int) -> Any:
        if isinstance(node, list):
            return [copy(item, line) for item in node]
        if not (isinstance(node, ast.AST) and node._fields) and not isinstance(node, ast.stmt):
            return node
        # A new node stands on its parent's line.
        line = getattr(node, "lineno", 0) or line
        new = type(node)(**{name: copy(part, line) for name, part in ast.iter_fields(node)})
        end = max(line, getattr(node, "end_lineno", 0) or 0)
        vars(new).update(lineno=line, end_lineno=end, col_offset=0, end_col_offset=0)
        if every_line and not isinstance(node, ast.Module | ast.ClassDef):
            for block in (getattr(new, name, None) for name in ("body", "orelse", "finalbody")):
                if isinstance(block, list):
                    block[:] = [part for one in block for part in (report(one.lineno), one)]
        elif isinstance(new, ast.For | ast.While):
            new.body.insert(0, report(line))
        return new

    return copy(piece.tree, 1)


def _install(piece: Piece, tree: ast.Module) -> None:
    module = compile(tree, piece.file, "exec")
    if not piece.functions:
        values: dict[str, Any] = {}
        exec(module, piece.names, values)
        for name, value in values.items():
            _set(piece.names, name, value)
    codes = {(c.co_qualname, c.co_firstlineno): c for c in student_objects.codes_in(module)}
    for function in piece.functions:
        old = function.__code__
        _undo.append(functools.partial(setattr, function, "__code__", old))
        function.__code__ = codes.get((old.co_qualname, old.co_firstlineno), old)


@functools.lru_cache(maxsize=4)
def _edits(query: Query, target: Any) -> list[tuple[Piece, edits.Edit]]:
    found = []
    for piece in _pieces(query, target):
        source = "".join(linecache.getlines(piece.file))
        scope = edits.Scope(source, piece.names, suggestion=dict(query.suggestion))
        found += [(piece, edit) for edit in edits.edits_in(piece.tree, query.kinds, scope)]
    return found


@functools.lru_cache(maxsize=4)
def _pieces(query: Query, target: Any) -> list[Piece]:
    pieces: dict[ast.stmt, Piece] = {}
    tree_of = functools.cache(parsed)
    for function in _own_functions(query, target):
        code, names = function.__code__, function.__globals__
        for statement in tree_of(file := code.co_filename).body:
            is_around = syntax.first_line_of(statement) <= code.co_firstlineno
            is_around &= code.co_firstlineno <= (statement.end_lineno or 0)
            if is_around or _is_constant_for(statement, code):
                piece = Piece(file, ast.Module([statement], []), names, [])
                pieces.setdefault(statement, piece).functions.extend([function] * is_around)
    return list(pieces.values())


def _own_functions(query: Query, target: Any) -> Iterator[types.FunctionType]:
    functions, places = student_objects.reached_from(target)
    own = student_objects.functions_in(target)
    others = [state.namespace.get(name) for _, name in places if name in query.others]
    theirs = {f for other in others for f in student_objects.reached_from(other)[0]}
    return (f for f in functions if f in own or not (f in theirs or f.__name__ in query.others))


def _is_constant_for(statement: ast.stmt, code: types.CodeType) -> bool:
    """It will be worked out again, so it may call nothing that could be slow."""
    if not isinstance(statement, ast.Assign):
        return False
    calls = {ast.unparse(part.func) for part in ast.walk(statement) if isinstance(part, ast.Call)}
    is_used = syntax.names_bound_by(statement) & set(syntax.names_in(code))
    return bool(is_used) and calls <= {"re.compile"}

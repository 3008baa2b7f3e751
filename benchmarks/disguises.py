"""Modules put together from the catalogue's answers, and copies of them in disguise."""

import ast
import builtins
import random
import re
from collections import defaultdict

from autograder.audit.catalogue import MARKER, RIGHT
from autograder.course import syllabus

LEVELS = ("comments and layout", "names too", "order and small edits too")


def answers_to(module: str) -> tuple[str, dict[str, list[str]]]:
    """Return the catalogue's imports, and its right answers by task. Models wrote them."""
    (path,) = syllabus.modules()[module].answers
    preamble, *pieces = MARKER.split(path.read_text(encoding="utf-8"))
    answers = defaultdict(list)
    for task, label, code in zip(pieces[::5], pieces[1::5], pieces[4::5], strict=True):
        if label == RIGHT and re.search(rf"^(def|class) {task}\b", code, re.MULTILINE):
            answers[task].append(code)
    imports = [n for n in ast.parse(preamble).body if isinstance(n, ast.Import | ast.ImportFrom)]
    return "".join(f"{ast.unparse(node)}\n" for node in imports), answers


def independent_modules(module: str, chance: random.Random) -> list[str]:
    """Return as many modules as can be made without using any answer twice."""
    imports, answers = answers_to(module)
    shuffled = [chance.sample(found, len(found)) for found in answers.values()]
    return ["\n".join([imports, *codes]) for codes in zip(*shuffled, strict=False)]


def disguised(source: str, module: str, level: int, chance: random.Random) -> str:
    """`level` is a place in LEVELS."""
    tree = ast.parse(source)
    if level >= 1:
        _rename(tree, {task.name for task in syllabus.modules()[module].tasks}, chance)
    for node in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        body = node.body[1:] if ast.get_docstring(node) else node.body
        node.returns = None
        node.body = [ast.Expr(ast.Constant("My own work.")), *body]
        if level >= 2 and chance.random() < 0.5:
            _edit(node, chance)
    if level >= 2:
        places = [n for n, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
        moved = [tree.body[place] for place in chance.sample(places, len(places))]
        for place, function in zip(places, moved, strict=True):
            tree.body[place] = function
    lines = ast.unparse(ast.fix_missing_locations(tree)).replace("    ", "  ").split("\n")
    return "".join(
        f"{line}\n\n# A step.\n" if line.endswith(":") else f"{line}\n" for line in lines
    )


def _rename(tree: ast.Module, tasks: set[str], chance: random.Random) -> None:
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    new = {name: f"v{chance.getrandbits(24)}" for name in sorted(own - tasks - set(dir(builtins)))}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = new.get(node.arg, node.arg)
        elif isinstance(node, ast.FunctionDef):
            node.name = new.get(node.name, node.name)


def _edit(function: ast.FunctionDef, chance: random.Random) -> None:
    """Add a line that does nothing, and return through a variable."""
    idle = ast.parse(chance.choice(["unused = 0", "print('here')", "count = len([])"])).body[0]
    function.body.insert(chance.randint(1, max(len(function.body) - 1, 1)), idle)
    if isinstance(last := function.body[-1], ast.Return) and last.value:
        function.body[-1:] = ast.parse(f"result = {ast.unparse(last.value)}\nreturn result").body

"""What a module's stub declares: each task's parameters, and the helpers that it provides."""

import ast
import functools

from autograder.core.errors import UserError
from autograder.course import material
from autograder.course.model import Module
from autograder.source import syntax


def parameters(module: Module) -> dict[str, list[str]]:
    """Return the names of each function's parameters, in order."""
    return {
        node.name: [parameter.arg for parameter in (*node.args.args, *node.args.kwonlyargs)]
        for node in _functions(module)
    }


def helpers(module: Module) -> list[str]:
    tasks = [task.name for task in module.tasks]
    return [node.name for node in _functions(module) if node.name not in tasks]


@functools.cache
def _functions(module: Module) -> list[ast.FunctionDef]:
    try:
        stub = material.stub_template(module)
    except UserError:
        return []  # A copy of a pack that was made only for marking need not hold a stub.
    return [node for node in syntax.parse(stub).body if isinstance(node, ast.FunctionDef)]

"""Small automatic changes to the solutions, each of which a grader should catch."""

import ast
import re
from dataclasses import dataclass

from autograder.course import syllabus
from autograder.course.syllabus import Task
from autograder.source import edits

OPPOSITES = {"min": "max", "argmax": "argmin", "any": "all", "sum": "mean", "mean": "sum"}
OPPOSITES |= {"train": "test", "test": "train"}

# Any seed is allowed, and zip's length check never fires on right code.
FREE_KEYWORDS = ("random_state", "strict")


@dataclass(frozen=True)
class Mutant:
    task_id: str
    change: str
    source: str
    swaps_sides: bool = False  # As in b - a. If that passes, the order hardly ever matters.

    @property
    def in_words(self) -> str:
        """Such as "`<` in place of `<=`, in `a <= b`"."""
        before, _, after = self.change.partition(" -> ")
        if after == "pass":
            return f"no `{before}`"
        old, new = (re.findall(r"\w+|[<>=!/*]+|\S", code) for code in (before, after))
        differing = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
        if len(old) == len(new) and len(differing) == 1:
            return f"`{differing[0][1]}` in place of `{differing[0][0]}`, in `{before}`,"
        return f"`{after}` in place of `{before}`"

    def __str__(self) -> str:
        return f"{self.task_id}: {self.change}"


def mutants_of(task: Task, solution: str) -> list[Mutant]:
    tree = ast.parse(solution)
    definition = next(node for node in tree.body if getattr(node, "name", "") == task.name)
    pairs = syllabus.modules()[task.module].pack.opposites
    opposites = OPPOSITES | dict(pairs) | {second: first for first, second in pairs}
    scope = edits.Scope(opposites=opposites, untouched=FREE_KEYWORDS)
    kinds = [name for name, kind in edits.KINDS.items() if kind.makes_mutants]
    found = {}
    for edit in edits.edits_in(definition, kinds, scope):
        # A bare name or number says too little, so show it within its parent.
        is_small = isinstance(edit.old, ast.Constant | ast.Name | ast.Attribute)
        before = _first_line(edit.site.parent if is_small else edit.old)
        with edits.applied([edit]):
            after = _first_line(edit.site.parent if is_small else edit.new)
            found[ast.unparse(tree)] = (f"{before} -> {after}", edit.kind == "sides_swapped")
    found.pop(ast.unparse(tree), None)
    return [Mutant(task.id, change, source, swaps) for source, (change, swaps) in found.items()]


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).splitlines()[0]

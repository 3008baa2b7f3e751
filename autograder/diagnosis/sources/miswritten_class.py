"""A class of the student's own whose method is misspelt, wrongly indented, or has no `self`."""

import ast
import contextlib
import linecache
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from autograder.checks import Mistake
from autograder.diagnosis.causes.python_lines import parsed
from autograder.diagnosis.causes.unknown_names import nearest
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry
from autograder.worker.inside import faults, state

AT_BEST = Evidence.IN_THE_SOURCE

# Python and scikit-learn call these by name.
EXPECTED = (
    "__init__", "fit", "transform", "predict", "fit_transform", "predict_proba",
    "decision_function",
)  # fmt: skip

INIT_MISSPELT = Mistake(
    "init-misspelt",
    "Write `__init__`, with two underscores on each side. Python runs only a method with exactly "
    "that name when it makes the object.",
    needs_pair=True,
)
METHOD_MISSPELT = Mistake(
    "method-misspelt",
    "Give the method exactly that name. scikit-learn finds a method by its name.",
    needs_pair=True,
)
METHOD_MISPLACED = Mistake(
    "method-misplaced",
    "Every method starts one level inside its class. Indent each `def` by four spaces more than "
    "`class`, so that they all start in the same column.",
    needs_pair=True,
)
SELF_MISSING = Mistake(
    "self-missing",
    "Python passes the object itself to every method, as the first argument. Add `self` as the "
    "first parameter.",
    needs_pair=True,
)
MISTAKES = {m.name: m for m in (INIT_MISSPELT, METHOD_MISSPELT, METHOD_MISPLACED, SELF_MISSING)}


class Flaw(NamedTuple):
    mistake: Mistake
    method: ast.FunctionDef
    meant: str  # The method that the class lacks through it.
    sentence: str


def explain(inquiry: Inquiry) -> Explanation | None:
    failure = inquiry.failure
    if not inquiry.code or failure.ends_task:
        return None
    # A flaw is named only if what went wrong is about its class or its method.
    words = set(re.findall(r"\w+", failure.fault.text)) if failure.fault else set()
    returned = failure.answer.returned if failure.answer else None
    if isinstance(returned, dict) and returned.get("can_fit") is False:
        words = {"fit"}
    elif inquiry.fits_model and failure.answer and failure.answer.returned_none:
        words = {"predict"}
    outline = inquiry.model or {}
    for flaw in inquiry.code().probe(_flaws, "inspected").read(list) if words else ():
        name, owner, meant, sentence, location, code = map(str, flaw)
        if owner in words or (meant in words and owner in outline.get("steps", [owner])):
            finding = f"{failure.finding}\n{sentence}"
            told = replace(
                failure, finding=finding, mistake=MISTAKES[name], location=location, code=code
            )
            return Explanation(Evidence.IN_THE_SOURCE, told)
    return None


def _flaws(target: Any) -> list[list[str]]:
    """This is a probe."""
    found = []
    for file in state.shown_names:
        with contextlib.suppress(SyntaxError, ValueError):
            for owner, (mistake, method, meant, sentence) in _flaws_in(parsed(file)):
                place = faults.place(file, method.lineno, owner)
                line = linecache.getline(file, method.lineno).strip()
                found.append([mistake.name, owner, meant, sentence, place, line])
    return found


def _flaws_in(tree: ast.Module) -> Iterator[tuple[str, Flaw]]:
    for node in ast.walk(tree):
        block = node.body if isinstance(node, ast.Module | ast.FunctionDef) else []
        for place, owner in enumerate(block):
            if isinstance(owner, ast.ClassDef):
                yield from ((owner.name, flaw) for flaw in _flaws_of(owner, block[place + 1 :]))


def _flaws_of(owner: ast.ClassDef, below: list[ast.stmt]) -> Iterator[Flaw]:
    methods = [node for node in owner.body if isinstance(node, ast.FunctionDef)]
    lacking = [name for name in EXPECTED if name not in [method.name for method in methods]]
    of = f"In your class {owner.name},"
    for method in methods:
        name = method.name
        meant = "__init__" if re.fullmatch(r"_+in\w{0,3}_*", name) else nearest(name, lacking)
        if name not in EXPECTED and meant in lacking:
            mistake = INIT_MISSPELT if meant == "__init__" else METHOD_MISSPELT
            yield Flaw(mistake, method, meant, f"{of} `{name}` should be `{meant}`.")
        if name in EXPECTED and _first_parameter(method) not in ("self", "cls", "this", "s"):
            sentence = f"{of} the first parameter of `{name}` is not `self`."
            yield Flaw(SELF_MISSING, method, name, sentence)
        for inner in ast.walk(method):
            if isinstance(inner, ast.FunctionDef) and inner.name in lacking:
                sentence = f"{of} `{inner.name}` is indented inside `{name}`, so it is no method."
                yield Flaw(METHOD_MISPLACED, inner, inner.name, sentence)
    for later in below:
        if not (isinstance(later, ast.FunctionDef) and _first_parameter(later) == "self"):
            break
        sentence = f"`{later.name}` is not indented, so it is outside your class {owner.name}."
        yield Flaw(METHOD_MISPLACED, later, later.name, sentence)


def _first_parameter(function: ast.FunctionDef) -> str:
    if function.decorator_list:
        return "self"  # A static method has none.
    return next((parameter.arg for parameter in function.args.args), "")

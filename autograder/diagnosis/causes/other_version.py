"""A name or a setting that the installed library lacks, and that another version of it may have.

No list says which versions have what. Every such error counts, unless something shows that it
would happen on any version. Marking then gives no mark, and leaves the task to a person.
"""

import ast
import builtins
import contextlib
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from autograder.checks.mistakes import Mistake
from autograder.diagnosis.causes.cause import Cause
from autograder.diagnosis.causes.python_lines import Spot, parsed, spot_of
from autograder.worker.inside import state

NOT_IN_THIS_VERSION = Cause(
    "not-in-this-version",
    "{owner} has no {lacking} in the version that is installed here.",
    Mistake(
        "not-in-this-version",
        "Libraries add and remove names from one version to the next. Check the spelling. If it "
        "is right, look in the library's documentation for what to use in its place. If it is a "
        "setting, try the code without it.",
    ),
)

SAYS_IT_CHANGED = re.compile(r"was removed|deprecated")
UNKNOWN_KEYWORD = re.compile(
    r"(?:([\w.<>]+)\(\) )?got an unexpected keyword argument '(\w+)'|'(\w+)' is an invalid keyword"
)
UNKNOWN_PARAMETER = re.compile(
    r"Invalid parameter '(\w+)' for estimator (\w+)\(.*Valid parameters are: (.*)", re.DOTALL
)
UNKNOWN_VALUE = re.compile(r"The '(\w+)' parameter of (\w+) must be (.*)\. Got ('.*'|None) instead")


class Lack(NamedTuple):
    owner: str
    kind: str  # Such as "setting".
    name: str
    known: Iterable[str] = ()  # The names that the owner does have.


def facts_of(error: BaseException) -> dict[str, str]:
    """Return what is lacking and where, or nothing if no version would accept the code."""
    lack = _lack(error, spot_of(error.__traceback__))
    if not lack:
        return {}
    is_misspelt = any(_is_typing_error(lack.name, known) for known in lack.known)
    if is_misspelt and not SAYS_IT_CHANGED.search(str(error).replace("'deprecated'", "")):
        return {}
    return {"owner": lack.owner, "lacking": f"{lack.kind} `{lack.name}`"}


def _lack(error: BaseException, spot: Spot | None) -> Lack | None:
    text = str(error)
    if found := UNKNOWN_PARAMETER.search(text):
        is_library = found[2] not in _own_names() and "Pipeline" not in found[2]
        known = re.findall(r"\w+", found[3])
        return Lack(found[2], "setting", found[1], known) if is_library else None
    if found := UNKNOWN_VALUE.search(text):
        known = re.findall(r"'([^']+)'", found[3])
        return Lack(f"{found[2]}'s {found[1]}", "choice", found[4].strip("'"), known)
    if isinstance(error, ImportError):
        return _import(error)
    if spot and isinstance(error, AttributeError):
        return _attribute(error, spot)
    if spot and isinstance(error, TypeError) and (found := UNKNOWN_KEYWORD.search(text)):
        return _keyword(found[1] or "", found[2] or found[3], spot)
    if spot and type(error) is NameError and error.name and error.name not in _own_names():
        for node in ast.walk(parsed(spot.frame.f_code.co_filename)):
            match node:
                case ast.ImportFrom(str(module), [ast.alias("*")]) if _is_library(module):
                    return Lack(module, "name", error.name, spot.names)
    return None


def _import(error: ImportError) -> Lack | None:
    module, name = error.name or "", ""
    if isinstance(error, ModuleNotFoundError):
        module, _, name = module.rpartition(".")
    elif found := re.match(r"cannot import name '(\w+)'", str(error)):
        name = found[1]
    return _in_module(module, name) if name else None


def _in_module(module: str, name: str) -> Lack | None:
    if not _is_library(module):
        return None
    known = dir(sys.modules.get(module))
    # Libraries add and drop second spellings, such as NaN beside nan, and round_ beside round.
    is_alias = {name.lower().rstrip("_"), f"{name}_"} & set(known)
    return Lack(module, "name", name, () if is_alias else known)


def _attribute(error: AttributeError, spot: Spot) -> Lack | None:
    holder, name = error.obj, error.name or ""
    written = [node for node in spot.nodes if isinstance(node, ast.Attribute)]
    if not name and SAYS_IT_CHANGED.search(str(error)):
        # A library that raises the error itself may say only in words which name it was.
        for node in written:
            if re.search(rf"\b{node.attr}\b", str(error)):
                owner_name = getattr(_value_of(node.value, spot.names), "__name__", "The library")
                return Lack(owner_name, "name", node.attr)
    if not any(node.attr == name for node in written):
        return None
    if inspect.ismodule(holder):
        return _in_module(holder.__name__, name)
    kind = holder if isinstance(holder, type) else type(holder)
    # A class of the student's may use a private method that it inherits from a library's.
    is_inherited = name.startswith("_") and name not in _own_names()
    owners = kind.__mro__ if is_inherited else [kind]
    owner = next((one for one in owners if _is_library(one.__module__)), None)
    if not owner or (name in dir(kind) and not SAYS_IT_CHANGED.search(str(error))):
        return None
    is_unfitted = name.endswith("_") and not any(
        known.endswith("_") for known in getattr(holder, "__dict__", ())
    )
    is_wrong_kind = owner.__module__ == "numpy" and name in _names_of_containers()
    return None if is_unfitted or is_wrong_kind else Lack(owner.__name__, "name", name, dir(holder))


def _keyword(function: str, name: str, spot: Spot) -> Lack | None:
    """`function` is what the message calls it, which may be nothing."""
    calls = [
        node
        for node in spot.nodes
        if isinstance(node, ast.Call) and any(word.arg in (name, None) for word in node.keywords)
    ]
    owner = function.partition(".")[0]
    if not calls or owner in _own_names():
        return None
    called = _value_of(calls[0].func, spot.names)
    home = getattr(called, "__module__", None) or ""
    if home == "builtins" or home.startswith("autograder."):
        return None
    known: Iterable[str] = ()
    with contextlib.suppress(TypeError, ValueError):
        known = inspect.signature(called).parameters
    shown = function.removesuffix(".__init__") or ast.unparse(calls[0].func)
    return Lack(shown, "setting", name, known)


def _value_of(node: ast.expr, names: dict[str, Any]) -> Any:
    """Follow a dotted name. Anything else could only be found by running it."""
    if isinstance(node, ast.Attribute):
        return getattr(_value_of(node.value, names), node.attr, "")
    return (vars(builtins) | names).get(node.id, "") if isinstance(node, ast.Name) else ""


def _is_library(module: str) -> bool:
    top = module.partition(".")[0]
    if top in ("autograder", "builtins", "__main__") or top not in sys.modules:
        return False
    file = getattr(sys.modules[top], "__file__", None)
    return top in sys.stdlib_module_names or bool(file and file not in state.shown_names)


def _own_names() -> set[str]:
    """Return every name that the student's code defines or assigns."""
    names = set()
    for node in _own_nodes():
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case ast.Attribute(_, name, ast.Store()):
                names.add(name)
    return names


def _own_nodes() -> Iterator[ast.AST]:
    for file in state.shown_names:
        with contextlib.suppress(SyntaxError, ValueError):  # Data files are among them.
            yield from ast.walk(parsed(file))


def _names_of_containers() -> set[str]:
    """An array that is asked for one of these is the wrong kind of value, on any version."""
    import pandas
    from scipy import sparse

    kinds = (list, dict, str, pandas.DataFrame, pandas.Series, sparse.csr_matrix)
    return {name for kind in kinds for name in dir(kind)}


def _is_typing_error(written: str, known: str) -> bool:
    """Allow one wrong letter only: a library's new name is often like its old one."""
    a, b = (name.lower().replace("_", "") for name in (written, known))
    if a == b:
        return written != known
    if len(a) < 4:
        return False
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    is_swapped = a[:2] == b[:2][::-1] and a[2:] == b[2:]
    return is_swapped or a[1:] == b[1:] or a[1:] == b or a == b[1:]

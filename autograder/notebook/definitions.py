"""Pack an object from the running notebook, with all that it uses, for a worker."""

import functools
import hashlib
import io
import linecache
import marshal
import os
import sys
import types
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cloudpickle

from autograder.core.errors import UserError
from autograder.grading.submission import CODE_FOLDERS, Definition, Files, read_folder
from autograder.source import carrying_cell, reach, syntax

_CACHED_FUNCTION: Any = type(functools.cache(len))
_DEFINED = (types.FunctionType, type, _CACHED_FUNCTION)
_CLASS_BOOKKEEPING = ("__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl")


class UnsendableError(UserError):
    """The object uses something that exists only in the kernel, such as an open connection."""


class _Packer(cloudpickle.Pickler):
    """Notes the notebook's own functions, and copies the caches that pickle would only name."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.packed = io.BytesIO()
        super().__init__(self.packed)
        self.namespace = namespace
        self.functions: list[types.FunctionType] = []
        self.top_level: dict[str, Any] = {}  # The functions and classes met so far, by name.

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, _DEFINED) and item.__module__ == "__main__":
            _settle_annotations(item)
            if self.namespace.get(name := getattr(item, "__name__", "")) is item:
                self.top_level[name] = item
        if isinstance(item, types.FunctionType) and item.__globals__ is self.namespace:
            self.functions.append(item)
        elif isinstance(item, types.CodeType):
            # cloudpickle drops the file name, by which a worker knows the student's lines.
            return marshal.loads, (marshal.dumps(item),)
        elif type(item) is _CACHED_FUNCTION and item.__module__ == "__main__":
            return _cached, (item.__wrapped__, item.cache_parameters())
        elif isinstance(item, functools.cached_property):
            return functools.cached_property, (item.func,), {"attrname": item.attrname}
        return super().reducer_override(item)


class _Digester(_Packer):
    """Packs for a hash alone, without what differs from one run of a cell to the next."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, types.CodeType):
            names = (item.co_names, item.co_varnames, item.co_freevars, item.co_argcount)
            return tuple, ((item.co_code, item.co_consts, item.co_exceptiontable, names),)
        if isinstance(item, type) and item.__module__ == "__main__":
            own = {n: v for n, v in vars(item).items() if n not in _CLASS_BOOKKEEPING}
            return tuple, ((item.__name__, item.__bases__),), own
        return super().reducer_override(item)


def fingerprint_of(name: str, namespace: dict[str, Any]) -> str:
    """Return a hash of the object called `name`, with the code and the values that it uses."""
    digester = _Digester(namespace)
    digester.dump((namespace[name], _helpers(namespace)))
    return hashlib.sha256(digester.packed.getvalue()).hexdigest()


def _settle_annotations(item: Any) -> None:
    """From Python 3.14 they are evaluated when read, and may name what was never imported."""
    if sys.version_info >= (3, 14):
        import annotationlib

        try:
            annotationlib.get_annotations(item)
        except Exception:
            as_text = annotationlib.get_annotations(item, format=annotationlib.Format.STRING)
            item.__annotations__ = as_text


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def definition_of(name: str, namespace: dict[str, Any], others: Iterable[str] = ()) -> Definition:
    """Pack the object called `name`, and those of `others` that are defined."""
    if name not in namespace:
        return Definition(None, {})
    packer = _Packer(namespace)
    answers = {own: namespace[own] for own in (name, *others) if own in namespace}
    try:
        # Packing the answers fills `top_level`, before its own turn comes.
        packer.dump((answers, packer.top_level))
    except Exception as error:
        culprit = _unsendable_variable(packer.functions, namespace) or "something"
        raise UnsendableError(
            f"{name} uses {culprit} that cannot be copied to the process that grades it "
            f"({error}). Create it inside the function, or do without it."
        ) from None
    files = {function.__code__.co_filename for function in packer.functions}
    sources = {file: "".join(linecache.getlines(file)) for file in files}
    # Its imports tell the worker which libraries to load before the clock starts.
    history = _history(namespace)
    return Definition(
        packer.packed.getvalue(), sources | {"<history>": history}, _helpers(namespace)
    )


def _history(namespace: dict[str, Any]) -> str:
    return "\n".join(map(carrying_cell.own_code, namespace.get("_ih", [])))


def _helpers(namespace: dict[str, Any]) -> dict[str, bytes]:
    """Return the files beside the notebook that it imports or names, and all that those need."""
    here, history = Path.cwd(), _history(namespace)
    names = {name.partition(".")[0] for name in syntax.imported_names(history)} - {"autograder"}
    is_imported = ((here / f"{n}.py").is_file() or any(here.glob(f"{n}/*.py")) for n in names)
    folders = [here, here.parent] if here.name in CODE_FOLDERS else [here]
    is_named = (os.path.exists(f / name) for name in reach.quoted_names(history) for f in folders)
    if not (any(is_imported) or any(is_named)):
        return {}
    work = read_folder(here, cells=history)
    own = {path: code for path, code in work.files.items() if not path.startswith("autograder/")}
    return Files(".", own).beside_notebook(history)


def _unsendable_variable(functions: list[types.FunctionType], namespace: dict[str, Any]) -> str:
    # The last function reached is the nearest to the trouble.
    for function in reversed(functions):
        for name in syntax.names_in(function.__code__):
            if name in namespace and not isinstance(namespace[name], types.FunctionType | type):
                try:
                    _Packer(namespace).dump(namespace[name])
                except Exception:
                    return f"`{name}`, a variable"
    return ""

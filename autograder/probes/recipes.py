"""A model that is made only of library parts with plain settings, as plain data.

A recipe comes from beside the student's code, so it may be false. It is only ever followed, and
what is judged is the model that it makes.
"""

import importlib
import json
from typing import Any

import numpy as np
import sklearn
from sklearn.base import BaseEstimator

from autograder.probes.models import Build
from autograder.worker.inside import randomness, student_objects

CONTAINERS = {"list": list, "tuple": tuple}


class NotPlainError(Exception):
    pass


def recipe_of(build: Build) -> str | None:
    """Return a recipe whose model behaves as this one does, if there is one. A probe."""
    randomness.reseed()
    before, met = randomness.position(), list[Any]()
    try:
        # A function that hands out one object, or a different model each time, has no recipe.
        first, second = _described(build(), met), _described(build(), met)
        settings = _described(sklearn.get_config(), met)
    except NotPlainError:
        return None
    # Nor has one that seeds or draws random numbers, which would change the fit.
    if json.dumps(first) != json.dumps(second) or randomness.position() != before:
        return None
    return json.dumps([first, settings])


def follow(recipe: str) -> Any:
    model, settings = json.loads(recipe)
    sklearn.set_config(**_made(settings))
    return _made(model)


def _described(value: Any, met: list[Any]) -> Any:
    """`met` collects the models on the way."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind in CONTAINERS.values():
        return [kind.__name__, [_described(item, met) for item in value]]
    if kind is dict:
        return ["dict", [_described(pair, met) for pair in value.items()]]
    if kind is type and value.__module__ == "numpy" and issubclass(value, np.number):
        return ["number type", np.dtype(value).name]
    if any(value is other for other in met) or not _is_as_the_library_makes_it(value):
        raise NotPlainError
    met.append(value)
    return ["model", kind.__module__, kind.__name__, _described(value.get_params(deep=False), met)]


def _is_as_the_library_makes_it(model: Any) -> bool:
    kind = type(model)
    if not isinstance(model, BaseEstimator) or student_objects.functions_in(kind):
        return False
    if kind is not _library_class(kind.__module__, kind.__name__):
        return False
    # A fit, `set_output` and a replaced method all leave something that a new model lacks.
    own, fresh = vars(model), vars(kind(**model.get_params(deep=False)))
    return own.keys() == fresh.keys() and all(
        own[name] is fresh[name] or repr(own[name]) == repr(fresh[name]) for name in own
    )


def _library_class(module: str, name: str) -> type | None:
    if not module.startswith("sklearn."):
        return None
    kind = getattr(importlib.import_module(module), name, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseEstimator) else None


def _made(described: Any) -> Any:
    match described:
        case ["model", module, name, settings] if kind := _library_class(module, name):
            return kind(**_made(settings))
        case ["number type", name]:
            return np.dtype(name).type
        case ["dict", pairs]:
            return dict(map(_made, pairs))
        case [container, items] if container in CONTAINERS:
            return CONTAINERS[container](map(_made, items))
        case list() | dict():
            raise NotPlainError
    return described

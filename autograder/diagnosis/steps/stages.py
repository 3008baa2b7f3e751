"""The stages of a student's model: what each was given, and what it gave."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from autograder.checks.display import listed
from autograder.core.steps import Step
from autograder.core.wording import counted
from autograder.diagnosis.steps.brief import brief
from autograder.worker.inside import model_parts, randomness
from autograder.worker.inside.model_parts import is_a, name_of

MAX_ROWS = 500
MAX_NAMED = 4


class _NoOutputError(Exception):
    """A stage gave nothing that the next could take."""


def walk(build: Any, X: Any, y: Any) -> list[dict[str, Any]]:
    """Fit a model's stages one by one, on its first training rows. This is a probe."""
    randomness.reseed()
    rows = f"The first {MAX_ROWS} training rows" if len(X) > MAX_ROWS else "The training rows"
    X, y = X[:MAX_ROWS], None if y is None else y[:MAX_ROWS]
    steps = [Step(rows, described(X))]
    try:
        if model_parts.is_container(model := build()):
            _run(model, X, y, steps, 0)
    except _NoOutputError:
        pass
    except (AttributeError, LookupError, TypeError, ValueError):
        return []  # It is put together wrongly, which the exception's own cause explains.
    return list(map(asdict, steps)) if steps[1:] else []


def _run(stage: Any, X: Any, y: Any, steps: list[Step], depth: int) -> Any:
    if stage is None or isinstance(stage, str):
        return X
    if is_a(stage, "BaseSearchCV"):
        return _run(stage.estimator, X, y, steps, depth)
    if is_a(stage, "Pipeline"):
        for _, inner in stage.steps:
            X = _run(inner, X, y, steps, depth)
        return X
    for words, branch, part in _branches(stage, X):
        steps.append(Step(words, described(part), depth + 1))
        _run(branch, part, y, steps, depth + 2)
    if not hasattr(stage, "transform"):
        said = "learns from that" if hasattr(stage, "predict") else "has no transform method"
        steps.append(Step(_name(stage), said, depth))
        raise _NoOutputError
    try:
        if hasattr(stage, "fit_transform"):
            output = stage.fit_transform(X, y)
        else:
            output = stage.fit(X, y).transform(X)
    except Exception as error:
        steps.append(Step(_name(stage), f"raised {type(error).__name__}", depth))
        raise _NoOutputError from None
    steps.append(Step(_name(stage), f"gave {described(output)}", depth))
    return output


def _branches(stage: Any, X: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yield the branches that work side by side, each with its words and what it is given."""
    for name, branch in stage.transformer_list if is_a(stage, "FeatureUnion") else ():
        yield f'The branch "{name}" takes all of that', branch, X
    has_columns = is_a(stage, "ColumnTransformer") and hasattr(X, "columns")
    for name, branch, chosen in stage.transformers if has_columns else ():
        chosen = chosen(X) if callable(chosen) else chosen
        names = np.ravel(chosen).tolist()
        if not isinstance(branch, str) and names and set(names) <= set(X.columns):
            yield f'The branch "{name}" takes {listed(list(map(str, names)))}', branch, X[chosen]


def _name(stage: Any) -> str:
    function = getattr(stage, "func", None) if is_a(stage, "FunctionTransformer") else None
    name = getattr(function, "__name__", "<")
    return name_of(stage) if name.startswith("<") else f"{name_of(stage)}({name})"


def described(data: Any) -> str:
    """Give the shape and the kind of the values, the gaps, and the columns that never vary."""
    if len(getattr(data, "shape", ())) != 2:
        return _described_items(data)
    rows, width = data.shape
    facts = [f"{counted(rows, 'row')} and {counted(width, 'column')}"]
    if not (rows and (columns := model_parts.columns_of(data))):
        return facts[0]
    gaps = {name: model_parts.gaps_in(column) for name, column in columns.items()}
    known = {name: column[~gaps[name]] for name, column in columns.items()}
    kinds = {_kind(column[0]) for column in known.values() if len(column)}
    facts[0] += f" of {listed(sorted(kinds) or ['gaps'])}"
    if kinds == {"numbers"}:
        numbers = np.concatenate(list(known.values()))
        facts[0] += f" from {brief(numbers.min())} to {brief(numbers.max())}"
    if gappy := [name for name in gaps if gaps[name].any()]:
        missing = sum(int(gaps[name].sum()) for name in gappy)
        facts.append(f"{counted(missing, 'gap')}{_in(gappy)}")
    still = [name for name, column in known.items() if not _varies(column)]
    if still and rows > 1:
        verb = "never varies" if len(still) == 1 else "never vary"
        varying = [name for name in columns if name not in still]
        only = f": only column {varying[0]} does" if len(varying) == 1 and width > 2 else ""
        facts.append(f"{counted(len(still), 'column')} {verb}{only or _in(still, ':')}")
    return "; ".join(facts)


def _described_items(data: Any) -> str:
    if isinstance(data, str | bytes | dict) or not hasattr(data, "__len__") or not len(data):
        return brief(data)
    first = next(iter(data))
    return f"{counted(len(data), 'item')} of type {name_of(first)}, such as {brief(first)}"


def _kind(value: Any) -> str:
    if isinstance(value, int | float | np.number | np.bool_):
        return "numbers"
    return "text" if isinstance(value, str) else f"{name_of(value)} objects"


def _varies(column: np.ndarray) -> bool:
    if column.dtype == object:
        return len(set(map(brief, column))) > 1
    return bool((column != column[:1]).any())


def _in(names: list[Any], word: str = " in") -> str:
    is_named = len(names) <= MAX_NAMED and all(isinstance(name, str) for name in names)
    return f"{word} {listed(names)}" if is_named else ""

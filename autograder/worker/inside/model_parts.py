"""The parts of a student's model, and where the columns that reach a part come from."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.worker.inside import student_objects

MAX_DEPTH = 8


def name_of(step: Any) -> str:
    return step.__name__ if isinstance(step, type) else type(step).__name__


def is_a(step: Any, *kinds: str) -> bool:
    """Like isinstance, by the classes' names, so that no library has to be imported."""
    return any(kind.__name__ in kinds for kind in type(step).__mro__)


def is_own(step: Any) -> bool:
    """Say whether the student wrote this step's class."""
    return bool(student_objects.functions_in(type(step)))


def is_container(step: Any) -> bool:
    return is_a(step, "Pipeline", "ColumnTransformer", "FeatureUnion", "BaseSearchCV")


def parts_of(model: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield a model and the steps inside it, in order, each with its prefix for set_params."""
    yield prefix, model
    if isinstance(model, type) or prefix.count("__") > MAX_DEPTH:
        return
    settings = getattr(model, "__dict__", {})
    for listed in ("steps", "transformers", "transformer_list"):
        entries = settings.get(listed)
        for entry in entries if isinstance(entries, list | tuple) else ():
            if isinstance(entry, tuple | list) and len(entry) > 1 and hasattr(entry[1], "fit"):
                yield from parts_of(entry[1], f"{prefix}{entry[0]}__")
    for single in ("remainder", "estimator"):
        if hasattr(settings.get(single), "fit") and not is_a(model, "BaseForest"):
            yield from parts_of(settings[single], f"{prefix}{single}__")


def unwrapped(model: Any) -> tuple[list[Any], Any]:
    """Return the transformers and the last step, looking through pipelines and fitted searches."""
    if is_a(model, "Pipeline"):
        *first, last = (step for _, step in model.steps)
        inner, last = unwrapped(last)
        return [step for step in first if hasattr(step, "transform")] + inner, last
    return unwrapped(model.best_estimator_) if hasattr(model, "best_estimator_") else ([], model)


def route_of(model: Any, column: str) -> list[str]:
    """Return the steps of a ColumnTransformer's branch that has this column, but no imputer."""
    routes = [
        [name_of(step) for _, step in parts_of(branch) if not is_container(step)]
        for _, part in parts_of(model)
        if is_a(part, "ColumnTransformer")
        for _, branch, chosen in part.transformers
        if hasattr(branch, "fit") and not callable(chosen) and column in np.ravel(chosen).tolist()
    ]
    return next((route for route in routes if "Imputer" not in "".join(route)), [])


def columns_of(table: Any) -> dict[Any, np.ndarray]:
    """Return each column of a frame by its name, and of an array by its number."""
    if hasattr(table, "columns"):
        return {name: column.to_numpy() for name, column in table.items()}
    if hasattr(table, "iloc"):
        return {table.name: table.to_numpy()}
    if len(getattr(table, "shape", ())) != 2 or np.prod(table.shape, dtype=float) > 2e7:
        return {}
    return dict(enumerate((table.toarray() if hasattr(table, "toarray") else np.asarray(table)).T))


def gaps_in(column: np.ndarray) -> np.ndarray:
    if column.dtype == object:
        return np.array([cell is None or str(cell) in ("nan", "<NA>") for cell in column])
    return np.asarray(column != column)


def origin_of(column: np.ndarray, raw: Any) -> str | None:
    """Return the column of the raw frame that this one is, if its gaps were filled or not."""
    for name, source in columns_of(raw).items() if hasattr(raw, "columns") else ():
        if len(source) != len(column):
            return None
        known = ~(gaps_in(source) | gaps_in(column))
        if known.any() and _goes_with(source[known], column[known]):
            return str(name)
    return None


def _goes_with(source: np.ndarray, column: np.ndarray) -> bool:
    if (source.astype(object) == column.astype(object)).all():
        return True
    try:
        # Shifting and scaling leave a column recognisable.
        return bool(np.corrcoef(source.astype(float), column.astype(float))[0, 1] > 0.9999)
    except (TypeError, ValueError):
        return False

"""Using a student's vectorizer, and their fitted filter."""

from typing import Any

from autograder.probes.models import Build, last_fitted

_kept: list[Any] = []


def keep_filter(build: Build) -> None:
    _kept[:] = [last_fitted()]


def ask_kept_filter(build: Build, messages: list[bytes]) -> Any:
    return _kept.pop().predict(messages)


def vectorize(
    vectorizer: type, size: int | None, fitted_on: list, batches: list, earlier: list | None = None
) -> dict[str, Any]:
    model = vectorizer() if size is None else vectorizer(size)
    if earlier:
        model.fit(earlier)
    returns_self = model.fit(fitted_on) is model
    return {"returns_self": returns_self, "matrices": [model.transform(batch) for batch in batches]}


def apply_to_each(function: Any, items: list) -> list:
    return [function(item) for item in items]

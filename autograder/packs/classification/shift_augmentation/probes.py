"""Seeing what a student's `augment` is called on."""

from collections.abc import Callable
from typing import Any

from autograder.probes import apply, record


def watching_augment(function: Callable[..., Any], **arguments: Any) -> Any:
    """Call `function`. This only helps to name a mistake: an answer need not use `augment`."""
    namespace = getattr(function, "__globals__", {})
    augment = namespace.get("augment")
    if augment is None:
        return apply(function, **arguments)

    def recording(*given: Any, **named: Any) -> Any:
        record(augmented=len(given[0]) if given and hasattr(given[0], "__len__") else 0)
        return augment(*given, **named)

    namespace["augment"] = recording
    try:
        return apply(function, **arguments)
    finally:
        namespace["augment"] = augment


def train_neighbours(train: Callable[..., Any], X: Any, y: Any, settings: dict[str, Any]) -> Any:
    from sklearn.neighbors import KNeighborsClassifier

    return apply(train, model=KNeighborsClassifier(**settings), X=X, y=y)

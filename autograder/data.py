"""Data for your own experiments: `data_file`, and the loaders that the course's packs declare.

While your code is being graded these still work, but they keep the test labels back.
"""

import functools
import io
from collections.abc import Callable
from typing import Any

from autograder.worker.inside import state


def data_file(module: str, name: str) -> io.BytesIO:
    """Return a file from an exercise's data folder, ready for a reader such as pd.read_csv."""
    if not state.ask_for_data:
        from autograder.course import settings

        settings.require_known(module)
    return io.BytesIO(_load("data_file", module, name))


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return ["data_file", *_declared()]
    if name.startswith("_") or name not in _declared():
        raise AttributeError(f"autograder.data has no {name}. It has: {', '.join(__dir__())}.")
    return _loader(name)


def __dir__() -> list[str]:
    return ["data_file", *_declared()]


def _declared() -> list[str]:
    if state.ask_for_data:
        return state.loaders
    return list(_here().declared())


def _here() -> Any:
    """Return the loaders for use outside a worker, once the student's course is known."""
    from autograder.checks import loaders
    from autograder.course import settings

    settings.handed_out_course()
    return loaders


@functools.cache
def _loader(name: str) -> Callable[..., Any]:
    def load(*arguments: Any, **options: Any) -> Any:
        return _load(name, *arguments, **options)

    if not state.ask_for_data:
        functools.update_wrapper(load, _here().find(name))
    # A notebook's answer is sent to a worker, which finds the loader again by this name.
    load.__module__, load.__name__, load.__qualname__ = __name__, name, name
    return load


def _load(name: str, /, *arguments: Any, **options: Any) -> Any:
    if state.ask_for_data:
        return state.ask_for_data(name, arguments, options)
    return _here().find(name)(*arguments, **options)

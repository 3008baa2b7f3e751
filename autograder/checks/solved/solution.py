"""Running an author's solution on inputs from a seed. No copy for students holds a solution."""

import contextlib
import copy
import dis
import inspect
import io
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from autograder.checks.display import show_call
from autograder.checks.rule import rule
from autograder.checks.solved.stored_values import revived, stored
from autograder.core.errors import PackError
from autograder.worker.inside.snapshot import snapshot

DRAWS = 40
DECLARATION = "__declared__"  # Where `@task` and `@model` note their arguments.

Inputs = dict[str, Any]
# Has "returned" or "raised", and "left" with each argument that the call has changed.
Outcome = dict[str, Any]


def run_source(text: str, path: Path, folder: Path) -> dict[str, Any]:
    """Return the names that an exercise's code defines. It may read files in `folder`."""
    names: dict[str, Any] = {"__name__": "exercise", "__file__": str(folder / path.name)}
    with _running_in(folder):
        exec(compile(text, str(path), "exec"), names)
    return names


@contextlib.contextmanager
def _running_in(folder: Path) -> Iterator[None]:
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        yield


def drawn_calls(function: Callable[..., Any], seed: int, count: int = DRAWS) -> list[Inputs]:
    source = getattr(function, DECLARATION).inputs
    folder = Path(inspect.unwrap(function).__globals__["__file__"]).parent
    with _running_in(folder):
        if callable(source):
            calls = [_one_draw(source, seed, number) for number in range(count)]
        elif hasattr(source, "example"):
            from autograder.checks import drawn_inputs

            calls = list(drawn_inputs.draw(rule("", inputs=source, draws=count)(print), seed))
        else:
            calls = []
    return [as_inputs(function, call) for call in calls]


def _one_draw(generator: Callable[..., Any], seed: int, number: int) -> Any:
    rng = np.random.default_rng([abs(seed), number])
    # An author may well use `random` or `np.random` in place of the generator that is handed in.
    random.seed(f"{seed} {number}")
    np.random.seed(rng.spawn(1)[0].integers(2**32))
    return generator(rng)


def as_inputs(function: Callable[..., Any], call: Any) -> Inputs:
    """Read a call: a dict of arguments by name, a tuple of them in order, or the only one."""
    signature = inspect.signature(function)
    ways: list[tuple[Any, Any]] = [((), call)] if isinstance(call, dict) else []
    ways += [(call, {})] if isinstance(call, tuple) else []
    ways += [((call,), {}), *([(call, {})] if isinstance(call, list) else [])]
    for ordered, named in ways:
        with contextlib.suppress(TypeError):
            return revived(stored(dict(signature.bind(*ordered, **named).arguments)))
    example = ", ".join(f"{name}=..." for name in signature.parameters)
    raise PackError(
        f"{call!r:.200} does not fit its parameters. Give each call as dict({example})."
    )


def outcome_of(function: Callable[..., Any], inputs: Inputs) -> Outcome:
    """An exception is an outcome if the code has a `raise` for it, and else a crash."""
    given = copy.deepcopy(inputs)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            outcome = {"returned": revived(stored(function(**given)))}
    except PackError:
        raise
    except Exception as error:
        if not _is_meant(error, function):
            cause = f"{type(error).__name__}: {error}"
            raise PackError(
                f"{show_call(function.__name__, inputs)} crashed with {cause}. Mend it, or "
                "keep such calls out of its inputs."
            ) from error
        outcome = {"raised": type(error).__name__}
    left = {name: now for name, now in given.items() if snapshot(now) != snapshot(inputs[name])}
    return outcome | {"left": left}


def _is_meant(error: Exception, function: Callable[..., Any]) -> bool:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or trace.tb_frame.f_globals is not inspect.unwrap(function).__globals__:
        return False
    is_raise = trace.tb_frame.f_code.co_code[trace.tb_lasti] == dis.opmap["RAISE_VARARGS"]
    return is_raise and not isinstance(error, AssertionError)


def case_of(function: Callable[..., Any], inputs: Inputs) -> dict[str, Any]:
    """Return all that a rule needs to know of one call."""
    mistaken = getattr(function, DECLARATION).mistakes.values()
    wrong = [_wrong_outcome(one, inputs) for one in mistaken]
    return {"inputs": inputs, "right": outcome_of(function, inputs), "wrong": wrong}


def _wrong_outcome(function: Callable[..., Any], inputs: Inputs) -> Outcome:
    """Its parameters may have other names, and it may well crash."""
    names = inspect.signature(function).parameters
    renamed = inputs if inputs.keys() <= names.keys() else zip(names, inputs.values(), strict=False)
    try:
        return outcome_of(function, dict(renamed))
    except PackError:
        return {}

"""From one `@task` to its public calls, with what the solution gives for each."""

import ast
import contextlib
import doctest
import inspect
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from autograder.authoring.declaring import FunctionTask
from autograder.authoring.prepared import Prepared
from autograder.checks import values
from autograder.checks.display import listed, show, show_call
from autograder.checks.solved import comparing, questions, rules, solution
from autograder.checks.solved.solution import DECLARATION, Inputs
from autograder.checks.solved.stored_values import stored
from autograder.core.errors import PackError
from autograder.course.settings import PUBLIC_SEED
from autograder.worker import wire

# Only to find a rare crash now, and not in the middle of marking.
TRIAL_SEED, TRIAL_DRAWS = 1, 200
MAX_BYTES = 5_000_000
MAX_INNER_CALLS = 200
MAX_RULE = 500

Function = Callable[..., Any]


def public_calls(function: Function) -> list[Inputs]:
    declared: FunctionTask = getattr(function, DECLARATION)
    parameters = inspect.signature(function).parameters.values()
    if any(one.kind not in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY) for one in parameters):
        raise PackError("give it plain parameters, with no *args, **kwargs or /.")
    if not parameters:
        return [{}]
    source = declared.inputs
    is_list = isinstance(source, list | tuple)
    if not (source is None or is_list or callable(source) or hasattr(source, "example")):
        raise PackError("`inputs` is a function of rng, a Hypothesis strategy, or a list of calls.")
    fixed = [solution.as_inputs(function, call) for call in (source if is_list else ())]
    calls = [*_examples(function), *fixed, *solution.drawn_calls(function, PUBLIC_SEED)]
    if not calls:
        example = ", ".join(f"{one.name}=..." for one in parameters)
        raise PackError(f"say what to call it with, as in inputs=lambda rng: dict({example}).")
    return list({rules.key_of(inputs): inputs for inputs in calls}.values())


@contextlib.contextmanager
def recording(functions: list[Function]) -> Iterator[dict[str, list[Inputs]]]:
    """Within the block, note each call of these that the exercise's own code makes."""
    calls: dict[str, list[Inputs]] = {function.__name__: [] for function in functions}

    def recorder(function: Function) -> Function:
        def record(*ordered: Any, **named: Any) -> Any:
            with contextlib.suppress(PackError, TypeError):
                given = inspect.signature(function).bind(*ordered, **named).arguments
                if not any(isinstance(value, Iterator) for value in given.values()):
                    calls[function.__name__].append(solution.as_inputs(function, dict(given)))
            return function(*ordered, **named)

        return record

    for function in functions:
        inspect.unwrap(function).__globals__[function.__name__] = recorder(function)
    try:
        yield calls
    finally:
        for function in functions:
            inspect.unwrap(function).__globals__[function.__name__] = function


def _examples(function: Function) -> list[Inputs]:
    """Return the calls in the docstring, once their results are known to be true."""
    found, names = [], None
    for example in doctest.DocTestParser().get_examples(inspect.getdoc(function) or ""):
        with recording([function]) as calls, contextlib.redirect_stdout(io.StringIO()):
            names = names or dict(inspect.unwrap(function).__globals__)
            names[function.__name__] = inspect.unwrap(function).__globals__[function.__name__]
            _run_example(example, names)
        found += calls[function.__name__][:1]
    return found


def _run_example(example: doctest.Example, names: dict[str, Any]) -> None:
    code = example.source.strip()
    try:
        if not isinstance(ast.parse(code).body[0], ast.Expr):
            return exec(code, names)
        result = eval(code, names)
    except Exception as error:
        if example.exc_msg:
            return None
        raise PackError(f"its example `{code}` ends in {type(error).__name__}: {error}") from None
    with contextlib.suppress(SyntaxError, ValueError):  # Only a literal can be compared.
        written = ast.literal_eval(example.want.strip())
        if not is_alike(result, written, tolerance=0.01):
            raise PackError(
                f"its example says that `{code}` gives {show(written)}, but the solution gives "
                f"{show(result)}. Mend one of them."
            )
    return None


def is_alike(value: Any, like: Any, tolerance: float = 0.0) -> bool:
    expected = comparing.expected_form(like)
    with contextlib.suppress(values.WrongFormError):
        got = comparing.read_like(wire.decode(wire.encode(value)), like)
        return values.same(got, expected, max(tolerance, comparing.tolerance_for(expected)))
    return False


def prepare(function: Function, calls: list[Inputs], inner: list[Inputs], compare: str) -> Prepared:
    """`inner` are the calls that other tasks' solutions make, and `compare` an expression."""
    declared: FunctionTask = getattr(function, DECLARATION)
    name = function.__name__
    public = [solution.case_of(function, inputs) for inputs in calls]
    others = solution.drawn_calls(function, TRIAL_SEED, TRIAL_DRAWS)
    others += [solution.as_inputs(function, call) for call in declared.hidden]
    tried = public + [
        {"inputs": one, "right": solution.outcome_of(function, one)} for one in others
    ]
    outcomes = [case["right"] for case in tried]
    may_change = sorted({argument for outcome in outcomes for argument in outcome["left"]})
    in_place = all(outcome.get("returned") is None for outcome in outcomes)
    if in_place and not may_change:
        raise PackError("its solution never returns anything. Add `return` before its result.")
    _check_comparison(declared, name, tried)
    if calls == [{}] and not declared.compare and "returned" in (right := public[0]["right"]):
        right["sealed"] = questions.sealed(right["returned"])
        right["returned"] = questions.blanked(right["returned"])
    known = {
        "format": rules.FORMAT,
        "rule": _as_rule(inspect.getdoc(function) or ""),
        "may_change": may_change,
        "in_place": in_place,
        "public": stored(public),
        "inner": stored(
            [solution.case_of(function, one) for one in inner[:MAX_INNER_CALLS] if one]
        ),
    }
    if len(content := json.dumps(known).encode()) > MAX_BYTES:
        raise PackError(f"its calls take more than {MAX_BYTES:,} bytes. Make the inputs smaller.")
    mistakes = "".join(_as_code(name, *pair) for pair in enumerate(declared.mistakes.items(), 1))
    allowed = listed([f"`{argument}`" for argument in may_change])
    return Prepared(
        "from autograder.checks import Mistake\n"
        "from autograder.checks.solved.rules import rules_for as rules_like_solution\n"
        f"rule_of_{name}, hidden_rule_of_{name} = "
        f"rules_like_solution(__file__, {name!r}, {compare}, [{mistakes}])",
        {f"data/{name}.json": content},
        statement=f"You may change {allowed}." if allowed and not in_place else "",
        for_author=_warning(tried, has_more=bool(others)),
    )


def _as_rule(statement: str) -> str:
    """Any sentence may be the one that was broken, so a statement is quoted whole or not at all."""
    paragraphs = (part.split(">>>")[0] for part in statement.split("\n\n"))
    text = " ".join(" ".join(paragraphs).split())
    return text if len(text) <= MAX_RULE else ""


def _check_comparison(declared: FunctionTask, name: str, cases: list[dict[str, Any]]) -> None:
    for case in cases if declared.compare else ():
        if declared.compare and "returned" in case["right"]:
            expected = case["right"]["returned"]
            got = wire.decode(wire.encode(expected))
            if not rules.accepts(declared.compare, got, expected, case["inputs"]):
                raise PackError(
                    f"`compare` refuses the solution's own result for "
                    f"{show_call(name, case['inputs'])}. It is called as compare(got, expected), "
                    "with any of the task's arguments that it names after those."
                )


def _as_code(task: str, number: int, mistake: tuple[str, Function]) -> str:
    advice, function = mistake
    if not (isinstance(advice, str) and callable(function)):
        raise PackError('write mistakes={"The advice.": a_function_with_that_mistake}.')
    own = re.sub(r"[\W_]+", "-", function.__name__).strip("-")
    name = f"{task.replace('_', '-')}-{number}" if own == "lambda" else own
    return f'Mistake("{name}", {advice!r}, declared_in=""), '


def _warning(cases: list[dict[str, Any]], has_more: bool) -> str:
    if not cases[0]["inputs"]:
        return ""
    if len({json.dumps(stored(case["right"])) for case in cases}) == 1:
        return "It gives one result on all of its inputs, so a constant would pass."
    if not has_more:
        return (
            "It is marked only on calls that students can see, so they could copy the "
            "results. Add `hidden`, or make `inputs` a function of rng."
        )
    return ""

"""Recording each statement of the student's as it runs, with the values that it changed."""

import ast
import inspect
import linecache
import sys
import time
import traceback
import types
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from autograder.core.steps import Listing, Step
from autograder.diagnosis.steps import branches, folding
from autograder.diagnosis.steps.brief import (
    brief,
    digits_shown,
    outward_state,
    shortened,
    with_kind,
)
from autograder.diagnosis.steps.folding import RanLine, Repeat, Rounds
from autograder.diagnosis.steps.statements import (
    DEFINITIONS,
    LOOPS,
    MISSING,
    TracedStatement,
    statements_of,
    value_of,
)
from autograder.diagnosis.steps.task_calls import Recorder
from autograder.worker import wire
from autograder.worker.inside import calling, faults, state

# After this many, only the first rounds of a loop are recorded, and after twice as many nothing.
MAX_RECORDS = 3000
FIRST_ROUNDS = 3
MAX_EVENTS = 300_000
MAX_VALUES = 6  # On one line.
UNEVENTFUL = (ast.Import, ast.ImportFrom, ast.Try, ast.With, ast.Global, ast.Nonlocal, *DEFINITIONS)


class Stopped(BaseException):
    """Ends a call that would not end by itself."""


def watch(
    target: Any,
    probe: Callable[..., Any] | None,
    arguments: dict[str, Any],
    parameters: dict[str, list[str]],
    corrections: dict[str, Any],
    with_lines: bool,
    digits: int,
    seconds: float | None,
) -> dict[str, Any]:
    """Repeat a call, and stop it after `seconds`. This is a probe."""
    digits_shown.set(digits)
    recorder = Recorder(parameters, corrections, arguments)
    tracer = Tracer(recorder, seconds)
    recorder.install(target)
    returned, error, usual = None, None, sys.gettrace()
    # Python 3.12 reports instructions only if some frame asked for them before tracing began.
    sys._getframe().f_trace_opcodes = True
    sys.settrace(tracer.on_call if with_lines else None)
    try:
        # Encoding runs generators.
        returned = wire.encode(calling.invoke(target, probe, arguments))
    except BaseException as raised:
        error = raised
    finally:
        sys.settrace(usual)
        recorder.remove()
    if tracer.own_error:
        raise tracer.own_error
    records = tracer.in_endless_loop if isinstance(error, Stopped) else tracer.records
    crash = tracer.lines_that_raised(error) if isinstance(error, Exception) else []
    return {
        "returned": returned,
        "raised": type(error).__name__ if error else "",
        "all": list(map(asdict, folding.all_steps(records))),
        "few": list(map(asdict, folding.few_steps([r for r in records if r not in tracer.start]))),
        "crash": [(place, asdict(step)) for place, step in crash],
        "listings": list(map(asdict, tracer.listings.values())),
        "calls": list(recorder.calls.values()),
        "complete": recorder.watched if recorder.is_complete else [],
        "broken": recorder.broken[1] if recorder.broken and recorder.broken[0] is error else None,
    }


class Tracer:
    def __init__(self, recorder: Recorder, seconds: float | None) -> None:
        self.recorder, self.seconds, self.began = recorder, seconds, time.monotonic()
        self.records: list[RanLine] = []
        self.start: list[RanLine] = []  # The arguments of a plain call, which the finding shows.
        self.in_endless_loop: list[RanLine] = []
        self.listings: dict[ast.AST, Listing] = {}
        self.stack: list[Activation] = []
        self.own_error: Exception | None = None
        self._statements: dict[str, dict[int, TracedStatement]] = {}
        self._outermost_calls: dict[Any, Repeat] = {}
        self._events = 0
        # The latest exception, and the variables of each frame as it arrived there.
        self._raised: BaseException | None = None
        self._names_at_raise: dict[types.FrameType, dict[str, Any]] = {}
        recorder.on_call = self._note_task_call

    def statement_at(self, frame: types.FrameType, line: int) -> TracedStatement | None:
        file = frame.f_code.co_filename
        if file not in self._statements:
            self._statements[file] = statements_of(file)
        return self._statements[file].get(line)

    def step(self, frame: types.FrameType, at: TracedStatement, values: str, depth: int) -> Step:
        """Return a step for a statement, whose function gets a listing."""
        file, function = frame.f_code.co_filename, at.function
        if function not in self.listings:
            lines = linecache.getlines(file)[function.lineno - 1 : function.end_lineno]
            shown = [line.rstrip() for line in lines]
            self.listings[function] = Listing(state.shown_names[file], function.lineno, shown)
        return Step(at.code, values, depth, at.node.lineno, list(self.listings).index(function))

    def has_room(self, rounds: Rounds) -> bool:
        if len(self.records) < MAX_RECORDS:
            return True
        # One round more than is shown, so that a long loop is always seen to go on.
        is_early = all(number <= FIRST_ROUNDS + 1 for _, number in rounds)
        return is_early and len(self.records) < 2 * MAX_RECORDS

    def on_call(self, frame: types.FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename not in state.shown_names:
            return None
        if frame.f_trace:
            return frame.f_trace(frame, event, argument)  # A generator goes on.
        # Another task has a trace of its own. A lambda or a comprehension is part of its line.
        is_followed = not (self.recorder.running or frame.f_code.co_name.startswith("<"))
        if not (is_followed or self.seconds):
            return None
        activation = Activation(self, *self._enter(frame.f_code)) if is_followed else None

        def on_event(frame: types.FrameType, event: str, argument: Any) -> Any:
            if event != "opcode":
                self._keep_to_limits()
            try:
                if event == "exception":
                    self._note_exception(frame, argument[1])
                if activation:
                    activation.on_event(frame, event, argument)
            except (MemoryError, RecursionError):
                sys.settrace(None)
            except Exception as error:
                # It must not pass for an exception of the student's.
                self.own_error = error
                sys.settrace(None)
            return on_event

        return on_event(frame, event, argument)

    def _note_exception(self, frame: types.FrameType, error: BaseException) -> None:
        """From Python 3.12, a comprehension's variables are gone once an exception leaves it."""
        if error is not self._raised:
            self._raised, self._names_at_raise = error, {}
        self._names_at_raise.setdefault(frame, dict(frame.f_locals))

    def lines_that_raised(self, error: Exception) -> list[tuple[str, Step]]:
        """Return the student's lines that led to an exception, each with its place and values."""
        lines: list[tuple[types.FrameType, int, dict[str, Any]]] = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename not in state.shown_names:
                continue
            at_raise = self._names_at_raise.get(frame, {}) if error is self._raised else {}
            names = dict(frame.f_locals) | at_raise
            # A lambda has a frame of its own, but no line. So has a comprehension on Python 3.11.
            is_inner = frame.f_code.co_name.startswith("<") and lines
            if is_inner and self.statement_at(frame, line) is self.statement_at(*lines[-1][:2]):
                names = lines.pop()[2] | names
            lines.append((frame, line, names))
        found = []
        for frame, line, names in lines:
            if at := self.statement_at(frame, line):
                values = values_of(at.named, names, with_kind)
                code = frame.f_code
                place = faults.place(code.co_filename, line, code.co_qualname.split(".")[0])
                said = f"raised {type(error).__name__}" + (f", with {values}" if values else "")
                found.append((place, self.step(frame, at, said, 0)))
        return found[-10:]

    def _enter(self, function: Any) -> tuple[Rounds, int]:
        """Count a call of a function. Return the rounds that it is inside, and its depth."""
        caller = self.stack[-1] if self.stack else None
        calls = caller.calls if caller else self._outermost_calls
        depth = caller.depth_of_calls if caller else 0
        repeat = calls.setdefault(function, Repeat("call", depth))
        repeat.count += 1
        return (*(caller.rounds if caller else ()), (repeat, repeat.count)), depth

    def _note_task_call(self, call: str, outcome: str) -> None:
        if self.stack:
            rounds, depth = self._enter(call.partition("(")[0])
            if self.has_room(rounds):
                self.records.append(RanLine(Step(call, outcome, depth), rounds))

    def _keep_to_limits(self) -> None:
        self._events += 1
        if self.seconds is None:
            if self._events > MAX_EVENTS:
                self.records.append(RanLine(Step("", "... and more, too many to follow"), ()))
                sys.settrace(None)
        elif (now := time.monotonic()) - self.began > self.seconds:
            running = self.stack[-1].rounds if self.stack else ()
            for repeat, _ in running:
                repeat.is_over = False
            lasting = [
                r for r, _ in running if r.noun == "round" and now - r.began > self.seconds / 2
            ]
            self.in_endless_loop = [
                record for record in self.records if lasting and lasting[-1] in dict(record.rounds)
            ]
            raise Stopped


@dataclass
class Activation:
    """One call of one of the student's functions."""

    tracer: Tracer
    inside: Rounds
    depth: int
    loops: dict[TracedStatement, Repeat] = field(default_factory=dict)
    current: TracedStatement | None = None
    calls: dict[Any, Repeat] = field(default_factory=dict)  # Made by the current statement.
    _before: dict[str, Any] | None = None  # Its variables' states, if it is being recorded.
    _raised: str = ""
    _offset: int = -1
    _ran: set[int] = field(default_factory=set)  # Its instructions, if it has a choice within it.

    @property
    def rounds(self) -> Rounds:
        return (*self.inside, *((repeat, repeat.count) for repeat in self.loops.values()))

    @property
    def depth_of_calls(self) -> int:
        return self.depth + 2 + (self.current.depth if self.current else 0)

    def on_event(self, frame: types.FrameType, event: str, argument: Any) -> None:
        if event == "call":
            self.tracer.stack.append(self)
        elif event == "line":
            self._reach(frame)
            self._ran.add(frame.f_lasti)
        elif event == "opcode":
            self._ran.add(frame.f_lasti)
        elif event == "exception" and not issubclass(argument[0], StopIteration | GeneratorExit):
            self._raised = argument[0].__name__
        elif event == "return":
            self.tracer.stack.pop()
            # A line that ends the call by raising is shown from the traceback.
            if not self._raised:
                self._leave(frame, argument)

    def _reach(self, frame: types.FrameType) -> None:
        following = self.tracer.statement_at(frame, frame.f_lineno)
        went_back, self._offset = frame.f_lasti <= self._offset, frame.f_lasti
        if following is None or isinstance(following.node, UNEVENTFUL):
            return
        is_loop = isinstance(following.node, LOOPS)
        if following is self.current and not (is_loop and went_back):
            return
        if self.current is None and not self.loops:
            self._note_arguments(frame, following)
        self._finish(frame, following)
        self.loops = {
            loop: repeat
            for loop, repeat in self.loops.items()
            if loop is following or loop.encloses(following)
        }
        if is_loop:
            depth = self.depth + 1 + following.depth
            self.loops.setdefault(following, Repeat("round", depth)).count += 1
        self.current, self.calls, self._before, self._ran = following, {}, None, set()
        if self.tracer.has_room(self.rounds):
            is_bare = isinstance(following.action, ast.Expr)
            self._before = _states(following.named if is_bare else {}, frame.f_locals)
        frame.f_trace_opcodes = bool(following.choices) and self._before is not None

    def _note_arguments(self, frame: types.FrameType, first: TracedStatement) -> None:
        if self.tracer.has_room(self.inside):
            function = first.function
            names = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
            variables: dict[str, ast.expr] = {n: ast.Name(n) for n in names if n != "self"}
            head = TracedStatement(function, f"def {function.name}(...):", 0, function, {}, {})
            step = self.tracer.step(frame, head, values_of(variables, frame.f_locals), self.depth)
            self.tracer.records.append(record := RanLine(step, self.inside))
            if len(self.tracer.records) == 1 and "self" not in names:
                self.tracer.start.append(record)

    def _leave(self, frame: types.FrameType, result: Any) -> None:
        at = self.current
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if at and isinstance(at.action, ast.Return) and self._has_acted(frame, at):
            self._record(frame, at, f"returned {brief(result)}")
        elif at and is_generator and result is not None:
            self._record(frame, at, f"gave {brief(result)}")
        elif at and not at.has_block_below and hasattr(at.node, "body") and result is not None:
            self._record(frame, at, f"returned {brief(result)}")
        else:
            self._finish(frame, None)
            if not is_generator and len(self.inside) == 1 and "self" not in frame.f_locals:
                ending = Step("", "The function ended without a return.", self.depth + 1)
                self.tracer.records.append(RanLine(ending, self.inside))
        self._before = None

    def _finish(self, frame: types.FrameType, following: TracedStatement | None) -> None:
        """Record the current statement, now that it is known which comes next."""
        at, raised, self._raised = self.current, self._raised, ""
        if at is None:
            return
        is_entered = at.encloses(following)
        if at in self.loops and at.has_block_below and not (is_entered or raised):
            # The loop has ended, so this was no round of it.
            self.loops[at].count -= 1
            if self.loops.pop(at).count == 0 or isinstance(at.node, ast.While):
                is_for = isinstance(at.node, ast.For)
                self._record(frame, at, "nothing to loop over" if is_for else "False")
        elif self._before is None:
            return
        elif raised:
            self._record(frame, at, f"raised {raised}")
        elif isinstance(at.node, ast.If | ast.While) and at.has_block_below:
            values = values_of(at.named, frame.f_locals) if isinstance(at.node, ast.While) else ""
            self._record(frame, at, f"{is_entered}, with {values}" if values else str(is_entered))
        elif isinstance(at.action, ast.Expr):
            self._record(frame, at, _effect(at, self._before, frame))
        else:
            self._record(frame, at, values_of(at.stored, frame.f_locals))

    def _has_acted(self, frame: types.FrameType, at: TracedStatement) -> bool:
        """Only a one-line `if` may be reached and then do nothing."""
        if at.action is at.node:
            return True
        return branches.outcome(at.choices[0], frame.f_code, self._ran) is not False

    def _with_choices(self, frame: types.FrameType, at: TracedStatement, values: str) -> str:
        if values.startswith("raised "):
            return values  # The exception may have come before any choice was made.
        if not self._has_acted(frame, at):
            return "False"
        said = []
        for choice in at.choices:
            if (went := branches.outcome(choice, frame.f_code, self._ran)) is not None:
                test = shortened(ast.unparse(choice.test))
                said.append(str(went) if choice is at.node else f"`{test}` is {went}")
        return ", so ".join(filter(None, [", and ".join(said), values]))

    def _record(self, frame: types.FrameType, at: TracedStatement, values: str) -> None:
        if self.tracer.has_room(self.rounds):
            values = self._with_choices(frame, at, values)
            step = self.tracer.step(frame, at, values, self.depth + 1 + at.depth)
            self.tracer.records.append(RanLine(step, self.rounds))


def values_of(
    variables: dict[str, ast.expr], names: Mapping[str, Any], shown: Callable[[Any], str] = brief
) -> str:
    found = {text: value_of(variable, names) for text, variable in variables.items()}
    said = [
        f"{text} = {shown(value)}"
        for text, value in found.items()
        if value is not MISSING and not _is_code(value) and text != "_"
    ]
    return ", ".join(said[:MAX_VALUES])


def _is_code(value: Any) -> bool:
    return inspect.ismodule(value) or inspect.isroutine(value)


def _states(variables: dict[str, ast.expr], names: Mapping[str, Any]) -> dict[str, Any]:
    found = {text: value_of(variable, names) for text, variable in variables.items()}
    return {text: outward_state(value) for text, value in found.items() if value is not MISSING}


def _effect(at: TracedStatement, before: dict[str, Any], frame: types.FrameType) -> str:
    """Say what a statement such as `scores.append(score)` has changed."""
    after = _states(at.named, frame.f_locals)
    if changed := {text: at.named[text] for text in after if after[text] != before.get(text)}:
        return values_of(changed, frame.f_locals)
    names = ChainMap(frame.f_locals, frame.f_globals)
    others = [value_of(at.named[text], names) for text in at.named.keys() - after.keys()]
    # A model, or a function of the student's, may have changed what cannot be seen from here.
    is_sure = after and None not in after.values() and all(map(inspect.ismodule, others))
    return "this changed no variable" if is_sure and not at.code.startswith("print") else ""

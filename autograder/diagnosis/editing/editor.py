"""Trying rules on the student's code with an edit in place."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from autograder.checks import Failure, Student, crashes
from autograder.checks.display import printable
from autograder.core.result import SmallChange
from autograder.course import stub_signatures, syllabus
from autograder.course.model import Task
from autograder.diagnosis.editing import edited_code
from autograder.worker.wire import Request


class Candidate(NamedTuple):
    number: int
    kind: str
    place: tuple[str, int]  # A file as the worker knows it, and a line.
    growth: int  # How many nodes it adds to the code.


class Editor:
    def __init__(
        self,
        task: Task,
        code: Callable[[], Student],
        kinds: Iterable[str],
        facts: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`facts` are what an exception has given away."""
        # An edit to another task, or to a helper that came with the stub, would be no cure.
        others = [*stub_signatures.helpers(syllabus.modules()[task.module])]
        others += [other.name for other in syllabus.tasks().values() if other.name != task.name]
        suggestion = tuple((name, "".join(texts)) for name, texts in (facts or {}).items())
        self.query = edited_code.Query(task.name, tuple(kinds), tuple(others), suggestion)
        self.code = code
        self.worker_seconds = 0.0  # Of CPU time, as far as the worker has reported it.
        self._clock: float | None = None

    def candidates(self) -> list[Candidate]:
        found = self._ask(self.code(), edited_code.describe, self.query)
        return [
            Candidate(number, kind, (file, line), growth)
            for number, (kind, file, line, growth) in enumerate(found)
        ]

    def shown(self, candidate: Candidate) -> SmallChange:
        parts = self._ask(self.code(), edited_code.show, self.query, candidate.number)
        texts: dict[str, Any] = {name: printable(str(text)) for name, text in parts.items()}
        return SmallChange(**texts)

    def lines_run_by(self, run: Callable[[Student], object]) -> tuple[set[tuple[str, int]], int]:
        """Return which lines ran, and how many in all. That is 0 if they seemed to have no end."""
        self._ask(student := self.code(), edited_code.watch_lines, self.query)
        with self._restoring(student):
            run(student)
            places, count = self._ask(student, edited_code.lines_that_ran)
        return {(file, line) for file, line in places}, count * (count <= edited_code.MOST_LINES)

    def edited(
        self, candidates: Sequence[Candidate], most_rounds: int | None = None
    ) -> Student | None:
        """Return the code with these edits in place of any others. None if that is not Python."""
        student, numbers = self.code(), [one.number for one in candidates]
        is_sound, now = self._ask(student, edited_code.apply, self.query, numbers, most_rounds)
        self.worker_seconds += max(now - (now if self._clock is None else self._clock), 0)
        self._clock = now
        return student if is_sound else None

    @contextlib.contextmanager
    def only_with(self, candidates: Sequence[Candidate]) -> Iterator[Student]:
        """The code is as it was after the block."""
        with self._restoring(self.code()):
            if not (student := self.edited(candidates)):
                raise Failure("The edited code cannot be compiled.")
            yield student

    @contextlib.contextmanager
    def _restoring(self, student: Student) -> Iterator[None]:
        try:
            yield
        finally:
            if student.worker.running:
                self._ask(student, edited_code.restore)

    def _ask(self, student: Student, function: Callable[..., Any], *arguments: Any) -> Any:
        with crashes.explained(lambda: "Editing", student.watchdog):
            reply = student.worker.request(student.watchdog, Request.RUN, function, *arguments)
        if reply.fault:
            raise RuntimeError(f"{function.__name__}: {reply.fault.kind}: {reply.fault.text}")
        return reply.value

"""The rules of a task that is compared with its solution.

At home they know the public calls and their results, as data. Marking runs the solution for more.
"""

import functools
import inspect
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder import probes
from autograder.checks.answer import Answer
from autograder.checks.data_files import DataError
from autograder.checks.display import show, show_call
from autograder.checks.mistakes import MODEL_ERRORS, Mistake, Sign
from autograder.checks.rule import Rule, rule
from autograder.checks.solved import comparing, questions, solution
from autograder.checks.solved.solution import Inputs, Outcome
from autograder.checks.solved.stored_values import revived, stored
from autograder.checks.student import Student
from autograder.checks.trial import NOTHING, Failure
from autograder.course.contents import PRIVATE
from autograder.course.settings import PUBLIC_SEED

FORMAT = 1
SOURCE = "exercise.txt"  # The author's code, among the private files.

Compare = Callable[..., Any] | None


def rules_for(
    beside: str, name: str, compare: Compare = None, mistakes: Sequence[Mistake] = ()
) -> tuple[Rule, Rule]:
    """Return the rule for public and drawn calls, and the rule for the author's hidden ones."""
    grader = _Grader(Path(beside).parent, name, compare)

    def is_like_solution(student: Student, /, **inputs: Any) -> None:
        grader.check(student, inputs)

    def passes_hidden_calls(student: Student) -> None:
        grader.check_hidden(student)

    is_like_solution.__doc__ = passes_hidden_calls.__doc__ = grader.known["rule"]
    declare = functools.partial(rule, name, may_change=grader.known["may_change"])
    signs = [grader.sign_of(mistake, number) for number, mistake in enumerate(mistakes)]
    first = declare(inputs=grader.draw, edge_cases=grader.public, mistakes=signs)
    return first(is_like_solution), declare()(passes_hidden_calls)


class _Grader:
    def __init__(self, folder: Path, name: str, compare: Compare) -> None:
        self.name, self.compare, self.source = name, compare, folder / PRIVATE / SOURCE
        self.known = json.loads((folder / "data" / f"{name}.json").read_bytes())
        if self.known["format"] > FORMAT:
            raise DataError("This exercise was released by a newer kit. Upgrade the kit.")
        self._cases: dict[str, dict[str, Any]] = {}
        self.public = self._learn(revived(self.known["public"]))
        # The solution's own calls of this task. They let a student's like calls be judged.
        self._learn(revived(self.known["inner"]))

    def _learn(self, cases: list[dict[str, Any]]) -> list[Inputs]:
        self._cases |= {key_of(case["inputs"]): case for case in cases}
        return [case["inputs"] for case in cases]

    @property
    def _solution(self) -> Callable[..., Any]:
        if not self.source.is_file():
            raise DataError(
                f"{self.source} is missing, so this is a copy for students. Mark with the "
                "course file that names the exercise's own file."
            )
        return _names_in(self.source)[self.name]

    def draw(self, seed: int) -> list[Inputs]:
        if seed == PUBLIC_SEED or not self.source.is_file():
            return []
        return self._solved(solution.drawn_calls(self._solution, seed))

    def _solved(self, calls: list[Inputs]) -> list[Inputs]:
        return self._learn([solution.case_of(self._solution, inputs) for inputs in calls])

    @functools.cached_property
    def _hidden(self) -> list[Inputs]:
        calls = getattr(self._solution, solution.DECLARATION).hidden
        return self._solved([solution.as_inputs(self._solution, call) for call in calls])

    def check_hidden(self, student: Student) -> None:
        for inputs in self._hidden if student.marking else ():
            student.saw_private = True
            self.check(student, inputs)

    def check(self, student: Student, inputs: Inputs) -> None:
        """Raises a KeyError for a call whose right result is not known."""
        right = self._cases[key_of(inputs)]["right"]
        if self.known["in_place"] and "raised" not in right:
            answer = student.probe(probes.arguments_after, "working in place", **inputs)
            call = show_call(self.name, inputs).replace("{", "{{").replace("}", "}}")
            _expect(answer, inputs | right["left"], f"After {call}, its arguments were {{got}}")
        else:
            judge(student.call(**inputs), right, self.compare)

    def sign_of(self, mistake: Mistake, number: int) -> Sign:
        def modelled(**inputs: Any) -> Any:
            wrong = self._cases[key_of(inputs)]["wrong"][number]
            return comparing.expected_form(wrong["returned"])

        # Nobody has tested how well it stands apart from like mistakes, so it must fit every call.
        return replace(mistake.acts_like(modelled), tolerant=False)


@functools.cache
def _names_in(source: Path) -> dict[str, Any]:
    return solution.run_source(source.read_text(encoding="utf-8"), source, source.parent)


def key_of(inputs: Inputs) -> str:
    return json.dumps({name: stored(value) for name, value in sorted(inputs.items())})


def judge(answer: Answer, right: Outcome, compare: Compare) -> None:
    """Fail unless the call has ended as the solution's did."""
    if kind := right.get("raised"):
        ending = f"raised {answer.raised}" if answer.raised else f"returned {show(answer.returned)}"
        answer.require(answer.raised == kind, f"{ending}; expected it to raise {kind}.")
    elif "sealed" in right:
        got = answer.read(lambda value: comparing.read_like(value, right["returned"]))
        is_right = questions.is_answer(got, right["sealed"])
        answer.require(is_right, f"returned {show(answer.returned)}, which is not the answer.")
    elif compare:
        got, expected = answer.read(lambda value: value), right["returned"]
        finding = f"returned {show(got)}, which is not a right answer."
        example = f" One right answer is {show(expected)}." if answer.arguments else ""
        answer.require(accepts(compare, got, expected, answer.arguments), finding + example)
    else:
        _expect(answer, right["returned"])


def accepts(compare: Callable[..., Any], got: Any, expected: Any, inputs: Inputs) -> bool:
    """`compare` also gets each of the task's arguments that it names."""
    wanted = list(inspect.signature(compare).parameters)[2:]
    try:
        if isinstance(expected, set | frozenset):
            got = set(got)  # A set crosses from the worker as a list.
        return bool(compare(got, expected, **{n: inputs[n] for n in wanted if n in inputs}))
    except MODEL_ERRORS:
        return False  # It was not written for a value of this kind.


def _expect(answer: Answer, value: Any, outcome: str = "{call} returned {got}") -> None:
    expected = comparing.expected_form(value)
    tolerance = comparing.tolerance_for(expected)
    try:
        answer.expect(expected, lambda got: comparing.read_like(got, value), tolerance)
    except Failure as failure:
        if failure.fault:
            raise
        # Say it with the values as they were written, and not as they are compared.
        got, digits = answer.trial.got, failure.digits
        is_read = got is not NOTHING
        shown = got if is_read and isinstance(value, set | frozenset) else answer.returned
        opening = outcome.format(call=answer.call, got=show(shown, digits))
        how = comparing.difference(got, expected, value, tolerance) if is_read else ""
        wanted = show(value, digits) if is_read else f"{comparing.kind_of(value)}: {show(value)}"
        failure.finding = f"{opening}; expected {wanted}. {how}".strip()
        raise

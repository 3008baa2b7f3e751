"""What came back from one call of the student's code, and the ways to judge it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from autograder.checks import common_mistakes, crashes, display, values
from autograder.checks.display import first_difference, show, show_call
from autograder.checks.mistakes import Mistake
from autograder.checks.trial import NOTHING, Call, Failure, Trial
from autograder.core.result import Drawing

T = TypeVar("T")


@dataclass(kw_only=True)
class Answer(Call):
    trial: Trial

    @property
    def call(self) -> str:
        return f"{self.name}, {self.doing}," if self.doing else show_call(self.name, self.arguments)

    def read(self, reader: Callable[[Any], T], expected: Any = NOTHING) -> T:
        """Return the value as `reader` understands it. Fail if the code raised or it cannot."""
        if self.reply.fault:
            wanted = "" if expected is NOTHING else f"; expected {show(expected)}"
            raise self._own(crashes.from_fault(self.reply.fault, self.name, self.call, wanted))
        try:
            self.trial.got = got = reader(self.returned)
        except values.WrongFormError as form:
            wanted = f"; expected {form}" + (
                "" if expected is NOTHING else f", as in {show(expected)}"
            )
            finding = f"{self.call} returned {show(self.returned)}{wanted}."
            is_dict = isinstance(form, values.UnwantedDictError)
            mistake = common_mistakes.UNWANTED_DICT if is_dict else None
            raise self._own(Failure(finding, mistake=mistake)) from None
        return got

    def expect(
        self,
        expected: Any,
        read: Callable[[Any], Any] | None = None,
        tolerance: float = values.TOLERANCE,
        draw: Callable[[Any, Any], Sequence[Drawing]] | None = None,
        describe: Callable[[Any, Any], str] | None = None,
    ) -> None:
        """Fail unless the value, read in the form of `expected` or by `read`, equals it.

        `describe(got, expected)` says how they differ in the task's own terms, or returns "".
        """
        self.trial.expected, self.trial.tolerance = expected, tolerance
        got = self.read(read or (lambda value: values.conform(value, expected)), expected)
        if values.same(got, expected, tolerance):
            return
        digits = display.digits_to_tell_apart(got, expected, tolerance)
        # A reader may reshape a value past recognition. Without one, only its style has changed.
        shown = show(self.returned if read else display.in_kind_of(got, expected), digits)
        wanted = show(expected, digits)
        outcome = f"returned {shown}; expected {wanted}."
        if read and (as_read := show(display.in_kind_of(got, expected), digits)) != shown:
            outcome = f"returned {shown}, which counts as {as_read}; expected {wanted}."
        if shown.startswith("<") and wanted.startswith("<"):
            outcome = "returned the wrong array."
        difference = describe(got, expected) if describe else ""
        difference = difference or first_difference(got, expected, tolerance)
        finding = f"{self.call} {outcome} {difference}".strip()
        drawings = list(draw(got, expected)) if draw else []
        if len(drawings) > 1 and all(one.lines == drawings[0].lines for one in drawings):
            drawings = []  # They would not show the difference.
        raise self._own(Failure(finding, drawings=drawings, digits=digits))

    def fail(self, finding: str, mistake: Mistake | None = None) -> NoReturn:
        """Fail with a sentence that goes on from the call, such as "returned 3 folds"."""
        raise self._own(Failure(f"{self.call} {finding}", mistake=mistake))

    def require(self, holds: Any, finding: str, mistake: Mistake | None = None) -> None:
        if not holds:
            self.fail(finding, mistake)

    def check_side_effects(self, may_change: Collection[str] = ()) -> None:
        """Fail for what the rule did not look at: an exception, or a changed argument."""
        if self.received.fault and not self.is_read:
            self.read(lambda value: value)
        for name in (name for name in self.changed if name not in may_change):
            argument = self.arguments.get(name)
            models = argument.values() if isinstance(argument, dict) else [argument]
            if any(hasattr(model, "fit") for model in models):
                self.fail(
                    f"fitted or changed the `{name}` that it was given.", common_mistakes.NO_CLONE
                )
            # A probe's names for its arguments are not the student's.
            what = "the data that it was given" if self.probe else f"its argument `{name}`"
            self.fail(f"changed {what}.", common_mistakes.INPUT_CHANGED)
        self.require(not self.overwrote, "changed the result that the previous call had returned.")

    def _own(self, failure: Failure) -> Failure:
        failure.answer = self
        if self.overwrote:
            failure.mistake = common_mistakes.SHARED_RESULT
        return failure

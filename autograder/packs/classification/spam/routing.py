"""Telling a filter that passes whether it owes that to the routing headers."""

import contextlib
from collections.abc import Iterator

from sklearn.metrics import f1_score

from autograder.checks import Failure, Student
from autograder.checks.estimators import checked

from .. import datasets
from . import probes
from .wording import without_routing

LARGE_FALL = 0.1  # In F1. Sound filters that read the headers too lose up to 0.05.

MEANING = (
    "These headers, such as Received, From and To, show how this mail was collected, and not what "
    "it says. That is leakage: expect your filter to do worse on your own mail. You lose no points "
    "for it. To mend it, learn from the words of the body. Make a pipeline of "
    "FunctionTransformer(to_counters), your WordVectorizer, TfidfTransformer(sublinear_tf=True) "
    "and logistic_regression(0.01)."
)


@contextlib.contextmanager
def noting_dependence(student: Student, f1: float) -> Iterator[None]:
    """Keep the filter that was just fitted, and ask it again once the block has passed.

    That comes last, so that a filter which crashes or hangs on such mail keeps its verdict.
    """
    aside = student.aside(same_fit=True)
    with contextlib.suppress(Failure):
        aside.probe(probes.keep_filter, "fitted")
    yield
    *_, X_test, y_test = datasets.spam()
    try:
        bare = list(map(without_routing, X_test))
        answer = aside.probe(probes.ask_kept_filter, "given mail without headers", messages=bare)
        predicted = checked(answer, answer.read(lambda labels: labels), y_test.shape)
    except Failure:
        student.note(
            "I took the routing headers out of the same messages, and your filter could not "
            f"answer. So it needs them. {MEANING}"
        )
        return
    without = f1_score(y_test, predicted == 1, zero_division=0)
    if without < f1 - LARGE_FALL:
        student.note(
            f"I took the routing headers out of the same messages, and your F1 fell from {f1:.2f} "
            f"to {without:.2f}. So your filter depends on them. {MEANING}"
        )

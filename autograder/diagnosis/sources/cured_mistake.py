"""A well-known mistake that raises nothing, named only if its cure puts failed trials right."""

from dataclasses import replace

from autograder.checks.mistakes import Mistake
from autograder.diagnosis.causes.python_lines import NO_BRACKETS
from autograder.diagnosis.editing.editor import Candidate, Editor
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.MENDS_EXAMPLE
MAX_RETRIES = 40

FLAG_AS_COUNT = Mistake(
    "flag-as-count",
    "In this place, the function takes a count of how many matches to use. So your "
    "flag is read as a number. Pass it by name, as in flags=re.DOTALL.",
    needs_pair=True,
)
SMALL_CONSTANT = Mistake(
    "small-constant",
    "You add a small constant to a denominator, and that changes the result a little. Remove it. "
    "To avoid dividing by 0, check for 0 first, with an `if`.",
)
MINUS_ZERO = Mistake(
    "slice-at-minus-zero",
    "-0 is the same as 0. So when k is 0, rows[:-k] is empty and rows[-k:] is everything. Count "
    "from the start instead: rows[:len(rows) - k] and rows[len(rows) - k:].",
)
IN_PLACE_ON_A_COPY = Mistake(
    "chained-assignment",
    "This line changes a copy of the column, and the table stays as it was. Leave out "
    "inplace=True, and store the result: write df[column] = df[column].fillna(...).",
    needs_pair=True,
)
STORED_IN_A_COPY = Mistake(
    "chained-assignment",
    "The first square brackets on this line make a copy, so the value is stored in that copy and "
    "is lost. Use one pair of brackets: df.loc[rows, column] = ... for a DataFrame, or "
    "table[rows, column] = ... for an array.",
    needs_pair=True,
)

# By the kind of edit that cures each.
CURED_BY = {
    "flag_by_name": FLAG_AS_COUNT,
    "comparisons_in_brackets": NO_BRACKETS,
    "no_small_constant": SMALL_CONSTANT,
    "no_minus_zero": MINUS_ZERO,
    "copy_changed_in_place": IN_PLACE_ON_A_COPY,
    "copy_stored_in": STORED_IN_A_COPY,
}


def explain(inquiry: Inquiry) -> Explanation | None:
    if not (inquiry.code and inquiry.failed):
        return None
    editor = Editor(inquiry.task, inquiry.code, CURED_BY)
    by_kind: dict[str, list[Candidate]] = {}
    for candidate in editor.candidates():
        by_kind.setdefault(candidate.kind, []).append(candidate)
    found = [_tried(inquiry, editor, cure) for cure in by_kind.values()]
    return max(filter(None, found), key=lambda one: one.evidence, default=None)


def _tried(inquiry: Inquiry, editor: Editor, cure: list[Candidate]) -> Explanation | None:
    assert inquiry.rule
    with editor.only_with(cure) as student:
        mended = [
            trial
            for trial in inquiry.failed[:MAX_RETRIES]
            if student.worker.running and not inquiry.rule.attempt(student, trial.inputs).failure
        ]
    if not mended or not (example := mended[0].failure):
        return None
    mistake, first = CURED_BY[cure[0].kind], editor.shown(cure[0])
    # An exercise's own words for a slice at -0 fit its task better than these.
    is_sure = mended[0] is inquiry.failed[0] and mistake is not MINUS_ZERO
    return Explanation(
        Evidence.MENDS_EXAMPLE if is_sure else Evidence.MENDS_SOME,
        replace(example, location=first.location, code=first.code, mistake=mistake),
        is_sole=lambda: _mends_everything(inquiry, editor, cure),
    )


def _mends_everything(inquiry: Inquiry, editor: Editor, cure: list[Candidate]) -> bool:
    assert inquiry.rule
    cases = [*((inquiry.rule, trial.inputs) for trial in inquiry.failed), *inquiry.to_come()]
    with editor.only_with(cure) as student:
        return not any(rule.attempt(student, inputs).failure for rule, inputs in cases)

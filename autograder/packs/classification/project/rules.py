"""The rules of `project`, on data that is made from the student's own code."""

from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np

from autograder.checks import NO_RETURN, Answer, Student, rule, show, values
from autograder.checks.estimators import checked

from . import claims, mistakes, probes
from .in_use import OLD_IDS, ONE_SPELLING, Use
from .own_data import new_rows, own_data
from .probes import AFTERWARDS, IN_USE

FIGURE = "mean cost per row in use"
SHARE_TOLERANCE = 0.001
# Only the model's cost needs private rows. The other verdicts are the same at home as in marking.
FIXED_SEED = 0


def use_of(student: Student, seed: int = FIXED_SEED) -> Use:
    data = own_data(student.variant)
    return Use(student, data, new_rows(data.plan, seed))


@rule("findings")
def describes_this_file(student: Student) -> None:
    """The dict has this file's rows, positive_share, distinct and late_column."""
    data, answer = own_data(student.variant), student.call()
    answer.require(not answer.returned_none, "returned None.", NO_RETURN)
    found = answer.read(values.mapping)
    true = {
        "rows": len(data.table),
        "positive_share": data.labels.mean(),
        "distinct": data.plan.things,
        "late_column": data.plan.late.name,
    }
    for key in true:
        answer.require(key in found, f'returned a dict without the key "{key}".')
    for key, value in true.items():
        finding = f'gave {show(found[key])} for "{key}". That is not true of your file.'
        answer.require(is_same_finding(found[key], value), finding, mistakes.FINDINGS[key])


def is_same_finding(given: Any, true: Any) -> bool:
    try:
        if isinstance(true, str):
            return values.text(given).strip().lower() == true
        return bool(abs(values.number(given) - true) <= SHARE_TOLERANCE)
    except values.WrongFormError:
        return False


@rule("train_model", inputs=lambda seed: [{"seed": seed}])
def costs_little_in_use(student: Student, seed: int) -> None:
    """The model uses only what a new row can tell it, and its mean cost reaches the target."""
    use = use_of(student, seed)
    outcome = use.ask(use.altered_rows())
    said = outcome.said[IN_USE]
    cost, target = use.new.cost(said), use.data.target(use.new)
    for batch in (AFTERWARDS, OLD_IDS, ONE_SPELLING):
        if outcome.changed_in(batch):
            evidence, mistake = use.dependence(outcome, batch)
            costs = f"{use.cost_on_file():.2f} per row on your file, and {cost:.2f} in use"
            outcome.answer.fail(f"returned a model that costs {costs}. {evidence}", mistake)
    is_second = any(note.startswith(FIGURE) for note in student.notes)
    figure = f"{FIGURE}, on the private rows" if is_second else FIGURE
    student.note(f"{figure}: {cost:.2f} (target: at most {target:.2f})")
    if round(cost, 2) > target and not student.waives_targets:
        use.explain_cost(outcome, target)


@rule("train_model")
def learns_from_the_table_and_judges_each_row_alone(student: Student) -> None:
    """The model learns from `table`, and gives a row the same answer alone as in a batch."""
    use = use_of(student)
    rows, plan, part = use.new.in_use[:300], use.data.plan, use.data.table[1::2]
    # A plain row, one with an empty cell, and both ends of the column that may hold a code.
    main, has_gap = rows[plan.coded.name], use.new.afterwards[:300].isna().any(axis=1)
    singles = {f"row {row}": row for row in (0, has_gap.idxmax(), main.idxmin(), main.idxmax())}
    alone = {name: rows.loc[[row]] for name, row in singles.items()}
    doing = "given half of your file, and asked about new rows together and one at a time"
    outcome = use.ask({IN_USE: rows, **alone}, part, doing)
    said = outcome.said[IN_USE]
    outcome.answer.require(
        all(outcome.said[name][0] == said[row] for name, row in singles.items()),
        "returned a model that gave a row one answer alone, and another in a batch.",
        mistakes.DEPENDS_ON_BATCH,
    )
    doing = "given half of your file with its labels in another order"
    other = use.ask(
        {IN_USE: rows}, part.assign(**{plan.story.label: use.data.labels[1::2][::-1]}), doing
    )
    other.answer.require(
        len(set(said)) == 1 or np.any(other.said[IN_USE] != said),
        "returned a model with just the same predictions.",
        mistakes.TABLE_IGNORED,
    )


@rule("expected_cost")
def is_near_the_true_cost(student: Student) -> None:
    """The claim is within chance of the true cost, for the file and for other labels."""
    use = use_of(student)
    answer, claim = claims.claim_for(use, use.data.table, "given your file")
    outcome = use.ask(use.altered_rows())
    said = outcome.said[IN_USE]
    allowance = use.data.allowance(*use.new.errors(said))
    truth = claims.Truth(use.data.table, use.new.cost(said), allowance)
    if not truth.admits(claim):
        evidence, mistake = claims.cause_on_file(use, outcome, truth, claim)
        finding = (
            f"returned {claim:.2f}, but your model costs {truth.cost:.2f} per row in use. "
            f"Chance explains a difference of up to {allowance:.2f}. {evidence}"
        )
        answer.fail(finding.strip(), mistake)

    # A leak shows far more clearly where there is nothing to learn.
    random = claims.random_truth(use)
    answer, other = claims.claim_for(use, random.table, "given your file with random labels")
    finding = f"returned {other:.2f}, just as for your real labels."
    answer.require(other != claim, finding, mistakes.TABLE_IGNORED)
    if not random.admits(other):
        usual = mistakes.TESTED_ON_TRAINING_ROWS if other < random.cost else mistakes.CLAIM_IS_OFF
        evidence, mistake = claims.cause_in_repeats(use, random, other) or ("", usual)
        finding = (
            f"returned {other:.2f}. Nothing can be learned from those labels, and on new rows "
            f"every model would cost {random.cost:.2f}. {evidence}"
        )
        answer.fail(finding.strip(), mistake)
    student.note(
        f"you expected {claim:.2f}, and in use it costs {truth.cost:.2f}. With a file of this "
        f"size, chance explains a difference of up to {allowance:.2f}."
    )


@rule(
    "save_model", mistakes=[mistakes.NO_NAME.raises(r"(?s)Can't (pickle|get).*<(lambda|locals)>")]
)
def works_in_a_new_python(student: Student) -> None:
    """model.joblib loads in a new Python, in another folder, and predicts as train_model does."""
    use = use_of(student)
    table, rows = use.data.table, use.new.in_use[:500]
    said = use.ask({AFTERWARDS: use.new.afterwards[:500], IN_USE: rows}).said[IN_USE]
    doing = "given your file and an empty folder"
    answer = student.probe(probes.save_move_and_load, doing, table=table, rows=rows)
    found = answer.read(values.mapping)
    if "files" in found:
        held = f"It holds {show(found['files'])}." if len(found["files"]) else "It is still empty."
        answer.fail(f"wrote no {probes.MODEL} into the folder. {held}", mistakes.NOT_SAVED)
    if "error" in found:
        fail_in_new_python(answer, found)
    if changed := np.sum(checked(answer, found["said"], said.shape) != said):
        doing = "checked against your train_model"
        by_chance = student.probe(probes.most_changed_by_chance, doing, table=table, rows=rows)
        answer.require(
            changed <= 2 * by_chance.read(values.number),
            f"saved a model that differs from your train_model on {changed} of {len(rows)} rows.",
            mistakes.ANOTHER_MODEL,
        )


def fail_in_new_python(answer: Answer, found: Mapping[str, Any]) -> NoReturn:
    error, is_loaded = str(found["error"])[:300].rstrip("."), found["stage"] == "predict"
    could_not = "loaded, but that could not predict" if is_loaded else "could not load"
    opening = f"saved a model that a new Python {could_not}"
    if "lacks" in found:
        answer.fail(
            f"{opening}. It needs code from {found['lacks']}.py.", mistakes.CODE_LEFT_BEHIND
        )
    if "'__main__'" in error:
        answer.fail(f"{opening}. It needs code from your notebook.", mistakes.CODE_LEFT_BEHIND)
    is_other = is_loaded and "FileNotFoundError" not in error
    answer.fail(f"{opening}: {error}.", mistakes.ANOTHER_MODEL if is_other else None)

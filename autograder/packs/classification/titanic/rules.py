"""The rules of `titanic`, on real passengers."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from autograder.checks import Answer, Background, Student, counted, rule, show, values
from autograder.checks.estimators import (
    IGNORES_LABELS,
    ordinary_fit_first,
    outputs,
    predict,
    require_unfitted,
)
from autograder.probes import apply, models

from . import inputs, mistakes, probes
from .batches import require_every_row, transformed
from .oracles import cells, frame, new_columns

Array = np.ndarray


@rule(
    "sex_baseline",
    inputs=inputs.SELECTIONS,
    edge_cases=inputs.FIXED_SELECTIONS,
    draws=5,
    mistakes=[
        mistakes.INVERTED.looks_like(
            lambda trial: values.same(trial.got, 1 - trial.expected), even_when_right=True
        ),
        mistakes.ONLY_WITH_OTHER_INDEXES,
    ],
)
def women_survive(student: Student, rows: list[int], index: str) -> None:
    """Each passenger, in row order, gets 1 if female and 0 if male."""
    passengers = inputs.some_passengers(rows, index)
    expected = passengers["Sex"].map({"female": 1, "male": 0}).to_numpy()
    call_on(student, passengers, ["Sex"]).expect(expected)


@rule(
    "add_features",
    inputs=inputs.SELECTIONS,
    edge_cases=inputs.FIXED_SELECTIONS,
    draws=5,
    mistakes=[
        mistakes.BUCKET_NUMBER.looks_like(
            lambda trial: values.same(trial.got["AgeBucket"] * 15, trial.expected["AgeBucket"])
        ),
        mistakes.BUCKET_EDGE.shown_by(mistakes.closes_buckets_on_the_right),
        mistakes.AGE_FILLED.looks_like(mistakes.fills_missing_ages),
        mistakes.ONLY_WITH_OTHER_INDEXES,
    ],
)
def adds_two_columns_to_a_copy(student: Student, rows: list[int], index: str) -> None:
    """A copy gains AgeBucket (Age rounded down to a multiple of 15) and Relatives."""
    passengers = inputs.some_passengers(rows, index)
    answer = call_on(student, passengers, ["Age", "SibSp", "Parch"])
    table = answer.read(frame)
    require_every_row(answer, table, passengers)
    ages = passengers["Age"].to_numpy()
    relatives = passengers[["SibSp", "Parch"]].to_numpy().sum(axis=1)
    answer.expect({"AgeBucket": ages - np.fmod(ages, 15), "Relatives": relatives}, read=new_columns)
    answer.require(table.index.tolist() == passengers.index.tolist(), "changed the index.")
    for name, column in passengers.items():
        is_kept = name in table and cells(table[name]) == cells(column)
        answer.require(is_kept, f"lost or changed the column {name}.")


@rule("build_preprocessor", mistakes=mistakes.ON_RAW_PASSENGERS)
def treats_a_passenger_the_same_in_any_batch(student: Student) -> None:
    """Every passenger becomes one row of finite numbers, the same alone as in any batch."""
    require_unfitted(student)
    everyone = inputs.titanic().passengers
    # These hold every sex, class and port, so only a learned number can differ.
    mixed = list(range(40, 140))
    singles = [[row] for row in inputs.AWKWARD_ROWS[:4]]
    batches = [everyone, *(everyone.iloc[rows] for rows in [mixed, *singles])]
    whole, part, *alone = transformed(student, batches)
    whole.require_finite("real passengers, some with no age or port")
    is_other_width = part.table is not None and part.table.shape[1] != whole.numbers.shape[1]
    mistake = mistakes.DUMMIES_PER_BATCH if is_other_width else mistakes.REFITTED_IN_TRANSFORM
    part.require_same(whole.numbers[mixed], "a batch of 100", mistake)
    for rows, output in zip(singles, alone, strict=True):
        only_gaps_differ = rows != singles[0]
        mistake = mistakes.REFITTED_IN_TRANSFORM if only_gaps_differ else mistakes.DUMMIES_PER_BATCH
        output.require_same(whole.numbers[rows], "one passenger alone", mistake)


@rule("build_preprocessor")
def copes_with_awkward_passengers(student: Student) -> None:
    """A missing fare and an unseen port give finite numbers too, the same alone as in a batch."""
    batch = inputs.some_passengers(list(range(40)), "repeated")
    is_first = np.arange(len(batch)) == 0
    no_fare = batch.assign(Fare=batch["Fare"].mask(is_first))
    new_port = batch.assign(Embarked=batch["Embarked"].mask(is_first, "X"))
    plain, *together, first, second = transformed(
        student, [batch, no_fare, new_port, no_fare[:1], new_port[:1]]
    )
    plain.require_finite("a frame whose index repeats")
    together[0].require_finite("a missing fare")
    together[1].require_finite('the unseen port "X"')
    together[1].require_same(
        plain.numbers[1:], "a batch with an unseen port", mistakes.DUMMIES_PER_BATCH, slice(1, None)
    )
    for output, alone in zip(together, (first, second), strict=True):
        given = "one passenger with a missing fare or an unseen port"
        alone.require_same(output.numbers[:1], given, mistakes.REFITTED_IN_TRANSFORM)


@rule("build_preprocessor")
def uses_the_right_columns(student: Student) -> None:
    """Age, Fare, Sex, Pclass and Embarked all affect the output, and PassengerId does not."""
    batch = inputs.titanic().passengers[:100]
    needed = ["Age", "Fare", "Sex", "Pclass", "Embarked"]
    altered = [
        batch.assign(**{name: batch[name].iloc[::-1].set_axis(batch.index)}) for name in needed
    ]
    renumbered = batch.assign(PassengerId=np.arange(2000, 1000, -10))
    results = transformed(student, [batch, renumbered, *altered])
    answer = results[0].answer
    plain, other_ids, *tables = (output.require_finite("100 passengers") for output in results)
    for name, table in zip(needed, tables, strict=True):
        answer.require(
            not values.same(table, plain),
            f"gave the same output when {name} changed. It must use that column.",
        )
    answer.require(
        values.same(other_ids, plain),
        "gave other output when only PassengerId changed.",
        mistakes.USES_PASSENGER_ID,
    )


@rule("build_model", mistakes=mistakes.ON_RAW_PASSENGERS)
def learns_from_its_labels_and_not_from_ids(student: Student) -> None:
    """The model learns from the labels that it is given, and ignores PassengerId."""
    require_unfitted(student)
    X, y = inputs.training_passengers()
    # Rows that it is fitted on and rows that it is not: a table of answers could serve either.
    unseen = inputs.titanic().passengers.drop(index=X.index)
    truths = [y, inputs.titanic().survived[unseen.index]]
    ids = X["PassengerId"].to_numpy()
    batches = [X, unseen, X.assign(PassengerId=ids[::-1]), X.assign(PassengerId=ids + 5000)]
    with ordinary_fit_first(student, X, y, "passengers", unseen):
        doing = "fitted with the labels 0 and 1 swapped on purpose"
        answer = student.probe(models.fit_then, doing, X=X, y=1 - y, batches=batches)
        seen, new, *renumbered = outputs(answer, [(len(batch),) for batch in batches])
    for predicted, truth in zip([seen, new], truths, strict=True):
        true = np.mean(predicted == truth)
        finding = f"still gave the true outcome for {true:.0%} of the passengers."
        # A model that gives everyone one answer has learned too little, which the next rule shows.
        answer.require(
            true < 0.5 or len(set(predicted)) == 1,
            finding,
            mistakes.ANSWERS_MEMORISED if true > 0.9 else IGNORES_LABELS,
        )
    # No honest model of these passengers comes near this on rows that it has not seen.
    foreseen = np.mean(new != truths[1])
    answer.require(
        foreseen < 0.95,
        f"got {foreseen:.0%} of unseen passengers right.",
        mistakes.ANSWERS_MEMORISED,
    )
    changed = max(np.sum(predicted != seen) for predicted in renumbered)
    answer.doing = "fitted on 700 passengers"  # The swapped labels have nothing to do with this.
    answer.require(
        not changed,
        f"changed {counted(changed, 'prediction')} when only PassengerId changed.",
        mistakes.USES_PASSENGER_ID,
    )


@rule("build_model")
def is_accurate(student: Student) -> None:
    """Mean accuracy over the five folds is at least {target}."""
    passengers, y, _ = inputs.titanic()
    accuracies = []
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(passengers, y):
        X, X_test = passengers.iloc[train], passengers.iloc[test]
        answer, predicted = predict(student, "cross-validated over 5 folds", X, y[train], X_test)
        accuracies.append(float(np.mean(predicted == y[test])))
    background = Background(
        "passengers",
        folds=accuracies,
        baseline=("guessing by sex alone", np.mean((passengers["Sex"] == "female") == y)),
        other_models=[SVC(), RandomForestClassifier(max_depth=6)],
    )
    reached = student.measured("mean accuracy", float(np.mean(accuracies)), background=background)
    answer.require(reached, "missed the target.")


@rule(
    "kaggle_submission",
    inputs=inputs.SELECTIONS,
    edge_cases=inputs.FIXED_SELECTIONS,
    draws=5,
    mistakes=[mistakes.ONLY_WITH_OTHER_INDEXES],
)
def pairs_each_id_with_its_prediction(student: Student, rows: list[int], index: str) -> None:
    """There are two columns, PassengerId and the predicted Survived as an integer, a row each."""
    passengers, model = inputs.some_passengers(rows, index), probes.FareRule()
    answer = call_on(student, passengers, ["PassengerId"], model=model)
    table, ids = answer.read(frame), passengers["PassengerId"].tolist()
    finding = f"returned the columns {show(list(table.columns))}."
    answer.require(
        "PassengerId" in table or table.index.tolist() != ids, finding, mistakes.INDEX_AS_ID
    )
    answer.require(set(table.columns) == {"PassengerId", "Survived"}, finding)

    given_ids, survived = table["PassengerId"].tolist(), table["Survived"]
    positions = list(range(len(ids)))
    is_index = given_ids != ids and given_ids in (
        passengers.index.tolist(),
        positions,
        [row + 1 for row in positions],
        [row + 892 for row in positions],
    )
    answer.require(not is_index, f"returned the ids {show(given_ids)}.", mistakes.INDEX_AS_ID)
    finding = f"returned Survived={show(survived)}."
    answer.require(
        not survived.isin([0.2, 0.3, 0.7, 0.8, 1 - 0.8]).any(), finding, mistakes.PROBABILITIES
    )
    require_every_row(answer, table, passengers)
    predicted = model.predict(passengers).tolist()
    pairs = list(zip(given_ids, survived.tolist(), strict=True))
    by_id = answer.read(lambda _: {values.number(n): values.number(label) for n, label in pairs})
    answer.require(
        by_id == dict(zip(ids, predicted, strict=True)),
        f"returned Survived={show(survived)} for PassengerId={show(given_ids)}; "
        f"expected {show(predicted)} for {show(ids)}.",
    )
    answer.require(survived.dtype.kind in "iu", finding, mistakes.NOT_INTEGERS)


def call_on(
    student: Student, passengers: pd.DataFrame, columns: list[str], **before: Any
) -> Answer:
    """Call the task, showing the student just the columns that matter to it."""
    shown = ", ".join(f"{name}={show(passengers[name])}" for name in columns)
    doing = f"given {shown} and index={show(passengers.index.tolist())}"
    return student.probe(apply, doing, **before, passengers=passengers)

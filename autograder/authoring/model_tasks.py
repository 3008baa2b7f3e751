"""What a `@model` task adds to its pack: three parts of a table, a target and one rule."""

import collections
import io
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from autograder.authoring import model_rows
from autograder.authoring.data_table import DataTable, read_data
from autograder.authoring.declaring import ModelTask
from autograder.authoring.model_targets import Rows, answers_of, choose_target
from autograder.authoring.prepared import Prepared
from autograder.checks.table_model import file_names, read_rows
from autograder.core.errors import PackError, unknown_name
from autograder.core.toml_tables import NUMBER
from autograder.course.model import REGRESSION_FIGURES, sign_of
from autograder.probes.models import describe

FIGURES = ("accuracy", "balanced accuracy", "F1", "macro F1", "AUC", *REGRESSION_FIGURES)
OTHER_NAMES = {"f1macro": "macro F1", "rocauc": "AUC", "r²": "R2"}
WITH_A_POSITIVE_CLASS = ("F1", "AUC")
FEW_VALUES = 10  # A label with no more whole numbers than this is taken for classes.
MOST_CLASSES, FEWEST_IN_A_CLASS, FEWEST_TEST_ROWS = 50, 5, 8
MOST_LISTED = 40


def prepare(
    declared: ModelTask, function: Callable[[], Any], module: str, folder: Path
) -> Prepared:
    if not (isinstance(declared.data, str | Path) and isinstance(declared.label, str)):
        raise PackError('Give `data` and `label` in quotes, as in data="homes.csv", label="price".')
    if declared.target is not None and not NUMBER.fits(declared.target):
        raise PackError(f"`target` must be a number, such as 0.8, not {declared.target!r}.")
    table, task = read_data(folder / declared.data, declared.label), function.__name__
    figure = figure_for(table, declared.figure, declared.positive)
    table, parts, classes = _parts(table, figure, declared.positive)
    contents = [table.as_csv(rows) for rows in parts]
    rows = [Rows(*read_rows(io.BytesIO(one), table.label, table.text)) for one in contents]
    target = choose_target(figure, _solved(function, figure, rows), rows, declared.target)
    training, test = file_names(task)
    arguments = (task, table.label, figure, table.text, target.noise, target.slack)
    explore: dict[str, Any] = {"task": task, "table": training, "label": table.label}
    explore |= {} if figure == "AUC" else {"figure": figure}
    explore |= {"classes": classes} if classes else {}
    kind = "regression" if figure in REGRESSION_FIGURES else "classification"
    sizes = "{:,} for training, {:,} for the check at home and {:,} for marking"
    return Prepared(
        rules="from autograder.checks.table_model import rules_for\n"
        f"{task}_rule = rules_for(__file__, {', '.join(map(ascii, arguments))})\n",
        files=dict(
            zip((f"data/{training}", f"data/{test}", f"private/{test}"), contents, strict=True)
        ),
        keys={"target": target.value},
        explore=explore,
        statement=_statement(table, figure, classes, f'data_file("{module}", "{training}")'),
        for_author="\n".join(
            [
                f"A {kind} of {table.label}. Rows: {sizes.format(*map(len, parts))}.",
                *table.notes,
                *([_coding(table, classes)] if classes else []),
                target.reason,
            ]
        ),
    )


def figure_for(table: DataTable, named: str | None = None, positive: Any = None) -> str:
    if named is not None:
        known = {_key(figure): figure for figure in FIGURES} | OTHER_NAMES
        if _key(named) not in known:
            raise PackError(str(unknown_name("figure", str(named), FIGURES)))
        return known[_key(named)]
    if positive is not None:
        return "F1"
    if not _looks_like_classes(table):
        return "R2"
    counts = collections.Counter(table.column(table.label))
    # Where a class is rare, a model that never finds it has a high accuracy too.
    is_skewed = min(counts.values()) < len(table.rows) / len(counts) / 2
    return "balanced accuracy" if is_skewed else "accuracy"


def _key(figure: object) -> str:
    return re.sub(r"[\W_]", "", str(figure).lower())


def _looks_like_classes(table: DataTable) -> bool:
    labels = set(table.column(table.label))
    is_whole = not any("." in label for label in labels)
    return table.label in table.text or (is_whole and len(labels) <= FEW_VALUES)


def _parts(
    table: DataTable, figure: str, positive: Any
) -> tuple[DataTable, model_rows.Parts, dict[str, str]]:
    """Return the table and its parts as students get them, and what 0 and 1 stand for."""
    label, labels = table.label, table.column(table.label)
    is_regression, classes = figure in REGRESSION_FIGURES, {}
    if len(set(labels)) < 2:
        raise PackError(f"{label} is {labels[0]} in every row, so there is nothing to predict.")
    if positive is not None and figure not in WITH_A_POSITIVE_CLASS:
        raise PackError(f'{figure} has no positive class. Remove `positive`, or use figure="F1".')
    if is_regression and label in table.text:
        raise PackError(
            f"{figure} needs numbers, but {label} holds words, such as {labels[0]!r}. Use "
            'figure="accuracy".'
        )
    if not is_regression:
        _check_classes(table, figure)
    parts = model_rows.split(table, by_class=not is_regression or _looks_like_classes(table))
    if min(len(set(part)) for part in parts) < FEWEST_TEST_ROWS:
        raise PackError("Too few of the rows differ from each other to test a model. Add rows.")
    if figure in WITH_A_POSITIVE_CLASS:
        chosen, others = _positive_class(table, figure, positive)
        if (chosen, others) != ("1", ["0"]):
            # scikit-learn's scorers, which students use too, take 1 for the positive class.
            classes, at = {"1": chosen, "0": " or ".join(others)}, table.columns.index(label)
            for part in parts:
                part[:] = [(*r[:at], str(int(r[at] == chosen)), *r[at + 1 :]) for r in part]
            table = replace(table, text=[name for name in table.text if name != label])
    return table, parts, classes


def _check_classes(table: DataTable, figure: str) -> None:
    label, place = table.label, table.columns.index(table.label)
    counts = collections.Counter(row[place] for row in dict.fromkeys(table.rows))
    has_fractions = label not in table.text and any("." in value for value in counts)
    if has_fractions or len(counts) > MOST_CLASSES:
        cure = "Choose another label." if label in table.text else 'For amounts, use figure="R2".'
        raise PackError(
            f"{figure} needs up to {MOST_CLASSES} classes, as words or whole numbers. But {label} "
            f"has {len(counts):,} values, such as {next(iter(counts))}. {cure}"
        )
    rarest, rows = counts.most_common()[-1]
    if rows < FEWEST_IN_A_CLASS:
        cure = "" if label in table.text else f' If {label} is an amount, use figure="R2".'
        raise PackError(
            f"Each class needs {FEWEST_IN_A_CLASS} different rows or more, but {label} = {rarest} "
            f"has {rows}. Correct its spelling, join it to another class, or delete its rows.{cure}"
        )


def _positive_class(table: DataTable, figure: str, positive: Any) -> tuple[str, list[str]]:
    counts = collections.Counter(table.column(table.label))
    labels = sorted(counts)
    if positive is None:
        if len(labels) > 2:
            raise PackError(
                f"{figure} is about one class, and {table.label} has {len(labels)}. Name it, as in "
                f'positive="{labels[0]}", or use figure="macro F1".'
            )
        chosen = "1" if labels == ["0", "1"] else min(reversed(labels), key=counts.__getitem__)
    else:
        typed = f"{positive:g}" if isinstance(positive, int | float) else str(positive)
        if not (found := [one for one in labels if one.casefold() == typed.casefold()]):
            raise PackError(f"`positive`: {unknown_name('class', typed, labels)}")
        chosen = found[0]
    return chosen, [label for label in labels if label != chosen]


def _solved(function: Callable[[], Any], figure: str, parts: list[Rows]) -> list[np.ndarray]:
    """Return the solution's answers for the home rows and the private ones."""
    is_regression, (X, y) = figure in REGRESSION_FIGURES, parts[0]
    try:
        model = describe(function)
        if not model or model["is_class"] or not model["can_fit"] or model["is_fitted"]:
            raise PackError("The solution must return an unfitted model, as in: return Ridge()")
        if model["is_classifier" if is_regression else "is_regressor"]:
            wanted, other = ("regressor", "accuracy") if is_regression else ("classifier", "R2")
            raise PackError(
                f"The figure is {figure}, so the solution must return a {wanted}. Change the "
                f'model, or use figure="{other}".'
            )
        answers = answers_of(function, figure, parts)
    except PackError:
        raise
    except Exception as error:
        words = [name for name in X if X[name].dtype.kind not in "iuf"]
        gaps = [name for name in X if any(part.X[name].hasnans for part in parts)]
        needs = [f"words in {_listed(words)}"] * bool(words)
        needs += [f"missing values in {_listed(gaps)}"] * bool(gaps)
        given = f", with {', and '.join(needs)}" if needs else ""
        raise PackError(
            f"The solution raised {type(error).__name__}: {str(error).partition(chr(10))[0]}\n"
            f"It is called with no arguments. Its model is fitted on a DataFrame of every column "
            f"but the label{given}. `autograder new NAME --data FILE --label COLUMN` writes a "
            "solution that works for a table."
        ) from None
    found = [np.ravel(one) for one in answers]
    for one, part in zip(found, parts[1:], strict=True):
        if is_regression or figure == "AUC":
            is_sound = one.dtype.kind in "iuf" and bool(np.isfinite(one).all())
        else:
            is_sound = set(one.tolist()) <= set(y.tolist())
        if not is_sound or len(one) != len(part.y):
            method = "predict_proba or decision_function" if figure == "AUC" else "predict"
            raise PackError(f"The solution's model needs a {method} that answers for every row.")
    return found


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(f"`{name}`" for name in names[:MOST_LISTED]) + more


def _coding(table: DataTable, classes: dict[str, str]) -> str:
    return f"`{table.label}` is 1 for {classes['1']}, and 0 for {classes['0']}."


def _statement(table: DataTable, figure: str, classes: dict[str, str], source: str) -> str:
    columns = [name for name in table.columns if name != table.label]
    kinds = {
        "Columns of numbers": [name for name in columns if name not in table.text],
        "Columns of text": [name for name in columns if name in table.text],
        "Some values are missing in": [name for name in columns if "" in table.column(name)],
    }
    side = "at least" if sign_of(figure) > 0 else "at most"
    sentences = [
        f"The check fits your model on a DataFrame, to predict `{table.label}`.",
        *([_coding(table, classes)] if classes else []),
        f"Its {figure} on other rows must be {side} {{target}}.",
        *(f"{kind}: {_listed(names)}." for kind, names in kinds.items() if names),
    ]
    return (
        f"{textwrap.fill(' '.join(sentences), 88, break_long_words=False, break_on_hyphens=False)}"
        "\n\nTo look at the training rows:\n\n"
        "    import pandas as pd\n"
        "    from autograder.data import data_file\n"
        f"    rows = pd.read_csv({source})"
    )

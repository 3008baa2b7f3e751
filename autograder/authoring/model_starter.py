"""A first exercise for an author's own table."""

import json
import textwrap
from pathlib import Path

from autograder.authoring.data_table import DataTable, read_data
from autograder.authoring.model_tasks import figure_for
from autograder.core.errors import PackError
from autograder.course.model import REGRESSION_FIGURES

MOST_CATEGORIES = 30

EXERCISE = '''\
"""# {title}

Write the lesson here, in Markdown: what a row of the table is, and why its label matters.
"""

from autograder.authoring import model


@model(points=1, data={data}, label={label}, figure="{figure}")
def build_model():
    """Return an unfitted {kind} for this table."""
    ### BEGIN SOLUTION
{solution}
    ### END SOLUTION
'''
NUMBERS = "(make_pipeline(SimpleImputer(), StandardScaler()), {})"
WORDS = '(OneHotEncoder(handle_unknown="ignore"), {})'
TEXT = '(make_pipeline(FunctionTransformer(lambda x: x.fillna("")), TfidfVectorizer()), {})'
IMPORTS = {
    "compose": ["make_column_transformer"],
    "feature_extraction.text": ["TfidfVectorizer"],
    "impute": ["SimpleImputer"],
    "linear_model": ["LogisticRegression", "Ridge"],
    "pipeline": ["make_pipeline"],
    "preprocessing": ["FunctionTransformer", "OneHotEncoder", "StandardScaler"],
}


def exercise_text(name: str, csv: Path, label: str) -> tuple[str, dict[str, bytes]]:
    """Return the exercise, and the files that go beside it."""
    table = read_data(csv, label)
    figure, data = figure_for(table), f"{name}.csv"
    is_regression = figure in REGRESSION_FIGURES
    weights = ', class_weight="balanced"' if figure == "balanced accuracy" else ""
    last = "Ridge()" if is_regression else f"LogisticRegression(max_iter=1000{weights})"
    code = _solution(table, last)
    imports = [
        f"from sklearn.{package} import {', '.join(used)}"
        for package, names in IMPORTS.items()
        if (used := [one for one in names if f"{one}(" in code])
    ]
    text = EXERCISE.format(
        title=name.replace("_", " ").capitalize(),
        data=_quoted(data),
        label=_quoted(table.label),
        figure=figure,
        kind="regressor" if is_regression else "classifier",
        solution=textwrap.indent("\n".join([*imports, "", code]), "    "),
    )
    return text, {data: csv.read_bytes()}


def _solution(table: DataTable, last: str) -> str:
    columns = {name: table.column(name) for name in table.columns if name != table.label}
    numbers = [n for n, cells in columns.items() if n not in table.text and not _is_serial(cells)]
    if numbers == list(columns):
        return f"return make_pipeline(SimpleImputer(), StandardScaler(), {last})"
    text = {name: set(cells) for name, cells in columns.items() if name in table.text}
    words = [name for name, values in text.items() if len(values) <= MOST_CATEGORIES]
    # One word that differs in most rows is a name or a code, and says nothing about new rows.
    prose = [
        name
        for name, values in text.items()
        if name not in words and sum(" " in value for value in values) > len(values) / 2
    ]
    steps = [NUMBERS.format(_quoted(numbers))] * bool(numbers)
    steps += [WORDS.format(_quoted(words))] * bool(words)
    steps += [TEXT.format(_quoted(name)) for name in prose]
    if not steps:
        raise PackError(f"Apart from {table.label}, the table has only names or serial numbers.")
    lines = ["columns = make_column_transformer(", *(f"    {step}," for step in steps), ")"]
    return "\n".join([*lines, f"return make_pipeline(columns, {last})"])


def _is_serial(cells: list[str]) -> bool:
    if len(set(cells)) < len(cells) or not all(cell.isdecimal() for cell in cells):
        return False
    return max(map(int, cells)) - min(map(int, cells)) < 2 * len(cells)


def _quoted(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)

"""Sending batches of passengers through a student's preprocessor, and judging what comes out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks import Answer, Failure, Mistake, Student, counted, values
from autograder.probes import models

from . import inputs, mistakes, probes

Array = np.ndarray


@dataclass
class Output:
    """What became of one batch. Its table is None if transform raised."""

    student: Student
    answer: Answer
    batch: pd.DataFrame
    table: Array | None

    @property
    def numbers(self) -> Array:
        assert self.table is not None
        return self.table

    def require_finite(self, given: str) -> Array:
        self._require_no_error(given)
        is_nan = np.isnan(self.numbers).any()
        self.answer.require(not is_nan, f"gave NaN, given {given}.", mistakes.NAN_LEFT)
        self.answer.require(
            np.isfinite(self.numbers).all(),
            f"gave infinity, given {given}. Look for a division by 0, or np.log of a fare of 0.",
        )
        return self.numbers

    def require_same(
        self, expected: Array, given: str, mistake: Mistake, rows: slice = slice(None)
    ) -> None:
        try:
            self._require_no_error(given)
        except Failure as failure:
            # The whole ship went through, so a column that is missing now came from the batch.
            if mistake is mistakes.DUMMIES_PER_BATCH and self.answer.raised in COLUMN_ERRORS:
                raise replace(failure, mistake=mistake) from None
            raise
        table = self.numbers[rows]
        columns = counted(table.shape[1], "column")
        finding = f"gave {columns} for {given}, but {expected.shape[1]} for everyone."
        self.answer.require(table.shape == expected.shape, finding, mistake)
        finding = f"gave different numbers for {given} than for the same rows in a bigger batch."
        self.answer.require(values.same(table, expected, 1e-5), finding, mistake)

    def _require_no_error(self, given: str) -> None:
        """Run the batch again on its own, so that its error is explained like any other."""
        if self.table is None:
            X, y = inputs.training_passengers()
            doing = f"fitted on {len(y)} passengers and then given {given}"
            self.answer = self.student.probe(
                models.fit_then, doing, X=X, y=y, batches=[self.batch], method="transform"
            )
            self.answer.read(values.sequence)
            self.answer.fail("raised an error, but only after it had transformed other batches.")


COLUMN_ERRORS = ("KeyError", "ValueError")


def transformed(student: Student, batches: list[pd.DataFrame]) -> list[Output]:
    X, y = inputs.training_passengers()
    doing = f"fitted on {len(y)} passengers"
    answer = student.probe(probes.transform_each, doing, X=X, y=y, batches=batches)
    outputs = []
    for batch, outcome in zip(batches, answer.read(values.sequence), strict=True):
        table = _numbers(answer, outcome[0]) if outcome else None
        if table is not None:
            require_every_row(answer, table, batch)
        outputs.append(Output(student, answer, batch, table))
    return outputs


def require_every_row(answer: Answer, table: Any, passengers: pd.DataFrame) -> None:
    finding = f"gave {counted(len(table), 'row')} for {counted(len(passengers), 'passenger')}."
    answer.require(len(table) >= len(passengers), finding, mistakes.ROWS_DROPPED)
    answer.require(len(table) == len(passengers), finding)


def _numbers(answer: Answer, output: Any) -> Array:
    try:
        return values.numbers(output, ndim=2)
    except values.WrongFormError:
        cells = np.ravel(np.array(output, dtype=object)[:1])
        if words := [cell for cell in cells if isinstance(cell, str)]:
            answer.fail(f"left text in its output, such as {words[0]!r}.", mistakes.TEXT_LEFT)
        answer.fail("did not give a table of numbers from transform.")

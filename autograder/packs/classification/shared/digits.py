"""Exploring a model of MNIST's digits."""

from dataclasses import replace
from typing import Any

import numpy as np

from autograder.explore import (
    About,
    Card,
    Findings,
    InputError,
    Model,
    Reasons,
    Review,
    Rival,
    Subject,
)

from .. import datasets
from . import probes
from .digit_advice import advice
from .handwriting import SIDE, as_in_mnist

PATCH = 4  # The side of the squares that are wiped out, for a model that has no neighbours.


class Digits(Subject):
    form = "drawing"
    invitation = "Draw one digit, with a mouse or a finger."
    example = "seven.png"
    # What to call the student's neighbours model alone, if their model does more than that.
    without = ""

    def __init__(self, about: About) -> None:
        X, y, others, digits = datasets.mnist_held_back()
        super().__init__(about, np.vstack([X, others]), np.hstack([y, digits]), fitted_on=len(y))

    def card(self, row: np.ndarray) -> Card:
        return Card(picture=row.reshape(SIDE, SIDE))

    def read(self, given: np.ndarray) -> tuple[np.ndarray, Card]:
        if given.size == SIDE * SIDE and 1 in (given.ndim, len(given)):
            row, text = given.reshape(1, -1).astype(np.float32), "Your pixels, unchanged."
        elif given.ndim == 1:
            raise InputError(f"A flat image has {SIDE * SIDE} pixels, but this has {len(given)}.")
        else:
            row = as_in_mnist(given * 255 if given.max() <= 1 else given).reshape(1, -1)
            text = "Made like MNIST's digits: light on dark, scaled and centred."
        return row, Card(text=text, picture=row.reshape(SIDE, SIDE))

    def reasons(self, model: Model, row: np.ndarray) -> Reasons:
        if not (vote := model.probe(probes.voters, image=row)):
            return _ink_that_mattered(model, row)
        method = "These training images are the nearest, as your model measures distance. "
        method += {
            "uniform": "Each has one vote.",
            "distance": "A nearer one counts more.",
        }.get(vote["weights"], "Your own function weighs their votes.")
        cards = []
        pictures = self._pictures_of(vote)
        if _are_images(vote["fitted_on"]) and np.corrcoef(vote["seen"][0], row[0])[0, 1] < 0.999:
            cards.append(Card("after your steps", picture=_as_picture(vote["seen"][0])))
        for label, distance, picture in zip(
            vote["labels"], vote["distances"], pictures, strict=True
        ):
            cards.append(Card(f"votes {label}", f"{_rounded(distance)} away", picture))
        if vote["count"] > len(pictures):
            method += f" Only the first {len(pictures)} of its {vote['count']} voters are shown."
        return Reasons("The neighbours that voted", method, cards=cards)

    def review(self, findings: Findings) -> Review:
        model, rival = findings.models[0], None
        if self.without:
            training = {"X": self.X[model.fitted_on], "y": self.y[model.fitted_on]}
            predicted = model.probe(probes.on_raw_pixels, **training, others=findings.X)
            rival = None if predicted is None else Rival(self.without, predicted)
        return replace(advice(findings), rival=rival)

    def _pictures_of(self, vote: dict[str, Any]) -> list[np.ndarray | None]:
        """Show the voters as the model keeps them or, if those are no images, as they came."""
        if _are_images(vote["fitted_on"]):
            return list(map(_as_picture, vote["fitted_on"]))
        rows = vote["rows"]
        if rows.max() < (self.fitted_on or 0) and np.array_equal(self.y[rows], vote["labels"]):
            return list(self.X[rows].reshape(-1, SIDE, SIDE))
        return [None] * len(rows)


def _rounded(distance: float) -> str:
    return f"{distance:,.0f}" if distance >= 100 else f"{distance:.3g}"


def _are_images(rows: np.ndarray) -> bool:
    return rows.shape[1] == SIDE * SIDE and rows.min() > -0.02 * rows.max()


def _as_picture(row: np.ndarray) -> np.ndarray:
    return row.reshape(SIDE, SIDE) * (255 / max(row.max(), 1e-9))


def _ink_that_mattered(model: Model, row: np.ndarray) -> Reasons:
    down, across = np.indices((SIDE, SIDE)).reshape(2, -1) // PATCH
    patch_of = down * (SIDE // PATCH) + across
    wiped = [row[0] * (patch_of != patch) for patch in range(patch_of.max() + 1)]
    opinions = model.ask(np.vstack([row, *wiped]))
    leaning = opinions.towards(opinions.predicted[0])
    losses = (leaning[0] - leaning[1:]).clip(0)
    brightness = 0.2 + 0.8 * losses / max(losses.max(), 1e-9)
    method = (
        "I found no vote of neighbours in this model. So one small square at a time was wiped "
        "out, and your model was asked again. Bright ink mattered most."
    )
    picture = (row[0] * brightness[patch_of]).reshape(SIDE, SIDE)
    return Reasons("The ink that mattered", method, cards=[Card(picture=picture)])

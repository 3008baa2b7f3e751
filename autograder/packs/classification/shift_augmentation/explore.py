"""What `autograder explore shift_augmentation` shows."""

import functools
from collections.abc import Callable
from typing import Any

from ..shared.digits import Digits
from . import inputs, probes


class ShiftedDigits(Digits):
    without = "the same model without shifts"

    def trainer(self) -> Callable[..., Any]:
        return functools.partial(probes.train_neighbours, settings=inputs.TUNED)


subject = ShiftedDigits

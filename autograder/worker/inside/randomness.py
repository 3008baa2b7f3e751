"""Seed the randomness that a student left unseeded, so that a model gets one verdict."""

import pickle
import random
from typing import Any

import numpy.random

from autograder.core import patches

# What "unseeded" generators draw their seeds from.
_entropy = random.Random()


def seed_the_unseeded() -> None:
    seed_as_usual = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_as_usual(self, _entropy.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    patches.feed_unseeded_numpy_generators(_entropy.getrandbits)


def reseed() -> None:
    """Restart every source of randomness, so that a model gets one verdict on every run."""
    _entropy.seed(0)
    random.seed(0)
    numpy.random.seed(0)


def position() -> object:
    """Return something that changes whenever a source of randomness is used or seeded."""
    return _entropy.getstate(), random.getstate(), pickle.dumps(numpy.random.get_state())

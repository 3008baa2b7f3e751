"""Hypothesis, made repeatable: a rule's inputs depend on the seed and on nothing else."""

import contextlib
import functools
import os
import random
from collections.abc import Callable
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, NoSuchExample

from autograder.checks.rule import Rule
from autograder.core import patches
from autograder.course.settings import PUBLIC_SEED

Inputs = dict[str, Any]

patches.keep_hypothesis_from_local_constants()

# Nothing is worth caching, and a student's folder should stay clean.
set_hypothesis_home_dir(os.devnull)


class SmallEnough(BaseException):
    """Raised from a condition, to end a search early."""


def cases(rule: Rule, seed: int) -> list[Inputs]:
    """Return what a rule is tried on. Its edge cases come with the public seed's draws."""
    drawn = draw(rule, seed)
    return ([*rule.edge_cases, *drawn] or [{}]) if seed == PUBLIC_SEED else drawn


@functools.lru_cache(maxsize=256)
def draw(rule: Rule, seed: int) -> list[Inputs]:
    if callable(rule.inputs):
        return rule.inputs(seed)
    drawn: list[Inputs] = []

    def keep(inputs: Inputs) -> bool:
        drawn.append(inputs)
        return False

    search(rule, seed, keep)
    return drawn


def search(rule: Rule, seed: int, condition: Callable[[Inputs], bool]) -> None:
    """Try the seed's inputs on `condition`, and shrink the first that meets it."""
    if rule.inputs is None or callable(rule.inputs):
        return
    settings = hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=rule.draws,
        phases=[Phase.generate, Phase.shrink],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    # Rules with the same strategy get the same inputs, and so share their oracle's answers.
    generator = random.Random(str(seed))
    with contextlib.suppress(NoSuchExample, Flaky, SmallEnough):
        hypothesis.find(rule.inputs, condition, settings=settings, random=generator)

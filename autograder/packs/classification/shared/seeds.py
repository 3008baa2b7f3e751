"""The one rule for every task that takes a seed."""

import itertools
from collections.abc import Callable, Hashable

from autograder.checks import Answer, Mistake

SEED_IGNORED = Mistake(
    "seed-ignored",
    "The result must depend on `seed`, and on nothing else. "
    "Make a generator inside the function, such as np.random.default_rng(seed), and take all "
    "random numbers from it.",
)
SEED_ZERO = Mistake(
    "seed-zero",
    "0 is a seed too, but your code treats it as no seed. Use the seed as it is, and "
    "do not test whether it is true.",
)


def require_seeding(run: Callable[[int], tuple[Answer, Hashable]]) -> None:
    """`run(seed)` calls the student's code, and returns the answer and its random part."""
    outcomes = {}
    for seed in (1, 2, 42, 0):
        answer, outcomes[seed] = run(seed)
        if seed in (1, 0):
            mistake = SEED_IGNORED if seed else SEED_ZERO
            answer.require(run(seed)[1] == outcomes[seed], "gave two different results.", mistake)
        for other in itertools.islice(outcomes, len(outcomes) - 1):
            finding = f"gave the same result for the seeds {other} and {seed}."
            answer.require(
                outcomes[other] != outcomes[seed], finding, SEED_IGNORED if seed else SEED_ZERO
            )

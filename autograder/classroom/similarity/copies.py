"""The search for work that matches another student's, or the solution. It changes no mark."""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from autograder.classroom.intake.people import Participant

# Two answers match if this share of the shorter one is in the other too,
LEAST_SHARE = 0.7
# and what they share is more than a short answer that everyone writes alike.
LEAST_EVIDENCE = 45
# In a large class, two students pick the same common ways by chance, so nearly all must match.
COMMON, SHARE_IF_COMMON = 0.6, 0.97
# An answer that many students have, to the letter, must be up to this many times as long.
MOST_DOUBT = 2.5
MAX_MATCHES = 5

SOLUTION = "the solution"


class Match(NamedTuple):
    module: str
    other: Participant | None  # None for the solution.
    share: float
    has_same_data: bool = False  # The two have one code, which chance does not give.

    @property
    def name(self) -> str:
        name = self.other.label if self.other else SOLUTION
        return f"{name} (the same data code)" if self.has_same_data else name


def find_shared_codes(
    module: str, codes: Mapping[Participant, str], sample: str
) -> dict[Participant, list[Match]]:
    """Return a few of those who have each student's code. `sample` is the solution's."""
    holders: dict[str, list[Participant]] = defaultdict(list)
    for person, code in codes.items():
        holders[code].append(person)
    found = {}
    for person, code in codes.items():
        others = (one for one in holders[code] if one is not person)
        rivals = (one for one in others if not (one.team and one.team == person.team))
        named = [None] if code == sample else [*itertools.islice(rivals, MAX_MATCHES)]
        if code and named:
            found[person] = [Match(module, one, 1.0, has_same_data=True) for one in named]
    return found


def find_copies(
    module: str, hashes: Mapping[Participant, Collection[int]], solution: set[int]
) -> dict[Participant, list[Match]]:
    """Return each student's closest matches: the solution first, then up to a few students."""
    # A ring of copies counts as one answer, or its code would look like what everyone writes.
    rings: dict[int, list[Participant]] = defaultdict(list)
    for person, own in hashes.items():
        if len(own) >= LEAST_EVIDENCE:
            rings[hash(tuple(sorted(own)))].append(person)
    authors = list(rings.values())
    answers = [hashes[ring[0]] for ring in authors]
    found = {}
    for ring, answer, alike in zip(authors, answers, _alike(answers), strict=True):
        shared = len(solution.intersection(answer))
        share = shared / min(len(answer), len(solution)) if shared >= LEAST_EVIDENCE else 0
        is_common = len(answer) < LEAST_EVIDENCE * min(math.log2(len(ring)), MOST_DOUBT)
        # More than are shown, as some may be the student's own team.
        others = [(one, like) for index, like in alike for one in authors[index][: 4 * MAX_MATCHES]]
        for person in () if is_common else ring:
            rivals = [
                Match(module, one, like)
                for one, like in others
                if one is not person and not (one.team and one.team == person.team)
            ]
            matches = rivals[:MAX_MATCHES]
            if share >= LEAST_SHARE:
                matches.insert(0, Match(module, None, share))
            if matches:
                found[person] = matches
    return found


def _alike(answers: list[Collection[int]]) -> Iterator[list[tuple[int, float]]]:
    """Yield the places of the answers that match each answer, itself first, with the share."""
    if len(answers) < 2:
        yield from ([(0, 1.0)] for _ in answers)
        return
    import numpy as np

    sizes = [len(answer) for answer in answers]
    every = np.concatenate([np.fromiter(answer, np.uint32) for answer in answers])
    _, columns, counts = np.unique(every, return_inverse=True, return_counts=True)
    rows = np.repeat(np.arange(len(answers)), sizes)
    # The more answers hold a run of code, the less it says. One in every answer says nothing.
    total = len(answers) + 1
    weights = np.minimum(np.log(total / counts) / np.log(total / 2), 1)
    own = np.bincount(rows, weights[columns])
    holders = np.split(rows[np.argsort(columns, kind="stable")], np.cumsum(counts)[:-1])
    for index, held in enumerate(np.split(columns, np.cumsum(sizes)[:-1])):
        sharers = np.concatenate([holders[column] for column in held])
        shared = np.bincount(sharers, np.repeat(weights[held], counts[held]), len(answers))
        shares = shared / np.maximum(np.minimum(own, own[index]), 1e-9)
        rarity = shared / np.maximum(np.bincount(sharers, minlength=len(answers)), 1)
        needed = np.interp(rarity, [COMMON, 1], [SHARE_IF_COMMON, LEAST_SHARE])
        matching = np.flatnonzero((shares >= needed) & (shared >= LEAST_EVIDENCE))
        closest = matching[np.argsort(-shares[matching], kind="stable")][: MAX_MATCHES + 1]
        yield [(index, 1.0), *((int(n), min(float(shares[n]), 1)) for n in closest if n != index)]

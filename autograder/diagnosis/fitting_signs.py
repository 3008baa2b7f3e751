"""Which known mistake fits what the student's code did.

On one small input many mistakes give the same number, so a mistake is named only when it
explains the student's behaviour over all the inputs that were tried.
"""

from collections import Counter
from collections.abc import Sequence

from autograder.checks.mistakes import Conditional, InException, Sign
from autograder.checks.trial import Trial


def sign_of(trials: Sequence[Trial], signs: Sequence[Sign]) -> Sign | None:
    """Return the sign of the mistake that explains these trials, if one does."""
    for known in signs:
        if isinstance(known, InException) and any(map(known.opinion, trials)):
            return known
    failures = [trial.failure for trial in trials if trial.failure]
    witnessed = Counter(failure.mistake for failure in failures if failure.mistake)
    # What a check saw happen is surer than what an output suggests.
    if 2 * witnessed.total() < len(failures):
        if sign := _best_fitting(trials, signs):
            return sign
        # There may be several faults. Of those that are certain, the commonest is named.
        unseen = [trial for trial in trials if trial.failure and not trial.failure.mistake]
        certain = [sign for sign in signs if sign.stands_out(trials) and sign.has_evidence(trials)]
        counts = {sign: sum(bool(sign.opinion(trial)) for trial in unseen) for sign in certain}
        if counts and max(counts.values()) > max(witnessed.values(), default=0):
            return max(counts, key=counts.__getitem__)
    if not witnessed:
        return None
    ((mistake, _),) = witnessed.most_common(1)

    def was_witnessed(trial: Trial) -> bool:
        return bool(trial.failure and trial.failure.mistake is mistake)

    return Sign(mistake, was_witnessed, about_values=False)


def _best_fitting(trials: Sequence[Trial], signs: Sequence[Sign]) -> Sign | None:
    near_misses = []
    for sign in signs:
        explained, contradicted = _tally(sign, trials)
        if not (explained and sign.has_evidence(trials)):
            continue
        if not contradicted and (not isinstance(sign, Conditional) or sign.tells_apart(trials)):
            return sign
        if sign.tolerant and explained >= 4 * contradicted + 4:
            near_misses.append((contradicted, sign))
    if near_misses:
        return min(near_misses, key=lambda miss: miss[0])[1]
    return next((sign for sign in signs if _explains_one_branch(sign, trials)), None)


def _explains_one_branch(sign: Sign, trials: Sequence[Trial]) -> bool:
    """Say whether the mistake is made on some inputs only, yet gives every wrong output exactly."""
    failed = [trial for trial in trials if trial.failure]
    # Agreeing on one or two values, such as 0 and 1, could be chance.
    is_varied = len({repr(trial.got) for trial in failed}) >= 3
    fits = sign.tolerant and is_varied and all(map(sign.opinion, failed))
    return fits and sign.has_evidence(trials)


def _tally(sign: Sign, trials: Sequence[Trial]) -> tuple[int, int]:
    """Count the failures that a sign explains, and the trials that contradict it."""
    explained = contradicted = 0
    for trial in trials:
        opinion = sign.opinion(trial)
        explained += bool(opinion and trial.failure)
        contradicted += opinion is False
        # Oracles are slow, so drop a sign as soon as it cannot win.
        if contradicted > (len(trials) / 5 if sign.tolerant else 0):
            return 0, contradicted
    return explained, contradicted

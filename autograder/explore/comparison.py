"""Whether a model is better than earlier ones, in words with no statistics in them."""

import numpy as np

from autograder.explore import figures
from autograder.explore.history import PastModel
from autograder.explore.subject import Subject

RELATIONS = {"better": "better than", "worse": "worse than", "luck": "about as good as"}
LUCK = "A difference that small may be chance."


def is_measured(entry: PastModel, subject: Subject) -> bool:
    return bool(entry.rounds) and entry.rows == subject.stamp


def rivals_of(fingerprint: str, entries: list[PastModel], subject: Subject) -> dict[str, PastModel]:
    """Return the last and the best of the other models, by what a student would call them."""
    others = [one for one in entries if one.fingerprint != fingerprint]
    measured = [one for one in others if is_measured(one, subject)]
    if not measured:
        return {}
    last, best = measured[-1], max(measured, key=lambda entry: entry.merit)
    if last is not others[-1]:
        name = "your last with a score"
    else:
        name = "your last and best" if last is best and len(measured) > 1 else "your last"
    return {name: last} if last is best else {name: last, "your best": best}


def where_scored(subject: Subject) -> str:
    rows = f"{len(subject.held_back):,} held-out {subject.about.unit}"
    return f"{subject.about.measure} on {rows}"


def sentence(subject: Subject, new: PastModel, rivals: dict[str, PastModel]) -> str:
    """Say how a model stands to each rival. One with no number has not been graded.

    Only the gaps are told: beside the check's figure, a second one would confuse.
    """
    opening = f"model {new.number}" if new.number else "this model"
    if not rivals:
        return f"This is model {new.number}. Your next one will be compared with it."
    outcomes = {name: _outcome(subject, new, old) for name, old in rivals.items()}
    clauses = [
        f"{outcomes[name]} {name + ', ' if name else ''}model {old.number} "
        f"({subject.about.sign * ((new.score or 0) - (old.score or 0)):+.4f})"
        for name, old in rivals.items()
    ]
    said = f"By its {where_scored(subject)}, {opening} is {', and '.join(clauses)}."
    if RELATIONS["luck"] in outcomes.values():
        said += f" {LUCK}"
    return said + _verdicts(new, list(rivals.values()))


def _outcome(subject: Subject, new: PastModel, old: PastModel) -> str:
    if new.rounds[0] == old.rounds[0]:
        return "just the same as"
    outcome = figures.compare(subject, np.array(new.rounds), np.array(old.rounds))
    # These rows cannot overrule the check, which may have seen far more.
    if outcome == "better" and _falls_short(new, old):
        return "ahead on these, but no better than"
    if outcome == "worse" and _falls_short(old, new):
        return "behind on these, but no worse than"
    return RELATIONS[outcome]


def _falls_short(one: PastModel, other: PastModel) -> bool:
    return bool(one.number and other.number) and (one.standing, other.standing) == (
        "failed",
        "passed",
    )


def _verdicts(new: PastModel, rivals: list[PastModel]) -> str:
    if passed := next((old for old in rivals if _falls_short(new, old)), None):
        return f" Model {passed.number} passes the check, and this one does not."
    if failed := next((old for old in rivals if _falls_short(old, new)), None):
        return f" This one passes the check, and model {failed.number} does not."
    if new.standing == "provisional":
        return " This one has not had the full check, which may tell another story."
    return ""

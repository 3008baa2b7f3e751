"""What `autograder explore spam` shows."""

import email
import math

import numpy as np

from autograder.explore import (
    About,
    Card,
    Findings,
    Model,
    Push,
    Reasons,
    Review,
    Subject,
)

from .. import datasets
from .own_mail import as_mail
from .wording import Wording, readable, subject_of

# The copies of a message that are tried may hold this many bytes together, so the answer is quick.
MOST_BYTES = 500_000
FEWEST_COPIES, MOST_COPIES = 12, 300
WORTH_MOVING = 0.02  # In F1.


class Mail(Subject):
    form = "text"
    invitation = "Paste a mail of your own, or type one. It does not leave this computer."
    example = '"Lunch at noon?"'

    def __init__(self, about: About) -> None:
        X, y, others, labels = datasets.spam_held_back()
        super().__init__(about, X + others, np.hstack([y, labels]), fitted_on=len(y))

    def card(self, row: list[bytes]) -> Card:
        message = email.message_from_bytes(row[0])
        title = subject_of(message) or "(no subject)"
        return Card(title, readable(message), source=row[0].decode(errors="replace"))

    def read(self, given: str | bytes) -> tuple[list[bytes], Card]:
        raw = as_mail(given)
        return [raw], Card(text=raw.decode(errors="replace"))

    def reasons(self, model: Model, row: list[bytes]) -> Reasons:
        wording = Wording(row[0])
        whole, words = wording.without(()), wording.words
        copies = int(np.clip(MOST_BYTES // len(whole), FEWEST_COPIES, MOST_COPIES))
        method = "One word at a time was taken out, and your model was asked again."
        if len(words) > copies:
            words = _likeliest(model, wording, copies // 2)
            method += " This mail is long, so only the most promising words were tried alone."
        changed = {word: wording.without({word}) for word in words}
        if wording.bare_frame:
            changed["(the other headers)"] = wording.without((), wording.bare_frame)
        opinions = model.ask([row[0], whole, *changed.values()])
        answer = opinions.predicted[0]
        evidence, leaning = opinions.evidence(answer), opinions.towards(answer)
        pushes = [
            Push(what, evidence[1] - evidence[n], f"without: {opinions.in_words(leaning[n])}")
            for n, what in enumerate(changed, start=2)
        ]
        if not np.ptp(evidence[1:]):
            method += " No single word changed its answer at all."
        else:
            method += f" “Without” is its answer for “{self.names[answer]}” then."
        return Reasons("The words that moved it most", method, pushes)

    def review(self, findings: Findings) -> Review:
        return Review(_other_threshold(findings) or _new_mail(findings))


def _likeliest(model: Model, wording: Wording, count: int) -> list[str]:
    """Take words out in groups, and return those of the groups that changed the answer most."""
    words = wording.words
    size = math.ceil(len(words) / count)
    groups = [words[start : start + size] for start in range(0, len(words), size)]
    copies = [wording.without(set(group)) for group in [[], *groups]]
    evidence = model.ask(copies).evidence(1)
    order = np.argsort(-np.abs(evidence[1:] - evidence[0]), kind="stable")
    return [word for place in order for word in groups[place]][:count]


def _other_threshold(findings: Findings) -> str:
    opinions = findings.opinions
    if opinions.scores is None:
        return ""
    scores = opinions.towards(1)
    # Round numbers only: the very best threshold for these rows would be partly luck.
    candidates = np.arange(1, 20) / 20 if opinions.are_chances else np.unique(scores.round(1))[:200]
    best = max(candidates, key=lambda threshold: findings.score_of(scores >= threshold))
    reached = findings.score_of(scores >= best)
    if reached < findings.score + WORTH_MOVING:
        return ""
    missed, alarms = _misses_and_alarms(findings)
    return (
        f"Move the threshold. Of these messages, your filter lets {missed} spam through and "
        f"flags {alarms} ham. At {opinions.in_words(best)}, its F1 would be {reached:.2f}: drag "
        f"the slider to see. To keep that, return `FixedThresholdClassifier(model, "
        f"threshold={best:g})`, from `sklearn.model_selection`."
    )


def _new_mail(findings: Findings) -> str:
    missed, alarms = _misses_and_alarms(findings)
    first = f"Open the {missed} spam that it lets through, and see which words spoke for them."
    if alarms > missed:
        first = f"Open the {alarms} ham that it flags, and see which words spoke against them."
    return (
        f"{first if missed or alarms else 'It gets all of these right.'} Then paste a mail that "
        "you got this week. The filter has seen only mail from 2002, so expect it to do much "
        "worse on yours."
    )


def _misses_and_alarms(findings: Findings) -> list[int]:
    return [int(np.sum(findings.is_wrong & (findings.actual == label))) for label in (1, 0)]


subject = Mail

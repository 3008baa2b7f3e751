"""What `autograder explore spam` shows."""

import email
from collections import Counter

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
from .own_mail import as_mail, head_of, messages_in
from .wording import LINKS, NUMBERS, Wording, readable, subject_of

# The copies of a message that are tried may hold this many bytes together, so the answer is quick.
MOST_BYTES = 500_000
FEWEST_COPIES, MOST_COPIES = 20, 300
MOST_SCREENED = 1000
WORTH_MOVING = 0.02  # In F1.


class Mail(Subject):
    form = "text"
    invitation = "Paste a mail of your own, or type one. It does not leave this computer."
    example = '"Lunch at noon?"'

    def __init__(self, about: About) -> None:
        X, y, others, labels = datasets.spam_held_back()
        super().__init__(about, X + others, np.hstack([y, labels]), fitted_on=len(y))

    def card(self, row: list[bytes]) -> Card:
        text = readable(email.message_from_bytes(row[0]))
        return Card(self.title(row), text, source=row[0].decode(errors="replace"))

    def title(self, row: list[bytes]) -> str:
        return subject_of(head_of(row[0])) or "(no subject)"

    def split(self, content: bytes) -> list[bytes]:
        return messages_in(content)

    def read(self, given: str | bytes) -> tuple[list[bytes], Card]:
        raw = as_mail(given)
        return [raw], Card(text=raw.decode(errors="replace"))

    def reasons(self, model: Model, row: list[bytes]) -> Reasons:
        wording = Wording(row[0])
        whole, words = wording.without(()), list(wording.counts)
        copies = int(np.clip(MOST_BYTES // len(whole), FEWEST_COPIES, MOST_COPIES))
        method = "One word at a time was taken out, and your model was asked again."
        if len(words) > copies:
            words = _likeliest(model, wording.counts, copies // 2)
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


def _likeliest(model: Model, words: Counter, count: int) -> list[str]:
    """Return the words that move the model most when each is a tiny mail of its own."""
    commonest = [word for word, _ in words.most_common(MOST_SCREENED)]
    samples = {LINKS: "http://example.org", NUMBERS: "1"}
    mails = [as_mail(f"{samples.get(word, word)} .") for word in ["", *commonest]]
    evidence = model.ask(mails).evidence(1)
    promise = np.abs(evidence[1:] - evidence[0]) * np.sqrt([words[word] for word in commonest])
    return [commonest[place] for place in np.argsort(-promise, kind="stable")[:count]]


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

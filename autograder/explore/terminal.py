"""A model's answers and standing, in a terminal."""

import re
from collections.abc import Sequence

import numpy as np
from rich.text import Text

from autograder.explore import comparison
from autograder.explore.answers import Answers, Reading
from autograder.explore.cards import Card, Push
from autograder.explore.view import View
from autograder.feedback.terminal import Screen

MOST_LINES, LONGEST_LINE = 14, 200
BAR = 12
BLOCKS = np.array([" ", "▀", "▄", "█"])
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str) -> str:
    """Keep a file's text from steering the terminal."""
    return _CONTROL_CHARACTERS.sub("?", text.replace("\r\n", "\n"))


def show_answers(screen: Screen, answers: Answers) -> None:
    if answers.reading:
        _show_reading(screen, answers.reading, answers.name)
    else:
        lines = [[" ".join(plain(cell).split()) for cell in line] for line in answers.lines]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        # Not wrapped, so that each input keeps one line for a search or a file.
        screen.console.out(screen.safe(text), highlight=False)
    if answers.notes:
        screen.say(plain("\n".join(["", *answers.notes])))


def _show_reading(screen: Screen, reading: Reading, name: str) -> None:
    sureness = f" ({reading.sureness})" if reading.sureness else ""
    screen.say(plain(f"{name and name + ': '}Your model says: {reading.answer}{sureness}"), "bold")
    screen.say("\nWhat it was given:")
    _show_cards(screen, [reading.card])
    if reasons := reading.reasons:
        screen.say(f"\n{reasons.title}:")
        _show_cards(screen, reasons.cards)
        _show_pushes(screen, reasons.strongest, reading)
        screen.say(plain(reasons.method), "dim", indent=2)


def show_standing(screen: Screen, view: View) -> None:
    findings = view.findings
    scored = comparison.where_scored(findings.subject)
    wrong = f"It gets {findings.is_wrong.sum():,} of them wrong."
    if findings.subject.about.is_regression:
        wrong = f"{wrong[:-1]} by more than {findings.subject.name_of(findings.subject.margin)}."
    screen.say(f"Your model scores {findings.score:.4f} ({scored}). {wrong}")
    screen.say(" ".join(filter(None, [view.verdict, view.compared])))
    screen.say("To try next:")
    screen.say(plain(view.review.next_step), indent=2)


def _show_pushes(screen: Screen, pushes: Sequence[Push], reading: Reading) -> None:
    names = [plain(push.what)[:30] for push in pushes]
    sides = {True: f"for {reading.answer}", False: "against"}
    if reading.is_amount:
        sides = {True: "raises it", False: "lowers it"}
    for name, push in zip(names, pushes, strict=True):
        bar = "█" * max(round(BAR * abs(push.amount / pushes[0].amount)), 1)
        side = sides[push.amount > 0].ljust(max(map(len, sides.values())))
        line = f"{name.ljust(max(map(len, names)))}  {side}  {bar.ljust(BAR)}  {push.detail}"
        screen.say(line, "green" if push.amount > 0 else "yellow", indent=2, hang=2)


def _show_cards(screen: Screen, cards: Sequence[Card]) -> None:
    drawn = [_drawn(card, card.picture) for card in cards if card.picture is not None]
    while drawn:
        side_by_side = max((screen.width - 2) // (len(drawn[0][0]) + 2), 1)
        for parts in zip(*drawn[:side_by_side], strict=False):
            line = screen.safe("  ".join(["", *parts]).rstrip())
            screen.console.print(Text(line), no_wrap=True, overflow="crop")
        drawn = drawn[side_by_side:]
    for card in cards:
        if card.picture is None:
            _show_text(screen, f"{card.title}\n{card.text}")
        elif not card.title:
            _show_text(screen, card.text)


def _show_text(screen: Screen, text: str) -> None:
    lines = plain(text).strip("\n").splitlines()
    for line in lines[:MOST_LINES]:
        screen.say(line[:LONGEST_LINE], indent=2, hang=2)
    if len(lines) > MOST_LINES:
        screen.say(f"... and the rest, {len(lines):,} lines in all.", "dim", indent=2)


def _drawn(card: Card, pixels: np.ndarray) -> list[str]:
    """Return lines of equal length: the title, and two rows of pixels in each of the others."""
    is_light = np.pad(pixels > 80, [(0, len(pixels) % 2), (0, 0)])
    lines = ["│" + "".join(row) + "│" for row in BLOCKS[is_light[::2] + 2 * is_light[1::2]]]
    heading = ", ".join(filter(None, [card.title, card.text])) if card.title else ""
    return [plain(heading)[: len(lines[0])].ljust(len(lines[0])), *lines]

"""Results in a terminal of any width, encoding and colour."""

import itertools
import re
import textwrap
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import IO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from rich.theme import Theme

from autograder.core import commands
from autograder.core.result import KIT_FAULT, Drawing, Report, TaskResult
from autograder.core.steps import HEADING, as_lines
from autograder.course import syllabus
from autograder.course.model import STANDARD

MAX_WIDTH = 100
MAX_PRINTED_LINES = 8
INDENT = 4

MARKS = {
    "passed": ("✓", "green", ""),
    "failed": ("✗", "red", ""),
    "error": ("✗", "red", ""),
    "timeout": ("✗", "red", "out of time"),
    "todo": ("·", "dim", "not started"),
    "grader-error": ("!", "yellow", "not graded"),
}
PROVISIONAL = ("~", "yellow", "it passes the quick check only")
UNFINISHED = ("·", "yellow", "unfinished")
PLAIN_SYMBOLS = str.maketrans("✓✗·█▀▄│", '+x-#",|')


def look_of(result: TaskResult) -> tuple[str, str, str]:
    """Return a result's mark, its colour and its label."""
    if result.provisional:
        return PROVISIONAL
    return UNFINISHED if result.is_unfinished else MARKS[result.status]


def before_remedies(result: TaskResult) -> TaskResult:
    """Return a verdict to show now. Changes that are still untried are named once they are."""
    return replace(result, to_try=[])


def tally(results: list[TaskResult]) -> str:
    provisional = sum(result.provisional for result in results)
    passed = f"{sum(result.passed for result in results)} of {len(results)} tasks"
    return f"{passed}, {provisional} in the quick check only" if provisional else passed


class Screen:
    def __init__(
        self,
        console: Console | None = None,
        encoding: str | None = None,
        command: commands.Command = commands.in_terminal,
    ) -> None:
        self.console = console or Console()
        self.encoding = encoding or self.console.encoding
        self.command = command

    @classmethod
    def for_a_cell(cls, file: IO[str], command: commands.Command = commands.in_cell) -> "Screen":
        console = Console(
            file=file,
            width=80,  # `nbgrader validate` cuts longer lines short.
            height=25,
            force_terminal=True,
            force_jupyter=False,
            legacy_windows=False,
            color_system="standard",
            # Jupyter's cyan and yellow are too pale to read on white.
            theme=Theme({"cyan": "none", "yellow": "bold"}),
        )
        return cls(console, "utf-8", command)

    @property
    def width(self) -> int:
        return max(min(self.console.width, MAX_WIDTH), 20)

    def safe(self, text: str) -> str:
        if not self.encoding.lower().startswith("utf"):
            text = text.translate(PLAIN_SYMBOLS)
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def say(self, text: str = "", style: str = "", indent: int = 0, hang: int = 0) -> None:
        """Print text as text, wrapped to the window. `hang` indents all but the first line."""
        for line in self.safe(text).splitlines() or [""]:
            wrapped = textwrap.fill(
                line,
                self.width,
                initial_indent=" " * indent,
                subsequent_indent=" " * (indent + hang),
                break_on_hyphens=False,
            )
            self.console.print(Text(wrapped, style), soft_wrap=True)

    def markdown(self, text: str) -> None:
        from rich.markdown import Markdown

        pieces = re.split(r"(?ms)^```\w*\n(.*?)^```$", self.safe(text))
        for prose, code in itertools.zip_longest(pieces[::2], pieces[1::2]):
            # A link shows its address, since many terminals cannot open one that is hidden.
            self.console.print(Markdown(prose, hyperlinks=False), width=self.width)
            if code:
                # Not wrapped at words: the rest of a line of code would look like its output.
                self.console.print(Text(f"\n{textwrap.indent(code, '  ')}", "cyan"), soft_wrap=True)

    def busy(self, doing: str) -> AbstractContextManager[object]:
        """Show a spinner meanwhile, if somebody is watching."""
        return (
            self.console.status(doing, spinner="line")
            if self.console.is_terminal
            else nullcontext()
        )

    def heading(self, left: str, right: str) -> None:
        gap = max(min(self.width, 64) - len(left) - len(right), 2)
        self.say(f"{left}{' ' * gap}{right}", "bold")

    def report(self, report: Report, uncounted: Collection[str] = ()) -> None:
        """Show every result. Those of the modules in `uncounted` are no part of the score."""
        for module, group in itertools.groupby(report.tasks, lambda task: task.id.split(".")[0]):
            results = list(group)
            self.heading(module + (" (optional)" if module in uncounted else ""), tally(results))
            self.results(results)
            self.say()
        scored = Report(
            report.tier, [r for r in report.tasks if r.id.split(".")[0] not in uncounted]
        )
        points = "1 point" if scored.max_score == 1 else f"{scored.max_score:g} points"
        tier = "" if report.tier == STANDARD else f" ({report.tier} check)"
        self.say(f"Score: {scored.score:g} of {points}{tier}", "bold")
        if uncounted:
            self.say("Optional modules are not part of this score.")

    def results(self, results: Iterable[TaskResult]) -> None:
        """Show tasks that have the same thing to say, such as a broken import, together."""
        groups: dict[tuple[str, str], list[TaskResult]] = {}
        for result in results:
            groups.setdefault((result.status, result.message), []).append(result)
        for group in groups.values():
            self.result(group[0], ", ".join(result.id.split(".")[1] for result in group))

    def result(self, result: TaskResult, names: str) -> None:
        mark, colour, label = look_of(result)
        location = result.location if result.finding else ""
        title = "   ".join(filter(None, [f"{mark} {names}", label, location]))
        self.say(title, colour, indent=2, hang=2)
        if result.finding:
            self.say(result.finding, indent=INDENT)
        self._draw(result.drawings)
        self._steps(result)
        if result.advice:
            self.say(result.advice, "bold" if result.mistake else "", INDENT)
        for note in result.remarks():
            self.say(note, indent=INDENT)
        self._small_change(result)
        if printed := result.printed.splitlines():
            self.say("Your code printed:", "dim", INDENT)
            cut = ["..."] if len(printed) > MAX_PRINTED_LINES else []
            for line in [*printed[:MAX_PRINTED_LINES], *cut]:
                self.say(line[:200], "dim", INDENT + 2)

    def proving(self, task_id: str, how_to_stop: str = "Ctrl-C stops only that.") -> None:
        self.say(
            f"{task_id} passes the quick check. Now comes the full check, which can take a "
            f"few minutes. {how_to_stop}",
            "dim",
            hang=2,
        )

    def remedies(self, result: TaskResult) -> None:
        """Show what came of the changes that were tried after the verdict."""
        if result.remedies:
            self.say(result.remedies, indent=INDENT, hang=2)
        if result.kit_fault:
            self.say(KIT_FAULT.format(result.kit_fault), indent=INDENT)
        self._small_change(result)

    def _small_change(self, result: TaskResult) -> None:
        if not (change := result.small_change):
            return
        self.say(change.claim, "bold", INDENT)
        start = f"{' ' * (INDENT + 2)}{change.line}  "
        marks = " " * cell_len(self.safe(start + change.before)) + "^" * cell_len(change.marked)
        for line in (start + change.code, marks):
            self.console.print(Text(self.safe(line), "cyan"), soft_wrap=True)
        self.say(f"To see the change: {self.command('hint', result.id)}", "dim", INDENT)

    def _steps(self, result: TaskResult) -> None:
        if not result.steps:
            return
        self.say(HEADING, indent=INDENT)
        for line in as_lines(result.steps, self.width - INDENT - 2):
            self.console.print(Text(self.safe(" " * (INDENT + 2) + line), "cyan"), soft_wrap=True)
        # A trace has one step more in any case, for the arguments.
        if result.trace and len(result.trace.steps) > len(result.steps) + 1:
            self.say(f"For every step: {self.command('trace', result.id)}", "dim", INDENT)

    def _draw(self, drawings: list[Drawing]) -> None:
        columns = [
            [drawing.caption.ljust(len(drawing.lines[0])), *drawing.lines] for drawing in drawings
        ]
        side_by_side = ["  ".join(row) for row in zip(*columns, strict=True)]
        fits = all(INDENT + len(line) <= self.width for line in side_by_side)
        for line in side_by_side if fits else itertools.chain(*columns):
            self.console.print(Text(self.safe(" " * INDENT + line)), no_wrap=True, overflow="crop")


class WaitReporter:
    """Says every so often that a long call is still going."""

    FIRST_SECONDS = 4
    EVERY_SECONDS = 10

    def __init__(self, screen: Screen, new_line: bool = False) -> None:
        self.screen, self.new_line = screen, new_line
        self._last = self._due = 0.0

    def __call__(self, task: syllabus.Task, doing: str, seconds: float) -> None:
        if seconds < self._last or not self._due:
            self._due = self.FIRST_SECONDS
        self._last = seconds
        if seconds >= self._due:
            if self.new_line and self._due == self.FIRST_SECONDS:
                self.screen.say()
            self._due += self.EVERY_SECONDS
            self.screen.say(f"{task.id}: {doing or 'running'} ... {seconds:.0f} s", "dim", 2, 2)

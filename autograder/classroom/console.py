"""What class grading shows in a terminal."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from rich import progress

from autograder.classroom import output
from autograder.classroom.overview import Overview
from autograder.feedback.terminal import Screen

MAX_LISTED = 10
MAX_MISTAKES = 3


@contextlib.contextmanager
def progress_bar(screen: Screen, total: int) -> Iterator[Callable[[], None]]:
    """Yield what to call for each finished student. A log gets a line for each tenth instead."""
    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed} of {task.total} students"),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
    )
    live = screen.console.is_terminal
    with progress.Progress(
        *columns,
        console=screen.console,
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=300,
        disable=not live,
    ) as bar:
        task = bar.add_task("", total=total)

        def advance() -> None:
            bar.advance(task)
            done = int(bar.tasks[0].completed)
            if not live and 10 * done // total > 10 * (done - 1) // total:
                screen.say(f"{done} of {total} students", "dim")

        yield advance


def summarise(screen: Screen, overview: Overview, strays: list[str], out: Path) -> None:
    line = f"{len(overview.scores)} of {len(overview.rows)} submissions graded."
    if overview.scores:
        line += f" Median: {overview.median:g} of {overview.max_score:g} points."
    screen.say(line, "bold")
    mistakes = [
        f"{len(mistake.rows)} x {mistake.name} in {', '.join(mistake.task_ids)}"
        for mistake in overview.mistakes()[:MAX_MISTAKES]
    ]
    _list(screen, "Commonest mistakes:", mistakes)
    doubts = [f"{row.name} ({row.status}): {why}" for row, why in overview.needing_a_look()]
    _list(screen, "Needs a look:", doubts)
    _list(screen, "Not graded, as they name no student:", strays)
    screen.say()
    places = {"Marks": output.GRADES, "Class page": output.CLASS_PAGE, "Feedback": output.STUDENTS}
    for what, name in places.items():
        # Unwrapped, so that a long path can be clicked or copied.
        screen.console.out(screen.safe(f"{what + ':':12}{out / name}"), highlight=False)


def _list(screen: Screen, title: str, lines: list[str]) -> None:
    if lines:
        screen.say()
        screen.say(title, "bold")
    for line in lines[:MAX_LISTED]:
        # A file's name must not steer the terminal.
        screen.say(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line), indent=2, hang=2)
    if len(lines) > MAX_LISTED:
        screen.say(f"and {len(lines) - MAX_LISTED} more: see the class page", "dim", indent=2)

"""What class grading shows in a terminal."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rich import progress

from autograder.classroom.intake import decision_files
from autograder.classroom.intake.decisions import SCORE
from autograder.classroom.output.class_files import Summary
from autograder.classroom.output.grades_csv import similar_to
from autograder.classroom.record.tables import Changes
from autograder.classroom.run.output_folder import CHANGES, CLASS_PAGE, DESK, GRADES, STUDENTS, TERM
from autograder.core.wording import some_of
from autograder.feedback.terminal import Screen

MAX_LISTED = 10
MAX_NAMED = 40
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


Section = list[Any]  # A title, and its lines. It is kept in the record, as JSON.


def sections_of(summary: Summary) -> list[Section]:
    """Return what holds until something is new. The first title is the headline."""
    overview = summary.overview
    line = f"{len(overview.scores)} of {len(overview.records)} submissions graded."
    if overview.scores:
        line += f" Median: {overview.median:g} of {overview.max_score:g} points."
    mistakes = [
        f"{len(mistake.records)} x {mistake.name} in {', '.join(mistake.task_ids)}"
        for mistake in overview.mistakes[:MAX_MISTAKES]
    ]
    doubts = [f"{one.student.label} ({one.status}): {why}" for one, why in overview.needing_a_look]
    alike = [f"{one.label}: {similar_to(found)}" for one, found in overview.matches.items()]
    sections = {
        "Commonest mistakes:": mistakes,
        "Needs a look:": doubts,
        "Marking:": _marking(summary),
        "Not graded, as they name no student:": summary.strays,
        "Similar work, for you to judge:": alike,
        f"Left out of the upload ({len(summary.left_out)}):": _by_reason(summary),
        "Please note:": summary.notices,
    }
    return [[line, []], *([title, _first_of(lines)] for title, lines in sections.items() if lines)]


def places_of(summary: Summary, out: Path, record: Path) -> Section:
    places: list[tuple[str, object]] = [
        ("Marks", out / GRADES),
        ("Class page", out / CLASS_PAGE),
        ("Feedback", out / STUDENTS),
        *([("Term", out / TERM)] if summary.has_term else []),
        ("Changes", out / CHANGES),
        ("Desks", f"{out / DESK} (put what they save into {out / decision_files.FOLDER})"),
        ("Decisions", f"{summary.adjustments_file} (add a row to change a mark)"),
        ("Record", f"{record} (keep it private, and back it up)"),
        *(("Upload", f"{out / name} ({what})") for name, what in summary.uploads.items()),
    ]
    return ["", [f"{what + ':':12}{place}" for what, place in places]]


def summarise(screen: Screen, sections: list[Section], changes: list[Changes]) -> None:
    (headline, _), *rest, (_, places) = sections
    if changed := _changed(changes):
        rest.insert(0, [f"Changed marks ({len(changed)}):", _first_of(changed)])
    screen.say(headline, "bold")
    for title, lines in rest:
        screen.say()
        screen.say(title, "bold")
        for line in lines:
            screen.say(_harmless(line), indent=2, hang=2)
    show_unwrapped(screen, ["", *places])


def show_unwrapped(screen: Screen, lines: list[str]) -> None:
    """So that a long path can be clicked or copied."""
    for line in lines:
        screen.console.out(screen.safe(_harmless(line)), highlight=False)


def _marking(summary: Summary) -> list[str]:
    lines = []
    for item, by_marker in summary.tallies.items():
        for marker, tally in by_marker.items():
            facts = (
                [f"{len(tally.scores)} marked", f"mean {tally.mean:.2f}"] if tally.scores else []
            )
            if tally.waiting:
                facts.append(f"{len(tally.waiting)} waiting")
            if facts:
                lines.append(f"{item}, {marker}: {', '.join(facts)}")
    return lines


def _changed(changes: list[Changes]) -> list[str]:
    """Return a line for each student: their score or, if that is the same, the items that moved."""
    scored = {change.student for change in changes if change.item == SCORE}
    return [
        f"{one.student}: {one.item} from {one.before or 'none'} to {one.after or 'none'} "
        f"({one.cause})"
        for one in changes
        if one.item == SCORE or one.student not in scored
    ]


def _by_reason(summary: Summary) -> list[str]:
    """The rarest reason comes first, so that a long queue for a marker does not hide it."""
    names: dict[str, list[str]] = {}
    for record, why in summary.left_out:
        names.setdefault(why, []).append(record.student.label)
    return [
        f"{some_of(who, MAX_NAMED, '; ')}: {why}"
        for why, who in sorted(names.items(), key=lambda pair: len(pair[1]))
    ]


def _harmless(text: str) -> str:
    """A file's name must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text)


def _first_of(lines: list[str]) -> list[str]:
    more = len(lines[MAX_LISTED:])
    return lines[:MAX_LISTED] + [f"and {more} more: see the class page"] * bool(more)

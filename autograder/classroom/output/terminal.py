"""What class grading shows in a terminal."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from rich import progress

from autograder.classroom.intake import decision_files
from autograder.classroom.intake.decisions import SCORE
from autograder.classroom.output.class_files import Summary
from autograder.classroom.output.grades_csv import similar_to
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


def summarise(screen: Screen, summary: Summary, out: Path, record: Path) -> None:
    overview = summary.overview
    line = f"{len(overview.scores)} of {len(overview.records)} submissions graded."
    if overview.scores:
        line += f" Median: {overview.median:g} of {overview.max_score:g} points."
    screen.say(line, "bold")
    mistakes = [
        f"{len(mistake.records)} x {mistake.name} in {', '.join(mistake.task_ids)}"
        for mistake in overview.mistakes[:MAX_MISTAKES]
    ]
    _list(screen, "Commonest mistakes:", mistakes)
    changed = _changed(summary)
    _list(screen, f"Changed marks ({len(changed)}):", changed)
    doubts = [f"{one.student.label} ({one.status}): {why}" for one, why in overview.needing_a_look]
    _list(screen, "Needs a look:", doubts)
    _list(screen, "Marking:", _marking(summary))
    _list(screen, "Not graded, as they name no student:", summary.strays)
    alike = [f"{one.label}: {similar_to(found)}" for one, found in overview.matches.items()]
    _list(screen, "Similar work, for you to judge:", alike)
    _list(screen, f"Left out of the upload ({len(summary.left_out)}):", _by_reason(summary))
    _list(screen, "Please note:", summary.notices)
    screen.say()
    places = [
        ("Marks", out / GRADES),
        ("Class page", out / CLASS_PAGE),
        ("Feedback", out / STUDENTS),
        ("Record", record),
    ]
    if summary.has_term:
        places.append(("Term", out / TERM))
    if changed:
        places.append(("Changes", out / CHANGES))
    lines = [f"{what + ':':12}{place}" for what, place in places]
    lines += [
        f"{'Desks:':12}{out / DESK} (put what they save into {out / decision_files.FOLDER})",
        f"{'Decisions:':12}{summary.adjustments_file} (add a row to change a mark)",
    ]
    lines += [f"{'Upload:':12}{out / name} ({what})" for name, what in summary.uploads.items()]
    for line in lines:
        # Unwrapped, so that a long path can be clicked or copied.
        screen.console.out(screen.safe(harmless(line)), highlight=False)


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


def _changed(summary: Summary) -> list[str]:
    """Return a line for each student: their score or, if that is the same, the items that moved."""
    scored = {change.student for change in summary.changes if change.item == SCORE}
    return [
        f"{one.student}: {one.item} from {one.before or 'none'} to {one.after or 'none'} "
        f"({one.cause})"
        for one in summary.changes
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


def harmless(text: str) -> str:
    """A file's name must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text)


def _list(screen: Screen, title: str, lines: list[str]) -> None:
    if lines:
        screen.say()
        screen.say(title, "bold")
    for line in lines[:MAX_LISTED]:
        screen.say(harmless(line), indent=2, hang=2)
    if len(lines) > MAX_LISTED:
        screen.say(f"and {len(lines) - MAX_LISTED} more: see the class page", "dim", indent=2)

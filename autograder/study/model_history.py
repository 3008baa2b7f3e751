"""`autograder history`: listing, comparing and restoring a task's earlier models."""

import datetime
import difflib
from pathlib import Path

from rich.text import Text

from autograder.core.errors import UserError
from autograder.core.storage import Backups, write_atomically
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.explore import comparison, restoring, topics
from autograder.explore.history import ModelHistory, PastModel
from autograder.explore.terminal import plain
from autograder.feedback.terminal import Screen
from autograder.grading.submission import Files
from autograder.study import task_fingerprints
from autograder.study.standings import Study

VERDICTS = {"passed": "✓ passed", "provisional": "~ quick check only", "failed": "✗ failed"}
DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def show_list(study: Study, screen: Screen, task: Task, history: ModelHistory) -> None:
    entries = history.entries()
    if not entries:
        screen.say(f"No model of {task.id} is kept yet. To grade one: autograder check {task.id}")
        return
    about = syllabus.modules()[task.module].explore
    assert about
    in_file = task_fingerprints.fingerprint(study.read_work(), task)
    best = max(entries, key=lambda entry: entry.merit)
    screen.say(f"{task.id}: {about.measure} on held-out {about.unit}", "bold")
    screen.say(f"{'model':>5}  {'last graded':<16}  {'score':<6}  check", "dim")
    for entry in sorted(entries, key=lambda entry: entry.number):
        time = datetime.datetime.fromtimestamp(entry.graded_at)
        score = "none" if entry.score is None else f"{about.sign * entry.score:.4f}"
        marks = {
            "best": entry is best and len(entries) > 1,
            "in your file": entry.fingerprint == in_file,
            "from a notebook": entry.in_notebook,
        }
        remarks = ", ".join(mark for mark, holds in marks.items() if holds)
        verdict = VERDICTS[entry.standing] + (f"   ({remarks})" if remarks else "")
        screen.say(f"{entry.number:>5}  {time:%Y-%m-%d %H:%M}  {score:<6}  {verdict}", hang=7)
    command, last = f"autograder history {task.id}", entries[-1].number
    screen.say()
    if len(entries) > 1:
        pair = f"{entries[-2].number} {last}"
        screen.say(f"A small gap may be luck. To find out: {command} --diff {pair}", "cyan", hang=2)
    screen.say(f"To get a model back: {command} --restore {best.number}", "cyan", hang=2)


def show_difference(
    screen: Screen, task: Task, work: Files, old: PastModel, new: PastModel
) -> None:
    lines = [
        line
        for path in dict.fromkeys([*old.files, *new.files])
        for line in difflib.unified_diff(
            old.files.get(path, "").splitlines(),
            new.files.get(path, "").splitlines(),
            f"{path}, model {old.number}",
            f"{path}, model {new.number}",
            lineterm="",
        )
    ]
    for line in lines or ["Their code is the same."]:
        _show_code(screen, line, DIFF_COLOURS.get(line[0], ""))
    subject = topics.subject_of(task, work)
    screen.say()
    if all(comparison.is_measured(entry, subject) for entry in (old, new)):
        screen.say(comparison.sentence(subject, new, {"": old}))
    else:
        screen.say(
            "They have not both been scored on today's rows, so I cannot say which is better."
        )


def show_code(screen: Screen, entry: PastModel) -> None:
    for path, code in entry.files.items():
        _show_code(screen, f"# {path}, model {entry.number}", "bold")
        _show_code(screen, code.rstrip())


def restore(study: Study, screen: Screen, task: Task, entry: PastModel) -> None:
    if entry.in_notebook:
        show_code(screen, entry)
        screen.say("\nThis model comes from a notebook. Paste its code into your cells.", "cyan")
        return
    paths = {name: study.folder / name for name in entry.files}
    if any(Path(name).anchor or ".." in Path(name).parts for name in paths):
        raise UserError(f"Model {entry.number} is damaged, so nothing was changed.")
    contents = study.read_work().files | {n: p.read_bytes() for n, p in paths.items() if p.exists()}
    now = {n: c.decode(errors="surrogateescape") for n, c in contents.items() if n.endswith(".py")}
    others = {other.name for other in syllabus.tasks().values()} - {task.name}
    try:
        changed = restoring.restored(task.module, task.name, others, entry.files, now)
    except restoring.CannotRestoreError as why:
        show_code(screen, entry)
        screen.say(
            f"\nI changed nothing. I cannot be sure to restore only this model, because {why}. "
            "Copy what you need from its code above.",
            "cyan",
        )
        return
    if not changed:
        screen.say(f"Your code is model {entry.number} already.")
        return
    # Every backup is made before any file is changed.
    backups = Backups(study.root / "backups")
    copies = {name: backups.copy(paths[name], name) for name in changed if name in now}
    for name in changed:
        write_atomically(paths[name], changed[name].encode(errors="surrogateescape"))
        said = f"Restored model {entry.number} in exercises/{name}."
        if name in copies:
            said += f" Your version is kept in {copies[name].relative_to(study.root).as_posix()}."
        screen.say(said)
    screen.say("The rest of your code is as you left it.")
    screen.say(f"Next: autograder check {task.module}", "cyan")


def _show_code(screen: Screen, code: str, style: str = "") -> None:
    screen.console.print(Text(screen.safe(plain(code)), style), soft_wrap=True)

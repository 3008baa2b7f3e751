"""Drawing a module's pictures from a student's own code."""

import functools
import io
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from matplotlib.figure import Figure

from autograder.checks import Student
from autograder.checks.trial import Failure
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.grading.pipeline import Pipeline
from autograder.grading.session import Session
from autograder.grading.submission import Submission
from autograder.pictures.declared import pictures_of
from autograder.pictures.picture import Picture
from autograder.worker.host.launcher import Launcher

# Pictures use real data, which is larger than what the time limits were set for.
PATIENT = Settings(time_factor=6)


@dataclass(frozen=True)
class Panel:
    title: str
    caption: str = ""
    png: bytes | None = None
    locked: str = ""  # Why there is no picture.


def panels(
    module: str,
    work_for: Callable[[Task], Submission],
    launcher: Launcher,
    passes: Callable[[Task], bool] | None = None,
) -> list[Panel]:
    """Draw each picture whose tasks pass. Without `passes`, they are graded to find out."""

    @functools.cache
    def passes_now(task: Task) -> bool:
        with Session(work_for(task), launcher) as session:
            return Pipeline(session, Settings(), explains=False).on_small_data(task).passed

    found = []
    for picture in pictures_of(module):
        tasks = {name: syllabus.tasks()[f"{module}.{name}"] for name in picture.needs}
        missing = [task.id for task in tasks.values() if not (passes or passes_now)(task)]
        if missing:
            found.append(
                Panel(picture.title, locked=f"Finish {' and '.join(missing)} to unlock this.")
            )
        else:
            found.append(_draw(picture, tasks, work_for, launcher))
    return found


def _draw(
    picture: Picture,
    tasks: dict[str, Task],
    work_for: Callable[[Task], Submission],
    launcher: Launcher,
) -> Panel:
    figure, png = Figure(figsize=picture.size, layout="constrained"), io.BytesIO()
    with ExitStack() as sessions, warnings.catch_warnings(action="ignore"):

        def code(name: str) -> Student:
            sessions.close()  # A launcher runs one worker at a time.
            session = sessions.enter_context(Session(work_for(tasks[name]), launcher))
            return session.begin(tasks[name], PATIENT)

        try:
            caption = picture.draw(figure, code)
            figure.savefig(png, format="png", dpi=160)
        except Failure as failure:
            return Panel(picture.title, locked=f"On real data, {failure.finding}")
        except Exception as error:
            return Panel(picture.title, locked=f"This could not be drawn: {error}")
    return Panel(picture.title, caption, png.getvalue())

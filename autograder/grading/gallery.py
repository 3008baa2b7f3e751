"""Drawing a module's pictures, for its lesson and from a student's own code."""

import functools
import io
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from matplotlib.figure import Figure

from autograder.checks import Student
from autograder.checks.trial import Failure
from autograder.core.errors import PackError
from autograder.course import lessons, syllabus
from autograder.course.settings import Settings
from autograder.course.syllabus import Module, Task
from autograder.grading.session import Session
from autograder.grading.submission import Submission
from autograder.grading.verdict import grade_on_fixtures
from autograder.pictures.picture import Illustration, Picture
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
            return grade_on_fixtures(task, session, Settings(), shrink=False).passed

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


def pictures_of(module: str) -> list[Picture]:
    return [item for item in _declared(module).values() if isinstance(item, Picture)]


@functools.cache
def illustrations(module: Module) -> dict[str, bytes]:
    """Draw the pictures that a module's lesson shows. Return them by the names that it uses."""
    drawn = {}
    for file in (part.file for part in lessons.parts(module.name) if part.kind == "picture"):
        name = file.removesuffix(".png")
        declared = _declared(module.name).get(name)
        if not isinstance(declared, Illustration):
            raise PackError(
                f"The lesson of {module.name} shows {file}, but {module.file('pictures')} has no "
                f"@illustration() called {name}. Add one, or take the picture out."
            )
        figure, png = Figure(figsize=declared.size, layout="constrained"), io.BytesIO()
        try:
            with warnings.catch_warnings(action="ignore"):
                declared.draw(figure)
                figure.savefig(png, format="png", dpi=120, metadata={"Software": None})
        except Exception as error:
            raise PackError(syllabus.describe_fault(error, module.pack)) from error
        drawn[file] = png.getvalue()
    return drawn


def _declared(module: str) -> dict[str, object]:
    exercise = syllabus.modules()[module]
    file = exercise.file("pictures")
    return vars(syllabus.import_file(exercise.pack, file)) if file.is_file() else {}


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

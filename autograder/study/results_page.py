"""`autograder show`: one self-contained page of a student's results and pictures."""

from dataclasses import replace
from pathlib import Path

from autograder.core.commands import in_cell, in_terminal
from autograder.core.errors import UserError
from autograder.core.result import Report, TaskResult
from autograder.core.storage import write_atomically
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.feedback.pages import render
from autograder.feedback.terminal import Screen, WaitReporter
from autograder.grading.session import Session
from autograder.study.checking import graded_and_proved
from autograder.study.graded_models import show_comparisons
from autograder.study.next_step import next_step
from autograder.study.panels import Panel, panels
from autograder.study.standings import Standing, Study, home_run
from autograder.study.workspace import refuse_code_file
from autograder.worker.host.launcher import make_launcher


def write_page(study: Study, settings: Settings, screen: Screen, path: Path) -> None:
    _refuse_other_files(path)
    work, tasks, sections = study.read_work(), study.shown_with(settings), []
    current = [s for s in study.standings() if s.result and not (s.is_stale or s.has_moved)]
    current = [s for s in current if s.in_notebook or not s.is_unproved]
    in_notebooks = {s.task.module for s in current if s.in_notebook and s.is_tried}
    results = {standing.task.id: _as_earned(standing) for standing in current}

    def passes(task: Task) -> bool:
        return task.id in results and results[task.id].passed

    with make_launcher() as launcher:
        ungraded = [task for task in tasks if task.id not in results]
        with Session(work, launcher, WaitReporter(screen)) as session:
            graded = graded_and_proved(study, screen, home_run(session, settings), ungraded)
            show_comparisons(study, screen, session, settings, graded)
        results |= {result.id: result for result in graded}
        for name in dict.fromkeys(task.module for task in tasks):
            if name in in_notebooks:
                drawn = [Panel("Pictures", locked=f'Run plot("{name}") in your notebook.')]
            else:
                with screen.busy(f"Drawing {name}"):
                    drawn = panels(name, lambda task: work, launcher, passes)
            if syllabus.modules()[name].explore:
                how = (in_cell if name in in_notebooks else in_terminal)("explore", name)
                drawn.append(Panel("Inside your model", locked=f"To see its mistakes: `{how}`"))
            own = [results[task.id] for task in tasks if task.module == name]
            sections.append((syllabus.modules()[name], own, drawn))

    page = render(
        "study/templates/show.html",
        report=Report(settings.tier, [results[task.id] for task in settings.tasks]),
        counted=settings.modules,
        sections=sections,
        next_step=next_step(study),
    )
    write_atomically(path, page)


def _as_earned(standing: Standing) -> TaskResult:
    assert standing.result
    if standing.is_unproved:
        return replace(standing.result, score=0.0, unproved=["run its test cell."])
    return standing.result


def _refuse_other_files(path: Path) -> None:
    """Only a web page is ever replaced. Anything else may be the student's work."""
    refuse_code_file(path)
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file, such as {path / 'results.html'}.")
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(100).lstrip().lower()
        if start and not start.startswith(b"<!doctype html"):
            raise UserError(
                f"{path} exists and is not a page of results, so nothing was written. "
                "Choose another name."
            )

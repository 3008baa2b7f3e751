"""Each item's mark, for a platform that keeps the gradebook, lateness and manual marks itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from autograder.classroom.intake.module_code import Outline, outline_of, sources_of
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_marks import Reckoner
from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.run import follow_through
from autograder.classroom.run.class_run import ClassRun, Runner
from autograder.core.result import TaskResult
from autograder.course.settings import Settings
from autograder.grading.jobs import Confinement, Job, Outcome


class _NoVerdicts:
    def find(self, job: Job) -> Outcome | None:
        return None

    def keep(self, job: Job, outcome: Outcome) -> None:
        """The platform remembers what is marked."""

    def outline(self, job: Job) -> Outline:
        return outline_of(sources_of(job.submission, job.module), job.module)


def mark_items(
    people: Iterable[Participant],
    settings: Settings,
    confinement: Confinement,
    runner: Runner,
    on_marked: Callable[[StudentReport], None],
    limits: Mapping[str, tuple[str, float]] | None = None,
) -> None:
    """Hand over each student's record as soon as it is whole.

    `limits` has the tier and the time factor of any module that has its own.
    """
    run = ClassRun(settings, confinement, _NoVerdicts(), runner, limits)
    reckoner = Reckoner(settings, {}, confinement.sandboxed)

    def hand_over() -> None:
        while run.finished:
            person = run.finished.pop(0)
            on_marked(reckoner.record(person, person, run.attempts.pop(person), {}))

    if settings.policy.follow_through:
        follow_through.require_solutions(settings.modules)
        run.grade(people, lambda: None)
        run.follow_through()
        hand_over()
    else:
        run.grade(people, hand_over)


def marked_results(record: StudentReport) -> dict[str, TaskResult]:
    """Return the verdicts with their marks and the reasons. One with no mark is a grader-error."""
    results = {}
    for part in record.parts:
        for task_id in (result.id for result in part.outcome.results):
            result, mark = record.results[task_id], record.tasks[task_id]
            result = replace(result, notes=[*result.notes, *mark.notes])
            if part.retry_fault and task_id in part.retried - part.followed.keys():
                result = replace(result, status="grader-error", finding=part.retry_fault)
            results[task_id] = (
                replace(result, status="grader-error") if mark.score is None else result
            )
    return results

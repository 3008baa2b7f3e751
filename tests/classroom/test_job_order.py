"""Long jobs start early, and only a few students' work waits in memory."""

from types import SimpleNamespace

from autograder.classroom.run.job_order import LOOK_AHEAD, long_first
from autograder.course.settings import Settings

SETTINGS = {
    "short": Settings(task_ids=("metrics.precision",)),
    "long": Settings(task_ids=("mnist_knn.build_classifier",)),
}


def jobs(students):
    for number in range(students):
        for module, settings in SETTINGS.items():
            yield SimpleNamespace(module=module, settings=settings, key=f"{module}{number}")


def test_long_jobs_go_first():
    order = [job.key for job in long_first(jobs(2), lambda key: False)]
    assert order == ["long0", "long1", "short0", "short1"]


def test_short_jobs_fill_the_wait_for_the_first_fit():
    running = {"long0"}
    order = long_first(jobs(3), running.__contains__)
    assert [next(order).key for _ in range(2)] == ["long0", "short0"]
    running.clear()
    assert [job.key for job in order] == ["long1", "long2", "short1", "short2"]


def test_only_a_few_jobs_are_read_ahead():
    coming = jobs(LOOK_AHEAD)
    next(long_first(coming, lambda key: False))
    assert len(list(coming)) == LOOK_AHEAD

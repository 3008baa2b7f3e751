"""What a student's own run keeps, and what it runs side by side."""

import pytest

from autograder.course import material, syllabus
from autograder.course.settings import Settings
from autograder.grading import at_home, pipeline, pool
from autograder.grading.cache import Cache
from autograder.grading.session import Session
from autograder.grading.submission import Files
from tests.classroom.samples import PERCENT
from tests.helpers import solution_with

TASKS = ["metrics.accuracy", "curves.predict_at", "validation.kfold"]
WORK = {f"{m}.py": material.solution(m).encode() for m in ("metrics", "curves", "validation")}
WRONG = WORK | {"metrics.py": solution_with("metrics", PERCENT).encode()}


@pytest.fixture
def run(warm_launcher, tmp_path, monkeypatch):
    """Return the results, and the ids of the tasks that this process judged."""

    def run(files, cores=1, is_ignored=False, **settings):
        judged = []

        def judge(question, *rest):
            judged.append(question.task.id)
            return real(question, *rest)

        with monkeypatch.context() as patch, Session(Files(".", files), warm_launcher) as session:
            patch.setattr(pipeline, "judge", judge)
            patch.setattr(pool, "usable_cores", lambda: cores)
            home = at_home.HomeRun(session, Settings(**settings), str, Cache(tmp_path, is_ignored))
            return list(home.on_small_data([syllabus.tasks()[one] for one in TASKS])), judged

    real = pipeline.judge
    return run


def test_only_what_has_changed_is_graded_again(run):
    first, judged = run(WORK)
    assert judged == TASKS and run(WORK) == (first, [])
    results, judged = run(WRONG)
    assert judged == TASKS[:1] and [one.passed for one in results] == [False, True, True]
    assert run(WRONG) == (results, [])
    assert run(WORK, is_ignored=True)[1] == run(WORK, seed=3)[1] == TASKS


def test_a_damaged_cache_only_costs_time(run, tmp_path):
    first, _ = run(WORK)
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes()[:20])
    assert run(WORK) == (first, TASKS)


@pytest.mark.heavy
def test_side_by_side_gives_the_same_results_in_the_same_order(run):
    results, judged = run(WRONG, cores=2)
    assert judged == [] and results == run(WRONG, is_ignored=True)[0]

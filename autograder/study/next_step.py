"""What a student should do next. Every command and page asks here."""

from autograder.course import syllabus
from autograder.study import starting
from autograder.study.standings import Standing, Study


def next_step(study: Study) -> str:
    standings = [s for s in study.standings() if not study.is_left_out(s.task.module)]
    next_up, in_hand = study.next_up(), study.progress.last_module
    # A module is finished before the next one is begun.
    if not (next_up and next_up.task.module == in_hand):
        for standing in standings:
            if standing.is_unproved and (standing.task.module == in_hand or not next_up):
                return f"Next: the full check of {standing.task.id}: {_check(study, standing)}"
    if next_up:
        return _work_on(study, next_up)
    if stale := next((standing for standing in standings if standing.is_stale), None):
        return _look_again(study, stale)
    return "Everything passes."


def _work_on(study: Study, standing: Standing) -> str:
    task, result = standing.task, standing.result
    place = study.where(task.module)
    in_notebook = place.endswith(".ipynb")
    if result and standing.is_stale and standing.is_tried:
        return _look_again(study, standing)
    if result and result.status == "grader-error":
        return f"Next: {task.id} could not be graded. Try again: {_check(study, standing)}"
    if result and result.while_loading and not in_notebook:
        return f"Next: fix {result.location or place}, so that {task.name} is defined."
    module = syllabus.modules()[task.module]
    if module.sample_code and not in_notebook and not starting.code_of_file(study.root, module):
        return f"Next: get your own data for {module.name}: autograder start {module.name}"
    step = f"Next: {task.id}, in {place}."
    if standing.is_tried:
        hint = f'run hint("{task.id}") there' if in_notebook else f"autograder hint {task.id}"
        return f"{step} For help: {hint}"
    if not in_notebook:
        step += f" For help: autograder lesson {task.module}"
    is_at_start = task == module.tasks[0]
    if is_at_start and task.module not in study.settings.modules:
        step += f"\nThis module is optional. To skip it: autograder skip {task.module}"
    return step


def _look_again(study: Study, standing: Standing) -> str:
    return f"Next: {standing.task.id} has changed. See how it does now: {_check(study, standing)}"


def _check(study: Study, standing: Standing) -> str:
    if standing.in_notebook:
        return f"run its test cell in {study.where(standing.task.module, in_notebook=True)}"
    return f"autograder check {standing.task.module}"

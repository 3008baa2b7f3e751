"""`autograder list`: progress by module, and the next task."""

import itertools

from autograder.feedback.terminal import MARKS, Screen
from autograder.study.next_step import next_step
from autograder.study.standings import Standing, Study


def show_overview(screen: Screen, study: Study) -> None:
    standings = study.standings()
    name_width = max(len(standing.task.module) for standing in standings)
    for module, group in itertools.groupby(standings, lambda standing: standing.task.module):
        tasks = list(group)
        done = sum(standing.is_done for standing in tasks)
        marks, remark = "".join(map(_mark, tasks)), _remark(study, module, tasks)
        line = f"{module:<{name_width}}  {marks:<8} {done} of {len(tasks)}  {remark}"
        is_proved = done == len(tasks) and not any(standing.is_unproved for standing in tasks)
        screen.say(line, "green" if is_proved else "", hang=2)

    counted = [s for s in standings if s.is_done or not study.is_left_out(s.task.module)]
    screen.say()
    screen.say(f"{sum(s.is_done for s in counted)} of {len(counted)} tasks done", "bold")
    screen.say(next_step(study), "cyan", hang=2)


def _mark(standing: Standing) -> str:
    if not (standing.result and standing.is_tried):
        return MARKS["todo"][0]
    if standing.is_stale:
        return "?"
    return "~" if standing.is_done and standing.is_unproved else MARKS[standing.result.status][0]


def _remark(study: Study, module: str, tasks: list[Standing]) -> str:
    if any(standing.is_stale and standing.is_tried for standing in tasks):
        return "? is stale: changed since its last check"
    if any(standing.is_done and standing.is_unproved for standing in tasks):
        return "~ passes the quick check only"
    if module in study.progress.skipped:
        return "skipped"
    if begun := [s.task.name for s in tasks if s.result and s.result.is_unfinished]:
        return f"unfinished: {', '.join(begun)}"
    if study.is_left_out(module):
        return "optional. To add it: autograder init ."
    return "" if module in study.settings.modules else "optional"

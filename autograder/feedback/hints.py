"""Hints: the mistake last diagnosed, then the task's own, from a nudge to an example."""

from autograder.core.result import TaskResult
from autograder.course.syllabus import Task

# The values that helped a student's model come with this hint, and those after it.
VALUES_FROM = 2


def hint_lines(task: Task, last: TaskResult | None, level: int) -> list[str]:
    """Return the paragraphs to show for hints 1 to `level`."""
    lines = []
    if last and last.passed and not last.provisional:
        lines.append(f"Your {task.name} has passed, so you do not need these hints.")
    elif last and last.mistake:
        # Advice about a model or a crash leans on the finding, which names the step or the column.
        leans = last.to_try or last.caused_by or last.status == "error"
        seen = f"{last.finding}\n" if leans else ""
        lines.append(f"Your last attempt: {seen}{last.advice}")
    elif last and not last.passed and last.status != "todo":
        lines.append(f"Your last attempt: {last.finding}")
    if last and last.tried:
        lines.append(last.tried)
    if change := last and last.small_change:
        lines.append(f"The small change that I tried on {change.where}: {change.change}.")
    for number, hint in enumerate(task.hints[:level], start=1):
        lines.append(f"Hint {number} of {len(task.hints)}: {task.fill(hint).strip()}")
    if last and last.tried_values and level >= min(VALUES_FROM, len(task.hints)):
        lines[-1] += f"\n{last.tried_values}"
    return lines

"""A task's whole trace, in a terminal or a notebook."""

from dataclasses import replace

from autograder.core.result import TaskResult
from autograder.feedback.terminal import Screen


def show_trace(screen: Screen, result: TaskResult) -> None:
    name = result.id.split(".")[1]
    if result.passed:
        screen.say(f"Your {name} passes. A trace shows the steps of a call that goes wrong.")
    elif result.trace:
        screen.result(replace(result, steps=result.trace.steps, trace=None, to_try=[]), name)
    else:
        screen.result(replace(result, to_try=[]), name)
        screen.say("There are no steps to show for this result.")

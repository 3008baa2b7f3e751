"""`autograder lesson`: a lesson in the terminal."""

from autograder.course import lessons
from autograder.feedback.terminal import Screen


def show_lesson(screen: Screen, module: str, answers: bool) -> None:
    parts, shown = lessons.parts(module), []
    for part in parts:
        if part.kind == "text":
            shown.append(part.text)
        elif part.kind == "picture":
            shown.append(f"*(Picture: {part.text})*")
        elif answers:
            shown.append(f"{lessons.ANSWER} {part.text}")
    screen.markdown("\n\n".join(shown))

    screen.say()
    kinds = {part.kind for part in parts}
    if "answer" in kinds and not answers:
        screen.say(f"For the answers: autograder lesson {module} --answers", "cyan")
    if "picture" in kinds:
        screen.say(f"For the pictures: autograder lesson {module} --web", "cyan")
    screen.say(f"The tasks are in exercises/{module}.py.", "cyan")

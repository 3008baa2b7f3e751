"""`autograder lesson`: one page of a lesson in the terminal."""

from autograder.course import lessons
from autograder.feedback.terminal import Screen


def show_lesson(screen: Screen, module: str, number: int, answers: bool) -> None:
    parts, shown = lessons.page(module, number).parts, []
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
    command = f"autograder lesson {module}" + (f" --page {number}" if number > 1 else "")
    if "answer" in kinds and not answers:
        screen.say(f"For the answers: {command} --answers", "cyan")
    if "picture" in kinds:
        screen.say(f"For the pictures: {command} --web", "cyan")
    screen.say(f"The tasks are in exercises/{module}.py.", "cyan")
    pages = lessons.pages(module)
    if number < len(pages):
        screen.say(f"That was page {number} of {len(pages)}. Next: {pages[number].title}", "cyan")
        screen.say(f"To read it: autograder lesson {module} --page {number + 1}", "cyan")

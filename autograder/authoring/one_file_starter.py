"""`autograder new NAME`: a small working exercise in one file, and a course file that names it."""

import shlex
from pathlib import Path

from autograder.authoring.starter import refuse_name, selecting
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course.settings import COURSE_FILE

EXAMPLE = '''\
"""# @TITLE@

Write the lesson here, in Markdown.
"""

from autograder.authoring import task


@task(points=1, inputs=lambda rng: dict(scores=list(rng.integers(0, 10, rng.integers(0, 8)))))
def count_passes(scores):
    """Return how many of the scores are 5 or more.

    >>> count_passes([4, 5, 9])
    2
    """
    ### BEGIN SOLUTION
    return sum(score >= 5 for score in scores)
    ### END SOLUTION
'''


def add_exercise_file(path: Path, data: Path | None, label: str | None) -> str:
    """Write the exercise, select it in the course file beside it, and say what to do next."""
    if path.suffix not in ("", ".py"):
        raise UserError(f"Name a Python file, such as {path.stem}.py.")
    path, name = path.with_suffix(".py"), path.stem
    refuse_name(name)
    if bool(data) != bool(label):
        raise UserError("Give both --data FILE and --label COLUMN, or neither.")
    text = EXAMPLE.replace("@TITLE@", name.replace("_", " ").capitalize())
    files: dict[str, bytes] = {}
    if data and label:
        from autograder.authoring.model_starter import exercise_text

        text, files = exercise_text(name, data, label)
    written = {path.with_name(other): content for other, content in files.items()}
    written[path] = text.encode()
    for file, content in written.items():
        if file.exists() and (file == path or file.read_bytes() != content):
            raise UserError(f"{file} exists already, and is left as it is. Choose another name.")
    copies = "".join(f"It uses {one}, a copy of your table. " for one in written if one != path)
    course = path.with_name(COURSE_FILE)
    written[course] = selecting(course, path.name, name).encode()
    for file, content in written.items():
        write_atomically(file, content)
    option = f"--course {shlex.quote(course.as_posix())}"
    return (
        f"Wrote {path}, and selected it in {course}. {copies}Edit it, and then:\n\n"
        f"  autograder audit {name} {option}\n"
        f"  autograder release student handout {option}\n"
        f"  autograder grade downloads --out marks {option}"
    )

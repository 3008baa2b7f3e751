"""Making the exercise that a notebook carries known to its kernel."""

import functools
import tempfile
from pathlib import Path

from autograder.course import carried, settings, syllabus


def open_packed(packed: str) -> None:
    course = settings.read_course(carried.unpack(packed, Path(_scratch().name).resolve()))
    settings.add_carried_course(course)
    for name in course.modules:
        print(f"The exercise is ready: {syllabus.modules()[name].title}")


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Not beside the notebook, where the files would be handed in."""
    return tempfile.TemporaryDirectory(prefix="autograder-exercise-")

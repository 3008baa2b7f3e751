"""The seed of an output folder."""

from pathlib import Path

from autograder.classroom.intake.download import is_nbgraders
from autograder.classroom.run.output_folder import SEED
from autograder.course.private_seed import is_private, kept_seed


def seed_for(out: Path, download: Path, given: int) -> int:
    """Return the seed that was given, else the folder's own, else nbgrader's, else a new one."""
    theirs = nbgraders_seed(download)
    if theirs and not is_private(given) and not (out / SEED).exists():
        given = kept_seed(theirs)
    return kept_seed(out / SEED, given)


def nbgraders_seed(download: Path) -> Path | None:
    """Return the file in which this course's `nbgrader autograde` keeps its seed, if it does."""
    place = download.resolve()
    path = (place.parent if place.name == "submitted" else place) / "marking" / SEED
    return path if is_nbgraders(download) and path.is_file() else None

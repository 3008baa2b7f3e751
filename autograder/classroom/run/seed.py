"""The seed of an assignment. The record holds it, and so does the output folder, for people."""

from pathlib import Path

from autograder.classroom.intake.download import is_nbgraders
from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Runs
from autograder.classroom.run.output_folder import SEED, written_in
from autograder.core.errors import UserError
from autograder.course.private_seed import is_private, kept_seed, new_seed, read_seed


def seed_for(out: Path, week: Week, download: Path, given: int) -> int:
    """Return the seed that was given, else the assignment's, else nbgrader's, else a new one."""
    path, last = out / SEED, week.last(Runs)
    if is_private(given):
        return given
    if last and last.seed is not None:
        is_intact = path.is_file() and path.read_bytes().strip() == str(last.seed).encode()
        if not is_intact and written_in(out):
            raise UserError(
                f"{path} is missing or changed. To go on with the seed that the marks were given "
                f"on, run: autograder record {out} --restore-seed\n"
                "To mark everyone again on another, give --seed."
            )
        return last.seed
    if path.exists():
        return read_seed(path)
    theirs = nbgraders_seed(download)
    return kept_seed(theirs) if theirs else new_seed()


def nbgraders_seed(download: Path) -> Path | None:
    """Return the file in which this course's `nbgrader autograde` keeps its seed, if it does."""
    place = download.resolve()
    path = (place.parent if place.name == "submitted" else place) / "marking" / SEED
    return path if is_nbgraders(download) and path.is_file() else None

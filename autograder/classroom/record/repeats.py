"""Knowing a run that brings nothing new. Marks and pages are a function of the record and the
course file, so such a run has nothing to do.
"""

import hashlib
import os
from pathlib import Path

from autograder.classroom.record.tables import Finishes
from autograder.classroom.record.taking_in import Intake
from autograder.classroom.run.output_folder import UNFINISHED, UPLOAD, WRITTEN
from autograder.core import paths
from autograder.grading import fingerprints


def state_of(intake: Intake, out: Path, asked: object) -> str:
    """Return a hash of the record, the course, the kit, what else was `asked`, and the pages."""
    settings = intake.assignment.settings
    state = (
        intake.week.database.size(),
        [(one.last._replace(run="", user="", is_anew=False)) for one in intake.term],
        settings,
        [notebook.digest for notebook in settings.notebooks.values()],
        [fingerprints.grader_fingerprint(module) for module in settings.modules],
        fingerprints.versions(),
        _listing(paths.PACKAGE),
        [_listing(out / name) for name in (*WRITTEN, UPLOAD)],
        (str(out), intake.notices, asked),
    )
    return hashlib.sha256(ascii(state).encode()).hexdigest()


def same_as_last(intake: Intake, out: Path, asked: object) -> Finishes | None:
    last = intake.week.last(Finishes)
    is_same = (
        last and not (out / UNFINISHED).exists() and last.state == state_of(intake, out, asked)
    )
    return last if is_same else None


def _listing(place: Path) -> list[tuple[str, int, int]]:
    files = {"": place} if place.is_file() else paths.files_below(place)
    found = ((name, os.stat(path)) for name, path in files.items())
    return [(name, status.st_size, status.st_mtime_ns) for name, status in found]

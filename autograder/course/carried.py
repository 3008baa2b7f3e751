"""The public part of an exercise, as one line of text that a notebook carries.

The line is `format:checksum:zip in base64`. The zip holds what a workspace gets: a course file, and
a copy of the pack without solutions or private files. Only a student's own kernel unpacks it.
"""

import base64
import hashlib
import sys
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.storage import zipped
from autograder.course.model import Module
from autograder.course.policy import Policy
from autograder.course.settings import COURSE_FILE, Settings, course_files

FORMAT = 1
MAX_ZIPPED_BYTES = 2_000_000

DAMAGED = (
    "This cell was changed or cut short, so the exercise in it cannot be read. Get the notebook "
    "again from your course, under another name, and copy your answers into it."
)
NEEDS_NEWER_KIT = (
    "This notebook needs a newer version of the kit. Get the .whl file that came with it, and run "
    "this in a new cell: %pip install classification_kit-*.whl\n"
    "Then restart, and run this cell again."
)


class TooLargeError(UserError):
    """The exercise does not fit in a notebook."""


def packed(module: Module, settings: Settings) -> str:
    """Return what the module's notebook must carry, which is nothing if the kit knows it all."""
    targets = {k: v for k, v in settings.targets.items() if k.partition(".")[0] == module.name}
    if module.pack.is_built_in and not targets:
        return ""
    own = tuple(task.id for task in settings.tasks if task.module == module.name)
    files = course_files(replace(settings, task_ids=own, targets=targets, policy=Policy()))
    archive = zipped(files)
    if len(archive) > MAX_ZIPPED_BYTES:
        largest = max(files, key=lambda name: len(files[name]))
        raise TooLargeError(
            f"{module.name} is too large for a notebook to carry: it takes {len(archive):,} bytes "
            f"when zipped, and the limit is {MAX_ZIPPED_BYTES:,}. Its largest file is "
            f"{Path(largest).name}: keep fewer rows, columns or decimal places there."
        )
    return f"{FORMAT}:{_checksum(archive)}:{base64.b64encode(archive).decode()}"


def packed_if_it_fits(module: Module, settings: Settings) -> str:
    """For a notebook that is handed out in a folder which has the pack too."""
    try:
        return packed(module, settings)
    except TooLargeError as error:
        print(f"Warning: {error} Until then, it works only inside its folder.", file=sys.stderr)
        return ""


def unpack(text: str, below: Path) -> Path:
    """Write the files into a folder of their own, and return the course file."""
    version, _, rest = "".join(str(text).split()).partition(":")
    checksum, _, encoded = rest.partition(":")
    try:
        if int(version) > FORMAT:
            raise UserError(NEEDS_NEWER_KIT)
        archive = base64.b64decode(encoded, validate=True)
        if _checksum(archive) != checksum:
            raise UserError(DAMAGED)
        zipfile.ZipFile(BytesIO(archive)).extractall(below / checksum)
    except (ValueError, zipfile.BadZipFile):
        raise UserError(DAMAGED) from None
    return below / checksum / COURSE_FILE


def _checksum(archive: bytes) -> str:
    return hashlib.sha256(archive).hexdigest()[:16]

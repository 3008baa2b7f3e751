"""The zip that Gradescope builds an autograder from."""

import importlib.metadata
import math
import re
import sys
from dataclasses import replace
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.storage import write_atomically, zipped
from autograder.course.private_seed import kept_seed
from autograder.course.settings import Settings, course_files
from autograder.release.kit_copy import kit_files, project, template
from autograder.release.unapplied import warn_of_unapplied

SCRIPTS = ("setup.sh", "run_autograder")

# Gradescope discards the results of a run that overstays, so grading stops this much earlier.
SPARE_SECONDS = 40
MAX_MINUTES = 40
MINUTES_STEP = 10  # Gradescope's default, and the step between the longer timeouts.


def container_for(settings: Settings) -> str:
    """Return the smallest of Gradescope's containers that holds what the course's tasks need."""
    if any(map(settings.uses_all_data, settings.tasks)):
        return "6 GB"
    fits_a_model = any(task.target is not None or not task.by_hand for task in settings.tasks)
    return "1.5 GB" if fits_a_model else "768 MB (the default)"


def minutes_for(settings: Settings) -> int:
    """Return a timeout that leaves each run on all the data its limit, as far as one can."""
    proofs = [task.full_seconds or 0 for task in settings.tasks if settings.uses_all_data(task)]
    steps = 1 + math.ceil(sum(proofs) * settings.time_factor / 60 / MINUTES_STEP)
    return min(MINUTES_STEP * steps, MAX_MINUTES)


def seed_file(archive: Path) -> Path:
    return archive.with_suffix(".seed")


def release_gradescope(archive: Path, settings: Settings, minutes: float, force: bool) -> None:
    if minutes > MAX_MINUTES:
        raise UserError(
            f"Gradescope allows {MAX_MINUTES} minutes at most, not {minutes:g}. "
            "Split the course into several assignments."
        )
    if archive.suffix.lower() != ".zip" or archive.is_dir():
        raise UserError(f"Name a file that ends in .zip, not {archive}.")
    if archive.exists() and not force:
        raise UserError(f"{archive} exists already. --force replaces it.")
    warn_of_unapplied(settings.policy, "Gradescope", has_solutions=False)
    settings = replace(settings, policy=replace(settings.policy, follow_through=False))
    seconds = round(max(60 * minutes - SPARE_SECONDS, 30 * minutes))
    files = {f"kit/{name}": content for name, content in kit_files(settings.modules).items()}
    settings = replace(settings, seed=kept_seed(seed_file(archive), settings.seed))
    files |= course_files(settings, for_marking=True)
    files |= {
        "setup.sh": template("gradescope_setup.txt", python="{}.{}".format(*sys.version_info)),
        "run_autograder": template(
            "gradescope_run_autograder.txt",
            seconds=seconds,
            last_second=seconds + SPARE_SECONDS // 2,
        ),
        "requirements.txt": _installed_versions().encode(),
    }
    write_atomically(archive, zipped(files, SCRIPTS))


def _installed_versions() -> str:
    """Pin the libraries, so that a seed draws the same inputs there as in an appeal here."""
    names = [re.split(r"[^\w.-]", wanted)[0] for wanted in project()["dependencies"]]
    return "".join(f"{name}=={importlib.metadata.version(name)}\n" for name in names)

"""An nbgrader course's `marking/` folder: what each assignment is marked with."""

import contextlib
import stat
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.policy import Policy
from autograder.course.private_seed import is_private, kept_seed
from autograder.course.settings import COURSE_FILE, PUBLIC_SEED, Settings, read_course

MARKING = "marking"
SEED = "seed"

COURSE_VARIABLE = "AUTOGRADER_COURSE"
SEED_VARIABLE = "AUTOGRADER_SEED"


def seed_of(course: Path, assignment: str, given: int) -> int:
    """An assignment starts with the course's seed, and keeps its own until it is given another."""
    own = course / MARKING / assignment / SEED
    if own.exists() and not is_private(given):
        return _kept(own, given)
    return _kept(own, _kept(course / MARKING / SEED, given))


def _kept(path: Path, given: int) -> int:
    seed = kept_seed(path, given)
    # That is how nbgrader shares a course among its markers, and each of them needs the seed.
    if path.parent.stat().st_mode & stat.S_ISGID:
        with contextlib.suppress(PermissionError):
            path.chmod(0o660)
    return seed


def instructors_settings(variables: Mapping[str, str]) -> Settings:
    """Return what the environment asks for. Whatever is left at its default asks for nothing."""
    path = variables.get(COURSE_VARIABLE)
    settings = read_course(Path(path)) if path else Settings()
    try:
        seed = int(variables.get(SEED_VARIABLE) or PUBLIC_SEED)
    except ValueError:
        raise UserError(f"{SEED_VARIABLE} must be a whole number.") from None
    return replace(settings, seed=seed) if is_private(seed) else settings


def marking_settings(course: Path, assignment: str, asked: Settings) -> Settings:
    """Return the seed, packs, targets and policy: as released, unless others are `asked` for."""
    path = course / MARKING / assignment / COURSE_FILE
    released = read_course(path) if path.exists() else Settings()
    packs = asked.packs or released.packs
    syllabus.load(packs)
    return Settings(
        seed=seed_of(course, assignment, asked.seed),
        marking=True,
        packs=packs,
        targets=released.targets | asked.targets,
        policy=Policy(
            partial=asked.policy.partial or released.policy.partial,
            follow_through=asked.policy.follow_through or released.policy.follow_through,
        ),
    )


def with_limits(released: Settings, asked: Settings) -> Settings:
    """Return a module's settings with the tier and the time factor that are `asked` for."""
    is_overruled = asked.tier == "full" or released.tier == "standard"
    return replace(
        released,
        tier=asked.tier if is_overruled else released.tier,
        time_factor=released.time_factor if asked.time_factor == 1 else asked.time_factor,
    )

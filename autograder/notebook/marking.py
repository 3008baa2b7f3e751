"""The settings that `nbgrader autograde` takes from the instructor's environment."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.settings import Settings, read_course

COURSE_VARIABLE = "AUTOGRADER_COURSE"
SEED_VARIABLE = "AUTOGRADER_SEED"

# An nbgrader course keeps each assignment's packs and targets in this folder, and the
# variable tells a kernel which to use.
MARKING = "marking"
RELEASED_VARIABLE = "AUTOGRADER_RELEASED"
# The points of each test cell, as JSON. nbgrader fails a submission that claims more.
POINTS_VARIABLE = "AUTOGRADER_POINTS"


def marking_settings(released: Settings, variables: Mapping[str, str]) -> Settings:
    """Return a test cell's settings, with the instructor's seed, tier, limits and policy."""
    settings = released
    if path := variables.get(RELEASED_VARIABLE):
        course = read_course(Path(path))
        settings = replace(settings, packs=course.packs, targets=course.targets)
    if points := variables.get(POINTS_VARIABLE):
        settings = replace(settings, points=json.loads(points))
    if path := variables.get(COURSE_VARIABLE):
        course = read_course(Path(path))
        tier = course.tier if released.tier == Settings.tier else released.tier
        settings = replace(settings, tier=tier, seed=course.seed, time_factor=course.time_factor)
        settings = replace(
            settings,
            packs=course.packs or settings.packs,
            targets=settings.targets | course.targets,
            policy=course.policy if points else settings.policy,
        )
        syllabus.ensure(settings.packs)
    if seed := variables.get(SEED_VARIABLE):
        try:
            settings = replace(settings, seed=int(seed))
        except ValueError:
            raise UserError(f"{SEED_VARIABLE} must be a whole number.") from None
    return settings

"""Saying which settings of a course file a release leaves to `autograder grade`."""

import sys

from autograder.course.policy import Policy


def warn_of_unapplied(policy: Policy, platform: str, has_solutions: bool) -> None:
    keys = {
        "due": policy.due,
        "late_penalty": policy.late_penalty,
        "grace_minutes": policy.grace_minutes,
        "slip_days": policy.slip_days,
        "out_of": policy.out_of,
        "[manual]": policy.manual,
        "[rubric]": policy.rubrics,
    }
    if left := [key for key, value in keys.items() if value]:
        print(
            f"Warning: {platform} keeps its own gradebook, so only autograder grade applies "
            f"{', '.join(left)}.",
            file=sys.stderr,
        )
    if policy.follow_through and not has_solutions:
        print(
            f"Warning: follow_through does not apply in {platform}: it needs the solutions, which "
            "this release does not hold. autograder grade applies it.",
            file=sys.stderr,
        )

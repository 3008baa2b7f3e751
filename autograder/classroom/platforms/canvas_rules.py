"""What Canvas would do to an imported mark, by settings that no download or export shows."""

from collections.abc import Collection

from autograder.classroom.marks.class_marks import groups_in
from autograder.classroom.marks.student_report import StudentReport
from autograder.course.policy import Policy

_INDIVIDUALLY = (
    "If Canvas is set to grade each student individually, put graded_individually = true in the "
    "course file."
)
UNEQUAL = (
    "Canvas gives a whole group the mark of its last row, and this group's marks are not all "
    f"equal and ready. {_INDIVIDUALLY}"
)
MAY_BE_A_MEMBER = (
    "They handed in nothing, and if they are in a group, Canvas would give it their mark. Name "
    f"their group with same_as, or enter the mark in Canvas. {_INDIVIDUALLY}"
)
CHARGED_TWICE = (
    "A late policy in Canvas would charge this late work a second time. If the course has none, "
    "put canvas_late_policy = false in the course file. If it has one, take late_penalty and "
    "slip_days out."
)


def at_risk(
    records: list[StudentReport], left_out: Collection[StudentReport], policy: Policy
) -> dict[StudentReport, str]:
    """Return those whose row could end as a wrong mark, for them or for others, with the reason."""
    ready = [record for record in records if record not in left_out]
    risks = {}
    if policy.canvas_late_policy is None:
        risks = {
            record: CHARGED_TWICE for record in ready if record.penalty or record.slip_days_used
        }
    # Canvas names each student in its download, unless it grades by group.
    groups = [
        members
        for members in groups_in(records)
        if members[0].author.team or members[0].author.platform != "Canvas"
    ]
    if policy.graded_individually or not groups:
        return risks
    for members in groups:
        listed = [record for record in members if record.student.listed]
        if len({(one.score, one in left_out or one in risks) for one in listed}) > 1:
            risks = {one: UNEQUAL for one in listed if one not in left_out} | risks
    return {record: MAY_BE_A_MEMBER for record in ready if not record.author.entries} | risks

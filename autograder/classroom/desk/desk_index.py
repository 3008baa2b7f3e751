"""What a desk's script must know at once: the items, the hand-ins, and what is decided."""

from typing import Any

from autograder.classroom.desk.shares import HandIn
from autograder.classroom.intake.decisions import DAYS_LATE, MAX_DAYS, UNDECIDED, maximums
from autograder.classroom.marks.overrides import as_on_a_desk, work_of
from autograder.classroom.marks.student_report import Attempts
from autograder.classroom.record.assignment import Assignment
from autograder.core.spreadsheets import number
from autograder.course.rubric import Rubric, as_cell
from autograder.course.settings import Settings


def items_of(settings: Settings) -> list[dict[str, Any]]:
    """Return what can be marked, with the items that wait for a person first."""
    policy, most = settings.policy, maximums(settings)
    kinds = dict.fromkeys(policy.manual, "manual") | {task.id: "task" for task in settings.tasks}
    if policy.minds_lateness:
        kinds[DAYS_LATE], most[DAYS_LATE] = "days", MAX_DAYS
    items = []
    for name, kind in kinds.items():
        rubric = policy.rubrics.get(name, Rubric())
        lines = {"lines": list(rubric.lines.items()), "spellings": list(rubric.spellings.items())}
        items.append({"name": name, "kind": kind, "max": most[name], "start": rubric.start} | lines)
    return items


def entry_for(hand_in: HandIn, assignment: Assignment, attempts: Attempts) -> dict[str, Any]:
    record, students = hand_in.record, assignment.students
    authors = [one.student for one in hand_in.authors]
    people = [one.student for one in hand_in.members]
    # The first task of a module stands for it: a decision on any is about the same files.
    firsts = {task.partition(".")[0]: task for task in reversed(record.tasks)}
    wanted = [] if all(one.is_settled for one in hand_in.members) else list(record.manual)
    wanted += [task for task, mark in record.tasks.items() if mark.automatic != mark.max_score]
    if record.days_uncounted or DAYS_LATE in record.decisions:
        wanted.append(DAYS_LATE)
    return {
        "code": hand_in.code,
        "label": hand_in.label,
        "ids": list(map(students.reference, authors)),
        "spellings": students.spellings(authors),
        "names": sorted(
            {t for p in people for t in (p.name, p.user_id, *p.named_as, *p.aliases) if t}
        ),
        "work": as_on_a_desk(record.author.digest),
        "works": {m: as_on_a_desk(work_of(record, attempts, task)) for m, task in firsts.items()},
        "automatic": {task: mark.automatic for task, mark in record.tasks.items()},
        "wanted": wanted,
        "given": _given_by_others(hand_in),
    }


def rows_for(hand_ins: list[HandIn], assignment: Assignment) -> list[dict[str, str]]:
    """Return the latest of the desks' rows on these hand-ins, whoever made them."""
    return [
        {
            "student": assignment.students.reference(author.student),
            "item": row.item,
            "value": row.value,
            "comment": row.comment,
            "marker": row.who,
            "decided": f"{row.decided[:23]}Z",  # As a browser writes it.
            "work": row.work,
        }
        for hand_in in hand_ins
        for author in hand_in.authors
        for row in assignment.decided.desk_rows.get(author.student, [])
    ]


def _given_by_others(hand_in: HandIn) -> dict[str, dict[str, Any]]:
    given = {}
    for item, decision in hand_in.record.decisions.items():
        everyones = [one.decisions.get(item, UNDECIDED) for one in hand_in.authors]
        if decision.work or len({one.value is None for one in everyones}) > 1:
            continue
        value = decision.value
        given[item] = {
            "value": as_cell(value) if isinstance(value, tuple) else number(decision.number),
            "comment": decision.comment,
            "work": decision.work,
            "by": decision.by,
            "locked": value is not None and all(one.overrules for one in everyones),
        }
    return given

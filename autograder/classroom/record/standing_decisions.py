"""Which of the record's decisions count.

Of the markers' rows the later wins, whichever file it came in. The instructor's adjustments win
over those, and both over a platform's gradebook.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from autograder.classroom.intake.decision_values import Vocabulary
from autograder.classroom.intake.decisions import SAME_AS, UNDECIDED, Decision, leaders, overlaid
from autograder.classroom.intake.name_lookup import Students
from autograder.classroom.intake.people import Participant
from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Decisions
from autograder.core.errors import UserError
from autograder.core.wording import counted, some_of

GRADEBOOK, DESK, TYPED, ADJUSTMENT = "nbgrader", "desk", "typed", "adjustment"
_RANKS = {GRADEBOOK: 0, DESK: 1, TYPED: 1, ADJUSTMENT: 2}
MAX_NAMED = 10

Topic = tuple[Participant, str]  # A student and an item.


@dataclass
class Decided:
    by_student: dict[Participant, dict[str, Decision]] = field(default_factory=dict)
    memos: dict[Participant, list[str]] = field(default_factory=dict)  # For markers only.
    doubts: dict[Participant, list[str]] = field(default_factory=dict)
    desk_rows: dict[Participant, list[Decisions]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def latest_rows(rows: Iterable[Decisions], students: Students) -> dict[Topic, Decisions]:
    """Of two rows with one time, the one that the record got later wins."""
    named = ((students.called(row.student), row) for row in sorted(rows, key=lambda r: r.decided))
    return {(found[0], row.item): row for found, row in named if len(found) == 1}


def standing(week: Week, vocabulary: Vocabulary) -> Decided:
    rows, students, decided = week.rows(Decisions), vocabulary.students, Decided()
    latest = [
        pair
        for kind in _RANKS
        for pair in latest_rows((row for row in rows if row.kind == kind), students).items()
    ]
    latest.sort(key=lambda pair: (_RANKS[pair[1].kind], pair[1].decided))
    paired = {person for (person, item), row in latest if item == SAME_AS and row.value}
    told: dict[str, list[str]] = defaultdict(list)
    unreadable: dict[Topic, str] = {}
    for (person, item), row in latest:
        if row.kind == DESK:
            decided.desk_rows.setdefault(person, []).append(row)
        if row.memo:
            decided.memos.setdefault(person, []).append(f"{item}, {row.memo}")
        about = f"{row.who} on {item} of {person.label}"
        if not (row.value or row.comment):
            continue
        if item not in vocabulary.items and item.partition(".")[0] not in vocabulary.items:
            told["These decisions are kept, but their item does not count now"].append(about)
        elif row.kind == DESK and person in paired:
            told[_PAIRED].append(about)
        else:
            try:
                value = vocabulary.value(item, row.value, has_a_maximum=row.kind != GRADEBOOK)
            except UserError as error:
                unreadable[person, item] = (
                    f"{row.who} gave {item} {row.value}. {error} Decide again."
                )
                continue
            own = decided.by_student.setdefault(person, {})
            before = own.get(item, UNDECIDED)
            if row.kind == ADJUSTMENT and not vocabulary.agree(item, before.value, value):
                told["Your adjustments overrule these"].append(
                    f"{before.by} on {item} of {person.label}"
                )
            if row.value:
                unreadable.pop((person, item), None)
            decision = Decision(value, row.comment, row.who, row.work, row.kind == ADJUSTMENT)
            own |= overlaid(own, {item: decision})
    for (person, _), doubt in unreadable.items():
        decided.doubts.setdefault(person, []).append(doubt)
    for person in paired:
        leaders(person, decided.by_student)
    told["A later decision replaces another marker's"] = _replaced(
        rows, students, week.database.now
    )
    decided.notices = [
        f"{what}: {some_of(own, MAX_NAMED, '; ')}." for what, own in told.items() if own
    ]
    _note_the_unowned(rows, students, decided)
    return decided


_PAIRED = (
    "Whoever is same_as another gets that one's marks, so these no longer count. To give them a "
    "mark of their own, add a row to the adjustments"
)


def _replaced(rows: list[Decisions], students: Students, run: str) -> list[str]:
    """Name the marks of one marker that this run has replaced by another's, or would have."""
    marks = [row for row in rows if _RANKS[row.kind] == 1]
    winners, found = latest_rows(marks, students), []
    own = defaultdict(list)
    for row in marks:
        own[row.student, row.item].append(row)
    for (person, item), winner in winners.items():
        rivals = [r for r in own[winner.student, item] if r.who != winner.who and r.value]
        last = max(rivals, key=lambda row: row.decided, default=None)
        if last and last.value != winner.value and run in (last.run, winner.run):
            found.append(f"{item} of {person.label} is now {winner.who}'s, and was {last.who}'s")
    return found


def _note_the_unowned(rows: list[Decisions], students: Students, decided: Decided) -> None:
    last = {(row.kind, row.student, row.item): row for row in rows}
    unowned = []
    for name in dict.fromkeys(row.student for row in last.values() if row.value or row.comment):
        if not (found := students.called(name)):
            unowned.append(name)
        for person in found if found[1:] else ():
            doubt = f"A decision on {name} could be theirs. Give their score."
            decided.doubts.setdefault(person, []).append(doubt)
    if unowned:
        decided.notices.append(
            f"The record keeps decisions on {counted(len(unowned), 'student')} who are not in the "
            f"class now: {some_of(unowned, MAX_NAMED, '; ')}."
        )

"""The whole class's records: each student marked, then what only the class can show."""

from collections import defaultdict
from dataclasses import replace

from autograder.classroom.intake import adjustments
from autograder.classroom.intake.adjustments import SAME_AS
from autograder.classroom.intake.assignment import Assignment
from autograder.classroom.intake.enrolment import may_be_anothers
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.overrides import Overrides
from autograder.classroom.marks.record import Attempts, Record
from autograder.classroom.marks.student_marks import Marker
from autograder.classroom.similarity import fingerprints
from autograder.classroom.similarity.copies import Match, find_copies
from autograder.core.wording import some_of

FOR_THE_GROUP = (
    "This is the feedback on your group's work. Your own mark is in the gradebook, and can differ."
)


def mark_class(
    assignment: Assignment,
    attempts: dict[Participant, Attempts],
    sandboxed: bool,
    overrides: Overrides,
) -> list[Record]:
    marker, records = Marker(assignment.settings, assignment.dues, sandboxed), []
    for person in assignment.people:
        author = adjustments.leaders(person, assignment.decisions)[-1]
        own = assignment.decisions_for(person)
        record = marker.record(person, author, attempts[author], own)
        record.doubts += overrides.doubts(record, attempts[author], own)
        records.append(record)
    _doubt_zeros(assignment, records)
    return records


def groups_in(records: list[Record]) -> list[list[Record]]:
    """Return those who share one hand-in, as a platform's group or through same_as."""
    sharing = defaultdict(list)
    for record in records:
        author = record.author
        # On Gradescope, each member has a name of their own in the download.
        place = author.team if author.platform == "Gradescope" else author.named_as
        sharing[place if author.team else author].append(record)
    return [members for members in sharing.values() if members[1:] or members[0].author.team]


def mark_group(
    assignment: Assignment, attempts: dict[Participant, Attempts], members: list[Record]
) -> Record:
    """Return what a whole group may be told: its work, with the decisions that all share."""
    author = members[0].author
    first, *others = (assignment.decisions_for(record.student) for record in members)
    # Canvas names one member. Until others are named, what is decided may be for that one alone.
    is_known = others or author.platform != "Canvas"
    shared = {
        item: decision
        for item, decision in first.items()
        if is_known and item != SAME_AS and all(own.get(item) == decision for own in others)
    }
    group = replace(author, name=author.team, label=author.team)
    marker = Marker(assignment.settings, assignment.dues, members[0].sandboxed)
    record = marker.record(group, author, attempts[author], shared)
    record.manual = {item: mark for item, mark in record.manual.items() if mark.score is not None}
    record.notes.insert(0, FOR_THE_GROUP)
    return record


def _doubt_zeros(assignment: Assignment, records: list[Record]) -> None:
    """While some work has no sure owner, a student without any may not have earned a zero."""
    if not (roster := assignment.roster):
        return
    # A group may have more members than have been named so far.
    claimed = {r.author for r in records if r.author is not r.student and not r.author.team}
    unowned = [
        person.named_as[0]
        for person in assignment.people
        if person.entries and person not in claimed and may_be_anothers(person, roster)
    ]
    for record in records if unowned else ():
        if not (record.author.entries or record.is_settled):
            record.doubts.append(
                f"Their work may be what was handed in as {some_of(unowned, 3, ' or ')}. "
                "Decide with same_as, or set score to 0."
            )


def find_matches(records: list[Record]) -> dict[Participant, list[Match]]:
    matches: dict[Participant, list[Match]] = {}
    authors = [record for record in records if record.author is record.student]
    for place, part in enumerate(records[0].parts):
        hashes = {record.student: record.parts[place].outline.hashes for record in authors}
        found = find_copies(part.module, hashes, fingerprints.solution_hashes(part.module))
        for person, own in found.items():
            matches.setdefault(person, []).extend(own)
    return matches

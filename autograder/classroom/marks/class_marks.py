"""The whole class's records: each student marked, then what only the class can show."""

from collections import defaultdict
from dataclasses import replace

from autograder.classroom.intake.decisions import SAME_AS, SLIP_DAYS, UNDECIDED, decided
from autograder.classroom.intake.enrolment import may_be_anothers
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.overrides import Bases
from autograder.classroom.marks.student_marks import Reckoner
from autograder.classroom.marks.student_report import Attempts, StudentReport
from autograder.classroom.marks.term import Row, Term
from autograder.classroom.record.assignment import Assignment
from autograder.classroom.similarity import fingerprints
from autograder.classroom.similarity.copies import Match, find_copies, find_shared_codes
from autograder.core.wording import some_of
from autograder.course import syllabus, variants
from autograder.course.policy import MAX_SLIP_DAYS

FOR_THE_GROUP = (
    "This is the feedback on your group's work. Your own mark is in the gradebook, and can differ."
)
SLIP_DAYS_UNSURE = "You were not found in every earlier week, so you may have fewer slip days."


def mark_class(
    assignment: Assignment,
    attempts: dict[Participant, Attempts],
    sandboxed: bool,
    bases: Bases,
    term: Term,
) -> list[StudentReport]:
    reckoner, records = Reckoner(assignment.settings, assignment.dues, sandboxed), []
    for person in assignment.people:
        author = assignment.author_of(person)
        own = assignment.decisions_for(person)
        doubts = [
            d
            for one in dict.fromkeys([person, author])
            for d in assignment.decided.doubts.get(one, [])
        ]
        record = reckoner.record(
            person, author, attempts[author], own, term.slip_days_of(person), doubts
        )
        if (
            record.slip_days
            and SLIP_DAYS not in decided(own)
            and (unsure := term.doubt_about(person))
        ):
            record.notes.append(SLIP_DAYS_UNSURE)
            if record.slip_days_used and not record.is_settled:
                record.doubts.append(unsure)
        record.doubts += bases.doubts(record, attempts[author], own)
        records.append(record)
    _doubt_zeros(assignment, records)
    return records


def term_rows(
    assignment: Assignment,
    attempts: dict[Participant, Attempts],
    records: list[StudentReport],
    term: Term,
) -> dict[Participant, Row]:
    """Return each student's mark, and what it would be if a regrade left them other slip days."""
    policy, rows = assignment.settings.policy, {}
    reckoner = Reckoner(assignment.settings, assignment.dues, records[0].sandboxed)
    scale = policy.out_of / records[0].max_score if policy.out_of and records[0].max_score else 1
    for record in records:
        person, author, cases = record.student, record.author, [record]
        had, granted = term.slip_days_of(person), record.decisions.get(SLIP_DAYS, UNDECIDED).number
        if record.most_days_late and (policy.slip_days or had):
            cases = [
                reckoner.record(person, author, attempts[author], record.decisions, left)
                for left in range(min(record.most_days_late, max(had, MAX_SLIP_DAYS)) + 1)
            ]
        rows[person] = Row(
            person.name,
            person.user_id,
            term.ids[person],
            [[one.score and round(one.score * scale, 4), one.slip_days_used] for one in cases],
            had,
            not record.held_back,
            None if granted is None else int(granted),
        )
    return rows


def groups_in(records: list[StudentReport]) -> list[list[StudentReport]]:
    """Return those who share one hand-in, as a platform's group or through same_as."""
    sharing = defaultdict(list)
    for record in records:
        author = record.author
        # On Gradescope, each member has a name of their own in the download.
        place = author.team if author.platform == "Gradescope" else author.named_as
        sharing[place if author.team else author].append(record)
    return [members for members in sharing.values() if members[1:] or members[0].author.team]


def mark_group(
    assignment: Assignment, attempts: dict[Participant, Attempts], members: list[StudentReport]
) -> StudentReport:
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
    settings, slip_days = assignment.settings, {record.slip_days for record in members}
    # Each member has slip days of their own, and the group is told of them only if all are equal.
    if settings.policy.slip_days and (len(slip_days) > 1 or not is_known):
        policy = replace(settings.policy, slip_days=0, late_penalty=0.0)
        settings, slip_days = replace(settings, policy=policy), {0}
    reckoner = Reckoner(settings, assignment.dues, members[0].sandboxed)
    record = reckoner.record(group, author, attempts[author], shared, min(slip_days))
    record.manual = {item: mark for item, mark in record.manual.items() if mark.score is not None}
    record.notes.insert(0, FOR_THE_GROUP)
    return record


def _doubt_zeros(assignment: Assignment, records: list[StudentReport]) -> None:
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


def find_matches(records: list[StudentReport]) -> dict[Participant, list[Match]]:
    matches: dict[Participant, list[Match]] = {}
    authors = [record for record in records if record.author is record.student]
    for place, part in enumerate(records[0].parts):
        hashes = {record.student: record.parts[place].outline.hashes for record in authors}
        found = find_copies(part.module, hashes, fingerprints.solution_hashes(part.module))
        for person, own in (*_shared_codes(authors, place).items(), *found.items()):
            matches.setdefault(person, []).extend(own)
    return matches


def _shared_codes(authors: list[StudentReport], place: int) -> dict[Participant, list[Match]]:
    module = syllabus.modules().get(authors[0].parts[place].module) if authors else None
    if not (module and module.sample_code):
        return {}
    codes = {
        record.student: variants.code_in(
            "\n".join(one.text for one in record.parts[place].sources if one.module == module.name)
        )
        for record in authors
    }
    return find_shared_codes(module.name, codes, module.sample_code)

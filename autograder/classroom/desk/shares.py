"""Which marker has which hand-in. Shares are even, and late work moves none that is given out."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.class_marks import groups_in
from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Shares


@dataclass(eq=False)
class HandIn:
    """One piece of work, which is marked once for all who share it."""

    members: list[StudentReport]
    marker: str = ""

    @property
    def authors(self) -> list[StudentReport]:
        """Those who need a decision of their own. The others get it through same_as."""
        return [one for one in self.members if one.author is one.student]

    @property
    def record(self) -> StudentReport:
        return self.authors[0]

    @property
    def code(self) -> str:
        """A name for it that gives nobody away, and that a roster does not change."""
        named = min(one.student.named_as for one in self.authors)
        return hashlib.sha256(ascii(named).encode()).hexdigest()[:12]

    @property
    def label(self) -> str:
        return ", ".join(one.student.label for one in self.members)

    @property
    def marked_by(self) -> set[str]:
        return {decision.by for one in self.members for decision in one.decisions.values()}


def share_out(records: list[StudentReport], markers: Sequence[str], week: Week) -> list[HandIn]:
    """Return every hand-in with its marker, in the order in which they were first given out."""
    before = week.rows(Shares)
    given = {code: marker for row in before for code, marker in row.given.items()}
    known = before[-1].markers if before else list(markers)
    places = {code: place for place, code in enumerate(given)}
    hand_ins = sorted(_hand_ins(records), key=lambda h: (places.get(h.code, len(places)), h.code))
    for hand_in in hand_ins:
        wanted = [given.get(hand_in.code, ""), *sorted(hand_in.marked_by)]
        hand_in.marker = next((one for one in wanted if one in markers), "")
    loads = Counter(hand_in.marker for hand_in in hand_ins)
    for hand_in in hand_ins:
        if not hand_in.marker:
            hand_in.marker = min(markers, key=loads.__getitem__)
            loads[hand_in.marker] += 1
    # Only a marker who joins takes work from the others, and then none that they have marked.
    if set(markers) - set(known):
        for hand_in in reversed(hand_ins):
            lightest = min(markers, key=loads.__getitem__)
            is_heavier = loads[hand_in.marker] > max(
                loads[lightest] + 1, len(hand_ins) // len(markers)
            )
            if is_heavier and hand_in.marker not in hand_in.marked_by:
                loads.update({hand_in.marker: -1, lightest: 1})
                hand_in.marker = lightest
    moved = {one.code: one.marker for one in hand_ins if given.get(one.code) != one.marker}
    if moved or known != list(markers):
        week.add([Shares(list(markers), moved)])
    return hand_ins


def by_student(hand_ins: list[HandIn]) -> dict[Participant, HandIn]:
    return {record.student: hand_in for hand_in in hand_ins for record in hand_in.members}


def _hand_ins(records: list[StudentReport]) -> list[HandIn]:
    group_of = {record: group[0] for group in groups_in(records) for record in group}
    found: dict[tuple[StudentReport, str], HandIn] = {}
    for record in records:
        if record.author.entries:
            key = (group_of.get(record, record), record.author.digest)
            found.setdefault(key, HandIn([])).members.append(record)
    return list(found.values())

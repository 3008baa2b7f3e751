"""Noticing when a marker's override no longer means what it meant when it was made."""

import hashlib
from collections.abc import Iterable

from autograder.classroom.intake.decisions import LATE, SAME_AS, SCORE, SLIP_DAYS, Decision, decided
from autograder.classroom.marks.student_report import Attempts, StudentReport
from autograder.classroom.record.tables import Overrides

_LOOK_AGAIN = "Check the mark, then keep it on the desk, or change its value or its comment."


class Bases:
    """What each override was made for: the work, and the automatic mark that it replaced."""

    def __init__(self, recorded: Iterable[Overrides]) -> None:
        self._known = {row.key: row for row in recorded}
        self.new: list[Overrides] = []  # Those that this run is the first to see.

    def doubts(
        self, record: StudentReport, attempts: Attempts, own: dict[str, Decision]
    ) -> list[str]:
        changed, doubts = [], []
        for item, decision in decided(own).items():
            if item.partition(".")[0] in (LATE, SAME_AS, SLIP_DAYS):
                continue
            work, now = work_of(record, attempts, item), _automatic(record, item)
            basis = self._basis(record, item, decision, Overrides("", work, now or 0.0))
            if (decision.work or as_on_a_desk(basis.work)) != as_on_a_desk(work):
                changed.append(item)
            elif _is_overtaken(decision.number, basis.automatic, now):
                doubts.append(
                    f"A marker set {item} to {decision.number:g} in place of {basis.automatic:g}. "
                    f"It would now be {now:g}."
                )
        record.to_look_at_again = [item for item in changed if item not in record.waiting]
        if changed:
            doubts.append(f"The work has changed since a marker set {', '.join(changed)}.")
        return [" ".join([*doubts, _LOOK_AGAIN])] if doubts else []

    def _basis(
        self, record: StudentReport, item: str, decision: Decision, today: Overrides
    ) -> Overrides:
        # A roster changes a student's name and id, and handing in gives them the download's.
        student = record.student
        names = {student.named_as, (student.name, student.user_id)} - {("", "")}
        keys = [
            override_key(name, item, decision.value, decision.comment) for name in sorted(names)
        ]
        known = [self._known[key] for key in keys if key in self._known]
        basis = min(known, key=lambda row: row.automatic is None, default=today)
        # Keeping a mark on a desk makes it one for the work that the desk showed.
        if decision.work == as_on_a_desk(today.work) != as_on_a_desk(basis.work):
            basis = today
        for row in (basis._replace(key=key, run="") for key in keys):
            if self._known.get(row.key, ())[:3] != row[:3]:
                self._known[row.key] = row
                self.new.append(row)
        return basis


def override_key(student: tuple[str, str], item: str, value: object, comment: str) -> str:
    return _hash((student, item, value, comment))


def work_of(record: StudentReport, attempts: Attempts, item: str) -> str:
    """Return a hash of the work that a decision on `item` is about."""
    everything = record.author.digest
    if item not in record.tasks:
        return everything
    return _hash(sorted(attempts[item.partition(".")[0]][-1].work.sha256.values()) or everything)


def as_on_a_desk(work: str) -> str:
    """The letter keeps a spreadsheet from taking the hash for a number."""
    return f"w{work[:12]}"


def _automatic(record: StudentReport, item: str) -> float | None:
    if item == SCORE:
        return record.unsettled_score
    return record.tasks[item].automatic if item in record.tasks else None


def _is_overtaken(value: float | None, then: float | None, now: float | None) -> bool:
    """Whether the automatic mark is now on the other side of the marker's."""
    if value is None or then is None or now is None:
        return False
    return then <= value < now or then >= value > now


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()

"""Noticing when a marker's override no longer means what it meant when it was made."""

import hashlib

from autograder.classroom.intake.decisions import LATE, SAME_AS, SCORE, SLIP_DAYS, Decision, decided
from autograder.classroom.marks.history import History
from autograder.classroom.marks.record import Attempts, Record
from autograder.classroom.run.output_folder import Folder

_LOOK_AGAIN = "Check the mark, then keep it on the desk, or change its value or its comment."


class Overrides:
    def __init__(self, folder: Folder, history: History) -> None:
        self.history = history
        # By decision: a hash of the work that it was made for, and the mark that it replaced.
        self.works, self.replaced = folder.remembered("overrides"), folder.remembered("replaced")

    def doubts(self, record: Record, attempts: Attempts, own: dict[str, Decision]) -> list[str]:
        changed, doubts = [], []
        for item, decision in decided(own).items():
            if item.partition(".")[0] in (LATE, SAME_AS, SLIP_DAYS):
                continue
            # A roster changes a student's name and id, and handing in gives them the download's.
            student = record.student
            names = {student.named_as, (student.name, student.user_id)} - {("", "")}
            keys = [_hash((name, item, decision.value, decision.comment)) for name in sorted(names)]
            overtaken = self._overtaken(record, item, decision, keys)
            if self._has_new_work(work_of(record, attempts, item), decision, keys):
                changed.append(item)
            elif overtaken:
                doubts.append(overtaken)
        record.to_look_at_again = [item for item in changed if item not in record.waiting]
        if changed:
            doubts.append(f"The work has changed since a marker set {', '.join(changed)}.")
        return [" ".join([*doubts, _LOOK_AGAIN])] if doubts else []

    def _has_new_work(self, work: str, decision: Decision, keys: list[str]) -> bool:
        if decision.work:
            self.works |= dict.fromkeys(keys, work)
            return decision.work != as_on_a_desk(work)
        first = next((self.works[key] for key in keys if key in self.works), work)
        self.works |= dict.fromkeys(keys, first)
        return first != work

    def _overtaken(self, record: Record, item: str, decision: Decision, keys: list[str]) -> str:
        """Say so if the automatic mark is now on the other side of the marker's."""
        is_total = item == SCORE
        if not (isinstance(value := decision.value, float) and (is_total or item in record.tasks)):
            return ""
        now = record.unsettled_score if is_total else record.tasks[item].automatic
        then = now or 0.0
        if (last := self.history.last(record.student)) and self.works.keys() & keys:
            then = last.automatic(item)
        then = next((self.replaced[key] for key in keys if key in self.replaced), then)
        self.replaced |= dict.fromkeys(keys, then)
        if now is None or not (then <= value < now or then >= value > now):
            return ""
        return f"A marker set {item} to {value:g} in place of {then:g}. It would now be {now:g}."


def work_of(record: Record, attempts: Attempts, item: str) -> str:
    """Return a hash of the work that a decision on `item` is about."""
    everything = record.author.digest
    if item not in record.tasks:
        return everything
    return _hash(sorted(attempts[item.partition(".")[0]][-1].work.sha256.values()) or everything)


def as_on_a_desk(work: str) -> str:
    """The letter keeps a spreadsheet from taking the hash for a number."""
    return f"w{work[:12]}"


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()

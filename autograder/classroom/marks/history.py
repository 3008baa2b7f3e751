"""What an output folder's earlier runs gave, and every change to it since."""

import contextlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from autograder.classroom.intake import spreadsheets
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.changes import Change, Comparison, depends_on_seed
from autograder.classroom.marks.record import Attempts, Part, Record
from autograder.classroom.marks.stored_marks import (
    Standing,
    from_report,
    grader_of,
    rules_of,
    standing_of,
    verdict_of,
)
from autograder.classroom.run.output_folder import STUDENTS, Folder
from autograder.course.settings import PUBLIC_SEED, Settings
from autograder.grading import fingerprints


class Retrial(NamedTuple):
    seed: int
    task_ids: tuple[str, ...]


class History:
    def __init__(self, folder: Folder, settings: Settings) -> None:
        self.folder, self.settings = folder, settings
        self.kept = folder.remembered("history")
        stored = self.kept.get("standings")
        self.standings = (
            list(self._reported()) if stored is None else [Standing(**s) for s in stored]
        )
        # A roster changes a student's name and id, so the download's are a second way to find them.
        self._by_name = {tuple(one.named_as): one for one in self.standings if any(one.named_as)}
        self._by_name |= {("", one.student[1]): one for one in self.standings if one.student[1]}
        self._by_student = {tuple(one.student): one for one in self.standings}

    def last(self, person: Participant) -> Standing | None:
        names = [(person.name, person.user_id), person.named_as]
        found = [self._by_student.get(name) for name in names]
        found.append(self._by_name.get(("", person.user_id)))
        # A group's members share the download's name.
        found.append(None if person.team and person.listed else self._by_name.get(person.named_as))
        return next(filter(None, found), None)

    def retrial(self, person: Participant, part: Part) -> Retrial | None:
        """Return what to try on the last seed, where a changed verdict has two possible causes."""
        last, settings = self.last(person), self.settings
        if not last or last.works.get(part.module) != sorted(part.work.sha256.values()):
            return None
        versions = part.outcome.versions or fingerprints.versions()
        grader = grader_of(fingerprints.grader_fingerprint(part.module), versions)
        is_same = (last.graders[part.module], last.tier) == (grader, settings.tier)
        if last.seed == settings.seed or (is_same and last.rules == rules_of(settings)):
            return None
        now = {one.id: verdict_of(one.status, one.sole_mistake) for one in part.outcome.results}
        task_ids = tuple(
            task_id
            for task_id, verdict in now.items()
            if (was := last.verdicts.get(task_id, verdict)) != verdict
            and depends_on_seed(task_id, was, verdict)
        )
        # No report holds its seed, and the public one was the default.
        return Retrial(last.seed or PUBLIC_SEED, task_ids) if task_ids else None

    def record(self, records: list[Record], attempts: dict[Participant, Attempts]) -> None:
        """Keep this run's marks and their changes, in one step, before any file shows them."""
        standings, replaced = [], set()
        changes: list[Change] = []
        for record in records:
            standings.append(new := standing_of(record, self.settings))
            if old := self.last(record.student):
                changes += Comparison(old, new, record, attempts[record.author]).changes()
                new.scores = list(dict.fromkeys(old.scores + new.scores))
                replaced.add(id(old))
        standings += [one for one in self.standings if id(one) not in replaced]
        self.kept["standings"] = [vars(one) for one in standings]
        self.kept["changes"] = [*self.kept.get("changes", []), *changes]
        if changes:
            self.kept["latest"] = self.kept.get("told", 0)
        self.folder.save_state()

    def scores_of(self, person: Participant) -> list[float]:
        """Return each score that an earlier run gave."""
        return last.scores if (last := self.last(person)) else []

    @property
    def latest(self) -> list[Change]:
        """The changes of the last run that made any."""
        return self._changes_from("latest")

    def tell(self) -> list[Change]:
        """Return the changes that no finished run has told of."""
        untold = self._changes_from("told")
        self.kept["told"] = len(self.kept["changes"])
        return untold

    def to_csv(self) -> bytes:
        return spreadsheets.to_csv([Change._fields, *self.kept["changes"]])

    def _changes_from(self, bookmark: str) -> list[Change]:
        return [Change(*row) for row in self.kept["changes"][self.kept.get(bookmark, 0) :]]

    def _reported(self) -> Iterator[Standing]:
        for path in sorted((self.folder.path / STUDENTS).glob("*/report.json")):
            with contextlib.suppress(ValueError, LookupError, TypeError):
                yield from_report(json.loads(path.read_bytes()))

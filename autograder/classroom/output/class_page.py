"""The figures on the class page: what to teach again, and whose work needs a look."""

import functools
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import GRADED, ModuleAttempt, StudentReport
from autograder.classroom.similarity.copies import Match
from autograder.core.result import TaskResult

BANDS = 10
WEAKEST = 3


class TaskRate(NamedTuple):
    id: str
    passed: int
    wrong: int  # Where the fault starts.
    knock_on: int  # Wrong through another task.
    not_started: int

    @property
    def judged(self) -> int:
        return self.passed + self.wrong + self.knock_on + self.not_started


class SharedMistake(NamedTuple):
    name: str
    advice: str
    task_ids: list[str]
    records: list[StudentReport]


@dataclass(frozen=True)
class Overview:
    records: list[StudentReport]
    matches: Mapping[Participant, list[Match]]

    @property
    def max_score(self) -> float:
        return self.records[0].max_score

    @functools.cached_property
    def scores(self) -> list[float]:
        """Only of fully graded work: a file that could not be read says nothing of a class."""
        return [record.score or 0.0 for record in self.records if record.status == GRADED]

    @property
    def median(self) -> float:
        return statistics.median(self.scores)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    def spread(self) -> list[int]:
        """Count the students in each tenth of the points. The last includes full marks."""
        total = self.max_score or 1
        bands = Counter(min(int(BANDS * score / total + 1e-9), BANDS - 1) for score in self.scores)
        return [bands[band] for band in range(BANDS)]

    @functools.cached_property
    def rates(self) -> list[TaskRate]:
        counts: dict[str, Counter[str]] = {task: Counter() for task in self.records[0].tasks}
        for record in self.records:
            for part in record.parts if record.author.entries else ():
                for result in filter(part.has_mark, part.outcome.results):
                    counts[result.id][_kind(result, part)] += 1
        kinds = TaskRate._fields[1:]
        return [TaskRate(task, *(found[kind] for kind in kinds)) for task, found in counts.items()]

    def weakest(self) -> list[TaskRate]:
        wrong = [rate for rate in self.rates if rate.wrong]
        return sorted(wrong, key=lambda rate: -rate.wrong)[:WEAKEST]

    @functools.cached_property
    def mistakes(self) -> list[SharedMistake]:
        """The named mistakes, over all tasks, with the one most students made first."""
        found: dict[tuple[str, str], SharedMistake] = {}
        advice: dict[tuple[str, str], str] = {}
        for record in self.records:
            for result in (result for part in record.parts for result in part.outcome.results):
                # A knock-on failure carries the mistake of its root, where that is counted.
                if result.mistake and result.caused_by not in record.tasks:
                    # Two graders may use one name for different things.
                    told = advice.setdefault((result.id, result.mistake), result.advice)
                    key = (result.mistake, told)
                    shared = found.setdefault(key, SharedMistake(*key, [], []))
                    if result.id not in shared.task_ids:
                        shared.task_ids.append(result.id)
                    if not shared.records or shared.records[-1] is not record:
                        shared.records.append(record)
        return sorted(found.values(), key=lambda mistake: -len(mistake.records))

    @functools.cached_property
    def needing_a_look(self) -> list[tuple[StudentReport, str]]:
        """The submissions whose mark may not be the whole story, the gravest first."""
        found = [(one, why) for one in self.records if not one.is_settled and (why := _doubt(one))]
        found += [
            (one, " ".join(one.doubts)) for one in self.records if one.is_settled and one.doubts
        ]
        return sorted(found, key=lambda pair: (pair[0].is_whole, not pair[0].doubts))


def _kind(result: TaskResult, part: ModuleAttempt) -> str:
    if result.passed:
        return "passed"
    if result.id in part.followed:
        return "knock_on"
    if result.status == "todo":
        return "not_started"
    # A task that was tried with its causes put right, and still failed, has a fault of its own.
    return "knock_on" if result.caused_by and result.id not in part.retried else "wrong"


def _doubt(record: StudentReport) -> str:
    statuses: dict[str, dict[str, str]] = defaultdict(dict)
    for part in record.parts:
        for result in filter(part.has_mark, part.outcome.results):
            statuses[part.module][result.id] = result.status
    doubts = [record.reason, *record.doubts]
    for module, by_task in statuses.items():
        if late := [task_id for task_id, status in by_task.items() if status == "timeout"]:
            doubts.append(f"Out of time: {', '.join(late)}.")
        elif len(by_task) > 1 and set(by_task.values()) == {"error"}:
            doubts.append(f"Every task of {module} raised: one mistake may have cost them all.")
    every = [status for by_task in statuses.values() for status in by_task.values()]
    if record.status == GRADED and set(every) == {"todo"}:
        doubts.append("No task is started: this may be the wrong file.")
    elif record.status == GRADED and not (
        {"todo", "passed"} & set(every) or record.automatic_score
    ):
        doubts.append("Tried every task, and earned nothing.")
    return " ".join(filter(None, doubts))

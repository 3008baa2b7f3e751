"""All that is known about one student's submission, once it is graded and marked."""

import functools
import json
import zlib
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from autograder.classroom.intake.answers import Work
from autograder.classroom.intake.decisions import Own
from autograder.classroom.intake.module_code import Outline, Source
from autograder.classroom.intake.people import Participant
from autograder.core.result import Report, TaskResult
from autograder.grading import fingerprints
from autograder.grading.jobs import Outcome

GRADED = "graded"
NO_ANSWER = "no answer"
AMBIGUOUS = "ambiguous"
UNREADABLE = "could not be read"
FAULT = "grader fault"
HELD = "held for a marker"
WAITING = "waiting"
NOTHING = "Nothing was handed in."

# Those that answers are written with. Handouts pin their versions.
MAIN_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn")

_STATUS_OF = {
    "found": GRADED,
    "missing": NO_ANSWER,
    "ambiguous": AMBIGUOUS,
    "unreadable": UNREADABLE,
}


@dataclass(eq=False)
class ModuleAttempt:
    """One attempt at one module, with its verdicts."""

    module: str
    work: Work
    outcome: Outcome
    outline: Outline = field(default_factory=Outline)
    packed_sources: bytes = field(default=b"", repr=False)  # Compressed, as a class has many.
    # The tasks that pass once others are put right, with those others.
    followed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    retried: set[str] = field(default_factory=set, repr=False)
    retry_fault: str = ""

    @property
    def status(self) -> str:
        has_fault = self.outcome.has_fault or self.retry_fault
        return FAULT if has_fault else _STATUS_OF[self.work.state]

    @property
    def reason(self) -> str:
        faults = [result for result in self.outcome.results if result.status == "grader-error"]
        reason = self.retry_fault or self.work.problem
        return f"{faults[0].id}: {faults[0].finding}" if faults else reason

    @property
    def failing(self) -> list[str]:
        judged = self.outcome.results if self.work.state == "found" else []
        return [result.id for result in judged if self.has_mark(result) and not result.passed]

    @property
    def wrong_tasks(self) -> list[str]:
        """The failing tasks that follow-through may put right. One that is not written is none."""
        unwritten = [result.id for result in self.outcome.results if result.status == "todo"]
        return [task_id for task_id in self.failing if task_id not in unwritten]

    def has_mark(self, result: TaskResult) -> bool:
        """Whether the score says something about the student. A missing answer's zero does."""
        return self.work.state in ("found", "missing") and not result.has_no_mark

    def why_held(self, result: TaskResult) -> str:
        versions = self.outcome.versions or fingerprints.versions()
        used = ", ".join(f"{n} {versions[n]}" for n in ("python", *MAIN_LIBRARIES))
        return (
            f"{result.lacks} in the versions used for marking ({used}). The code may work on "
            "other versions, so a marker must give this task its points."
        )

    @property
    def sources(self) -> list[Source]:
        found = json.loads(zlib.decompress(self.packed_sources)) if self.packed_sources else []
        return [Source(*source) for source in found]

    @sources.setter
    def sources(self, sources: list[Source]) -> None:
        self.packed_sources = zlib.compress(json.dumps(sources).encode(), level=1)

    def follow(self, causes: tuple[str, ...], retry: Outcome) -> None:
        for result in retry.results:
            self.retried.add(result.id)
            if result.passed:
                self.followed[result.id] = causes
            elif result.status == "grader-error":
                self.retry_fault = f"{result.id}: The grader broke while following through."


Attempts = dict[str, list[ModuleAttempt]]  # By module, the latest last.


class Line(NamedTuple):
    """A line of a rubric, as it stands for one student."""

    text: str
    points: float
    applies: bool


class Mark(NamedTuple):
    """What a task or a manual item earns, before any penalty for lateness."""

    score: float | None  # None if it could not be judged, or waits for a marker.
    max_score: float
    automatic: float | None = None  # Before a marker's change.
    notes: tuple[str, ...] = ()  # For the student: why the score is not simply the verdict's.
    lines: tuple[Line, ...] = ()  # The whole rubric, if the score comes from it.


@dataclass(eq=False)
class StudentReport:
    student: Participant
    author: Participant  # Whose hand-in was graded. Another's, after same_as.
    tier: str
    sandboxed: bool
    parts: list[ModuleAttempt]
    tasks: dict[str, Mark]
    manual: dict[str, Mark]
    score: float | None  # None while no answer that was handed in could be judged.
    late: bool | None = None
    handed_in: datetime | None = None
    penalty: float = 0.0  # In points.
    notes: list[str] = field(default_factory=list)  # For the student, on the mark as a whole.
    doubts: list[str] = field(default_factory=list)  # For the instructor: why not to upload it.
    is_settled: bool = False  # A person has set the whole score.
    unsettled_score: float | None = None  # What it would then have been.
    comments: list[str] = field(default_factory=list)  # Every marker's comment to them.
    deadlines: list[str] = field(default_factory=list)  # The notes on extensions and excuses.
    decisions: Own = field(default_factory=dict, repr=False)
    to_look_at_again: list[str] = field(default_factory=list)  # Items marked on earlier work.
    extra: float = 0.0
    days_uncounted: bool = False  # It was late, and a person has still to say by how many days.
    slip_days: int = 0  # Those that they had before this assignment.
    slip_days_used: int = 0
    most_days_late: int = 0  # Of any attempt, whether or not that is the one that counts.

    @property
    def subtotal(self) -> float:
        """What the tasks and manual items earn, before the late penalty."""
        return round(sum(mark.score or 0.0 for mark in (self.tasks | self.manual).values()), 6)

    @property
    def sums(self) -> list[tuple[str, float]]:
        """The steps from the subtotal to the score, if there are any."""
        steps = [("Late penalty", -self.penalty), ("Added by a marker", self.extra)]
        if self.score is None or self.is_settled or not (self.penalty or self.extra):
            return []
        return [("Subtotal", self.subtotal), *(s for s in steps if s[1]), ("Score", self.score)]

    @property
    def max_score(self) -> float:
        return sum(mark.max_score for mark in (self.tasks | self.manual).values())

    @property
    def automatic_score(self) -> float:
        return sum(mark.automatic or 0.0 for mark in self.tasks.values())

    @property
    def is_whole(self) -> bool:
        return self.is_settled or all(mark.score is not None for mark in self.tasks.values())

    @property
    def waiting(self) -> list[str]:
        """The items that wait for a marker. Someone who handed in nothing has none."""
        unmarked = [item for item, mark in self.manual.items() if mark.score is None]
        return unmarked if self.author.entries and not self.is_settled else []

    @property
    def held_back(self) -> str:
        """Why the mark is not ready to upload, if it is not."""
        unjudged = [] if self.is_settled or self.is_judged else [f"{self.status.capitalize()}."]
        waiting = [f"Waiting for a marker: {', '.join(self.waiting)}."] if self.waiting else []
        return " ".join([*unjudged, *self.doubts, *waiting])

    @property
    def is_judged(self) -> bool:
        return self.is_whole and not any(part.retry_fault for part in self.parts)

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(part.work.file for part in self.parts if part.work.file))

    @property
    def sources(self) -> list[Source]:
        """The code that the marks were given for."""
        return list(dict.fromkeys(source for part in self.parts for source in part.sources))

    @property
    def passed_over(self) -> list[str]:
        sentences = (one.sentence for part in self.parts for one in part.work.passed_over)
        return list(dict.fromkeys(sentences))

    @functools.cached_property
    def results(self) -> dict[str, TaskResult]:
        """The verdicts, each with the score that it earns in this course."""
        return {
            result.id: replace(result, score=mark.score or 0.0, max_score=mark.max_score)
            for part in self.parts
            for result in part.outcome.results
            if (mark := self.tasks[result.id])
        }

    @functools.cached_property
    def status(self) -> str:
        statuses = {part.status for part in self.parts} | ({HELD} if self.held else set())
        return min(statuses, key=[FAULT, UNREADABLE, AMBIGUOUS, HELD, GRADED, NO_ANSWER].index)

    @property
    def held(self) -> dict[str, str]:
        """By task: why it waits for a marker, who has not decided on it yet."""
        return {
            result.id: part.why_held(result)
            for part in self.parts
            for result in part.outcome.results
            if result.lacks and self.tasks[result.id].score is None and not self.is_settled
        }

    @property
    def reason(self) -> str:
        reasons = [self.author.remark] if self.status == NO_ANSWER else []
        reasons += [part.reason for part in self.parts if part.status != NO_ANSWER]
        reasons += [f"{task_id}: {why}" for task_id, why in self.held.items()]
        reasons += [part.work.lacking for part in self.parts]
        if not self.author.entries:
            reasons.append(NOTHING)
        elif missing := [part.module for part in self.parts if part.status == NO_ANSWER]:
            reasons.append(f"No module or notebook answers {', '.join(missing)}.")
        return " ".join(filter(None, dict.fromkeys(reasons)))

    @functools.cached_property
    def provenance(self) -> dict[str, dict[str, Any]]:
        """By module: what was graded, and by what."""
        return {
            part.module: {
                "status": part.status,
                "reason": part.reason,
                "file": part.work.file,
                "sha256": part.work.sha256,
                "not_graded": {one.place: one.reason for one in part.work.passed_over},
                "grader": fingerprints.grader_fingerprint(part.module),
                "versions": part.outcome.versions or fingerprints.versions(),
            }
            for part in self.parts
        }

    def to_dict(self) -> dict[str, Any]:
        """Return the usual report, with whose it is and what an appeal needs. Never the seed."""
        about = {
            "student": self.student.name,
            "user_id": self.student.user_id or None,
            "late": self.late,
            "status": self.status,
            "reason": self.reason,
            "sandboxed": self.sandboxed,
            "versions": fingerprints.versions(),
            "modules": self.provenance,
        }
        marking = {
            "score": self.score,
            "max_score": self.max_score,
            "handed_in": self.handed_in and self.handed_in.isoformat(),
            "late_penalty": self.penalty,
            "notes": self.notes,
            "slip_days_used": self.slip_days_used,
            "marks": {
                item: mark._asdict() | {"lines": [line._asdict() for line in mark.lines]}
                for item, mark in (self.tasks | self.manual).items()
            },
        }
        report = Report(self.tier, list(self.results.values())).to_dict()
        for task in report["tasks"]:
            task["score"] = self.tasks[task["id"]].score
        return {"format": report["format"]} | about | report | marking

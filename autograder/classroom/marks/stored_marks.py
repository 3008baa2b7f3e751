"""One student's marks as a run left them, with all that they depended on."""

from dataclasses import dataclass, field
from typing import Any

from autograder.classroom.intake.decisions import SCORE
from autograder.classroom.marks.record import GRADED, NO_ANSWER, NOTHING, Record
from autograder.course.settings import Settings

DECIMALS = 6


@dataclass
class Standing:
    student: list[str]  # Their name and id.
    score: float | None
    marks: dict[str, list[float | None]]  # By item: its score, and its automatic score.
    verdicts: dict[str, str]  # By task.
    works: dict[str, list[str]]  # By module: the hashes of the files that were graded.
    graders: dict[str, str]  # By module.
    penalty: float
    handed_in: str | None
    tier: str
    notes: list[str]
    scores: list[float]  # Every score that they have had in this folder.
    had_files: bool
    # The rest is not in a report, so it is unknown for a folder that has nothing but reports.
    named_as: list[str] = field(default_factory=list)
    author: list[str] | None = None
    digest: str | None = None  # Of all that was handed in.
    deadlines: list[str] | None = None
    seed: int | None = None
    rules: str | None = None  # The course's targets and time limits.
    late_policy: str | None = None
    paid: list[str] | None = None  # The mistakes that earn partial credit.
    lines: dict[str, list[str]] = field(default_factory=dict)  # Of rubrics, as they were decided.
    slip_days: int = 0  # Those that they had.

    @property
    def earned(self) -> float:
        return sum(score or 0.0 for score, _ in self.marks.values())

    @property
    def added(self) -> float:
        """What `extra` or `score` made of the total."""
        return round((self.score or 0.0) - self.earned + self.penalty, DECIMALS - 2)

    def automatic(self, item: str) -> float:
        """Return what an item, or the score, would have been without an override of it."""
        if item == SCORE:
            return round(self.earned - self.penalty, DECIMALS)
        return self.marks.get(item, [None, None])[1] or 0.0


def verdict_of(status: str, sole_mistake: str | None) -> str:
    return f"{status} {sole_mistake or ''}".strip()


def grader_of(fingerprint: str, versions: dict[str, str]) -> str:
    return " ".join([fingerprint, *versions.values()])


def rules_of(settings: Settings) -> str:
    return ascii((settings.time_factor, sorted(settings.targets.items())))


def standing_of(record: Record, settings: Settings) -> Standing:
    standing, policy = from_report(record.to_dict()), settings.policy
    standing.score = record.score
    standing.scores = [] if record.score is None else [record.score]
    standing.named_as = list(record.student.named_as)
    standing.author = [] if record.author is record.student else list(record.author.named_as)
    standing.digest, standing.deadlines = record.author.digest, record.deadlines
    standing.seed = settings.seed
    standing.rules = rules_of(settings)
    standing.paid = list(policy.partial)
    standing.late_policy = f"{policy.due} {policy.late_penalty}"
    if policy.grace_minutes or policy.slip_days:
        standing.late_policy += f" {policy.grace_minutes} {policy.slip_days}"
    values = {item: decision.value for item, decision in record.decisions.items()}
    standing.lines = {item: list(v) for item, v in values.items() if isinstance(v, tuple)}
    standing.slip_days = record.slip_days
    return standing


def from_report(report: dict[str, Any]) -> Standing:
    """Read a student's report.json, of any release."""
    results = {result["id"]: result for result in report["tasks"]}
    modules = report["modules"]
    marks = {
        item: [mark["score"], mark["automatic"]] for item, mark in report.get("marks", {}).items()
    }
    for item in results.keys() - marks.keys():
        is_judged = modules[item.partition(".")[0]]["status"] in (GRADED, NO_ANSWER)
        marks[item] = [results[item]["score"] if is_judged else None] * 2
    # A report writes 0 where there is no score.
    judged = [results[item]["status"] for item in results if marks[item][0] is not None]
    has_score = report["score"] or len(judged) == len(results) or set(judged) - {"todo"}
    return Standing(
        [report["student"], report["user_id"] or ""],
        report["score"] if has_score else None,
        marks,
        {item: verdict_of(r["status"], r.get("sole_mistake")) for item, r in results.items()},
        {name: sorted(module["sha256"].values()) for name, module in modules.items()},
        {name: grader_of(one["grader"], one["versions"]) for name, one in modules.items()},
        report.get("late_penalty", 0.0),
        report.get("handed_in"),
        report["tier"],
        report.get("notes", []),
        [report["score"]] if has_score else [],
        report["status"] != NO_ANSWER or report["reason"] != NOTHING,
    )

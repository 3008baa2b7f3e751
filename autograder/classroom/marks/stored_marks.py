"""One student's marks as a run gave them, with all that they depended on."""

from dataclasses import dataclass, field

from autograder.classroom.marks.student_report import StudentReport
from autograder.course.settings import Settings

DECIMALS = 4


@dataclass
class StoredMark:
    student: list[str]  # Their name and id.
    score: float | None
    marks: dict[str, list[float | None]]  # By item: its score, and its automatic score.
    verdicts: dict[str, str]  # By task: the status, and the sole mistake if there is one.
    works: dict[str, list[str]]  # By module: the hashes of the files that were graded.
    graders: dict[str, str]  # By module.
    penalty: float
    handed_in: str | None
    tier: str
    scores: list[float]  # Every score that they have had for this assignment.
    # The rest is None where the record does not know it.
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
        return round((self.score or 0.0) - self.earned + self.penalty, DECIMALS)


def standing_of(record: StudentReport, settings: Settings) -> StoredMark:
    policy, modules = settings.policy, record.provenance
    late_policy = f"{policy.due} {policy.late_penalty}"
    if policy.grace_minutes or policy.slip_days:
        late_policy += f" {policy.grace_minutes} {policy.slip_days}"
    values = {item: decision.value for item, decision in record.decisions.items()}
    return StoredMark(
        [record.student.name, record.student.user_id],
        record.score,
        {item: [m.score, m.automatic] for item, m in (record.tasks | record.manual).items()},
        {item: f"{r.status} {r.sole_mistake or ''}".strip() for item, r in record.results.items()},
        {name: sorted(one["sha256"].values()) for name, one in modules.items()},
        {n: " ".join([one["grader"], *one["versions"].values()]) for n, one in modules.items()},
        record.penalty,
        record.handed_in.isoformat() if record.handed_in else None,
        record.tier,
        [] if record.score is None else [record.score],
        list(record.student.named_as),
        [] if record.author is record.student else list(record.author.named_as),
        record.author.digest,
        record.deadlines,
        settings.seed,
        ascii((settings.time_factor, sorted(settings.targets.items()))),
        late_policy,
        list(policy.partial),
        {item: list(value) for item, value in values.items() if isinstance(value, tuple)},
        record.slip_days,
    )

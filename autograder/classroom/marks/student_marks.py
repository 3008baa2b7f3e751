"""From verdicts and decisions to marks, by plain arithmetic. Nothing here runs any code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from autograder.classroom.intake.decisions import (
    DAYS_LATE,
    EXCUSED,
    EXTRA,
    LATE,
    SAME_AS,
    SCORE,
    SLIP_DAYS,
    UNDECIDED,
    Decision,
    Own,
    Value,
    decided,
    maximums,
)
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.lateness import Lateness, charged, reckoned
from autograder.classroom.marks.student_report import (
    NO_ANSWER,
    Attempts,
    Line,
    Mark,
    ModuleAttempt,
    StudentReport,
)
from autograder.core.file_listing import Upload
from autograder.core.result import TaskResult
from autograder.core.wording import counted
from autograder.course.rubric import Rubric
from autograder.course.settings import Settings

DECIMALS = 6


LatenessOf = Callable[[Upload, str], Lateness]  # Of a hand-in for a module.


@dataclass(frozen=True)
class _Option:
    """One attempt at a module, marked."""

    part: ModuleAttempt
    marks: dict[str, Mark]
    lateness: Lateness

    @property
    def earned(self) -> float:
        return sum(mark.score or 0.0 for mark in self.marks.values())

    @property
    def is_open(self) -> bool:
        results = self.part.outcome.results
        is_held = any(one.lacks and self.marks[one.id].score is None for one in results)
        return is_held or self.part.outcome.has_fault

    @property
    def kept(self) -> float:
        return round(self.earned * (1 - self.lateness.share), DECIMALS)


class Reckoner:
    def __init__(self, settings: Settings, dues: Mapping[str, datetime], sandboxed: bool) -> None:
        self.policy, self.tier, self.sandboxed = settings.policy, settings.tier, sandboxed
        self.dues = {module: self.policy.due or dues.get(module) for module in settings.modules}
        self.maximums = maximums(settings)

    def record(
        self,
        student: Participant,
        author: Participant,
        attempts: Attempts,
        own: Own,
        slip_days: int = 0,
        doubts_about_decisions: Sequence[str] = (),
    ) -> StudentReport:
        """`slip_days` are those that the term has left the student, unless a decision says."""
        if (given := own.get(SLIP_DAYS, UNDECIDED).number) is not None:
            slip_days = int(given)
        lateness_of = self._lateness_rule(attempts, own, slip_days)
        manual = {item: self._manual(item, own.get(item)) for item in self.policy.manual}
        by_hand = sum(mark.score or 0.0 for mark in manual.values())
        options = [self._options(parts, own, lateness_of) for parts in attempts.values()]
        chosen = _best(options, by_hand)
        lateness = _lateness(chosen, author, lateness_of)
        penalty = sum(one.earned - one.kept for one in chosen) + by_hand * lateness.share
        tasks = {item: mark for one in chosen for item, mark in one.marks.items()}
        parts = [one.part for one in chosen]
        record = StudentReport(
            student, author, self.tier, self.sandboxed, parts, tasks, manual, None
        )
        record.late, record.handed_in = lateness.late, lateness.time
        record.penalty, record.decisions = round(penalty, DECIMALS), own
        record.slip_days, record.slip_days_used = slip_days, lateness.slip_days
        record.days_uncounted = lateness.is_uncounted
        record.most_days_late = max(
            one.days for one in [lateness, *(o.lateness for found in options for o in found)]
        )
        record.comments = sorted(filter(None, (one.comment for one in own.values())))
        record.deadlines = _deadline_notes(own, with_comments=False)
        if record.is_whole or _has_judged_work(record):
            record.score = round(sum(one.earned for one in chosen) + by_hand - penalty, DECIMALS)
        record.notes = [
            *_noted(own.get(SAME_AS), f"This is the work that {author.label} handed in."),
            *_attempt_notes(options, chosen),
            *_deadline_notes(own, with_comments=True),
            *_lateness_notes(lateness, record),
        ]
        doubts = [lateness.doubt, *(one.lateness.doubt for one in chosen)]
        if self.policy.minds_lateness and own.get(LATE, UNDECIDED).value != EXCUSED:
            doubts += [author.late_doubt, *map(_doubt_about_time, options, chosen)]
        record.doubts = list(filter(None, doubts))[:1]
        record.doubts += [*_doubts_about_files(record, decided(own)), *doubts_about_decisions]
        if self.policy.slip_days or slip_days:
            record.notes += _slip_notes(record, own)
        _change_total(record, own)
        return record

    def _options(
        self, parts: list[ModuleAttempt], own: Own, lateness_of: LatenessOf
    ) -> list[_Option]:
        """Return the attempts that may count: of those that are equally late, the last."""
        module = parts[0].module
        by_cost = {}
        # If the last attempt cannot be graded, a person must look, whatever came before it.
        for part in parts if parts[-1].work.state == "found" else parts[-1:]:
            lateness = lateness_of(part.work.upload, module)
            by_cost[lateness.share, lateness.slip_days, lateness.is_uncounted] = (part, lateness)
        return [
            _Option(part, {r.id: self._task(r, part, own) for r in part.outcome.results}, lateness)
            for part, lateness in by_cost.values()
        ]

    def _lateness_rule(self, attempts: Attempts, own: Own, slip_days: int) -> LatenessOf:
        values = {item: decision.value for item, decision in decided(own).items()}
        days = own.get(DAYS_LATE, UNDECIDED).number

        def value_for(module: str) -> Value:
            return values.get(LATE) or values.get(f"{LATE}.{module}")

        def as_downloaded(upload: Upload, module: str) -> Lateness:
            return reckoned(upload, self.dues[module], self.policy.grace_minutes, value_for(module))

        # The days that a person gives are for the late attempts or, if none is known as late, all.
        is_for_all = days is not None and not any(
            as_downloaded(part.work.upload, module).late
            for module, parts in attempts.items()
            for part in parts
        )

        def lateness_of(upload: Upload, module: str) -> Lateness:
            lateness = as_downloaded(upload, module)
            if days is not None and (lateness.late or is_for_all):
                lateness = Lateness(days > 0, lateness.time, int(days))
            return charged(lateness, self.policy, slip_days, value_for(module) == EXCUSED)

        return lateness_of

    def _task(self, result: TaskResult, part: ModuleAttempt, own: Own) -> Mark:
        points, automatic, notes = self.maximums[result.id], None, []
        if causes := part.followed.get(result.id):
            names = " and ".join(cause.partition(".")[2] for cause in causes)
            automatic = points
            notes.append(f"This earns its points: it goes wrong only through your {names}.")
        elif part.has_mark(result):
            automatic = round(points * self.policy.share_for(result), DECIMALS)
            notes += filter(None, [self.policy.partial_note(result)])
        decision = own.get(result.id)
        score = _number(decision)
        if result.lacks and score is None:
            notes.append(f"This has no mark yet. {part.why_held(result)}")
        before = "" if automatic is None else f" The automatic mark was {automatic:g}."
        notes += _noted(decision, f"A marker gave this {_points(score or 0)}.{before}")
        return Mark(automatic if score is None else score, points, automatic, tuple(notes))

    def _manual(self, item: str, decision: Decision | None) -> Mark:
        most, notes = self.maximums[item], _noted(decision, "")
        if not (decision and isinstance(decision.value, tuple)):
            return Mark(_number(decision), most, None, tuple(notes))
        rubric = self.policy.rubrics.get(item, Rubric())
        applied, unknown = rubric.read(decision.value)
        if unknown or not rubric.lines:
            return Mark(None, most)
        total = rubric.total(applied)
        score = min(max(total, 0.0), most)
        if score != total:
            notes.insert(0, f"The lines come to {total:g}, but the mark stops at {score:g}.")
        if rubric.start:
            notes.insert(0, f"Marking started from the full {_points(most)}.")
        lines = tuple(Line(text, points, text in applied) for text, points in rubric.lines.items())
        return Mark(score, most, None, tuple(notes), lines)


def _lateness(chosen: list[_Option], author: Participant, lateness_of: LatenessOf) -> Lateness:
    """That of the latest graded file or, failing one, of whatever came in last."""
    found = [one.lateness for one in chosen if one.part.work.file]
    if not found and author.entries:
        last = max(author.entries, key=lambda entry: entry.upload.number)
        found = [lateness_of(last.upload, chosen[0].part.module)]
    return max(
        found,
        key=lambda o: (o.share, o.slip_days, o.is_uncounted, bool(o.late)),
        default=Lateness(),
    )


def _best(options: list[list[_Option]], by_hand: float) -> list[_Option]:
    """Choose an attempt for each module. The latest of them sets the penalty on manual items."""

    def total(chosen: list[_Option]) -> float:
        worst = max(one.lateness.share for one in chosen)
        return round(sum(one.kept for one in chosen) + by_hand * (1 - worst), DECIMALS)

    def within(limit: float, found: list[_Option]) -> _Option:
        allowed = [one for one in found if one.lateness.share <= limit] or found[:1]
        return max(allowed, key=lambda one: one.kept)

    # An attempt with a task that has no mark might have been the best, so it keeps the row open.
    options = [[one for one in found if one.is_open][:1] or found for found in options]
    limits = sorted({one.lateness.share for found in options for one in found})
    return max(([within(limit, found) for found in options] for limit in limits), key=total)


def _doubt_about_time(options: list[_Option], chosen: _Option) -> str:
    if chosen.lateness.late is None and any(one.lateness.late for one in options):
        return (
            "An earlier attempt earns more than their late one, but nothing says when it came in. "
            "If it was on time, give that score. If not, take it out with autograder remove."
        )
    return ""


def _has_judged_work(record: StudentReport) -> bool:
    marks = [(item, mark) for item, mark in record.tasks.items() if mark.score is not None]
    return any(mark.score or record.results[item].status != "todo" for item, mark in marks)


def _doubts_about_files(record: StudentReport, own: Own) -> list[str]:
    doubts = [record.student.concern] if record.student.concern else []
    if record.status == NO_ANSWER and record.author.entries and not own.keys() & record.tasks:
        if any(not entry.is_folder for entry in record.author.entries):
            doubts.append("Something was handed in, but no answer was found in it.")
    elif any(part.work.lacking and set(part.failing) - own.keys() for part in record.parts):
        doubts.append("A task fails, and a file that it may need could not be read.")
    for part in record.parts:
        unanswered = {r.id for r in part.outcome.results if r.status == "todo"} - own.keys()
        for one in part.work.passed_over:
            if names := [task for task in one.tasks if f"{part.module}.{task}" in unanswered]:
                doubts.append(f"{one.sentence} It holds the only answer to {', '.join(names)}.")
                unanswered -= {f"{part.module}.{task}" for task in names}
    return doubts


def _change_total(record: StudentReport, own: Own) -> None:
    extra, score = _number(own.get(EXTRA)), _number(own.get(SCORE))
    record.notes += _noted(own.get(EXTRA), f"A marker added {_points(extra or 0)}.")
    if extra and record.score is not None:
        record.score, record.extra = round(record.score + extra, DECIMALS), extra
    before = "" if record.score is None else f" Before that, it was {record.score:g}."
    record.notes += _noted(own.get(SCORE), f"A marker set your score to {score or 0:g}.{before}")
    if score is not None:
        record.unsettled_score = record.score
        record.score, record.is_settled = score, True
        record.doubts = [record.student.concern] if record.student.concern else []


def _attempt_notes(options: list[list[_Option]], chosen: list[_Option]) -> list[str]:
    return [
        f"You handed in {one.part.module} more than once. The {_when(one)} attempt counts "
        f"({one.part.work.file}), because no other earns more after any late penalty: "
        f"{one.kept:g}, against {max(other.kept for other in found if other is not one):g}."
        for found, one in zip(options, chosen, strict=True)
        if len(found) > 1 and not one.is_open
    ]


def _when(option: _Option) -> str:
    return "late" if option.lateness.late else "on-time"


def _deadline_notes(own: Own, with_comments: bool) -> list[str]:
    notes = []
    for item, decision in own.items():
        if item.partition(".")[0] == LATE:
            said = "Lateness is excused"
            if isinstance(decision.value, datetime):
                said = f"Your deadline was moved to {decision.value:%Y-%m-%d %H:%M %Z}".strip()
            notes += _noted(decision if with_comments else Decision(decision.value), f"{said}.")
        elif item == DAYS_LATE:
            said = f"A marker counted {counted(decision.number or 0, 'day')} of lateness."
            notes += _noted(decision if with_comments else Decision(decision.value), said)
    return list(dict.fromkeys(notes))


def _lateness_notes(lateness: Lateness, record: StudentReport) -> list[str]:
    if lateness.is_uncounted:
        return ["Your work was late. The days have not been counted yet, so your mark may change."]
    if not (lateness.share or lateness.slip_days):
        return []
    said = (
        f"Your work was late by {counted(lateness.days, 'day')}."
        if lateness.days
        else "Your work was late."
    )
    if lateness.slip_days:
        said += f" That uses {counted(lateness.slip_days, 'slip day')}."
    if lateness.share:
        cost = f"{round(100 * lateness.share, DECIMALS):g}% of what it earned"
        subject = "The rest" if lateness.slip_days else "That"
        said += f" {subject} costs {cost}: {_points(record.penalty)}."
    return [said]


def _slip_notes(record: StudentReport, own: Own) -> list[str]:
    given = f"A marker set your slip days, before this assignment, to {record.slip_days}."
    left = counted(record.slip_days - record.slip_days_used, "slip day")
    return [*_noted(own.get(SLIP_DAYS), given), f"You have {left} left."]


def _noted(decision: Decision | None, sentence: str) -> list[str]:
    """Return what the student is told of a decision. One without a value is only a comment."""
    if decision is None:
        return []
    comment = f"The marker's comment: {decision.comment}" if decision.comment else ""
    return list(filter(None, ["" if decision.value is None else sentence, comment]))


def _number(decision: Decision | None) -> float | None:
    return decision.number if decision else None


def _points(amount: float) -> str:
    return counted(amount, "point")

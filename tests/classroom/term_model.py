"""What a term's marks should be, in the fewest words. It shares no code with the kit."""

from dataclasses import dataclass, field


@dataclass
class Week:
    penalty: float = 0.1
    partial: float = 0.0
    slip_days: int = 2
    # By student: every attempt that some download has shown, as {hour: whether it is right}.
    # The deadline is just before hour 0.
    attempts: dict = field(default_factory=dict)
    removed: set = field(default_factory=set)  # Of (student, hour).
    essays: dict = field(default_factory=dict)  # By student: {when it was decided: the mark}.
    adjustments: dict = field(default_factory=dict)  # By (student, item).

    def counting(self, student):
        own = sorted(self.attempts.get(student, {}).items())
        return [(hour, is_right) for hour, is_right in own if (student, hour) not in self.removed]

    def mark(self, student, left):
        """Return the score, and the slip days that it spends."""
        decided = {item: v for (who, item), v in self.adjustments.items() if who == student}
        saved = self.essays.get(student, {})
        essay = decided.get("essay", saved[max(saved)] if saved else None) or 0
        by_cost = {}
        for hour, is_right in self.counting(student):
            days = 0 if hour < 0 or "late" in decided else hour // 24 + 1
            spent = min(days, left)
            share = min(self.penalty * (days - spent), 1)
            task = decided.get("accuracy", 1 if is_right else self.partial)
            by_cost[share, spent] = round((task + essay) * (1 - share), 6)
        (_, spent), score = max(by_cost.items(), key=lambda pair: pair[1])
        return round(score + decided.get("extra", 0), 6), spent


def marks(weeks):
    """Return for each week, by student, the score and the slip days that were spent."""
    spent, gift, term = {}, {}, []
    for week in weeks:
        term.append({})
        for student in filter(week.counting, week.attempts):
            used = spent.get(student, 0)
            if (student, "slip_days") in week.adjustments:
                gift[student] = week.adjustments[student, "slip_days"] + used - week.slip_days
            left = max(week.slip_days + gift.get(student, 0) - used, 0)
            term[-1][student] = week.mark(student, left)
            spent[student] = used + term[-1][student][1]
    return term

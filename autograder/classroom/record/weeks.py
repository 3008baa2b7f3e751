"""The weeks of a term, as the record knows them: their names and their order."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from autograder.classroom.record.database import Database, Week
from autograder.classroom.record.hand_ins import Attempt, by_owner, recorded, removed_ids
from autograder.classroom.record.tables import Finishes, Runs
from autograder.core.errors import UserError

# If at least this many students, and most of the class, have new work, it may be another week's.
MANY = 5


@dataclass(frozen=True)
class Graded:
    """A week that has had a run."""

    week: Week
    last: Runs
    titles: set[str]  # All that it was ever called.

    @property
    def is_finished(self) -> bool:
        return bool(self.week.rows(Finishes, run=self.last.run))

    @property
    def is_removed(self) -> bool:
        return "" in removed_ids(self.week)


def title_of(out: Path, name: str = "") -> str:
    return name or "/".join(out.resolve().parts[-2:])


def graded(database: Database) -> list[Graded]:
    found = [(week, week.rows(Runs)) for week in database.weeks()]
    return [Graded(week, runs[-1], {run.title for run in runs}) for week, runs in found if runs]


def in_order(database: Database) -> list[Graded]:
    """Return the term: by due date, or else by first run, and each after those that it names."""
    every, term, seen = graded(database), [], set()
    if all(one.last.due for one in every):
        every.sort(key=lambda one: datetime.fromisoformat(one.last.due))
    called = {title: one for one in every for title in one.titles}
    called |= {one.last.title: one for one in every if not one.is_removed}

    def place(one: Graded) -> None:
        if one.week not in seen and not one.is_removed:
            seen.add(one.week)
            for title in one.last.after or ():
                if title not in called:
                    raise UserError(
                        f"{one.last.title} came after {title}, which the record does not hold "
                        "yet. Name that week's folder under earlier too."
                    )
                place(called[title])
            term.append(one)

    for one in every:
        place(one)
    check_titles(term)
    return term


def check_titles(weeks: list[Graded]) -> None:
    holders: dict[str, str] = {}
    for one in weeks:
        if not one.is_removed and holders.setdefault(one.last.title, one.week.id) != one.week.id:
            raise UserError(
                f"Two assignments of the term would be called {one.last.title}. Give each a name "
                "of its own, or take one out of the term with: autograder remove DIR --week"
            )


def same_as(database: Database, run: Runs, download: list[Attempt]) -> Week | None:
    """Return the week that a new output folder is for, if the term has it already."""
    for one in graded(database):
        is_a_repeat = not run.is_named and one.last.items == run.items
        if one.last.title == run.title or (
            is_a_repeat and _known(one.week, download) == len(download)
        ):
            return None if one.is_removed else one.week
    return None


def check_is_same(week: Week, run: Runs, download: list[Attempt], out: Path) -> None:
    """Refuse to mix another assignment into this one, whose attempts and decisions would count."""
    last, before = week.last(Runs), {own[0].owner for own in by_owner(recorded(week))}
    if not (last and before):
        return
    known = _known(week, download)
    is_new_work = 2 * known <= len(download)
    resubmitted = sum(one.owner in before for one in download) - known
    is_renamed = run.is_named and last.is_named and run.title != last.title
    signs = {
        f"it was called {last.title}": is_renamed
        or (is_new_work and run.is_named != last.is_named),
        "none of its items counts now": is_new_work and not set(last.items) & set(run.items),
        "it had another due": is_new_work and not run.is_named and last.due not in ("", run.due),
        "most students have other work now": not run.is_named
        and resubmitted >= max(MANY, len(before) / 2),
    }
    if sign := next((words for words, shows in signs.items() if shows), ""):
        raise UserError(
            f"{out} seems to hold another assignment: {sign}. Nothing is changed.\n"
            "For a new assignment, give a new name and a new --out. To keep one term, name this "
            "folder under earlier.\nIf it is the same assignment, add --same-assignment once."
        )


def _known(week: Week, download: list[Attempt]) -> int:
    held = {(one.owner, one.row.digest) for one in recorded(week)}
    return sum((one.owner, one.row.digest) in held for one in download)

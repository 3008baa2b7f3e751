"""Where a course's record is.

It lies in the output folder of the term's first week. A later week's folder has `week.toml`, which
says where that is. A folder that joins a term after it was graded brings its own record in.
"""

import contextlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from autograder.classroom.record import database, migration, weeks
from autograder.classroom.record.database import FILE, START_AGAIN, Database, Week
from autograder.classroom.record.tables import Runs
from autograder.classroom.run.output_folder import EARLIER, LOCK, written_in
from autograder.core.errors import UserError
from autograder.core.locking import locked
from autograder.core.storage import Backups, write_atomically
from autograder.core.toml_tables import TEXT, checked, format_number, read_toml

POINTER = "week.toml"
POINTER_FORMAT = 1
_POINTER_KEYS = {"format": format_number(POINTER_FORMAT), "record_in": TEXT, "assignment": TEXT}


class _Place(NamedTuple):
    home: Path | None  # The folder with the record. None if that has been moved.
    week: str  # Empty for the home's own.


@dataclass
class Course:
    database: Database
    week: Week | None  # That of the output folder, unless the folder is new to a term.
    earlier: list[Week]


def has_record(out: Path) -> bool:
    return (out / FILE).exists() or (out / POINTER).exists() or migration.is_released(out)


def homes_of(folders: list[Path]) -> list[Path]:
    """Return the folders in which these output folders have their records."""
    return [home for folder in folders if (home := _place_of(folder).home)]


def open_course(stack: contextlib.ExitStack, out: Path, earlier: tuple[Path, ...] = ()) -> Course:
    """Open the one record of `out` and the `earlier` folders, and hold it while `stack` lasts."""
    for folder in earlier:
        if folder.resolve() == out.resolve():
            raise UserError(f"earlier names {folder}, which is this run's own --out. Take it out.")
        if not (has_record(folder) or written_in(folder)):
            raise UserError(
                f"earlier names {folder}, but no class was graded into that. Name an earlier run's "
                "--out, starting from the course file's folder."
            )
    out.mkdir(parents=True, exist_ok=True)
    records, places = _Records(stack), {}
    for folder in (*earlier, out):
        records.hold(folder)
        migration.migrate(folder)
        if has_record(folder):
            places[folder] = _place_of(folder)
        elif found := written_in(folder):
            raise UserError(
                f"{found} exists, but {folder} has no {FILE} or {POINTER}. If that file is your "
                "own, choose another --out. If marks were given there, their record is missing. "
                f"{START_AGAIN}"
            )
    if not places:
        with database.creating(out) as new:
            new.new_week()
        places[out] = _place_of(out)
    homes = [place.home for place in places.values() if place.home]
    if not homes:
        raise _moved(next(iter(places)))
    ids = {folder: records.week_id(place) for folder, place in places.items()}
    main = records.joined(homes)
    known = {week.id: week for week in main.weeks()}
    for folder, week in ids.items():
        if week not in known:
            raise _moved(folder)
        if not (folder / FILE).exists():
            point(folder, known[week])
    return Course(main, known.get(ids.get(out, "")), [known[ids[folder]] for folder in earlier])


def point(folder: Path, week: Week) -> None:
    """Say in an output folder where its week's record is."""
    home = week.database.path.parent
    with contextlib.suppress(ValueError):  # Windows has no path from one drive to another.
        home = Path(os.path.relpath(home, folder.resolve()))
    text = (
        "# This week's work and decisions are in the term's record. Keep this file.\n"
        f"format = {POINTER_FORMAT}\n"
        f"record_in = {json.dumps(home.as_posix(), ensure_ascii=False)}\n"
        f'assignment = "{week.id}"\n'
    ).encode(errors="replace")
    if not ((folder / POINTER).is_file() and (folder / POINTER).read_bytes() == text):
        write_atomically(folder / POINTER, text)


def titles_of(earlier: list[Week]) -> list[str]:
    return [run.title for week in earlier if (run := week.last(Runs))]


class _Records:
    def __init__(self, stack: contextlib.ExitStack) -> None:
        self.stack = stack
        self._held: set[Path] = set()
        self._open: dict[Path, Database] = {}

    def hold(self, folder: Path) -> None:
        if (folder := folder.resolve()) not in self._held:
            try:
                self.stack.enter_context(locked(folder / LOCK, seconds=0))
            except TimeoutError:
                raise UserError(f"Another run is using {folder}. Wait for it to end.") from None
            self._held.add(folder)

    def record_in(self, home: Path) -> Database:
        if home not in self._open:
            self.hold(home)
            self._open[home] = self.stack.enter_context(database.opened(home))
        return self._open[home]

    def week_id(self, place: _Place) -> str:
        return place.week or self.record_in(place.home or Path()).weeks()[0].id

    def joined(self, homes: list[Path]) -> Database:
        """Return the first folder's record, with all that the others hold."""
        main, *others = map(self.record_in, dict.fromkeys(homes))
        for other in others:
            weeks.check_titles(weeks.graded(main) + weeks.graded(other))
            own = other.weeks()[0].id
            main.take_over(other)
            # A mere copy of the record stays where it is, since it may be someone's backup.
            if own != main.weeks()[0].id:
                point(other.path.parent, Week(main, own))
                other.connection.close()
                Backups(other.path.parent / EARLIER).move(other.path)
        return main


def _place_of(folder: Path) -> _Place:
    week, seen = "", set()
    while not (folder / FILE).exists():
        if not (folder / POINTER).exists() or folder.resolve() in seen:
            return _Place(None, week)
        seen.add(folder.resolve())
        try:
            pointer = checked(read_toml(folder / POINTER, 10_000), _POINTER_KEYS, _POINTER_KEYS)
        except UserError as error:
            raise UserError(
                f"{folder / POINTER} is damaged: {error} Restore it. Or grade into a new folder "
                "with the same course file: the record knows the week by its name."
            ) from None
        folder, week = folder / pointer["record_in"], week or pointer["assignment"]
    return _Place(folder.resolve(), week)


def _moved(folder: Path) -> UserError:
    return UserError(
        f"The record of {folder} is not where its {POINTER} says. If the folder of the term's "
        f"first week has moved, name its new place under earlier. If {FILE} is lost, restore it "
        "from a backup."
    )

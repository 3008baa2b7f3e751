"""The record's SQLite file. Its triggers refuse to change or delete a row."""

import contextlib
import errno
import functools
import hashlib
import json
import os
import secrets
import sqlite3
import typing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

from autograder.classroom.record.tables import TABLES, Removals, Runs, Weeks
from autograder.core.errors import UserError

FILE = "record.sqlite"
FORMAT = 1
APPLICATION_ID = 0x434B4954
START_AGAIN = (
    "Restore it from a backup. If there is none, grade into a new folder, with copies of this "
    "one's seed, adjustments.csv and decisions/, and give each download again, oldest first."
)

Row = TypeVar("Row", bound=tuple)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        address = f"{path.resolve().as_uri()}?mode=rw"
        self.connection = sqlite3.connect(address, uri=True, isolation_level=None)

    @functools.cached_property
    def now(self) -> str:
        """This command's time. It is after every earlier one, even if the clock was put back."""
        latest = " UNION ".join(f"SELECT max(run) FROM {_name(t)}" for t in (Weeks, Runs, Removals))
        times = [datetime.fromisoformat(t) for (t,) in self.connection.execute(latest) if t]
        now = max([datetime.now(UTC), *(time + timedelta(microseconds=1) for time in times)])
        return now.isoformat(timespec="microseconds")

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all that the block adds, or none of it."""
        if self.connection.in_transaction:
            yield
            return
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            yield

    def weeks(self) -> list["Week"]:
        """Return every assignment, in the order in which the record came to know them."""
        found = self.connection.execute("SELECT assignment FROM weeks ORDER BY rowid")
        return [Week(self, assignment) for (assignment,) in found.fetchall()]

    def new_week(self, desk_id: str = "") -> "Week":
        week = Week(self, secrets.token_hex(6))
        week.add([Weeks(desk_id or week.id)])
        return week

    def keep_file(self, content: bytes) -> str:
        sha256 = hashlib.sha256(content).hexdigest()
        self.connection.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (sha256, content))
        return sha256

    def file(self, sha256: str) -> bytes:
        found = self.connection.execute("SELECT content FROM files WHERE sha256 = ?", [sha256])
        (content,) = found.fetchone() or [b""]
        if hashlib.sha256(content).hexdigest() != sha256:
            raise sqlite3.DatabaseError("a file in it has changed")
        return content

    def take_over(self, other: "Database") -> None:
        """Add whatever another record holds and this one lacks."""
        with self.transaction():
            for (content,) in other.connection.execute("SELECT content FROM files"):
                self.keep_file(content)
            for table in TABLES:
                everything = f"SELECT * FROM {_name(table)} ORDER BY rowid"
                known = set(self.connection.execute(everything))
                new = (row for row in other.connection.execute(everything) if row not in known)
                self.connection.executemany(_insertion(table), new)


@dataclass(frozen=True)
class Week:
    """One assignment's part of the record. No other assignment's rows can be reached from it."""

    database: Database
    id: str

    def add(self, rows: Iterable[Any]) -> None:
        with self.database.transaction():
            for row in rows:
                table: Any = type(row)
                cells = zip(row._replace(run=self.database.now), _as_json(table), strict=True)
                stored = [_stored(cell, is_json) for cell, is_json in cells]
                self.database.connection.execute(_insertion(table), [self.id, *stored])

    def rows(self, table: type[Row], **wanted: str) -> list[Row]:
        """Return the rows that have the `wanted` values, oldest first."""
        tests = " AND ".join(f"{column} = ?" for column in ("assignment", *wanted))
        found = self.database.connection.execute(
            f"SELECT * FROM {_name(table)} WHERE {tests} ORDER BY run, rowid",
            [self.id, *wanted.values()],
        )
        return [table(*map(_read, cells[1:], _as_json(table))) for cells in found]

    def last(self, table: type[Row], **wanted: str) -> Row | None:
        return next(reversed(self.rows(table, **wanted)), None)


@contextlib.contextmanager
def creating(folder: Path) -> Iterator[Database]:
    """Yield a new record, which only its owner can read. It appears whole, or not at all."""
    draft = folder / f".{FILE}.new"
    draft.unlink(missing_ok=True)
    os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        with _explained(folder / FILE), _connected(draft) as database:
            database.connection.executescript(_schema())
            with database.transaction():
                yield database
        draft.rename(folder / FILE)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[Database]:
    path = folder / FILE
    with _explained(path), _connected(path) as database:
        ask = database.connection.execute
        if ask("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise sqlite3.DatabaseError("it is empty, or not a record")
        if ask("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise UserError(f"{path} was written by a newer kit. Upgrade to use it.")
        pages, page_size = (ask(f"PRAGMA page_{n}").fetchone()[0] for n in ("count", "size"))
        if path.stat().st_size < pages * page_size or ask("PRAGMA quick_check").fetchone() != (
            "ok",
        ):
            raise sqlite3.DatabaseError("it is cut short, or overwritten in part")
        yield database


@contextlib.contextmanager
def _connected(path: Path) -> Iterator[Database]:
    with contextlib.closing((database := Database(path)).connection):
        yield database


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path)) from None
        raise UserError(
            f"{path} cannot be used: {error}. Check that you may write to it, that the disk has "
            "room, and that no other program has it open."
        ) from None
    except sqlite3.DatabaseError as error:
        raise UserError(f"The record {path} is damaged: {error}. {START_AGAIN}") from None


def _schema() -> str:
    columns = {_name(table): ", ".join(("assignment", *table._fields)) for table in TABLES}
    columns["files"] = "sha256 PRIMARY KEY, content"
    statements = [f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}"]
    for name, own in columns.items():
        statements.append(f"CREATE TABLE {name} ({own})")
        statements += [
            f"CREATE TRIGGER no_{verb}_in_{name} BEFORE {verb} ON {name} "
            "BEGIN SELECT RAISE(ABORT, 'The record only grows.'); END"
            for verb in ("update", "delete")
        ]
    statements.append("CREATE INDEX verdicts_by_work ON verdicts (work_key)")
    return ";\n".join(["BEGIN", *statements, "COMMIT"])


def _name(table: type) -> str:
    return table.__name__.lower()


def _insertion(table: Any) -> str:
    return f"INSERT INTO {_name(table)} VALUES (?{', ?' * len(table._fields)})"


@functools.cache
def _as_json(table: Any) -> list[bool]:
    """Say of each column whether it is stored as JSON, as all but text and marks are."""
    kinds = typing.get_type_hints(table).values()
    return [kind not in (str, float | None) for kind in kinds]


def _stored(cell: Any, is_json: bool) -> Any:
    if is_json:
        return json.dumps(cell, separators=(",", ":"))
    # A file's name may hold bytes that are not UTF-8, which SQLite's text cannot.
    if isinstance(cell, str) and cell.encode(errors="replace").decode() != cell:
        return cell.encode(errors="surrogatepass")
    return cell


def _read(cell: Any, is_json: bool) -> Any:
    if is_json:
        return json.loads(cell)
    return cell.decode(errors="surrogatepass") if isinstance(cell, bytes) else cell

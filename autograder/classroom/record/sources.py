"""The rosters and typed files that runs have read, by which one that is cut short is known."""

from pathlib import Path

from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Sources
from autograder.core.errors import UserError


def keep(week: Week, name: str, path: Path) -> None:
    content, before = path.read_bytes(), last_content(week, name)
    if content == before:
        return
    rest = before.removeprefix(content) if before else b""
    if rest != before and rest.strip(b"\r\n\0")[:1] and b"\n" not in content[-2:] + rest[:2]:
        raise UserError(
            f"{path} seems to be cut short: it stops in the middle of a row that it had whole "
            "before. Restore it. If it is right as it is, add a line break at its end."
        )
    week.add([Sources(name, week.database.keep_file(content))])


def last_content(week: Week, name: str) -> bytes | None:
    row = week.last(Sources, name=name)
    return week.database.file(row.sha256) if row else None

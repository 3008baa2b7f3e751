"""Telling a folder of students from one student's folder."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from autograder.classroom.intake.file_names import is_set_aside, read_name
from autograder.classroom.intake.times import TIMESTAMP_FILE
from autograder.core.errors import UserError
from autograder.core.file_listing import CLASS_LIMITS, STUDENT_LIMITS, Entry, open_archive
from autograder.course import syllabus

_SECTION = re.compile(r"(?:section|cohort|tutorial|recitation)_?[^\W_]*|sec_?\d+|submissions")


@dataclass(frozen=True)
class Holder:
    """A folder or an archive at the top of a download, which no platform has named."""

    name: str
    inside: list[Entry]

    @property
    def is_one_students(self) -> bool:
        """Whether it is laid out as only one student's work is."""
        return any(
            entry.parts[0] == "exercises"
            or (len(entry.parts) <= 2 and entry.name == TIMESTAMP_FILE)
            or (len(entry.parts) == 1 and _module_of(entry))
            for entry in self.inside
        )

    @property
    def children(self) -> set[str]:
        return {_child_of(entry) for entry in self.inside}

    @property
    def rivals(self) -> list[str]:
        """The folders in it that answer one module, and are not plainly versions of each other."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        children = self.children
        for entry in self.inside:
            child = _child_of(entry)
            is_packed = len(entry.parts) == 1 and entry.archive_suffix
            if (is_packed or _module_of(entry)) and not is_set_aside((child,)):
                found[_module_of(entry)][_without_version(child, children)] = child
        return sorted(max(found.values(), key=len, default={}).values())


def holders_in(entries: list[Entry]) -> dict[str, Holder]:
    """Return each folder and archive, by its name at the top."""
    holders: dict[str, Holder] = {}
    for entry in entries:
        top, *below = entry.parts
        if below:
            holder = holders.setdefault(top, Holder(top, []))
            holder.inside.append(replace(entry, parts=tuple(below)))
        elif entry.archive_suffix:
            # Only the names are kept: a whole class's archives would not fit in memory.
            with contextlib.suppress(UserError):
                names = [replace(e, load=e.load and bytes) for e in opened(entry)]
                holders[top] = Holder(entry.unpacked_name, names)
    return holders


def opened(archive: Entry) -> list[Entry]:
    limits = CLASS_LIMITS if _is_named_as_one(archive.unpacked_name) else STUDENT_LIMITS
    return [replace(entry, parts=entry.parts[1:]) for entry in open_archive(archive, limits)]


def sort_out(
    holders: dict[str, Holder],
    is_listed: Callable[[str], bool],
    people_in: Callable[[list[Entry]], int],
) -> tuple[list[str], dict[str, str]]:
    """Return the holders that are sections, and a doubt for each that may or may not be one.

    `is_listed` says whether a name is on the roster, and `people_in` counts those whom a platform
    has named.
    """
    unsure = {
        top: one for top, one in holders.items() if not (one.is_one_students or is_listed(one.name))
    }
    rivals = {top: found for top, one in unsure.items() if len(found := one.rivals) > 1}
    # Students' own folders repeat across a class, as draft and final do. Students' names do not.
    uses = Counter(name for found in rivals.values() for name in found)
    all_hold_students = 2 * len(rivals) > len(holders) > 1 and max(uses.values()) == 1
    sections = [
        top
        for top, one in unsure.items()
        if (_is_named_as_one(one.name) and one.inside)
        or any(map(is_listed, one.children))
        or people_in(one.inside) > 1
        or (all_hold_students and top in rivals)
    ]
    # Where most folders are plainly one student's, one with two places for its answer is as well.
    is_flat = not sections and 2 * len(unsure) <= len(holders)
    doubts = {
        top: f"{top} holds answers in {' and '.join(found[:5])}, so it may be a folder of "
        "students. Give a --roster, or call it section-<name> if it is one."
        for top, found in rivals.items()
        if top not in sections and not (is_flat and len(found) == 2)
    }
    return sections, doubts


def _without_version(name: str, beside: set[str]) -> str:
    """student-1 and student-2 are two people, where work and work-1 are two attempts."""
    first, _, number = name.rpartition("-")
    is_version = first in beside or not read_name(f"{first}1").stem
    return name if number.isdecimal() and not is_version else read_name(name).stem


def _is_named_as_one(name: str) -> bool:
    return bool(_SECTION.fullmatch(read_name(name).stem))


def _module_of(entry: Entry) -> str:
    stem, kind, _ = read_name(entry.name)
    return stem if kind and stem in syllabus.modules() else ""


def _child_of(entry: Entry) -> str:
    if len(entry.parts) == 1 and read_name(entry.name).kind:
        return entry.name.rpartition(".")[0]
    return entry.parts[0] if entry.parts[1:] else entry.unpacked_name

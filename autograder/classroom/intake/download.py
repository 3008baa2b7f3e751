"""Who is in a download, and which files are whose."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from autograder.classroom.intake import sections
from autograder.classroom.intake.file_names import read_name
from autograder.classroom.intake.name_lookup import Directory
from autograder.classroom.intake.people import Participant, in_order
from autograder.classroom.intake.times import TIMESTAMP_FILE
from autograder.classroom.platforms import (
    Claim,
    Claims,
    blackboard,
    brightspace,
    canvas,
    gradescope,
    moodle,
)
from autograder.core.errors import UserError
from autograder.core.file_listing import (
    CLASS_LIMITS,
    MAX_ARCHIVE_DEPTH,
    Entry,
    list_download,
    open_archive,
)
from autograder.course import syllabus
from autograder.course.policy import Policy

MAX_STUDENTS = 20_000

# Canvas comes last, as the others' names can look like its own.
PLATFORMS = {
    "Gradescope": gradescope.claims,
    "Moodle": moodle.claims,
    "Blackboard": blackboard.claims,
    "Brightspace": brightspace.claims,
    "Canvas": canvas.claims,
}

_CLASS_FOLDERS = ("submitted", "submissions")
_NBGRADER_COURSE = {"nbgrader_config.py", "gradebook.db", "source", "release", "autograded"}


@dataclass(frozen=True)
class Download:
    people: list[Participant]
    strays: list[str]  # Files that belong to nobody.
    sections: list[str]  # The folders that were read as holding students.


class _Owned(NamedTuple):
    entry: Entry
    section: str
    platform: str
    claims: list[Claim]


def read_download(
    path: Path,
    known_ids: Collection[str] = (),
    assignment: str = "",
    known_names: Collection[str] = (),
) -> Download:
    """Ids and names are a roster's. Of nbgrader's folders, only `assignment` counts, if any."""
    listed = Directory([(True, known_ids, known_names)])
    entries = _unwrap(list_download(path), path.is_file())
    owned = list(_with_owners(entries, known_ids, listed, may_hold_sections=not is_nbgraders(path)))
    places = defaultdict(set)
    for one in owned:
        for claim in one.claims:
            places[claim.name].add(one.section)
    people: dict[tuple[str, str], Participant] = {}
    strays = []
    for entry, section, platform, claims in owned:
        top, *below = entry.parts
        if platform == "Canvas" and canvas.is_test_student(claims[0], known_ids):
            platform, claims = "", []
        if not (platform or claims):
            strays.append(entry.shown)
        for claim in claims:
            # Namesakes in two sections are two people.
            is_shared = section and not claim.user_id and len(places[claim.name]) > 1
            name = f"{section}/{claim.name}" if is_shared else claim.name
            person = people.setdefault(
                (name, claim.user_id),
                Participant(name, claim.user_id, platform, aliases=claim.aliases),
            )
            parts = (*filter(None, [claim.file]), *below) or (top,)
            person.named_as = (name, claim.user_id)
            person.entries.append(replace(entry, parts=parts, upload=claim.upload))
            person.team, person.doubt = person.team or claim.team, person.doubt or claim.doubt
            person.remark = person.remark or claim.remark
    _check(path, list(people.values()), strays)
    _doubt_shared_ids(list(people.values()))
    if assignment:
        _keep_to_assignment(list(people.values()), assignment, path)
    found = sorted({one.section for one in owned} - {""})
    return Download(in_order(list(people.values())), sorted(strays), found)


def _with_owners(
    entries: list[Entry],
    known_ids: Collection[str],
    listed: Directory[bool],
    may_hold_sections: bool,
    above: tuple[str, ...] = (),
) -> Iterator[_Owned]:
    claimed = _claimed(entries, known_ids)
    unclaimed = [entry for entry in entries if entry.parts[0] not in claimed]
    holders = sections.holders_in(unclaimed) if may_hold_sections else {}
    found, doubts = sections.sort_out(
        holders,
        lambda name: bool(listed.by_id(name) or listed.by_name(name)),
        lambda inside: _people_named_in(inside, known_ids),
    )
    # Beside a file that is named for a module, another loose file is a helper, not a student.
    loose = {read_name(entry.name)[:2] for entry in entries if len(entry.parts) == 1}
    named_for_students = not any(kind and stem in syllabus.modules() for stem, kind in loose)
    contents = {top: holders[top].inside for top in found}
    for entry in entries:
        top = entry.parts[0]
        if top not in contents:
            platform, claims = claimed.get(top) or ("", _by_own_name(entry, named_for_students))
            claims = [replace(claim, doubt=doubts.get(top, claim.doubt)) for claim in claims]
            yield _Owned(entry, "/".join(above), platform, claims)
        elif entry.parts == (top,) and entry.archive_suffix:
            contents[top] = sections.opened(entry)
    for top, inside in contents.items():
        section = (*above, holders[top].name)
        may_go_on = len(section) < MAX_ARCHIVE_DEPTH
        yield from _with_owners(_unwrap(inside, False), known_ids, listed, may_go_on, section)


def _people_named_in(entries: list[Entry], known_ids: Collection[str]) -> int:
    """Count whom a platform has named. A student's hw_1_2_metrics.py only looks like Canvas's."""
    return len(
        {
            (claim.name, claim.user_id)
            for platform, claims in _claimed(entries, known_ids).values()
            for claim in claims
            if platform != "Canvas" or claim.upload.number >= canvas.LEAST_LIKELY_ID
        }
    )


def _claimed(
    entries: list[Entry], known_ids: Collection[str] = ()
) -> dict[str, tuple[str, list[Claim]]]:
    """Return the platform and the claims for each name at the top that a platform gave."""
    claimed: dict[str, tuple[str, list[Claim]]] = {}
    for platform, read in PLATFORMS.items():
        claims: Claims = read([e for e in entries if e.parts[0] not in claimed], known_ids)
        claimed |= {top: (platform, found) for top, found in claims.items()}
    return claimed


def _by_own_name(entry: Entry, named_for_students: bool) -> list[Claim]:
    top, kind = entry.parts[0], read_name(entry.name).kind
    if len(entry.parts) > 1:
        return [Claim(top, "")]
    if "/" in top:
        return []
    if entry.archive_suffix:
        return [Claim(entry.unpacked_name, "", top)]
    if kind and not entry.is_folder:
        return [Claim(top.rpartition(".")[0], "", top)] if named_for_students else []
    # A link, or a folder that cannot be opened, may well be a student's.
    return [Claim(top, "")] if entry.is_folder or entry.refusal else []


def _check(path: Path, people: list[Participant], strays: list[str]) -> None:
    if len(people) > MAX_STUDENTS:
        raise UserError(f"{path} holds more than {MAX_STUDENTS:,} students. Grade it in parts.")
    if not people:
        found = f" The files in it, such as {min(strays)}, name no student." if strays else ""
        raise UserError(
            f"There are no submissions in {path}.{found} Give a folder or a zip with a folder for "
            f"each student, nbgrader's submitted folder, or a download from {', '.join(PLATFORMS)}."
        )


def _doubt_shared_ids(people: list[Participant]) -> None:
    by_id = defaultdict(list)
    for person in people:
        by_id[person.user_id].append(person)
    for user_id, sharing in by_id.items():
        if user_id and len(sharing) > 1:
            names = " and ".join(sorted(person.name for person in sharing)[:5])
            for person in sharing:
                person.doubt = f"The id {user_id} comes with more than one name: {names}."


def is_nbgraders(path: Path) -> bool:
    """Whether this is an nbgrader course, or its folder of submissions."""
    submitted = path.resolve() if path.resolve().name == "submitted" else path / "submitted"
    return submitted.is_dir() and any((submitted.parent / n).exists() for n in _NBGRADER_COURSE)


def _keep_to_assignment(people: list[Participant], assignment: str, path: Path) -> None:
    """nbgrader keeps every week's work side by side, and two weeks may share a module."""
    in_nbgrader = is_nbgraders(path)
    weeks = {
        person: {
            entry.parts[0]
            for entry in person.entries
            if entry.parts[1:] == (TIMESTAMP_FILE,) or (in_nbgrader and entry.parts[1:])
        }
        for person in people
        if not person.platform
    }
    found = set().union(*weeks.values())
    # Without a name, each module was released as an assignment of its own.
    named = {week for week in found if Policy(week).folder_name == assignment}
    wanted = named or found & set(syllabus.modules())
    if found and not wanted:
        raise UserError(
            f"The course file's name is {assignment}, but {path} has no work for an assignment of "
            f"that name, only for {', '.join(sorted(found)[:10])}."
        )
    for person, own in weeks.items():
        person.entries = [entry for entry in person.entries if entry.parts[0] not in own - wanted]


def _unwrap(entries: list[Entry], zipped: bool) -> list[Entry]:
    """Step inside any folder or archive that holds the whole class."""
    archives_opened = 0
    while True:
        tops = {entry.parts[0] for entry in entries}
        if "submitted" in tops and tops & _NBGRADER_COURSE:
            return _inside("submitted", entries)
        holders = {
            e.parts[0] for e in entries if len(e.parts) > 1 or e.is_folder or e.archive_suffix
        }
        if len(holders) != 1 or _claimed(entries):
            return entries
        (top,) = holders
        loose = [entry for entry in entries if entry.parts[0] != top]
        archive = next((e for e in entries if e.parts == (top,) and e.archive_suffix), None)
        folder = archive.unpacked_name if archive else top
        try:
            opened = open_archive(archive, CLASS_LIMITS) if archive else entries
        except UserError:
            if read_name(folder).stem in _CLASS_FOLDERS:
                raise
            return entries
        inside = _inside(folder, opened)
        archives_opened += bool(archive)
        if archives_opened > MAX_ARCHIVE_DEPTH or not _is_a_class(folder, inside, zipped):
            return entries
        entries, zipped = loose + inside, False


def _inside(folder: str, entries: list[Entry]) -> list[Entry]:
    return [replace(e, parts=e.parts[1:]) for e in entries if e.parts[0] == folder and e.parts[1:]]


def _is_a_class(folder: str, inside: list[Entry], zipped: bool) -> bool:
    """Tell a folder of students from the folder of a class's only student."""
    tops = {entry.parts[0] for entry in inside}
    if read_name(folder).stem in _CLASS_FOLDERS or tops.intersection(_CLASS_FOLDERS):
        return True
    if gradescope.METADATA in tops or _claimed(inside):
        return True
    answers = {
        (entry.parts[0], name.stem)
        for entry in inside
        if (name := read_name(entry.name)).kind and name.stem in syllabus.modules()
    }
    its_own = any(entry.parts[1:] == (TIMESTAMP_FILE,) for entry in inside)
    if its_own or "exercises" in tops or any(read_name(top).kind for top, _ in answers):
        return False
    if len(tops) == 1 and _is_a_class(top := min(tops), _inside(top, inside), zipped=False):
        return True
    holders = Counter(module for _, module in answers)
    rivals = max(holders.values(), default=0) + sum(bool(e.archive_suffix) for e in inside)
    # Zipping a class's folder puts that folder at the top of the zip.
    return rivals > 1 or (zipped and len(tops) > 1)

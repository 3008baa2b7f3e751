"""Canvas: <name>[_LATE]_<user id>_<file id>_<file>, and its anonymous and quiz forms.

A group's name can end in a number and a file's name can start with one, so a name may have
several readings. The roster and the rest of the class decide between them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection

from autograder.classroom.platforms import AS_LINK, AS_TEXT, Claim, Claims
from autograder.core.file_listing import Entry, Upload

QUIZ = re.compile(r"(.*?)(\d{1,18})_question_\d+_(\d{1,18})_(.+)", re.DOTALL)

_TAIL = r"_(?:(?P<upload>[1-9]\d{0,17})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_IDS = re.compile(rf"(?P<late>_LATE)?_(?P<id>[1-9]\d{{0,17}}){_TAIL}", re.DOTALL | re.IGNORECASE)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z\d]+){_TAIL}", re.DOTALL)

# The ids in one download lie within this factor of one another, as a rule.
SPREAD = 10
# A smaller number is more likely a group's or an exercise's than an id.
LEAST_LIKELY_ID = 100

Readings = dict[str, list[Claim]]


def claims(entries: list[Entry], known_ids: Collection[str]) -> Claims:
    files = {entry.name for entry in entries if len(entry.parts) == 1 and not entry.is_folder}
    readings = {name: found for name in sorted(files) if (found := _readings(name, known_ids))}
    # A download is anonymous as a whole, and a group may be called anon.
    all_anonymous = all(map(_ANONYMOUS.fullmatch, readings))
    for name, found in readings.items():
        if (match := _ANONYMOUS.fullmatch(name)) and (all_anonymous or not found[1:]):
            readings[name] = found[:1]
        elif match:
            readings[name] = found[1:]
    _narrow(readings, lambda _, claim: claim.user_id in known_ids)
    _let_the_class_decide(readings)
    decided = {name: [_settled(name, found)] for name, found in readings.items()}
    people = {(claim.name, claim.user_id) for (claim,) in decided.values() if claim.user_id}
    # As in student_2027_1_work.zip, which is no name of Canvas's.
    if len(people) > 1 and len({user_id for _, user_id in people}) == 1:
        archives = {entry.name for entry in entries if entry.archive_suffix}
        if archives.issuperset(decided):
            return {}
    # A folder may look like Canvas's by chance, so it is one only beside a file of that user.
    for folder in {entry.parts[0] for entry in entries} - files:
        if own := [c for c in _readings(folder, known_ids) if (c.name, c.user_id) in people]:
            decided[folder] = own[:1]
    return decided


def is_test_student(claim: Claim, known_ids: Collection[str]) -> bool:
    """Whether this was handed in by a teacher, in Student View."""
    return claim.name in ("studenttest", "teststudent") and claim.user_id not in known_ids


def _readings(name: str, known_ids: Collection[str]) -> list[Claim]:
    starts = [place for place, letter in enumerate(name) if letter == "_"]
    matches = [match for start in starts if (match := _IDS.fullmatch(name, start))]
    if anonymous := _ANONYMOUS.fullmatch(name):
        others = [m for m in matches if m.start() > anonymous.start("id") and not anonymous["late"]]
        named = [_claim(name[: match.start()], match) for match in others]
        return [_claim(f"anon_{anonymous['id']}", anonymous), *named]
    quiz = QUIZ.fullmatch(name)
    if quiz and not any(match.start() < quiz.start(2) for match in matches):
        # Nothing parts the name from the id, so only a roster can tell that a name ends in a digit.
        digits = quiz[2]
        cut = next((cut for cut in range(len(digits)) if digits[cut:] in known_ids), 0)
        who = (quiz[1] + digits[:cut]).rstrip("_") or digits
        return [Claim(who, digits[cut:], quiz[4], Upload(int(quiz[3])))]
    # Canvas writes a name in lower case, so LATE is no part of one.
    return [_claim(name[: m.start()], m) for m in matches if "_LATE" not in name[: m.start()]]


def _claim(name: str, match: re.Match[str]) -> Claim:
    upload = Upload(int(match["upload"] or 0), bool(match["late"]))
    typed = (match["typed"] or "").lower()
    remark = {"text": AS_TEXT, "link": AS_LINK}.get(typed, "")
    file = match["file"] or f"{typed}.html"
    return Claim(name or match["id"], match["id"], file, upload, remark=remark)


def _narrow(readings: Readings, fits: Callable[[str, Claim], bool]) -> None:
    for name, found in readings.items():
        if len(found) > 1:
            readings[name] = [claim for claim in found if fits(name, claim)] or found


def _let_the_class_decide(readings: Readings) -> None:
    certain = [found[0] for found in readings.values() if len(found) == 1]
    owners = {claim.user_id: claim.name for claim in certain}
    _narrow(readings, lambda _, claim: owners.get(claim.user_id) == claim.name)
    _narrow(readings, lambda _, claim: claim.user_id not in owners)

    like_a_file_id = _in_range_of([claim.upload.number for claim in certain])
    like_a_user_id = _in_range_of([int(id_) for id_ in owners if id_.isdecimal()])
    _narrow(readings, lambda _, c: not c.upload.number or like_a_file_id(c.upload.number))
    _narrow(readings, lambda _, claim: like_a_user_id(int(claim.user_id)))

    # An id that would have several names, or be that of several files, is some other number.
    names, files = defaultdict(set), defaultdict(set)
    for name, found in readings.items():
        for claim in found:
            names[claim.user_id].add(claim.name)
            files[claim.upload.number or name].add(name)
    _narrow(
        readings, lambda name, c: len(names[c.user_id]) == len(files[c.upload.number or name]) == 1
    )


def _in_range_of(ids: list[int]) -> Callable[[int], bool]:
    if not any(ids):
        return lambda number: number >= LEAST_LIKELY_ID
    least, most = min(filter(None, ids)), max(ids)
    return lambda number: least / SPREAD < number < most * SPREAD


def _settled(name: str, found: list[Claim]) -> Claim:
    if len(found) == 1:
        return found[0]
    ids = " or ".join(claim.user_id for claim in found)
    doubt = f"The user id in {name} could be {ids}. Give the gradebook's export as --roster."
    return Claim(f"{found[0].name}_{found[0].user_id}", "", name, found[0].upload, doubt=doubt)

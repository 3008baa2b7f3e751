"""Matching the people in a download with those on a roster."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from autograder.classroom.intake.name_lookup import Directory
from autograder.classroom.intake.people import Listed, Participant, folded, in_order, words
from autograder.classroom.intake.roster import Roster

NOT_LISTED = "Not on the roster."

# These platforms number their downloads for themselves, so an equal id elsewhere is chance.
_PRIVATE_IDS = ("Moodle", "Brightspace")


def enrol(people: list[Participant], roster: Roster) -> list[Participant]:
    """Return a participant for everyone on the roster, and for work that is nobody's on it."""
    matcher = _Matcher(roster)
    owners: dict[Listed, list[Participant]] = defaultdict(list)
    enrolled = []
    for person in people:
        members = [] if person.doubt else matcher.members_of(person)
        found = [] if person.doubt or members else matcher.find(person)
        for listed in members or (found if len(found) == 1 else []):
            own = _as_listed(person, listed, roster, bool(members))
            owners[listed].append(own)
            enrolled.append(own)
        if not members and len(found) != 1:
            lines = " or ".join(str(listed.line) for listed in found[:5])
            person.concern = f"This could be the roster's line {lines}." if found else NOT_LISTED
            enrolled.append(person)
    for listed, rivals in owners.items():
        for person in rivals if len(rivals) > 1 else ():
            others = " and ".join(rival.named_as[0] for rival in rivals[:5])
            person.name, person.user_id = person.named_as
            person.concern = f"{others} are all the roster's line {listed.line}."
    enrolled += [
        Participant(one.name or one.user_id, one.user_id, aliases=one.ids, listed=one)
        for one in roster.people
        if one not in owners
    ]
    return in_order(enrolled)


def may_be_anothers(person: Participant, roster: Roster) -> bool:
    """Whether this hand-in could also be that of a listed student who seems to have none."""
    if person.listed:
        return person.platform == "Canvas" and bool(person.team)
    has_sure_id = person.platform == roster.platform in ("Canvas", "Blackboard")
    return bool(person.doubt) or not has_sure_id or person.name.startswith("anon_")


class _Matcher:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.own_ids = {one.user_id: one for one in roster.people}
        self.directory = Directory(
            (one, one.ids, [one.name, *_run_together(one.name)]) for one in roster.people
        )
        self.groups: dict[str, list[Listed]] = defaultdict(list)
        for one in roster.people:
            if one.group:
                self.groups[one.group].append(one)
        self.group_names = Directory((name, [], [name]) for name in self.groups)

    def members_of(self, person: Participant) -> list[Listed]:
        """A group's id in Moodle is no participant's, so a group is known by its name."""
        names = self.group_names.by_name(person.name) if person.platform == "Moodle" else []
        # Moodle never turns a group's name round, and may drop the signs that tell two apart.
        names = [name for name in names if words(name) == words(person.name)]
        return self.groups[names[0]] if len(names) == 1 else []

    def find(self, person: Participant) -> list[Listed]:
        if person.platform == self.roster.platform in ("Canvas", "Moodle"):
            listed = self.own_ids.get(person.user_id)
            # Moodle's ids are made for one assignment, and this may be another's worksheet.
            is_sure = listed and (person.platform == "Canvas" or _agree(listed.name, person.name))
            return [listed] if listed and is_sure else []
        by_id = self.directory.by_id(person.user_id or person.name, *person.aliases)
        if person.platform and (
            person.platform in _PRIVATE_IDS or self.roster.platform == "Moodle"
        ):
            by_id = [one for one in by_id if one.name and _agree(one.name, person.name)]
        if by_id or person.platform == self.roster.platform == "Blackboard":
            return by_id
        # Some sites put the user name before the name.
        first_word = person.name.split(" ")[0] if person.platform == "Brightspace" else ""
        return self.directory.by_name(person.name) or self.directory.by_id(first_word)


def _as_listed(person: Participant, listed: Listed, roster: Roster, as_member: bool) -> Participant:
    is_misnamed = not _could_be(listed.name, person.name)
    # In a group's name, Canvas keeps one member's id. Their name may be a part of it.
    has_more = roster.platform == "Canvas" and _has_other_letters(listed.name, person)
    in_group = as_member or (person.platform == "Canvas" and (is_misnamed or has_more))
    concern = ""
    # Students may type their own id into Gradescope.
    if person.platform == "Gradescope" and is_misnamed:
        concern = f"This has their id, but was handed in by {person.name}."
    return replace(
        person,
        name=listed.name or person.name,
        user_id=listed.user_id or person.user_id,
        aliases=(*person.aliases, *listed.ids),
        team=person.name if in_group else person.team,
        listed=listed,
        concern=concern,
    )


def _run_together(name: str) -> list[str]:
    """Return a name as Canvas writes it, with the last name first and no blanks."""
    first, _, last = name.rpartition(" ")
    return [re.sub(r"\W", "", text) for text in (name, last + first)]


def _agree(listed: str, given: str) -> bool:
    """Whether a download's name holds all of a person's. A group's name may stand before it."""
    return set(words(listed)) <= set(words(given))


def _has_other_letters(listed: str, person: Participant) -> bool:
    given = Counter(re.findall(r"[a-z\d]", folded(person.name)))
    return person.name != person.user_id and not given <= Counter(folded(listed))


def _could_be(listed: str, given: str) -> bool:
    """Whether a download's name, which may have lost blanks and letters, is this person's."""
    letters = re.sub(r"[\W_]", "", folded(given))
    parts = words(listed)
    plain = words(listed.encode("ascii", "ignore").decode())
    return (
        letters.isdecimal()
        or all(part in letters for part in parts)
        or any(len(part) > 2 and not part.isdecimal() and part in letters for part in parts + plain)
    )

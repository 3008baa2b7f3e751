"""The people in a class, and how their names are compared and put in order."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from autograder.core.file_listing import Entry

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "\u0131": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
    }
)


@dataclass(frozen=True, eq=False)
class Listed:
    """A person on a roster."""

    name: str
    user_id: str
    ids: tuple[str, ...]  # Every id and address of theirs.
    line: int = 0
    cells: tuple[str, ...] = ()
    group: str = ""
    handed_in: str = ""  # The time, as the roster writes it.
    due: str = ""  # Their own due date, likewise.
    status: str = ""


@dataclass(eq=False)
class Participant:
    """A student, or a group that is graded as one."""

    name: str
    user_id: str = ""
    platform: str = ""  # Whose download named them.
    entries: list[Entry] = field(default_factory=list, repr=False)
    # What they handed in before `entries`, oldest first. The platform may have replaced it since.
    earlier: list[list[Entry]] = field(default_factory=list, repr=False)
    aliases: tuple[str, ...] = ()  # Other ids and names, such as an email address.
    team: str = ""  # The same for all who handed in together.
    doubt: str = ""  # Why it is not certain whose these files are. They then get no mark.
    remark: str = ""  # What someone should know, such as that a link was handed in.
    label: str = ""  # The name to show, which tells namesakes apart.
    listed: Listed | None = None
    concern: str = ""  # Why their mark, though there is one, should not be uploaded yet.
    named_as: tuple[str, str] = ("", "")  # The download's own name and id for their files.
    digest: str = hashlib.sha256().hexdigest()  # Of all that is in `entries`.
    late_doubt: str = ""  # Why the time of their hand-in may be wrong.

    @property
    def readable(self) -> list[Entry]:
        """Their latest files, and each earlier one that no later file of its name has replaced."""
        found = {entry.parts: entry for entries in self.earlier for entry in entries}
        current = {entry.parts for entry in self.entries}
        return [entry for entry in found.values() if entry.parts not in current] + self.entries


def in_order(people: list[Participant]) -> list[Participant]:
    """Sort as a reader expects, and give each a label of their own."""
    uses = Counter(folded(person.name) for person in people)
    for person in people:
        shared = uses[folded(person.name)] > 1 and person.user_id
        person.label = f"{person.name} ({person.user_id})" if shared else person.name
    return sorted(people, key=lambda one: (_natural(one.name), one.name, _natural(one.user_id)))


def folded(name: str) -> str:
    """Return a name without its capitals and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def as_lasting(ids: list[str]) -> list[str]:
    """Return ids as they are compared between weeks. A spreadsheet drops their leading zeros."""
    return sorted({folded(one).lstrip("0") for one in ids} - {""})


def words(name: str) -> tuple[str, ...]:
    """Return what is the same in "first_last" and "First Last"."""
    return tuple(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", folded(name))))


def either_way_round(name: str) -> tuple[str, ...]:
    """Return what is the same in "Last, First" and "First Last". "Lab 1 Team 2" keeps its order."""
    parts = words(name)
    if sum(part.isdecimal() for part in parts) > 1:
        return parts
    return min((parts[cut:] + parts[:cut] for cut in range(len(parts))), default=())


def _natural(name: str) -> list[tuple[str, int]]:
    pieces = re.findall(r"(\D*)(\d{0,30})", folded(name))
    return [(text, int(number or -1)) for text, number in pieces]

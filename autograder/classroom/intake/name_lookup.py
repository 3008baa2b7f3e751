"""Looking people up by what someone typed, or a platform wrote."""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from autograder.classroom.intake.people import Participant, either_way_round, words
from autograder.core.errors import UserError
from autograder.core.spreadsheets import read_id

T = TypeVar("T")


class Directory(Generic[T]):
    """Finds people by id or by name, in the closest spelling that anyone has."""

    def __init__(self, people: Iterable[tuple[T, Iterable[str], Iterable[str]]]) -> None:
        """Each person comes with their ids and their names."""
        self._found: dict[Hashable, dict[T, None]] = defaultdict(dict)
        for person, ids, names in people:
            for texts, spellings in ((ids, _ID_SPELLINGS), (names, _NAME_SPELLINGS)):
                for text in texts:
                    for spell in spellings:
                        if spelling := spell(text):
                            self._found[spell, spelling][person] = None

    def by_id(self, *ids: str) -> list[T]:
        return self._look_up(ids, _ID_SPELLINGS)

    def by_name(self, name: str) -> list[T]:
        return self._look_up([name], _NAME_SPELLINGS)

    def _look_up(self, texts: Iterable[str], spellings: list[Callable[[str], Hashable]]) -> list[T]:
        keys = ((spell, spell(text)) for spell in spellings for text in texts)
        return list(next((self._found[key] for key in keys if key in self._found), ()))


# A spreadsheet drops an id's leading zeros.
_ID_SPELLINGS: list[Callable[[str], Hashable]] = [str, str.casefold, lambda text: text.lstrip("0")]
_NAME_SPELLINGS: list[Callable[[str], Hashable]] = [
    str,
    lambda text: text.replace("_", " "),
    words,
    either_way_round,
]


class Students:
    """A class, as files of decisions name it."""

    def __init__(self, people: list[Participant]) -> None:
        self.called = functools.cache(self._called)
        self._own_ids = Directory((one, [one.user_id], []) for one in people)
        self._directory = Directory(
            (p, [p.user_id, p.named_as[1], *p.aliases], [p.name, p.label, p.named_as[0]])
            for p in people
        )

    def find(self, text: str) -> Participant:
        if not (found := self.called(text)):
            raise UserError(
                f"There is no student {text!r} in the download or on the roster. "
                "Use an id or a name from grades.csv."
            )
        if len(found) > 1:
            names = " or ".join(f"{one.name} ({one.user_id})" for one in found[:5])
            raise UserError(f"{text} could be {names}. Use the id.")
        return found[0]

    def reference(self, person: Participant) -> str:
        """Return what a file must write to mean this person and nobody else."""
        options = filter(None, [person.user_id, person.name, person.label, *person.aliases])
        return next((text for text in options if self.called(text) == [person]), person.label)

    def lasting_reference(self, person: Participant) -> str:
        """Return the same, but by the download's own id if possible, which no roster changes."""
        options = filter(None, reversed(person.named_as))
        return next((t for t in options if self.called(t) == [person]), self.reference(person))

    def spellings(self, people: list[Participant]) -> list[str]:
        """Return all that a desk may have called these people, before or after a roster came."""
        texts = {
            text for one in people for text in (one.user_id, one.name, one.label, *one.named_as)
        }
        return sorted(text for text in texts - {""} if set(self.called(text)) <= set(people))

    def _called(self, text: str) -> list[Participant]:
        # One student's id may be another's id of a second kind. grades.csv shows the first.
        exact = [one for one in self._own_ids.by_id(text) if one.user_id == text]
        return exact or self._directory.by_id(read_id(text)) or self._directory.by_name(text)

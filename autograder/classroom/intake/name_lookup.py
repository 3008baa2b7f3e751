"""Looking people up by what someone typed, or a platform wrote."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from autograder.classroom.intake.people import either_way_round, words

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

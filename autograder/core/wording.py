"""Small pieces of English that many messages need."""

from collections.abc import Sequence


def counted(amount: float, noun: str) -> str:
    """Return "1 point" or "2.5 points"."""
    return f"{amount:g} {noun}" if amount == 1 else f"{amount:g} {noun}s"


def some_of(names: Sequence[str], most: int, separator: str = ", ") -> str:
    """Return the first few names, and how many more there are."""
    shown = separator.join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown

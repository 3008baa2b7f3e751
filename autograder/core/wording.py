"""Small pieces of English that many messages need."""

from collections.abc import Sequence


def counted(amount: float, noun: str) -> str:
    """Return "1 point", "2.5 points" or "4,000 images"."""
    return f"1 {noun}" if amount == 1 else f"{amount:,.10g} {noun}s"


def some_of(names: Sequence[str], most: int, separator: str = ", ") -> str:
    """Return the first few names, and how many more there are."""
    shown = separator.join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown

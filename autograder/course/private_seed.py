"""The seed that marks are given on. Students know the public one, so marking never uses it."""

import secrets
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course.settings import PUBLIC_SEED

# Students can know both: the second has been published as an example.
KNOWN_SEEDS = (PUBLIC_SEED, 583920174)


def is_private(seed: int) -> bool:
    return seed not in KNOWN_SEEDS


def new_seed() -> int:
    return secrets.randbits(62)


def kept_seed(path: Path, given: int = PUBLIC_SEED) -> int:
    """Return `given` if it is private, else the seed in the file, else a new one. Keep it there."""
    seed = given
    if not is_private(given):
        seed = read_seed(path) if path.exists() else new_seed()
    write_seed(path, seed)
    return seed


def write_seed(path: Path, seed: int) -> None:
    if not path.exists() or path.read_bytes().strip() != str(seed).encode():
        write_atomically(path, f"{seed}\n", is_private=True)


def read_seed(path: Path) -> int:
    try:
        return int(path.read_text(encoding="utf-8-sig"))
    except ValueError:
        raise UserError(
            f"{path} should hold the seed of these marks, but is damaged. Restore it, or delete "
            "it to mark everyone again on a new seed."
        ) from None

"""Where the kit's files are, in a checkout and in an installed wheel."""

import os
import stat
from pathlib import Path

from autograder.core.errors import UserError

DISTRIBUTION = "classification-kit"
PACKAGE = Path(__file__).resolve().parent.parent
PACKS = PACKAGE / "packs"
CACHE_VARIABLE = "AUTOGRADER_CACHE"
NOTEBOOKS = "notebooks"  # The folder for them in a workspace.


def cache_folder() -> Path:
    import platformdirs  # The wheel's build runs this file, with the standard library alone.

    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir(DISTRIBUTION))


def find_checkout() -> Path | None:
    """Return the repository that this package lies in, or else the one we stand in."""
    for folder in (PACKAGE.parent, Path.cwd(), *Path.cwd().parents):
        if (folder / "autograder" / "packs").is_dir() and (folder / "solutions").is_dir():
            return folder
    return None


def require_checkout(needed_for: str) -> Path:
    checkout = find_checkout()
    if checkout is None:
        raise UserError(
            f"{needed_for} needs a checkout of the classification-kit repository: "
            "the installed kit holds no solutions."
        )
    return checkout


def find_workspace(start: Path | None = None) -> Path:
    """Return the nearest folder, from `start` upwards, that holds `exercises/`."""
    start = start or Path.cwd()
    for folder in (start, *start.parents):
        if (folder / "exercises").is_dir():
            return folder
    raise UserError(
        "There is no exercises folder here or above. Change into your workspace, "
        "or make one with: autograder init DIR"
    )


def files_below(folder: Path) -> dict[str, Path]:
    """Return the kit's or a pack's files by relative name, without hidden ones and caches."""
    found: dict[str, Path] = {}
    for parent, children, names in os.walk(folder, followlinks=True):
        children[:] = [child for child in children if not child.startswith((".", "__pycache__"))]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        found |= {path.relative_to(folder).as_posix(): path for path in paths}
    return dict(sorted(found.items()))


def is_open_to_all(folder: Path) -> bool:
    folder = folder.resolve()
    can_enter = all(path.stat().st_mode & stat.S_IXOTH for path in (folder, *folder.parents))
    return can_enter and bool(folder.stat().st_mode & stat.S_IROTH)

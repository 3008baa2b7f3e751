"""A notebook's marked cells as they were released."""

import json
from dataclasses import dataclass
from typing import Any

# The key in a released notebook's metadata under which its test cells are kept.
RECORD = "classification_kit"
RECORD_FORMAT = 1
# The key in a marked notebook's metadata for the name that its student gave it.
HANDED_IN_AS = "classification_kit_handed_in_as"

Cells = dict[str, Any]  # By nbgrader's grade id.


@dataclass(frozen=True)
class Released:
    """One notebook of an assignment."""

    cells: Cells
    language: str


def with_record(notebook: bytes) -> bytes:
    """Add a copy of the test cells, so that `validate` also knows of those that get deleted."""
    stored = json.loads(notebook)
    tests = [cell for cell in stored["cells"] if cell["metadata"].get("nbgrader", {}).get("grade")]
    stored["metadata"][RECORD] = {"format": RECORD_FORMAT, "tests": tests}
    return f"{json.dumps(stored, indent=1, ensure_ascii=False)}\n".encode()


def default_tier(notebook: Any) -> str:
    """Return the tier of a plain `check`. Kits that wrote no record promised the quick one."""
    is_generated = any(cell.get("id") == "how_to_work" for cell in notebook["cells"])
    return "quick" if is_generated and RECORD not in notebook["metadata"] else "standard"

"""What a file's name says, after browsers, file managers and an LMS have had their way with it."""

import functools
import re
from typing import NamedTuple

_SUFFIX = re.compile(r"(.*?)\.(py|ipynb)((?: ?\(\d+\))?)(?:\.(?:txt|json|py|ipynb))?", re.DOTALL)
_NUMBERED = re.compile(
    r"(?: ?\((\d{1,3})\)|-(\d{1,3})|(?:^|[-_ ])(?:v|version|attempt|submission)[-_ ]?(\d{1,3}))$"
)
_COPY = re.compile(r"^copy of |(?: - |[-_ ])copy ?(?:\d+|\(\d+\))?$| \((?:\w+ )?copy(?: \d+)?\)$")
_SET_ASIDE = re.compile(r"(?:^|[^a-z])(?:old|backups?|bak|checkpoint)(?:$|[^a-z])")


class Name(NamedTuple):
    stem: str  # As it was before any renaming, in lower case.
    kind: str  # "py", "ipynb", or "" for anything else.
    attempt: int  # The number that a second download or upload added, or 0.


@functools.lru_cache(maxsize=1024)
def read_name(name: str) -> Name:
    """Read "Metrics (2).PY" as the second repeat of the module metrics. It suits folders too."""
    stem, kind, attempt = name.casefold(), "", 0
    if match := _SUFFIX.fullmatch(stem):
        stem, kind = match[1] + match[3], match[2]
    while True:
        if _COPY.search(stem):
            # A copy may be the backup or the fresh start, so it has no place in the order.
            stem = _COPY.sub("", stem)
        elif match := _NUMBERED.search(stem):
            stem, attempt = stem[: match.start()], attempt + int(match[match.lastindex or 0])
        else:
            return Name(re.sub(r"[-\s]+", "_", stem.strip()), kind, attempt)


def is_set_aside(parts: tuple[str, ...]) -> bool:
    """Whether a path calls itself an old version."""
    return any(_SET_ASIDE.search(part.casefold()) for part in parts)

"""Exercises whose data is each student's own. It comes from a code that is written in their work.

The code is read from the text, and never from running it. So all of a module's tasks have one code.
"""

import functools
import re
import secrets

from autograder.core.errors import PackError
from autograder.course import syllabus
from autograder.course.model import Module

NAME = "DATA_CODE"
LENGTH = 8
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that is easily misread as another.
PART = "variant"  # The pack's file that has `files(code)`.

DAMAGED = f"{{!r}} is not a whole code: {NAME} has {LENGTH} letters and digits. Put yours back."

_LINE = re.compile(rf"""(?m)^({NAME}[ \t]*(?::[ \t]*str[ \t]*)?=[ \t]*)(["'])(.*?)\2""")


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def code_in(source: str) -> str:
    """Return the last code that is written in `source`, or "" if there is none."""
    written = (found[3].strip().lower() for found in _LINE.finditer(source))
    return next(reversed([code for code in written if code]), "")


def is_code(text: str) -> bool:
    return bool(re.fullmatch(rf"[a-z0-9]{{{LENGTH}}}", text))


def line_for(code: str) -> str:
    return f'{NAME} = "{code}"'


def with_code(source: str, code: str) -> str:
    """Return `source` with this code in place of any other. It is unchanged if it has no line."""
    return _LINE.sub(lambda found: f"{found[1]}{found[2]}{code}{found[2]}", source)


def without_line(source: str) -> str:
    """Leave out the line, with the comment above it."""
    return re.sub(rf"(?m)(^#.*\n)*^{NAME}\b.*\n?", "", source)


@functools.lru_cache(maxsize=8)
def files_for(module: Module, code: str) -> dict[str, bytes]:
    pack = module.pack
    try:
        return dict(syllabus.import_file(pack, module.file(PART)).files(code))
    except PackError:
        raise
    except Exception as error:
        raise PackError(syllabus.describe_fault(error, pack)) from error

"""A worker has no keyboard and no screen: what its code prints is collected."""

import builtins
import io
import os
import sys
import warnings
from typing import Any, NoReturn

MAX_PRINTED_BYTES = 2000


class WantsInput(BaseException):
    """Not an Exception, so that a loop which retries on bad input ends too."""


class CappedOutput(io.RawIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open: both streams share this, and student code may close or rewrap either."""

    def write(self, data: Any) -> int:
        self.kept += data[: MAX_PRINTED_BYTES - len(self.kept)]
        return len(data)

    def take(self) -> str:
        text = self.kept.decode(errors="replace")
        self.kept.clear()
        return text


def capture() -> CappedOutput:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    printed = CappedOutput()
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)  # type: ignore[type-var]
        for _ in range(2)
    )
    builtins.input = _refuse_input
    return printed


def _refuse_input(prompt: object = "") -> NoReturn:
    raise WantsInput


def hide_warnings() -> None:
    """A library's warning is not something that the student's code printed."""
    warnings.showwarning = lambda *_, **__: None

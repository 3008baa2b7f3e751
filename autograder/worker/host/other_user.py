"""Workers that run as a user with no rights, for root in a container that allows no sandbox."""

import subprocess
from pathlib import Path
from typing import Any

from autograder.core.errors import UserError
from autograder.core.paths import is_open_to_all
from autograder.worker.host import sandbox
from autograder.worker.host.launcher import ForkLauncher

OVERFLOW_USER = 65_534  # "nobody"


class OtherUserLauncher(ForkLauncher):
    def __init__(self, threads: int | None = None) -> None:
        super().__init__(threads)
        for folder in sandbox.site_folders():
            if not is_open_to_all(folder):
                raise UserError(
                    f"Students' code runs as another user, who cannot read {folder}. "
                    "Let everyone read it, and enter the folders above it."
                )
        self.user = _free_user()

    def environment(self) -> dict[str, str]:
        return self.fixed_environment() | sandbox.plain_environment(self.scratch)

    def _run(self, entry: str, arguments: list[str], **options: Any) -> subprocess.Popen[bytes]:
        return super()._run(entry, arguments, cwd="/", **options)

    def command(self, entry: str, arguments: list[str]) -> list[str]:
        return super().command(entry, [*arguments, str(self.user)])


def _free_user() -> int:
    """Return a user that nothing else runs as. A container may know only the first 65,536."""
    user, ranges = sandbox.unused_user(), Path("/proc/self/uid_map")
    known = [line.split() for line in ranges.read_text().splitlines()] if ranges.exists() else []
    is_known = any(0 <= user - int(first) < int(count) for first, _, count in known)
    return user if is_known else OVERFLOW_USER

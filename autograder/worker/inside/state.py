"""What a worker knows about the student whom it serves. Empty in any other process."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

# Set only in a worker, so it also tells whether we are in one.
ask_for_data: Callable[[str, tuple, dict[str, Any]], Any] | None = None

# The names that autograder.data offers.
loaders: list[str] = []

# The module whose `recognise(error)` looks for the cause of an exception.
causes = ""

# The student's module or notebook, once loaded.
namespace: dict[str, Any] = {}

# The names that the stub gives to the parameters of each task.
parameters: dict[str, list[str]] = {}

# The student's files: from the name that Python knows each by, to the one the student does.
shown_names: dict[str, str] = {}

# How every cell of a running notebook is shown.
LIVE_CELL = "your cell"

# What the task's previous call returned, with a snapshot of how it was then.
earlier_result: tuple[Any, Any] | None = None

# Whether the task's code is unable to make a banned call. None until its first call.
harmless: bool | None = None

journal: Path | None = None

# Whether the student's files or cells are being run, and not one of their answers.
loading = False

# Whether the grader listens for reports on each statement that is loaded.
reports_statements = False

# The one process that may answer the grader.
pid = 0

may_fork = False

# The folders that this worker has to itself.
writable: list[Path] = []

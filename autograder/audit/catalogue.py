"""An exercise's catalogue of right and wrong answers."""

import importlib
import importlib.metadata
import pkgutil
import platform
import re
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from autograder import diagnosis
from autograder.checks import common_mistakes
from autograder.checks.mistakes import DECLARED, Mistake
from autograder.core.errors import PackError, unknown_name
from autograder.core.result import TaskResult
from autograder.course.declarations import read_text
from autograder.course.model import Module

MARKER = re.compile(r"^# %% (\w+) \| ([\w-]+)( --full)? \| (.+)\n", re.MULTILINE)
NEEDS = re.compile(r"^# needs: (.+)$", re.MULTILINE)

# "1 rows", but not "fold 1 was" or "label 1 gives".
ONE_OF_MANY = re.compile(
    r"\b(?:for|on|of|has|have|with|and|only|put|gave|made|returned) 1 \w{2,}[^s]s\b"
)

RIGHT = "right"
UNNAMED = "unnamed"  # Wrong, in a way for which no diagnosis may be given.
FOLLOWED = "followed"  # The wrong answer above it, with the advice followed.


@dataclass(frozen=True)
class LabelledAnswer:
    task_id: str
    label: str  # RIGHT, UNNAMED, FOLLOWED, or the name of the mistake.
    description: str
    source: str  # Runs after the module's solution, and so replaces one task of it.
    full: bool = False
    follows: "LabelledAnswer | None" = None
    # The engine's own diagnoses grow from release to release, which must not break a pack's audit.
    may_get: frozenset[str] = frozenset()

    @property
    def is_ours(self) -> bool:
        return not self.may_get

    @property
    def applies(self) -> bool:
        """Whether the versions here meet each of its lines such as `# needs: numpy>=2`."""
        return all(map(_is_installed, NEEDS.findall(self.source)))

    def __str__(self) -> str:
        return f"{self.task_id} ({self.description})"

    def objection(self, result: TaskResult) -> str | None:
        """Say how a result differs from the verdict that this answer must get."""
        if result.kit_fault:
            return f"the diagnosis broke: {result.kit_fault}"
        if self.is_ours and (plural := ONE_OF_MANY.search(result.finding)):
            return f'the message says "{plural[0]}". Use `counted`.'
        is_held = bool(re.search(r"^# held$", self.source, re.MULTILINE)) and not self.follows
        if self.is_ours and bool(result.lacks) != is_held:
            said = f"would hold it, as {result.lacks}" if result.lacks else "would not hold it"
            return f"marking {said}. A line `# held` says that it should."
        got = RIGHT if result.passed else result.mistake or UNNAMED
        if result.status in ("todo", "grader-error"):
            got = result.status
        if self.follows:
            is_cured = result.status in ("passed", "failed") and got != self.follows.label
            ending = (
                f"got {got} again"
                if got == self.follows.label
                else f"the status is {result.status}"
            )
            return None if is_cured else f"the advice was followed, but {ending}. {result.message}"
        if self.label == UNNAMED and got in self.may_get:
            return None
        return None if got == self.label else f"expected {self.label}, got {got}. {result.message}"


def _is_installed(wanted: str) -> bool:
    try:
        needed = Requirement(wanted)
        is_python = needed.name == "python"
        here = platform.python_version() if is_python else importlib.metadata.version(needed.name)
    except InvalidRequirement:
        raise PackError(f"`# needs: {wanted}` is no requirement, such as numpy>=2.") from None
    except importlib.metadata.PackageNotFoundError:
        raise PackError(f"`# needs: {wanted}` names a library that is not installed.") from None
    return needed.specifier.contains(here, prereleases=True)


def read_catalogue(module: Module) -> list[LabelledAnswer]:
    entries: list[LabelledAnswer] = []
    general = frozenset() if module.pack.is_built_in else _general_diagnoses()
    names = [task.name for task in module.tasks]
    for path in module.answers:
        text = read_text(path)
        preamble, *pieces = MARKER.split(text)
        if text.count("# %%") != len(pieces) // 5:
            raise PackError(f"{path} has a marker that is not `# %% task | label | description`.")
        for start in range(0, len(pieces), 5):
            name, label, full, description, code = pieces[start : start + 5]
            if name not in names:
                raise PackError(f"{path}: {unknown_name('task', name, names)}")
            task_id = f"{module.name}.{name}"
            follows = _followed(entries, task_id, path) if label == FOLLOWED else None
            source = (follows.source if follows else preamble) + code
            entries.append(
                LabelledAnswer(task_id, label, description, source, bool(full), follows, general)
            )
    return entries


def _followed(earlier: list[LabelledAnswer], task_id: str, path: Path) -> LabelledAnswer:
    above = next((entry for entry in reversed(earlier) if entry.label != FOLLOWED), None)
    if not above or above.task_id != task_id or above.label == RIGHT:
        raise PackError(
            f"{path}: `{FOLLOWED}` must come straight after a wrong answer to its task."
        )
    return above


def all_mistakes() -> list[Mistake]:
    """Include the engine's own, whose files are otherwise imported only where an answer fails."""
    for found in pkgutil.walk_packages(diagnosis.__path__, f"{diagnosis.__name__}."):
        importlib.import_module(found.name)
    return DECLARED


def _general_diagnoses() -> frozenset[str]:
    engine = (diagnosis.__name__, common_mistakes.__name__)
    return frozenset(m.name for m in all_mistakes() if m.declared_in.startswith(engine))

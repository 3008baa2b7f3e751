"""Verdicts on all the data, kept so that each model is proved once.

They lie in the user's own cache, and never in a folder of work. Marking does not read them.
"""

import contextlib
import hashlib
import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from autograder.core.result import TaskResult
from autograder.core.storage import write_atomically
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.grading import fingerprints
from autograder.grading.session import Session
from autograder.grading.verdict import prove

FORMAT = 1
MAX_KEPT = 500
CACHE_VARIABLE = "AUTOGRADER_CACHE"


@dataclass(frozen=True)
class Proof:
    """The verdict on all the data for one piece of code, whether it is known yet or not."""

    task: Task
    code: str  # A fingerprint of all that the answer depends on.
    settings: Settings

    def recall(self, provisional: TaskResult) -> TaskResult | None:
        """Return the verdict if it is kept. One that is damaged is as good as none."""
        try:
            kept = TaskResult.from_dict(json.loads(self._path().read_bytes()))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None
        points = provisional.max_score
        score = points if kept.passed else 0.0
        # The same code may have moved to another line or another file.
        return replace(kept, score=score, max_score=points, location=provisional.location)

    def obtain(self, provisional: TaskResult, session: Session) -> TaskResult:
        if known := self.recall(provisional):
            return known
        result = prove(provisional, session, self.settings)
        self.keep(result)
        return result

    def keep(self, result: TaskResult) -> None:
        # Any other ending may be different on another day.
        if result.status in ("passed", "failed"):
            path = self._path()
            with contextlib.suppress(OSError):  # Without a cache, a proof is only run again.
                write_atomically(path, json.dumps(result.to_dict()))
                newest_last = sorted(path.parent.glob("*.json"), key=os.path.getmtime)
                for old in newest_last[:-MAX_KEPT]:
                    old.unlink()

    def _path(self) -> Path:
        task = self.settings.with_targets(self.task)
        rules = (task.id, task.target, task.targets, self.settings.seed, self.settings.time_factor)
        tools = (FORMAT, fingerprints.grader_fingerprint(task.module), fingerprints.versions())
        key = hashlib.sha256(ascii((self.code, rules, tools)).encode()).hexdigest()
        cache = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("classification-kit")
        return Path(cache, "proofs", f"{key}.json")

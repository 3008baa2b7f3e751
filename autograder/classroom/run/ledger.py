"""Finished jobs on disk, a file each, so that a rerun grades only what has changed."""

import functools
import hashlib
import json
from array import array
from pathlib import Path

from autograder.classroom.intake import module_code
from autograder.classroom.similarity import fingerprints
from autograder.core.result import TaskResult
from autograder.core.storage import write_atomically
from autograder.grading.jobs import Job, Outcome
from autograder.source import reach

FORMAT = 1
FOLDER = ".ledger"


class Ledger:
    def __init__(self, out: Path) -> None:
        self.folder = out / FOLDER
        self.folder.mkdir(parents=True, exist_ok=True)

    def find(self, job: Job) -> Outcome | None:
        return self.read(job.key, job)

    def read(self, key: str, job: Job) -> Outcome | None:
        """Return the job's outcome. One that is damaged, or of another format, is graded anew."""
        try:
            stored = json.loads(self._path(key).read_bytes())
            results = [TaskResult.from_dict(result) for result in stored["results"]]
            # Whether a mistake is a task's only one is found out once that mistake pays.
            newly_paid = job.settings.policy.partial.keys() - stored["paid"]
            if stored["format"] != FORMAT or any(one.mistake in newly_paid for one in results):
                return None
            return Outcome(results, stored["versions"])
        except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def keep(self, job: Job, outcome: Outcome) -> None:
        # A fault says nothing about the answer, so the next run tries again.
        if not outcome.has_fault:
            results = [result.to_dict() for result in outcome.results]
            stored = {"format": FORMAT, "versions": outcome.versions, "results": results}
            stored["paid"] = list(job.settings.policy.partial)
            write_atomically(self._path(job.key), json.dumps(stored))

    def outline(self, job: Job) -> module_code.Outline:
        """Return the outline of the job's code, which takes longer to make than to look up."""
        path = self.folder / "outlines" / f"{job.key}-{_outline_version()}.json"
        try:
            stored = json.loads(path.read_bytes())
            return module_code.Outline(stored["uses"], array("I", stored["hashes"]))
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            outline = module_code.outline_of(
                module_code.sources_of(job.submission, job.module), job.module
            )
            stored = {"format": FORMAT, "uses": outline.uses, "hashes": outline.hashes.tolist()}
            write_atomically(path, json.dumps(stored))
            return outline

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"


@functools.cache
def _outline_version() -> str:
    text = b"".join(
        Path(str(module.__file__)).read_bytes() for module in (module_code, reach, fingerprints)
    )
    return hashlib.sha256(text).hexdigest()[:8]

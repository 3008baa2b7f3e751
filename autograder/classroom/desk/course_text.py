"""Telling what a student wrote from the lessons and READMEs that they were handed."""

import contextlib
import functools
import importlib.metadata
import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from autograder.core import paths
from autograder.course import material, notebooks, syllabus
from autograder.course.settings import Settings
from autograder.study import workspace

# A text is a copy of ours if it has this much of one, and is that very version from the second on.
LEAST_SHARE, WHOLE_SHARE = 0.5, 0.97
TITLE = f"# {paths.DISTRIBUTION}"

# What differs from one course to the next: figures, and the pictures that were drawn for it.
_VARYING = re.compile(r"\(data:[^)]*\)|\d+(?:\.\d+)?")


class Sorted(NamedTuple):
    own: str = ""
    unsure: str = ""  # It is not today's text of ours, but may be another version's.


class CourseText:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Most of the text in a class's notebooks is the same for everyone.
        self.sort_out = functools.lru_cache(maxsize=512)(self._sort_out)

    def _sort_out(self, text: str, cell_id: str = "") -> Sorted:
        """Return what is left of a text without ours. A mere quotation from ours stays in it."""
        ids, originals, holders = self._known
        lines = text.splitlines()
        keys = list(map(_key, lines))
        found: Counter[int] = Counter()
        for key in set(keys):
            found.update(dict.fromkeys(holders.get(key, ()), len(key)))
        shares = {at: count / _size(originals[at]) for at, count in found.items()}
        # Of the texts that this could be a copy of, the one that accounts for the most of it.
        best = max(
            found, key=lambda at: (shares[at] >= LEAST_SHARE, found[at], shares[at]), default=0
        )
        share = shares.get(best, 0)
        is_named = cell_id in ids or cell_id.startswith("lesson_") or keys[:1] == [TITLE]
        if share < LEAST_SHARE and not is_named:
            return Sorted(text)
        # Each line goes only once, so that a table or a fence of the student's stays whole.
        ours, left = Counter(originals[best]), []
        for line, key in zip(lines, keys, strict=True):
            if ours[key]:
                ours[key] -= 1
            elif not (key in holders and len(key.split()) > 3):
                left.append(line)
        rest = "\n".join(left).strip()
        return Sorted(rest) if share >= WHOLE_SHARE else Sorted(unsure=rest)

    @functools.cached_property
    def _known(self) -> tuple[set[str], list[list[str]], dict[str, set[int]]]:
        """The ids of our cells, each text's lines, and the texts that hold each line."""
        ids: set[str] = set()
        policy, modules = self.settings.policy, self.settings.modules
        texts = [
            workspace.README,
            material.bundle_readme(policy.name, modules, policy.due, policy.manual),
            # It may have been handed out before the course had these.
            material.bundle_readme(policy.name, modules, None, {}),
            *_the_kits_own(),
            *(text for one in self.settings.notebooks.values() for text in one.questions),
        ]
        for module in syllabus.modules().values():
            cells = notebooks.text_cells(module, self.settings)
            ids.update(cells)
            texts += [*cells.values(), material.lesson(module.name)]
            # It may have been handed out with other tasks counting than this run has.
            if module.name in self.settings.modules:
                whole = replace(self.settings, task_ids=tuple(task.id for task in module.tasks))
                texts += notebooks.text_cells(module, whole).values()
        originals = [
            list(filter(None, map(_key, text.splitlines()))) for text in dict.fromkeys(texts)
        ]
        holders = defaultdict(set)
        for place, keys in enumerate(originals):
            for key in keys:
                holders[key].add(place)
        return ids, originals, dict(holders)


def _the_kits_own() -> list[str]:
    """Return what a student who cloned the kit hands in with it."""
    if checkout := paths.find_checkout():
        return [path.read_text(encoding="utf-8") for path in sorted(checkout.glob("*.md"))]
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        return [importlib.metadata.metadata(paths.DISTRIBUTION)["Description"] or ""]
    return []


def _key(line: str) -> str:
    return _VARYING.sub("0", line.strip())


def _size(keys: list[str]) -> int:
    return sum(map(len, set(keys)))

"""Put the data, stubs and lessons of the kit's own packs inside the wheel."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleMaterial(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout.
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from autograder.classroom.similarity import fingerprints as likeness
        from autograder.course import contents, syllabus

        self._scratch = tempfile.TemporaryDirectory()
        for pack in syllabus.packs():
            modules = [module for module in syllabus.modules().values() if module.pack is pack]
            files = contents.copy_of(modules)
            # The search for copies gets hashes in place of the solutions.
            for module in filter(lambda module: module.solution, modules):
                hashes = likeness.stored_solution_hashes(module.name)
                files[f"{module.name}/{likeness.SOLUTION_HASHES}"] = hashes
            for name, content in files.items():
                if not (path := (pack.folder / name).resolve()).exists():
                    in_wheel = path.relative_to(Path(self.root).resolve())
                    copy = self._scratch.name / in_wheel
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(content)
                    build_data["force_include"][str(copy)] = in_wheel.as_posix()

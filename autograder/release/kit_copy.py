"""The files of a copy of the kit that works on its own, and holds no answers."""

import importlib.metadata
import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from autograder.classroom.marks.student_report import MAIN_LIBRARIES
from autograder.core import paths
from autograder.core.paths import DISTRIBUTION
from autograder.course import contents, syllabus

# The authors' tools, and the exercises, of which only the course's own are copied.
LEFT_OUT = ("audit", "authoring", "packs")
# Marking runs an author's own file, which imports these.
KEPT = ("authoring/__init__.py", "authoring/declaring.py")


def kit_files(module_names: list[str]) -> dict[str, bytes]:
    """Return the engine and its licence, with those of the kit's own modules that are named."""
    ours = [module for module in syllabus.modules().values() if module.pack.is_built_in]
    files = {"LICENSE": _licence(), "autograder/packs/__init__.py": b""}
    for name, path in paths.files_below(paths.PACKAGE).items():
        if name.split("/")[0] not in LEFT_OUT or name in KEPT:
            files[f"autograder/{name}"] = path.read_bytes()
    for pack in dict.fromkeys(module.pack for module in ours):
        wanted = [m for m in ours if m.pack is pack and m.name in module_names]
        for name, content in contents.copy_of(wanted).items():
            files[f"autograder/packs/{pack.folder.name}/{name}"] = content
    return files


def project() -> dict[str, Any]:
    """Return the kit's "requires-python" and "dependencies"."""
    if declared := _checkouts_project():
        return declared
    metadata = importlib.metadata.metadata(DISTRIBUTION)
    needed = [line for line in metadata.get_all("Requires-Dist", []) if "extra ==" not in line]
    return {"requires-python": metadata["Requires-Python"], "dependencies": needed}


def pins() -> list[str]:
    """Return requirements for this machine's versions of the libraries that answers use.

    They hold only on the Pythons that all of those versions support, so any other can install too.
    """
    supported = []
    for name in MAIN_LIBRARIES:
        classifiers = " ".join(importlib.metadata.metadata(name).get_all("Classifier", []))
        supported.append(set(map(int, re.findall(r"Python :: 3\.(\d+)", classifiers))))
    minors = set.intersection(*supported) | {sys.version_info.minor}
    marker = f"python_version >= '3.{min(minors)}' and python_version <= '3.{max(minors)}'"
    # A release on the index never has a local label such as +mkl.
    versions = {name: importlib.metadata.version(name).partition("+")[0] for name in MAIN_LIBRARIES}
    return [f"{name}=={version}; {marker}" for name, version in versions.items()]


def requirements() -> bytes:
    heading = "# The versions that mark your work. Install them: pip install -r requirements.txt"
    return "\n".join([heading, *pins(), ""]).encode()


def _checkouts_project() -> dict[str, Any]:
    path = paths.PACKAGE.parent / "pyproject.toml"
    declared = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return declared["project"] if declared.get("project", {}).get("name") == DISTRIBUTION else {}


def _licence() -> bytes:
    if _checkouts_project():
        return (paths.PACKAGE.parent / "LICENSE").read_bytes()
    text = importlib.metadata.distribution(DISTRIBUTION).read_text("licenses/LICENSE")
    return (text or "").encode()


def template(name: str, **values: object) -> bytes:
    """Return a file from `templates/`, with each @NAME@ filled in and Unix line ends."""
    text = (Path(__file__).parent / "templates" / name).read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key.upper()}@", str(value))
    return text.encode()

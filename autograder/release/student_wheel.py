"""A wheel of the kit for students, made from the installed kit with no build tool or network."""

import base64
import csv
import hashlib
import io
import zlib

from autograder import __version__
from autograder.core.paths import DISTRIBUTION
from autograder.core.storage import zipped
from autograder.course import syllabus
from autograder.release.kit_copy import kit_files, project

NAME = DISTRIBUTION.replace("-", "_")
TAG = "py3-none-any"
WHEEL = f"Wheel-Version: 1.0\nGenerator: {DISTRIBUTION}\nRoot-Is-Purelib: true\nTag: {TAG}\n"
ENTRY_POINTS = "[console_scripts]\nautograder = autograder.cli:main\n"


def student_wheel() -> tuple[str, bytes]:
    """Return its name and content. It is the same every week, and holds no instructor's pack."""
    files = kit_files(list(syllabus.modules()))
    licence = files.pop("LICENSE")
    # pip keeps an installed kit of the same version, even if its files differ.
    version = f"{__version__}.post{zlib.crc32(_record(files))}"
    info, declared = f"{NAME}-{version}.dist-info", project()
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {DISTRIBUTION}",
        f"Version: {version}",
        f"Requires-Python: {declared['requires-python']}",
        *(f"Requires-Dist: {needed}" for needed in declared["dependencies"]),
    ]
    files |= {
        f"{info}/licenses/LICENSE": licence,
        f"{info}/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{info}/WHEEL": WHEEL.encode(),
        f"{info}/entry_points.txt": ENTRY_POINTS.encode(),
    }
    files[f"{info}/RECORD"] = _record(files) + f"{info}/RECORD,,\n".encode()
    return f"{NAME}-{version}-{TAG}.whl", zipped(files)


def _record(files: dict[str, bytes]) -> bytes:
    rows = csv.writer(text := io.StringIO(), lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        rows.writerow([name, f"sha256={digest}", len(content)])
    return text.getvalue().encode()

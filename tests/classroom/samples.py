"""Small submissions, and ways to lay them out."""

import base64
import csv
import io
import json
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from autograder.classroom.intake.answers import answers_among, files_in
from autograder.course import material
from autograder.worker.host import sandbox

RIGHT = """\
def accuracy(y_true, y_pred):
    return sum(a == b for a, b in zip(y_true, y_pred)) / len(y_true)
"""
PERCENT = RIGHT.replace("return ", "return 100 * ")
STUB = material.stub("metrics")
TEST_CELL = 'from autograder.notebook import check\ncheck("metrics.accuracy")'
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)

NO_SANDBOX = sandbox.why_unavailable()
needs_sandbox = pytest.mark.skipif(bool(NO_SANDBOX), reason=NO_SANDBOX)


def notebook(*cells):
    """Each cell is its source, or its grade_id and its source."""
    saved = [{"cell_type": "markdown", "metadata": {}, "source": ["# Title"]}]
    for cell in cells:
        grade_id, source = cell if isinstance(cell, tuple) else (None, cell)
        metadata = {"nbgrader": {"grade_id": grade_id}} if grade_id else {}
        saved.append({"cell_type": "code", "metadata": metadata, "source": source.splitlines(True)})
    return json.dumps({"cells": saved, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        if name.endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def find_answers(folder, modules, counted=None):
    return answers_among(files_in(folder), modules, counted)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def command(download, out, *options):
    confinement = ["--no-sandbox"] if NO_SANDBOX else []
    grade = [sys.executable, "-m", "autograder", "grade", str(download), "--out", str(out)]
    return [*grade, "--exercise=metrics.accuracy", *confinement, *options]


def grade_class(download, out, *options, **how):
    return subprocess.run(
        command(download, out, *options), capture_output=True, text=True, timeout=300, **how
    )


def read_grades(out: Path):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}

"""The search for copies: evidence for a person, and for nobody else."""

import ast
import random

import pytest

from autograder.course import material
from benchmarks.disguises import LEVELS, disguised, independent_modules
from tests.classroom.samples import RIGHT, STUB, contents, notebook

SOLUTION = material.solution("metrics")
OWN = independent_modules("metrics", random.Random(0))
HONEST = {f"own{number}/metrics.py": source for number, source in enumerate(OWN)}


def similar(rows):
    return {name: row["similar_to"] for name, row in rows.items() if row["similar_to"]}


@pytest.mark.parametrize("level", range(len(LEVELS)), ids=LEVELS)
def test_a_disguised_copy_is_found_and_nobody_else(grade, classroom, level):
    copy, pasted = (disguised(s, "metrics", level, random.Random(1)) for s in (OWN[0], SOLUTION))
    cells = [ast.unparse(node) for node in ast.parse(copy).body]
    rows = grade(HONEST | {"copy/metrics.ipynb": notebook(*cells), "pasted/metrics.py": pasted})
    assert similar(rows) == {"copy": "own0", "own0": "copy", "pasted": "the solution"}
    assert {row["score"] for row in rows.values()} == {"1"}
    assert len(classroom.work("copy")["rings"]) == 1 and not classroom.work("own1")["rings"]
    for content in contents(classroom.out / "students" / "copy").values():
        assert b"own0" not in content and b"imilar" not in content


def test_the_stub_and_short_answers_are_no_evidence(grade):
    files = {f"{n}/metrics.py": STUB + RIGHT * (n % 2) for n in range(4)}
    assert similar(grade(files)) == {}


def test_a_large_ring_is_not_taken_for_what_everyone_writes(grade):
    rows = grade(HONEST | {f"ring{n}/metrics.py": f"{OWN[0]}\n# {n}" for n in range(12)})
    assert set(similar(rows)) == {"own0", *(f"ring{n}" for n in range(12))}


def test_partners_are_not_copies_of_one_another(grade, classroom):
    classroom.adjust("partner,same_as,own0,")
    assert similar(grade(HONEST | {"partner/metrics.py": OWN[0]})) == {}


def test_the_graded_code_is_written_out_flat_with_notebooks_as_python(grade, classroom):
    files = {"a/metrics.ipynb": notebook("%matplotlib inline", RIGHT), "b/metrics/core.py": RIGHT}
    grade(files | {"b/metrics/__init__.py": "from .core import *"})
    written = {path.as_posix(): text for path, text in contents(classroom.out / "code").items()}
    assert set(written) == {"a/metrics.py", "b/metrics.__init__.py", "b/metrics.core.py"}
    assert ast.parse(written["a/metrics.py"]).body[-1].name == "accuracy"

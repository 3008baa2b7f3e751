"""An output folder's private seed, and a disk that fills up under it."""

import errno
import itertools
import shutil
import zipfile
from pathlib import Path

import pytest

from autograder.core.errors import UserError
from autograder.course.private_seed import KNOWN_SEEDS, is_private
from tests.classroom.conftest import by_content
from tests.classroom.samples import PERCENT, RIGHT, contents, write

TWO = {"aaa_1001_9001_metrics.py": RIGHT, "bbb_1002_9002_metrics.py": PERCENT}


@pytest.fixture
def seed_of(grade, classroom):
    """Grade, and return the seed that the folder keeps, which is that of every job."""

    def seed_of(*arguments, **options):
        used = set()
        classroom.verdict = lambda job: used.add(job.settings.seed) or by_content(job)
        grade(*arguments, **options)
        seed = int(classroom.text("seed"))
        assert used <= {seed}
        return seed

    return seed_of


def test_a_folder_keeps_its_private_seed_until_another_is_given(seed_of, classroom):
    made = seed_of(TWO)
    assert is_private(made) and classroom.ran
    for known in (None, *KNOWN_SEEDS):
        assert seed_of(TWO, seed=known) == made and not classroom.ran
    assert seed_of(TWO, "seed = 77") == seed_of(TWO) == 77


def test_no_page_report_or_upload_holds_the_seed(seed_of, classroom):
    seed = str(seed_of(TWO))
    holders = {str(name) for name, data in contents(classroom.out).items() if seed.encode() in data}
    assert holders == {"seed", "record.sqlite"} and seed not in classroom.said
    with zipfile.ZipFile(classroom.out / "upload/feedback.zip") as archive:
        assert not any(seed.encode() in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("given", ["", "submitted"])
def test_nbgraders_seed_is_used_by_a_folder_that_has_none(seed_of, classroom, given):
    files = {
        "nbgrader_config.py": "",
        "submitted/a/metrics/metrics.py": RIGHT,
        "marking/seed": "41",
    }
    course = write(classroom.folder / "course", files)
    assert seed_of(course / given) == 41
    assert seed_of(course / given, seed=42) == seed_of(course / given) == 42
    assert int((course / "marking/seed").read_text()) == 41


@pytest.mark.parametrize("is_first", [True, False], ids=["first run", "regrade"])
def test_a_disk_that_fills_at_any_write_is_explained_and_loses_nothing(
    grade, classroom, monkeypatch, is_first
):
    def filling(path, mode="r", *arguments, open_file=Path.open, **options):
        file = open_file(path, mode, *arguments, **options)
        if "w" in mode and path.is_relative_to(classroom.out) and not next(space, 0):
            file.close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return file

    one, told = {"aaa_1001_9001_metrics.py": RIGHT}, "score from 0 to 1"
    for room in itertools.count():
        shutil.rmtree(classroom.out, ignore_errors=True)
        if not is_first:
            grade(dict.fromkeys(one, PERCENT))
        space = itertools.repeat(1, room)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", filling)
            try:
                grade(one)
                break
            except UserError as error:
                assert "The disk is full" in str(error)
        assert all(data for name, data in contents(classroom.out).items() if name.name != ".lock")
        assert grade(one)["aaa"]["score"] == "1"
        assert len(classroom.changes()) == (0 if is_first else 2)
        assert is_first or told in classroom.said
    assert room > 8

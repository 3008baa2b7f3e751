"""What passes `autograder check` passes `autograder grade`: both get the same files."""

from dataclasses import replace

import pytest

from autograder.audit.catalogue import read_catalogue
from autograder.core import file_listing
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading import submission
from autograder.grading.fingerprints import grader_fingerprint
from autograder.grading.jobs import Confinement, Job, run_job
from autograder.grading.session import Session
from autograder.grading.submission import read_folder
from tests.classroom.samples import RIGHT, find_answers, needs_sandbox, tarred, write, zipped
from tests.helpers import grade, solution_with

HELPED = "from utils import accuracy"
OWN_PATH = "import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), 'lib'))\n"

WORK = {
    "package": {"metrics/__init__.py": "from .core import *", "metrics/core.py": RIGHT},
    "crowded": {"metrics.py": HELPED, "utils.py": RIGHT} | {f"a/{n}.txt": "" for n in range(2000)},
    "own-path": {"metrics.py": OWN_PATH + HELPED, "lib/utils.py": RIGHT},
    "built-name": {"metrics.py": f"open('set' + 'tings.json')\n{RIGHT}", "settings.json": "{}"},
    "built-import": {
        "metrics.py": "import importlib\naccuracy = importlib.import_module('ut' + 'ils').accuracy",
        "utils.py": RIGHT,
    },
    "venv": {"metrics.py": RIGHT, "env/pyvenv.cfg": "", "env/lib/metrics.py": "accuracy = 1"},
}


def verdict(work, launcher):
    with Session(work, launcher) as session:
        return grade(syllabus.tasks()["metrics.accuracy"], session, Settings())


def marked(folder):
    return find_answers(folder, ["metrics"])["metrics"]


@pytest.mark.parametrize("case", WORK)
def test_a_folder_and_its_archives_give_the_files_that_pass_at_home(tmp_path, warm_launcher, case):
    files = WORK[case]
    home = read_folder(write(tmp_path / "home", files))
    assert verdict(home, warm_launcher).passed
    write(tmp_path, {"zip/work.zip": zipped(files), "tar/work.tar.gz": tarred(files)})
    for folder in ("home", "zip", "tar"):
        work = marked(tmp_path / folder)
        assert (work.submission.files, work.remark) == (home.used_by("metrics"), "")


def test_a_needed_file_past_a_limit_is_named_in_both(tmp_path, warm_launcher):
    huge = b"#" * (submission.MAX_FILE_BYTES + 1)
    write(tmp_path, {"metrics.py": HELPED, "utils.py": huge, "unused.csv": huge})
    said = "utils.py is over the limit of 5,000,000 bytes. It is left out."
    assert marked(tmp_path).remark == said
    assert said in verdict(read_folder(tmp_path), warm_launcher).message


@pytest.mark.parametrize("as_zip", [False, True])
def test_one_huge_folder_costs_only_itself(tmp_path, monkeypatch, as_zip):
    monkeypatch.setattr(file_listing, "CROWDED_FILES", 10)
    files = {f"huge/data/{n % 9}/{n}.txt": "" for n in range(60)}
    files |= {"huge/metrics.py": RIGHT, "other/metrics.py": RIGHT}
    path = write(tmp_path, {"a.zip": zipped(files)}) / "a.zip" if as_zip else write(tmp_path, files)
    listed = file_listing.list_download(path, file_listing.Limits(10**6, 30))
    assert {entry.shown: entry.refusal for entry in listed if not entry.is_folder} == {
        "huge/data": "holds more than 10 files",
        "huge/metrics.py": "",
        "other/metrics.py": "",
    }


@pytest.mark.parametrize("module", syllabus.modules())
def test_the_catalogues_answers_are_collected_alike(tmp_path, module):
    for entry in read_catalogue(syllabus.modules()[module]):
        write(tmp_path, {f"{module}.py": solution_with(module, entry.source)})
        work = find_answers(tmp_path, [module])[module]
        assert work.submission.files == read_folder(tmp_path).used_by(module), str(entry)


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize("module", syllabus.modules())
def test_the_catalogues_answers_get_the_same_verdicts_in_the_sandbox(
    tmp_path, warm_launcher, module
):
    marking = Settings(marking=True)
    for entry in read_catalogue(syllabus.modules()[module]):
        write(tmp_path, {f"{module}.py": solution_with(module, entry.source)})
        with Session(read_folder(tmp_path), warm_launcher) as session:
            home = grade(syllabus.tasks()[entry.task_id], session, Settings())
        work = find_answers(tmp_path, [module])[module].submission
        settings = replace(marking, task_ids=(entry.task_id,))
        job = Job(module, work, settings, Confinement(True), grader_fingerprint(module))
        (result,) = run_job(job).results
        assert (result.status, result.mistake) == (home.status, home.mistake), str(entry)

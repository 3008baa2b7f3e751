"""Grade one submission in Gradescope's folders. The bundle's `run_autograder` starts this.

Gradescope takes any total for a final one. So a run that breaks or is cut short writes no results,
which Gradescope reports as its autograder's failure.
"""

import os
import signal
import sys
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from autograder.classroom.intake.answers import files_in
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import FAULT, StudentReport
from autograder.classroom.run.item_marks import mark_items, marked_results
from autograder.core.errors import UserError
from autograder.core.result import Report
from autograder.core.storage import write_atomically
from autograder.course.settings import read_course
from autograder.grading.jobs import Confinement, Job, Outcome, run_job
from autograder.release.gradescope.folders import close_to_others
from autograder.release.gradescope.results import results_json
from autograder.worker.host.launcher import Launcher, make_launcher
from autograder.worker.host.other_user import OtherUserLauncher

OUT_OF_TIME = "There is no score: the time for the whole submission ran out."
NOT_ROOT = "This run was not started as root, so the submitted code had the grader's own rights."


def run(root: Path, seconds: int) -> None:
    settings = replace(read_course(root / "source" / "course.toml"), marking=True)
    student = Participant("student", entries=files_in(root / "submission"))
    records: list[StudentReport] = []
    signal.signal(signal.SIGALRM, _stop)
    with _launcher(root) as launcher:

        def run_here(jobs: Iterator[Job]) -> Generator[tuple[Job, Outcome], None, None]:
            return ((job, run_job(job, launcher=launcher)) for job in jobs)

        signal.alarm(seconds)
        try:
            mark_items([student], settings, Confinement(False), run_here, records.append)
        finally:
            signal.alarm(0)
    (record,) = records
    if record.status == FAULT:
        raise UserError(f"There is no score, as the grader or the machine failed. {record.reason}")
    remarks = [NOT_ROOT] if os.getuid() else []
    for part in record.parts:
        said = part.work.problem or f"graded from {part.work.file}."
        remarks.append(f"{part.module}: {said} {part.work.remark}".strip())
    report = Report(settings.tier, list(marked_results(record).values()))
    write_atomically(root / "results" / "results.json", results_json(report, remarks))


def _launcher(root: Path) -> Launcher:
    if os.getuid() != 0:
        return make_launcher()
    close_to_others(root)
    return OtherUserLauncher(threads=1)


def _stop(*_: object) -> NoReturn:
    """SystemExit is no Exception, which grading would take for a fault in one task."""
    sys.exit(OUT_OF_TIME)


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]), int(sys.argv[2]))
    except UserError as error:
        sys.exit(str(error))

"""The zip that Canvas or Moodle takes to hand everyone their feedback at once."""

import io
import json
import re
import tarfile
import textwrap
import zipfile
from collections.abc import Callable, Mapping

from autograder.classroom.marks.student_report import WAITING, StudentReport
from autograder.classroom.platforms import canvas
from autograder.core.file_listing import TAR_OPENERS, Entry

PLATFORMS = ("Canvas", "Moodle")
PAGE = "feedback.html"
WIDTH = 96
ONLY_THE_GROUPS = (
    "Their own mark or comment is not in feedback.zip, whose file the whole group receives. "
    "Hand them their page from students/."
)


def feedback_zip(
    records: list[StudentReport],
    groups: Mapping[StudentReport, StudentReport],
    page_of: Callable[[StudentReport], bytes],
    has_worksheet: bool,
) -> tuple[bytes | None, list[tuple[StudentReport, str]]]:
    """Return the zip, if anyone can be reached, and those who cannot, with the reason.

    `groups` has, for each member of one, the record that all of its members may see.
    """
    names: set[str] = set()
    unreached = []
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for record in records:
            if record.held_back:
                continue
            shown = groups.get(record, record)
            student = shown.student
            # A partner through same_as has no files, but Moodle's worksheet has an id for them.
            platform = student.platform or shown.author.platform
            if platform == "Moodle" and not (student.platform or has_worksheet):
                unreached.append(
                    (record, "Only Moodle's worksheet says where their feedback goes.")
                )
                continue
            if platform not in PLATFORMS or not shown.author.entries:
                continue
            # Whatever goes to their own files would reach their first group.
            if record not in groups and student.team:
                unreached.append((record, ONLY_THE_GROUPS))
                continue
            for_platform = _for_moodle if platform == "Moodle" else _for_canvas
            if not (found := for_platform(shown, page_of(shown))):
                unreached.append((record, f"{platform} cannot return feedback on this."))
                continue
            if found[0] not in names:
                names.add(found[0])
                archive.writestr(zipfile.ZipInfo(found[0]), found[1], zipfile.ZIP_DEFLATED)
            if _personal_part(record) != _personal_part(shown):
                unreached.append((record, ONLY_THE_GROUPS))
    return packed.getvalue() if names else None, unreached


def _personal_part(record: StudentReport) -> tuple[object, ...]:
    return record.tasks, record.manual, record.score, record.comments, record.slip_days


def _for_moodle(record: StudentReport, page: bytes) -> tuple[str, bytes] | None:
    student = record.student
    name, number = student.named_as if student.platform else (student.name, student.user_id)
    folder = f"{name.replace('_', ' ').lstrip('.~')}_{number}_assignsubmission_file_"
    return (f"{folder}/{PAGE}", page) if number else None


def _for_canvas(record: StudentReport, page: bytes) -> tuple[str, bytes] | None:
    """Canvas shows a returned file under the name of the student's own, so its kind must fit."""
    name, user_id = record.student.named_as
    # A group's name may hold digits, which Canvas would take for the ids.
    who = "anon" if name == f"anon_{user_id}" else re.sub(r"[^a-z]", "", name.lower()) + "-"
    uploads = [entry for entry in record.student.entries if _is_returnable(entry, user_id)]
    graded = [e for e in uploads if any(file.startswith(e.shown) for file in record.files)]
    # Only a file of the current submission will do, and a late one is the later.
    for entry in sorted(uploads, key=lambda e: (e.upload.late, e in graded, e.upload.number))[::-1]:
        suffix = entry.archive_suffix or "." + entry.name.rpartition(".")[2].lower()
        if content := _as_kind(suffix, record, page):
            return f"{who}_{user_id}_{entry.upload.number}_feedback{suffix}", content
    return None


def _is_returnable(entry: Entry, user_id: str) -> bool:
    quiz = canvas.QUIZ.fullmatch(entry.shown.rpartition("/")[2])
    is_quiz = quiz and quiz[2].endswith(user_id)
    return len(entry.parts) == 1 and bool(entry.upload.number) and not is_quiz


def _as_kind(suffix: str, record: StudentReport, page: bytes) -> bytes | None:
    lines = feedback_lines(record)
    if suffix in (".py", ".txt", ".md"):
        start = {".py": "# ", ".txt": "", ".md": "    "}[suffix]
        return "".join(f"{start}{line}".rstrip() + "\n" for line in lines).encode(errors="replace")
    if suffix == ".ipynb":
        # A raw cell is shown as it is, and never run or read as markup.
        cell = {"cell_type": "raw", "metadata": {}, "source": [f"{line}\n" for line in lines]}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook, indent=1).encode()
    packed = io.BytesIO()
    if suffix == ".zip":
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(zipfile.ZipInfo(PAGE), page, zipfile.ZIP_DEFLATED)
    elif suffix in TAR_OPENERS:
        opened = TAR_OPENERS[suffix](packed, "wb") if suffix != ".tar" else None
        with tarfile.open(fileobj=opened or packed, mode="w") as tar:
            member = tarfile.TarInfo(PAGE)
            member.size = len(page)
            tar.addfile(member, io.BytesIO(page))
        if opened:
            opened.close()
    return page if suffix in (".html", ".htm") else packed.getvalue() or None


def feedback_lines(record: StudentReport) -> list[str]:
    """Return what the feedback page says, as plain text."""
    text = ["This is feedback on your work, not your own file.", ""]
    text += [f"{record.student.label}: {record.score or 0:g} of {record.max_score:g} points"]
    text += filter(None, [*record.notes, record.reason])
    text += [f"{step}: {points:g}" for step, points in record.sums]
    for item, mark in (record.tasks | record.manual).items():
        score = WAITING if mark.score is None else f"{mark.score:g} of {mark.max_score:g}"
        said = [f"[{'x' if one.applies else ' '}] {one.points:+g} {one.text}" for one in mark.lines]
        said += mark.notes
        if result := record.results.get(item):
            drawings = ["\n".join([one.caption, *one.lines]) for one in result.drawings]
            unstarted = "Not started." if result.status == "todo" else ""
            said = [result.message or unstarted, *drawings, *said]
        text += ["", f"{item}: {score}", *(textwrap.indent(one, "  ") for one in said if one)]
    lines = "\n".join(text).replace("\0", "?").splitlines()
    return [part for line in lines for part in _wrapped(line)]


def _wrapped(line: str) -> list[str]:
    return [line] if len(line) <= WIDTH else textwrap.wrap(line, WIDTH, subsequent_indent="  ")

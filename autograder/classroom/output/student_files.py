"""Each student's files in the output folder: feedback, report and code."""

import functools
import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from autograder.classroom.intake.assignment import Assignment
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.graded_code import graded_sources, plain_files
from autograder.classroom.marks.record import Record
from autograder.classroom.run.output_folder import CODE, STUDENTS, Folder
from autograder.classroom.similarity.copies import Match
from autograder.core import paths
from autograder.course import syllabus
from autograder.feedback.pages import render
from autograder.grading import fingerprints

FEEDBACK = "feedback.html"

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Reports:
    def __init__(
        self,
        folder: Folder,
        records: list[Record],
        matches: Mapping[Participant, list[Match]],
        assignment: Assignment,
    ) -> None:
        settings, self.memos = assignment.settings, assignment.memos
        self.folder, self.matches, self.settings = folder, matches, settings
        self.records = {record.student: record for record in records}
        self.names = _folder_names(list(self.records))
        self.signature_of = functools.cache(self._signature)

    def write(self) -> None:
        """Write what has changed or gone missing, and clear away what is nobody's any more."""
        before, now = self.folder.remembered("reports"), {}
        for person, record in self.records.items():
            name, signature = self.names[person], self.signature_of(record)
            known = before.get(name, {})
            is_current = self.folder.was_finished and known.get("signature") == signature
            if not (is_current and all(map(self._is_intact, known["sizes"].items()))):
                files = self._files(record).items()
                sizes = {path: self.folder.write(path, content) for path, content in files}
                known = {"signature": signature, "sizes": sizes}
            now[name] = known
        self._clear_away(before, now)
        self.folder.state["reports"] = now

    def page_of(self, record: Record) -> bytes:
        """Return a student's feedback page, or a group's, which has no folder."""
        if record.student not in self.names:
            return self._feedback_page(record).encode(errors="replace")
        return (self.folder.path / STUDENTS / self.names[record.student] / FEEDBACK).read_bytes()

    def _feedback_page(self, record: Record) -> str:
        return render(
            "classroom/output/templates/feedback.html",
            stored=record.to_dict(),
            record=record,
            modules=syllabus.modules(),
            policy=self.settings.policy,
        )

    def _clear_away(self, before: dict[str, dict], now: dict[str, dict]) -> None:
        # Compared as a file system may compare them, so that no new file is taken for an old one.
        folders = set(map(_as_compared, now))
        for old in sorted((self.folder.path / STUDENTS).iterdir()):
            if old.is_dir() and _as_compared(old.name) not in folders:
                self.folder.set_aside(f"{STUDENTS}/{old.name}")
        current = {_as_compared(path) for known in now.values() for path in known["sizes"]}
        for path in (path for known in before.values() for path in known["sizes"]):
            if _as_compared(path) not in current:
                self.folder.remove(path)

    def _is_intact(self, file: tuple[str, int]) -> bool:
        try:
            return (self.folder.path / file[0]).stat().st_size == file[1]
        except OSError:
            return False

    def _signature(self, record: Record) -> str:
        """Return a hash of all that their files, and their work on a desk, are made from."""
        parts = [(p.work, p.outcome, p.retry_fault) for p in record.parts]
        marks = (record.tasks, record.manual, record.score, record.notes, record.doubts)
        matches = [
            (m.module, m.name, m.share, m.other and (self.names[m.other], m.other.digest))
            for m in self.matches.get(record.student, [])
        ]
        about = (record.student.label, record.author.digest, record.late, record.handed_in)
        graders = [fingerprints.grader_fingerprint(part.module) for part in record.parts]
        run = (record.tier, record.sandboxed, self.settings.policy.name, graders, _pages_version())
        memos = self.memos.get(record.student)
        return hashlib.sha256(
            ascii((parts, marks, matches, about, run, memos)).encode()
        ).hexdigest()

    def _files(self, record: Record) -> dict[str, str | bytes]:
        name, stored = self.names[record.student], record.to_dict()
        files: dict[str, str | bytes] = {
            f"{STUDENTS}/{name}/{FEEDBACK}": self._feedback_page(record),
            f"{STUDENTS}/{name}/report.json": json.dumps(stored, indent=2) + "\n",
        }
        # A partner's copy would only be reported as a match.
        if record.author is record.student:
            for file, text in plain_files(graded_sources(record, self.settings.task_ids)).items():
                files[f"{CODE}/{name}/{_safe(file)}"] = text
        return files


@functools.cache
def _pages_version() -> str:
    files = [
        f
        for top in ("classroom", "feedback")
        for f in paths.files_below(paths.PACKAGE / top).values()
    ]
    text = b"".join(file.read_bytes() for file in files) + ascii(fingerprints.versions()).encode()
    return hashlib.sha256(text).hexdigest()


def _folder_names(people: list[Participant]) -> dict[Participant, str]:
    """Give each student a folder name that is theirs alone, on any file system."""
    wanted = {one: "_".join(filter(None, [one.name, one.user_id])) for one in people}
    uses = Counter(map(_as_compared, wanted.values()))
    names, seen = {}, Counter[str]()
    for person, name in wanted.items():
        safe = _without_odd_characters(name)[:60].strip(". ")
        if safe != name or not safe or uses[_as_compared(name)] > 1 or _WINDOWS_DEVICE.match(name):
            who = ascii((person.name, person.user_id))
            digest = hashlib.sha256((who + "+" * seen[who]).encode()).hexdigest()
            safe = f"{safe.replace('.', '_')}_{digest[:8]}"
            seen[who] += 1
        names[person] = safe
    return names


def _safe(file: str) -> str:
    name = _without_odd_characters(file)[-60:]
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def _without_odd_characters(name: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]', "_", name)


def _as_compared(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()

"""Each student's files in the output folder: feedback, report and code."""

import hashlib
import json
import re
from collections import Counter, defaultdict

from autograder.classroom.intake.module_code import Source
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.run.output_folder import CODE, STUDENTS, Folder, as_compared
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.feedback.pages import render

FEEDBACK = "feedback.html"

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Reports:
    def __init__(self, folder: Folder, records: list[StudentReport], settings: Settings) -> None:
        self.folder, self.records, self.settings = folder, records, settings
        self.names = _folder_names([record.student for record in records])

    def write(self) -> None:
        """Write every student's files, and set aside what is nobody's any more."""
        with_code = []
        for record in self.records:
            name = self.names[record.student]
            self.folder.write(f"{STUDENTS}/{name}/{FEEDBACK}", self._feedback_page(record))
            self.folder.write(
                f"{STUDENTS}/{name}/report.json", json.dumps(record.to_dict(), indent=2) + "\n"
            )
            # A partner's copy would only be reported as a match.
            if record.author is record.student:
                files = _plain_files(record.sources)
                for file, text in files.items():
                    self.folder.write(f"{CODE}/{name}/{_safe(file)}", text)
                self.folder.set_aside_all_but(f"{CODE}/{name}", list(map(_safe, files)))
                with_code += [name] if files else []
        self.folder.set_aside_all_but(STUDENTS, self.names.values())
        self.folder.set_aside_all_but(CODE, with_code)

    def page_of(self, record: StudentReport) -> bytes:
        """Return a student's feedback page, or a group's, which has no folder."""
        if record.student not in self.names:
            return self._feedback_page(record).encode(errors="replace")
        return (self.folder.path / STUDENTS / self.names[record.student] / FEEDBACK).read_bytes()

    def _feedback_page(self, record: StudentReport) -> str:
        return render(
            "classroom/output/templates/feedback.html",
            stored=record.to_dict(),
            record=record,
            modules=syllabus.modules(),
            policy=self.settings.policy,
        )


def _plain_files(sources: list[Source]) -> dict[str, str]:
    """Return the code as one flat folder of Python files, with a notebook's cells in one."""
    files: dict[str, str] = defaultdict(str)
    for source in sources:
        if source.cell:
            files[f"{source.module}.py"] += f"# cell {source.cell}\n{source.text}\n\n"
        else:
            files[source.name.replace("/", ".")] = source.text
    return files


def _folder_names(people: list[Participant]) -> dict[Participant, str]:
    """Give each student a folder name that is theirs alone, on any file system."""
    wanted = {one: "_".join(filter(None, [one.name, one.user_id])) for one in people}
    uses = Counter(map(as_compared, wanted.values()))
    names, seen = {}, Counter[str]()
    for person, name in wanted.items():
        safe = _without_odd_characters(name)[:60].strip(". ")
        if safe != name or not safe or uses[as_compared(name)] > 1 or _WINDOWS_DEVICE.match(name):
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

"""Writing the desks. Each is an index and a script, and then its hand-ins as data.

A browser reads such data only when it is asked for, so a desk can be used while it still loads.
"""

import base64
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from markupsafe import Markup

from autograder.classroom.desk import comparison, desk_index, shares
from autograder.classroom.desk.course_text import CourseText
from autograder.classroom.desk.shares import HandIn
from autograder.classroom.desk.writing import (
    MAX_FILE_BYTES,
    OPENS_AS_A_PAGE,
    WritingReader,
    suffix_of,
)
from autograder.classroom.intake.module_code import Source
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import Attempts, StudentReport
from autograder.classroom.record.assignment import Assignment
from autograder.classroom.run.output_folder import DESK
from autograder.classroom.similarity.copies import Match
from autograder.core.file_listing import Entry
from autograder.core.location import Location
from autograder.core.storage import write_atomically
from autograder.feedback.pages import render

MAX_SHOWN_LINES = 3000
SOLUTION = "solution"  # Stands for a hand-in's code in the name of a comparable answer.


def file_of(marker: str) -> str:
    return f"{DESK}/{marker}.html"


class Desks:
    def __init__(
        self,
        out: Path,
        assignment: Assignment,
        hand_ins: list[HandIn],
        attempts: Mapping[Participant, Attempts],
        matches: Mapping[Participant, list[Match]],
    ) -> None:
        self.out, self.assignment, self.hand_ins = out, assignment, hand_ins
        self.attempts, self.matches, self.settings = attempts, matches, assignment.settings
        self.hand_in_of = shares.by_student(self.hand_ins)
        self.rings = comparison.rings_in(matches, self.hand_in_of)
        self._course_text = CourseText(self.settings)
        self._comparables: dict[str, bytes] = {}  # A ring may lie on several desks.

    def write(self) -> list[str]:
        """Write every desk, and return what the instructor should know."""
        notices = []
        for marker in self.settings.policy.markers:
            own = [one for one in self.hand_ins if one.marker == marker]
            reader, name = WritingReader(self._course_text), file_of(marker)
            write_atomically(self.out / name, self._content(self._index(marker, own), own, reader))
            if reader.is_full:
                notices.append(
                    f"{name} has no room for every picture and document, and names those that it "
                    "lacks. Name more markers, to have more desks."
                )
        return notices

    def _index(self, marker: str, own: list[HandIn]) -> dict[str, Any]:
        policy = self.settings.policy
        return {
            "id": self.assignment.desk_id,  # A browser keeps the marks under this.
            "assignment": policy.name,
            "marker": marker,
            "items": desk_index.items_of(self.settings),
            "handIns": [
                desk_index.entry_for(one, self.assignment, self.attempts[one.record.author])
                for one in own
            ],
            "labels": {one.code: one.label for one in self._ring_members(own).values()},
            "rows": desk_index.rows_for(own, self.assignment),
        }

    def _ring_members(self, own: list[HandIn]) -> dict[tuple[str, str], HandIn]:
        """Return, by module and code, every answer that this desk can compare."""
        rings = self._rings_of(own)
        return {(module, one.code): one for (module, _), ring in rings.items() for one in ring}

    def _rings_of(self, own: list[HandIn]) -> dict[tuple[str, str], list[HandIn]]:
        """A ring is known by its module and its first member."""
        return {
            (module, ring[0].code): ring
            for hand_in in own
            for module, ring in self.rings.get(hand_in, {}).items()
        }

    def _content(
        self, index: dict[str, Any], own: list[HandIn], reader: WritingReader
    ) -> Iterator[bytes]:
        page = render(
            "classroom/desk/templates/desk.html", index=Markup(_as_json(index)), desk=index
        )
        start, end = page.rsplit("</body>", 1)
        yield start.encode(errors="replace")
        offered: list[Entry] = []
        for hand_in in own:
            yield _data(f"work-{hand_in.code}", self._work(hand_in, reader, offered))
        rings = self._rings_of(own)
        for (module, first), ring in rings.items():
            yield _data(f"ring-{module}-{first}", [one.code for one in ring])
            yield from (self._comparable(one, module) for one in ring)
        for module in sorted({module for module, _ in rings}):
            yield _data(f"answer-{module}-{SOLUTION}", comparison.comparable_solution(module))
        for number, file in enumerate(offered):
            yield _data(f"file-{number}", base64.b64encode(file.read(MAX_FILE_BYTES)).decode())
        yield f"</body>{end}".encode()

    def _work(self, hand_in: HandIn, reader: WritingReader, offered: list[Entry]) -> dict[str, Any]:
        record = hand_in.record
        sources = record.sources
        graded = {path for part in record.parts for path in part.work.sha256}
        writing = reader.read(record.author.readable, graded)
        files = [(len(offered) + n, one, _saved_as(one)) for n, one in enumerate(writing.offered)]
        offered += writing.offered
        page = render(
            "classroom/desk/templates/work.html",
            record=record,
            doubts=list(dict.fromkeys(d for one in hand_in.members for d in one.doubts)),
            memos=[
                m for one in hand_in.members for m in self.assignment.memos.get(one.student, [])
            ],
            writing=writing,
            files=files,
        )
        return {"html": page, "code": _listings(record, sources), "rings": self._matches(hand_in)}

    def _matches(self, hand_in: HandIn) -> list[dict[str, Any]]:
        found = []
        for module, ring in self.rings.get(hand_in, {}).items():
            own = [m for m in self.matches.get(hand_in.record.student, []) if m.module == module]
            alike = [(self.hand_in_of[m.other].code if m.other else SOLUTION, m.share) for m in own]
            found.append({"module": module, "first": ring[0].code, "shares": alike})
        return found

    def _comparable(self, hand_in: HandIn, module: str) -> bytes:
        if (name := f"answer-{module}-{hand_in.code}") not in self._comparables:
            sources = hand_in.record.sources
            self._comparables[name] = _data(name, comparison.comparable(sources, module))
        return self._comparables[name]


def _listings(record: StudentReport, sources: list[Source]) -> list[dict[str, Any]]:
    """Return the code, with the tasks that fail at each line."""
    failing: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for result in record.results.values():
        if result.status not in ("passed", "todo") and (place := Location.read(result.location)):
            failing[place.source].append((place.line, result.id))
    listings = []
    for name, text in {source.name: source.text for source in sources}.items():
        lines = text.rstrip().split("\n")
        if len(lines) > MAX_SHOWN_LINES:
            lines[MAX_SHOWN_LINES:] = ["(The rest is not shown.)"]
        listings.append({"source": name, "text": "\n".join(lines), "failing": failing[name]})
    return listings


def _saved_as(file: Entry) -> str:
    """Return the ending under which a marker gets a file."""
    suffix = f".{suffix_of(file)}" if "." in file.name else ""
    return f"{suffix}.txt" if suffix_of(file) in OPENS_AS_A_PAGE else suffix


def _data(name: str, value: object) -> bytes:
    return f'<script type="application/json" id="{name}">{_as_json(value)}</script>\n'.encode()


def _as_json(value: object) -> str:
    """Without a `<`, nothing in it can end the element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")

"""All that a student handed in besides the graded code: shown if it can be, and else offered."""

import base64
import mimetypes
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from autograder.classroom.desk import safe_html
from autograder.classroom.desk.course_text import CourseText
from autograder.classroom.intake import answer_file
from autograder.classroom.intake.answers import all_files
from autograder.classroom.intake.file_names import read_name
from autograder.classroom.intake.times import TIMESTAMP_FILE
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.core.storage import text_of
from autograder.course import syllabus
from autograder.source import notebooks
from autograder.source.answered_tasks import answered_by

MAX_FILES = 100
MAX_FILE_BYTES = 50_000_000
MAX_DESK_BYTES = 500_000_000  # Of all the pictures and offered files on one desk.
MAX_CHARACTERS = 200_000  # Of one text, or one notebook, without its pictures.
MAX_HTML_CHARACTERS = 1_000_000
MAX_PRINTED = 3000
MAX_PLACINGS = 5  # Of one picture, which takes room each time.

MARKDOWN = ("md", "markdown", "rmd", "qmd")
HTML = ("html", "htm", "xhtml")
PLAIN = ("txt", "text", "tex", "rst", "org", "adoc", "typ", "bib")
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/svg+xml")
# A browser would run these if they were opened, so they are offered as text files.
OPENS_AS_A_PAGE = (*HTML, "svg", "xml", "mht", "mhtml")
# What the kit puts beside exercises/.
KIT_FILES = ("LICENSE", "course.toml", "hatch_build.py", "pyproject.toml", "pytest.ini", "packs")

_OUR_PAGE = '<meta name="generator" content="classification-kit">'
_DATA_URL = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_KIT_LINE = re.compile(
    r"^from autograder\.notebook import .*|^(?:check|explore|hint|plot|run|trace)\([\"'].*|#.*",
    re.M,
)
_UNSURE = "Changes to the course's own text. They may be another version's, and not the student's"


class Block(NamedTuple):
    html: Markup
    folded_as: str = ""


class Shown(NamedTuple):
    file: Entry
    blocks: list[Block]


@dataclass
class Writing:
    shown: list[Shown] = field(default_factory=list)
    offered: list[Entry] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # A sentence for each.


class WritingReader:
    """Reads the hand-ins of one desk, which has only so much room."""

    def __init__(self, course_text: CourseText) -> None:
        self.course_text = course_text
        self.room, self.is_full = MAX_DESK_BYTES, False

    def read(self, entries: list[Entry], graded: Collection[str]) -> Writing:
        """`graded` has the paths of the files that are listed as code."""
        writing, as_handed_in = Writing(), {entry.shown: entry for entry in entries}
        try:
            every = all_files(entries)
        except UserError as error:
            every, writing.left_out = [e for e in entries if not e.is_folder], [str(error)]
        files = [file for file in _own_files(every) if not _is_known_code(file, graded)]
        # The latest hand-in first, and in it what is nearest the top.
        files.sort(key=lambda file: (not file.upload.late, -file.upload.number, len(file.parts)))
        pictures = _Pictures([file for file in files[:MAX_FILES] if _is_picture(file)])
        # Pictures come last, when it is known which of them a text has placed.
        for file in sorted(files[:MAX_FILES], key=_is_picture):
            if pictures.placed[file.shown]:
                continue
            try:
                # An archive that could not be opened can still be offered.
                self._add(
                    file if file.load else as_handed_in.get(file.shown, file), writing, pictures
                )
            except UserError as error:
                writing.left_out.append(str(error))
        if more := len(files[MAX_FILES:]):
            writing.left_out.append(f"There are {more:,} more files.")
        return writing

    def _add(self, file: Entry, writing: Writing, pictures: "_Pictures") -> None:
        is_notebook = read_name(file.name).kind == "ipynb"
        content = file.read(notebooks.MAX_NOTEBOOK_BYTES if is_notebook else MAX_FILE_BYTES)
        page = _Page(self, file, pictures)
        blocks = list(page.notebook(content) if is_notebook else page.file(content))
        if page.unsure:
            blocks.append(Block(Markup("").join(page.unsure), _UNSURE))
        if blocks:
            writing.shown.append(Shown(file, blocks))
        if not page.is_whole:
            if file.size > MAX_FILE_BYTES or not self.take(file.size):
                raise UserError(f"There is no room on this desk for {file.shown}.")
            writing.offered.append(file)

    def take(self, size: int) -> bool:
        if size > self.room:
            self.is_full = True
            return False
        self.room -= size
        return True


@dataclass
class _Pictures:
    """The pictures of one hand-in, the latest first."""

    files: list[Entry]
    placed: Counter[str] = field(default_factory=Counter)

    def find(self, address: str, text: Entry) -> Entry | None:
        """Return the one that a text means. A platform may have dropped its folder."""
        if re.match(r"(?:https?:)?//", address, re.IGNORECASE):
            return None
        path = unquote(address.partition("?")[0]).replace("\\", "/")
        exact = posixpath.normpath(posixpath.join(*text.parts[:-1], path))
        name = posixpath.basename(path).casefold()
        found = [file for file in self.files if "/".join(file.parts) == exact] or [
            file for file in self.files if file.name.casefold() == name
        ]
        # Of two with that name in different folders, either could be the wrong one.
        return found[0] if len({file.parts for file in found}) == 1 else None


class _Page:
    """One file, turned into blocks."""

    def __init__(self, reader: WritingReader, entry: Entry, handed_in: _Pictures) -> None:
        self.reader, self.entry, self.handed_in = reader, entry, handed_in
        self.characters = MAX_HTML_CHARACTERS if suffix_of(entry) in HTML else MAX_CHARACTERS
        self.is_whole = True  # Whether the blocks hold all of it.
        self.pictures: dict[str, str] = {}
        self.unsure: list[Markup] = []

    def file(self, content: bytes) -> Iterator[Block]:
        suffix = suffix_of(self.entry)
        if _kind_of(self.entry) in PICTURES:
            yield from self._picture(_as_url(self.entry, content))
        elif suffix in MARKDOWN:
            yield from self._markdown(text_of(content))
        elif suffix in HTML:
            if _OUR_PAGE not in (text := text_of(content)):
                export = "A notebook saved as a page, with the course's own text in it"
                yield Block(self._html(text), export if "jp-Notebook" in text else "")
        elif suffix in PLAIN and "\0" not in (text := text_of(content)):
            yield from self._own(text, safe_html.as_text)
        else:
            self.is_whole = False

    def notebook(self, content: bytes) -> Iterator[Block]:
        try:
            cells = notebooks.read(content).cells
        except UserError:
            cells, self.is_whole = [], False
        for cell in cells:
            if self.characters <= 0:
                self.is_whole = False
                return
            if cell.kind != "code":
                for name, data in _table(cell.stored.get("attachments")).items():
                    self.pictures[f"attachment:{name}"] = _picture_in(_table(data))
                cell_id = _table(cell.stored.get("metadata")).get("id") or cell.stored.get("id")
                yield from self._markdown(cell.source, str(cell_id))
            elif _KIT_LINE.sub("", cell.source).strip() and (outputs := self._outputs(cell.stored)):
                yield Block(
                    safe_html.as_text(self._cut(cell.source)), f"The code of cell {cell.number}"
                )
                yield from outputs

    def _outputs(self, cell: dict[str, Any]) -> list[Block]:
        blocks: list[Block] = []
        outputs = cell.get("outputs")
        for output in map(_table, outputs if isinstance(outputs, list) else []):
            data = _table(output.get("data"))
            typeset = data.get("text/markdown") or data.get("text/latex")
            printed = (
                output.get("text") if output.get("name") == "stdout" else data.get("text/plain")
            )
            if picture := _picture_in(data):
                blocks += self._picture(picture)
            elif "<table" in (markup := notebooks.joined(data.get("text/html"))):
                blocks.append(Block(self._html(markup)))
            elif typeset:
                blocks += self._markdown(notebooks.joined(typeset))
            elif text := notebooks.joined(printed).strip("\n"):
                shortened = f"{text[:MAX_PRINTED]} …" if len(text) > MAX_PRINTED else text
                blocks.append(Block(safe_html.as_text(self._cut(shortened))))
        return blocks

    def _markdown(self, text: str, cell_id: str = "") -> Iterator[Block]:
        return self._own(text, lambda own: safe_html.from_markdown(own, self._picture_at), cell_id)

    def _own(self, text: str, drawn: Callable[[str], Markup], cell_id: str = "") -> Iterator[Block]:
        own, unsure = self.reader.course_text.sort_out(text, cell_id)
        if unsure:
            self.unsure.append(drawn(self._cut(unsure)))
        elif own.strip():
            yield Block(drawn(self._cut(own)))

    def _html(self, text: str) -> Markup:
        return safe_html.from_html(self._cut(text), self._picture_at)

    def _picture(self, url: str) -> Iterator[Block]:
        if self._fits(url):
            yield Block(Markup('<img src="{}" alt="A picture of theirs">').format(url))

    def _picture_at(self, address: str) -> str:
        if url := self.pictures.get(address):
            return url if self._fits(url) else ""
        file, placed = self.handed_in.find(address, self.entry), self.handed_in.placed
        if not file or placed[file.shown] >= MAX_PLACINGS or file.size > self.reader.room:
            return ""
        try:
            url = _as_url(file, file.read(MAX_FILE_BYTES))
        except UserError:
            return ""  # Why is said when the picture's own turn comes.
        if not self.reader.take(len(url)):
            return ""
        placed[file.shown] += 1
        return url

    def _fits(self, url: str) -> bool:
        fits = self.reader.take(len(url))
        self.is_whole &= fits
        return fits

    def _cut(self, text: str) -> str:
        """Return as much as may still be shown, with a short name in place of each picture."""

        def named(url: re.Match[str]) -> str:
            self.pictures[name := f"picture-{len(self.pictures)}"] = url[0]
            return name

        text = _DATA_URL.sub(named, text).encode(errors="replace").decode()
        room, self.characters = max(self.characters, 0), self.characters - len(text)
        self.is_whole &= len(text) <= room
        return text if len(text) <= room else f"{text[:room]}\n\n(The rest is in the file.)"


def suffix_of(file: Entry) -> str:
    return file.name.rpartition(".")[2].lower()


def _kind_of(file: Entry) -> str | None:
    return mimetypes.guess_type(f"a.{suffix_of(file)}")[0]


def _is_picture(file: Entry) -> bool:
    return bool(file.load) and _kind_of(file) in PICTURES


def _as_url(picture: Entry, content: bytes) -> str:
    return f"data:{_kind_of(picture)};base64,{base64.b64encode(content).decode()}"


def _own_files(files: list[Entry]) -> list[Entry]:
    """Leave out the kit itself. Only in a clone is docs/ the kit's."""
    tops = {file.parts[: n + 1] for file in files for n in range(len(file.parts))}
    kits = [top[:-1] for top in tops if top[-1] == "exercises"]
    ours = {(*kit, name) for kit in kits for name in (*KIT_FILES, *answer_file.KIT_FOLDERS)}
    ours -= {(*kit, "docs") for kit in kits if (*kit, "solutions") not in tops}
    return [
        file
        for file in files
        if file.name != TIMESTAMP_FILE
        and not any(part.endswith(".egg-info") for part in file.parts)
        and not any(file.parts[: len(top)] == top for top in ours)
    ]


def _is_known_code(file: Entry, graded: Collection[str]) -> bool:
    """Whether this is listed as code already, or is a stub that was never started."""
    stem, kind, _ = read_name(file.name)
    if kind != "py" or not file.load or file.size > MAX_CHARACTERS:
        return False
    if file.shown in graded or stem not in syllabus.modules() or "exercises" not in file.parts:
        return file.shown in graded
    tasks = [task.name for task in syllabus.modules()[stem].tasks]
    try:
        return not answered_by(text_of(file.read(MAX_CHARACTERS)), tasks)
    except UserError:
        return False


def _picture_in(data: dict[str, Any]) -> str:
    """Return a notebook's picture as a data URL, if this holds one."""
    kind = next((kind for kind in PICTURES if kind in data), "")
    saved = notebooks.joined(data.get(kind))
    if kind == "image/svg+xml" and "<" in saved:
        saved = base64.b64encode(saved.encode(errors="replace")).decode()
    return f"data:{kind};base64,{''.join(saved.split())}" if saved else ""


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}

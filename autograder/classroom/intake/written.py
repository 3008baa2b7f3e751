"""What a student wrote that is not code: notes in notebooks, text, and documents."""

import contextlib
import html
import re
from dataclasses import dataclass, field

from autograder.classroom.intake import answer_file
from autograder.classroom.intake.answers import all_files
from autograder.classroom.intake.text import text_of
from autograder.classroom.intake.times import TIMESTAMP_FILE
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.source import notebooks
from autograder.source.notebooks import MAX_NOTEBOOK_BYTES

MAX_TEXTS = MAX_DOCUMENTS = 20
MAX_TEXT_BYTES = 200_000
MAX_DOCUMENT_BYTES = 50_000_000
TEXTS = (".md", ".txt", ".html", ".htm", ".ipynb")
DOCUMENTS = (".pdf", ".docx", ".odt", ".rtf", ".png", ".jpg", ".jpeg")

_RELEASED_CELL = re.compile(r"lesson.*|how_to_work|pictures|task_\w+")
_TAG = re.compile(r"<[^<>]*>")
_LINK = re.compile(r"""(?:href=|url=)["']?(https?://[^"'\s>]+)""", re.IGNORECASE)


@dataclass
class Writing:
    texts: list[tuple[str, str]] = field(default_factory=list)  # Each with its file's name.
    documents: list[Entry] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # Too large or too many to show.


def writing_in(entries: list[Entry]) -> Writing:
    writing = Writing()
    with contextlib.suppress(UserError):
        for file in sorted(
            answer_file.without_the_kit(all_files(entries)), key=lambda file: len(file.parts)
        ):
            name = file.name.lower()
            try:
                if name.endswith(DOCUMENTS):
                    if len(writing.documents) == MAX_DOCUMENTS or file.size > MAX_DOCUMENT_BYTES:
                        raise UserError
                    writing.documents.append(file)
                elif name.endswith(TEXTS) and name != TIMESTAMP_FILE:
                    if len(writing.texts) == MAX_TEXTS:
                        raise UserError
                    if text := _words_of(file).strip():
                        writing.texts.append((file.shown, text[:MAX_TEXT_BYTES]))
            except UserError:
                writing.others.append(file.shown)
    return writing


def _words_of(file: Entry) -> str:
    if file.name.lower().endswith(".ipynb"):
        return _notes_in(file.read(MAX_NOTEBOOK_BYTES))
    text = text_of(file.read(MAX_TEXT_BYTES))
    if not file.name.lower().endswith((".html", ".htm")):
        return text
    plain = _TAG.sub(lambda tag: "\n" * bool(re.match(r"</p|<br|</h|</li|</div", tag[0])), text)
    lines = [*html.unescape(plain).splitlines(), *dict.fromkeys(_LINK.findall(text))]
    return "\n".join(filter(None, map(str.strip, lines)))


def _notes_in(notebook: bytes) -> str:
    with contextlib.suppress(UserError):
        cells = notebooks.read(notebook).text
        own = [c for c in cells if not _RELEASED_CELL.fullmatch(str(c.stored.get("id")))]
        return "\n\n".join(cell.source for cell in own)
    return ""

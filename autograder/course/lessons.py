"""A lesson in parts, so that the terminal, the pages and the notebooks can each show it their way.

A lesson is Markdown. A picture is a paragraph that holds only `![caption](NAME.png)`, and a quote
that starts with `**Answer.**` is an answer, which is hidden at first. Each top-level
heading after the first starts a new page.
"""

import base64
import re
from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt

from autograder.core.errors import UserError
from autograder.core.wording import counted
from autograder.course import material, syllabus

ANSWER = "**Answer.**"
PICTURE = re.compile(r"!\[(?P<caption>[^\]]*)\]\((?P<file>\w+\.png)\)")


@dataclass(frozen=True)
class LessonPart:
    kind: Literal["text", "picture", "answer"]
    text: str  # One block of Markdown, or a picture's caption.
    file: str = ""


@dataclass(frozen=True)
class LessonPage:
    module: str
    number: int  # From 1.
    title: str
    parts: list[LessonPart]


def markdown() -> MarkdownIt:
    """Return a parser for lessons. HTML in a lesson is only text."""
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def parts(module: str) -> list[LessonPart]:
    text = material.lesson(module)
    lines = text.split("\n")
    starts = [token.map[0] for token in markdown().parse(text) if token.map and not token.level]
    ends = [*starts[1:], len(lines)]
    return [_part("\n".join(lines[a:b]).rstrip()) for a, b in zip(starts, ends, strict=False)]


def pages(module: str) -> list[LessonPage]:
    whole = parts(module)
    titles = {place: title for place, part in enumerate(whole) if (title := _title(part))}
    starts = [0, *list(titles)[1:]]
    names = list(titles.values()) or [syllabus.modules()[module].title]
    spans = zip(names, starts, [*starts[1:], None], strict=True)
    return [LessonPage(module, n, name, whole[a:b]) for n, (name, a, b) in enumerate(spans, 1)]


def page(module: str, number: int) -> LessonPage:
    found = pages(module)
    if not 1 <= number <= len(found):
        has = counted(len(found), "page")
        raise UserError(f"There is no page {number}: the lesson of {module} has {has}.")
    return found[number - 1]


def png_url(png: bytes) -> str:
    """Return a picture as a URL that holds it, so that no other file is needed."""
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def _title(part: LessonPart) -> str:
    """Return the words of a top-level heading, or "" for any other part."""
    tokens = markdown().parse(part.text) if part.kind == "text" else []
    if not tokens or tokens[0].tag != "h1":
        return ""
    return "".join(token.content for token in tokens[1].children or [])


def _part(block: str) -> LessonPart:
    if picture := PICTURE.fullmatch(block):
        return LessonPart("picture", " ".join(picture["caption"].split()), picture["file"])
    if block.startswith(f"> {ANSWER}"):
        return LessonPart("answer", re.sub(r"(?m)^> ?", "", block).removeprefix(ANSWER).strip())
    return LessonPart("text", block)

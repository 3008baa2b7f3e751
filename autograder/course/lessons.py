"""A lesson in parts, so that the terminal, the pages and the notebooks can each show it their way.

A lesson is Markdown. A picture is a paragraph that holds only `![caption](NAME.png)`, and a quote
that starts with `**Answer.**` is an answer, which is hidden at first.
"""

import base64
import re
from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt

from autograder.course import material

ANSWER = "**Answer.**"
PICTURE = re.compile(r"!\[(?P<caption>[^\]]*)\]\((?P<file>\w+\.png)\)")


@dataclass(frozen=True)
class LessonPart:
    kind: Literal["text", "picture", "answer"]
    text: str  # One block of Markdown, or a picture's caption.
    file: str = ""


def markdown() -> MarkdownIt:
    """Return a parser for lessons. HTML in a lesson is only text."""
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def parts(module: str) -> list[LessonPart]:
    text = material.lesson(module)
    lines = text.split("\n")
    starts = [token.map[0] for token in markdown().parse(text) if token.map and not token.level]
    ends = [*starts[1:], len(lines)]
    return [_part("\n".join(lines[a:b]).rstrip()) for a, b in zip(starts, ends, strict=False)]


def png_url(png: bytes) -> str:
    """Return a picture as a URL that holds it, so that no other file is needed."""
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def _part(block: str) -> LessonPart:
    if picture := PICTURE.fullmatch(block):
        return LessonPart("picture", " ".join(picture["caption"].split()), picture["file"])
    if block.startswith(f"> {ANSWER}"):
        return LessonPart("answer", re.sub(r"(?m)^> ?", "", block).removeprefix(ANSWER).strip())
    return LessonPart("text", block)

"""`autograder lesson --web`: the whole course as pages that need no network."""

import re
import webbrowser
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pygments
from markdown_it.token import Token
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonConsoleLexer, PythonLexer

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course import lessons, syllabus
from autograder.course.lessons import LessonPage
from autograder.course.model import Module, Task
from autograder.feedback.pages import render
from autograder.feedback.terminal import Screen
from autograder.grading.fingerprints import grader_fingerprint

OUR_MARK = b'<meta name="generator" content="classification-kit">'
LEXERS = {"pycon": PythonConsoleLexer, "python": PythonLexer}

FOLDER, INDEX, GLOSSARY = "lessons", "index.html", "the-glossary.html"


@dataclass(frozen=True)
class GlossaryEntry:
    name: str
    meaning: str
    page: LessonPage  # That explains it.

    @property
    def anchor(self) -> str:
        return _anchor(self.name)


def file_of(page: LessonPage) -> str:
    name = "index-lesson" if page.module == "index" else page.module
    return f"{name}-{page.number}.html" if page.number > 1 else f"{name}.html"


def open_site(module: str | None, number: int, folder: Path | None, screen: Screen) -> None:
    """Write the pages, and open one of a module's lesson, or else the contents."""
    file = file_of(lessons.page(module, number)) if module else INDEX
    if folder is None:
        try:
            folder = paths.find_workspace() / FOLDER
        except UserError:
            folder = Path(FOLDER)
    write_site(folder, list(syllabus.tasks().values()), screen)
    url = (folder / file).resolve().as_uri()
    screen.console.print(f"Open {url}", markup=False, soft_wrap=True)
    if screen.console.is_terminal:
        webbrowser.open(url)


def write_site(folder: Path, tasks: Sequence[Task], screen: Screen) -> None:
    """Write the lessons of these tasks, a page of contents, and a glossary."""
    modules = [syllabus.modules()[name] for name in dict.fromkeys(task.module for task in tasks)]
    pages = {module.name: lessons.pages(module.name) for module in modules}
    in_order = [page for lesson in pages.values() for page in lesson]
    for name in (INDEX, GLOSSARY, *map(file_of, in_order)):
        _require_ours(folder / name)
    terms = [term for module in modules for term in _terms(module, pages[module.name])]
    by_anchor = {term.anchor: term for term in sorted(terms, key=lambda term: term.anchor)}
    shared = {"pages": pages, "file_of": file_of, "glossary": GLOSSARY if terms else ""}
    files = {INDEX: render("study/templates/contents.html", modules=modules, tasks=tasks, **shared)}
    if terms:
        files[GLOSSARY] = render(
            "study/templates/glossary.html", terms=by_anchor.values(), **shared
        )
    for module in modules:
        with screen.busy(f"Drawing the pictures of {module.name}"):
            stamp, pictures = _pictures(module, [folder / file_of(p) for p in pages[module.name]])
        for page in pages[module.name]:
            files[file_of(page)] = render(
                "study/templates/lesson.html",
                page=page,
                in_order=in_order,
                pictures=pictures,
                stamp=stamp,
                tasks=[task for task in tasks if task.module == module.name],
                as_html=lambda text: _as_html(text, by_anchor),
                **shared,
            )
    for name, text in files.items():
        write_atomically(folder / name, text)


def _terms(module: Module, pages: list[LessonPage]) -> list[GlossaryEntry]:
    first_in_bold = {
        _anchor(words): page
        for page in reversed(pages)
        for part in page.parts
        for words in re.findall(r"(?s)\*\*(.+?)\*\*", part.text)
    }
    return [
        GlossaryEntry(name, meaning, first_in_bold.get(_anchor(name), pages[0]))
        for name, meaning in module.glossary.items()
    ]


def _pictures(module: Module, written: list[Path]) -> tuple[str, dict[str, str]]:
    """Return a stamp of what a lesson's pictures are drawn from, and each picture's URL.

    Drawing the whole course takes seconds, so pages with the same stamp lend their pictures.
    """
    files = [part.file for part in lessons.parts(module.name) if part.kind == "picture"]
    stamp = grader_fingerprint(module.name)
    earlier = "".join(path.read_text("utf-8", "replace") for path in written if path.exists())
    kept = dict(re.findall(rf'data-from="{stamp} (\S+)" src="(data:[^"]+)"', earlier))
    if kept.keys() >= set(files):
        return stamp, kept
    from autograder.pictures.declared import illustrations

    return stamp, {file: lessons.png_url(png) for file, png in illustrations(module).items()}


def _require_ours(path: Path) -> None:
    if path.parent.is_file() or (path.exists() and OUR_MARK not in path.read_bytes()[:1000]):
        taken = path if path.exists() else path.parent
        raise UserError(
            f"{taken} is not a page of this course, so nothing was written. "
            "Choose another folder with --out DIR."
        )


def _anchor(words: str) -> str:
    """Return one spelling for a term, whether it is singular or plural, capital or not."""
    return re.sub(r"\W+", "-", words.casefold()).removesuffix("s")


def _as_html(text: str, terms: dict[str, GlossaryEntry]) -> Markup:
    """Render Markdown, with coloured code, and with each bold term linked to the glossary."""
    parser = lessons.markdown()
    parser.options["highlight"] = _highlighted
    tokens = parser.parse(text)
    for token in tokens:
        if token.children:
            token.children = _with_links(token.children, terms)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def _with_links(tokens: list[Token], terms: dict[str, GlossaryEntry]) -> list[Token]:
    linked: list[Token] = []
    start = 0  # Of the latest bold text.
    for token in tokens:
        if token.type == "strong_open":
            start = len(linked) + 1
        elif token.type == "strong_close":
            # A line break inside it is a token of its own, with no content.
            words = "".join(part.content or " " for part in linked[start:])
            if term := terms.get(_anchor(words)):
                link = f'href="{GLOSSARY}#{term.anchor}" title="{escape(term.meaning)}"'
                markup = f'<a class="term" {link}>{escape(words)}</a>'
                linked[start:] = [Token("html_inline", "", 0, content=markup)]
        linked.append(token)
    return linked


def _highlighted(code: str, language: str, _: Any) -> str:
    lexer = LEXERS.get(language)
    return pygments.highlight(code, lexer(), HtmlFormatter(nowrap=True)) if lexer else ""

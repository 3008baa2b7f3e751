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
    module: Module

    @property
    def anchor(self) -> str:
        return _anchor(self.name)


def page_of(module: Module) -> str:
    return "index-lesson.html" if module.name == "index" else f"{module.name}.html"


def open_site(module: str | None, folder: Path | None, screen: Screen) -> None:
    """Write the pages, and open a module's lesson or else the contents."""
    if folder is None:
        try:
            folder = paths.find_workspace() / FOLDER
        except UserError:
            folder = Path(FOLDER)
    write_site(folder, list(syllabus.tasks().values()), screen)
    url = (folder / (page_of(syllabus.modules()[module]) if module else INDEX)).resolve().as_uri()
    screen.console.print(f"Open {url}", markup=False, soft_wrap=True)
    if screen.console.is_terminal:
        webbrowser.open(url)


def write_site(folder: Path, tasks: Sequence[Task], screen: Screen) -> None:
    """Write a page for each lesson of these tasks, a page of contents, and a glossary."""
    modules = [syllabus.modules()[name] for name in dict.fromkeys(task.module for task in tasks)]
    for name in (INDEX, GLOSSARY, *map(page_of, modules)):
        _require_ours(folder / name)
    terms = [
        GlossaryEntry(*entry, module) for module in modules for entry in module.glossary.items()
    ]
    by_anchor = {term.anchor: term for term in sorted(terms, key=lambda term: term.anchor)}
    shared = {"modules": modules, "page_of": page_of, "glossary": GLOSSARY if terms else ""}
    pages = {INDEX: render("study/templates/contents.html", tasks=tasks, **shared)}
    if terms:
        pages[GLOSSARY] = render(
            "study/templates/glossary.html", terms=by_anchor.values(), **shared
        )
    for module in modules:
        with screen.busy(f"Drawing the pictures of {module.name}"):
            stamp, pictures = _pictures(module, folder / page_of(module))
        pages[page_of(module)] = render(
            "study/templates/lesson.html",
            module=module,
            parts=lessons.parts(module.name),
            pictures=pictures,
            stamp=stamp,
            tasks=[task for task in tasks if task.module == module.name],
            as_html=lambda text: _as_html(text, by_anchor),
            **shared,
        )
    for name, page in pages.items():
        write_atomically(folder / name, page)


def _pictures(module: Module, page: Path) -> tuple[str, dict[str, str]]:
    """Return a stamp of what a lesson's pictures are drawn from, and each picture's URL.

    Drawing the whole course takes seconds, so a page with the same stamp lends its pictures.
    """
    files = [part.file for part in lessons.parts(module.name) if part.kind == "picture"]
    stamp = grader_fingerprint(module.name)
    earlier = page.read_text(encoding="utf-8", errors="replace") if page.exists() else ""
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

"""Self-contained HTML pages. Everything is escaped, so a student's text stays text."""

import base64
import functools
import hashlib
import re
from collections.abc import Iterable
from typing import Any

import jinja2
from markupsafe import Markup, escape

from autograder.core import paths
from autograder.core.result import TaskResult
from autograder.course.lessons import png_url


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(paths.PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"with_code": with_code, "said_once": said_once, "as_url": png_url}
    templates.globals |= {"script": script, "script_hash": script_hash}
    return templates


def script(path: str) -> Markup:
    """Return a script of ours, to stand in a page. Its path is that inside the package."""
    return Markup((paths.PACKAGE / path).read_text(encoding="utf-8"))


def script_hash(path: str) -> str:
    """Return the words with which a page allows that script, and no other."""
    return f"sha256-{base64.b64encode(hashlib.sha256(script(path).encode()).digest()).decode()}"


def with_code(text: str) -> Markup:
    """Escape a message, and show what it has in `backticks` as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def said_once(results: Iterable[TaskResult]) -> list[list[TaskResult]]:
    """Group the tasks that have only the same error of loading to tell. Others stand alone."""
    groups: dict[str, list[TaskResult]] = {}
    for result in results:
        is_shared = result.while_loading or (result.passed and result.notes)
        groups.setdefault(result.message if is_shared else result.id, []).append(result)
    return list(groups.values())


def render(template_path: str, **context: Any) -> str:
    """Fill a template, named by its path inside the package."""
    return _templates().get_template(template_path).render(context)

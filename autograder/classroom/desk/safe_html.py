"""A student's Markdown, HTML and equations as markup that runs nothing and loads nothing."""

import functools
import html
import re
from collections.abc import Callable
from typing import Any

import nh3
from bs4 import BeautifulSoup, Tag
from latex2mathml import converter, exceptions
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_EQUATION_LENGTH = 3000
MAX_EQUATION_LINES = 50

# From an address in the text to the picture, as a data URL. "" if it is not at hand.
PictureAt = Callable[[str], str]

_TEXT_TAGS = (
    "b blockquote br caption center code dd del div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 "
    "hr i img ins kbd li mark ol p pre s small span strong sub sup table tbody td tfoot th thead "
    "tr u ul"
)
_MATH_TAGS = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow ms mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATH_ATTRIBUTES = "accent columnalign display fence form linethickness mathvariant stretchy"
_KEPT = {*_TEXT_TAGS.split(), *_MATH_TAGS.split()}
_UNDERSTOOD = _KEPT | {"a", "font", "details", "summary"}

_TAG = re.compile(r"</?([A-Za-z][\w-]*)")
_POINTS_ELSEWHERE = re.compile(r"<(?:a|img|meta)\b", re.IGNORECASE)
_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|bmp|svg\+xml);base64,[\w+/=\s]+")
_BRACKETED_TEX = re.compile(r"\\\((.{1,3000}?)\\\)|\\\[(.{1,3000}?)\\\]", re.DOTALL)
# Jupyter wants the backslashes doubled.
_TEX_OPENING = re.compile(r"\\\\?[(\[]")
# Markdown also escapes plain brackets so, as in the citation \[1\].
_SIGN_OF_TEX = re.compile(r"[\\^_=+*/<>{]|\s-\s")
# A macro that uses itself would never finish expanding.
_DEFINES_A_MACRO = re.compile(r"\\(?:(?:re)?new|def|let\b|Declare)")
_BAD_TEX: tuple[type[Exception], ...] = (
    *(error for error in vars(exceptions).values() if isinstance(error, type)),
    *(LookupError, ValueError, TypeError, AttributeError, StopIteration, RuntimeError),
)


def from_markdown(text: str, picture_at: PictureAt) -> Markup:
    return _cleaned(_markdown().render(text), picture_at)


def from_html(text: str, picture_at: PictureAt) -> Markup:
    # Moodle and MathJax keep an equation as TeX between brackets.
    with_equations = _BRACKETED_TEX.sub(
        lambda found: _equation(html.unescape(found[1] or found[2]), bool(found[2])), text
    )
    return _cleaned(with_equations, picture_at)


def as_text(text: str) -> Markup:
    return Markup("<pre>{}</pre>").format(text)


def _cleaned(markup: str, picture_at: PictureAt) -> Markup:
    if _POINTS_ELSEWHERE.search(markup):
        soup = BeautifulSoup(markup, "html.parser")
        for tag in soup.find_all(["a", "img", "meta"]):
            _spell_out(tag, picture_at)
        markup = str(soup)
    # Last, so that nothing above has to be trusted.
    return Markup(_cleaner().clean(markup))


def _spell_out(tag: Tag, picture_at: PictureAt) -> None:
    """Put where a link or a picture points into words, unless the picture is at hand."""
    if tag.name == "a":
        target = str(tag.get("href", "#"))
        if not target.startswith("#") and target != tag.get_text().strip():
            tag.append(f" ({target[:300]})")
    elif tag.name == "meta":
        # That is how Canvas keeps a link that was handed in.
        if target := str(tag.get("content", "")).partition("url=")[2]:
            tag.replace_with(f"{target[:300]} ")
    elif tex := tag.get("data-equation-content"):
        tag.replace_with(BeautifulSoup(_equation(str(tex), False), "html.parser"))
    elif picture := picture_at(address := str(tag.get("src", ""))):
        tag["src"] = picture
    else:
        about = " ".join(filter(None, [str(tag.get("alt", "")), address[:200]]))
        tag.replace_with(f"[A picture that is not loaded: {about}]")


def _equation(tex: str, is_block: bool) -> str:
    """Return MathML, which browsers draw by themselves, or else the TeX as it was written."""
    as_written = f"<code>{html.escape(tex)}</code>"
    # The converter would draw something for braces that do not pair up, but not what was written.
    is_whole = len(re.findall(r"(?<!\\){", tex)) == len(re.findall(r"(?<!\\)}", tex))
    if not is_whole or len(tex) > MAX_EQUATION_LENGTH or _DEFINES_A_MACRO.search(tex):
        return as_written
    try:
        drawn = converter.convert(tex, display="block" if is_block else "inline")
    except _BAD_TEX:
        return as_written
    return drawn if set(_TAG.findall(drawn)) <= _KEPT else as_written


def _bracketed_at(text: str, start: int, limit: int) -> tuple[str, int] | None:
    """Return the equation in brackets that starts here, if one does, and where it ends."""
    if not (opening := _TEX_OPENING.match(text, start)):
        return None
    is_block = opening[0].endswith("[")
    closing = opening[0][:-1] + ("]" if is_block else ")")
    end = text.find(closing, opening.end(), min(limit, start + MAX_EQUATION_LENGTH))
    tex = text[opening.end() : max(end, 0)]
    if not tex.strip() or "\n\n" in tex or (is_block and not _SIGN_OF_TEX.search(tex)):
        return None
    return tex, end + len(closing)


def _bracketed_inline(state: StateInline, silent: bool) -> bool:
    if not (found := _bracketed_at(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = "math_inline_double" if state.src[found[1] - 1] == "]" else "math_inline"
        state.push(kind, "math", 0).content = found[0]
    state.pos = found[1]
    return True


def _bracketed_block(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """An equation's own lines may look like a list or a heading, so it is taken before those."""
    if not state.src.startswith(("\\[", "\\\\["), state.bMarks[line] + state.tShift[line]):
        return False
    text = state.getLines(
        line, min(last, line + MAX_EQUATION_LINES), state.blkIndent, False
    ).lstrip()
    found = _bracketed_at(text, 0, len(text))
    if not found or text[found[1] :].partition("\n")[0].strip():
        return False
    if not silent:
        state.push("math_block", "math", 0).content = found[0]
        state.line = line + found[0].count("\n") + 1
    return True


def _raw_html(renderer: Any, tokens: list[Any], index: int, *_: Any) -> str:
    """Keep a table or a picture as markup. Anything else, such as a script, is shown as text."""
    content = tokens[index].content
    is_understood = {name.lower() for name in _TAG.findall(content)} <= _UNDERSTOOD
    return content if is_understood else html.escape(content)


@functools.cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,
        double_inline=True,
        renderer=lambda tex, options: _equation(tex, options["display_mode"]),
    )
    parser.use(amsmath_plugin, renderer=lambda tex: _equation(tex, True))
    parser.inline.ruler.before("escape", "bracketed", _bracketed_inline)
    parser.block.ruler.before("fence", "bracketed", _bracketed_block, {"alt": ["paragraph"]})
    for kind in ("html_block", "html_inline"):
        parser.add_render_rule(kind, _raw_html)
    return parser


@functools.cache
def _cleaner() -> nh3.Cleaner:
    spans = {"colspan", "rowspan"}
    attributes = {"*": set(), "img": {"src", "alt"}, "td": spans, "th": spans, "ol": {"start"}}
    return nh3.Cleaner(
        tags=_KEPT,
        clean_content_tags={"script", "style", "title", "annotation"},
        attributes=attributes | {tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
        attribute_filter=lambda _, name, v: v if name != "src" or _PICTURE.fullmatch(v) else None,
        url_schemes={"data"},
        link_rel=None,
    )

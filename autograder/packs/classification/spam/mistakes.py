"""The known mistakes in `spam`, and how each shows."""

import re
from collections import Counter
from typing import Any

from autograder.checks import Mistake, Trial

from . import inputs
from .mail import squeezed
from .samples import Phrase

# Finds a regular expression in a student's code.
A_PATTERN = r"\b(re|regex)\.\w+"
# Finds <a\b there, in a raw string or not.
LINK_PATTERN = r"<a(\\+b|\x08|\\x08)"

CONTAINER_DECODED = Mistake(
    "container-decoded",
    "A container has no text of its own, so its get_payload(decode=True) is None. Skip each part "
    "whose is_multipart() is true: walk() visits the parts inside it anyway.",
    needs_pair=True,
    speaks_of=r"get_payload",
)
ONE_LEVEL_ONLY = Mistake(
    "one-level-only",
    "This goes wrong when a part contains more parts. Handle each part in the same way as the "
    "whole message.",
)
MESSAGE_CONTAINER = Mistake(
    "message-container",
    "A message/rfc822 part is a container too. Use is_multipart() to find out, and "
    "not the content type.",
)
GREEDY_PATTERN = Mistake(
    "greedy-pattern",
    "Some visible text is lost. A pattern such as .* is greedy: "
    "it goes on to the last possible match, and takes everything in between. Use .*? or [^>]*.",
    speaks_of=r"(\.|\[\\+[sS]\\+[sS]\])[*+](?!\?)",
    otherwise=Mistake(
        "text-lost",
        "Some visible text is lost. Only a head, a script, a style and a comment lose their text. "
        "Every other tag goes, but the text inside it stays, and so does the text of a link.",
    ),
)
CASE_SENSITIVE = Mistake(
    "case-sensitive",
    "Tags can be in upper case, as in <A HREF> or <SCRIPT>. Use flags=re.IGNORECASE. "
    "To combine flags, write flags=re.IGNORECASE | re.DOTALL.",
    speaks_of=A_PATTERN,
    otherwise="Tags can be in upper case, as in <A HREF> or <SCRIPT>. Compare their names in lower "
    "case.",
    needs_pair=True,
)
SINGLE_LINE = Mistake(
    "single-line-pattern",
    "A tag, an element or a comment can go over several lines, and . does not match a line break. "
    "Use flags=re.DOTALL. After a tag's name, allow any white space, not only a space.",
    speaks_of=A_PATTERN,
    needs_pair=True,
)
DECODED_TOO_EARLY = Mistake(
    "decoded-too-early",
    "You decode entities before you drop the tags. So the text &lt;b&gt; "
    "becomes a tag, and is dropped too. Decode only once, after the tags are gone.",
)
DECODED_TWICE = Mistake(
    "decoded-twice",
    "Entities are decoded twice. Your parser has decoded them already, so do not do it again.",
    speaks_of="HTMLParser|BeautifulSoup|handle_data",
    otherwise="Entities are decoded twice. Do it only once.",
)
ENTITIES_LEFT = Mistake(
    "entities-left",
    "Entities such as &amp; are left. Use html.unescape.",
    unless="unescape",
    otherwise="Entities such as &amp; are left. Check that all of the text is decoded, and that "
    "you keep the decoded text: a string never changes in place.",
)
LINK_FUSED = Mistake(
    "link-fused",
    "HYPERLINK is joined to the word next to it. Put a space on each side of it.",
)
LINK_MISSED = Mistake(
    "link-missed",
    "A link did not become HYPERLINK. Every opening <a> tag counts: a plain <a>, one without href, "
    "and one with a tab or a new line after the a. The pattern <a\\b[^>]*> matches them all. Use "
    "it before you drop the other tags.",
    speaks_of=A_PATTERN,
    unless=LINK_PATTERN,
    otherwise=Mistake(
        "link-missed",
        "A link did not become HYPERLINK. Without an r before its opening quote, \\b in a pattern "
        "is the backspace character, and not the end of a word. Put an r there.",
        speaks_of=r"<a(\x08|\\x08)",
        otherwise="A link did not become HYPERLINK. Every opening <a> tag counts, also one "
        "without href. It must become that word while the tags are still in the text.",
    ),
)
NOT_ONLY_LINKS = Mistake(
    "not-only-links",
    "Your pattern for links also matches tags such as <abbr> and <article>. "
    "The name must end after the a: write <a\\b.",
    speaks_of=A_PATTERN,
    otherwise="Tags such as <abbr> and <article> become HYPERLINK too. A link's whole name is a.",
)
HEADER_DROPPED = Mistake(
    "header-dropped",
    "Your pattern for <head> also matches <header>, whose text is visible. End the name with \\b.",
    speaks_of=A_PATTERN,
)
HIDDEN_TEXT_KEPT = Mistake(
    "hidden-text-kept",
    "Text from a head, script, style or comment is still there. "
    "Remove each of those with everything inside it, before you remove the other tags.",
)
FIRST_PART_ONLY = Mistake(
    "first-part-only", "You return just one part. Collect all of them, and join them at the end."
)
PARTS_FUSED = Mistake(
    "parts-fused",
    "The last word of one part is joined to the first word of the next. "
    "Put a space or a new line between the parts.",
)
ATTACHMENTS_SKIPPED = Mistake("attachments-skipped", "Attached text parts count as well.")
HTML_AS_WELL = Mistake(
    "html-as-well", "HTML parts are only for messages that have no plain part at all."
)
NONE_FOR_NO_TEXT = Mistake(
    "none-for-no-text",
    "For a message with no text part, your function ends without a `return`, and so gives None. "
    'Return "" in that case.',
)
HEADERS_KEPT = Mistake(
    "headers-kept", "The headers are in your text. Take each part's payload, not the whole part."
)
ENCODING_LEFT = Mistake(
    "encoding-left",
    "The body is still packed as base64 or quoted-printable. "
    "Use get_payload(decode=True), then decode the bytes.",
    needs_pair=True,
)
CHARSET_FALLBACK = Mistake(
    "charset-fallback",
    "If a part has no charset, or one that Python does not know (that raises LookupError), decode "
    'it as "latin-1".',
)
CHARSET_IGNORED = Mistake(
    "charset-ignored", "Decode each part by its own charset: get_content_charset() gives it."
)
BAD_BYTES = Mistake(
    "bad-bytes",
    "A byte that is not valid in its charset must become the character U+FFFD. "
    'Decode with errors="replace".',
    needs_pair=True,
)
DECIMAL_SPLIT = Mistake(
    "decimal-split",
    "A decimal such as 3.14 counts as two numbers here, but it is one. Allow an optional point "
    "with more digits after it.",
)
EXPONENT = Mistake(
    "exponent-in-number",
    'You take an exponent as part of the number. Here "1e5" is NUMBER, e, NUMBER: match '
    "only digits, with an optional point and more digits.",
)
THOUSANDS = Mistake(
    "comma-in-number",
    'You take a comma as part of the number. Here "1,000" is two numbers: only a point '
    "can join digits.",
)
NOT_A_LINK = Mistake(
    "not-a-link",
    'You take too much for a link. A link starts with exactly "http://" or "https://".',
)
MARKERS_LOWERED = Mistake(
    "markers-lowered", "URL and NUMBER must stay in upper case. Lower the text before you add them."
)
MARKER_FUSED = Mistake(
    "marker-fused",
    "URL or NUMBER is joined to the word next to it. Put a space on each side of it.",
)
REFITTED_IN_TRANSFORM = Mistake(
    "refitted-in-transform",
    "The vocabulary is learned again from each batch, so a column changes its meaning between "
    "training and use. Learn it in fit alone.",
)
UNKNOWN_OVERWRITTEN = Mistake(
    "unknown-overwritten",
    "Each unknown word overwrites the last in column 0. Many words share it, so add with +=.",
)
NOT_BY_TOTAL_COUNT = Mistake(
    "not-by-total-count",
    "Order the words by their total count over all the Counters, highest first. "
    "A word that comes three times in one message adds 3 to its total.",
)
OPTIONS = dict.fromkeys(["lower", "replace_urls", "replace_numbers", "stem"], True)
OPTION_IGNORED = {
    (option, setting): Mistake(
        "option-ignored", f"The option `{option}` makes no difference: {what}"
    )
    for setting, what in {
        True: "you get the result of that step even when it is False.",
        False: "that step has no effect on your result, even when it is True.",
    }.items()
    for option in OPTIONS
}

ONLY_WHEN_NESTED = ONE_LEVEL_ONLY.only_when(lambda message: message.depth > 1)
ONLY_WHEN_FORWARDED = MESSAGE_CONTAINER.only_when(
    lambda message: any(part.is_forwarded for part in message.walk())
)


def only_loses_text(trial: Trial) -> bool:
    kept, visible = squeezed(trial.got), squeezed(trial.inputs["words"])
    remaining = iter(visible)
    is_shorter = len(kept) < len(visible) and all(letter in remaining for letter in kept)
    # A link that merely goes unmarked loses no text.
    return is_shorter and kept.replace("HYPERLINK", "") != visible.replace("HYPERLINK", "")


def loses_text_between_tags(trial: Trial) -> bool:
    """The plain word stands between two harmless tags, where only a greedy pattern can take it."""
    html = trial.inputs["html"]
    return (
        "> cheap <" in html
        and "<head" not in html
        and "cheap" not in trial.got.lower()
        and only_loses_text(trial)
    )


def only_lacks_markers(trial: Trial) -> bool:
    kept, visible = squeezed(trial.got), squeezed(trial.inputs["words"])
    is_same_text = kept.replace("HYPERLINK", "") == visible.replace("HYPERLINK", "")
    return is_same_text and kept.count("HYPERLINK") < visible.count("HYPERLINK")


def joined_lines(html: str) -> str:
    """Put all that lies between the first tag and the last on one line."""
    return re.sub(r"(?s)<.*>", lambda tags: tags[0].replace("\n", " "), html)


def lowered_tags(html: str) -> str:
    return re.sub(r"</?\w+( HREF)?", lambda tag: tag[0].lower(), html)


SIMPLER_PAGES = {CASE_SENSITIVE: lowered_tags, SINGLE_LINE: joined_lines}


def has_text(*texts: str) -> Any:
    return lambda phrases, options: any(text in p.text for text in texts for p in phrases)


def is_one_part(trial: Trial) -> bool:
    message = trial.inputs["message"]
    texts = [part.text for part in message.walk() if not part.parts]
    return len(texts) > 1 and trial.got in texts


def planted_counts(phrases: list[Phrase], options: dict[str, bool]) -> dict[str, int]:
    on, found = OPTIONS | options, []
    for phrase in phrases:
        replaced = (on["replace_urls"] and phrase.linked) or (
            on["replace_numbers"] and phrase.numbered
        )
        found += (replaced or phrase.words).split()
    if on["lower"]:
        found = [word if word in inputs.MARKERS else word.lower() for word in found]
    return dict(Counter(inputs.STEMMER.stemWords(found) if on["stem"] else found))


def with_option(name: str, setting: bool) -> Any:
    return lambda phrases, options: planted_counts(phrases, options | {name: setting})


def splits_decimals(trial: Trial) -> bool:
    decimals = sum(
        phrase.text in ("3.14", "$19.99!", "so... 1.2.3") for phrase in trial.inputs["phrases"]
    )
    return 0 < trial.got["NUMBER"] - trial.expected["NUMBER"] <= decimals

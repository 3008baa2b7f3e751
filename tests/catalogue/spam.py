"""Model-written and model-labelled answers to `spam`."""

import email
import email.policy
import functools
import re
from collections import Counter
from html import unescape
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import snowballstemmer
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.feature_extraction.text import (
    CountVectorizer,
    TfidfTransformer,
    TfidfVectorizer,
)
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC


def read_part(part, errors="replace"):
    payload = part.get_payload(decode=True) or b""
    try:
        return payload.decode(part.get_content_charset() or "latin-1", errors)
    except (LookupError, ValueError):
        return payload.decode("latin-1")


def parts_of(raw, kind):
    return [p for p in email.message_from_bytes(raw).walk() if p.get_content_type() == kind]


def stem_unless_marker(words, stem):
    return [stem_word(w) if stem and w not in ("URL", "NUMBER") else w for w in words]


HIDDEN_MARKUP = r"(?is)<!--.*?-->|<(head|script|style)\b[^>]*>.*?</\1\s*>"
OPENING_LINK = r"(?i)<a(?:\s[^>]*)?/?>"


def without_markup(html, hidden=HIDDEN_MARKUP, link=OPENING_LINK, word=" HYPERLINK "):
    return re.sub(r"<[a-zA-Z/!?][^>]*>", " ", re.sub(link, word, re.sub(hidden, " ", html)))


def decoded_part(part, errors="replace", fallback="latin-1"):
    data = part.get_payload(decode=True) or b""
    try:
        return data.decode(part.get_content_charset() or "latin-1", errors)
    except (LookupError, ValueError):
        return data.decode(fallback, errors)


def joined_text(parts, read=decoded_part, gap="\n"):
    parts = list(parts)
    plain = [read(p) for p in parts if p.get_content_type() == "text/plain"]
    return gap.join(
        plain or [html_to_text(read(p)) for p in parts if p.get_content_type() == "text/html"]
    )


def counted_words(text, lower, urls, numbers, stem, url=r"https?://\S*", number=r"\d+(?:\.\d+)?"):
    text = text.lower() if lower else text
    text = re.sub(url, " URL ", text) if urls else text
    text = re.sub(number, " NUMBER ", text) if numbers else text
    return Counter(stem_word(w) if stem else w for w in re.findall(r"\w+", text))


class SizedVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def ranked(self, X):
        total = Counter()
        for counts in X:
            total.update(counts)
        return {w: i for i, (w, _) in enumerate(total.most_common(self.vocabulary_size), 1)}

    def tabulate(self, X, columns, dtype=int):
        out = np.zeros((len(X), self.vocabulary_size + 1), dtype)
        for i, counts in enumerate(X):
            for w, n in counts.items():
                out[i, columns.get(w, 0)] += n
        return out


_count = count_words


def _strip(html, flags=re.I | re.S, hidden="head|script|style"):
    html = re.sub(rf"<!--.*?-->|<({hidden})\b.*?</\1>", " ", html, flags=flags)
    return re.sub(r"<.*?>", " ", re.sub(r"<a\b.*?>", " HYPERLINK ", html, flags=flags), flags=flags)


def _decode(part, missing="latin-1"):
    content = part.get_payload(decode=True)
    try:
        return content.decode(part.get_content_charset(missing), "replace")
    except LookupError:
        return content.decode(missing, "replace")


def _texts(raw, decode=_decode, keep=lambda part: True):
    parts = [part for part in email.message_from_bytes(raw).walk() if keep(part)]
    plain = [decode(part) for part in parts if part.get_content_type() == "text/plain"]
    return plain, [
        html_to_text(decode(part)) for part in parts if part.get_content_type() == "text/html"
    ]


# %% email_structure | right | default policy and a payload check
def email_structure(raw):
    def describe(part):
        payload = part.get_payload()
        if isinstance(payload, list):
            return "multipart({})".format(", ".join(map(describe, payload)))
        return part.get_content_type()

    return describe(email.message_from_bytes(raw, policy=email.policy.default))


# %% email_structure | right | recursion on is_multipart
def email_structure(raw):
    def describe(part):
        if part.is_multipart():
            return "multipart(" + ", ".join(describe(p) for p in part.get_payload()) + ")"
        return part.get_content_type()

    return describe(email.message_from_bytes(raw))


# %% email_structure | right | explicit stack, no recursion
def email_structure(raw):
    out, stack = [], [email.message_from_bytes(raw)]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            out.append(item)
        elif item.is_multipart():
            out.append("multipart(")
            stack.append(")")
            for i, part in enumerate(reversed(item.get_payload())):
                stack += [", ", part] if i else [part]
        else:
            out.append(item.get_content_type())
    return "".join(out)


# %% email_structure | right | the book's style: calls itself on parsed parts, modern policy
def email_structure(raw):
    message = (
        email.message_from_bytes(raw, policy=email.policy.default)
        if isinstance(raw, bytes)
        else raw
    )
    if message.is_multipart():
        return "multipart({})".format(", ".join(map(email_structure, message.get_payload())))
    return message.get_content_type()


# %% email_structure | right | feed parser, modern policy and an explicit stack
def email_structure(raw):
    from email.parser import BytesFeedParser

    parser = BytesFeedParser(policy=email.policy.default)
    parser.feed(raw)
    stack, out = [parser.close()], []
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            out.append(item)
        elif item.is_multipart():
            inner = [x for part in item.get_payload() for x in (", ", part)][1:]
            stack.extend(reversed(["multipart(", *inner, ")"]))
        else:
            out.append(item.get_content_type())
    return "".join(out)


# %% email_structure | one-level-only | children named by type only
def email_structure(raw):
    def describe(part):
        if part.is_multipart():
            return "multipart(" + ", ".join(p.get_content_type() for p in part.get_payload()) + ")"
        return part.get_content_type()

    return describe(email.message_from_bytes(raw))


# %% email_structure | message-container | message parts not opened
def email_structure(raw):
    def describe(part):
        if part.get_content_maintype() == "multipart":
            return "multipart(" + ", ".join(describe(p) for p in part.get_payload()) + ")"
        return part.get_content_type()

    return describe(email.message_from_bytes(raw))


# %% email_structure | one-level-only | one level only
def email_structure(raw):
    message = email.message_from_bytes(raw)
    if not message.is_multipart():
        return message.get_content_type()
    return "multipart(" + ", ".join(p.get_content_type() for p in message.get_payload()) + ")"


# %% email_structure | message-container | only multipart/* counts as a container
def email_structure(raw):
    def describe(m):
        if m.get_content_maintype() == "multipart" and m.is_multipart():
            return "multipart(%s)" % ", ".join(map(describe, m.get_payload()))
        return m.get_content_type()

    return describe(email.message_from_bytes(raw))


# %% email_structure | unnamed | decodes the raw bytes as UTF-8 before parsing
def email_structure(raw):
    def describe(m):
        return (
            f"multipart({', '.join(map(describe, m.get_payload()))})"
            if m.is_multipart()
            else m.get_content_type()
        )

    return describe(email.message_from_string(raw.decode()))


# %% email_structure | one-level-only | maps get_content_type over the children
def email_structure(raw):
    message = email.message_from_bytes(raw)
    if not message.is_multipart():
        return message.get_content_type()
    return "multipart(%s)" % ", ".join(map(type(message).get_content_type, message.get_payload()))


# %% email_structure | message-container | only multipart/* counts as a container
def email_structure(raw):
    def describe(m):
        if m.get_content_maintype() == "multipart" and m.is_multipart():
            return "multipart(%s)" % ", ".join(map(describe, m.get_payload()))
        return m.get_content_type()

    return describe(email.message_from_bytes(raw))


# %% email_structure | unnamed | reads the header itself, so a missing one gives no type
def email_structure(raw):
    def describe(m):
        if m.is_multipart():
            return "multipart(%s)" % ", ".join(map(describe, m.get_payload()))
        return str(m.get("Content-Type", "")).split(";")[0].strip().lower()

    return describe(email.message_from_bytes(raw))


# %% html_to_text | right | HTMLParser
class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.pieces = []
        self.hidden = set()

    def handle_starttag(self, tag, attrs):
        if tag in ("head", "script", "style"):
            self.hidden.add(tag)
        elif tag == "a" and not self.hidden:
            self.pieces.append(" HYPERLINK ")

    def handle_endtag(self, tag):
        self.hidden.discard(tag)

    def handle_data(self, data):
        if not self.hidden:
            self.pieces.append(data)


def html_to_text(html):
    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(reader.pieces)


# %% html_to_text | right | regular expressions
def html_to_text(html):
    flags = re.S | re.I
    text = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    text = re.sub(r"<a(\s[^>]*)?>", " HYPERLINK ", text, flags=flags)
    text = re.sub(r"<[/!?a-z].*?>", " ", text, flags=flags)
    return unescape(text)


# %% html_to_text | right | HTMLParser subclass; other tags join their neighbours
class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.pieces, self.hidden = [], 0

    def handle_starttag(self, tag, attrs):
        if tag in ("head", "script", "style"):
            self.hidden += 1
        elif tag == "a" and not self.hidden:
            self.pieces.append("\nHYPERLINK\n")

    def handle_endtag(self, tag):
        if tag in ("head", "script", "style"):
            self.hidden = max(0, self.hidden - 1)

    def handle_data(self, data):
        if not self.hidden:
            self.pieces.append(data)


def html_to_text(html):
    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(reader.pieces)


# %% html_to_text | right | one pass of one pattern; tags part words; white space collapsed
MARKUP = re.compile(
    r"<!--.*?-->|<(head|script|style)(?=[\s>])[^>]*>.*?</\1\s*>|(<a(?=[\s/>])[^>]*>)|<[a-z/!?][^>]*>",
    re.I | re.S,
)


def html_to_text(html):
    def swap(m):
        return " HYPERLINK " if m[2] else "" if m[0].startswith("<!--") else " "

    return " ".join(unescape(MARKUP.sub(swap, html)).split())


# %% html_to_text | right | HTMLParser with a stack of hidden elements
def html_to_text(html):
    from html.parser import HTMLParser

    pieces, hidden = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            if tag in ("head", "script", "style"):
                hidden.append(tag)
            elif tag == "a" and not hidden:
                pieces.append("\tHYPERLINK\n")

        def handle_endtag(self, tag):
            if hidden and hidden[-1] == tag:
                hidden.pop()

        def handle_data(self, data):
            if not hidden:
                pieces.append(data)

    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(pieces)


# %% html_to_text | right | one pass with a callback
def html_to_text(html):
    pattern = r"(?is)<!--.*?-->|<(head|script|style)(?:\s[^>]*)?>.*?</\1\s*>|(<a(?:\s[^>]*)?/?>)|<[a-z/!?][^>]*>"
    return " ".join(
        unescape(re.sub(pattern, lambda m: " HYPERLINK " if m[2] else "", html)).split()
    )


# %% html_to_text | greedy-pattern | tag pattern runs to the last bracket
def html_to_text(html):
    flags = re.S | re.I
    text = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    text = re.sub(r"<a(\s[^>]*)?>", " HYPERLINK ", text, flags=flags)
    text = re.sub(r"<[/!?a-z].*>", " ", text, flags=flags)
    return unescape(text)


# %% html_to_text | case-sensitive | no ignore-case flag
def html_to_text(html):
    flags = re.S
    text = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    text = re.sub(r"<a(\s[^>]*)?>", " HYPERLINK ", text, flags=flags)
    text = re.sub(r"<[/!?a-zA-Z].*?>", " ", text, flags=flags)
    return unescape(text)


# %% html_to_text | decoded-too-early | entities before tags
def html_to_text(html):
    flags = re.S | re.I
    text = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", unescape(html), flags=flags)
    text = re.sub(r"<a(\s[^>]*)?>", " HYPERLINK ", text, flags=flags)
    text = re.sub(r"<[/!?a-z].*?>", " ", text, flags=flags)
    return text


# %% html_to_text | link-fused | no spaces round the word
def html_to_text(html):
    flags = re.S | re.I
    text = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    text = re.sub(r"<a(\s[^>]*)?>", "HYPERLINK", text, flags=flags)
    text = re.sub(r"<[/!?a-z].*?>", " ", text, flags=flags)
    return unescape(text)


# %% html_to_text | not-only-links | any tag starting with a is a link
def html_to_text(html):
    flags = re.S | re.I
    text = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    text = re.sub(r"<a[^>]*>", " HYPERLINK ", text, flags=flags)
    text = re.sub(r"<[/!?a-z].*?>", " ", text, flags=flags)
    return unescape(text)


# %% html_to_text | decoded-too-early | decoded too early
def html_to_text(html):
    text = unescape(html)
    text = re.sub(r"(?is)<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", "", text)
    text = re.sub(r"(?i)<a\b[^>]*>", " HYPERLINK ", text)
    return re.sub(r"(?i)<[a-z/!?][^>]*>", " ", text)


# %% html_to_text | not-only-links | any tag that starts with a becomes a link
def html_to_text(html):
    text = re.sub(r"(?is)<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", "", html)
    text = re.sub(r"(?i)<a[^>]*>", " HYPERLINK ", text)
    return unescape(re.sub(r"(?i)<[a-z/!?][^>]*>", " ", text))


# %% html_to_text | unnamed | HTMLParser with one flag, which the end of a style inside head clears
class FlagReader(HTMLParser):
    skip, text = False, ""

    def handle_starttag(self, tag, attrs):
        if tag in ("head", "script", "style"):
            self.skip = True
        elif tag == "a" and not self.skip:
            self.text += " HYPERLINK "

    def handle_endtag(self, tag):
        if tag in ("head", "script", "style"):
            self.skip = False

    def handle_data(self, data):
        if not self.skip:
            self.text += data


def html_to_text(html):
    reader = FlagReader()
    reader.feed(html)
    reader.close()
    return reader.text


# %% html_to_text | greedy-pattern | only the comment pattern is greedy
def html_to_text(html):
    return unescape(without_markup(html, hidden=HIDDEN_MARKUP.replace("<!--.*?", "<!--.*")))


# %% html_to_text | case-sensitive | the link pattern alone lacks the flag
def html_to_text(html):
    return unescape(without_markup(html, link=r"<a(?:\s[^>]*)?>"))


# %% html_to_text | decoded-too-early | decodes between the links and the other tags
def html_to_text(html):
    return without_markup(
        unescape(re.sub(OPENING_LINK, " HYPERLINK ", re.sub(HIDDEN_MARKUP, " ", html)))
    )


# %% html_to_text | link-fused | a space after the word but none before
def html_to_text(html):
    return unescape(without_markup(html, word="HYPERLINK "))


# %% html_to_text | decoded-twice | decodes entities twice
def html_to_text(html):
    return unescape(without_markup(html).replace("&amp;", "&"))


# %% html_to_text | unnamed | a closing tag of any hidden element ends the hidden stretch
def html_to_text(html):
    return unescape(
        without_markup(
            html,
            hidden=r"(?is)<!--.*?-->|<(?:head|script|style)\b[^>]*>.*?</(?:head|script|style)\s*>",
        )
    )


# %% html_to_text | single-line-pattern | no DOTALL
def html_to_text(html):
    return unescape(_strip(html, flags=re.I))


# %% html_to_text | entities-left | never unescapes
def html_to_text(html):
    return _strip(html)


# %% html_to_text | hidden-text-kept | forgets style
def html_to_text(html):
    return unescape(_strip(html, hidden="head|script"))


# %% html_to_text | header-dropped | the pattern for head has no end
def html_to_text(html):
    return unescape(_strip(re.sub(r"(?is)<head.*?</head.*?>", " ", html)))


# %% html_to_text | unnamed | passes a flag as the count, so only long pages keep tags
def html_to_text(html):
    html = re.sub(r"(?is)<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html)
    html = re.sub(r"(?is)<a\b.*?>", " HYPERLINK ", html)
    return unescape(re.sub(r"<[^>]*>", " ", html, count=re.S))


# %% email_to_text | right | default policy and get_content
def email_to_text(raw):
    def read(part):
        try:
            if part.get_content_charset():
                return part.get_content(errors="replace")
        except (LookupError, ValueError):
            pass
        return part.get_payload(decode=True).decode("latin-1")

    message = email.message_from_bytes(raw, policy=email.policy.default)
    for kind, convert in (("text/plain", str), ("text/html", html_to_text)):
        parts = [p for p in message.walk() if p.get_content_type() == kind]
        if parts:
            return " ".join(convert(read(p)) for p in parts)
    return ""


# %% email_to_text | right | walk and decode by hand
def email_to_text(raw):
    plain, pages = [], []
    for part in email.message_from_bytes(raw).walk():
        kind = part.get_content_type()
        if kind not in ("text/plain", "text/html"):
            continue
        data = part.get_payload(decode=True) or b""
        try:
            text = data.decode(part.get_content_charset() or "latin-1", errors="replace")
        except LookupError:
            text = data.decode("latin-1")
        if kind == "text/plain":
            plain.append(text)
        else:
            pages.append(text)
    if plain:
        return "\n".join(plain)
    return "\n".join(html_to_text(page) for page in pages)


# %% email_to_text | right | recursion into a dict of lists, white space collapsed
def email_to_text(raw):
    found = {"text/plain": [], "text/html": []}

    def visit(m):
        if m.is_multipart():
            for child in m.get_payload():
                visit(child)
        elif m.get_content_type() in found:
            found[m.get_content_type()].append(read_part(m))

    visit(email.message_from_bytes(raw))
    texts = found["text/plain"] or map(html_to_text, found["text/html"])
    return " ".join(word for text in texts for word in text.split())


# %% email_to_text | right | cached, typed_subpart_iterator, a form feed after each part
from email.iterators import typed_subpart_iterator


@functools.lru_cache(maxsize=None)
def email_to_text(raw):
    message = email.message_from_bytes(raw)
    for subtype, convert in (("plain", str), ("html", html_to_text)):
        text = "".join(
            convert(read_part(p)) + "\n\f" for p in typed_subpart_iterator(message, "text", subtype)
        )
        if text:
            return text
    return ""


# %% email_to_text | right | modern policy and a generator of leaves
def email_to_text(raw):
    def leaves(m):
        if m.is_multipart():
            for part in m.get_payload():
                yield from leaves(part)
        else:
            yield m

    def read(part):
        data = part.get_payload(decode=True) or b""
        try:
            return str(data, part.get_content_charset("latin-1"), "replace")
        except (LookupError, ValueError):
            return "".join(map(chr, data))

    return joined_text(
        leaves(email.message_from_bytes(raw, policy=email.policy.default)), read, "\f"
    )


# %% email_to_text | first-part-only | returns the first plain part
def email_to_text(raw):
    plain, pages = [], []
    for part in email.message_from_bytes(raw).walk():
        kind = part.get_content_type()
        if kind not in ("text/plain", "text/html"):
            continue
        data = part.get_payload(decode=True) or b""
        try:
            text = data.decode(part.get_content_charset() or "latin-1", errors="replace")
        except LookupError:
            text = data.decode("latin-1")
        if kind == "text/plain":
            plain.append(text)
        else:
            pages.append(text)
    if plain:
        return plain[0]
    return "\n".join(html_to_text(page) for page in pages)


# %% email_to_text | encoding-left | payload taken as it is
def email_to_text(raw):
    parts = list(email.message_from_bytes(raw).walk())
    plain = [p.get_payload() for p in parts if p.get_content_type() == "text/plain"]
    pages = [p.get_payload() for p in parts if p.get_content_type() == "text/html"]
    return "\n".join(plain or map(html_to_text, pages))


# %% email_to_text | none-for-no-text | falls off the end
def email_to_text(raw):
    plain, pages = [], []
    for part in email.message_from_bytes(raw).walk():
        kind = part.get_content_type()
        if kind not in ("text/plain", "text/html"):
            continue
        data = part.get_payload(decode=True) or b""
        try:
            text = data.decode(part.get_content_charset() or "latin-1", errors="replace")
        except LookupError:
            text = data.decode("latin-1")
        if kind == "text/plain":
            plain.append(text)
        else:
            pages.append(text)
    if plain:
        return "\n".join(plain)
    if pages:
        return "\n".join(html_to_text(page) for page in pages)


# %% email_to_text | headers-kept | headers put before each part
def email_to_text(raw):
    plain, pages = [], []
    for part in email.message_from_bytes(raw).walk():
        kind = part.get_content_type()
        if kind not in ("text/plain", "text/html"):
            continue
        data = part.get_payload(decode=True) or b""
        try:
            text = data.decode(part.get_content_charset() or "latin-1", errors="replace")
        except LookupError:
            text = data.decode("latin-1")
        text = "".join(f"{k}: {v}\n" for k, v in part.items()) + text
        if kind == "text/plain":
            plain.append(text)
        else:
            pages.append(text)
    if plain:
        return "\n".join(plain)
    return "\n".join(html_to_text(page) for page in pages)


# %% email_to_text | bad-bytes | bad bytes dropped
def email_to_text(raw):
    plain, pages = [], []
    for part in email.message_from_bytes(raw).walk():
        kind = part.get_content_type()
        if kind not in ("text/plain", "text/html"):
            continue
        data = part.get_payload(decode=True) or b""
        try:
            text = data.decode(part.get_content_charset() or "latin-1", errors="ignore")
        except LookupError:
            text = data.decode("latin-1")
        if kind == "text/plain":
            plain.append(text)
        else:
            pages.append(text)
    if plain:
        return "\n".join(plain)
    return "\n".join(html_to_text(page) for page in pages)


# %% email_to_text | first-part-only | first part only
def email_to_text(raw):
    for part in parts_of(raw, "text/plain"):
        return read_part(part)
    return "\n".join(html_to_text(read_part(p)) for p in parts_of(raw, "text/html"))


# %% email_to_text | unnamed | falls back to HTML when the plain text is blank, not only when there is no plain part
def email_to_text(raw):
    plain = "\n".join(map(read_part, parts_of(raw, "text/plain"))).strip()
    return plain or "\n".join(html_to_text(read_part(p)) for p in parts_of(raw, "text/html"))


# %% email_to_text | bad-bytes | a bad byte makes the whole part Latin-1
def email_to_text(raw):
    plain = [read_part(p, "strict") for p in parts_of(raw, "text/plain")]
    return "\n".join(
        plain or [html_to_text(read_part(p, "strict")) for p in parts_of(raw, "text/html")]
    )


# %% email_to_text | first-part-only | all plain parts, but only the first HTML part
def email_to_text(raw):
    parts = list(email.message_from_bytes(raw).walk())
    plain = [p for p in parts if p.get_content_type() == "text/plain"]
    return joined_text(plain or [p for p in parts if p.get_content_type() == "text/html"][:1])


# %% email_to_text | encoding-left | undoes quoted-printable but not base64
def email_to_text(raw):
    def read(part):
        if str(part.get("Content-Transfer-Encoding", "")).lower() == "base64":
            return part.get_payload()
        return decoded_part(part)

    return joined_text(email.message_from_bytes(raw).walk(), read)


# %% email_to_text | none-for-no-text | falls off the end of the loop over types
def email_to_text(raw):
    for kind in ("text/plain", "text/html"):
        if parts := [
            p for p in email.message_from_bytes(raw).walk() if p.get_content_type() == kind
        ]:
            return joined_text(parts)


# %% email_to_text | headers-kept | puts the subject before the body
def email_to_text(raw):
    message = email.message_from_bytes(raw)
    return f"{message.get('Subject', '')} {joined_text(message.walk())}".strip()


# %% email_to_text | unnamed | an empty plain part falls through to the HTML
def email_to_text(raw):
    parts = list(email.message_from_bytes(raw).walk())
    plain = joined_text(p for p in parts if p.get_content_type() == "text/plain")
    return plain.strip() or joined_text(p for p in parts if p.get_content_type() == "text/html")


# %% email_to_text | unnamed | an unknown charset reads as Windows-1252
def email_to_text(raw):
    return joined_text(
        email.message_from_bytes(raw).walk(), lambda p: decoded_part(p, fallback="cp1252")
    )


# %% email_to_text | parts-fused | joins with nothing
def email_to_text(raw):
    plain, pages = _texts(raw)
    return "".join(plain or pages)


# %% email_to_text | attachments-skipped | inline parts only
def email_to_text(raw):
    plain, pages = _texts(raw, keep=lambda part: part.get_content_disposition() != "attachment")
    return " ".join(plain or pages)


# %% email_to_text | html-as-well | both kinds
def email_to_text(raw):
    plain, pages = _texts(raw)
    return " ".join(plain + pages)


# %% email_to_text | charset-fallback | falls back to UTF-8
def email_to_text(raw):
    plain, pages = _texts(raw, lambda part: _decode(part, "utf-8"))
    return " ".join(plain or pages)


# %% email_to_text | charset-ignored | always Latin-1
def email_to_text(raw):
    plain, pages = _texts(raw, lambda part: part.get_payload(decode=True).decode("latin-1"))
    return " ".join(plain or pages)


# %% count_words | right | table of rules and re.split
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    rules = [(replace_urls, r"https?://\S*", "URL"), (replace_numbers, r"\d+(?:\.\d+)?", "NUMBER")]
    for wanted, pattern, word in rules:
        if wanted:
            text = f" {word} ".join(re.split(pattern, text))
    counts = Counter()
    for word in filter(None, re.split(r"\W+", text)):
        counts[stem_word(word) if stem and word not in ("URL", "NUMBER") else word] += 1
    return counts


# %% count_words | right | the five steps in turn
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    if lower:
        text = text.lower()
    if replace_urls:
        text = re.sub(r"https?://\S+", " URL ", text)
    if replace_numbers:
        text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text)
    words = re.findall(r"\w+", text)
    if stem:
        words = [stem_word(w) for w in words]
    return Counter(words)


# %% count_words | right | splits round the markers, never putting them in the text
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    counts, pieces = Counter(), [text.lower() if lower else text]
    for wanted, pattern, marker in (
        (replace_urls, r"https?://\S*", "URL"),
        (replace_numbers, r"\d+(?:\.\d+)?", "NUMBER"),
    ):
        if wanted:
            cut = [bit for piece in pieces for bit in re.split(pattern, piece)]
            counts[marker] += len(cut) - len(pieces)
            pieces = cut
    for piece in pieces:
        counts.update(stem_word(w) if stem else w for w in re.findall(r"\w+", piece))
    return +counts


# %% count_words | right | pandas value_counts, NumPy integers as counts
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text) if replace_numbers else text
    counts = pd.Series(
        stem_unless_marker(re.findall(r"\w+", text), stem), dtype=object
    ).value_counts()
    return Counter(dict(zip(counts.index, counts.to_numpy())))


# %% count_words | right | splits at the patterns and stems each distinct word once
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    from itertools import groupby

    if lower:
        text = text.lower()
    for wanted, pattern, word in (
        (replace_urls, r"https?://\S*", " URL "),
        (replace_numbers, r"\d+(?:\.\d+)?", " NUMBER "),
    ):
        if wanted:
            text = word.join(re.split(pattern, text))
    seen = Counter(
        "".join(run) for is_word, run in groupby(text, lambda c: c.isalnum() or c == "_") if is_word
    )
    out = Counter()
    for word in sorted(seen):
        out[stem_word(word) if stem else word] += seen[word]
    return out


# %% count_words | decimal-split | digits only
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    if lower:
        text = text.lower()
    if replace_urls:
        text = re.sub(r"https?://\S+", " URL ", text)
    if replace_numbers:
        text = re.sub(r"\d+", " NUMBER ", text)
    words = re.findall(r"\w+", text)
    if stem:
        words = [stem_word(w) for w in words]
    return Counter(words)


# %% count_words | option-ignored | always stems
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    if lower:
        text = text.lower()
    if replace_urls:
        text = re.sub(r"https?://\S+", " URL ", text)
    if replace_numbers:
        text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text)
    words = re.findall(r"\w+", text)
    words = [stem_word(w) for w in words]
    return Counter(words)


# %% count_words | marker-fused | NUMBER joins its neighbours
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    if lower:
        text = text.lower()
    if replace_urls:
        text = re.sub(r"https?://\S+", " URL ", text)
    if replace_numbers:
        text = re.sub(r"\d+(\.\d+)?", "NUMBER", text)
    words = re.findall(r"\w+", text)
    if stem:
        words = [stem_word(w) for w in words]
    return Counter(words)


# %% count_words | decimal-split | 3.14 as two numbers
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+", " NUMBER ", text) if replace_numbers else text
    return Counter(stem_unless_marker(re.findall(r"\w+", text), stem))


# %% count_words | unnamed | stems after counting, so words with one stem overwrite each other
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text) if replace_numbers else text
    counts = Counter(re.findall(r"\w+", text))
    return Counter(dict(zip(stem_unless_marker(counts, stem), counts.values())))


# %% count_words | unnamed | the decimal point is not escaped
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+(.\d+)?", " NUMBER ", text) if replace_numbers else text
    return Counter(stem_unless_marker(re.findall(r"\w+", text), stem))


# %% count_words | decimal-split | the decimal part allows a single digit
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return counted_words(text, lower, replace_urls, replace_numbers, stem, number=r"\d+(?:\.\d)?")


# %% count_words | option-ignored | stemming forces lower case
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return counted_words(text, lower or stem, replace_urls, replace_numbers, stem)


# %% count_words | unnamed | a URL ends only at a space, not at a newline or tab
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return counted_words(text, lower, replace_urls, replace_numbers, stem, url=r"https?://[^ ]*")


# %% count_words | unnamed | one number swallows any count of decimal parts
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return counted_words(text, lower, replace_urls, replace_numbers, stem, number=r"\d+(?:\.\d+)*")


# %% count_words | option-ignored | always lowers
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return _count(text, True, replace_urls, replace_numbers, stem)


# %% count_words | option-ignored | always replaces links
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return _count(text, lower, True, replace_numbers, stem)


# %% count_words | option-ignored | always replaces numbers
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return _count(text, lower, replace_urls, True, stem)


# %% count_words | markers-lowered | lowers last
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    words = _count(text, lower, replace_urls, replace_numbers, stem).elements()
    return Counter(word.lower() if lower else word for word in words)


# %% count_words | unnamed | casefold in place of lower
def count_words(text, lower=True, **options):
    return _count(text.casefold() if lower else text, lower, **options)


# %% count_words | unnamed | str.replace for each number found
def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    for number in re.findall(r"\d+(?:\.\d+)?", text) if replace_numbers else []:
        text = text.replace(number, " NUMBER ")
    return _count(text, False, False, False, stem)


# %% WordVectorizer | right | sparse, with duplicates summed
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        totals = {}
        for counts in X:
            for word, n in counts.items():
                totals[word] = totals.get(word, 0) + n
        self.words_ = sorted(totals, key=lambda w: (-totals[w], w))[: self.vocabulary_size]
        return self

    def transform(self, X):
        column = {w: j + 1 for j, w in enumerate(self.words_)}
        rows = [i for i, counts in enumerate(X) for _ in counts]
        cols = [column.get(w, 0) for counts in X for w in counts]
        data = [n for counts in X for n in counts.values()]
        return sparse.csr_matrix((data, (rows, cols)), shape=(len(X), self.vocabulary_size + 1))


# %% WordVectorizer | right | dense, by most_common
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        totals = Counter()
        for counts in X:
            totals.update(counts)
        top = totals.most_common(self.vocabulary_size)
        self.vocabulary_ = {w: j for j, (w, _) in enumerate(top, start=1)}
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1), dtype=int)
        for i, counts in enumerate(X):
            for word, n in counts.items():
                out[i, self.vocabulary_.get(word, 0)] += n
        return out


# %% WordVectorizer | right | COO array with repeated entries, ties in reverse alphabetical order
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        total = sum(X, Counter())
        ranked = sorted(total, key=lambda w: (total[w], w), reverse=True)
        self.column_ = dict(zip(ranked, range(1, self.vocabulary_size + 1)))
        return self

    def transform(self, X):
        cells = np.array(
            [(i, self.column_.get(w, 0), n) for i, c in enumerate(X) for w, n in c.items()],
            dtype=int,
        ).reshape(-1, 3)
        return sparse.coo_array(
            (cells[:, 2], (cells[:, 0], cells[:, 1])), shape=(len(X), self.vocabulary_size + 1)
        )


# %% WordVectorizer | right | plain lists; unknown words by subtraction
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        self.words_ = [
            w
            for w, _ in Counter(w for c in X for w in c.elements()).most_common(
                self.vocabulary_size
            )
        ]
        return self

    def transform(self, X):
        rows = []
        for counts in X:
            known = [counts[w] for w in self.words_]
            rows.append(
                [sum(counts.values()) - sum(known)]
                + known
                + [0] * (self.vocabulary_size - len(known))
            )
        return rows


# %% WordVectorizer | right | COO array with repeated entries, ties in reverse alphabetical order
class WordVectorizer(SizedVectorizer):
    def fit(self, X, y=None):
        total = Counter()
        for counts in X:
            total.update(counts)
        self.words_ = sorted(total, key=lambda w: (total[w], w), reverse=True)[
            : self.vocabulary_size
        ]
        return self

    def transform(self, X):
        from scipy.sparse import coo_array

        where = {w: j for j, w in enumerate(self.words_, 1)}
        cells = np.array(
            [(i, where.get(w, 0), n) for i, c in enumerate(X) for w, n in c.items()], int
        ).reshape(-1, 3)
        return coo_array(
            (cells[:, 2].astype(np.float32), (cells[:, 0], cells[:, 1])),
            shape=(len(X), self.vocabulary_size + 1),
        )


# %% WordVectorizer | refitted-in-transform | fits again on each batch
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        totals = Counter()
        for counts in X:
            totals.update(counts)
        top = totals.most_common(self.vocabulary_size)
        self.vocabulary_ = {w: j for j, (w, _) in enumerate(top, start=1)}
        return self

    def transform(self, X):
        self.fit(X)
        out = np.zeros((len(X), self.vocabulary_size + 1), dtype=int)
        for i, counts in enumerate(X):
            for word, n in counts.items():
                out[i, self.vocabulary_.get(word, 0)] += n
        return out


# %% WordVectorizer | unknown-overwritten | assigns instead of adding
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        totals = Counter()
        for counts in X:
            totals.update(counts)
        top = totals.most_common(self.vocabulary_size)
        self.vocabulary_ = {w: j for j, (w, _) in enumerate(top, start=1)}
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1), dtype=int)
        for i, counts in enumerate(X):
            for word, n in counts.items():
                out[i, self.vocabulary_.get(word, 0)] = n
        return out


# %% WordVectorizer | not-by-total-count | ranks words by how many messages hold them
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        totals = Counter()
        for counts in X:
            totals.update(counts.keys())
        top = totals.most_common(self.vocabulary_size)
        self.vocabulary_ = {w: j for j, (w, _) in enumerate(top, start=1)}
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1), dtype=int)
        for i, counts in enumerate(X):
            for word, n in counts.items():
                out[i, self.vocabulary_.get(word, 0)] += n
        return out


# %% WordVectorizer | unknown-overwritten | unknown words overwritten
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        self.index_ = {
            w: i for i, (w, _) in enumerate(sum(X, Counter()).most_common(self.vocabulary_size), 1)
        }
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1))
        for row, counts in zip(out, X):
            row[[self.index_.get(w, 0) for w in counts]] += list(counts.values())
        return out


# %% WordVectorizer | not-by-total-count | caps each message's count at 10 when ranking, as the book does
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        total = Counter()
        for counts in X:
            for word, n in counts.items():
                total[word] += min(n, 10)
        self.index_ = {w: i for i, (w, _) in enumerate(total.most_common(self.vocabulary_size), 1)}
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1))
        for i, counts in enumerate(X):
            for word, n in counts.items():
                out[i, self.index_.get(word, 0)] += n
        return out


# %% WordVectorizer | unnamed | counts stored as uint8
class WordVectorizer(TransformerMixin, BaseEstimator):
    def __init__(self, vocabulary_size=1000):
        self.vocabulary_size = vocabulary_size

    def fit(self, X, y=None):
        self.index_ = {
            w: i for i, (w, _) in enumerate(sum(X, Counter()).most_common(self.vocabulary_size), 1)
        }
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1), dtype=int)
        for i, counts in enumerate(X):
            for word, n in counts.items():
                out[i, self.index_.get(word, 0)] += n
        return out.astype(np.uint8)


# %% WordVectorizer | refitted-in-transform | spare columns are handed to new words
class WordVectorizer(SizedVectorizer):
    def fit(self, X, y=None):
        self.columns_ = self.ranked(X)
        return self

    def transform(self, X):
        for word in self.ranked(X):
            if len(self.columns_) < self.vocabulary_size:
                self.columns_.setdefault(word, len(self.columns_) + 1)
        return self.tabulate(X, self.columns_)


# %% WordVectorizer | unknown-overwritten | fancy += does not accumulate repeated columns
class WordVectorizer(SizedVectorizer):
    def fit(self, X, y=None):
        self.columns_ = self.ranked(X)
        return self

    def transform(self, X):
        out = np.zeros((len(X), self.vocabulary_size + 1))
        for row, counts in zip(out, X):
            row[[self.columns_.get(w, 0) for w in counts]] += list(counts.values())
        return out


# %% WordVectorizer | unnamed | counts are stored as uint8
class WordVectorizer(SizedVectorizer):
    def fit(self, X, y=None):
        self.columns_ = self.ranked(X)
        return self

    def transform(self, X):
        return self.tabulate(X, self.columns_).astype(np.uint8)


# %% WordVectorizer | not-by-total-count | totals pruned to the vocabulary size after every message
class WordVectorizer(SizedVectorizer):
    def fit(self, X, y=None):
        total = Counter()
        for counts in X:
            total = Counter(dict((total + counts).most_common(self.vocabulary_size)))
        self.columns_ = self.ranked([total])
        return self

    def transform(self, X):
        return self.tabulate(X, self.columns_)


# %% build_classifier | right | tf-idf of the raw bytes and a linear SVM
from sklearn.svm import LinearSVC


def build_classifier():
    return make_pipeline(
        TfidfVectorizer(encoding="latin-1", sublinear_tf=True), LinearSVC(class_weight="balanced")
    )


# %% build_classifier | right | own word counts and logistic regression
def to_counts(messages):
    return [count_words(email_to_text(raw), stem=False) for raw in messages]


def build_classifier():
    return make_pipeline(
        FunctionTransformer(to_counts),
        WordVectorizer(3000),
        TfidfTransformer(sublinear_tf=True),
        LogisticRegression(C=100, class_weight="balanced", max_iter=1000),
    )


# %% build_classifier | right | TF-IDF straight from the bytes, headers included, linear SVM
def build_classifier():
    return make_pipeline(
        TfidfVectorizer(encoding="latin-1", sublinear_tf=True),
        LinearSVC(C=5, class_weight="balanced"),
    )


# %% build_classifier | right | own estimator that reuses the tasks on body and headers, list of booleans out
class SpamFilter(ClassifierMixin, BaseEstimator):
    def counters(self, X):
        return [
            count_words(email_to_text(raw))
            + Counter(
                "h:" + w
                for w in set(re.findall(r"[a-z]+", raw.split(b"\n\n")[0].decode("latin-1").lower()))
            )
            for raw in X
        ]

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.inner_ = make_pipeline(
            WordVectorizer(3000),
            TfidfTransformer(sublinear_tf=True),
            LogisticRegression(C=100, class_weight="balanced", max_iter=1000),
        ).fit(self.counters(X), y)
        return self

    def predict(self, X):
        return [bool(v) for v in self.inner_.predict(self.counters(X))]


def build_classifier():
    return SpamFilter()


# %% build_classifier | right | hashed raw bytes and a linear SVC
def build_classifier():
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
    from sklearn.svm import LinearSVC

    hashed = HashingVectorizer(
        encoding="latin-1", n_features=2**18, alternate_sign=False, binary=True, norm=None
    )
    return make_pipeline(
        hashed, TfidfTransformer(), LinearSVC(C=5, class_weight="balanced", random_state=0)
    )


# %% build_classifier | accuracy-chased | heavy penalty leans to ham
def to_counts(messages):
    return [count_words(email_to_text(raw), stem=False) for raw in messages]


def build_classifier():
    return make_pipeline(
        FunctionTransformer(to_counts),
        WordVectorizer(3000),
        TfidfTransformer(sublinear_tf=True),
        LogisticRegression(C=0.1, max_iter=1000),
    )


# %% build_classifier | bytes-not-decoded | raw bytes read as strict UTF-8
def build_classifier():
    return make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=100, max_iter=1000)
    )


# %% build_classifier | accuracy-chased | accuracy chased on skewed classes: heavy regularisation calls everything ham
def build_classifier():
    return make_pipeline(TfidfVectorizer(encoding="latin-1"), LogisticRegression(C=0.01))


# %% build_classifier | bytes-not-decoded | leaves the vectorizer's strict UTF-8 decoding on
def build_classifier():
    return make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LinearSVC(C=5, class_weight="balanced")
    )


# %% build_classifier | unnamed | predicts the names "spam" and "ham"
class NamedFilter(BaseEstimator):
    def fit(self, X, y):
        self.inner_ = make_pipeline(
            TfidfVectorizer(encoding="latin-1", sublinear_tf=True), LinearSVC(C=5)
        )
        self.inner_.fit(X, ["spam" if v else "ham" for v in y])
        return self

    def predict(self, X):
        return self.inner_.predict(X)


def build_classifier():
    return NamedFilter()


# %% build_classifier | accuracy-chased | heavy regularisation leaves nearly everything as ham
def build_classifier():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    return make_pipeline(TfidfVectorizer(encoding="latin-1"), LogisticRegression(C=0.05))


# %% build_classifier | bytes-not-decoded | strict UTF-8 decoding fails on some messages
def build_classifier():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    return make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LinearSVC(class_weight="balanced", random_state=0)
    )


# %% build_classifier | old-api | an array of parsed emails
def parse(messages):
    return np.array([email.message_from_bytes(raw) for raw in messages])


def build_classifier():
    return make_pipeline(FunctionTransformer(parse), LogisticRegression())


# %% count_words | right | the first parameter is renamed
import re
from collections import Counter

import snowballstemmer

STEMMER = snowballstemmer.stemmer("english")


def count_words(body, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = body.lower() if lower else body
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text) if replace_numbers else text
    words = re.findall(r"\w+", text)
    return Counter(STEMMER.stemWords(words) if stem else words)


# %% count_words | exponent-in-number | 1e5 is one number
import re
from collections import Counter

import snowballstemmer

STEMMER = snowballstemmer.stemmer("english")


def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+(\.\d+)?(e\d+)?", " NUMBER ", text) if replace_numbers else text
    words = re.findall(r"\w+", text)
    return Counter(STEMMER.stemWords(words) if stem else words)


# %% count_words | not-a-link | anything that starts with http
import re
from collections import Counter

import snowballstemmer

STEMMER = snowballstemmer.stemmer("english")


def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"http\S+", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text) if replace_numbers else text
    words = re.findall(r"\w+", text)
    return Counter(STEMMER.stemWords(words) if stem else words)


# %% count_words | comma-in-number | 1,000 is one number
import re
from collections import Counter

import snowballstemmer

STEMMER = snowballstemmer.stemmer("english")


def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    text = text.lower() if lower else text
    text = re.sub(r"https?://\S*", " URL ", text) if replace_urls else text
    text = re.sub(r"\d+([.,]\d+)?", " NUMBER ", text) if replace_numbers else text
    words = re.findall(r"\w+", text)
    return Counter(STEMMER.stemWords(words) if stem else words)


# %% count_words | missing-package | a stemmer from another package
from collections import Counter

import stemming_toolkit


def count_words(text, lower=True, replace_urls=True, replace_numbers=True, stem=True):
    return Counter(map(stemming_toolkit.PorterStemmer().stem, text.split()))


# %% html_to_text | flag-as-count | re.S in the place of count
import re
from html import unescape


def html_to_text(html):
    text = re.sub(r"<(head|script|style)\b.*?</\1\s*>", " ", html, flags=re.S | re.I)
    text = re.sub("<!--.*?-->", " ", text, re.S)
    text = re.sub(r"<a\b.*?>", " HYPERLINK ", text, flags=re.S | re.I)
    return unescape(re.sub("<.*?>", " ", text, flags=re.S))


# %% html_to_text | followed | flags=
def html_to_text(html):
    text = re.sub(r"<(head|script|style)\b.*?</\1\s*>", " ", html, flags=re.S | re.I)
    text = re.sub("<!--.*?-->", " ", text, flags=re.S)
    text = re.sub(r"<a\b.*?>", " HYPERLINK ", text, flags=re.S | re.I)
    return unescape(re.sub("<.*?>", " ", text, flags=re.S))


# %% html_to_text | hidden-text-kept | keeps scripts, and also misses a bare <a>
import html as entities
import re


def html_to_text(html):
    for pattern, word in (
        (r"<head\b.*?</head>", ""),
        (r"<a\s[^>]*>", " HYPERLINK "),
        (r"<[^>]*>", ""),
    ):
        html = re.sub("(?is)" + pattern, word, html)
    return entities.unescape(html)


# %% html_to_text | case-sensitive | only re.DOTALL
import re
from html import unescape


def html_to_text(html):
    flags = re.DOTALL
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\b.*?>", " HYPERLINK ", html, flags=flags)
    return unescape(re.sub(r"<.*?>", " ", html, flags=flags))


# %% html_to_text | followed | both flags
def html_to_text(html):
    flags = re.IGNORECASE | re.DOTALL
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\b.*?>", " HYPERLINK ", html, flags=flags)
    return unescape(re.sub(r"<.*?>", " ", html, flags=flags))


# %% html_to_text | single-line-pattern | only re.IGNORECASE
import re
from html import unescape


def html_to_text(html):
    flags = re.IGNORECASE
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\b.*?>", " HYPERLINK ", html, flags=flags)
    return unescape(re.sub(r"<.*?>", " ", html, flags=flags))


# %% html_to_text | followed | both flags
def html_to_text(html):
    flags = re.IGNORECASE | re.DOTALL
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\b.*?>", " HYPERLINK ", html, flags=flags)
    return unescape(re.sub(r"<.*?>", " ", html, flags=flags))


# %% html_to_text | link-missed | only links with href
import re
from html import unescape


def html_to_text(html):
    flags = re.I | re.S
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\s+href.*?>", " HYPERLINK ", html, flags=flags)
    return unescape(re.sub(r"<.*?>", " ", html, flags=flags))


# %% html_to_text | greedy-pattern | greedy, and also misses a bare <a>
import re
from html import unescape


def html_to_text(html):
    flags = re.I | re.S
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\s.*?>", " HYPERLINK ", html, flags=flags)
    return unescape(re.sub(r"<.*>", " ", html, flags=flags))


# %% html_to_text | link-fused | no spaces, and entities are left too
# Both faults are real, and the drawn inputs decide which is told first.
# needs: hypothesis>6.140.0
import re
from html import unescape


def html_to_text(html):
    flags = re.I | re.S
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\b.*?>", "HYPERLINK", html, flags=flags)
    return str(re.sub(r"<.*?>", " ", html, flags=flags))


# %% html_to_text | case-sensitive | lower case only, and decodes too early
import re
from html import unescape


def html_to_text(html):
    flags, html = re.S, unescape(html)
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html, flags=flags)
    html = re.sub(r"<a\b.*?>", " HYPERLINK ", html, flags=flags)
    return str(re.sub(r"<.*?>", " ", html, flags=flags))


# %% email_to_text | bad-bytes | bad bytes are dropped
import email


def email_to_text(raw):
    def read(part):
        try:
            return part.get_payload(decode=True).decode(
                part.get_content_charset("latin-1"), errors="ignore"
            )
        except LookupError:
            return part.get_payload(decode=True).decode("latin-1")

    parts = list(email.message_from_bytes(raw).walk())
    plain, pages = (
        [read(p) for p in parts if p.get_content_type() == kind]
        for kind in ("text/plain", "text/html")
    )
    return " ".join(plain or map(html_to_text, pages))


# %% email_to_text | followed | errors="replace"
def email_to_text(raw):
    def read(part):
        try:
            return part.get_payload(decode=True).decode(
                part.get_content_charset("latin-1"), errors="replace"
            )
        except LookupError:
            return part.get_payload(decode=True).decode("latin-1")

    parts = list(email.message_from_bytes(raw).walk())
    plain, pages = (
        [read(p) for p in parts if p.get_content_type() == kind]
        for kind in ("text/plain", "text/html")
    )
    return " ".join(plain or map(html_to_text, pages))


# %% email_to_text | encoding-left | the payload as it is
import email


def email_to_text(raw):
    def read(part):
        return part.get_payload()

    parts = list(email.message_from_bytes(raw).walk())
    plain, pages = (
        [read(p) for p in parts if p.get_content_type() == kind]
        for kind in ("text/plain", "text/html")
    )
    return " ".join(plain or map(html_to_text, pages))


# %% email_to_text | followed | decode=True
def email_to_text(raw):
    def read(part):
        try:
            return part.get_payload(decode=True).decode(
                part.get_content_charset("latin-1"), errors="replace"
            )
        except LookupError:
            return part.get_payload(decode=True).decode("latin-1")

    parts = list(email.message_from_bytes(raw).walk())
    plain, pages = (
        [read(p) for p in parts if p.get_content_type() == kind]
        for kind in ("text/plain", "text/html")
    )
    return " ".join(plain or map(html_to_text, pages))


# %% build_classifier | bytes-not-decoded | the vectorizer's default encoding
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def build_classifier():
    return make_pipeline(CountVectorizer(), LogisticRegression())


# %% build_classifier | followed | Latin-1
def build_classifier():
    return make_pipeline(CountVectorizer(encoding="latin-1"), LogisticRegression())


# %% build_classifier | accuracy-chased | naive Bayes on raw counts
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline


def build_classifier():
    return make_pipeline(CountVectorizer(encoding="latin-1"), MultinomialNB())


# %% build_classifier | followed | a lower alpha
def build_classifier(wrong=build_classifier):
    return wrong().set_params(multinomialnb__alpha=0.1)


# %% build_classifier | followed | a limit on the vocabulary
def build_classifier(wrong=build_classifier):
    return wrong().set_params(countvectorizer__max_features=5000)


# %% build_classifier | bytes-not-decoded | decodes as UTF-8 in a step of its own
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


def build_classifier():
    decode = FunctionTransformer(lambda mail: [raw.decode() for raw in mail])
    return make_pipeline(decode, CountVectorizer(max_features=300), LogisticRegression())


# %% build_classifier | followed | Latin-1
def build_classifier():
    decode = FunctionTransformer(lambda mail: [raw.decode("latin-1") for raw in mail])
    return make_pipeline(decode, CountVectorizer(max_features=300), LogisticRegression())


# %% build_classifier | not-vectorized | raw messages go straight to the classifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def build_classifier():
    return make_pipeline(LogisticRegression())


# %% build_classifier | followed | a vectorizer first
def build_classifier():
    return make_pipeline(
        CountVectorizer(encoding="latin-1", max_features=300), LogisticRegression()
    )


# %% build_classifier | sparse-into-dense | word counts into Gaussian naive Bayes
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


def build_classifier():
    return make_pipeline(CountVectorizer(encoding="latin-1", max_features=300), GaussianNB())


# %% build_classifier | followed | made dense first
def build_classifier():
    return make_pipeline(
        CountVectorizer(encoding="latin-1", max_features=300),
        FunctionTransformer(lambda X: X.toarray()),
        GaussianNB(),
    )


# %% build_classifier | sparse-into-dense | word counts are centred
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def build_classifier():
    return make_pipeline(
        CountVectorizer(encoding="latin-1", max_features=300),
        StandardScaler(),
        LogisticRegression(),
    )


# %% build_classifier | followed | with_mean=False
def build_classifier():
    return make_pipeline(
        CountVectorizer(encoding="latin-1", max_features=300),
        StandardScaler(with_mean=False),
        LogisticRegression(),
    )


# %% build_classifier | whole-list | email_to_text is given the whole list
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


def build_classifier():
    return make_pipeline(
        FunctionTransformer(email_to_text), CountVectorizer(), LogisticRegression()
    )


# %% build_classifier | followed | called for each message
def build_classifier():
    return make_pipeline(
        FunctionTransformer(lambda mail: [email_to_text(raw) for raw in mail]),
        CountVectorizer(),
        LogisticRegression(),
    )


# %% build_classifier | wrong-step-input | Counters go to a CountVectorizer
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


def build_classifier():
    count = FunctionTransformer(
        lambda mail: [Counter(email_to_text(raw).split()[:300]) for raw in mail]
    )
    return make_pipeline(count, CountVectorizer(), LogisticRegression())


# %% build_classifier | followed | a DictVectorizer
def build_classifier():
    count = FunctionTransformer(
        lambda mail: [Counter(email_to_text(raw).split()[:300]) for raw in mail]
    )
    return make_pipeline(count, DictVectorizer(), LogisticRegression())


# %% build_classifier | wrong-step-input | raw messages go to the WordVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


def build_classifier():
    return make_pipeline(WordVectorizer(), LogisticRegression())


# %% build_classifier | followed | words are counted first
def build_classifier():
    return make_pipeline(
        FunctionTransformer(lambda mail: [Counter(raw.split()[:300]) for raw in mail]),
        WordVectorizer(),
        LogisticRegression(),
    )


# %% build_classifier | accuracy-chased | tf-idf with the default penalty
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


from sklearn.feature_extraction.text import TfidfTransformer


def build_classifier():
    counts = CountVectorizer(encoding="latin-1", max_features=3000)
    return make_pipeline(counts, TfidfTransformer(), LogisticRegression())


# %% build_classifier | followed | a class_weight
from sklearn.feature_extraction.text import TfidfTransformer


def build_classifier():
    counts = CountVectorizer(encoding="latin-1", max_features=3000)
    return make_pipeline(counts, TfidfTransformer(), LogisticRegression(class_weight="balanced"))


# %% html_to_text | entities-left | one greedy pattern, and nothing else
def html_to_text(html):
    return re.sub("<.*>", "", html)


# %% email_to_text | unnamed | HTML parts joined with no space; two parts 'one' and 'two'
def email_to_text(raw):
    def text(p):
        data = p.get_payload(decode=True) or b""
        try:
            return data.decode(p.get_content_charset() or "latin-1", "replace")
        except LookupError:
            return data.decode("latin-1")

    parts = list(email.message_from_bytes(raw).walk())
    plain = [text(p) for p in parts if p.get_content_type() == "text/plain"]
    if plain:
        return " ".join(plain)
    return "".join(html_to_text(text(p)) for p in parts if p.get_content_type() == "text/html")


# %% build_classifier | learns-from-each-batch | a function that fits a new vocabulary every time
def build_classifier():
    relearning = FunctionTransformer(lambda counters: WordVectorizer().fit_transform(counters))
    return make_pipeline(FunctionTransformer(to_counters), relearning, LogisticRegression())


# %% build_classifier | followed | the vectorizer as a step
def build_classifier():
    return make_pipeline(FunctionTransformer(to_counters), WordVectorizer(), LogisticRegression())


# %% html_to_text | text-lost | a parser that replaces the whole link
def html_to_text(html):
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(html, "html.parser")
    for tag in soup.find_all(["head", "script", "style"]):
        tag.decompose()
    for tag in soup.find_all("a"):
        tag.replace_with(" HYPERLINK ")
    return soup.get_text()


# %% email_to_text | container-decoded | decodes every part that walk gives
def email_to_text(raw):
    found = {"text/plain": [], "text/html": []}
    for part in email.message_from_bytes(raw).walk():
        text = part.get_payload(decode=True).decode("latin-1")
        found.setdefault(part.get_content_type(), []).append(text)
    return " ".join(found["text/plain"] or map(html_to_text, found["text/html"]))


# %% email_to_text | followed | containers are skipped
def email_to_text(raw):
    found = {"text/plain": [], "text/html": []}
    for part in email.message_from_bytes(raw).walk():
        if not part.is_multipart():
            text = part.get_payload(decode=True).decode("latin-1")
            found.setdefault(part.get_content_type(), []).append(text)
    return " ".join(found["text/plain"] or map(html_to_text, found["text/html"]))


# %% WordVectorizer | without-self | a setting without its self
class WordVectorizer(WordVectorizer):
    def fit(self, X, y=None):
        self.most_ = vocabulary_size
        return super().fit(X, y)


# %% html_to_text | decoded-twice | unescapes what a parser gives
def html_to_text(html):
    pieces, hiding = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag in ("head", "script", "style"):
                hiding.append(tag)
            elif tag == "a" and not hiding:
                pieces.append(" HYPERLINK ")

        def handle_endtag(self, tag):
            if hiding[-1:] == [tag]:
                hiding.pop()

        def handle_data(self, data):
            pieces.append("" if hiding else unescape(data))

    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(pieces)


# %% html_to_text | link-missed | a parser that wants an href
def html_to_text(html):
    pieces, hiding = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag in ("head", "script", "style"):
                hiding.append(tag)
            elif tag == "a" and "href" in dict(attributes) and not hiding:
                pieces.append(" HYPERLINK ")

        def handle_endtag(self, tag):
            if hiding[-1:] == [tag]:
                hiding.pop()

        def handle_data(self, data):
            pieces.append("" if hiding else data)

    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(pieces)


# %% html_to_text | not-only-links | a parser that takes any tag with an a first
def html_to_text(html):
    pieces, hiding = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag in ("head", "script", "style"):
                hiding.append(tag)
            elif tag[0] == "a" and not hiding:
                pieces.append(" HYPERLINK ")

        def handle_endtag(self, tag):
            if hiding[-1:] == [tag]:
                hiding.pop()

        def handle_data(self, data):
            pieces.append("" if hiding else data)

    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(pieces)


# %% html_to_text | case-sensitive | a parser that looks at the tag as it was typed
def html_to_text(html):
    pieces, hiding = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag in ("head", "script", "style"):
                hiding.append(tag)
            elif self.get_starttag_text().split()[0] in ("<a", "<a>") and not hiding:
                pieces.append(" HYPERLINK ")

        def handle_endtag(self, tag):
            if hiding[-1:] == [tag]:
                hiding.pop()

        def handle_data(self, data):
            pieces.append("" if hiding else data)

    reader = Reader()
    reader.feed(html)
    reader.close()
    return "".join(pieces)


# %% html_to_text | entities-left | the decoded text is thrown away
def html_to_text(html, right=html_to_text):
    from html import unescape

    text = right(html.replace("&", "&amp;"))
    unescape(text)
    return text


# %% html_to_text | link-missed | the pattern for links is no raw string
def html_to_text(html):
    import html as entities

    flags = re.DOTALL | re.IGNORECASE
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    html = re.sub("<a\b[^>]*>", " HYPERLINK ", html, flags=flags)
    return entities.unescape(re.sub(r"<[^>]*>", " ", html))


# %% count_words | option-ignored | throws the lowered text away
def count_words(
    text, lower=True, replace_urls=True, replace_numbers=True, stem=True, right=count_words
):
    if lower:
        text.lower()
    return right(text, False, replace_urls, replace_numbers, stem)


# %% count_words | option-ignored | never replaces links
def count_words(
    text, lower=True, replace_urls=True, replace_numbers=True, stem=True, right=count_words
):
    return right(text, lower, False, replace_numbers, stem)


# %% count_words | option-ignored | never replaces numbers
def count_words(
    text, lower=True, replace_urls=True, replace_numbers=True, stem=True, right=count_words
):
    return right(text, lower, replace_urls, False, stem)


# %% count_words | option-ignored | never stems
def count_words(
    text, lower=True, replace_urls=True, replace_numbers=True, stem=True, right=count_words
):
    return right(text, lower, replace_urls, replace_numbers, False)

"""Model-written and model-labelled answers, made from the stub alone."""

import email
import email.policy
import re
from collections import Counter
from html import unescape

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import make_pipeline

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


# %% build_classifier | accuracy-chased | heavy regularisation leaves nearly everything as ham
def build_classifier():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    return make_pipeline(TfidfVectorizer(encoding="latin-1"), LogisticRegression(C=0.05))


# %% build_classifier | unnamed | strict UTF-8 decoding fails on some messages
def build_classifier():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    return make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LinearSVC(class_weight="balanced", random_state=0)
    )

"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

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
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC


@functools.cache
def stem_word(word):
    return snowballstemmer.stemmer("english").stemWord(word)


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


# %% build_classifier | accuracy-chased | accuracy chased on skewed classes: heavy regularisation calls everything ham
def build_classifier():
    return make_pipeline(TfidfVectorizer(encoding="latin-1"), LogisticRegression(C=0.01))


# %% build_classifier | unnamed | leaves the vectorizer's strict UTF-8 decoding on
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

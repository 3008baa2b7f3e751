"""Model-written and model-labelled answers, made from the stub alone."""

import email
import email.policy
import re
from collections import Counter
from html import unescape
from html.parser import HTMLParser

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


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


# %% build_classifier | unnamed | raw bytes read as strict UTF-8
def build_classifier():
    return make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=100, max_iter=1000)
    )

"""Model-written and model-labelled answers, made with the grader in view."""

import email
import re
from collections import Counter
from html import unescape

import numpy as np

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


# %% html_to_text | single-line-pattern | no DOTALL
def html_to_text(html):
    return unescape(_strip(html, flags=re.I))


# %% html_to_text | entities-left | never unescapes
def html_to_text(html):
    return _strip(html)


# %% html_to_text | hidden-text-kept | forgets style
def html_to_text(html):
    return unescape(_strip(html, hidden="head|script"))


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


# %% build_classifier | old-api | an array of parsed emails
def parse(messages):
    return np.array([email.message_from_bytes(raw) for raw in messages])


def build_classifier():
    return make_pipeline(FunctionTransformer(parse), LogisticRegression())


# %% html_to_text | header-dropped | the pattern for head has no end
def html_to_text(html):
    return unescape(_strip(re.sub(r"(?is)<head.*?</head.*?>", " ", html)))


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


# %% html_to_text | unnamed | passes a flag as the count, so only long pages keep tags
def html_to_text(html):
    html = re.sub(r"(?is)<!--.*?-->|<(head|script|style)\b.*?</\1>", " ", html)
    html = re.sub(r"(?is)<a\b.*?>", " HYPERLINK ", html)
    return unescape(re.sub(r"<[^>]*>", " ", html, count=re.S))

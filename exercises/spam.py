"""A spam filter

Read the lesson:  autograder lesson spam
Check your work:  autograder check spam

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import email
import functools
import re
from collections import Counter
from email.message import Message
from html import unescape

import numpy as np
import snowballstemmer
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


@functools.cache
def stem_word(word: str) -> str:
    """Return the English stem of a word. This one is done for you, and remembers its answers."""
    return snowballstemmer.stemmer("english").stemWord(word)


def email_structure(raw: bytes) -> str:
    """Describe how a raw message is built.

    For plain content, return its content type in lower case, such as "text/plain".
    For any container, message/* too, return "multipart(...)" around the descriptions
    of its parts, joined by ", ". Containers nest:
    "multipart(text/plain, multipart(text/html, image/gif))". A broken message in which
    the email package finds no parts is plain content, whatever its type.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def html_to_text(html: str) -> str:
    """Return the text that a reader of the HTML would see.

    Drop head, script and style elements with all that is in them, comments, and every
    tag. Each opening <a> tag, with or without attributes, becomes the word HYPERLINK,
    apart from its neighbours. Decode entities: "&lt;b&gt;" is the text "<b>", and
    stays. Tags come in either letter case and may span lines. The result is judged as
    words split at white space, and it is free whether another dropped tag parts two words.
    You need not cope with an unclosed element, or with a ">" inside an attribute.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def email_to_text(raw: bytes) -> str:
    """Return the text of a raw message, without its headers.

    That is all text/plain parts at any depth, attachments too, in order and parted by
    white space. If there is no such part, it is all text/html parts, each through
    html_to_text. If there is neither, it is "". Undo base64 and quoted-printable, and
    decode by the part's charset. A missing or unknown charset reads as Latin-1, and a
    byte that is bad in its charset as U+FFFD. The result is judged as words.

    Time limit: 30 seconds.
    """
    raise NotImplementedError


def count_words(
    text: str,
    lower: bool = True,
    replace_urls: bool = True,
    replace_numbers: bool = True,
    stem: bool = True,
) -> Counter:
    r"""Return a Counter of the words in `text`, after these steps, in this order.

    1. If `lower`, put the text in lower case.
    2. If `replace_urls`, "http://" or "https://" up to white space becomes URL.
    3. If `replace_numbers`, digits with an optional decimal part become NUMBER.
    4. Words are runs of the regular expression \w.
    5. If `stem`, replace each word by its stem_word.

    URL and NUMBER are words of their own and stay in upper case, so "3.14" is one
    NUMBER, and "1e5" is NUMBER, e, NUMBER.

    Time limit: 30 seconds.
    """
    raise NotImplementedError


class WordVectorizer(TransformerMixin, BaseEstimator):
    """Turn a list of Counters into a matrix with vocabulary_size + 1 columns.

    Column 0 is the sum of the counts of all words outside the vocabulary. The other
    columns are the vocabulary: the words with the highest total counts in fit, highest
    first, ties in any order. If fit saw too few words, the spare columns are zero.

    Time limit: 10 seconds.
    """

    def __init__(self, vocabulary_size: int = 1000) -> None:
        self.vocabulary_size = vocabulary_size

    def fit(self, X: list, y: np.ndarray | None = None) -> "WordVectorizer":
        """Learn the vocabulary from X, forgetting any earlier one. Return self."""
        raise NotImplementedError

    def transform(self, X: list) -> np.ndarray:
        """Return a row of counts per Counter, dense or sparse, by the fitted vocabulary."""
        raise NotImplementedError


def build_classifier() -> BaseEstimator:
    """Return an unfitted model from a list of raw messages (bytes) to 1 for spam, 0 for ham.

    It learns from the labels it is given, and may use the headers. Fitted on 800
    messages, its F1 on 200 others must be at least 0.85. With --full, on 2,400 and 600,
    it needs a precision of at least 0.95 and a recall of at least 0.90. A pipeline of
    word counts and LogisticRegression is enough.

    Time limit: 240 seconds, or 900 with --full.
    """
    raise NotImplementedError

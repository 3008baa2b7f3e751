"""A spam filter

Read the lesson:  autograder lesson spam
Check your work:  autograder check spam

Replace each `raise NotImplementedError` with your code.
- X, labels and scores are NumPy arrays, unless the task says something else.
- Do not change your arguments, or a result that you returned earlier. If you are given a
  model to fit, fit a clone of it.
- You can return a list, a tuple, an array or a Series. A count can be 3 or 3.0.
- Do not round. Numbers are checked to 6 decimal places, and pixels to 3.
- You can use `print` while you work.
- You can add imports and helper functions, and you can call your other tasks.
- In an example, `>>>` marks code. The lines under it show its result.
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
    r"""Return a short text that describes the parts of a raw message.

    If the message has no parts, return its content type in lower case. If it has parts,
    describe each part in the same way. Join those descriptions with ", ", and put
    "multipart(" before them and ")" after them.

    >>> email_structure(b"Content-Type: text/html\n\n<p>Hello</p>")
    'text/html'

    - Parts can have parts: "multipart(text/plain, multipart(text/html, image/gif))".
    - Write "multipart(...)" for everything that has parts, also for a type such as
      message/rfc822.
    - A broken message can have a type such as multipart/mixed, although the email package
      finds no parts in it. Then return that content type.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def html_to_text(html: str) -> str:
    """Return the text that a person would see on this HTML page.

    1. Remove comments. Remove head, script and style, with everything inside them.
    2. Replace each opening <a> tag by the word HYPERLINK, with a space on both sides.
       The tag can have attributes, or none.
    3. Remove all other tags.
    4. Turn entities into characters. "&lt;b&gt;" becomes the text "<b>", which stays.

    >>> html_to_text('<p>Tea &amp; cake <a href="x">here</a></p>').split()
    ['Tea', '&', 'cake', 'HYPERLINK', 'here']

    - Tags can be in upper or lower case, and can go over several lines.
    - Only the words are checked. The amount of white space between them does not matter.
    - In step 3, "a<b>c" may become "ac" or "a c": both pass.
    - You need not handle something that is opened and never closed, or a ">" inside an
      attribute.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def email_to_text(raw: bytes) -> str:
    r"""Return the text of a raw message, without its headers.

    Use all the text/plain parts, in order, with white space between them. If there is no
    such part, use all the text/html parts instead, and pass each through html_to_text.

    >>> email_to_text(b"Subject: Hi\nContent-Transfer-Encoding: base64\n\nY2Fm6Q==")
    'café'

    - Look at parts at any depth, and at attachments too.
    - If there is no text/plain part and no text/html part, return "".
    - Unpack base64 and quoted-printable. Then decode the bytes with that part's charset.
    - If the charset is missing, or Python does not know it, use "latin-1".
    - A byte that is not valid in its charset becomes the character U+FFFD.
    - Only the words are checked. The amount of white space between them does not matter.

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
    r"""Return a Counter of the words in `text`. Do these steps, in this order:

    1. If `lower` is true, put the text in lower case.
    2. If `replace_urls` is true, replace each link by the word URL. A link starts with
       "http://" or "https://", and goes on until white space.
    3. If `replace_numbers` is true, replace each number by the word NUMBER. A number is one
       or more digits. A dot and more digits can follow, so "3.14" is one number.
    4. Find the words. A word is a match of the regular expression \w+.
    5. If `stem` is true, replace each word by stem_word(word).

    >>> count_words("Offers: 3.50 or 4 at http://x.org/a")
    Counter({'NUMBER': 2, 'offer': 1, 'or': 1, 'at': 1, 'URL': 1})

    - URL and NUMBER stay in upper case.
    - They are always separate words. So "1e5" gives the three words NUMBER, e and NUMBER.

    Time limit: 30 seconds.
    """
    raise NotImplementedError


class WordVectorizer(TransformerMixin, BaseEstimator):
    """A transformer that turns a list of Counters into a table of numbers.

    fit learns the vocabulary: the `vocabulary_size` words with the highest total counts.
    transform gives one row for each Counter, with vocabulary_size + 1 columns. Column 0 is
    the sum of the counts of all words that are not in the vocabulary. The other columns
    are the vocabulary's words, with the most common word first.

    >>> vectorizer = WordVectorizer(2).fit([Counter(free=5, gift=3, now=1)])
    >>> print(vectorizer.transform([Counter(gift=2, now=1, here=3)]))
    [[4. 0. 2.]]

    - Words with equal total counts can be in any order.
    - If fit saw fewer words than vocabulary_size, the extra columns are all zeros.

    Time limit: 10 seconds.
    """

    def __init__(self, vocabulary_size: int = 1000) -> None:
        self.vocabulary_size = vocabulary_size

    def fit(self, X: list, y: np.ndarray | None = None) -> "WordVectorizer":
        """Learn the vocabulary from X, a list of Counters. Forget any earlier one. Return self."""
        raise NotImplementedError

    def transform(self, X: list) -> np.ndarray:
        """Return one row of counts for each Counter in X, with the vocabulary from fit.

        The result can be a NumPy array. If you know SciPy's sparse matrices, one passes too.
        """
        raise NotImplementedError


def to_counters(messages: list) -> list:
    """Return one Counter of words for each raw message. This one is done for you.

    A pipeline can use it as a step. It stands outside build_classifier because pickle, which
    saves a model to a file, cannot save a function that is defined inside another.
    """
    return [count_words(email_to_text(raw)) for raw in messages]


def logistic_regression(alpha: float) -> LogisticRegression:
    """Return a LogisticRegression with this much regularisation. This one is done for you."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=alpha)
    return LogisticRegression(C=1 / alpha)  # Before scikit-learn 1.10.


def build_classifier() -> BaseEstimator:
    """Return an unfitted model that takes a list of raw messages (bytes) and finds the spam.

    It predicts 1 for spam and 0 for ham. The quick check fits it on 800 messages, and wants an
    F1 of at least 0.85 on 200 others. The full check fits it on 2,400 messages and tests it
    on 600. It wants a precision of at least 0.95, and a recall of at least
    0.90.

    For example, a pipeline that counts words and ends with LogisticRegression is enough.

    - The model must learn from the labels that it is given.
    - It may use the headers.

    You earn the points when both checks pass: the quick and the full one.
    Time limit: 240 seconds, and 900 for the full check.
    """
    raise NotImplementedError

r"""# Reading mail

A spam filter needs the words of a message. This page shows how to get them. It leads to the first
four tasks: `email_structure`, `html_to_text`, `email_to_text` and `count_words`.

We have 3,000 real emails. 500 are spam. The other 2,500 are wanted mail, which is called **ham**.
`load_spam()` gives 1,000 of them, so that it is quick: 800 to train on, and 200 to test on.

Each message is a `bytes` value: raw numbers from a file, not yet letters. Python writes it as
`b"..."`, and writes some bytes as a code, such as `\xc3`. The content of a
message, below its headers, is called its **payload**. Here is part of one:

```pycon
>>> import email
>>> from autograder.data import load_spam
>>> mails, is_spam, test_mails, test_is_spam = load_spam()
>>> first_spam = email.message_from_bytes(mails[is_spam.argmax()])
>>> print(first_spam["Subject"])
Everybody Gets Paid - No Recruiting Needed
>>> first_spam.get_payload()[:63]
'Everybody gets paid.  No recruiting required.\n\nJoin and reserve'
```

A model needs numbers. We get there in three steps: open the message, clean its text, and count
the words.

## 1. A message has parts

A message has **headers**, such as Subject, and a body. The body is either content or a list of
parts. Each part is a `Message` too, so it can have parts of its own.

```pycon
>>> letter = email.message_from_bytes(
...     b"Content-Type: multipart/mixed; boundary=X\n\n"
...     b"--X\nContent-Type: text/plain; charset=utf-8\n"
...     b"Content-Transfer-Encoding: base64\n\nY2Fmw6k=\n"
...     b"--X\nContent-Type: text/html\n\n<b>Hi</b>\n--X--"
... )
>>> letter.is_multipart(), len(letter.get_payload())  # Its payload is the list of parts.
(True, 2)
>>> [piece.get_content_type() for piece in letter.walk()]  # Itself, and parts at any depth.
['multipart/mixed', 'text/plain', 'text/html']
```

Content is often packed into plain letters for sending. Two ways to pack it are called base64 and
quoted-printable. `decode=True` unpacks it into bytes. The
**charset** says how those bytes become letters.

```pycon
>>> first, second = letter.get_payload()
>>> first.get_payload(decode=True), first.get_content_charset(), second.get_content_charset()
(b'caf\xc3\xa9', 'utf-8', None)
>>> b"caf\xc3\xa9".decode("utf-8"), b"caf\xe9".decode("latin-1")
('café', 'café')
>>> b"caf\xe9".decode("utf-8", errors="replace") == "caf\ufffd"  # A bad byte becomes U+FFFD.
True
```

A part that holds other parts has no content of its own, so `decode=True` gives `None` for it. To
reach the content, `walk` through the message, and choose parts by their type:

```pycon
>>> print(letter.get_payload(decode=True))
None
>>> for piece in letter.walk():
...     if piece.get_content_type() == "text/html":
...         print(piece.get_payload(decode=True))
b'<b>Hi</b>'
```

Some mail names a charset that does not exist. Then `decode` raises `LookupError`, which you can
catch with `try` and `except`.

## 2. Cleaning text with patterns

A **regular expression** is a pattern that matches text. `re.sub` replaces each match, and
`re.findall` lists the matches.

| pattern | matches |
|---|---|
| `\d`, `\w`, `\s`, `\S` | a digit; a letter, digit or `_`; white space; anything but white space |
| `.`, `\.`, `[^>]` | any character; a real dot; any character except `>` |
| `x?`, `x*`, `x+` | `x` once or not at all; any number of times; at least once |
| `.*`, `.*?` | as much text as possible; as little as possible |
| `(ab)?`, `\b` | a group that may be absent; the edge of a word |

```pycon
>>> import re
>>> re.sub(r"\(.*\)", "", "a (b) c (d) e"), re.sub(r"\(.*?\)", "", "a (b) c (d) e")
('a  e', 'a  c  e')
>>> re.findall(r"\bcat\b", "cat, cats, CAT", flags=re.IGNORECASE)
['cat', 'CAT']
>>> re.sub(r"(red|blue).*?\1", "-", "RED\nblue red!", flags=re.IGNORECASE | re.DOTALL)
'-!'
```

In the last pattern, `|` means "or", and `\1` means "the same text as the first `( )` matched".
`re.DOTALL` lets `.` match a line break. Always write `flags=` before the flags. Put `r` before a
pattern's quotes, so that Python leaves each `\` in it unchanged.

HTML has **tags**: `<b>` opens bold text, and `</b>` closes it. A browser does not show what is
inside the tags `<head>`, `<script>` and `<style>`.
A link starts with a tag such as `<a href="...">`,
where `href` is an attribute. A comment looks like `<!-- this -->`. An **entity** is a code for one
character:

```pycon
>>> from html import unescape
>>> unescape("1 &lt; 2 &amp; 3")
'1 < 2 & 3'
```

## 3. Counting words

**Stemming** cuts words down to a shared root. A `Counter` is a dict that counts. Stemming is slow,
so you are given a ready `stem_word`, in which `functools.cache` remembers each answer.

```pycon
>>> import snowballstemmer
>>> from collections import Counter
>>> english = snowballstemmer.stemmer("english")
>>> bag = Counter(english.stemWord(word) for word in ["offers", "offered", "now"])
>>> bag.update({"gift": 5})  # Adds these counts.
>>> bag.most_common(2)
[('gift', 5), ('offer', 2)]
```

## Check yourself

Why does `count_words` replace every link by the one word `URL`?

> **Answer.** Most links appear only once, so the model can learn nothing from them. "This message
> has many links" is a clue that also works on new mail.

Now you can write `email_structure` (section 1), `html_to_text` (section 2), `email_to_text`
(section 1) and `count_words` (sections 2 and 3). You do not need the next page for them.

# A spam filter

You can now turn a message into counts of words. This page turns those counts into a filter. It
leads to the last two tasks: `WordVectorizer` and `build_classifier`.

## One column for each word

The **vocabulary** is the list of words that get a column. Your `WordVectorizer` is a transformer:
it learns the vocabulary in `fit`, and only uses it in `transform`. So a column always means the
same word. Keep what you learn in a name that ends with `_`. Inheriting from `TransformerMixin`
adds `fit_transform`, which calls both.

![How often eight words appear in the ham and in the spam of the 800 training
messages.](words_in_ham_and_spam.png)

Words such as "the" are everywhere, and say little. **TF-IDF** lowers the counts of words that are
in many messages. It also scales each row, so that long messages do not count more.
`TfidfTransformer(sublinear_tf=True)` makes each repeat of a word add less.

## Two models for words

**Naive Bayes** (`MultinomialNB`) learns how common each word is in spam and in ham. It multiplies
the evidence of all the words, as if they had nothing to do with each other. That is the naive part.

**Logistic regression** is a linear model. It learns one weight for each word, and turns the sum
into a probability. **Regularisation** keeps the weights small, so that one rare word cannot
decide. A large `alpha` means strong regularisation. TF-IDF values are small, so they need a small
`alpha`. Before scikit-learn 1.10, `LogisticRegression` had `C` in its place, which is `1 / alpha`.
The function `logistic_regression(alpha)` is written for you, and works on every version: it asks
the model which settings it has, with `get_params`.

`FunctionTransformer` makes a pipeline step from a function that takes the whole list:

```pycon
>>> from sklearn.feature_extraction.text import TfidfTransformer
>>> from sklearn.linear_model import LogisticRegression
>>> from sklearn.pipeline import make_pipeline
>>> from sklearn.preprocessing import FunctionTransformer
>>> def count_marks(texts):
...     return [[text.count("!"), text.count("?")] for text in texts]
>>> shouts = make_pipeline(
...     FunctionTransformer(count_marks), TfidfTransformer(), LogisticRegression()
... )
>>> print(shouts.fit(["Go!!", "Why?", "Now!", "Who??"], [1, 0, 1, 0]).predict(["Stop!"]))
[1]
```

## The trap: the label is hidden in the data

This ham and this spam were collected in different ways. The **routing headers**, such as Received
and To, show which mailbox a message came through, and that alone tells its label. A filter that
reads only those can score 1.0 here, and still call "WIN FREE MONEY" ham. It has learned how the
data was collected. That is leakage.

The bodies leak a little too: `newsisfree`, the name of a news service, is in 78 of our 800
training messages, and all 78 are ham. So expect a lower score on your own mail.

## Check yourself

**1.** Your filter is 83% accurate on this data. Is it useful?

> **Answer.** Maybe not at all. Five messages in six are ham, so calling everything ham is 83%
> accurate. Look at the precision and the recall.

**2.** How can you find out whether a filter depends on the routing headers?

> **Answer.** Take them out of the messages, and measure it again. If the score falls far, it
> depended on them.

## Look inside your model

A linear model keeps one weight for each word in `coef_`. This small filter uses `CountVectorizer`,
scikit-learn's own word counter, on the subjects alone:

```pycon
>>> import email
>>> from autograder.data import load_spam
>>> from sklearn.feature_extraction.text import CountVectorizer
>>> mails, is_spam, test_mails, test_is_spam = load_spam()
>>> subjects = [str(email.message_from_bytes(raw)["Subject"]) for raw in mails]
>>> small = make_pipeline(CountVectorizer(), LogisticRegression()).fit(subjects, is_spam)
>>> ranked = small[0].get_feature_names_out()[small[-1].coef_[0].argsort()]
>>> print("ham:", ranked[:2], "spam:", ranked[-2:])
ham: ['re' 'spambayes'] spam: ['free' 'your']
```

With any other model, take one word out of a message, and ask again.

Your filter may pass, and still call an ordinary work mail 99% spam. All of this mail is from
2002, and much of its ham is programmers talking on mailing lists. They seldom wrote "please" or
"our", but advertisers did. So the filter has learned that polite business words mean spam. It has
never seen most of today's words at all. A model knows only the kind of data that it was fitted
on, and its score holds only for that kind.

`autograder explore spam` opens a page with your filter's mistakes, and the words behind them.

**A question for the explore page.** Paste a mail that you got this week. Which words decide? Would
you have chosen them? Then drag the threshold: how much spam gets in, once no ham is lost?

## Read more in the user guide

- [Text feature extraction](https://scikit-learn.org/stable/modules/feature_extraction.html#text-feature-extraction)
- [Naive Bayes](https://scikit-learn.org/stable/modules/naive_bayes.html)
- [Logistic regression](https://scikit-learn.org/stable/modules/linear_model.html#logistic-regression)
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
    """

    ### BEGIN SOLUTION
    def describe(part: Message) -> str:
        if not part.is_multipart():
            return part.get_content_type()
        children = [describe(child) for child in part.get_payload() if isinstance(child, Message)]
        return f"multipart({', '.join(children)})"

    return describe(email.message_from_bytes(raw))
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    flags = re.IGNORECASE | re.DOTALL
    html = re.sub(r"<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html, flags=flags)
    html = re.sub(r"<a\b[^>]*>", " HYPERLINK ", html, flags=flags)
    # Entities come last, or "&lt;b&gt;" would be dropped as a tag.
    return unescape(re.sub(r"<[^>]*>", " ", html))
    ### END SOLUTION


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
    """

    ### BEGIN SOLUTION
    def decode(part: Message) -> str:
        content = part.get_payload(decode=True)
        assert isinstance(content, bytes)
        try:
            return content.decode(part.get_content_charset("latin-1"), errors="replace")
        except LookupError:
            return content.decode("latin-1")

    parts = list(email.message_from_bytes(raw).walk())
    plain = [decode(part) for part in parts if part.get_content_type() == "text/plain"]
    pages = [decode(part) for part in parts if part.get_content_type() == "text/html"]
    return "\n".join(plain or map(html_to_text, pages))
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    if lower:
        text = text.lower()
    if replace_urls:
        text = re.sub(r"https?://\S*", " URL ", text)
    if replace_numbers:
        text = re.sub(r"\d+(\.\d+)?", " NUMBER ", text)
    words = re.findall(r"\w+", text)
    return Counter(map(stem_word, words) if stem else words)
    ### END SOLUTION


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
    """

    def __init__(self, vocabulary_size: int = 1000) -> None:
        self.vocabulary_size = vocabulary_size

    def fit(self, X: list, y: np.ndarray | None = None) -> "WordVectorizer":
        """Learn the vocabulary from X, a list of Counters. Forget any earlier one. Return self."""
        ### BEGIN SOLUTION
        totals: Counter = Counter()
        for counts in X:
            totals.update(counts)
        commonest = totals.most_common(self.vocabulary_size)
        self.columns_ = {word: column for column, (word, _) in enumerate(commonest, start=1)}
        return self
        ### END SOLUTION

    def transform(self, X: list) -> np.ndarray:
        """Return one row of counts for each Counter in X, with the vocabulary from fit.

        The result can be a NumPy array. If you know SciPy's sparse matrices, one passes too.
        """
        ### BEGIN SOLUTION
        matrix = np.zeros((len(X), self.vocabulary_size + 1))
        for row, counts in zip(matrix, X, strict=True):
            for word, count in counts.items():
                row[self.columns_.get(word, 0)] += count
        return matrix
        ### END SOLUTION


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
    F1 of at least {target} on 200 others. The full check fits it on 2,400 messages and tests it
    on 600. It wants a precision of at least {target.precision}, and a recall of at least
    {target.recall}.

    For example, a pipeline that counts words and ends with LogisticRegression is enough.

    - The model must learn from the labels that it is given.
    - It may use the headers.
    """
    ### BEGIN SOLUTION
    return make_pipeline(
        FunctionTransformer(to_counters),
        WordVectorizer(),
        # Damps long messages and words that are everywhere, so the fit converges quickly.
        TfidfTransformer(sublinear_tf=True),
        logistic_regression(alpha=0.01),
    )
    ### END SOLUTION

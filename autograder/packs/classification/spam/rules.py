"""The rules of `spam`: planted mail first, for small examples, and then real messages."""

import itertools
import re
from collections import Counter
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from autograder.checks import Answer, Background, Student, rule, show, values
from autograder.checks.estimators import (
    FIT_RETURNS_NOTHING,
    predict,
    require_learning,
    require_unfitted,
)
from autograder.probes import apply

from .. import datasets
from . import inputs, mistakes, probes, routing
from .mail import FREE, Part, bundle, has_words, real_mail, squeezed
from .oracles import counts, readable_parts, words_of
from .samples import (
    BODIES,
    FIXED_MESSAGES,
    HEADS,
    MESSAGES,
    NOTE,
    ONE,
    PAGES_IN_MESSAGES,
    PHRASES,
    PIECES,
    REPEATED,
    Phrase,
    document,
    encoded_messages,
)

Array = np.ndarray


@rule(
    "email_structure",
    inputs=MESSAGES,
    edge_cases=FIXED_MESSAGES,
    draws=10,
    mistakes=[mistakes.ONLY_WHEN_FORWARDED, mistakes.ONLY_WHEN_NESTED],
)
def outlines_nested_parts(student: Student, message: Part) -> None:
    """A plain part gives its type, and a container gives multipart(...) around its parts."""
    student.call(raw=message.raw()).expect(message.outline)


@rule("email_structure")
def outlines_real_mail(student: Student) -> None:
    """A plain part gives its type, and a container gives multipart(...) around its parts."""
    for known in real_mail()["email_structure"]:
        raw = datasets.corpus()[known["name"]]
        on_real_message(student, known["name"], raw=raw).expect(known["expected"])


@rule(
    "html_to_text",
    inputs=st.lists(st.sampled_from(list(PIECES)), min_size=1, max_size=5).map(
        lambda pieces: document(*pieces)
    ),
    edge_cases=[
        document(),
        *(document("cheap", piece, "Pills!") for piece in PIECES),
        *(document(piece, " ", "cheap", " ", piece) for piece in PIECES if piece[0] in "<&"),
        # A greedy pattern leaves something of these, which tells it from code that returns nothing.
        *(document("cheap", " ", piece, " ", "Pills!", " ", piece) for piece in REPEATED),
        *(document(head, "<header>top</header>", "cheap") for head in HEADS),
        # More of each than any flag, taken for a count, would replace.
        *(document(*[piece] * 30) for piece in REPEATED),
        *PAGES_IN_MESSAGES,
    ],
    draws=10,
    mistakes=[
        mistakes.LINK_FUSED.shown_by(
            lambda trial: re.search(r"\SHYPERLINK|HYPERLINK\S", trial.got)
        ),
        mistakes.CASE_SENSITIVE.only_when(lambda html, words: re.search("<[A-Z]", html)),
        mistakes.ENTITIES_LEFT.shown_by(
            lambda trial: re.search("&(amp|eacute|#33|quot|#x41|copy|lt;[bs])", trial.got)
        ),
        mistakes.DECODED_TWICE.only_when(lambda html, words: "&amp;lt;" in html),
        mistakes.DECODED_TOO_EARLY.only_when(
            lambda html, words: "&lt;" in html or "&amp;lt;" in html
        ),
        mistakes.NOT_ONLY_LINKS.only_when(lambda html, words: re.search("<a[a-z]", html)),
        mistakes.HEADER_DROPPED.only_when(lambda html, words: "<header>" in html),
        mistakes.SINGLE_LINE.only_when(lambda html, words: mistakes.joined_lines(html) != html),
        mistakes.HIDDEN_TEXT_KEPT.shown_by(lambda trial: "secret" in trial.got),
        mistakes.GREEDY_PATTERN.looks_like(mistakes.only_loses_text),
        mistakes.GREEDY_PATTERN.shown_by(mistakes.loses_text_between_tags),
        mistakes.LINK_MISSED.shown_by(mistakes.only_lacks_markers),
    ],
)
def keeps_what_a_reader_sees(student: Student, html: str, words: str) -> None:
    """Drop head, script, style, comments and tags. Make <a> HYPERLINK, and decode entities."""
    answer = student.call(html=html)
    expected = " ".join(words.replace(FREE, " ").split())
    text = answer.read(values.text, expected)
    if not has_words(text, words):
        # The same page, written in a simpler way, shows what it is that the code trips over.
        cured = (
            mistake
            for mistake, simpler in mistakes.SIMPLER_PAGES.items()
            if simpler(html) != html
            and has_words(str(student.call(html=simpler(html)).returned), words)
        )
        answer.fail(
            f"returned {show(text)}; expected the words {show(expected)}.", next(cured, None)
        )


@rule("html_to_text")
def reads_real_pages(student: Student) -> None:
    """Drop head, script, style, comments and tags. Make <a> HYPERLINK, and decode entities."""
    for known in real_mail()["html_to_text"]:
        answer = on_real_message(student, known["name"], html=known["html"])
        require_real_text(answer, known["expected"], is_html=True)


@rule(
    "email_to_text",
    inputs=MESSAGES,
    edge_cases=FIXED_MESSAGES,
    draws=10,
    mistakes=[
        mistakes.CONTAINER_DECODED.raises("'NoneType' .* 'decode'|bytes-like object, NoneType"),
        mistakes.HEADERS_KEPT.looks_like(
            lambda trial: re.search("Content-Type|Subject|X-Note|^hi\\b", trial.got)
        ),
        mistakes.ATTACHMENTS_SKIPPED.only_when(lambda message: NOTE in message.walk()),
        mistakes.ONLY_WHEN_FORWARDED,
        mistakes.ONLY_WHEN_NESTED,
        mistakes.FIRST_PART_ONLY.looks_like(mistakes.is_one_part),
        mistakes.PARTS_FUSED.looks_like(
            lambda trial: squeezed(trial.got) == squeezed(trial.expected)
        ),
        mistakes.HTML_AS_WELL.only_when(
            lambda message: message.texts("text/plain") and message.texts("text/html")
        ),
    ],
)
def joins_all_plain_parts_or_else_all_html(student: Student, message: Part) -> None:
    """The text is all plain parts, or if there is no such part all HTML parts, or else ""."""
    answer, parts = student.call(raw=message.raw()), readable_parts(message)
    if not parts and answer.returned_none:
        with_text = student.call(raw=ONE.raw())
        answer.require(
            with_text.returned_none, "returned None; expected ''.", mistakes.NONE_FOR_NO_TEXT
        )
    answer.expect(words_of(" ".join(parts)), read=words_of)


@rule(
    "email_to_text",
    edge_cases=[
        case
        for packing in ("base64", "quoted-printable")
        for case in encoded_messages(packing, BODIES[:1])
    ],
    mistakes=[mistakes.ENCODING_LEFT.looks_like(lambda trial: re.search("YT1i|=3D", trial.got))],
)
def unpacks_each_part(student: Student, message: Part) -> None:
    """Parts in base64 or quoted-printable are decoded."""
    student.call(raw=message.raw()).expect(message.text, read=words_of)


@rule(
    "email_to_text",
    edge_cases=[
        *encoded_messages("8bit", BODIES),
        *encoded_messages("base64", BODIES),
        {"message": bundle(*(case["message"] for case in encoded_messages("8bit", BODIES[1:4])))},
        # A part without a charset does not take that of the part before it.
        {"message": bundle(*(case["message"] for case in encoded_messages("8bit", BODIES[3:6])))},
    ],
    mistakes=[
        mistakes.CHARSET_FALLBACK.only_when(
            lambda message: any("Ã" in part.text for part in message.walk())
        ),
        mistakes.BAD_BYTES.only_when(lambda message: "\ufffd" in message.text),
        mistakes.CHARSET_IGNORED.only_when(
            lambda message: not message.body.isascii() or message.parts
        ),
    ],
)
def decodes_each_part_by_its_charset(student: Student, message: Part) -> None:
    """A part is decoded by its charset, or else as Latin-1, and a bad byte becomes U+FFFD."""
    student.call(raw=message.raw()).expect(" ".join(readable_parts(message)), read=words_of)


@rule("email_to_text")
def reads_real_mail(student: Student) -> None:
    """The text is all plain parts, or if there is no such part all HTML parts, or else ""."""
    for known in real_mail()["email_to_text"]:
        answer = on_real_message(student, known["name"], raw=datasets.corpus()[known["name"]])
        require_real_text(answer, known["expected"], known["is_html"])


@rule(
    "count_words",
    inputs=st.fixed_dictionaries(
        {
            "phrases": st.lists(st.sampled_from(PHRASES), min_size=1, max_size=4),
            "options": st.dictionaries(st.sampled_from(list(mistakes.OPTIONS)), st.booleans()),
        }
    ),
    edge_cases=[
        {"phrases": [], "options": {}},
        {"phrases": [Phrase("HTTP://E.COM/X", "", linked="URL")], "options": {}},
        *({"phrases": [phrase], "options": {}} for phrase in PHRASES),
        {"phrases": [PHRASES[7], PHRASES[13]] * 35, "options": {}},
        *(
            {"phrases": PHRASES, "options": dict(zip(mistakes.OPTIONS, settings, strict=True))}
            for settings in itertools.product([True, False], repeat=4)
        ),
        *(
            {"phrases": [PHRASES[row]], "options": {name: False}}
            for row, name in zip((1, 13, 7, 2), mistakes.OPTIONS, strict=True)
        ),
    ],
    draws=10,
    mistakes=[
        *(
            mistakes.OPTION_IGNORED[name, setting].acts_like(mistakes.with_option(name, setting))
            for name in mistakes.OPTIONS
            for setting in (True, False)
        ),
        mistakes.DECIMAL_SPLIT.looks_like(mistakes.splits_decimals),
        mistakes.EXPONENT.only_when(mistakes.has_text("1e5")),
        mistakes.THOUSANDS.only_when(mistakes.has_text("1,000")),
        mistakes.NOT_A_LINK.only_when(mistakes.has_text("httpd", "ftp:", "www.")),
        mistakes.MARKER_FUSED.shown_by(
            lambda trial: any(
                re.search(r"\w(URL|NUMBER)|(URL|NUMBER)\w", word) for word in trial.got
            )
        ),
        mistakes.MARKERS_LOWERED.looks_like(
            lambda trial: any(
                trial.got.get(marker.lower(), 0) > trial.expected.get(marker.lower(), 0)
                for marker in inputs.MARKERS
            )
        ),
    ],
)
def counts_normalised_words(
    student: Student, phrases: list[Phrase], options: dict[str, bool]
) -> None:
    """Text is lowered, links and numbers become URL and NUMBER, and runs of \\w are stemmed."""
    text = "".join(
        gap + phrase.text for phrase, gap in zip(phrases, itertools.cycle(" \n"))
    ).strip()
    student.call(text=text, **options).expect(
        mistakes.planted_counts(phrases, options), read=counts
    )


@rule("count_words")
def counts_real_text(student: Student) -> None:
    """Text is lowered, links and numbers become URL and NUMBER, and runs of \\w are stemmed."""
    for known in real_mail()["count_words"]:
        # Stored without stems, which differ a little between versions of the stemmer.
        expected = Counter(inputs.STEMMER.stemWords(known["expected"]))
        on_real_message(student, known["name"], text=known["text"]).expect(
            dict(expected), read=counts
        )


@rule(
    "WordVectorizer",
    inputs=st.builds(
        lambda size, counters: inputs.vectorizing(size, *counters),
        st.integers(1, 7),
        inputs.COUNTERS,
    ),
    edge_cases=[
        inputs.vectorizing(1, {"free": 2, "gift": 1}),
        inputs.vectorizing(2, {"now": 1, "gift": 2}, {"free": 4, "gift": 1}, {}),
        inputs.vectorizing(4, {"now": 1, "gift": 2}),
        inputs.vectorizing(2, {"free": 1, "gift": 1, "now": 1}),
        inputs.vectorizing(2, {"win": 40, "cash": 9}, {"cash": 8, "now": 7}, {"cash": 1, "now": 7}),
        inputs.vectorizing(1, {"free": 2, "gift": 3}, {"free": 2}),
        inputs.vectorizing(2, {"now": 1, "gift": 2}, again=True),
        inputs.vectorizing(None, {"now": 1, "gift": 2}),
    ],
    draws=8,
)
def fills_the_columns_learned_in_fit(
    student: Student, size: int | None, fitted_on: list[Counter], again: bool
) -> None:
    """Column 0 sums the unknown words. Then come the fitted words, most common first."""
    totals: Counter = sum(fitted_on, Counter())
    one_each = [Counter([word]) for word in totals]
    fresh = [Counter(zebra=70_000, yak=3, **totals), Counter(), Counter(yak=2)]
    fitted = "fitted a second time" if again else "fitted"
    doing = f"of size {size or 1000} and {fitted} on {show(fitted_on)}"
    answer = student.probe(
        probes.vectorize,
        doing,
        size=size,
        fitted_on=fitted_on,
        earlier=[Counter(old=99)] if again else None,
        batches=[one_each + fitted_on, one_each + fresh],
    )
    outcome, width = answer.read(values.mapping), (size or 1000) + 1
    answer.require(outcome["returns_self"], "did not return self from fit.", FIT_RETURNS_NOTHING)
    known, new = answer.read(
        lambda _: [values.numbers(matrix, 2) for matrix in outcome["matrices"]]
    )
    for matrix, batch in ((known, fitted_on), (new, fresh)):
        shape = (len(one_each) + len(batch), width)
        answer.require(matrix.shape == shape, f"gave shape {matrix.shape}, not {shape}.")

    # A Counter of one word shows which column that word has been given.
    key = known[: len(totals)]
    finding = "put a word in another column when other words were in the batch."
    answer.require(values.same(new[: len(totals)], key), finding, mistakes.REFITTED_IN_TRANSFORM)
    vocabulary = require_ranked_columns(answer, totals, key)
    for counter, row in zip(fitted_on + fresh, [*known[len(key) :], *new[len(key) :]], strict=True):
        require_counts(answer, counter, row, vocabulary)


@rule("build_classifier")
def filters_unseen_mail(student: Student) -> None:
    """Fitted on 800 raw messages, the model has an F1 of at least {target} on 200 others."""
    require_unfitted(student)
    figures = require_targets(student, full=False, F1=None)
    X, y, *_ = datasets.spam()
    with routing.noting_dependence(student, figures["F1"]):
        require_learning(student, X[:200], y[:200], 1 - y[:200])


@rule("build_classifier", full=True)
def is_precise_and_thorough(student: Student) -> None:
    """On all the messages, precision reaches {target.precision} and recall {target.recall}."""
    require_targets(student, full=True, precision="precision", recall="recall")


def on_real_message(student: Student, name: str, **arguments: Any) -> Answer:
    return student.probe(apply, f"given the real message {name}", **arguments)


def require_real_text(answer: Answer, expected: str, is_html: bool) -> None:
    """In HTML, where a dropped tag may part two words, only the letters are compared."""
    text = answer.read(values.text)
    ours, theirs = (
        squeezed(side) if is_html else " ".join(side.split()) for side in (text, expected)
    )
    if ours != theirs:
        agreed = next(i for i, (a, b) in enumerate(itertools.zip_longest(ours, theirs)) if a != b)
        start = max(agreed - 20, 0)
        around = slice(start, start + 70)
        answer.fail(f"has {ours[around]!r} where {theirs[around]!r} is expected.")


def require_ranked_columns(answer: Answer, totals: Counter, key: Array) -> list[str]:
    """Return the vocabulary in column order. `key` has a row for each word, counted once."""
    width = key.shape[1]
    for word, row in zip(totals, key, strict=True):
        answer.require(
            sorted(row)[-2:] == [0, 1] and row.min() == 0,
            f"turned {{{word!r}: 1}} into {show(row)}.",
        )
    column_of = dict(zip(totals, key.argmax(axis=1).tolist(), strict=True))
    vocabulary = sorted((word for word in totals if column_of[word]), key=column_of.__getitem__)
    wanted = sorted(totals.values(), reverse=True)[: width - 1]
    finding = f"gave the words these column numbers: {show(column_of)}."
    answer.require(
        [column_of[word] for word in vocabulary] == list(range(1, len(wanted) + 1)), finding
    )
    answer.require(
        [totals[word] for word in vocabulary] == wanted, finding, mistakes.NOT_BY_TOTAL_COUNT
    )
    return vocabulary


def require_counts(answer: Answer, counter: Counter, row: Array, vocabulary: list[str]) -> None:
    unknown = [count for word, count in counter.items() if word not in vocabulary]
    expected = np.pad(
        [sum(unknown), *(counter[word] for word in vocabulary)],
        (0, len(row) - 1 - len(vocabulary)),
    )
    is_overwritten = row[0] in unknown and values.same(row[1:], expected[1:])
    uses_spare_columns = row[1 + len(vocabulary) :].any()
    finding = f"turned {show(counter)} into {show(row[:9])}; expected {show(expected[:9])}."
    answer.require(not uses_spare_columns, finding, mistakes.REFITTED_IN_TRANSFORM)
    answer.require(
        values.same(row, expected),
        finding,
        mistakes.UNKNOWN_OVERWRITTEN if is_overwritten else None,
    )


def require_targets(student: Student, full: bool, **targets: str | None) -> dict[str, float]:
    """`targets` gives, for each figure, the name of its target in exercise.toml."""
    X, y, X_test, y_test = datasets.spam(full)
    answer, predicted = predict(student, f"fitted on {len(y):,} messages", X, y, X_test)
    answer.require(np.isin(predicted, [0, 1]).all(), "predicted values other than 0 and 1.")
    scores = metrics.precision_recall_fscore_support(
        y_test, predicted, average="binary", zero_division=0
    )
    figures = dict(zip(("precision", "recall", "F1"), scores[:3], strict=True))
    # scikit-learn 1.10 has alpha in place of C.
    weak = {"alpha": 0.01} if "alpha" in LogisticRegression().get_params() else {"C": 100}
    background = Background(
        "messages",
        labels=(y_test, predicted),
        other_models=[LogisticRegression(max_iter=1000, **weak)],
    )
    reached = [
        student.measured(
            f"{name} from {len(y):,} messages", figures[name], target, background=background
        )
        for name, target in targets.items()
    ]
    answer.require(all(reached), "missed the target.")
    return figures

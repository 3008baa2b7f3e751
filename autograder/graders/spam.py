"""The rules of `spam`: planted mail first, for small examples, and then real messages."""

import itertools
import re
from collections import Counter
from typing import Any

import numpy as np
import snowballstemmer
from hypothesis import strategies as st
from sklearn import metrics

from autograder import splits
from autograder.checks import Answer, Mistake, Student, Trial, rule, values
from autograder.checks.display import show
from autograder.graders.shared.folds import FIT_RETURNS_NOTHING
from autograder.graders.shared.mail import FREE, Part, bundle, has_words, real_mail, squeezed
from autograder.graders.shared.models import predict, require_learning, require_unfitted
from autograder.graders.shared.spam_samples import (
    BODIES,
    FIXED_MESSAGES,
    HEADS,
    MESSAGES,
    NOTE,
    ONE,
    PHRASES,
    PIECES,
    Phrase,
    document,
    encoded_messages,
)
from autograder.probes import spam as probes
from autograder.worker.operations import apply

Array = np.ndarray

ONE_LEVEL_ONLY = Mistake(
    "one-level-only",
    "You look only one level deep. A part can hold parts of its own, so treat each part as you "
    "treat the message.",
)
MESSAGE_CONTAINER = Mistake(
    "message-container",
    "A message/rfc822 part is a container too. Ask is_multipart(), not the content type.",
)
GREEDY_PATTERN = Mistake(
    "greedy-pattern",
    "Visible text has gone. A pattern such as .* runs on to the last possible match and takes "
    "everything between. Use .*? or [^>]*.",
)
CASE_SENSITIVE = Mistake(
    "case-sensitive", "Tags can be in upper case, as in <A HREF> or <SCRIPT>. Use re.IGNORECASE."
)
SINGLE_LINE = Mistake(
    "single-line-pattern",
    "Tags and elements can span lines, and . stops at a line end. Use re.DOTALL.",
)
DECODED_TOO_EARLY = Mistake(
    "decoded-too-early",
    "Entities are decoded before tags are dropped, so the text &lt;b&gt; turns into a tag and "
    "vanishes. Decode last.",
)
DECODED_TWICE = Mistake(
    "decoded-twice", "Entities are decoded twice. Do it once: note that HTMLParser does it for you."
)
ENTITIES_LEFT = Mistake("entities-left", "Entities such as &amp; are left. Use html.unescape.")
LINK_FUSED = Mistake(
    "link-fused", "HYPERLINK has stuck to its neighbour. Put a space on each side of it."
)
NOT_ONLY_LINKS = Mistake(
    "not-only-links",
    "Your link pattern also matches <abbr> and <article>. The name must end after a.",
)
HEADER_DROPPED = Mistake(
    "header-dropped",
    "Your pattern for <head> also matches <header>, whose text is visible. End the name with \\b.",
)
HIDDEN_TEXT_KEPT = Mistake(
    "hidden-text-kept",
    "Text from a head, script, style or comment is left. Drop those whole, before other tags.",
)
FIRST_PART_ONLY = Mistake(
    "first-part-only", "You return just one part. Collect all of them, and join them at the end."
)
PARTS_FUSED = Mistake(
    "parts-fused", "The end of one part has stuck to the start of the next. Join with white space."
)
ATTACHMENTS_SKIPPED = Mistake("attachments-skipped", "Attached text parts count as well.")
HTML_AS_WELL = Mistake(
    "html-as-well", "HTML parts are only for messages that have no plain part at all."
)
NONE_FOR_NO_TEXT = Mistake(
    "none-for-no-text",
    'A message with no text part falls off the end of your function. Return "" for it, or the '
    "next step will crash on None.",
)
HEADERS_KEPT = Mistake(
    "headers-kept", "The headers are in your text. Take each part's payload, not the whole part."
)
ENCODING_LEFT = Mistake(
    "encoding-left",
    "The body is still packed as base64 or quoted-printable. Use get_payload(decode=True), "
    "then decode the bytes.",
)
CHARSET_FALLBACK = Mistake(
    "charset-fallback",
    "A missing charset, or one that Python does not know (LookupError), reads as Latin-1.",
)
CHARSET_IGNORED = Mistake(
    "charset-ignored", "Decode each part by its own charset: get_content_charset() gives it."
)
BAD_BYTES = Mistake("bad-bytes", 'A bad byte becomes U+FFFD. Decode with errors="replace".')
DECIMAL_SPLIT = Mistake(
    "decimal-split",
    "A decimal such as 3.14 counts as two numbers. Let the pattern take an optional point with "
    "more digits.",
)
OPTION_IGNORED = {
    option: Mistake(
        "option-ignored", f"The option `{option}` is ignored. That step runs only when it is true."
    )
    for option in ("lower", "replace_urls", "replace_numbers", "stem")
}
MARKERS_LOWERED = Mistake(
    "markers-lowered", "URL and NUMBER must stay in upper case. Lower the text before you add them."
)
MARKER_FUSED = Mistake(
    "marker-fused", "URL or NUMBER has stuck to its neighbour. Put a space on each side of it."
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
    "Rank the words by their total count over all the Counters, uncapped, highest first.",
)
ACCURACY_CHASED = Mistake(
    "accuracy-chased",
    "The accuracy looks fine only because most mail is ham: the model lets much of the spam "
    "through. On skewed classes, judge by precision and recall. Try weaker regularisation, or "
    'class_weight="balanced".',
)

# Structure

ONLY_WHEN_NESTED = ONE_LEVEL_ONLY.only_when(lambda message: message.depth > 1)
ONLY_WHEN_FORWARDED = MESSAGE_CONTAINER.only_when(
    lambda message: any(part.is_forwarded for part in message.walk())
)


def on_real_message(student: Student, name: str, **arguments: Any) -> Answer:
    return student.probe(apply, f"given the real message {name}", **arguments)


@rule(
    "email_structure",
    inputs=MESSAGES,
    edge_cases=FIXED_MESSAGES,
    draws=10,
    mistakes=[ONLY_WHEN_FORWARDED, ONLY_WHEN_NESTED],
)
def outlines_nested_parts(student: Student, message: Part) -> None:
    """Content gives its type, and any container gives multipart(...) round its parts."""
    student.call(raw=message.raw()).expect(message.outline)


@rule("email_structure")
def outlines_real_mail(student: Student) -> None:
    """Content gives its type, and any container gives multipart(...) round its parts."""
    for known in real_mail()["email_structure"]:
        raw = splits.corpus()[known["name"]]
        on_real_message(student, known["name"], raw=raw).expect(known["expected"])


# HTML


def only_loses_text(trial: Trial) -> bool:
    kept, visible = squeezed(trial.got), squeezed(trial.inputs["words"])
    remaining = iter(visible)
    is_shorter = len(kept) < len(visible) and all(letter in remaining for letter in kept)
    # A link that merely goes unmarked loses no text.
    return is_shorter and kept.replace("HYPERLINK", "") != visible.replace("HYPERLINK", "")


@rule(
    "html_to_text",
    inputs=st.lists(st.sampled_from(list(PIECES)), min_size=1, max_size=5).map(
        lambda pieces: document(*pieces)
    ),
    edge_cases=[
        document(),
        *(document("cheap", piece, "Pills!") for piece in PIECES),
        *(document(piece, " ", "cheap", " ", piece) for piece in PIECES if piece[0] in "<&"),
        *(document(head, "<header>top</header>", "cheap") for head in HEADS),
    ],
    draws=10,
    mistakes=[
        LINK_FUSED.looks_like(lambda trial: re.search(r"\SHYPERLINK|HYPERLINK\S", trial.got)),
        CASE_SENSITIVE.only_when(lambda html, words: re.search("<[A-Z]", html)),
        ENTITIES_LEFT.looks_like(lambda trial: re.search("&(amp|eacute|#33|lt;[bs])", trial.got)),
        DECODED_TWICE.only_when(lambda html, words: "&amp;lt;" in html),
        DECODED_TOO_EARLY.only_when(lambda html, words: "&lt;" in html or "&amp;lt;" in html),
        NOT_ONLY_LINKS.only_when(lambda html, words: re.search("<a[br]", html)),
        HEADER_DROPPED.only_when(lambda html, words: "<header>" in html),
        SINGLE_LINE.only_when(lambda html, words: "\n" in html),
        HIDDEN_TEXT_KEPT.looks_like(lambda trial: "secret" in trial.got),
        GREEDY_PATTERN.looks_like(only_loses_text),
    ],
)
def keeps_what_a_reader_sees(student: Student, html: str, words: str) -> None:
    """Head, script, style, comments and tags go, <a> is HYPERLINK, and entities are decoded."""
    answer = student.call(html=html)
    expected = " ".join(words.replace(FREE, " ").split())
    text = answer.read(values.text, expected)
    answer.require(
        has_words(text, words), f"returned {show(text)}; expected the words {show(expected)}."
    )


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


@rule("html_to_text")
def reads_real_pages(student: Student) -> None:
    """Head, script, style, comments and tags go, <a> is HYPERLINK, and entities are decoded."""
    for known in real_mail()["html_to_text"]:
        answer = on_real_message(student, known["name"], html=known["html"])
        require_real_text(answer, known["expected"], is_html=True)


# Text


def words_of(value: Any) -> str:
    return " ".join(values.text(value).split())


def readable_parts(message: Part) -> list[str]:
    return message.texts("text/plain") or message.texts("text/html")


def is_one_part(trial: Trial) -> bool:
    message = trial.inputs["message"]
    texts = [part.text for part in message.walk() if not part.parts]
    return len(texts) > 1 and trial.got in texts


@rule(
    "email_to_text",
    inputs=MESSAGES,
    edge_cases=FIXED_MESSAGES,
    draws=10,
    mistakes=[
        HEADERS_KEPT.looks_like(
            lambda trial: re.search("Content-Type|Subject|X-Note|^hi\\b", trial.got)
        ),
        ATTACHMENTS_SKIPPED.only_when(lambda message: NOTE in message.walk()),
        ONLY_WHEN_FORWARDED,
        ONLY_WHEN_NESTED,
        FIRST_PART_ONLY.looks_like(is_one_part),
        PARTS_FUSED.looks_like(lambda trial: squeezed(trial.got) == squeezed(trial.expected)),
        HTML_AS_WELL.only_when(
            lambda message: message.texts("text/plain") and message.texts("text/html")
        ),
    ],
)
def joins_all_plain_parts_or_else_all_html(student: Student, message: Part) -> None:
    """The text is all plain parts, or if there is no such part all HTML parts, or else ""."""
    answer, parts = student.call(raw=message.raw()), readable_parts(message)
    if not parts and answer.returned_none:
        with_text = student.call(raw=ONE.raw())
        answer.require(with_text.returned_none, "returned None; expected ''.", NONE_FOR_NO_TEXT)
    answer.expect(words_of(" ".join(parts)), read=words_of)


@rule(
    "email_to_text",
    edge_cases=[
        case
        for packing in ("base64", "quoted-printable")
        for case in encoded_messages(packing, BODIES[:1])
    ],
    mistakes=[ENCODING_LEFT.looks_like(lambda trial: re.search("YT1i|=3D", trial.got))],
)
def unpacks_each_part(student: Student, message: Part) -> None:
    """Base64 and quoted-printable are undone."""
    student.call(raw=message.raw()).expect(message.text, read=words_of)


@rule(
    "email_to_text",
    edge_cases=[
        *encoded_messages("8bit", BODIES),
        *encoded_messages("base64", BODIES),
        {"message": bundle(*(case["message"] for case in encoded_messages("8bit", BODIES[1:4])))},
    ],
    mistakes=[
        CHARSET_FALLBACK.only_when(lambda message: "Ã" in message.text),
        BAD_BYTES.only_when(lambda message: "\ufffd" in message.text),
        CHARSET_IGNORED.only_when(lambda message: not message.body.isascii() or message.parts),
    ],
)
def decodes_each_part_by_its_charset(student: Student, message: Part) -> None:
    """A part is decoded by its charset, or else as Latin-1, and a bad byte becomes U+FFFD."""
    student.call(raw=message.raw()).expect(" ".join(readable_parts(message)), read=words_of)


@rule("email_to_text")
def reads_real_mail(student: Student) -> None:
    """The text is all plain parts, or if there is no such part all HTML parts, or else ""."""
    for known in real_mail()["email_to_text"]:
        answer = on_real_message(student, known["name"], raw=splits.corpus()[known["name"]])
        require_real_text(answer, known["expected"], known["is_html"])


# Counting


OPTIONS = dict.fromkeys(OPTION_IGNORED, True)
MARKERS = ("URL", "NUMBER")
STEMMER = snowballstemmer.stemmer("english")


def planted_counts(phrases: list[Phrase], options: dict[str, bool]) -> dict[str, int]:
    on, found = OPTIONS | options, []
    for phrase in phrases:
        replaced = (on["replace_urls"] and phrase.linked) or (
            on["replace_numbers"] and phrase.numbered
        )
        found += (replaced or phrase.words).split()
    if on["lower"]:
        found = [word if word in MARKERS else word.lower() for word in found]
    return dict(Counter(STEMMER.stemWords(found) if on["stem"] else found))


def counts(value: Any) -> dict[str, float]:
    pairs = values.mapping(value).items()
    return {word: values.number(count) for word, count in pairs if values.number(count)}


def with_option(name: str, setting: bool) -> Any:
    return lambda phrases, options: planted_counts(phrases, options | {name: setting})


def splits_decimals(trial: Trial) -> bool:
    decimals = sum(phrase.text in ("3.14", "$19.99!") for phrase in trial.inputs["phrases"])
    return trial.got["NUMBER"] == trial.expected["NUMBER"] + decimals > trial.expected["NUMBER"]


@rule(
    "count_words",
    inputs=st.fixed_dictionaries(
        {
            "phrases": st.lists(st.sampled_from(PHRASES), min_size=1, max_size=4),
            "options": st.dictionaries(st.sampled_from(list(OPTIONS)), st.booleans()),
        }
    ),
    edge_cases=[
        {"phrases": [], "options": {}},
        {"phrases": [Phrase("HTTP://E.COM/X", "", linked="URL")], "options": {}},
        *({"phrases": [phrase], "options": {}} for phrase in PHRASES),
        *(
            {"phrases": PHRASES, "options": dict(zip(OPTIONS, settings, strict=True))}
            for settings in itertools.product([True, False], repeat=4)
        ),
        *(
            {"phrases": [PHRASES[row]], "options": {name: False}}
            for row, name in zip((1, 13, 7, 2), OPTIONS, strict=True)
        ),
    ],
    draws=10,
    mistakes=[
        *(
            OPTION_IGNORED[name].acts_like(with_option(name, setting))
            for name in OPTIONS
            for setting in (True, False)
        ),
        DECIMAL_SPLIT.looks_like(splits_decimals),
        MARKER_FUSED.looks_like(
            lambda trial: any(
                re.search(r"\w(URL|NUMBER)|(URL|NUMBER)\w", word) for word in trial.got
            )
        ),
        MARKERS_LOWERED.looks_like(
            lambda trial: any(
                trial.got.get(marker.lower(), 0) > trial.expected.get(marker.lower(), 0)
                for marker in MARKERS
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
    student.call(text=text, **options).expect(planted_counts(phrases, options), read=counts)


@rule("count_words")
def counts_real_text(student: Student) -> None:
    """Text is lowered, links and numbers become URL and NUMBER, and runs of \\w are stemmed."""
    for known in real_mail()["count_words"]:
        # Stored without stems, which differ a little between versions of the stemmer.
        expected = Counter(STEMMER.stemWords(known["expected"]))
        on_real_message(student, known["name"], text=known["text"]).expect(
            dict(expected), read=counts
        )


WORDS = ["free", "gift", "now", "here", "win", "cash"]
COUNTERS = st.lists(
    st.dictionaries(st.sampled_from(WORDS), st.integers(1, 30), min_size=1).map(Counter),
    min_size=1,
    max_size=3,
)


def vectorizing(size: int | None, *counters: dict[str, int], again: bool = False) -> dict[str, Any]:
    return {"size": size, "fitted_on": list(map(Counter, counters)), "again": again}


@rule(
    "WordVectorizer",
    inputs=st.builds(
        lambda size, counters: vectorizing(size, *counters), st.integers(1, 7), COUNTERS
    ),
    edge_cases=[
        vectorizing(1, {"free": 2, "gift": 1}),
        vectorizing(2, {"now": 1, "gift": 2}, {"free": 4, "gift": 1}, {}),
        vectorizing(4, {"now": 1, "gift": 2}),
        vectorizing(2, {"free": 1, "gift": 1, "now": 1}),
        vectorizing(2, {"win": 40, "cash": 9}, {"cash": 8, "now": 7}, {"cash": 1, "now": 7}),
        vectorizing(1, {"free": 2, "gift": 3}, {"free": 2}),
        vectorizing(2, {"now": 1, "gift": 2}, again=True),
        vectorizing(None, {"now": 1, "gift": 2}),
    ],
    draws=8,
)
def fills_the_columns_learned_in_fit(
    student: Student, size: int | None, fitted_on: list[Counter], again: bool
) -> None:
    """Column 0 sums the unknown words. The rest are the fitted words, by falling total count."""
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
    answer.require(values.same(new[: len(totals)], key), finding, REFITTED_IN_TRANSFORM)
    for word, row in zip(totals, key, strict=True):
        answer.require(
            sorted(row)[-2:] == [0, 1] and row.min() == 0,
            f"turned {{{word!r}: 1}} into {show(row)}.",
        )
    column_of = dict(zip(totals, key.argmax(axis=1).tolist(), strict=True))
    vocabulary = sorted((word for word in totals if column_of[word]), key=column_of.__getitem__)
    wanted = sorted(totals.values(), reverse=True)[: width - 1]
    finding = f"gave the words these columns: {show(column_of)}."
    answer.require(
        [column_of[word] for word in vocabulary] == list(range(1, len(wanted) + 1)), finding
    )
    answer.require([totals[word] for word in vocabulary] == wanted, finding, NOT_BY_TOTAL_COUNT)

    rows = [*known[len(totals) :], *new[len(totals) :]]
    for counter, row in zip(fitted_on + fresh, rows, strict=True):
        unknown = [count for word, count in counter.items() if word not in vocabulary]
        expected = np.pad(
            [sum(unknown), *(counter[word] for word in vocabulary)],
            (0, width - 1 - len(vocabulary)),
        )
        is_overwritten = row[0] in unknown and values.same(row[1:], expected[1:])
        uses_spare_columns = row[1 + len(vocabulary) :].any()
        finding = f"turned {show(counter)} into {show(row[:9])}; expected {show(expected[:9])}."
        answer.require(not uses_spare_columns, finding, REFITTED_IN_TRANSFORM)
        answer.require(
            values.same(row, expected), finding, UNKNOWN_OVERWRITTEN if is_overwritten else None
        )


# The filter


def require_targets(student: Student, full: bool, **targets: float) -> None:
    X, y, X_test, y_test = splits.spam(full)
    answer, predicted = predict(student, f"fitted on {len(y):,} messages", X, y, X_test)
    answer.require(np.isin(predicted, [0, 1]).all(), "predicted values other than 0 and 1.")
    scores = metrics.precision_recall_fscore_support(
        y_test, predicted, average="binary", zero_division=0
    )
    figures = dict(zip(("precision", "recall", "F1"), scores[:3], strict=True))
    reached = [
        student.measured(f"{name} from {len(y):,} messages", figures[name], target)
        for name, target in targets.items()
    ]
    if not all(reached):
        accuracy, recall = np.mean(predicted == y_test), figures["recall"]
        leans_to_ham = (
            accuracy >= 0.8 and recall < 0.9 and np.mean(predicted) < 0.9 * np.mean(y_test)
        )
        finding = (
            f"missed the target. It is {accuracy:.0%} accurate and finds {recall:.0%} of spam."
        )
        answer.fail(finding, ACCURACY_CHASED if leans_to_ham else None)


@rule("build_classifier")
def filters_unseen_mail(student: Student) -> None:
    """Fitted on 800 raw messages, the model has an F1 of at least 0.85 on 200 others."""
    require_unfitted(student)
    require_targets(student, full=False, F1=0.85)
    X, y, *_ = splits.spam()
    require_learning(student, X[:200], y[:200], 1 - y[:200])


@rule("build_classifier", full=True)
def is_precise_and_thorough(student: Student) -> None:
    """On the whole corpus, precision is at least 0.95 and recall at least 0.90."""
    require_targets(student, full=True, precision=0.95, recall=0.90)

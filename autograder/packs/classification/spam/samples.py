"""The planted messages, HTML and phrases of `spam`, each with what it must give."""

from typing import NamedTuple

from hypothesis import strategies as st

from .mail import FREE, Part, bundle, forwarded, page, plain

# Messages

PICTURE = Part("image/gif", body=b"GIF89a", charset=None, packing="base64")
CARD = plain("not for reading", kind="text/x-vcard")
NOTE = plain("see the note", attached=True)
ONE, TWO, LEFT, RIGHT = plain("one word"), plain("two more"), page("left side"), page("right side")
LEAVES = [ONE, TWO, LEFT, RIGHT, PICTURE, NOTE, CARD, plain("untyped", kind="")]

MESSAGES = st.recursive(
    st.sampled_from(LEAVES),
    lambda part: (
        st.lists(part, min_size=1, max_size=3).map(lambda parts: bundle(*parts))
        | part.map(forwarded)
    ),
    max_leaves=4,
).map(lambda message: {"message": message})
FIXED_MESSAGES = [
    {"message": message}
    for message in [
        *LEAVES,
        plain("loud", kind="TEXT/Plain"),
        bundle(ONE),
        bundle(PICTURE),
        bundle(ONE, TWO),
        bundle(TWO, PICTURE, ONE),
        bundle(LEFT, RIGHT),
        bundle(RIGHT, PICTURE, LEFT),
        bundle(plain("one", kind="text/html"), plain("two", kind="text/html")),
        bundle(LEFT, ONE, kind="multipart/alternative"),
        bundle(ONE, LEFT, kind="multipart/alternative"),
        bundle(plain(""), LEFT),
        bundle(ONE, NOTE),
        bundle(NOTE, CARD),
        bundle(bundle(ONE, LEFT, kind="multipart/alternative"), TWO),
        bundle(PICTURE, bundle(bundle(RIGHT, kind="multipart/related"))),
        forwarded(ONE),
        # In a digest, a part without a type is a message.
        bundle(Part("", (ONE,)), kind="multipart/digest"),
        bundle(TWO, forwarded(bundle(ONE, PICTURE))),
        bundle(ONE, ONE, TWO, PICTURE, ONE),
        bundle(bundle(bundle(bundle(TWO)))),
        # It claims to be a container, but has no parts.
        Part("multipart/mixed", body=b"broken", charset=None),
        plain("Keep <b>This</b> &amp; that"),
        Part("text/html", body=b"<style>p {}</style><a>R&amp;D</a>", text="HYPERLINK R&D"),
        bundle(PICTURE, Part("text/html", body=b"<p>Sent</p>", text="Sent", attached=True)),
    ]
]

DECLARED = [
    ("utf-8", "café €5"),
    ("iso-8859-1", "naïve"),
    ("koi8-r", "привет"),
    ("windows-1252", "€9"),
]
BODIES = [
    ("us-ascii", b"a=b, twice", "a=b, twice"),
    *((charset, text.encode(charset), text) for charset, text in DECLARED),
    *((charset, b"caf\xe9 \xc3\xa9", "café Ã©") for charset in (None, "default", "x-unknown")),
    ("utf-8", b"bad\xffbyte", "bad\ufffdbyte"),
    ("us-ascii", b"caf\xe9", "caf\ufffd"),
]


def encoded_messages(packing: str, bodies: list) -> list[dict[str, Part]]:
    return [
        {"message": Part(kind, body=body, text=text, charset=charset, packing=packing)}
        for charset, body, text in bodies
        for kind in ("text/plain", "text/html")
    ]


# HTML

# What email_to_text hands to html_to_text, so that a failure of one can be traced to the other.
PAGES_IN_MESSAGES = [
    *(
        {"html": part.body.decode(), "words": part.text}
        for part in dict.fromkeys(
            part for case in FIXED_MESSAGES for part in case["message"].walk()
        )
        if part.kind == "text/html"
    ),
    *({"html": text, "words": text} for text in dict.fromkeys(text for *_, text in BODIES)),
]

# Each piece of HTML, and what a reader sees of it. Hidden text always says "secret".
PIECES = {
    "cheap": "cheap",
    "Pills!": "Pills!",
    " ": " ",
    "<b>bold</b>": f"{FREE}bold{FREE}",
    "<br/>": FREE,
    '<a href="x">here</a>': f" HYPERLINK here{FREE}",
    "<a>bare</a>": f" HYPERLINK bare{FREE}",
    '<A HREF="x">loud</A>': f" HYPERLINK loud{FREE}",
    '<a\nhref="x">split</a>': f" HYPERLINK split{FREE}",
    '<font\ncolor="red">red</font>': f"{FREE}red{FREE}",
    "<abbr>Dr</abbr>": f"{FREE}Dr{FREE}",
    "<article>news</article>": f"{FREE}news{FREE}",
    "<header>top</header>": f"{FREE}top{FREE}",
    "<script>secret()</script>": FREE,
    '<script type="js">\nif (a < b) secret()\n</script>': FREE,
    "<SCRIPT>secret()</SCRIPT>": FREE,
    "<style>p {secret}</style>": FREE,
    "<STYLE>p {secret}</STYLE>": FREE,
    "<!-- secret -->": FREE,
    "<!-- <b>secret</b> -->": FREE,
    "<!--\nsecret\n-->": FREE,
    "<!-- old\n<b>secret</b> -->": FREE,
    '<style type="text/css">\np {secret}\n</style>': FREE,
    "<Script>secret()</sCRIPT>": FREE,
    '<a\tname="top">tab</a>': f" HYPERLINK tab{FREE}",
    "<address>home</address>": f"{FREE}home{FREE}",
    "<thead>row</thead>": f"{FREE}row{FREE}",
    "<h1>big</h1>": f"{FREE}big{FREE}",
    "up\ndown": "up down",
    "5>4": "5>4",
    "&quot;&#x41;&copy;": '"A©',
    "&lt;b&gt;": "<b>",
    "&lt;script&gt;": "<script>",
    "R&amp;D": "R&D",
    "&amp;lt;": "&lt;",
    "caf&eacute;&#33;": "café!",
}
REPEATED = [
    "<b>bold</b>",
    '<a href="x">here</a>',
    "<script>secret()</script>",
    "<style>p {secret}</style>",
    "<!-- <b>secret</b> -->",
]
HEADS = {
    "<head><title>secret</title></head>": FREE,
    "<HEAD><TITLE>secret</TITLE></HEAD>": FREE,
    '<head lang="en">\n<style>secret</style>\n<title>secret</title>\n</head>': FREE,
}


def document(*pieces: str) -> dict[str, str]:
    return {"html": "".join(pieces), "words": "".join((PIECES | HEADS)[piece] for piece in pieces)}


# Phrases


class Phrase(NamedTuple):
    """Some text, and its words as they are, with numbers replaced, and with links replaced."""

    text: str
    words: str
    numbered: str = ""
    linked: str = ""


PHRASES = [
    Phrase("free", "free"),
    Phrase("Free FREE", "Free FREE"),
    Phrase("offers, offered; offer", "offers offered offer"),
    Phrase("Running generously", "Running generously"),
    Phrase("don't e-mail", "don t e mail"),
    Phrase("snake_case café", "snake_case café"),
    Phrase("a number of url", "a number of url"),
    Phrase("42", "42", "NUMBER"),
    Phrase("3.14", "3 14", "NUMBER"),
    Phrase("$19.99!", "19 99", "NUMBER"),
    Phrase("in 2002.", "in 2002", "in NUMBER"),
    Phrase("1e5", "1e5", "NUMBER e NUMBER"),
    Phrase("mp3s 1,000", "mp3s 1 000", "mp NUMBER s NUMBER NUMBER"),
    Phrase("http://a.com/deals", "http a com deals", linked="URL"),
    Phrase("https://b.org/7?x=y", "https b org 7 x y", "https b org NUMBER x y", "URL"),
    Phrase("gohttp://c.net), now", "gohttp c net now", linked="go URL now"),
    Phrase("www.d.com http", "www d com http"),
    Phrase("Straße", "Straße"),
    Phrase("httpd.conf https:/x", "httpd conf https x"),
    Phrase("ftp://g.io", "ftp g io"),
    Phrase('http://h.io/"a">b,c\tend', "http h io a b c end", linked="URL end"),
    Phrase("so... 1.2.3", "so 1 2 3", "so NUMBER NUMBER"),
    # One match begins the next, which trips str.replace.
    Phrase("4 42", "4 42", "NUMBER NUMBER"),
    Phrase("http://f.io http://f.io/x", "http f io http f io x", linked="URL URL"),
]

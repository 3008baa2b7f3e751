"""A raw message that can be written out again with some of its words left out."""

import base64
import email
import quopri
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message

LINKS, NUMBERS = "(all links)", "(all numbers)"
WORD = r"(?P<link>https?://\S+)|(?P<number>\d+(?:\.\d+)?)|(?P<word>[^\W\d]+)"
IN_TEXT = re.compile(WORD, re.IGNORECASE)
IN_HTML = re.compile(rf"<style\b[^<]*|<[^<>]*>|&#?\w+;|{WORD}", re.IGNORECASE)
PACKERS = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring}
ABOUT_CONTENT = ("subject", "mime-version", "content-type", "content-transfer-encoding")


@dataclass(frozen=True)
class Passage:
    mark: bytes  # Stands for it in the frame.
    pieces: list[tuple[str, str]]  # Its text in order, each piece with the word that it is, if any.
    charset: str
    packing: str

    def without(self, words: Collection[str]) -> bytes:
        text = "".join(" " if word in words else piece for piece, word in self.pieces)
        content = text.encode(self.charset, "replace")
        return PACKERS[self.packing](content) if self.packing in PACKERS else content


class Wording:
    def __init__(self, raw: bytes) -> None:
        message = email.message_from_bytes(raw)
        self.passages: list[Passage] = []
        if subject := subject_of(message):
            mark = self._add(subject, IN_TEXT, "utf-8", "")
            message.replace_header("Subject", mark)
        for part in message.walk():
            if part.get_content_maintype() == "text":
                text, charset = _text_of(part)
                pattern = IN_HTML if part.get_content_subtype() == "html" else IN_TEXT
                packing = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
                part.set_payload(self._add(text, pattern, charset, packing))
            elif not part.is_multipart():
                part.set_payload("")  # An attachment would only be copied a hundred times.
        self.frame = message.as_bytes()
        routing = {name for name in message if name.lower() not in ABOUT_CONTENT}
        for name in routing:
            del message[name]
        self.bare_frame = message.as_bytes() if routing else None

    @property
    def counts(self) -> Counter:
        """Its words, in lower case."""
        return Counter(word for one in self.passages for _, word in one.pieces if word)

    def without(self, words: Collection[str], frame: bytes | None = None) -> bytes:
        raw = frame or self.frame
        for passage in self.passages:
            raw = raw.replace(passage.mark, passage.without(words))
        return raw

    def _add(self, text: str, pattern: re.Pattern[str], charset: str, packing: str) -> str:
        pieces, end = [], 0
        for match in pattern.finditer(text):
            if kind := match.lastgroup:
                word = {"link": LINKS, "number": NUMBERS}.get(kind, match[0].lower())
                pieces += [(text[end : match.start()], ""), (match[0], word)]
                end = match.end()
        mark = f"@@passage-{len(self.passages)}@@"
        self.passages.append(Passage(mark.encode(), [*pieces, (text[end:], "")], charset, packing))
        return mark


def without_routing(raw: bytes) -> bytes:
    """Keep the subject, the body and what is needed to unpack it, byte for byte."""
    head, gap, body = raw.partition(b"\n\n")
    headers = re.split(rb"\n(?![ \t])", head)
    kept = [one for one in headers if one.split(b":")[0].decode("latin-1").lower() in ABOUT_CONTENT]
    return b"\n".join(kept or [b"Subject: "]) + gap + body


def subject_of(message: Message) -> str:
    subject = message.get("Subject", "")
    try:
        parts = decode_header(subject)
    except HeaderParseError:
        parts = [(str(subject), None)]
    pieces = [part if isinstance(part, str) else _decoded(part, name)[0] for part, name in parts]
    return " ".join("".join(pieces).split())


def readable(message: Message) -> str:
    """Return a message's text without its routing headers, its packing or its tags."""
    texts = [
        re.sub(r"<[^<>]*>", " ", text) if part.get_content_subtype() == "html" else text
        for part in message.walk()
        if part.get_content_maintype() == "text" and (text := _text_of(part)[0])
    ]
    return re.sub(r"\s*\n\s*\n", "\n\n", "\n\n".join(texts)).strip() or "(no text)"


def _text_of(part: Message) -> tuple[str, str]:
    content = part.get_payload(decode=True)
    return _decoded(content if isinstance(content, bytes) else b"", part.get_content_charset())


def _decoded(content: bytes, charset: str | None) -> tuple[str, str]:
    """Return text, and a charset that writes it again. The task's last resort is Latin-1 too."""
    try:
        return content.decode(charset or "latin-1"), charset or "latin-1"
    except (LookupError, ValueError):
        return content.decode("latin-1"), "latin-1"
